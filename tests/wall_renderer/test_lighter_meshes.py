"""Distant figures lose triangles, and nobody waits for that."""

import threading
from concurrent.futures import Future
from contextlib import closing

import numpy as np
import pytest

from avatars_hanim import cast_figure
from park_world import default_park
from tests.network_layer.loopback import PATIENCE_S, eventually
from wall_renderer.drawing import models
from wall_renderer.drawing.camera import Camera, Pane
from wall_renderer.drawing.renderer import Renderer
from wall_renderer.drawing.scene import SOFTWARE, Scene
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.offscreen import Offscreen
from wall_renderer.viewing.outfits import Stance, embody, fit_out, lighten, stand_in
from wall_renderer.viewing.wardrobe import Wardrobe

PARK = default_park()
SIZE = (640, 360)


class Cast:
    """In place of `Figures`. The one called "late" never arrives."""

    def get(self, name):
        return None if name == "late" else cast_figure(name)

    def load(self, name):
        return Future()


def test_no_figure_waits_for_lighter_meshes_and_each_gets_them_later(monkeypatch):
    started, may_finish, lighter = threading.Event(), threading.Event(), models.lighter

    def slow_lighter(figure, triangles):
        started.set()
        may_finish.wait(2 * PATIENCE_S)
        return lighter(figure, triangles)

    monkeypatch.setattr(models, "lighter", slow_lighter)
    with closing(Wardrobe(Cast())) as wardrobe:

        def frame(*names):
            outfits = [wardrobe.outfit(name, None) for name in names]
            wardrobe.tidy()
            return outfits

        eventually(lambda: frame("guide", "late")[0] is not stand_in())
        assert not started.wait(0.1)
        eventually(lambda: frame("guide") and started.is_set())
        eventually(lambda: stand_in() not in frame("guide", "chef"))
        may_finish.set()
        eventually(lambda: all(outfit.model.lighter for outfit in frame("guide", "chef")))


@pytest.fixture(scope="module")
def renderer():
    with closing(Offscreen()):
        yield Renderer(PARK, SOFTWARE, SIZE)


def photograph(renderer, outfit, away_m):
    """The picture, and how many triangles went into it."""
    position = np.array(PARK.start.position)
    camera = Camera(np.add(position, (0, 1, away_m)), np.add(position, (0, 1, 0)), 0.9)
    bodies = (embody(outfit, Stance(position, 0.4, {}), PARK),) if outfit else ()
    query = int(np.ravel(gl.glGenQueries(1))[0])
    gl.glBeginQuery(gl.GL_PRIMITIVES_GENERATED, query)
    renderer.draw(Scene(SIZE, 0.0, (Pane(camera, 0, 0, *SIZE),), bodies))
    gl.glEndQuery(gl.GL_PRIMITIVES_GENERATED)
    triangles = int(gl.glGetQueryObjectuiv(query, gl.GL_QUERY_RESULT))
    return np.asarray(renderer.target.picture()).astype(int), triangles


def test_a_distant_figure_looks_the_same_with_far_fewer_triangles(renderer):
    full = fit_out(cast_figure("waiter"))
    outfits, count = (None, full, lighten(full)), full.model.figure.triangle_count
    for away_m, least, most in ((3, count, 1.2 * count), (8, 4000, 6000), (16, 1500, 3000)):
        (empty, park), (before, _), (after, drawn) = (
            photograph(renderer, outfit, away_m) for outfit in outfits
        )
        assert least < drawn - park <= most  # its shadow takes some too
        assert np.abs(after - before).sum() < 0.2 * np.abs(empty - before).sum()
