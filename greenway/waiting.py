"""Waits for something that can only be looked at again and again."""

import time
from collections.abc import Callable
from typing import TypeVar

from greenway.errors import GreenwayError

_POLL_S = 0.02

T = TypeVar("T")


def awaited(look: Callable[[], T], for_s: float) -> T:
    """What `look` gives once that is true, or else when the time is up."""
    end_s = time.monotonic() + for_s
    while not (found := look()) and time.monotonic() < end_s:
        time.sleep(_POLL_S)
    return found


def required(look: Callable[[], T | None], what: str, within_s: float = 30.0) -> T:
    if not (found := awaited(look, within_s)):
        raise GreenwayError(f"{within_s:g} s passed in waiting for {what}")
    return found
