"""Drags, pings, rulers and "look here", through the sockets themselves."""

import asyncio
import json
import math
from contextlib import AsyncExitStack

import pytest
from asgiref.sync import async_to_sync

from campaign.table import signals
from tests.board.maps import add_token, centre, change, lay_map, two_rooms
from tests.people.talk.test_levels import frames_of, opened, page_of, settled

NOT_LENGTHS = (math.nan, math.inf, -math.inf, -1, 1e300, 10**30, True, "1", [1], {})
GOOD = {
    "drag": {"token": "t", "x": 1, "y": 2.5},
    "ping": {"map": "m", "x": 1, "y": 2.5},
    "look": {"map": "m", "x": 1, "y": 2.5, "width": 300},
    "ruler": {"map": "m", "line": [1, 2, 3, 4]},
}


def passes(name, value):
    return signals.Gate("seat").admit(json.dumps({"signal": name, "value": value})) is not None


@pytest.mark.parametrize("name", GOOD)
def test_only_whole_signals_with_finite_lengths_pass(name):
    good = GOOD[name]
    assert passes(name, good)
    assert not any(passes(name, value) for value in (None, 1, "x", [], {}))
    for key in good:
        assert not passes(name, {other: good[other] for other in good if other != key})
        for bad in NOT_LENGTHS:
            if not (isinstance(bad, str) and isinstance(good[key], str)):
                assert not passes(name, good | {key: bad}), (key, bad)


def test_a_drag_lets_go_on_both_axes_and_a_ruler_has_two_ends():
    assert passes("drag", {"token": "t", "x": None, "y": None})
    assert not passes("drag", {"token": "t", "x": 1, "y": None})
    assert passes("ruler", {"map": "m", "line": None})
    assert not passes("ruler", {"map": "m", "line": [1, 2, 3, math.nan]})
    assert not passes("look", GOOD["look"] | {"width": 0})


@pytest.fixture
def heard(table, monkeypatch):
    """Send (who, signal, value) in turn, and give the values that each page got."""
    monkeypatch.setattr("campaign.table.consumers.HEARTBEAT_SECONDS", 600)
    monkeypatch.setattr(signals, "gate_of", lambda seat: Unthrottled(str(seat.pk)))
    people = {"gm": table.gm, "maelle": table.maelle, "ilan": table.ilan}
    doors = {name: page_of(person) for name, person in people.items()}
    doors["stranger"] = page_of(table.stranger())

    async def scene(*sent):
        async with AsyncExitStack() as stack:
            sockets = {name: await opened(stack, *door) for name, door in doors.items()}
            for socket in sockets.values():
                await settled(socket)
            got = {name: [] for name in sockets}
            for who, name, value in sent:
                await sockets[who].send_json_to({"signal": name, "value": value})
                got[who] += await until_answered(sockets[who])
            await asyncio.gather(*(drain(sockets[name], got[name]) for name in sockets))
        return {name: [it["value"] for it in got[name] if "signal" in it] for name in got}

    return async_to_sync(scene)


class Unthrottled(signals.Gate):
    def admit(self, text):
        return signals.Gate(self.seat_id).admit(text)


async def until_answered(socket):
    await socket.send_to("ping")
    frames = []
    while frame := await socket.receive_json_from(60):
        frames.append(frame)
    return frames


async def drain(socket, frames):
    frames += await frames_of(socket)
    frames += await until_answered(socket)
    frames += await frames_of(socket)


def drag(token, point):
    return {"token": str(token.pk), "x": point[0], "y": point[1]}


@pytest.mark.django_db(transaction=True)
def test_a_drag_is_seen_only_from_who_may_move_the_token(table, heard):
    rooms = two_rooms(table)
    own, let_go = drag(rooms.maelle, centre(3, 3)), drag(rooms.maelle, (None, None))
    got = heard(
        ("maelle", "drag", own | {"note": "not passed on"}),
        ("maelle", "drag", drag(rooms.ilan, centre(1, 1))),
        ("maelle", "drag", drag(rooms.prowler, centre(1, 1))),
        ("maelle", "drag", drag(rooms.maelle, (1001, 50))),
        ("maelle", "drag", {"token": "nonsense", "x": 1, "y": 1}),
        ("stranger", "drag", own),
        ("maelle", "drag", let_go),
    )
    assert got == {"gm": [own, let_go], "ilan": [own, let_go], "maelle": [], "stranger": []}


@pytest.mark.django_db(transaction=True)
def test_an_enemys_drag_shows_only_where_it_is_seen(table, heard):
    rooms = two_rooms(table)
    near = add_token(table, rooms.map, "Prowler 2", centre(1, 3))
    lurking = add_token(table, rooms.map, "Prowler 3", centre(1, 4))
    change(table, table.creature("Prowler 2"), hidden=False)
    change(table, table.creature("Prowler 3"), hidden=True)
    in_view, ally_away = drag(near, centre(2, 3)), drag(rooms.ilan, centre(8, 1))
    got = heard(
        ("gm", "drag", in_view),
        ("gm", "drag", drag(near, centre(8, 3))),
        ("gm", "drag", drag(rooms.prowler, centre(3, 3))),
        ("gm", "drag", drag(lurking, centre(2, 4))),
        ("gm", "drag", ally_away),
    )
    assert got["maelle"] == got["ilan"] == [in_view, ally_away]


@pytest.mark.django_db(transaction=True)
def test_anyone_points_but_only_the_gm_leads_the_view_or_measures_unseen(table, heard):
    rooms = two_rooms(table)
    ping = {"map": str(rooms.map.pk), "x": 10, "y": 20}
    look, ruler = ping | {"width": 400}, {"map": ping["map"], "line": [50, 50, 250, 50]}
    got = heard(
        *(
            (who, *sent)
            for who in ("gm", "maelle")
            for sent in (("ping", ping), ("look", look), ("ruler", ruler))
        ),
        ("maelle", "ping", ping | {"y": 501}),
    )
    hers = {"gm": False, "by": str(rooms.maelle.creature_id)}
    from_gm, from_her = [ping | {"gm": True, "by": None}, look], [ping | hers, ruler | hers]
    assert got == {"gm": from_her, "maelle": from_gm, "ilan": from_gm + from_her, "stranger": []}


@pytest.mark.django_db(transaction=True)
def test_nothing_leaves_a_map_that_is_not_shown(table, heard):
    two_rooms(table)
    prepared = lay_map(table, shown=False)
    token = add_token(table, prepared, "Maëlle", centre(1, 1))
    ping = {"map": str(prepared.pk), "x": 10, "y": 20}
    sent = [
        ("drag", drag(token, centre(2, 2))),
        ("ping", ping),
        ("look", ping | {"width": 400}),
        ("ruler", {"map": ping["map"], "line": [1, 2, 3, 4]}),
    ]
    got = heard(*((who, *each) for who in ("gm", "maelle") for each in sent))
    assert got == {"gm": [], "maelle": [], "ilan": [], "stranger": []}
