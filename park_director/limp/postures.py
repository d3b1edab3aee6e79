"""What the motors aim at, on the way down and up. Degrees about X, Z and Y, for the left side."""

from collections.abc import Mapping
from typing import NamedTuple

from park_director.limp.puppet import Degrees

Posture = Mapping[str, Degrees]

# The knees give first, so that it sinks and is not felled.
BUCKLED: Posture = {
    "back": (14, -8, 0),
    "head": (38, -20, 0),
    "shoulder": (-15, 25, 0),
    "elbow": (-25, 0, 0),
    "hip": (-65, 8, 0),
    "knee": (125, 0, 0),
    "ankle": (-38, 0, 0),
}
# The last of its tone unfolds it, or it might stay in a knot.
SPRAWLED: Posture = {
    "head": (0, 0, 50),
    "shoulder": (-30, 60, 0),
    "elbow": (-50, 0, 0),
    "hip": (-8, 14, 15),
    "knee": (20, 0, 0),
    "ankle": (30, 0, 0),
    "leading hip": (-35, 20, 20),
    "leading knee": (55, 0, 0),
}


class Stage(NamedTuple):
    takes_s: float  # for an adult
    posture: Posture
    pitch_deg: float  # of the pelvis, forward from upright
    roll_deg: float = 0.0  # about the spine


RISING = (
    # It gathers its limbs, on its side.
    Stage(
        0.9,
        {
            "back": (12, 0, 0),
            "head": (15, 0, 0),
            "shoulder": (-45, 10, 0),
            "elbow": (-115, 0, 0),
            "hip": (-85, 3, 0),
            "knee": (115, 0, 0),
            "ankle": (35, 0, 0),
        },
        85,
        75,
    ),
    # On all fours.
    Stage(
        0.9,
        {
            "back": (6, 0, 0),
            "head": (-15, 0, 0),
            "shoulder": (-85, 10, 0),
            "elbow": (-15, 0, 0),
            "wrist": (0, 50, 0),
            "hip": (-90, 6, 0),
            "knee": (110, 0, 0),
            "ankle": (40, 0, 0),
        },
        70,
    ),
    # On one knee.
    Stage(
        1.0,
        {
            "back": (8, 0, 0),
            "shoulder": (-15, 12, 0),
            "elbow": (-25, 0, 0),
            "hip": (-15, 3, 0),
            "knee": (100, 0, 0),
            "ankle": (-10, 0, 0),
            "leading shoulder": (-35, 8, 0),
            "leading elbow": (-45, 0, 0),
            "leading hip": (-105, 6, 0),
            "leading knee": (105, 0, 0),
            "leading ankle": (-15, 0, 0),
        },
        15,
    ),
    # Pushing up.
    Stage(
        0.6,
        {
            "back": (8, 0, 0),
            "shoulder": (-10, 12, 0),
            "elbow": (-30, 0, 0),
            "hip": (-22, 3, 0),
            "knee": (55, 0, 0),
            "ankle": (-10, 0, 0),
            "leading hip": (-58, 4, 0),
            "leading knee": (58, 0, 0),
            "leading ankle": (-20, 0, 0),
        },
        20,
    ),
)
