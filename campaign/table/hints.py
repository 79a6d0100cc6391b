"""Nudges on the channel layer. They carry no data: a socket reads the truth from the journal."""

from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer


def table_group(campaign_id: UUID) -> str:
    return f"table.{campaign_id}"


def gm_group(campaign_id: UUID) -> str:
    return f"gm.{campaign_id}"


def announce_entries(campaign_id: UUID) -> None:
    _send(table_group(campaign_id), "table.entries")


def announce_presence(campaign_id: UUID) -> None:
    _send(gm_group(campaign_id), "table.presence")


def catching_up(group: str) -> dict[str, str] | None:
    """What to tell a group that may have missed some."""
    return {"type": "table.entries"} if group.startswith("table.") else None


def _send(group: str, kind: str) -> None:
    if layer := get_channel_layer():
        async_to_sync(layer.group_send)(group, {"type": kind})
