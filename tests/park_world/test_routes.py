"""Ways, walking and escorting, in a yard whose geometry is known."""

import math
from concurrent.futures import Future
from itertools import pairwise

import numpy as np
import pytest

from park_world import Spot, default_park
from park_world.land import Bridge
from park_world.plans.kit import rectangle, slab, walls
from park_world.plans.plan import Doorway, Layout, Wall
from park_world.routes import (
    HURRY_M_S,
    Escort,
    Journey,
    Location,
    Walker,
    Wish,
    find_way,
    footing_near,
    in_view,
)
from tests.park_world.yard import LEVEL_M, site, yard

STEP_S = 0.05
FRONT = (Wall((-6, 0), (-1.6, 0)), Wall((1.6, 0), (6, 0)))
SHED = site(
    Layout(
        (*FRONT, *walls([(-6, 0), (-6, -4), (6, -4), (6, 0)])),
        doorways=(Doorway(Spot((0, 0, 0), 0.0), 3.0, 3.0),),
    ),
    Layout(
        (*FRONT, *walls([(-6, 0), (-6, -30), (6, -30), (6, 0)])),
        (slab(rectangle((-6, -30), (6, 1.5))[:-1]),),
        doorways=(Doorway(Spot((0, 0, 0), math.pi), 3.0, 3.0),),
    ),
)
PEN = site(Layout(tuple(walls(rectangle((-3, -3), (3, 3))))), name="pen", at=(80.0, 80.0))
FENCE = site(Layout((Wall((-8, 0), (8, 0)),)), name="fence", at=(-90.0, 0.0))
DECK = np.column_stack([np.zeros(31), np.full(31, LEVEL_M + 0.02), np.linspace(-30, 30, 31)])
PARK = yard(SHED, PEN, FENCE, bridges=[Bridge(DECK, 2.0)])


def outdoors(x, z):
    return Location("park", (x, LEVEL_M, z))


def walked(start, end, park=PARK):
    journey, trail = Journey(find_way(park, start, end), HURRY_M_S), [Walker(*start)]
    while not (journey.arrived and trail[-1].still):
        trail.append(trail[-1].after(park, journey.wish(trail[-1], STEP_S), STEP_S))
        assert not journey.stuck, trail[-1]
    assert trail[-1].locale == end.locale
    assert math.dist(trail[-1].position, end.position) < 0.2
    return trail


def test_a_walker_goes_round_a_fence_smoothly_and_tells_the_truth():
    trail = walked(outdoors(-90, 3), outdoors(-90, -3))
    length_m = sum(math.dist(a.position, b.position) for a, b in pairwise(trail))
    assert 2 * math.hypot(8, 3) < length_m < 2 * math.hypot(8, 3) + 4
    for before, after in pairwise(trail):
        moved = np.subtract(after.position, before.position) / STEP_S
        assert moved == pytest.approx(after.velocity, abs=0.01)
        assert abs(after.speed_m_s - before.speed_m_s) < 8 * STEP_S
        if after.speed_m_s > 0.1:
            assert math.cos(math.atan2(moved[0], moved[2]) - after.heading_rad) > 0.99


def test_a_way_crosses_a_river_by_its_bridge():
    deck = DECK[12:19] + np.array([90, 0, 0])
    park = yard(bridges=[Bridge(deck, 2.0)], lift=lambda x, z: -3.0 * (np.abs(z) < 3))
    points = np.array([each.position for each in walked(outdoors(95, 7), outdoors(95, -7), park)])
    assert np.abs(points[np.abs(points[:, 2]) < 3, 0] - 90).max() < 2.0


def test_a_far_way_keeps_to_the_path():
    way = find_way(PARK, outdoors(-44, 44), outdoors(50, -40))
    points = way.legs[0].at(np.linspace(5, way.length_m - 8, 50))
    assert np.abs(np.hypot(points[:, 0], points[:, 2]) - 60).max() < 2.0


def test_a_way_leads_in_and_out_by_the_door():
    inside, behind = Location("shed", (4.0, 0.0, -8.0)), outdoors(0, -97)
    walked(behind, inside)
    walked(inside, behind)


def test_no_way_leads_into_a_pen_and_nobody_stands_in_the_pond():
    assert find_way(PARK, outdoors(70, 70), outdoors(80, 80)) is None
    assert footing_near(PARK, outdoors(10, 0), 3.0) is None


