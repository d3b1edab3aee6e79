"""A figure as a jointed body: its links, their masses and ranges, and the motors between them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from avatars_hanim.posing.anatomy import Anatomy, anatomy_of
from avatars_hanim.posing.solving.capsules import capsules_of
from character_data import Figure
from character_data.boxes import segment_boxes
from character_data.rotations import Floats, from_euler, to_euler
from park_director.physics.designs import Ball, Box, Design, Joint, Link, Motor, Rod, Shape
from park_director.physics.pool import STEP_S
from park_world.rolling import GRAVITY_M_S2
from park_world.things import as_xyz

ADULT_M, _ADULT_KG = 1.75, 70.0
_GROWTH = 2.5  # Mass goes with about this power of height, from a child to an adult.
_HINGES = "XZY"  # The twist along the bone comes last.
_AXES = ((1.0, 0.0, 0.0), (0.0, 0.0, 1.0), (0.0, 1.0, 0.0))
_PLUMP = 1.15  # Capsules lie under the skin.
_STIFF = (0.0, 0.0)
_SEATED_BEND = 0.45  # of the back's range, which keeps a head off the table

Degrees = tuple[float, float, float]  # about X, Z and Y, for the left side


class _Part(NamedTuple):
    mass: float  # its share of the whole, after de Leva (1996)
    torque: float  # the most, in the figure's weight times its height
    ranges_deg: tuple[tuple[float, float], ...]  # about X, Z and Y, for the left side
    meets_own: bool = False


_PARTS = {
    "pelvis": _Part(0.112, 0.0, ()),
    "back": _Part(0.161, 0.25, ((-12, 30), (-14, 14), (-16, 16))),
    "head": _Part(0.069, 0.03, ((-30, 40), (-25, 25), (-60, 60))),
    "shoulder": _Part(0.027, 0.08, ((-150, 45), (-8, 70), (-45, 45))),
    "elbow": _Part(0.016, 0.06, ((-140, 0), _STIFF, _STIFF), meets_own=True),
    "wrist": _Part(0.006, 0.008, ((-15, 25), (-55, 55), _STIFF), meets_own=True),
    "hip": _Part(0.142, 0.25, ((-115, 20), (-12, 38), (-25, 30))),
    "knee": _Part(0.043, 0.25, ((0, 135), _STIFF, _STIFF), meets_own=True),
    "ankle": _Part(0.014, 0.08, ((-38, 45), (-15, 15), _STIFF), meets_own=True),
}


class _Bone(NamedTuple):
    joint: int
    part: str
    side: int = 0  # +1 is the figure's left


class Puppet:
    """At most 16 links. A missing joint is stiff. `seated`, it is fixed from the hips down."""

    def __init__(self, figure: Figure, size: float, *, seated: bool = False) -> None:
        self.anatomy = anatomy = anatomy_of(figure)
        self.size, self.seated, self.height_m = size, seated, anatomy.rig.height_m * size
        self.mass_kg = _ADULT_KG * (self.height_m / ADULT_M) ** _GROWTH
        self._bones = sorted(_bones(anatomy, seated))
        self.joints = [bone.joint for bone in self._bones]
        ranges_rad = np.reshape([self._range_of(bone) for bone in self._bones], (-1, 3, 2))
        self._turns = ranges_rad[..., 1] - ranges_rad[..., 0] > 0.01
        self._ranges_rad = ranges_rad[self._turns]
        self.hinge_joints = np.array(self.joints, dtype=np.intp)[np.nonzero(self._turns)[0]]
        self.design = Design(tuple(self._links(figure, ranges_rad)), 0.7, drapes=not seated)

    def angles_rad(self, rotations: Floats) -> Floats:
        """The hinges', as near as their ranges allow to a whole skeleton's rotations."""
        return self._within(to_euler(rotations[self.joints], _HINGES))

    def rotations(self, angles_rad: Floats) -> Floats:
        """`(self.joints, 4)`."""
        euler_rad = np.zeros(self._turns.shape)
        euler_rad[self._turns] = angles_rad.clip(*self._ranges_rad.T)
        return from_euler(euler_rad, _HINGES)

    def posture_rad(self, degrees: Mapping[str, Degrees], leading: int) -> Floats:
        """By part. "leading knee" is the one on the `leading` side; the trunk bends that way."""
        rows = []
        for _, part, side in self._bones:
            both = degrees.get(part, (0, 0, 0))
            own = degrees.get(f"leading {part}", both) if side == leading else both
            rows.append(np.multiply(own, (1, side or leading, side or leading)))
        return self._within(np.radians(np.reshape(rows, (-1, 3))))

    def _within(self, euler_rad: Floats) -> Floats:
        return np.asarray(euler_rad[self._turns].clip(*self._ranges_rad.T))

    def _range_of(self, bone: _Bone) -> Floats:
        ranges_rad, limits = np.radians(_PARTS[bone.part].ranges_deg), self.anatomy.limits
        if bone.side < 0:
            ranges_rad[1:] = -ranges_rad[1:, ::-1]
        if self.seated and bone.part == "back":
            ranges_rad *= _SEATED_BEND
        low, high = (each[bone.joint, [0, 2, 1], None] for each in (limits.low, limits.high))
        return np.asarray(ranges_rad.clip(low, high))

    def _links(self, figure: Figure, ranges_rad: Floats) -> Iterator[Link]:
        origins = np.array([self.anatomy.rig.hips, *figure.skeleton.centres[self.joints]])
        shapes = self._shapes(figure, origins)
        shares = np.array([_PARTS[p].mass for p in ("pelvis", *(b.part for b in self._bones))])
        masses_kg = (self.mass_kg * shares / (1.0 if self.seated else shares.sum())).tolist()
        mount = Joint(_AXES[0], (-0.001, 0.001)) if self.seated else None
        yield Link(shapes[0], masses_kg[0], mount)
        for n, bone in enumerate(self._bones, 1):
            parent, part = self._link_of(self.anatomy.parents[bone.joint]), _PARTS[bone.part]
            turns = zip(_AXES, ranges_rad[n - 1].tolist(), self._turns[n - 1], strict=True)
            hinges = [self._hinge(part, axis, *span) for axis, span, does in turns if does]
            offset = as_xyz((origins[n] - origins[parent]) * self.size)
            yield Link(
                shapes[n], masses_kg[n], hinges[0], parent, offset, (*hinges[1:],), part.meets_own
            )

    def _hinge(self, part: _Part, axis: Degrees, low_rad: float, high_rad: float) -> Joint:
        most_n_m = part.torque * self.mass_kg * GRAVITY_M_S2 * self.height_m
        p, time_s = 4.0 * most_n_m, math.sqrt(self.height_m / ADULT_M)
        motor = Motor(p, p / time_s, 0.04 * p * time_s, most_n_m)
        return Joint(axis, (low_rad, high_rad), motor, 0.005 * p * time_s, 0.5 * p * STEP_S**2)

    def _link_of(self, joint: int) -> int:
        while joint > 0 and joint not in self.joints:
            joint = self.anatomy.parents[joint]
        return self.joints.index(joint) + 1 if joint in self.joints else 0

    def _shapes(self, figure: Figure, origins: Floats) -> list[tuple[Shape, ...]]:
        rig, size = self.anatomy.rig, self.size
        shapes: dict[int, list[Shape]] = defaultdict(list)
        if len(rig.legs) == len(rig.arms) == 2:
            ankles = [leg.joints[2] for leg in rig.legs]
            for capsule in capsules_of(figure):
                n = self._link_of(capsule.joint)
                start, end = (np.array([capsule.start, capsule.end]) - origins[n]) * size
                radius_m = float(capsule.radius_m * size * _PLUMP)
                if capsule.joint in ankles:  # Its underside is the sole.
                    start[1] = end[1] = (self.anatomy.floor_m - origins[n, 1]) * size + radius_m
                    ankle_m = float(origins[n, 1] - self.anatomy.floor_m) * size
                    shapes[n].append(Ball(max(min(radius_m, ankle_m), 1e-3)))
                rod = Rod(radius_m, as_xyz(start), as_xyz(end), round_ends=True)
                shapes[n].append(rod if math.dist(start, end) > 1e-3 else Ball(radius_m, rod.end))
        else:  # Capsules are fitted only to whole limbs.
            boxes = segment_boxes(figure, "simple")
            for joint, low, high in zip(boxes.joints.tolist(), boxes.low, boxes.high, strict=True):
                n = self._link_of(joint)
                centre = ((low + high) / 2 - origins[n]) * size
                shapes[n].append(Box(as_xyz((high - low) / 2 * size), as_xyz(centre)))
        knot = Ball(0.025 * self.height_m)
        return [tuple(shapes[n]) or (knot,) for n in range(len(origins))]


def _bones(anatomy: Anatomy, seated: bool) -> Iterator[_Bone]:
    back = anatomy.rig.spine or anatomy.back
    found = [_Bone(joint, "back") for joint in {*back[:1], *back[len(back) // 2 :][:1]}]
    found += [_Bone(joint, "head") for joint in anatomy.neck[-1:]]
    names = {"shoulder": "shoulder", "elbow": "elbow", "wrist": "radiocarpal"}
    if not seated:
        names |= {"hip": "hip", "knee": "knee", "ankle": "talocrural"}
    for prefix, side in (("l", 1), ("r", -1)):
        joints = ((anatomy.index.get(f"{prefix}_{name}", 0), part) for part, name in names.items())
        found += [_Bone(joint, part, side) for joint, part in joints]
    for bone in found:
        low, high = anatomy.limits.low[bone.joint, 0], anatomy.limits.high[bone.joint, 0]
        least, most = np.radians(_PARTS[bone.part].ranges_deg[0]).clip(low, high)
        if bone.joint and most - least > 0.05:  # A figure may have locked it.
            yield bone
