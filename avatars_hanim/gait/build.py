"""What gait needs to know of a figure: which joints it turns, and how long the bones are."""

import math
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from avatars_hanim.gait.balance import lean_for
from avatars_hanim.gait.columns import Columns, FootPlaces, Number, Numbers, Place
from avatars_hanim.gait.manner import Manner
from avatars_hanim.gait.styles import Style, style_of
from avatars_hanim.motion.rig import SIDES, Rig, carries, rig_of
from avatars_hanim.motion.standing import AT_EASE, relaxed_pose
from character_data import Figure
from character_data.rotations import Floats
from character_data.skeleton import Indices
from park_world.rolling import GRAVITY_M_S2

# A walker's joints, in order. Those of the legs and arms come in pairs.
PELVIS, WAIST, CHEST, HEAD = range(4)
SHOULDERS, ELBOWS, WRISTS, HIPS, KNEES, ANKLES, TOES = (slice(n, n + 2) for n in range(4, 18, 2))
JOINTS = 18
_USUAL_BALL = 0.135  # in hip heights. A foot that turns further forward turns less.
_DEEPEST_CROUCH = 0.45  # of the hips' height


class Build(Columns):
    """A figure at its size in the park, with its style and its manner."""

    scale: Number
    size_m: Number  # the hips' height
    beat_s: Number  # the root of that over gravity, which all its timing follows
    leg_m: Number
    pelvis: Place
    pelvis_y: Number
    hip: FootPlaces
    hip_y: Numbers
    thigh: FootPlaces
    thigh_y: Numbers
    shank: FootPlaces
    shank_y: Numbers
    ankle_m: Number  # above the sole
    heel_m: Number  # behind the ankle
    tip_m: Number  # ahead of the ankle
    ball_m: Number  # likewise: what the foot turns about as its heel rises
    ball_y: Number
    at_ease: FootPlaces
    supple: Number  # 1 if the pelvis can turn under the trunk
    stride: Number
    lift: Number
    bounce: Number
    sway: Number
    width_m: Number  # from the middle to a foot
    arms: Number
    roll: Number
    stoop_rad: Number
    lift_m: Number
    crouch_m: Number
    lean: Place  # of the trunk, in radians, for balance
    shift: Place  # of the pelvis, likewise


@dataclass(frozen=True, eq=False)
class Body:
    rig: Rig
    style: Style
    lengths: dict[str, Any]  # the fields of `Build` that grow with the figure
    slots: Indices  # which of a walker's joints it has
    joints: Indices  # and where they are in its skeleton
    relaxed: Floats  # (slots, 4): what gait's turns are added to

    def build(self, scale: float, manner: Manner) -> bytes:
        style, size_m = self.style, self.lengths["size_m"] * scale
        crouch_m = min(manner.crouch_m, _DEEPEST_CROUCH * size_m)
        lean, shift, burden = lean_for(manner, self.rig.height_m, scale, crouch_m / size_m)
        ball_m = self.lengths["ball_m"]
        cramped = 1.0 - 0.6 * crouch_m / size_m - 0.25 * burden
        return Build.row(
            **{name: length * scale for name, length in self.lengths.items()},
            scale=scale,
            beat_s=math.sqrt(size_m / GRAVITY_M_S2),
            supple=bool(self.rig.spine) and PELVIS in self.slots,
            stride=style.stride * manner.stride * cramped,
            lift=style.lift,
            bounce=style.bounce,
            sway=style.sway,
            arms=style.arms * cramped**2,
            roll=style.roll * min(1.0, math.sqrt(_USUAL_BALL * size_m / scale / ball_m)),
            stoop_rad=style.stoop_rad,
            lift_m=min(manner.foot_lift_m, 0.55 * size_m),
            crouch_m=crouch_m,
            lean=lean,
            shift=shift,
        )


_BODIES: WeakKeyDictionary[Figure, Body] = WeakKeyDictionary()


def body_of(figure: Figure) -> Body:
    if figure not in _BODIES:
        _BODIES[figure] = _measure(figure)
    return _BODIES[figure]


