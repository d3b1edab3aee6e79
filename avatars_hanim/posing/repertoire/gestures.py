"""The built-in gestures. Each winds up before it acts, and settles before it ends.

One that takes one arm leaves the back alone, so that a rider's other hand stays on the bar.
"""

from collections.abc import Mapping

from avatars_hanim.posing.repertoire.directions import (
    AHEAD,
    HANGING,
    IN,
    UP,
    Beat,
    Foot,
    Hand,
    flipped,
)
from avatars_hanim.posing.repertoire.scripts import Script
from avatars_hanim.posing.sketch import Sketch

_STILL = Beat()
_APART = (Foot((0.04, 0, 0), 10),) * 2
_RISING = Hand((0.2, -0.5, 0.55))


def _script(*steps: tuple[float, Beat]) -> Script:
    """Each beat comes so many seconds after the last. It starts and ends standing."""
    beats, at_s = [(0.0, _STILL)], 0.0
    for after_s, beat in steps:
        at_s = round(at_s + after_s, 3)
        beats.append((at_s, beat))
    return Script(*beats)


def _both(hand: Hand, beat: Beat = _STILL) -> Beat:
    return beat._replace(left=hand, right=hand)


def _wave() -> Script:
    elbow, head = (0.6, -1, 0.1), (-3, -4, -6)
    out = Beat(right=Hand((0.72, 0.42, 0.3), (0.6, 1, 0), AHEAD, "open", elbow=elbow), head=head)
    back = Beat(right=Hand((0.42, 0.5, 0.34), (-0.3, 1, 0), AHEAD, "open", elbow=elbow), head=head)
    passing = Beat(right=Hand((0.45, -0.25, 0.55), elbow=elbow), head=(2, 0, -2))
    swings = [(0.24, out), (0.24, back)] * 3
    return _script((0.3, passing), (0.26, back), *swings, (0.34, passing), (0.4, _STILL))


def _bow() -> Script:
    heart = Hand((-0.04, -0.08, 0.05), (-1, 0.25, 0), (0, 0, -1), "flat", "chest")
    tall = Beat(Hand((0.35, -0.88, 0.1)), Hand((0.25, -0.42, 0.6)), (-8, 0, 0), (-7, 0, 0), _APART)
    swept = Hand((0.62, -0.7, -0.3), shape="open")
    low = Beat(swept, heart, (2, 0, 0), (18, 0, 0), _APART, (36, 0, 0), (0, -0.02, -0.13))
    lower = low._replace(head=(8, 0, 0), back=(22, 0, 0))
    risen = Beat(HANGING, heart, (-4, 0, 0), (-2, 0, 0), _APART)
    return _script((0.5, tall), (0.7, low), (0.5, lower), (0.75, risen), (0.55, _STILL))


def _clap() -> Script:
    elbow = (0.7, -1, -0.2)
    wide = Hand((0.26, 0.0, 0.36), (0.15, 0.6, 0.8), IN, "open", "chest", elbow)
    met = Hand((0.026, 0.04, 0.38), (0, 0.65, 0.75), IN, "flat", "chest", elbow)
    apart = _both(wide._replace(at=(0.18, 0.04, 0.37)), Beat(head=(-4, 0, 3)))
    together = _both(met, Beat(head=(-1, 0, 3)))
    claps = [(0.12, together), (0.19, apart)] * 5
    return _script((0.45, _both(wide, Beat(head=(-5, 0, 0)))), *claps, (0.55, _STILL))


def _point() -> Script:
    drawn = Hand((0.15, -0.05, 0.42), (0, 0.8, 0.6), (-1, -0.2, 0.3), "point")
    far = Hand((0.9, 0.24, 0.46), (0.88, 0.22, 0.44), (-0.4, -0.6, 0.9), "point")
    held = far._replace(at=(0.87, 0.17, 0.44))
    return _script(
        (0.42, Beat(right=drawn, head=(0, -25, 0))),
        (0.26, Beat(right=far, head=(-4, -50, 0))),
        (0.2, Beat(right=held, head=(-2, -47, 0))),
        (0.45, Beat(right=held, head=(-2, -45, 0))),
        (0.35, Beat(right=held, head=(2, 0, -5))),  # a look back, to see that it was understood
        (0.4, Beat(right=held, head=(5, 0, -5))),
        (0.7, _STILL),
    )


def _beckon() -> Script:
    elbow = (0.3, -1, 0)
    far = Hand((0.5, -0.3, 0.72), (0.5, 0, 0.9), UP, "flat", elbow=elbow)
    near = Hand((0.28, 0.08, 0.42), (-0.3, 0.85, -0.4), (-0.5, -0.5, -0.7), elbow=elbow)
    away, here = Beat(right=far, head=(4, 0, -3)), Beat(right=near, head=(-6, 5, -7))
    return _script((0.55, away), *[(0.3, here), (0.34, away)] * 2, (0.3, here), (0.7, _STILL))


def _cheer() -> Script:
    wound = _both(Hand((0.15, -0.25, 0.42), shape="fist"), Beat(head=(12, 0, 0), back=(9, 0, 0)))
    high = _both(Hand((0.42, 0.98, 0.15), shape="fist"), Beat(head=(-18, 0, 0), back=(-10, 0, 0)))
    pumped = Hand((0.46, 0.56, 0.25), shape="fist", elbow=(1, -0.5, 0.3))
    low = _both(pumped, Beat(head=(-8, 0, 0), back=(-3, 0, 0)))
    pumps = [(0.24, low), (0.2, high)] * 2
    return _script(
        (0.42, wound), (0.28, high), *pumps, (0.3, high), (0.45, _both(_RISING)), (0.4, _STILL)
    )


