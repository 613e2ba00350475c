"""Plays the Tour in the arena, with a bot in the player's seat, to measure how hard it is."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

from games import solution
from games.engine import arena, quirks, roster
from games.engine.contract import Bot, Level
from games.engine.fair_dice import FairDice
from progress.tour.stages import Stage


@dataclass
class Try:
    """One series at a stage."""

    won: bool = False
    rounds: int = 0
    #: Each view from which the player moved, with the move.
    moves: list[tuple[Any, Any]] = field(default_factory=list)


def tries(stage: Stage, player: Level, seed: int) -> Iterator[Try]:
    """Play the stage again and again. The player knows nothing of the opponents' quirks."""
    game, chance = stage.game, Random(f"{seed}:{stage.number}")
    knowledge = solution.wait(game) if game.solver else None
    bots = [
        Bot(stage.level, roster.leaning_of(name), knowledge, roster.quirk_of(name))
        for name in stage.opponents
    ]
    own, *rivals = (
        partial(quirks.bot_move, game, bot=bot, chance=chance)
        for bot in [Bot(player, knowledge=knowledge), *bots]
    )
    while True:
        yield _series(stage, own, rivals, chance)


def _series(stage: Stage, own: arena.Mover, rivals: list[arena.Mover], chance: Random) -> Try:
    played, wins, losses = Try(), 0, 0

    def noting(view: Any) -> Any:
        played.moves.append((view, move := own(view)))
        return move

    while max(wins, losses) < stage.wins_needed:
        seat = stage.seat_in_round(played.rounds)
        movers = [*rivals[:seat], noting, *rivals[seat:]]
        state = arena.play(stage.game, movers, FairDice(chance.randbytes(16), mix=""))
        outcome = stage.game.outcome(state)
        assert outcome is not None
        wins += outcome.winners == (seat,)
        losses += seat in outcome.losers
        played.rounds += 1
    played.won = wins > losses
    return played
