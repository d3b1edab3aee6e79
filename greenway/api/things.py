"""The values that the API hands out. They are its own, so the wire's may change freely."""

import copy
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from character_data.rotations import from_euler
from network_layer import LIBRARY, Saved, WorldObject

Quaternion = tuple[float, float, float, float]
Joints = Mapping[str, Sequence[float] | None]


@dataclass(frozen=True)
class Thing:
    """An object in the park, at the moment it was read."""

    id: str
    kind: str
    name: str
    kept: bool
    parent: str
    position: tuple[float, float, float]
    heading_rad: float
    speed_m_s: float
    properties: dict[str, Any]
    pose: dict[str, Quaternion]
    held_by: dict[str, str]


@dataclass(frozen=True)
class Change:
    """`before` is None when the thing has come, and `after` when it has gone."""

    before: Thing | None
    after: Thing | None


def rotation(x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Quaternion:
    """The quaternion that turns a joint by these degrees about its own X, then Y, then Z."""
    qx, qy, qz, qw = from_euler([math.radians(x), math.radians(y), math.radians(z)]).tolist()
    return (qx, qy, qz, qw)


def is_of_kind(found: WorldObject, kind: str | None) -> bool:
    """With no kind: whether it is in the park, and not in the library."""
    return found.kind == kind if kind else found.motion.parent.name != LIBRARY


def thing_of(found: WorldObject, park_time_s: float) -> Thing:
    motion = found.motion.at(park_time_s)
    return Thing(
        found.id,
        found.kind,
        Saved.of(found).title if motion.parent.name == LIBRARY else found.name,
        found.kept,
        motion.parent.name,
        motion.position,
        motion.heading_rad,
        motion.speed_m_s,
        copy.deepcopy(found.properties),
        dict(found.joints),
        {part: holder.name for part, holder in found.holders.items()},
    )
