"""The last gain of a mix: the volume that staff have set, and silence while the hall rests."""

from audio_engine.blocks import BLOCK_S, Samples, ramp

MOVES_S = 0.15  # from end to end
WAKES_S = 3.0


class Fader:
    def __init__(self, gain: float, *, rests: bool) -> None:
        self._gain, self._awake = gain, float(not rests)

    @property
    def is_asleep(self) -> bool:
        return not self._awake

    def fade(self, block: Samples, gain: float, *, rests: bool) -> None:
        before = self._gain * self._awake**2
        self._gain = _towards(self._gain, gain, MOVES_S)
        self._awake = _towards(self._awake, float(not rests), MOVES_S if rests else WAKES_S)
        after = self._gain * self._awake**2
        if before != 1 or after != 1:
            block *= ramp(before, after)[:, None]


def _towards(value: float, goal: float, takes_s: float) -> float:
    step = BLOCK_S / takes_s
    return min(max(goal, value - step), value + step)
