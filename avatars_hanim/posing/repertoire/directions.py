"""The words that poses and gestures are written in: where things go, not how joints turn.

A hand or a foot is written as if it were the left one, so X is outwards, Y up and Z forwards.
A bend is in degrees: forwards, turning to the figure's left, and leaning to its right.
"""

from typing import Literal, NamedTuple

from avatars_hanim.posing.solving.floats import ZERO, Vec

UP: Vec = (0, 1, 0)
DOWN: Vec = (0, -1, 0)
OUT: Vec = (1, 0, 0)
IN: Vec = (-1, 0, 0)
AHEAD: Vec = (0, 0, 1)
BEHIND: Vec = (0, 0, -1)

Landmark = Literal["shoulder", "chest", "waist", "head", "knee", "floor"]


class Hand(NamedTuple):
    """From the shoulder, `at` is the wrist's place; from any other landmark, the palm's.

    It is in lengths of the arm, except from the middle of the head, where it is in head radii.
    The chest is the front of it, the waist is the side of it, and the floor is under the shoulder.
    """

    at: Vec
    fingers: Vec | None = None  # with `palm`; left out, the wrist is straight
    palm: Vec = IN
    shape: str = "relaxed"
    of: Landmark = "shoulder"
    elbow: Vec | None = None  # the way that it points
    shrug_deg: float = 0.0


class Foot(NamedTuple):
    at: Vec = ZERO  # from its place at rest, in lengths of the leg
    out_deg: float = 8.0
    tiptoe_deg: float = 0.0  # about the ball of the foot; below zero, about the heel
    knee: Vec | None = None  # the way that it points, if not over the toes
    loose: bool = False  # in the air: `tiptoe_deg` is then the ankle's own bend


class Beat(NamedTuple):
    """One moment. What is left out stays as the figure stands."""

    left: Hand | None = None
    right: Hand | None = None
    head: Vec | None = None
    back: Vec | None = None
    feet: tuple[Foot, Foot] | None = None  # left and right; the next two need them
    hips: Vec = ZERO
    pelvis: Vec = ZERO  # in lengths of the leg; it comes down if the feet need it to


def flipped(beat: Beat) -> Beat:
    def other_way(bend: Vec) -> Vec:
        return (bend[0], -bend[1], -bend[2])

    return Beat(
        beat.right,
        beat.left,
        beat.head and other_way(beat.head),
        beat.back and other_way(beat.back),
        beat.feet and (beat.feet[1], beat.feet[0]),
        other_way(beat.hips),
        (-beat.pelvis[0], *beat.pelvis[1:]),
    )


ON_HIP = Hand((0.04, -0.07, 0), (-0.2, -0.8, 0.55), (-1, 0, -0.2), "flat", "waist", (1, 0, -0.3))
HANGING = Hand((0.2, -0.95, 0.08))
