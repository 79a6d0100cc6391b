"""A cache in Redis that never raises: while Redis is down, each process uses its own memory."""

import time
from dataclasses import dataclass
from functools import cache
from typing import Any

import redis
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

WAIT_SECONDS = 0.25
SECONDS_BETWEEN_TRIES = 2
TIMEOUTS = {"socket_timeout": WAIT_SECONDS, "socket_connect_timeout": WAIT_SECONDS}


@dataclass
class Link:
    backend: RedisCache
    next_try: float = 0


@cache
def _link(url: str, prefix: str) -> Link:
    """One for the process. Django makes a backend for each request, each with its connections."""
    return Link(RedisCache([url], {"KEY_PREFIX": prefix, "OPTIONS": TIMEOUTS}))


def _forgiving(method: str) -> Any:
    def call(self: "ForgivingCache", *args: Any, **kwargs: Any) -> Any:
        link = self.link
        if time.monotonic() >= link.next_try:
            try:
                return getattr(link.backend, method)(*args, **kwargs)
            except (redis.RedisError, OSError):
                link.next_try = time.monotonic() + SECONDS_BETWEEN_TRIES
        return getattr(self.local, method)(*args, **kwargs)

    return call


class ForgivingCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.url = url
        self.link = _link(url, self.key_prefix)
        self.local = LocMemCache(url, params)

    add = _forgiving("add")
    get = _forgiving("get")
    set = _forgiving("set")
    touch = _forgiving("touch")
    incr = _forgiving("incr")
    delete = _forgiving("delete")
    get_many = _forgiving("get_many")
    has_key = _forgiving("has_key")

    def clear(self) -> None:
        """Our keys alone, where Django would empty the whole of a Redis that may be shared."""
        self.local.clear()
        try:
            with redis.Redis.from_url(self.url, **TIMEOUTS) as client:
                for key in client.scan_iter(f"{self.key_prefix}:*", count=1000):
                    client.delete(key)
        except (redis.RedisError, OSError):
            pass


def why_unreachable(url: str) -> str:
    try:
        with redis.Redis.from_url(url, socket_timeout=2, socket_connect_timeout=2) as client:
            client.ping()
    except (redis.RedisError, OSError, TypeError, ValueError) as error:
        return str(error) or type(error).__name__
    return ""
