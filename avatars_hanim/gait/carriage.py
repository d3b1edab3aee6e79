"""How the pelvis, trunk, head and arms are carried above the feet."""

import numpy as np

from avatars_hanim.gait.build import (
    CHEST,
    ELBOWS,
    HEAD,
    HIPS,
    JOINTS,
    PELVIS,
    SHOULDERS,
    WAIST,
    WRISTS,
    Build,
)
from avatars_hanim.gait.columns import SIDE, Places, facing, shortest, within
from avatars_hanim.gait.footholds import Ground
from avatars_hanim.gait.legs import STRAIGHTEST, Feet, bend_legs, feet_of
from avatars_hanim.gait.pacing import Pace
from avatars_hanim.gait.stride import Stride
from avatars_hanim.gait.turns import Turn, turn_of
from avatars_hanim.motion.standing import AT_EASE
from character_data.rotations import Floats
from park_world.rolling import GRAVITY_M_S2

_DEEPEST_SAG = 0.4  # of the hips' height. Beyond it a foot gives way, and not the pelvis.
_MOST_LEAN_RAD = 0.3


def pose(
    now: Stride, build: Build, pace: Pace, elapsed_s: Floats, ground: Ground
) -> tuple[Floats, Floats]:
    """`(JOINTS, figures, 4)`, and `(figures, 3)` for the root's offset."""
    to_own = facing(-now.root_rad)
    feet = feet_of(now, build, pace, to_own, ground)
    now.weight += (feet.aloft[1] - feet.aloft[0] - now.weight) * -np.expm1(-16.0 * elapsed_s)
    # Into a curve or a start, as far as balance asks, though less than a bicycle would.
    push = now.push * pace.way.conj() * (1.0 / GRAVITY_M_S2)
    tip = 0.45 * push.real + 0.85j * push.imag
    tip /= np.maximum(1.0, np.abs(tip) * (1.0 / _MOST_LEAN_RAD))
    angles = np.zeros((3, HIPS.start, len(tip)))
    scissors = within(feet.ahead[0] - feet.ahead[1], -1.1, 1.1) * now.moving
    _trunk(angles, now, build, pace, scissors, tip)
    _arms(angles, now, build, pace, scissors)
    turns, rotations = turn_of(*angles), np.empty((JOINTS, len(tip), 4))
    turns.write(rotations[: HIPS.start])

    pelvis = Turn(turns.upright[PELVIS], turns.tilt[PELVIS])
    ease = (1.0 - now.moving) * build.leg_m
    sway_m = now.weight * build.size_m * build.sway * (0.04 - 0.025 * np.minimum(pace.speed, 1.1))
    own = now.shift + 1j * (sway_m + AT_EASE.pelvis[0] * ease) + 0.25 * build.size_m * tip
    offset = (now.body - now.root + _poise(now, build, pace, elapsed_s) + pace.way * own) * to_own
    hip, hip_y = pelvis.of(build.hip - build.pelvis, build.hip_y - build.pelvis_y)
    level, hip_y = feet.ankle - (hip + build.pelvis + offset), hip_y + build.pelvis_y
    offset_y = _height_m(now, build, pace) + AT_EASE.pelvis[1] * ease
    offset_y -= _sag_m(now, build, feet, level, hip_y + offset_y, elapsed_s)
    span = level, feet.ankle_y - hip_y - offset_y
    knees_rad = shortest(feet.yaw_rad - angles[0, PELVIS])
    limp = feet.aloft**2 * now.running * within(2.0 * pace.own.real - 1.0, 0.0, 1.0)
    bend_legs(rotations, build, feet, pelvis, span, knees_rad, limp)
    offsets = np.array([offset.imag, offset_y, offset.real]) / build.scale
    return rotations, offsets.T


def _poise(now: Stride, build: Build, pace: Pace, elapsed_s: Floats) -> Places:
    """After a sudden stop the body carries on over its feet, and comes back as they do."""
    middle = now.aim + pace.way * -build.at_ease
    astray = 0.5 * (middle[0] + middle[1]) - now.body
    beyond = np.maximum(1.0 - 0.06 * build.size_m / (np.abs(astray) + 1e-9), 0.0)
    stopped = np.maximum(1.0 - 3.0 * np.abs(now.velocity), 0.0)
    now.poise += (astray * (beyond * stopped) - now.poise) * -np.expm1(-10.0 * elapsed_s)
    return now.poise


def _height_m(now: Stride, build: Build, pace: Pace) -> Floats:
    """A walker is lowest with both feet down, and a runner highest with neither."""
    beat = np.cos(2.0 * np.pi * (now.clock - 0.5 * (pace.swing_steps - 1.0)))
    step = np.minimum(pace.speed / (pace.steps_hz * build.beat_s), 1.0)
    walking = -0.008 * now.moving - step * step * (0.004 + 0.029 * (1.0 + beat))
    walking += 0.01 * (1.0 - build.bounce) * step * (beat + 1.0)
    running = 0.036 * build.bounce * beat - 0.05
    # On a stair the lower leg decides.
    uneven_m = np.hypot(now.foot_y[0] - now.foot_y[1], 0.08) - 0.08
    floor_y = 0.5 * (now.foot_y[0] + now.foot_y[1]) - 0.35 * uneven_m - now.root_y
    rest_y = build.hip_y[0] + build.thigh_y[0] + build.shank_y[0] - build.ankle_m
    bob = walking + now.running * (running - walking)
    return np.asarray(floor_y - rest_y - now.crouch_m + build.size_m * bob)


