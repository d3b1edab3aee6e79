"""The plaza, cafe, rotunda, museum and obelisks, ridden under the real collision rules."""

import math

import numpy as np
import pytest

from park_world import PARK_LOCALE, Site, Spot
from park_world.plans.places import museum, obelisk, orientation_center, place_plan, plaza_cafe
from tests.park_world.yard import LEVEL_M, yard

RADIUS_M = 0.45
KINDS = ("central-plaza", "plaza-cafe", "orientation-center", "museum")
HERE = Spot((0.0, LEVEL_M, -90.0), 0.0)


def park_with(kind):
    return yard(Site(kind, kind, place_plan(kind), HERE))


def obelisk_park(count):
    plan = obelisk.plan(count)
    spots = [Spot((14.0 * (n % 8) - 50, LEVEL_M, -60.0 - 14 * (n // 8)), n) for n in range(count)]
    return yard(*(Site(f"obelisk-{n}", f"No. {n}", plan, spot) for n, spot in enumerate(spots)))


def ride(locale, start, *corners):
    """Every point of a ride along straight lines, in steps of a quarter of a metre."""
    points = [np.array(start, dtype=float)]
    for corner in corners:
        move = np.subtract(corner, points[-1][::2])
        steps = max(math.ceil(np.hypot(*move) * 4), 1)
        for _ in range(steps):
            points.append(locale.slide(points[-1], move / steps, RADIUS_M))
    return np.array(points)


def outdoors(*corners):
    return [HERE.outward((x, 0, z))[::2] for x, z in corners]


def steepest(points):
    steps = np.diff(points, axis=0)
    return (np.abs(steps[:, 1]) / np.maximum(np.hypot(steps[:, 0], steps[:, 2]), 1e-9)).max()


@pytest.mark.parametrize("kind", KINDS)
def test_the_way_leads_from_the_first_gate_to_the_heart(kind):
    park, plan = park_with(kind), place_plan(kind)
    points = ride(park.outdoors, HERE.carry(plan.gates[0]).position, *outdoors(*plan.outside.way))
    x, z = plan.outside.way[-1]
    assert HERE.inward(points[-1]) == pytest.approx((x, plan.outside.heart_height_m, z), abs=0.01)
    on_floors = points[points[:, 1] > LEVEL_M + 0.01]
    assert steepest(on_floors) <= 0.08


@pytest.mark.parametrize("kind", KINDS)
def test_people_stand_on_a_floor_and_clear_of_walls(kind):
    park, plan = park_with(kind), place_plan(kind)
    groups = [(park.outdoors, [HERE.carry(stand) for stand in plan.outside.stands])]
    if plan.inside:
        groups.append((park.locales[kind], plan.inside.stands))
    for locale, stands in groups:
        feet = np.array([stand.position for stand in stands])
        assert locale.ground_m(feet) == pytest.approx(feet[:, 1])
        assert locale.clearance_m(feet + np.array([0, 0.5, 0])).min() > 0.3


def test_both_lanes_of_the_plaza_are_clear_from_gate_to_gate():
    plan = place_plan("central-plaza")
    park = park_with("central-plaza")
    lanes = [((x, -28), (x, 28)) for x in (-3.05, 0, 3.05)] + [
        ((-28, z), (28, z)) for z in (-1.55, 1.55)
    ]
    for (x, z), end in lanes:
        points = HERE.inward(ride(park.outdoors, HERE.outward((x, 0, z)), *outdoors(end)))
        assert points[-1, ::2] == pytest.approx(end, abs=0.01)
    for prop in plan.props:
        for x1, z1, x2, z2, radius_m in prop.footprint():
            assert min(abs(x1), abs(x2)) - radius_m >= 3.5
            assert min(abs(z1), abs(z2)) - radius_m >= 2.0


def test_the_plaza_has_stands_that_face_arriving_riders_with_room_for_a_camera():
    park, stands = park_with("central-plaza"), place_plan("central-plaza").outside.stands
    assert len(stands) >= 14
    for stand in stands:
        assert math.cos(stand.heading_rad) < -0.8
        ahead = HERE.outward(stand.outward([(0, 1.4, out_m) for out_m in np.arange(0, 5, 0.25)]))
        assert park.outdoors.clearance_m(ahead).min() > 0.35, stand


def test_the_cafes_deck_is_reached_by_its_ramp_and_nobody_rides_off_it():
    locale, x = park_with("plaza-cafe").outdoors, np.mean(plaza_cafe.RAMP_X_M)
    points = ride(locale, HERE.outward((x, 0.04, 10)), *outdoors((x, -6), (12, -6)))
    assert points[-1, 1] == pytest.approx(LEVEL_M + plaza_cafe.DECK_M)
    assert steepest(points) <= 0.08
    for move in ((0, 30), (0, -30), (30, 0), (-30, 0)):
        assert locale.slide(points[-1], move, RADIUS_M)[1] == pytest.approx(points[-1, 1])


def test_a_rider_goes_round_the_model_and_out_of_the_rotundas_other_gate():
    locale = park_with("orientation-center").outdoors
    round_it = [
        (8 * math.sin(turn), 8 * math.cos(turn)) for turn in np.linspace(0, 3 * math.pi, 19)
    ]
    points = HERE.inward(ride(locale, HERE.outward((0, 0, 24)), *outdoors(*round_it, (0, -25))))
    assert points[-1] == pytest.approx((0, 0, -25), abs=0.01)


def test_the_rotundas_balustrade_holds_between_every_two_columns():
    locale = park_with("orientation-center").outdoors
    for bay in (*range(1, 8), *range(9, 16)):
        outward = np.array([math.sin(bay * math.tau / 16), math.cos(bay * math.tau / 16)])
        start = HERE.outward((8 * outward[0], orientation_center.FLOOR_M, 8 * outward[1]))
        assert locale.slide(start, 50 * outward, RADIUS_M)[1] == pytest.approx(start[1])


@pytest.mark.parametrize("side_m", [300.0, 1609.0])
def test_a_park_of_any_size_fills_the_table(side_m):
    corners = np.array([(1, 0, 1), (-1, 0, -1), (0, 0, 0), (0, 0.05, 0)]) * side_m / 2
    near, far, middle, hill = orientation_center.on_table(corners, side_m)
    assert (*near[::2], *far[::2], *middle[::2]) == pytest.approx((4, 4, -4, -4, 0, 0))
    assert orientation_center.FLOOR_M < near[1] < middle[1] < hill[1]


def test_the_museums_door_leads_to_its_heart_and_back():
    park = park_with("museum")
    porch = tuple(HERE.outward((0, museum.PODIUM_M, 6)))
    entered = park.move(PARK_LOCALE, porch, (0, -5), RADIUS_M)
    assert entered.locale == "museum"
    way = place_plan("museum").inside.way
    assert ride(park.locales["museum"], entered.position, *way[1:])[-1, ::2] == pytest.approx(
        way[-1]
    )
    left = park.move("museum", entered.position, (0, 5), RADIUS_M)
    assert (left.locale, left.position) == (PARK_LOCALE, pytest.approx(porch))


def test_a_round_of_the_museum_climbs_one_ramp_and_comes_down_the_other():
    locale = park_with("museum").locales["museum"]
    up = [(0, -8), (10.2, -8), (10.2, -19), (10.8, -70)]
    points = ride(locale, (0, 0, -1), *up, *((-x, z) for x, z in reversed(up)))
    assert points[-1] == pytest.approx((0, 0, -8), abs=0.01)
    assert points[:, 1].max() == pytest.approx(museum.GALLERY_M)
    assert steepest(points) <= 0.08


def test_one_rider_passes_under_the_museums_gallery_while_another_is_held_on_it():
    locale = park_with("museum").locales["museum"]
    below = ride(locale, (0, 0, -61), (0, -70), (10, -70))
    assert below[-1] == pytest.approx((10, 0, -70))
    assert locale.ceiling_m(below[-1]) >= 3.2
    above = locale.slide((0, museum.GALLERY_M, -70), (0, 40), RADIUS_M)
    assert above[1] == pytest.approx(museum.GALLERY_M)


def test_nobody_leaves_the_museum_through_a_wall():
    locale, rng = park_with("museum").locales["museum"], np.random.default_rng(0)
    riders = np.tile([(0.0, 0.0, -8.0), (0.0, 0.0, -20.0), (0.0, museum.GALLERY_M, -70.0)], (30, 1))
    for _ in range(8):
        riders = locale.slide(riders, rng.normal(0, 20, (len(riders), 2)), RADIUS_M)
        for x, _, z in riders[riders[:, 2] < 0]:
            assert any(
                room.least[0] <= x <= room.most[0] and room.least[1] <= z <= room.most[1]
                for room in museum.ROOMS
            )


@pytest.mark.parametrize("count", [1, 3, 22, 32])
def test_each_door_of_the_round_room_leads_to_its_own_obelisk(count):
    park = obelisk_park(count)
    for site, doorway in zip(park.sites, park.sites[0].plan.inside.doorways, strict=True):
        to_door = np.array(doorway.spot.xz)
        out = park.move("obelisks", (0, 0, 0), to_door * (1 + 2 / np.hypot(*to_door)), RADIUS_M)
        assert out.locale == PARK_LOCALE
        before_its_door = (0, obelisk.FLOOR_M, obelisk.FOOT_HALF_M + 2)
        assert site.spot.inward(out.position) == pytest.approx(before_its_door, abs=0.01)
        inward = site.spot.outward((0, 0, -4)) - site.spot.position
        assert park.move(PARK_LOCALE, out.position, inward[::2], RADIUS_M).locale == "obelisks"


def test_a_rider_who_glances_off_a_pier_is_turned_into_a_door():
    park = obelisk_park(22)
    for start, heading_rad in zip(
        ((0, 0, 0), (5, 0, 0), (9, 0, 0)) * 12, np.arange(36) * 0.02 + 0.01, strict=True
    ):
        ahead = 30 * np.array([math.sin(heading_rad), math.cos(heading_rad)])
        assert park.move("obelisks", start, ahead, RADIUS_M).doors, (start, heading_rad)


def test_a_blank_bay_of_the_round_room_is_a_wall():
    moved = obelisk_park(1).move("obelisks", (0, 0, 0), (0, -40), RADIUS_M)
    assert moved.locale == "obelisks"
    assert -obelisk.Round.of(1).radius_m < moved.position[2] < -5


@pytest.mark.parametrize("count", [0, 33])
def test_too_few_or_too_many_obelisks_are_refused(count):
    with pytest.raises(ValueError, match=f"from 1 to 32 obelisks, not {count}"):
        obelisk.plan(count)
