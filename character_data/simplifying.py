"""Lighter meshes for distant figures, by collapsing the edges whose loss shows least.

The cost is Garland and Heckbert's quadric error, plus the change of colour and of skin weights. A
vertex moves onto a neighbour, so it needs no new attributes, and each round collapses at once
as many edges as do not touch.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from character_data.figure import Figure, Mesh, triangle_normals
from character_data.rotations import Floats, cross, normalised
from character_data.skeleton import Indices

_BORDER_WEIGHT = 4.0
_COLOUR_WEIGHT = 0.3
_SKIN_WEIGHT = 0.02
_SHARE_OF_EACH_ROUND = 0.35  # only the cheapest are considered, so that order still matters
_MIN_FACING = 0.2  # the cosine by which a collapse may turn a triangle


def lighter(figure: Figure, triangles: int) -> Figure:
    """The figure with at most that many triangles. A lighter one has no displacers."""
    if triangles < 1:
        raise ValueError(f"a figure needs at least one triangle, not {triangles}")
    if figure.triangle_count <= triangles:
        return figure
    surface = _Surface(figure)
    while len(surface.triangles) > triangles:
        surface.collapse_some(len(surface.triangles) - triangles)
    return replace(figure, meshes=surface.meshes())


def _classes(*columns: NDArray[np.number]) -> tuple[Indices, Indices]:
    """The first row of each kind, and each row's kind."""
    rows = np.ascontiguousarray(np.column_stack(columns).astype(np.float32) + 0.0)
    records = rows.view(f"V{4 * rows.shape[1]}")[:, 0]
    _, first, kinds = np.unique(records, return_index=True, return_inverse=True)
    return first, kinds


