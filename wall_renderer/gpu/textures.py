"""Textures, and targets to draw into. Row zero of an array is the bottom of the picture."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from wall_renderer.gpu.api import WallError, gl, has_extension, is_software, raw_gl
from wall_renderer.gpu.programs import Unit

Size = tuple[int, int]
Pixels = NDArray[np.uint8]  # (rows, columns, 4)
_MAX_ANISOTROPY = 0x84FE


class Texture:
    """From `(rows, columns, 4)` bytes or floats, or `(rows, columns)` bytes."""

    def __init__(self, pixels: NDArray[Any], *, repeat: bool = False) -> None:
        self.id = int(gl.glGenTextures(1))
        self.size = (pixels.shape[1], pixels.shape[0])
        self.replace(pixels, Unit.IMAGE)
        blend = gl.GL_LINEAR if pixels.dtype == np.uint8 else gl.GL_NEAREST
        wrap = gl.GL_REPEAT if repeat else gl.GL_CLAMP_TO_EDGE
        for name, value in (
            (gl.GL_TEXTURE_MAG_FILTER, blend),
            (gl.GL_TEXTURE_MIN_FILTER, blend),
            (gl.GL_TEXTURE_WRAP_S, wrap),
            (gl.GL_TEXTURE_WRAP_T, wrap),
        ):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, name, value)

    def bind(self, unit: Unit) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.id)

    def replace(self, pixels: NDArray[Any], unit: Unit) -> None:
        """Give it new pixels, and leave it bound to `unit`."""
        if pixels.ndim == 2:
            stored, layout, kind = gl.GL_R8, gl.GL_RED, gl.GL_UNSIGNED_BYTE
        elif pixels.dtype == np.uint8:
            stored, layout, kind = gl.GL_RGBA8, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE
        else:
            stored, layout, kind = gl.GL_RGBA32F, gl.GL_RGBA, gl.GL_FLOAT
        rows, columns = pixels.shape[:2]
        self.bind(unit)
        gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
        data = np.ascontiguousarray(pixels)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, stored, columns, rows, 0, layout, kind, data)

    def set_smooth(self, smooth: bool) -> None:
        """Whether one with no mipmaps blends its texels, which is slow on a CPU."""
        self.bind(Unit.IMAGE)
        for name in (gl.GL_TEXTURE_MAG_FILTER, gl.GL_TEXTURE_MIN_FILTER):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, name, gl.GL_LINEAR if smooth else gl.GL_NEAREST)

    def make_mipmaps(self, *, fine: bool = True, sharpen: float = 0, blocky: bool = False) -> None:
        """`fine` filtering is slow on a CPU. Without it, `sharpen` picks larger mipmaps, and
        `blocky` reads a single texel, which takes half the time.
        """
        self.bind(Unit.IMAGE)
        gl.glGenerateMipmap(gl.GL_TEXTURE_2D)
        filter_mipmaps(fine=fine, sharpen=sharpen)
        near = gl.GL_NEAREST if blocky and not fine else gl.GL_LINEAR
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAG_FILTER, near)
        if near == gl.GL_NEAREST:
            far = gl.GL_NEAREST_MIPMAP_NEAREST
            gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, far)

    def mipmap(self, level: int) -> Pixels:
        pixels = np.empty((self.size[1] >> level, self.size[0] >> level, 4), dtype=np.uint8)
        self.bind(Unit.IMAGE)
        read = raw_gl("1_0", "glGetTexImage")
        read(gl.GL_TEXTURE_2D, level, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        return pixels

    def free(self) -> None:
        gl.glDeleteTextures([self.id])


def filter_mipmaps(*, fine: bool, sharpen: float) -> None:
    """Of the texture that is bound."""
    blend = gl.GL_LINEAR_MIPMAP_LINEAR if fine else gl.GL_LINEAR_MIPMAP_NEAREST
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, blend)
    slanted = fine and sharpen and _filters_at_a_slant()
    if _filters_at_a_slant():
        gl.glTexParameterf(gl.GL_TEXTURE_2D, _MAX_ANISOTROPY, 8.0 if slanted else 1.0)
    gl.glTexParameterf(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_LOD_BIAS, 0.0 if slanted else -sharpen)


@cache
def _filters_at_a_slant() -> bool:
    return not is_software() and has_extension("GL_EXT_texture_filter_anisotropic")


@contextmanager
def drawing_elsewhere() -> Iterator[None]:
    """Afterwards the framebuffer, the viewport and the scissor are as they were."""
    framebuffer = int(gl.glGetIntegerv(gl.GL_DRAW_FRAMEBUFFER_BINDING))
    viewport, cut = gl.glGetIntegerv(gl.GL_VIEWPORT), gl.glIsEnabled(gl.GL_SCISSOR_TEST)
    gl.glDisable(gl.GL_SCISSOR_TEST)
    yield
    gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, framebuffer)
    gl.glViewport(*viewport.tolist())
    if cut:
        gl.glEnable(gl.GL_SCISSOR_TEST)


class Target:
    """A picture to draw into. `texture` holds the picture after `resolve`."""

    def __init__(self, size: Size, samples: int = 0, *, depth: bool = True) -> None:
        largest = int(gl.glGetIntegerv(gl.GL_MAX_RENDERBUFFER_SIZE))
        if not all(1 <= side <= largest for side in size):
            raise WallError(f"a picture's sides are 1 to {largest} pixels, not {size[0]}x{size[1]}")
        self.size = size
        self.texture = Texture(np.zeros((size[1], size[0], 4), dtype=np.uint8))
        self._storage: list[int] = []
        self._resolved = self._drawn = self._framebuffer()
        gl.glFramebufferTexture2D(
            gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, self.texture.id, 0
        )
        samples = min(samples, int(gl.glGetIntegerv(gl.GL_MAX_SAMPLES)))
        if samples:
            self._drawn = self._framebuffer()
            self._attach(gl.GL_COLOR_ATTACHMENT0, gl.GL_RGBA8, samples)
        if depth:
            self._attach(gl.GL_DEPTH_ATTACHMENT, gl.GL_DEPTH_COMPONENT32F, samples)
        if gl.glCheckFramebufferStatus(gl.GL_FRAMEBUFFER) != gl.GL_FRAMEBUFFER_COMPLETE:
            raise WallError(f"the graphics driver cannot draw {size[0]}x{size[1]} pixels")

    @staticmethod
    def _framebuffer() -> int:
        framebuffer = int(gl.glGenFramebuffers(1))
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, framebuffer)
        return framebuffer

    def _attach(self, attachment: int, stored: int, samples: int) -> None:
        storage = int(gl.glGenRenderbuffers(1))
        self._storage.append(storage)
        gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, storage)
        gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, samples, stored, *self.size)
        gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, attachment, gl.GL_RENDERBUFFER, storage)

    def begin(self, clear_to: tuple[float, float, float, float] | None = (0, 0, 0, 0)) -> None:
        """With no colour, only its depths are cleared."""
        self.resume()
        gl.glViewport(0, 0, *self.size)
        if clear_to:
            gl.glClearColor(*clear_to)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT * bool(clear_to) | gl.GL_DEPTH_BUFFER_BIT)

    def resume(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._drawn)

    def resolve(self) -> None:
        if self._drawn != self._resolved:
            self._copy(self._drawn, self._resolved)

    def show_in_window(self) -> None:
        self._copy(self._resolved, 0)

    def stretch_over(self, other: "Target") -> None:
        """Fill the other, which has no multisampling, and leave it ready to be drawn on."""
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._resolved)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, other._drawn)
        gl.glBlitFramebuffer(
            0, 0, *self.size, 0, 0, *other.size, gl.GL_COLOR_BUFFER_BIT, gl.GL_LINEAR
        )

    def _copy(self, source: int, destination: int) -> None:
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, destination)
        whole = (0, 0, *self.size)
        gl.glBlitFramebuffer(*whole, *whole, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)

    def pixels(self) -> Pixels:
        pixels = np.empty((self.size[1], self.size[0], 4), dtype=np.uint8)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._resolved)
        gl.glReadPixels(0, 0, *self.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return pixels

    def picture(self) -> Image.Image:
        return Image.fromarray(self.pixels()[::-1, :, :3])

    def free(self) -> None:
        framebuffers = list({self._drawn, self._resolved})
        gl.glDeleteFramebuffers(len(framebuffers), framebuffers)
        gl.glDeleteRenderbuffers(len(self._storage), self._storage)
        self.texture.free()
