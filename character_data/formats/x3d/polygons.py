"""Polygons into triangles, and the normals of a surface with creases."""

import math

import numpy as np
from numpy.typing import NDArray

from character_data.figure import smooth_normals, triangle_normals
from character_data.formats.source import TRIANGLES, Limit
from character_data.formats.x3d.scene import Node
from character_data.rotations import Floats, normalised

Integers = NDArray[np.int64]

CONCAVE_WORK = Limit(5_000_000, "steps to cut concave polygons into triangles")
_MAX_COMPARED_FACES = 24  # at one vertex; comparing each with each takes the square of this


def fans(index: Integers, node: Node) -> tuple[Integers, Integers]:
    """Of polygons that each end in -1: each triangle's three places in `index`, and its polygon."""
    ends = np.flatnonzero(np.append(index, -1) < 0)
    starts = np.concatenate([[0], ends[:-1] + 1])
    starts, sizes = starts[ends > starts], (ends - starts)[ends > starts]
    counts = np.maximum(sizes - 2, 0)
    if (triangles := int(counts.sum())) > TRIANGLES.most:  # refused before they take memory
        node.document.source.spend(TRIANGLES, triangles, node)
    polygons = np.repeat(np.arange(len(starts)), counts)
    places = np.empty((len(polygons), 3), dtype=np.int64)
    places[:, 0] = starts[polygons]
    places[:, 1] = np.arange(1, len(polygons) + 1) + (starts - np.cumsum(counts) + counts)[polygons]
    places[:, 2] = places[:, 1] + 1
    return places, polygons


def recut_concave(
    places: Integers, polygons: Integers, index: Integers, points: Floats, node: Node
) -> None:
    """Replaces, in `places`, each fan that folds over itself."""
    faces = triangle_normals(points, index[places])
    planes = _sum_by(polygons, faces)
    folded = np.einsum("tc,tc->t", faces, planes[polygons]) < 0
    for polygon in np.unique(polygons[folded]):
        first, last = np.searchsorted(polygons, [polygon, polygon + 1])
        ring = np.arange(places[first, 0], places[last - 1, 2] + 1)
        axis = int(np.argmax(np.abs(planes[polygon])))
        flat = points[index[ring]][:, [(axis + 1) % 3, (axis + 2) % 3]]
        flat[:, 0] *= np.sign(planes[polygon, axis])
        places[first:last] = ring[_clip_ears([complex(x, y) for x, y in flat.tolist()], node)]


def _clip_ears(ring: list[complex], node: Node) -> list[tuple[int, int, int]]:
    """`ring` runs anticlockwise."""

    def left_of(start: int, end: int, point: int) -> float:
        return ((ring[end] - ring[start]).conjugate() * (ring[point] - ring[start])).imag

    remaining = list(range(len(ring)))
    triangles = []
    at = misses = 0
    while len(remaining) > 2:
        node.document.source.spend(CONCAVE_WORK, len(remaining) + 20, node)
        at %= len(remaining)
        a, b, c = remaining[at - 1], remaining[at], remaining[(at + 1) % len(remaining)]
        is_ear = left_of(a, b, c) > 0 and not any(
            left_of(a, b, other) >= 0 and left_of(b, c, other) >= 0 and left_of(c, a, other) >= 0
            for other in remaining
            if ring[other] not in (ring[a], ring[b], ring[c])
        )
        if is_ear or misses > len(remaining):  # a polygon that crosses itself may have no ear
            triangles.append((a, b, c))
            del remaining[at]
            misses = 0
        else:
            at, misses = at + 1, misses + 1
    return triangles


def _sum_by(groups: Integers, vectors: Floats, count: int = 0) -> Floats:
    sums = [np.bincount(groups, vectors[:, axis], count) for axis in range(3)]
    return np.stack(sums, axis=-1).astype(np.float64, copy=False)


def crease_normals(
    points: Floats, triangles: Integers, polygons: Integers, crease_rad: float
) -> tuple[Floats, Integers]:
    """Normals, and which of them each corner has. Faces within `crease_rad` shade as one."""
    if crease_rad >= 3.0:
        return smooth_normals(points, triangles).astype(np.float64), triangles
    weighted = triangle_normals(points, triangles)
    flat = normalised(_sum_by(polygons, weighted))
    if crease_rad <= 0.0:
        return flat, np.repeat(polygons, 3).reshape(-1, 3)

    vertices = triangles.ravel()
    own, weighted = np.repeat(flat[polygons], 3, axis=0), np.repeat(weighted, 3, axis=0)
    smooth = normalised(_sum_by(vertices, weighted, len(points)))
    # Where every face is within half the angle of the mean, no two are further apart than it.
    astray = np.einsum("nc,nc->n", own, smooth[vertices]) < math.cos(crease_rad / 2.0)
    creased = np.bincount(vertices[astray], minlength=len(points)) > 0
    faces_at = np.bincount(vertices, minlength=len(points))
    corners = np.flatnonzero((creased & (faces_at <= _MAX_COMPARED_FACES))[vertices])
    if not len(corners):
        return smooth, triangles

    corners = corners[np.argsort(vertices[corners], kind="stable")]
    firsts = np.searchsorted(vertices[corners], vertices[corners])
    sizes = faces_at[vertices[corners]]
    own, weighted = own[corners], weighted[corners]
    sums, companions = np.zeros((len(corners), 3)), np.zeros(len(corners), dtype=np.int64)
    for rank in range(sizes.max()):
        others = firsts + np.minimum(rank, sizes - 1)
        near = (rank < sizes) & (np.einsum("nc,nc->n", own, own[others]) >= math.cos(crease_rad))
        sums += weighted[others] * near[:, None]
        companions += near.astype(np.int64) << rank
    keys = (firsts << _MAX_COMPARED_FACES) + companions
    _, distinct, which = np.unique(keys, return_index=True, return_inverse=True)
    chosen = vertices.copy()
    chosen[corners] = len(smooth) + which
    return np.concatenate([smooth, normalised(sums[distinct])]), chosen.reshape(-1, 3)
