from games.engine.contract import DiceSource, RuleSet
from games.engine.twelve.game import TWELVE
from games.engine.twelve.rules import State


def deal_one_each(seats: int, source: DiceSource) -> State:
    return State(tuple((source(seat, 0, 0, 0),) for seat in range(seats)))


HEAD_START = TWELVE.under(
    RuleSet("head_start", "Head start", "Everyone begins with one die."), start=deal_one_each
)
