"""Each use of a library's private or undocumented part, so that an upgrade names what it broke.

The ORM's are compared with its public interface. For the others, which need a running server,
this checks that the library still has the name and still uses it where we rely on that. What they
do together is tested in tests/live and tests/stack.
"""

import inspect
import re
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name

import pytest
from celery.exceptions import WorkerShutdown
from celery.worker import state
from channels_redis.pubsub import RedisPubSubLoopLayer
from django.db import transaction

from config.layers import InProcessLayer, RedisLayer
from games.matches import move_sql
from games.models import Match, Move
from tests.helpers import move, sit

CHANNEL = "twisted.web.http:HTTPChannel"
SOCKET = "autobahn.websocket.protocol:WebSocketProtocol"
DAPHNE_SOCKET = "daphne.ws_protocol:WebSocketProtocol"
PUBSUB = "channels_redis.pubsub:"

#: For each of our modules: a place in a library, and what its code has to mention.
RELIED_ON = {
    "config.bodies": [
        ("daphne.server:Server.run", "self.http_factory"),
        ("daphne.http_protocol:HTTPFactory.buildProtocol", "protocol.requestFactory"),
        (f"{CHANNEL}.lineReceived", "self.requestFactory"),
        (f"{CHANNEL}.lineReceived", "self._path"),
        (f"{CHANNEL}.allHeadersReceived", "gotLength"),
        (f"{CHANNEL}.allHeadersReceived", "Expect"),
        (f"{CHANNEL}.allContentReceived", "requestReceived"),
        (CHANNEL, "handleContentChunk"),
        ("twisted.web.http:_GenericHTTPChannelProtocol", "self._channel.dataReceived"),
    ],
    "config.sockets": [
        (CHANNEL, "self.requests"),
        (f"{CHANNEL}.connectionMade", "registerProducer"),
        (SOCKET, "self.is_closed"),
        (SOCKET, "self.processData"),
        (f"{SOCKET}.processData", "self.onFrameBegin"),
        (f"{SOCKET}.processData", "self.current_frame"),
        (SOCKET, "STATE_CLOSING"),
        (DAPHNE_SOCKET, "self.muted"),
        (DAPHNE_SOCKET, "self.application_queue"),
        (f"{DAPHNE_SOCKET}.handle_reply", "self.serverSend"),
    ],
    "config.server": [
        ("daphne.server:Server.run", "self.ws_factory"),
        ("daphne.server:Server.run", "self.ready_callable"),
        ("daphne.server:Server.listen_success", "self.listening_addresses"),
        (f"{DAPHNE_SOCKET}.check_timeouts", "self.server.ping_interval"),
        (SOCKET, "self.autoPingRestartOnAnyTraffic"),
        ("celery.beat:_Threaded", "self.service"),
        ("celery.beat:Service.__init__", "scheduler_cls"),
    ],
    "config.event_loop": [
        ("daphne.server", "asyncioreactor.install(twisted_loop"),
        ("twisted.internet.base:ReactorBase.callLater", "self.seconds"),
    ],
    "config.beat": [
        ("celery.beat:Scheduler.tick", "self.populate_heap"),
        ("celery.beat:ScheduleEntry.is_due", "self.last_run_at"),
    ],
    "config.celery": [
        ("kombu.transport.redis:QoS.restore_unacked_once", "self.restore_at_shutdown"),
    ],
    "config.layers": [
        (f"{PUBSUB}RedisPubSubLoopLayer.receive", "self.channel_layer.deserialize"),
        (f"{PUBSUB}RedisPubSubChannelLayer._get_layer", "self._layers"),
        (f"{PUBSUB}RedisPubSubLoopLayer.group_add", "self.groups"),
        (f"{PUBSUB}RedisSingleShardConnection._receive_message", "put_nowait"),
    ],
    "config.static_files": [
        ("whitenoise.middleware:WhiteNoiseMiddleware.__init__", "self.static_prefix"),
        ("whitenoise.middleware:WhiteNoiseMiddleware.__call__", "self.autorefresh"),
        ("whitenoise.middleware:WhiteNoiseMiddleware.__call__", "self.find_file"),
        ("whitenoise.middleware:WhiteNoiseMiddleware.__call__", "self.files"),
    ],
    "games.live.consuming": [
        ("channels.consumer:AsyncConsumer.send", "self.base_send"),
        ("channels.consumer:AsyncConsumer.dispatch", "get_handler_name"),
    ],
}


def test_the_libraries_still_have_what_we_rely_on(subtests):
    for ours, uses in RELIED_ON.items():
        for place, name in uses:
            with subtests.test(f"{ours} relies on {name} in {place}"):
                assert re.search(rf"\b{re.escape(name)}\b", source_of(place))


def source_of(place):
    if place.startswith("daphne.server"):
        # Importing it would install Twisted's reactor in this process.
        return Path(find_spec("daphne.server").origin).read_text()
    return inspect.getsource(resolve_name(place))


def test_celerys_should_stop_flag_still_stops_the_worker_of_config_server(monkeypatch):
    monkeypatch.setattr(state, "should_stop", 0)
    with pytest.raises(WorkerShutdown):
        state.maybe_shutdown()


async def test_channels_redis_still_names_encodes_and_keeps_things_as_config_layers_expects():
    """Nothing here connects."""
    layer = RedisLayer("redis://127.0.0.1:1/0", "hall")
    inner = layer._get_layer()
    assert isinstance(inner, RedisPubSubLoopLayer)
    assert inner._get_group_channel_name("table") == layer._group_prefix + "table"
    assert layer.deserialize(layer._serializer.serialize({"a": 1})) == {"a": 1}
    assert layer._serializer.serialize({"a": 1}) == layer.serialize({"a": 1})
    assert inner.channels == {}
    assert inspect.iscoroutinefunction(inner._get_shard("channel").unsubscribe)


async def test_channels_in_memory_layer_still_keeps_its_queues_where_config_layers_frees_them():
    layer = InProcessLayer()
    await layer.send(channel := await layer.new_channel(), {"type": "echo"})
    assert list(layer.channels) == [channel]
    await layer.forget(channel, [])
    assert layer.channels == {}


def values_of(row):
    values = {field.name: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return {name: (type(value), value) for name, value in values.items()}


def test_the_orms_converters_still_give_move_sql_the_row_that_a_query_gives(ada):
    move(match := sit(ada, "dice"), "roll")
    with transaction.atomic():
        locked = move_sql.lock_match(match.pk)
    assert values_of(locked) == values_of(Match.objects.get(pk=match.pk))
    assert (locked._state.adding, locked.get_deferred_fields()) == (False, set())


def test_the_orms_get_db_prep_save_still_lets_move_sql_store_what_a_query_can_find(ada):
    match = sit(ada, "dice")
    move(match, "roll")
    stored = Move.objects.get(match=match.pk, record__type="roll", automatic=False)
    assert match.started_at <= stored.created_at <= match.due_at
    assert Match.objects.filter(due_at=match.due_at, state=match.state, on_clock=True).exists()
