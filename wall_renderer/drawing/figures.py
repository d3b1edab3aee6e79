"""Draws bodies, skinned on the GPU, and the shadows that they cast on the ground."""

from collections.abc import Collection, Sequence

import numpy as np

from character_data.rotations import Y_AXIS, Floats, normalised
from wall_renderer.drawing.bodies import Body, PosedModel
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.models import Model, Part, Picture
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.geometry import Geometry, unit_square
from wall_renderer.gpu.programs import Program, Unit
from wall_renderer.gpu.textures import Target, Texture

SHADOWS_ACROSS = 4  # the shadow texture is a grid of silhouettes, as the sun sees them
SHADOW_MARGIN = 1.08
FINE_DETAIL = 2.0  # when fine, a body keeps its triangles until it is this many times smaller
NO_SHADOW_BELOW_PX = 8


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
        self._geometries: dict[Part, Geometry] = {}
        self._textures: dict[Picture, Texture] = {}
        self._rows: dict[PosedModel, int] = {}
        self._bodies: list[Body] = []
        self._tiles: dict[Body, tuple[tuple[int, int], Floats]] = {}

    def keep_only(self, models: Collection[Model]) -> None:
        parts = {part for model in models for part in model.every_part}
        for part in self._geometries.keys() - parts:
            self._geometries.pop(part).free()
        for picture in self._textures.keys() - {part.picture for part in parts}:
            self._textures.pop(picture).free()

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

    def _geometry(self, part: Part) -> Geometry:
        if part not in self._geometries:
            self._geometries[part] = Geometry(part.attributes, part.triangles)
        return self._geometries[part]

    def _texture(self, picture: Picture) -> Texture:
        if picture not in self._textures:
            self._textures[picture] = Texture(picture.pixels, repeat=True)
            self._textures[picture].make_mipmaps()
        return self._textures[picture]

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
                for part in posed.model.parts_at(side if self._fine else 0.0):
                    if not part.translucent:
                        _cull_backs(part)
                        self._geometry(part).draw()
        self._silhouettes.texture.bind(Unit.SHADOW)

    def draw(self, pane: Pane) -> None:
        gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
        detail = FINE_DETAIL if self._fine else 1.0
        parts = [
            (posed, part, opacity)
            for body in self._bodies
            if (opacity := body.opacities.get(pane, 1.0)) and (size_px := _size_px(body, pane))
            for posed in body.models
            for part in posed.model.parts_at(size_px * detail)
        ]
        parts.sort(key=lambda entry: (-entry[2], entry[1].translucent, entry[1].cut_out))
        for posed, part, opacity in parts:
            self._draw_part(posed, part, opacity)
        gl.glDisable(gl.GL_BLEND)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glDepthMask(True)

    def _draw_part(self, posed: PosedModel, part: Part, opacity: float) -> None:
        blends = part.translucent or part.cut_out or opacity < 1.0
        (gl.glEnable if blends else gl.glDisable)(gl.GL_BLEND)
        _cull_backs(part)
        gl.glDepthMask(not part.translucent)
        if part.picture:
            self._texture(part.picture).bind(Unit.IMAGE)
        program = self._textured if part.picture else self._plain
        material = part.material
        program.use(
            joint_row=self._rows[posed],
            gloss=material.gloss,
            two_sided=material.two_sided,
            opacity=opacity,
        )
        self._geometry(part).draw()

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
