"""Shadow maps that follow a camera and the sun.

Live ones are drawn whole in every frame: a wide one and a near one. On a CPU there is only a wide
one, and the next is drawn a tile at a time while it is in use.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats, normalised
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.view import View
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.programs import Unit

DEPTH_M = 330.0  # on each side of its centre, along the sun's rays
LIVE_MAPS = ((440.0, 3072), (70.0, 2048))  # metres and texels along a side
TILED_MAP = (120.0, 1024)
TILES_ACROSS = 4
STALE_AFTER_M = 7.0
STALE_AFTER_RAD = 0.003
FADES_IN_S = 0.6


@dataclass(frozen=True, eq=False)
class SunSight:
    """A square of the sun's rays, and the camera that it is for."""

    axes: Floats  # across, up and to the sun, as rows
    middle: Floats  # along those
    half_m: float
    eye: Floats

    @classmethod
    def ahead_of(cls, pane: Pane, to_sun: Floats, side_m: float, side_px: int) -> "SunSight":
        across = normalised((to_sun[2], 0.0, -to_sun[0]))
        axes = np.array([across, np.cross(to_sun, across), to_sun])
        middle = axes @ (pane.camera.eye - 0.28 * side_m * pane.axes[2])
        # It moves by whole texels, so that edges do not crawl.
        middle[:2] -= middle[:2] % (side_m / side_px)
        middle[2] = to_sun @ pane.camera.eye
        return cls(axes, middle, side_m / 2, pane.camera.eye)

    @cached_property
    def centre(self) -> Floats:
        return self.middle @ self.axes

    @cached_property
    def matrix(self) -> Floats:
        matrix = np.eye(4)
        matrix[:3] = np.column_stack([self.axes, -self.middle])
        matrix[:3] /= np.array([[self.half_m], [self.half_m], [-DEPTH_M]])
        return matrix

    def tile(self, column: int, row: int, across: int) -> "SunSight":
        offset = (np.array([column, row]) * 2 + 1) / across - 1
        middle = self.middle + np.append(offset * self.half_m, 0)
        return SunSight(self.axes, middle, self.half_m / across, self.eye)

    def on_the_ground(self) -> tuple[Floats, float]:
        """The middle and the reach of the land from which a tree might shade it."""
        to_sun = self.axes[2]
        foot = self.centre - to_sun * (self.centre[1] - self.eye[1]) / to_sun[1]
        return foot, min((1.5 * self.half_m + 40) / to_sun[1], DEPTH_M)

    def sees(self, centres: Floats, radii_m: Floats | float) -> NDArray[np.bool_]:
        across, up, along = np.abs(self.axes @ centres.T - self.middle[:, None]) - radii_m
        return np.asarray((np.maximum(across, up) < self.half_m) & (along < DEPTH_M))

    def distances_m(self, points: Floats) -> Floats:
        offsets = points - self.eye
        return np.asarray(np.sqrt(np.einsum("...i,...i", offsets, offsets)))


Cast = Callable[[SunSight, SunSight], None]  # given the whole map, and the tile that is wanted


def _compare(set_parameter: Callable[[int, int], None], *, smooth: bool) -> None:
    for name in (gl.GL_TEXTURE_MAG_FILTER, gl.GL_TEXTURE_MIN_FILTER):
        set_parameter(name, gl.GL_LINEAR if smooth else gl.GL_NEAREST)
    for name in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
        set_parameter(name, gl.GL_CLAMP_TO_EDGE)
    set_parameter(gl.GL_TEXTURE_COMPARE_MODE, gl.GL_COMPARE_REF_TO_TEXTURE)


