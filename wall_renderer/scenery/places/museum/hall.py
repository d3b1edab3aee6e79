"""The great hall's glass vault, its two ramps, and the gallery that they climb to."""

import math

import numpy as np

from character_data.rotations import Floats
from park_world.plans.kit import rectangle
from park_world.plans.places import museum as plan
from park_world.plans.places.museum import GALLERY_M, GALLERY_Z_M, HALL, WALL_M
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Piece
from wall_renderer.scenery.parts.building.masonry import (
    column,
    ledge,
    lid,
    moulded,
    plate,
    rail,
    repeated,
)
from wall_renderer.scenery.parts.building.ramps import iron_railing, ramp_deck
from wall_renderer.scenery.parts.fittings.festive import BULB
from wall_renderer.scenery.parts.materials.urban import courses, ironwork
from wall_renderer.scenery.parts.modelling.lighting import lights
from wall_renderer.scenery.parts.modelling.mounting import (
    from_front,
    painted,
    panel,
    tiled,
    with_uvs,
)
from wall_renderer.scenery.places.museum.banners import BANNERS, banners
from wall_renderer.scenery.places.museum.galleries import DAYLIGHT, glazing
from wall_renderer.scenery.shapes import (
    Look,
    Shape,
    arch,
    ball,
    blend,
    faces,
    join,
    lathe,
    quilt,
    shaded,
    tube,
)
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star

HALF_M, RISE_M = HALL.most[0] - WALL_M, 6.5
NEAR_Z_M, FAR_Z_M = HALL.most[1] - WALL_M, HALL.least[1] + WALL_M
RIBS_Z_M = np.linspace(NEAR_Z_M, FAR_Z_M, 10)
_ARCH = arch(HALF_M, RISE_M, 13) + np.array([0, HALL.height_m, 0])
_SOFFIT_M = GALLERY_M - plan.GALLERY_THICKNESS_M


def hall() -> Exhibit:
    gallery = rectangle((-HALF_M, FAR_Z_M), (HALF_M, GALLERY_Z_M))
    boards = join(
        [
            lid(gallery[::-1], GALLERY_M, Colour.WOOD),
            *(ramp_deck(*edges) for edges in plan.INNER_RAMPS),
        ]
    )
    slopes = [edge[[0, -1]] for edge, _ in plan.INNER_RAMPS]
    handrails, bars = zip(*map(iron_railing, (*slopes, plan.GALLERY_EDGE[[0, -1]])), strict=True)
    pilaster = join(
        [ledge(0.9, 9.0, 0.16, Colour.CREAM), ledge(1.15, 0.55, 0.3, Colour.GOLD).at(y=9.0)]
    )
    pilasters = pilaster.at(z=-HALF_M).around(2, 0.5)
    iron = join([tube(_ARCH * (0.99, 0.99, 1), 0.26, Colour.TEAL, 4), pilasters])
    standard = join(
        [
            lathe([(0.1, 0), (0.04, 1.1), (0.04, 2.2)], Colour.IRON, 4),
            ball(0.24, BULB, 6).glowing().at(y=2.4),
        ]
    )
    lamps = np.vstack([edge[::3] for edge, _ in plan.INNER_RAMPS] + [plan.GALLERY_EDGE[::2]])
    fabric = [
        *handrails,
        *(rail(ends, 0.3, 0.22, Colour.CREAM).at(y=-0.2) for ends in slopes),
        repeated(iron, [(0, 0, z) for z in RIBS_Z_M[1:-1]]),
        repeated(standard, lamps.tolist()),
        repeated(column(0.27, _SOFFIT_M), [(x, 0, z) for x, z in plan.GALLERY_POSTS_XZ]),
        plate(-plan.NAVE_HALF_M, _SOFFIT_M, plan.NAVE_HALF_M, GALLERY_M, Colour.GOLD).at(
            z=GALLERY_Z_M
        ),
        moulded(
            [(HALF_M, GALLERY_Z_M), (plan.NAVE_HALF_M, GALLERY_Z_M)],
            [(0, 0), (0, _SOFFIT_M)],
            Colour.TEAL,
        ),
        moulded(
            [(-plan.NAVE_HALF_M, GALLERY_Z_M), (-HALF_M, GALLERY_Z_M)],
            [(0, 0), (0, _SOFFIT_M)],
            Colour.TEAL,
        ),
    ]
    lunette = from_front(
        faces(_ARCH[::-1], Colour.CREAM), (-HALF_M, HALL.height_m), (HALF_M, HALL.height_m + RISE_M)
    )
    soffit = tiled(lid(gallery, _SOFFIT_M, Colour.CREAM), 1.45)
    hung = join(
        panel(1.9, 5.7, (n + side) % len(BANNERS), len(BANNERS)).at(x, 7.6, z)
        for n, z in enumerate(RIBS_Z_M[2:-1:2])
        for side, x in enumerate((-9.6, 9.6))
    )
    by_the_door = [
        panel(1.6, 4.8, n, len(BANNERS)).turned(math.pi).at(x, 1.9, -0.2)
        for n, x in enumerate((-3.9, 3.9))
    ]
    below = [(x, _SOFFIT_M - 0.5, GALLERY_Z_M - 4.5) for x in (-8, 0, 8)]
    return Exhibit(
        (Piece((Look(join(fabric)),)),),
        (
            painted(courses(Colour.WOOD, 1, 12), tiled(boards, 3.0)),
            painted(_panelling(), tiled(_ramp_walls(slopes), 1.75)),
            painted(_coffer(), join([_vault(_ARCH[:4], 1), _vault(_ARCH[-4:], 1), soffit])),
            painted(glazing(), _vault(_ARCH[3:-3], 2), 1.0),
            painted(
                _fanlight(),
                join([lunette.at(z=FAR_Z_M), lunette.turned(math.pi).at(z=NEAR_Z_M)]),
                0.9,
            ),
            painted(ironwork(), join(bars)),
            painted(banners(), join([hung.two_sided(), *by_the_door]), 0.4),
        ),
        (
            *lights([(0, 11, z) for z in RIBS_Z_M[1::2]], 18, 1.5, DAYLIGHT),
            *lights(lamps + np.array([0, 2.4, 0]), 6, 1.1),
            *lights(below, 8, 1.0),
        ),
    )


