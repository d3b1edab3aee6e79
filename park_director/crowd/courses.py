"""A way as rows a metre apart, each of which knows how much room there is to either side."""

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats
from park_world import Park, Xyz
from park_world.curves import resampled
from park_world.routes.ground import room_m

Course = NDArray[np.void]
Points = NDArray[np.complex128]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

ROW = np.dtype(
    [
        ("at", "c16"),
        ("ahead", "c16"),
        ("y", "f8"),
        ("right_m", "f8"),  # the furthest lanes with room; right is negative
        ("left_m", "f8"),
        ("half_m", "f8"),  # of the path's width
        ("locale", "i4"),
        ("node", "i4"),  # of the network, or NO_NODE
    ]
)
NO_NODE = -1
LANES_M = 0.3 * np.arange(-10, 11)
_MIDDLE = len(LANES_M) // 2
_ROOM_M, _KERB_M, _VERGE_M = 0.32, 0.28, 0.15
_SMOOTHING = np.array([1, 2, 3, 2, 1]) / 9


def flat(position: Xyz | Floats) -> complex:
    return complex(position[2], position[0])


def xyz(at: Points, y: Floats) -> Floats:
    """`(..., 3)`."""
    return np.stack([at.imag, y, at.real], axis=-1)


def surveyed(park: Park, locale: str, points: Floats, half_m: float) -> Course:
    """`(points, 3)`, on the ground."""
    points = resampled(points, 1.0)
    course = np.zeros(len(points), ROW)
    course["at"], course["y"] = points[:, 2] + 1j * points[:, 0], points[:, 1]
    course["ahead"] = _directions(course["at"])
    course["half_m"], course["node"] = half_m, NO_NODE
    course["locale"] = list(park.locales).index(locale)
    lanes = course["at"][:, None] + 1j * course["ahead"][:, None] * LANES_M
    spots = xyz(lanes, course["y"][:, None] + 0.2 + 0 * LANES_M).reshape(-1, 3)
    heights_m, widths_m = (each.reshape(lanes.shape) for each in room_m(park, locale, spots))
    for name, side, sign in (
        ("left_m", np.s_[:, _MIDDLE:], 1),
        ("right_m", np.s_[:, _MIDDLE::-1], -1),
    ):
        free = (widths_m[side][:, 1:] >= _ROOM_M) & (np.abs(np.diff(heights_m[side])) < _KERB_M)
        lanes_free = np.logical_and.accumulate(free, axis=1).sum(axis=1)
        course[name] = sign * np.maximum(LANES_M[_MIDDLE + lanes_free] - _VERGE_M, 0.0)
    return course


def backwards(course: Course) -> Course:
    turned = course[::-1].copy()
    turned["ahead"] *= -1
    turned["left_m"], turned["right_m"] = -course["right_m"][::-1], -course["left_m"][::-1]
    return turned


def joined(pieces: list[Course]) -> Course:
    """With its corners rounded. Each piece starts where the last ended, or beyond a door."""
    rows = np.concatenate(pieces, dtype=ROW)
    repeats = (np.abs(np.diff(rows["at"])) < 0.3) & (np.diff(rows["locale"]) == 0)
    nodes = rows["node"]
    nodes[1:][repeats] = np.maximum(nodes[1:], nodes[:-1])[repeats]
    course: Course = rows[np.append(~repeats, True)]
    for leg in np.split(course, np.flatnonzero(np.diff(course["locale"])) + 1):
        if len(leg) >= len(_SMOOTHING):
            leg["at"][2:-2] = np.convolve(leg["at"], _SMOOTHING, "valid")
        if len(leg) > 1:
            leg["ahead"] = _directions(leg["at"])
    return course


def _directions(at: Points) -> Points:
    steps = np.diff(at)
    through = np.concatenate([steps[:1], steps[1:] + 0.99 * steps[:-1], steps[-1:]]) + 1e-9
    return np.asarray(through / np.abs(through))
