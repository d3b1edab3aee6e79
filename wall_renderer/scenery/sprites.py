"""Leaves, grass and flowers, painted into one texture, and the cards that show them."""

import math
from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFilter

from character_data.rotations import Floats
from park_world import Xz
from wall_renderer.gpu.textures import Pixels
from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import Paint, Shape, blend, faces, rgb, shaded

ACROSS = 4
SPRITE_PX = 256
WHITE = np.ones(3)
_CORNERS = np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])


class Sprite(IntEnum):
    """The first five are pale, and take their colour from the card."""

    LEAVES = 0
    FINE_LEAVES = 1
    BLOSSOM = 2
    ROSES = 3
    GRASS = 4
    POPPY = 5
    DAISY = 6
    LUPIN = 7
    BUTTERCUP = 8
    REEDS = 9


def cards(
    sprite: Sprite,
    centres: Floats,
    half_sizes_m: ArrayLike,
    paint: Paint,
    normals: Floats,
    *,
    spins_rad: ArrayLike = 0.0,
    rooted: bool = False,
    hides: ArrayLike = False,
) -> Shape:
    """A square for each of `(n, 3)` centres.

    A rooted one stands on its point. One that `hides` is left out when it faces away.
    """
    count = len(centres)
    x, y = (_CORNERS + ((0, 1) if rooted else 0)).T
    spins, sizes = (np.broadcast_to(each, count)[:, None] for each in (spins_rad, half_sizes_m))
    right = (x * np.cos(spins) - y * np.sin(spins)) * sizes
    up = (x * np.sin(spins) + y * np.cos(spins)) * sizes
    uvs = (np.array([sprite % ACROSS, sprite // ACROSS]) + 0.5 + 0.49 * _CORNERS) / ACROSS
    # `faces` drops triangles that have no size, so the corners start apart.
    apart = np.column_stack([_CORNERS, np.zeros(4)])
    shape = faces(
        centres[:, None] + apart,
        np.broadcast_to(rgb(paint), (count, 3))[:, None],
        np.broadcast_to(normals, (count, 3))[:, None],
        sway=0.25 * y if rooted else 0.5,
    )
    spread = np.column_stack([right.ravel(), up.ravel(), np.tile(uvs, (count, 1))])
    lengths = np.where(np.broadcast_to(hides, count), 1.0, 0.2).repeat(4)[:, None]
    return replace(
        shape,
        positions=np.repeat(centres, 4, axis=0),
        normals=shape.normals * lengths,
        cards=spread,
    )


class _Brush:
    """Paints on a square that runs from -1 to 1, with y up."""

    def __init__(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.image = Image.new("RGBA", (SPRITE_PX, SPRITE_PX))
        self._draw = ImageDraw.Draw(self.image)

    def polygon(self, points: list[Xz], paint: Paint) -> None:
        colour = tuple(min(int(channel * 255), 255) for channel in rgb(paint))
        pixels = [((x + 1) * SPRITE_PX / 2, (y + 1) * SPRITE_PX / 2) for x, y in points]
        self._draw.polygon(pixels, colour)

    def dot(self, at: Xz, radius: float, paint: Paint) -> None:
        self.polygon([_towards(at, n * math.tau / 12, radius) for n in range(12)], paint)

    def leaf(self, root: Xz, angle_rad: float, length: float, paint: Paint) -> None:
        outline = ((0, 0), (0.8, 0.35), (0.42, 0.66), (0, 1), (-0.42, 0.66), (-0.8, 0.35))
        points = [_towards(root, angle_rad + turn, length * reach) for turn, reach in outline]
        self.polygon(points, paint)

    def blade(self, root_x: float, tip: Xz, width: float, paint: Paint) -> None:
        spine = [
            (root_x + (tip[0] - root_x) * t * t, -1 + (tip[1] + 1) * t, width * (1.15 - t * t))
            for t in (0, 0.3, 0.55, 0.8, 1)
        ]
        left = [(x - half, y) for x, y, half in spine]
        self.polygon(left + [(x + half, y) for x, y, half in reversed(spine)], paint)

    def flower(self, at: Xz, radius: float, petals: int, paint: Paint, heart: Paint) -> None:
        first_rad = self.rng.uniform(0, math.tau)
        for petal in range(petals):
            centre = _towards(at, first_rad + petal * math.tau / petals, radius * 0.6)
            self.dot(centre, radius * 2.2 / petals, rgb(paint) * self.rng.uniform(0.94, 1.0))
        self.dot(at, radius * 0.3, heart)


def _towards(start: Xz, angle_rad: float, length: float) -> Xz:
    return start[0] + length * math.sin(angle_rad), start[1] + length * math.cos(angle_rad)


def _clump(brush: _Brush, count: int, size: float, petals: bool = False) -> None:
    """A ball of leaves or blossom, solid in the middle and lighter at the top."""
    brush.dot((0, 0), 0.68, WHITE * 0.84)
    for _ in range(count):
        angle_rad, out = brush.rng.uniform(0, math.tau), brush.rng.random() ** 0.4
        # A little square, since the empty corners of a card cost as much to draw as its leaves.
        reach = 0.98 + 0.17 * math.sin(2 * angle_rad) ** 2
        at = _towards((0, 0), angle_rad, out * (reach - size))
        tone = WHITE * (0.89 + 0.08 * at[1] + brush.rng.uniform(-0.06, 0.06))
        if petals:
            brush.flower(at, size, 5, tone + 0.04, tone * (1.0, 0.86, 0.9))
        else:
            brush.leaf(at, angle_rad + brush.rng.normal(0, 0.6), size, tone)


def _roses(brush: _Brush) -> None:
    for number in range(5):
        at, radius = _towards((0, 0), 2.4 * number, 0.32 * number**0.5), 0.33 - 0.02 * number
        brush.flower(at, radius, 6, WHITE, WHITE)
        brush.flower(at, 0.6 * radius, 5, WHITE * (0.95, 0.86, 0.88), WHITE * (0.85, 0.66, 0.7))


def _grass(brush: _Brush) -> None:
    for _ in range(17):
        x = brush.rng.uniform(-0.55, 0.55)
        tip = (x + 0.4 * x + brush.rng.uniform(-0.18, 0.18), brush.rng.uniform(-0.3, 0.9) - abs(x))
        brush.blade(x, tip, 0.045, WHITE * brush.rng.uniform(0.84, 1.0))


def _stems(brush: _Brush, count: int, lowest: float, highest: float) -> list[Xz]:
    tips = []
    for x in np.linspace(-0.68, 0.68, count) + brush.rng.uniform(-0.08, 0.08, count):
        green = blend(Colour.GRASS_LUSH, Colour.LEAF_LIGHT, brush.rng.uniform(0.1, 0.6))
        tips.append((x, brush.rng.uniform(lowest, highest) - 0.5 * x * x))
        brush.blade(0.6 * x, tips[-1], 0.03, green)
        brush.blade(0.7 * x, (x + brush.rng.uniform(-0.2, 0.2), -0.3), 0.05, green)
    return tips


def _flowers(brush: _Brush, count: int, size: float, petals: int, *paints: Paint) -> None:
    for tip in _stems(brush, count, -0.3, 0.75):
        brush.flower(tip, size, petals, *paints)


def _lupins(brush: _Brush) -> None:
    for x, y in _stems(brush, 6, -0.3, 0.2):
        for t in np.linspace(0, 1, 8):
            for side in (-1, 1):
                paint = blend(shaded(Colour.LAVENDER, 0.15), Colour.BLOSSOM, 0.5 * t + 0.1 * side)
                brush.dot((x + side * 0.055 * (1 - t), y - 0.1 + 0.8 * t), 0.07 - 0.03 * t, paint)


def _reeds(brush: _Brush) -> None:
    for x, y in _stems(brush, 13, 0.0, 0.85)[1::3]:
        for step in range(7):
            brush.dot((x, y - 0.03 * step), 0.035, Colour.BARK)


def paint_sprites() -> Pixels:
    painters: dict[Sprite, Callable[[_Brush], None]] = {
        Sprite.LEAVES: partial(_clump, count=130, size=0.31),
        Sprite.FINE_LEAVES: partial(_clump, count=210, size=0.23),
        Sprite.BLOSSOM: partial(_clump, count=125, size=0.135, petals=True),
        Sprite.ROSES: _roses,
        Sprite.GRASS: _grass,
        Sprite.POPPY: lambda brush: _flowers(brush, 7, 0.17, 4, Colour.CORAL, Colour.INK),
        Sprite.DAISY: lambda brush: _flowers(brush, 9, 0.16, 7, WHITE, Colour.GOLD),
        Sprite.LUPIN: _lupins,
        Sprite.BUTTERCUP: lambda brush: _flowers(brush, 12, 0.12, 5, Colour.GOLD, Colour.AMBER),
        Sprite.REEDS: _reeds,
    }
    sheet = Image.new("RGBA", (ACROSS * SPRITE_PX,) * 2)
    for sprite, painter in painters.items():
        brush = _Brush(sprite)
        painter(brush)
        sheet.paste(brush.image, (sprite % ACROSS * SPRITE_PX, sprite // ACROSS * SPRITE_PX))
    # Premultiplied, so that filtering draws no dark fringe round a leaf.
    return np.asarray(sheet.convert("RGBa").filter(ImageFilter.BoxBlur(0.6)))
