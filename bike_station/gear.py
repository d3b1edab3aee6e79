"""The virtual gear, which turns the road into watts for a bike that takes nothing else.

An ergometer reports back whatever power it was told to hold. So the target depends on the cadence
and the road alone, never on the power or the speed that came of it, and the loop cannot run away.
"""

from park_world.rolling import SURFACE_CRR, Cyclist, Road, power_needed_w
from park_world.things import Surface

METRES_PER_TURN = 5.3
RISE_W_S = 30.0
FALL_W_S = 80.0
SLOWEST_RPM = 15.0
# Nobody changes gear by hand, so only this root of a climb's extra power reaches the legs.
_SHIFTING = 1 / 3
_LEVEL_PATH = Road(crr=SURFACE_CRR[Surface.PATH])


class VirtualGear:
    def __init__(self, cyclist: Cyclist, lightest_w: float, heaviest_w: float) -> None:
        self._cyclist, self._lightest_w, self._heaviest_w = cyclist, lightest_w, heaviest_w
        self._target_w = lightest_w

    def target_w(self, cadence_rpm: float, road: Road, elapsed_s: float) -> float:
        """Slower pedalling is always lighter, so a child finds a load that they can hold."""
        if cadence_rpm < SLOWEST_RPM:
            self._target_w = self._lightest_w
            return self._target_w
        speed_m_s = cadence_rpm / 60 * METRES_PER_TURN
        level_w = power_needed_w(self._cyclist, _LEVEL_PATH, speed_m_s)
        ratio = power_needed_w(self._cyclist, road, speed_m_s) / level_w
        felt = ratio**_SHIFTING if ratio > 1 else 1 + (ratio - 1) * _SHIFTING
        wanted_w = max(self._lightest_w, min(level_w * felt, self._heaviest_w))
        change_w = wanted_w - self._target_w
        self._target_w += max(-FALL_W_S * elapsed_s, min(change_w, RISE_W_S * elapsed_s))
        return self._target_w
