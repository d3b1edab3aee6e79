"""Which joints move each point of a humanoid's skin."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from character_data.formats.meshes import strongest_influences
from character_data.formats.x3d.humanoid import Humanoid, name_of
from character_data.formats.x3d.scene import Node
from character_data.rotations import Floats


@dataclass(frozen=True)
class Skin:
    coordinates: Node
    joints: NDArray[np.uint16]  # (points, INFLUENCES)
    weights: NDArray[np.float32]
    # (joints, 4, 4): how each joint moves the skin within the humanoid, or None if none does.
    rest: Floats | None
    stored: Floats | None


def read_skin(humanoid: Humanoid, centres: Floats) -> Skin | None:
    coordinates = humanoid.node.node("skinCoord", "skinBindingCoords", "coord")
    if coordinates is None:
        return None
    points = coordinates.rows("point", 3)
    entries = [_entries(joint.node, len(points)) for joint in humanoid.joints]
    joints, weights = strongest_influences(
        len(points),
        np.concatenate([vertices for vertices, _ in entries]),
        np.repeat(np.arange(len(entries)), [len(vertices) for vertices, _ in entries]),
        np.concatenate([shares for _, shares in entries]),
    )
    # A point that no joint lists would stay behind when the figure moves.
    loose = np.flatnonzero(weights[:, 0] == 0)
    placed = points[loose] @ humanoid.frame[:3, :3].T + humanoid.frame[:3, 3]
    joints[loose, 0], weights[loose, 0] = _nearest(placed, centres), 1.0

    bindings = humanoid.bindings()

    def moves(matrices: list[Floats]) -> Floats | None:
        world = np.array(matrices) @ bindings
        if np.allclose(world, humanoid.frame) or not np.isfinite(world).all():
            return None
        return np.linalg.pinv(humanoid.frame) @ world

    return Skin(
        coordinates,
        joints,
        weights,
        moves([joint.inside.rest for joint in humanoid.joints]),
        moves([joint.inside.stored for joint in humanoid.joints]),
    )


def _entries(joint: Node, points: int) -> tuple[NDArray[np.int64], Floats]:
    vertices, weights = joint.integers("skinCoordIndex"), joint.floats("skinCoordWeight")
    if len(vertices) != len(weights):
        joint.warn(f"{name_of(joint)} has {len(vertices)} skin indices but {len(weights)} weights")
        weights = np.concatenate([weights, np.ones(len(vertices))])[: len(vertices)]
    known = (vertices >= 0) & (vertices < points)
    if not known.all():
        joint.warn(f"{name_of(joint)} lists skin point {vertices[~known][0]} of only {points}")
    return vertices[known], weights[known]


def _nearest(points: Floats, centres: Floats) -> NDArray[np.intp]:
    blocks = np.array_split(points, len(points) // 4096 + 1)  # bounds the memory
    lengths = np.sum(centres * centres, axis=1)
    return np.concatenate([np.argmin(lengths - 2.0 * block @ centres.T, 1) for block in blocks])
