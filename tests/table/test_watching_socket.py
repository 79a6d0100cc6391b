"""A GM's view of a player's screen lasts no longer than the GM's session."""

from contextlib import AsyncExitStack

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.contrib.sessions.models import Session

from campaign.table import consumers, live
from tests.people.talk.test_levels import opened, page_of, settled


@pytest.mark.django_db(transaction=True)
def test_it_closes_after_a_sign_out_even_while_the_table_keeps_acting(table, monkeypatch):
    monkeypatch.setattr(consumers, "HEARTBEAT_SECONDS", 0.05)
    door = page_of(table.gm, f"watch/{table.ilan.id}/")

    async def scene():
        async with AsyncExitStack() as stack:
            socket = await opened(stack, *door)
            await settled(socket)
            live._tables[table.campaign.pk].nudged_at = float("inf")
            await sync_to_async(Session.objects.all().delete)()
            for _beat in range(100):
                if (message := await socket.receive_output(60))["type"] == "websocket.close":
                    return message["code"]
            return None

    assert async_to_sync(scene)() == consumers.SEAT_GONE
