"""One visitor's turn at a tablet, from the first touch until they have walked away."""

import math
from collections.abc import Callable

WARNING_S = 10.0


class Visit:
    def __init__(self, idle_s: float, now: Callable[[], float]) -> None:
        self.idle_s = idle_s
        self.begun = False
        self._now = now
        self._touched_at: float | None = None

    def touch(self) -> None:
        self._touched_at = self._now()

    def begin(self) -> None:
        self.begun = True
        self.touch()

    def end(self) -> None:
        self.begun, self._touched_at = False, None

    @property
    def left_s(self) -> float:
        if self._touched_at is None:
            return math.inf
        return self._touched_at + self.idle_s - self._now()

    @property
    def warning(self) -> bool:
        return self.begun and self.left_s <= WARNING_S
