import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from park_world import Spot, Surface
from park_world.land import Bridge
from park_world.plans.kit import post, railing, rectangle, slab, strip, walls
from park_world.plans.plan import Doorway, Layout, Wall
from tests.park_world.yard import BANK, LEVEL_M, POND_M, SIDE_M, site, yard

RADIUS_M = 0.45
HERE = np.array([0.0, LEVEL_M, -90.0])  # where `site` puts a layout


def built(**parts):
    return yard(site(Layout(**{key: tuple(value) for key, value in parts.items()}))).outdoors


def slid(locale, start, move, radius_m=RADIUS_M):
    return locale.slide(HERE + start, move, radius_m) - HERE


THIN_WALL = built(walls=[Wall((-25, 0), (25, 0), radius_m=0.0)])
STAR = [
    (r * math.sin(n * math.pi / 7), r * math.cos(n * math.pi / 7)) for n, r in enumerate([9, 2] * 7)
]
CELL = built(walls=[*walls([*STAR, STAR[0]], 0.05), post((0.9, 0.3), 0.2)])


@pytest.mark.parametrize("length_m", [2.0, 7.3, 100.0, 1e6])
@pytest.mark.parametrize("radius_m", [0.0, 0.1, RADIUS_M, 0.75])
def test_no_speed_takes_a_body_through_a_thin_wall(length_m, radius_m):
    x, _, z = slid(THIN_WALL, (0, 0, -1), (0, length_m), radius_m)
    assert (x, z) == pytest.approx((0, -0.05 - radius_m), abs=0.002)


def test_a_body_that_meets_a_wall_at_a_slant_keeps_the_part_of_its_move_that_lies_along_it():
    assert slid(THIN_WALL, (0, 0, -1), (8, 6)) == pytest.approx((8, 0, -0.5), abs=0.002)


@given(st.integers(0, 2**32), st.floats(0.0, 0.75), st.floats(0.05, 2.5))
def test_no_crowd_gets_out_of_a_cell_with_sharp_corners(seed, radius_m, length_m):
    rng, positions = np.random.default_rng(seed), np.tile(HERE - (0.4, 0, 0.2), (40, 1))
    for _ in range(4):
        positions = CELL.slide(positions, rng.normal(0, length_m, (40, 2)), radius_m)
    # Inside a polygon, its corners go once round the point.
    corners = np.array([complex(*corner) for corner in STAR])
    spokes = corners - ((positions - HERE) @ (1, 0, 1j))[:, None]
    assert np.abs(np.angle(np.roll(spokes, -1, axis=1) / spokes).sum(axis=1)).min() > 6
    assert CELL.clearance_m(positions).min() > radius_m - 0.002


def test_a_batch_moves_as_its_bodies_would_one_by_one():
    moves = np.random.default_rng(0).normal(0, 4, (30, 2))
    together = CELL.slide(np.tile(HERE, (30, 1)), moves, 0.3)
    assert together == pytest.approx(np.array([CELL.slide(HERE, move, 0.3) for move in moves]))


def test_a_body_that_a_wall_was_put_on_gets_clear_of_it():
    position = HERE
    for _ in range(3):
        position = THIN_WALL.slide(position, (0.1, 0.0), RADIUS_M)
    assert abs(position[2] - HERE[2]) == pytest.approx(0.5, abs=0.002)


def test_a_kerb_is_ridden_over_and_a_beam_is_ridden_under():
    locale = built(walls=[Wall((-5, 0), (5, 0), top_m=0.2), Wall((-5, 2), (5, 2), bottom_m=2.2)])
    assert slid(locale, (0, 0, -1), (0, 5))[2] == pytest.approx(4)


def two_storeys():
    """A ramp of 8% along +X, from -40 to 0, and then a floor 3.2 m up with a rail at its end."""
    left, right = ([(-40, 0, z), (0, 3.2, z)] for z in (-2, 2))
    floors = [strip(left, right), slab(rectangle((0, -2), (10, 2)), 3.2, Surface.BOARDS)]
    return built(floors=floors, walls=railing([(10, 3.2, -2), (10, 3.2, 2)]))


def test_a_ramp_leads_to_an_upper_floor_whose_rail_holds():
    locale = two_storeys()
    halfway = HERE + slid(locale, (-45, 0, 0), (25, 0))
    assert halfway - HERE == pytest.approx((-20, 1.6, 0))
    assert locale.footing(tuple(halfway)).grade(math.pi / 2) == pytest.approx(0.08)
    top = HERE + slid(locale, (-45, 0, 0), (70, 0))
    assert top - HERE == pytest.approx((10 - 0.1 - RADIUS_M, 3.2, 0), abs=0.002)
    assert locale.footing(tuple(top)).surface is Surface.BOARDS


def test_the_ground_under_an_upper_floor_is_ridden_too_until_the_ramp_is_too_low():
    locale = two_storeys()
    assert slid(locale, (15, 0, 0), (-10, 0)) == pytest.approx((5, 0, 0))
    assert locale.ceiling_m(HERE + np.array([5, 1.5, 0])) == pytest.approx(LEVEL_M + 3.2)
    x, y, _ = slid(locale, (15, 0, 0), (-60, 0))
    assert y == 0 and 1.8 <= 0.08 * (x + 40) < 1.85


