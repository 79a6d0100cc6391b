"""Two channel layers stand for two processes, around a Redis that may fail."""

import asyncio
from uuid import UUID

import pytest

from campaign.table import broadcast
from config.redis.layer import BridgedLayer
from tests import services

GROUP = broadcast.table_group(UUID(int=1))
CATCH_UP = broadcast.catching_up(GROUP)


@pytest.fixture
def redis(with_services):
    with services.Redis() as server:
        yield server


def said(text):
    return {"type": "table.signal", "text": text}


class Process:
    def __init__(self, redis, **options):
        self.layer = BridgedLayer(redis.url, **options)

    async def listens(self):
        self.channel = await self.layer.new_channel()
        await self.layer.group_add(GROUP, self.channel)
        assert await self.hears() == CATCH_UP  # For what was said before Redis knew of it.
        return self

    async def hears(self):
        return await asyncio.wait_for(self.layer.receive(self.channel), 60)

    async def hears_words(self):
        while (message := await self.hears()) == CATCH_UP:
            pass
        return message["text"]

    async def says(self, text):
        await self.layer.group_send(GROUP, said(text))


def test_each_process_of_an_installation_hears_each_message_once_and_in_order(redis):
    async def scene():
        here, there = await Process(redis).listens(), await Process(redis).listens()
        stranger = await Process(redis, prefix="another").listens()
        for number in range(20):
            await here.says(number)
        assert [await there.hears_words() for _ in range(20)] == list(range(20))
        await there.says("last")
        assert [await here.hears_words() for _ in range(21)] == [*range(20), "last"]
        await stranger.says("alone")
        assert await stranger.hears_words() == "alone"

    asyncio.run(scene())


@pytest.mark.parametrize(("fail", "mend"), [("kill", "start"), ("freeze", "thaw")])
def test_without_redis_a_process_hears_itself_and_the_others_catch_up(redis, fail, mend):
    async def scene():
        here, there = await Process(redis).listens(), await Process(redis).listens()
        getattr(redis, fail)()
        await here.says("In the dark")
        assert await here.hears_words() == "In the dark"
        assert await there.hears() == CATCH_UP

        getattr(redis, mend)()
        async with asyncio.timeout(60):
            while True:
                await here.says("Back")
                if await there.hears() == said("Back"):
                    break

    asyncio.run(scene())
