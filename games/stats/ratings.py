"""Ratings for each game, from openskill's Plackett-Luce model."""

from openskill.models import PlackettLuce

from accounts.days import last_midnight
from games.engine.contract import Outcome
from games.models import Match, Rating, Seat

MODEL = PlackettLuce()
#: A ranked bot's rating is fixed, and is taken as well known.
BOT = Rating(mu=30.0, sigma=2.0, matches=Rating.PROVISIONAL_MATCHES)
#: So that two accounts cannot pump one of them up.
RATED_A_DAY_A_PAIR = 5


def current(player_id: int, game: str) -> Rating:
    return Rating.objects.filter(player=player_id, game=game).first() or Rating()


def rate(match: Match, seats: list[Seat], outcome: Outcome) -> dict[int, Rating]:
    """The new rating of each seat with a person, which is also noted, unsaved, on that seat.

    A player is in one ranked match at a time, so the lock on the match covers their rating.
    """
    if _have_met_too_often([seat.player_id for seat in seats]):
        return {}
    ratings = [_rating_of(seat, match.game) for seat in seats]
    teams = [[MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    rated = MODEL.rate(teams, ranks=[float(seat.number not in outcome.winners) for seat in seats])
    for seat, rating, (new,) in zip(seats, ratings, rated, strict=True):
        if seat.player_id:
            before = rating.points
            rating.mu, rating.sigma, rating.matches = new.mu, new.sigma, rating.matches + 1
            rating.save()
            seat.rating, seat.rating_change = rating.points, rating.points - before
    return {seat.number: ratings[seat.number] for seat in seats if seat.player_id}


def history(player_id: int, game: str, most: int = 200) -> list[int]:
    """The player's ratings, oldest first, from the one before the first of their latest matches."""
    seats = Seat.objects.filter(player=player_id, match__game=game, rating__isnull=False)
    steps = list(seats.order_by("-pk").values_list("rating", "rating_change")[:most])[::-1]
    first = [(steps[0][0] or 0) - (steps[0][1] or 0)] if steps else []
    return first + [rating or 0 for rating, _ in steps]


def _rating_of(seat: Seat, game: str) -> Rating:
    if seat.player_id is None:
        return BOT
    return Rating.objects.get_or_create(player_id=seat.player_id, game=game)[0]


def _have_met_too_often(players: list[int | None]) -> bool:
    if None in players:
        return False
    today = Seat.objects.filter(
        player=players[0], rating__isnull=False, match__ended_at__gte=last_midnight()
    )
    return today.filter(match__seats__player=players[1]).count() >= RATED_A_DAY_A_PAIR
