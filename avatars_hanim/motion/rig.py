"""What motion needs to know of a figure, found once: its limbs, spine, neck and size.

Any joint may be missing and the hierarchy may be irregular, so nothing else in `motion` looks
up joints for itself without asking whether they are there.
"""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from avatars_hanim.motion.limbs import Limb
from avatars_hanim.vehicles.wheelchair import WHEELCHAIR_SITE
from character_data import Figure, Skeleton
from character_data.hanim import ARM, FINGER, LEG, THUMB
from character_data.rotations import Floats, from_euler, from_to, to_matrix

SIDES = (("l", 1), ("r", -1))
_SPINE = ("vl5", "vl3", "vl1", "vt10", "vt6")
_NECK = ("vc4", "vc2", "skullbase")
_FIST_RAD = (0.9, 1.25, 0.8)
_THUMB_FIST_RAD = ((0.1, 0.0, -0.7), (0.3, 0.0, 0.1), (0.5, 0.0, 0.3))
_SHORTEST_BONE_M = 1e-3
_PLAIN_HEIGHT_M = 1.72


@dataclass(frozen=True, eq=False)
class Rig:
    skeleton: Skeleton
    height_m: float
    hips: Floats  # the point midway between the hip joints
    legs: tuple[Limb, ...]  # those that have all three joints
    arms: tuple[Limb, ...]
    spine: tuple[int, ...]  # joints that bend the trunk and leave the legs, lowest first
    neck: tuple[int, ...]  # joints that turn the head and leave the limbs
    in_wheelchair: bool

    def curl_fingers(self, rotations: Floats, side: int, amount: float) -> None:
        """0 is a flat hand, and 1 a fist round a handlebar."""
        prefix = "l" if side > 0 else "r"
        angles = {f"{joint}_1": each for joint, each in zip(THUMB, _THUMB_FIST_RAD, strict=True)}
        for digit in range(2, 6):
            # A loose hand curls more towards its little finger.
            extra = 1.0 + 0.3 * (digit - 3) * (1.0 - amount)
            for joint, angle in zip(FINGER, _FIST_RAD, strict=True):
                angles[f"{joint}_{digit}"] = (0.0, 0.0, -angle * extra)
        turns = from_euler(np.array(list(angles.values())) * amount * (1, side, side))
        for joint, turn in zip(angles, turns, strict=True):
            if (index := self.skeleton.index.get(f"{prefix}_{joint}")) is not None:
                rotations[index] = turn


_RIGS: WeakKeyDictionary[Figure, Rig] = WeakKeyDictionary()


def rig_of(figure: Figure) -> Rig:
    if figure not in _RIGS:
        _RIGS[figure] = _find_rig(figure)
    return _RIGS[figure]


def carries(skeleton: Skeleton, ancestor: int, joint: int) -> bool:
    """Whether turning `ancestor` moves `joint`'s segment."""
    while joint > ancestor:
        joint = int(skeleton.parents[joint])
    return joint == ancestor


def _find_rig(figure: Figure) -> Rig:
    skeleton = figure.skeleton
    low, high = figure.bounds()
    height_m = float(high[1] - low[1])
    if height_m < _SHORTEST_BONE_M:
        height_m = _PLAIN_HEIGHT_M
    legs, arms = [], []
    for prefix, side in SIDES:
        if joints := _chain(skeleton, prefix, LEG):
            legs.append(_leg(skeleton, joints, side, floor_m=float(low[1])))
        if joints := _chain(skeleton, prefix, ARM):
            arms.append(_arm(skeleton, joints, prefix, side))

    def free_of(names: tuple[str, ...], limbs: list[Limb]) -> tuple[int, ...]:
        found = (skeleton.index[name] for name in names if name in skeleton.index)
        return tuple(
            joint
            for joint in found
            if not any(carries(skeleton, joint, limb.joints[0]) for limb in limbs)
        )

    if legs:
        hips = skeleton.centres[[leg.joints[0] for leg in legs]].mean(axis=0)
        hips[0] *= len(legs) - 1  # one hip alone says nothing of where the middle is
    else:
        hips = np.array([0.0, low[1] + 0.52 * height_m, 0.0])
    return Rig(
        skeleton,
        height_m,
        hips,
        tuple(legs),
        tuple(arms),
        spine=free_of(_SPINE, legs),
        neck=free_of(_NECK, legs + arms),
        in_wheelchair=in_wheelchair(figure),
    )


def _chain(skeleton: Skeleton, prefix: str, names: tuple[str, ...]) -> tuple[int, int, int] | None:
    first, middle, last = (skeleton.index.get(f"{prefix}_{name}", -1) for name in names)
    joints = (first, middle, last)
    if min(joints) < 0 or not (
        carries(skeleton, first, middle) and carries(skeleton, middle, last)
    ):
        return None
    return joints if _bones_m(skeleton, joints).min() > _SHORTEST_BONE_M else None


def _bones_m(skeleton: Skeleton, joints: tuple[int, int, int]) -> Floats:
    lengths: Floats = np.linalg.norm(np.diff(skeleton.centres[list(joints)], axis=0), axis=1)
    return lengths


def _leg(skeleton: Skeleton, joints: tuple[int, int, int], side: int, floor_m: float) -> Limb:
    length_m = float(_bones_m(skeleton, joints).sum())
    # Files disagree on which foot joint is the ball, so its place comes from the leg's length.
    sole_m = np.clip(skeleton.centres[joints[2], 1] - floor_m, 0.0, 0.3 * length_m)
    return Limb(joints, False, side, length_m, np.array([0, -sole_m, 0.135 * length_m]), np.eye(3))


def _arm(skeleton: Skeleton, joints: tuple[int, int, int], prefix: str, side: int) -> Limb:
    length_m = float(_bones_m(skeleton, joints).sum())
    elbow, wrist = skeleton.centres[list(joints[1:])]
    palm = (wrist - elbow) * 0.16 * length_m / np.linalg.norm(wrist - elbow)
    knuckle = skeleton.index.get(f"{prefix}_metacarpophalangeal_3")
    if knuckle is not None and np.linalg.norm(skeleton.centres[knuckle] - wrist) > 0.05 * length_m:
        palm = skeleton.centres[knuckle] - wrist
    straighten = to_matrix(from_to(palm, (0, -1, 0)))
    fist = np.linalg.norm(palm) * np.array([-0.33 * side, -0.97, 0.0])
    return Limb(joints, True, side, length_m, straighten.T @ fist, straighten)


def in_wheelchair(figure: Figure) -> bool:
    return any(site.name == WHEELCHAIR_SITE for site in figure.sites)
