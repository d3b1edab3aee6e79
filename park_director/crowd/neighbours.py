"""Everyone who takes room, who is near whom, and how much room is left between two."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from character_data.rotations import Floats
from park_director.crowd.courses import Flags, Indices, Points, flat
from park_director.crowd.people import PERSON_M, Mode, People
from park_world import Xyz

STOREY_M = 1.7
_CELLS = 1 << 20  # along each side of a locale
_COLUMNS = np.array([-1, 0, 1]) * _CELLS


class Mover(NamedTuple):
    """Someone or something that the crowd does not move, and makes way for."""

    id: str
    locale: str
    position: Xyz
    heading_rad: float = 0.0
    velocity: Xyz = (0.0, 0.0, 0.0)
    radius_m: float = PERSON_M
    half_length_m: float = 0.0
    is_visitor: bool = False  # It has a camera, and people notice it.
    bell_at_s: float = 0.0  # A change is a ring.
    may_be_led: bool = False  # a kept character, on which an operator may start a behaviour


@dataclass
class Bodies:
    """The crowd's rows and then the movers. Each is a line along `ahead`, with a thickness."""

    present: Flags
    locale: Indices
    at: Points
    y: Floats
    ahead: Points
    velocity: Points
    radius_m: Floats
    half_length_m: Floats

    @classmethod
    def of(cls, people: People, movers: Sequence[Mover], locales: Mapping[str, int]) -> "Bodies":
        headings_rad = np.append(people.heading_rad, [each.heading_rad for each in movers])
        return cls(
            np.append(people.mode != Mode.ABSENT, np.ones(len(movers), bool)),
            np.append(people.locale, np.array([locales[each.locale] for each in movers], int)),
            np.append(people.at, [flat(each.position) for each in movers]),
            np.append(people.y, [each.position[1] for each in movers]),
            np.exp(1j * headings_rad),
            np.append(people.velocity, [flat(each.velocity) for each in movers]),
            np.append(people.radius_m, [each.radius_m for each in movers]),
            np.append(people.half_length_m, [each.half_length_m for each in movers]),
        )

    def pairs(self, these: Indices, those: Indices, reach_m: float) -> tuple[Indices, Indices]:
        """Each of `these`, in order, with all of `those` in reach: not on a bridge above."""
        if not (len(these) and len(those)):
            return these[:0], those[:0]
        cells = self._cells(those, reach_m)
        order = np.argsort(cells, kind="stable")
        cells, wanted = cells[order], (self._cells(these, reach_m)[:, None] + _COLUMNS).ravel()
        starts = np.searchsorted(cells, wanted - 1)
        counts = np.searchsorted(cells, wanted + 2) - starts
        one = np.repeat(np.repeat(these, len(_COLUMNS)), counts)
        other = those[
            order[np.arange(len(one)) + np.repeat(starts - counts.cumsum() + counts, counts)]
        ]
        apart_m = np.abs(self.at[one] - self.at[other])
        level = np.abs(self.y[one] - self.y[other]) < STOREY_M + 0.15 * apart_m
        near = (apart_m < reach_m) & level & (one != other)
        return one[near], other[near]

    def gaps(self, one: Indices, other: Indices) -> tuple[Floats, Points]:
        """The room between them, negative if they overlap, and the way from the other."""
        mine, theirs, offset = self.ahead[one], self.ahead[other], self.at[one] - self.at[other]
        my_m, their_m = self.half_length_m[one], self.half_length_m[other]
        cosine = (mine * theirs.conj()).real
        on_mine_m, on_theirs_m = (offset * mine.conj()).real, (offset * theirs.conj()).real
        along_m = (cosine * on_theirs_m - on_mine_m) / np.maximum(1 - cosine * cosine, 1e-9)
        across_m = within(on_theirs_m + cosine * within(along_m, my_m), their_m)
        between = offset + within(cosine * across_m - on_mine_m, my_m) * mine - across_m * theirs
        between += 1e-9 * np.sign(one - other)
        apart_m = np.abs(between)
        return apart_m - self.radius_m[one] - self.radius_m[other], between / apart_m

    def _cells(self, rows: Indices, side_m: float) -> Indices:
        at = self.at[rows] / side_m + (1 + 1j) * _CELLS / 2
        columns = self.locale[rows] * _CELLS + at.real.astype(int)
        return np.asarray(columns * _CELLS + at.imag.astype(int))


def within(values: Floats, most: Floats | float) -> Floats:
    return np.asarray(np.minimum(np.maximum(values, -most), most))
