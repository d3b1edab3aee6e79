"""The six digits that stand between a visitor and the tablet's settings."""

import math
from collections.abc import Callable

from network_layer.wire.staff_code import DIGITS, opens

__all__ = ["DIGITS", "StaffGate"]

TRIES = 5
WAIT_S = 60.0


class StaffGate:
    def __init__(self, code: Callable[[], str], now: Callable[[], float]) -> None:
        self.open = False
        self._code, self._now = code, now
        self._wrong, self._barred_until = 0, -math.inf

    @property
    def wait_s(self) -> float:
        return max(0.0, self._barred_until - self._now())

    def enter(self, typed: str) -> None:
        """A tablet that has never reached its hub has no code, and opens to any."""
        if self.wait_s:
            return
        self.open = not self._code() or opens(self._code(), typed)
        self._wrong = 0 if self.open else self._wrong + 1
        if self._wrong >= TRIES:
            self._wrong, self._barred_until = 0, self._now() + WAIT_S
