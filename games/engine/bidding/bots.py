"""How each level plays Dudo, the bar rules, and the hall's Liar's Dice at five seats or more."""

from dataclasses import replace
from itertools import product
from random import Random

from games.engine.bidding import habits, odds, reading
from games.engine.bidding.auction import Auction
from games.engine.bidding.counting import HAND_SIZE, Counting
from games.engine.bidding.habits import Habit, Situation
from games.engine.bidding.hands import every_hand, worths
from games.engine.bidding.moves import Bid, Challenge, Exact, Move
from games.engine.bidding.pricing import Position
from games.engine.bidding.view import BiddingView
from games.engine.contract import FACES, Bot, Level
from games.engine.roster import Leaning

HABITS = {
    Level.EASY: Habit(brisk=True, focus=0.3, bluffing=0.6, suspicion=0.2, hesitation=0.8),
    Level.NORMAL: Habit(trust=0.7, brisk=True, focus=3, bluffing=0.12),
}
#: How much more or less than its level each character bluffs.
BLUFFING = {Leaning.CAUTIOUS: 0.6, Leaning.STEADY: 1.0, Leaning.BOLD: 1.4}
#: A bot with a die to win back calls exact, and does not challenge, at this chance or better.
EXACT_ENOUGH = 0.36
#: The expert mixes moves within this of the best price, so that a bid does not spell out a hand.
NEARLY_AS_GOOD = 0.04
#: The expert prices only the likeliest kinds of bid, to save time. The bar rules have eleven.
MOST_KINDS = 6
#: After so many bids the expert hurries a round of Dudo along.
HURRY_AFTER = 3


def choose(view: BiddingView, bot: Bot, chance: Random) -> Move:
    weights = _expert(view) if bot.level is Level.EXPERT else _by_habit(view, bot)
    (move,) = chance.choices(list(weights), list(weights.values()))
    return move


def prepare() -> None:
    """Count every hand ahead of time, so that no decision has to wait for it."""
    either = (False, True)
    for size, face, wild, special in product(range(HAND_SIZE + 1), FACES, either, either):
        worths(size, Counting(face, wild, special))


def habit_of(bot: Bot) -> Habit:
    """How an easy or a normal bot plays."""
    habit = HABITS[bot.level]
    return replace(habit, bluffing=habit.bluffing * BLUFFING[bot.leaning])


def _by_habit(view: BiddingView, bot: Bot) -> dict[Move, float]:
    assert view.hand
    replies = habits.replies(Situation.at(view.auction), (habit_of(bot),))
    shares = replies.shares[0, :, every_hand(len(view.hand)).row(view.hand)]
    weights = dict(zip(replies.moves, shares.tolist(), strict=True))
    if _fancies_exact(view):
        weights[Exact()] = weights.pop(Challenge())
    return weights


def _fancies_exact(view: BiddingView) -> bool:
    assert view.hand
    if not view.may_call_exact or len(view.hand) == view.starting_dice:
        return False
    true, exact = reading.read(view).chances(view.auction.turn, view.hand, view.bids[-1])
    return exact >= max(EXACT_ENOUGH, 1 - true)


def _expert(view: BiddingView) -> dict[Move, float]:
    position = Position.of(view, reading.read(view))
    prices = position.prices([*_worth_pricing(view), *view.calls])
    floor = max(prices.values()) - NEARLY_AS_GOOD
    return {move: price - floor for move, price in prices.items() if price > floor}


def _worth_pricing(view: BiddingView) -> list[Bid]:
    """A brisk raise of each likely kind, and one more on the two that suit the hand best."""
    assert view.hand
    hand, auction = view.hand, view.auction
    brisk = [bid for bid, _ in Situation.at(auction).brisk_raises]
    if len(brisk) > MOST_KINDS:
        chances = odds.of_bids(view, brisk)
        brisk = sorted(brisk, key=chances.__getitem__, reverse=True)[:MOST_KINDS]
    if view.played_for_dice:
        brisk = [_hurried(auction, bid) for bid in brisk]
    suited = sorted(brisk, key=lambda bid: -auction.counting(bid).worth(hand))[:2]
    return [*brisk, *filter(auction.allows, map(_one_more, suited))]


def _hurried(auction: Auction, bid: Bid) -> Bid:
    """Late in a round at a big table, a raise adds a die and does not only change the face."""
    late = len(auction.bids) >= HURRY_AFTER and len(auction.order) > 2
    stalls = late and bid.quantity == auction.bids[-1].quantity
    return _one_more(bid) if stalls and auction.allows(_one_more(bid)) else bid


def _one_more(bid: Bid) -> Bid:
    return replace(bid, quantity=bid.quantity + 1)
