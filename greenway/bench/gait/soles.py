"""What the feet do, seen from outside: by forward kinematics, with nothing from gait itself."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from character_data import Figure, skin_matrices
from character_data.rotations import Y_AXIS, Floats, from_axis_angle, rotate
from character_data.skeleton import Indices
from greenway.bench.gait.course import Take

CONTACT_M = 0.005  # a point this near the ground, or under it, is on it
STILL_M_S, STILL_S = 0.03, 0.1  # a foot this slow for this long is stood on
LONGEST_FLIGHT_S = 0.3
_SOLE_M = 0.003


@dataclass(frozen=True, eq=False)
class Soles:
    times_s: Floats
    points: Floats  # (frames, feet, heel and toe, 3), in the locale
    gaps_m: Floats  # (frames, feet, heel and toe), above the ground

    @classmethod
    def of(cls, take: Take) -> "Soles":
        joints, at_rest = _heels_and_toes(take.figure)
        matrices = skin_matrices(take.figure.skeleton, take.poses)[:, joints]
        own = (matrices[..., :3, :3] @ at_rest[..., None])[..., 0] + matrices[..., :3, 3]
        turns = from_axis_angle(Y_AXIS, take.headings_rad)[:, None, None]
        points = rotate(turns, own) + take.positions[:, None, None]
        ground_m = take.ground(points.reshape(-1, 3)).reshape(points.shape[:-1])
        return cls(take.times_s, points, points[..., 1] - ground_m)

    def slides_m(self) -> list[float]:
        """For each time that a heel or a toe is on the ground, how far it gets from its start."""
        return [
            float(np.linalg.norm(path[span, ::2] - path[span.start, ::2], axis=1).max())
            for foot, end in np.ndindex(2, 2)
            for path in [self.points[:, foot, end]]
            for span in _spans(self.gaps_m[:, foot, end] < CONTACT_M)
        ]

    def ground_error_m(self) -> float:
        """The deepest that a foot sinks, or the highest that one floats when it should not."""
        errors_m, lowest_m = [-self.gaps_m.min()], self.gaps_m.min(axis=2)
        moves_m = np.linalg.norm(np.diff(self.points, axis=0), axis=-1).min(axis=2)
        for foot in range(2):
            for span in _spans(moves_m[:, foot] < STILL_M_S * np.diff(self.times_s)):
                # Two frames alone may lie either side of the top of a step.
                lasts_s = self.times_s[span.stop] - self.times_s[span.start]
                if lasts_s >= STILL_S and span.stop - span.start > 1:
                    errors_m.append(lowest_m[span, foot].max())
        # Feet that skate just above the ground would pass all of that.
        ends = np.searchsorted(self.times_s, self.times_s + LONGEST_FLIGHT_S)
        errors_m += [lowest_m[start : end + 1].min() for start, end in enumerate(ends)]
        return float(max(errors_m))

    def footfalls(self, foot: int) -> Indices:
        """The frames in which it comes down."""
        spans = _spans(self.gaps_m[:, foot].min(axis=1) < CONTACT_M)
        return np.array([span.start for span in spans if span.start], dtype=np.intp)


def _spans(flags: NDArray[np.bool_]) -> list[slice]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return [slice(*pair) for pair in zip(edges[::2], edges[1::2], strict=True)]


def _heels_and_toes(figure: Figure) -> tuple[Indices, Floats]:
    """The hindmost and foremost points of each sole, and the joints that they mostly follow."""
    points = np.concatenate([mesh.positions for mesh in figure.meshes], dtype=np.float64)
    joints = np.concatenate([mesh.chief_joints() for mesh in figure.meshes])
    chosen = []
    for side in (1, -1):
        foot = np.flatnonzero(side * points[:, 0] > 0)
        sole = foot[points[foot, 1] < points[foot, 1].min() + _SOLE_M]
        chosen.append(sole[[points[sole, 2].argmin(), points[sole, 2].argmax()]])
    return joints[np.array(chosen)].astype(np.intp), points[np.array(chosen)]
