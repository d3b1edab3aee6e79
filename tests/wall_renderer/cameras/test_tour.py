"""The tour that an idle wall gives, and the stage's camera."""

import math
from dataclasses import replace

import numpy as np
import pytest

from network_layer import Motion, Parent
from park_world import Plant, default_park
from tests.park_world.yard import site, yard
from tests.wall_renderer.grounds import FLOOR_M, GROUNDS
from wall_renderer.cameras.sightlines import in_sight
from wall_renderer.cameras.stage import StageCamera
from wall_renderer.cameras.tour import Tour
from wall_renderer.cameras.tracks import Track
from wall_renderer.drawing.camera import Pane


def eyes_of(stop):
    return np.array([stop.camera(share, 16 / 9).eye for share in np.linspace(0, 1, 100)])


def test_the_tour_moves_slowly_and_cuts_only_in_the_dark():
    tour, frames = Tour(GROUNDS), []
    for _ in range(30 * 30):
        frames.append((tour.camera(16 / 9, 1 / 30), tour.veil))
    cameras, veils = zip(*frames, strict=True)
    speeds_m_s = 30 * np.linalg.norm(np.diff([camera.eye for camera in cameras], axis=0), axis=1)
    assert veils[0] == 0 and np.abs(np.diff(veils)).max() < 0.06
    assert all(veils[n] > 0.99 for n in np.flatnonzero(speeds_m_s > 1.5))
    assert speeds_m_s.min() > 0.05
    assert [cameras[n].locale for n in (0, 450, -1)] == ["park", "shed", "park"]


def test_a_move_keeps_out_of_the_leaves_of_a_tree_that_is_in_its_way():
    usual = eyes_of(Tour(GROUNDS).stops[0])
    x, _, z = usual[0] + 0.8 * (usual[0] - usual[-1]) / math.dist(usual[0], usual[-1])
    wooded = replace(GROUNDS, plants={**GROUNDS.plants, Plant.POPLAR: np.array([(x, z, 0, 1.0)])})
    assert np.hypot(*(eyes_of(Tour(wooded).stops[0])[:, ::2] - (x, z)).T).min() > 2.0


def test_a_place_at_the_foot_of_a_hill_is_not_seen_from_under_the_ground():
    park = yard(site(), lift=lambda x, z: 8.0 * (z > -84))
    (stop,) = Tour(park).stops
    x, y, z = eyes_of(stop).T
    assert (y > park.land.heights.at(x, z) + 0.5).all()


def test_a_park_with_no_places_is_toured_from_its_start():
    bare = yard()
    assert math.dist(Tour(bare).camera(1.0, 0.0).eye, bare.start.position) < 6.0


@pytest.mark.long
def test_the_tour_visits_every_place_and_stays_clear_of_all_that_is_solid():
    park = default_park()
    stops = Tour(park).stops
    assert {(p.name, p.locale) for p in park.places.values()} <= {
        (s.place.name, s.locale) for s in stops
    }
    for stop in stops:
        eyes, locale = eyes_of(stop), park.locales[stop.locale]
        assert locale.clearance_m(eyes).min() > 0.3, stop.place.name
        assert not (0 < (eyes[:, 1] - locale.ground_m(eyes)).min() < 0.5), stop.place.name


@pytest.mark.parametrize("size", [(512, 720), (1280, 720)])
@pytest.mark.parametrize(
    ("x", "z", "heading_rad"), [(6, 0, 1.5), (5, -3.5, math.pi), (8, -3.8, 0.0), (1, -4, -2.4)]
)
def test_a_stage_indoors_shows_a_figure_whole_even_facing_a_wall_or_pillar(x, z, heading_rad, size):
    track = Track(GROUNDS, Motion((x, FLOOR_M, z), heading_rad, parent=Parent("shed")))
    stage = StageCamera(GROUNDS, track, 1.7)
    for _ in range(30):
        camera = stage.follow(GROUNDS, track, 1.7, size[0] / size[1], 0.1)
    # Raised fingertips are a quarter above the head.
    feet_and_hands = track.position + np.array([(0, 0, 0), (0, 1.25 * 1.7, 0)])
    assert np.ptp(Pane(camera, 0, 0, *size).pixels(feet_and_hands)[:, 1]) > 0.65 * size[1]
    assert in_sight(GROUNDS, camera.locale, camera.eye, (x, FLOOR_M + 1.2, z), "shed")
    assert GROUNDS.locales["shed"].clearance_m(camera.eye) > 0.25
