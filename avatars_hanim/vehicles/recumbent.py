"""A short recumbent, steered by a handlebar under its seat."""

import numpy as np

from avatars_hanim.modelling.part import Part, both_sides
from avatars_hanim.modelling.shapes import rod
from avatars_hanim.orientation import hand_turn
from avatars_hanim.vehicles import components as kit
from avatars_hanim.vehicles.components import STEEL, pipe
from avatars_hanim.vehicles.layout import FRAME, Design, Gearing, Hold, Layout, Pivot, Point, Rider
from character_data.rotations import Y_AXIS, Floats, normalised

_PAINT = 0xE8A020
_RECLINE_RAD = 0.62
_CRANK = 0.145
_REAR_WHEEL, _FRONT_WHEEL = 0.33, 0.23
_REAR_HUB = np.array([0.0, _REAR_WHEEL, -0.53])
_FRONT_HUB = np.array([0.0, _FRONT_WHEEL, 0.53])
_HEAD_TUBE = normalised((0.0, 1.0, -0.3))
_CROWN = _FRONT_HUB + _HEAD_TUBE * 0.28
_HIPS = np.array([0.0, 0.66, 0.06])
_UNDER_SEAT = np.array([0.0, 0.47, 0.06])


def _build(rider: Rider) -> Layout:
    stretch = 0.92 * rider.leg - _CRANK - rider.ball_of_foot[1] + 0.035
    axle = _HIPS + normalised((0.0, 0.1, 1.0)) * stretch
    grip = _HIPS + rider.shoulder + normalised((0.22, -0.68, 0.68)) * 0.84 * rider.reach
    hand = hand_turn((0.0, -0.35, 1.0), (-1.0, 0.0, 0.0))
    cranks, pedal_pivots, pedals = kit.crankset(axle, _CRANK, -1.05, (0.05, 1.0, 0.0))
    below_grip = grip - hand[:, 2] * 0.12
    bar = [_UNDER_SEAT, _UNDER_SEAT + np.array([0.75 * grip[0], 0.0, 0.0]), below_grip, grip]
    handlebar = [*both_sides([pipe(bar, 0.011, STEEL, 9, 6)]), *kit.grips(grip, hand[:, 2])]
    return Layout(
        parts=[
            *(part.on("frame") for part in _frame(axle)),
            *(part.on("handlebar") for part in handlebar),
            *(part.on("steering") for part in kit.fork(_CROWN, _FRONT_HUB, _PAINT)),
            *kit.wheel(_REAR_HUB, _REAR_WHEEL, "rear_wheel"),
            *kit.wheel(_FRONT_HUB, _FRONT_WHEEL, "front_wheel", steps=28),
            *kit.chain_drive(axle, _REAR_HUB, "frame"),
            *cranks,
        ],
        pivots=[
            FRAME,
            Pivot("steering", "frame", _CROWN, Gearing(steer=1.0), _HEAD_TUBE),
            Pivot("handlebar", "frame", _UNDER_SEAT, Gearing(steer=0.5), Y_AXIS),
            Pivot("front_wheel", "steering", _FRONT_HUB, Gearing(wheel=_REAR_WHEEL / _FRONT_WHEEL)),
            Pivot("rear_wheel", "frame", _REAR_HUB, Gearing(wheel=1.0)),
            *pedal_pivots,
        ],
        wheel_radius=_REAR_WHEEL,
        hips=_HIPS,
        hand=Hold("grip", ("handlebar", "handlebar"), kit.pair(grip), hand, (0.6, -0.7, -0.5)),
        foot=pedals,
    )


def _frame(axle: Floats) -> list[Part]:
    tail, dropout = np.array([0.0, 0.47, -0.14]), _REAR_HUB + np.array([0.062, 0.0, 0.0])
    beam: list[Point] = [tail, (0.0, 0.5, 0.15), _CROWN + _HEAD_TUBE * 0.07, axle]
    return [
        pipe(beam, 0.026, _PAINT, 9),
        rod(_CROWN, _CROWN + _HEAD_TUBE * 0.13, 0.024, _PAINT).polished(),
        *both_sides([pipe([tail + np.array([0.01, 0, 0.04]), dropout], 0.014, _PAINT, sides=6)]),
        *both_sides([pipe([(0.05, 0.86, -0.27), dropout], 0.008, STEEL, sides=5)]),
        *kit.bucket_seat(_HIPS, _RECLINE_RAD, _PAINT),
        kit.mudguard(_REAR_HUB, _REAR_WHEEL, -1.6, 0.9, _PAINT),
        *kit.pennant(dropout),
    ]


RECUMBENT = Design(
    "recumbent", _build, pelvis_lean_rad=-_RECLINE_RAD, spine_lean_rad=0.08, max_steer_rad=0.5
)
