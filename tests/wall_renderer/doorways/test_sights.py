"""The geometry of looking through the shed's door, which is 2 m wide and 2.2 m high."""

import gc
import math
import weakref
from dataclasses import replace

import numpy as np
import pytest

from tests.wall_renderer.grounds import FLOOR_M, GROUNDS, before_shed
from wall_renderer.drawing.camera import Camera, Pane
from wall_renderer.drawing.sights import sights


def pane_at(metres, aside_m=0.0, towards=(0, 0, -1), **more):
    eye = np.add(before_shed(metres, aside_m), (0, 1.1, 0))
    return Pane(Camera(eye, eye + towards, math.pi / 2), 0, 0, 1000, 1000, **more)


def test_a_point_in_the_shed_shows_where_it_would_if_the_shed_were_behind_its_door():
    (view,) = sights(GROUNDS, pane_at(5))
    # The inside is turned a quarter round: its +X leads in, and its +Z is the rider's right.
    points = np.array([(5, 1.1, 1.0), (5, 1.1, 2.1), (-1, 1.1, 0.0)]) + np.array([0, FLOOR_M, 0])
    ahead, behind_the_jamb, before_the_door = view.pixels(points)
    assert view.camera.locale == "shed"
    assert ahead == pytest.approx((500 + 500 * 1 / 10, 500))
    assert np.isnan([behind_the_jamb, before_the_door]).all()
    assert view.sees(points, 0.01).tolist() == [True, False, False]
    assert view.opening == pytest.approx((-0.2, -0.22, 0.2, 0.22))


def test_looking_through_its_doors_keeps_no_outdated_park_in_memory():
    park = replace(GROUNDS)  # as each change to the models makes
    assert sights(park, pane_at(5))
    outdoors = weakref.ref(park.outdoors)
    del park
    gc.collect()
    assert outdoors() is None


def test_a_door_shows_nothing_from_behind_or_to_a_turned_back():
    assert sights(GROUNDS, pane_at(-3, towards=(0, 0, 1))) == []
    assert sights(GROUNDS, pane_at(3, towards=(0, 0, 1))) == []


@pytest.mark.parametrize("metres", [0.0, 0.001, 0.01])
def test_an_eye_in_the_doorway_that_looks_along_it_sees_half_of_each_locale(metres):
    (view,) = sights(GROUNDS, pane_at(metres, towards=(1, 0, 0)))
    assert view.opening == pytest.approx((-1, -1, 0, 1), abs=0.011)


@pytest.mark.parametrize("lens", [(-1, -1, 1, 1), (0.2, -0.4, 1.0, 0.4)])
def test_what_is_far_beyond_a_door_seen_at_a_slant_is_not_cut_off(lens):
    (view,) = sights(GROUNDS, pane_at(2, aside_m=-1.2, lens=lens))
    eye, sill = view.camera.eye, np.array([0.0, FLOOR_M + 1.5, 0.3])
    clip = [view.matrix @ np.append(eye + (sill - eye) * far, 1) for far in (1.01, 10, 1000, 1001)]
    depths = [z / w for _, _, z, w in clip]
    assert -1 < depths[0] < depths[1] < depths[2] < depths[3] < 1


def test_two_projectors_show_the_two_halves_of_one_picture():
    whole, point = pane_at(20), np.add(before_shed(10, aside_m=4.0), (0, 3.1, 0))
    right = Pane(whole.camera, 500, 0, 500, 1000, lens=(0, -1, 1, 1))
    assert whole.pixels(point) == pytest.approx((700, 400))
    assert right.pixels(point) == pytest.approx((700, 400))
