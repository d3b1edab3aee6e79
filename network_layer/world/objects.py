"""The objects that the world is made of. They are immutable, so any thread may read one."""

import base64
import hashlib
import secrets
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from network_layer.world.limits import (
    MAX_PARTS,
    AtMost,
    Count,
    Name,
    Offset,
    Properties,
    Quaternion,
    Word,
)
from network_layer.world.motion import Motion

ROOT = "@root"
"""The part that is an object's position and facing."""
PELVIS = "@pelvis"
"""The part that is how far a figure's body is from where it stands, in metres along its own axes.

Every other part is a joint, by name.
"""
UNMOVED = (0.0, 0.0, 0.0)

MAX_NESTING = 8
MAX_SITE_M = 10_000
WriteNumber = tuple[Count, Count]
"""The hub's epoch and its count of writes in that epoch. The greater one is the newer value."""


def new_id() -> str:
    """80 random bits: unique across venues and restarts, with nobody to ask."""
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()


def derived_id(*names: str) -> str:
    """The same id whenever it is made from the same names."""
    digest = hashlib.sha256("\0".join(names).encode()).digest()
    return base64.b32encode(digest[:10]).decode().lower()


def content_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@dataclass(frozen=True)
class Holder:
    station: Word
    name: Name
    colour: Word  # "#rrggbb"
    directs: bool = False  # a director, who gives a character up to anyone that asks


def station_of(holder: Holder) -> str:
    """Its id in its own venue. Elsewhere, the `home` of that venue follows the id."""
    return holder.station.partition("@")[0]


@dataclass(frozen=True)
class Edit:
    """New values for some of an object's parts. A joint set to None is no longer posed."""

    motion: Motion | None = None
    joints: Annotated[dict[Word, Quaternion | None], AtMost(MAX_PARTS)] = field(
        default_factory=dict
    )
    pelvis: Offset | None = None

    @property
    def parts(self) -> tuple[str, ...]:
        return (*self.joints, *[ROOT] * bool(self.motion), *[PELVIS] * bool(self.pelvis))

    def then(self, later: "Edit") -> "Edit":
        return Edit(
            later.motion or self.motion, self.joints | later.joints, later.pelvis or self.pelvis
        )


@dataclass(frozen=True)
class WorldObject:
    id: Word
    kind: Word
    name: Name
    home: Word  # the venue whose hub decides about it: "@name" if that is another
    owner: Word | None  # a station, or None when the home keeps it
    motion: Motion
    properties: Properties = field(default_factory=dict)
    joints: Annotated[dict[Word, Quaternion], AtMost(MAX_PARTS)] = field(default_factory=dict)
    holders: Annotated[dict[Word, Holder], AtMost(MAX_PARTS)] = field(default_factory=dict)
    written: Annotated[dict[Word, WriteNumber], AtMost(MAX_PARTS)] = field(default_factory=dict)
    created: WriteNumber = (0, 0)  # an older write was meant for an earlier object with this id
    pelvis: Offset = UNMOVED

    @property
    def kept(self) -> bool:
        return self.owner is None

    def but(self, **changes: Any) -> "WorldObject":
        """As `dataclasses.replace`, in a fifth of the time."""
        copy = object.__new__(WorldObject)
        object.__setattr__(copy, "__dict__", self.__dict__ | changes)
        return copy

    def moved(self, motion: Motion, number: WriteNumber) -> "WorldObject":
        """As `edited`, of the root alone."""
        if number <= self.written.get(ROOT, self.created):
            return self
        return self.but(motion=motion, written={**self.written, ROOT: number})

    def edited(self, edit: Edit, number: WriteNumber) -> "WorldObject":
        """With those parts of `edit` that are newer, so the order of arrival does not matter."""
        newer = {p: number for p in edit.parts if number > self.written.get(p, self.created)}
        if not newer:
            return self
        joints = self.joints | {name: edit.joints[name] for name in newer if name in edit.joints}
        return self.but(
            motion=edit.motion if edit.motion and ROOT in newer else self.motion,
            joints={name: rotation for name, rotation in joints.items() if rotation},
            written=self.written | newer,
            pelvis=edit.pelvis if edit.pelvis and PELVIS in newer else self.pelvis,
        )

    def values_of(self, parts: Collection[str]) -> Edit:
        return Edit(
            self.motion if ROOT in parts else None,
            {name: self.joints.get(name) for name in parts if name not in (ROOT, PELVIS)},
            self.pelvis if PELVIS in parts else None,
        )

    def held(self, parts: Collection[str], holder: Holder | None) -> "WorldObject":
        others = {part: other for part, other in self.holders.items() if part not in parts}
        return self.but(holders=others | dict.fromkeys(parts, holder) if holder else others)

    def taken_since(self, before: "WorldObject") -> dict[Holder | None, list[str]]:
        """The parts that have changed hands, by their new holder."""
        taken: dict[Holder | None, list[str]] = {}
        for part in before.holders | self.holders:
            if (holder := self.holders.get(part)) != before.holders.get(part):
                taken.setdefault(holder, []).append(part)
        return taken

    def site(self, name: str | None) -> tuple[float, float, float]:
        """A point from the `sites` property; the origin for one that is missing or absurd."""
        sites = self.properties.get("sites")
        match sites.get(name) if isinstance(sites, dict) else None:
            case [int() | float() as x, int() | float() as y, int() | float() as z]:
                if max(abs(x), abs(y), abs(z)) <= MAX_SITE_M:
                    return (x, y, z)
        return (0.0, 0.0, 0.0)


def carriers(motion: Motion, objects: Mapping[str, WorldObject]) -> Iterator[WorldObject]:
    """The objects that something in this motion rides on, nearest first."""
    # A station may see a loop for an instant, when two changes of parent arrive out of order.
    for _ in range(MAX_NESTING):
        if motion.parent.site is None or motion.parent.name not in objects:
            return
        carrier = objects[motion.parent.name]
        yield carrier
        motion = carrier.motion


def locale_of(thing: WorldObject, objects: Mapping[str, WorldObject]) -> str:
    *_, outermost = thing, *carriers(thing.motion, objects)
    return outermost.motion.parent.name


def with_properties(thing: WorldObject, changes: Properties) -> WorldObject:
    """None removes a property. Those not named pass through untouched."""
    merged = thing.properties | changes
    for name, value in changes.items():
        if value is None:
            del merged[name]
    return thing.but(properties=merged)
