"""Where the trees, shrubs and flowers grow."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world.collision import Obstacles
from park_world.fields import noise
from park_world.generator.landscape import ISLAND, WINDMILL_XZ
from park_world.land import BEACH_HEIGHT_M, PATH_HALF_WIDTH_M, Disc, Land
from park_world.things import PLANT_RADII_M, Place, Plant, Prop, PropKind

Bed = tuple[Plant, Floats]  # a kind, and the (plants, 2) points where it grows

TREE_SPACING_M = 8.0
# Each wood, with the kinds that grow in it. A kind named twice is twice as common.
WOODS = (
    (Disc((190, 58), 52), (Plant.PINE, Plant.PINE, Plant.PINE, Plant.BIRCH)),
    (Disc((132, 108), 30), (Plant.BIRCH, Plant.BIRCH, Plant.BIRCH, Plant.OAK)),
    (Disc((190, -16), 30), (Plant.MAPLE, Plant.MAPLE, Plant.MAPLE, Plant.BIRCH)),
    (Disc((6, -72), 30), (Plant.OAK, Plant.OAK, Plant.BIRCH, Plant.MAPLE)),
    (Disc((-40, 16), 30), (Plant.OAK, Plant.OAK, Plant.MAPLE)),
)
SCATTERED = (Plant.OAK, Plant.OAK, Plant.OAK, Plant.BIRCH, Plant.MAPLE, Plant.CHERRY)
RIM = (Plant.PINE, Plant.PINE, Plant.OAK)
# A kind, distances along the loop, and metres to its left.
AVENUES = (
    (Plant.CHERRY, range(46, 100, 10), (-6.0, 6.0)),
    (Plant.POPLAR, range(508, 570, 11), (-5.5,)),
)
FLOWERS = (Plant.POPPY, Plant.DAISY, Plant.LUPIN, Plant.BUTTERCUP)
VISTA_HALF_WIDTH_M = 7.0  # no wild tree grows between a viewpoint and what it looks at


def plant(
    land: Land, props: Iterable[Prop], places: Iterable[Place], rng: np.random.Generator
) -> dict[Plant, Floats]:
    built = Obstacles(
        [part for prop in props if prop.kind is not PropKind.FENCE for part in prop.footprint()]
    )
    beds = [
        *_wild_trees(land, _vistas(places), rng),
        *_planted_trees(land),
        *_shrubs(land, rng),
        *_flowers(land, rng),
    ]
    points: dict[Plant, list[Floats]] = defaultdict(list)
    for kind, xz in beds:
        room_m = 1.6 if kind in PLANT_RADII_M else 0.3
        points[kind].append(xz[built.clearance_m(xz) > room_m])
    for kind, xz in _water_plants(land, rng):
        points[kind].append(xz)
    plants = {}
    for kind in Plant:
        xz = np.concatenate(points[kind])
        headings, sizes = rng.uniform(0, math.tau, len(xz)), rng.uniform(0.8, 1.25, len(xz))
        plants[kind] = np.column_stack([xz, headings, sizes])
    return plants


def _vistas(places: Iterable[Place]) -> Obstacles:
    views = (place.viewpoint for place in places)
    return Obstacles([(*view.eye[::2], *view.target[::2], VISTA_HALF_WIDTH_M) for view in views])


def _scatter(land: Land, spacing_m: float, rng: np.random.Generator) -> Floats:
    """A jittered grid over the whole map."""
    steps_m = np.arange(spacing_m, land.heights.side_m - spacing_m / 2, spacing_m)
    xz = np.stack(np.meshgrid(steps_m, steps_m), axis=-1).reshape(-1, 2) + land.heights.corner
    return np.asarray(xz + rng.uniform(-0.36, 0.36, xz.shape) * spacing_m)


def _outside_m(disc: Disc, xz: Floats) -> Floats:
    return np.hypot(xz[:, 0] - disc.centre[0], xz[:, 1] - disc.centre[1]) - disc.radius_m


def _from_paving_m(land: Land, xz: Floats) -> Floats:
    from_path_m = np.abs(land.left_of_path_m.at(*xz.T)) - PATH_HALF_WIDTH_M
    return np.asarray(np.minimum(from_path_m, _outside_m(land.plaza, xz)))


def _on_grass(land: Land, xz: Floats, verge_m: float) -> Floats:
    dry = land.heights.at(*xz.T) > BEACH_HEIGHT_M + 0.1
    return xz[dry & (_from_paving_m(land, xz) > verge_m)]


def _chosen(chances: Floats | float, count: int, rng: np.random.Generator) -> NDArray[np.bool_]:
    return rng.random(count) < chances


def _mixed(kinds: tuple[Plant, ...], xz: Floats, rng: np.random.Generator) -> Iterator[Bed]:
    choices = rng.integers(len(kinds), size=len(xz))
    return ((kind, xz[choices == n]) for n, kind in enumerate(kinds))


def _wild_trees(land: Land, vistas: Obstacles, rng: np.random.Generator) -> Iterator[Bed]:
    xz = _on_grass(land, _scatter(land, TREE_SPACING_M, rng), verge_m=3.0)
    along_m, left_m = land.loop.survey(*xz.T)
    free = (vistas.clearance_m(xz) > 0) & (np.abs(_outside_m(land.boundary, xz)) > 1.5)
    for clearing in (Disc(land.plaza.centre, 29), Disc(WINDMILL_XZ, 26), ISLAND):
        free &= _outside_m(clearing, xz) > 0
    free &= land.shore.survey(*xz.T)[1] < -6
    for _, distances_m, _ in AVENUES:
        beside = (along_m > distances_m.start - 5) & (along_m < distances_m.stop + 5)
        free &= ~(beside & (np.abs(left_m) < 11))
    xz = xz[free]
    for wood, kinds in WOODS:
        inside = _chosen(ramp(_outside_m(wood, xz), 8, -8), len(xz), rng)
        yield from _mixed(kinds, xz[inside], rng)
        xz = xz[~inside]
    beyond_m = _outside_m(land.boundary, xz)
    on_rim = _chosen(0.9 * ramp(beyond_m, -22, -6) * ramp(beyond_m, 34, 14), len(xz), rng)
    yield from _mixed(RIM, xz[on_rim], rng)
    xz = xz[~on_rim & (beyond_m < 0)]
    copses = 0.03 + 0.6 * ramp(noise(rng, xz[:, 0], xz[:, 1], 34), 0.25, 0.6)
    yield from _mixed(SCATTERED, xz[_chosen(copses, len(xz), rng)], rng)


def _ring(disc: Disc, degrees: Iterable[float], outset_m: float) -> Floats:
    angles_rad = np.radians(list(degrees))
    around = np.column_stack([np.sin(angles_rad), np.cos(angles_rad)])
    return np.asarray(around * (disc.radius_m + outset_m) + disc.centre)


def _planted_trees(land: Land) -> Iterator[Bed]:
    for kind, distances_m, sides_m in AVENUES:
        yield kind, np.array([land.loop.beside(at, left) for at in distances_m for left in sides_m])
    yield Plant.CHERRY, _ring(land.plaza, (39, 128, 152, -42, -100, -150), 5.0)
    yield Plant.POPLAR, _ring(land.plaza, (-21, 56, -62, -76, -124), 4.5)
    yield Plant.CHERRY, _ring(ISLAND, (20, 130), -6.0)
    yield Plant.POPLAR, _ring(ISLAND, (62, 88), -6.5)


def _shrubs(land: Land, rng: np.random.Generator) -> Iterator[Bed]:
    border = _ring(land.plaza, np.arange(0, 360, 7.5), 1.7)
    yield from _mixed((Plant.BUSH, Plant.AZALEA), _on_grass(land, border, verge_m=1.5), rng)
    xz = _on_grass(land, _scatter(land, 3.4, rng), verge_m=2.2)
    thickets = ramp(noise(rng, xz[:, 0], xz[:, 1], 11), 0.3, 0.7)
    chances = 0.7 * thickets * ramp(_from_paving_m(land, xz), 24, 8)
    kinds = (Plant.BUSH, Plant.BUSH, Plant.BUSH, Plant.AZALEA)
    yield from _mixed(kinds, xz[_chosen(chances, len(xz), rng)], rng)


def _flowers(land: Land, rng: np.random.Generator) -> Iterator[Bed]:
    """In drifts of one kind, and mostly where riders pass."""
    xz = _on_grass(land, _scatter(land, 1.3, rng), verge_m=0.6)
    xz = xz[_chosen(ramp(_from_paving_m(land, xz), 26, 4), len(xz), rng)]
    drifts = np.array([noise(rng, xz[:, 0], xz[:, 1], 9) for _ in FLOWERS])
    blooming = _chosen(ramp(drifts.max(axis=0), 0.35, 0.75), len(xz), rng)
    for n, kind in enumerate(FLOWERS):
        yield kind, xz[blooming & (drifts.argmax(axis=0) == n)]


def _water_plants(land: Land, rng: np.random.Generator) -> Iterator[Bed]:
    shore = land.shore
    for kind, out_m in ((Plant.REEDS, (-0.6, 1.6)), (Plant.LILY, (2.0, 7.0))):
        clumps_m = rng.uniform(0, shore.length_m, 22)
        distances_m = np.repeat(clumps_m, 9) + rng.normal(0, 2.2, 22 * 9)
        yield kind, np.array([shore.beside(at, rng.uniform(*out_m)) for at in distances_m])
