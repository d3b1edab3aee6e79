"""A* over a grid that is laid only as far as the search goes, on whichever storey it reaches."""

import heapq
import math

import numpy as np

from character_data.rotations import Floats
from park_world.park import Park
from park_world.plans.plan import STEP_M
from park_world.routes.ground import BODY_RADIUS_M, in_recess, room_m, straight

CELL_M = 0.35  # so fine that no wall fits between two points that both have room
COMFORT_M = 0.65  # from walls
_AROUND = np.array([(x, z) for x in (-1, 0, 1) for z in (-1, 0, 1) if x or z])
_STRIDES_M = CELL_M * np.hypot(*_AROUND.T)
_HASTE = 1.6  # how much more the distance left counts than the distance gone
_STOREY_M = 1.0
_LONGEST_SHORTCUT = 64  # points

_Cell = tuple[int, int, int]  # column, row and storey


def search(park: Park, locale: str, start: Floats, end: Floats, most_cells: int) -> Floats | None:
    """`(points, 3)` from one to the other. It can be walked both ways: it jumps down nothing."""
    first = (0, 0, round(start[1] / _STOREY_M))
    came_from: dict[_Cell, tuple[_Cell | None, float]] = {}
    queue: list[tuple[float, float, _Cell, _Cell | None, float]] = [(0, 0, first, None, start[1])]
    costs, nearest_m, stalls = {first: 0.0}, math.inf, 0
    while queue and len(came_from) < most_cells:
        # NumPy answers for many as quickly as for one, and a way round something needs the width.
        batch: list[tuple[int, int, float, float]] = []
        cells: list[_Cell] = []
        while queue and len(batch) < min(10 + 3 * stalls, 256):
            _, cost, cell, before, height_m = heapq.heappop(queue)
            if cell not in came_from:
                came_from[cell] = (before, height_m)
                batch.append((*cell[:2], height_m, cost))
                cells.append(cell)
        if not batch:
            break
        rows = np.repeat(batch, len(_AROUND), axis=0)
        steps = rows[:, :2].astype(np.intp) + np.tile(_AROUND, (len(batch), 1))
        points = np.insert(start[::2] + CELL_M * steps, 1, rows[:, 2], axis=1)
        points[:, 1], widths_m = room_m(park, locale, points)
        fit = (widths_m >= BODY_RADIUS_M) & (np.abs(points[:, 1] - rows[:, 2]) <= STEP_M)
        fit &= ~in_recess(park, locale, points)
        squeeze = 1.0 + 6.0 * np.maximum(COMFORT_M - widths_m, 0.0)
        gone = rows[:, 3] + np.tile(_STRIDES_M, len(batch)) * squeeze
        left_m = np.linalg.norm(points - end, axis=1)
        nearer_m = float(left_m[fit].min(initial=nearest_m))
        nearest_m, stalls = nearer_m, 0 if nearer_m < nearest_m else stalls + 1
        table = np.column_stack([np.arange(len(rows)) // len(_AROUND), points[:, 1], gone, left_m])
        for (column, row), (parent, height_m, cost, to_go_m) in zip(
            steps[fit].tolist(), table[fit].tolist(), strict=True
        ):
            cell, before = (column, row, round(height_m / _STOREY_M)), cells[int(parent)]
            if to_go_m < 1.2 * CELL_M:
                return np.array([*_retraced(start, came_from, before), end])
            if cost < costs.get(cell, math.inf) and cell not in came_from:
                costs[cell] = cost
                heapq.heappush(queue, (cost + _HASTE * to_go_m, cost, cell, before, height_m))
    return None


def tightened(park: Park, locale: str, points: Floats, most: int = _LONGEST_SHORTCUT) -> Floats:
    """Without the corners that can be cut with room to spare, over `most` points at a time."""
    kept = [0]
    while (here := kept[-1]) < len(points) - 1:
        skip = min(most, len(points) - 1 - here)
        while skip > 1 and not straight(
            park, locale, points[here], points[here + skip], BODY_RADIUS_M + 0.15
        ):
            skip = skip * 2 // 3
        kept.append(here + skip)
    return points[kept]


def _retraced(
    start: Floats, came_from: dict[_Cell, tuple[_Cell | None, float]], last: _Cell
) -> list[tuple[float, float, float]]:
    points = []
    cell: _Cell | None = last
    while cell:
        before, height_m = came_from[cell]
        points.append((start[0] + CELL_M * cell[0], height_m, start[2] + CELL_M * cell[1]))
        cell = before
    return points[::-1]
