"""The ground: its triangles, its colours, and the grass and flowers that grow on it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from character_data.easing import ramp
from character_data.rotations import Y_AXIS, Floats, normalised
from park_world import Park, Plant
from park_world.fields import noise
from park_world.land import BEACH_HEIGHT_M, PATH_HALF_WIDTH_M, WATER_LEVEL_M, Land
from park_world.things import PLANT_RADII_M
from wall_renderer.gpu.textures import Pixels
from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import Shape, blend, join
from wall_renderer.scenery.sprites import WHITE, Sprite, cards

PATCH_CELLS = 16
STRIDES = (1, 2, 4)  # cells that one square spans, at each level of detail
SKIRT_M = 0.8  # hides the cracks between patches of different detail
FLOWERS = {
    Plant.POPPY: (Sprite.POPPY, 0.3),
    Plant.DAISY: (Sprite.DAISY, 0.26),
    Plant.LUPIN: (Sprite.LUPIN, 0.36),
    Plant.BUTTERCUP: (Sprite.BUTTERCUP, 0.25),
    Plant.REEDS: (Sprite.REEDS, 0.75),
}


@dataclass(frozen=True, eq=False)
class Terrain:
    """Square patches. Triangles are ordered by level of detail, then by patch."""

    attributes: tuple[NDArray[Any], ...]  # in the order of ground.vert
    triangles: NDArray[np.intp]
    centres: Floats  # (patches, 3)
    radius_m: float
    counts: NDArray[np.intp]  # (levels,), triangles in one patch


def terrain(land: Land, colours: Pixels) -> Terrain:
    heights = land.heights
    x, z = heights.nodes()
    nodes = len(x)
    surface = np.stack([x, heights.values, z], axis=-1).reshape(-1, 3)
    rise_z, rise_x = np.gradient(heights.values, heights.cell_m)
    normals = normalised(np.stack([-rise_x, np.ones_like(x), -rise_z], axis=-1)).reshape(-1, 3)
    starts = np.arange(0, nodes - 1, PATCH_CELLS)
    corners = (starts[:, None] * nodes + starts).ravel()
    levels = [_patch(nodes, stride) for stride in STRIDES]
    shared = (normals, colours.reshape(-1, 4), land.left_of_path_m.values.reshape(-1, 1))
    triangles = np.concatenate(
        [(corners[:, None, None] + level).reshape(-1, 3) for level in levels]
    )
    # The paving hides these, and a triangle with no area costs no pixels.
    paved = np.linalg.norm(surface[:, ::2] - land.plaza.centre, axis=1) < land.plaza.radius_m - 0.1
    hidden = np.tile(paved, 2)[triangles].all(axis=1)
    triangles[hidden] = triangles[hidden, :1]
    return Terrain(
        (
            np.concatenate([surface, surface - (0, SKIRT_M, 0)]),
            *(np.tile(each, (2, 1)) for each in shared),
        ),
        triangles,
        surface[corners + PATCH_CELLS // 2 * (nodes + 1)],
        0.78 * PATCH_CELLS * heights.cell_m,
        np.array([len(level) for level in levels]),
    )


def _patch(nodes: int, stride: int) -> NDArray[np.intp]:
    """Split along the same diagonal as `Grid.at`, so that wheels touch what is drawn."""
    steps = np.arange(0, PATCH_CELLS + 1, stride)
    grid = steps[:, None] * nodes + steps
    least, greatest = grid[:-1, :-1], grid[1:, 1:]
    rim = np.concatenate([grid[0, :-1], grid[:-1, -1], grid[-1, :0:-1], grid[:0:-1, 0]])
    after, below = np.roll(rim, -1), nodes * nodes
    triples = [
        (least, grid[1:, :-1], greatest),
        (least, greatest, grid[:-1, 1:]),
    ]
    if stride > 1:
        triples += [(rim, after, after + below), (rim, after + below, rim + below)]
    return np.concatenate([np.stack(triple, axis=-1).reshape(-1, 3) for triple in triples])


def ground_colours(park: Park) -> Pixels:
    """Of the grass, the sand or the lake, at each node of the height map."""
    rng = np.random.default_rng(park.seed)
    heights = park.land.heights
    x, z = heights.nodes()
    dryness = 0.7 * noise(rng, x, z, 31) + 0.45 * noise(rng, x, z, 8) + 0.012 * heights.values
    colours = blend(Colour.GRASS, Colour.GRASS_DRY, dryness)
    colours = blend(colours, Colour.GRASS_LUSH, -0.8 * dryness)
    for bank, start_m, end_m in (
        (Colour.SAND, BEACH_HEIGHT_M + 0.15, BEACH_HEIGHT_M - 0.1),
        (Colour.SHALLOWS, WATER_LEVEL_M + 0.05, WATER_LEVEL_M - 0.4),
        (Colour.DEEP_WATER, WATER_LEVEL_M - 0.3, WATER_LEVEL_M - 2.4),
    ):
        colours = blend(colours, bank, ramp(heights.values, start_m, end_m))
    colours *= 1 - _under_plants(park)[..., None] * (0.26, 0.18, 0.12)
    return (np.dstack([colours, np.ones_like(x)]) * 255).astype(np.uint8)


def _under_plants(park: Park) -> Floats:
    """How much of the sky each node loses to trees and bushes, from 0 to 1."""
    heights = park.land.heights
    xz = np.concatenate([park.plants[kind][:, :2] for kind in PLANT_RADII_M])
    columns, rows = np.rint((xz - heights.corner) / heights.cell_m).astype(int).T
    cover = np.zeros_like(heights.values)
    cover[rows, columns] = 1.0
    for axis in (0, 1):
        cover = cover + 0.55 * (np.roll(cover, 1, axis) + np.roll(cover, -1, axis))
    return np.minimum(cover, 1.0)


def grain(side_px: int = 256) -> Pixels:
    """Noise that tiles: red is turf, green is gravel, and blue and alpha are ripples."""
    rng = np.random.default_rng(0)
    cycles = np.hypot(np.fft.fftfreq(side_px)[:, None], np.fft.rfftfreq(side_px)) * side_px

    def band(centre: float) -> Floats:
        spectrum = np.fft.rfft2(rng.normal(size=(side_px, side_px)))
        field: Floats = np.fft.irfft2(spectrum * np.exp(-((cycles / centre - 1) ** 2) * 3))
        return field / float(field.std())

    turf = 0.08 * np.tanh(2.5 * band(4)) + 0.06 * np.tanh(2 * band(13)) + 0.06 * band(55)
    pebbles = band(48)
    gravel = (
        0.04 * band(3) + 0.03 * band(14) + 0.3 * np.sign(pebbles) * ramp(abs(pebbles), 1.5, 2.3)
    )
    channels = np.dstack([turf, gravel, 0.17 * band(7), 0.17 * band(9)])
    return (np.clip(channels + 0.5, 0, 1) * 255).astype(np.uint8)


def undergrowth(park: Park, colours: Pixels) -> Shape:
    """The park's flowers, and tufts of grass that are thickest along the path."""
    rng = np.random.default_rng(park.seed)
    land, up = park.land, np.array(Y_AXIS)

    def rooted(xz: Floats) -> Floats:
        heights_m = np.maximum(park.ground_height(xz[:, 0], xz[:, 1]), WATER_LEVEL_M)
        return np.column_stack([xz[:, 0], heights_m - 0.03, xz[:, 1]])

    verge = np.repeat(land.loop.samples, 16, axis=0)
    xz = verge + rng.normal(0, 1, verge.shape) * rng.choice([2.6, 8.0], (len(verge), 1))
    anywhere = rng.uniform(0, land.heights.side_m, (16_000, 2)) + land.heights.corner
    xz = np.concatenate([xz, anywhere])
    xz = xz[
        (np.abs(land.left_of_path_m.at(*xz.T)) > PATH_HALF_WIDTH_M + 0.1)
        & (np.linalg.norm(xz - land.plaza.centre, axis=1) > land.plaza.radius_m + 0.2)
        & (land.heights.at(*xz.T) > BEACH_HEIGHT_M)
    ]
    column, row = np.rint((xz - land.heights.corner) / land.heights.cell_m).astype(int).T
    green = blend(colours[row, column, :3] / 255, Colour.LEAF_LIGHT, rng.uniform(0, 0.4, len(xz)))
    sizes_m = rng.uniform(0.13, 0.25, len(xz))
    beds = [cards(Sprite.GRASS, rooted(xz), sizes_m, green * 1.08, up, rooted=True)]
    for plant, (sprite, size_m) in FLOWERS.items():
        plants = park.plants[plant]
        beds.append(
            cards(sprite, rooted(plants[:, :2]), size_m * plants[:, 3], WHITE, up, rooted=True)
        )
    return join(beds)
