"""MPEG-4 body animation parameters (BAPs): one whole number for each axis of each joint.

A joint flexes (X), then abducts (Z), then twists (Y), about its own axes; the root turns (Y), then
tilts (X), then rolls (Z). Programs disagree on signs. These make real files sit, clap and wave.
"""

import math
import re
from dataclasses import dataclass
from enum import Enum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from character_data import rotations
from character_data.hanim import ROOT_JOINT, standard_name
from character_data.kinematics import Pose
from character_data.rotations import Floats
from character_data.skeleton import Skeleton

METRES_PER_STEP = 0.001
# Every other angle is right-handed.
_LEFT_HANDED = re.compile(
    r"._(shoulder|elbow)_(flexion|twisting)|._wrist_.*|r_(pinky|ring|middle|index)._flexion"
)


class AngleUnit(Enum):
    """Radians for each step of a value."""

    RADIANS = 1e-5  # half a turn is 314159
    HALF_TURNS = math.pi * 1e-5  # half a turn is 100000


@dataclass(frozen=True)
class Bap:
    id: int
    name: str
    joint: str
    axis: str
    is_translation: bool

    def step(self, unit: AngleUnit) -> float:
        """Metres or right-handed radians for a value of one."""
        if self.is_translation:
            return METRES_PER_STEP
        return -unit.value if _LEFT_HANDED.fullmatch(self.name) else unit.value


def _parameters() -> tuple[Bap, ...]:
    def paired(*joints: str) -> list[tuple[str, str, str]]:
        """Each is "joint movement:axis ...", and gives the left and then the right of each."""
        return [
            (f"{side}_{joint}_{movement[:-2]}", f"{side}_{joint}", movement[-1])
            for joint, *movements in map(str.split, joints)
            for movement in movements
            for side in "lr"
        ]

    def single(joint: str, separator: str, movements: str) -> list[tuple[str, str, str]]:
        return [(f"{joint}{separator}{one[:-2]}", joint, one[-1]) for one in movements.split()]

    rows = single("sacroiliac", "_", "tilt:X torsion:Y roll:Z")
    rows += paired(
        "hip flexion:X abduct:Z twisting:Y",
        "knee flexion:X twisting:Y",
        "ankle flexion:X twisting:Y",
        "subtalar flexion:Z",
        "midtarsal flexion:Z",
        "metatarsal flexion:X",
        "sternoclavicular abduct:Z rotate:Y",
        "acromioclavicular abduct:Z rotate:Y",
        "shoulder flexion:X abduct:Z twisting:Y",
        "elbow flexion:X twisting:Y",
        "wrist flexion:Z pivot:X twisting:Y",
    )
    rows += single("skullbase", "_", "roll:Z torsion:Y tilt:X")
    for region, count in (("vc", 7), ("vt", 12), ("vl", 5)):
        for number in range(1, count + 1):
            rows += single(f"{region}{number}", "", "roll:Z torsion:Y tilt:X")
    for finger in ("pinky", "ring", "middle", "index"):
        rows += paired(f"{finger}0 flexion:Z", f"{finger}1 flexion:Z pivot:X twisting:Y")
        rows += paired(f"{finger}2 flexion:Z", f"{finger}3 flexion:Z")
    rows += paired("thumb1 flexion:X pivot:Y twisting:Z", "thumb2 flexion:X", "thumb3 flexion:X")
    rows += single("HumanoidRoot", "_tr_", "vertical:Y lateral:X frontal:Z")
    rows += single("HumanoidRoot", "_rt_body_", "turn:Y roll:Z tilt:X")
    return tuple(
        Bap(number, name, standard_name(joint) or joint, axis, "_tr_" in name)
        for number, (name, joint, axis) in enumerate(rows, start=1)
    )


BAPS = _parameters()
"""In order of id, from 1 to 186."""


_HINGES = ("l_elbow", "r_elbow", "l_knee", "r_knee")
_STRAIGHT_SINES = (0.05, 0.2)
_LARGEST_ROLLS_RAD = (1.0, 1.5)


def _order(joint: str) -> str:
    return "YXZ" if joint == ROOT_JOINT else "XZY"


