"""Waits for a tablet that a benchmark drives."""

import time
from collections.abc import Callable
from typing import TypeVar

from greenway.errors import GreenwayError

PATIENCE_S = 30.0

T = TypeVar("T")


def awaited(look: Callable[[], T | None], what: str, patience_s: float = PATIENCE_S) -> T:
    deadline = time.monotonic() + patience_s
    while not (found := look()):
        if time.monotonic() > deadline:
            raise GreenwayError(f"{what} did not appear on the tablet")
        time.sleep(0.02)
    return found
