"""Requests share a few threads, and get more only when those are stuck."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from config.server import pages


def run(scene):
    with ThreadPoolExecutor(1) as thread:  # A browser test may have left a loop in this one.
        return thread.submit(asyncio.run, scene(pages.PagesHandler())).result()


def thread_name():
    return threading.current_thread().name


def test_a_crowd_of_quick_requests_starts_no_more_threads(monkeypatch):
    monkeypatch.setattr(pages, "STUCK_AFTER_SECONDS", 60)

    async def crowd(handler):
        return await asyncio.gather(*(handler._in_thread(thread_name) for _ in range(40)))

    assert {name.partition("_")[0] for name in run(crowd)} == {"pages"}


def test_a_request_is_answered_while_every_thread_is_stuck(monkeypatch):
    monkeypatch.setattr(pages, "STUCK_AFTER_SECONDS", 0.01)
    freed = threading.Event()

    async def behind_slow_ones(handler):
        slow = [handler._in_thread(lambda: freed.wait(30)) for _ in range(pages.KEPT_THREADS)]
        *were_freed, _none = await asyncio.gather(*slow, handler._in_thread(freed.set))
        return were_freed, await handler._in_thread(thread_name)

    were_freed, afterwards = run(behind_slow_ones)
    assert were_freed == [True] * pages.KEPT_THREADS
    assert afterwards.startswith("pages")
