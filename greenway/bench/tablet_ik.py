"""What one arm's reach costs on a figure of LOA 4, and how near it gets.

A target is where the wrist is in a random legal pose: every angle of the collarbone, shoulder
blade, shoulder and elbow is drawn evenly from its whole range, with the trunk standing. Such a
pose may pass through the body, so the error is measured with collisions off. Each solve is a
whole touch: a new `Pull` from the standing pose, and one move all the way to the target.
"""

import time

import numpy as np

from avatars_hanim import standing_pose
from avatars_hanim.posing import Aids, Posed, Pull, prepare
from character_data import (
    Figure,
    Pose,
    human_limits,
    joint_positions,
    skin_matrices,
    standard_skeleton,
)
from character_data.rotations import (
    Y_AXIS,
    Floats,
    angle_between,
    from_axis_angle,
    inverse,
    multiply,
)

_TARGETS = 1000
_ARM = ("sternoclavicular", "acromioclavicular", "shoulder", "elbow")
_HAND = "l_radiocarpal"
_DRAG_MOVES, _DRAG_RADIUS_M = 120, 0.15


def measure(quick: bool) -> dict[str, object]:
    figure = Figure("LOA 4", standard_skeleton(4), ())
    prepare(figure)
    legal = legal_poses(figure, [f"l_{joint}" for joint in _ARM], _TARGETS, seed=1)
    targets = _wrists(figure, legal)
    times_ms, solved = _solved(figure, targets, Aids(collisions=False))
    errors_mm = 1e3 * np.linalg.norm(_wrists(figure, solved) - targets, axis=1)
    allowed = human_limits(figure.skeleton).clamp(solved.rotations)
    past_deg = np.degrees(angle_between(allowed, solved.rotations))
    arm = [figure.skeleton.index[f"l_{joint}"] for joint in _ARM]
    figures = {
        "ik_ms": np.median(times_ms),
        "ik_ms_p95": np.percentile(times_ms, 95),
        "ik_error_mm": errors_mm.max(),
        "ik_past_limits_deg": past_deg[:, arm].max(),
        "ik_colliding_ms": np.median(_solved(figure, targets[:: 20 if quick else 4], Aids())[0]),
        "ik_colliding_drag_ms": np.median(_drag_ms(figure)),
        "skin_matrices_ms": np.median(_floor_ms(figure)),
    }
    return {name: round(float(value), 3) for name, value in figures.items()}


def legal_poses(figure: Figure, joints: list[str], count: int, seed: int) -> Pose:
    """The stance, with these joints anywhere within their limits."""
    skeleton, stance = figure.skeleton, standing_pose(figure, 0.0)
    limits = skeleton.limits or human_limits(skeleton)
    chosen = [skeleton.index[name] for name in joints if name in skeleton.index]
    random = np.random.default_rng(seed)
    angles = random.uniform(limits.low[chosen], limits.high[chosen], (count, len(chosen), 3))
    swings = angles * (1.0, 0.0, 1.0)
    rotations = np.tile(stance.rotations, (count, 1, 1))
    local = multiply(
        from_axis_angle(swings, np.minimum(np.linalg.norm(swings, axis=-1), np.pi - 1e-3)),
        from_axis_angle(Y_AXIS, angles[..., 1]),
    )
    frames = limits.frames[chosen]
    rotations[:, chosen] = multiply(frames, multiply(local, inverse(frames)))
    return Pose(rotations, stance.root_offset)


def _wrists(figure: Figure, poses: Pose) -> Floats:
    """By the matrices that the wall draws with, which the solver does not use."""
    skeleton = figure.skeleton
    return joint_positions(skeleton, skin_matrices(skeleton, poses))[:, skeleton.index[_HAND]]


def _solved(figure: Figure, targets: Floats, aids: Aids) -> tuple[list[float], Pose]:
    stance, times_ms, rotations = standing_pose(figure, 0.0), [], []
    for target in targets.tolist():
        began_s = time.thread_time()
        posed = Pull(figure, Posed({}), _HAND, aids).to(target)
        times_ms.append(1e3 * (time.thread_time() - began_s))
        rotations.append(figure.skeleton.rotations(posed.joints, over=stance.rotations))
    return times_ms, Pose(np.array(rotations), stance.root_offset)


def _drag_ms(figure: Figure) -> list[float]:
    """Each move of a hand that goes round a circle in front of the hip, with every aid on."""
    pull, times_ms = Pull(figure, Posed({}), _HAND, Aids()), []
    x, y, z = pull.point
    for angle in np.linspace(0.0, 2.0 * np.pi, _DRAG_MOVES).tolist():
        across_m, up_m = _DRAG_RADIUS_M * np.sin(angle), _DRAG_RADIUS_M * (1.0 - np.cos(angle))
        began_s = time.thread_time()
        pull.to((x + across_m, y + up_m, z + up_m))
        times_ms.append(1e3 * (time.thread_time() - began_s))
    return times_ms


def _floor_ms(figure: Figure) -> list[float]:
    stance, times_ms = standing_pose(figure, 0.0), []
    for _ in range(50):
        began_s = time.thread_time()
        skin_matrices(figure.skeleton, stance)
        times_ms.append(1e3 * (time.thread_time() - began_s))
    return times_ms
