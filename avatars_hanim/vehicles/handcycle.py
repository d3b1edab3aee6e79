"""A three-wheeled handcycle, and the kind that clips on to the front of a wheelchair."""

import numpy as np

from avatars_hanim.modelling.part import Part, both_sides
from avatars_hanim.modelling.shapes import cushion, rod
from avatars_hanim.orientation import hand_turn
from avatars_hanim.vehicles import components as kit
from avatars_hanim.vehicles.components import RUBBER, STEEL, pipe
from avatars_hanim.vehicles.layout import FRAME, Design, Gearing, Hold, Layout, Pivot, Point, Rider
from character_data.rotations import X_AXIS, Floats, from_axis_angle, normalised, rotate, to_matrix

_PAINT = 0xD63A34
_RECLINE_RAD = 0.4
_WHEEL, _CLIP_ON_WHEEL = 0.28, 0.24
_CRANK = 0.11
_HALF_WHEELBASE, _CLIP_ON_HALF_WHEELBASE = 0.63, 0.5


def _front_end(
    rider: Rider, hips: Floats, hub: Floats, frame_end: Floats
) -> tuple[list[Part], list[Pivot], Hold]:
    """The driven wheel and the cranks, which steer together about the line between them."""
    shoulder = hips + rider.shoulder
    axle = shoulder * (0, 1, 1) + normalised((0.0, -0.33, 1.0)) * (0.96 * rider.reach - _CRANK)
    mast = normalised(axle - hub)
    crown = hub + mast * (hub[1] + 0.05)
    head = crown + mast * 0.07
    hand = hand_turn((0.0, 0.25, 1.0), (-1.0, -0.2, 0.0))
    grip = axle + np.array([max(rider.shoulder[0], 0.15), 0.0, _CRANK])
    arm: list[Point] = [axle, axle + np.array([0.07, 0, 0.005]), (0.11, grip[1], grip[2]), grip]
    steered = [*kit.fork(crown, hub, _PAINT), rod(crown, axle, 0.02, _PAINT).polished()]
    neck = [frame_end, (frame_end + head) / 2 + (0.0, -0.03, 0.03), head]
    parts = [
        pipe(neck, 0.024, _PAINT, 6).on("frame"),
        rod(head - mast * 0.05, head + mast * 0.05, 0.03, RUBBER).on("frame"),
        *(part.on("steering") for part in steered),
        *kit.wheel(hub, hub[1], "front_wheel", steps=28),
        *kit.chain_drive(axle, hub, "steering", offset=-0.04),
        *(part.on("crank") for part in both_sides([pipe(arm, 0.011, STEEL, 7, 6)])),
        *(part.on("handles") for part in kit.grips(grip, hand[:, 2])),
    ]
    pivots = [
        FRAME,
        Pivot("steering", "frame", hub, Gearing(steer=1.0), mast),
        Pivot("front_wheel", "steering", hub, Gearing(wheel=1.0)),
        Pivot("crank", "steering", axle, Gearing(crank=1.0)),
        Pivot("handles", "crank", grip, Gearing(crank=-1.0)),
    ]
    return (
        parts,
        pivots,
        Hold("grip", ("handles", "handles"), kit.pair(grip), hand, (0.6, -1, -0.2)),
    )


def _build(rider: Rider) -> Layout:
    hips = np.array([0.0, 0.33, -0.3])
    under_seat = np.array([0.0, 0.17, -0.05])
    parts, pivots, hands = _front_end(
        rider, hips, np.array([0, _WHEEL, _HALF_WHEELBASE]), under_seat
    )
    toes_up = from_axis_angle(X_AXIS, -1.15)
    ankle = hips + np.array([0.17, -0.05, 0.94 * rider.leg])
    sole = ankle + rotate(toes_up, rider.ball_of_foot)
    plate = cushion((0, -0.008, -0.05), (0.055, 0.008, 0.12), RUBBER, 0.3, 8).turned(toes_up)
    heel = sole + rotate(toes_up, (0.0, -0.015, -0.15))
    rear_hub = np.array([0.34, _WHEEL, -_HALF_WHEELBASE])
    left = [
        plate.moved(sole),
        pipe([under_seat, (0.13, 0.16, 0.15), (0.17, 0.15, 0.4), heel], 0.012, _PAINT, 6, 6),
        pipe([under_seat, (0.1, 0.17, -0.42), rear_hub - (0.08, 0, 0)], 0.02, _PAINT, 6, 6),
        pipe([(0.06, 0.56, -0.56), rear_hub - (0.1, 0, 0)], 0.009, STEEL, sides=5),
    ]
    frame = [
        *both_sides(left),
        rod(*kit.pair(rear_hub), 0.018, _PAINT).polished(),
        *kit.bucket_seat(hips, _RECLINE_RAD, _PAINT),
        *kit.pennant(rear_hub - (0.1, 0, 0)),
    ]
    return Layout(
        parts=[
            *parts,
            *(part.on("frame") for part in frame),
            *both_sides(kit.wheel(rear_hub, _WHEEL, "rear_wheel", steps=28, spokes=12)),
        ],
        pivots=[*pivots, Pivot("rear_wheel", "frame", rear_hub * (0, 1, 1), Gearing(wheel=1.0))],
        wheel_radius=_WHEEL,
        hips=hips,
        hand=hands,
        foot=Hold("footrest", ("frame", "frame"), kit.pair(sole), to_matrix(toes_up), (0.1, 1, 0)),
    )


def _build_clip_on(rider: Rider) -> Layout:
    hips = np.array([0.0, rider.hip_height, 0.06 - _CLIP_ON_HALF_WHEELBASE])
    hub = np.array([0.0, _CLIP_ON_WHEEL, _CLIP_ON_HALF_WHEELBASE])
    parts, pivots, hands = _front_end(rider, hips, hub, hips + np.array([0.0, -0.16, 0.25]))
    return Layout(parts, pivots, _CLIP_ON_WHEEL, hips, hands, foot=None)


HANDCYCLE = Design(
    "handcycle", _build, pelvis_lean_rad=-_RECLINE_RAD, spine_lean_rad=0.12, max_steer_rad=0.25
)
# The chair is fixed to the pelvis, so only the spine may lean.
CLIP_ON_HANDCYCLE = Design(
    "handcycle", _build_clip_on, pelvis_lean_rad=0.0, spine_lean_rad=0.12, max_steer_rad=0.25
)
