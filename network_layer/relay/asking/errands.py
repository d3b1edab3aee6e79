"""Carries stations' leases and changes to the home of an object that is another venue's."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from network_layer.hub.authority import Authority
from network_layer.hub.session import RefusalError, Session
from network_layer.kinds.bodies import ATTITUDE, BODY, SPIN
from network_layer.relay import messages as relay
from network_layer.relay.asking.tickets import Tickets
from network_layer.relay.names import holders_seen_from, venue_of
from network_layer.relay.post import Post
from network_layer.wire import messages as wire
from network_layer.world.objects import ROOT

ALIVE_EVERY_S = 0.3
# The home ends a lease sooner, and says so. This is for when not even that gets through.
UNCONFIRMED_S = 4.0
_WHOLE = (ATTITUDE, SPIN, ROOT)


@dataclass(eq=False)
class _Lease:
    session: Session
    acquired_by: int
    venue: str
    object_id: str
    grant: int  # as the station knows it
    confirmed_at: float
    sequence: int = 0
    unsent: wire.Write | wire.Drag | None = None  # Each write repeats all the earlier ones.


class Errands:
    def __init__(self, authority: Authority, post: Post, tickets: Tickets, epoch: int) -> None:
        self._authority, self._post, self._tickets, self._epoch = authority, post, tickets, epoch
        self._leases: dict[int, _Lease] = {}  # by ticket
        self._alive_at = self._written_at = -math.inf

    def takes(self, session: Session, ask: wire.Request, now: float) -> bool:
        if isinstance(ask, wire.Release):
            return self._release(session, ask, now)
        if not isinstance(ask, wire.Acquire | wire.Change | wire.Seize):
            return False
        thing = self._authority.world.objects.get(ask.id)
        if thing is None or not (venue := venue_of(thing.home)):
            return False
        if not session.role.operates:
            raise RefusalError(f"the {session.role.name} role may not touch another venue's object")
        if isinstance(ask, wire.Acquire):
            self._acquire(session, ask, venue, now)
        else:
            self._forward(session, ask, venue, now, wire.Done(ask.request))
        return True

    def write(self, session: Session, write: wire.Write | wire.Drag) -> bool:
        """False if it is not under a lease from another venue."""
        for lease in self._leases.values():
            if lease.grant == write.grant and lease.session is session:
                if write.epoch == self._epoch and write.sequence > lease.sequence:
                    lease.sequence, lease.unsent = write.sequence, write
                    self._show_here(lease, write)
                return True
        return False

    def grants(self, session: Session) -> list[int]:
        return [lease.grant for lease in self._leases.values() if lease.session is session]

    def handled(self) -> set[str]:
        return {lease.object_id for lease in self._leases.values()}

    def holding(self, venue: str, note: relay.Holding, now: float) -> None:
        for ticket in note.kept:
            if (lease := self._leases.get(ticket)) and lease.venue == venue:
                lease.confirmed_at = now
        for ticket in note.lost:
            self.ended(venue, relay.Ended(ticket, f"{venue} no longer knows of it"))

    def ended(self, venue: str, note: relay.Ended) -> None:
        if (lease := self._leases.get(note.ticket)) and lease.venue == venue:
            self._tickets.settle(venue, note.ticket, None)
            if self._leases.pop(note.ticket, None):
                lease.session.tell(wire.LeaseEnded(lease.grant, note.reason))

    def venue_left(self, venue: str) -> None:
        for ticket in list(self._leases):
            self.ended(venue, relay.Ended(ticket, f"{venue} has left the park"))

    def tick(self, now: float, write_every_s: float) -> None:
        sessions, venues = self._authority.world.audience.sessions, set()
        writes_due = now - self._written_at >= write_every_s
        self._written_at = now if writes_due else self._written_at
        for ticket, lease in list(self._leases.items()):
            session, reason = lease.session, ""
            if lease.unsent and writes_due:
                self._post.send(lease.venue, relay.Wrote(ticket, wire.encode(lease.unsent)))
                lease.unsent = None
            if sessions.get(session.who.station) is not session:
                del self._leases[ticket]
            elif now - session.alive_at > wire.LEASE_S:
                reason = "its keep-alives stopped"
            elif now - lease.confirmed_at > UNCONFIRMED_S:
                reason = f"{lease.venue} stopped answering"
            if reason:
                self.ended(lease.venue, relay.Ended(ticket, reason))
            if ticket not in self._leases or now - self._alive_at >= ALIVE_EVERY_S:
                venues.add(lease.venue)
        self._alive_at = now if now - self._alive_at >= ALIVE_EVERY_S else self._alive_at
        for venue in sorted(venues):
            tickets = (ticket for ticket, lease in self._leases.items() if lease.venue == venue)
            self._post.send(venue, relay.Alive(tuple(tickets)))

    def _show_here(self, lease: _Lease, write: wire.Write | wire.Drag) -> None:
        """A blow to a body must not wait for the way to its home and back."""
        world = self._authority.world
        thing = world.objects.get(lease.object_id)
        if thing and thing.kind == BODY and isinstance(write, wire.Write):
            edit = write.edit
            if edit.motion and edit.motion.parent == thing.motion.parent and edit.parts == _WHOLE:
                joints = thing.joints | {name: turn for name, turn in edit.joints.items() if turn}
                world.mirror(thing.but(motion=edit.motion, joints=joints), _WHOLE, final=False)

    def _acquire(self, session: Session, ask: wire.Acquire, venue: str, now: float) -> None:
        if len(self._leases) >= wire.MAX_LEASES:
            raise RefusalError(f"a venue may have {wire.MAX_LEASES} leases in others at once")
        grant = self._authority.leases.next_grant()
        granted = wire.Granted(ask.request, grant)
        ticket = self._forward(
            session, ask, venue, now, granted, lambda: self._leases.pop(ticket, None)
        )
        self._leases[ticket] = _Lease(session, ask.request, venue, ask.id, grant, now)

    def _release(self, session: Session, ask: wire.Release, now: float) -> bool:
        for ticket, lease in self._leases.items():
            if lease.session is session and lease.acquired_by == ask.acquired_by:
                del self._leases[ticket]
                there = replace(ask, acquired_by=ticket)
                self._forward(session, there, lease.venue, now, wire.Done(ask.request))
                return True
        return False

    def _forward(
        self,
        session: Session,
        ask: wire.Request,
        venue: str,
        now: float,
        success: wire.Answer,
        on_refusal: Callable[[], object] = lambda: None,
    ) -> int:
        def on_reply(venue: str, reply: relay.Reply | None) -> bool:
            if (refusal := refusal_in(reply, ask.request, venue, self._post.name)) is not None:
                on_refusal()
            session.tell(refusal or success)
            return True

        ticket = self._tickets.issue([venue], now, on_reply)
        self._post.send(venue, relay.Ask(session.who, wire.encode(replace(ask, request=ticket))))
        return ticket


def refusal_in(
    reply: relay.Reply | None, request: int, venue: str, here: str
) -> wire.Refused | None:
    if reply is None:
        return wire.Refused(request, f"{venue} does not answer")
    if reply.refusal is None:
        return None
    return wire.Refused(request, reply.refusal, holders_seen_from(here, venue, reply.held_by))
