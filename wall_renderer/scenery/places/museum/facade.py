"""The museum from outside: two wings and a portico."""

import math

import numpy as np

from park_world.plans.places import museum as plan
from park_world.plans.places.museum import BACK_Z_M, EAVES_M, FRONT_Z_M, HALF_WIDTH_M, PODIUM_M
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Piece, copies_at
from wall_renderer.scenery.furniture import FESTIVE
from wall_renderer.scenery.lettering import lettering
from wall_renderer.scenery.parts.building import masonry
from wall_renderer.scenery.parts.building.masonry import (
    ledge,
    lid,
    moulded,
    oblong,
    plate,
    repeated,
)
from wall_renderer.scenery.parts.fittings.festive import flag, lantern
from wall_renderer.scenery.parts.materials.urban import courses, panes
from wall_renderer.scenery.parts.modelling.lighting import FLOODLIGHT, lights
from wall_renderer.scenery.parts.modelling.mounting import from_front, painted, panel, tiled
from wall_renderer.scenery.places.museum.banners import BANNERS, banners
from wall_renderer.scenery.places.museum.dome import ASHLAR
from wall_renderer.scenery.places.museum.sculptures import torchbearer
from wall_renderer.scenery.shapes import (
    Look,
    Shape,
    faces,
    join,
    shaded,
)
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star

LINTEL_M, PEDIMENT_M = EAVES_M - 1.0, 4.0
_MIDDLE_Z_M, _DEPTH_M = (FRONT_Z_M + BACK_Z_M) / 2, FRONT_Z_M - BACK_Z_M
_OUTLINE = oblong(2 * HALF_WIDTH_M, _DEPTH_M) + np.array([0, _MIDDLE_Z_M])
_PORCH_X_M, _PORCH_Z_M, _PORCH_TOP_M = (
    plan.PORTICO_HALF_M - 0.3,
    plan.PORTICO_Z_M - 0.3,
    EAVES_M + 1,
)
_WINDOWS_M = ((6.6, 12.4, 16.5, 20.6), (2.6, 7.8))  # from the middles of the long and short walls


def facade(title: str) -> Exhibit:
    walls, windows = _walls(), _on_every_wall(panel(2.0, 4.4).at(0, 2.8, 0.1), *_WINDOWS_M)
    # From too far away to see through the door, this shows in it.
    hallway = plate(-4, 0, 4, LINTEL_M, Colour.AMBER).glowing().at(z=FRONT_Z_M - 1)
    mass = join([hallway, walls, _roofs(), _portico()])
    shafts = tuple(
        Look(masonry.column(plan.COLUMN_RADIUS_M, LINTEL_M - PODIUM_M, sides=sides), within_m=m)
        for sides, m in ((12, 70.0), (4, np.inf))
    )
    x = _PORCH_X_M - 1.2
    field = faces([(-x, 0, 0), (x, 0, 0), (0, PEDIMENT_M - 0.75, 0)], Colour.TEAL)
    tympanum = from_front(field, (-x, 0), (x, PEDIMENT_M)).at(
        0, _PORCH_TOP_M + 0.1, _PORCH_Z_M + 0.02
    )
    frieze = panel(12, 1.2).at(0, LINTEL_M + 0.2, _PORCH_Z_M + 0.02)
    hung = join(
        panel(1.7, 5.1, n % len(BANNERS), len(BANNERS)).at(across, LINTEL_M - 5.1, 9.5)
        for n, across in enumerate((-7.5, -4.5, 4.5, 7.5))
    )
    floods = [(across, 1.6, FRONT_Z_M + 3.6) for across in (-20.0, -13.0, 13.0, 20.0)]
    floods += [(across, 2.6, 12.8) for across in (-7.5, -3.6, 3.6, 7.5)]
    return Exhibit(
        (
            Piece((Look(join([mass, _trim()]), within_m=95), Look(mass))),
            Piece(shafts, copies_at([(across, PODIUM_M, z) for across, z in plan.COLUMNS_XZ])),
        ),
        (
            painted(courses(ASHLAR, 3, 6), tiled(walls, 4.5), within_m=80),
            painted(panes(3, 6, arched=True), windows, 1.0),
            painted(_tympanum(x), tympanum, 0.55, 260),
            painted(_frieze(title), frieze, 0.5, 140),
            painted(banners(), hung.two_sided(), 0.45, 140),
        ),
        (
            *lights(floods, 12, 2.0, FLOODLIGHT),
            *lights([(across, 6.0, 6.0) for across in (-6, 0, 6)], 9, 2.0),
            *lights([(0, EAVES_M + 1, 15)], 11, 2.0, FLOODLIGHT),
        ),
    )


