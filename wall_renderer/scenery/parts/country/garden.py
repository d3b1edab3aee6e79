"""Garden things: flowers, climbers, great trees, fences, lanterns and smoke."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Y_AXIS, Floats, normalised
from park_world.curves import Xz
from park_world.paths import distances_along_m
from park_world.things import Xyz, heading_to
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Movement, copies_at
from wall_renderer.scenery.furniture import posy
from wall_renderer.scenery.parts.building.masonry import plate
from wall_renderer.scenery.parts.fittings.festive import lantern
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import blob, crate, flat, rod, sized, upended
from wall_renderer.scenery.shapes import (
    UP,
    Paint,
    Shape,
    blend,
    circle,
    faces,
    join,
    lathe,
    tube,
)
from wall_renderer.scenery.sprites import Sprite, cards

Rng = np.random.Generator
MEADOW = (Sprite.POPPY, Sprite.DAISY, Sprite.LUPIN, Sprite.BUTTERCUP)
FLAME = blend(Colour.GOLD, Colour.CLOUD, 0.4)
IVY = (blend(Colour.LEAF_DARK, Colour.LEAF, 0.7), blend(Colour.LEAF, Colour.LEAF_LIGHT, 0.6))


def evenly(path: ArrayLike, apart_m: float) -> Floats:
    """Points evenly along `(points, 3)`, with one at each end."""
    points = np.asarray(path, dtype=np.float64)
    along_m = distances_along_m(points)
    at_m = np.linspace(0, along_m[-1], max(round(along_m[-1] / apart_m), 1) + 1)
    return np.column_stack([np.interp(at_m, along_m, axis) for axis in points.T])


def on_ground(points: ArrayLike, height_m: float = 0.0) -> Floats:
    return np.insert(np.asarray(points, dtype=np.float64), 1, height_m, axis=-1)


def border(
    rng: Rng,
    line: Sequence[Xz],
    sprites: Sequence[Sprite] = MEADOW,
    size_m: float = 0.42,
    spread_m: float = 0.25,
) -> Shape:
    """Flowers along a line."""
    centres = evenly(on_ground(line), 1.1 * size_m)
    centres += rng.normal(0, spread_m, centres.shape) * (1, 0, 1)
    return posy(centres, sprites, size_m)


def greenery(
    rng: Rng,
    centres: Floats,
    size_m: float,
    outward: ArrayLike = UP,
    paints: tuple[Paint, Paint] = IVY,
    sprite: Sprite = Sprite.LEAVES,
) -> Shape:
    """A clump of leaves or blossom at each point."""
    count = len(centres)
    normals = np.add(outward, rng.normal(0, 0.3, centres.shape)) + 0.4 * UP
    colours, sizes_m = blend(*paints, rng.random(count)), size_m * rng.uniform(0.7, 1.25, count)
    return cards(sprite, centres, sizes_m, colours, normals, spins_rad=rng.normal(0, 0.6, count))


def climber(rng: Rng, path: ArrayLike, size_m: float = 0.4, bloom: Paint | None = None) -> Shape:
    """Ivy along a path, or roses. It grows out towards +Z, where a wall is least likely to be."""
    centres = evenly(path, 0.45 * size_m)
    centres += rng.normal(0, 0.45 * size_m, centres.shape) * (1, 1, 0.3)
    leaves = greenery(rng, centres, 0.68 * size_m, (0, 0.6, 0.5))
    if bloom is None:
        return leaves
    buds = centres[::2] + rng.normal(0, 0.2 * size_m, centres[::2].shape) + (0, 0.05, 0.4 * size_m)
    paints = (bloom, blend(bloom, Colour.CLOUD, 0.35))
    return join([leaves, greenery(rng, buds, 0.62 * size_m, (0, 0.6, 0.5), paints, Sprite.ROSES)])


def sunflower(height_m: float) -> Shape:
    """It faces +Z."""
    rim = circle(14)[:-1] * np.resize([0.42, 0.27], 14)[:, None]
    petals = faces(np.stack([0 * rim, rim, np.roll(rim, -1, axis=0)], axis=1), Colour.GOLD, UP)
    head = join([petals, faces(rim[1::2] * 0.55 + 0.03 * UP, Colour.BARK)])
    back = faces(rim[::-2] * 0.9 - 0.03 * UP, Colour.LEAF)
    leaf = flat([(0, 0), (0.3, -0.08), (0.5, 0.06), (0.25, 0.2)], Colour.LEAF).two_sided()
    stalk = rod((0, 0, 0), (0, height_m, 0), 0.03, Colour.LEAF, 3)
    leaves = [leaf.at(y=0.45 * height_m), leaf.turned(2.8).at(y=0.62 * height_m)]
    return join(
        [upended(join([head, back])).turned(-0.3, (1, 0, 0)).at(0, height_m, 0.06), stalk, *leaves]
    )


def rail_fence(corners: Sequence[Xz], paint: Paint, height_m: float = 1.15) -> Shape:
    parts = []
    for start, end in pairwise(corners):
        feet = evenly(on_ground([start, end]), 2.4)
        parts += [rod(foot, foot + height_m * UP, 0.09, paint) for foot in feet[:-1]]
        parts += [
            tube(feet[[0, -1]] + share * height_m * UP, 0.06, paint, 4) for share in (0.45, 0.85)
        ]
    return join(parts)


def picket_fence(corners: Sequence[Xz], paint: Paint) -> Shape:
    picket = np.array([(-0.07, 0.06), (0.07, 0.06), (0.07, 0.92), (0, 1.06), (-0.07, 0.92)])
    parts = [crate(0.17, 1.2, 0.17, paint).at(x, 0, z) for x, z in corners]
    for start, end in pairwise(corners):
        length_m = float(np.hypot(*np.subtract(end, start)))
        along = np.arange(0.25, length_m - 0.1, 0.3)[:, None, None] * (1, 0)
        rails = [plate(0, y, length_m, y + 0.09, paint).at(z=-0.01) for y in (0.28, 0.7)]
        run = join([flat(picket + along, paint), *rails]).two_sided()
        parts.append(run.turned(heading_to(start, end) - np.pi / 2).at(start[0], 0, start[1]))
    return join(parts)


def paper_lantern(radius_m: float, paint: Paint) -> Shape:
    """It hangs from the origin."""
    profile = [(0, -1.95), (0.75, -1.7), (1.05, -1.0), (0.75, -0.3), (0, 0)]
    globe = lathe(profile, blend(paint, FLAME, 0.3), 6, smooth=True)
    return globe.stretched(radius_m, radius_m, radius_m).glowing()


def storm_lantern(scene: Diorama, at: ArrayLike, reach_m: float = 7.0, size: float = 1.0) -> None:
    """It stands on a point."""
    scene.trim(lantern(0.55 * size).at(*np.asarray(at)))
    scene.afar(rod(at, np.add(at, 0.45 * size * UP), (0.12 * size, 0.2 * size), FLAME, 3).glowing())
    scene.light(np.add(at, 0.2 * size * UP), reach_m, power=1.3)


def wall_lantern(scene: Diorama, at: ArrayLike, reach_m: float = 9.0, size: float = 1.0) -> None:
    """On a bracket, from a point on a wall that faces +Z."""
    bracket = [(0, -0.45, -0.1), (0, -0.3, 0.3), (0, 0, 0.36)]
    scene.trim(tube(np.add(bracket, at), 0.035, Colour.IRON, 3))
    storm_lantern(scene, np.add(bracket[-1], at), reach_m, size)


def lantern_post(scene: Diorama, xz: Xz, height_m: float = 2.4, reach_m: float = 8.0) -> None:
    foot = on_ground(xz)
    scene.add(rod(foot, foot + height_m * UP, (0.08, 0.05), Colour.IRON))
    storm_lantern(scene, foot + height_m * UP, reach_m, 1.2)


def smoke(scene: Diorama, at: ArrayLike, size: float = 1.0) -> None:
    """A spiral of puffs, which seems to rise as it turns."""
    radii_m = np.array([0.16, 0.24, 0.33, 0.42, 0.5, 0.52, 0.42, 0.26])
    heights_m = radii_m.cumsum() * np.linspace(0.9, 1.35, len(radii_m))
    puffs = join(
        blob((0.18 * y, y, 0), (r, 0.8 * r, r), Colour.CLOUD).turned(0.9 * n)
        for n, (r, y) in enumerate(zip(radii_m, heights_m, strict=True))
    )
    soft = replace(puffs, normals=normalised(puffs.normals + 2.5 * UP))
    scene.spin(sized(soft, size), at, Y_AXIS, -0.7, trim=True)


def flames(scene: Diorama, at: ArrayLike, size: float = 1.0) -> None:
    """Two rings of tongues, which flicker as they turn against each other."""
    for paint, out_m, height_m, rad_s in (
        (Colour.RUST, 0.24, 0.7, 2.3),
        (Colour.GOLD, 0.11, 1.05, -3.1),
    ):
        tongues = (
            tube(
                [(out_m, 0, 0), (1.15 * out_m, 0.3 * top_m, 0.03), (0.5 * out_m, top_m, 0.12)],
                (0.07, 0.15, 0.0),
                blend(paint, Colour.AMBER, 0.2 * n),
                4,
            ).turned(n * np.pi / 2)
            for n, top_m in enumerate(height_m * np.array([1.0, 0.6, 0.85, 0.7]))
        )
        scene.spin(
            join(tongues).stretched(size, size, size).glowing(), at, Y_AXIS, rad_s, trim=True
        )
    scene.light(np.add(at, 0.6 * size * UP), 10.0 * size, (1.0, 0.5, 0.18), 2.2)


def fireflies(scene: Diorama, centre: Xyz, out_m: float, count: int = 18) -> None:
    """By day they pass for seeds on the wind."""
    places = scene.rng.uniform(-1, 1, (count, 3)) * (out_m, 1.0, out_m) + centre
    spark = blob((0, 0, 0), 0.04, blend(Colour.LEAF_LIGHT, FLAME, 0.7), 3).glowing()
    drift = Movement(orbit_centre=centre, orbit_rad_s=0.07, bob_m=0.35, bob_s=5.0)
    scene.repeat(spark, copies_at(places), drift, trim=True)


def teapot(paint: Paint) -> Shape:
    pot = lathe(
        [(0.1, 0), (0.19, 0.12), (0.12, 0.26), (0.02, 0.3), (0, 0.35)], paint, 7, smooth=True
    )
    spout = rod((0.15, 0.1, 0), (0.31, 0.27, 0), (0.05, 0.02), paint)
    handle = tube(
        [(-0.15, 0.23, 0), (-0.29, 0.24, 0), (-0.28, 0.1, 0), (-0.16, 0.07, 0)], 0.02, paint, 3
    )
    return join([pot, spout, handle])
