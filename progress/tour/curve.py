"""Plays the Tour in the arena, with a bot in the player's seat, to measure how hard it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from games import solution
from games.coach.graders import GRADERS
from games.coach.grades import Grade
from games.engine import arena, quirks, referee, roster
from games.engine.commands import Play
from games.engine.contract import Bot, Level
from games.engine.fair_dice import FairDice
from games.engine.modes import Mode
from games.engine.table import Table
from progress.tour import stars
from progress.tour.stages import Stage


@dataclass(frozen=True)
class Round:
    """One match of a series, with all that is needed to play it over."""

    #: The player's.
    seat: int
    dice: FairDice
    moves: list[Any]


@dataclass(frozen=True)
class Try:
    """One series at a stage."""

    stage: Stage
    won: bool
    rounds: list[Round]

    def grade(self) -> Grade:
        """Grade the player as the hall would."""
        grader = GRADERS[self.stage.game.key]
        graded = (grader.grade(self._tables(each), each.seat) for each in self.rounds)
        costs = [mark.cost for each in graded for mark in each.marks]
        return Grade(sum(costs), len(costs))

    def stars(self) -> int:
        return stars.for_win(self.stage.game.key, self.grade()) if self.won else 0

    def _tables(self, played: Round) -> list[Table]:
        bots = [seat != played.seat for seat in range(self.stage.seats)]
        tables = [
            Table.start(self.stage.game, Mode.TOUR, staked=False, bots=bots, dice=played.dice)
        ]
        for move in played.moves:
            tables.append(referee.advance(tables[-1], tables[-1].turn, Play(move), played.dice))
        return tables


def tries(stage: Stage, player: Level, seed: int) -> Iterator[Try]:
    """Play the stage again and again. The player knows nothing of the opponents' quirks."""
    game, chance = stage.game, Random(f"{seed}:{stage.number}")
    needed = game.solver and {player, stage.level}.intersection(game.solver.levels)
    knowledge = solution.wait(game) if needed else None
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


def _series(stage: Stage, own: arena.Mover, rivals: Sequence[arena.Mover], chance: Random) -> Try:
    rounds: list[Round] = []
    wins = losses = 0
    while max(wins, losses) < stage.wins_needed:
        seat = stage.seat_in_round(len(rounds))
        rounds.append(played := Round(seat, FairDice(chance.randbytes(16), mix=""), []))
        seated = [*rivals[:seat], own, *rivals[seat:]]
        movers = [partial(_noting, mover, played.moves) for mover in seated]
        outcome = stage.game.outcome(arena.play(stage.game, movers, played.dice))
        assert outcome is not None
        wins += outcome.winners == (seat,)
        losses += seat in outcome.losers
    return Try(stage, wins > losses, rounds)


def _noting(mover: arena.Mover, moves: list[Any], view: Any) -> Any:
    moves.append(mover(view))
    return moves[-1]
