"""Draws the ground, the plaza's paving, and the grass and flowers."""

from dataclasses import replace

import numpy as np
from PIL import Image

from character_data.rotations import Y_AXIS, Floats
from park_world import Park
from park_world.land import PATH_HALF_WIDTH_M
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.copies import CopyPainter, load_shape
from wall_renderer.drawing.scene import Quality
from wall_renderer.drawing.sunlight import bake_sunlight
from wall_renderer.drawing.view import View
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.geometry import Geometry
from wall_renderer.gpu.programs import Program, Unit
from wall_renderer.gpu.textures import Texture
from wall_renderer.scenery.ground import grain, ground_colours, terrain, undergrowth
from wall_renderer.scenery.paving import paint_paving
from wall_renderer.scenery.shapes import Shape, circle

SUN_MAP_PX = 3072
PAVING_PX = 1536
COARSER_BEYOND_M = np.array([28.0, 80.0])  # from the camera to the edge of a patch
UNDERGROWTH_REACH_M = 42.0
UNDERGROWTH_CELL_M = 8.0


class GroundPainter:
    """It bakes the shadows of `standing`, and leaves the ground's maps bound for every shader."""

    def __init__(self, park: Park, view: View, standing: CopyPainter, quality: Quality) -> None:
        heights, plaza = park.land.heights, park.land.plaza
        colours = ground_colours(park)
        self._terrain = terrain(park.land, colours)
        self._mesh = Geometry(self._terrain.attributes, self._terrain.triangles)
        self._firsts = np.cumsum([0, *self._terrain.counts[:-1]]) * len(self._terrain.centres)
        self._near_program = Program("ground.vert", "ground.frag")
        self._far_program = Program("ground.vert", "ground.frag", "FAR")
        for program in (self._near_program, self._far_program):
            program.use(path_half_width_m=PATH_HALF_WIDTH_M)

        middle = np.array([plaza.centre[0], park.ground_height(*plaza.centre), plaza.centre[1]])
        self._paving_mesh = _disc(middle, plaza.radius_m)
        self._paving_program = Program("ground.vert", "paving.frag")
        corner, side_m = (
            (middle[0] - plaza.radius_m, middle[2] - plaza.radius_m),
            2 * plaza.radius_m,
        )
        self._paving_program.use(square=(*corner, 1 / side_m))

        casters = standing.shadow_casters(middle, np.inf, as_seen_from_m=40)
        sun = bake_sunlight(view, standing, casters, heights.corner, heights.side_m, 0, SUN_MAP_PX)
        casters = standing.shadow_casters(middle, side_m, as_seen_from_m=0)
        plaza_sun = bake_sunlight(
            view, standing, casters, corner, side_m, middle[1], PAVING_PX // 2
        )
        paving = paint_paving(plaza.radius_m, PAVING_PX)
        paving.putalpha(plaza_sun.resize(paving.size, Image.Resampling.BILINEAR))
        self.undergrowth = UndergrowthPainter(undergrowth(park, colours))
        Texture(colours).bind(Unit.GROUND)
        for unit, pixels in ((Unit.SUN, sun), (Unit.PAVING, paving), (Unit.NOISE, grain())):
            texture = Texture(np.asarray(pixels), repeat=unit is Unit.NOISE)
            texture.make_mipmaps(fine=quality.fine_textures, sharpen=0.7)
            texture.bind(unit)

    def draw_paving(self) -> None:
        """First, so that the ground under it is never shaded."""
        self._paving_program.use()
        gl.glEnable(gl.GL_POLYGON_OFFSET_FILL)
        gl.glPolygonOffset(-1.0, -4.0)
        self._paving_mesh.draw()
        gl.glDisable(gl.GL_POLYGON_OFFSET_FILL)

    def draw(self, pane: Pane, detail: float) -> None:
        centres, counts = self._terrain.centres, self._terrain.counts
        patches = np.flatnonzero(pane.sees(centres, self._terrain.radius_m))
        distances_m = pane.distances_m(centres[patches])
        order = np.argsort(distances_m)
        levels = np.searchsorted(
            COARSER_BEYOND_M * detail + self._terrain.radius_m, distances_m[order]
        )
        firsts = self._firsts[levels] + patches[order] * counts[levels]
        for program, chosen in ((self._near_program, levels == 0), (self._far_program, levels > 0)):
            program.use()
            self._mesh.draw_ranges(firsts[chosen], counts[levels][chosen])


def _disc(middle: Floats, radius_m: float, sides: int = 72) -> Geometry:
    points = np.vstack([circle(sides) * radius_m, np.zeros(3)]) + middle
    rim = np.arange(sides)
    triangles = np.column_stack([np.full(sides, sides + 1), rim, rim + 1])
    return Geometry([points, np.broadcast_to(Y_AXIS, points.shape)], triangles)


class UndergrowthPainter:
    """Its triangles are sorted into square cells, of which only those nearby are drawn."""

    def __init__(self, plants: Shape) -> None:
        roots = plants.positions[plants.triangles[:, 0]]
        cells = np.floor(roots[:, ::2] / UNDERGROWTH_CELL_M) @ (1, 10_000)
        order = np.argsort(cells, kind="stable")
        _, self._firsts, self._counts = np.unique(
            cells[order], return_index=True, return_counts=True
        )
        self._centres = np.add.reduceat(roots[order], self._firsts) / self._counts[:, None]
        offsets = roots[order] - np.repeat(self._centres, self._counts, axis=0)
        self._radii_m = np.maximum.reduceat(np.linalg.norm(offsets, axis=1), self._firsts) + 1.0
        self._mesh = load_shape(replace(plants, triangles=plants.triangles[order]))
        self._program = Program("undergrowth.vert", "cards.frag")

    def draw(self, pane: Pane, detail: float, sprites: Texture) -> None:
        reach_m = UNDERGROWTH_REACH_M * detail
        near = pane.distances_m(self._centres) < reach_m + self._radii_m - 2.0
        cells = near & pane.sees(self._centres, self._radii_m)
        self._program.use(reach_m=reach_m)
        sprites.bind(Unit.IMAGE)
        gl.glEnable(gl.GL_SAMPLE_ALPHA_TO_COVERAGE)
        self._mesh.draw_ranges(self._firsts[cells], self._counts[cells])
        gl.glDisable(gl.GL_SAMPLE_ALPHA_TO_COVERAGE)
