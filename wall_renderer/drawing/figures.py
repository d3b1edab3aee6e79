"""Draws bodies, skinned on the GPU, and the shadows that they cast on the ground."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from character_data.rotations import Y_AXIS, Floats, normalised
from wall_renderer.drawing.bodies import Body, PosedModel
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.models import Model, Part
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.geometry import Geometry, unit_square
from wall_renderer.gpu.programs import Program, Unit
from wall_renderer.gpu.textures import Target, Texture

SHADOWS_ACROSS = 4  # the shadow texture is a grid of silhouettes, as the sun sees them
SHADOW_MARGIN = 1.08
LIGHTER_BELOW_PX = {True: 50, False: 95}  # when fine and when not, smaller bodies lose triangles
NO_SHADOW_BELOW_PX = 8


@dataclass(frozen=True)
class _LoadedPart:
    part: Part
    full: Geometry
    light: Geometry
    texture: Texture | None

    @classmethod
    def load(cls, part: Part) -> "_LoadedPart":
        full, light = (
            Geometry(skin.attributes, skin.triangles) for skin in (part.full, part.light)
        )
        if part.texture is None:
            return cls(part, full, light, None)
        texture = Texture(part.texture, repeat=True)
        texture.make_mipmaps()
        return cls(part, full, light, texture)

    def free(self) -> None:
        self.full.free()
        self.light.free()
        if self.texture:
            self.texture.free()


class FigurePainter:
    """For each frame: `pose` once, before its target is begun, then draw each pane."""

    def __init__(self, to_sun: Floats, *, fine: bool) -> None:
        self._fine = fine
        flags = ["FINE"] if fine else []
        self._plain = Program("figure.vert", "figure.frag", *flags)
        self._textured = Program("figure.vert", "figure.frag", "TEXTURED", *flags)
        self._silhouette = Program("silhouette.vert", "silhouette.frag", *flags)
        self._shadow = Program("shadow.vert", "shadow.frag", *flags)
        self._square = unit_square()
        self._joints = Texture(np.zeros((1, 3, 4), dtype=np.float32))
        self._shadow_px = 256 if fine else 96
        self._silhouettes = Target((SHADOWS_ACROSS * self._shadow_px,) * 2, depth=False)
        across = normalised(np.cross(Y_AXIS, to_sun))
        self._sun_axes = np.array([across, np.cross(to_sun, across), to_sun])
        self._loaded: dict[Model, list[_LoadedPart]] = {}
        self._rows: dict[PosedModel, int] = {}
        self._bodies: list[Body] = []
        self._tiles: dict[Body, tuple[tuple[int, int], Floats]] = {}

    def keep_only(self, models: Collection[Model]) -> None:
        for model in [model for model in self._loaded if model not in models]:
            for loaded in self._loaded.pop(model):
                loaded.free()

    def pose(self, bodies: Sequence[Body], panes: Sequence[Pane]) -> None:
        # A body just outside the picture can still throw its shadow into it.
        sizes_px = {body: max(_size_px(body, pane, 3.0) for pane in panes) for body in bodies}
        self._bodies = sorted(filter(sizes_px.get, bodies), key=lambda body: -sizes_px[body])
        models = [posed for body in self._bodies for posed in body.models]
        self._rows = {posed: row for row, posed in enumerate(models)}
        casters = [body for body in self._bodies if sizes_px[body] > NO_SHADOW_BELOW_PX]
        self._tiles = {
            body: (divmod(tile, SHADOWS_ACROSS), self._sun_matrix(body))
            for tile, body in enumerate(casters[: SHADOWS_ACROSS**2])
        }
        if models:
            self._upload_joints(models)
            self._draw_silhouettes()

    def _upload_joints(self, models: list[PosedModel]) -> None:
        most = max(len(posed.matrices) for posed in models)
        rows = np.zeros((len(models), most, 3, 4), dtype=np.float32)
        for row, posed in zip(rows, models, strict=True):
            row[: len(posed.matrices)] = posed.matrices[:, :3]
        self._joints.replace(rows.reshape(len(models), -1, 4), Unit.JOINT)

    def _parts(self, model: Model) -> list[_LoadedPart]:
        if model not in self._loaded:
            self._loaded[model] = [_LoadedPart.load(part) for part in model.parts]
        return self._loaded[model]

    def _sun_matrix(self, body: Body) -> Floats:
        """From the world to a snug box round the body, from -1 to 1, that faces the sun."""
        joints, reach_m = body.extent
        seen = joints @ self._sun_axes.T
        low, high = (seen - reach_m[:, None]).min(axis=0), (seen + reach_m[:, None]).max(axis=0)
        half_m = np.maximum((high - low) / 2 * SHADOW_MARGIN, 0.01)
        matrix = np.eye(4)
        matrix[:3, :3] = self._sun_axes / half_m[:, None]
        matrix[:3, 3] = -(low + high) / 2 / half_m
        return matrix

    def _draw_silhouettes(self) -> None:
        self._silhouettes.begin()
        gl.glDisable(gl.GL_DEPTH_TEST)
        side = self._shadow_px
        for body, ((column, row), sun_matrix) in self._tiles.items():
            gl.glViewport(column * side, row * side, side, side)
            self._silhouette.use(sun_matrix=sun_matrix)
            for posed in body.models:
                self._silhouette.use(joint_row=self._rows[posed])
                for loaded in self._parts(posed.model):
                    if not loaded.part.translucent:
                        _cull_backs(loaded.part)
                        (loaded.full if self._fine else loaded.light).draw()
        self._silhouettes.texture.bind(Unit.SHADOW)

    def draw(self, pane: Pane) -> None:
        gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
        sizes_px = [(body, _size_px(body, pane)) for body in self._bodies]
        parts = [
            (posed, loaded, size_px)
            for body, size_px in sizes_px
            for posed in body.models
            for loaded in self._parts(posed.model)
            if size_px
        ]
        parts.sort(key=lambda entry: (entry[1].part.translucent, entry[1].part.cut_out))
        for posed, loaded, size_px in parts:
            self._draw_part(posed, loaded, size_px)
        gl.glDisable(gl.GL_BLEND)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glDepthMask(True)

    def _draw_part(self, posed: PosedModel, loaded: _LoadedPart, size_px: float) -> None:
        part = loaded.part
        (gl.glEnable if part.translucent or part.cut_out else gl.glDisable)(gl.GL_BLEND)
        _cull_backs(part)
        gl.glDepthMask(not part.translucent)
        if loaded.texture:
            loaded.texture.bind(Unit.IMAGE)
        program = self._textured if loaded.texture else self._plain
        material = part.material
        program.use(joint_row=self._rows[posed], gloss=material.gloss, two_sided=material.two_sided)
        (loaded.light if size_px < LIGHTER_BELOW_PX[self._fine] else loaded.full).draw()

    def draw_shadows(self) -> None:
        """Darken the ground, which must be drawn already."""
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glEnable(gl.GL_BLEND)
        gl.glDisable(gl.GL_CULL_FACE)
        gl.glDepthMask(False)
        gl.glBlendFunc(gl.GL_ZERO, gl.GL_SRC_COLOR)
        for body, (tile, sun_matrix) in self._tiles.items():
            self._shadow.use(
                from_sun=np.linalg.inv(sun_matrix),
                radius_m=body.sphere[1],
                foot=body.foot,
                ground_normal=body.ground_normal,
                tile=(*tile, 1 / SHADOWS_ACROSS),
            )
            self._square.draw()
        gl.glDisable(gl.GL_BLEND)
        gl.glDepthMask(True)


def _cull_backs(part: Part) -> None:
    (gl.glDisable if part.material.two_sided else gl.glEnable)(gl.GL_CULL_FACE)


def _size_px(body: Body, pane: Pane, margin: float = 1.0) -> float:
    """How tall the body is in the pane; zero when its sphere, times `margin`, is outside."""
    centre, radius_m = body.sphere
    if not pane.sees(centre[None], radius_m * margin)[0]:
        return 0.0
    return 2 * radius_m * pane.pixels_per_rad / max(float(pane.distances_m(centre)), 0.1)
