"""Settings of the allocator, the garbage collector and the threads, for a process that serves."""

import ctypes
import gc
import os
import sys

YOUNG_OBJECTS = 5000  # One action makes several times Python's 700.
# A full pass finds little, and walks every table in memory: 1.7 s with a hundred of them.
PASSES_BEFORE_A_FULL_ONE = 1000
LARGE_BLOCK = 2 * 2**20
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # From malloc.h.


def leave_out_what_daphne_never_uses() -> None:
    """Before it is imported. They take 7 MiB."""
    # TLS is a proxy's job, and Twisted does without it when this is not there.
    sys.modules.setdefault("OpenSSL", None)  # type: ignore[arg-type]
    # Autobahn's accelerators bring a C parser, and clients only send small frames.
    os.environ.setdefault("AUTOBAHN_USE_NVX", "0")


def tune() -> None:
    # What is loaded by now lasts as long as the process, and each full pass stops every table.
    gc.unfreeze()  # config.cli froze the garbage of the imports too.
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, 10, PASSES_BEFORE_A_FULL_ONE)
    # A request gives up the interpreter at each query and each send. Beside a long job, such as
    # an import, it would wait Python's default of 5 ms each time to get it back.
    sys.setswitchinterval(0.001)
    # Left to itself, glibc keeps a heap for each thread, with freed blocks of up to 32 MiB in it.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, 1)
        mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK)
        mallopt(M_TRIM_THRESHOLD, 2 * LARGE_BLOCK)