def _walls() -> Shape:
    jamb_m, height_m = plan.DOOR_M[0] / 2, plan.DOOR_M[1]
    round_m = [(jamb_m, FRONT_Z_M), *_OUTLINE[1:].tolist(), (-jamb_m, FRONT_Z_M)]
    over = plate(-jamb_m, PODIUM_M + height_m, jamb_m, EAVES_M, ASHLAR).at(z=FRONT_Z_M)
    return join([moulded(round_m, [(0, -0.2), (0, EAVES_M)], ASHLAR), over])


def _roofs() -> Shape:
    parapet = moulded(_OUTLINE, [(0, EAVES_M), (0, EAVES_M + 0.9)], Colour.CREAM)
    hips = moulded(_OUTLINE, [(0, EAVES_M + 0.9), (-4.5, EAVES_M + 3.2)], Colour.TERRACOTTA)
    flat = oblong(2 * HALF_WIDTH_M - 9, _DEPTH_M - 9) + np.array([0, _MIDDLE_Z_M])
    return join([parapet, hips, lid(flat, EAVES_M + 3.2, Colour.SKY_LOW)])


def _porch() -> list[tuple[float, float]]:
    x = _PORCH_X_M
    return [(-x, FRONT_Z_M), (-x, _PORCH_Z_M), (x, _PORCH_Z_M), (x, FRONT_Z_M), (-x, FRONT_Z_M)]


def _portico() -> Shape:
    rake = [(_PORCH_X_M, 0), (0, PEDIMENT_M)]
    return join(
        [
            moulded(_porch()[:-1], [(0, LINTEL_M), (0, _PORCH_TOP_M)], Colour.CREAM),
            lid(_porch()[::-1], LINTEL_M, Colour.CREAM).glowing(0.3),
            masonry.gable(rake, 12, Colour.CREAM, Colour.TERRACOTTA).at(
                0, _PORCH_TOP_M, _PORCH_Z_M
            ),
        ]
    )


def _on_every_wall(shape: Shape, front_m: tuple[float, ...], ends_m: tuple[float, ...]) -> Shape:
    """Mirrored about the middle of each."""
    long, short = (join(shape.pair(x) for x in each) for each in (front_m, ends_m))
    sides = [long.at(z=_DEPTH_M / 2), short.at(z=HALF_WIDTH_M).turned(math.pi / 2)]
    return join(sides).around(2).at(z=_MIDDLE_Z_M)