def pose_from_baps(skeleton: Skeleton, values: ArrayLike, unit: AngleUnit) -> Pose:
    """From `(..., 186)`. Parameters of joints that the skeleton lacks are skipped."""
    steps = np.asarray(values, dtype=np.float64)
    angles, offset = (
        np.zeros((*steps.shape[:-1], len(skeleton), 3)),
        np.zeros((*steps.shape[:-1], 3)),
    )
    for bap in BAPS:
        if bap.is_translation:
            offset[..., "XYZ".index(bap.axis)] = steps[..., bap.id - 1] * bap.step(unit)
        elif bap.joint in skeleton.index:
            column = _order(bap.joint).index(bap.axis)
            angles[..., skeleton.index[bap.joint], column] = steps[..., bap.id - 1] * bap.step(unit)
    turns = rotations.from_euler(angles, _order(""))
    if (root := skeleton.index.get(ROOT_JOINT)) is not None:
        turns[..., root, :] = rotations.from_euler(angles[..., root, :], _order(ROOT_JOINT))
    return Pose(turns, offset)


def baps_from_pose(skeleton: Skeleton, pose: Pose, unit: AngleUnit) -> NDArray[np.int64]:
    """`(..., 186)`. A turn about an axis that has no parameter passes to the joints below."""
    values = np.zeros((*pose.rotations.shape[:-2], len(BAPS)))
    for bap in BAPS:
        if bap.is_translation:
            values[..., bap.id - 1] = pose.root_offset[..., "XYZ".index(bap.axis)] / bap.step(unit)
    turns = _with_true_hinges(skeleton, pose.rotations)
    owed = {-1: rotations.identity()}
    for joint, (name, parent) in enumerate(zip(skeleton.names, skeleton.parents, strict=True)):
        order = _order(name)
        wanted = rotations.multiply(owed[parent], turns[..., joint, :])
        angles = _smaller_euler(wanted, order)
        given = np.zeros_like(angles)
        for bap in BAPS:
            if bap.joint == name and not bap.is_translation:
                column = order.index(bap.axis)
                given[..., column] = angles[..., column]
                values[..., bap.id - 1] = angles[..., column] / bap.step(unit)
        owed[joint] = rotations.multiply(
            rotations.inverse(rotations.from_euler(given, order)), wanted
        )
    return np.asarray(np.rint(values), dtype=np.int64)


def _with_true_hinges(skeleton: Skeleton, turns: Floats) -> Floats:
    """BAP bends no elbow or knee sideways. Rolling the bone above turns that into a plain bend.

    No joint moves. The roll fades out on a straight limb, where it would be large or restless.
    """
    turns = turns.copy()
    for hinge in (skeleton.index[name] for name in _HINGES if name in skeleton.index):
        above = skeleton.parents[hinge]
        if above < 0 or np.count_nonzero(skeleton.parents == above) > 1:
            continue
        bone = rotations.normalised(skeleton.centres[hinge] - skeleton.centres[above])
        limb = rotations.rotate(turns[..., hinge, :], rotations.Y_AXIS)
        # The roll that makes the hinge's X axis square to the limb: a cos + b sin + c = 0.
        c = bone[0] * (limb @ bone)
        a, b = limb[..., 0] - c, limb @ np.cross(bone, rotations.X_AXIS)
        bend = np.maximum(np.hypot(a, b), 1e-9)
        side = np.where(b < 0, -1.0, 1.0)
        roll_rad = -side * np.arcsin(np.clip(c / bend, -1, 1)) - np.arctan2(side * a, side * b)
        roll_rad *= np.interp(bend, _STRAIGHT_SINES, (0, 1))
        roll_rad *= np.interp(np.abs(roll_rad), _LARGEST_ROLLS_RAD, (1, 0))
        roll = rotations.from_axis_angle(bone, roll_rad)
        turns[..., above, :] = rotations.multiply(turns[..., above, :], roll)
        turns[..., hinge, :] = rotations.multiply(rotations.inverse(roll), turns[..., hinge, :])
    return turns


def _smaller_euler(rotation: Floats, order: str) -> Floats:
    """Of the two answers; so a finger bent past a right angle keeps to its one axis."""
    first = rotations.to_euler(rotation, order)
    second = (first * (1.0, -1.0, 1.0) + 2.0 * np.pi) % (2.0 * np.pi) - np.pi
    sizes = [np.abs(angles).sum(axis=-1, keepdims=True) for angles in (first, second)]
    return np.where(sizes[1] < sizes[0] - 1e-9, second, first)
