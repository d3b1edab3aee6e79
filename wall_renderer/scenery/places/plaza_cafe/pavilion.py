"""The pavilion, with a great steaming cup on its roof."""

import numpy as np

from character_data.rotations import Z_AXIS
from park_world.plans.places.plaza_cafe import (
    BACK_Z_M,
    CEILING_M,
    FLOOR_M,
    FRONT_Z_M,
    HALF_WIDTH_M,
    POSTS_X_M,
)
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Movement, Piece, copies_at
from wall_renderer.scenery.furniture import posy
from wall_renderer.scenery.lettering import lettering
from wall_renderer.scenery.parts.building import masonry
from wall_renderer.scenery.parts.building.masonry import lid, moulded, oblong, repeated, spaced
from wall_renderer.scenery.parts.fittings.festive import BULB, awning, bulbs, flag
from wall_renderer.scenery.parts.materials.rustic import shingles
from wall_renderer.scenery.parts.materials.urban import chequer, ironwork, panes
from wall_renderer.scenery.parts.modelling.lighting import FLOODLIGHT, lights
from wall_renderer.scenery.parts.modelling.mounting import from_front, painted, panel, tiled
from wall_renderer.scenery.shapes import Look, Shape, arch, ball, blend, join, lathe, tube
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star
from wall_renderer.scenery.sprites import Sprite

PLASTER = blend(Colour.GOLD, Colour.CREAM, 0.55)
EAVES_M, RIDGE_M = CEILING_M + 0.7, CEILING_M + 3.4
_MIDDLE_Z_M, _DEPTH_M = (FRONT_Z_M + BACK_Z_M) / 2, FRONT_Z_M - BACK_Z_M
_OUTLINE = oblong(2 * HALF_WIDTH_M, _DEPTH_M) + np.array([0, _MIDDLE_Z_M])
_SIGN = ((-3.6, 0.0), (3.6, 2.3))
_CUP_AT = (0.0, RIDGE_M + 0.9, _MIDDLE_Z_M + 1.4)


def pavilion(title: str) -> Exhibit:
    three_sides = _OUTLINE[1:]
    outer = moulded(three_sides, [(0.2, 0), (0.2, CEILING_M)], PLASTER)
    beam = moulded(
        _OUTLINE, [(-0.2, CEILING_M), (-0.2, 4.4), (0.24, 4.4), (0.24, EAVES_M)], Colour.CREAM
    )
    slopes = moulded(
        _OUTLINE, [(0.6, EAVES_M), (-0.8, EAVES_M + 1.1), (-1.7, RIDGE_M)], Colour.TEAL
    )
    flat = oblong(2 * HALF_WIDTH_M - 3.4, _DEPTH_M - 3.4) + np.array([0, _MIDDLE_Z_M])
    lining = moulded(three_sides[::-1], [(0.2, 1.2), (0.2, CEILING_M)], PLASTER)
    dado = moulded(three_sides[::-1], [(0.24, 0), (0.24, 1.2), (0.2, 1.25)], Colour.TEAL)
    walls = join([outer, beam, lining, dado])
    ceiling = moulded(_OUTLINE[::-1], [(0.2, CEILING_M), (2.0, CEILING_M + 0.5)], Colour.CREAM)
    skylight = lid(flat[::-1], CEILING_M + 0.5, Colour.CLOUD)
    # What glows a little hides no daylight, which the room would be gloomy without.
    roof = join([slopes, lid(flat, RIDGE_M, Colour.SKY_LOW), ceiling]).glowing(0.3)
    crest = tiled(moulded(flat, [(0, 0), (0, 0.6)], Colour.IRON), 0.6).at(y=RIDGE_M).two_sided()
    pane = panel(1.7, 2.7).at(y=1.4)
    along = repeated(pane, [(x, 0, 0) for x in (-3.2, 0, 3.2)])
    ends = join([along.at(z=HALF_WIDTH_M + 0.22), along.at(z=0.22 - HALF_WIDTH_M)]).turned(
        np.pi / 2
    )
    back = along.stretched(1.5, 1, 1).turned(np.pi).at(z=BACK_Z_M - 0.22)
    dormers = panel(1.0, 1.3).at(0, EAVES_M + 0.35, FRONT_Z_M + 0.22).pair(5.5)
    windows = join([ends.around(2).at(z=_MIDDLE_Z_M), back, dormers])
    sign = from_front(masonry.plate(*_SIGN[0], *_SIGN[1], Colour.CORAL), *_SIGN)
    baskets = np.array([(x, 2.75, FRONT_Z_M + 0.45) for x in POSTS_X_M])
    flowers = posy(
        np.concatenate([np.add(baskets, (dx, 0, 0)) for dx in (-0.18, 0.18)]), (Sprite.POPPY,), 0.32
    )
    trim = [
        _front(),
        repeated(lathe([(0, -0.3), (0.3, -0.15), (0.36, 0.05)], Colour.LEAF, 6), baskets.tolist()),
    ]
    lamps = [(x, 3.7, z) for x in (-5, 0, 5) for z in (-3.6, -7.6)]
    return Exhibit(
        (
            Piece((Look(join([walls, *trim]), flowers, 75), Look(walls))),
            Piece(
                (Look(join([roof, _cup(12)]), within_m=110), Look(join([roof, _cup(6)]))),
                casts_shadow=False,
            ),
            Piece((Look(repeated(_pendant(), lamps), within_m=45),), casts_shadow=False),
            *_steam(),
        ),
        (
            painted(
                chequer(blend(Colour.GRAVEL, Colour.AMBER, 0.4) * (1.06, 1, 0.95), Colour.CORAL),
                tiled(lid(_OUTLINE, FLOOR_M, PLASTER), 1.8),
                within_m=120,
            ),
            painted(shingles(Colour.TEAL).pixels, tiled(slopes, 3.4), 0.3, 100),
            painted(_leaded_glass(), tiled(skylight, 1.8), 0.8, 60),
            painted(_wallpaper(), tiled(lining, 1.2), within_m=45),
            painted(ironwork(), crest, within_m=70),
            painted(panes(3, 5, arched=True), windows, 1.0, 220),
            painted(
                _sign(title), sign.at(0, EAVES_M - 0.5, FRONT_Z_M + 0.72).two_sided(), 0.8, 180
            ),
        ),
        (
            *lights(lamps, 8, 1.0),
            *lights([(x, RIDGE_M + 0.6, FRONT_Z_M + 1) for x in (-4, 4)], 9, 1.8, FLOODLIGHT),
        ),
    )


