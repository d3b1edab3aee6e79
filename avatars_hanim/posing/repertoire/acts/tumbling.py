"""The acrobat's tricks. Each ends on its feet, with arms flung up for the applause."""

from collections.abc import Mapping

from avatars_hanim.posing.repertoire.acts.stunts import Moment, Stunt, leg
from avatars_hanim.posing.repertoire.directions import (
    AHEAD,
    BEHIND,
    HANGING,
    UP,
    Beat,
    Foot,
    Hand,
    flipped,
)
from avatars_hanim.posing.sketch import Sketch
from avatars_hanim.posing.solving.floats import ZERO, Vec

_SIDEWAYS = Hand((0.98, 0.0, 0.15), shape="open")
_FLUNG = Hand((0.6, 0.8, 0.08), (0.6, 0.8, 0), AHEAD, "open")
_PROPPING = Hand((0.3, 1.3, 0.2), BEHIND, UP, "open", shrug_deg=25)
_SPOKE = _PROPPING._replace(at=(0.5, 1.25, 0.2))
_STRAIGHT, _POINTED = leg(out_deg=2), leg(toes=40)


def _shape(arms: Hand, left: Foot, right: Foot | None = None, back: Vec = ZERO) -> Beat:
    return Beat(arms, arms, (-8, 0, 0), back, (left, right or left))


_STANDING = _shape(HANGING, _STRAIGHT)
_READY = (Moment(0.0, _STANDING), Moment(0.3, _shape(_SIDEWAYS, _STRAIGHT)))
_PRESENTED = _shape(_FLUNG, _STRAIGHT, back=(-10, 0, 0))


def _finish(turn: Vec = ZERO) -> tuple[Moment, ...]:
    return (
        *(Moment(0.45, _PRESENTED, turn), Moment(0.5, _PRESENTED, turn)),
        *(Moment(0.3, _shape(_SIDEWAYS, _STRAIGHT), turn), Moment(0.3, _STANDING, turn)),
    )


def _cartwheels() -> Stunt:
    """One to its left, and one back."""
    star, wheel = _shape(_FLUNG, leg(out_deg=20)), _shape(_SPOKE, leg(out_deg=45, toes=25))
    lunge = _shape(_SPOKE, leg(out_deg=45, reach=0.9), leg(out_deg=35, toes=25), (0, 0, -28))
    turns = [(lunge, -62), (lunge, -118), (wheel, -180)]
    turns += [(flipped(lunge), -242), (flipped(lunge), -298)]
    there = [Moment(0.24, shape, (0, 0, deg)) for shape, deg in turns]
    return Stunt(
        *(*_READY, Moment(0.35, star), Moment(0.15, star), *there),
        *(Moment(0.35, star, (0, 0, -360)), Moment(0.3, star, (0, 0, -360))),
        *(*reversed(there), Moment(0.35, star), *_finish()),
    )


def _handstand() -> Stunt:
    """It kicks up, splits its legs, and steps down."""
    reaching = _shape(_PROPPING, _STRAIGHT)
    lever = Moment(0.5, _shape(_PROPPING, leg(70), leg(-10, toes=35), (10, 0, 0)), (70, 0, 0))
    kick = Moment(0.35, _shape(_PROPPING, leg(118), leg(-20, toes=35), (30, 0, 0)), (122, 0, 0))
    upright, over = _shape(_PROPPING, _POINTED, back=(-6, 0, 0)), (176, 0, 0)
    split = _shape(_PROPPING, leg(out_deg=45, toes=40))
    return Stunt(
        *(*_READY, Moment(0.35, reaching), lever, kick, Moment(0.55, upright, over)),
        *(Moment(0.5, upright, over), Moment(0.6, split, over), Moment(0.6, upright, over)),
        *(kick._replace(after_s=0.6), lever._replace(after_s=0.35), *_finish()),
    )


def _flip(turns: int, aloft_s: float) -> Stunt:
    """Backwards, and tucked."""
    crouched, end_deg = leg(45, 4, 0.72, -30), -360 * turns
    crouch = _shape(Hand((0.2, -0.7, -0.6)), crouched, back=(15, 0, 0))
    rising = _shape(Hand((0.25, 0.85, 0.45), shape="open"), _POINTED, back=(-12, 0, 0))
    tuck = _shape(Hand((0.1, -0.45, 0.6), shape="fist"), leg(62, 6, 0.42, 30), back=(30, 0, 0))
    landing = _shape(Hand((0.4, -0.2, 0.85), shape="open"), leg(18, 4, 0.96), back=(10, 0, 0))
    landed = landing._replace(feet=(crouched, crouched))
    return Stunt(
        *(*_READY, Moment(0.35, _PRESENTED), Moment(0.45, crouch, (35, 0, 0))),
        Moment(0.25, rising, (-8, 0, 0)),
        Moment(0.25, tuck, (-95, 0, 0), flies=True),
        Moment(aloft_s - 0.5, tuck, (end_deg + 105, 0, 0), flies=True),
        Moment(0.25, landing, (end_deg + 16, 0, 0), flies=True),
        Moment(0.2, landed, (end_deg + 32, 0, 0)),
        *_finish((end_deg, 0, 0)),
    )


TUMBLING: Mapping[str, Sketch] = {
    "cartwheel": _cartwheels(),
    "handstand": _handstand(),
    "flip": _flip(1, 0.85),
    "triple flip": _flip(3, 1.45),
}
