"""Pictures of rustic materials that repeat without a seam, and how they are laid on shapes."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from character_data.rotations import Floats, normalised
from park_world.curves import Xz
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Painting
from wall_renderer.scenery.shapes import UP, Paint, Shape, blend, shaded
from wall_renderer.scenery.sketch import Picture, Sketch

_TILE_PX = 256


@dataclass(frozen=True, eq=False)
class Pattern:
    pixels: Picture
    side_m: float

    @property
    def colour(self) -> Floats:
        """As it looks from afar."""
        return np.asarray(self.pixels[::3, ::3, :3].mean(axis=(0, 1)) / 255)

    def plain(self, shape: Shape) -> Shape:
        return replace(shape, colours=np.broadcast_to(self.colour, shape.colours.shape))

    def on(self, shape: Shape, within_m: float) -> Painting:
        """With its rows level on every face."""
        corners = shape.positions[shape.triangles]
        first, second, third = corners.swapaxes(0, 1)
        normals = normalised(np.cross(second - first, third - first))
        across = normalised(np.cross(UP, normals) + np.array([1e-4, 0, 0]))
        axes = np.stack([across, np.cross(across, normals)], axis=2)
        uvs = corners @ axes
        upright = np.abs(normals[:, 1]) < 0.3
        uvs[upright, :, 1] = -corners[upright, :, 1]
        level = normals[:, 1] > 0.98
        uvs[level] = corners[level, :, ::2]
        return Painting(self.pixels, corners, uvs / self.side_m, within_m=within_m)


def _tile(ground: Paint) -> tuple[Sketch, np.random.Generator]:
    return Sketch((0, 0), (1, 1), _TILE_PX, ground), np.random.default_rng(3)


def _wrapped(x: float, y: float) -> list[Xz]:
    """A point, and where it comes again beyond the two nearest edges."""
    return [(a, b) for a in (x, x + np.sign(0.5 - x)) for b in (y, y + np.sign(0.5 - y))]


def _varied(rng: np.random.Generator, paint: Paint, towards: Paint, share: float) -> Floats:
    return blend(paint, towards, share * rng.random() ** 2) * rng.uniform(0.93, 1.04)


@cache
def rubble(colour: Colour, side_m: float = 3.6) -> Pattern:
    """Courses of rounded stones, some warm and some mossy."""
    sketch, rng = _tile(blend(colour, Colour.BARK, 0.42))
    rows = 9
    for row in range(rows):
        widths = rng.uniform(0.6, 1.5, 6)
        joints = np.cumsum([0, *widths]) / widths.sum() + rng.random()
        low, high = row / rows + 0.004, (row + 1) / rows - 0.004
        for left, width in zip(joints % 1, np.diff(joints), strict=False):
            tints = (Colour.TERRACOTTA, Colour.AMBER, Colour.CREAM, Colour.ROCK, Colour.GRASS_DRY)
            paint = _varied(rng, colour, tints[rng.integers(len(tints))], 0.4)
            for x in (left, left - 1):
                sketch.box((x + 0.004, low), (x + width - 0.004, high), paint * 0.9, 0.022)
                sketch.box((x + 0.004, low + 0.014), (x + width - 0.01, high), paint, 0.022)
    return Pattern(sketch.picture()[..., :3], side_m)


@cache
def shingles(colour: Colour, side_m: float = 3.0) -> Pattern:
    """Rows of round-ended tiles."""
    sketch, rng = _tile(colour)
    count = 8
    paints = [[_varied(rng, colour, Colour.CREAM, 0.2) for _ in range(count)] for _ in range(count)]
    for row in range(-1, count + 2):
        for column in range(-1, count + 1):
            x, y = (column + row % 2 / 2) / count, row / count
            paint = paints[row % count][column % count]
            sketch.box((x, y - 0.014), (x + 1 / count, y + 0.2), shaded(colour, 0.4), 0.05)
            sketch.box((x + 0.004, y), (x + 1 / count - 0.004, y + 0.2), paint, 0.05)
    return Pattern(sketch.picture()[..., :3], side_m)


@cache
def boards(colour: Colour, side_m: float = 3.0, *, upright: bool = False) -> Pattern:
    sketch, rng = _tile(shaded(colour, 0.45))
    count = 10
    for row in range(count):
        paint, y = _varied(rng, colour, Colour.SAND, 0.16), row / count
        sketch.box((0, y + 0.004), (1, y + 1 / count - 0.004), paint)
        for x, up in rng.uniform((0, 0.2), (0.7, 0.8), (5, 2)):
            sketch.line([(x, y + up / count), (x + 0.28, y + up / count)], 0.004, paint * 0.92)
    pixels = sketch.picture()[..., :3]
    return Pattern(np.ascontiguousarray(pixels.swapaxes(0, 1)) if upright else pixels, side_m)


@cache
def thatch() -> Pattern:
    straw = blend(Colour.GOLD, Colour.WOOD, 0.5)
    sketch, rng = _tile(straw)
    courses = 4
    for course in range(courses):
        for x, up, tone in rng.random((330, 3)):
            paint = blend(
                shaded(Colour.WOOD, 0.1), blend(straw, Colour.SAND, 0.6), tone - 0.55 * up + 0.35
            )
            for y in (course + up) / courses - np.array([0, 1]):
                sketch.polygon([(x, y + 0.1), (x - 0.005, y), (x + 0.005, y)], paint)
    return Pattern(sketch.picture()[..., :3], 3.2)


@cache
def flagstones(colour: Colour, side_m: float = 4.0) -> Pattern:
    """Crazy paving, with moss in its joints."""
    rng = np.random.default_rng(5)
    count = 6
    cells = np.indices((count, count)).reshape(2, -1).T
    seeds = ((cells + rng.uniform(0.1, 0.9, cells.shape)) / count).astype(np.float32)
    along = np.linspace(0, 1, _TILE_PX, endpoint=False, dtype=np.float32)
    across, down = (((along[:, None] - seeds[:, n] + 0.5) % 1 - 0.5) ** 2 for n in (0, 1))
    away = np.sqrt(across[None] + down[:, None])
    nearest, second = np.moveaxis(np.sort(away, axis=2)[..., :2], 2, 0)
    tints = (Colour.TERRACOTTA, Colour.ROCK, Colour.CREAM)
    paints = np.array([_varied(rng, colour, tints[n % 3], 0.45) for n in range(len(seeds))])
    moss = blend(shaded(colour, 0.3), Colour.GRASS_LUSH, 0.3)
    colours = blend(moss, paints[away.argmin(axis=2)], (second - nearest - 0.005) / 0.012)
    return Pattern((np.clip(colours, 0, 1) * 255).astype(np.uint8), side_m)


@cache
def leafage(colour: Colour) -> Pattern:
    """A clipped hedge."""
    sketch, rng = _tile(shaded(colour, 0.12))
    for x, y, tone in rng.random((700, 3)):
        paint = blend(colour, Colour.LEAF_LIGHT, 0.8 * tone**2)
        for at in _wrapped(x, y):
            sketch.disc(at, 0.03, paint, 0.7)
    return Pattern(sketch.picture()[..., :3], 2.4)


@cache
def lichen() -> Pattern:
    """A weathered rock."""
    stone = blend(Colour.ROCK, Colour.SAND, 0.6)
    sketch, rng = _tile(stone)
    blots = (
        (50, 0.13, Colour.ROCK, 0.4),
        (50, 0.08, Colour.CREAM, 0.35),
        (90, 0.028, Colour.GRASS_DRY, 0.8),
        (50, 0.016, Colour.AMBER, 0.6),
    )
    for count, radius, tint, share in blots:
        for x, y, size in rng.random((count, 3)):
            for at in _wrapped(x, y):
                sketch.disc(
                    at, radius * (0.4 + 0.6 * size), blend(stone, tint, share * (1.2 - size)), 0.7
                )
    return Pattern(sketch.picture()[..., :3], 3.4)


@cache
def bark() -> Pattern:
    wood = blend(Colour.BARK, Colour.WOOD, 0.45)
    sketch, rng = _tile(blend(Colour.BARK, wood, 0.2))
    ridge = np.array(
        [(0, 0.24), (-0.026, 0.08), (-0.02, -0.1), (0, -0.24), (0.026, -0.06), (0.022, 0.1)]
    )
    for x, y, tone in rng.random((170, 3)):
        paint = blend(wood * (0.9 + 0.2 * tone), Colour.GRASS_DRY, 2 * tone - 1.65)
        for at in _wrapped(x, y):
            sketch.polygon(ridge + at, paint)
    return Pattern(sketch.picture()[..., :3], 2.6)
