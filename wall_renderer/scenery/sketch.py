"""Draws flat shapes in the palette's colours, with smooth edges, for signs and pictures."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw

from park_world.curves import Xz
from wall_renderer.scenery.shapes import Paint, rgb

Picture = NDArray[np.uint8]
_FINER = 2  # it is drawn this much larger, and shrunk


class Sketch:
    """A sheet with y up, measured in any unit from one corner to the other."""

    def __init__(self, least: Xz, most: Xz, px_per_unit: float, ground: Paint | None = None):
        size = np.rint(np.subtract(most, least) * px_per_unit).astype(int) * _FINER
        self._origin = np.array([least[0], most[1]])
        self._scale = size / np.subtract(most, least) * (1, -1)
        self._image = Image.new("RGBA", tuple(size.tolist()), _ink(ground))
        self._draw = ImageDraw.Draw(self._image)

    def _pixels(self, points: ArrayLike) -> list[float]:
        pixels: list[float] = ((np.asarray(points) - self._origin) * self._scale).ravel().tolist()
        return pixels

    def polygon(self, points: ArrayLike, paint: Paint | None) -> None:
        """With no paint, it rubs out."""
        self._draw.polygon(self._pixels(points), _ink(paint))

    def box(self, least: Xz, most: Xz, paint: Paint | None, rounding: float = 0.0) -> None:
        corners = self._pixels([(least[0], most[1]), (most[0], least[1])])
        self._draw.rounded_rectangle(corners, rounding * self._scale[0], _ink(paint))

    def disc(self, at: Xz, radius: float, paint: Paint | None, squash: float = 1.0) -> None:
        (x, y), rise = at, radius * squash
        self._draw.ellipse(
            self._pixels([(x - radius, y + rise), (x + radius, y - rise)]), _ink(paint)
        )

    def line(self, points: Iterable[Xz], width: float, paint: Paint | None) -> None:
        """With round ends."""
        points = list(points)
        width_px = max(round(width * self._scale[0]), 1)
        self._draw.line(self._pixels(points), _ink(paint), width_px, joint="curve")
        for end in (points[0], points[-1]):
            self.disc(end, width / 2, paint)

    def lay(self, picture: Picture, centre: Xz, height: float) -> None:
        """Another picture, such as a line of lettering, over this one."""
        rows = round(height * self._scale[0])
        size = (max(round(rows * picture.shape[1] / len(picture)), 1), rows)
        x, y = self._pixels([centre])
        over = Image.fromarray(picture).resize(size, Image.Resampling.BICUBIC)
        self._image.alpha_composite(over, (round(x - size[0] / 2), round(y - rows / 2)))

    def picture(self) -> Picture:
        return np.array(self._image.reduce(_FINER))


def _ink(paint: Paint | None) -> tuple[int, ...]:
    if paint is None:
        return (0, 0, 0, 0)
    return (*(min(round(255 * channel), 255) for channel in rgb(paint).tolist()), 255)


def bow(
    at: Xz, radius: float, from_deg: float = 0, to_deg: float = 360, points: int = 25
) -> list[Xz]:
    """Points on a circle, anticlockwise from +X."""
    angles = np.radians(np.linspace(from_deg, to_deg, points))
    return [(at[0] + radius * math.cos(each), at[1] + radius * math.sin(each)) for each in angles]


def star(at: Xz, radius: float, rays: int = 5, waist: float = 0.45) -> list[Xz]:
    outer = bow(at, radius, 90, 450, 2 * rays + 1)
    inner = bow(at, radius * waist, 90, 450, 2 * rays + 1)
    return [(outer, inner)[n % 2][n] for n in range(2 * rays)]


def mirrored(half: list[Xz]) -> list[Xz]:
    """A whole outline, from its right side."""
    return [*half, *((-x, y) for x, y in reversed(half))]
