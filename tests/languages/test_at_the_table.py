"""On a real server, where every socket shares one event loop and the frames drawn in it."""

import json
import re
from contextlib import ExitStack

from tests.live.client import Visitor, hear
from tests.live.server import open_hall


def test_everyone_at_one_table_gets_their_own_language(tmp_path):
    with open_hall(tmp_path) as hall, ExitStack() as sockets:

        def open_table(visitor):
            address = re.search(r'ws-connect="/ws(.*?)"', visitor.get(table))[1]
            socket = sockets.enter_context(visitor.socket(address))
            version = int(re.search(r'id="stamp" data-version="(\d+)"', hear(socket, "stamp"))[1])
            return socket, version

        ada, ming = Visitor(hall).sign_up(), Visitor(hall, language="zh-CN").sign_up()
        table = ada.post("/play/liars-dice/", mode="friendly", seats=2, opponents="people")
        ming.post(table, action=f"{table}join/")
        (english, version), (chinese, _) = open_table(ada), open_table(ming)
        watching = [open_table(Visitor(hall, language=each))[0] for each in ("en", "zh-CN")]

        chinese.send(json.dumps({"type": "challenge", "version": version}))
        assert "还没轮到你。" in hear(chinese, "data-code")
        english.send(json.dumps({"type": "challenge", "version": version}))
        assert "There is no bid to challenge yet." in hear(english, "data-code")

        english.send(json.dumps({"type": "bid", "quantity": 3, "face": 5, "version": version}))
        frames = [
            hear(each, f'data-version="{version + 1}"') for each in (english, chinese, *watching)
        ]
        assert "You bid 3 fives." in frames[0]
        assert f"{ada.name} bids 3 fives." in frames[2]
        assert all(f"{ada.name} 叫了 3 个五。" in frame for frame in frames[1::2])
        assert not any(re.search("[一-鿿]", frame) for frame in frames[::2])

        english.send(json.dumps({"type": "react", "reaction": "well_played"}))
        assert "打得漂亮" in hear(chinese, 'id="reaction"')
        assert "Well played" in hear(english, 'id="reaction"')
