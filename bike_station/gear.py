"""Turns the road into a load for the pedals, capped and ramped.

An ergometer reports back whatever power it was told to hold. So its target depends on the cadence
and the road alone, never on the power or the speed that came of it, and the loop cannot run away.
"""

from dataclasses import replace

from bike_station.devices import LIGHTEST, Load, Reading
from park_world.rolling import AIR_DENSITY_KG_M3, SURFACE_CRR, Cyclist, Road, power_needed_w
from park_world.things import Surface

LIGHTEST_W, HEAVIEST_W, STEP_W = 25, 400, 5
METRES_PER_TURN = 5.3
RISE_W_S, FALL_W_S = 30.0, 80.0
SLOWEST_RPM = 15.0
STEEPEST_GRADE = 0.08
GRADE_RISE_S, GRADE_FALL_S = 0.015, 0.04
LEVEL_PATH = Road(crr=SURFACE_CRR[Surface.PATH])
# Nobody changes gear by hand, so only this root of a climb's extra power reaches the legs.
_SHIFTING = 1 / 3
_GRADE_FELT = 0.5  # of the real one, on a trainer, for the same reason
_ROUGHEST_CRR = 0.012  # which is about all that the protocols can say
_CRR_RISE_S, _WIND_RISE_S = 0.01, 0.5
_UNKNOWN_RPM = 70.0
_MOST_SOFTENING = 0.5  # of a climb, at full assist
_FULL_FAN_M_S, _FAN_STEPS = 11.0, 20


class VirtualGear:
    def __init__(self, heaviest_w: float) -> None:
        self._heaviest_w = heaviest_w // STEP_W * STEP_W
        self._load = LIGHTEST
        self._may_rise_w = self._may_fall_w = 0.0

    def load(
        self, reading: Reading, cyclist: Cyclist, road: Road, shelter: float, elapsed_s: float
    ) -> Load:
        """`cyclist` is as if alone, and `shelter` the share of their air drag that is left."""
        cadence_rpm = _cadence_rpm(reading)
        if cadence_rpm < SLOWEST_RPM:
            return self.release()
        geared_m_s = cadence_rpm / 60 * METRES_PER_TURN
        sheltered = replace(cyclist, cda_m2=cyclist.cda_m2 * shelter)
        power_w = self._ramped_w(_felt_w(sheltered, road, geared_m_s), elapsed_s)
        wheel_m_s = reading.speed_kmh / 3.6 if reading.speed_kmh else geared_m_s
        grade, crr, share = self._capped_road(sheltered, road, wheel_m_s)
        before, wind_kg_m = self._load, share * AIR_DENSITY_KG_M3 * cyclist.cda_m2
        self._load = Load(
            power_w=power_w,
            resistance=(power_w - LIGHTEST_W) / (HEAVIEST_W - LIGHTEST_W),
            grade=max(
                before.grade - GRADE_FALL_S * elapsed_s,
                min(grade, before.grade + GRADE_RISE_S * elapsed_s),
            ),
            crr=min(crr, before.crr + _CRR_RISE_S * elapsed_s),
            wind_kg_m=min(wind_kg_m, before.wind_kg_m + _WIND_RISE_S * elapsed_s),
            drafting=shelter,
        )
        return self._load

    def release(self) -> Load:
        self._load, self._may_rise_w = LIGHTEST, 0.0
        return LIGHTEST

    def _ramped_w(self, wanted_w: float, elapsed_s: float) -> float:
        """The first step of a change is taken at once, and the rest at the ramp's pace."""
        power_w = self._load.power_w or LIGHTEST_W
        self._may_rise_w = min(self._may_rise_w, STEP_W) + RISE_W_S * elapsed_s
        self._may_fall_w = min(self._may_fall_w, STEP_W) + FALL_W_S * elapsed_s
        change_w = max(LIGHTEST_W, min(wanted_w, self._heaviest_w)) - power_w
        # A target on the edge between two of a brake's steps must not flutter between them.
        wanted_steps = int(abs(change_w) / STEP_W + 0.2)
        if change_w > 0:
            step_w = STEP_W * min(wanted_steps, self._may_rise_w // STEP_W)
            self._may_rise_w -= step_w
            return power_w + step_w
        step_w = STEP_W * min(wanted_steps, self._may_fall_w // STEP_W)
        self._may_fall_w -= step_w
        return power_w - step_w

    def _capped_road(
        self, cyclist: Cyclist, road: Road, wheel_m_s: float
    ) -> tuple[float, float, float]:
        """The grade, the Crr and the share of the air's drag that stay within the most watts."""
        grade = max(-STEEPEST_GRADE, min(road.grade * _GRADE_FELT, STEEPEST_GRADE))
        crr = min(road.crr, _ROUGHEST_CRR)
        level_w = power_needed_w(cyclist, Road(0.0, crr), wheel_m_s)
        if level_w > self._heaviest_w:
            share = self._heaviest_w / level_w
            return min(grade, 0.0), crr * share, share
        climb_w = power_needed_w(cyclist, Road(grade, crr), wheel_m_s) - level_w
        spare_w = self._heaviest_w - level_w
        return grade * spare_w / climb_w if climb_w > spare_w else grade, crr, 1.0


def softened(road: Road, assist: float) -> Road:
    """The assist that speeds a child up a hill must not leave all of the hill in the pedals."""
    return replace(road, grade=min(road.grade, road.grade * (1 - _MOST_SOFTENING * assist)))


def rider_power_w(reading: Reading, cyclist: Cyclist, load: Load) -> float:
    """As measured; or else what the wheel's speed takes on the level; or else the cadence."""
    if reading.power_w is not None or reading.cadence_rpm == 0:
        return float(reading.power_w or 0)
    speed_m_s = (reading.speed_kmh or 0) / 3.6 or (reading.cadence_rpm or 0) / 60 * METRES_PER_TURN
    if not speed_m_s:
        return 0.0
    return min(max(power_needed_w(cyclist, LEVEL_PATH, speed_m_s), load.power_w), HEAVIEST_W)


def fan_for(speed_m_s: float, shelter: float) -> float:
    return round(min(1.0, speed_m_s * shelter / _FULL_FAN_M_S) * _FAN_STEPS) / _FAN_STEPS


def _cadence_rpm(reading: Reading) -> float:
    """Without one, a slower wheel must still lighten the pedals, or a child could not turn them."""
    if reading.cadence_rpm or not reading.power_w:
        return reading.cadence_rpm or 0.0
    wheel_rpm = (reading.speed_kmh or 0) / 3.6 / METRES_PER_TURN * 60
    return min(wheel_rpm, _UNKNOWN_RPM) or _UNKNOWN_RPM


def _felt_w(cyclist: Cyclist, road: Road, speed_m_s: float) -> float:
    """Slower pedalling is always lighter, so a child finds a load that they can hold."""
    level_w = power_needed_w(cyclist, LEVEL_PATH, speed_m_s)
    ratio = power_needed_w(cyclist, road, speed_m_s) / level_w
    return level_w * float(ratio**_SHIFTING if ratio > 1 else 1 + (ratio - 1) * _SHIFTING)
