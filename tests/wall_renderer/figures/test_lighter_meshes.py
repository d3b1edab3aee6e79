"""Distant figures lose triangles, and nobody waits for that."""

import threading
from concurrent.futures import Future
from contextlib import closing

import numpy as np

from avatars_hanim import cast_figure
from tests.network_layer.loopback import PATIENCE_S, eventually
from tests.wall_renderer.figures.stage import pane
from wall_renderer.drawing.figures import models
from wall_renderer.viewing.people.outfits import Stance, fit_out, lighten, stand_in
from wall_renderer.viewing.people.wardrobe import Wardrobe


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
        eventually(lambda: all(outfit.model.levels[1:] for outfit in frame("guide", "chef")))


def test_a_distant_figure_looks_the_same_with_far_fewer_triangles(stage):
    full, stance = fit_out(cast_figure("waiter")), Stance(np.zeros(3), 0.4, {})
    light, count = lighten(full), full.model.figure.triangle_count
    for away_m, most in ((1.5, count), (3, 6000), (8, 3000), (16, 1200), (30, 450)):
        view = pane((0, 1, away_m), (0, 1, 0))
        before, after = (stage.picture([(outfit, stance)], view) for outfit in (full, light))
        assert 0.9 * most < stage.triangles <= most
        assert np.abs(after - before).sum() < 0.25 * (255 - before).sum()


def test_a_visitor_is_fitted_out_before_a_crowd_that_was_asked_for_first(monkeypatch):
    order, may_finish = [], threading.Event()

    def slow_fit_out(figure, vehicle):
        order.append(figure.name)
        may_finish.wait(2 * PATIENCE_S)
        return fit_out(figure, vehicle)

    monkeypatch.setattr("wall_renderer.viewing.people.wardrobe.fit_out", slow_fit_out)
    crowd = ("guide", "chef", "waiter")
    with closing(Wardrobe(Cast())) as wardrobe:

        def frame(*visitors):
            outfits = [wardrobe.outfit(name, None, may_wait=True) for name in crowd]
            outfits += [wardrobe.outfit(name, None) for name in visitors]
            wardrobe.tidy()
            return outfits

        eventually(lambda: frame() and order)
        frame("child")
        may_finish.set()
        eventually(lambda: stand_in() not in frame("child"))
    assert order == [cast_figure(name).name for name in ("guide", "child", "chef", "waiter")]
