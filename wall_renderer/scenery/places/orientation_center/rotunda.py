"""Sixteen columns under a copper dome, with a bicycle for a weather vane."""

import math

import numpy as np

from park_world.plans.places import orientation_center as plan
from park_world.plans.places.orientation_center import COLUMNS, FLOOR_M, PODIUM_M, RING_M
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Movement, Piece, copies_at
from wall_renderer.scenery.furniture import FESTIVE, posy
from wall_renderer.scenery.lettering import lettering
from wall_renderer.scenery.parts.building import masonry
from wall_renderer.scenery.parts.building.ramps import ramp_deck, ramp_sides
from wall_renderer.scenery.parts.fittings.bicycles import roadster
from wall_renderer.scenery.parts.fittings.festive import BULB, bulbs, flag, lantern
from wall_renderer.scenery.parts.materials.urban import courses, panes
from wall_renderer.scenery.parts.modelling.lighting import FLOODLIGHT, lights
from wall_renderer.scenery.parts.modelling.mounting import (
    from_above,
    painted,
    panel,
    tiled,
    with_uvs,
)
from wall_renderer.scenery.shapes import Look, Paint, Shape, blend, circle, join, lathe, shaded
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star
from wall_renderer.scenery.sprites import Sprite

EAVES_M = FLOOR_M + plan.COLUMN_HEIGHT_M
ROOF_M, DRUM_TOP_M, CROWN_M = EAVES_M + 2.1, EAVES_M + 5.0, EAVES_M + 13.0
DRUM_M = 10.4
COPPER: list[Paint] = [Colour.TEAL, blend(Colour.TEAL, Colour.SHALLOWS, 0.5)]
_OUTER_M, _INNER_M = RING_M + 0.6, RING_M - 0.6
_BAY_M = 2 * _OUTER_M * math.sin(math.pi / COLUMNS)
_FACE = math.cos(math.pi / COLUMNS)  # of a side's distance to a corner's


