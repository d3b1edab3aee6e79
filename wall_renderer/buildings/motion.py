"""`Movement`, for many copies at once."""

from collections.abc import Sequence

import numpy as np

from character_data.rotations import Floats, cross, multiply, normalised, rotate
from wall_renderer.scenery.exhibit import Movement


class Motion:
    """Two steady turns and a bob are a sum of eight sine waves, so each frame is one product."""

    def __init__(
        self, movements: Sequence[Movement], stands: Floats, at_rest: Floats, middles: Floats
    ) -> None:
        """For each copy: where its exhibit stands, where it rests, and the middle of its mesh."""

        def column(name: str) -> Floats:
            return np.array([getattr(movement, name) for movement in movements], dtype=np.float64)

        own_axes = normalised(column("spin_axis").reshape(-1, 3))
        axes = normalised(rotate(stands[:, 1], column("orbit_axis").reshape(-1, 3)))
        centres = rotate(stands[:, 1], column("orbit_centre").reshape(-1, 3)) * stands[:, 0, 3:]
        centres += stands[:, 0, :3]
        spins, orbits, bobs = (
            column("spin_rad_s"),
            column("orbit_rad_s"),
            2 * np.pi / column("bob_s"),
        )
        halves = [(orbits + spins) / 2, (orbits - spins) / 2]
        self._rates_rad_s = np.column_stack([0 * bobs, bobs, orbits, orbits, *halves, *halves])
        self._phases_rad = np.tile(np.array([1, 0, 1, 0, 1, 1, 0, 0]) * np.pi / 2, (len(bobs), 1))
        # Parts of one thing share its origin, so they bob together.
        self._phases_rad[:, 1] = at_rest[:, 0, :3] @ (1.3, 0.0, 1.7)

        # A point on the axis stays put as the copy spins, so a sphere round that holds it always.
        hubs = np.where(spins[:, None] != 0, _along(middles, own_axes), middles)
        self.slack_m: Floats = np.linalg.norm(middles - hubs, axis=1) * at_rest[:, 0, 3]
        hubs = at_rest[:, 0, :3] + rotate(at_rest[:, 1], hubs) * at_rest[:, 0, 3:]
        self._waves = np.zeros((len(bobs), 8, 10))  # of its origin, that point and its rotation
        for first, points in ((0, at_rest[:, 0, :3]), (3, hubs)):
            arms = points - centres - _along(points - centres, axes)
            lifts = column("bob_m")[:, None] * (0.0, 1.0, 0.0)
            waves = [points - arms, lifts, arms, cross(axes, arms)]
            self._waves[:, :4, first : first + 3] = np.stack(waves, axis=1)
        rest, spin, orbit = at_rest[:, 1], *np.pad([own_axes, axes], ((0, 0), (0, 0), (0, 1)))
        spun, carried = multiply(rest, spin), multiply(orbit, rest)
        both = multiply(orbit, spun)
        waves = [rest - both, rest + both, carried + spun, carried - spun]
        self._waves[:, 4:, 6:] = np.stack(waves, axis=1) / 2

    def at(self, time_s: float) -> tuple[Floats, Floats, Floats]:
        """Each copy's origin, the centre of a sphere that holds it, and its rotation."""
        now = (np.sin(self._rates_rad_s * time_s + self._phases_rad)[:, None] @ self._waves)[:, 0]
        return now[:, :3], now[:, 3:6], now[:, 6:]


def _along(vectors: Floats, axes: Floats) -> Floats:
    parts: Floats = axes * (vectors * axes).sum(axis=1, keepdims=True)
    return parts
