"""The short ways from gates to the nearest path."""

from collections.abc import Iterator, Sequence

import numpy as np

from character_data.rotations import Floats
from park_world.curves import resampled
from park_world.generator.layout.routing import Router
from park_world.generator.scheme import HALF_WIDTH_M, STEP_M, Line, ahead, apart_m, outside_m
from park_world.sites import Site

_STRAIGHT_M = 32.0  # the longest that is drawn with a ruler
_SIGHT_HALF_WIDTH_M = 1.5


def spurs(
    site: Site, lines: Sequence[Line], sites: Sequence[Site], router: Router
) -> Iterator[Line]:
    """One from the first gate, and one from any other that has a path just before it."""
    points = np.concatenate([line.points for line in lines if not line.is_spur])
    half_width_m = HALF_WIDTH_M if site.is_place else _SIGHT_HALF_WIDTH_M
    near = [each for each in sites if apart_m(each, site) < _STRAIGHT_M - 2]
    for number, gate in enumerate(map(site.spot.carry, site.plan.gates)):
        name, start, out = f"the way to {site.name}", np.array(gate.xz), ahead(gate.heading_rad)
        if np.linalg.norm(points - start, axis=1).min() < STEP_M:
            continue
        straight = _straight(start, out, points)
        if straight is not None and all(outside_m(s, straight[1:]).min() > 0 for s in near):
            yield Line(name, straight, half_width_m, is_spur=True)
        elif number == 0:
            free = points[np.min([outside_m(each, points) for each in sites], axis=0) > 4]
            way = router.route(start + 12 * out, free if len(free) else points)
            yield router.line(name, [start[None], way])


def _straight(start: Floats, out: Floats, points: Floats) -> Floats | None:
    offsets = points - start
    ahead_m, aside_m = offsets @ out, offsets @ (out[1], -out[0])
    hit = (ahead_m > 0) & (ahead_m < _STRAIGHT_M) & (np.abs(aside_m) < 0.6 * STEP_M)
    if not hit.any():
        return None
    return resampled(np.array([start, points[hit][ahead_m[hit].argmin()]]), STEP_M)