class _Surface:
    """All the meshes as one. Vertices that differ only in looks share a node, and move together."""

    def __init__(self, figure: Figure) -> None:
        self._random = np.random.default_rng(0)
        meshes = self._meshes = figure.meshes
        sizes = [len(mesh.positions) for mesh in meshes]
        self._starts = np.cumsum([0, *sizes])
        self.triangles = np.concatenate(
            [mesh.triangles + start for mesh, start in zip(meshes, self._starts, strict=False)]
        ).astype(np.intp)
        positions, joints, weights, colours = (
            np.concatenate([getattr(mesh, name) for mesh in meshes])
            for name in ("positions", "joints", "weights", "colours")
        )
        strongest = np.concatenate([mesh.chief_joints() for mesh in meshes])
        owners = np.repeat(np.arange(len(meshes)), sizes)
        self._examples, self._nodes = _classes(positions, strongest, owners)
        self._points = np.insert(positions[self._examples].astype(np.float64), 3, 1.0, axis=1)
        # Each joint as a direction, so that unlike weights lie far apart.
        directions = normalised(self._random.normal(size=(len(figure.skeleton), 4)))
        skin = np.einsum("vi,vic->vc", weights, directions[joints]) * _SKIN_WEIGHT**0.5
        self._looks = np.column_stack([colours / 255.0 * _COLOUR_WEIGHT**0.5, skin])[self._examples]

        uvs = [np.zeros((len(m.positions), 2)) if m.uvs is None else m.uvs for m in meshes]
        self._drop_degenerate()
        self._quadrics = np.zeros((len(self._points), 16))
        self._add_planes(_classes(self._nodes, colours // 16, np.concatenate(uvs))[1])
        self._folding = np.zeros(0, dtype=np.intp)  # collapses found to fold the surface

    def _drop_degenerate(self) -> None:
        a, b, c = self._nodes[self.triangles].T
        self.triangles = self.triangles[(a != b) & (b != c) & (c != a)]

    def _add_planes(self, patches: Indices) -> None:
        """Each triangle's plane, and one across each border, seam and edge of colour."""
        corners = self._nodes[self.triangles]
        points = self._points[:, :3]
        normals = triangle_normals(points, corners)
        areas = np.repeat(np.linalg.norm(normals, axis=1), 3)
        self._areas = np.bincount(corners.ravel(), areas, len(points)).astype(np.float64)
        units = np.repeat(normalised(normals), 3, axis=0)
        starts, ends = corners.ravel(), np.roll(corners, -1, axis=1).ravel()
        first, second = (
            patches[self.triangles].ravel(),
            patches[np.roll(self.triangles, -1, 1)].ravel(),
        )
        border = ~np.isin(first * len(patches) + second, second * len(patches) + first)
        along = (points[ends] - points[starts])[border]
        across = normalised(cross(along, units[border]))
        strengths = _BORDER_WEIGHT * np.sum(along * along, axis=1)
        for nodes, facing, weights in (
            (starts, units, areas),
            (starts[border], across, strengths),
            (ends[border], across, strengths),
        ):
            planes = np.column_stack([facing, -np.sum(facing * points[nodes], axis=1)])
            squares = np.einsum("n,na,nb->nab", weights, planes, planes).reshape(-1, 16)
            np.add.at(self._quadrics, nodes, squares)

    def collapse_some(self, excess: int) -> None:
        count, corners = len(self._points), self._nodes[self.triangles]
        starts, ends = corners.ravel(), np.roll(corners, -1, axis=1).ravel()
        keys = np.sort(np.concatenate([starts * count + ends, ends * count + starts]))
        keys = keys[np.diff(keys, prepend=-1) > 0]
        leaving, staying = np.divmod(keys, count)
        folds = np.isin(keys, self._folding)

        order = np.lexsort((self._costs(leaving, staying), folds))
        best = order[np.sort(np.unique(leaving[order], return_index=True)[1])]
        best = best[: int(len(best) * _SHARE_OF_EACH_ROUND) + 1]
        ranks = np.full(count, count)
        # Costs often rise evenly along a surface; unshuffled, each would wait for its neighbour.
        turns = np.argsort(np.arange(len(best)) + self._random.random(len(best)) * len(best) / 3)
        ranks[leaving[best[turns]]] = np.arange(len(best))
        nearby = np.full(count, count)
        np.minimum.at(nearby, leaving, ranks[staying])
        best = best[ranks[leaving[best]] < nearby[leaving[best]]][: (excess + 1) // 2]

        targets = np.arange(count)
        targets[leaving[best]] = staying[best]
        # One that folded before comes up again only when nothing better is left.
        refused = np.isin(leaving[best], self._folded_nodes(corners, targets)) & ~folds[best]
        self._folding = np.concatenate([self._folding, keys[best[refused]]])
        targets[leaving[best[refused]]] = leaving[best[refused]]
        self._move(targets)

    def _costs(self, leaving: Indices, staying: Indices) -> Floats:
        squares = (self._points[:, :, None] * self._points[:, None]).reshape(-1, 16)
        own = np.einsum("nq,nq->n", self._quadrics, squares)
        error = np.einsum("eq,eq->e", self._quadrics[leaving], squares[staying]) + own[staying]
        steps = self._points[leaving] - self._points[staying]
        change = self._looks[leaving] - self._looks[staying]
        # The small constant takes short edges first where the surface is flat and plain.
        unlike = np.einsum("ec,ec->e", change, change) + 1e-4
        return np.asarray(
            error + self._areas[leaving] * np.einsum("ec,ec->e", steps, steps) * unlike
        )

    def _folded_nodes(self, corners: Indices, targets: Indices) -> Indices:
        moved = targets[corners]
        a, b, c = moved.T
        changed = (moved != corners).any(axis=1) & (a != b) & (b != c) & (c != a)
        before, after = (
            normalised(triangle_normals(self._points[:, :3], rows[changed]))
            for rows in (corners, moved)
        )
        folded = (np.sum(before * after, axis=1) < _MIN_FACING) & before.any(axis=1)
        return np.asarray(corners[changed][folded].ravel())

    def _move(self, targets: Indices) -> None:
        # A vertex takes on the looks of the neighbour on its own side of any seam.
        heirs = np.arange(len(self._nodes))
        for turn in (1, 2):
            own, other = self.triangles.ravel(), np.roll(self.triangles, turn, axis=1).ravel()
            joins = targets[self._nodes[own]] == self._nodes[other]
            heirs[own[joins]] = other[joins]
        moving = np.flatnonzero(targets != np.arange(len(targets)))
        np.add.at(self._quadrics, targets[moving], self._quadrics[moving])
        np.add.at(self._areas, targets[moving], self._areas[moving])
        self.triangles, self._nodes = heirs[self.triangles], targets[self._nodes]
        self._drop_degenerate()

    def meshes(self) -> tuple[Mesh, ...]:
        meshes = []
        for mesh, start, end in zip(self._meshes, self._starts, self._starts[1:], strict=False):
            own = self.triangles[(self.triangles[:, 0] >= start) & (self.triangles[:, 0] < end)]
            used, triangles = np.unique(own, return_inverse=True)
            looks, places = used - start, self._examples[self._nodes[used]] - start
            if len(own):
                meshes.append(
                    Mesh(
                        positions=mesh.positions[places],
                        normals=mesh.normals[looks],
                        colours=mesh.colours[looks],
                        joints=mesh.joints[places],
                        weights=mesh.weights[places],
                        triangles=triangles.reshape(-1, 3).astype(np.uint32),
                        uvs=None if mesh.uvs is None else mesh.uvs[looks],
                        material=mesh.material,
                    )
                )
        return tuple(meshes)
