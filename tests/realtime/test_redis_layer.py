"""Two layers on one Redis stand for two processes."""

import asyncio

import pytest
import redis.asyncio

from realtime.redis_layer import RedisLayer
from tests.support.cluster import Redis


@pytest.fixture(scope="module")
def url(_production_stores):
    with Redis() as server:
        yield server.url


class Member:
    @classmethod
    async def of(cls, group, url):
        self = cls()
        self.layer = RedisLayer(url)
        self.channel = await self.layer.new_channel()
        assert await self.receive() == {"type": "layer.resumed"}
        await self.layer.group_add(group, self.channel)
        return self

    async def receive(self):
        return await asyncio.wait_for(self.layer.receive(self.channel), 30)

    def state(self, version):
        return {"type": "changed", "sender": self.channel, "version": version}


async def test_a_process_that_joins_gets_the_latest_state_and_every_later_one(url):
    first = await Member.of("joined", url)
    for version in (1, 2):
        first.layer.publish_state("joined", first.state(version))
    second = await Member.of("joined", url)
    assert await second.receive() == first.state(2)
    for version in (3, 4):
        first.layer.publish_state("joined", first.state(version))
    assert [await second.receive(), await second.receive()] == [first.state(3), first.state(4)]
    second.layer.publish_state("joined", second.state(5))
    assert await first.receive() == second.state(5)


async def test_states_stay_off_redis_while_nobody_else_listens(url):
    alone = await Member.of("alone", url)
    async with redis.asyncio.from_url(url) as client, client.pubsub() as overheard:
        await overheard.psubscribe("*:alone")
        await overheard.get_message(timeout=30)
        alone.layer.publish_state("alone", {"type": "held"})
        alone.layer.publish("alone", {"type": "sent"})
        heard = b""
        while b"sent" not in heard:
            heard += (await overheard.get_message(timeout=30))["data"]
    assert b"held" not in heard


async def test_a_state_is_not_lost_when_its_sender_leaves_as_another_joins(url):
    first = await Member.of("left", url)
    first.layer.publish_state("left", first.state(1))
    second = await Member.of("left", url)
    await first.layer.close_channel(first.channel)
    assert await second.receive() == first.state(1)


@pytest.mark.parametrize("options", ["", "?retry_on_timeout=true"])
async def test_sockets_catch_up_when_redis_drops_the_link_however_it_is_mended(url, options):
    member = await Member.of("dropped", url + options)
    async with redis.asyncio.from_url(url) as client:
        await client.client_kill_filter(_type="pubsub")
    assert await member.receive() == {"type": "layer.resumed"}
