"""The park that a venue gets when it brings nothing of its own."""

import math
import os
import subprocess
import sys

import numpy as np
import pytest

from park_world import Brief, Plant, PropKind, Surface, build_park, default_park
from park_world.plans.places import PLACES

TREES = ("oak", "pine", "birch", "cherry", "maple", "poplar", "willow")


@pytest.fixture(scope="module", params=[1, pytest.param(7, marks=pytest.mark.long)])
def park(request):
    return build_park(Brief(request.param))


def gate(park, name):
    site = park.places[name].site
    return site.spot.carry(site.plan.gates[0])


def test_it_is_a_square_mile_with_hills_lakes_and_woods(park):
    heights = park.land.heights
    assert heights.side_m == pytest.approx(1609)
    assert heights.corner == pytest.approx((-804.5, -804.5))
    assert heights.values.max() > 30
    assert 0.03 < (heights.values < 0).mean() < 0.2
    assert 15_000 < sum(len(park.plants[Plant(kind)]) for kind in TREES) < 25_000
    assert all(len(rows) for rows in park.plants.values())
    assert 9_000 < sum(path.length_m for path in park.land.paths.paths) < 14_500


def test_it_has_the_twelve_places_and_twenty_two_obelisks_into_one_hall(park):
    assert set(park.places) == {*PLACES, "obelisks"}
    obelisks = [site for site in park.sites if site.plan.kind == "obelisk"]
    assert len({site.title for site in obelisks}) == len(obelisks) == 22
    assert len(park.locales["obelisks"].doors) == 22
    assert math.dist(obelisks[0].spot.xz, park.start.xz) < 60


def test_a_rider_starts_facing_into_the_plaza_and_soon_has_a_hill_to_climb(park):
    plaza = park.places["central-plaza"].site.spot
    x, _, z = park.start.inward(plaza.position)
    assert abs(x) < 1
    assert 28 < z < 40
    points = [park.grounded(park.loop.point(at_m)) for at_m in (85, 105)]
    assert (points[1][1] - points[0][1]) / 20 >= 0.04


def test_a_four_minute_visit_passes_the_best_places(park):
    assert park.loop.length_m < 4 * 60 * 5
    for name in set(PLACES) - {"lodge", "little-house", "ball-field", "plaza-cafe"}:
        assert abs(park.loop.survey(*gate(park, name).xz)[1]) < 25, name


def test_the_orientation_center_overlooks_the_plaza_the_velodrome_and_the_folly(park):
    eye = np.add(park.places["orientation-center"].site.spot.position, (0, 4, 0))
    assert eye[1] > gate(park, "central-plaza").position[1] + 10
    for name in ("central-plaza", "velodrome", "folly"):
        ray = np.linspace(eye, np.add(park.places[name].site.spot.position, (0, 3, 0)), 200)
        assert (ray[:, 1] > park.land.heights.at(ray[:, 0], ray[:, 2])).all(), name


def test_the_folly_stands_on_an_island(park):
    x, z = park.places["folly"].site.spot.xz
    for heading_rad in np.linspace(0, math.tau, 36):
        shore = [(x + m * math.sin(heading_rad), z + m * math.cos(heading_rad)) for m in range(70)]
        assert Surface.WATER in {park.land.surface(*xz) for xz in shore}


def test_one_path_passes_over_another_with_room_beneath(park):
    points = np.concatenate([path.points for path in park.land.paths.paths])
    headroom_m = park.outdoors.ceiling_m(points) - points[:, 1]
    decks = np.concatenate([bridge.middle for bridge in park.land.bridges])
    covered = np.isfinite(headroom_m).nonzero()[0]
    under = [n for n in covered if np.linalg.norm((decks - points[n])[:, ::2], axis=1).min() < 2]
    assert under
    assert headroom_m[under].min() >= 3.5


def test_every_bend_can_be_taken_at_twenty_five_kilometres_an_hour(park):
    """With a lean of 20 degrees, at which the radius is v^2 / (g tan 20)."""
    least_m = (25 / 3.6) ** 2 / (9.81 * math.tan(math.radians(20)))
    for path in (path for path in park.land.paths.paths if path.length_m > 12):
        headings = np.unwrap(np.arctan2(*np.diff(path.points[:, ::2], axis=0).T))
        turns = np.abs(headings[3:] - headings[:-3]) / path.along_m[3]
        assert turns.max() < 1 / least_m, path.points[turns.argmax()]


def test_the_only_dead_ends_are_gates(park):
    gates = [site.spot.carry(gate).xz for site in park.sites for gate in site.plan.gates]
    for leaving in park.land.paths.junctions.values():
        if len(leaving) == 1:
            assert min(math.dist(leaving[0][1][0, ::2], xz) for xz in gates) < 0.1


def test_lamps_light_the_whole_tour_but_for_its_bridges(park):
    lamps = np.array([prop.xz for prop in park.props if prop.kind is PropKind.LAMP])
    on_land = park.tour[park.land.heights.at(*park.tour[:, ::2].T) > park.tour[:, 1] - 0.1]
    assert np.linalg.norm(on_land[:, None, ::2] - lamps, axis=2).min(axis=1).max() < 35


def test_equal_briefs_share_one_park():
    assert build_park(Brief()) is default_park()


@pytest.mark.long
def test_another_seed_changes_the_outer_park_and_keeps_the_heart():
    one, other = default_park(), build_park(Brief(7))
    assert one.key != other.key
    assert np.abs(one.land.heights.values - other.land.heights.values).mean() > 3
    assert all(gate(one, name).xz == gate(other, name).xz for name in PLACES)


@pytest.mark.long
def test_every_station_builds_the_same_park(tmp_path):
    program = "import park_world; print(park_world.default_park().key)"
    elsewhere = {**os.environ, "GREENWAY_CACHE": str(tmp_path), "PYTHONHASHSEED": "5"}
    key = subprocess.check_output([sys.executable, "-c", program], text=True, env=elsewhere)
    assert key.strip() == default_park().key