class _DepthMap:
    def __init__(self, side_px: int) -> None:
        self.side_px = side_px
        self._texture, self._framebuffer = int(gl.glGenTextures(1)), int(gl.glGenFramebuffers(1))
        self.bind(Unit.SUN)
        flat, layout = gl.GL_TEXTURE_2D, (gl.GL_DEPTH_COMPONENT, gl.GL_UNSIGNED_SHORT, None)
        gl.glTexImage2D(flat, 0, gl.GL_DEPTH_COMPONENT16, side_px, side_px, 0, *layout)
        _compare(partial(gl.glTexParameteri, flat), smooth=True)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        gl.glFramebufferTexture2D(gl.GL_FRAMEBUFFER, gl.GL_DEPTH_ATTACHMENT, flat, self._texture, 0)
        gl.glDrawBuffer(gl.GL_NONE)
        gl.glReadBuffer(gl.GL_NONE)

    def bind(self, unit: Unit) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture)

    def draw(self, sight: SunSight, cast: Cast, tile: int = 0, across: int = 1) -> None:
        """The first tile clears it all."""
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        if not tile:
            gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        (row, column), tile_px = divmod(tile, across), self.side_px // across
        gl.glViewport(0, 0, self.side_px, self.side_px)
        gl.glScissor(column * tile_px, row * tile_px, tile_px, tile_px)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glDisable(gl.GL_CULL_FACE)
        cast(sight, sight.tile(column, row, across))
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glDisable(gl.GL_SCISSOR_TEST)

    def free(self) -> None:
        gl.glDeleteFramebuffers(1, [self._framebuffer])
        gl.glDeleteTextures([self._texture])


class Shadows:
    """For one camera."""

    def __init__(self, view: View, *, live: bool) -> None:
        self._view, self._live = view, live
        self._sizes = LIVE_MAPS if live else (TILED_MAP, TILED_MAP)
        self._maps = [_DepthMap(side_px) for _, side_px in self._sizes]
        # On a CPU the near ground reads the wide map in place of a near one, and a texel at a time.
        self._sampler = int(np.ravel(gl.glGenSamplers(1))[0])
        _compare(partial(gl.glSamplerParameteri, self._sampler), smooth=live)
        self._placement = np.zeros((6, 4))
        self.forget()

    def forget(self) -> None:
        """The camera is somewhere else now."""
        self._shown: SunSight | None = None
        self._next: SunSight | None = None
        self._tile = 0
        self._strength = 0.0

    def draw_whole(self, pane: Pane, cast: Cast) -> None:
        self.forget()
        sights = [self._sight(pane, size) for size in self._sizes[: 1 + self._live]]
        for depths, sight in zip(self._maps, sights, strict=False):
            depths.draw(sight, cast)
        self._place(sights[0], sights[-1])
        self._strength = 1.0

    def fade_in(self, passed_s: float) -> None:
        if self._shown:
            self._strength = min(self._strength + passed_s / FADES_IN_S, 1.0)

    def draw_a_tile(self, pane: Pane, cast: Cast) -> bool:
        """Whether there was any need to."""
        if self._next is None:
            wanted = self._sight(pane, TILED_MAP)
            if self._shown and not self._is_stale(self._shown, wanted):
                return False
            self._next, self._tile = wanted, 0
        self._maps[1].draw(self._next, cast, self._tile, TILES_ACROSS)
        self._tile += 1
        if self._tile == TILES_ACROSS**2:
            self._maps.reverse()
            self._place(self._next, self._next)
            self._next = None
        return True

    def _sight(self, pane: Pane, size: tuple[float, int]) -> SunSight:
        return SunSight.ahead_of(pane, self._view.lighting.to_sun, *size)

    @staticmethod
    def _is_stale(shown: SunSight, wanted: SunSight) -> bool:
        moved_m = np.linalg.norm(wanted.centre - shown.centre)
        turned_rad = np.linalg.norm(wanted.axes[2] - shown.axes[2])
        return bool(moved_m > STALE_AFTER_M or turned_rad > STALE_AFTER_RAD)

    def _place(self, wide: SunSight, near: SunSight) -> None:
        to_map = 0.5 * (wide.matrix + wide.matrix[3])
        scale = wide.half_m / near.half_m
        shift = 0.5 - 0.5 * scale + (wide.middle - near.middle)[:2] / (2 * near.half_m)
        sides_m, sides_px = np.transpose(self._sizes)
        self._shown = wide
        self._placement = np.vstack(
            [to_map.T, (*shift, scale, 0), (*(sides_m / sides_px), *(1 / sides_px))]
        )

    def use(self) -> None:
        self._maps[0].bind(Unit.SUN)
        self._maps[self._live].bind(Unit.NEAR_SUN)
        gl.glBindSampler(Unit.NEAR_SUN, self._sampler)
        self._view.shade(self._strength, self._placement)

    def free(self) -> None:
        for depths in self._maps:
            depths.free()
        gl.glDeleteSamplers(1, [self._sampler])
