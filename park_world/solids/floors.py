"""Decks, ramps, banking and upper floors: triangles, of which several may lie over one point."""

import numpy as np

from character_data.rotations import Floats
from character_data.skeleton import Indices
from park_world.solids.cells import Cells

_SEAM_M = 0.01  # triangles overlap by this, so that nothing falls between two


class Floors:
    def __init__(self, triangles: Floats) -> None:
        """`(triangles, 3, 3)`. Upright ones are left out, and `kept` says which remain."""
        normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
        self.kept = np.flatnonzero(np.abs(normals[:, 1]) > 1e-8)
        corners, normals = triangles[self.kept], normals[self.kept]
        xz = corners[..., ::2]
        # Each is a x + b z + c: how far inside each of three edges a point is, and its height.
        edges = np.roll(xz, -1, axis=1) - xz
        inward = edges[..., ::-1] * (1, -1) * np.sign(normals[:, 1, None, None])
        inward /= np.linalg.norm(inward, axis=2, keepdims=True)
        self.rises: Floats = -normals[:, ::2] / normals[:, 1:2]  # along x and z
        slopes = np.concatenate([inward, self.rises[:, None]], axis=1)
        at_corners = np.column_stack([np.full((len(xz), 3), _SEAM_M), corners[:, 0, 1]])
        constants = at_corners - (slopes * xz[:, (0, 1, 2, 0)]).sum(axis=2)
        self._planes = np.array([slopes[..., 0].T, slopes[..., 1].T, constants.T])
        self.steepness: Floats = np.hypot(*self.rises.T)
        self._cells = Cells(xz.min(axis=1) - _SEAM_M, xz.max(axis=1) + _SEAM_M)

    def over(self, x: Floats, z: Floats) -> tuple[Indices, Indices, Floats]:
        """Points, the triangles straight above or below them, and how high those are there."""
        points, triangles = self._cells.pairs(x, z)
        if not len(points):
            return points, triangles, x[:0]
        along_x, along_z, constants = self._planes.take(triangles, axis=2)
        values = along_x * x[points] + along_z * z[points] + constants
        inside = (values[:3].min(axis=0) >= 0).nonzero()[0]
        return points[inside], triangles[inside], values[3][inside]
