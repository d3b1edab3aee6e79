"""Finds the few walls or floors that are near a point, out of all in a locale."""

import numpy as np

from character_data.rotations import Floats
from character_data.skeleton import Indices

_FINEST_CELL_M = 1.5
_MOST_CELLS_ACROSS = 512


def runs(counts: Indices) -> tuple[Indices, Indices]:
    """For `counts[n]` entries of each `n` in turn: the `n`, and the entry's place in its run."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (counts.cumsum() - counts)[owners]


class Cells:
    """A square grid that lists, in each cell, the boxes that reach into it."""

    def __init__(self, least: Floats, most: Floats) -> None:
        """The corners of the boxes, each `(boxes, 2)`."""
        low = float(least.min(initial=0.0))
        side_m = float(most.max(initial=0.0)) - low
        self._per_m = 1 / max(side_m / _MOST_CELLS_ACROSS, _FINEST_CELL_M)
        # A ring of empty cells answers for all that lies further out.
        self._low = low - 1.5 / self._per_m
        self._across = int(side_m * self._per_m) + 4
        first, last = self._steps(least), self._steps(most)
        columns, rows = (last - first + 1).T
        boxes, nth = runs(columns * rows)
        down, along = np.divmod(nth, columns[boxes])
        cells = (first[boxes, 1] + down) * self._across + first[boxes, 0] + along
        self._boxes = boxes[np.argsort(cells, kind="stable")]
        self._counts = np.bincount(cells, minlength=self._across**2)
        self._firsts = self._counts.cumsum() - self._counts

    def _steps(self, metres: Floats) -> Indices:
        steps = np.minimum(np.maximum((metres - self._low) * self._per_m, 0), self._across - 1)
        return steps.astype(np.intp)

    def pairs(self, x: Floats, z: Floats) -> tuple[Indices, Indices]:
        """Points, in order, and the boxes that may hold them."""
        cells = self._steps(z) * self._across + self._steps(x)
        points, nth = runs(self._counts[cells])
        return points, self._boxes[self._firsts[cells][points] + nth]
