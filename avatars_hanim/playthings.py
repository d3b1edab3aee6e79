"""The looks of loose bodies. Each stands on its origin, as a prop does."""

from collections.abc import Callable
from functools import cache

import numpy as np

from avatars_hanim.modelling.part import Part, darker, rigid_figure
from avatars_hanim.modelling.shapes import ball, box, cushion, lathe, rod
from avatars_hanim.props import prop_figure
from character_data import Figure
from character_data.rotations import X_AXIS, from_axis_angle
from network_layer.kinds.bodies import GATE, GATE_M, SEE_SAW, SEE_SAW_M, SORTS

_BRIGHT = (0xE5483C, 0x3F8FDD, 0xFAC748, 0x2E9C98, 0x8E63D6, 0xF57A24)
_WHITE, _IRON, _GOLD = 0xF8F4EA, 0x33424A, 0xFAC748


def _skittle(colour: int) -> list[Part]:
    outline = [(0, 0), (0.11, 0), (0.155, 0.12), (0.18, 0.27), (0.18, 0.38), (0.15, 0.52)]
    outline += [(0.1, 0.65), (0.08, 0.72), (0.072, 0.78), (0.073, 0.84), (0.085, 0.92)]
    outline += [(0.103, 1.02), (0.09, 1.1), (0.05, 1.14), (0, 1.15)]
    body = lathe(outline, _WHITE, 14)
    y = body.middles[:, 1]
    bands = ((y > 0.27) & (y < 0.52)) | ((y > 0.65) & (y < 0.72)) | ((y > 0.78) & (y < 0.84))
    return [body.painted(bands, colour).polished()]


def _giant_ball(_: int) -> list[Part]:
    sphere = ball((0, 0, 0), 1.0, _WHITE, 36)
    x, y, z = sphere.middles.T
    gores, caps = np.floor(np.arctan2(x, z) / np.pi * 3) % 6, np.abs(y) > 0.96
    parts = [sphere.only(caps)]
    for number, colour in enumerate((_BRIGHT[0], _WHITE, _BRIGHT[1], _GOLD, _BRIGHT[3], _WHITE)):
        parts.append(sphere.only((gores == number) & ~caps).tinted(colour, 1.0))
    tilt = from_axis_angle(X_AXIS, -0.7)
    return [part.turned(tilt).moved((0, 1.0, 0)).polished() for part in parts]


def _barrel(colour: int) -> list[Part]:
    heights_m = (0, 0.12, 0.2, 0.38, 0.52, 0.7, 0.78, 0.9)
    staves = [(0.335 - 0.2 * (y - 0.45) ** 2, y) for y in heights_m]
    body = lathe(staves, colour, 16)
    off_m = np.abs(body.middles[:, 1] - 0.45)
    ends = lathe([(0, 0), staves[0]], _WHITE, 16), lathe([staves[-1], (0, 0.9)], _WHITE, 16)
    return [body.painted((off_m > 0.25) & (off_m < 0.33), _WHITE).polished(), *ends]


def _present(colour: int) -> list[Part]:
    bands = [
        box((0, 0.3, 0), half_m, _WHITE) for half_m in ((0.05, 0.304, 0.304), (0.305, 0.305, 0.05))
    ]
    bow = [ball((x, 0.61, 0), (0.09, 0.035, 0.06), _WHITE, 8) for x in (-0.08, 0.08)]
    return [part.polished() for part in (box((0, 0.3, 0), (0.3, 0.3, 0.3), colour), *bands, *bow)]


def _plank(_: int) -> list[Part]:
    (across_m, thick_m, along_m), y = SEE_SAW_M, SORTS[SEE_SAW].centre_m
    parts, count = [], 12
    for n in range(count):
        z = along_m * ((2 * n + 1) / count - 1)
        colour = (*_BRIGHT[:1], _BRIGHT[5], _GOLD, _BRIGHT[3], _BRIGHT[1], _BRIGHT[4])[n % 6]
        parts.append(box((0, y, z), (across_m, thick_m, along_m / count - 0.012), colour))
    parts.append(box((0, y - 0.02, 0), (across_m - 0.02, thick_m - 0.01, along_m - 0.02), _IRON))
    for x in (-across_m, across_m):
        parts.append(rod((x, y + 0.05, -along_m), (x, y + 0.05, along_m), 0.09, _WHITE))
        parts += [ball((x, y + 0.08, z), 0.17, _BRIGHT[0]) for z in (-along_m, along_m)]
    return [part.polished() for part in parts]


def _trestle(_: int) -> list[Part]:
    x, y = SEE_SAW_M[0] + 0.28, SORTS[SEE_SAW].centre_m
    parts = [rod((-x, y - 0.22, 0), (x, y - 0.22, 0), 0.2, _IRON, 12)]
    for side in (-x, x):
        parts += [rod((side, y, 0), (side, -0.05, z), 0.08, _BRIGHT[0]) for z in (-0.6, 0.6)]
        parts += [ball((side, y, 0), (0.12, 0.26, 0.26), _GOLD, 14)]
        parts += [rod((side, y, 0), (side, 2.3, 0), 0.035, _WHITE)]
        parts += [ball((side, 2.45, 0), 0.2, _BRIGHT[0], 12)]
    return [part.polished() for part in parts]


def _gate(_: int) -> list[Part]:
    y, count = SORTS[GATE].centre_m, 5
    half_m = (GATE_M - 0.2) / count / 2
    pads = [
        cushion(
            (0.2 + half_m * (2 * n + 1), y, 0), (half_m, 0.3, 0.08), (_BRIGHT[0], _WHITE)[n % 2]
        )
        for n in range(count)
    ]
    return [*pads, rod((0, y, 0), (GATE_M - 0.1, y, 0), 0.04, _IRON)]


def _gatepost(_: int) -> list[Part]:
    outline = [(0.2, 0), (0.18, 0.3), (0.1, 0.36), (0.1, 1.3), (0, 1.3)]
    return [lathe(outline, darker(_BRIGHT[3], 0.1), 12), ball((0, 1.4, 0), 0.16, _GOLD).polished()]


_OWN: dict[str, Callable[[int], list[Part]]] = {
    "skittle": _skittle,
    "giant ball": _giant_ball,
    "barrel": _barrel,
    "present": _present,
    SEE_SAW: _plank,
    GATE: _gate,
}
_STANDS = {SEE_SAW: _trestle, GATE: _gatepost}
_COLOURED = {"skittle": 3, "barrel": 4, "present": 6}  # Each colour is a draw call.


def colour_of(sort: str, colour: int) -> int:
    """The least that looks the same."""
    return colour % _COLOURED.get(sort, 1)


@cache
def body_figure(sort: str, colour: int = 0) -> Figure:
    if sort not in _OWN:
        return prop_figure(sort)
    return rigid_figure(sort, _OWN[sort](_BRIGHT[colour_of(sort, colour)]))


@cache
def stand_figure(sort: str) -> Figure:
    """What a hinged body turns on."""
    return rigid_figure(f"{sort} stand", _STANDS[sort](0))
