"""The counter, with its cakes and its coffee machine, and the shelves behind it."""

import numpy as np

from park_world.plans.places.plaza_cafe import BACK_Z_M, COUNTER, COUNTER_M
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Piece, copies_at
from wall_renderer.scenery.furniture import FESTIVE
from wall_renderer.scenery.parts.building.masonry import finial, pier, plate, repeated, stood
from wall_renderer.scenery.parts.modelling.mounting import painted, panel
from wall_renderer.scenery.shapes import Look, Paint, Shape, ball, blend, join, lathe, shaded, tube
from wall_renderer.scenery.sketch import Picture, Sketch, bow

TOP_M = 1.1
_SHELVES_M = (7.6, 3.0)


def counter() -> Exhibit:
    width_m, depth_m = COUNTER_M
    behind_m = COUNTER.xz[1] - BACK_Z_M
    field = plate(-0.5, 0.25, 0.5, 0.85, blend(Colour.TEAL, Colour.CREAM, 0.3)).at(z=0.01)
    cakes = ((Colour.BLOSSOM, 3), (Colour.BARK, 1), (Colour.GOLD, 2), (Colour.LEAF_LIGHT, 1))
    parts = [
        _cabinet(width_m, depth_m).at(z=-depth_m / 2),
        _cabinet(0.6, behind_m - depth_m).at(width_m / 2 - 0.3, 0, -(behind_m + depth_m) / 2),
        repeated(field, [(x, 0, 0) for x in np.linspace(-4.4, 4.4, 8)]),
        *(_cake(*cake).at(0.4 + 1.2 * n, TOP_M, -0.4) for n, cake in enumerate(cakes)),
        _machine().at(-2.2, TOP_M, -0.55),
        repeated(cup(), [(x, TOP_M, -0.15) for x in (-2.5, -1.9, -0.9, -0.6)]),
    ]
    shelves = panel(*_SHELVES_M).at(0, 1.3, 0.26 - behind_m)
    looks = (Look(join(parts), within_m=55),)
    return Exhibit(
        (Piece(looks, copies_at(COUNTER.position, COUNTER.heading_rad)),),
        (painted(_shelves(), stood(shelves, COUNTER), 0.4, 80),),
    )


def cup() -> Shape:
    china = lathe([(0.04, 0), (0.075, 0.1)], Colour.TEAL, 5)
    return join([china, lathe([(0.075, 0.1), (0, 0.09)], Colour.BARK, 5)])


def chalkboard() -> Picture:
    """A menu in pictures."""
    sketch = Sketch((0, 0), (0.8, 1.2), 160, Colour.WOOD)
    sketch.box((0.05, 0.05), (0.75, 1.15), Colour.INK)
    sketch.polygon(bow((0.38, 0.92), 0.19, 180, 360), Colour.CREAM)
    sketch.line(bow((0.58, 0.85), 0.06), 0.025, Colour.CREAM)
    for x in (0.3, 0.38, 0.46):
        sketch.line([(x, 0.97), (x + 0.02, 1.02), (x, 1.08)], 0.015, Colour.SKY_LOW)
    for n, paint in enumerate((Colour.BLOSSOM, Colour.GOLD, Colour.SHALLOWS)):
        y = 0.56 - 0.18 * n
        sketch.polygon([(0.12, y - 0.05), (0.28, y - 0.05), (0.28, y + 0.07), (0.12, y)], paint)
        sketch.line([(0.36 + 0.03 * k, y + 0.015 * (-1) ** k) for k in range(11)], 0.014, paint)
    return sketch.picture()


def _cabinet(width_m: float, depth_m: float) -> Shape:
    body = pier(width_m, depth_m, [(0, 0), (0, TOP_M - 0.08)], shaded(Colour.TEAL, 0.2))
    return join([body, pier(width_m, depth_m, [(0.06, TOP_M - 0.08), (0.06, TOP_M)], Colour.CLOUD)])


def _cake(paint: Paint, tiers: int) -> Shape:
    parts = [lathe([(0.14, 0), (0.04, 0.14), (0.38, 0.18), (0, 0.18)], Colour.CLOUD, 7)]
    for tier in range(tiers):
        out_m, y = 0.31 - 0.08 * tier, 0.18 + 0.19 * tier
        parts += [
            lathe([(out_m, y), (out_m, y + 0.14)], paint, 7),
            lathe([(out_m, y + 0.14), (out_m, y + 0.19), (0, y + 0.19)], Colour.CREAM, 7),
        ]
    return join([*parts, ball(0.06, Colour.CORAL, 4).at(y=0.23 + 0.19 * tiers)])


def _machine() -> Shape:
    boiler = [(0.3, 0.6), (0.3, 1.0), (0.2, 1.2), (0, 1.28)]
    tap = tube([(0, 0.2, 0.42), (0, 0.38, 0.4), (0, 0.4, 0.25)], 0.04, Colour.IRON, 3)
    return join(
        [
            pier(1.3, 0.55, [(0, 0), (0, 0.55)], Colour.CORAL),
            pier(1.3, 0.55, [(0.03, 0.55), (0.03, 0.62)], Colour.GOLD),
            lathe(boiler, Colour.GOLD, 8, smooth=True),
            finial(0.4).at(y=1.24),
            tap.pair(0.3),
        ]
    )


def _shelves() -> Picture:
    rng = np.random.default_rng(5)
    width_m, height_m = _SHELVES_M
    sketch = Sketch((0, 0), _SHELVES_M, 90)
    for left in (0.0, 4.9):
        sketch.box((left, 0), (left + 2.7, height_m), Colour.BARK, 0.1)
        for y in (0.15, 1.1, 2.05):
            sketch.box(
                (left + 0.1, y), (left + 2.6, y + 0.82), blend(Colour.AMBER, Colour.CREAM, 0.5)
            )
            for x in np.linspace(left + 0.35, left + 2.35, 6):
                paint, tall = FESTIVE[rng.choice((0, 2, 4))], rng.uniform(0.3, 0.55)
                sketch.box((x - 0.13, y), (x + 0.13, y + tall), paint, 0.06)
                sketch.box((x - 0.07, y + tall), (x + 0.07, y + tall + 0.1), Colour.BARK)
                sketch.disc((x, y + tall / 2), 0.07, Colour.CREAM)
    sketch.lay(chalkboard(), (width_m / 2, height_m / 2), 2.8)
    return sketch.picture()
