from games.engine.contract import DiceSource, RuleSet
from games.engine.twelve.game import TWELVE
from games.engine.twelve.rules import State


def give_each_a_two(seats: int, source: DiceSource) -> State:
    return State(((2,),) * seats)


HEAD_START = TWELVE.under(
    RuleSet("head_start", "Head start", "Everyone begins with a two."), start=give_each_a_two
)
