"""Lays triangles flat on a light map: joined faces that look one way make a chart."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats

Indices = NDArray[np.intp]
Texels = NDArray[np.float32]
FINEST_TEXEL_M = 0.17
LONGEST_SIDE = 256  # texels
_STOREY_M = 2.2  # floors further apart than this may lie over one another, as on a spiral ramp
_VAST_M = 70.0  # a longer chart is seen from further off, and gets larger texels
_NEAR_TEXELS = 0.75


@dataclass(frozen=True, eq=False)
class Atlas:
    """Texels are counted along rows. `sampled`, `triangles` and `weights` match one to one."""

    charts: NDArray[np.int32]  # (rows, columns): whose each texel is, or -1
    corners: Floats  # (triangles, 3, 2): in texels, with whole numbers at their centres
    sampled: Indices  # the texels that lie on a triangle, or just off one
    triangles: Indices
    weights: Floats  # (sampled, 3), of the triangle's corners
    phases: Indices  # 0 to 3: which of each two by two texels of its chart it is
    faces_m: Floats  # (triangles, 2): the length and the mean width of the chart that each is on


def lay_flat(corners: Floats, meshes: Indices, coarseness: Floats, most_texels: int) -> Atlas:
    """For `(triangles, 3, 3)`. Each triangle has a mesh, and a factor on the size of its texels."""
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    axes = np.abs(normals * (1.0, 1.02, 1.01)).argmax(axis=1)
    along_axis = np.take_along_axis(normals, axes[:, None], axis=1)[:, 0]
    storeys = np.where(axes == 1, (corners[..., 1].mean(axis=1) + 0.37) // _STOREY_M, 0)
    charts = _joined(corners, np.column_stack([meshes, axes, along_axis > 0, storeys]))
    flat = _squared(corners, normals, axes, charts)

    count = charts.max() + 1
    low, high = np.full((count, 2), np.inf), np.full((count, 2), -np.inf)
    np.minimum.at(low, charts, flat.min(axis=1))
    np.maximum.at(high, charts, flat.max(axis=1))
    extents_m = np.maximum(high - low, 1e-6)
    factors = np.full(count, np.inf)
    np.minimum.at(factors, charts, coarseness)
    factors *= np.maximum(extents_m.max(axis=1) / _VAST_M, 1.0) ** 0.7
    areas_m2 = np.bincount(charts, np.abs(along_axis) / 2)
    filled = areas_m2 / extents_m.prod(axis=1)
    steps = _steps(extents_m / factors[:, None], np.minimum(filled * 1.2, 1.0), most_texels)

    origins, size = _shelved(steps + 1)
    texels = origins[charts, None] + (flat - low[charts, None]) * (steps / extents_m)[charts, None]
    owners = np.full(size[::-1], -1, dtype=np.int32)
    chart, x, y = _cells(origins, origins + steps)
    owners[y, x] = chart
    sampled, triangles, weights = _samples(texels, size[0])
    x, y = (np.array(np.divmod(sampled, size[0])[::-1]) - origins[charts[triangles]].T) % 2
    faces_m = np.column_stack([extents_m.max(axis=1), areas_m2 / extents_m.max(axis=1)])[charts]
    return Atlas(owners, texels, sampled, triangles, weights, x + 2 * y, faces_m)


def row_numbers(rows: NDArray[np.number]) -> Indices:
    """The same number for equal rows."""
    whole = np.ascontiguousarray(rows, dtype=np.int32)
    return np.unique(whole.view(f"V{whole[0].nbytes}").ravel(), return_inverse=True)[1]


def _joined(corners: Floats, kinds: Floats) -> Indices:
    """Numbers the groups of triangles of one kind that meet edge to edge."""
    points = np.rint(corners.reshape(-1, 3) * 500)
    starts = row_numbers(np.column_stack([points, kinds.repeat(3, axis=0)])).reshape(-1, 3)
    ends = np.roll(starts, -1, axis=1)
    edges, reverses = (starts * starts.size + ends).ravel(), (ends * starts.size + starts).ravel()
    order = np.argsort(edges)
    twins = order[np.searchsorted(edges[order], reverses).clip(max=len(edges) - 1)]
    met = np.flatnonzero(edges[twins] == reverses)
    one, other = met // 3, twins[met] // 3
    groups = np.arange(len(corners))
    while (groups[one] != groups[other]).any():
        pairs = groups[one], groups[other]
        np.minimum.at(groups, np.maximum(*pairs), np.minimum(*pairs))
        while (groups != groups[groups]).any():
            groups = groups[groups]
    return np.unique(groups, return_inverse=True)[1]


def _squared(corners: Floats, normals: Floats, axes: Indices, charts: Indices) -> Floats:
    """Seen along its axis, and turned to suit the middling edge of its chart's largest triangle."""
    flat = np.take_along_axis(corners, np.array([(2, 1), (0, 2), (0, 1)])[axes, None], axis=2)
    order = np.lexsort((-np.abs(normals).max(axis=1), charts))
    largest = flat[order[np.unique(charts[order], return_index=True)[1]]]
    edges = (np.roll(largest, -1, axis=1) - largest) @ (1, 1j)
    middling = np.take_along_axis(edges, np.abs(edges).argsort(axis=1)[:, 1:2], axis=1)
    turned = (flat @ (1, 1j)) * np.exp(-1j * np.angle(middling))[charts]
    return np.stack([turned.real, turned.imag], axis=-1)