@pytest.mark.parametrize("stride_m", [0.05, 5 / 13, 5.0])
def test_banking_of_47_degrees_carries_a_body_at_any_speed(stride_m):
    rise = math.tan(math.radians(47))
    locale = built(floors=[strip([(-9, 0, 0), (9, 0, 0)], [(-9, 6 * rise, 6), (9, 6 * rise, 6)])])
    position = HERE - (0, 0, 1)
    for _ in range(round(5 / stride_m)):
        position = locale.slide(position, (0, stride_m), RADIUS_M)
    assert position - HERE == pytest.approx((0, 4 * rise, 4), abs=0.05)
    assert locale.footing(tuple(position)).normal[1] == pytest.approx(math.cos(math.radians(47)))


def test_a_bridge_carries_a_body_over_water_that_it_cannot_enter():
    x = np.linspace(-26, 26, 27)
    deck = np.column_stack([x, LEVEL_M + 1 - (x / 26) ** 2, 0 * x])
    park = yard(bridges=[Bridge(deck, 2.0)])
    assert park.outdoors.slide((-30, 1, 0), (30, 0), RADIUS_M) == pytest.approx((0, 2, 0))
    assert park.outdoors.slide((0, 2, 0), (0, 9), RADIUS_M) == pytest.approx((0, 2, 1.45), abs=0.01)
    assert park.grounded((0, 0)) == (0, 2, 0)


def test_a_body_slides_round_the_shore_and_never_swims():
    outdoors, position, ridden_m = yard().outdoors, np.array([-30.0, 1.0, 6.0]), []
    for _ in range(240):
        position = outdoors.slide(position, (0.3, 0.0), RADIUS_M)
        ridden_m.append(math.hypot(*position[::2]))
    assert min(ridden_m) == pytest.approx(POND_M - 0.1 / BANK, abs=0.15)
    assert position[0] > POND_M


@pytest.mark.parametrize("rise_m", [4.0, 30.0])
def test_a_cliff_turns_a_body_aside_from_above_and_below(rise_m):
    outdoors = yard(lift=lambda x, z: rise_m * (z > 91)).outdoors
    x, y, z = outdoors.slide((0, LEVEL_M, 85), (10, 10), RADIUS_M)
    assert x == pytest.approx(10, abs=0.5) and y < LEVEL_M + 0.5 and z < 90.2
    x, y, z = outdoors.slide((0, LEVEL_M + rise_m, 97), (10, -10), RADIUS_M)
    assert x == pytest.approx(10, abs=0.5) and y > LEVEL_M + rise_m - 0.5


def test_nobody_leaves_the_square():
    ends = yard().outdoors.slide([(0, 1, 90), (90, 1, 0)], [(0, 1e5), (1e5, -1e5)], RADIUS_M)
    assert np.abs(ends[:, ::2]).max() < SIDE_M / 2


@pytest.mark.parametrize(
    ("move", "radius_m"), [((math.nan, 0), 0.4), ((math.inf, 0), 0.4), ((1, 0), 2)]
)
def test_an_impossible_move_is_refused(move, radius_m):
    with pytest.raises(ValueError, match="finite, and a radius"):
        yard().move("park", (0, 1, 90), move, radius_m)


def hall():
    """Doors at both ends of a hall 20 m long. Outside, each faces its site's +Z."""
    ends = (Doorway(Spot((0, 0, 0), 0), 3, 3), Doorway(Spot((0, 0, 20), math.pi), 3, 3))
    inside = Layout(floors=(slab(rectangle((-4, -1), (4, 21))),), doorways=ends)
    outside = Layout(doorways=(Doorway(Spot((0, 0, 0), 0), 3, 3),))
    far = site(outside, inside, "far", (90, 40), math.pi / 2, shared=True)
    return yard(site(outside, inside, "near", shared=True), far)


def test_one_move_goes_in_by_one_door_and_out_of_another_across_the_park():
    moved = hall().move("park", (0.5, 1, -85), (0, -30), RADIUS_M)
    assert [door.site for door in moved.doors] == ["near", "far"]
    # 5 m to the door, 20 through the hall and 5 beyond, still half a metre to the right.
    assert moved.locale == "park" and moved.position == pytest.approx((95, 1, 40.5))
    assert math.sin(math.pi + moved.turn_rad) == pytest.approx(1)


def test_a_door_and_the_door_back_undo_each_other():
    park = hall()
    for there in park.outdoors.doors:
        (back,) = (door for door in park.locales["sheds"].doors if door.site == there.site)
        assert back.matrix @ there.matrix == pytest.approx(np.eye(4), abs=1e-9)
        assert there.through(there.corners)[[1, 0, 3, 2]] == pytest.approx(back.corners)


@pytest.mark.parametrize(("start", "move"), [((2, 1, -85), (0, -9)), ((0, 1, -95), (0, 9))])
def test_a_door_is_not_entered_from_beside_or_behind(start, move):
    assert hall().move("park", start, move, RADIUS_M).doors == ()


def test_indoors_a_body_never_leaves_the_floor():
    x, y, _ = hall().move("sheds", (0, 0, 9), (50, 0), RADIUS_M).position
    assert 3.5 < x < 4.02 and y == 0


def test_there_is_no_standing_room_in_water_a_wall_or_the_void():
    park = hall()
    assert park.outdoors.standing_room((40, 77, 0)) == (40, LEVEL_M, 0)
    assert park.outdoors.standing_room((5, 1, 0)) is None
    assert park.outdoors.standing_room((500, 1, 0)) is None
    assert park.locales["sheds"].standing_room((9, 0, 5)) is None
    assert THIN_WALL.standing_room(tuple(HERE)) is None
