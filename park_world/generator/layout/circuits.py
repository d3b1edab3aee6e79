"""Networks that the generator lays out itself: rings, the spokes between them, and cross links."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from character_data.rotations import Floats
from park_world.curves import directions
from park_world.generator.layout.routing import Router
from park_world.generator.scheme import STEP_M, Line, Scheme, ahead

INNER_RING = "the inner ring"
_LEAD_M = 30.0  # a line leaves another squarely for this far
_JUNCTIONS_APART_M = 70.0


def outer_park(
    scheme: Scheme, loose_ends: Sequence[str], router: Router, rng: np.random.Generator
) -> Scheme:
    """Leads the named lines on to a ring round the whole park, and links them half way."""
    for line in scheme.lines:
        router.avoid(line.points)
    ring = _ring("the outer ring", router, np.zeros(2), 0.4 * scheme.natural.side_m, 12, rng)
    joints = _Joints(scheme, router)
    kept = [line for line in scheme.lines if line.name not in loose_ends]
    spokes, outer_parts = [], []
    for line in (line for line in scheme.lines if line.name in loose_ends):
        tip, out = line.points[-1], directions(line.points)[-1]
        aim = router.route(tip + 3 * _LEAD_M * out, ring.points)[-1]
        lead, end = joints.on(ring.points, aim, tip)
        way = router.route(tip + _LEAD_M * out, lead[None])
        onward = router.line(line.name, [tip[None], way, end[None]]).points
        spokes.append(replace(line, points=np.concatenate([line.points, onward[1:]])))
        outer_parts.append(onward)
    outer_parts.sort(key=lambda points: math.atan2(*points[len(points) // 2]))
    links = []
    for number, (one, other) in enumerate(pairwise([*outer_parts, outer_parts[0]]), 1):
        here, there = (part[int(rng.uniform(0.1, 0.4) * len(part))] for part in (one, other))
        if 0.12 < math.dist(here, there) / scheme.natural.side_m < 0.3:
            (out, start), (lead, end) = joints.on(one, here, there), joints.on(other, there, here)
            way = router.route(out, lead[None])
            links.append(router.line(f"link {number}", [start[None], way, end[None]]))
    return replace(scheme, lines=(*kept, ring, *spokes, *links))


def whole_park(scheme: Scheme, router: Router, rng: np.random.Generator) -> Scheme:
    """For ground that has no paths: a ring of about one visit, and more if there is room."""
    side_m, x_z = scheme.natural.side_m, router.ground.nodes()
    is_large = side_m > 900
    dry = router.ground.values > 0
    centre = np.array([axis[dry].mean() for axis in x_z]) if dry.any() else np.zeros(2)
    radius_m = 170.0 if is_large else min(0.29 * side_m, 0.75 * side_m * math.sqrt(dry.mean() / 3))
    centre = np.clip(centre, -0.1 * side_m, 0.1 * side_m) if dry.mean() > 0.5 else centre
    ring = _ring(INNER_RING, router, centre, max(radius_m, 20.0), 7, rng)
    scheme = replace(scheme, lines=(replace(ring, half_width_m=2.5),), circuit=INNER_RING)
    if not is_large or dry.mean() < 0.5:
        return scheme
    joints, stubs = _Joints(scheme, router), []
    for number in range(5):
        aim = centre + 2 * radius_m * ahead(number * math.tau / 5)
        lead, start = joints.on(ring.points, aim, aim)
        stubs.append(Line(f"spoke {number + 1}", np.linspace(start, (start + lead) / 2, 8)))
    scheme = replace(scheme, lines=(*scheme.lines, *stubs))
    return outer_park(scheme, [stub.name for stub in stubs], router, rng)


def _ring(
    name: str, router: Router, centre: Floats, radius_m: float, stops: int, rng: np.random.Generator
) -> Line:
    """Through the easiest ground near each of some points on a rounded square."""
    corners, first_rad = [], rng.uniform(0, math.tau)
    limit_m = 0.44 * router.ground.side_m
    for number in range(stops):
        out = ahead(first_rad + number * math.tau / stops)
        out /= (np.abs(out) ** 3.5).sum() ** (1 / 3.5)
        tries = centre + radius_m * (out * rng.uniform(0.9, 1.04) + rng.normal(0, 0.05, (24, 2)))
        tries = np.clip(tries, -limit_m, limit_m)
        effort = router.cost.at(*tries.T) + 0.05 * router.ground.at(*tries.T)
        corners.append(tries[effort.argmin()])
    legs = []
    for start, end in pairwise([*corners, corners[0]]):
        legs.append(router.route(start, end[None]))
        router.avoid(legs[-1][1:-2])
    return router.line(name, legs, closed=True)


class _Joints:
    """Chooses junctions: dry, on easy ground, and apart from one another."""

    def __init__(self, scheme: Scheme, router: Router) -> None:
        self._natural, self._router = scheme.natural, router
        self._made = [line.points[0] for line in scheme.lines]

    def on(self, points: Floats, near: Floats, towards: Floats) -> tuple[Floats, Floats]:
        """A point square to the line on the side of `towards`, and its foot on the line."""
        across = directions(points)[:, ::-1] * (1, -1)
        across *= np.sign(((towards - points) * across).sum(axis=1, keepdims=True) + 1e-9)
        leads = points + _LEAD_M * across
        effort = np.linalg.norm(points - near, axis=1)
        effort += 12 * (self._router.cost.at(*points.T) + self._router.cost.at(*leads.T))
        effort += 25 * np.abs(self._natural.at(*points.T) - self._natural.at(*leads.T))
        for made in self._made:
            effort += 10 * np.maximum(_JUNCTIONS_APART_M - np.linalg.norm(points - made, axis=1), 0)
        effort[: round(10 / STEP_M)] += 1e3
        best = int(effort.argmin())
        self._made.append(points[best])
        return leads[best], points[best]
