"""The velodrome's boards, markings, hoardings, windows and scoreboard."""

from collections.abc import Sequence

import numpy as np

from park_world.curves import Xz
from park_world.plans.places.velodrome.track import (
    FINISH_BAND_M,
    LINE_WIDTH_M,
    MEASURING_LINE_M,
    SPRINTERS_LINE_M,
    Track,
)
from wall_renderer.palette import Colour
from wall_renderer.scenery.emblems import emblem
from wall_renderer.scenery.parts.country.garden import evenly
from wall_renderer.scenery.parts.fittings.festive import BULB
from wall_renderer.scenery.parts.fittings.stadium import BRIGHT, bright, write
from wall_renderer.scenery.parts.modelling.forms import smoothed
from wall_renderer.scenery.shapes import Paint, blend, rgb, shaded
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star

HONEY = blend(Colour.WOOD, Colour.GOLD, 0.42)
RED = blend(Colour.CORAL, np.array([0.8, 0.05, 0.05]), 0.6)
_SLAT_M = 0.1


def boards(track: Track) -> Picture:
    """Few pixels lie along the track, so that its lines stay sharp at a glancing angle."""
    rng, rows = np.random.default_rng(1), round(120 * track.width_m)
    up_m = (np.arange(rows)[::-1] + 0.5) / rows * track.width_m
    slats = (up_m / _SLAT_M).astype(int)
    joints = rng.integers(0, 32, slats.max() + 1)[slats, None]
    tones = rng.random((slats.max() + 1, 2))[slats[:, None], (np.arange(64) + joints) // 32 % 2]
    pixels = blend(HONEY, Colour.SAND, 0.15 + 0.5 * tones)
    pixels[np.diff(slats, append=0) != 0] *= 0.88
    lines: tuple[tuple[float, Paint], ...] = (
        (MEASURING_LINE_M, Colour.INK),
        (SPRINTERS_LINE_M, RED),
        (track.stayers_line_m, Colour.SKY_HIGH),
    )
    for from_m, paint in lines:
        pixels[(up_m >= from_m) & (up_m < from_m + LINE_WIDTH_M)] = rgb(paint)
    return (pixels * 255).astype(np.uint8)


def finish_line() -> Picture:
    sketch = Sketch((-FINISH_BAND_M / 2, 0), (FINISH_BAND_M / 2, 0.1), 200, Colour.CLOUD)
    sketch.box((-LINE_WIDTH_M / 2, 0), (LINE_WIDTH_M / 2, 0.1), Colour.INK)
    return sketch.picture()


def finish_sign() -> Picture:
    sketch = Sketch((0, 0), (20, 4), 32, Colour.CLOUD)
    for x in range(20):
        for y in range(x % 2, 4, 2):
            sketch.box((x, y), (x + 1, y + 1), Colour.INK)
    sketch.box((4, 0), (16, 4), Colour.CORAL)
    write(sketch, "FINISH", (10, 2), 3.4, Colour.CLOUD)
    return sketch.picture()


def track_lettering() -> Picture:
    sketch = Sketch((0, 0), (7, 1), 128)
    write(sketch, "G R E E N W A Y", (3.5, 0.5), 1.0, Colour.TEAL)
    return sketch.picture()


def hoardings() -> Picture:
    sketch = Sketch((0, 0), (20, 1), 72, Colour.CREAM)
    for n, word in enumerate(("ALLEZ", "HOPP", "VAMOS", "FORZA", "GO GO")):
        sketch.box((4 * n + 0.04, 0.06), (4 * n + 3.96, 1), bright(n))
        ink = Colour.INK if n == 1 else Colour.CREAM
        write(sketch, word, (4 * n + 2, 0.52), 0.78, ink)
        for x in (0.45, 3.55):
            sketch.polygon(star((4 * n + x, 0.52), 0.22), ink)
    return sketch.picture()


def infield(half_m: tuple[float, float], way: Sequence[Xz]) -> Picture:
    """A sunburst, with a wheel in the middle and arrows along the way to the start."""
    sketch = Sketch((-half_m[0], -half_m[1]), half_m, 24, Colour.TEAL)
    for n in range(0, 360, 15):
        ray = [(0, 0), *bow((0, 0), 2 * half_m[0], n, n + 7.5, 2)]
        sketch.polygon(ray, blend(Colour.TEAL, Colour.SHALLOWS, 0.35))
    for n, paint in enumerate(
        (Colour.CREAM, Colour.SKY_HIGH, Colour.CORAL, Colour.GOLD, Colour.CREAM)
    ):
        sketch.disc((0, 0), 8.6 - 0.55 * n, paint)
    for end in bow((0, 0), 6.4, points=25):
        sketch.line([(0, 0), end], 0.1, Colour.TERRACOTTA)
    trail = evenly(smoothed([(x, -z, 0) for x, z in way], 2), 1.8)[:, :2]
    for at, ahead in zip(trail[1:], np.diff(trail, axis=0) / 1.8, strict=True):
        aside = ahead[::-1] * (-1, 1)
        arrow = [(0.6, 0), (-0.1, 0.8), (-0.6, 0.8), (0.1, 0), (-0.6, -0.8), (-0.1, -0.8)]
        sketch.polygon(at + np.array(arrow) @ np.array([ahead, aside]), Colour.GOLD)
    return sketch.picture()


def clerestory() -> Picture:
    """One bay of the wall above the stands."""
    sketch = Sketch((0, 0), (6, 8), 32, Colour.WOOD)
    for x in np.arange(0, 6, 0.3).tolist():
        sketch.line([(x, 0), (x, 8)], 0.04, shaded(Colour.WOOD, 0.3))
    for radius, paint in ((2.0, Colour.CREAM), (1.8, Colour.SKY_LOW)):
        sketch.polygon(
            [(3 + radius, 3.2 - radius), *bow((3, 4), radius, 0, 180), (3 - radius, 3.2 - radius)],
            paint,
        )
    for x in (2.4, 3.6):
        sketch.line([(x, 1.4), (x, 5.7)], 0.1, Colour.CREAM)
    sketch.line([(1.2, 4), (4.8, 4)], 0.1, Colour.CREAM)
    return sketch.picture()


def scoreboard(track: Track) -> Picture:
    sketch = Sketch((0, 0), (14, 6), 56, Colour.INK)
    for x in np.arange(0.25, 14, 0.5).tolist():
        for y in (0.25, 5.75):
            sketch.disc((x, y), 0.13, BULB)
    write(sketch, "VELODROME", (8.9, 4.4), 1.6, Colour.GOLD)
    write(sketch, f"{track.length_m:g} m", (6.6, 2.6), 1.5, Colour.CREAM)
    write(sketch, f"{np.degrees(track.bend_banking_rad):.0f}°", (11.4, 2.6), 1.5, Colour.SHALLOWS)
    for n, paint in enumerate(BRIGHT):
        sketch.box((4.5 + 1.8 * n, 0.9), (6.1 + 1.8 * n, 1.4), paint, 0.2)
    sketch.lay(emblem("velodrome", 256), (2.3, 3), 3.4)
    return sketch.picture()


def glazing() -> Picture:
    """Three bays of the glass round the foot of the hall."""
    sketch = Sketch((0, 0), (6, 4.5), 32, Colour.IRON)
    for n in range(3):
        left, right = 2 * n + 0.07, 2 * n + 1.93
        sketch.box((left, 0.5), (right, 3.1), blend(BULB, Colour.CLOUD, 0.25 * n))
        sketch.box((left, 3.22), (right, 4.4), blend(bright(n + 1), Colour.CLOUD, 0.3))
    return sketch.picture()


def wheel_window(radius: float) -> Picture:
    """Stained glass between spokes."""
    sketch = Sketch((-radius, 0), (radius, radius), 56, Colour.CREAM)
    for n in range(18):
        for share, paint in (
            (0.95, bright(n)),
            (0.8, Colour.CREAM),
            (0.78, blend(bright(n), BULB, 0.6)),
        ):
            sketch.polygon([(0, 0), *bow((0, 0), share * radius, 10 * n, 10 * n + 10, 4)], paint)
    for end in bow((0, 0), radius, 0, 180, 19):
        sketch.line([(0, 0), end], 0.02 * radius, Colour.CREAM)
    return sketch.picture()
