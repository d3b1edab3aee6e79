"""An upright form given by its cross-sections: a trunk, a limb or a head."""

import numpy as np
from numpy.typing import ArrayLike

from avatars_hanim.modelling.curves import spline, xyz
from character_data.rotations import Floats

_SAMPLES = 160


class Column:
    """Rows of height, middle x, half-width, front z and back z, lowest first.

    Sections are ellipses at a `squareness` of 2, and boxier above it.
    """

    def __init__(self, rows: ArrayLike, squareness: float = 2.0) -> None:
        self._heights, *self._outlines = spline(rows, _SAMPLES).T
        self._squareness = squareness

    def _section(self, y: ArrayLike) -> tuple[Floats, Floats, Floats, Floats]:
        heights = np.asarray(y, dtype=float)
        x, width, front, back = (np.interp(heights, self._heights, row) for row in self._outlines)
        return x, (front + back) / 2.0, width, (front - back) / 2.0

    def middle(self, y: ArrayLike) -> Floats:
        x, z, _, _ = self._section(y)
        return xyz(x, y, z)

    def at(self, y: ArrayLike, angle: ArrayLike, grow: ArrayLike = 0.0) -> Floats:
        """Points on the surface, or `grow` outside it. Angle 0 is the front, and pi/2 is +X."""
        x, z, width, depth = self._section(y)
        sine, cosine, power = np.sin(angle), np.cos(angle), self._squareness
        reach = (np.abs(sine) ** power + np.abs(cosine) ** power) ** (-1.0 / power)
        extra = np.asarray(grow)
        return xyz(x + (width + extra) * reach * sine, y, z + (depth + extra) * reach * cosine)

    def facing(self, x: ArrayLike, y: ArrayLike, side: int = 1, grow: ArrayLike = 0.0) -> Floats:
        """The surface as seen from the front (`side` 1) or the back (-1), at these x and y."""
        middle, z, width, depth = self._section(y)
        power, extra = self._squareness, np.asarray(grow)
        across = np.minimum(np.abs(np.asarray(x) - middle) / (width + extra + 1e-9), 1.0)
        return xyz(x, y, z + side * (depth + extra) * (1.0 - across**power) ** (1.0 / power))
