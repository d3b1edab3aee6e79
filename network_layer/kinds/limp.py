"""A character that has gone limp. Its pose travels as posed joints and pelvis, like any other."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from network_layer.world.limits import MAX_PELVIS_M, Offset, Quaternion
from network_layer.world.objects import WorldObject

LIMP = "limp"  # the property
DOWN, RISING = "down", "rising"


@dataclass(frozen=True)
class Limp:
    """It says what to put back, so that any director can end what another began."""

    stage: str
    joints: Mapping[str, Quaternion | None]  # those that were taken, each with the pose it had
    pelvis: Offset | None  # None if it was not taken, as a sitter's is not

    @classmethod
    def of(cls, thing: WorldObject) -> Self | None:
        match thing.properties.get(LIMP):
            case [str(stage), dict(joints), pelvis, *_] if stage in (DOWN, RISING):
                taken = {name: _rotation(each) for name, each in joints.items()}
                return cls(stage, taken, _offset(pelvis))
        return None

    def properties(self) -> dict[str, Any]:
        joints = {name: each and list(map(float, each)) for name, each in self.joints.items()}
        return {LIMP: [self.stage, joints, self.pelvis and list(map(float, self.pelvis))]}


def _rotation(value: object) -> Quaternion | None:
    match value:
        case [float(x), float(y), float(z), float(w)] if 0.5 < math.hypot(x, y, z, w) < 2:
            return x, y, z, w
    return None


def _offset(value: object) -> Offset | None:
    match value:
        case [float(x), float(y), float(z)] if max(map(abs, (x, y, z))) <= MAX_PELVIS_M:
            return x, y, z
    return None
