from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from tests.wall_renderer.outdoors.dale import (
    LAKE,
    LAMP,
    LEVEL_M,
    OAK,
    PATH_HALF_WIDTH_M,
    PATH_Z,
    PIT,
    Easel,
    dale,
)
from wall_renderer.drawing.scene import BEST, SOFTWARE
from wall_renderer.drawing.sunlight import moon_in_sky, outdoor_lighting
from wall_renderer.gpu.offscreen import Offscreen

BOTH_WAYS = pytest.mark.parametrize("quality", [SOFTWARE, BEST], ids=["software", "best"])


@pytest.fixture(scope="module")
def shared():
    with closing(Offscreen()) as screen:
        yield screen, Easel(dale(), SOFTWARE)


@pytest.fixture
def easel(shared):
    screen, easel = shared
    screen.make_current()
    easel.set_quality(SOFTWARE)
    return easel


def above(point, up_m=22.0):
    return np.add(point, (0.0, up_m, 0.6 * up_m)), point


def under_the_crown(hour):
    to_sun = outdoor_lighting(hour).to_sun
    return OAK - to_sun * (1, 0, 1) * 6.5 / to_sun[1]


def test_wheels_touch_the_ground_that_is_drawn(easel):
    points = easel.draw((-30, 19, 40), (-30, 10, 55)).points().reshape(-1, 3)
    x, y, z = points[np.hypot(points[:, 0] + 30, points[:, 2] - 40) < 28].T

    assert len(x) > 20_000
    assert np.abs(y - easel.park.land.heights.at(x, z)).max() < 0.01


@pytest.mark.parametrize("detail", [0.3, 0.9, 2.2])
def test_no_sky_shows_through_the_hills(easel, detail):
    easel.set_quality(replace(SOFTWARE, detail=detail))
    for x in np.linspace(-140, 140, 7):
        points = easel.draw((x, 70, -20), (0.3 * x, 0, 60), fov_rad=0.8).points()
        assert np.linalg.norm(points, axis=2).max() < 700


def test_the_hills_never_jump_as_the_camera_moves(easel):
    def heights_m(camera_z):
        eye = (-60, 400, camera_z)
        points = easel.draw(eye, (-60, 10, 90), fov_rad=0.1).points()
        middle = points[np.hypot(points[..., 0] + 60, points[..., 2] - 90) < 12]
        return np.percentile(middle[:, 1], (2, 50, 98))

    seen = np.array([heights_m(z) for z in np.arange(-110, 60, 2.0)])

    assert np.ptp(seen, axis=0).max() > 1.5  # The levels do differ.
    assert np.abs(np.diff(seen, axis=0)).max() < 0.7


@pytest.mark.parametrize("camera_z", [60, 0, -80, -155])
def test_no_bank_covers_a_clearing_from_any_distance(easel, camera_z):
    centre = PIT.spot.position
    points = easel.draw((21, 500, camera_z), centre, fov_rad=0.06).points()
    within = np.abs(points - centre)[..., ::2].max(axis=2) < 8.5

    assert within.sum() > 2000
    assert points[within][:, 1].max() < centre[1] + 0.4  # Depths are this coarse so far away.


@BOTH_WAYS
def test_a_path_is_drawn_where_wheels_find_it(easel, quality):
    easel.set_quality(quality)
    easel.draw(*above((-80, LEVEL_M, PATH_Z), 9))
    for side in (-1, 1):
        on, off = (
            easel.colour_at((-80, LEVEL_M, PATH_Z + side * (PATH_HALF_WIDTH_M + beyond_m)))
            for beyond_m in (-0.35, 0.35)
        )
        assert on[0] > on[1]
        assert off[0] < off[1]


def test_grass_grows_on_turf_but_not_on_a_path_or_in_a_clearing(easel):
    easel.set_quality(BEST)

    def tallest_m(centre, within_m):
        points = easel.draw(*above(centre, 5), grass=True).points()
        return (
            points[np.abs(points - centre)[..., ::2].max(axis=2) < within_m][:, 1].max() - centre[1]
        )

    assert tallest_m((-80, LEVEL_M, -60), 2.0) > 0.1
    assert tallest_m((-80, LEVEL_M, PATH_Z), 1.8) < 0.01
    assert tallest_m(PIT.spot.position, 3.0) < 0.01


