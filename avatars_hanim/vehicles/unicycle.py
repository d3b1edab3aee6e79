"""A unicycle with a geared hub, so that its wheel need not turn at the rider's cadence."""

import numpy as np

from avatars_hanim.orientation import hand_turn
from avatars_hanim.vehicles import components as kit
from avatars_hanim.vehicles.components import STEEL, pipe
from avatars_hanim.vehicles.layout import FRAME, Design, Gearing, Hold, Layout, Pivot, Rider
from character_data.rotations import Y_AXIS, Z_AXIS, normalised

_PAINT = 0x7A4BC4
_WHEEL = 0.3
_CRANK = 0.12
_HUB = np.array([0.0, _WHEEL, 0.0])


def _build(rider: Rider) -> Layout:
    hips = _HUB + np.array([0.0, 0.95 * rider.leg - _CRANK - rider.ball_of_foot[1] + 0.04, -0.07])
    crown = _HUB + np.array([0.0, _WHEEL + 0.04, -0.015])
    shoulder = hips + rider.shoulder
    hand = shoulder + normalised((1.0, -0.5, 0.35)) * 0.88 * rider.reach
    cranks, pedal_pivots, pedals = kit.crankset(_HUB, _CRANK, 0.35, (0.06, 0.2, 1.0), "steering")
    frame = [
        *kit.fork(crown, _HUB, _PAINT),
        pipe([crown, crown + (hips - crown) * 0.3], 0.018, _PAINT),
        pipe([crown, hips - (0.0, kit.SIT_HEIGHT + 0.03, 0.0)], 0.013, STEEL),
        kit.saddle(hips),
    ]
    return Layout(
        parts=[
            *(part.on("steering") for part in frame),
            *kit.wheel(_HUB, _WHEEL, "wheel", spokes=24, tyre=0.028),
            *cranks,
        ],
        pivots=[
            FRAME,
            Pivot("steering", "frame", _HUB, Gearing(steer=1.0), Y_AXIS),
            Pivot("wheel", "steering", _HUB, Gearing(wheel=1.0)),
            # With nothing to hold, the hands ride on an unseen see-saw.
            Pivot("balance", "steering", shoulder * (0, 1, 1), Gearing(rock_rad=0.07), Z_AXIS),
            *pedal_pivots,
        ],
        wheel_radius=_WHEEL,
        hips=hips,
        hand=Hold(
            "hand",
            ("balance", "balance"),
            kit.pair(hand),
            hand_turn((1.0, 0.0, 0.55), (0.0, -1.0, 0.0)),
            (0.0, -0.6, -1.0),
        ),
        foot=pedals,
    )


UNICYCLE = Design(
    "unicycle", _build, pelvis_lean_rad=0.03, spine_lean_rad=0.06, max_steer_rad=0.25, fist=0.15
)
