"""The folly, the grove, the little house and the wayside sights, under the real collision rules."""

import math
from itertools import pairwise

import numpy as np
import pytest

from park_world import PARK_LOCALE, Site, Spot
from park_world.plans.places import folly, little_house, place_plan
from park_world.plans.wayside import WAYSIDE, wayside_plan
from tests.park_world.yard import LEVEL_M, yard

BICYCLE_M, TIGHTEST_TURN_M = 0.45, 2.5
PLACES = ("folly", "poets-grove", "little-house")


def sited(kind):
    plan = wayside_plan(kind) if kind in WAYSIDE else place_plan(kind)
    site = Site(kind, plan.title, plan, Spot((0.0, LEVEL_M, -90.0), 0.7))
    return yard(site), site


def ride(park, locale, points):
    """Straight from each point to the next, touching nothing. Returns its trail."""
    at, trail = tuple(points[0]), []
    for start, end in pairwise(np.asarray(points)[:, ::2]):
        steps = math.ceil(math.dist(start, end) / 0.5)
        for _ in range(steps):
            at = park.move(locale, at, tuple((end - start) / steps), BICYCLE_M).position
            trail.append(at)
        assert math.dist(at[::2], end) < 0.01, f"stopped short of {end}"
    return np.array(trail)


def level(points, height_m=0.0):
    return np.insert(np.array(points, dtype=float), 1, height_m, axis=1)


def test_there_are_more_than_twenty_sights_and_each_is_of_its_own_kind():
    assert len(set(WAYSIDE)) > 20
    assert [wayside_plan(kind).kind for kind in WAYSIDE] == list(WAYSIDE)


@pytest.mark.parametrize("kind", [*PLACES, *WAYSIDE])
def test_a_bicycle_follows_the_way_in_and_out_again_and_people_have_room_to_stand(kind):
    park, site = sited(kind)
    outside = site.plan.outside
    way = level(outside.way)
    if outside.doorways:
        way[-1, 2] += 0.1
    trail = ride(park, PARK_LOCALE, site.spot.outward([*way, *way[-2::-1]]))
    assert trail[:, 1].max() == pytest.approx(LEVEL_M + outside.heart_height_m, abs=0.05)
    stands = site.spot.outward([stand.position for stand in outside.stands])
    assert park.outdoors.clearance_m(stands + np.array([0, 0.4, 0])).min() > 0.25
    assert park.outdoors.ground_m(stands) == pytest.approx(stands[:, 1], abs=0.05)


@pytest.mark.parametrize("radius_m", [folly.RAMP_RADII_M[0] + 0.7, folly.RAMP_RADII_M[1] - 0.7])
def test_the_ramp_of_the_folly_is_no_steeper_than_eight_in_a_hundred_at_either_side(radius_m):
    park, site = sited("folly")
    trail = ride(park, PARK_LOCALE, site.spot.outward(folly.ramp_edge(radius_m)))
    x, y, z = np.diff(trail, axis=0).T
    assert (y / np.hypot(x, z)).max() <= 0.08
    assert trail[-1, 1] == pytest.approx(LEVEL_M + 3.0, abs=0.05)


def test_nobody_rides_off_the_terrace_of_the_folly_at_any_speed():
    park, site = sited("folly")
    turns = np.linspace(0, math.tau, 180)
    starts = np.tile(site.spot.outward(level([folly.TERRACE], folly.TERRACE_M)), (len(turns), 1))
    ends = park.outdoors.slide(starts, 12 * np.column_stack([np.sin(turns), np.cos(turns)]), 0.45)
    # Those who find the ramp go at most twelve metres down it.
    assert ends[:, 1].min() > LEVEL_M + folly.TERRACE_M - 12 * 0.08


@pytest.mark.parametrize(
    ("kind", "locale", "centre", "height_m"),
    [
        ("folly", PARK_LOCALE, folly.TERRACE, folly.TERRACE_M),
        ("folly", PARK_LOCALE, (-0.9, -0.2), 0.0),
        ("little-house", PARK_LOCALE, (2.0, 4.0), 0.0),
        ("little-house", "little-house", little_house.RUG, 0.0),
    ],
)
def test_a_bicycle_has_room_to_turn_round(kind, locale, centre, height_m):
    park, site = sited(kind)
    turns = np.linspace(0, math.tau, 32)
    circle = level(
        TIGHTEST_TURN_M * np.column_stack([np.sin(turns), np.cos(turns)]) + centre, height_m
    )
    ride(park, locale, site.spot.outward(circle) if locale == PARK_LOCALE else circle)


def test_a_rider_goes_in_at_the_door_of_the_little_house_and_comes_out_where_they_went_in():
    park, site = sited("little-house")
    start, ahead = site.spot.outward([(0, 0, 2.0), (0, 0, -4.0)])
    inside = park.move(PARK_LOCALE, tuple(start), tuple((ahead - start)[::2]), BICYCLE_M)
    assert inside.locale == "little-house"
    assert inside.position[::2] == pytest.approx((0.0, -2.0), abs=0.01)
    outside = park.move(inside.locale, inside.position, (0.0, 6.0), BICYCLE_M)
    assert outside.locale == PARK_LOCALE
    assert outside.position[::2] == pytest.approx(tuple(start[::2]), abs=0.01)


def test_the_walk_goes_right_through_the_grove_round_its_pool():
    park, site = sited("poets-grove")
    half = level(site.plan.outside.way)
    ride(park, PARK_LOCALE, site.spot.outward([*half, *half[::-1] * (1, 1, -1)]))
    assert sum(name.startswith("tree-") for name in site.plan.outside.spots) == 8
