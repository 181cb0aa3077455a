"""Keeping a server that runs for months small, and its pauses short."""

import ctypes
import gc
import platform

YOUNG_OBJECTS = 10_000  # between collections: a replay makes many, and frees them by itself
# For glibc's mallopt(3). Left alone it gives each thread a heap, and keeps what a download freed.
MALLOC_OPTIONS = {
    -8: 1,  # M_ARENA_MAX
    -3: 512 * 1024,  # M_MMAP_THRESHOLD
    -1: 1024 * 1024,  # M_TRIM_THRESHOLD
}


def settle() -> None:
    """Call it when the code is loaded, and before any thread starts."""
    if platform.libc_ver()[0] == "glibc":
        for option, value in MALLOC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, value)
    gc.collect()
    gc.freeze()  # or each full collection stalls a turn to walk all of Django
    gc.set_threshold(YOUNG_OBJECTS)
