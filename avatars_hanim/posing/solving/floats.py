"""Vectors and quaternions as tuples: for one limb, a NumPy call costs more than the sum it does."""

from collections.abc import Iterable
from math import atan2, cos, sin, sqrt

Vec = tuple[float, float, float]
Quat = tuple[float, float, float, float]

ZERO: Vec = (0.0, 0.0, 0.0)
UNTURNED: Quat = (0.0, 0.0, 0.0, 1.0)
TINY = 1e-12


def add(a: Vec, b: Vec, times: float = 1.0) -> Vec:
    return (a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times)


def sub(a: Vec, b: Vec) -> Vec:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def scaled(a: Vec, times: float) -> Vec:
    return (a[0] * times, a[1] * times, a[2] * times)


def between(a: Vec, b: Vec, share: float) -> Vec:
    return add(a, sub(b, a), share)


def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def length(a: Vec) -> float:
    return sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2])


def unit(a: Vec) -> Vec:
    return scaled(a, 1.0 / (length(a) or 1.0))


def at_most(a: Vec, most: float) -> Vec:
    size = length(a)
    return a if size <= most else scaled(a, most / size)


def as_vec(values: Iterable[float]) -> Vec:
    x, y, z = map(float, values)
    return x, y, z


def as_quat(values: Iterable[float]) -> Quat:
    """Scaled to length one, which a rotation that crossed the wire is not quite."""
    x, y, z, w = map(float, values)
    size = sqrt(x * x + y * y + z * z + w * w)
    return (x / size, y / size, z / size, w / size) if size > TINY else UNTURNED


def clipped(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def product(second: Quat, first: Quat) -> Quat:
    ax, ay, az, aw = second
    bx, by, bz, bw = first
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def undone(turn: Quat) -> Quat:
    return (-turn[0], -turn[1], -turn[2], turn[3])


def turned(turn: Quat, vector: Vec) -> Vec:
    x, y, z, w = turn
    a, b, c = vector
    i, j, k = 2.0 * (y * c - z * b), 2.0 * (z * a - x * c), 2.0 * (x * b - y * a)
    return (a + w * i + y * k - z * j, b + w * j + z * i - x * k, c + w * k + x * j - y * i)


def about(axis: Vec, times: float = 1.0) -> Quat:
    """The turn about `axis` by `times` its length, in radians."""
    size = length(axis)
    if size < TINY:
        return UNTURNED
    half = size * times / 2.0
    sine = sin(half) / size
    return (axis[0] * sine, axis[1] * sine, axis[2] * sine, cos(half))


def spin(turn: Quat) -> Vec:
    """The inverse of `about`, the short way round."""
    x, y, z, w = turn
    sine = sqrt(x * x + y * y + z * z)
    if sine < TINY:
        return ZERO
    times = 2.0 * atan2(sine, abs(w)) / (sine if w >= 0.0 else -sine)
    return (x * times, y * times, z * times)


def spin_between(start: Quat, end: Quat) -> Vec:
    return spin(product(end, undone(start)))


def part_way(start: Quat, end: Quat, share: float) -> Quat:
    return product(about(spin_between(start, end), share), start)


def shortest_turn(start: Vec, end: Vec) -> Quat:
    axis = cross(start, end)
    sine, cosine = length(axis), dot(start, end)
    if sine < TINY and cosine < 0.0:
        axis = cross(start, (1.0, 0.0, 0.0) if abs(unit(start)[0]) < 0.9 else (0.0, 1.0, 0.0))
    return about(unit(axis), atan2(sine, cosine))
