"""The plaza's floor: rings of stones round a compass rose."""

import math

import numpy as np

from park_world.plans.places.central_plaza import FLOOR_M, RADIUS_M
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Piece
from wall_renderer.scenery.parts.modelling.mounting import painted, with_uvs
from wall_renderer.scenery.shapes import Look, Paint, blend, faces, lathe, rgb, shaded
from wall_renderer.scenery.sketch import Picture, Sketch, bow

WEDGES = 12  # one is painted, and repeats round the centre
COURSE_M, STONE_M, ROSE_M = 0.5, 0.8, 4.0
_WEDGE_RAD = math.tau / WEDGES
_HALF_M = RADIUS_M * math.sin(_WEDGE_RAD / 2) + 0.2
_JOINT_M = 0.016
SLATE = blend(Colour.TEAL, Colour.STONE, 0.4)
CLAY = blend(Colour.TERRACOTTA, Colour.STONE, 0.25)
HONEY = blend(Colour.GRAVEL, Colour.AMBER, 0.12)
PALE = blend(Colour.STONE, Colour.SAND, 0.3)

# Courses, counted out from the rose, that are not pale. Two paints make a chequer.
_COURSES: dict[int, tuple[Paint, ...]] = {
    **dict.fromkeys((0, 18, 46, 47), (SLATE,)),
    **dict.fromkeys((5, 12, 17, 30, 31, 39), (CLAY,)),
    **dict.fromkeys((1, 2, 3, 4, 13, 14, 15, 16, 40, 41, 42, 43, 44), (HONEY,)),
    **dict.fromkeys((6, 45), (CLAY, PALE)),
    **dict.fromkeys((29, 32), (SLATE, PALE)),
}
_PETALS = range(19, 29)  # the courses across which a ring of petals is laid


def paving() -> Exhibit:
    x, y = (RADIUS_M * each(_WEDGE_RAD / 2) for each in (math.cos, math.sin))
    outline = np.array([(0, 0), (x, -y), (RADIUS_M, 0), (x, y)])
    wedge = faces(np.insert(outline[:, ::-1], 1, FLOOR_M, axis=1), PALE)
    uvs = outline / (RADIUS_M, -2 * _HALF_M) + (0, 0.5)
    kerb = lathe([(RADIUS_M + 0.3, -0.1), (RADIUS_M - 0.3, FLOOR_M - 0.01)], SLATE, 2 * WEDGES)
    return Exhibit(
        (Piece((Look(kerb.turned(_WEDGE_RAD / 4), within_m=90),), casts_shadow=False),),
        (painted(_wedge(), with_uvs(wedge, uvs).around(WEDGES)),),
    )


def _wedge() -> Picture:
    rng = np.random.default_rng(0)
    mortar = shaded(blend(Colour.STONE, Colour.WOOD, 0.4), 0.12)
    sketch = Sketch((0, -_HALF_M), (RADIUS_M, _HALF_M), 52, mortar)

    def fill(polar: list[tuple[float, float]], paint: Paint) -> None:
        sketch.polygon([(m * math.cos(rad), m * math.sin(rad)) for m, rad in polar], paint)

    for course, inner_m in enumerate(np.arange(ROSE_M, RADIUS_M, COURSE_M).tolist()):
        middle_m, outer_m = inner_m + COURSE_M / 2, inner_m + COURSE_M
        stone_m = STONE_M / 2 if course in _PETALS else STONE_M
        count = 2 * round(_WEDGE_RAD * middle_m / stone_m / 2)
        half_rad, tones = (
            _WEDGE_RAD / count / 2 - _JOINT_M / middle_m,
            rng.uniform(0.94, 1.04, count),
        )
        for stone in range(-count // 2 - 1, count // 2 + 1):
            angle_rad = (stone + course % 2 / 2) * _WEDGE_RAD / count
            corners = [
                *((inner_m + _JOINT_M, angle_rad + side * half_rad) for side in (-1, 1)),
                *((outer_m - _JOINT_M, angle_rad + side * half_rad) for side in (1, -1)),
            ]
            fill(corners, rgb(_paint(course, stone, angle_rad)) * tones[stone % count])
    sketch.polygon(bow((0, 0), ROSE_M - _JOINT_M, -20, 20), PALE)
    half_rad = _WEDGE_RAD / 2
    for side, depth in ((-1, 0.0), (1, 0.2)):
        fill([(0, 0), (3.1, side * half_rad), (1.6, 0)], shaded(Colour.GOLD, depth))
        fill([(0, 0), (ROSE_M, 0), (1.7, side * half_rad)], shaded(CLAY, depth))
    sketch.disc((0, 0), 0.9, SLATE)
    return sketch.picture()


def _paint(course: int, stone: int, angle_rad: float) -> Paint:
    if course in _PETALS:
        across = abs(2 * (course - _PETALS[0] + 0.5) / len(_PETALS) - 1)
        rings = int((across + abs(2 * angle_rad / _WEDGE_RAD)) * 5)
        return (SLATE, PALE, HONEY, HONEY, CLAY, PALE, PALE, PALE, HONEY, CLAY, CLAY)[
            min(rings, 10)
        ]
    paints = _COURSES.get(course, (PALE,))
    return paints[stone % len(paints)]
