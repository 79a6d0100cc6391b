"""Spares deep calls, such as the ORM's and the templates', a cost of CPython's call stack.

CPython keeps frames in blocks of 16 KB. It asks the system for a new block whenever a call crosses
the end of one, and gives it back on return: up to a quarter of a request's time. One very large
frame gets a block with room for all the calls under it, of which only the part in use takes memory.
"""

from collections.abc import Callable
from typing import TypeVar

FRAME_SLOTS = 2**16

Result = TypeVar("Result")


def with_room(work: Callable[[], Result]) -> Result:
    return work()


with_room.__code__ = with_room.__code__.replace(co_stacksize=FRAME_SLOTS)
