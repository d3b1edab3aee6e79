"""A wall stands across the view, 40 m ahead: 20 m wide and 8 m high, with a slit at x = 5."""

from contextlib import closing

import numpy as np
import pytest

from wall_renderer.doorways.masks import Masks
from wall_renderer.drawing.camera import Camera, Pane
from wall_renderer.drawing.occluders import Occluders
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.offscreen import Offscreen
from wall_renderer.gpu.textures import Target

SIZE = (700, 400)


def pane_at(x=0.0, locale="park"):
    camera = Camera(np.array([x, 2.0, 0.0]), np.array([x, 1.0, -10.0]), 0.9, locale)
    return Pane(camera, 50, 30, 640, 360)


@pytest.fixture(scope="module")
def occluders():
    with closing(Offscreen()):
        pane, masks = pane_at(), Masks()
        Target(SIZE).begin()
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glViewport(pane.left, SIZE[1] - pane.top - pane.height, pane.width, pane.height)
        for left, right in ((-10, 4.9), (5.1, 10)):
            corners = [(x, y, -40, 1) for x, y in ((left, 0), (right, 0), (right, 8), (left, 8))]
            clip = corners @ pane.matrix.T
            masks.seal(clip[:, :3] / clip[:, 3:])
        return Occluders.of(pane, SIZE[1])


def hides(occluders, centre, pane):
    assert occluders.serve(pane)
    return occluders.hide(np.array([centre], dtype=float), np.full((2, 1), 2.0))[0]


@pytest.mark.parametrize(
    ("centre", "hidden"),
    [
        ((-4, 6, -80), True),
        ((-40, 22, -400), True),
        ((-2, 4, -25), False),  # before it
        ((-19, 6, -80), False),  # past its end
        ((-4, 13, -80), False),  # over its top
        ((10, 6, -80), False),  # through the slit
        ((-300, 6, -80), False),  # outside the old picture
    ],
)
def test_only_what_is_wholly_behind_the_wall_is_hidden(occluders, centre, hidden):
    assert hides(occluders, centre, pane_at()) == hidden


def test_what_a_step_aside_would_reveal_is_not_hidden(occluders):
    assert hides(occluders, (-84, 22, -400), pane_at())
    assert not hides(occluders, (-84, 22, -400), pane_at(-1.8))


def test_they_do_not_serve_after_a_cut_or_a_door(occluders):
    assert not occluders.serve(pane_at(30.0))
    assert not occluders.serve(pane_at(locale="lodge"))
