"""Nothing that is sent to a seat or a spectator depends on a hand that they may not see."""

import re
from dataclasses import replace
from types import SimpleNamespace

from django.test import Client

from games.engine.commands import Play
from games.matches import access, announce, play
from games.web.rendering import frames
from games.web.socket.frame_differ import FrameDiffer
from tests.api.conftest import Caller
from tests.bidding import EVERY_RULE_SET, seated
from tests.helpers import move, rig, sign_up

CHANGES_BY_ITSELF = r'csrfmiddlewaretoken" value="\w+|"seconds_left": [\d.]+'


class Viewer:
    def __init__(self, match, player, seat):
        self.match, self.seat, self.client, self.caller = match, seat, Client(), Caller(player)
        if seat is not None:
            self.client.force_login(player)

    def receives(self):
        """The page, the whole frame and the API's answer."""
        page = self.client.get(self.match.get_absolute_url())
        answer = self.caller.get(f"/matches/{self.match.pk}")
        assert page.status_code == answer.status_code == 200
        differ = FrameDiffer(access.lineup(self.match.pk), self.seat)
        sent = page.text, differ.update(announce.snapshot(self.match)), answer.text
        return [re.sub(CHANGES_BY_ITSELF, "", each) for each in sent]

    def receives_with_other_dice_for(self, seats):
        """Every die of these seats is turned, in this round and in the dropped ones."""

        def turned(hands):
            return tuple(
                tuple(face % 6 + 1 for face in hand) if seat in seats else hand
                for seat, hand in enumerate(hands)
            )

        state = self.match.table.state
        if self.match.game == "dudo":
            round = replace(state.round, hands=turned(state.round.hands))
            rig(self.match, round=round, dropped=tuple(map(turned, state.dropped)))
        else:
            rig(self.match, hands=turned(state.hands))
        received = self.receives()
        rig(self.match, **vars(state))
        return received


def play_on(match):
    """Make the least raise or, after a few, a call. Dudo's rounds are kept to one bid."""
    table = match.table
    view = table.game.view(table.state, table.turn)
    enough = len(view.bids) >= (1 if view.played_for_dice else 5)
    choice = view.calls[-1 if view.round == 1 else 0] if enough else view.least_raises[-1]
    assert play.submit(match.pk, table.turn, match.version, Play(choice)).refusal is None
    match.refresh_from_db()


@EVERY_RULE_SET
def test_no_byte_depends_on_a_hidden_hand_at_any_step_of_a_match(hall, game, monkeypatch):
    monkeypatch.setattr(frames, "time", SimpleNamespace(time=lambda: float("inf")))
    *people, stranger = [sign_up(f"player{number}") for number in range(5)]
    match = seated(people, game.key, game.rules.key)
    seat, leaver = Viewer(match, people[0], 0), Viewer(match, people[3], 3)
    viewers = [seat, Viewer(match, stranger, None)]

    changed = zip(seat.receives(), seat.receives_with_other_dice_for({0}), strict=True)
    assert all(before != after for before, after in changed), "the control: an own hand shows"
    if game.key == "dudo":
        assert move(match, "leave", seat=3) is None
        assert leaver.receives() == leaver.receives_with_other_dice_for({0, 1, 2, 3})
    steps = 0
    while match.status == "running":
        for viewer in viewers:
            received = viewer.receives()
            assert viewer.receives_with_other_dice_for({0, 1, 2, 3} - {viewer.seat}) == received
            assert match.secret not in "".join(received)
        play_on(match)
        steps += 1
    assert steps > 5
