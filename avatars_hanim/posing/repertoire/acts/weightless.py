"""An astronaut's clips. Each begins and ends adrift, so that any may follow any."""

from collections.abc import Mapping

from avatars_hanim.posing.repertoire.acts.stunts import Moment, Stunt, leg
from avatars_hanim.posing.repertoire.directions import AHEAD, Beat, Hand, flipped
from avatars_hanim.posing.sketch import Sketch

_LOOSE, _WIDE = Hand((0.6, -0.35, 0.5)), Hand((0.9, 0.05, 0.25), shape="open")
_ADRIFT = Beat(_LOOSE, _WIDE, None, (6, 0, 0), (leg(28, 10, 0.82, 25), leg(-4, 12, 0.92, 30)))
_CURLED = Beat(_LOOSE, _LOOSE, None, (22, 0, 0), (leg(45, 10, 0.62, 30),) * 2)
_FLUNG = Hand((0.8, 0.55, 0.1), shape="open")
_STAR = Beat(_FLUNG, _FLUNG, None, (-6, 0, 0), (leg(0, 30, 0.97, 25),) * 2)
_LEANING = (10, 0, 12)


def _adrift(*moments: Moment) -> Stunt:
    return Stunt(Moment(0.0, _ADRIFT, _LEANING), *moments, floats=True)


def _wave() -> Stunt:
    hands = (
        Hand((0.8, 0.45, 0.3), (0.6, 1, 0), AHEAD, "open", elbow=(0.6, -1, 0.1)),
        Hand((0.42, 0.68, 0.34), (-0.3, 1, 0), AHEAD, "open", elbow=(0.6, -1, 0.1)),
    )
    swings = [Moment(0.5, _ADRIFT._replace(right=hand), (8, 0, -6)) for hand in hands]
    return _adrift(*swings * 3, Moment(1.0, _ADRIFT, _LEANING))


WEIGHTLESS: Mapping[str, Sketch] = {
    "drift": _adrift(Moment(4.0, flipped(_ADRIFT), (22, 12, -14)), Moment(4.0, _ADRIFT, _LEANING)),
    "somersault": _adrift(Moment(3.5, _CURLED, (190, 0, 0)), Moment(3.5, _ADRIFT, (370, 0, 12))),
    "slow tumble": _adrift(
        Moment(5.0, flipped(_ADRIFT), (25, 30, -25)),
        Moment(7.0, _CURLED, (190, 0, -10)),
        Moment(7.0, flipped(_ADRIFT), (345, -30, 30)),
        Moment(5.0, _ADRIFT, (370, 0, 12)),
    ),
    "star spin": _adrift(
        *(Moment(0.75, _STAR, (0, 0, 70)), Moment(1.5, _STAR, (0, 0, 310))),
        Moment(0.75, _ADRIFT, (10, 0, 372)),
    ),
    "space wave": _wave(),
}
