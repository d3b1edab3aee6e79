"""Generated tracks, measured on the floors that bodies ride on."""

import math
from dataclasses import replace

import numpy as np
import pytest

from park_world.plans.places import place_plan
from park_world.plans.places.velodrome import TRACK, hall
from park_world.plans.places.velodrome.track import Track
from tests.park_world.yard import site, yard

G = 9.81
TRACKS = [TRACK, Track(250, 15, 44, 7), Track(333.33, 11, 60, 8), Track(170, 8, 34, 5)]


def hall_of(track):
    return yard(site(place_plan("velodrome").outside, hall(track))).locales["shed"]


@pytest.fixture(scope="module", params=TRACKS, ids=lambda track: f"{track.length_m:g} m")
def built(request):
    return request.param, hall_of(request.param)


def line_on_floor(track, locale, up_m):
    points = track.point(np.linspace(0, track.length_m, 2001), up_m)
    points[:, 1] = locale.ground_m(points * (1, 0, 1) + np.array([0, 9, 0]))
    return points


def test_a_lap_of_the_black_line_is_the_length_asked_for(built):
    track, locale = built
    line = line_on_floor(track, locale, 0.2)
    assert np.linalg.norm(np.diff(line, axis=0), axis=1).sum() == pytest.approx(
        track.length_m, abs=0.05
    )
    assert math.dist(track.point(0), track.point(track.length_m - 1e-6)) < 0.005


def test_the_infield_is_as_wide_as_asked_for(built):
    track, locale = built
    assert np.ptp(line_on_floor(track, locale, 0.0)[:, 2]) == pytest.approx(
        track.infield_width_m, abs=0.05
    )


def test_bends_are_banked_so_that_the_design_speed_needs_no_grip(built):
    track, locale = built
    apex_m = track.pursuit_lines_m[0] + track.length_m / 4
    one, two, three = track.point([apex_m - 5, apex_m, apex_m + 5])
    sides_m = math.dist(one, two) * math.dist(two, three) * math.dist(one, three)
    radius_m = sides_m / (2 * np.linalg.norm(np.cross(two - one, three - one)))
    neutral = math.degrees(math.atan(track.design_speed_m_s**2 / (G * radius_m)))
    for at_m, degrees in ((apex_m, neutral), (track.pursuit_lines_m[1], 13)):
        normal = locale.footing(track.spot(at_m, 2.5).position).normal
        assert math.degrees(math.acos(normal[1])) == pytest.approx(degrees, abs=0.3)


def test_riders_go_anticlockwise_and_ease_into_the_bends(built):
    track, _ = built
    turns = np.diff(track.heading_rad(np.linspace(0, track.length_m, 400, endpoint=False)))
    assert turns.min() >= -1e-9 and turns.sum() == pytest.approx(math.tau, abs=0.01)
    assert np.abs(np.diff(turns)).max() < 0.1 * turns.max()


@pytest.mark.parametrize("stride_m", [0.4, 3.0])
def test_bodies_keep_to_the_boards_all_round(built, stride_m):
    track, locale = built
    lanes_m = np.array([0.2, 2.0, track.width_m - 1.2])
    at = track.point(np.zeros(3), lanes_m)
    for along_m in np.arange(stride_m, track.length_m / 2, stride_m):
        wanted = track.point(np.full(3, along_m), lanes_m)
        at = locale.slide(at, (wanted - at)[:, ::2], 0.45)
        assert np.abs(at - wanted).max() < 0.04


@pytest.mark.parametrize("stride_m", [0.3, 60.0])
def test_a_body_that_charges_the_banking_climbs_it_and_is_held_by_the_rail(built, stride_m):
    track, locale = built
    along_m = np.linspace(0, track.length_m, 37)
    at = track.point(along_m, -2.0)
    for _ in range(math.ceil(11 / stride_m)):
        at = locale.slide(at, min(stride_m, 11) * track.outward(along_m)[:, ::2], 0.45)
    top = track.point(np.linspace(0, track.length_m, 4000), track.width_m)
    assert np.linalg.norm(at[:, None] - top, axis=2).min(axis=1).max() < 1.0
    assert locale.clearance_m(at).min() > 0.44


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("length_m", -200),
        ("length_m", 100),
        ("length_m", math.inf),
        ("design_speed_m_s", 30),
        ("design_speed_m_s", math.nan),
        ("infield_width_m", 70),
        ("infield_width_m", 0),
        ("width_m", 1),
    ],
)
def test_an_impossible_track_is_refused_by_name(name, value):
    with pytest.raises(ValueError, match=name):
        replace(TRACK, **{name: value})