def _steps(extents_m: Floats, filled: Floats, most_texels: int) -> Indices:
    """How many texels each chart spans, as finely as the limit allows."""
    least = len(extents_m) * 3
    for texel_m in FINEST_TEXEL_M * 1.12 ** np.arange(40):
        steps: Indices = np.minimum(np.ceil(extents_m / texel_m - 0.6), LONGEST_SIDE).astype(
            np.intp
        )
        steps = np.maximum(steps, 0)
        if np.maximum(steps.prod(axis=1) * filled, steps.sum(axis=1)).sum() < max(
            most_texels, least
        ):
            break
    return steps


def _shelved(sizes: Indices) -> tuple[Indices, tuple[int, int]]:
    """Where each rectangle goes, tallest first in rows, and the size of the whole."""
    width = max(int(np.sqrt(sizes.prod(axis=1).sum()) * 1.1), int(sizes[:, 0].max()))
    order = np.argsort(-sizes[:, 1], kind="stable")
    ends = np.cumsum(sizes[order, 0])
    origins, first, height = np.zeros_like(sizes), 0, 0
    while first < len(order):
        start = ends[first] - sizes[order[first], 0]
        last = int(np.searchsorted(ends, start + width, side="right"))
        shelf = order[first:last]
        origins[shelf, 0], origins[shelf, 1] = ends[first:last] - sizes[shelf, 0] - start, height
        first, height = last, height + int(sizes[shelf[0], 1])
    return origins, (width, height)


def _cells(low: Indices, high: Indices) -> tuple[Indices, Indices, Indices]:
    """The number of its rectangle, then x and y, for every texel of each. Both ends count."""
    sizes = high - low + 1
    counts = sizes.prod(axis=1)
    owners = np.repeat(np.arange(len(low)), counts)
    y, x = np.divmod(
        np.arange(counts.sum()) - (np.cumsum(counts) - counts)[owners], sizes[owners, 0]
    )
    return owners, x + low[owners, 0], y + low[owners, 1]


def _samples(texels: Floats, width: int) -> tuple[Indices, Indices, Floats]:
    """For each texel near a triangle, the nearest point of the nearest one."""
    low = np.ceil(texels.min(axis=1) - _NEAR_TEXELS).astype(np.intp)
    high = np.floor(texels.max(axis=1) + _NEAR_TEXELS).astype(np.intp)
    triangles, x, y = _cells(low, high)
    # As complex numbers, from the texel to each corner.
    spokes = (texels @ (1, 1j)).astype(np.complex64)[triangles].T - (x + 1j * y).astype(
        np.complex64
    )
    edges = spokes[[1, 2, 0]] - spokes
    areas = (spokes.conj() * edges).imag
    total = areas.sum(axis=0)
    inside = (areas * total > 0).all(axis=0) & (np.abs(total) > 1e-5)
    along = (-(spokes * edges.conj()).real / (edges.real**2 + edges.imag**2 + 1e-12)).clip(0, 1)
    gaps = np.abs(spokes + edges * along)
    # Where distances tie, as on a chart of one texel, the largest triangle wins.
    distances = np.where(inside, 0.0, gaps.min(axis=0) + 1e-3 / (1 + np.abs(total)))
    near = np.flatnonzero(distances < _NEAR_TEXELS)
    near = near[np.argsort(distances[near], kind="stable")]
    sampled, firsts = np.unique((y * width + x)[near], return_index=True)
    best = near[firsts]

    edge, rows = gaps[:, best].argmin(axis=0), np.arange(len(best))
    weights = np.zeros((len(best), 3))
    weights[rows, edge], weights[rows, (edge + 1) % 3] = 1 - along[edge, best], along[edge, best]
    within = best[inside[best]]
    weights[inside[best]] = (areas[:, within] / total[within])[[1, 2, 0]].T
    return sampled, triangles[best], weights


def spread(values: Texels, known: NDArray[np.bool_], charts: NDArray[np.int32]) -> Texels:
    """`(rows, columns, n)`: unknown texels take after their neighbours, and then all are blurred.

    The blur weighs even and odd texels alike, so it cancels the pattern of `Atlas.phases`.
    """
    values, known = values.copy(), known.copy()
    for axis in (0, 1):
        (before, has_before), (after, has_after) = _neighbours(values, known, charts, axis)
        count = (has_before.astype(np.float32) + has_after)[..., None]
        beside = (before * has_before[..., None] + after * has_after[..., None]) / count.clip(1)
        values = np.where(known[..., None] & (count > 0), (values + beside) / 2, values)
    for axis in (0, 1, 0, 1):
        for other, has in _neighbours(values, known, charts, axis):
            values[has & ~known] = other[has & ~known]
            known |= has
    return values


def _neighbours(
    values: Texels, known: NDArray[np.bool_], charts: NDArray[np.int32], axis: int
) -> list[tuple[Texels, NDArray[np.bool_]]]:
    return [
        (
            np.roll(values, by, axis),
            np.roll(known, by, axis) & (np.roll(charts, by, axis) == charts),
        )
        for by in (1, -1)
    ]
