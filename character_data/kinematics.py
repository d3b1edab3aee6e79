"""Forward kinematics for one figure or a crowd of them: leading axes are batch axes."""

from dataclasses import dataclass, field

import numpy as np

from character_data.rotations import IDENTITY, Floats, inverse, multiply, to_matrix
from character_data.skeleton import Skeleton


@dataclass(frozen=True, eq=False)
class Pose:
    rotations: Floats  # (..., joints, 4), each relative to its parent
    root_offset: Floats = field(default_factory=lambda: np.zeros(3))  # (..., 3), metres


def skin_matrices(skeleton: Skeleton, pose: Pose) -> Floats:
    """`(..., joints, 4, 4)`: each takes a point of the figure at rest to where the pose puts it."""
    turns = to_matrix(pose.rotations)
    matrices = np.zeros((*turns.shape[:-2], 4, 4))
    matrices[..., :3, :3] = turns
    matrices[..., :3, 3] = skeleton.centres - (turns @ skeleton.centres[:, :, None])[..., 0]
    matrices[..., 3, 3] = 1.0
    for root in skeleton.levels[0]:
        matrices[..., root, :3, 3] += pose.root_offset
    for joints in skeleton.levels[1:]:
        parents = matrices[..., skeleton.parents[joints], :, :]
        matrices[..., joints, :, :] = parents @ matrices[..., joints, :, :]
    return matrices


def joint_positions(skeleton: Skeleton, matrices: Floats) -> Floats:
    """`(..., joints, 3)`: the posed joint centres, from `skin_matrices`."""
    return (matrices[..., :3, :3] @ skeleton.centres[:, :, None])[..., 0] + matrices[..., :3, 3]


def local_rotations(skeleton: Skeleton, turns: Floats) -> Floats:
    """`(..., joints, 4)`: from each joint's whole turn to its rotation relative to its parent."""
    above = np.where(skeleton.parents[:, None] >= 0, turns[..., skeleton.parents, :], IDENTITY)
    return multiply(inverse(above), turns)
