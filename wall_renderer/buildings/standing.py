"""Every copy of every part in one locale, as flat arrays: where each is now, and which show."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats, multiply, rotate
from wall_renderer.baking.baked import MOST_LOOKS, Baked, Canvas, Level
from wall_renderer.buildings.motion import Motion
from wall_renderer.buildings.store import Picture, Stored
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.view import Sight
from wall_renderer.scenery.exhibit import Copies


@dataclass(frozen=True, eq=False)
class Mesh:
    """One level of detail of one part."""

    baked: Baked
    level: Level
    canvas: Canvas | None
    picture: Picture | None


@dataclass(frozen=True, eq=False)
class Lookout:
    view: Pane
    detail: float
    all_round: bool  # it may turn any way


SOON_M = 30.0
AT_HAND_M = 12.0  # from its edge, within which a low quality coarsens nothing
# Each with its copies, and how near the nearest of them comes, over its size.
Batches = list[tuple[Mesh, NDArray[np.float32], float]]


def carried(stands: Copies, points: Floats) -> Floats:
    """`(points, 3)` in an exhibit -> `(stands, points, 3)` in its locale."""
    return stands[:, None, 0, :3] + rotate(stands[:, None, 1], points) * stands[:, None, 0, 3:]


class Standing:
    def __init__(self, exhibits: Sequence[Stored]) -> None:
        # A kind is one part of one baking, with its picture if it is a painting.
        kinds: dict[tuple[Baked, int, Picture | None], int] = {}
        rows = [np.zeros(0, dtype=np.intp)]
        copies, stands = [np.zeros((0, 3, 4))], [np.zeros((0, 3, 4))]
        for each in exhibits:
            baked, count = each.baked, len(each.entry.copies)
            pictures = (each.pictures[p.canvas.number] if p.canvas else None for p in baked.parts)
            own = [kinds.setdefault((baked, *pair), len(kinds)) for pair in enumerate(pictures)]
            rows.append(np.tile(np.repeat(own, [part.copy_count for part in baked.parts]), count))
            copies.append(np.tile(baked.copies, (count, 1, 1)))
            lamps = np.broadcast_to((0, 0, 0, each.entry.borrows_light), (count, 1, 4))
            stands.append(np.hstack([each.entry.copies, lamps]).repeat(len(baked.copies), axis=0))
        parts = [baked.parts[number] for baked, number, _ in kinds]
        self._meshes = [
            Mesh(baked, part.levels[min(level, len(part.levels) - 1)], part.canvas, picture)
            for (baked, _, picture), part in zip(kinds, parts, strict=True)
            for level in range(MOST_LOOKS)
        ]
        self._kinds, stand = np.concatenate(rows), np.concatenate(stands)
        placed = _composed(stand, np.concatenate(copies))
        self._copies = placed.astype(np.float32)

        traits = [
            (*p.centre, p.radius_m, p.casts_shadow, bool(p.canvas), bool(p.movement)) for p in parts
        ]
        table = np.reshape(traits, (-1, 7))[self._kinds]
        middles, (radii_m, casts, painted, moving) = table[:, :3], table[:, 3:].T
        centres = placed[:, 0, :3] + rotate(placed[:, 1], middles) * placed[:, 0, 3:]
        self._centres, self._radii_m = np.asfortranarray(centres), radii_m * placed[:, 0, 3]
        limits_m = np.reshape([mesh.level.within_m for mesh in self._meshes], (-1, MOST_LOOKS))
        self._limits_m = limits_m[self._kinds].T.copy()
        self._casts, self._painted, self._moving = (
            casts > 0,
            painted.nonzero()[0],
            moving.nonzero()[0],
        )
        movements = [each for kind in self._kinds[self._moving] if (each := parts[kind].movement)]
        self._motion = Motion(movements, *(each[self._moving] for each in (stand, placed, middles)))
        self._radii_m[self._moving] += self._motion.slack_m
        self._time_s: float | None = None

    def move(self, time_s: float) -> None:
        if len(rows := self._moving) and time_s != self._time_s:
            self._time_s, now = time_s, self._motion.at(time_s)
            self._copies[rows, 0, :3], self._centres[rows], self._copies[rows, 1] = now

    def in_view(
        self, sight: Sight, detail: float, least_rad: float, casting: bool = False
    ) -> Batches:
        """Nearest first. `least_rad` leaves out what has a smaller radius than that to the eye."""
        seen = sight.sees(self._centres, self._radii_m)
        rows = np.flatnonzero(seen & self._casts if casting else seen)
        distances_m = sight.distances_m(self._centres[rows])
        # A long bridge's middle is far away when the rider is already on it.
        details = np.where(distances_m < self._radii_m[rows] + AT_HAND_M, max(detail, 1.0), detail)
        levels = (distances_m / details > self._limits_m[:, rows]).sum(axis=0)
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

    def paintings_for(self, lookout: Lookout) -> list[tuple[Mesh, float]]:
        """Those that show or soon may, and how near they come."""
        rows = self._painted
        if not lookout.all_round:
            rows = rows[lookout.view.sees(self._centres[rows], self._radii_m[rows])]
        distances_m = lookout.view.distances_m(self._centres[rows])
        near = distances_m < self._limits_m[0, rows] * lookout.detail + SOON_M
        gaps_m = np.maximum(distances_m - self._radii_m[rows], 0.0)
        pairs = zip(self._kinds[rows[near]].tolist(), gaps_m[near].tolist(), strict=True)
        return [(self._meshes[kind * MOST_LOOKS], gap_m) for kind, gap_m in pairs]


def _composed(stands: Floats, copies: Floats) -> Floats:
    positions = stands[:, 0, :3] + rotate(stands[:, 1], copies[:, 0, :3]) * stands[:, 0, 3:]
    placements = np.column_stack([positions, stands[:, 0, 3] * copies[:, 0, 3]])
    rotations = multiply(stands[:, 1], copies[:, 1])
    return np.stack([placements, rotations, stands[:, 2] + copies[:, 2]], axis=1)
