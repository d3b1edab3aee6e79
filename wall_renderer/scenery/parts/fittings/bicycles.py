"""Bicycles of the past, side on to +Z."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from character_data.rotations import X_AXIS, Z_AXIS
from park_world.curves import Xz
from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import Paint, Shape, ball, faces, join, lathe, tube


def _wheel(x: float, radius_m: float, paint: Paint, spokes: int, tyre_m: float = 0.028) -> Shape:
    section = [(-1, 0), (0.6, -1), (0.6, 1), (-1, 0)]
    rim = [(radius_m + out * tyre_m, up * tyre_m) for out, up in section]
    parts = [lathe(rim, paint, 16 if spokes else 10).turned(np.pi / 2, X_AXIS)]
    half_m = tyre_m / 4
    spoke = faces([(-half_m, 0, 0), (half_m, 0, 0), (0, radius_m, 0)], paint).two_sided()
    parts += [spoke.turned(n * 2 * np.pi / spokes, Z_AXIS) for n in range(spokes)]
    return join(parts).at(x, radius_m)


def _frame(paint: Paint, *paths: Sequence[Xz], radius_m: float = 0.028) -> Shape:
    ends = [pair for path in paths for pair in pairwise(path)]
    return join(tube([(x, y, 0) for x, y in pair], radius_m, paint, 3) for pair in ends)


def _seat_and_bars(seat: Xz, bars: Xz) -> Shape:
    saddle = ball(0.1, Colour.BARK, 5).stretched(1.6, 0.5, 1).at(*seat)
    handles = tube(
        [(-0.15, 0, -0.3), (0, 0, -0.15), (0, 0, 0.15), (-0.15, 0, 0.3)], 0.02, Colour.IRON, 3
    )
    return join([saddle, handles.at(*bars)])


def roadster(paint: Paint, plain: bool = False) -> Shape:
    """A plain one is all of one paint, with no spokes."""
    wheels = [
        _wheel(x, 0.36, paint if plain else Colour.INK, 0 if plain else 12) for x in (-0.56, 0.56)
    ]
    diamond = [(-0.56, 0.36), (-0.1, 0.3), (0.42, 0.82), (-0.26, 0.82), (-0.56, 0.36)]
    frame = _frame(paint, diamond, [(-0.1, 0.3), (-0.3, 0.98)], [(0.56, 0.36), (0.36, 1.08)])
    return join([*wheels, frame, _seat_and_bars((-0.3, 1.0), (0.36, 1.08))])


def penny_farthing(paint: Paint) -> Shape:
    backbone = [(-0.78, 0.22), (-0.64, 0.8), (-0.4, 1.28), (-0.05, 1.54), (0.22, 1.58)]
    return join(
        [
            _wheel(0.25, 0.74, Colour.INK, 24),
            _wheel(-0.78, 0.22, Colour.INK, 8),
            _frame(paint, backbone, [(0.25, 0.74), (0.21, 1.75)], [(0.13, 0.6), (0.37, 0.88)]),
            _seat_and_bars((-0.05, 1.62), (0.21, 1.75)),
        ]
    )


def hobby_horse(paint: Paint) -> Shape:
    """Of wood, with no pedals."""
    beam = [(-0.65, 0.38), (-0.6, 0.86), (0, 0.76), (0.6, 0.88), (0.65, 0.38)]
    return join(
        [
            *(_wheel(x, 0.38, Colour.WOOD, 8, 0.05) for x in (-0.65, 0.65)),
            _frame(paint, beam, [(0.6, 0.88), (0.42, 1.15)], radius_m=0.05),
            _seat_and_bars((-0.1, 0.85), (0.42, 1.15)),
        ]
    )
