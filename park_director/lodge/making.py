"""Keeps one of each resident and item in the world: as last seen, or else as the place opens."""

import logging
import math
from concurrent.futures import Executor, Future
from dataclasses import replace
from functools import cache
from typing import Any

from avatars_hanim.acting import actor_of, root_at
from avatars_hanim.planning import STANDING, Thing
from character_data import Figure, unpack_figure
from network_layer import (
    CHARACTER,
    LOAN,
    Motion,
    Parent,
    Station,
    WorldObject,
    content_hash,
)
from network_layer.kinds.acting import ITEM, OFFER, STEPS, Item, is_public, steps_of
from network_layer.kinds.venues import SHARED
from park_director.acting.actions.handling import in_hand
from park_director.acting.actions.marks import footings
from park_director.acting.actions.postures import sittings
from park_director.acting.bookings import BOOKINGS, BOOKINGS_ID
from park_director.acting.scene import Scene, posture_step
from park_director.cast_figures import packed_cast_figure

_REMEMBERED_S = 60.0
_LONG_AGO_S = 60.0
_RETRY_S = 2.0

log = logging.getLogger(__name__)


class Making:
    def __init__(self, station: Station, scene: Scene, worker: Executor) -> None:
        self._station, self._scene = station, scene
        self._residents = [each for each in scene.opening.values() if each.figure]
        self._items = [each for each in scene.opening.values() if not each.figure]
        # Every venue makes them at once, so that taking over the lead is quick.
        self._figures = {
            each.figure: worker.submit(made_figure, each.figure) for each in self._residents
        }
        self._venue = station.venue
        self._at_hub: set[str] = set()  # their hashes
        self._seen: dict[str, tuple[WorldObject, float]] = {}
        self._renewed: set[str] = set()
        self._asked: list[Future[Any]] = []
        self._failed_s = -math.inf
        self.is_at_work = True

    def renew(self, object_id: str) -> None:
        """Have it as the place opens. It is the last resort, as it does not walk there."""
        self._seen.pop(object_id, None)
        self._renewed.add(object_id)
        self._asked.append(self._station.delete(object_id))
        self.is_at_work = True

    def step(self, *, is_leading: bool) -> None:
        station, now = self._station, self._station.monotonic()
        if not all(each.done() for each in (*self._asked, *self._figures.values())):
            return
        if failures := [failure for each in self._asked if (failure := each.exception())]:
            log.debug("the shared life could not be made: %s", failures[0])
            self._failed_s, self._at_hub = now, set()
        self._asked = []
        for key in self._scene.opening:
            if (thing := station.get(key)) and is_public(thing):
                self._seen[key] = thing, now
        if not station.online or self._venue != station.venue:
            self._venue, self._at_hub = station.venue, set()  # It may have lost its store.
        elif now - self._failed_s > _RETRY_S:
            self._asked = self._upload() or (self._make_what_is_missing() if is_leading else [])
        self.is_at_work = bool(self._asked)

    def _upload(self) -> list[Future[Any]]:
        """One at a time, as the hub takes four at once and the cast may be on its way."""
        for figure, packed, figure_hash in (each.result() for each in self._figures.values()):
            if figure_hash not in self._at_hub:
                self._at_hub.add(figure_hash)
                self._scene.sizes.known[figure_hash] = figure
                return [self._station.upload(packed)]
        return []

    def _make_what_is_missing(self) -> list[Future[Any]]:
        """Residents first, and then what they may be holding."""
        station = self._station
        for things, kind in ((self._residents, CHARACTER), (self._items, ITEM)):
            if missing := [each for each in things if station.get(each.id) is None]:
                return [self._make(each, kind) for each in missing]
        if self._scene.opening and station.get(BOOKINGS_ID) is None:
            first = next(iter(self._scene.opening.values()))
            shared = BOOKINGS, "", _opening_motion(first), {SHARED: True}
            return [station.create(*shared, object_id=BOOKINGS_ID)]
        return []

    def _make(self, thing: Thing, kind: str) -> Future[Any]:
        seen, seen_s = self._seen.get(thing.id, (None, 0.0))
        if self._station.monotonic() - seen_s > _REMEMBERED_S:
            seen = None
        motion, properties = (self._item if kind == ITEM else self._resident)(thing, seen)
        self._renewed.discard(thing.id)
        properties |= {SHARED: True, LOAN: None, OFFER: None}
        return self._station.create(kind, thing.name, motion, properties, object_id=thing.id)

    def _resident(self, thing: Thing, seen: WorldObject | None) -> tuple[Motion, dict[str, Any]]:
        figure, _, figure_hash = self._figures[thing.figure].result()
        looks: dict[str, Any] = {"figure": figure_hash}
        if seen and seen.motion.parent.site is None:
            return seen.motion, seen.properties | looks
        seat = self._scene.fixed.get(thing.on) if thing.posture != STANDING else None
        if seat is None:
            return _opening_motion(thing), looks
        actor = actor_of(figure)
        ways = sittings(actor, seat, self._station.park_time() - _LONG_AGO_S)
        _, fit = footings(self._scene.park, seat.locale, [mark for _, mark in ways])
        step, spot = ways[int(fit.argmax())]
        if not self._scene.sitters(seat.id):
            spot = root_at(actor, step, spot, self._station.park_time())
            looks[STEPS] = [step.row()]
        return _opening_motion(replace(thing, spot=spot)), looks

    def _item(self, thing: Thing, seen: WorldObject | None) -> tuple[Motion, dict[str, Any]]:
        level = float(thing.level)
        colour = next(iter(thing.adjectives), "")
        item = Item(thing.sort, colour, level, level, shape=self._scene.shape_of(thing))
        properties = seen.properties.copy() if seen else item.properties()
        if seen and seen.motion.parent.site is None:
            return seen.motion, properties
        for figure in () if thing.id in self._renewed else self._station.objects(CHARACTER):
            steps = [each for each in steps_of(figure) if each.item == thing.id]
            if (carry := posture_step(steps, "carry")) and carry.ends_s > self._station.park_time():
                return in_hand(figure.id, carry.side or "r"), properties
        return _opening_motion(thing), properties


def _opening_motion(thing: Thing) -> Motion:
    x, y, z = map(float, thing.spot.position)
    return Motion((x, y, z), float(thing.spot.heading_rad), parent=Parent(thing.locale))


@cache
def made_figure(name: str) -> tuple[Figure, bytes, str]:
    figure = unpack_figure(packed := packed_cast_figure(name))
    actor_of(figure)  # Its first call is slow.
    return figure, packed, content_hash(packed)
