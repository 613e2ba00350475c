"""Runs beside the server, and sets ended matches that have something to teach."""

from random import Random

from games.coach import grades
from games.coach.graders import GRADERS
from games.engine.commands import Play
from games.engine.modes import Mode
from games.matches import play
from games.models import Puzzle
from tests.bidding import seated
from tests.browser.stage import player, session
from tests.helpers import ring


def play_fairly_well(match, seed=0):
    """Play a match out, with one of the hint's first few moves each time."""
    chance, grader = Random(seed), GRADERS[match.game]
    while (table := match.table).turn is not None:
        if table.seats[table.turn].bot:
            ring(match)
            continue
        moves = grader.hint(table.game, table.game.view(table.state, table.turn))
        chosen = table.game.read_move(chance.choice(moves[:1] * 4 + moves[:5])[0])
        match = play.submit(match.pk, table.turn, match.version, Play(chosen)).match
    return match


def wild_bid(person, game, rules="hall", seats=2):
    """A match that ends once its player, after a sound opening, has bid every die."""
    others = [player() for _ in range(seats - 1)]
    match = seated([person, *others], game, rules)
    view = match.variant.view
    while (table := match.table).turn is not None:
        seen = view(table.state, table.turn)
        raises = seen.raises[-1:] if table.turn == 0 and seen.bids else seen.raises[:1]
        chosen = [*raises, *seen.calls][0]
        match = play.submit(match.pk, table.turn, match.version, Play(chosen)).match
    return match


def ended():
    person = player()
    scenes = {
        "Dice": play_fairly_well(seated([person], "dice", seats=1, mode=Mode.PRACTICE)),
        "Liar's Dice": wild_bid(person, "liars_dice", "bar"),
        "Dudo": wild_bid(person, "dudo", "quick", seats=3),
    }
    while not all(map(grades.prepare, scenes.values())):
        pass
    puzzles = {name: Puzzle.objects.filter(seat__match=scenes[name]).first() for name in scenes}
    return {
        "session": session(person),
        "name": person.username,
        "matches": scenes,
        "puzzles": {name: f"/puzzles/{each.pk}/" for name, each in puzzles.items() if each},
    }
