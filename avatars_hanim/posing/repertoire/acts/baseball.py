"""A right-handed ball game. The three clips of a pitch last equally long, so they loop together."""

from collections.abc import Mapping

from avatars_hanim.posing.repertoire.directions import AHEAD, HANGING, UP, Beat, Foot, Hand
from avatars_hanim.posing.repertoire.scripts import Script
from avatars_hanim.posing.sketch import Sketch
from avatars_hanim.posing.solving.floats import Vec

# From the start of a pitch: the ball leaves, is at the plate, is thrown back, and is caught.
PITCHED_S, AT_PLATE_S, RETURNED_S, BACK_S, PITCH_S = 1.7, 2.45, 4.2, 5.2, 6.0
THROWN_S, TAKEN_S = 0.75, 0.5  # from the start of a throw, and of a catch or a scoop

_STILL = Beat()
_APART = (Foot((0.1, 0, 0), 12),) * 2
_TOGETHER = Hand((0.04, -0.1, 0.25), of="chest", shape="fist")
_MITT = Hand((0.0, 0.05, 0.75), UP, AHEAD, "open")
_SET = Beat(_TOGETHER, _TOGETHER, feet=_APART)
_STRIDE = (Foot((0.04, 0, 0.5), 0), Foot((0.1, 0, -0.15), 40))
_COCKED = Beat(
    Hand((0.6, 0.0, 0.65)),
    Hand((0.6, 0.5, -0.3), shape="fist", elbow=(1, -0.5, -0.2)),
    *((0, 50, 0), (-8, -25, 0), _STRIDE, (0, -35, 0), (0, -0.08, 0.1)),
)
_LOOSED = Beat(
    Hand((0.3, -0.5, 0.2), shape="fist"),
    Hand((0.25, 0.6, 0.72), shape="open"),
    *((-15, -20, 0), (14, 15, 0), _STRIDE, (8, 10, 0), (0, -0.1, 0.25)),
)
_FOLLOWED = _LOOSED._replace(
    right=Hand((-0.3, -0.4, 0.75)), head=(-35, -25, 0), back=(25, 22, 0), hips=(22, 12, 0)
)


def _pitch() -> Script:
    knee_up = (Foot((-0.05, 0.5, 0.2), tiptoe_deg=20, loose=True), _STRIDE[1])
    wound = Beat(_TOGETHER, _TOGETHER, (0, 50, 0), (0, -15, 0), knee_up, (-5, -40, 0))
    return Script(
        *((0.0, _SET), (0.5, _SET), (1.1, wound._replace(pelvis=(-0.12, 0, -0.12)))),
        *((PITCHED_S - 0.2, _COCKED), (PITCHED_S, _LOOSED), (PITCHED_S + 0.3, _FOLLOWED)),
        *(
            (AT_PLATE_S + 0.6, _SET),
            (BACK_S - 0.7, _SET),
            (BACK_S - 0.2, _SET._replace(left=_MITT)),
        ),
        *((BACK_S, _SET._replace(left=_MITT)), (BACK_S + 0.4, _SET), (PITCH_S, _SET)),
    )


def _crouch() -> Script:
    feet, behind = (Foot((0.2, 0, 0), 25, 15),) * 2, Hand((0.05, 0.05, 0), of="knee")
    mitt = _MITT._replace(at=(-0.1, 0.3, 0.75))
    low = Beat(mitt, behind, (-25, 0, 0), (8, 0, 0), feet, (20, 0, 0), (0, -0.55, -0.12))
    given = low._replace(left=mitt._replace(at=(-0.1, 0.15, 0.5)))
    cocked, loosed = (
        Beat(each.left, each.right, (0, 0, 0), each.back, feet) for each in (_COCKED, _LOOSED)
    )
    return Script(
        *((0.0, low), (AT_PLATE_S, low), (AT_PLATE_S + 0.15, given), (RETURNED_S - 1.1, given)),
        *((RETURNED_S - 0.25, cocked), (RETURNED_S, loosed), (RETURNED_S + 0.6, _SET)),
        *((PITCH_S - 0.3, low), (PITCH_S, low)),
    )


def _batting(at: Vec, fingers: Vec, palm: Vec, turn_deg: float) -> Beat:
    """The bat leaves the right fist by the thumb. `at` is from the chest, and out to the right."""
    right = Hand(at, fingers, palm, "fist", "chest")
    left = Hand((-at[0], at[1] - 0.13, at[2]), shape="fist", of="chest")
    feet = (Foot((0.2, 0, 0), 20), Foot((0.2, 0, 0), 0, 25 * (turn_deg > 0)))
    head, back = (0, min(70 - turn_deg, 65), 0), (10, 0.45 * turn_deg, 0)
    return Beat(left, right, head, back, feet, (8, 0.55 * turn_deg, 0), (0, -0.09, -0.04))


def _swing() -> Script:
    ready = _batting((0.32, 0.22, 0.25), (0, 0.7, 0.7), (-1, 0, 0), -10)
    drawn = _batting((0.4, 0.28, 0.2), (0, 0.95, 0.3), (-1, 0, 0), -28)
    met = _batting((0.02, -0.3, 0.6), (0, -0.75, 0.65), (-1, 0, 0), 15)
    through = _batting((-0.3, 0.05, 0.45), (-0.6, 0.2, 0.75), (-0.3, -0.9, 0), 85)
    return Script(
        *((0.0, ready), (0.8, drawn), (1.4, ready), (AT_PLATE_S - 0.25, drawn), (AT_PLATE_S, met)),
        *((AT_PLATE_S + 0.2, through), (AT_PLATE_S + 0.9, through), (AT_PLATE_S + 1.8, ready)),
        (PITCH_S, ready),
    )


def _taking(reached: Beat) -> Script:
    return Script((0.0, _STILL), (TAKEN_S - 0.1, reached), (TAKEN_S + 0.1, reached), (1.1, _STILL))


_GROUNDED = Hand((-0.15, 0.12, 0.1), shape="open", of="floor")
_HIGH = Hand((0.0, 0.85, 0.4), UP, AHEAD, "open")

BASEBALL: Mapping[str, Sketch] = {
    "pitch": _pitch(),
    "crouch": _crouch(),
    "swing": _swing(),
    "throw": Script(
        *((0.0, _SET), (THROWN_S - 0.2, _COCKED), (THROWN_S, _LOOSED)),
        *((THROWN_S + 0.3, _FOLLOWED), (1.6, Beat(HANGING, HANGING, feet=_APART)), (1.8, _STILL)),
    ),
    "catch": _taking(Beat(left=_MITT)),
    "high catch": _taking(Beat(_HIGH, _HIGH, (-30, 0, 0))),
    "scoop": _taking(
        Beat(_GROUNDED, _GROUNDED, (-25, 0, 0), (25, 0, 0), _APART, (50, 0, 0), (0, -0.4, -0.2))
    ),
}
