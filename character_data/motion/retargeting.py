"""Plays a motion from any rig on any figure."""

import numpy as np

from character_data import rotations
from character_data.figure import Figure, FigureError
from character_data.hanim import LEG, ROOT_JOINT
from character_data.kinematics import Pose, joint_positions, local_rotations, skin_matrices
from character_data.motion.ground import Outline, flight_heights
from character_data.motion.performer import standardised
from character_data.motion.recording import Clip, Motion
from character_data.rigs.bones import NECK, SPINE, Bones
from character_data.rigs.rest_pose import has_limbs, leg_joints, sits
from character_data.rotations import Floats
from character_data.skeleton import Skeleton

_CONTACT = 0.04  # of a leg's length; a foot this near the floor is on it
_FRAMES_AT_ONCE = 128


def retarget(motion: Motion, figure: Figure) -> Clip:
    """Limbs point as the performer's did, strides fit the figure's legs, and it starts at home."""
    if not motion.bones:
        raise FigureError(f"{motion.name}: no arms or legs were recognised among its joints")
    skeleton = figure.skeleton
    turns, positions, centres = standardised(motion)
    own = dict(skeleton.index)
    target, seated = _target_turns(skeleton, motion.bones, turns), sits(skeleton.centres, own)
    if seated:  # the chair turns with the performer, and only the upper body acts
        chair = leg_joints(skeleton) | np.isin(skeleton.names, (ROOT_JOINT, "sacroiliac"))
        left = rotations.rotate(target[:, :1], rotations.X_AXIS)
        heading = np.arctan2(-left[..., 2], left[..., 0])
        target[:, chair] = rotations.from_axis_angle(rotations.Y_AXIS, heading)
    local, offsets = local_rotations(skeleton, target), np.zeros((len(motion), 3))
    if has_limbs(motion.bones, LEG) and has_limbs(own, LEG):
        leg, own_leg = _leg_length(positions[0], motion.bones), _leg_length(skeleton.centres, own)
        scale = own_leg / leg if leg > 1e-9 else 0.0
        if seated:
            hips = positions[:, [motion.bones["l_hip"], motion.bones["r_hip"]]].mean(axis=1)
            offsets = scale * (hips - hips[0]) * (1.0, 0.0, 1.0)
            return Clip(motion.name, local, offsets, motion.frame_time_s)
        ankles, sinking = _ankles_and_sinking(figure, local)
        offsets = _path(scale * _ankles(positions, motion.bones), ankles)
        flight = flight_heights(_lowest(positions, centres, motion.bones), motion.frame_time_s)
        offsets[:, 1] = sinking + scale * np.maximum(flight - _CONTACT * leg, 0.0)
    return Clip(motion.name, local, offsets, motion.frame_time_s)


def _target_turns(skeleton: Skeleton, bones: Bones, turns: Floats) -> Floats:
    """Whole turns are copied, so the two hierarchies need not agree."""
    wanted = {name: turns[:, joint] for name, joint in bones.items()}
    base = wanted.get(ROOT_JOINT, wanted.get("sacroiliac", rotations.identity(len(turns))))
    wanted.setdefault(ROOT_JOINT, base)
    # A bend is spread over however many vertebrae the figure has.
    for vertebrae in (SPINE, (*NECK, "skullbase")):
        chain = [base, *(wanted[name] for name in vertebrae if name in bones)]
        names = [name for name in vertebrae if name in skeleton.index]
        for number, name in enumerate(names, start=1):
            step, remainder = divmod(number * (len(chain) - 1), len(names))
            following = chain[min(step + 1, len(chain) - 1)]
            wanted[name] = rotations.slerp(chain[step], following, remainder / len(names))
        base = chain[-1]
    target = rotations.identity(len(turns), len(skeleton))
    for joint, (name, parent) in enumerate(zip(skeleton.names, skeleton.parents, strict=True)):
        if name in wanted:
            target[:, joint] = wanted[name]
        elif parent >= 0:
            target[:, joint] = target[:, parent]
    return target


def _leg_length(positions: Floats, bones: Bones) -> float:
    legs = positions[[[bones[f"{side}_{name}"] for name in LEG] for side in "lr"]]
    return float(np.linalg.norm(np.diff(legs, axis=1), axis=-1).sum()) / 2.0


def _ankles(positions: Floats, bones: Bones) -> Floats:
    return positions[:, [bones["l_talocrural"], bones["r_talocrural"]]]


def _path(wanted: Floats, ankles: Floats) -> Floats:
    """The root's path that moves the stiller foot as the performer's did, so it does not slide."""
    steps = np.diff(wanted, axis=0)
    stillness = 1.0 / (np.sum(steps * steps, axis=-1, keepdims=True) + 1e-10)
    moves = np.sum((steps - np.diff(ankles, axis=0)) * stillness, axis=1) / stillness.sum(axis=1)
    return np.cumsum(np.insert(moves, 0, 0.0, axis=0), axis=0)


def _ankles_and_sinking(figure: Figure, local: Floats) -> tuple[Floats, Floats]:
    """With the root held still: where the ankles are, and how far below the floor it reaches."""
    skeleton, outline = figure.skeleton, Outline(figure)
    soles = outline.lowest(np.tile(np.eye(4), (1, len(skeleton), 1, 1)))
    ankles, lowest = [], []
    for start in range(0, len(local), _FRAMES_AT_ONCE):
        matrices = skin_matrices(skeleton, Pose(local[start : start + _FRAMES_AT_ONCE]))
        ankles.append(_ankles(joint_positions(skeleton, matrices), dict(skeleton.index)))
        lowest.append(outline.lowest(matrices))
    return np.concatenate(ankles), soles - np.concatenate(lowest)


def _lowest(positions: Floats, centres: Floats, bones: Bones) -> Floats:
    """The performer's lowest point in each frame, taking the heel to be level with the toes."""
    joints = list(bones.values())
    heights = positions[:, joints, 1]
    for side in "lr":
        ankle = bones[f"{side}_talocrural"]
        heights[:, joints.index(ankle)] -= centres[ankle, 1] - centres[joints, 1].min()
    return np.asarray(heights.min(axis=1))
