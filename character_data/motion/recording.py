"""A motion as its file has it, and a clip of poses for one figure."""

from dataclasses import dataclass

import numpy as np

from character_data.kinematics import Pose
from character_data.rigs import Bones
from character_data.rotations import Floats, multiply, rotate
from character_data.skeleton import Skeleton


@dataclass(frozen=True, eq=False)
class Motion:
    """In the file's own names, units, axes and rest pose."""

    name: str
    skeleton: Skeleton
    bones: Bones
    turns: Floats  # (frames, joints, 4): each joint's whole turn away from rest
    positions: Floats  # (frames, joints, 3)
    frame_time_s: float

    def __len__(self) -> int:
        return len(self.turns)


@dataclass(frozen=True, eq=False)
class Clip:
    """Poses of one skeleton at even steps of time. One frame is a still pose."""

    name: str
    rotations: Floats  # (frames, joints, 4)
    root_offsets: Floats  # (frames, 3), metres
    frame_time_s: float

    def __len__(self) -> int:
        return len(self.rotations)

    def pose(self, frame: int) -> Pose:
        return Pose(self.rotations[frame], self.root_offsets[frame])


def play(skeleton: Skeleton, rotations: Floats, shifts: Floats) -> tuple[Floats, Floats]:
    """A motion's turns and positions, from each joint's rotation and shift within its parent."""
    turns, positions = rotations.copy(), skeleton.centres + shifts
    for joints in skeleton.levels[1:]:
        parents = skeleton.parents[joints]
        offsets = positions[:, joints] - skeleton.centres[parents]
        positions[:, joints] = positions[:, parents] + rotate(turns[:, parents], offsets)
        turns[:, joints] = multiply(turns[:, parents], rotations[:, joints])
    return turns, np.asarray(positions, dtype=np.float64)
