"""Forward kinematics for one figure or a crowd of them: leading axes are batch axes."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import IDENTITY, Floats, inverse, multiply, to_matrix
from character_data.skeleton import Skeleton

_PRODUCTS = [(first, second) for first in range(3) for second in range(first, 4)]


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


def crowd_matrices(skeleton: Skeleton, pose: Pose, placements: Floats) -> NDArray[np.float32]:
    """`placements @ skin_matrices(...)` for `(figures, 4, 4)` placements, many times faster.

    It gives `(joints, figures, 3, 4)`. Inside, figures are the last axis, the fast one.
    """
    joints, count = len(skeleton), len(placements)
    turns = np.broadcast_to(pose.rotations, (count, joints, 4)).T.astype(np.float32, order="C")
    terms = np.empty((len(_PRODUCTS) + 1, joints, count), dtype=np.float32)
    terms[-1] = 1.0
    for term, (first, second) in zip(terms, _PRODUCTS, strict=False):
        np.multiply(turns[first], turns[second], out=term)
    matrices = (_term_weights(skeleton) @ terms.swapaxes(0, 1)).reshape(joints, 3, 4, count)
    matrices[skeleton.levels[0], :, 3] += np.reshape(pose.root_offset, (-1, 3)).T
    parents = placements[:, :3].transpose(1, 2, 0)[None].astype(np.float32, order="C")
    for depth, level in enumerate(skeleton.levels):
        parents = matrices[skeleton.parents[level]] if depth else parents
        moved = np.einsum("jrkf,jkcf->jrcf", parents[:, :, :3], matrices[level])
        moved[:, :, 3] += parents[:, :, 3]
        matrices[level] = moved
    return np.ascontiguousarray(matrices.transpose(0, 3, 1, 2))


@lru_cache(maxsize=256)
def _term_weights(skeleton: Skeleton) -> NDArray[np.float32]:
    """`(joints, 12, terms)`: a turn about a centre is linear in its quaternion's products."""
    axes = np.eye(4)
    turns = [
        to_matrix(axes[a] + axes[b]) - to_matrix(axes[a]) - to_matrix(axes[b]) + np.eye(3)
        if a != b
        else to_matrix(axes[a]) - np.eye(3)
        for a, b in _PRODUCTS
    ]
    weights = np.zeros((len(skeleton), len(_PRODUCTS) + 1, 3, 4), dtype=np.float32)
    weights[:, :-1, :3, :3] = turns
    weights[:, :-1, :3, 3] = -np.einsum("trc,jc->jtr", turns, skeleton.centres)
    weights[:, -1] = np.eye(3, 4)
    return np.ascontiguousarray(weights.reshape(len(skeleton), -1, 12).swapaxes(1, 2))
