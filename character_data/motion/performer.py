"""A motion as an H-Anim figure would have recorded it: Y up, and turns from H-Anim's rest pose."""

from itertools import permutations, product

import numpy as np

from character_data import rotations
from character_data.hanim import LEG
from character_data.kinematics import local_rotations
from character_data.motion.recording import Motion, play
from character_data.rigs.bones import is_native
from character_data.rigs.rest_pose import (
    body_directions,
    has_limbs,
    nearest_axis,
    relaxing_turns,
    sits,
    trunk_of,
    upright_turn,
)
from character_data.rotations import Y_AXIS, Floats, inverse, multiply, normalised, rotate

_SQUARE_TURNS = rotations.from_matrix(
    [
        matrix
        for order, signs in product(permutations(range(3)), product((1, -1), repeat=3))
        if np.linalg.det(matrix := np.eye(3)[list(order)] * signs) > 0
    ]
)


def standardised(motion: Motion) -> tuple[Floats, Floats, Floats]:
    """Turns `(frames, joints, 4)`, positions `(frames, joints, 3)` and rest centres."""
    skeleton, bones = motion.skeleton, motion.bones
    upright = upright_turn(skeleton.centres, bones)
    stands = _stands(rotate(upright, skeleton.centres), motion)
    world = _world_turn(motion, upright if stands else None)
    turns, positions = multiply(world, motion.turns), rotate(world, motion.positions)
    rest = (
        np.tile(upright, (len(skeleton), 1)) if stands else _usual_stance(motion, turns, positions)
    )

    def centres(stance: Floats) -> Floats:
        local = local_rotations(skeleton, stance)[None]
        return np.asarray(play(skeleton, local, np.zeros((1, len(skeleton), 3)))[1][0])

    rest = multiply(
        relaxing_turns(skeleton, centres(rest), bones, is_native(skeleton, bones)), rest
    )
    return multiply(turns, inverse(rest)), positions, centres(rest)


def _stands(centres: Floats, motion: Motion) -> bool:
    """False for rigs that lay every bone along one axis, and take shape only when they move."""
    directions = body_directions(centres, motion.bones)
    if directions is None:
        return True
    if directions[0][0] < 0.7:
        return False
    if not has_limbs(motion.bones, LEG) or sits(centres, motion.bones):
        return True
    legs = [[motion.bones[f"{side}_{name}"] for name in LEG] for side in "lr"]
    return bool(np.all(normalised(np.diff(centres[legs], axis=1))[..., 1] < -0.5))


def _world_turn(motion: Motion, upright: Floats | None) -> Floats:
    """BVH does not say which way is up, and it need not be the rest pose's way."""
    directions = body_directions(motion.positions, motion.bones)
    if directions is None:
        return rotations.identity()
    up = nearest_axis(normalised(directions[1].mean(axis=0)))
    joints = motion.positions[:, list(motion.bones.values())]

    def distance_from_floor(axis: Floats) -> float:
        return float(np.median(np.abs((joints @ axis).min(axis=1))))

    rest_up = np.array(Y_AXIS) if upright is None else rotate(inverse(upright), Y_AXIS)
    # Someone who lies down is still above the floor, and only Y and Z are ever up.
    stays = up @ rest_up > 0.7 or max(up[1:]) < 1 or is_native(motion.skeleton, motion.bones)
    if stays or distance_from_floor(rest_up) <= distance_from_floor(up):
        return rotations.identity() if upright is None else upright
    return rotations.from_to(up, Y_AXIS)


def _usual_stance(motion: Motion, turns: Floats, positions: Floats) -> Floats:
    """Each joint's mean turn, whichever way the performer faces."""
    directions = body_directions(positions, motion.bones)
    left = np.array([rotations.X_AXIS]) if directions is None else directions[0]
    facing_front = rotations.from_axis_angle(Y_AXIS, np.arctan2(left[:, 2], left[:, 0]))
    turns = multiply(facing_front[:, None], turns)
    stance = _mean(turns)
    if has_limbs(motion.bones, LEG):
        for side in "lr":  # a foot is flat only while it is down
            ankle = motion.bones[f"{side}_talocrural"]
            down = np.argsort(positions[:, ankle, 1])[: len(turns) // 5 + 1]
            foot = [ankle, *np.flatnonzero(motion.skeleton.parents == ankle)]
            stance[foot] = _mean(turns[down][:, foot])
    # Such rigs square the trunk's bones to the body, so a runner's lean is not taken for upright.
    for joint in trunk_of(motion.bones):
        angles = rotations.angle_between(stance[joint], _SQUARE_TURNS)
        if angles.min() < np.radians(30):
            stance[joint] = _SQUARE_TURNS[np.argmin(angles)]
    return stance


def _mean(turns: Floats) -> Floats:
    return np.array(np.linalg.eigh(np.einsum("fja,fjb->jab", turns, turns))[1][..., -1])
