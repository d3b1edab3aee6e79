"""A venue's own heights, paths and places."""

import math

import numpy as np
import pytest

from park_world import Brief, BriefError, PathBrief, PlaceBrief, build_park
from park_world.fields import square

ROAD = PathBrief("road", ((-100, 0), (100, 0)))


def ground(height_m, side_m=256, nodes=65):
    x, z = np.meshgrid(*[np.linspace(-side_m / 2, side_m / 2, nodes)] * 2)
    return square(height_m(x, z) + 0 * x, side_m)


FLAT = ground(lambda x, z: 3.0)
SPOT = PlaceBrief("spot", "landmark", (0, 30))


def test_the_ground_is_the_venues_own_away_from_paths_and_graded_under_them():
    """A slope of 20% along x, which falls 4% towards +z."""
    slope = ground(lambda x, z: 90 + 0.2 * x - 0.04 * z, side_m=640)
    park = build_park(Brief(heights=slope, paths=(ROAD,), places=(SPOT,)))
    at = park.land.heights.at
    assert (len(park.land.heights.values) - 1) % 32 == 0
    assert park.land.heights.cell_m == pytest.approx(2)
    assert at(250.0, -250.0) == pytest.approx(90 + 50 + 10, abs=0.05)
    assert 0.04 < (at(100.0, 0.0) - at(-100.0, 0.0)) / 200 <= 0.08


def test_paths_join_where_they_cross_or_touch_and_a_bridge_crosses_the_water():
    river = ground(lambda x, z: np.minimum(np.abs(x - 50) / 4 - 2, 3))
    crossing = PathBrief("crossing", ((-50, -80), (-50, 80)))
    touching = PathBrief("touching", ((-10, -90), (-10, -3)), width_m=3.0)
    park = build_park(Brief(heights=river, paths=(ROAD, crossing, touching), places=(SPOT,)))
    route = park.land.paths.route((-50, 80), (-10, -90))
    assert np.linalg.norm(np.diff(route, axis=0), axis=1).sum() == pytest.approx(210, abs=4)
    (bridge,) = park.land.bridges
    assert bridge.middle[:, 0].min() < 42 < 58 < bridge.middle[:, 0].max()
    assert park.land.heights.at(50.0, 0.0) < 0 < park.grounded((50, 0))[1]


def test_places_stand_where_they_are_put_and_face_the_path_unless_they_are_turned():
    places = (
        PlaceBrief("ski-hut", "lodge", (-50, 40)),
        PlaceBrief("mill", "windmill", (50, 50), heading_rad=math.pi / 2, title="Old Mill"),
    )
    park = build_park(Brief(heights=FLAT, paths=(ROAD,), places=places, start=(61, 9)))
    assert set(park.places) == {"ski-hut", "mill"}
    hut, mill = park.places["ski-hut"].site, park.places["mill"].site
    assert (hut.title, hut.spot.xz) == ("Ski Hut", (-50, 40))
    assert math.cos(hut.spot.heading_rad) == pytest.approx(-1, abs=0.01)
    assert (mill.title, mill.spot.heading_rad) == ("Old Mill", math.pi / 2)
    assert math.dist(park.start.xz, (61, 0)) < 4


def test_a_path_that_is_drawn_to_the_middle_of_a_place_stops_at_its_gate():
    lodge = PlaceBrief("lodge", "lodge", (100, 0))
    park = build_park(Brief(heights=FLAT, paths=(ROAD,), places=(lodge,)))
    site = park.places["lodge"].site
    furthest_m = max(path.points[:, 0].max() for path in park.land.paths.paths)
    assert furthest_m == pytest.approx(100 - site.plan.clearing_m[1], abs=2)


def test_with_only_heights_the_places_that_fit_stand_on_the_dry_land():
    island = ground(lambda x, z: 6 - np.hypot(x - 40, z) / 25, side_m=512)
    park = build_park(Brief(heights=island))
    assert {"central-plaza", "obelisks"} <= set(park.places)
    assert all(math.dist(site.spot.xz, (40, 0)) < 150 for site in park.sites)


def test_the_smallest_ground_still_has_somewhere_to_ride_to():
    assert build_park(Brief(heights=ground(lambda x, z: 3.0, side_m=100))).places


def test_the_key_tells_one_park_from_another():
    briefs = [Brief(seed, FLAT, (ROAD,), (SPOT,)) for seed in (1, 2)]
    assert build_park(briefs[0]).key != build_park(briefs[1]).key


def place(name="hut", kind="lodge", xz=(0, 50)):
    return PlaceBrief(name, kind, xz)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"places": (place(xz=(500, 0)),)}, 'place "hut" is off the map'),
        ({"places": (place(xz=(0, 120)),)}, 'clearing of place "hut" is off the map'),
        ({"places": (place(xz=(math.nan, 0)),)}, 'place "hut" is off the map'),
        ({"places": (place(), place("den", xz=(9, 55)))}, '"den" overlaps place "hut"'),
        ({"places": (place(), place(xz=(60, 60)))}, 'two places are named "hut"'),
        ({"places": (place(kind="loge"),)}, 'unknown kind "loge". Did you mean "lodge"'),
        ({"places": (place("park"),)}, 'cannot be named "park"'),
        ({"places": (place(xz=(0, 0)),)}, 'path "road" runs through place "hut"'),
        ({"places": (place(),) * 101}, "101 places"),
        ({"paths": (PathBrief("far", ((0, 0), (0, 900))),)}, 'path "far" is off the map'),
        ({"paths": (PathBrief("dot", ((5, 5), (5, 5))),)}, 'path "dot" needs two points'),
        ({"paths": (PathBrief("none", ()),)}, 'path "none" needs two points'),
        ({"paths": (PathBrief("wide", ROAD.points, 80),)}, 'path "wide" is 80 m wide'),
        ({"paths": (PathBrief("long", ROAD.points * 200),)}, 'path "long" takes the paths past'),
        ({"paths": (ROAD, PathBrief("lone", ((0, 50), (60, 50))))}, '"lone" is not connected'),
        ({"heights": ground(lambda x, z: -1.0)}, "under water"),
        ({"heights": ground(lambda x, z: math.nan)}, "must be numbers"),
        ({"heights": ground(lambda x, z: 3.0, side_m=5000)}, "5000 m across"),
        (
            {"heights": ground(lambda x, z: 30 - z), "places": (place(xz=(0, 80)),)},
            '"hut" is under',
        ),
        ({"start": (0, 900)}, "the start is off the map"),
        ({"seed": -1}, "the seed"),
    ],
)
def test_what_cannot_be_built_is_refused_by_name(given, message):
    with pytest.raises(BriefError, match=message):
        build_park(Brief(**{"heights": FLAT, "paths": (ROAD,), **given}))
