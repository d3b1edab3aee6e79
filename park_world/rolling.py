"""How a bicycle rolls: the road power model of Martin and others (1998).

The defaults are the racing cyclist and the tarmac of the paper's worked example.
"""

import math
from dataclasses import dataclass

from park_world.things import Surface

GRAVITY_M_S2 = 9.81
AIR_DENSITY_KG_M3 = 1.2234
SPOKE_DRAG_AREA_M2 = 0.0044
WHEEL_INERTIA_KG_M2 = 0.14
WHEEL_RADIUS_M = 0.311
CHAIN_EFFICIENCY = 0.976
MAX_ACCELERATION_M_S2 = 2.5  # of pedalling: power over speed has no bound at a standstill

# Kinder than real turf and sand, so that leaving the path slows a visitor without stranding them.
SURFACE_CRR = {
    Surface.BOARDS: 0.003,
    Surface.PAVING: 0.005,
    Surface.PATH: 0.006,
    Surface.GRASS: 0.025,
    Surface.SAND: 0.05,
    Surface.WATER: 0.08,
}


def _require(what: str, value: float, least: float, most: float, unit: str = "") -> None:
    if not least <= value <= most:
        raise ValueError(f"{what} must be from {least:g} to {most:g}{unit}, not {value:g}{unit}")


@dataclass(frozen=True)
class Cyclist:
    """A rider and their bicycle together."""

    mass_kg: float = 90.0
    cda_m2: float = 0.2565

    def __post_init__(self) -> None:
        _require("the mass", self.mass_kg, 1, 1000, " kg")
        _require("the drag area (CdA)", self.cda_m2, 0, 10, " m²")

    @property
    def inertia_kg(self) -> float:
        """The mass to be accelerated, which includes spinning up the wheels."""
        return self.mass_kg + WHEEL_INERTIA_KG_M2 / WHEEL_RADIUS_M**2


@dataclass(frozen=True)
class Road:
    grade: float = 0.0  # rise over run; uphill is positive
    crr: float = 0.0032
    headwind_m_s: float = 0.0

    def __post_init__(self) -> None:
        _require("the grade", self.grade * 100, -1000, 1000, "%")
        _require("the rolling resistance (Crr)", self.crr, 0, 1)
        _require("the headwind", self.headwind_m_s, -100, 100, " m/s")


def power_needed_w(
    cyclist: Cyclist, road: Road, speed_m_s: float, acceleration_m_s2: float = 0.0
) -> float:
    """At the pedals. It is negative where the rider would have to brake."""
    force_n = _resistance_n(cyclist, road, speed_m_s) + cyclist.inertia_kg * acceleration_m_s2
    return force_n * speed_m_s / CHAIN_EFFICIENCY


def steady_speed_m_s(cyclist: Cyclist, road: Road, power_w: float) -> float:
    """The speed at which this power settles. With none, it is the speed of coasting."""
    _require("the power", power_w, 0, 10_000, " W")
    slow_m_s, fast_m_s = 0.0, 1e4
    for _ in range(64):
        middle_m_s = (slow_m_s + fast_m_s) / 2
        if power_needed_w(cyclist, road, middle_m_s) < power_w:
            slow_m_s = middle_m_s
        else:
            fast_m_s = middle_m_s
    return slow_m_s


def speed_after_m_s(
    cyclist: Cyclist,
    road: Road,
    speed_m_s: float,
    power_w: float,
    elapsed_s: float,
    braking_m_s2: float = 0.0,
) -> float:
    """One short step of a ride. A bicycle never rolls backwards."""
    slowing_m_s2 = _resistance_n(cyclist, road, speed_m_s) / cyclist.inertia_kg + braking_m_s2
    coasted_m_s = speed_m_s - slowing_m_s2 * elapsed_s
    # The pedals' force is taken at the new speed, v = coasted + work / v, which cannot overshoot.
    work_j_kg = CHAIN_EFFICIENCY * power_w * elapsed_s / cyclist.inertia_kg
    pedalled_m_s = (coasted_m_s + math.sqrt(coasted_m_s**2 + 4 * work_j_kg)) / 2
    grip_limit_m_s = max(coasted_m_s, speed_m_s + MAX_ACCELERATION_M_S2 * elapsed_s)
    return max(0.0, min(pedalled_m_s, grip_limit_m_s))


def _resistance_n(cyclist: Cyclist, road: Road, speed_m_s: float) -> float:
    air_m_s = speed_m_s + road.headwind_m_s
    slope_rad = math.atan(road.grade)
    weight_n = cyclist.mass_kg * GRAVITY_M_S2
    air_n = AIR_DENSITY_KG_M3 / 2 * (cyclist.cda_m2 + SPOKE_DRAG_AREA_M2) * air_m_s * abs(air_m_s)
    bearings_n = (91 + 8.7 * speed_m_s) / 1000
    return air_n + bearings_n + weight_n * (road.crr * math.cos(slope_rad) + math.sin(slope_rad))