def rotunda(title: str) -> Exhibit:
    shafts = tuple(
        Look(masonry.column(plan.COLUMN_RADIUS_M, plan.COLUMN_HEIGHT_M, sides=sides), within_m=m)
        for sides, m in ((9, 55.0), (4, np.inf))
    )
    feet = [(x, FLOOR_M, z) for x, z in plan.COLUMNS_XZ]
    bearings = [math.atan2(x, z) for x, z in plan.COLUMNS_XZ]
    podium = lathe([(PODIUM_M, -0.2), (PODIUM_M, FLOOR_M)], Colour.STONE, COLUMNS, faceted=True)
    floor = lathe([(PODIUM_M, FLOOR_M), (0, FLOOR_M)], Colour.STONE, COLUMNS)
    decks = join(ramp_deck(*edges) for edges in plan.RAMP_EDGES)
    rails = [
        *(masonry.balustrade(edge, apart_m=0.75) for edge in plan.BALUSTRADES),
        *(ramp_sides(*edges) for edges in plan.RAMP_EDGES),
    ]
    tops = np.array([edge[0] for edges in plan.RAMP_EDGES for edge in edges]) + np.array(
        [0, 1.7, 0]
    )
    flowers = posy(tops, (Sprite.POPPY,), 0.5)
    friezes = join(
        panel(_BAY_M, 1.0, int(side % (COLUMNS // 2) > 0), 2)
        .at(0, EAVES_M + 0.45, _OUTER_M * _FACE + 0.01)
        .turned(side * math.tau / COLUMNS)
        for side in range(COLUMNS)
    )
    inward = (
        panel(_BAY_M * 0.9, 1.0, 1, 2).turned(math.pi).at(0, EAVES_M + 0.2, _INNER_M * _FACE - 0.02)
    )
    windows = panel(1.3, 2.0).at(0, ROOF_M + 0.5, DRUM_M * _FACE + 0.05).around(COLUMNS)
    vane = roadster(Colour.GOLD, plain=True).stretched(2, 2, 2).glowing(0.6)
    crown = (Look(join([_roof(COLUMNS, 5), _roof_trim()]), within_m=95), Look(_roof(8, 3)))
    return Exhibit(
        (
            Piece(shafts, copies_at(feet, bearings)),
            Piece((Look(join([podium, *rails]), flowers, 70), Look(podium))),
            Piece((Look(_entablature(), within_m=95), Look(_entablature(far=True)))),
            # The sun shines through the dome, or the model would lie in shade all day.
            Piece(crown, casts_shadow=False),
            Piece(
                (Look(vane, within_m=120),),
                copies_at((0, CROWN_M + 4.3, 0)),
                Movement(spin_rad_s=0.3),
                casts_shadow=False,
            ),
        ),
        (
            painted(_inlay(), from_above(floor, (-PODIUM_M,) * 2, (PODIUM_M,) * 2), within_m=150),
            painted(courses(Colour.STONE, 3, 4), tiled(join([decks, podium]), 2.4), within_m=150),
            painted(_friezes(title), join([friezes, inward.around(COLUMNS)]), 0.45, 220),
            painted(panes(2, 3, arched=True), windows, 1.0),
            painted(_coffer(), _vault(), 0.55, 70),
        ),
        (
            *lights(circle(8)[:-1] * 9.5 + (0, 6.2, 0), 11, 1.6),
            *lights(circle(4)[:-1] * 3 + (0, 4.5, 0), 8, 1.3, FLOODLIGHT),
            *lights(circle(COLUMNS)[:-1] * 14.6 + (0, 2.6, 0), 8, 1.8, FLOODLIGHT),
            *lights(circle(8)[:-1] * 13 + (0, DRUM_TOP_M + 2.5, 0), 10, 1.8, FLOODLIGHT),
        ),
    )


def _entablature(far: bool = False) -> Shape:
    if far:
        ring = [(0, EAVES_M), (_OUTER_M, EAVES_M), (_OUTER_M + 0.4, ROOF_M), (0, ROOF_M)]
        return lathe(ring, Colour.CREAM, COLUMNS)
    ring = [(_INNER_M, EAVES_M + 1.4), (_INNER_M, EAVES_M), (_OUTER_M, EAVES_M), (_OUTER_M, ROOF_M)]
    hanging = lantern(0.8).at(0, EAVES_M - 0.95, RING_M * _FACE).around(COLUMNS)
    return join(
        [
            lathe(ring, Colour.CREAM, COLUMNS, faceted=True),
            masonry.cornice(circle(COLUMNS) * _OUTER_M, ROOF_M + 0.1, 0.65),
            hanging,
        ]
    )


def _dome(rings: int) -> list[tuple[float, float]]:
    profile = masonry.dome_profile(DRUM_M, CROWN_M - DRUM_TOP_M, rings, 1.5)
    return [(out, DRUM_TOP_M + up) for out, up in profile]


def _roof(sides: int, rings: int) -> Shape:
    cap = [(1.9, CROWN_M + 2.2), (1.2, CROWN_M + 3.1), (0.15, CROWN_M + 3.6), (0, CROWN_M + 4.4)]
    return join(
        [
            lathe([(_OUTER_M, ROOF_M), (DRUM_M, ROOF_M + 0.3)], Colour.TERRACOTTA, sides),
            lathe([(DRUM_M, ROOF_M), (DRUM_M, DRUM_TOP_M)], Colour.CREAM, COLUMNS, faceted=True),
            lathe(_dome(rings), COPPER, COLUMNS, smooth=True).glowing(0.32),
            lathe(
                [(1.4, CROWN_M - 0.3), (1.4, CROWN_M + 2.2)], [BULB, Colour.AMBER], sides
            ).glowing(),
            lathe(cap, Colour.GOLD, 8).glowing(0.5),
        ]
    )


def _roof_trim() -> Shape:
    flags = [
        flag(FESTIVE[n % 3], 3.0).at(*at)
        for n, at in enumerate((circle(COLUMNS)[:-1:2] * RING_M + (0, ROOF_M, 0)).tolist())
    ]
    return join(
        [
            masonry.cornice(circle(COLUMNS) * DRUM_M, DRUM_TOP_M + 0.2, 0.5),
            masonry.ribs(_dome(5), COLUMNS, 0.16, Colour.GOLD).glowing(0.6),
            bulbs(circle(3 * COLUMNS)[:-1] * (_OUTER_M + 0.6) + (0, ROOF_M + 0.25, 0), 0.13),
            *flags,
        ]
    )


def _vault() -> Shape:
    """Inside the dome, with a coffer on each patch."""
    cove = ((_INNER_M, 1.4), (10.0, 2.0), (9.4, 4.8), (7.9, 7.6), (5.4, 9.8), (2.6, 11), (0, 11.4))
    rings = [(out_m, EAVES_M + up_m) for out_m, up_m in cove]
    vault = lathe(rings[::-1], Colour.CREAM, COLUMNS, faceted=True)
    return with_uvs(vault, np.resize([(0, 0), (1, 0), (1, 1), (0, 1)], (len(vault.positions), 2)))


def _coffer() -> Picture:
    """Pierced by a star, which lets the daylight in."""
    sketch = Sketch((-1, -1), (1, 1), 64, Colour.CREAM)
    for half, paint in ((0.84, Colour.GOLD), (0.76, Colour.STONE), (0.66, Colour.SKY_HIGH)):
        sketch.box((-half, -half), (half, half), paint)
    sketch.polygon(star((0, 0), 0.6, 8), Colour.GOLD)
    sketch.polygon(star((0, 0), 0.4, 8), None)
    return sketch.picture()


def _friezes(title: str) -> Picture:
    """The title, above a row of garlands."""
    x = _BAY_M / 2
    sketch = Sketch((-x, 0), (x, 2), 96, shaded(Colour.TEAL, 0.3))
    sketch.lay(lettering(title, 160, Colour.GOLD, serif=True, width_px=850), (0, 1.5), 0.9)
    for middle in (-2 * x / 3, 0, 2 * x / 3):
        for dx, dy in bow((0, 0), 1, 195, 345, 9):
            sketch.disc((middle + dx * x / 3, 0.85 + 0.55 * dy), 0.06 - 0.06 * dy, Colour.CREAM)
        sketch.polygon(star((middle, 0.68), 0.17), Colour.GOLD)
    return sketch.picture()


def _inlay() -> Picture:
    sketch = Sketch((-PODIUM_M,) * 2, (PODIUM_M,) * 2, 42, Colour.STONE)
    slate, clay = (
        blend(Colour.TEAL, Colour.STONE, 0.25),
        blend(Colour.TERRACOTTA, Colour.STONE, 0.2),
    )
    for radius_m, paint in (
        (11.3, clay),
        (11.0, Colour.CREAM),
        (10.8, slate),
        (10.2, Colour.CREAM),
    ):
        sketch.disc((0, 0), radius_m, paint)
    for at in bow((0, 0), 10.5, points=97):
        sketch.disc(at, 0.14, Colour.CREAM)
    for rays, reach_m, paint in ((32, 8.9, Colour.SAND), (16, 10.1, clay)):
        outline = star((0, 0), reach_m, rays, 0.66)
        for n, corner in enumerate(outline):
            sketch.polygon([(0, 0), corner, outline[n - 1]], shaded(paint, 0.16 * (n % 2)))
    for radius_m, paint in ((6.9, Colour.GOLD), (6.7, slate), (6.3, Colour.SAND)):
        sketch.disc((0, 0), radius_m, paint)
    return sketch.picture()
