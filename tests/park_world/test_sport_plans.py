"""The velodrome, outer space, the obstacle course, the ball field and the lodge, as ridden."""

import math
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from park_world import PARK_LOCALE, Site, Spot
from park_world.plans.kit import arc
from park_world.plans.places import ball_field, lodge, obstacle_course, outer_space, place_plan
from tests.park_world.yard import LEVEL_M, yard

KINDS = ("velodrome", "outer-space", "obstacle-course", "ball-field", "lodge")
BICYCLE_M = 0.45
SPOT = Spot((0.0, LEVEL_M, -75.0), 0.0)


@cache
def park_with(kind):
    return yard(Site(kind, kind, place_plan(kind), SPOT))


def placed(locale, points):
    return SPOT.outward(points) if locale == PARK_LOCALE else np.asarray(points, dtype=float)


def ride(kind, locale, line, height_m=0.0):
    """Where it was at each `(x, z)` of the plan's, none of which it may miss."""
    points = placed(locale, np.insert(np.asarray(line, dtype=float), 1, height_m, axis=1))
    trail = [points[0]]
    for wanted in points[1:]:
        move = (wanted - trail[-1])[::2]
        trail.append(park_with(kind).locales[locale].slide(trail[-1], move, BICYCLE_M))
        assert math.dist(trail[-1][::2], wanted[::2]) < 0.01
    return np.array(trail)


def grades(trail):
    steps = np.diff(trail, axis=0)
    return np.abs(steps[:, 1]) / np.hypot(steps[:, 0], steps[:, 2])


def layouts(kind):
    plan = place_plan(kind)
    return [(PARK_LOCALE, plan.outside), *([(kind, plan.inside)] if plan.inside else [])]


@pytest.mark.parametrize("kind", KINDS)
def test_the_way_is_clear_from_the_gate_to_the_heart_and_back(kind):
    assert place_plan(kind).outside.way[0] == place_plan(kind).gates[0].xz
    for locale, layout in layouts(kind):
        trail = ride(kind, locale, [*layout.way, *layout.way[-2::-1]])
    assert trail[len(layout.way) - 1] == pytest.approx(
        park_with(kind).places[kind].position, abs=0.03
    )


@pytest.mark.parametrize("kind", ["velodrome", "outer-space", "lodge"])
def test_the_door_leads_in_and_out_again(kind):
    park, door = park_with(kind), SPOT.carry(place_plan(kind).outside.doorways[0].spot)
    before = tuple(door.outward((0, 0, 1.5)))
    within = park.move(PARK_LOCALE, before, (0, -3), BICYCLE_M)
    back = park.move(
        kind,
        within.position,
        (3 * math.sin(within.turn_rad), 3 * math.cos(within.turn_rad)),
        BICYCLE_M,
    )
    assert (within.locale, back.locale) == (kind, PARK_LOCALE)
    assert back.position == pytest.approx(before, abs=0.01)


@pytest.mark.parametrize("kind", KINDS)
def test_people_stand_on_the_ground_and_clear_of_walls(kind):
    for name, layout in layouts(kind):
        locale = park_with(kind).locales[name]
        feet = placed(name, [stand.position for stand in layout.stands])
        assert locale.ground_m(feet) == pytest.approx(feet[:, 1], abs=0.02)
        assert locale.clearance_m(np.add(feet, (0, 0.5, 0))).min() > 0.3


@pytest.mark.parametrize("left_m", [-2.2, 2.2])
def test_the_road_among_the_stars_is_gentle_crosses_itself_and_comes_back(left_m):
    trail = ride("outer-space", "outer-space", outer_space.road().edge(left_m)[:, ::2])
    apart = trail[:, None] - trail
    assert 300 < np.linalg.norm(np.diff(trail, axis=0), axis=1).sum() < 500
    assert grades(trail).max() <= 0.08
    assert apart[np.hypot(apart[..., 0], apart[..., 2]) < 3, 1].max() > 5
    ride("outer-space", "outer-space", [trail[-1, ::2], outer_space.DECK_CENTRE])


