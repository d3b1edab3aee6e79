"""The parts of the director's loop, each of which may fail without stopping the others."""

import logging
from collections.abc import Callable
from typing import Protocol

TICKS_PER_S = 20

log = logging.getLogger(__name__)


class Part(Protocol):
    def step(self) -> None: ...


class Guard:
    """Any program may write any object, and the park must go on whatever it wrote."""

    def __init__(self) -> None:
        self._last_faults: dict[Callable[[], None], str] = {}

    def run(self, step: Callable[[], None]) -> None:
        """A fault that repeats is logged once."""
        try:
            step()
        except Exception as error:
            if repr(error) != self._last_faults.get(step):
                self._last_faults[step] = repr(error)
                log.exception("part of the director failed")


class Parts:
    """Call `step` `TICKS_PER_S` times a second. Parts run in the order in which they came."""

    def __init__(self) -> None:
        self._parts: list[tuple[Part, int]] = []
        self._guard, self._tick = Guard(), 0

    def add(self, part: Part, per_second: int = TICKS_PER_S) -> None:
        self._parts.append((part, TICKS_PER_S // per_second))

    def step(self) -> None:
        for part, every in self._parts:
            if self._tick % every == 0:
                self._guard.run(part.step)
        self._tick += 1
