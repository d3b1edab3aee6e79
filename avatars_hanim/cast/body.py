"""A body's shape, its skeleton, and which joints move each part of it.

Every body is drawn with its shoulders at the same height. The finished figure is scaled, so a
child is a short body with a large head, made small.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from avatars_hanim.cast.hands import finger_centres
from avatars_hanim.modelling.column import Column
from avatars_hanim.modelling.curves import bump
from avatars_hanim.modelling.part import MIRROR, Colour, Part
from avatars_hanim.modelling.shapes import dome, loft
from character_data import Skeleton, standard_skeleton
from character_data.easing import ramp
from character_data.hanim import other_side
from character_data.rotations import Floats

ANKLE_Y, KNEE_Y, CROTCH_Y, HIP_Y = 0.085, 0.485, 0.79, 0.88
WRIST_Y, ELBOW_Y, SHOULDER_Y, NECK_Y = 0.865, 1.095, 1.342, 1.452
CHIN = np.array([0.0, 1.468, 0.004])  # its height, under the middle of the head
_SKULL_BASE = (0.0, 1.53, -0.012)
_SPINE_Y = {"vl5": 0.98, "vl3": 1.05, "vl1": 1.12, "vt10": 1.2, "vt6": 1.29, "vt1": 1.42}
_NECK_Y = {"vc4": 1.47, "vc2": 1.505}
# The height at which each joint has the trunk's skin to itself.
_SKIN_Y = {
    "sacroiliac": 0.93,
    "vl5": 1.02,
    "vl3": 1.09,
    "vl1": 1.16,
    "vt10": 1.25,
    "vt6": 1.35,
    "vt1": 1.45,
    "vc4": 1.49,
    "vc2": 1.52,
    "skullbase": 1.55,
}


@dataclass(frozen=True)
class Build:
    """Factors on an average figure, but for `bust` and `belly`, which add metres in front."""

    shoulders: float = 1.0
    waist: float = 1.0
    hips: float = 1.0
    limbs: float = 1.0
    head: float = 1.0
    stature: float = 1.0  # height below the neck, for the same widths
    bust: float = 0.0
    belly: float = 0.0


class Body:
    """The trunk, and the left arm and leg."""

    def __init__(self, build: Build, skin: int) -> None:
        self.build, self.skin = build, skin
        self.neck_radius = 0.047 * np.sqrt(build.limbs * build.shoulders)
        self.hand_scale = 1.04 * np.sqrt(build.limbs)
        self.trunk = _trunk(build, self.neck_radius)
        self.arm = _arm(build)
        self.leg = _leg(build)

        self.wrist = self.arm.middle(WRIST_Y)
        self.ankle = self.leg.middle(ANKLE_Y)

    def skeleton(self) -> Skeleton:
        shoulder = self.arm.middle(SHOULDER_Y)
        sole = self.ankle * (1, 0, 1)
        left = {
            "l_hip": self.leg.middle(HIP_Y),
            "l_knee": self.leg.middle(KNEE_Y),
            "l_talocrural": self.ankle,
            "l_tarsometatarsal_2": sole + np.array([0.0, 0.045, 0.05]),
            "l_metatarsophalangeal_2": sole + np.array([0.0, 0.025, 0.115]),
            "l_tarsal_distal_interphalangeal_2": sole + np.array([0.0, 0.02, 0.165]),
            "l_sternoclavicular": np.array([0.025, 1.39, 0.02]),
            "l_acromioclavicular": shoulder + np.array([-0.035, 0.035, 0.0]),
            "l_shoulder": shoulder,
            "l_elbow": self.arm.middle(ELBOW_Y),
            "l_radiocarpal": self.wrist,
            **{name: self.wrist + at * self.hand_scale for name, at in finger_centres().items()},
        }
        centres = {
            "humanoid_root": (0.0, 0.9, -0.01),
            "sacroiliac": (0.0, 0.93, -0.02),
            "skullbase": _SKULL_BASE,
            **{name: (0.0, y, -0.02) for name, y in (_SPINE_Y | _NECK_Y).items()},
            **left,
            **{other_side(name): at * MIRROR for name, at in left.items()},
        }
        standard = standard_skeleton(2)
        table = np.array([centres[name] for name in standard.names])
        return Skeleton(standard.names, standard.parents, table)


def _trunk(build: Build, neck_radius: float) -> Column:
    rows = np.array(
        [
            (0.770, 0, 0.160, 0.066, -0.078),
            (0.825, 0, 0.166, 0.082, -0.106),
            (0.890, 0, 0.167, 0.092, -0.118),
            (0.965, 0, 0.157, 0.097, -0.104),
            (1.050, 0, 0.143, 0.098, -0.086),
            (1.150, 0, 0.147, 0.105, -0.090),
            (1.245, 0, 0.156, 0.112, -0.102),
            (1.310, 0, 0.163, 0.101, -0.102),
            (1.355, 0, 0.172, 0.079, -0.091),
            (1.393, 0, 0.164, 0.058, -0.078),
            (1.420, 0, 0.112, 0.044, -0.069),
            (1.444, 0, 0.064, 0.035, -0.063),
            (1.470, 0, 0.050, 0.032, -0.060),
        ]
    )
    y = rows[:, 0]
    girth = np.interp(y, (0.9, 1.06, 1.33), (build.hips, build.waist, build.shoulders))
    rows[:, 2] *= girth
    rows[:, 3:] *= girth[:, None] ** 0.8
    rows[:, 3] += build.bust * bump(y, 1.235, 0.07) + build.belly * bump(y, 1.04, 0.13)
    rows[-1, 2:] = (neck_radius, neck_radius - 0.014, -neck_radius - 0.014)
    return Column(rows, squareness=2.2)


def _arm(build: Build) -> Column:
    y, radius, z = np.array(
        [
            (0.840, 0.0250, 0.0),
            (0.880, 0.0255, -0.002),
            (0.950, 0.0320, -0.010),
            (1.035, 0.0405, -0.019),
            (1.095, 0.0385, -0.024),
            (1.170, 0.0435, -0.021),
            (1.270, 0.0500, -0.016),
            (1.350, 0.0470, -0.014),
        ]
    ).T
    radius = radius * build.limbs ** np.interp(y, (0.88, 1.05), (0.5, 1.0))
    shoulder_x = 0.162 * build.shoulders
    # The arms hang just wide of the hips and waist.
    wrist_x = max(shoulder_x + 0.06, 0.167 * build.hips + 0.068, 0.143 * build.waist + 0.1)
    x = np.interp(
        y, (WRIST_Y, ELBOW_Y, SHOULDER_Y), (wrist_x, 0.35 * shoulder_x + 0.65 * wrist_x, shoulder_x)
    )
    width = radius * np.interp(y, (0.88, 1.05), (0.85, 1.0))
    return Column(np.column_stack([y, x, width, z + radius * 1.06, z - radius * 1.06]))


def _leg(build: Build) -> Column:
    y, width, front, back = np.array(
        [
            (0.060, 0.031, 0.020, -0.054),
            (0.130, 0.030, 0.016, -0.050),
            (0.240, 0.040, 0.025, -0.064),
            (0.365, 0.053, 0.039, -0.078),
            (0.440, 0.050, 0.047, -0.060),
            (0.500, 0.053, 0.059, -0.054),
            (0.600, 0.065, 0.068, -0.068),
            (0.720, 0.076, 0.078, -0.084),
            (0.800, 0.079, 0.080, -0.092),
            (0.900, 0.078, 0.080, -0.090),
        ]
    ).T
    girth = np.interp(y, (0.1, 0.4, 0.78), (np.sqrt(build.limbs), build.limbs, build.hips))
    x = np.interp(y, (ANKLE_Y, HIP_Y), (0.092, 0.084)) * build.hips
    return Column(np.column_stack([y, x, width * girth, front * girth, back * girth]))


def joint_cap(
    body: Body, limb: Column, y: float, angles: Floats, grow: ArrayLike, colour: Colour
) -> Part:
    """Hidden in a straight limb; it rounds out a bent knee or elbow, which skinning flattens."""
    rim = limb.at(y, angles, np.asarray(grow) - 0.0008)
    rings = dome(rim, limb.middle(y), -float(np.ptp(rim[:, 2])) / 2 / body.build.stature)
    return loft(
        np.concatenate([[limb.at(y + 0.02, angles, np.asarray(grow) - 0.003)], rings]), colour
    )


def on_trunk(part: Part) -> Part:
    """For anything worn on the trunk. What hangs below the hips goes with the thighs."""
    return _on_trunk(part, ramp(part.points[:, 0], -0.06, 0.06))


def on_leg(part: Part) -> Part:
    """For the left leg, up to the waist."""
    x, y, _ = part.points.T
    weights = dict(_on_trunk(part, np.maximum(ramp(x, -0.06, 0.06), ramp(y, 0.78, 0.68))).weights)
    shin, foot = _past_hinge(y, KNEE_Y, part.points[:, 2]), ramp(y, 0.13, 0.07)
    thigh = weights["l_hip"]
    weights |= {"l_hip": thigh * (1 - shin), "l_knee": shin * (1 - foot), "l_talocrural": foot}
    return part.skinned(weights)


def on_arm(part: Part) -> Part:
    """For the left arm. Its top is a ball about the shoulder, which no pose can flatten."""
    _, y, z = part.points.T
    forearm, hand = _past_hinge(y, ELBOW_Y, -0.024 - z), ramp(y, WRIST_Y + 0.035, WRIST_Y - 0.02)
    return part.skinned(
        {"l_shoulder": 1 - forearm, "l_elbow": forearm * (1 - hand), "l_radiocarpal": hand}
    )


def _past_hinge(y: Floats, hinge_y: float, outward: Floats) -> Floats:
    """The inside of a knee or elbow folds gently. The outside opens over a cap, so stays full."""
    spread = 0.014 + 0.065 * ramp(outward, 0.02, -0.06)
    return ramp(y, hinge_y + spread - 0.012, hinge_y - spread - 0.012)


def _on_trunk(part: Part, left_share: Floats) -> Part:
    x, y, z = part.points.T
    # The seat stays with the pelvis lower down than the lap does.
    fold_y = HIP_Y - 0.075 * ramp(z, 0.04, -0.08)
    thighs = ramp(y, fold_y + 0.085, fold_y - 0.085)
    girdle = ramp(np.abs(x), 0.05, 0.15) * ramp(y, 1.2, 1.33)
    # The tip of the shoulder goes a little way with the arm, which softens the seam.
    arm = 0.25 * ramp(np.abs(x), 0.11, 0.19) * ramp(y, 1.26, 1.34)
    heights = list(_SKIN_Y.values())
    weights = {
        joint: np.interp(y, heights, alone) * (1 - thighs) * (1 - girdle)
        for joint, alone in zip(_SKIN_Y, np.eye(len(heights)), strict=True)
    }
    return part.skinned(
        weights
        | {
            "l_hip": thighs * left_share,
            "r_hip": thighs * (1 - left_share),
            "l_acromioclavicular": girdle * (1 - arm) * (x > 0),
            "r_acromioclavicular": girdle * (1 - arm) * (x < 0),
            "l_shoulder": girdle * arm * (x > 0),
            "r_shoulder": girdle * arm * (x < 0),
        }
    )
