"""Nebulae, stars and planets. They shine by themselves, with their night sides painted on."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from character_data.easing import ramp
from character_data.rotations import Y_AXIS, Floats, from_to, normalised
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Painting
from wall_renderer.scenery.parts.country.garden import Rng
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.mounting import painted
from wall_renderer.scenery.parts.modelling.sheets import sheet
from wall_renderer.scenery.shapes import UP, Paint, Shape, blend, faces, join, rgb
from wall_renderer.scenery.sketch import Picture

TO_SUN = normalised((0.7, 0.45, 0.55))
VOID = rgb(Colour.MOUNTAIN) * (0.13, 0.11, 0.22)
_SKY_M = 2600.0
_GALAXY_POLE = normalised((0.55, 0.8, 0.12))


def directions(rows: int, columns: int) -> Floats:
    """`(rows, columns, 3)`, from the south pole up."""
    up, round_ = np.linspace(-1.57, 1.57, rows)[:, None], np.linspace(0, 2 * np.pi, columns)
    parts = np.cos(up) * np.sin(round_), np.sin(up), np.cos(up) * np.cos(round_)
    return np.stack(np.broadcast_arrays(*parts), axis=-1)


def _clouds(rng: Rng, rows: int, coarsest: int = 6, octaves: int = 5) -> Floats:
    """`(rows, 2 * rows)` about zero, with no seam at the sides."""
    total = np.zeros((rows, 2 * rows))
    for octave in range(octaves):
        cells = coarsest * 2**octave
        grid = np.pad(rng.normal(size=(cells, 2 * cells)), ((0, 0), (2, 2)), mode="wrap")
        within = (2, 0, 2 + 2 * cells, cells)
        image = Image.fromarray(grid.astype(np.float32))
        total += 0.58**octave * np.array(
            image.resize((2 * rows, rows), Image.Resampling.BICUBIC, within)
        )
    return total


def _picture(colours: Floats) -> Picture:
    return (255 * np.clip(colours[::-1], 0, 1)).astype(np.uint8)


def _sky(rng: Rng) -> Painting:
    rows = 448
    towards = directions(rows, 2 * rows)[:, ::-1]
    billows, dust = _clouds(rng, rows, 8, 6), _clouds(rng, rows, 14)
    off_plane = (towards * _GALAXY_POLE).sum(axis=-1) + 0.03 * billows
    milk = np.exp(-((off_plane / 0.2) ** 2)) * (0.8 + 0.16 * dust)
    milk *= 1 - 0.7 * np.exp(-(((off_plane + 0.025 * dust) / 0.04) ** 2))
    colours = VOID + milk[..., None] * (0.2, 0.14, 0.36) + milk[..., None] ** 4 * (0.4, 0.33, 0.2)
    for centre, paint, tightness in (
        ((-0.55, 0.2, -1), Colour.CORAL, 14),
        ((0.45, 0.4, -1), Colour.TEAL, 9),
        ((-1, 0.1, 0.3), Colour.SKY_HIGH, 7),
        ((1, 0.0, 0.1), Colour.BLOSSOM, 12),
        ((0.1, 0.25, 1), Colour.LAVENDER, 8),
    ):
        near = np.exp(tightness * ((towards * normalised(centre)).sum(axis=-1) - 1))
        gas = (near * np.clip(0.62 + 0.24 * billows - 0.1 * dust, 0, None))[..., None]
        colours += 0.75 * gas * rgb(paint) ** 1.6 + 0.2 * gas**3
    return painted(
        _picture(colours), sheet(_SKY_M * directions(13, 25)[:, ::-1], repeat_m=np.inf), 1.0
    )


def _stars(rng: Rng, count: int, sizes_m: tuple[float, float], outline: Floats) -> Shape:
    towards = normalised(rng.normal(size=(count, 3)))
    crowding = rng.random((count, 1)) ** 0.5 * (np.arange(count) % 2)[:, None]
    towards = normalised(towards - crowding * np.outer(towards @ _GALAXY_POLE, _GALAXY_POLE))
    right = normalised(np.cross(towards, UP))
    axes = np.stack([right, np.cross(right, towards)], axis=1)
    size = rng.random((count, 1, 1)) ** 3
    spread = np.einsum("...ca,sak->...sck", outline, axes) * (sizes_m[0] + np.ptp(sizes_m) * size)
    tints = np.array(
        [each.rgb for each in (Colour.CLOUD, Colour.SKY_LOW, Colour.GOLD, Colour.BLOSSOM)]
    )
    colours = blend(tints[rng.integers(4, size=count)], Colour.CLOUD, 0.45)[:, None]
    return faces(
        0.9 * _SKY_M * towards[:, None] + spread, colours * (0.62 + 0.38 * size**0.3)
    ).glowing()


def globe(
    at: ArrayLike, radius_m: float, colours: Floats, haze: Paint, sides: int = 32
) -> Painting:
    """From `(rows, 2 * rows, 3)`, whose first row is at the south pole."""
    sunward = (directions(*colours.shape[:2]) * TO_SUN).sum(axis=-1)
    lit = blend(colours * (0.14, 0.15, 0.34), colours, ramp(sunward, -0.35, 0.75))
    lit += 0.12 * np.exp(-((sunward / 0.25) ** 2))[..., None] * rgb(haze)
    ball = sheet(radius_m * directions(sides // 2 + 1, sides + 1) + np.asarray(at), repeat_m=np.inf)
    return painted(_picture(lit), ball, 1.0)


def _banded(rng: Rng, paints: Sequence[Paint], pole: Floats, rows: int = 192) -> Floats:
    latitude = (directions(rows, 2 * rows) * pole).sum(axis=-1) + 0.014 * _clouds(rng, rows, 8, 4)
    stripes = np.array([rgb(paints[n % len(paints)]) for n in range(19)])
    edges = np.sort(np.linspace(-1, 1, 19) + rng.normal(0, 0.03, 19))
    return np.stack([np.interp(latitude, edges, channel) for channel in stripes.T], axis=-1)


def _living(rng: Rng, rows: int = 320) -> Floats:
    land = _clouds(rng, rows, 4)
    sea = blend(Colour.SKY_HIGH, Colour.SHALLOWS, ramp(land, -0.3, 0.4))
    ground = blend(
        blend(Colour.SAND, Colour.GRASS, ramp(land, 0.4, 0.6)),
        Colour.LEAF_DARK,
        ramp(land, 0.8, 2.2),
    )
    return blend(
        blend(sea, ground, ramp(land, 0.36, 0.42)), Colour.CLOUD, ramp(_clouds(rng, rows), 0.7, 1.4)
    )


def _cratered(rng: Rng, paint: Paint, rows: int = 96) -> Floats:
    towards, tone = directions(rows, 2 * rows), 0.92 + 0.04 * _clouds(rng, rows, 4, 3)
    for centre in normalised(rng.normal(size=(34, 3))):
        out = np.linalg.norm(towards - centre, axis=-1) / rng.uniform(0.08, 0.24)
        tone += 0.1 * np.exp(-(((out - 1) / 0.16) ** 2)) - 0.17 * ramp(out, 0.95, 0.7)
    return np.asarray(tone[..., None] * rgb(paint))


def _rings(rng: Rng, at: ArrayLike, radius_m: float, pole: Floats) -> Painting:
    shares = np.linspace(0, 1, 160)
    tones = blend(
        Colour.TERRACOTTA,
        Colour.CREAM,
        np.interp(shares, np.linspace(0, 1, 36), rng.random(36) + 0.25),
    )
    solid = (np.abs(shares - 0.62) > 0.035) & (np.abs(shares - 0.2) > 0.012)
    pixels = _picture(np.repeat(np.column_stack([0.92 * tones, solid])[:, None], 4, axis=1))
    edges = directions(3, 73)[1] * radius_m * np.array([2.25, 1.3])[:, None, None]
    ring = sheet(edges, repeat_m=np.inf).two_sided().rotated(from_to(Y_AXIS, pole))
    return painted(pixels, ring.at(*np.asarray(at)), 1.0)


def heavens(scene: Diorama) -> None:
    rng = scene.rng
    scene.paint(_sky(rng))
    rays = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)]) * np.array([[(1, 0.13)], [(0.13, 1)]])
    specks = _stars(rng, 3400, (3.0, 7.0), np.array([(-0.87, -0.5), (0.87, -0.5), (0, 1)]))
    scene.add(join([specks, _stars(rng, 140, (14.0, 40.0), rays)]))
    giant, pole = (125.0, 165.0, -640.0), normalised((-0.33, 0.8, 0.42))
    warm = (Colour.AMBER, Colour.SAND, Colour.TERRACOTTA, Colour.CREAM, Colour.GOLD, Colour.RUST)
    scene.paint(globe(giant, 112.0, _banded(rng, warm, pole), Colour.CORAL, 40))
    scene.paint(_rings(rng, giant, 112.0, pole))
    scene.paint(globe((-31.0, 7.0, -98.0), 16.0, _living(rng), Colour.SKY_LOW, 40))
    cool = (Colour.LAVENDER, Colour.SKY_LOW, Colour.SKY_HIGH, Colour.BLOSSOM)
    scene.paint(globe((-330.0, -70.0, 330.0), 190.0, _banded(rng, cool, UP), Colour.SHALLOWS, 40))
    for at, radius_m, paint in (
        ((-150.0, 130.0, -330.0), 20.0, Colour.CREAM),
        ((190.0, -30.0, -330.0), 34.0, Colour.CORAL),
        ((290.0, 90.0, -150.0), 30.0, Colour.SHALLOWS),
    ):
        scene.paint(globe(at, radius_m, _cratered(rng, paint), paint, 24))
