"""Log walls, and railings of poles."""

from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.building.masonry import rail, repeated
from wall_renderer.scenery.parts.country.garden import evenly
from wall_renderer.scenery.parts.materials.rustic import Pattern
from wall_renderer.scenery.parts.modelling.forms import disc, flat, rod, upended
from wall_renderer.scenery.shapes import UP, Paint, Shape, blend, join, shaded

Opening = tuple[float, float, float]  # left, right and top
COURSE_M = 0.36
PEELED = blend(Colour.WOOD, Colour.AMBER, 0.15)
HEARTWOOD = blend(Colour.SAND, Colour.WOOD, 0.3)


def log(length_m: float, radius_m: float, paint: Paint, sides: int = 6) -> Shape:
    """Along X, with its middle at the origin and sawn ends."""
    half_m = length_m / 2
    round_ = upended(rod((0, -half_m, 0), (0, half_m, 0), radius_m, paint, sides))
    end = upended(disc(radius_m, half_m, HEARTWOOD, sides))
    return join([round_, end.around(2)]).turned(np.pi / 2)


@cache
def logs() -> Pattern:
    """Eight courses, shaded round, with knots, and pale chinking between them."""
    rng, rows = np.random.default_rng(6), 32
    down = np.linspace(-1, 1, rows)[:, None]
    light = 0.5 + 0.52 * np.sqrt(1 - 0.96 * down**2) - 0.12 * down
    along = np.linspace(0, 2 * np.pi, 8 * rows, endpoint=False)
    courses = []
    for _ in range(8):
        grain = rng.normal(0, 0.025, (rows, 1)) * (
            1 + np.sin(2 * along + rng.uniform(0, 6, (rows, 1)))
        )
        knot = np.exp(
            -(((along - rng.uniform(1, 5)) / 0.09) ** 2)
            - ((down - rng.uniform(-0.4, 0.4)) / 0.2) ** 2
        )
        paint = blend(PEELED, Colour.BARK, rng.uniform(0, 0.4))
        course = paint * (light + grain - 0.3 * knot)[..., None]
        course[-1] = shaded(Colour.SAND, 0.45)
        courses.append(course)
    return Pattern((255 * np.clip(np.vstack(courses), 0, 1)).astype(np.uint8), 8 * COURSE_M)


def log_wall(
    half_m: float, eaves_m: float, ridge_m: float, opening: Opening | None = None
) -> Shape:
    """One face, towards +Z, to be clad with `logs`. It is `ridge_m` high in the middle."""
    left, right, lintel_m = opening or (0.0, 0.0, 0.0)
    parts = []
    for x1, x2 in pairwise(sorted({-half_m, left, 0.0, right, half_m})):
        foot_m = lintel_m if left <= x1 and x2 <= right else 0.0
        tops = [(x, ridge_m - (ridge_m - eaves_m) * abs(x) / half_m) for x in (x2, x1)]
        parts.append(flat([(x1, foot_m), (x2, foot_m), *tops], PEELED))
    return join(parts)


def log_ends(height_m: float) -> Shape:
    """Where two walls cross at the origin, and run on along +X and +Z."""
    stub = log(0.5, COURSE_M / 2 + 0.01, PEELED, 7).at(0.4)
    heights_m = np.arange(COURSE_M / 2, height_m, COURSE_M).tolist()
    return join(
        part
        for y in heights_m
        for part in (stub.at(y=y), stub.turned(-np.pi / 2).at(y=y - COURSE_M / 2))
    )


def pole_railing(line: ArrayLike, height_m: float, apart_m: float = 0.4) -> Shape:
    """Along `(points, 3)`, with a stout post at each."""
    points = np.asarray(line, dtype=np.float64)
    pole = rod((0, 0, 0), height_m * UP, 0.035, HEARTWOOD, 4)
    newel = join(
        [
            rod((0, 0, 0), (height_m + 0.15) * UP, 0.1, Colour.BARK, 6),
            disc(0.1, height_m + 0.15, HEARTWOOD, 6),
        ]
    )
    return join(
        [
            repeated(pole, evenly(points, apart_m).tolist()),
            repeated(newel, points.tolist()),
            rail(points + (height_m - 0.08) * UP, 0.13, 0.09, Colour.BARK),
        ]
    )