def _sag_m(
    now: Stride, build: Build, feet: Feet, level: Places, hip_y: Floats, elapsed_s: Floats
) -> Floats:
    """The pelvis comes down at once for a foot that is out of reach, and rises gently."""
    leg_m = STRAIGHTEST * build.leg_m
    upright_m = np.sqrt(np.maximum(leg_m**2 - level.real**2 - level.imag**2, 0.0))
    landing = now.swung > 0.5
    slack_m = feet.aloft * build.size_m * (0.7 - landing * (0.62 - 0.25 * now.running))
    short_m = hip_y - feet.ankle_y + feet.lift_m * landing - upright_m - slack_m
    needed_m = within(np.maximum(short_m[0], short_m[1]), 0.0, _DEEPEST_SAG * build.size_m)
    now.sag_m = needed_m + np.maximum(now.sag_m - needed_m, 0.0) * np.exp(-12.0 * elapsed_s)
    return np.asarray(now.sag_m)


def _trunk(
    angles: Floats, now: Stride, build: Build, pace: Pace, scissors: Floats, tip: Places
) -> None:
    yaw, pitch, roll = angles
    moving, supple = now.moving, build.supple
    ease = (1.0 - moving) * supple
    hips_rad = shortest(now.heading_rad - now.root_rad)
    swing_rad = -0.12 * scissors * supple
    drop_rad = 0.055 * now.weight * build.sway * supple
    stoop_rad = moving * (build.stoop_rad + 0.03 + 0.22 * within(now.grade, -0.1, 0.7))
    stoop_rad += now.running * within(0.05 + 0.09 * pace.own.real, 0.0, 0.25)
    lean = now.lean + tip + stoop_rad
    low = 1.0 - 0.55 * supple  # the pelvis's share of a lean
    yaw[PELVIS] = hips_rad + swing_rad + AT_EASE.hips_yaw_rad * ease
    pitch[PELVIS] = low * lean.real
    tipped_rad = tip.imag + (1.0 - supple) * now.lean.imag
    roll[PELVIS] = drop_rad + AT_EASE.hips_roll_rad * ease - tipped_rad
    # The shoulders turn against the hips, and most of the way to where the figure faces.
    back_rad = -within(0.55 * hips_rad, -0.6, 0.6) - swing_rad * (1.7 + 0.9 * now.running)
    upright = moving * supple  # undoes the curve that the spine has at ease
    yaw[WAIST] = yaw[CHEST] = 0.5 * (back_rad + AT_EASE.hips_yaw_rad * upright)
    pitch[WAIST] = lean.real - pitch[PELVIS]
    pitch[CHEST] = 0.6 * build.stoop_rad * moving
    roll[WAIST] = AT_EASE.hips_roll_rad * upright - 1.15 * drop_rad - now.lean.imag
    roll[CHEST] = 0.7 * AT_EASE.hips_roll_rad * upright
    # The head stays level, and looks into a turn.
    gaze_rad = within(0.12 * now.turn_rad_s, -0.35, 0.35) - hips_rad - swing_rad - back_rad
    yaw[HEAD] = within(gaze_rad, -0.8, 0.8)
    pitch[HEAD] = -0.7 * (lean.real + pitch[CHEST])
    roll[HEAD] = 0.7 * lean.imag + 0.15 * drop_rad - AT_EASE.hips_roll_rad * upright


def _arms(angles: Floats, now: Stride, build: Build, pace: Pace, scissors: Floats) -> None:
    """Each goes back as the foot on its side goes forward."""
    yaw, pitch, roll = angles
    running, vigour = now.running, np.minimum(pace.speed, 2.0)
    back = SIDE * scissors * build.arms
    hanging_rad = 0.8 * now.lean.real + now.moving * (1.2 * build.stoop_rad + 0.2 * now.grade)
    pitch[SHOULDERS] = back * (0.26 + 0.2 * vigour) + 0.2 * running - hanging_rad
    roll[SHOULDERS] = SIDE * (0.03 * now.moving + 0.1 * running) + np.where(
        SIDE * now.lean.imag > 0.0, 2.0 * now.lean.imag, 0.3 * now.lean.imag
    )
    yaw[SHOULDERS] = SIDE * running * (0.1 * back - 0.02)
    bent_rad = 0.1 * now.moving + 1.15 * running + 1.2 * now.crouch_m / build.size_m
    pitch[ELBOWS] = np.minimum(0.24 * back - bent_rad, 0.15)
    pitch[WRISTS] = 0.08 * back
