"""Where everything that is built stands, and where characters do."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from park_world.curves import Xz
from park_world.generator.landscape import COTTAGE_XZ, ISLAND, PLAZA, WINDMILL_XZ
from park_world.land import Disc, Land
from park_world.things import FENCE_LENGTH_M, Prop, PropKind, heading_to

PLAZA_LAMPS = 12
STANDS = (
    *((2.7, -11.0), (-2.8, -10.4), (6.0, -9.4), (-6.2, -8.2), (2.9, -4.4), (-3.0, -3.4)),
    *((9.6, -6.8), (-9.4, -8.2), (3.1, 6.4), (-3.0, 7.0), (3.2, 12.6), (-3.2, 13.0)),
)
BOATS = (((52, 6), 0.9), ((112, 22), 2.4), ((118, -52), -0.6), ((72, -56), 1.9))
SWANS = (
    (36, -4),
    (37.5, -2),
    (140, -80),
    (141, -77),
    (116, -91),
    (114, -92),
    (152, -36),
    (96, -80),
)
# Stretches of the loop, as distances along it.
ARBOURS_M = range(578, 612, 6)
FENCES = ((range(150, 232, 3), 3.6), (range(430, 478, 3), -3.6))  # with metres to the left
RESTS = ((112, -3.8), (196, -3.8), (345, 3.8), (492, 3.4), (540, 3.4))


def furnish(land: Land, rng: np.random.Generator) -> tuple[Prop, ...]:
    landmarks = (
        Prop(PropKind.WINDMILL, WINDMILL_XZ, heading_to(WINDMILL_XZ, (10.0, 40.0))),
        Prop(PropKind.COTTAGE, COTTAGE_XZ, heading_to(COTTAGE_XZ, (160.0, -40.0))),
        Prop(PropKind.FOLLY, ISLAND.centre, heading_to(ISLAND.centre, PLAZA.centre)),
        *(Prop(PropKind.BOAT, xz, heading_rad) for xz, heading_rad in BOATS),
        *(Prop(PropKind.SWAN, xz, 0.4 * number) for number, xz in enumerate(SWANS)),
    )
    return (*_plaza(), *landmarks, *_wayside(land), *_boulders(land, rng), *_fence(land.boundary))


def plaza_stands() -> list[tuple[Xz, float]]:
    """Each faces the path some way before it, where riders come from."""
    return [((x, z), heading_to((x, z), (0.0, z - 6.0 - abs(x)))) for x, z in STANDS]


def plaza_bunting() -> tuple[tuple[Xz, Xz], ...]:
    lamps = _plaza_lamps()
    return tuple(pairwise([*lamps, lamps[0]]))


def _around(disc: Disc, turns: float, inset_m: float = 0.0) -> Xz:
    radius_m, angle_rad = disc.radius_m - inset_m, turns * math.tau
    return (
        disc.centre[0] + radius_m * math.sin(angle_rad),
        disc.centre[1] + radius_m * math.cos(angle_rad),
    )


def _plaza_lamps() -> list[Xz]:
    return [_around(PLAZA, (n + 0.5) / PLAZA_LAMPS, 1.0) for n in range(PLAZA_LAMPS)]


def _plaza() -> Iterator[Prop]:
    yield Prop(PropKind.FOUNTAIN, (8.2, 1.5))
    yield Prop(PropKind.PAVILION, (-9.6, 5.0), 2.35)
    yield Prop(PropKind.GATE, (0.0, 20.0), math.pi)
    yield Prop(PropKind.STALL, (8.4, 11.6), -2.6)
    yield Prop(PropKind.PARASOL, (-12.4, -5.4), 0.6)
    yield Prop(PropKind.PARASOL, (-10.2, -2.0), -0.3)
    for xz in _plaza_lamps():
        yield Prop(PropKind.LAMP, xz)
    for gap in range(PLAZA_LAMPS):
        if gap % (PLAZA_LAMPS // 2):  # The path comes and goes through the other two.
            xz = _around(PLAZA, gap / PLAZA_LAMPS, 1.0)
            yield Prop(PropKind.BENCH, xz, heading_to(xz, PLAZA.centre))
            for side in (-0.26, 0.26):
                yield Prop(PropKind.PLANTER, _around(PLAZA, (gap + side) / PLAZA_LAMPS, 1.0), gap)


def _wayside(land: Land) -> Iterator[Prop]:
    loop = land.loop
    for distance_m in range(58, int(loop.length_m) - 15, 32):
        if not ARBOURS_M.start - 4 < distance_m < ARBOURS_M.stop + 4:
            yield Prop(PropKind.LAMP, loop.beside(distance_m, -2.9))
    for distance_m in ARBOURS_M:
        yield Prop(PropKind.ARBOUR, loop.point(distance_m), loop.heading(distance_m))
    for distance_m, left_m in RESTS:
        xz = loop.beside(distance_m, left_m)
        yield Prop(PropKind.BENCH, xz, heading_to(xz, loop.point(distance_m)))
    for distances_m, left_m in FENCES:
        yield from _rails([loop.beside(distance_m, left_m) for distance_m in distances_m])


def _rails(posts: list[Xz]) -> Iterator[Prop]:
    for start, end in pairwise(posts):
        middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        size = math.dist(start, end) / FENCE_LENGTH_M
        yield Prop(PropKind.FENCE, middle, heading_to(start, end) - math.pi / 2, size)


def _fence(boundary: Disc) -> Iterator[Prop]:
    count = round(math.tau * boundary.radius_m / (1.3 * FENCE_LENGTH_M))
    return _rails([_around(boundary, n / count) for n in range(count + 1)])


def _boulders(land: Land, rng: np.random.Generator) -> Iterator[Prop]:
    by_shore = [(land.shore, rng.uniform(0, land.shore.length_m), -0.4) for _ in range(18)]
    by_path = [
        (land.loop, rng.uniform(235, 420), rng.choice([-1, 1]) * rng.uniform(6, 13))
        for _ in range(14)
    ]
    for curve, distance_m, left_m in by_shore + by_path:
        for step_m, size in ((0.0, rng.uniform(0.8, 1.4)), (1.5, rng.uniform(0.4, 0.7))):
            xz = curve.beside(distance_m + step_m, float(left_m))
            yield Prop(PropKind.BOULDER, xz, rng.uniform(0, math.tau), size)
