"""The things that an operator can put in the park. Each stands on its origin and faces +Z."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from avatars_hanim.modelling.part import Part, darker, joined, rigid_figure
from avatars_hanim.modelling.shapes import ball, box, cushion, hoop, lathe, rod, sheet, tube
from character_data import Figure
from character_data.rotations import X_AXIS, Y_AXIS, Z_AXIS, from_axis_angle

_RED, _GOLD, _TEAL, _BLUE, _ORANGE = 0xE5483C, 0xFAC748, 0x2E9C98, 0x3F8FDD, 0xF57A24
_WHITE, _IRON, _WOOD, _LEAF, _PINK = 0xF8F4EA, 0x33424A, 0xBC8650, 0x4F9447, 0xF58FB0


def _round(parts: Iterable[Part], count: int) -> list[Part]:
    turns = [from_axis_angle(Y_AXIS, math.tau * n / count) for n in range(count)]
    return [part.turned(turn) for part in parts for turn in turns]


def _gores(part: Part, colour: int, count: int) -> Part:
    """Every other one of `count` wedges."""
    x, _, z = part.middles.T
    return part.painted(np.floor(np.arctan2(x, z) / math.tau * count) % 2 == 0, colour)


def _bench() -> list[Part]:
    parts = [box((0, 0.45, z), (0.85, 0.02, 0.06), _TEAL) for z in (-0.12, 0.02, 0.16)]
    parts += [box((0, y, -0.1 - 0.2 * y), (0.85, 0.055, 0.02), _TEAL) for y in (0.6, 0.73, 0.86)]
    for x in (-0.78, 0.78):
        arm = [(x, 0, 0.22), (x, 0.56, 0.2), (x, 0.65, 0.13), (x, 0.66, -0.26)]
        parts += [tube(arm, 0.025, _IRON), rod((x, 0.41, 0.2), (x, 0.41, -0.22), 0.025, _IRON)]
        parts.append(tube([(x, 0, -0.32), (x, 0.42, -0.22), (x, 0.9, -0.32)], 0.025, _IRON))
    return parts


def _balloons() -> list[Part]:
    parts = [lathe([(0, 0), (0.09, 0), (0.07, 0.1), (0, 0.13)], _IRON)]
    outline = [(0, -0.29), (0.025, -0.29), (0.012, -0.26), (0.1, -0.18), (0.175, -0.06)]
    outline += [(0.2 * math.cos(a), 0.04 + 0.2 * math.sin(a)) for a in np.linspace(0, np.pi / 2, 6)]
    for n, colour in enumerate((_RED, _GOLD, _RED, _BLUE, _RED, _TEAL, _RED)):
        out_m = 0.36 * bool(n)
        top = np.array(
            [out_m * math.sin(1.05 * n), 2.3 - out_m - n % 2 * 0.24, out_m * math.cos(1.05 * n)]
        )
        parts.append(lathe(outline, colour, 14).moved(top).polished())
        parts.append(tube([(0, 0.1, 0), top - (0, 0.28, 0)], 0.004, _WHITE, 4))
    return parts


def _cone() -> list[Part]:
    body = lathe(
        [*((0.17 - 0.19 * y, y) for y in (0.03, 0.26, 0.4, 0.48, 0.56, 0.72)), (0, 0.73)],
        _ORANGE,
        16,
    )
    y = body.middles[:, 1]
    body = body.painted(((y > 0.26) & (y < 0.4)) | ((y > 0.48) & (y < 0.56)), _WHITE)
    return [body.polished(), box((0, 0.02, 0), (0.22, 0.02, 0.22), darker(_ORANGE, 0.15))]


def _ball() -> list[Part]:
    sphere = _gores(ball((0, 0, 0), 0.4, _RED, 24), _WHITE, 6)
    sphere = sphere.painted(np.abs(sphere.middles[:, 1]) > 0.385, _GOLD)
    return [sphere.turned(from_axis_angle(X_AXIS, 0.6)).moved((0, 0.4, 0)).polished()]


def _crate() -> list[Part]:
    batten = darker(_WOOD, 0.2)
    side = [box((0, y, 0.36), (0.36, 0.08, 0.012), _WOOD) for y in (0.145, 0.315, 0.485, 0.655)]
    side += [box((0, y, 0.38), (0.34, 0.045, 0.015), batten) for y in (0.045, 0.755)]
    brace = box((0, 0, 0), (0.46, 0.04, 0.01), batten).turned(from_axis_angle(Z_AXIS, np.pi / 4))
    side += [brace.moved((0, 0.4, 0.38)), box((0.36, 0.4, 0.36), (0.04, 0.402, 0.04), batten)]
    lid = [box((x, 0.78, 0), (0.085, 0.012, 0.36), _WOOD) for x in (-0.27, -0.09, 0.09, 0.27)]
    return [*_round(side, 4), *lid, box((0, 0.39, 0), (0.345, 0.38, 0.345), _IRON)]


def _flag() -> list[Part]:
    along, up = np.meshgrid(np.linspace(0, 1, 17), np.linspace(-1, 1, 6))
    y = 2.55 + 0.36 * up - 0.14 * along**2
    cloth = np.stack([1.15 * along, y, 0.13 * along**0.6 * np.sin(8 * along + 0.6 * up)], axis=-1)
    parts = [rod((0, 0.02, 0), (0, 3.0, 0), 0.025, _WHITE), ball((0, 3.04, 0), 0.06, _GOLD)]
    for sign in (1, -1):
        face = sheet(cloth, _PINK, (0, 0, sign))
        x, y, _ = face.middles.T
        parts.append(face.painted(np.abs(y - 2.55 + 0.14 * (x / 1.15) ** 2) < 0.072, _GOLD))
    return [*parts, lathe([(0, 0), (0.24, 0), (0.22, 0.06), (0.04, 0.14)], _IRON, 16)]


def _parasol() -> list[Part]:
    canopy = lathe([(1.25, 1.92), (1.25, 2.04), (0.9, 2.26), (0.45, 2.43), (0, 2.5)], _TEAL, 24)
    top = _gores(canopy, _WHITE, 12)
    under = Part(top.points - (0, 0.004, 0), -top.normals, top.colours, top.triangles[:, ::-1])
    foot = lathe([(0, 0), (0.28, 0), (0.26, 0.07), (0.04, 0.12)], _IRON, 16)
    pole = rod((0, 0.02, 0), (0, 2.56, 0), 0.028, _WOOD)
    return [top, under.shaded(0.08), foot, pole, ball((0, 2.6, 0), 0.05, _WOOD)]


def _flower_tub() -> list[Part]:
    outline = [(0, 0), (0.3, 0), (0.31, 0.02), (0.41, 0.42), (0.45, 0.43), (0.45, 0.5), (0.38, 0.5)]
    parts = [lathe(outline, _BLUE, 18).polished(), ball((0, 0.5, 0), (0.4, 0.22, 0.4), _LEAF)]
    for n in range(26):
        tilt, turn = 1.35 * math.sqrt(n / 26), from_axis_angle(Y_AXIS, 2.4 * n)
        petal = ball((0, 0, 0.04), (0.03, 0.014, 0.04), (_PINK, _WHITE, _RED)[n % 3], 4)
        flower = joined([*_round([petal], 5), ball((0, 0.012, 0), 0.022, _GOLD, 4)])
        flower = flower.turned(from_axis_angle(X_AXIS, 0.8 * tilt))
        at = (0, 0.52 + 0.27 * math.cos(tilt), 0.43 * math.sin(tilt))
        parts.append(flower.moved(at).turned(turn))
    return parts


def _present() -> list[Part]:
    purple = 0x8E63D6
    loop = hoop(0.1, 0.012, _GOLD, 12, 6, 3.5).scaled((1, 0.65, 1)).moved((0, 0, 0.11))
    loop = loop.turned(from_axis_angle(X_AXIS, -0.5)).moved((0, 0.6, 0))
    ribbon = [
        box((0, 0.24, 0), (0.05, 0.24, 0.306), _GOLD),
        box((0, 0.53, 0), (0.05, 0.066, 0.326), _GOLD),
    ]
    ribbon += [
        part.turned(from_axis_angle(Y_AXIS, np.pi / 2)).moved((0, 0.001, 0)) for part in ribbon
    ]
    bow = [*_round([loop], 5), ball((0, 0.62, 0), 0.045, _GOLD)]
    paper = [
        box((0, 0.25, 0), (0.3, 0.25, 0.3), purple),
        box((0, 0.53, 0), (0.32, 0.06, 0.32), purple),
    ]
    return [*paper, *(part.polished() for part in (*ribbon, *bow))]


def _podium() -> list[Part]:
    """Its steps are low enough to walk up."""
    parts = []
    for x, top_m, medal, count in (
        (0, 0.54, _GOLD, 1),
        (-0.9, 0.38, 0xC9D0D6, 2),
        (0.9, 0.27, 0xC98548, 3),
    ):
        parts.append(box((x, top_m / 2 - 0.02, 0), (0.45, top_m / 2 - 0.02, 0.45), _BLUE))
        parts.append(box((x, top_m - 0.02, 0), (0.47, 0.02, 0.47), medal))
        for n in range(count):
            at = (x + 0.2 * (n - (count - 1) / 2), top_m / 2 - 0.02, 0.45)
            parts.append(ball(at, (0.08, 0.08, 0.025), medal, 14).polished())
    return parts


def _toadstool() -> list[Part]:
    arc = np.linspace(0, np.pi / 2, 7)
    cap = lathe(np.column_stack([0.6 * np.cos(arc), 0.62 + 0.4 * np.sin(arc)]), _RED, 20)
    stem = [(0, 0), (0.24, 0), (0.25, 0.12), (0.17, 0.55), (0.3, 0.62), (0.6, 0.62)]
    parts = [cap.polished(), lathe(stem, _WHITE, 20)]
    for n in range(13):
        tilt = 1.3 * math.sqrt(n / 13)
        spot = ball((0, 0, 0), (0.075, 0.02, 0.075), _WHITE, 8)
        spot = spot.turned(from_axis_angle(X_AXIS, math.atan(math.tan(tilt) / 1.5)))
        spot = spot.moved((0, 0.62 + 0.395 * math.cos(tilt), 0.595 * math.sin(tilt)))
        parts.append(spot.turned(from_axis_angle(Y_AXIS, 2.4 * n)))
    return parts


def _arch() -> list[Part]:
    """Of balloons, and wide enough for a path."""
    parts = []
    for n, angle in enumerate(np.linspace(0.06, np.pi - 0.06, 25)):
        out = np.array([math.cos(angle), math.sin(angle), 0.0])
        for turn in np.pi * (np.arange(3) * 2 / 3 + n / 3):
            at = out * (2.7, 3.9, 0) + 0.19 * (
                out * math.cos(turn) + np.array([0, 0, math.sin(turn)])
            )
            parts.append(ball(at, 0.23, (_PINK, _WHITE, _PINK, _GOLD)[n % 4], 10).polished())
    return [*parts, *(cushion((x, 0.05, 0), (0.4, 0.06, 0.4), _IRON) for x in (-2.7, 2.7))]


def _post(radius_m: float, height_m: float, x: float = 0.0) -> list[Part]:
    outline = [(radius_m, 0), (radius_m, height_m), (0, height_m)]
    return [lathe(outline, _IRON, 8).moved((x, 0, 0))]


def _block(half_x: float, top_m: float, half_z: float, x: float = 0.0) -> list[Part]:
    return [box((x, top_m / 2, 0), (half_x, top_m / 2, half_z), _IRON)]


class _Recipe(NamedTuple):
    looks: Callable[[], list[Part]]
    solid: Callable[[], list[Part]] = list


_RECIPES = {
    "balloons": _Recipe(_balloons),
    "present": _Recipe(_present, lambda: _block(0.32, 0.6, 0.32)),
    "ball": _Recipe(_ball, lambda: _post(0.35, 0.8)),
    "cone": _Recipe(_cone, lambda: _post(0.14, 0.7)),
    "bench": _Recipe(_bench, lambda: _block(0.85, 0.47, 0.27)),
    "parasol": _Recipe(_parasol, lambda: _post(0.1, 2.0)),
    "flower tub": _Recipe(_flower_tub, lambda: _post(0.43, 0.7)),
    "flag": _Recipe(_flag, lambda: _post(0.1, 3.0)),
    "crate": _Recipe(_crate, lambda: _block(0.4, 0.8, 0.4)),
    "toadstool": _Recipe(_toadstool, lambda: _post(0.5, 1.0)),
    "podium": _Recipe(
        _podium,
        lambda: [
            *_block(0.45, 0.54, 0.45),
            *_block(0.45, 0.38, 0.45, -0.9),
            *_block(0.45, 0.27, 0.45, 0.9),
        ],
    ),
    "arch": _Recipe(_arch, lambda: [*_post(0.35, 2.0, -2.65), *_post(0.35, 2.0, 2.65)]),
}


def prop_names() -> tuple[str, ...]:
    return tuple(_RECIPES)


@cache
def prop_figure(name: str) -> Figure:
    return rigid_figure(name, _RECIPES[name].looks())


def prop_solid(name: str) -> Figure | None:
    """The few triangles that riders bump into, unless they pass through it."""
    parts = _RECIPES[name].solid()
    return rigid_figure(name, parts) if parts else None
