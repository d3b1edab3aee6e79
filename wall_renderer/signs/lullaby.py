"""The picture of a calm wall: a moon asleep over quiet hills. Nothing in it is bright or sharp."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from character_data.easing import ramp
from character_data.rotations import Floats
from wall_renderer.gpu.textures import Size
from wall_renderer.signs.icons import Bytes

_HEIGHT_PX = 1440  # Pillow does not smooth its edges, so it is drawn large and shrunk.
_SKY = ((84, 104, 156), (138, 142, 186), (216, 184, 186))
_MOON, _CHEEK, _FACE = (240, 226, 186), (236, 196, 176), (122, 104, 118)
_CLOUD, _STAR, _BIKE = (196, 192, 216), (214, 214, 226), (222, 210, 190)
# From the furthest: its colour, how far down it lies, its height, and the size of its trees.
_HILLS = (
    ((150, 152, 186), 0.72, 0.035, 0.0),
    ((118, 142, 166), 0.80, 0.025, 0.016),
    ((92, 128, 140), 0.90, 0.016, 0.04),
)


@dataclass(frozen=True)
class Lullaby:
    """To be stretched over a wall of this shape."""

    aspect: float

    @classmethod
    def fitting(cls, size: Size) -> "Lullaby":
        return cls(min(max(round(size[0] / size[1], 2), 0.3), 6.0))

    def paint(self, unit_px: float = 1.0) -> Image.Image:
        return _painted(self.aspect)


class _Pen:
    """Points are complex, in heights from the middle of the top edge."""

    def __init__(self, image: Image.Image) -> None:
        self._draw, self._middle = ImageDraw.Draw(image), image.width / 2

    def disc(self, at: complex, radius: float, colour: Bytes) -> None:
        self._draw.circle(self._pixels([at])[0], radius * _HEIGHT_PX, colour)

    def line(self, points: Floats | list[complex], width: float, colour: Bytes) -> None:
        self._draw.line(self._pixels(points), colour, round(width * _HEIGHT_PX), "curve")
        for end in (points[0], points[-1]):
            self.disc(end, width / 2, colour)

    def fill(self, points: list[complex], colour: Bytes) -> None:
        self._draw.polygon(self._pixels(points), colour)

    def _pixels(self, points: Floats | list[complex]) -> list[tuple[float, float]]:
        return [(self._middle + z.real * _HEIGHT_PX, z.imag * _HEIGHT_PX) for z in points]


@lru_cache(maxsize=1)
def _painted(aspect: float) -> Image.Image:
    moon, rng = 0.36j, np.random.default_rng(7)
    image = _sky(aspect, moon)
    pen = _Pen(image)
    for x in np.arange(-aspect / 2, aspect / 2, 0.06):
        if abs((star := complex(x + rng.uniform(0, 0.05), rng.uniform(0.04, 0.42))) - moon) > 0.3:
            pen.disc(star, rng.uniform(0.0015, 0.0035), _STAR)
    _sleeper(pen, moon, 0.16)
    _cloud(pen, moon - 0.1 + 0.17j, 0.1)
    for x, y, size in ((0.56, 0.5, 0.05), (-0.62, 0.42, 0.04), (1.3, 0.4, 0.06), (-1.4, 0.5, 0.06)):
        _cloud(pen, complex(x, y), size)
    xs = np.linspace(-aspect / 2, aspect / 2, 240)
    for number, (colour, level, rise, tree) in enumerate(_HILLS):
        ridge = xs + 1j * (level + rise * np.sin(xs * (3.9 - number) + 2.3 * number))
        pen.fill([*ridge, xs[-1] + 1j, xs[0] + 1j], colour)
        for foot in rng.choice(ridge, round(4 * aspect) if tree else 0):
            if abs(foot.real) > 0.3:
                radius = tree * rng.uniform(0.7, 1.2)
                pen.line([foot + 0.01j, foot - radius * 1j], radius / 4, colour)
                pen.line([foot - 1.6j * radius, foot - 2.1j * radius], 2 * radius, colour)
    _parked_bike(pen, complex(0, ridge[len(ridge) // 2].imag + 0.04), 0.036)
    return image.reduce(2).convert("RGBA")


def _sky(aspect: float, moon: complex) -> Image.Image:
    down, across = np.ogrid[0:1:180j, -aspect / 2 : aspect / 2 : 180j * aspect]
    sky = np.add(_SKY[0], 0.0)
    for colour, start, end in ((_SKY[1], 0.0, 0.55), (_SKY[2], 0.38, 0.8)):
        sky = sky + (colour - sky) * ramp(down[..., None], start, end)
    glow = 0.4 * np.exp(-((np.abs(across + 1j * down - moon) / 0.26) ** 2))
    sky = sky + (_MOON - sky) * glow[..., None]
    size = (round(_HEIGHT_PX * aspect), _HEIGHT_PX)
    return Image.fromarray(sky.round().astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)


def _arc(middle: complex, radius: float, start_deg: float, end_deg: float) -> list[complex]:
    """Clockwise from the right."""
    return list(middle + radius * np.exp(1j * np.radians(np.linspace(start_deg, end_deg, 40))))


def _sleeper(pen: _Pen, at: complex, radius: float) -> None:
    pen.disc(at, radius, _MOON)
    tilt = radius * np.exp(-0.14j)
    for side in (-1, 1):
        pen.disc(at + tilt * (0.56 * side + 0.24j), 0.14 * radius, _CHEEK)
        eye = _arc(0.36 * side - 0.16j, 0.18, 25, 155)
        pen.line([at + tilt * point for point in eye], 0.05 * radius, _FACE)
    pen.line([at + tilt * point for point in _arc(0.16j, 0.2, 45, 135)], 0.05 * radius, _FACE)


def _cloud(pen: _Pen, at: complex, size: float) -> None:
    pen.line([at - 1.3 * size, at + 1.7 * size], 0.7 * size, _CLOUD)
    for offset, radius in ((-0.75 - 0.3j, 0.52), (0.05 - 0.22j, 0.46), (0.85 - 0.14j, 0.4)):
        pen.disc(at + offset * size, radius * size, _CLOUD)


def _parked_bike(pen: _Pen, ground: complex, wheel: float) -> None:
    back, crank, front, seat, head = -1.6 - 1j, -0.2 - 0.9j, 1.6 - 1j, -0.65 - 2.4j, 1.15 - 2.4j
    for points in (
        *(_arc(hub, 1, 0, 360) for hub in (back, front)),
        [crank, back, seat, crank, head, seat],
        [front, 1.0 - 2.9j, 0.55 - 3.0j],
        [seat, -0.75 - 2.75j],
        [-1.1 - 2.78j, -0.4 - 2.78j],
    ):
        pen.line([ground + wheel * point for point in points], 0.14 * wheel, _BIKE)
