"""A crowd's numbers as arrays whose last axis is the figure, and the arithmetic done on them.

A place on the ground is the complex number z + ix. Multiplying by exp(i heading) then turns a
figure's own "ahead + i left" into the locale's. A pair of feet has the left one first.
"""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats

Places = NDArray[np.complex128]
Flags = NDArray[np.bool_]
Number = Annotated[Floats, "f8", ()]
Numbers = Annotated[Floats, "f8", (2,)]  # one for each foot
Place = Annotated[Places, "c16", ()]
FootPlaces = Annotated[Places, "c16", (2,)]

SIDE = np.array([[1.0], [-1.0]])


class Columns:
    """Each annotated field is a column. A figure keeps its own row, as bytes, between frames."""

    _layout: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        hints = cls.__annotations__
        cls._layout = np.dtype([(name, *hint.__metadata__) for name, hint in hints.items()])

    def __init__(self, rows: Sequence[bytes]) -> None:
        table = np.frombuffer(b"".join(rows), self._layout)
        self.__dict__ = {name: table[name].T.copy() for name in table.dtype.names or ()}

    @classmethod
    def row(cls, **values: Any) -> bytes:
        """What is not given is zero."""
        table = np.zeros(1, cls._layout)
        for name, value in values.items():
            table[name] = value
        return table.tobytes()

    def rows(self, count: int) -> list[bytes]:
        table = np.empty(count, self._layout)
        for name, column in self.__dict__.items():
            table[name] = column.T
        packed, size = table.tobytes(), table.itemsize
        return [packed[start : start + size] for start in range(0, len(packed), size)]


def within(values: Floats, low: Floats | float, high: Floats | float) -> Floats:
    """As `numpy.clip`, whose checks cost three times its work on a crowd."""
    return np.minimum(np.maximum(values, low), high)


def eased(values: Floats, zero_at: float = 0.0, one_at: float = 1.0) -> Floats:
    """An S-curve from 0 to 1."""
    along = within((values - zero_at) * (1.0 / (one_at - zero_at)), 0.0, 1.0)
    return along * along * (3.0 - 2.0 * along)


def facing(angles_rad: Floats) -> Places:
    ways = np.empty(angles_rad.shape, dtype=np.complex128)
    ways.real, ways.imag = np.cos(angles_rad), np.sin(angles_rad)
    return ways


def shortest(angles_rad: Floats) -> Floats:
    """The same turns, from -pi to pi."""
    return np.asarray(angles_rad - np.rint(angles_rad * (0.5 / np.pi)) * (2.0 * np.pi))
