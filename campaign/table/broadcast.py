"""Nudges on the channel layer. They hold nothing to show: a socket reads the state for that."""

from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from campaign.table.state.versions import touch


def table_group(campaign_id: UUID) -> str:
    return f"table.{campaign_id}"


def announce(campaign_id: UUID, version: int | None = None) -> None:
    """`version` is the one that was just committed, if the caller knows it."""
    _send(table_group(campaign_id), "table.entries", version=version)


def announce_change(campaign_id: UUID) -> None:
    """After a change made outside any action: each socket checks its seat, and all it shows."""
    touch([campaign_id])
    announce_on_commit(campaign_id)


def announce_on_commit(campaign_id: UUID, version: int | None = None) -> None:
    # Not a partial: Django logs a failure by the function's name, and would fail on it in turn.
    transaction.on_commit(lambda: announce(campaign_id, version), robust=True)


def announce_presence(campaign_id: UUID) -> None:
    _send(table_group(campaign_id), "table.presence")


def catching_up(group: str) -> dict[str, str] | None:
    """What to tell a group that may have missed some."""
    return {"type": "table.entries"} if group.startswith("table.") else None


def _send(group: str, kind: str, **more: object) -> None:
    if layer := get_channel_layer():
        async_to_sync(layer.group_send)(group, {"type": kind, **more})
