"""Unit quaternions as `(..., 4)` arrays of x, y, z, w. Every function broadcasts."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

IDENTITY = (0.0, 0.0, 0.0, 1.0)
X_AXIS = (1.0, 0.0, 0.0)
Y_AXIS = (0.0, 1.0, 0.0)
Z_AXIS = (0.0, 0.0, 1.0)
_TINY = 1e-12


def _floats(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=np.float64)


def identity(*shape: int) -> Floats:
    return np.tile(IDENTITY, (*shape, 1))


def normalised(vectors: ArrayLike) -> Floats:
    """Scale the last axis to length one; a zero vector stays zero."""
    values = _floats(vectors)
    lengths = np.sqrt(np.einsum("...c,...c->...", values, values))
    unit: Floats = values / np.maximum(lengths, _TINY)[..., None]
    return unit


def cross(first: ArrayLike, second: ArrayLike) -> Floats:
    """As `numpy.cross`, at a fifth of its cost on a few vectors."""
    a, b = _floats(first), _floats(second)
    ax, ay, az, bx, by, bz = a[..., 0], a[..., 1], a[..., 2], b[..., 0], b[..., 1], b[..., 2]
    return _columns(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)


def _components(rotation: ArrayLike) -> tuple[Floats, Floats, Floats, Floats]:
    values = _floats(rotation)
    return values[..., 0], values[..., 1], values[..., 2], values[..., 3]


def _columns(*columns: Floats) -> Floats:
    """As `numpy.stack` on the last axis, whose checks cost more than posing one joint."""
    stacked = np.empty((*columns[0].shape, len(columns)))
    for number, column in enumerate(columns):
        stacked[..., number] = column
    return stacked


def multiply(second: ArrayLike, first: ArrayLike) -> Floats:
    """The rotation that does `first`, then `second`."""
    ax, ay, az, aw = _components(second)
    bx, by, bz, bw = _components(first)
    return _columns(
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def inverse(rotation: ArrayLike) -> Floats:
    return np.multiply(_floats(rotation), (-1.0, -1.0, -1.0, 1.0), dtype=np.float64)


def rotate(rotation: ArrayLike, vectors: ArrayLike) -> Floats:
    quaternion, points = _floats(rotation), _floats(vectors)
    twice_cross = 2.0 * cross(quaternion[..., :3], points)
    return points + quaternion[..., 3:] * twice_cross + cross(quaternion[..., :3], twice_cross)


def from_axis_angle(axis: ArrayLike, angle_rad: ArrayLike) -> Floats:
    """A zero axis, which real files contain, gives no rotation."""
    unit = normalised(axis)
    half = _floats(angle_rad)[..., None] / 2.0 * unit.any(axis=-1, keepdims=True)
    return np.concatenate([unit * np.sin(half), np.cos(half)], axis=-1)


def to_axis_angle(rotation: ArrayLike) -> tuple[Floats, Floats]:
    """Unit axes, and angles from 0 to pi."""
    quaternion = _floats(rotation)
    quaternion = np.where(quaternion[..., 3:] < 0, -quaternion, quaternion)
    sine = np.linalg.norm(quaternion[..., :3], axis=-1)
    axis = np.where(sine[..., None] > _TINY, normalised(quaternion[..., :3]), Z_AXIS)
    return axis, 2.0 * np.arctan2(sine, quaternion[..., 3])


def angle_between(first: ArrayLike, second: ArrayLike) -> Floats:
    return to_axis_angle(multiply(second, inverse(first)))[1]


def from_to(start: ArrayLike, end: ArrayLike) -> Floats:
    """The shortest rotation that turns direction `start` to direction `end`."""
    a, b = np.broadcast_arrays(normalised(start), normalised(end))
    cosine = np.sum(a * b, axis=-1, keepdims=True)
    # Opposite directions have no one shortest turn, so any perpendicular axis serves.
    perpendicular = cross(a, np.where(np.abs(a[..., :1]) < 0.9, X_AXIS, Y_AXIS))
    axis = np.where(cosine < -1.0 + 1e-10, perpendicular, cross(a, b))
    return normalised(np.concatenate([axis, 1.0 + cosine], axis=-1))


def slerp(start: ArrayLike, end: ArrayLike, fraction: ArrayLike) -> Floats:
    axis, angle = to_axis_angle(multiply(end, inverse(start)))
    return multiply(from_axis_angle(axis, angle * _floats(fraction)), start)


def beside(start: Floats, end: Floats) -> Floats:
    """Of the two quaternions for each turn of `end`, the nearer to `start`."""
    return np.where(np.sum(start * end, axis=-1, keepdims=True) < 0, -end, end)


def to_matrix(rotation: ArrayLike) -> Floats:
    """`(..., 3, 3)` matrices for column vectors."""
    x, y, z, w = _components(rotation)
    cells = [
        *(1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)),
        *(2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)),
        *(2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)),
    ]
    return _columns(*cells).reshape(*np.shape(x), 3, 3)


def from_matrix(matrix: ArrayLike) -> Floats:
    """From the upper-left 3x3 of rotation matrices with no scale."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = np.moveaxis(
        _floats(matrix)[..., :3, :3], (-2, -1), (0, 1)
    )
    # Each row is the quaternion times one of its components; the largest is the most exact.
    rows = np.stack(
        [
            np.stack([1 + xx - yy - zz, xy + yx, xz + zx, zy - yz], axis=-1),
            np.stack([xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx], axis=-1),
            np.stack([xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy], axis=-1),
            np.stack([zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz], axis=-1),
        ],
        axis=-2,
    )
    best = np.argmax(np.diagonal(rows, axis1=-2, axis2=-1), axis=-1)
    return normalised(np.take_along_axis(rows, best[..., None, None], axis=-2)[..., 0, :])


