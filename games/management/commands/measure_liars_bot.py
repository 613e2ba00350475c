from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine.contract import Bot, Level
from games.engine.liars_dice import bots
from games.engine.liars_dice.duel.best_response import BestResponse
from games.engine.liars_dice.duel.book import Book, NotABook
from games.engine.liars_dice.duel.stakes import SEATS
from games.engine.liars_dice.duel.training import PLANS
from games.engine.liars_dice.hands import every_hand
from games.engine.roster import Leaning
from games.management import arguments


class Command(BaseCommand):
    help = "Work out exactly what a best response wins from a bot in two-seat Liar's Dice."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="A policy. Default: the hall's bot.")
        parser.add_argument("--level", default="expert", help="The hall's bot: normal or expert.")
        parser.add_argument("--leaning", default="steady", help="cautious, steady or bold.")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        level = Level(arguments.one_of("--level", options["level"], PLANS))
        leaning = Leaning(arguments.one_of("--leaning", options["leaning"], list(Leaning)))
        if file:
            book = read(file)
            response = BestResponse(book.hands, book)
        else:
            strategy = partial(bots.strategy, Bot(level, leaning), SEATS)
            response = BestResponse(every_hand(), strategy)
        for opens, place in ((True, "opens"), (False, "goes second")):
            won = response.winnings(opens=opens)
            self.stdout.write(f"A best response that {place} wins {won:+.4f} stakes a round.")


def read(file: Path) -> Book:
    try:
        return Book.from_bytes(file.read_bytes())
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    except NotABook:
        raise CommandError(f"{file} is damaged, or is not from train_liars_bot.") from None
