"""A cache in Redis that never raises: while Redis is down, each process uses its own memory."""

import time
from contextlib import suppress
from functools import cache
from typing import Any

import redis
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

TIMEOUTS = {"socket_timeout": 0.25, "socket_connect_timeout": 0.25}
SECONDS_BETWEEN_TRIES = 2


@cache  # Django makes a backend for each request, and each would open its own connections.
class SharedCache(RedisCache):
    next_try = 0.0

    def __init__(self, url: str, prefix: str) -> None:
        super().__init__([url], {"KEY_PREFIX": prefix, "OPTIONS": TIMEOUTS})


def _redis_first(method: str) -> Any:
    def call(self: "ForgivingCache", *args: Any, **kwargs: Any) -> Any:
        shared = SharedCache(self.url, self.key_prefix)
        if time.monotonic() >= shared.next_try:
            with suppress(redis.RedisError, OSError):
                return getattr(shared, method)(*args, **kwargs)
            shared.next_try = time.monotonic() + SECONDS_BETWEEN_TRIES
        return getattr(LocMemCache, method)(self, *args, **kwargs)

    return call


class ForgivingCache(LocMemCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(url, params)
        self.url = url

    add = _redis_first("add")
    get = _redis_first("get")
    set = _redis_first("set")
    touch = _redis_first("touch")
    incr = _redis_first("incr")
    delete = _redis_first("delete")
    has_key = _redis_first("has_key")

    def clear(self) -> None:
        """Our keys alone, where Django would empty the whole of a Redis that may be shared."""
        super().clear()
        with suppress(redis.RedisError), redis.Redis.from_url(self.url, **TIMEOUTS) as client:
            for key in client.scan_iter(f"{self.key_prefix}:*", count=1000):
                client.delete(key)


def why_unreachable(url: str) -> str:
    try:
        with redis.Redis.from_url(url, socket_timeout=2, socket_connect_timeout=2) as client:
            client.ping()
    except (redis.RedisError, OSError, TypeError, ValueError) as error:
        return str(error) or type(error).__name__
    return ""
