"""Tables and parasols, and the raised deck under its pergola of wisteria."""

from itertools import pairwise

import numpy as np

from character_data.rotations import X_AXIS
from park_world.plans.kit import rectangle
from park_world.plans.places import plaza_cafe as plan
from park_world.things import Spot
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Copies, Exhibit, Piece, copies_at
from wall_renderer.scenery.furniture import valance
from wall_renderer.scenery.parts.building.masonry import (
    lid,
    moulded,
    oblong,
    rail,
    repeated,
    spaced,
    stood,
)
from wall_renderer.scenery.parts.building.ramps import iron_railing, ramp_deck
from wall_renderer.scenery.parts.fittings.festive import BULB, festoon
from wall_renderer.scenery.parts.materials.urban import courses, ironwork
from wall_renderer.scenery.parts.modelling.lighting import lights
from wall_renderer.scenery.parts.modelling.mounting import from_above, painted, panel, tiled
from wall_renderer.scenery.places.plaza_cafe.counter import chalkboard, cup
from wall_renderer.scenery.shapes import (
    UP,
    Look,
    Paint,
    Shape,
    arch,
    blend,
    circle,
    join,
    lathe,
    tube,
)
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star
from wall_renderer.scenery.sprites import Sprite, cards

PERGOLA_M = plan.DECK_M + 3.7
_PARASOLS = (Colour.GOLD, Colour.TEAL, Colour.CORAL)


def terrace() -> Exhibit:
    across_m, along_m = plan.CLEARING_M
    outline = rectangle((-across_m, -12.0), (across_m, along_m))[::-1]
    paving = tiled(lid(outline, plan.FLOOR_M, Colour.STONE), 3.2)
    kerb = moulded(outline, [(0.25, -0.1), (0.2, 0.06), (-0.1, 0.06)], Colour.CREAM)
    medallion = lid(circle(24)[:, ::2] * 3 + (0, 5), plan.FLOOR_M, Colour.CREAM)
    board = panel(0.8, 1.2).turned(-0.22, X_AXIS).at(z=0.26).around(2)
    tips = [(x, 3.25, z) for x, z in (table.xz for table in plan.PARASOL_TABLES)]
    eaves = [(x, plan.CEILING_M + 0.5, plan.FRONT_Z_M + 0.7) for x in (-8, -4, 4, 8)]
    lines = (
        (eaves[1], tips[0], tips[4], tips[6], tips[2], eaves[0], tips[7]),
        (eaves[2], tips[1], tips[5], tips[3], eaves[3]),
    )
    strings = join(festoon(*ends, 0.3, 0.8) for line in lines for ends in pairwise(line))
    parasols = (
        Piece(_parasol(paint), _copies(plan.PARASOL_TABLES[n :: len(_PARASOLS)]))
        for n, paint in enumerate(_PARASOLS)
    )
    return Exhibit(
        (
            Piece((Look(_table(), within_m=45),), _copies(plan.TABLES)),
            *parasols,
            Piece((Look(join([strings, kerb]), within_m=80),), casts_shadow=False),
        ),
        (
            painted(
                courses(blend(Colour.TERRACOTTA, Colour.SAND, 0.62), 5, 8), paving, within_m=200
            ),
            painted(_mosaic(), from_above(medallion, (-3, 2), (3, 8)), within_m=60),
            painted(chalkboard(), stood(board, plan.MENU_BOARD), 0.3, 45),
        ),
        (
            *lights([(x + 0.3, 2.1, z + 0.3) for x, _, z in tips], 6, 1.8),
            *lights([(0, 3.4, z) for z in (2.5, 8.5)], 9, 1.5),
        ),
    )


def _mosaic() -> Picture:
    """A doily."""
    sketch = Sketch((-1, -1), (1, 1), 220, Colour.TEAL)
    for out, paint in ((0.8, Colour.CREAM), (0.5, Colour.TERRACOTTA)):
        sketch.disc((0, 0), out, paint)
        for at in bow((0, 0), out):
            sketch.disc(at, 0.14 * out, paint)
        for at in bow((0, 0), out):
            sketch.disc(at, 0.05 * out, Colour.GOLD)
    sketch.polygon(star((0, 0), 0.42, 12, 0.55), Colour.CREAM)
    sketch.disc((0, 0), 0.14, Colour.TEAL)
    return sketch.picture()


def _copies(spots: tuple[Spot, ...]) -> Copies:
    return copies_at([spot.position for spot in spots], [spot.heading_rad for spot in spots])


