"""The values that the API hands out. They are its own, so the wire's may change freely."""

import copy
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, timezone
from typing import Any

from avatars_hanim.library import PLAYING
from character_data.rotations import from_euler
from network_layer import LIBRARY, Saved, Station, WorldObject
from network_layer.kinds.racing import BOARD, RACE
from network_layer.kinds.venues import HALL, Partner, partner_id
from network_layer.relay.names import home_of, venue_of
from network_layer.wire import messages as wire

Quaternion = tuple[float, float, float, float]
Joints = Mapping[str, Sequence[float] | None]
_LONGEST_OFFSET_S = 24 * 3600 - 1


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
    venue: str = ""  # empty for this one's own
    city: str = ""
    owner: str = ""  # a station's id; empty if it is kept


@dataclass(frozen=True)
class Change:
    """`before` is None when the thing has come, and `after` when it has gone."""

    before: Thing | None
    after: Thing | None


@dataclass(frozen=True)
class Event:
    """Something that a station announced."""

    kind: str
    details: dict[str, Any]
    sender: str
    sender_id: str
    venue: str  # empty for this one's own
    city: str


@dataclass(frozen=True)
class Venue:
    """One that shares the park, at the moment it was read."""

    name: str
    city: str
    here: bool
    open: bool
    leads: bool
    gathers: bool
    riders: int
    local_time: datetime
    problem: str


@dataclass(frozen=True)
class Consent:
    """What other venues may do in this one."""

    text: bool
    gathering: bool


def rotation(x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Quaternion:
    """The quaternion that turns a joint by these degrees about its own X, then Y, then Z."""
    qx, qy, qz, qw = from_euler([math.radians(x), math.radians(y), math.radians(z)]).tolist()
    return (qx, qy, qz, qw)


def is_housekeeping(found: WorldObject) -> bool:
    return found.motion.parent.name == HALL or found.kind in (RACE, BOARD)


def is_of_kind(found: WorldObject, kind: str | None) -> bool:
    """With no kind: whether it is in the park, and not in the library or the books."""
    if kind:
        return found.kind == kind
    return found.motion.parent.name != LIBRARY and not is_housekeeping(found)


def full_id(station: Station, station_id: str) -> str:
    """On a relay, it ends in its venue's name, so that it means the same everywhere."""
    own = station.get(partner_id(station.venue))
    return station_id + home_of(own.name) if own and not venue_of(station_id) else station_id


def thing_of(station: Station, found: WorldObject, park_time_s: float) -> Thing:
    motion = found.motion.at(park_time_s)
    if motion.parent.site is not None and (carrier := station.get(motion.parent.name)):
        (x, y, z), site = motion.position, carrier.site(motion.parent.site)
        motion = replace(motion, position=(x + site[0], y + site[1], z + site[2]))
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
        {part: holder.name for part, holder in found.holders.items() if part != PLAYING},
        *_origin(station, found.home),
        full_id(station, found.owner) if found.owner else "",
    )


def event_of(station: Station, event: wire.Event) -> Event:
    sender = event.sender.name, full_id(station, event.sender.station)
    return Event(event.kind, copy.deepcopy(event.details), *sender, *_origin(station, event.home))


def venue_from(station: Station, found: WorldObject) -> Venue:
    partner, here = Partner.of(found), found.home == station.venue
    offset_s = min(max(partner.utc_offset_s, -_LONGEST_OFFSET_S), _LONGEST_OFFSET_S)
    local_time = datetime.fromtimestamp(station.park_time(), timezone(timedelta(seconds=offset_s)))
    state = partner.open, partner.leads, partner.gathers, partner.riders
    return Venue(found.name, partner.city, here, *state, local_time, partner.problem)


def _origin(station: Station, home: str) -> tuple[str, str]:
    """The name and the city of another venue."""
    if not (venue := venue_of(home)):
        return "", ""
    partner = station.get(partner_id(home))
    return venue, Partner.of(partner).city if partner else venue