@BOTH_WAYS
@pytest.mark.parametrize("hour", [8.5, 16.5])
def test_a_tree_shades_the_side_away_from_the_sun(easel, quality, hour):
    easel.set_quality(quality)
    easel.draw(*above(OAK, 30), hour)
    shaded = under_the_crown(hour)

    assert easel.colour_at(shaded)[1] < 0.85 * easel.colour_at(2 * np.array(OAK) - shaded)[1]


def test_shadows_that_are_drawn_a_tile_at_a_time_catch_up_with_the_sun(easel):
    wanted = easel.draw(*above(OAK, 30), 16.5).colour_at(under_the_crown(16.5))
    easel.draw(*above(OAK, 30), 8.5)
    greens = [
        easel.draw(*above(OAK, 30), 16.5, complete=False).colour_at(under_the_crown(16.5))[1]
        for _ in range(20)
    ]

    assert greens[0] > wanted[1] + 15
    assert greens[-1] == pytest.approx(wanted[1], abs=4)


def test_a_lone_tree_keeps_its_size_from_every_distance(easel):
    def area_m2(away_m):
        middle = np.add(OAK, (0, 6, 0))
        eye, fov_rad = middle - (away_m, 0, 0), 2 * np.arctan(9 / away_m)
        points = easel.draw(eye, middle, fov_rad=fov_rad).points()
        return ((np.abs(points[..., 0] - OAK[0]) < 6) & (points[..., 1] > 3)).sum() * 0.1**2

    areas_m2 = np.array([area_m2(away_m) for away_m in 16 * 1.05 ** np.arange(50)])

    assert areas_m2.min() > 0.7 * areas_m2.max()
    assert np.abs(np.diff(np.log(areas_m2))).max() < 0.12


@BOTH_WAYS
def test_a_lamp_makes_a_warm_pool_only_at_night(easel, quality):
    easel.set_quality(quality)

    def under_and_beside(hour):
        easel.draw(*above(LAMP), hour)
        return easel.colour_at(LAMP), easel.colour_at(np.add(LAMP, (17, 0, 0)))

    under, beside = under_and_beside(23.0)
    assert under[0] > 2 * beside[0]
    assert beside[2] > beside[0]
    assert beside.max() > 60  # A rider still sees the way.
    under, beside = under_and_beside(12.5)
    assert under[0] < 1.3 * beside[0]


def test_the_lake_is_level_and_mirrors_the_moon(easel):
    to_moon = moon_in_sky(23.0)
    eye = np.add(LAKE, (0, 3, 0))
    image = eye + to_moon * (1, -1, 1) * 3 / to_moon[1]
    points = easel.draw(eye, image, 23.0).points()
    water = np.hypot(points[..., 0] - LAKE[0], points[..., 2] - LAKE[2]) < 24

    assert np.abs(points[water][:, 1]).max() < 0.01
    middle, side = (easel.picture[70:110, first : first + 30].mean() for first in (145, 20))
    assert middle > 1.5 * side


def test_a_day_passes_with_no_flash(easel):
    """Each step is 0.08 hours: five seconds of the usual day."""
    hours = np.concatenate([np.arange(4, 7, 0.08), np.arange(18, 21.2, 0.08)])
    view = ((0, 5, -60), (-50, 5, -60))
    means = np.array([easel.draw(*view, hour, complete=False).picture.mean() for hour in hours])
    steps = np.abs(np.diff(means))[np.diff(hours) < 0.1]

    assert means.max() > 1.7 * means.min()
    assert steps.max() < 0.035 * 255


@pytest.mark.long
@pytest.mark.parametrize(("side_m", "cells"), [(100, 32), (100, 512), (4096, 32), (4096, 1024)])
def test_bare_parks_of_any_size_reach_the_horizon(side_m, cells):
    with closing(Offscreen()):
        easel = Easel(dale(side_m, cells, planted=False), SOFTWARE)
        for corner in (-0.49 * side_m, 0.0, 0.49 * side_m):
            points = easel.draw((corner, 30, corner), (10, 30, -10), grass=True).points()
            below_horizon = points[len(points) // 2 :]
            assert np.linalg.norm(below_horizon - easel.pane.camera.eye, axis=2).max() < 3500
