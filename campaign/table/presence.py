"""Which players are online. A signal: kept in the cache for a moment, never stored."""

import threading
import time
from uuid import UUID

from django.core.cache import cache

from campaign.table import broadcast
from campaign.table.models import Role, Seat
from campaign.table.wall_clock import SKEW_SECONDS

# Long enough for one missed heartbeat.
LIFETIME_SECONDS = 35

Connections = dict[tuple[str, str], float]
_lock = threading.Lock()


def arrive(seat: Seat, connection: str) -> None:
    _update(seat, connection, time.time() + LIFETIME_SECONDS)


def leave(seat: Seat, connection: str) -> None:
    _update(seat, connection, 0)


def online(campaign_id: UUID) -> list[str]:
    return sorted({seat_id for seat_id, _connection in _connections(campaign_id)})


def _connections(campaign_id: UUID) -> Connections:
    stored: Connections = cache.get(f"presence.{campaign_id}", {})
    now = time.time()
    if max(stored.values(), default=0) > now + LIFETIME_SECONDS + SKEW_SECONDS:
        # The clock was set back. Each connection gets one lifetime to show that it is still there.
        stored = {key: min(expiry, now + LIFETIME_SECONDS) for key, expiry in stored.items()}
        cache.set(f"presence.{campaign_id}", stored, LIFETIME_SECONDS)
    return {key: expiry for key, expiry in stored.items() if expiry > now}


def _update(seat: Seat, connection: str, expiry: float) -> None:
    if seat.role != Role.PLAYER:
        return
    with _lock:
        before = online(seat.campaign_id)
        connections = _connections(seat.campaign_id) | {(str(seat.id), connection): expiry}
        cache.set(f"presence.{seat.campaign_id}", connections, LIFETIME_SECONDS)
        changed = online(seat.campaign_id) != before
    if changed:
        broadcast.announce_presence(seat.campaign_id)
