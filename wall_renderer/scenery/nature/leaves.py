"""Paints the sheet of sprites."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from PIL import Image, ImageDraw

from character_data.rotations import Floats
from park_world import Xz
from wall_renderer.gpu.textures import Pixels
from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import Paint, blend, rgb, shaded
from wall_renderer.scenery.sprites import ACROSS, WHITE, Sprite

SPRITE_PX = 512  # as painted; it is halved, which smooths its edges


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

    def leaf(
        self, root: Xz, angle_rad: float, length: float, paint: Paint, slim: float = 1
    ) -> None:
        outline = ((0, 0), (0.8, 0.35), (0.42, 0.66), (0, 1), (-0.42, 0.66), (-0.8, 0.35))
        points = [
            _towards(root, angle_rad + slim * turn, length * reach) for turn, reach in outline
        ]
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


def _tone(light: float, petals: bool = False) -> Floats:
    """Of a pale sprite. The shade of leaves is cool, and that of blossom is rosy."""
    shade = (0.88, 0.68, 0.77) if petals else (0.56, 0.66, 0.72)
    return blend(np.array(shade), np.array([1.0, 1.0, 0.98]), light)


def _spray(
    brush: _Brush,
    at: Xz,
    radius: float,
    count: int,
    size: float,
    light: float,
    petals: bool = False,
) -> None:
    """A ball of leaves or blossom, solid in the middle and lighter at the top."""
    brush.dot(at, 0.55 * radius, _tone(light - 0.25, petals))
    for out in np.sort(brush.rng.random(count))[::-1] ** 0.45:
        angle_rad = brush.rng.uniform(0, math.tau)
        # A little square, since the empty corners of a card cost as much to draw as its leaves.
        reach = radius * (0.98 + 0.17 * math.sin(2 * angle_rad) ** 2)
        root = _towards(at, angle_rad, out * (reach - size))
        tone = light + 0.36 * (root[1] - at[1]) / radius + brush.rng.uniform(-0.17, 0.17)
        if petals:
            brush.flower(root, size, 5, _tone(tone, petals) + 0.02, _tone(tone - 0.3, petals))
        else:
            brush.leaf(root, angle_rad + brush.rng.normal(0, 0.6), size, _tone(tone))


def _clump(brush: _Brush, sprays: int, count: int, size: float, petals: bool = False) -> None:
    """Sprays round a heart, of which the upper overhang the lower."""
    radius = 1.3 / sprays**0.5
    brush.dot((0, 0), 0.9 - radius, _tone(0.2, petals))
    reach = 1.02 - 0.95 * radius
    places = [_towards((0, 0), 2.4 * n, reach * (n / (sprays - 1)) ** 0.5) for n in range(sprays)]
    for at in sorted(places, key=lambda place: place[1]):
        own = radius * brush.rng.uniform(0.8, 1.0)
        _spray(brush, at, own, count, size, 0.66 + 0.28 * at[1], petals)


def _needles(brush: _Brush) -> None:
    """A tier of a conifer: boughs that droop from a point at the top."""
    brush.polygon([(0, 0.9), (-0.62, -0.5), (0.62, -0.5)], _tone(0.0) * 0.8)
    for drop, count in ((1.75, 9), (1.35, 7), (0.95, 5), (0.55, 3)):
        for across in sorted(np.linspace(-1, 1, count), key=abs, reverse=True):
            length = drop * (1 - 0.13 * across**2) * brush.rng.uniform(0.9, 1.0)
            own = brush.rng.uniform(-0.12, 0.12)
            for t in np.linspace(1, 0.3, 13):
                root = (0.47 * across * drop * t**1.35, 0.95 - length * t)
                for splay in (-0.75, 0.75, 0):
                    angle_rad = math.pi - 0.95 * across * t + splay + brush.rng.normal(0, 0.12)
                    tone = _tone(t**2.5 * (1.15 - 0.3 * abs(splay)) + own) * (0.8 + 0.2 * t)
                    brush.leaf(root, angle_rad, 0.17 - 0.03 * t, tone, slim=0.42)


def _strands(brush: _Brush) -> None:
    """A willow's, which arch out from the top and hang."""
    for number in range(46):
        x, end = brush.rng.uniform(-0.88, 0.88), brush.rng.uniform(-0.85, -0.2)
        top, light = 0.95 - 0.45 * x * x - 0.3 * brush.rng.random(), 0.3 + number / 80
        for t in np.linspace(0, 1, 26):
            root = (x * (0.45 + 0.55 * min(3 * t, 1) ** 0.6), top + (end - top) * t**1.2)
            angle_rad = math.pi + brush.rng.normal(0, 0.4)
            brush.leaf(root, angle_rad, 0.14, _tone(light + 0.3 - 0.4 * t), slim=0.42)


