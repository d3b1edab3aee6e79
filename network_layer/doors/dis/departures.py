"""The venue's own riders and characters, as entities that other simulators see."""

import math
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from network_layer.client.station import Station
from network_layer.doors.dis.geodesy import Anchor, as_vector, body_axes, orientation_of
from network_layer.doors.dis.pdus import (
    DEACTIVATED,
    MARKING_LETTERS,
    EntityId,
    EntityState,
    EntityType,
)
from network_layer.doors.dis.reckoning import RVW, STATIC, reckon
from network_layer.doors.dis.settings import DisSettings
from network_layer.kinds import CHARACTER
from network_layer.kinds.life import is_passer_by
from network_layer.kinds.riding import FREE, RIDER, Rider
from network_layer.world.motion import Motion
from network_layer.world.objects import WorldObject
from park_world import PARK_LOCALE
from park_world.rolling import GRAVITY_M_S2

MAX_SENT = 256
TYPES = {
    RIDER: EntityType(kind=1, domain=1, category=91),  # a land platform with no motor
    CHARACTER: EntityType(kind=3, domain=1),  # a life form on land
}
_NEUTRAL = 3
_STANDING, _WALKING = 1 << 16, 2 << 16  # a life form's appearance
_LAST_ENTITY_NUMBER = 0xFFFD
# The columns are forward, right and down, for what faces the park's +Z.
_FACING_Z = np.array([[0.0, -1.0, 0.0], [0.0, 0.0, -1.0], [1.0, 0.0, 0.0]])


@dataclass(frozen=True)
class _Sent:
    state: EntityState
    at: float
    motion: Motion


class Departures:
    """What came from a simulator is a model, and is another venue's if relayed: neither leaves."""

    def __init__(
        self, station: Station, settings: DisSettings, send: Callable[[EntityState], None]
    ) -> None:
        self._station, self._settings, self._send = station, settings, send
        self._sent: dict[str, _Sent] = {}
        self._number = 0

    def object_id(self, entity: EntityId) -> str | None:
        return next((key for key, sent in self._sent.items() if sent.state.id == entity), None)

    def tick(self, now: float) -> None:
        present = {thing.id: (thing, motion) for thing, motion in self._outdoors()}
        for gone in self._sent.keys() - present.keys():
            self._withdraw(gone)
        for thing, motion in present.values():
            sent = self._sent.get(thing.id)
            if sent is None and len(self._sent) >= MAX_SENT:
                continue
            due = sent is None or now - sent.at >= self._settings.heartbeat_s
            if sent and not due and replace(motion, time_s=sent.motion.time_s) == sent.motion:
                continue
            entity = sent.state.id if sent else self._next_id()
            state = _state_of(entity, thing, motion, self._settings.anchor)
            if sent is None or due or self._strays(state, sent, now):
                self._sent[thing.id] = _Sent(state, now, motion)
                self._send(state)

    def withdraw_all(self) -> None:
        for object_id in list(self._sent):
            self._withdraw(object_id)

    def _outdoors(self) -> Iterator[tuple[WorldObject, Motion]]:
        """An inside has coordinates of its own, and so no place on the Earth."""
        station = self._station
        for thing in station.objects() if station.online else ():
            if thing.kind in TYPES and thing.home == station.venue and not is_passer_by(thing):
                motion = station.placement(thing.id)
                unridden = thing.kind == RIDER and Rider.of(thing).stage == FREE
                if motion and motion.parent.name == PARK_LOCALE and not unridden:
                    yield thing, motion

    def _withdraw(self, object_id: str) -> None:
        sent = self._sent.pop(object_id)
        self._send(replace(sent.state, appearance=sent.state.appearance | DEACTIVATED))

    def _next_id(self) -> EntityId:
        taken = {sent.state.id.entity for sent in self._sent.values()}
        self._number = self._number % _LAST_ENTITY_NUMBER + 1
        while self._number in taken:
            self._number = self._number % _LAST_ENTITY_NUMBER + 1
        return EntityId(self._settings.site, self._settings.application, self._number)

    def _strays(self, state: EntityState, sent: _Sent, now: float) -> bool:
        believed = reckon(sent.state, now - sent.at)
        cosine = (float((believed.axes * body_axes(state.orientation)).sum()) - 1) / 2
        return (
            state.algorithm != sent.state.algorithm
            or math.dist(believed.location, state.location) > self._settings.threshold_m
            or cosine < math.cos(math.radians(self._settings.threshold_deg))
        )


def _state_of(entity: EntityId, thing: WorldObject, motion: Motion, anchor: Anchor) -> EntityState:
    vx, vy, vz = motion.velocity
    turn_rad_s, moves = motion.turn_rad_s, bool(any(motion.velocity) or motion.turn_rad_s)
    pitch_rad = lean_rad = 0.0
    if thing.kind == RIDER and thing.motion.parent.site is None:  # A passenger stays level.
        ahead_m_s = vx * math.sin(motion.heading_rad) + vz * math.cos(motion.heading_rad)
        pitch_rad = math.atan(vy / ahead_m_s) if abs(ahead_m_s) > 0.1 else 0.0
        lean_rad = math.atan(ahead_m_s * turn_rad_s / GRAVITY_M_S2)
    # The park turns and leans to the left where DIS does so to the right.
    in_park = _FACING_Z @ body_axes((-motion.heading_rad, pitch_rad, -lean_rad))
    stance = _WALKING if moves else _STANDING
    return EntityState(
        entity,
        TYPES[thing.kind],
        as_vector(anchor.to_earth(motion.position)),
        orientation_of(anchor.axes @ in_park),
        velocity=as_vector(anchor.axes @ motion.velocity),
        acceleration=as_vector(anchor.axes @ (turn_rad_s * vz, 0.0, -turn_rad_s * vx)),
        angular_velocity=as_vector(turn_rad_s * in_park[1]),
        algorithm=RVW if moves else STATIC,
        marking=_marking_of(thing.name) or f"{thing.kind[:5].title()} {entity.entity}",
        force=_NEUTRAL,
        appearance=stance if thing.kind == CHARACTER else 0,
    )


def _marking_of(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return letters.strip()[:MARKING_LETTERS]
