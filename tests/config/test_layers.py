"""A move reaches its own process's sockets directly, and another process's through Redis."""

import asyncio
from uuid import uuid4

import pytest
from redis import Redis, RedisError

from config.layers import RedisLayer
from tests.requirements import redis_url

pytestmark = pytest.mark.postgres


@pytest.fixture
async def processes():
    prefix = uuid4().hex
    layers = [RedisLayer(redis_url(0), prefix) for _ in range(2)]
    yield layers
    for layer in layers:
        await layer.flush()


async def watch(*layers):
    channels = [await layer.new_channel() for layer in layers]
    for layer, channel in zip(layers, channels, strict=True):
        await layer.group_add("table", channel)
    with Redis.from_url(redis_url(0)) as redis:
        async with asyncio.timeout(10):
            while redis.pubsub_numsub(layers[0]._group_prefix + "table")[0][1] < len(layers):
                await asyncio.sleep(0.01)
    return channels


async def heard(layer, channel):
    """Return the versions that come before a last message, which goes through Redis."""
    layer.publish("table", {"version": None})
    versions = []
    async with asyncio.timeout(10):
        while version := (await layer.receive(channel))["version"]:
            versions.append(version)
    return versions


async def test_a_table_in_one_process_hears_of_a_move_once(processes):
    (channel,) = await watch(here := processes[0])
    here.hand_over("table", {"version": 1})
    assert await heard(here, channel) == [1]


@pytest.mark.parametrize("watching", [2, 1], ids=["both", "only the other"])
async def test_another_process_hears_of_it_too(processes, watching):
    here, there = processes
    *_, channel = await watch(*processes[-watching:])
    here.hand_over("table", {"version": 1})
    assert await heard(there, channel) == [1]


async def test_its_own_sockets_hear_of_it_while_redis_is_down(processes, monkeypatch):
    def refuse(*command):
        raise RedisError

    (channel,) = await watch(here := processes[0])
    with monkeypatch.context() as patch:
        patch.setattr(here, "_run", refuse)
        with pytest.raises(RedisError):
            here.hand_over("table", {"version": 1})
    assert await heard(here, channel) == [1]
