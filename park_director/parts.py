"""The parts of the director's loop, each of which may fail without stopping the others."""

import logging
from typing import Protocol

TICKS_PER_S = 20

log = logging.getLogger(__name__)


class Part(Protocol):
    def step(self) -> None: ...


class Parts:
    """Call `step` `TICKS_PER_S` times a second. Parts run in the order in which they came."""

    def __init__(self) -> None:
        self._parts: list[tuple[Part, int]] = []
        self._last_faults: dict[int, str] = {}
        self._tick = 0

    def add(self, part: Part, per_second: int = TICKS_PER_S) -> None:
        self._parts.append((part, TICKS_PER_S // per_second))

    def step(self) -> None:
        """Any program may write any object, and the park must go on whatever it wrote."""
        for number, (part, every) in enumerate(self._parts):
            try:
                if self._tick % every == 0:
                    part.step()
            except Exception as error:
                if repr(error) != self._last_faults.get(number):
                    self._last_faults[number] = repr(error)
                    log.exception("part of the director failed: %s", type(part).__name__)
        self._tick += 1
