"""From any rig's rest pose to H-Anim's: Y up, facing +Z, arms hanging and legs straight."""

import numpy as np
from numpy.typing import NDArray

from character_data import rotations
from character_data.hanim import ARM, LEG, ROOT_JOINT
from character_data.rigs.bones import NECK, SPINE, Bones
from character_data.rotations import Floats, cross, normalised
from character_data.skeleton import Skeleton

# A limb within this angle of hanging is left as its maker shaped it.
_TOLERANCE_RAD = np.radians(12)
_HANIM_TOLERANCE_RAD = np.radians(35)
_ARM_CLEARANCE = 0.1  # sideways for each unit down, so that hands hang clear of the hips
_SPLAY_RAD = np.radians(15)


def has_limbs(bones: Bones, limb: tuple[str, ...]) -> bool:
    return all(f"{side}_{joint}" in bones for side in "lr" for joint in limb)


def body_directions(positions: Floats, bones: Bones) -> tuple[Floats, Floats] | None:
    """The trunk's left and up, from `(..., joints, 3)`. None if it has too few joints to tell."""

    def at(name: str) -> Floats:
        return positions[..., bones[name], :]

    pairs = [name for name in ("hip", "shoulder") if {f"l_{name}", f"r_{name}"} <= bones.keys()]
    if len(pairs) == 2:
        up = at("l_shoulder") + at("r_shoulder") - at("l_hip") - at("r_hip")
    elif has_limbs(bones, LEG):
        up = at("l_hip") + at("r_hip") - at("l_talocrural") - at("r_talocrural")
    elif pairs and {ROOT_JOINT, "skullbase"} <= bones.keys():
        up = at("skullbase") - at(ROOT_JOINT)
    else:
        return None
    return normalised(sum(at(f"l_{name}") - at(f"r_{name}") for name in pairs)), normalised(up)


def nearest_axis(direction: Floats, within_rad: float = np.pi) -> Floats:
    axis = int(np.argmax(np.abs(direction)))
    if abs(direction[axis]) < np.cos(within_rad):
        return direction
    return np.asarray(np.eye(3)[axis] * np.sign(direction[axis]), dtype=np.float64)


def upright_turn(centres: Floats, bones: Bones) -> Floats:
    """The rotation that stands the rig up and makes it face +Z."""
    if directions := body_directions(centres, bones):
        left, up = directions[0], nearest_axis(directions[1], np.radians(25))
        left = nearest_axis(normalised(left - up * (left @ up)), np.radians(10))
        forward = normalised(cross(left, up))
        if np.linalg.norm(forward) > 0.5:
            return rotations.from_matrix(np.stack([cross(up, forward), up, forward]))
    return rotations.identity()


def relaxing_turns(skeleton: Skeleton, centres: Floats, bones: Bones, native: bool) -> Floats:
    """`(joints, 4)`: each joint's whole turn that lets the limbs of upright `centres` hang."""
    tolerance = _HANIM_TOLERANCE_RAD if native else _TOLERANCE_RAD
    own: dict[int, Floats] = {}
    for side, sign in (("l", 1.0), ("r", -1.0)):
        for limb, sideways in ((ARM, sign * _ARM_CLEARANCE), (LEG, 0.0)):
            if not has_limbs(bones, limb):
                continue
            upper, middle, end = (bones[f"{side}_{name}"] for name in limb)
            hanging = normalised((sideways, -1.0, 0.0))
            first, second = normalised(np.diff(centres[[upper, middle, end]], axis=0))
            if min(first @ hanging, second @ hanging) > np.cos(tolerance):
                continue
            if not (first.any() and second.any()):
                continue
            own[upper] = rotations.from_to(first, hanging)
            straighten = rotations.from_to(rotations.rotate(own[upper], second), hanging)
            own[middle] = rotations.multiply(straighten, own[upper])
            if limb is LEG:
                # A standing rig's feet are flat already. Only a wide splay has tilted them too.
                splay = np.arctan2(second[0], -second[1])
                tilt = splay if abs(splay) > _SPLAY_RAD else 0.0
                own[end] = rotations.from_axis_angle(rotations.Z_AXIS, -tilt)
    turns = rotations.identity(len(skeleton))
    if own:
        for joint, parent in enumerate(skeleton.parents):
            turns[joint] = own.get(joint, turns[parent] if parent >= 0 else rotations.IDENTITY)
    return turns


def sits(centres: Floats, bones: Bones) -> bool:
    """Whether it is seated at rest, as in a wheelchair: thighs forward and shins down."""
    if not has_limbs(bones, LEG):
        return False
    legs = centres[[[bones[f"{side}_{name}"] for name in LEG] for side in "lr"]]
    thighs, shins = normalised(np.diff(legs, axis=1)).swapaxes(0, 1)
    return bool(np.all(thighs[:, 2] > 0.8) and np.all(shins[:, 1] < -0.5))


def leg_joints(skeleton: Skeleton) -> NDArray[np.bool_]:
    """Which joints of an H-Anim skeleton are a hip or below one."""
    return skeleton.carried_by("[lr]_hip")


def trunk_of(bones: Bones) -> list[int]:
    names = (ROOT_JOINT, "sacroiliac", *SPINE, *NECK, "skullbase")
    return [bones[name] for name in names if name in bones]
