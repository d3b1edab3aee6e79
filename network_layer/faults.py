"""Keeps a loop going when one of its steps fails."""

import logging
import time
from collections.abc import Callable

REPEATED_AFTER_S = 3600.0

log = logging.getLogger(__name__)


class Guard:
    """Any program may write any object, and the park must go on whatever it wrote."""

    def __init__(self, what: str, explained: tuple[type[Exception], ...] = ()) -> None:
        """The message of an `explained` error says it all, so it is logged with no traceback."""
        self._what, self._explained = what, explained
        self._last_faults: dict[Callable[[], None], tuple[str, float]] = {}

    def run(self, step: Callable[[], None]) -> None:
        """A fault that repeats is logged once an hour."""
        try:
            step()
        except Exception as error:
            fault, logged_at = self._last_faults.get(step, ("", 0.0))
            if repr(error) == fault and time.monotonic() < logged_at + REPEATED_AFTER_S:
                return
            self._last_faults[step] = repr(error), time.monotonic()
            if isinstance(error, self._explained):
                log.error("%s", error)
            else:
                log.exception("%s failed", self._what)
