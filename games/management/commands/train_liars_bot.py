from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.engine.contract import Level
from games.engine.liars_dice.bids import HAND_SIZE
from games.engine.liars_dice.duel import training
from games.engine.liars_dice.hands import every_hand
from games.management import arguments


class Command(BaseCommand):
    help = "Train a bot's policy for two-seat Liar's Dice. The defaults give the shipped one."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="Where to write the policy.")
        parser.add_argument("--level", default="expert", help="normal or expert.")
        parser.add_argument("--steps", help="Default: the level's own.")
        parser.add_argument("--dice", default=HAND_SIZE, help="In each hand. Default: 5.")
        parser.add_argument("--seed", default=0, help="Default: 0.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        plan = training.PLANS[Level(arguments.one_of("--level", options["level"], training.PLANS))]
        typed_steps = plan.steps if options["steps"] is None else options["steps"]
        steps = arguments.whole_number("--steps", typed_steps, 1, 100_000)
        hands = every_hand(arguments.whole_number("--dice", options["dice"], 1, HAND_SIZE))
        seed = arguments.seed(options["seed"])
        try:
            # Before minutes of work, and without harming a policy that is already there.
            file.open("ab").close()
            progress = tqdm(range(steps), unit="step", disable=None, leave=False)
            size = file.write_bytes(training.train(hands, plan, seed, progress).to_bytes())
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {size:,} bytes to {file}.")
