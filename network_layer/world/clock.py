"""The park clock: another machine's UTC, followed without jumps."""

from collections import deque

SLEW_PER_S = 0.02
STEP_BEYOND_S = 10.0
_SAMPLES = 16


class ParkClock:
    """Turns local monotonic time into park time. Stepped on joining, slewed after that."""

    def __init__(self) -> None:
        self._samples: deque[tuple[float, float]] = deque(maxlen=_SAMPLES)
        self._offset_s = 0.0
        self._target_s = 0.0
        self._since_s = 0.0

    def time(self, now: float) -> float:
        reach_s = SLEW_PER_S * max(now - self._since_s, 0.0)
        return now + self._offset_s + max(-reach_s, min(self._target_s - self._offset_s, reach_s))

    def join(self, park_time_s: float, now: float) -> None:
        self._samples.clear()
        self._offset_s = self._target_s = park_time_s - now

    def measure(self, asked: float, park_time_s: float, now: float) -> None:
        """Take a reading of the park's time that was asked for at `asked` and arrived at `now`."""
        first = not self._samples
        self._samples.append((now - asked, park_time_s - (asked + now) / 2))
        self._offset_s, self._since_s = self.time(now) - now, now
        # The quickest round trip has the least room for one leg to be slower than the other.
        self._target_s = min(reversed(self._samples), key=lambda sample: sample[0])[1]
        # Slewing would take hours when a machine that booted without a clock learns the time.
        if first or abs(self._target_s - self._offset_s) > STEP_BEYOND_S:
            self._offset_s = self._target_s
