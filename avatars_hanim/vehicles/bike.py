"""An upright town bike with a step-through frame."""

import numpy as np

from avatars_hanim.modelling.part import Part, both_sides
from avatars_hanim.modelling.shapes import ball, cushion, lathe, rod
from avatars_hanim.orientation import hand_turn
from avatars_hanim.vehicles import components as kit
from avatars_hanim.vehicles.components import STEEL, pipe
from avatars_hanim.vehicles.layout import FRAME, Design, Gearing, Hold, Layout, Pivot, Point, Rider
from character_data.rotations import Z_AXIS, Floats, normalised

_PAINT = 0x12897F
_WHEEL = 0.33
_CRANK = 0.155
_REAR_HUB = np.array([0.0, _WHEEL, -0.54])
_FRONT_HUB = np.array([0.0, _WHEEL, 0.54])
_AXLE = np.array([0.0, 0.275, -0.1])
_SEAT_TUBE = normalised((0.0, 1.0, -0.32))
_HEAD_TUBE = normalised((0.0, 1.0, -0.37))
_CROWN = _FRONT_HUB + _HEAD_TUBE * 0.385 - (0.0, 0.0, 0.04)
_HEAD_TOP = _CROWN + _HEAD_TUBE * 0.19


def _build(rider: Rider) -> Layout:
    # The knee stays a little bent with the pedal at its farthest.
    hips = _AXLE + _SEAT_TUBE * (0.95 * rider.leg - _CRANK - rider.ball_of_foot[1] + 0.035)
    shoulder = hips + rider.shoulder
    grip = shoulder + normalised((0.17, -0.62, 0.78)) * 0.94 * rider.reach
    cranks, pedal_pivots, pedals = kit.crankset(_AXLE, _CRANK, 0.2, (0.1, 0.4, 1.0))
    hand = hand_turn((0.2, -0.25, 1.0), (-0.2, -1.0, -0.25))
    return Layout(
        parts=[
            *(part.on("frame") for part in (*_frame(hips), *_carrier())),
            *(part.on("steering") for part in (*_fork(), *_handlebar(grip, hand[:, 2]))),
            *kit.wheel(_REAR_HUB, _WHEEL, "rear_wheel"),
            *kit.wheel(_FRONT_HUB, _WHEEL, "front_wheel"),
            *kit.chain_drive(_AXLE, _REAR_HUB, "frame"),
            *cranks,
        ],
        pivots=[
            FRAME,
            Pivot("steering", "frame", _CROWN, Gearing(steer=1.0), _HEAD_TUBE),
            Pivot("front_wheel", "steering", _FRONT_HUB, Gearing(wheel=1.0)),
            Pivot("rear_wheel", "frame", _REAR_HUB, Gearing(wheel=1.0)),
            *pedal_pivots,
        ],
        wheel_radius=_WHEEL,
        hips=hips,
        hand=Hold("grip", ("steering", "steering"), kit.pair(grip), hand, (0.4, -0.6, -0.7)),
        foot=pedals,
    )


def _frame(hips: Floats) -> list[Part]:
    cluster = _AXLE + _SEAT_TUBE * 0.5
    dropout = _REAR_HUB + np.array([0.062, 0.0, 0.0])
    top: list[Point] = [
        _HEAD_TOP - _HEAD_TUBE * 0.04,
        (0, 0.66, 0.13),
        (0, 0.55, -0.04),
        _AXLE + _SEAT_TUBE / 4,
    ]
    return [
        rod(_AXLE, cluster + _SEAT_TUBE * 0.02, 0.019, _PAINT).polished(),
        pipe([cluster, hips - _SEAT_TUBE * 0.125], 0.013, STEEL, sides=6),
        rod(_CROWN, _HEAD_TOP, 0.024, _PAINT).polished(),
        pipe(top, 0.017, _PAINT, 10),
        pipe([_CROWN + _HEAD_TUBE * 0.04, (0, 0.47, 0.13), _AXLE], 0.021, _PAINT, 6),
        *both_sides(
            pipe([end + np.array([0.02, 0, 0]), dropout], 0.01, _PAINT, sides=6)
            for end in (cluster - _SEAT_TUBE * 0.02, _AXLE)
        ),
        kit.saddle(hips),
        kit.mudguard(_REAR_HUB, _WHEEL, -1.8, 1.4, _PAINT),
    ]


def _carrier() -> list[Part]:
    height = 2 * _WHEEL + 0.05
    rail = [
        (0.02, height, -0.25),
        (0.06, height, -0.42),
        (0.065, height, -0.72),
        (0, height, -0.79),
    ]
    strut = [(0.065, height, -0.68), (0.065, _WHEEL, _REAR_HUB[2])]
    return [
        *both_sides([pipe(rail, 0.007, STEEL, 7, 4), pipe(strut, 0.006, STEEL, sides=4)]),
        *(
            pipe([(-0.065, height, z), (0.065, height, z)], 0.006, STEEL, sides=4)
            for z in (-0.5, -0.64)
        ),
        cushion((0, height - 0.025, -0.795), (0.042, 0.02, 0.01), kit.REFLECTOR, 0.5, 8).polished(),
    ]


def _fork() -> list[Part]:
    lamp = lathe(
        [(0, -0.06), (0.028, -0.04), (0.04, 0.0), (0.038, 0.012), (0, 0.022)], STEEL, 8, Z_AXIS
    )
    lamp = lamp.painted(lamp.middles[:, 2] > 0.012, 0xFFF6D0)
    return [
        *kit.fork(_CROWN, _FRONT_HUB, _PAINT),
        kit.mudguard(_FRONT_HUB, _WHEEL, -1.75, 0.65, _PAINT),
        lamp.moved(_CROWN + np.array([0.0, 0.07, 0.055])).polished(),
    ]


def _handlebar(grip: Floats, inward: Floats) -> list[Part]:
    stem_top = _HEAD_TOP + _HEAD_TUBE * max(grip[1] - 0.06 - _HEAD_TOP[1], 0.03)
    clamp = np.array([0.0, grip[1] - 0.03, grip[2] + 0.07])
    inward = inward * -np.sign(inward[0])
    bar = [clamp, clamp + np.array([0.07, 0.005, 0.0]), grip + inward * 0.09, grip]
    bell = (grip + inward * 0.1 + (0.0, 0.026, 0.0)) * (-1, 1, 1)
    return [
        rod(_HEAD_TOP, stem_top + _HEAD_TUBE * 0.012, 0.015, STEEL).polished(),
        rod(stem_top, clamp, 0.016, STEEL, 6).polished(),
        *both_sides([pipe(bar, 0.011, STEEL, 10, 6)]),
        *kit.grips(grip, inward),
        ball(bell, (0.028, 0.018, 0.028), 0xE8B53C, 8).polished(),
    ]


BIKE = Design("bike", _build, pelvis_lean_rad=0.2, spine_lean_rad=0.2, max_steer_rad=0.6)
