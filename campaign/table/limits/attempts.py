"""Cool-offs for guessing passwords and codes. The cache holds them, so processes share them."""

import ipaddress
import time
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import TypeVar

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import ngettext

from campaign.table.models import digest_of
from campaign.table.refusals import TooSoonError

COOL_OFF_SECONDS = 5 * 60
MAX_WRONG_PASSWORDS = 10
MAX_WRONG_CODES = 30
KNOWN_CODE_SECONDS = 24 * 60 * 60

Found = TypeVar("Found")


@dataclass(frozen=True)
class Attempts:
    """Past `most` within the cool-off's length, there are no more until it has gone by."""

    key: str
    most: int

    def refuse_if_spent(self) -> None:
        if (left := cache.get(f"{self.key}.until", 0) - time.time()) > 0:
            raise _cool_off(left)

    def count(self) -> int:
        cache.add(self.key, 0, COOL_OFF_SECONDS)
        try:
            made = cache.incr(self.key)
        except ValueError:  # It lapsed in between.
            return 1
        if made >= self.most:
            cache.set(f"{self.key}.until", time.time() + COOL_OFF_SECONDS, COOL_OFF_SECONDS)
            cache.delete(self.key)
        return made

    def begin(self) -> None:
        """Counted before its outcome is known, or many at once would all be tried."""
        self.refuse_if_spent()
        if self.count() > self.most:
            raise _cool_off(COOL_OFF_SECONDS)

    def forget(self) -> None:
        cache.delete(self.key)
        cache.delete(f"{self.key}.until")


def at_password(address: str, name: str) -> Attempts:
    return Attempts(_key("password", address, name), MAX_WRONG_PASSWORDS)


def try_code(address: str, code: str, find: Callable[[], Found | None]) -> Found | None:
    """A code that this address has got right goes on working, whatever its neighbours type."""
    key, misses = _key("code", address, code), Attempts(_key("codes", address), MAX_WRONG_CODES)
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
    return str(request.META.get("REMOTE_ADDR", ""))


def household(address: str) -> str:
    """With IPv6, one subscriber has a whole /64 to pick addresses from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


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