def _trim() -> Shape:
    head = [(x, y, 0.06) for x, y in bow((0, 6.2), 1.3, 0, 180, 7)]
    frame = faces([(-1.3, 2.7, 0.06), (1.3, 2.7, 0.06), *head], Colour.CREAM)
    window = join([frame, ledge(2.9, 0.25, 0.35, Colour.CREAM).at(y=2.5)])
    pilaster = join(
        [
            ledge(0.8, EAVES_M - 1.6, 0.22, Colour.CREAM),
            ledge(1.0, 0.5, 0.32, Colour.GOLD).at(y=8.3),
        ]
    )
    x, low_m = _PORCH_X_M + 0.65, _PORCH_TOP_M - 0.1
    eaves = [
        (-x, low_m, _PORCH_Z_M),
        (0, low_m + PEDIMENT_M + 0.2, _PORCH_Z_M),
        (x, low_m, _PORCH_Z_M),
    ]
    raking = [(0, -0.3), (0.3, -0.1), (0.6, 0.05), (0.6, 0.35), (-0.6, 0.35)]
    jamb_m, door_m = plan.DOOR_M[0] - 0.1, plan.DOOR_M[1] - 0.05
    door = [
        masonry.surround(jamb_m, door_m, 0.55, 0.3, Colour.CREAM),
        masonry.gable([(3.0, 0), (0, 1.2)], 0.5, Colour.GOLD, Colour.CREAM).at(
            0, door_m + 0.55, 0.5
        ),
        lantern(0.9).at(0, 3.0, 0.5).pair(3.5),
    ]
    plinth = [
        (plan.PORTICO_HALF_M, FRONT_Z_M),
        *_OUTLINE[1:].tolist(),
        (-plan.PORTICO_HALF_M, FRONT_Z_M),
    ]
    urns = [
        (side * at, EAVES_M + 0.9, FRONT_Z_M - 0.4) for side in (-1, 1) for at in (14.45, 18.55)
    ]
    corners = [(at, EAVES_M + 0.9, z) for at, z in (_OUTLINE[:-1] * 0.98).tolist()]
    statue = torchbearer(Colour.TEAL).stretched(1.3, 1.3, 1.3).glowing(0.4)
    return join(
        [
            _on_every_wall(window, *_WINDOWS_M),
            _on_every_wall(pilaster, (10.35, 14.45, 18.55, 22.55), (5.2, 10.55)),
            moulded(plinth, [(0.35, -0.2), (0.35, 1.3), (0, 1.5)], Colour.STONE),
            moulded(_OUTLINE, [(0, 8.8), (0.24, 8.8), (0.24, 9.5)], Colour.CREAM),
            masonry.cornice(_OUTLINE, EAVES_M + 0.1, 0.7),
            masonry.cornice(_porch()[:-1], _PORCH_TOP_M + 0.05, 0.6),
            moulded(eaves, raking, Colour.CREAM),
            join(door).at(0, PODIUM_M, FRONT_Z_M),
            repeated(masonry.urn(1.2), urns),
            *(flag(FESTIVE[n % 3], 4.0).at(*at) for n, at in enumerate(corners)),
            statue.at(0, _PORCH_TOP_M + PEDIMENT_M + 0.3, _PORCH_Z_M - 0.2),
            masonry.finial(1.6).at(0, _PORCH_TOP_M + 0.3, _PORCH_Z_M).pair(_PORCH_X_M),
        ]
    )


def _frieze(title: str) -> Picture:
    sketch = Sketch((-6, 0), (6, 1.2), 70)
    sketch.box((-6, 0), (6, 1.2), shaded(Colour.TEAL, 0.4), 0.2)
    sketch.lay(
        lettering(title.upper(), 190, Colour.GOLD, serif=True, width_px=1300), (0, 0.6), 1.35
    )
    for x in (-5.2, 5.2):
        sketch.polygon(star((x, 0.6), 0.4, 8), Colour.GOLD)
    return sketch.picture()


def _tympanum(half_m: float) -> Picture:
    """The sun rises, with cyclists riding towards it from both sides."""
    sketch = Sketch((-half_m, 0), (half_m, PEDIMENT_M), 56, shaded(Colour.TEAL, 0.3))
    sketch.polygon(star((0, 0.4), 2.5, 20, 0.55), Colour.AMBER)
    sketch.disc((0, 0.4), 1.3, Colour.GOLD)
    rider = [(0.1, 0.35), (0.3, 0.75), (-0.2, 1.0), (0.25, 1.45), (0.5, 1.05)]
    frame = [(-0.55, 0.4), (-0.2, 0.9), (0.42, 0.9), (0, 0.4), (-0.55, 0.4)]
    strokes = (bow((-0.55, 0.4), 0.36), bow((0.6, 0.4), 0.36), frame, [(0.6, 0.4), (0.42, 1.05)])
    for side in (-1, 1):
        for x, size in ((3.3, 0.98), (5.2, 0.62), (6.5, 0.36)):
            shift, scale = np.array([side * x, 0.04]), np.array([-side * size, size])
            for stroke, width in (*((each, 0.08) for each in strokes), (rider, 0.2)):
                sketch.line([(a, b) for a, b in stroke * scale + shift], width * size, Colour.CREAM)
            sketch.disc((side * (x - 0.4 * size), 1.72 * size), 0.18 * size, Colour.CREAM)
    return sketch.picture()
