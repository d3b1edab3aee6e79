"""Draws the sky, the lake and the fountain's spray."""

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Y_AXIS
from park_world import Park, PropKind
from park_world.land import WATER_LEVEL_M
from wall_renderer.drawing.camera import Pane
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.geometry import Geometry
from wall_renderer.gpu.programs import Program, Unit
from wall_renderer.gpu.textures import Texture
from wall_renderer.palette import Colour
from wall_renderer.scenery.distance import SKY_TOP_RAD, paint_sky
from wall_renderer.scenery.landmarks import FOUNTAIN_JETS
from wall_renderer.scenery.layout import prop_copies
from wall_renderer.scenery.shapes import circle, faces, quilt


def _square_triangles(squares: int) -> NDArray[np.intp]:
    return np.arange(4 * squares).reshape(-1, 4)[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3)


class SkyPainter:
    def __init__(self, seed: int) -> None:
        self._program = Program("sky.vert", "sky.frag")
        Texture(paint_sky(seed), repeat=True).bind(Unit.SKY)
        sides = 24
        elevations = np.array([-np.pi / 2, 0, 0.25, 0.5, 0.75, SKY_TOP_RAD, np.pi / 2])[
            :, None, None
        ]
        directions = circle(sides)[::-1] * np.cos(elevations) + np.sin(elevations) * Y_AXIS
        uvs = np.stack(np.meshgrid(np.linspace(0, 1, sides + 1), elevations / SKY_TOP_RAD), axis=-1)
        attributes = [quilt(directions).reshape(-1, 3), quilt(uvs).reshape(-1, 2)]
        self._dome = Geometry(attributes, _square_triangles(sides * (len(elevations) - 1)))

    def draw(self) -> None:
        """Last, so that only what shows of it is shaded."""
        self._program.use()
        self._dome.draw()


class LakePainter:
    def __init__(self, park: Park) -> None:
        self._program = Program("water.vert", "water.frag")
        shore = park.land.shore
        # It reaches a little way under the bank, which is what gives the lake its outline.
        edge = np.array([shore.beside(at_m, -3.0) for at_m in np.arange(0, shore.length_m, 8.0)])
        rim = np.insert(edge, 1, WATER_LEVEL_M, axis=1)
        middle = np.broadcast_to(rim.mean(axis=0), rim.shape)
        fan = faces(np.stack([middle, rim, np.roll(rim, -1, axis=0)], axis=1), Colour.SHALLOWS)
        self._surface = Geometry([fan.positions], fan.triangles)
        self._blank = Program("water.vert", "silhouette.frag")
        self._query = int(np.ravel(gl.glGenQueries(1))[0])

    def visible_share(self, pane: Pane) -> float:
        """How much of the pane is lake that nothing drawn so far hides."""
        self._blank.use()
        gl.glColorMask(False, False, False, False)
        gl.glDepthMask(False)
        gl.glBeginQuery(gl.GL_SAMPLES_PASSED, self._query)
        self._surface.draw()
        gl.glEndQuery(gl.GL_SAMPLES_PASSED)
        gl.glDepthMask(True)
        gl.glColorMask(True, True, True, True)
        passed = int(gl.glGetQueryObjectuiv(self._query, gl.GL_QUERY_RESULT))
        return passed / max(int(gl.glGetIntegerv(gl.GL_SAMPLES)), 1) / (pane.width * pane.height)

    def draw(self, reflection: float) -> None:
        """With no `reflection`, it mirrors a plain sky."""
        self._program.use(reflection=reflection)
        self._surface.draw()


class SprayPainter:
    def __init__(self, park: Park) -> None:
        self._program = Program("spray.vert", "spray.frag")
        rng = np.random.default_rng(0)
        drops = np.array(
            [
                (
                    *(fountain + outward * jet.out_m + (0, jet.height_m, 0)),
                    *(outward * jet.out_m_s + (0, jet.up_m_s, 0) + rng.normal(0, 0.035, 3)),
                    jet.flight_s,
                    (drop + rng.random()) / jet.drops,
                )
                for fountain in prop_copies(park, PropKind.FOUNTAIN)[:, 0, :3]
                for jet in FOUNTAIN_JETS
                for outward in circle(jet.count)[:-1]
                for drop in range(jet.drops)
            ]
        ).repeat(4, axis=0)
        corners = np.resize([(-1, -1), (1, -1), (1, 1), (-1, 1)], (len(drops), 2))
        attributes = [drops[:, :3], drops[:, 3:7], np.column_stack([corners, drops[:, 7]])]
        self._drops = Geometry(attributes, _square_triangles(len(drops) // 4))

    def draw(self) -> None:
        self._program.use()
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glDisable(gl.GL_CULL_FACE)
        gl.glDepthMask(False)
        self._drops.draw()
        gl.glDepthMask(True)
        gl.glDisable(gl.GL_BLEND)
