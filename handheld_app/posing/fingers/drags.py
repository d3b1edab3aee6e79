"""A finger that changes the pose. Each kind names the parts that it needs, and gives their values.

The solvers keep the joint limits, the limbs out of the body, and pinned limbs in place.
"""

import math
from typing import Protocol

import numpy as np

from avatars_hanim.posing import Posed, Pull, Turn
from character_data.rotations import (
    Floats,
    cross,
    from_axis_angle,
    from_to,
    inverse,
    multiply,
    normalised,
    rotate,
)
from handheld_app.posing.camera import Camera, Pixel
from handheld_app.posing.fingers.picking import Pick
from handheld_app.posing.fingers.ring import Ring
from handheld_app.posing.fingers.turning import Swing
from handheld_app.posing.puppet import Posture
from network_layer import PELVIS

HINGES = {"l_elbow": 1.0, "r_elbow": 1.0, "l_knee": -1.0, "r_knee": -1.0}  # which way in Z it folds
_NEARLY_STRAIGHT = 0.3
_ROLL_RAD_PER_DP = 0.04
_BACKWARDS_RAD = 2.4


class Drag(Protocol):
    parts: tuple[str, ...]

    def follow(self, posture: Posture, posed: Posed, camera: Camera, pixel: Pixel) -> Posed: ...


class Reach:
    """A hand, a foot, the head or the hips go with the finger, in the plane of the screen."""

    def __init__(self, pull: Pull, camera: Camera, pixel: Pixel) -> None:
        self._pull, self._start, self._pixel = pull, np.array(pull.point), pixel
        self.parts = (*pull.needed, *[PELVIS] * pull.moves_pelvis)
        at, beside = camera.project([self._start, self._start + camera.axes[0]])
        self._m_per_px = camera.axes[:2] / (beside[0] - at[0])
        self._rest: object = None  # what it does not move, when it last looked

    def follow(self, posture: Posture, posed: Posed, camera: Camera, pixel: Pixel) -> Posed:
        target = self._start + np.subtract(pixel, self._pixel) @ self._m_per_px
        others = {
            joint: turn for joint, turn in posed.joints.items() if joint not in self._pull.joints
        }
        before, self._rest = self._rest, (others, self._pull.moves_pelvis or posed.pelvis)
        return self._pull.to(target.tolist(), None if self._rest == before else posed)


class Bend:
    """The touched point of a box swings about its joint."""

    def __init__(self, turn: Turn, swing: Swing) -> None:
        self._turn, self._swing, self.parts = turn, swing, turn.needed

    def follow(self, posture: Posture, posed: Posed, camera: Camera, pixel: Pixel) -> Posed:
        return self._turn.to(self._swing.follow(posture, camera, pixel).tolist(), posed)


class Fold:
    """An elbow or a knee bends one way only, so the limb above rolls to face it to the finger."""

    def __init__(
        self, hinge: Turn, above: Turn, posture: Posture, camera: Camera, at: Pick, pixel: Pixel
    ) -> None:
        self._hinge, self._above, self._pixel = hinge, above, pixel
        self.parts = (*hinge.needed, *above.needed)
        self._joint = joint = posture.boxes.joints[at.box]
        self._parent, centres = posture.skeleton.parents[joint], posture.skeleton.centres
        self._bone = bone = posture.boxes.bones[at.box]
        self._axis = normalised(centres[joint] - centres[self._parent])
        self._folds = np.array((0.0, 0.0, HINGES[posture.skeleton.names[joint]]))
        along_m = max(abs(float((at.at_rest - centres[joint]) @ bone)), 1e-3)
        towards = camera.axes[2] @ posture.matrices[self._parent, :3, :3] @ self._folds
        on_bone = Pick(at.box, centres[joint] + bone * along_m)
        self._swing = Swing(posture, camera, on_bone, pixel, math.copysign(1.0, towards))

    def follow(self, posture: Posture, posed: Posed, camera: Camera, pixel: Pixel) -> Posed:
        bend, upper = posture.rotations[self._joint], posture.rotations[self._parent]
        now, wanted = rotate([bend, self._swing.follow(posture, camera, pixel)], self._bone)
        most_rad = _ROLL_RAD_PER_DP * math.dist(pixel, self._pixel) / camera.viewport.dp
        roll_rad, self._pixel = max(-most_rad, min(self._roll_rad(now, wanted), most_rad)), pixel
        roll = multiply(upper, from_axis_angle(self._axis, roll_rad))
        rolled = dict(self._above.to(roll.tolist(), posed).joints)
        gained = multiply(inverse(rolled[posture.skeleton.names[self._parent]]), upper)
        folded = multiply(from_to(now, rotate(gained, wanted)), bend)
        bent = self._hinge.to(folded.tolist(), Posed({**posed.joints, **rolled}, posed.pelvis))
        return Posed({**rolled, **bent.joints}, posed.pelvis)

    def _roll_rad(self, now: Floats, wanted: Floats) -> float:
        out, wish = (way - self._axis * (way @ self._axis) for way in (now, wanted))
        out = out + self._folds * max(0.0, _NEARLY_STRAIGHT - math.hypot(*out))
        roll_rad = math.atan2(cross(out, wish) @ self._axis, out @ wish)
        if abs(roll_rad) > _BACKWARDS_RAD:
            return 0.0
        return roll_rad * min(1.0, math.hypot(*wish) / _NEARLY_STRAIGHT)


class Twist:
    """The ring rolls a box about its bone."""

    def __init__(self, turn: Turn, ring: Ring, box: int, pixel: Pixel) -> None:
        self._turn, self._box, self._pixel = turn, box, pixel
        self.parts, self.ring, self.turned_rad = turn.needed, ring, 0.0

    def follow(self, posture: Posture, posed: Posed, camera: Camera, pixel: Pixel) -> Posed:
        step_rad, self._pixel = self.ring.twist_rad(self._pixel, pixel), pixel
        roll = from_axis_angle(posture.boxes.bones[self._box], step_rad)
        wanted = normalised(multiply(posture.rotations[posture.boxes.joints[self._box]], roll))
        result = self._turn.to(wanted.tolist(), posed)
        self.turned_rad += 0.0 if self._turn.blocked else step_rad
        return result
