"""Two servers with a data folder each, which share only PostgreSQL and Redis."""

import asyncio
import json
from itertools import cycle

import aiohttp
import pytest

from benchmarks.clients import Page, Program, session, until
from benchmarks.installations import on_postgresql
from benchmarks.seating import seat_tables
from campaign.table.consumers import SEAT_GONE
from tests.board.map_files import uvtt


@pytest.fixture(scope="module")
def installation(with_services):
    with on_postgresql(2) as running:
        yield running


@pytest.fixture
def play(installation):
    """Runs a scene, given the GM's page on one server and two players' on the other."""
    here, there = installation.servers
    [chairs] = seat_tables(here)

    async def staged(scene):
        async with session() as http:
            gm = Page(http, here.url, chairs[0])
            await scene(gm, *(Page(http, there.url, chair) for chair in chairs[1:3]))

    return lambda scene: asyncio.run(staged(scene))


async def before_any_heartbeat(socket, text):
    """All that came, up to that text. A heartbeat would bring it even with no Redis."""
    frames = []
    while text not in "".join(frames):
        frames.append(await socket.receive_str(timeout=60))
        assert frames[-1] != "{}"
    return "".join(frames)


def test_an_action_reaches_the_other_process_and_a_secret_does_not(play):
    async def scene(gm, maelle, ilan):
        socket = await ilan.listen()
        await maelle.act("say", text="Canary", audience="gm")
        await gm.act("say", text="Canary", audience="blind")
        hero = (await gm.api("table"))["party"][1]["id"]
        await gm.act("adjust_hp", creature=hero, amount=4, way="lose")
        seen = await before_any_heartbeat(socket, '"panels"')
        assert "Canary" not in seen
        assert (await ilan.api("table"))["playing"]["hp"] == 15 - 4

    play(scene)


def test_one_key_sent_to_both_at_once_is_one_action(play):
    async def scene(gm, maelle, _ilan):
        twin = Page(gm.http, gm.url, maelle.chair)
        tries = [page.attempt("roll", {"expression": "d999"}, "k") for page in [maelle, twin] * 4]
        (status, first), *others = await asyncio.gather(*tries)
        assert (status, others) == (200, [(200, first)] * 7)
        last = await gm.act("say", text="next")
        assert (await gm.api(f"journal?after={first['seq']}"))["entries"] == last["entries"]

    play(scene)


def test_the_gms_session_and_who_is_online_are_shared(play):
    async def scene(gm, maelle, _ilan):
        assert "data-cursor" in await Page(gm.http, maelle.url, gm.chair).get()
        socket = await gm.listen()
        async with await maelle.listen():
            await before_any_heartbeat(socket, '"panels"')
            assert (await gm.api("table"))["online"] == [(await maelle.api("table"))["seat"]["id"]]

    play(scene)


def test_removing_a_seat_closes_its_socket_on_the_other_process(play):
    async def scene(gm, maelle, _ilan):
        socket = await maelle.listen()
        await gm.act("remove_player", player=(await maelle.api("table"))["seat"]["id"])
        closing = await socket.receive(timeout=60)
        assert (closing.type, closing.data) == (aiohttp.WSMsgType.CLOSE, SEAT_GONE)

    play(scene)


def test_each_piece_of_a_map_may_go_to_either(play):
    data, key = uvtt(), "ab" * 16

    async def scene(gm, maelle, _ilan):
        urls = cycle(f"{url}{gm.chair.home}board/upload/{key}" for url in (gm.url, maelle.url))

        async def post(query, body=b""):
            headers = {name: value for name, value in gm.headers.items() if name != "Origin"}
            headers["Content-Type"] = "application/octet-stream"
            async with gm.http.post(next(urls) + query, data=body, headers=headers) as response:
                return await response.json()

        for offset in (0, 0, *range(1000, len(data), 1000)):
            answer = await post(f"?offset={offset}&size={len(data)}", data[offset:][:1000])
            assert answer == {"received": min(offset + 1000, len(data))}
        for _server in range(2):
            assert await post(f"/read?size={len(data)}&name=a.dd2vtt") == {"picture": True}
        assert "Walls: 2" in (await gm.act("add_map", upload=key))["entries"][0]["text"]

    play(scene)


def test_play_goes_on_without_redis(play, installation):
    async def scene(gm, _maelle, ilan):
        socket = await Program(ilan.http, ilan.url, ilan.chair).listen()
        installation.redis.kill()
        try:
            await gm.act("say", text="In the dark")
            await until(socket, lambda frame: "In the dark" in json.dumps(frame))
        finally:
            installation.redis.start()
        await gm.act("say", text="Back again")
        await until(socket, lambda frame: "Back again" in json.dumps(frame))
        assert [each["kind"] for each in (await ilan.api("journal"))["entries"]].count("say") == 2

    play(scene)


def test_without_postgresql_it_says_to_try_again(play, installation):
    async def scene(gm, maelle, _ilan):
        french = gm.headers | {"Accept": "text/html", "Accept-Language": "fr"}
        installation.postgresql.stop()
        try:
            (status, answer), page, health = await asyncio.gather(
                maelle.attempt("roll", {"expression": "d6"}, "k"),
                gm.http.get(gm.url + gm.chair.home, headers=french),
                gm.http.get(f"{gm.url}/healthz"),
            )
            assert (status, page.status, health.status) == (503, 503, 503)
            assert "cannot reach its database" in answer["error"]
            assert "pas à joindre sa base" in await page.text()
        finally:
            installation.postgresql.start()
        assert (await maelle.attempt("roll", {"expression": "d6"}, "k"))[0] == 200

    play(scene)
