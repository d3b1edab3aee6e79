"""Awnings, strings of bulbs, lanterns and flags."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.building.masonry import repeated, spaced
from wall_renderer.scenery.parts.modelling.forms import slack
from wall_renderer.scenery.shapes import UP, Paint, Shape, blend, faces, join, lathe, quilt, tube

BULB = blend(Colour.GOLD, Colour.CLOUD, 0.62)


def awning(width_m: float, out_m: float, drop_m: float, paints: Sequence[Paint]) -> Shape:
    """It hangs from the X axis, and slopes down towards +Z to a scalloped hem."""
    count = 2 * round(width_m / 1.1) + 1
    x = width_m / count / 2
    cloth = [(-x, -drop_m, out_m), (x, -drop_m, out_m), (x, 0, 0), (-x, 0, 0)]
    hem = [(1, 0), (-1, 0), (-1, -0.18), (0, -0.32), (1, -0.18)]
    flap = [(side * x, y - drop_m, out_m) for side, y in hem]
    stripes = [join([faces(cloth, paint), faces(flap, paint)]) for paint in paints]
    return join(
        stripes[n % len(stripes)].at((2 * n + 1 - count) * x) for n in range(count)
    ).two_sided()


def bulbs(positions: Floats, radius_m: float = 0.09) -> Shape:
    bulb = lathe([(0, -1.3 * radius_m), (radius_m, 0), (0, 1.3 * radius_m)], BULB, 3)
    return repeated(bulb, positions.tolist()).glowing()


def festoon(start: ArrayLike, end: ArrayLike, sag_m: float = 0.6, apart_m: float = 0.9) -> Shape:
    """A sagging string of bulbs."""
    wire = slack(start, end, sag_m)
    ribbon = faces(quilt(np.stack([wire - 0.016 * UP, wire])), Colour.IRON).two_sided()
    return join([ribbon, bulbs(spaced(wire, apart_m) - 0.08 * UP, 0.065)])


def lantern(height_m: float = 0.6) -> Shape:
    """Standing on the origin."""
    glass = lathe([(0, 0), (0.2, 0), (0.36, 0.68)], BULB, 4, faceted=True).glowing()
    hat = lathe([(0, 0.68), (0.48, 0.66), (0.1, 0.95), (0, 1.2)], Colour.IRON, 4, faceted=True)
    return join([glass, hat]).stretched(height_m, height_m, height_m)


def flag(paint: Paint, pole_m: float = 1.8) -> Shape:
    """A long pennant, which the wind moves."""
    shares = np.linspace(0, 1, 4)
    middle = np.column_stack([shares, 0.86 - 0.08 * shares, 0.08 * np.sin(6 * shares)])
    half = 0.13 * (1 - shares)[:, None] * UP
    cloth = quilt(np.stack([middle - half, middle + half])) * pole_m
    pennant = faces(cloth, paint, UP, cloth[..., 0] / pole_m).two_sided()
    return join([tube([(0, 0, 0), (0, pole_m, 0)], 0.018 * pole_m, Colour.IRON, 3), pennant])
