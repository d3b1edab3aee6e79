"""Big wooden toys, which stand for what other simulators move. Each is on its origin, facing +Z."""

import numpy as np

from avatars_hanim.modelling.part import Part, rigid_figure
from avatars_hanim.modelling.shapes import ball, cushion, lathe, rod, sheet
from avatars_hanim.props import prop_figure
from character_data import Figure
from character_data.rotations import X_AXIS, Z_AXIS

_PAINT, _CREAM, _IRON, _GLASS, _WOOD = 0x3F8FDD, 0xF8F4EA, 0x33424A, 0xD5E6E8, 0xE0B98A


def _wheel(x: float, z: float, radius_m: float) -> list[Part]:
    half_m = 0.35 * radius_m
    tyre = [(0, -half_m), (0.8 * radius_m, -half_m), (radius_m, -half_m / 2)]
    tyre += [(out_m, -along_m) for out_m, along_m in reversed(tyre)]
    cap = ball((0, 0, 0), (1.3 * half_m, radius_m / 2, radius_m / 2), _CREAM)
    return [part.moved((x, radius_m, z)) for part in (lathe(tyre, _IRON, 16, X_AXIS), cap)]


def _car() -> list[Part]:
    parts = [
        cushion((0, 0.7, 0), (0.8, 0.38, 1.65), _PAINT, 0.45, 20).polished(),
        cushion((0, 1.2, -0.2), (0.68, 0.4, 0.85), _GLASS, 0.45, 16).polished(),
        cushion((0, 1.56, -0.2), (0.7, 0.1, 0.85), _PAINT, 0.45, 16).polished(),
    ]
    for side in (-1, 1):
        parts += [*_wheel(0.76 * side, 1.0, 0.4), *_wheel(0.76 * side, -1.0, 0.4)]
        parts.append(ball((0.45 * side, 0.8, 1.57), 0.15, _CREAM))
        parts.append(rod((-0.65, 0.45, 1.62 * side), (0.65, 0.45, 1.62 * side), 0.08, _CREAM))
    return parts


def _plane() -> list[Part]:
    outline = [(0, -3.0), (0.2, -2.8), (0.55, -0.8), (0.72, 0.6), (0.66, 1.7), (0.4, 2.2), (0, 2.3)]
    body = [
        lathe(outline, _PAINT, 16, Z_AXIS).polished(),
        cushion((0, -0.2, 0.5), (3.4, 0.09, 0.7), _PAINT, 0.6, 16),
        cushion((0, 0.05, -2.5), (1.2, 0.05, 0.38), _CREAM, 0.6),
        cushion((0, 0.55, -2.55), (0.05, 0.6, 0.4), _CREAM, 0.6),
        ball((0, 0.6, 0.5), (0.42, 0.45, 0.8), _GLASS, 14).polished(),
        ball((0, 0, 2.35), (1.0, 0.13, 0.04), _WOOD),
        ball((0, 0, 2.38), 0.2, _CREAM),
    ]
    parts = [part.moved((0, 1.25, 0)) for part in body]
    for x in (-0.8, 0.8):
        parts += [*_wheel(x, 0.9, 0.28), rod((x, 0.28, 0.9), (x / 2, 1.0, 0.8), 0.05, _IRON)]
    return parts


def _boat() -> list[Part]:
    bowl = [(0, -0.3), (0.55, -0.2), (0.9, 0.2), (1.0, 0.7)]
    hull = lathe(bowl, _PAINT, 20).polished().scaled((1.0, 1.0, 2.3))
    deck = ball((0, 0.68, 0), (1.04, 0.07, 2.36), _WOOD, 20)
    along, up = np.meshgrid(np.linspace(0, 1, 5), np.linspace(0, 0.98, 5))
    belly = 0.25 * np.sin(np.pi * along) * (1 - up)
    cloth = np.stack([belly, 1.1 + 2.6 * up, 0.6 - 2.2 * along * (1 - up)], axis=-1)
    sails = (sheet(cloth, _CREAM, (side, 0, 0)) for side in (-1, 1))
    return [hull, deck, rod((0, 0.6, 0.6), (0, 3.9, 0.6), 0.06, _WOOD), *sails]


def _person() -> list[Part]:
    peg = [(0, 0), (0.3, 0), (0.32, 0.08), (0.24, 0.6), (0.3, 1.05), (0.22, 1.24), (0, 1.32)]
    eyes = (ball((x, 1.55, 0.225), 0.03, _IRON, 6) for x in (-0.085, 0.085))
    return [lathe(peg, _PAINT, 16).polished(), ball((0, 1.51, 0), 0.25, _WOOD, 16), *eyes]


_TOYS = {"car": _car, "plane": _plane, "boat": _boat, "person": _person}


def toy_figure(name: str) -> Figure:
    """A car, a plane, a boat, a person or a ball."""
    return prop_figure(name) if name == "ball" else rigid_figure(name, _TOYS[name]())
