"""A skeleton as flat arrays, parents first."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from character_data.limits import JointLimits
from character_data.rotations import Floats, identity

Indices = NDArray[np.intp]
NamedPose = Mapping[str, Sequence[float]]
"""Joint name -> quaternion. This is how a pose is stored and sent."""

MAX_JOINTS = 512


@dataclass(frozen=True, eq=False)
class Skeleton:
    """At rest every rotation is zero, so a centre is a point in the figure's own space."""

    names: tuple[str, ...]
    parents: Indices  # (joints,), -1 for a root
    centres: Floats  # (joints, 3), metres
    limits: JointLimits | None = None

    def __post_init__(self) -> None:
        count = len(self.names)
        if not 1 <= count <= MAX_JOINTS:
            raise ValueError(f"a skeleton has 1 to {MAX_JOINTS} joints, not {count}")
        if len(set(self.names)) != count:
            raise ValueError("two joints have the same name")
        if self.parents.shape != (count,) or self.centres.shape != (count, 3):
            raise ValueError("each joint needs one parent and one centre")
        if np.any(self.parents >= np.arange(count)) or np.any(self.parents < -1):
            raise ValueError("a joint's parent must come before it")

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def index(self) -> Mapping[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    @cached_property
    def levels(self) -> tuple[Indices, ...]:
        """Joints grouped by depth, so that each group moves in one NumPy call."""
        depths = np.zeros(len(self), dtype=np.intp)
        for joint, parent in enumerate(self.parents):
            depths[joint] = 0 if parent < 0 else depths[parent] + 1
        return tuple(np.flatnonzero(depths == depth) for depth in range(depths.max() + 1))

    def carried_by(self, pattern: str) -> NDArray[np.bool_]:
        """Which joints have a name that fits this expression, or hang from one that has."""
        carried = np.array([bool(re.fullmatch(pattern, name)) for name in self.names])
        for joints in self.levels[1:]:
            carried[joints] |= carried[self.parents[joints]]
        return carried

    def rotations(self, pose: NamedPose, over: Floats | None = None) -> Floats:
        """`(joints, 4)`: `pose` laid over the rest pose or `over`. Unknown names are skipped."""
        rotations = identity(len(self)) if over is None else over.copy()
        for name, rotation in pose.items():
            if name in self.index:
                rotations[self.index[name]] = rotation
        return rotations
