"""The built-in poses."""

from collections.abc import Mapping

from avatars_hanim.posing.repertoire.directions import (
    AHEAD,
    BEHIND,
    DOWN,
    IN,
    ON_HIP,
    OUT,
    UP,
    Beat,
    Foot,
    Hand,
)
from avatars_hanim.posing.repertoire.scripts import Script
from avatars_hanim.posing.sketch import Sketch


def _apart(legs: float, out_deg: float = 15.0) -> tuple[Foot, Foot]:
    return (Foot((legs, 0, 0), out_deg),) * 2


def _even(hand: Hand, beat: Beat) -> Beat:
    return beat._replace(left=hand, right=hand)


_POSES = {
    "star": _even(
        Hand((0.8, 0.66, 0.05), (0.75, 0.66, 0), AHEAD, "open"),
        Beat(head=(-8, 0, 0), back=(-5, 0, 0), feet=_apart(0.4, 22)),
    ),
    "hero": _even(ON_HIP, Beat(head=(-8, -18, 0), back=(-12, 0, 0), feet=_apart(0.18))),
    "strong": _even(
        Hand((0.5, 0.42, 0.08), (-0.6, 0.8, 0), (-0.8, -0.6, 0.1), "fist", elbow=(1, -0.7, 0)),
        Beat(head=(0, -15, 0), back=(-6, 0, 0), feet=_apart(0.24, 28), pelvis=(0, -0.1, 0)),
    ),
    "hooray": Beat(
        Hand((0.45, 0.95, 0.12), shape="fist"),
        Hand((0.5, 0.92, 0.12), shape="fist"),
        head=(-18, 0, 5),
        back=(-14, 0, 0),
        feet=(
            Foot((0.16, 0.62, -0.42), tiptoe_deg=35, knee=(0.2, -0.6, 1), loose=True),
            Foot((0.12, 0.42, -0.36), tiptoe_deg=35, knee=(0.2, -0.3, 1), loose=True),
        ),
        pelvis=(0, 0.22, 0),
    ),
    "dancer": Beat(
        Hand((0.05, 0.92, 0.15), (-1, 0.45, 0), DOWN, elbow=OUT),
        Hand((0.93, -0.05, 0.2), (1, -0.15, 0.3), (0, -1, 0.4), elbow=(0, -0.3, -1)),
        head=(-8, -25, 8),
        back=(-8, 0, 16),
        feet=(
            Foot((0.55, 0.17, 0.1), tiptoe_deg=50, knee=(0.7, 0.5, 0.7), loose=True),
            Foot((-0.06, 0, 0), 30, 30),
        ),
        hips=(0, 0, 4),
        pelvis=(-0.03, 0.1, 0.04),
    ),
    "disco": Beat(
        ON_HIP,
        Hand((0.58, 0.84, 0.15), (0.58, 0.8, 0.1), (-0.3, 0, 1), "point"),
        head=(-14, -30, -4),
        back=(-4, -6, -16),
        feet=(Foot((0.1, 0, 0), 15), Foot((0.26, 0, 0.06), 35, 28)),
        hips=(0, 0, 10),
        pelvis=(0.13, -0.02, 0),
    ),
    "thinker": Beat(
        Hand((-0.12, -0.3, 0.08), (-1, 0.05, 0.1), (0, 0.3, -1), of="chest"),
        Hand((0.05, -1.25, 0.95), (-0.2, 1, 0.1), (-0.4, 0, -1), "fist", "head", (0.1, -1, 0.3)),
        head=(2, -8, 10),
        back=(6, 0, -5),
        feet=(Foot(), Foot((0.06, 0, 0.14), 25)),
        hips=(0, 0, 4),
        pelvis=(0.05, 0, 0),
    ),
    "running": Beat(
        Hand((0.3, -0.55, -0.42), shape="fist", elbow=(0.3, 0.3, -1)),
        Hand((0.25, 0.08, 0.55), shape="fist", elbow=(0.2, -1, 0)),
        head=(-14, -6, 0),
        back=(6, 16, 0),
        feet=(
            Foot((0, 0.44, 0.42), tiptoe_deg=12, knee=(0, 0.6, 1), loose=True),
            Foot((-0.02, 0, -0.62), 0, 55),
        ),
        hips=(12, -6, 0),
    ),
    "crouch": _even(
        Hand((0, 0.12, 0.02), (-0.25, -0.45, 1), (0, -1, -0.45), of="knee", elbow=(1, -0.4, -0.3)),
        Beat(
            head=(-28, 0, 0),
            back=(16, 0, 0),
            feet=_apart(0.1, 22),
            hips=(20, 0, 0),
            pelvis=(0, -0.54, -0.18),
        ),
    ),
    "sitting": _even(
        Hand((0.2, 0.04, -0.25), (0.7, -0.1, -0.6), DOWN, "open", "floor", BEHIND),
        Beat(
            head=(18, 12, 6),
            back=(6, 0, 0),
            feet=(
                Foot((0.1, 0, 0.62), 14, -65, knee=UP),
                Foot((0.04, 0, 0.25), 8, knee=(0.15, 1, 0.3)),
            ),
            hips=(-36, 0, 0),
            pelvis=(0, -2, -0.33),
        ),
    ),
    "balancing": _even(
        Hand((1, 0.08, 0), (1, 0.2, 0), DOWN, "open"),
        Beat(
            head=(-35, 0, -4),
            back=(-22, 0, 6),
            feet=(
                Foot((-0.06, 0, 0)),
                Foot((0, 0.95, -1.1), tiptoe_deg=45, knee=DOWN, loose=True),
            ),
            hips=(58, 0, 0),
            pelvis=(0.03, 0, -0.05),
        ),
    ),
    "tree": _even(
        Hand((0.01, 0.02, 0.2), (0, 1, 0.3), IN, "flat", "chest", (1, -0.6, 0)),
        Beat(
            feet=(
                Foot((-0.06, 0, 0)),
                Foot((-0.02, 0.42, 0.03), tiptoe_deg=40, knee=(1, 0, 0.45), loose=True),
            ),
            back=(-3, 0, 5),
            hips=(0, -8, -5),
            pelvis=(0.05, 0, 0),
        ),
    ),
    "karate": Beat(
        Hand((-0.1, -0.1, 0.52), shape="fist", elbow=(0.3, -1, 0)),
        Hand((0.3, -0.3, 0.4), shape="fist", elbow=(0.3, -1, -0.4)),
        head=(0, 12, -18),
        back=(4, 10, -12),
        feet=(
            Foot((1.0, 0.95, 0.3), tiptoe_deg=-10, knee=(0, 0.6, 1), loose=True),
            Foot((-0.02, 0, 0), 40),
        ),
        hips=(6, 0, 36),
        pelvis=(0.02, -0.02, 0),
    ),
    "surfer": Beat(
        Hand((0.92, -0.05, 0.25), (1, 0.15, 0.2), DOWN, "open"),
        Hand((0.82, 0.12, -0.05), (1, 0.1, 0), DOWN, "open", elbow=(0, -0.6, -1)),
        head=(-20, 10, 0),
        back=(10, 14, -8),
        feet=(Foot((0.33, 0, 0.04), 40), Foot((0.27, 0, -0.02), 12)),
        hips=(18, 6, 0),
        pelvis=(0.05, -0.25, -0.13),
    ),
    "flying": Beat(
        Hand((0.15, 1.08, 0.12), shape="fist"),
        Hand((0.4, -0.55, -0.1), shape="fist"),
        head=(-30, -22, 0),
        back=(-20, 0, -4),
        feet=(
            Foot((-0.6, 0.4, -0.8), tiptoe_deg=45, knee=(0.6, -0.8, 0.6), loose=True),
            Foot((0.45, 0.62, -0.42), tiptoe_deg=45, knee=(-0.6, -0.4, 0.7), loose=True),
        ),
        hips=(52, 40, 0),
        pelvis=(0, 0.05, 0),
    ),
    "monster": _even(
        Hand((0.45, 0.55, 0.22), (0, 1, 0.15), (0, -0.15, 1), "claw", elbow=(1, -0.7, 0.1)),
        Beat(
            head=(-26, 0, 10),
            back=(18, 0, 0),
            feet=_apart(0.26, 32),
            hips=(12, 0, 0),
            pelvis=(0, -0.22, -0.1),
        ),
    ),
    "explorer": Beat(
        ON_HIP,
        Hand((0.2, 0.5, 1.35), (-1, 0.1, 0.3), (0, -1, 0.1), "flat", "head", (1, -0.2, 0.1)),
        head=(-18, -14, 0),
        back=(4, -12, 0),
        feet=(Foot((0.08, 0, 0.3), 18), Foot((0.06, 0, -0.3), 20, 18)),
        hips=(10, 8, 0),
        pelvis=(0.03, -0.06, 0.08),
    ),
    "ta-da": Beat(
        Hand((0.82, 0.55, 0.15), (0.85, 0.45, 0.1), (-0.3, 0.6, 0.8), "open"),
        Hand((0.85, -0.38, 0.25), (0.9, -0.25, 0.2), (0, 0.6, 0.8), "open"),
        head=(-8, 0, 8),
        back=(-10, 0, 4),
        feet=(
            Foot((0.08, 0, 0.45), 12),
            Foot((0, 0, -0.52), 0, 62, knee=(0, -0.6, 1)),
        ),
        pelvis=(0, -0.5, 0.02),
    ),
    "peace": Beat(
        ON_HIP,
        Hand((0.36, 0.2, 0.4), (0.15, 1, 0), AHEAD, "peace", elbow=(0.4, -1, 0.2)),
        head=(0, 0, 14),
        back=(0, 0, -8),
        feet=(Foot((0.02, 0, 0)), Foot((0.16, 0, 0.2), 30, -25)),
        hips=(0, 0, 7),
        pelvis=(0.08, 0, 0),
    ),
    "robot": Beat(
        Hand((0.52, 0.48, 0.02), UP, AHEAD, "flat", elbow=(1, -1, 0)),
        Hand((0.52, -0.48, 0.04), DOWN, BEHIND, "flat", elbow=(1, 1, 0)),
        head=(0, -30, 0),
        feet=_apart(0.1, 0),
        pelvis=(0, -0.04, 0),
    ),
}
POSES: Mapping[str, Sketch] = {name: Script((0.0, beat)) for name, beat in _POSES.items()}
