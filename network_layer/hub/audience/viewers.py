"""Who is told about which object: those who subscribe to its locale, own it or hold part of it."""

import math
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from network_layer.hub.audience.feeds import Entry, Feed, Handles, gauged_payloads, moves_payloads
from network_layer.hub.audience.thrift import PACES, eyes_of, is_near
from network_layer.hub.guard.discretion import may_hear, may_see
from network_layer.hub.session import Session
from network_layer.wire import messages as wire
from network_layer.wire.gauges import GAUGES, gauge_record
from network_layer.wire.moves import WRAPS_AT, pack_motion, record_of
from network_layer.wire.stream import framed
from network_layer.world.motion import HEARTBEAT_S, Motion
from network_layer.world.objects import ROOT, Edit, WorldObject, locale_of

FEW_STATIONS = 16  # Up to this many, nothing that must arrive waits for company.
FEW_MOVERS = 8  # Up to this many, a slow link is not their fault.
GAUGES_EVERY_S = 0.5
_GAUGE_TURNS = 8  # ticks, which fit in that time
STALE_S = HEARTBEAT_S + 3.0

# Stations that have come equally far in a feed, and see all that is new, share what is sent.
_Shared = dict[Hashable, tuple[set[str], list[bytes]]]


class Audience:
    def __init__(self, objects: Mapping[str, WorldObject]) -> None:
        self.sessions: dict[str, Session] = {}
        self._objects = objects
        self._handles, self._motions, self._gauges = Handles(), Feed(), Feed()
        self._gauged: dict[str, set[str]] = {}  # the names in each entry of the gauges' feed
        self._time_s = 0.0  # the park's, at the last tick

    def tell(self, object_id: str, message: wire.Message, *, hurry: bool = True) -> None:
        frame = framed(wire.encode(message))
        hurry = hurry or len(self.sessions) <= FEW_STATIONS
        for session in self.sessions.values():
            if object_id in session.known:
                session.outbox.append(frame)
                if hurry:
                    session.flush()

    def stream(self, object_id: str, edited: wire.Edited, writer: object) -> None:
        """Pass on a value that a later one will replace, at once, to all but its writer."""
        payload, thing = wire.encode(edited), self._objects[object_id]
        for session in self.sessions.values():
            if session is writer or object_id not in session.known:
                continue
            if session.thrift and not is_near(session, thing, self._objects, self._time_s):
                if not session.may_stream_far:
                    continue
                session.may_stream_far = False
            session.flush()
            session.stream(payload)

    def announce(self, event: wire.Event) -> None:
        payload = wire.encode(event)
        for session in self.sessions.values():
            if may_hear(session.role, event.kind):
                session.send(payload)

    def short_form(self, motion: Motion) -> bytes | None:
        """None unless `move` can pass it on."""
        is_timely = abs(motion.time_s - self._time_s) < STALE_S
        return pack_motion(motion) if is_timely and self._handles.has_room else None

    def move(self, thing: WorldObject, packed: bytes) -> None:
        """Pass on its motion at the next tick. For its writer, that is the receipt."""
        count = thing.written[ROOT][1]
        record = record_of(self._handle(thing), count, packed)
        self._motions.put(Entry(thing.id, count, record, self._time_s))

    def describe(self, thing: WorldObject, news: Mapping[str, Any], *, new_owner: bool) -> None:
        """Its owner hears at once, as an answer may follow. Others wait, if it is only gauges."""
        names = self._gauged.pop(thing.id, set()) | news.keys()
        can_wait = thing.kind in GAUGES and names.issubset(GAUGES[thing.kind])
        if can_wait and not (new_owner or thing.kept) and self._handles.has_room:
            self._gauged[thing.id] = names
            record = gauge_record(self._handle(thing), thing.kind, names, thing.properties)
            self._gauges.put(Entry(thing.id, self._gauges.newest + 1, record, self._time_s))
            if owner := self.sessions.get(thing.owner or ""):
                owner.outbox.append(framed(wire.encode(wire.Gauged(record))))
            return
        self._gauges.entries.pop(thing.id, None)
        # Gauges that were waiting go first, and apart, as the news may fill a message.
        if waited := {name: thing.properties.get(name) for name in names - news.keys()}:
            self.tell(thing.id, wire.Described(thing.id, thing.owner, waited), hurry=False)
        self.tell(thing.id, wire.Described(thing.id, thing.owner, dict(news)), hurry=False)

    def renew(self, thing: WorldObject) -> None:
        """Send the whole object again."""
        self._gauged.pop(thing.id, None)
        self._gauges.entries.pop(thing.id, None)
        self.tell(thing.id, wire.Present(thing), hurry=False)

    def forget(self, object_id: str) -> None:
        self.tell(object_id, wire.Gone(object_id), hurry=False)
        self._handles.take_back(object_id)
        for table in (self._motions.entries, self._gauges.entries, self._gauged):
            table.pop(object_id, None)
        for session in self.sessions.values():
            session.known.discard(object_id)

    def review(self, things: Iterable[WorldObject], only: Session | None = None) -> None:
        """Introduce what has come into a station's view, and withdraw what has left it."""
        sessions = [only] if only else self.sessions.values()
        for thing in things:
            locale = locale_of(thing, self._objects)
            involved = {thing.owner, *(holder.station for holder in thing.holders.values())}
            introduction = b""
            for session in sessions:
                near = session.locales is None or locale in session.locales
                sees = (near or session.who.station in involved) and may_see(session.role, thing)
                if sees and thing.id not in session.known:
                    introduction = introduction or self._introduction(thing)
                    session.known.add(thing.id)
                    session.outbox.append(introduction)
                elif not sees and thing.id in session.known:
                    session.known.remove(thing.id)
                    session.outbox.append(framed(wire.encode(wire.Gone(thing.id))))
        if len(self.sessions) <= FEW_STATIONS:
            for session in sessions:
                session.flush()

    def tick(self, now: float, time_s: float) -> None:
        """Send each station what has waited: at most one write, and a datagram for 42 motions."""
        self._time_s = time_s
        self._retire_stale_motions()
        shared: _Shared = {}
        shared_gauges: _Shared = {}
        for session in self._due_for_gauges(now):
            self._queue_gauges(session, now, shared_gauges)
        for session in self.sessions.values():
            if round_is_due := now >= session.round_at:
                session.round_at = now + PACES[session.thrift].rest_every_s
                session.may_stream_far = True
                if session.thrift:
                    session.eyes = eyes_of(session, self._objects, time_s)
            if session.outbox:
                session.flush()
            if round_is_due or len(self._motions.entries) <= FEW_MOVERS:
                self._send_motions(session, shared)
            else:
                self._send_near_motions(session)

    def _handle(self, thing: WorldObject) -> int:
        given, parent = self._handles.of.get(thing.id), thing.motion.parent
        if given and given[1] == parent:
            return given[0]
        handle = self._handles.give(thing.id, parent)
        self.tell(thing.id, wire.Tagged(thing.id, handle, parent))
        # What waits under the old handle would mean nothing now.
        self._motions.entries.pop(thing.id, None)
        if thing.id in self._gauges.entries:
            record = gauge_record(handle, thing.kind, self._gauged[thing.id], thing.properties)
            self._gauges.put(Entry(thing.id, self._gauges.newest + 1, record, self._time_s))
        return handle

    def _introduction(self, thing: WorldObject) -> bytes:
        frames = framed(wire.encode(wire.Present(thing)))
        if given := self._handles.of.get(thing.id):
            frames += framed(wire.encode(wire.Tagged(thing.id, *given)))
        return frames

    def _retire_stale_motions(self) -> None:
        """A record has only the low bits of its time and its count, so it cannot wait for ever."""
        entries = self._motions.entries
        while oldest := next(iter(entries.values()), None):
            is_recent = self._motions.newest - oldest.number < WRAPS_AT // 2
            if is_recent and abs(self._time_s - oldest.time_s) < STALE_S:
                return
            thing = self._objects[entries.pop(oldest.id).id]
            if (number := thing.written.get(ROOT)) and number[1] == oldest.number:
                self.tell(thing.id, wire.Edited(thing.id, number, Edit(thing.motion)), hurry=False)

    def _due_for_gauges(self, now: float) -> set[Session]:
        """A crowd's stations take turns, so that no tick is much longer than the others."""
        crowded = len(self.sessions) > FEW_STATIONS
        behind = [each for each in self.sessions.values() if each.gauges_upto < self._gauges.newest]
        every_s = [max(GAUGES_EVERY_S * crowded, pace.rest_every_s) for pace in PACES]
        due = [each for each in behind if now - each.gauged_at >= every_s[each.thrift]]
        if crowded:
            del due[math.ceil(len(self.sessions) / _GAUGE_TURNS) :]
        return {*due, *(each for each in behind if each.outbox and not each.thrift)}

    def _queue_gauges(self, session: Session, now: float, shared: _Shared) -> None:
        ids, frames = shared.get(after := session.gauges_upto) or (None, [])
        if ids is None or not ids <= session.known:
            news = self._gauges.since(after)
            seen = [entry for entry in news if entry.id in session.known]
            frames = list(map(framed, gauged_payloads(seen)))
            if len(seen) == len(news):
                shared[after] = {entry.id for entry in seen}, frames
        session.gauged_at, session.gauges_upto = now, self._gauges.newest
        session.outbox += frames

    def _send_motions(self, session: Session, shared: _Shared) -> None:
        upto, second = self._motions.newest, int(self._time_s)
        after, scanned = counts = session.moves_upto, session.moves_scanned
        if scanned == upto:
            return
        ids, payloads = shared.get(counts) or (None, [])
        if ids is None or not ids <= session.known:
            news = self._motions.since(scanned)
            seen = [entry for entry in news if entry.id in session.known]
            if seen or session.missed_moves:
                payloads = moves_payloads(seen, after, upto, second)
                if len(seen) == len(news):
                    shared[counts] = {entry.id for entry in seen}, payloads
            else:
                payloads = []
        for payload in payloads:
            session.stream(payload)
        session.moves_upto = upto if payloads else after
        session.moves_scanned = session.near_scanned = upto
        session.missed_moves = False

    def _send_near_motions(self, session: Session) -> None:
        objects, upto = self._objects, self._motions.newest
        near = [
            entry
            for entry in self._motions.since(session.near_scanned)
            if entry.id in session.known
            and is_near(session, objects[entry.id], objects, self._time_s)
        ]
        session.near_scanned = upto
        for payload in moves_payloads(near, upto, upto, int(self._time_s)) if near else ():
            session.stream(payload)
