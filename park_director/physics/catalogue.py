"""The design of each sort of body, and of those who strike them."""

from typing import Any

from network_layer.kinds.bodies import GATE, GATE_M, SEE_SAW, SEE_SAW_M, SEE_SAW_RAD, SORTS
from park_director.physics.designs import Ball, Box, Design, Joint, Link, Motor, Rod, Shape

_IMMOVABLE_KG = 2000.0  # Its station owns a rider's motion, so nothing here may change that.


def _design(sort: str, *shapes: Shape, joint: Joint | None = None, **rest: Any) -> Design:
    return Design((Link(shapes, SORTS[sort].mass_kg, joint),), **rest)


def _upright(radius_m: float, low_m: float, high_m: float, *, round_ends: bool = False) -> Rod:
    return Rod(radius_m, (0.0, low_m, 0.0), (0.0, high_m, 0.0), round_ends)


DESIGNS = {
    "ball": _design("ball", Ball(0.4), rolling_m=0.03, bounce=0.6),
    "giant ball": _design("giant ball", Ball(1.0), friction=0.4, rolling_m=0.07, bounce=0.3),
    "cone": _design(
        "cone",
        Box((0.22, 0.02, 0.22), (0.0, -0.18, 0.0)),
        _upright(0.125, -0.04, 0.04, round_ends=True),
        _upright(0.045, 0.1, 0.48, round_ends=True),
    ),
    "skittle": _design(
        "skittle",
        _upright(0.11, -0.42, -0.3),
        _upright(0.18, -0.14, -0.02, round_ends=True),
        _upright(0.1, 0.2, 0.63, round_ends=True),
        friction=0.4,
        rolling_m=0.015,
        bounce=0.2,
    ),
    "crate": _design("crate", Box((0.4, 0.4, 0.4))),
    "present": _design("present", Box((0.3, 0.3, 0.3))),
    "barrel": _design("barrel", _upright(0.33, -0.45, 0.45), rolling_m=0.025),
    # Its motor is far weaker than a rider's weight.
    SEE_SAW: _design(
        SEE_SAW,
        Box(SEE_SAW_M),
        joint=Joint((1.0, 0.0, 0.0), (-SEE_SAW_RAD, SEE_SAW_RAD), Motor(2400, 1200, 1400, 220)),
        role="ridden",
    ),
    GATE: _design(
        GATE,
        Box((GATE_M / 2 - 0.1, 0.3, 0.08), (GATE_M / 2 + 0.1, 0.0, 0.0)),
        joint=Joint((0.0, 1.0, 0.0), (-1.9, 1.9), Motor(110, 8, 52, 70)),
        friction=0.1,
    ),
}

# The half-buried capsule is a plough, which tosses small things up where the rider sees them.
RIDER = Design(
    (
        Link(
            (
                Rod(0.62, (0.0, -0.25, -0.3), (0.0, -0.25, 0.55), round_ends=True),
                Rod(0.3, (0.0, 1.0, -0.3), (0.0, 1.0, 0.5), round_ends=True),
            ),
            _IMMOVABLE_KG,
        ),
    ),
    friction=0.05,
    role="striker",
)
WALKER = Design(
    (Link((_upright(0.28, 0.2, 1.4, round_ends=True),), _IMMOVABLE_KG),),
    friction=0.05,
    role="striker",
)
