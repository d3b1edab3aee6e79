"""Draws the trees and buildings: each look once, for all the copies in view that need it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats
from wall_renderer.drawing.camera import Pane
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.geometry import Geometry
from wall_renderer.gpu.programs import Program, Unit
from wall_renderer.gpu.textures import Texture
from wall_renderer.scenery.layout import Group
from wall_renderer.scenery.shapes import Look, Shape, join

MOST_LOOKS = 3
Batches = list[tuple[int, NDArray[np.float32]]]  # a look's number, and its copies


def load_shape(shape: Shape) -> Geometry:
    paint = (np.clip(np.column_stack([shape.colours, shape.sway]), 0, 1) * 255).astype(np.uint8)
    return Geometry([shape.positions, shape.normals, paint, shape.cards], shape.triangles)


def _sphere(look: Look) -> tuple[float, float]:
    """The height of its centre, which stays put as a copy turns, and its radius."""
    shape = join(shape for shape in (look.solid, look.foliage) if shape)
    height_m = float(shape.positions[:, 1].min() + shape.positions[:, 1].max()) / 2
    reach_m = np.linalg.norm(shape.positions - (0, height_m, 0), axis=1)
    return height_m, float((reach_m + np.hypot(*shape.cards[:, :2].T)).max())


class CopyPainter:
    def __init__(self, groups: Sequence[Group], sprites: Texture) -> None:
        self._sprites = sprites
        self._solid_program = Program("scenery.vert", "solid.frag")
        self._card_program = Program("scenery.vert", "cards.frag", "CARDS")
        self._solids: dict[int, Geometry] = {}
        self._foliage: dict[int, Geometry] = {}
        limits_m = np.zeros((len(groups), MOST_LOOKS))
        for number, group in enumerate(groups):
            for level, look in enumerate(group.looks):
                limits_m[number, level:] = look.within_m
                for loaded, shape in ((self._solids, look.solid), (self._foliage, look.foliage)):
                    if shape:
                        loaded[number * MOST_LOOKS + level] = load_shape(shape.welded())
        counts = [len(group.copies) for group in groups]
        self._group = np.repeat(np.arange(len(groups)), counts)
        self._copies = np.concatenate([group.copies for group in groups]).astype(np.float32)
        self._limits_m = limits_m[self._group].T.copy()
        spheres = np.array([_sphere(group.looks[0]) for group in groups])[self._group]
        self._lifts_m, self._radii_m = spheres.T * self._copies[:, 0, 3]
        self._casts_shadow = np.repeat([group.casts_shadow for group in groups], counts)
        self._moving = [
            (np.flatnonzero(self._group == number), group.copies, group.motion)
            for number, group in enumerate(groups)
            if group.motion
        ]
        self.move(0.0)

    def move(self, time_s: float) -> None:
        for rows, at_rest, motion in self._moving:
            self._copies[rows] = motion(at_rest, time_s)
        self._centres: Floats = self._copies[:, 0, :3].astype(np.float64)
        self._centres[:, 1] += self._lifts_m

    def in_view(self, pane: Pane, detail: float, least_rad: float = 0.0) -> Batches:
        """Nearest first. `least_rad` leaves out what looks smaller than that."""
        rows = np.flatnonzero(pane.sees(self._centres, self._radii_m))
        distances_m = pane.distances_m(self._centres[rows])
        levels = (distances_m > self._limits_m[:, rows] * detail).sum(axis=0)
        order = np.argsort(distances_m)
        shown = (levels < MOST_LOOKS) & (self._radii_m[rows] > least_rad * distances_m)
        order = order[shown[order]]
        return self._batches(rows[order], levels[order])

    def shadow_casters(self, centre: Floats, reach_m: float, as_seen_from_m: float) -> Batches:
        near = np.linalg.norm(self._centres - centre, axis=1) < reach_m
        levels = (as_seen_from_m > self._limits_m).sum(axis=0)
        rows = np.flatnonzero(self._casts_shadow & near & (levels < MOST_LOOKS))
        return self._batches(rows, levels[rows])

    def _batches(self, rows: NDArray[np.intp], levels: NDArray[np.intp]) -> Batches:
        looks = self._group[rows] * MOST_LOOKS + levels
        return [(look, self._copies[rows[looks == look]]) for look in dict.fromkeys(looks.tolist())]

    def draw(self, batches: Batches) -> None:
        self._solid_program.use()
        for look, copies in batches:
            if look in self._solids:
                self._solids[look].draw_instances(copies)
        self._card_program.use()
        self._sprites.bind(Unit.IMAGE)
        gl.glEnable(gl.GL_SAMPLE_ALPHA_TO_COVERAGE)
        for look, copies in batches:
            if look in self._foliage:
                self._foliage[look].draw_instances(copies)
        gl.glDisable(gl.GL_SAMPLE_ALPHA_TO_COVERAGE)
