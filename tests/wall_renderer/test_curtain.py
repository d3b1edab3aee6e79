"""The calm picture, the dark and the grid, over a plain picture and on a clock that is given."""

from itertools import pairwise

import numpy as np
import pytest

from network_layer.kinds.show import CLOSED, Show
from wall_renderer import Screen
from wall_renderer.gpu.textures import Target
from wall_renderer.projection.curtain import Curtain
from wall_renderer.projection.screen import ScreenSettings

SIZE = (160, 90)
RED = np.array([255, 0, 0])


@pytest.fixture
def frames():
    """Gives the pictures of some tenths of a second."""
    with Screen(ScreenSettings(SIZE, headless=True)) as screen:
        curtain, park, clock = Curtain(screen), Target(SIZE), iter(np.arange(1, 99, 0.1))
        park.begin((1, 0, 0, 1))
        curtain.follow(Show(), next(clock))

        def draw(show, count):
            pictures = []
            for _ in range(count):
                curtain.follow(show, next(clock))
                pictures.append(np.asarray(curtain.over(park).picture(), dtype=int))
            return pictures

        yield draw


def test_calm_covers_the_park_within_half_a_second_holds_still_and_lifts_slowly(frames):
    falling = frames(Show(calm=True), 12)
    calm = falling[4]
    assert all((picture == calm).all() for picture in falling[4:])
    assert calm.min() > 70 and calm.max() < 245  # no red, and nothing harsh
    lifting = [calm, *frames(Show(), 32)]
    assert max(np.abs(b - a).max() for a, b in pairwise(lifting)) < 16
    assert (lifting[-1] == RED).all()


def test_a_closed_hall_is_black_and_may_be_aligned_but_a_calm_one_may_not(frames):
    calm = frames(Show(calm=True), 5)[-1]
    assert (frames(Show(calm=True, aligning=True), 1)[0] == calm).all()
    assert not frames(Show(calm=True, hours=CLOSED), 21)[-1].any()
    grid = frames(Show(hours=CLOSED, aligning=True), 1)[0]
    assert np.median(grid) == 110 and grid.max() > 245