def _bark(brush: _Brush) -> None:
    brush.polygon([(-1, -1), (1, -1), (1, 1), (-1, 1)], WHITE)
    for _ in range(260):
        root = (brush.rng.uniform(-1, -0.06), brush.rng.uniform(-1.2, 1))
        brush.leaf(root, 0, 0.2, WHITE * brush.rng.uniform(0.72, 1), slim=0.35)
    for _ in range(46):
        root = (brush.rng.uniform(0, 0.8), brush.rng.uniform(-1, 1))
        dark = WHITE * brush.rng.uniform(0.3, 0.7)
        brush.leaf(root, math.pi / 2, brush.rng.uniform(0.15, 0.4), dark, slim=0.06)


def _fern(brush: _Brush) -> None:
    for lean in (-1, 1, -0.62, 0.66, -0.25, 0.2):
        for t in np.linspace(0.1, 1, 15):
            root = (0.86 * lean * t**1.4, -1 + 1.85 * t - 1.15 * abs(lean) * t**2.5)
            along_rad, tone = 1.9 * lean * t * t, _tone(0.4 + 0.6 * t)
            for side in (-1.25, 1.25):
                brush.leaf(root, along_rad + side, 0.3 * (1.12 - t), tone, slim=0.45)


def _lily(brush: _Brush) -> None:
    for x, y, radius in (
        (-0.4, -0.3, 0.46),
        (0.5, -0.45, 0.33),
        (0.3, 0.42, 0.42),
        (-0.5, 0.6, 0.25),
    ):
        notch_rad = brush.rng.uniform(0, math.tau)
        rim = [_towards((x, y), notch_rad + turn, radius) for turn in np.linspace(0.2, 6.08, 20)]
        brush.polygon([(x, y), *rim], blend(Colour.LEAF, Colour.LEAF_LIGHT, brush.rng.random()))
    brush.flower((0.0, 0.05), 0.26, 8, Colour.BLOSSOM, Colour.BLOSSOM)
    brush.flower((0.0, 0.05), 0.16, 6, Colour.CLOUD, Colour.GOLD)


def _roses(brush: _Brush) -> None:
    for number in range(5):
        at, radius = _towards((0, 0), 2.4 * number, 0.32 * number**0.5), 0.33 - 0.02 * number
        brush.flower(at, radius, 6, WHITE, WHITE)
        brush.flower(at, 0.6 * radius, 5, WHITE * (0.95, 0.86, 0.88), WHITE * (0.85, 0.66, 0.7))


def _grass(brush: _Brush) -> None:
    for _ in range(30):
        x = brush.rng.uniform(-0.62, 0.62)
        tip = (1.25 * x + brush.rng.uniform(-0.2, 0.2), brush.rng.uniform(0, 0.98) - 1.4 * x * x)
        brush.blade(x, tip, 0.03, WHITE * brush.rng.uniform(0.86, 1.0))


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
        Sprite.LEAVES: partial(_clump, sprays=7, count=42, size=0.24),
        Sprite.FINE_LEAVES: partial(_clump, sprays=9, count=55, size=0.17),
        Sprite.BLOSSOM: partial(_clump, sprays=8, count=30, size=0.085, petals=True),
        Sprite.ROSES: _roses,
        Sprite.GRASS: _grass,
        Sprite.POPPY: lambda brush: _flowers(brush, 7, 0.17, 4, Colour.CORAL, Colour.INK),
        Sprite.DAISY: lambda brush: _flowers(brush, 9, 0.16, 7, WHITE, Colour.GOLD),
        Sprite.LUPIN: _lupins,
        Sprite.BUTTERCUP: lambda brush: _flowers(brush, 12, 0.12, 5, Colour.GOLD, Colour.AMBER),
        Sprite.REEDS: _reeds,
        Sprite.CANOPY: partial(_clump, sprays=18, count=60, size=0.12),
        Sprite.NEEDLES: _needles,
        Sprite.STRANDS: _strands,
        Sprite.BARK: _bark,
        Sprite.FERN: _fern,
        Sprite.LILY: _lily,
    }
    sheet = Image.new("RGBA", (ACROSS * SPRITE_PX,) * 2)
    for sprite, painter in painters.items():
        brush = _Brush(sprite)
        painter(brush)
        sheet.paste(brush.image, (sprite % ACROSS * SPRITE_PX, sprite // ACROSS * SPRITE_PX))
    # Premultiplied, so that filtering draws no dark fringe round a leaf.
    return np.asarray(sheet.convert("RGBa").reduce(2))
