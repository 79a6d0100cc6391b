"""Cool-offs for guessing passwords and codes. The cache holds them, so processes share them."""

import ipaddress
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import ceil
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import ngettext

from campaign.table.models import digest_of
from campaign.table.refusals import TooSoonError
from campaign.table.wall_clock import seconds_since

COOL_OFF_SECONDS = 5 * 60
MAX_WRONG_PASSWORDS = 10
MAX_WRONG_CODES = 30
KNOWN_CODE_SECONDS = 24 * 60 * 60

# Starts the address of a visitor who came through a tunnel on this machine. The rest is only what
# the tunnel says, which may be the visitor's own invention. So all such visitors together get no
# more tries than a few addresses would.
TUNNEL = "tunnel "
ADDRESSES_PER_TUNNEL = 5
LOOPBACK = ("127.0.0.1", "::1", "::ffff:127.0.0.1")
# In place of an address, for the browsers where an account has signed in before.
KNOWN_BROWSERS = "known browsers"

Found = TypeVar("Found")


@dataclass(frozen=True)
class Tally:
    """Past `most` within the cool-off's length, there are no more until it has gone by."""

    key: str
    most: int

    def seconds_left(self) -> float:
        return COOL_OFF_SECONDS - seconds_since(cache.get(f"{self.key}.spent", 0))

    def count(self) -> int:
        began = cache.get_or_set(f"{self.key}.began", time.time, COOL_OFF_SECONDS)
        if seconds_since(began or 0) > COOL_OFF_SECONDS:  # A clock set back kept it in the cache.
            self.forget()
        cache.add(self.key, 0, COOL_OFF_SECONDS)
        try:
            made = cache.incr(self.key)
        except ValueError:  # It lapsed in between.
            return 1
        if made >= self.most:
            cache.set(f"{self.key}.spent", time.time(), COOL_OFF_SECONDS)
            cache.delete_many([self.key, f"{self.key}.began"])
        return made

    def forget(self) -> None:
        cache.delete_many([self.key, f"{self.key}.began", f"{self.key}.spent"])


class Attempts:
    """One visitor's tries: a tally for their address, and one for their tunnel if they use one."""

    def __init__(self, kind: str, address: str, most: int, typed: str = "") -> None:
        self._tallies = [Tally(_key(kind, address, typed), most)]
        if address.startswith(TUNNEL):
            key = _key(f"{kind}.all", TUNNEL, typed)
            self._tallies.append(Tally(key, most * ADDRESSES_PER_TUNNEL))

    def refuse_if_spent(self) -> None:
        if (left := max(each.seconds_left() for each in self._tallies)) > 0:
            raise _cool_off(left)

    def count(self) -> bool:
        """Whether this try was one too many."""
        return max(each.count() - each.most for each in self._tallies) > 0

    def begin(self) -> None:
        """Counted before its outcome is known, or many at once would all be tried."""
        self.refuse_if_spent()
        if self.count():
            raise _cool_off(COOL_OFF_SECONDS)

    def forget(self) -> None:
        for each in self._tallies:
            each.forget()


def at_password(address: str, name: str) -> Attempts:
    return Attempts("password", address, MAX_WRONG_PASSWORDS, name)


def try_code(address: str, code: str, find: Callable[[], Found | None]) -> Found | None:
    """A code that this address has got right goes on working, whatever its neighbours type."""
    key, misses = _key("code", address, code), Attempts("codes", address, MAX_WRONG_CODES)
    was_right = cache.get(key)
    if not was_right:
        misses.refuse_if_spent()
    found = find()
    if found and not was_right:
        cache.set(key, True, KNOWN_CODE_SECONDS)
    # Once per code: a screen left on with an old link asks for it again and again.
    elif not found and cache.add(key, False, COOL_OFF_SECONDS):
        misses.count()
    return found


def address_of(request: HttpRequest) -> str:
    return _address(request.META.get("REMOTE_ADDR", ""), request.headers)


def address_of_socket(scope: Mapping[str, Any]) -> str:
    peer, _port = scope.get("client") or ("", 0)
    headers = {name.decode("latin-1"): text.decode("latin-1") for name, text in scope["headers"]}
    return _address(peer, headers)


def household(address: str) -> str:
    """With IPv6, one subscriber has a whole /64 to pick addresses from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def _address(peer: str, headers: Mapping[str, str]) -> str:
    """Tunnels and proxies add their caller at the end of X-Forwarded-For."""
    if not settings.PUBLIC_URL or peer not in LOOPBACK:
        return peer
    caller = headers.get("x-forwarded-for", "").rpartition(",")[2].strip()
    if caller or headers.get("host") == urlsplit(settings.PUBLIC_URL).netloc:
        return TUNNEL + household(caller)
    return peer


def _key(kind: str, address: str, typed: str = "") -> str:
    return f"attempts.{kind}.{digest_of(f'{household(address)} {typed}')}"


def _cool_off(seconds: float) -> TooSoonError:
    minutes = ceil(seconds / 60)
    cause = ngettext(
        "Too many wrong tries. Try again in %d minute.",
        "Too many wrong tries. Try again in %d minutes.",
        minutes,
    )
    return TooSoonError(cause % minutes, seconds)
