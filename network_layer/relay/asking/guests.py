"""What other venues' stations may do here. This hub decides, whatever theirs allowed."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from network_layer.hub.authority import Authority, named
from network_layer.hub.leases import Lease
from network_layer.hub.roles import Role
from network_layer.hub.session import RefusalError
from network_layer.hub.store import StoreError
from network_layer.kinds import LOAN, PERFORMANCE
from network_layer.kinds.acting import LEVELS, is_public
from network_layer.kinds.bodies import BODY
from network_layer.relay import messages as relay
from network_layer.relay.names import holder_from, home_of, venue_of
from network_layer.relay.post import Post
from network_layer.relay.sharing.cells import travels
from network_layer.relay.sharing.patches import checked, for_others
from network_layer.wire import messages as wire
from network_layer.wire.fields import WireError
from network_layer.world.objects import ROOT, Edit, Holder, WorldObject

# The authority treats a guest as an operator, but sees only what is let through here.
_GUEST = Role("guest", operates=True)
_LEASED_PROPERTIES = PERFORMANCE | LEVELS | {LOAN}


@dataclass(eq=False)
class _Guest:
    who: Holder
    on_ended: Callable[[int, str], None]
    role: Role = _GUEST

    def tell(self, message: wire.Message) -> None:
        if isinstance(message, wire.LeaseEnded):
            self.on_ended(message.grant, message.reason)


@dataclass
class _Party:
    """The guests from one venue."""

    alive_at: float
    leases: dict[int, Lease] = field(default_factory=dict)  # by ticket


class Guests:
    def __init__(
        self, authority: Authority, post: Post, epoch: int, as_of: Callable[[], int]
    ) -> None:
        self._authority, self._post, self._epoch, self._as_of = authority, post, epoch, as_of
        self._world = authority.world
        self._parties: dict[str, _Party] = {}

    def asked(self, venue: str, ask: relay.Ask, now: float) -> None:
        request = wire.decode(ask.request, wire.FROM_STATION)
        if not isinstance(request, wire.Acquire | wire.Release | wire.Change | wire.Seize):
            raise WireError(f"a guest may not send {type(request).__name__}")
        party = self._parties.setdefault(venue, _Party(now))
        party.alive_at = now
        if isinstance(request, wire.Release):
            lease = party.leases.pop(request.acquired_by, None)
            object_id, action = (
                lease.object_id if lease else "",
                partial(self._release, request, lease),
            )
        else:
            who = holder_from(venue, ask.who)
            object_id, action = request.id, partial(self._carry_out, request, who)
        self._reply(venue, request.request, object_id, action)

    def wrote(self, venue: str, note: relay.Wrote) -> None:
        write = wire.decode(note.write, wire.FROM_STATION)
        party = self._parties.get(venue)
        lease = party.leases.get(note.ticket) if party else None
        if lease and isinstance(write, wire.Write | wire.Drag):
            if isinstance(write, wire.Write) and _hides(write.edit):
                self._authority.revoke(lease, "a guest may not take an object out of the park")
            else:
                numbered = replace(write, epoch=self._epoch, grant=lease.grant)
                self._authority.write(lease.session, numbered)

    def alive(self, venue: str, note: relay.Alive, now: float) -> None:
        party, wanted = self._parties.setdefault(venue, _Party(now)), set(note.tickets)
        party.alive_at = now
        for ticket in party.leases.keys() - wanted:
            self._authority.revoke(party.leases[ticket], "its holder let go")
        held = party.leases.keys()
        self._post.send(venue, relay.Holding(tuple(wanted & held), tuple(wanted - held)))

    def offered(self, venue: str, offer: relay.Offer) -> None:
        self._reply(venue, offer.ticket, offer.object.id, partial(self._adopt, venue, offer.object))

    def sought(self, venue: str, seek: relay.Seek) -> None:
        visible = {key: thing for key, thing in self._world.own.items() if travels(thing)}
        found = visible.get(seek.name) or named(seek.name, visible)
        if found or not seek.quietly:
            reply = relay.Reply(seek.ticket, found and for_others(found), self._as_of())
            self._post.send(venue, reply)

    def tick(self, now: float) -> None:
        for venue, party in list(self._parties.items()):
            if now - party.alive_at > wire.LEASE_S:
                self.send_home(venue, "its keep-alives stopped")

    def send_home(self, venue: str, reason: str) -> None:
        if party := self._parties.get(venue):
            for lease in list(party.leases.values()):
                self._authority.revoke(lease, reason)
            del self._parties[venue]

    def _reply(self, venue: str, ticket: int, object_id: str, action: Callable[[], None]) -> None:
        refusal, held_by = None, {}
        try:
            action()
        except RefusalError as error:
            refusal, held_by = str(error), error.held_by
        except StoreError:
            refusal = f"the hub of {self._post.name} cannot use its store"
        thing = self._world.own.get(object_id)
        shown = for_others(thing) if thing and travels(thing) else None
        self._post.send(venue, relay.Reply(ticket, shown, self._as_of(), refusal, held_by))

    def _adopt(self, venue: str, thing: WorldObject) -> None:
        shown = self._world.objects.get(checked(thing).id)
        if (heir := self._world.audience.sessions.get(thing.owner or "")) is None:
            raise RefusalError(f"no station with the id {thing.owner} is connected")
        if shown and shown.home != home_of(venue):
            raise RefusalError(f"the id {thing.id} is taken")
        described = (thing.id, thing.kind, thing.name, thing.motion, thing.properties)
        self._authority.create(heir, wire.Create(0, *described, kept=False))
        self._world.change(thing.id, Edit(None, dict(thing.joints), thing.pelvis))

    def _release(self, request: wire.Release, lease: Lease | None) -> None:
        if lease is None:
            raise RefusalError("the lease had already ended")
        edit = replace(request.edit, motion=None) if _hides(request.edit) else request.edit
        self._authority.release(lease.session, replace(request, edit=edit))

    def _carry_out(self, request: wire.Acquire | wire.Change | wire.Seize, who: Holder) -> None:
        venue, authority = venue_of(who.station), self._authority
        party, thing = self._parties[venue], self._world.own.get(request.id)
        if thing is None or not travels(thing):
            raise RefusalError(f"there is no object with the id {request.id}")
        guest = _Guest(who, lambda grant, reason: self._ended(venue, grant, reason))
        if isinstance(request, wire.Acquire):
            if len(party.leases) >= wire.MAX_LEASES or request.request in party.leases:
                raise RefusalError(f"a venue may have {wire.MAX_LEASES} leases here at once")
            authority.acquire(guest, request)
            (party.leases[request.request],) = authority.leases.held_by(guest)
        elif isinstance(request, wire.Change):
            _check_change(who, thing, request)
            authority.change(guest, request)
        else:
            self._check_seizure(venue, thing, request.parts)
            authority.seize(guest, request)

    def _check_seizure(self, venue: str, thing: WorldObject, parts: tuple[str, ...]) -> None:
        for lease in self._authority.leases.covering(thing.id, thing.holders.keys() & set(parts)):
            holder = lease.session
            movable = thing.kept or is_public(thing)
            yields = holder.role.name == "director" and (movable or ROOT not in lease.parts)
            yields |= thing.kind == BODY and holder.who.directs
            if not yields and venue_of(holder.who.station) != venue:
                raise RefusalError(
                    f"only the staff of {self._post.name} may take a lock from {holder.who.name}"
                )

    def _ended(self, venue: str, grant: int, reason: str) -> None:
        leases = self._parties[venue].leases
        for ticket in [ticket for ticket, lease in leases.items() if lease.grant == grant]:
            del leases[ticket]
            self._post.send(venue, relay.Ended(ticket, reason))


def _check_change(who: Holder, thing: WorldObject, request: wire.Change) -> None:
    what = f"{thing.name or thing.id} belongs to another venue"
    if request.edit.parts or who.station not in (each.station for each in thing.holders.values()):
        raise RefusalError(f"{what}: it can be changed only under a lease")
    if not request.properties.keys() <= _LEASED_PROPERTIES:
        raise RefusalError(f"{what}: of its properties, a guest may set only what it plays")


def _hides(edit: Edit) -> bool:
    return bool(edit.motion and edit.motion.parent.name.startswith("@"))
