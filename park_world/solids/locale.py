"""One set of coordinates, with its ground, walls and doors, and how bodies move in it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from character_data.rotations import Floats, normalised
from park_world.curves import Xz
from park_world.land import EDGE_MARGIN_M, WATER_LEVEL_M, Land
from park_world.plans.plan import BODY_HEIGHT_M, STEP_M, Floor
from park_world.solids.banks import impassable, lie_of, turn_aside
from park_world.solids.doors import Door
from park_world.solids.floors import Floors
from park_world.solids.walls import WIDEST_BODY_M, Walls, longest_step_m
from park_world.things import Surface, Xyz

MAX_MOVE_M = 2500.0  # further than across the park


@dataclass(frozen=True)
class Footing:
    """What one body stands on."""

    height_m: float
    rise_x: float
    rise_z: float
    surface: Surface

    def grade(self, heading_rad: float) -> float:
        """Rise over run; uphill is positive."""
        return self.rise_x * math.sin(heading_rad) + self.rise_z * math.cos(heading_rad)

    @property
    def normal(self) -> Floats:
        return normalised((-self.rise_x, 1.0, -self.rise_z))


class Locale:
    """Points are `(..., 3)`. A point's height picks its floor: the highest within a step of it."""

    def __init__(
        self,
        name: str,
        land: Land | None,
        walls: Floats,
        floors: Sequence[Floor],
        ceilings: Sequence[Floor],
        doors: Sequence[Door],
    ) -> None:
        self.name, self.doors = name, tuple(doors)
        self._land, self._walls = land, Walls(walls)
        self._floors, self._ceilings = Floors(_triangles(floors)), Floors(_triangles(ceilings))
        surfaces = [floor.surface for floor in floors for _ in floor.triangles]
        self._surfaces = [surfaces[number] for number in self._floors.kept]
        self._door_middles = np.reshape([door.spot.position for door in doors], (-1, 3))
        self._door_reach_m = np.array([door.width_m / 2 + door.height_m for door in doors])

    def ground_m(self, points: ArrayLike) -> Floats:
        """The height of what is underfoot. Indoors, where there is no floor, the point's own."""
        x, y, z = _columns(points)
        heights_m = self._ground(x, y, z, 0.0)[0]
        return np.where(heights_m > -np.inf, heights_m, y).reshape(np.shape(points)[:-1])

    def on_floor(self, points: ArrayLike) -> NDArray[np.bool_]:
        """Whether what is underfoot is built, and not the bare ground or the void."""
        x, y, z = _columns(points)
        return ~self._ground(x, y, z, 0.0)[1].reshape(np.shape(points)[:-1])

    def lowest_footing(self, xz: Xz) -> Xyz:
        """The lowest dry spot at (x, z) with room to stand, or else the ground however it is."""
        x, z = xz
        heights_m = self._floors.over(np.array([x]), np.array([z]))[2].tolist()
        bare_m = self._land.heights.at(x, z) if self._land else -math.inf
        standing_m = bare_m
        for height_m in sorted(each for each in heights_m if each > bare_m):
            wet = standing_m == bare_m and bare_m < WATER_LEVEL_M
            if wet or height_m < standing_m + BODY_HEIGHT_M:
                standing_m = height_m
        return x, standing_m if standing_m > -math.inf else 0.0, z

    def standing_room(self, position: Xyz) -> Xyz | None:
        """On the floor that is there, or else the lowest; None in water, a wall or the void."""
        x, y, z = position
        heights_m, bare, _ = self._ground(np.array([x]), np.array([y]), np.array([z]), 0.0)
        y = self.lowest_footing((x, z))[1] if bare[0] else float(heights_m[0])
        if self._land:
            off_land = max(abs(x), abs(z)) > self._land.heights.side_m / 2 - EDGE_MARGIN_M
            unfit = off_land or y < WATER_LEVEL_M
        else:
            unfit = not len(self._floors.over(np.array([x]), np.array([z]))[0])
        return None if unfit or self.clearance_m((x, y + 2 * STEP_M, z)) < 0 else (x, y, z)

    def footing(self, position: Xyz) -> Footing:
        x, y, z = position
        at = np.array([x]), np.array([z])
        bare = lie_of(self._land.heights, *at)[:, 0].tolist() if self._land else [-math.inf]
        _, triangles, heights_m = self._floors.over(*at)
        floors = zip(heights_m.tolist(), triangles.tolist(), strict=True)
        if floor := max(
            (each for each in floors if bare[0] <= each[0] <= y + STEP_M), default=None
        ):
            rise_x, rise_z = self._floors.rises[floor[1]].tolist()
            return Footing(floor[0], rise_x, rise_z, self._surfaces[floor[1]])
        if self._land is None:
            return Footing(y, 0.0, 0.0, Surface.PAVING)
        return Footing(bare[0], bare[1], bare[2], self._land.surface(x, z))

    def ceiling_m(self, points: ArrayLike) -> Floats:
        """The height of the lowest floor or ceiling above each point, or infinity."""
        x, y, z = _columns(points)
        lowest_m = np.full(len(x), np.inf)
        for floors in (self._floors, self._ceilings):
            under, _, heights_m = floors.over(x, z)
            above = heights_m > y[under] + STEP_M
            np.minimum.at(lowest_m, under[above], heights_m[above])
        return lowest_m.reshape(np.shape(points)[:-1])

    def clearance_m(self, points: ArrayLike) -> Floats:
        """To the nearest wall, prop or trunk: negative inside one, and `walls.REACH_M` at most."""
        return self._walls.clearance_m(*_columns(points)).reshape(np.shape(points)[:-1])

    def walls_near(self, points: ArrayLike) -> Floats:
        """`(walls, 7)`, nearest first: x and z of both ends, the radius, the bottom and the top."""
        return self._walls.near(*_columns(points))

    def doors_near(self, position: ArrayLike, reach_m: float) -> list[Door]:
        """All with any part within reach, and maybe a few more."""
        away_m = np.linalg.norm(self._door_middles - np.asarray(position), axis=1)
        return [self.doors[n] for n in (away_m < reach_m + self._door_reach_m).nonzero()[0]]

    def door_between(self, start: ArrayLike, end: ArrayLike) -> Door | None:
        """The first that a straight line goes into."""
        doors = self.doors_near(start, float(np.linalg.norm(np.subtract(end, start))))
        shares = {door: share for door in doors if (share := door.crossing(start, end)) is not None}
        return min(shares, key=shares.__getitem__, default=None)

    def slide(self, starts: ArrayLike, moves_xz: ArrayLike, radius_m: float) -> Floats:
        """Where round bodies end up, on the ground, that try these `(..., 2)` moves.

        At any speed they slide along walls, cliffs and the shore. It takes them through no door.
        """
        at = _columns(starts).copy()
        moves = np.asarray(moves_xz, dtype=np.float64).reshape(-1, 2).T
        if not (0 <= radius_m <= WIDEST_BODY_M and np.isfinite(at.sum() + moves.sum())):
            raise ValueError(f"a move is finite, and a radius from 0 to {WIDEST_BODY_M} m")
        lengths_m = np.hypot(moves[0], moves[1]) + 1e-12
        counts = np.ceil(np.minimum(lengths_m, MAX_MOVE_M) / longest_step_m(radius_m))
        steps = moves * (np.minimum(MAX_MOVE_M / lengths_m, 1.0) / counts)
        at = self._step(at, steps, radius_m)
        moving = (counts > 1).nonzero()[0]
        while len(moving):
            before = at[:, moving]
            after = at[:, moving] = self._step(before, steps[:, moving], radius_m)
            counts[moving] -= 1
            moving = moving[(counts[moving] > 1) & (np.abs(after - before).max(axis=0) > 1e-4)]
        return at.T.reshape(np.shape(starts))

    def _step(self, start: Floats, steps: Floats, radius_m: float) -> Floats:
        """`(3, bodies)` and `(2, bodies)`."""
        end = start.copy()
        end[::2] += steps
        if self._land:
            turn_aside(self._land.heights, start, end)
        x, _, z = end
        self._walls.step(start, x, z, radius_m)
        moved_m = np.sqrt((x - start[0]) ** 2 + (z - start[2]) ** 2)
        end[1], bare, stooping = self._ground(x, start[1], z, moved_m)
        doubtful = (stooping | (bare & impassable(start[1], end[1], moved_m))).nonzero()[0]
        if len(doubtful):
            end[:, doubtful] = self._reconsidered(
                start[:, doubtful], end[:, doubtful], stooping[doubtful]
            )
        return end

    def _reconsidered(self, start: Floats, end: Floats, stooping: NDArray[np.bool_]) -> Floats:
        """Refuse steps into trouble, but never one of a body that is in that trouble already."""
        stood_m, was_bare, was_stooping = self._ground(start[0], start[1], start[2], 0.0)
        start[1] = np.where(stood_m > -np.inf, stood_m, start[1])
        refused = stooping & ~was_stooping
        if self._land is None:
            off_floor = np.isinf(end[1])
            end[1] = np.where(off_floor, start[1], end[1])
            return np.where(refused | (off_floor & ~was_bare), start, end)
        # From a floor, any drop is allowed that does not end in the water.
        moved_m = np.where(was_bare, np.hypot(*(end[::2] - start[::2])), np.inf)
        return np.where(refused | impassable(start[1], end[1], moved_m), start, end)

    def _ground(
        self, x: Floats, from_m: Floats, z: Floats, moved_m: Floats | float
    ) -> tuple[Floats, NDArray[np.bool_], NDArray[np.bool_]]:
        """Its height, whether that is of no floor, and whether another is too low to pass under."""
        bare_m = self._land.heights.at(x, z) if self._land else np.full(len(x), -np.inf)
        heights_m, stooping = bare_m.copy(), np.zeros(len(x), dtype=bool)
        bodies, triangles, floors_m = self._floors.over(x, z)
        if len(bodies):
            up_m = floors_m - from_m[bodies]
            # Banking rises by more than a step in one long stride.
            stride_m = moved_m[bodies] if isinstance(moved_m, np.ndarray) else moved_m
            reached = up_m <= STEP_M + stride_m * self._floors.steepness[triangles]
            np.maximum.at(heights_m, bodies[reached], floors_m[reached])
            stooping[bodies[(floors_m > heights_m[bodies]) & (up_m < BODY_HEIGHT_M)]] = True
        return heights_m, heights_m == bare_m, stooping


def _columns(points: ArrayLike) -> Floats:
    return np.asarray(points, dtype=np.float64).reshape(-1, 3).T


def _triangles(floors: Sequence[Floor]) -> Floats:
    triangles: list[Floats] = [floor.triangles for floor in floors]
    return np.concatenate([np.zeros((0, 3, 3)), *triangles])
