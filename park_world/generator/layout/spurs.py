"""The short ways from gates to the nearest path."""

from collections.abc import Iterator, Sequence

import numpy as np

from character_data.rotations import Floats
from park_world.brief import BriefError
from park_world.curves import resampled
from park_world.generator.layout.routing import Router
from park_world.generator.scheme import (
    HALF_WIDTH_M,
    STEP_M,
    Line,
    ahead,
    apart_m,
    from_segment_m,
    local,
    outside_m,
)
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
            way = router.route(start + 14 * out, free if len(free) else points)
            line = router.line(name, [start[None], way])
            for other in (other for other in sites if not is_open(other, line)):
                raise BriefError(
                    f'no path can reach the gate of place "{site.name}" without running into '
                    f'"{other.name}". Turn it, or give it more room.'
                )
            yield line


def _straight(start: Floats, out: Floats, points: Floats) -> Floats | None:
    offsets = points - start
    ahead_m, aside_m = offsets @ out, offsets @ (out[1], -out[0])
    hit = (ahead_m > 0) & (ahead_m < _STRAIGHT_M) & (np.abs(aside_m) < 0.6 * STEP_M)
    if not hit.any():
        return None
    return resampled(np.array([start, points[hit][ahead_m[hit].argmin()]]), STEP_M)


def is_open(site: Site, line: Line) -> bool:
    """Whether the middle of the line keeps clear of all that is solid in the site."""
    x, z = local(site, line.points[outside_m(site, line.points) < 1]).T
    solids = [(*wall.start, *wall.end, wall.radius_m) for wall in site.plan.outside.walls]
    solids += [part for prop in site.plan.props for part in prop.footprint()]
    return all(
        from_segment_m(x, z, (x1, z1), (x2, z2))[0].min(initial=9) > radius_m + 1.1
        for x1, z1, x2, z2, radius_m in solids
    )