@pytest.mark.parametrize("side", [-1, 1])
def test_nobody_falls_off_the_road_among_the_stars(side):
    road, locale = outer_space.road(), park_with("outer-space").locales["outer-space"]
    middle = road.edge(0.0)[1:-1]
    ends = locale.slide(middle, 4 * (road.edge(side)[1:-1] - middle)[:, ::2], BICYCLE_M)
    assert np.linalg.norm(ends - middle, axis=1).max() < outer_space.ROAD_HALF_M - BICYCLE_M


@pytest.mark.parametrize("left_m", [-1.6, 0.0, 1.6])
def test_the_obstacle_course_goes_under_its_bridge_and_then_over_it(left_m):
    course = obstacle_course.course()
    trail = ride("obstacle-course", PARK_LOCALE, course.edge(left_m)[:, ::2], 0.05)
    heights_m = trail[np.hypot(*(trail - SPOT.position)[:, ::2].T) < 3, 1] - LEVEL_M
    assert heights_m[0] < 0.1 and heights_m[-1] > 3.0
    start_m, end_m = obstacle_course.BRIDGE_M
    assert grades(trail[(course.along_m >= start_m) & (course.along_m <= end_m)]).max() <= 0.08


def test_the_bridge_of_the_obstacle_course_holds_whoever_swerves_on_it():
    course, outdoors = obstacle_course.course(), park_with("obstacle-course").outdoors
    along_m = np.linspace(*obstacle_course.BRIDGE_M, 60)[4:-4]
    middle = SPOT.outward(course.points(along_m))
    for side in (-1, 1):
        swerves = 4 * (SPOT.outward(course.points(along_m, side)) - middle)[:, ::2]
        assert outdoors.slide(middle, swerves, BICYCLE_M)[:, 1] == pytest.approx(
            middle[:, 1], abs=0.1
        )


@pytest.mark.parametrize("name", ["cones", "skittles", "giant-ball", "see-saw"])
def test_there_is_room_to_ride_round_each_loose_thing(name):
    spot = place_plan("obstacle-course").outside.spots[name]
    for radius_m in (1.0, 3.0):
        ride("obstacle-course", PARK_LOCALE, arc(radius_m, centre=spot.xz))


def test_the_bases_are_sixty_feet_apart_and_can_be_ridden_round():
    corners = [ball_field.HOME, *ball_field.BASES, ball_field.HOME]
    assert [math.dist(*pair) for pair in pairwise(corners)] == pytest.approx(
        [60 * 0.3048] * 4, abs=0.01
    )
    ride("ball-field", PARK_LOCALE, corners)


@pytest.mark.parametrize("centre", [lodge.TABLE, (lodge.KITCHEN_DOOR_X_M, -14.1)])
def test_a_bicycle_turns_round_the_lodges_table_and_in_its_kitchen(centre):
    assert not ride("lodge", "lodge", arc(2.5, centre=centre))[:, 1].any()


def test_the_kitchen_is_reached_through_its_door_and_lies_under_the_loft():
    spots, locale = place_plan("lodge").inside.spots, park_with("lodge").locales["lodge"]
    x = spots["kitchen-door"].xz[0]
    trail = ride("lodge", "lodge", [(x, -9), (x, -13), spots["kitchen"].xz])
    assert trail[-1, 1] == 0
    assert (
        locale.ceiling_m(trail[-1]) == spots["bed"].position[1] == spots["ladder-top"].position[1]
    )


def test_nobody_walks_off_the_loft():
    x = np.linspace(-5.8, 5.8, 59)
    starts = np.column_stack([x, np.full(59, lodge.LOFT_M), np.full(59, -15.0)])
    ends = park_with("lodge").locales["lodge"].slide(starts, np.tile((0.0, 9.0), (59, 1)), 0.2)
    assert ends[:, 1] == pytest.approx(lodge.LOFT_M)


def test_four_chairs_face_the_table_each_with_a_glass_in_reach():
    spots = place_plan("lodge").inside.spots
    for n in (1, 2, 3, 4):
        left_m, _, ahead_m = spots[f"chair-{n}"].inward(spots["table"].position)
        assert abs(left_m) < 0.01 and ahead_m > 0
        assert math.dist(spots[f"chair-{n}"].xz, spots[f"glass-{n}"].xz) < 0.6