def from_scaled_matrix(matrix: ArrayLike) -> Floats:
    """The nearest rotation to matrices that also stretch or mirror."""
    left, _, right = np.linalg.svd(np.nan_to_num(_floats(matrix)[..., :3, :3]))
    turn = left @ right
    return from_matrix(turn * np.sign(np.linalg.det(turn))[..., None, None])


def from_euler(angles_rad: ArrayLike, order: str = "XYZ") -> Floats:
    """Turns about the body's own axes in `order`, so "XYZ" is the matrix Rx · Ry · Rz."""
    halves = np.moveaxis(_floats(angles_rad), -1, 0) / 2.0
    parts = [np.full(halves.shape[1:], part) for part in IDENTITY]
    for half, letter in zip(halves, order, strict=False):
        i = "XYZ".index(letter)
        sine, cosine = np.sin(half), np.cos(half)
        # A turn about one axis mixes a quaternion's parts in pairs.
        for a, b in ((i, 3), ((i + 1) % 3, (i + 2) % 3)):
            parts[a], parts[b] = (
                parts[a] * cosine + parts[b] * sine,
                parts[b] * cosine - parts[a] * sine,
            )
    return _columns(*parts)


def to_euler(rotation: ArrayLike, order: str = "XYZ") -> Floats:
    """The inverse of `from_euler`, for an order of three different axes."""
    i, j, k = ("XYZ".index(letter) for letter in order)
    sign = 1.0 if (j - i) % 3 == 1 else -1.0
    m = to_matrix(rotation)
    cosine = np.hypot(m[..., i, i], m[..., i, j])
    locked = cosine < 1e-8
    first = np.where(
        locked,
        np.arctan2(sign * m[..., k, j], m[..., j, j]),
        np.arctan2(-sign * m[..., j, k], m[..., k, k]),
    )
    third = np.where(locked, 0.0, np.arctan2(-sign * m[..., i, j], m[..., i, i]))
    return np.stack([first, np.arctan2(sign * m[..., i, k], cosine), third], axis=-1)