def _table() -> Shape:
    """Laid for two, with a candle."""
    top = lathe([(plan.TABLE_M, 0.7), (plan.TABLE_M, 0.75), (0, 0.75)], Colour.CLOUD, 9)
    stem = lathe([(0.28, 0), (0.04, 0.1), (0.04, 0.72)], Colour.IRON, 4)
    leg = tube([(0.2, 0, 0), (0.15, 0.44, 0)], 0.02, Colour.IRON, 3)
    back = tube(arch(0.19, 0.5, 5), 0.028, Colour.IRON, 3).at(0, 0.44, -0.18)
    seat = lathe([(0.23, 0.42), (0.23, 0.47), (0, 0.48)], Colour.CORAL, 6)
    chair = join([leg.around(4, 0.5), back, seat]).at(z=-plan.SEAT_OUT_M)
    place = join([chair, cup().at(0.05, 0.75, -0.3)]).around(2, 0.5)
    candle = lathe([(0.05, 0.75), (0.07, 0.9), (0, 0.96)], BULB, 4).glowing().at(z=0.18)
    return join([top, stem, place, candle])


def _parasol(paint: Paint) -> tuple[Look, ...]:
    stripes: list[Paint] = [paint, Colour.CREAM]
    canopy = (
        lathe([(plan.PARASOL_M, 2.5), (0, 3.1)], stripes, 8, faceted=True).two_sided().glowing(0.35)
    )
    pole = tube([(0, 0.7, 0), (0, 3.3, 0)], 0.03, Colour.WOOD, 3)
    hem = valance(plan.PARASOL_M, 2.5, stripes, 8).glowing(0.35)
    return Look(join([canopy, hem, pole]), within_m=60), Look(join([canopy, pole]), within_m=130)


def deck() -> Exhibit:
    (left, back), (right, front) = plan.DECK
    outline = rectangle(*plan.DECK)[::-1]
    boards = join([lid(outline, plan.DECK_M, Colour.WOOD), ramp_deck(*plan.RAMP_EDGES)])
    skirt = [(0.1, -1.0), (0.1, 0.03), (-0.1, 0.03), (-0.1, -1.0)]
    edges = [*(edge[[0, -1]] for edge in plan.RAMP_EDGES), *plan.DECK_RAILS]
    handrails, bars = zip(*map(iron_railing, edges), strict=True)
    post = moulded(oblong(0.2, 0.2), [(0, 0), (0, PERGOLA_M)], Colour.CREAM)
    corners = [(x, 0, z) for x in (left + 0.3, right) for z in (back, front)]
    rafters = [
        [(left, PERGOLA_M, z), (right + 0.5, PERGOLA_M, z)] for z in np.linspace(back, front, 6)
    ]
    beams = [
        [(x, PERGOLA_M - 0.2, back - 0.5), (x, PERGOLA_M - 0.2, front + 0.5)]
        for x in (left + 0.3, right)
    ]
    frame = [
        *(moulded(edge, skirt, Colour.CREAM) for edge in edges),
        *handrails,
        repeated(post, corners),
        *(rail(ends, 0.14, 0.2, Colour.CREAM) for ends in (*rafters, *beams)),
        festoon(np.add(rafters[-1][0], (0, 0, 0.2)), np.add(rafters[-1][1], (0, 0, 0.2)), 0.5),
    ]
    rng = np.random.default_rng(3)
    vine = np.vstack(
        [spaced(ends, 0.7) for ends in (rafters[0], rafters[2], rafters[-1], beams[1])]
    )
    vine += rng.normal(0, (0.15, 0.03, 0.15), vine.shape)
    vine = vine[vine[:, 0] > left + 0.8]
    tints = rng.random(len(vine))
    leaves = cards(
        Sprite.LEAVES, vine + 0.3 * UP, 0.6, blend(Colour.LEAF, Colour.LEAF_LIGHT, tints), UP
    )
    blooms = cards(Sprite.LUPIN, vine - 0.4 * UP, 0.55, np.ones(3), UP, spins_rad=np.pi)
    return Exhibit(
        (Piece((Look(join(frame), join([leaves, blooms]), 130),)),),
        (
            painted(courses(Colour.WOOD, 1, 12), tiled(boards, 2.6), within_m=130),
            painted(ironwork(), join(bars), within_m=70),
        ),
        lights([(12.4, PERGOLA_M - 1, -4.5), (12.4, PERGOLA_M - 1, -9.5)], 7, 2.0),
    )