def _front() -> Shape:
    post = masonry.column(0.17, 4.4, Colour.IRON, 6)
    dormer = masonry.gable([(0.75, 0), (0.75, 1.5), (0, 2.05)], 1.5, Colour.CREAM, Colour.CORAL)
    shade = awning(5.0, 1.9, 0.85, (Colour.CORAL, Colour.CREAM)).glowing(0.3)
    eaves = np.insert(_OUTLINE * (1.08, 1), 1, EAVES_M + 0.1, axis=1)[[3, 0, 1, 2]] + (0, 0, 0.62)
    return join(
        [
            repeated(post, [(x, 0, FRONT_Z_M) for x in POSTS_X_M]),
            repeated(shade, [(x, 4.85, FRONT_Z_M + 0.25) for x in (-5.35, 0, 5.35)]),
            masonry.cornice(_OUTLINE, EAVES_M, 0.62),
            dormer.at(0, EAVES_M, FRONT_Z_M + 0.2).pair(5.5),
            bulbs(spaced(eaves, 0.9)),
            flag(Colour.GOLD, 2.2).at(0, RIDGE_M, FRONT_Z_M - 1.7).pair(HALF_WIDTH_M - 1.7),
        ]
    )


def _pendant() -> Shape:
    globe = ball(0.24, BULB, 6).glowing()
    return join([globe, lathe([(0.2, 0.15), (0.02, 0.35), (0.02, 1.7)], Colour.GOLD, 4)])


def _cup(sides: int) -> Shape:
    bowl = [(0.7, 0.45), (1.35, 1.0), (1.65, 1.9), (1.7, 2.5)]
    handle = tube(arch(0.55, 0.95, 6), 0.16, Colour.CLOUD, 4).turned(-np.pi / 2, Z_AXIS)
    parts = [
        lathe([(1.2, -0.9), (0.6, -0.3), (0.9, 0)], Colour.GOLD, sides),
        lathe([(0.9, 0), (2.4, 0.55), (0, 0.45)], Colour.CLOUD, sides),
        lathe(bowl, Colour.CORAL, sides, smooth=True),
        lathe([bowl[-1], (1.74, 2.7), (1.55, 2.7), (1.5, 2.45)], Colour.CLOUD, sides),
        lathe([(1.5, 2.45), (0, 2.45)], Colour.BARK, sides),
        handle.at(1.45, 1.7),
    ]
    return join(parts).glowing(0.5).at(*_CUP_AT)


def _steam() -> list[Piece]:
    """Puffs that wind round each other."""
    wisps = join(
        ball(0.5 - 0.07 * n, Colour.CLOUD, 6).at(0.6, 0.2 + 0.42 * n).turned(1.9 * n)
        for n in range(5)
    ).glowing(0.6)
    turning = Movement(spin_rad_s=0.9, bob_m=0.1)
    at = copies_at(np.add(_CUP_AT, (0, 2.7, 0)))
    return [Piece((Look(wisps, within_m=100),), at, turning, casts_shadow=False)]


def _leaded_glass() -> Picture:
    """The clear panes let the sun in."""
    sketch = Sketch((-1, -1), (1, 1), 96, Colour.CREAM)
    sketch.box((-0.94, -0.94), (0.94, 0.94), Colour.SHALLOWS)
    for corner in bow((0, 0), 2**0.5, 45, 315, 4):
        sketch.disc(corner, 0.5, Colour.CREAM)
        sketch.disc(corner, 0.44, Colour.GOLD)
    sketch.disc((0, 0), 0.8, Colour.CREAM)
    sketch.disc((0, 0), 0.74, None)
    return sketch.picture()


def _wallpaper() -> Picture:
    sketch = Sketch((0, 0), (2, 2), 64, PLASTER)
    for x in (0.5, 1.5):
        sketch.box((x - 0.25, 0), (x + 0.25, 2), Colour.CREAM)
        sketch.polygon(star((x, x), 0.16, 4), Colour.CORAL)
    return sketch.picture()


def _sign(title: str) -> Picture:
    sketch = Sketch(*_SIGN, 90)
    for inset, paint in ((0.0, Colour.GOLD), (0.09, Colour.IRON)):
        sketch.disc((0, 1.3), 2.2 - inset, paint, (1 - inset) / (2.2 - inset))
        sketch.box((inset - 3.6, inset), (3.6 - inset, 1.55 - inset), paint, 0.35)
    sketch.lay(lettering(title, 220, Colour.CREAM, serif=True, width_px=1100), (0, 0.8), 1.3)
    for x, y in bow((0, 0), 1, 35, 145, 7):
        sketch.disc((1.7 * x, 1.25 + 0.72 * y), 0.1, BULB)
    return sketch.picture()
