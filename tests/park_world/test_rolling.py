import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import solve_ivp

from park_world import Surface
from park_world.rolling import (
    SURFACE_CRR,
    Cyclist,
    Road,
    power_needed_w,
    speed_after_m_s,
    steady_speed_m_s,
)

RACER = Cyclist(mass_kg=90, cda_m2=0.2565)


def ride(road, power_w, seconds, steps_per_s=60, speed_m_s=0.0, braking_m_s2=0.0):
    speeds = [speed_m_s]
    for _ in range(round(seconds * steps_per_s)):
        speeds.append(
            speed_after_m_s(RACER, road, speeds[-1], power_w, 1 / steps_per_s, braking_m_s2)
        )
    return speeds


def test_the_worked_example_of_the_paper_needs_213_watts():
    road = Road(grade=0.003, crr=0.0032, headwind_m_s=2.94 * math.cos(math.radians(340 - 310)))
    power_w = power_needed_w(RACER, road, 471.8 / 56.42, (8.45 - 8.28) / 56.42)
    assert power_w == pytest.approx(213.4, rel=0.001)


def test_the_steady_power_of_the_worked_example_gives_its_speed_back():
    road = Road(grade=0.003, crr=0.0032, headwind_m_s=10.908 - 8.362)
    power_w = (158.8 + 23.6 + 1.4 + 22.1) / 0.976
    assert steady_speed_m_s(RACER, road, power_w) == pytest.approx(8.362, rel=0.001)


@pytest.mark.parametrize("steps_per_s", [30, 120])
@pytest.mark.parametrize(("grade", "power_w"), [(0, 200), (0.08, 100), (-0.05, 0), (0.3, 2)])
def test_a_ride_from_standstill_rises_smoothly_to_the_steady_speed(grade, power_w, steps_per_s):
    speeds = ride(Road(grade), power_w, 240, steps_per_s)
    assert speeds[-1] == pytest.approx(steady_speed_m_s(RACER, Road(grade), power_w), rel=0.001)
    assert all(0 <= b - a + 1e-12 <= 2.6 / steps_per_s for a, b in itertools.pairwise(speeds))


@pytest.mark.parametrize("steps_per_s", [30, 120])
def test_speeding_up_follows_the_equation_of_the_paper_as_scipy_solves_it(steps_per_s):
    def acceleration(_, v):
        air_n = 0.5 * 1.2234 * (0.2565 + 0.0044) * v**2
        other_n = 0.0032 * 90 * 9.81 + (91 + 8.7 * v) / 1000
        return (0.976 * 250 / v - air_n - other_n) / (90 + 0.14 / 0.311**2)

    expected = solve_ivp(acceleration, (0, 10), [2.0], rtol=1e-8).y[0, -1]
    assert ride(Road(), 250, 10, steps_per_s, 2.0)[-1] == pytest.approx(expected, rel=0.002)


def test_the_first_seconds_are_the_same_at_30_and_at_120_steps_a_second():
    coarse, fine = (ride(Road(0.02), 150, 5, steps_per_s) for steps_per_s in (30, 120))
    assert coarse == pytest.approx(fine[::4], abs=0.02)


def test_braking_stops_the_bike_in_the_textbook_distance_and_it_stays_stopped():
    speeds = ride(Road(), 0, 5, 120, speed_m_s=8.0, braking_m_s2=4.0)
    assert sum(speeds) / 120 == pytest.approx(8.0**2 / (2 * 4.0), rel=0.03)
    assert speeds[-1] == 0


def test_a_tailwind_faster_than_the_bike_pushes_it():
    assert power_needed_w(RACER, Road(headwind_m_s=-12), 2.0) < 0


def test_nobody_rolls_backwards_down_a_hill():
    assert steady_speed_m_s(RACER, Road(0.1), 0) == 0
    assert ride(Road(0.1), 0, 10, speed_m_s=3.0)[-1] == 0


def test_every_surface_off_the_path_is_slower():
    speeds = {each: steady_speed_m_s(RACER, Road(crr=SURFACE_CRR[each]), 100) for each in Surface}
    assert speeds[Surface.PATH] > speeds[Surface.GRASS] > speeds[Surface.SAND]


@given(st.floats(1, 2000), st.floats(-0.4, 0.4), st.floats(20, 200), st.floats(0, 1))
def test_the_steady_speed_needs_just_the_power_given(power_w, grade, mass_kg, cda_m2):
    cyclist, road = Cyclist(mass_kg, cda_m2), Road(grade)
    speed_m_s = steady_speed_m_s(cyclist, road, power_w)
    assert power_needed_w(cyclist, road, speed_m_s) == pytest.approx(power_w, rel=1e-6)


@pytest.mark.parametrize(
    ("attempt", "named"),
    [
        (lambda: Cyclist(mass_kg=0), "mass"),
        (lambda: Cyclist(cda_m2=-1), "CdA"),
        (lambda: Road(grade=math.nan), "grade"),
        (lambda: Road(crr=-0.1), "Crr"),
        (lambda: steady_speed_m_s(RACER, Road(), math.inf), "power"),
    ],
)
def test_an_impossible_value_is_refused_by_name(attempt, named):
    with pytest.raises(ValueError, match=named):
        attempt()