def _measure(figure: Figure) -> Body:
    rig, style = rig_of(figure), style_of(figure.name)
    skeleton, joints = rig.skeleton, np.full(JOINTS, -1)
    if rig.legs and all(carries(skeleton, 0, leg.joints[0]) for leg in rig.legs):
        joints[PELVIS] = 0
    for slot, found in ((WAIST, rig.spine[:1]), (CHEST, rig.spine[1:][-2:][:1])):
        joints[slot] = found[0] if found else -1
    joints[HEAD] = rig.neck[0] if rig.neck else -1
    for limb in (*rig.arms, *rig.legs):
        first = (SHOULDERS if limb.is_arm else HIPS).start + (limb.side < 0)
        joints[first : first + 6 : 2] = limb.joints
    legs = _leg_centres(rig)
    foot, toes = _foot(figure, rig, legs[0, 2])
    joints[TOES] = toes
    leg_m = float(np.linalg.norm(np.diff(legs, axis=1), axis=-1).sum(axis=1).min())
    level, up, root = legs[..., 2] + 1j * legs[..., 0], legs[..., 1], skeleton.centres[0]
    size_m = leg_m + foot["ankle_m"]
    lengths = foot | {
        "size_m": size_m,
        "leg_m": leg_m,
        "pelvis": complex(root[2], root[0]),
        "pelvis_y": root[1],
        "hip": level[:, 0],
        "hip_y": up[:, 0],
        "thigh": level[:, 1] - level[:, 0],
        "thigh_y": up[:, 1] - up[:, 0],
        "shank": level[:, 2] - level[:, 1],
        "shank_y": up[:, 2] - up[:, 1],
        "at_ease": level[:, 2] + leg_m * (AT_EASE.ankles[:, 2] + 1j * AT_EASE.ankles[:, 0]),
        "width_m": style.width * max(0.075 * size_m, 0.36 * abs(legs[0, 2, 0] - legs[1, 2, 0])),
    }
    slots = np.flatnonzero(joints >= 0)
    relaxed = relaxed_pose(figure).rotations[joints[slots]]
    relaxed[(slots == PELVIS) | (slots >= HIPS.start)] = (0.0, 0.0, 0.0, 1.0)
    return Body(rig, style, lengths, slots, joints[slots], relaxed)


def _leg_centres(rig: Rig) -> Floats:
    """`(2, 3, 3)`. A leg that is missing is imagined, so that the rest still keeps time."""
    if not rig.legs:
        left = rig.height_m * np.array([(0.05, 0.52, 0), (0.05, 0.28, 0), (0.05, 0.04, 0)])
        return np.array([left, left * (-1, 1, 1)])
    first, last = rig.legs[0], rig.legs[-1]
    return np.array(
        [
            rig.skeleton.centres[list(leg.joints)] * (leg.side * side, 1, 1)
            for leg, side in ((first, 1), (last, -1))
        ]
    )


def _foot(figure: Figure, rig: Rig, ankle: Floats) -> tuple[dict[str, Any], list[int]]:
    """Its lengths, and the toe joints if they are where a foot bends."""
    leg_m = rig.legs[0].length_m if rig.legs else 0.48 * rig.height_m
    sole_y, heel_m, tip_m = max(0.0, ankle[1] - 0.3 * leg_m), 0.075 * leg_m, 0.22 * leg_m
    if rig.legs and len(shoe := _skin_of(figure, rig.legs[0].joints[2])):
        if abs(shoe[:, 1].min()) < 0.04 * leg_m:
            sole_y = shoe[:, 1].min()
        above_m, ahead_m = shoe[:, 1] - shoe[:, 1].min(), shoe[:, 2] - ankle[2]
        heel_m = np.clip(-ahead_m[above_m < 0.008 * leg_m].min(), 0.0, 0.2 * leg_m)
        tip_m = np.clip(ahead_m[above_m < 0.04 * leg_m].max(), 0.08 * leg_m, 0.4 * leg_m)
    foot = {"ankle_m": max(ankle[1] - sole_y, 0.0), "heel_m": heel_m, "tip_m": tip_m}
    toes = [rig.skeleton.index.get(f"{prefix}_metatarsophalangeal_2", -1) for prefix, _ in SIDES]
    if len(rig.legs) == 2 and all(
        carries(rig.skeleton, leg.joints[2], toe) for leg, toe in zip(rig.legs, toes, strict=True)
    ):
        _, ball_y, ball_z = rig.skeleton.centres[toes[0]]
        # Where each toe has a joint of its own, bending one would leave the others in the ground.
        beyond, bent = (
            np.count_nonzero(_skin_of(figure, joint)[:, 2] > (ball_z + ankle[2] + tip_m) / 2)
            for joint in (rig.legs[0].joints[2], toes[0])
        )
        if 0.45 * tip_m < ball_z - ankle[2] < tip_m and bent >= 0.9 * beyond:
            return foot | {"ball_m": ball_z - ankle[2], "ball_y": ball_y - sole_y}, toes
    return foot | {"ball_m": tip_m, "ball_y": 0.0}, [-1, -1]


def _skin_of(figure: Figure, top: int) -> Floats:
    """The points of the skin that go with this joint and those below it."""
    skeleton = figure.skeleton
    carried = np.array([carries(skeleton, top, joint) for joint in range(len(skeleton))])
    clouds = [
        mesh.positions[(mesh.weights * carried[mesh.joints]).sum(axis=1) > 0.5]
        for mesh in figure.meshes
    ]
    return np.concatenate([np.empty((0, 3)), *clouds])
