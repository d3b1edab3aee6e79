"""Hills, lakes and rivers from a seed, round a heart that is the same in every park."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world.curves import Xz, resampled, spline
from park_world.fields import Grid, blurred, noise, resized, square
from park_world.generator.scheme import ahead, from_segment_m

SIDE_M = 1609.0
CELLS = 768
HEART: Xz = (130.0, 20.0)
ISLAND: Xz = (208.0, -26.0)
Reach = tuple[Xz, Xz, float]  # water within some metres of a straight line

GREAT_LAKE: tuple[Reach, ...] = (
    ((150, 40), (198, 64), 50),
    ((132, -2), (150, 30), 36),
    ((150, -20), (160, -52), 22),
    ((104, -42), (150, -36), 20),
    ((190, 20), (226, 4), 32),
    ((205, -45), (240, -55), 44),
    ((170, -60), (205, -70), 26),
    ((120, 78), (112, 98), 17),
    ((250, -8), (260, -50), 18),
)
# The rivers leave it under the tour's bridges, and from their last points the seed leads them.
NORTH_RIVER: tuple[Xz, ...] = ((205, 85), (228, 125), (250, 165), (262, 215))
SOUTH_RIVER: tuple[Xz, ...] = ((235, -75), (250, -120), (240, -170), (262, -225))
# A centre, a radius, and a height above the meadows.
KNOLLS: tuple[tuple[Xz, float, float], ...] = (
    ((-2, 182), 80, 13.0),
    ((34, 100), 42, -2.5),
    ((118, 185), 42, 6.0),
    ((-95, 60), 45, 4.0),
    ((400, 40), 50, 8.0),
    ((190, -235), 60, 6.0),
)
_CLIFF_M = 3.2  # round the island
DELL: Reach = ((84, 120), (82, 235), 24)  # it passes under the tour


def landform(rng: np.random.Generator) -> Grid:
    x, z = square(np.zeros((CELLS // 2 + 1,) * 2), SIDE_M).nodes()
    wild = ramp(np.hypot((x - HEART[0]) / 1.15, z - HEART[1]), 200, 420)
    inland_m = _inland_m(rng, x, z, wild)
    rolling_m = 4.2 * noise(rng, x, z, 95) + 0.9 * noise(rng, x, z, 37)
    uplands_m = wild * _hills_m(rng, x, z) + (0.2 + 0.8 * wild) * (rolling_m + 2.5 * wild)
    valley = 1 - np.exp(-((np.maximum(inland_m, 0) / 115) ** 1.5))
    knolls_m = sum(
        height_m * np.exp(-((x - at[0]) ** 2 + (z - at[1]) ** 2) / radius_m**2)
        for at, radius_m, height_m in KNOLLS
    )
    knolls_m *= 1 - 0.75 * np.exp(-((from_segment_m(x, z, *DELL[:2])[0] / DELL[2]) ** 2))
    bank_m = 1.1 * np.tanh(inland_m / 6) + 1.7 * np.tanh(inland_m / 40)
    heights_m = bank_m + valley * np.maximum(uplands_m, -1.2) + ramp(inland_m, 0, 22) * knolls_m
    on_island = ramp(np.hypot(x - ISLAND[0], z - ISLAND[1]), 46, 40)
    heights_m += on_island * _CLIFF_M * ramp(inland_m, 0, 6)
    return square(blurred(resized(heights_m, CELLS), 1.0), SIDE_M)


def _hills_m(rng: np.random.Generator, x: Floats, z: Floats) -> Floats:
    warped_x, warped_z = x + 45 * noise(rng, x, z, 170), z + 45 * noise(rng, x, z, 170)
    cubes = np.zeros_like(x)
    count = 9
    for number in range(count):
        around_rad = (number + rng.uniform(-0.3, 0.3)) * math.tau / count
        centre = ahead(around_rad) * rng.uniform(430, 640) + (40, 0)
        ridge = ahead(rng.uniform(0, math.pi)) * rng.uniform(20, 90)
        away_m = from_segment_m(warped_x, warped_z, _xz(centre - ridge), _xz(centre + ridge))[0]
        height_m = rng.uniform(30, 56)
        cubes += (height_m * np.exp(-((away_m / (2.2 * height_m + 45)) ** 2))) ** 3
    edge = (np.abs(x) ** 8 + np.abs(z) ** 8) ** 0.125
    rim_m = ramp(edge, 640, 830) * (30 + 10 * noise(rng, x, z, 190))
    return np.asarray(np.cbrt(cubes + rim_m**3) + 5 * (1 + noise(rng, x, z, 260)))


def _inland_m(rng: np.random.Generator, x: Floats, z: Floats, wild: Floats) -> Floats:
    """From the nearest shore: negative on the water."""
    bays = 2.5 + 17 * wild
    warped_x, warped_z = (
        axis + bays * noise(rng, x, z, 70) + (1.8 + 3.5 * wild) * noise(rng, x, z, 23)
        for axis in (x, z)
    )
    lakes = [
        _xz(ahead(math.radians(degrees + rng.uniform(-9, 9))) * rng.uniform(*out_m))
        for degrees, out_m in ((42, (520, 560)), (143, (520, 570)), (-86, (400, 450)))
    ]
    reaches = [
        *GREAT_LAKE,
        *(reach for centre in lakes for reach in _lake(rng, centre)),
        *_river(rng, NORTH_RIVER, lakes[0]),
        *_river(rng, SOUTH_RIVER, lakes[1]),
        *_river(rng, (lakes[2],), _xz(rng.uniform((-330, -470), (-220, -400))), pond_m=38),
    ]
    away_m = np.full(x.shape, 400.0)
    steps_m = x[0]
    for start, end, radius_m in reaches:
        least, most = np.minimum(start, end) - 330, np.maximum(start, end) + 330
        near = tuple(slice(*np.searchsorted(steps_m, (least[n], most[n]))) for n in (1, 0))
        this_m = from_segment_m(warped_x[near], warped_z[near], start, end)[0] - radius_m
        away_m[near] = np.minimum(away_m[near], this_m)
    # Blurring takes the creases out of the hills, and would take the rivers with them.
    away_m += ramp(away_m, 10, 60) * (blurred(away_m, 6.0) - away_m)
    islands = [(ISLAND, 36.0), *((_xz(rng.normal(at, 14)), rng.uniform(14, 20)) for at in lakes)]
    for centre, radius_m in islands:
        within_m = radius_m - np.hypot(warped_x - centre[0], warped_z - centre[1])
        away_m = np.maximum(away_m, 1.6 * within_m)
    return blurred(away_m, 0.8)


def _lake(rng: np.random.Generator, centre: Xz) -> Iterator[Reach]:
    """A long water that narrows towards its ends, with arms that make bays and headlands."""
    yield centre, centre, rng.uniform(52, 62)
    lie_rad = math.atan2(*centre) + math.pi / 2 + rng.uniform(-0.5, 0.5)
    for heading_rad in (lie_rad, lie_rad + math.pi):
        here = np.array(centre)
        for radius_m in (44, 33, 20)[: rng.integers(2, 4)]:
            heading_rad += rng.uniform(-0.55, 0.55)
            there = here + ahead(heading_rad) * rng.uniform(36, 50)
            yield _xz(here), _xz(there), radius_m * rng.uniform(0.85, 1.15)
            if rng.random() < 0.45:
                arm = ahead(heading_rad + rng.choice((-1.2, 1.2))) * (radius_m + 14)
                yield _xz(there), _xz(there + arm), 0.5 * radius_m
            here = there


def _river(
    rng: np.random.Generator, source: tuple[Xz, ...], mouth: Xz, pond_m: float = 0.0
) -> Iterator[Reach]:
    run = np.subtract(mouth, source[-1])
    bends = max(int(np.hypot(*run) / 75), 2)
    across = run[::-1] * (1, -1) / np.hypot(*run) * rng.choice((-1, 1))
    meanders = [
        source[-1] + run * n / bends + across * (-1) ** n * rng.uniform(12, 32)
        for n in range(1, bends)
    ]
    for start, end in pairwise(resampled(spline([*source, *meanders, mouth]), 28.0)):
        yield _xz(start), _xz(end), rng.uniform(7.5, 10)
    if pond_m:
        yield mouth, _xz(mouth + across * pond_m), pond_m


def _xz(point: Floats) -> Xz:
    return float(point[0]), float(point[1])