def _shrug() -> Script:
    hand = Hand((0.4, -0.2, 0.38), (0.8, 0.2, 0.6), UP, "open", "shoulder", (0, -1, -0.3), 30)
    up = _both(hand, Beat(head=(-3, 0, 12)))
    held = _both(hand._replace(at=(0.44, -0.23, 0.37), shrug_deg=27), Beat(head=(-2, 4, 14)))
    start = _both(Hand((0.2, -0.8, 0.35)), Beat(head=(4, 0, 0)))
    return _script((0.3, start), (0.3, up), (0.6, held), (0.6, _STILL))


def _nod() -> Script:
    pitches = ((0.25, -9), (0.22, 22), (0.22, -5), (0.22, 18), (0.24, -2), (0.22, 8))
    return _script(*((s, Beat(head=(deg, 0, 0))) for s, deg in pitches), (0.3, _STILL))


def _shake() -> Script:
    yaws = ((0.25, 16), (0.26, -30), (0.26, 28), (0.26, -22), (0.24, 12))
    return _script(*((s, Beat(head=(5, deg, 0))) for s, deg in yaws), (0.32, _STILL))


def _thumbs_up() -> Script:
    elbow = (0.4, -1, -0.2)
    drawn = Hand((0.3, -0.25, 0.4), (-0.1, 0.5, 1), IN, "fist", elbow=elbow)
    far = Hand((0.45, 0.02, 0.7), (-0.1, 0.2, 1), IN, "thumbs up", elbow=elbow)
    held = Beat(right=far._replace(at=(0.43, -0.04, 0.63)), head=(2, 0, -7))
    return _script(
        (0.42, Beat(right=drawn, head=(-5, 0, 0))),
        (0.22, Beat(right=far, head=(8, 0, -5))),
        (0.2, held),
        (0.8, held._replace(head=(0, 0, -8))),
        (0.65, _STILL),
    )


def _jump() -> Script:
    ready = _both(Hand((0.2, -0.85, 0.35)), Beat(feet=_APART))
    crouch = Beat(None, None, (-20, 0, 0), (12, 0, 0), _APART, (26, 0, 0), (0, -0.26, -0.14))
    toes = (Foot((0.04, 0, 0), 10, 35),) * 2
    rising = _both(
        Hand((0.25, -0.2, 0.85)), Beat(back=(-3, 0, 0), feet=toes, pelvis=(0, 0.1, 0.03))
    )
    tucked = (Foot((0.1, 0.6, -0.12), tiptoe_deg=35, loose=True),) * 2
    high = Beat(None, None, (-14, 0, 0), (-10, 0, 0), tucked, pelvis=(0, 0.45, 0.02))
    falling = _both(Hand((0.75, 0.4, 0.35), shape="open"), rising)
    landed = crouch._replace(head=(-8, 0, 0), hips=(18, 0, 0), pelvis=(0, -0.22, -0.1))
    return _script(
        (0.35, ready),
        (0.35, _both(Hand((0.2, -0.85, -0.35)), crouch)),
        (0.22, rising),
        (0.25, _both(Hand((0.5, 0.92, 0.15), shape="open"), high)),
        (0.25, falling),
        (0.2, _both(Hand((0.4, -0.5, 0.6)), landed)),
        (0.4, _both(HANGING, Beat(feet=_APART))),
        (0.3, _STILL),
    )


def _dance() -> Script:
    wide = (Foot((0.1, 0, 0), 16),) * 2
    guard = Hand((0.22, -0.28, 0.48), shape="fist")
    dip = _both(guard, Beat(head=(6, 0, 0), back=(6, 0, 0), feet=wide, pelvis=(0, -0.13, -0.04)))
    lifted = (wide[0], Foot((0.1, 0, 0), 16, 22))
    swing = Beat(
        Hand((0.5, -0.1, 0.4), shape="fist"),
        Hand((-0.15, -0.35, 0.52), shape="fist"),
        (0, 8, -8),
        (0, 14, -13),
        lifted,
        (0, 6, 7),
        (0.12, -0.03, 0),
    )
    sky = swing._replace(
        left=Hand((0.55, 0.85, 0.2), shape="point"),
        right=Hand((0.3, -0.6, 0.25), shape="fist"),
        head=(-14, 22, 0),
        back=(-6, 8, -4),
    )
    # It steps out one foot at a time, so that neither slides.
    lift = Foot((0.06, 0.07, 0.02), 12, 10)
    step_out = _both(_RISING, Beat(feet=(Foot(), lift), pelvis=(0.05, -0.03, 0)))
    step_on = _both(guard, Beat(feet=(lift, wide[1]), pelvis=(-0.06, -0.04, 0)))
    astride = _both(guard, Beat(feet=(Foot(), wide[1]), pelvis=(0, -0.06, 0)))
    bars = [
        step
        for move in (swing, flipped(swing), sky, flipped(sky))
        for step in ((0.3, move), (0.3, dip))
    ]
    return _script(
        (0.35, step_out),
        (0.18, astride),
        (0.18, step_on),
        (0.22, dip),
        *bars,
        (0.24, step_on),
        (0.18, astride),
        (0.18, step_out),
        (0.35, _STILL),
    )


GESTURES: Mapping[str, Sketch] = {
    "wave": _wave(),
    "bow": _bow(),
    "clap": _clap(),
    "point the way": _point(),
    "beckon": _beckon(),
    "cheer": _cheer(),
    "shrug": _shrug(),
    "nod": _nod(),
    "shake the head": _shake(),
    "thumbs up": _thumbs_up(),
    "jump": _jump(),
    "dance": _dance(),
}
