"""Clients that flood, send huge frames or never read, against a real server."""

import socket as sockets
from contextlib import suppress

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed, ConnectionClosedError
from websockets.uri import parse_uri

from games.web.socket.messages import FLOODED
from tests.live.client import Visitor, eventually, hear
from tests.live.server import open_hall

PING = '{"type": "ping"}'


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    settings = {"DICEHALL_RATE_LIMITS": "on", "DICEHALL_METRICS_TOKEN": "sesame"}
    with open_hall(tmp_path_factory.mktemp("hall"), **settings) as hall:
        yield hall
        assert "Traceback" not in hall.log.read_text()


def open_sockets(hall):
    scraper = Visitor(hall)
    scraper.opener.addheaders = [("Authorization", "Bearer sesame")]
    return float(scraper.get("/metrics").partition("\ndicehall_sockets ")[2].split()[0])


def test_a_client_that_keeps_sending_and_never_reads_is_cut_off(hall):
    deaf = ClientProtocol(parse_uri(f"ws://127.0.0.1:{hall.port}/ws/"), origin=hall.url)
    with sockets.create_connection(("127.0.0.1", hall.port)) as line:
        deaf.send_request(deaf.connect())
        line.sendall(b"".join(deaf.data_to_send()))
        deaf.receive_data(line.recv(4096))
        assert open_sockets(hall) == 1

        def is_gone():
            deaf.send_text(PING.encode())
            with suppress(OSError):
                line.sendall(b"".join(deaf.data_to_send()))
            return open_sockets(hall) == 0

        assert eventually(is_gone)


def test_a_flood_is_cut_off_and_the_table_beside_it_plays_on(hall):
    rude, polite = Visitor(hall).sign_up(), Visitor(hall).sign_up()
    with polite.socket(polite.sit("dice", "practice")) as table, rude.socket("/") as flood:
        with suppress(ConnectionClosed):
            for _ in range(2000):
                flood.send(PING)
        table.send('{"type": "roll", "version": 0}')
        assert "You rolled" in hear(table, 'data-version="1"')
        with pytest.raises(ConnectionClosed) as closed:
            hear(flood, "nothing more")
        assert closed.value.rcvd.code == FLOODED


def test_a_huge_frame_is_cut_off_and_changes_nothing(hall):
    player = Visitor(hall).sign_up()
    table = player.sit("liars-dice", "friendly", 500)
    with player.socket(table) as socket:
        hear(socket, "stamp")
        with pytest.raises(ConnectionClosedError):  # noqa: PT012
            socket.send('{"type": "leave", "padding": "%s"}' % ("x" * 300_000))
            hear(socket, "stamp")
    assert 'data-version="0"' in player.get(table)
