"""The parts of the director's loop, each of which may fail without stopping the others."""

from typing import Protocol

from network_layer.faults import Guard

TICKS_PER_S = 20


class Part(Protocol):
    def step(self) -> None: ...


class Parts:
    """Call `step` `TICKS_PER_S` times a second. Parts run in the order in which they came."""

    def __init__(self) -> None:
        self._parts: list[tuple[Part, int]] = []
        self._guard, self._tick = Guard("part of the director"), 0

    def add(self, part: Part, per_second: int = TICKS_PER_S) -> None:
        self._parts.append((part, TICKS_PER_S // per_second))

    def step(self) -> None:
        for part, every in self._parts:
            if self._tick % every == 0:
                self._guard.run(part.step)
        self._tick += 1
