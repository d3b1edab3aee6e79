"""Pictures of the land from above: its colours and paths, and what grows on it."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world import Park, Plant
from park_world.fields import blurred
from park_world.land import BEACH_HEIGHT_M
from park_world.things import PLANT_RADII_M, SHRUBS
from wall_renderer.gpu.textures import Pixels
from wall_renderer.palette import Colour
from wall_renderer.scenery.nature.relief import country_heights_m
from wall_renderer.scenery.shapes import Paint, blend, rgb
from wall_renderer.scenery.sprites import Sprite

APRON_M = 256.0  # the maps reach this far past the park's edge
BARE_SPAN_M = 5.0  # what `Maps.ground`'s alpha runs through; ground.glsl has it too
DRIFTS: dict[Plant, tuple[Sprite, Paint]] = {
    Plant.POPPY: (Sprite.POPPY, Colour.CORAL),
    Plant.DAISY: (Sprite.DAISY, Colour.CREAM),
    Plant.LUPIN: (Sprite.LUPIN, Colour.LAVENDER),
    Plant.BUTTERCUP: (Sprite.BUTTERCUP, Colour.GOLD),
}
_FALLEN = {Plant.CHERRY: Colour.BLOSSOM, Plant.MAPLE: Colour.AMBER, Plant.PINE: Colour.BARK}
Field = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Maps:
    """Rows run along z. Both cover one square, centred on the origin."""

    side_m: float
    ground: Pixels  # the turf's colour; alpha is a half at the edge of a path or a beach
    meadow: Pixels  # how tall grass is, the share of flowers, their sprite, and the share of ferns


class _Sheet:
    """The square at the size at which colours are worked out."""

    def __init__(self, side_m: float, side_px: int, seed: int) -> None:
        self.side_m, self.side_px, self.texel_m = side_m, side_px, side_m / side_px
        self._rng = np.random.default_rng(seed)
        steps_m = (np.arange(side_px) + 0.5) * self.texel_m - side_m / 2
        self.x, self.z = np.meshgrid(steps_m, steps_m)

    def noise(self, wavelength_m: float) -> Field:
        """Mostly within 1 of nothing."""
        cells = min(math.ceil(self.side_m / wavelength_m), self.side_px)
        return _resized(self._rng.normal(0, 0.6, (cells, cells)), self.side_px)

    def density(self, rows: Floats, spread_m: float) -> Field:
        """Plants to the square metre, smoothed."""
        edges = [(-self.side_m / 2, self.side_m / 2)] * 2
        counts = np.histogram2d(rows[:, 1], rows[:, 0], self.side_px, edges)[0].astype(float)
        return np.asarray(blurred(counts, spread_m / self.texel_m) / self.texel_m**2, np.float32)

    def clearings(self, park: Park, margin_m: float) -> Field:
        image = Image.new("L", (self.side_px, self.side_px))
        for site in park.sites:
            x, z = np.add(site.plan.clearing_m, margin_m)
            corners = site.spot.outward([(-x, 0, -z), (x, 0, -z), (x, 0, z), (-x, 0, z)])
            pixels = (corners[:, ::2] + self.side_m / 2) / self.texel_m
            ImageDraw.Draw(image).polygon(pixels.ravel().tolist(), 1)
        return np.asarray(image, dtype=np.float32)


def _resized(values: NDArray[np.floating], side_px: int) -> Field:
    image = Image.fromarray(values.astype(np.float32))
    return np.asarray(image.resize((side_px, side_px), Image.Resampling.BICUBIC))


def as_bytes(*channels: NDArray[np.floating]) -> Pixels:
    return np.dstack([np.rint(np.clip(each, 0, 1) * 255).astype(np.uint8) for each in channels])


def _tint(colours: Field, paint: Paint, share: NDArray[np.floating]) -> None:
    colours += (rgb(paint).astype(np.float32) - colours) * np.clip(share, 0, 1)[..., None]


def paint_maps(park: Park, plants: dict[Plant, Floats]) -> Maps:
    """`plants` are the park's and those beyond its edge."""
    side_m = park.land.heights.side_m + 2 * APRON_M
    sheet = _Sheet(side_m, min(256 * math.ceil(side_m / 540), 1536), park.seed)
    heights_m = country_heights_m(park, sheet.x, sheet.z)
    steep = np.hypot(*np.gradient(heights_m, sheet.texel_m))
    rock = ramp(steep + 0.12 * sheet.noise(9) + 0.08 * sheet.noise(4), 0.66, 0.82)
    trees = np.concatenate([plants[kind] for kind in PLANT_RADII_M if kind not in SHRUBS])
    wood = ramp(sheet.density(trees, 8.0), 0.003, 0.013)
    wild = 1 - sheet.clearings(park, sheet.texel_m)

    dryness = 0.55 * sheet.noise(110) + 0.4 * sheet.noise(31) + 0.35 * sheet.noise(9)
    dryness += 0.5 * ramp(heights_m, 5, 60) - 0.6 * ramp(heights_m, 2.0, 0.3) + 0.6 * steep
    colours = blend(Colour.GRASS, Colour.GRASS_DRY, 0.85 * dryness).astype(np.float32)
    _tint(colours, Colour.GRASS_LUSH, -0.8 * dryness)
    _tint(colours, blend(Colour.GRASS_DRY, Colour.GOLD, 0.4), 0.8 * (dryness - 0.75))
    _tint(colours, blend(Colour.GRASS_LUSH, Colour.LEAF_DARK, 0.45), 0.8 * wood)
    for kind, paint in _FALLEN.items():
        fallen = np.minimum(30 * sheet.density(plants[kind], 2.6), 1)
        _tint(colours, paint, fallen * (0.22 + 0.12 * sheet.noise(4)))
    flowers, sprites = _drifts(sheet, plants, colours)
    _tint(colours, blend(Colour.ROCK, Colour.STONE, 0.25), rock * (0.8 + 0.2 * sheet.noise(3)))
    standing = np.concatenate([plants[kind] for kind in PLANT_RADII_M])
    under = np.minimum(22 * sheet.density(standing, 2.0), 1)
    colours *= 1 - under[..., None] * np.array([0.24, 0.18, 0.1], dtype=np.float32)
    from_middle_m = np.maximum(np.abs(sheet.x), np.abs(sheet.z))
    _tint(colours, Colour.FAR_HILLS, ramp(from_middle_m, side_m / 2 - 130, side_m / 2 - 10))

    tall = (0.62 + 0.3 * sheet.noise(17) + 0.2 * dryness) * (1 - rock) * wild
    ferns = wood * ramp(sheet.noise(14), -0.4, 0.6)
    turf = (_resized(channel, 2 * sheet.side_px) for channel in np.moveaxis(colours, -1, 0))
    bare = _from_bare_ground_m(park, sheet, heights_m, steep) / BARE_SPAN_M + 0.5
    return Maps(side_m, as_bytes(*turf, bare), as_bytes(tall, flowers, sprites / 255, ferns))


