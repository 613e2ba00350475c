from games.engine import fields
from games.engine.contract import Game, Record
from games.engine.twelve import rules
from games.engine.twelve.rules import Move, State
from games.engine.words import gettext_noop


def _hands(state: State) -> Record:
    return {"hands": [list(hand) for hand in state.hands]}


TWELVE: Game[State, Move, State] = Game(
    key="twelve",
    name=gettext_noop("Twelve"),
    seat_counts=range(2, 3),
    stake_optional=True,
    move_seconds=20,
    state_type=State,
    start=rules.start,
    turn=rules.turn,
    turns_taken=lambda state: state.turns_taken,
    apply=rules.apply,
    withdraw=rules.withdraw,
    outcome=rules.outcome,
    results=rules.totals,
    view=lambda state, seat: state,
    open_view=lambda state: state,
    legal_moves=rules.legal_moves,
    automatic_move=rules.sensible_move,
    bot_move=lambda view, bot, chance: rules.sensible_move(view),
    read_move=lambda message: fields.choice(message, "type", Move),
    record_move=lambda move, after: {"type": move.value, **_hands(after)},
    record_end=_hands,
    record_view=_hands,
    thrown=lambda state, moves: (
        (seat, face) for seat, hand in enumerate(state.hands) for face in hand
    ),
)