def test_walking_into_a_wall_is_not_reported_as_moving():
    walker = Walker(*outdoors(-90, 1), math.pi).after(PARK, Wish(math.pi, 2.0), 2.0)
    assert walker.position[2] > 0.4 and walker.speed_m_s < 0.01


def escorted(park, walker, rider, wishes):
    """Each step's walker and rider. The walker is never seen to jump."""

    def ask_way(start, end):
        (answer := Future()).set_result(find_way(park, start, end))
        return answer

    escort = Escort(ask_way)
    for wish in wishes:
        rider = rider.after(park, wish(rider) if callable(wish) else wish, STEP_S)
        before, walker = walker, escort.step(park, walker, rider, [], STEP_S)
        if before.locale == walker.locale and math.dist(before.position, walker.position) > 1.0:
            assert Spot(rider.position, rider.heading_rad).inward(walker.position)[2] < -5
        yield walker, rider


def beside(walker, rider):
    left_m, _, ahead_m = Spot(rider.position, rider.heading_rad).inward(walker.position)
    return abs(left_m), ahead_m


def test_an_escort_comes_from_behind_keeps_pace_over_a_bridge_and_turns_when_the_rider_stops():
    wishes = [Wish(0.0, 6.0)] * 260 + [Wish()] * 90
    steps = list(escorted(PARK, Walker(*outdoors(-100, -100)), Walker(*outdoors(0, -50)), wishes))
    for walker, rider in steps[5:]:
        assert math.dist(walker.position, rider.position) > 0.9
    for walker, rider in steps[150:]:
        aside_m, ahead_m = beside(walker, rider)
        assert 0.8 < aside_m < 1.8 and 2.0 < ahead_m < 6.5
    walker, rider = steps[-1]
    assert (
        walker.still and Spot(walker.position, walker.heading_rad).inward(rider.position)[2] > 2.5
    )


def test_an_escort_goes_through_a_door_with_the_rider():
    wishes = [lambda rider: Wish(rider.heading_rad, 3.0)] * 180
    rider = Walker(*outdoors(0, -78), math.pi)
    *_, (walker, rider) = escorted(PARK, Walker(*outdoors(2, -81), math.pi), rider, wishes)
    assert walker.locale == rider.locale == "shed"
    assert beside(walker, rider) == pytest.approx((1.4, 3.5), abs=0.6)


def test_one_that_the_rider_can_see_walks_over_even_round_a_fence():
    start, rider = Walker(*outdoors(-90, 6)), Walker(*outdoors(-90, -8))
    assert in_view(PARK, rider, start.location)
    steps = list(escorted(PARK, start, rider, [Wish()] * 300))
    assert max(math.dist(a.position, b.position) for (a, _), (b, _) in pairwise(steps)) < 0.3
    assert beside(*steps[-1]) == pytest.approx((1.4, 3.2), abs=0.5)


@pytest.mark.long
@pytest.mark.parametrize(
    "name", ["museum", "folly", "lodge", "velodrome", "outer-space", "obelisks"]
)
def test_the_heart_of_a_place_is_reached_from_the_plaza(name):
    park = default_park()
    place = park.places[name]
    heart = footing_near(park, Location(place.locale, place.position), 3.0)
    walked(Location("park", park.stands[0].position), heart, park)


@pytest.mark.long
def test_an_escort_stays_in_the_picture_along_the_tour():
    park = default_park()
    ahead = iter(np.arange(4.0, 1e4, 6.0 * STEP_S).tolist())

    def along_the_tour(rider):
        x, z = np.subtract(park.loop.point(next(ahead)), rider.location.xz)
        return Wish(math.atan2(x, z), min(1.5 * math.hypot(x, z), 7.0))

    rider = Walker("park", park.start.position, park.start.heading_rad)
    steps = list(escorted(park, Walker(*outdoors(300, 300)), rider, [along_the_tour] * 2400))[200:]
    places = np.array([beside(*step) for step in steps])
    assert ((places[:, 1] > 1.5) & (places[:, 1] < 8) & (places[:, 0] < 3)).mean() > 0.95
    assert ((places[:, 0] < 0.6) & (np.abs(places[:, 1]) < 2)).mean() < 0.005
