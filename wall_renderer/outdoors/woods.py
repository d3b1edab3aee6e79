"""Draws trees and shrubs: as meshes nearby, and further off as their portraits on cards."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from character_data.rotations import Y_AXIS, Z_AXIS, Floats
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.occluders import Occluders
from wall_renderer.drawing.scene import Quality
from wall_renderer.drawing.sunlight import Lighting
from wall_renderer.drawing.view import Sight, View
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.geometry import Geometry
from wall_renderer.gpu.programs import Program, Unit
from wall_renderer.gpu.textures import Target, Texture
from wall_renderer.outdoors.cards import Cards
from wall_renderer.outdoors.quads import cut_out
from wall_renderer.outdoors.sheets import Sheet, plant_flags
from wall_renderer.scenery.nature.stands import Scatter, Stand
from wall_renderer.scenery.nature.trees import Tree
from wall_renderer.scenery.shapes import join
from wall_renderer.scenery.sprites import ACROSS

LAYERS_GONE = (1.0, 0.62, 0.33)  # as shares of the reach of a tree's mesh
PORTRAIT_PX = 256
# Under this, a tree has its own colours, and a little shade beneath.
_STUDIO = Lighting(np.array(Y_AXIS), (0.0, 0.0, 0.0), (0.92,) * 3, (0.7,) * 3, night=0.0)


def _mesh(tree: Tree, layers: int) -> Geometry:
    """The finest layer comes first, and hides most of the rest before they are shaded."""
    parts = tree.layers[:layers][::-1]
    shape = join(parts)
    gone = np.repeat(LAYERS_GONE[: len(parts)][::-1], [len(part.positions) for part in parts])
    paint = np.rint(np.clip(np.column_stack([shape.colours, shape.sway]), 0, 1) * 255)
    attributes = [np.column_stack([shape.positions, gone]), shape.normals, paint.astype(np.uint8)]
    return Geometry([*attributes, shape.cards], shape.triangles)


class Woods:
    def __init__(
        self, trees: Sequence[Tree], stand: Stand, far: Scatter, sprites: Texture, view: View
    ) -> None:
        self._copies, self._spheres, self._sprites = stand.copies, stand.spheres, sprites
        self._x, self._z = stand.spheres[:, 0].copy(), stand.spheres[:, 2].copy()
        self._reach_m = float(stand.copies[:, 1, 1].max(initial=0))
        self._meshes = [
            _mesh(tree, layers + 1) for tree in trees for layers in range(len(LAYERS_GONE))
        ]
        self._far = Cards(far)
        self._program = cache(Program)
        self._casting = Program("outdoors/tree.vert", "outdoors/dapple.frag", "CASTING")
        self._portraits = self._paint_portraits(trees, view)

    def _paint_portraits(self, trees: Sequence[Tree], view: View) -> Sheet:
        sheet = Target((ACROSS * PORTRAIT_PX,) * 2)
        sheet.begin()
        gl.glEnable(gl.GL_DEPTH_TEST)
        self._program("outdoors/tree.vert", "outdoors/plant.frag").use()
        self._sprites.bind(Unit.IMAGE)
        view.lighting = _STUDIO
        for kind, tree in enumerate(trees):
            row, column = divmod(kind, ACROSS)
            gl.glViewport(column * PORTRAIT_PX + 2, row * PORTRAIT_PX + 2, *(PORTRAIT_PX - 4,) * 2)
            matrix = np.diag([1 / tree.half_width_m, 2 / tree.height_m, -0.05, 1.0])
            matrix[1, 3] = -1
            view.project(matrix, np.multiply(Z_AXIS, 1e3))
            copy = np.array([[(0, 0, 0, 1), (0, 0.4, 0.5, 0)]], dtype=np.float32)
            self._meshes[kind * len(LAYERS_GONE) + 1].draw_instances(copy)
        portraits = Sheet(sheet.pixels())
        sheet.free()
        return portraits

    def set_quality(self, quality: Quality) -> None:
        self._near_program, self._far_program = (
            self._program(f"outdoors/{name}.vert", "outdoors/plant.frag", *plant_flags(quality))
            for name in ("tree", "card")
        )
        self._portraits.set_quality(quality)

    def draw_near(self, pane: Pane, detail: float, leaves: Sheet) -> None:
        leaves.bind()
        self._near_program.use()
        with cut_out():
            self._draw(pane, pane.camera.eye, self._reach_m * detail, detail, np.inf)

    def draw_far(self, pane: Pane, detail: float, occluders: Occluders | None = None) -> None:
        self._far_program.use(detail=detail)
        self._portraits.bind()
        with cut_out():
            self._far.draw(pane, detail, occluders)

    def cast(self, sight: Sight, centre: Floats, reach_m: float, detail: float) -> None:
        """However far away a tree is, its coarsest layer casts a shadow."""
        self._casting.use()
        self._sprites.bind(Unit.IMAGE)
        self._draw(sight, centre, reach_m, detail, 0.8)

    def _draw(
        self, sight: Sight, centre: Floats, reach_m: float, detail: float, most_share: float
    ) -> None:
        x, _, z = centre.astype(np.float32)
        first, last = self._x.searchsorted(np.array([x - reach_m, x + reach_m], dtype=np.float32))
        rows = first + np.flatnonzero(np.abs(self._z[first:last] - z) < reach_m)
        spheres = self._spheres[rows]
        seen = sight.sees(spheres[:, :3], spheres[:, 3])
        copies, distances_m = self._copies[rows[seen]], sight.distances_m(spheres[seen, :3])
        shares = copies[:, 1, 1] = np.minimum(distances_m / (copies[:, 1, 1] * detail), most_share)
        layers = (shares < np.array(LAYERS_GONE)[:, None]).sum(axis=0)
        meshes = copies[:, 1, 3].astype(np.intp) * len(LAYERS_GONE) + layers - 1
        order = np.argsort(distances_m)
        order = order[layers[order] > 0]
        copies, meshes = copies[order], meshes[order]
        for mesh in dict.fromkeys(meshes.tolist()):
            self._meshes[mesh].draw_instances(copies[meshes == mesh])
