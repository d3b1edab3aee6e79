"""Gives memory back as a part grows.

Python collects cycles by their number and not their size, so a few dropped pictures of megabytes
each may wait for hours. And glibc keeps what has been freed in the middle of its heaps.
"""

import ctypes
import gc
import os
import time

from greenway.running.vitals import vitals_of

_LOOK_EVERY_S = 2.0
_SLACK_MB = 8.0


class Tidier:
    """Step it from the main loop, once the part is up."""

    def __init__(self) -> None:
        self._look_at = self._tidy_mb = 0.0

    def step(self) -> None:
        if time.monotonic() < self._look_at:
            return
        if not self._look_at:
            gc.freeze()  # so that a collection does not hold the part up to search the code
        self._look_at = time.monotonic() + _LOOK_EVERY_S
        if (rss_mb := _rss_mb()) > self._tidy_mb + _SLACK_MB:
            gc.collect()
            if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
                trim(0)
            self._tidy_mb = _rss_mb()
        self._tidy_mb = min(self._tidy_mb, rss_mb)


def _rss_mb() -> float:
    vitals = vitals_of(os.getpid())
    return vitals.rss_mb if vitals else 0.0