def _ramp_walls(slopes: list[Floats]) -> Shape:
    left, right = (np.array([foot, top * (1, 0, 1), top]) for foot, top in slopes)
    return faces([left, right[::-1]], Colour.TEAL)


def _vault(span: Floats, each: int) -> Shape:
    """Over part of the arch, from end to end, with a picture `each` times across every face."""
    ends = np.stack([span + np.array([0, 0, z]) for z in (FAR_Z_M, NEAR_Z_M)])
    across, along = np.meshgrid(each * np.arange(len(span)), (0, 27 * each))
    uvs = quilt(np.stack([across, along], axis=-1)).reshape(-1, 2)
    return with_uvs(faces(quilt(ends), Colour.CREAM), uvs.astype(np.float64))


def _coffer() -> Picture:
    sketch = Sketch((-1, -1), (1, 1), 64, Colour.CREAM)
    for half, paint in ((0.8, Colour.GOLD), (0.72, blend(Colour.TEAL, Colour.CREAM, 0.35))):
        sketch.box((-half, -half), (half, half), paint)
    sketch.polygon(star((0, 0), 0.45, 8, 0.6), Colour.CREAM)
    return sketch.picture()


def _panelling() -> Picture:
    """With a fossil shell in each panel."""
    sketch = Sketch((-1, -1), (1, 1), 96, shaded(Colour.TEAL, 0.4))
    sketch.box((-0.88, -0.88), (0.88, 0.88), Colour.GOLD)
    sketch.box((-0.85, -0.85), (0.85, 0.85), shaded(Colour.TEAL, 0.25))
    for turn in np.linspace(0, 15, 60):
        out = 0.04 * math.exp(0.16 * turn)
        at = (out * math.cos(turn), out * math.sin(turn))
        sketch.disc(at, 0.46 * out, shaded(Colour.TEAL, 0.45))
        sketch.disc(at, 0.4 * out, blend(Colour.TEAL, Colour.CREAM, 0.4))
    return sketch.picture()


def _fanlight() -> Picture:
    """A sunrise in stained glass."""
    sketch = Sketch((-HALF_M, 0), (HALF_M, RISE_M), 36, Colour.CREAM)
    rings = (
        (5.8, Colour.SKY_HIGH),
        (4.7, Colour.SHALLOWS),
        (3.6, Colour.CORAL),
        (2.6, Colour.AMBER),
    )
    for radius_m, paint in rings:
        for n in range(14):
            pane = [(0, 0), *bow((0, 0), radius_m, n * 180 / 14, (n + 1) * 180 / 14, 3)]
            outline = [(1.6 * x, y + 0.2) for x, y in pane]
            sketch.polygon(outline, blend(paint, Colour.CLOUD, 0.3 * (n % 2)))
            sketch.line([*outline, outline[0]], 0.1, Colour.IRON)
    sketch.polygon([(1.6 * x, y + 0.2) for x, y in bow((0, 0), 1.6, 0, 180)], Colour.GOLD)
    return sketch.picture()
