"""Puts arrays of quads on a Kivy canvas."""

from importlib import resources

import numpy as np
from kivy.graphics import Callback, ClearBuffers, ClearColor, Fbo, Mesh, RenderContext
from kivy.graphics import opengl as gl

from handheld_app.drawing.quads import VERTEX_FORMAT, Quads
from handheld_app.palette import Rgba

_QUADS_PER_MESH = 10_000  # a mesh has at most 65,535 indices
_INDICES = (4 * np.arange(_QUADS_PER_MESH)[:, None] + (0, 1, 2, 0, 2, 3)).astype(np.uint16)


class QuadLayer:
    """Add its `context` to a canvas. Without `depth`, later quads simply cover earlier ones.

    An `opaque` layer has no ovals and no blending, which halves the cost of a pixel with no GPU.
    """

    def __init__(self, *, depth: bool = False, opaque: bool = False) -> None:
        folder = resources.files(__package__) / "shaders"
        self.context = RenderContext(
            vs=(folder / "quads.vert").read_text("ascii"),
            fs=(folder / ("solid.frag" if opaque else "quads.frag")).read_text("ascii"),
            use_parent_projection=True,
            use_parent_modelview=True,
        )
        self._meshes: list[Mesh] = []
        if opaque:
            self.context.before.add(Callback(lambda _: gl.glDisable(gl.GL_BLEND)))
            self.context.after.add(Callback(lambda _: gl.glEnable(gl.GL_BLEND)))
        if depth:
            self.context.before.add(Callback(_test_depth))
            self.context.after.add(Callback(lambda _: gl.glDisable(gl.GL_DEPTH_TEST)))

    def show(self, quads: Quads) -> None:
        parts = [quads[at : at + _QUADS_PER_MESH] for at in range(0, len(quads), _QUADS_PER_MESH)]
        while len(self._meshes) > len(parts):
            self.context.remove(self._meshes.pop())
        while len(self._meshes) < len(parts):
            self._meshes.append(Mesh(fmt=list(VERTEX_FORMAT), mode="triangles"))
            self.context.add(self._meshes[-1])
        for mesh, part in zip(self._meshes, parts, strict=True):
            mesh.vertices, mesh.indices = part.ravel(), _INDICES[: len(part)].ravel()

    def clear(self) -> None:
        while self._meshes:
            self.context.remove(self._meshes.pop())


def picture_of(quads: Quads, side_px: int, backdrop: Rgba) -> Fbo:
    """Add it to a canvas, which draws it once, and again if the device loses its textures."""
    picture, layer = Fbo(size=(side_px, side_px), with_depthbuffer=True), QuadLayer(depth=True)
    layer.show(quads)
    for instruction in (ClearColor(*backdrop), ClearBuffers(clear_depth=True), layer.context):
        picture.add(instruction)
    return picture


def _test_depth(_: Callback) -> None:
    gl.glEnable(gl.GL_DEPTH_TEST)
    gl.glDepthFunc(gl.GL_LEQUAL)
