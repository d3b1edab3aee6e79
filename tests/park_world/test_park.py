import itertools
import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import KDTree

from park_world import PARK_LOCALE, Loop, Plant, PropKind, Surface, default_park

BODY_M = 0.4


@pytest.fixture(params=[1, 7, 2024])
def park(request):
    return default_park(request.param)


def along(loop, step_m=0.5):
    return [(*loop.point(at), loop.heading(at)) for at in np.arange(0, loop.length_m, step_m)]


def ahead(xz, heading_rad, distance_m):
    return xz[0] + distance_m * math.sin(heading_rad), xz[1] + distance_m * math.cos(heading_rad)


def test_every_station_builds_the_same_park_from_a_seed():
    program = "import park_world as w; print(w.default_park(7).plants[w.Plant.OAK].tolist())"
    elsewhere = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert elsewhere.strip() == str(default_park(7).plants[Plant.OAK].tolist())
    assert default_park(7).ground_height(-40, 40) != default_park(1).ground_height(-40, 40)


def test_a_loop_through_points_on_a_circle_is_that_circle():
    angles = np.linspace(0, math.tau, 24, endpoint=False)
    circle = Loop(np.column_stack([50 * np.sin(angles), 50 * np.cos(angles)]))
    quarter_m = math.tau * 50 / 4
    assert circle.length_m == pytest.approx(4 * quarter_m, abs=0.1)
    assert circle.point(quarter_m) == pytest.approx((50, 0), abs=0.05)
    assert circle.point(-quarter_m) == pytest.approx((-50, 0), abs=0.05)
    assert circle.heading(0) == pytest.approx(math.pi / 2, abs=0.01)
    assert circle.nearest(53, 0) == pytest.approx(quarter_m, abs=0.1)
    # Heading +X with Y up, the left hand points along -Z.
    assert circle.beside(0, 3) == pytest.approx((0, 47), abs=0.05)
    assert circle.survey(0, 47)[1] == pytest.approx(3, abs=0.05)


def test_the_whole_loop_can_be_ridden(park):
    assert 600 <= park.loop.length_m <= 900
    steps = along(park.loop)
    assert max(abs(park.grade(*step)) for step in steps) <= 0.08
    assert {park.surface(x, z) for x, z, _ in steps} == {Surface.PATH, Surface.PAVING}
    for (*start, _), (*end, _) in itertools.pairwise(steps):
        assert park.slide(start, end, 1.8) == pytest.approx(end)


def test_riding_straight_on_from_the_start_crosses_the_plaza_and_climbs_a_hill(park):
    start = park.start
    assert park.surface(*start.xz) is Surface.PAVING
    hill = ahead(start.xz, start.heading_rad, 55)
    assert park.slide(start.xz, hill, BODY_M) == pytest.approx(hill)
    assert park.surface(*hill) is Surface.PATH
    assert park.grade(*hill, start.heading_rad) >= 0.05
    assert park.grade(*hill, start.heading_rad + math.pi) <= -0.05


def test_heights_come_one_at_a_time_or_in_arrays_and_go_on_past_the_edge(park):
    x, z = np.random.default_rng(0).uniform(-600, 600, (2, 50))
    singly = [park.ground_height(float(a), float(b)) for a, b in zip(x, z, strict=True)]
    assert all(type(height) is float for height in singly)
    assert park.ground_height(x, z) == pytest.approx(singly)


def test_the_ground_has_no_steps(park):
    across = np.linspace(-100, 300, 40001)
    assert np.abs(np.diff(park.ground_height(across, 0.37 * across - 20))).max() < 0.01


@pytest.mark.parametrize("speed_m", [0.3, 5.0, 1e6])
def test_nobody_rides_through_a_trunk_at_any_speed(speed_m):
    park = default_park()
    x, z = park.plants[Plant.CHERRY][-3, :2]
    position = (x - 1.5, z)
    for _ in range(20):
        position = park.slide(position, (position[0] + speed_m, z), BODY_M)
    assert x - 1.0 < position[0] < x - BODY_M


def test_a_rider_who_brushes_the_fountain_slides_round_it(park):
    x, z = next(prop.xz for prop in park.props if prop.kind is PropKind.FOUNTAIN)
    end = park.slide((x - 3.0, z - 4), (x - 3.0, z + 4), BODY_M)
    assert end[0] < x - 4.0
    assert end[1] > z + 2.0


@given(
    st.floats(0, 700),
    st.lists(st.tuples(st.floats(-4, 4), st.floats(0, 400)), min_size=1, max_size=4),
)
def test_no_ride_ends_in_the_lake_in_a_tree_or_outside_the_park(distance_m, moves):
    park = default_park()
    trunks = KDTree(np.concatenate([park.plants[kind][:, :2] for kind in (Plant.OAK, Plant.PINE)]))
    position = park.loop.point(distance_m)
    for heading_rad, length_m in moves:
        position = park.slide(position, ahead(position, heading_rad, length_m), BODY_M)
        assert park.surface(*position) is not Surface.WATER
        assert trunks.query(position)[0] > BODY_M + 0.25
        assert math.dist(position, park.land.boundary.centre) < park.land.boundary.radius_m


def test_a_move_to_nowhere_is_refused():
    with pytest.raises(ValueError, match="cannot move"):
        default_park().slide((0, 0), (math.nan, 0), BODY_M)


def test_characters_stand_on_the_plaza_off_the_path_with_room_in_front(park):
    assert len(park.stands) >= 12
    for stand in park.stands:
        assert park.surface(*stand.xz) is Surface.PAVING
        assert abs(park.loop.survey(*stand.xz)[1]) > 2.5
        camera = ahead(stand.xz, stand.heading_rad, 4.5)
        assert park.slide(stand.xz, camera, 0.6) == pytest.approx(camera)
        between = KDTree(np.linspace(stand.xz, camera, 20))
        assert all(between.query(other.xz)[0] > 1 for other in park.stands if other is not stand)


def test_every_place_is_on_the_way_and_is_seen_from_above_the_ground(park):
    assert {"central-plaza", "lake", "hilltop"} <= set(park.places)
    for name, place in park.places.items():
        assert (place.name, place.locale) == (name, PARK_LOCALE)
        assert park.surface(*place.position[::2]) in (Surface.PATH, Surface.PAVING)
        x, y, z = place.viewpoint.eye
        assert y > park.ground_height(x, z) + 1
