"""Walls, posts and trunks: upright capsules that bodies are pushed out of."""

import numpy as np

from character_data.rotations import Floats
from character_data.skeleton import Indices
from park_world.plans.plan import BODY_HEIGHT_M, STEP_M
from park_world.solids.cells import Cells, runs

THINNEST_M = 0.05  # a wall's radius is never less
WIDEST_BODY_M = 0.75  # a radius too
LONGEST_STEP_M = 0.4
REACH_M = WIDEST_BODY_M + LONGEST_STEP_M
TOUCHING_M = 1e-3
_LONGEST_PIECE_M = 4.0  # or a slanting wall would be listed in every cell of its box
_PUSHES = 4


class Walls:
    def __init__(self, rows: Floats) -> None:
        """`(walls, 7)`: x and z of both ends, the radius, the bottom and the top."""
        spans = rows[:, 2:4] - rows[:, :2]
        pieces = np.ceil(np.hypot(*spans.T) / _LONGEST_PIECE_M + 1e-9).astype(np.intp)
        whole, nth = runs(pieces)
        run = (spans / pieces[:, None])[whole]
        start = rows[whole, :2] + nth[:, None] * run
        radii_m = np.maximum(rows[whole, 4], THINNEST_M)
        slope = run / np.maximum((run * run).sum(axis=1, keepdims=True), 1e-12)
        self._shapes = np.array([*start.T, *run.T, *slope.T, radii_m])
        self._bottoms_m, self._tops_m = rows[whole, 5], rows[whole, 6]
        margin_m = radii_m[:, None] + REACH_M
        end = start + run
        self._cells = Cells(np.minimum(start, end) - margin_m, np.maximum(start, end) + margin_m)

    def clearance_m(self, x: Floats, y: Floats, z: Floats) -> Floats:
        """From each point to the nearest wall: negative inside one, and `REACH_M` at most."""
        points, _, gaps_m = self._gaps(x, y, z)
        clearance_m = np.full(len(x), REACH_M)
        np.minimum.at(clearance_m, points, gaps_m)
        return clearance_m

    def near(self, x: Floats, y: Floats, z: Floats) -> Floats:
        """Rows as it was given them, of those within about `REACH_M` of a point, nearest first."""
        _, walls, gaps_m = self._gaps(x, y, z)
        if not len(walls):
            return np.zeros((0, 7))
        order = np.argsort(gaps_m, kind="stable")
        chosen = list(dict.fromkeys(walls[order][gaps_m[order] < REACH_M].tolist()))
        own = self._shapes[:, chosen]
        heights_m = self._bottoms_m[chosen], self._tops_m[chosen]
        return np.column_stack([*own[:2], *(own[:2] + own[2:4]), own[6], *heights_m])

    def step(self, start: Floats, x: Floats, z: Floats, radius_m: float) -> None:
        """Correct `x` and `z`, where bodies at `(3, bodies)` would be after one step.

        A step is too short to reach the middle of a wall that the body is clear of, and no body
        ends deeper in one than it began. So nothing gets through.
        """
        bodies, walls = self._cells.pairs(x, z)
        if not len(bodies):
            return
        feet_m = start[1][bodies]
        level = self._tops_m[walls] > feet_m + STEP_M
        level &= self._bottoms_m[walls] < feet_m + BODY_HEIGHT_M
        bodies, shapes = bodies[level], self._shapes.take(walls[level], axis=1)
        shapes[6] += radius_m
        dx, dz, away_m = _offsets(shapes, x[bodies], z[bodies])
        touching = np.zeros(len(x), dtype=bool)
        touching[bodies[shapes[6] - away_m > TOUCHING_M]] = True
        near = touching[bodies].nonzero()[0]
        if not len(near):
            return
        bodies, shapes = bodies[near], shapes.take(near, axis=1)
        dx, dz, away_m = dx[near], dz[near], away_m[near]
        for pushes in range(_PUSHES):
            if pushes:
                dx, dz, away_m = _offsets(shapes, x[bodies], z[bodies])
            depths_m = shapes[6] - away_m
            deepest = _deepest(bodies, depths_m, len(x))
            if not len(deepest):
                break
            pushed, push = bodies[deepest], (depths_m / away_m)[deepest]
            x[pushed] += dx[deepest] * push
            z[pushed] += dz[deepest] * push
        _settle(start, x, z, bodies, shapes, longest_step_m(radius_m))

    def _gaps(self, x: Floats, y: Floats, z: Floats) -> tuple[Indices, Indices, Floats]:
        """Pairs of a point and a wall that may be near it, and the metres between them."""
        points, walls = self._cells.pairs(x, z)
        if not len(points):
            return points, walls, x[:0]
        shapes = self._shapes[:, walls]
        beside_m = _offsets(shapes, x[points], z[points])[2] - shapes[6]
        beyond_m = np.maximum(self._bottoms_m[walls] - y[points], y[points] - self._tops_m[walls])
        return points, walls, np.maximum(beside_m, beyond_m)


def longest_step_m(radius_m: float) -> float:
    return min(0.8 * (radius_m + THINNEST_M), LONGEST_STEP_M)


def _offsets(shapes: Floats, x: Floats, z: Floats) -> tuple[Floats, Floats, Floats]:
    """From the nearest point of each wall's line: along x, along z, and in all."""
    dx, dz = x - shapes[0], z - shapes[1]
    along = np.minimum(np.maximum(dx * shapes[4] + dz * shapes[5], 0.0), 1.0)
    # The nudge gives a body that stands exactly on the line a way out.
    dx -= along * shapes[2] - 1e-9
    dz -= along * shapes[3] - 2e-9
    return dx, dz, np.sqrt(dx * dx + dz * dz + 1e-30)


def _worst_m(bodies: Indices, depths_m: Floats, count: int) -> Floats:
    worst_m = np.full(count, TOUCHING_M)
    np.maximum.at(worst_m, bodies, depths_m)
    return worst_m


def _deepest(bodies: Indices, depths_m: Floats, count: int) -> Indices:
    """For each body that is in any wall, the pair of it with the one that it is furthest in."""
    return np.flatnonzero(depths_m == _worst_m(bodies, depths_m, count)[bodies])


def _settle(
    start: Floats, x: Floats, z: Floats, bodies: Indices, shapes: Floats, most_m: float
) -> None:
    """Shorten each push to a step, and take back those that left a body worse off."""
    from_x, from_z = start[0][bodies], start[2][bodies]
    dx, dz = x[bodies] - from_x, z[bodies] - from_z
    share = most_m / np.maximum(np.sqrt(dx * dx + dz * dz), most_m)
    to_x, to_z = from_x + dx * share, from_z + dz * share
    before_m = _worst_m(bodies, shapes[6] - _offsets(shapes, from_x, from_z)[2], len(x))
    wedged = bodies[shapes[6] - _offsets(shapes, to_x, to_z)[2] > before_m[bodies]]
    x[bodies], z[bodies] = to_x, to_z
    x[wedged], z[wedged] = start[0][wedged], start[2][wedged]
