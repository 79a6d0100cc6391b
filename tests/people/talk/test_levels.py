"""Microphone levels, through the sockets themselves."""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest
from asgiref.sync import async_to_sync
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.db.backends.utils import CursorWrapper

from campaign.routing import websocket_urlpatterns
from campaign.table import signals

BAD_VALUES = (-1, 101, 1.5, True, None, "50", [50])
MISSHAPEN = ("{", "{}", '{"signal": [], "value": 1}', '{"signal": "song", "value": 1}')


def level(value, **more):
    return json.dumps({"signal": "level", "value": value, **more})


def test_only_a_whole_level_passes_and_only_so_often(monkeypatch):
    gate = signals.Gate("seat")
    monkeypatch.setattr(signals.time, "monotonic", lambda: 10)
    for text in (*map(level, BAD_VALUES), *MISSHAPEN, level(1, sound="a" * 200)):
        assert gate.admit(text) is None
    passed = gate.admit(level(100, seat="another", sound="a"))
    assert passed == {"signal": "level", "seat": "seat", "value": 100}
    assert gate.admit(level(0)) is None
    monkeypatch.setattr(signals.time, "monotonic", lambda: 10 + signals.SECONDS_BETWEEN)
    assert gate.admit(level(0))["value"] == 0


def page_of(person, path=""):
    cookies = "; ".join(f"{name}={each.value}" for name, each in person.client.cookies.items())
    headers = {"host": "testserver", "origin": "http://testserver", "cookie": cookies}
    return f"{person.home}{path}live", headers


async def frames_of(socket):
    frames = []
    while not await socket.receive_nothing(0.2):
        frames.append(await socket.receive_json_from())
    return frames


async def opened(stack, path, headers):
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    socket = WebsocketCommunicator(URLRouter(websocket_urlpatterns), path, encoded)
    assert (await socket.connect(60))[0]
    stack.push_async_callback(socket.disconnect, timeout=60)
    return socket


async def settled(page):
    """A ping is answered after all that was waiting."""
    await page.send_to("ping")
    while await page.receive_from(60) != "{}":
        pass


@pytest.mark.django_db(transaction=True)
def test_a_level_reaches_the_gms_page_alone_and_reads_no_row(table, monkeypatch):
    doors = {
        "gm": page_of(table.gm),
        "maelle": page_of(table.maelle),
        "her other tab": page_of(table.maelle),
        "ilan": page_of(table.ilan),
        "watch": page_of(table.gm, f"watch/{table.ilan.id}/"),
        "stranger": page_of(table.stranger()),
        "api": ("/api/v1/live", {"authorization": f"Bearer {table.gm.token}"}),
    }
    monkeypatch.setattr(signals, "SECONDS_BETWEEN", 60)
    monkeypatch.setattr("campaign.table.consumers.HEARTBEAT_SECONDS", 600)
    queries = []

    async def scene():
        async with AsyncExitStack() as stack:
            sockets = {name: await opened(stack, *door) for name, door in doors.items()}
            for name in doors.keys() - {"api"}:
                await settled(sockets[name])
            await sockets["api"].receive_from(60)
            await asyncio.gather(*map(frames_of, sockets.values()))
            with monkeypatch.context() as patched:
                patched.setattr(CursorWrapper, "execute", lambda *query: queries.append(query))
                for name in ("watch", "gm", "api"):
                    await sockets[name].send_to(level(7))
                for name in ("maelle", "her other tab") * 20:
                    await sockets[name].send_to(level(42))
                first = await sockets["gm"].receive_json_from(60)
                return first, await asyncio.gather(*map(frames_of, sockets.values()))

    first, others = async_to_sync(scene)()
    assert first == {"signal": "level", "seat": table.maelle.id, "value": 42}
    assert (others, queries) == ([[]] * len(doors), [])
