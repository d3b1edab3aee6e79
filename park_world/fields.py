"""Values that vary smoothly over the ground: grids of them, and seeded noise."""

import math
from dataclasses import dataclass
from typing import overload

import numpy as np
from numpy.typing import NDArray

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world.curves import Xz

_NOISE_CELLS = 64


@dataclass(frozen=True, eq=False)
class Grid:
    """A square of values, such as a height map. Beyond its edge, the edge's values go on."""

    values: Floats  # (z, x)
    corner: Xz  # the least x and z
    cell_m: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", np.ascontiguousarray(self.values))

    @property
    def side_m(self) -> float:
        return (len(self.values) - 1) * self.cell_m

    def nodes(self) -> tuple[Floats, Floats]:
        """The x and the z of every value."""
        steps_m = np.arange(len(self.values)) * self.cell_m
        x, z = np.meshgrid(self.corner[0] + steps_m, self.corner[1] + steps_m)
        return x, z

    def window(self, start: Xz, end: Xz, margin_m: float) -> tuple[tuple[slice, slice], Floats]:
        """The values round two points, and the `(rows, columns, 2)` x and z of each."""
        least = np.ceil((np.minimum(start, end) - margin_m - self.corner) / self.cell_m)
        most = np.ceil((np.maximum(start, end) + margin_m - self.corner) / self.cell_m)
        (left, near), (right, far) = np.clip([least, most], 0, len(self.values)).astype(int)
        xz = np.empty((far - near, right - left, 2))
        xz[..., 0], xz[..., 1] = np.arange(left, right), np.arange(near, far)[:, None]
        return (slice(near, far), slice(left, right)), xz * self.cell_m + self.corner

    @overload
    def at(self, x: Floats, z: Floats) -> Floats: ...
    @overload
    def at(self, x: float, z: float) -> float: ...
    def at(self, x: float | Floats, z: float | Floats) -> float | Floats:
        """Each cell is two flat triangles, split from its least corner to its greatest."""
        last = len(self.values) - 1
        u = np.minimum(np.maximum(np.subtract(x, self.corner[0]) / self.cell_m, 0), last - 1e-9)
        v = np.minimum(np.maximum(np.subtract(z, self.corner[1]) / self.cell_m, 0), last - 1e-9)
        column, row = u.astype(np.intp), v.astype(np.intp)
        u, v = u - column, v - row
        node, values = row * (last + 1) + column, self.values.ravel()
        least, greatest = values[node], values[node + (last + 2)]
        third = values[node + 1 + last * (u <= v)]
        value: Floats = least + np.maximum(u, v) * (third - least)
        value = value + np.minimum(u, v) * (greatest - third)
        return value if value.ndim else float(value)


def noise(rng: np.random.Generator, x: Floats, z: Floats, wavelength_m: float) -> Floats:
    """A new smooth random field, from -1 to 1."""
    lattice = rng.uniform(-1, 1, (_NOISE_CELLS, _NOISE_CELLS))
    # Turned, so that the lattice does not line up with the ground's grid.
    column, u = np.divmod((0.8 * x + 0.6 * z) / wavelength_m, 1.0)
    row, v = np.divmod((0.8 * z - 0.6 * x) / wavelength_m, 1.0)
    u, v = ramp(u, 0, 1), ramp(v, 0, 1)
    left, right, near, far = (
        index.astype(np.intp) % _NOISE_CELLS for index in (column, column + 1, row, row + 1)
    )
    field: Floats = (1 - v) * ((1 - u) * lattice[near, left] + u * lattice[near, right])
    return field + v * ((1 - u) * lattice[far, left] + u * lattice[far, right])


def patches(rng: np.random.Generator, xz: Floats, wavelength_m: float) -> Floats:
    """`noise`, at `(points, 2)`."""
    return noise(rng, xz[:, 0], xz[:, 1], wavelength_m)


def square(values: Floats, side_m: float) -> Grid:
    """Centred on the origin."""
    return Grid(values, (-side_m / 2, -side_m / 2), side_m / (len(values) - 1))


def resized(values: Floats, cells: int) -> Floats:
    """The same square with another number of cells, by bilinear interpolation."""
    at = np.linspace(0, len(values) - 1, cells + 1)
    before = np.minimum(at.astype(np.intp), len(values) - 2)
    share = (at - before)[:, None].astype(values.dtype)
    for _ in range(2):
        values = (values[before] * (1 - share) + values[before + 1] * share).T
    return np.ascontiguousarray(values)


def blurred(values: Floats, spread: float) -> Floats:
    """By a Gaussian whose deviation is `spread` cells."""
    reach, count = math.ceil(2.5 * spread), len(values)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / spread) ** 2)
    for _ in range(2):
        padded, total = np.pad(values, ((reach, reach), (0, 0)), "edge"), np.zeros_like(values)
        for shift, weight in enumerate((weights / weights.sum()).tolist()):
            total += weight * padded[shift : shift + count]
        values = np.ascontiguousarray(total.T)
    return values


def distances(marked: NDArray[np.bool_], most: int) -> Floats:
    """In cells, from every node to the nearest that is marked, and no more than `most`."""
    squares = np.where(marked, np.float32(0), np.float32(most**2))
    for _ in range(2):
        least = squares.copy()
        for shift in range(1, min(most, len(marked))):
            np.minimum(least[shift:], squares[:-shift] + shift**2, out=least[shift:])
            np.minimum(least[:-shift], squares[shift:] + shift**2, out=least[:-shift])
        squares = np.ascontiguousarray(least.T)
    return np.sqrt(squares, dtype=np.float64)
