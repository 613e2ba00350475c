from games.engine.contract import Game
from games.engine.dice import bots, notation, rules, view
from games.engine.words import gettext_noop

DICE: Game[rules.State, rules.Move, view.View] = Game(
    key="dice",
    name=gettext_noop("Dice"),
    seat_counts=range(1, 5),
    stake_optional=True,
    move_seconds=40,
    state_type=rules.State,
    start=rules.start,
    turn=lambda state: state.turn,
    turns_taken=rules.turns_taken,
    apply=rules.apply,
    withdraw=rules.withdraw,
    outcome=rules.outcome,
    results=rules.totals,
    view=view.view,
    open_view=lambda state: view.view(state, None),
    legal_moves=view.legal_moves,
    automatic_move=view.automatic_move,
    bot_move=bots.choose,
    read_move=notation.read_move,
    record_move=notation.record_move,
    record_end=notation.record_end,
    record_view=notation.record_view,
    thrown=notation.thrown,
)
