"""Shapes for either hand. Thumbs differ too much for fixed angles, so a thumb reaches."""

from math import radians
from typing import NamedTuple
from weakref import WeakKeyDictionary

from avatars_hanim.posing.anatomy import Anatomy, anatomy_of
from avatars_hanim.posing.sketch import Posed
from avatars_hanim.posing.solving.descent import Descent, Goal
from avatars_hanim.posing.solving.floats import Quat, Vec, add, between, length, sub, turned
from avatars_hanim.posing.solving.frames import Frames
from character_data import Figure
from character_data.hanim import FINGER, THUMB

_TIP = 0.95  # the last bone of a digit, as a part of the one before it

Finger = tuple[float, float, float, float]  # degrees: spread towards the thumb, and three curls


class _Shape(NamedTuple):
    fingers: tuple[Finger, Finger, Finger, Finger]  # from the index finger
    thumb: tuple[Vec, Vec, Vec]  # degrees about X, Y and Z, for the left
    holds: int | None = None  # the finger that the thumb lies across
    meets: int | None = None  # the finger whose tip the thumb's tip touches


_STRAIGHT, _CURLED = (0, 0, 0, 0), (0, 85, 100, 55)
_TUCKED = ((5, 0, -35), (25, 0, -10), (35, 0, -10))
_OPPOSED = ((0, -20, -35), (5, 0, -5), (15, 0, -10))
_SHAPES = {
    "open": _Shape(
        ((8, 0, 0, 0), _STRAIGHT, (-6, 0, 0, 0), (-13, 0, 0, 0)),
        ((-15, 0, 5), (0, 0, 0), (-8, 0, 0)),
    ),
    "relaxed": _Shape(
        ((1, 12, 18, 10), (0, 17, 25, 13), (0, 21, 30, 15), (-1, 25, 33, 17)),
        ((5, 0, -14), (6, 0, 0), (10, 0, 0)),
    ),
    "flat": _Shape(
        ((-4, 3, 2, 0), (0, 3, 2, 0), (3, 3, 2, 0), (8, 3, 2, 0)),
        ((18, 0, 5), (8, 0, 0), (0, 0, 0)),
    ),
    "fist": _Shape((_CURLED,) * 4, _TUCKED, holds=3),
    "point": _Shape((_STRAIGHT, _CURLED, _CURLED, _CURLED), _TUCKED, holds=3),
    "thumbs up": _Shape((_CURLED,) * 4, ((-35, 0, 0), (-10, 0, 0), (-18, 0, 0))),
    "peace": _Shape(((14, 0, 0, 0), (-12, 0, 0, 0), _CURLED, _CURLED), _TUCKED, holds=4),
    "OK": _Shape(
        ((2, 42, 55, 35), (0, 16, 14, 6), (-7, 4, 8, 4), (-16, -6, 4, 2)), _OPPOSED, meets=2
    ),
    "claw": _Shape(
        ((12, -10, 55, 45), (2, -10, 55, 45), (-8, -10, 55, 45), (-18, -10, 55, 45)),
        ((-20, 0, -20), (10, 0, -10), (40, 0, -20)),
    ),
    "pinch": _Shape(
        ((0, 52, 35, 15), (0, 70, 90, 45), (0, 76, 95, 50), _CURLED), _OPPOSED, meets=2
    ),
}
HAND_SHAPES = tuple(_SHAPES)
_MADE: WeakKeyDictionary[Figure, dict[tuple[str, str], dict[str, Quat]]] = WeakKeyDictionary()


def hand_shape(figure: Figure, side: str, name: str) -> dict[str, Quat]:
    """The joints of the digits on the side "l" or "r": none, if the figure has no fingers."""
    if name not in _SHAPES or side not in ("l", "r"):
        raise ValueError(
            f'a hand is "l" or "r", and one of {", ".join(_SHAPES)}; not {side!r} and {name!r}'
        )
    made = _MADE.setdefault(figure, {})
    if (side, name) not in made:
        made[side, name] = _shaped(anatomy_of(figure), side, _SHAPES[name])
    return dict(made[side, name])


def _shaped(anatomy: Anatomy, side: str, shape: _Shape) -> dict[str, Quat]:
    frames, sign = Frames(anatomy, Posed({})), 1.0 if side == "l" else -1.0
    degrees = {1: shape.thumb}
    for digit, (spread, knuckle, middle, last) in enumerate(shape.fingers, 2):
        degrees[digit] = ((-spread, 0, -knuckle), (0, 0, -middle), (0, 0, -last))
    digits: dict[int, list[int]] = {}
    for digit, angles in degrees.items():
        for name, (x, y, z) in zip(THUMB if digit == 1 else FINGER, angles, strict=True):
            if (joint := anatomy.index.get(f"{side}_{name}_{digit}")) is not None:
                frames.bend(joint, (radians(x), radians(y) * sign, radians(z) * sign))
                digits.setdefault(digit, []).append(joint)
    thumb, finger = digits.get(1, []), digits.get(shape.holds or shape.meets or 0, [])
    if len(thumb) > 1 and len(finger) > 1:
        if shape.meets:
            _meet(frames, thumb, finger)
        else:
            start, end = (anatomy.centres[joint] for joint in finger[-2:])
            back = add(between(start, end, 0.5), (sign, 0.0, 0.3), 0.75 * length(sub(end, start)))
            _touch(frames, thumb, frames.carried(finger[-2], back))
    return {anatomy.names[joint]: frames.rotations[joint] for joint in frames.angles}


def _meet(frames: Frames, thumb: list[int], finger: list[int]) -> None:
    """Each goes to the other in turn, and stops a little short, since tips are round."""
    for mover, other in ((thumb, finger), (finger, thumb)) * 2:
        tip = _tip(frames.anatomy, other)
        beyond = turned(frames.of(other[-1])[0], sub(tip, frames.anatomy.centres[other[-1]]))
        _touch(frames, mover, add(frames.carried(other[-1], tip), beyond, 0.05))


def _touch(frames: Frames, digit: list[int], place: Vec) -> None:
    goal = Goal(digit[-1], place, grip=_tip(frames.anatomy, digit))
    Descent(frames, dict.fromkeys(digit, (1.0, 0.3, 1.0))).towards([goal], rounds=10)


def _tip(anatomy: Anatomy, digit: list[int]) -> Vec:
    before, last = (anatomy.centres[joint] for joint in digit[-2:])
    return add(last, sub(last, before), _TIP)
