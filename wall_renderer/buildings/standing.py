"""Every copy of every part in one locale, as flat arrays: where each is now, and which show."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats, from_axis_angle, multiply, normalised, rotate
from wall_renderer.buildings.baked import MOST_LOOKS, Baked, Canvas, Level
from wall_renderer.buildings.charts import Indices
from wall_renderer.buildings.store import Picture, Stored
from wall_renderer.drawing.view import Sight
from wall_renderer.scenery.exhibit import Copies, Movement


@dataclass(frozen=True, eq=False)
class Mesh:
    """One level of detail of one part."""

    baked: Baked
    level: Level
    canvas: Canvas | None
    picture: Picture | None


# Each with its copies, and how near the nearest of them comes, over its size.
Batches = list[tuple[Mesh, NDArray[np.float32], float]]


def carried(stands: Copies, points: Floats) -> Floats:
    """`(points, 3)` in an exhibit -> `(stands, points, 3)` in its locale."""
    return stands[:, None, 0, :3] + rotate(stands[:, None, 1], points) * stands[:, None, 0, 3:]


class Standing:
    def __init__(self, exhibits: Sequence[Stored]) -> None:
        numbers: dict[tuple[Baked, int, Picture | None], int] = {}
        kinds, copies, stands = [np.zeros(0, np.intp)], [np.zeros((0, 3, 4))], [np.zeros((0, 3, 4))]
        for each in exhibits:
            own = [
                numbers.setdefault(
                    (each.baked, n, p.canvas and each.pictures[p.canvas.number]), len(numbers)
                )
                for n, p in enumerate(each.baked.parts)
            ]
            count = len(each.entry.copies)
            kinds.append(np.tile(np.repeat(own, [p.copy_count for p in each.baked.parts]), count))
            copies.append(np.tile(each.baked.copies, (count, 1, 1)))
            lamps = np.broadcast_to((0, 0, 0, each.entry.borrows_light), (count, 1, 4))
            stands.append(
                np.hstack([each.entry.copies, lamps]).repeat(len(each.baked.copies), axis=0)
            )
        parts = [baked.parts[number] for baked, number, _ in numbers]
        self._meshes = [
            Mesh(baked, part.levels[min(level, len(part.levels) - 1)], part.canvas, picture)
            for (baked, _, picture), part in zip(numbers, parts, strict=True)
            for level in range(MOST_LOOKS)
        ]
        self._kinds, stand = np.concatenate(kinds), np.concatenate(stands)
        self._copies = _composed(stand, np.concatenate(copies)).astype(np.float32)
        self._offsets = np.reshape([part.centre for part in parts], (-1, 3))[self._kinds]
        self._radii_m = (
            np.array([part.radius_m for part in parts])[self._kinds] * self._copies[:, 0, 3]
        )
        limits_m = np.reshape([mesh.level.within_m for mesh in self._meshes], (-1, MOST_LOOKS))
        self._limits_m = limits_m[self._kinds].T.copy()
        self._casts = np.array([part.casts_shadow for part in parts], dtype=bool)[self._kinds]
        self._centres = np.asfortranarray(self._centres_of(slice(None)))
        self._painted = np.flatnonzero(np.array([bool(p.canvas) for p in parts], bool)[self._kinds])
        self._moving = np.flatnonzero(
            np.array([bool(p.movement) for p in parts], bool)[self._kinds]
        )
        movements = [parts[kind].movement or Movement() for kind in self._kinds[self._moving]]
        self._motion = _Motion(movements, stand[self._moving], self._copies[self._moving])
        self._time_s: float | None = None

    def _centres_of(self, rows: Indices | slice) -> Floats:
        copies = self._copies[rows]
        return copies[:, 0, :3] + rotate(copies[:, 1], self._offsets[rows]) * copies[:, 0, 3:]

    def move(self, time_s: float) -> None:
        if len(self._moving) and time_s != self._time_s:
            self._time_s = time_s
            self._copies[self._moving, 0, :3], self._copies[self._moving, 1] = self._motion.at(
                time_s
            )
            self._centres[self._moving] = self._centres_of(self._moving)

    def in_view(
        self, sight: Sight, detail: float, least_rad: float, casting: bool = False
    ) -> Batches:
        """Nearest first. `least_rad` leaves out what has a smaller radius than that to the eye."""
        seen = sight.sees(self._centres, self._radii_m)
        rows = np.flatnonzero(seen & self._casts if casting else seen)
        distances_m = sight.distances_m(self._centres[rows])
        levels = (distances_m / detail > self._limits_m[:, rows]).sum(axis=0)
        shown = np.flatnonzero(
            (levels < MOST_LOOKS) & (self._radii_m[rows] > least_rad * distances_m)
        )
        rows, distances_m = rows[shown], distances_m[shown]
        meshes = self._kinds[rows] * MOST_LOOKS + levels[shown]
        order = np.lexsort((distances_m, meshes))
        copies, meshes = self._copies[rows[order]], meshes[order]
        if not len(meshes):
            return []
        firsts = np.flatnonzero(np.concatenate([[True], meshes[1:] != meshes[:-1]]))
        gaps = (distances_m - self._radii_m[rows])[order] / copies[:, 0, 3]
        starts = firsts.tolist()
        runs = zip(
            distances_m[order[firsts]].tolist(),
            meshes[firsts].tolist(),
            starts,
            [*starts[1:], None],
            np.minimum.reduceat(gaps, firsts).tolist(),
            strict=True,
        )
        return [(self._meshes[n], copies[first:end], gap) for _, n, first, end, gap in sorted(runs)]

    def paintings_near(self, eye: Floats, detail: float) -> list[tuple[Mesh, float]]:
        """Those that may soon show from there, whichever way it looks, and how near they come."""
        rows = self._painted
        distances_m = np.linalg.norm(self._centres[rows] - eye, axis=1)
        near = distances_m < self._limits_m[0, rows] * detail + 30
        gaps_m = np.maximum(distances_m - self._radii_m[rows], 0.0)
        pairs = zip(self._kinds[rows[near]].tolist(), gaps_m[near].tolist(), strict=True)
        return [(self._meshes[kind * MOST_LOOKS], gap_m) for kind, gap_m in pairs]


def _composed(stands: Floats, copies: Floats) -> Floats:
    positions = stands[:, 0, :3] + rotate(stands[:, 1], copies[:, 0, :3]) * stands[:, 0, 3:]
    placements = np.column_stack([positions, stands[:, 0, 3] * copies[:, 0, 3]])
    rotations = multiply(stands[:, 1], copies[:, 1])
    return np.stack([placements, rotations, stands[:, 2] + copies[:, 2]], axis=1)


class _Motion:
    """`Movement`, for many copies at once."""

    def __init__(self, movements: list[Movement], stands: Floats, at_rest: Floats) -> None:
        def column(name: str) -> Floats:
            return np.array([getattr(movement, name) for movement in movements], dtype=np.float64)

        def vectors(name: str) -> Floats:
            return column(name).reshape(-1, 3)

        orbit_axes = rotate(stands[:, 1], vectors("orbit_axis"))
        self._axes = normalised(np.stack([vectors("spin_axis"), orbit_axes]))
        self._rates_rad_s = np.stack([column("spin_rad_s"), column("orbit_rad_s")])
        self._centres = (
            stands[:, 0, :3] + rotate(stands[:, 1], vectors("orbit_centre")) * stands[:, 0, 3:]
        )
        self._arms, self._rotations = at_rest[:, 0, :3] - self._centres, at_rest[:, 1].copy()
        self._bobs_m, self._bobs_rad_s = column("bob_m"), 2 * np.pi / column("bob_s")
        # Parts of one thing share its origin, so they bob together.
        self._phases_rad = at_rest[:, 0, :3] @ (1.3, 0.0, 1.7)

    def at(self, time_s: float) -> tuple[Floats, Floats]:
        spins, orbits = from_axis_angle(self._axes, self._rates_rad_s * time_s)
        positions = self._centres + rotate(orbits, self._arms)
        positions[:, 1] += self._bobs_m * np.sin(self._bobs_rad_s * time_s + self._phases_rad)
        return positions, multiply(orbits, multiply(self._rotations, spins))
