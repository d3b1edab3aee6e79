"""Log walls, and railings of poles."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.forms import disc, rod, upended
from wall_renderer.scenery.parts.garden import evenly
from wall_renderer.scenery.parts.masonry import rail, repeated
from wall_renderer.scenery.shapes import UP, Paint, Shape, blend, join

Opening = tuple[float, float, float, float]  # left, bottom, right and top
HEARTWOOD = blend(Colour.SAND, Colour.WOOD, 0.3)


def log(length_m: float, radius_m: float, paint: Paint, sides: int = 6) -> Shape:
    """Along X, with its middle at the origin and sawn ends."""
    half_m = length_m / 2
    round_ = upended(rod((0, -half_m, 0), (0, half_m, 0), radius_m, paint, sides))
    end = upended(disc(radius_m, half_m, HEARTWOOD, sides))
    return join([round_, end.around(2)]).turned(np.pi / 2)


def log_wall(
    rng: np.random.Generator,
    half_m: float,
    heights_m: tuple[float, float],
    radius_m: float,
    openings: Sequence[Opening] = (),
) -> Shape:
    """Along X. It has a gable if the second height, in its middle, is above that at its ends."""
    (eaves_m, ridge_m), logs = heights_m, []
    gabled = ridge_m > eaves_m
    for y in np.arange(0.8 * radius_m * gabled, ridge_m + radius_m, 1.6 * radius_m).tolist():
        reach_m = half_m + 2.5 * radius_m
        if gabled and y > eaves_m - 2 * radius_m:
            reach_m = max(half_m * (ridge_m - y) / (ridge_m - eaves_m), 0.1)
        cuts = sorted(
            x for left, low, right, high in openings if low < y < high for x in (left, right)
        )
        paint = blend(Colour.WOOD, Colour.BARK, rng.uniform(0.05, 0.5))
        for left, right in list(pairwise([-reach_m, *cuts, reach_m]))[::2]:
            logs.append(log(right - left, radius_m, paint).at((left + right) / 2, y))
    return join(logs)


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
