"""Ground and collision for a crowd, beside a bare look-up of the same points' heights."""

import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from character_data.rotations import Floats
from park_world import Park, default_park
from park_world.fields import Grid

BODIES = 1000
RADIUS_M = 0.45
STEP_S = 1 / 30
SPEEDS_M_S = (1.0, 10.0)
TARGET_RATIO = 20
_CALLS_IN_A_ROW = 10  # so that both sides are timed with warm caches


def measure(quick: bool) -> dict[str, Any]:
    """The bodies really ride on from round to round, so more and more of them meet walls."""
    park, rng = default_park(), np.random.default_rng(0)
    outdoors, positions = park.outdoors, _crowd(park, rng)
    headings_rad = rng.uniform(0, 2 * np.pi, BODIES)
    lengths_m = rng.uniform(*SPEEDS_M_S, (BODIES, 1)) * STEP_S
    moves = np.column_stack([np.sin(headings_rad), np.cos(headings_rad)]) * lengths_m
    queries_s, floors_s, bumped, built = [], [], [], []
    for _ in range(90 if quick else 300):
        x, z = positions[:, 0].copy(), positions[:, 2].copy()
        floors_s.append(_seconds(_bilinear, park.land.heights, x, z))
        queries_s.append(_seconds(outdoors.slide, positions, moves, RADIUS_M))
        before, positions = positions, outdoors.slide(positions, moves, RADIUS_M)
        bumped.append(np.mean(np.abs((positions - before)[:, ::2] - moves).max(axis=1) > 1e-6))
        built.append(np.mean(outdoors.on_floor(positions)))
    query_us, floor_us = (1e6 * statistics.median(each) / BODIES for each in (queries_s, floors_s))
    return {
        "query_us": round(query_us, 3),
        "floor_us": round(floor_us, 4),
        "ratio": round(query_us / floor_us, 1),
        "target_ratio": TARGET_RATIO,
        "bodies": BODIES,
        "share_bumping": round(float(np.mean(bumped)), 3),
        "share_on_floors": round(float(np.mean(built)), 3),
    }


def _crowd(park: Park, rng: np.random.Generator) -> Floats:
    """A third on the paths, a third in the places, and a third anywhere on dry land."""
    paths = np.concatenate([path.points[:, ::2] for path in park.land.paths.paths])
    sites = [place.site for place in park.places.values()]
    half_m, bodies = park.land.heights.side_m / 2, list[tuple[float, float, float]]()
    while len(bodies) < BODIES:
        site = sites[rng.integers(len(sites))]
        in_clearing = np.insert(rng.uniform(-1, 1, 2) * site.plan.clearing_m, 1, 0.0)
        x, z = (
            rng.choice(paths),
            site.spot.outward(in_clearing)[::2],
            rng.uniform(-half_m, half_m, 2),
        )[len(bodies) % 3]
        if body := park.outdoors.standing_room(park.grounded((x, z))):
            bodies.append(body)
    return np.array(bodies)


def _bilinear(grid: Grid, x: Floats, z: Floats) -> Floats:
    u, v = (x - grid.corner[0]) / grid.cell_m, (z - grid.corner[1]) / grid.cell_m
    column, row = u.astype(np.intp), v.astype(np.intp)
    u, v, heights = u - column, v - row, grid.values
    near = heights[row, column] * (1 - u) + heights[row, column + 1] * u
    far = heights[row + 1, column] * (1 - u) + heights[row + 1, column + 1] * u
    blended: Floats = near * (1 - v) + far * v
    return blended


def _seconds(call: Callable[..., object], *arguments: object) -> float:
    """Of this thread's CPU, for one call."""
    started_s = time.thread_time()
    for _ in range(_CALLS_IN_A_ROW):
        call(*arguments)
    return (time.thread_time() - started_s) / _CALLS_IN_A_ROW
