import pytest
from channels.db import database_sync_to_async as in_thread

from games.web.socket import messages, quota
from tests.web.sockets import PATIENCE, Socket, connected, logged_in

pytestmark = pytest.mark.usefixtures("transactional_db", "limits_on")


@pytest.mark.parametrize(
    ("limit", "logged"), [("MOST_FOR_A_PLAYER", True), ("MOST_FOR_AN_ADDRESS", False)]
)
async def test_one_socket_too_many_is_told_why_and_let_in_once_another_closes(
    ada, bob, monkeypatch, limit, logged
):
    monkeypatch.setattr(quota, limit, 2)
    client = await in_thread(logged_in)(ada) if logged else None
    async with connected(client=client):
        async with connected(client=client), connected(player=bob) as somebody_else:
            extra = Socket(client=client)
            await extra.connect(PATIENCE)
            assert await extra.refusal() == "limit_reached"
            assert "2 others" in extra.heard[0]
            assert await extra.closed_with() == messages.CROWDED
            assert "crowded" not in somebody_else.heard[0]
        async with connected(client=client) as admitted:
            assert "crowded" not in admitted.heard[0]
