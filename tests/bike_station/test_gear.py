from itertools import pairwise

import pytest

from bike_station.gear import VirtualGear
from park_world.rolling import Cyclist, Road

LEVEL, HILL, DESCENT = (Road(grade, crr=0.006) for grade in (0.0, 0.065, -0.05))


def new_gear():
    return VirtualGear(Cyclist(75, 0.4), lightest_w=25, heaviest_w=200)


def pedal(gear, cadence_rpm, road, seconds=10):
    return [gear.target_w(cadence_rpm, road, 0.1) for _ in range(seconds * 10)]


def settled_w(cadence_rpm, road):
    return pedal(new_gear(), cadence_rpm, road)[-1]


def test_an_adult_feels_the_hill_and_the_descent_and_can_hold_both():
    assert 70 < settled_w(70, LEVEL) < 100
    assert 1.5 * settled_w(70, LEVEL) < settled_w(70, HILL) < 160
    assert settled_w(70, DESCENT) == 25


def test_a_child_who_pedals_slowly_gets_a_load_for_a_child():
    assert settled_w(45, LEVEL) < 40
    assert settled_w(45, HILL) < 70


@pytest.mark.parametrize("road", [LEVEL, HILL, DESCENT, Road(crr=0.05)])
def test_slowing_down_never_makes_it_harder(road):
    targets_w = [settled_w(cadence_rpm, road) for cadence_rpm in range(0, 140, 5)]
    assert targets_w == sorted(targets_w)


def test_a_wall_of_a_hill_comes_on_gradually_and_stops_at_the_cap():
    targets_w = pedal(new_gear(), 120, Road(0.5))
    assert max(after - before for before, after in pairwise([25, *targets_w])) <= 3.001
    assert targets_w[-1] == 200


def test_stopping_frees_the_pedals_at_once():
    gear = new_gear()
    pedal(gear, 90, HILL)
    assert gear.target_w(0, HILL, 0.01) == 25
