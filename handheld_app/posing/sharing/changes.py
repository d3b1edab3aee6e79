"""What a figure's parts are set to, and one tablet's own changes to them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from network_layer import PELVIS

Value = tuple[float, ...] | None
"""A joint's rotation, or the pelvis's offset in metres. None is as the figure stands."""
Values = dict[str, Value]
Offset = tuple[float, float, float]

STEPS_KEPT = 200
_SAME = 2e-4  # a drag's rounding on the wire is less


def values_of(joints: Mapping[str, Sequence[float] | None], pelvis: Offset | None) -> Values:
    values: Values = {
        joint: None if turn is None else tuple(turn) for joint, turn in joints.items()
    }
    if pelvis is not None:
        values[PELVIS] = pelvis if any(pelvis) else None
    return values


def same(first: Value, second: Value) -> bool:
    if first is None or second is None:
        return first is second
    opposite = len(first) == 4 and math.dist(first, [-each for each in second]) < _SAME
    return opposite or math.dist(first, second) < _SAME


@dataclass(eq=False)
class Change:
    before: Values = field(default_factory=dict)
    after: Values = field(default_factory=dict)  # only of the parts that were written


@dataclass
class History:
    done: list[Change] = field(default_factory=list)
    undone: list[Change] = field(default_factory=list)

    def record(self, change: Change) -> None:
        self.done.append(change)
        del self.done[:-STEPS_KEPT]
        self.undone.clear()

    def forget(self, change: Change) -> None:
        for changes in (self.done, self.undone):
            if change in changes:
                changes.remove(change)