def _drifts(sheet: _Sheet, plants: dict[Plant, Floats], colours: Field) -> tuple[Field, Field]:
    """Colours the turf where flowers are thick. Gives their share, and the commonest's sprite."""
    shares = np.array([ramp(sheet.density(plants[kind], 2.8), 0.025, 0.16) for kind in DRIFTS])
    for share, (_, paint) in zip(shares, DRIFTS.values(), strict=True):
        _tint(colours, paint, share * (0.52 + 0.2 * sheet.noise(2)))
    sprites = np.array([sprite for sprite, _ in DRIFTS.values()], dtype=np.float32)
    return shares.max(axis=0), sprites[shares.argmax(axis=0)]


def _from_bare_ground_m(park: Park, sheet: _Sheet, heights_m: Floats, steep: Floats) -> Field:
    """At twice the sheet's size, and negative on paths and beaches."""
    grid, side_px = park.land.off_path_m, 2 * sheet.side_px
    capped = np.minimum(grid.values, 3 * grid.cell_m + BARE_SPAN_M).astype(np.float32)
    # A node lies in the middle of its pixel.
    first, last = 0.5 + (np.array([-0.5, 0.5]) * sheet.side_m - grid.corner[0]) / grid.cell_m
    spread = Image.fromarray(capped).transform(
        (side_px, side_px),
        Image.Transform.EXTENT,
        (first, first, last, last),
        Image.Resampling.BILINEAR,
        fillcolor=BARE_SPAN_M,
    )
    off_beach_m = (heights_m - BEACH_HEIGHT_M - 0.06) / np.maximum(steep, 0.05)
    return np.asarray(
        np.minimum(np.asarray(spread), _resized(np.clip(off_beach_m, -9, 9), side_px))
    )
