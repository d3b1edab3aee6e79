"""The grove's paving, its pool, and the book whose pages fly up from the water."""

import numpy as np

from character_data.rotations import X_AXIS, Y_AXIS, Z_AXIS
from park_world.plans.places import poets_grove as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Movement, copies_at
from wall_renderer.scenery.parts.country import garden
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import blob, block, both_sides, disc, sized
from wall_renderer.scenery.parts.modelling.mounting import from_above, painted
from wall_renderer.scenery.places.poets_grove.verses import open_book
from wall_renderer.scenery.shapes import UP, Shape, blend, faces, join, lathe
from wall_renderer.scenery.sketch import Picture, Sketch, bow

_WATER_M = plan.POOL_M - 0.4  # its radius


def _paving(rng: np.random.Generator) -> Picture:
    """Rings of setts, a wreath of inlaid leaves, and petals that have fallen on them."""
    out_m = plan.CIRCLE_M
    sketch = Sketch((-out_m, -out_m), (out_m, out_m), 56, blend(Colour.WOOD, Colour.GRASS_DRY, 0.3))
    for ring, inner_m in enumerate(np.arange(2.8, out_m, 0.52)):
        count = round(inner_m * 8)
        own = {0: Colour.TEAL, 1: Colour.CREAM, 11: Colour.TERRACOTTA}.get(ring, Colour.SAND)
        for start in np.arange(count) * 360 / count + 7 * ring:
            end, gap = start + 360 / count, 1.0 / inner_m
            paint = blend(
                own,
                (Colour.TERRACOTTA, Colour.CREAM, Colour.AMBER)[rng.integers(3)],
                0.4 * rng.random() ** 2,
            )
            sketch.polygon(
                [
                    *bow((0, 0), inner_m + 0.02, start + gap, end - gap, 3),
                    *bow((0, 0), inner_m + 0.5, end - gap, start + gap, 3),
                ],
                paint,
            )
    sketch.line(bow((0, 0), 6.18, points=97), 1.52, Colour.CREAM)
    sketch.line(bow((0, 0), 6.18, points=97), 0.06, Colour.LEAF_DARK)
    leaf = np.array([(0, 0), (2.5, 0.42), (5.5, 0.6), (8.5, 0.58), (6.5, 0.25), (3.5, 0.06)])
    for number, start in enumerate(range(0, 360, 5)):
        turns, radii_m = np.radians(start + leaf[:, 0]), 6.18 + (-1) ** number * leaf[:, 1]
        inlay = (Colour.TEAL, Colour.LEAF, Colour.GOLD)[number % 3]
        sketch.polygon(np.column_stack([radii_m * np.cos(turns), radii_m * np.sin(turns)]), inlay)
    for turn, share in rng.random((500, 2)):
        (at,) = bow((0, 0), out_m - 5 * share**2, 360 * turn, 0, 1)
        sketch.disc(at, 0.05, (Colour.BLOSSOM, Colour.AMBER)[rng.integers(2)], 0.6)
    return sketch.picture()[..., :3]


def _reflection(rng: np.random.Generator) -> Picture:
    """The sky in the middle, and the crowns of the trees round it."""
    sketch = Sketch((-1, -1), (1, 1), 160, Colour.DEEP_WATER)
    for radius in np.linspace(1, 0.2, 24):
        sketch.disc((0, 0), radius, blend(Colour.DEEP_WATER, Colour.SKY_LOW, 1.25 - radius))
    for at in bow((0, 0), 1.04, points=30):
        paint = (Colour.LEAF_DARK, Colour.LEAF, Colour.LEAF_DARK, Colour.BLOSSOM)[rng.integers(4)]
        sketch.disc(at, rng.uniform(0.14, 0.3), blend(paint, Colour.DEEP_WATER, 0.55))
    for radius, start in zip(np.linspace(0.25, 0.8, 9), rng.uniform(0, 360, 9), strict=True):
        sketch.line(bow((0, 0), radius, start, start + 80), 0.008, Colour.CLOUD)
    return sketch.picture()[..., :3]


def _paper_bird(spread_rad: float) -> Shape:
    wing = faces([(0, 0, 0.2), (0.42, 0, 0.24), (0.5, 0, -0.14), (0, 0, -0.2)], Colour.CLOUD, UP)
    return both_sides(wing.two_sided().turned(spread_rad, Z_AXIS)).glowing(0.9)


def _flight(scene: Diorama) -> None:
    plinth = lathe([(0.55, 0.2), (0.25, 0.6), (0.2, 1.1), (0.5, 1.35), (0, 1.35)], Colour.CREAM, 8)
    scene.trim(plinth, sized(open_book(), 2.0).turned(0.3, X_AXIS).at(y=1.5))
    pages = (
        sized(_paper_bird(0.5 + 0.35 * np.sin(2.1 * n)), 0.7 + 0.02 * n)
        .turned(-0.5, X_AXIS)
        .turned(0.5, Z_AXIS)
        .at(-0.15 - 0.085 * n, 2.0 + 0.2 * n)
        .turned(0.85 * n)
        for n in range(26)
    )
    scene.spin(join(pages), (0, 0, 0), Y_AXIS, 0.22, trim=True)
    scene.light((0, 2.6, 0), 8.0, (1.0, 0.78, 0.45), 1.3)


def circle(scene: Diorama) -> None:
    out_m, x = plan.CIRCLE_M, plan.WALK_HALF_M
    walk = block((-x, -0.1, out_m - 0.4), (x, plan.FLOOR_M - 0.01, plan.CLEARING_M), Colour.STONE)
    scene.pave(rustic.flagstones(Colour.STONE), walk.around(2))
    floor = disc(out_m, plan.FLOOR_M, Colour.STONE, 32)
    scene.afar(floor)
    scene.paint(
        painted(
            _paving(scene.rng), from_above(floor, (-out_m, -out_m), (out_m, out_m)), within_m=75
        )
    )
    top_m = plan.POOL_RIM_M
    rim = [
        (plan.POOL_M - 0.08, 0),
        (plan.POOL_M - 0.1, top_m - 0.12),
        (plan.POOL_M, top_m - 0.1),
        (plan.POOL_M, top_m),
        (_WATER_M, top_m),
        (_WATER_M, 0.3),
    ]
    scene.trim(lathe(rim, [Colour.CREAM, blend(Colour.CREAM, Colour.STONE, 0.7)], 24))
    water = from_above(
        disc(_WATER_M, top_m - 0.07, Colour.SHALLOWS, 24),
        (-_WATER_M, -_WATER_M),
        (_WATER_M, _WATER_M),
    )
    scene.paint(painted(_reflection(scene.rng), water, 0.3, 60))
    petals = lathe(
        [(0.05, 0.02), (0.2, 0.16), (0, 0.08)], [Colour.BLOSSOM, Colour.CLOUD], 8, faceted=True
    )
    lily = join(
        [
            disc(0.3, 0.01, Colour.LEAF, 7),
            join([petals, blob((0, 0.17, 0), (0.04, 0.08, 0.04), garden.FLAME, 3)]).glowing(),
        ]
    )
    places = [
        ((1.1 + 0.16 * n) * np.sin(2.4 * n), top_m - 0.06, (1.1 + 0.16 * n) * np.cos(2.4 * n))
        for n in range(8)
    ]
    scene.repeat(lily, copies_at(places), Movement(spin_rad_s=0.1, orbit_rad_s=-0.04), trim=True)
    _flight(scene)
