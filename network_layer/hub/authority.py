"""The rules of ownership and leases: who may do what to which object."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from network_layer.hub import reserved
from network_layer.hub.guard import rights
from network_layer.hub.guard.discretion import check_properties, may_see
from network_layer.hub.guard.passengers import check_parent, may_ride
from network_layer.hub.leases import Lease, LeaseTable
from network_layer.hub.party import Party
from network_layer.hub.session import RefusalError, Session
from network_layer.hub.store import Store
from network_layer.hub.world import HubWorld
from network_layer.kinds import CHARACTER
from network_layer.kinds.riding import RIDER, Rider
from network_layer.kinds.venues import is_shared
from network_layer.wire import messages as wire
from network_layer.wire.drags import unpack_drag
from network_layer.wire.fields import WireError
from network_layer.wire.moves import motion_in
from network_layer.world.objects import PELVIS, ROOT, Edit, WorldObject

MAX_OBJECTS = 10_000


class Authority:
    """Each request's method returns its answer or raises RefusalError."""

    def __init__(self, store: Store, park_time: Callable[[], float]) -> None:
        self.world = HubWorld(store)
        self.leases = LeaseTable()
        self.leads = True  # the park's shared life
        self._store = store
        self._park_time = park_time

    def subscribe(self, session: Session, ask: wire.Subscribe) -> wire.Answer:
        session.locales = None if ask.locales is None else frozenset(ask.locales)
        self.world.audience.review(self.world.objects.values(), only=session)
        return wire.Done(ask.request)

    def look(self, session: Session, ask: wire.Look) -> wire.Answer:
        session.viewpoints = ask.viewpoints
        return wire.Done(ask.request)

    def announce(self, session: Session, ask: wire.Announce) -> wire.Answer:
        if not session.role.operates:
            raise RefusalError(f"the {session.role.name} role may not announce events")
        self.world.audience.announce(
            wire.Event(ask.kind, ask.details, session.who, self._store.venue)
        )
        return wire.Done(ask.request)

    def find(self, session: Session, ask: wire.Find) -> wire.Answer:
        world = self.world
        found = named(ask.name, world.own) or named(ask.name, world.objects)
        found = world.objects.get(ask.name) or found
        return wire.Found(ask.request, found if found and may_see(session.role, found) else None)

    def create(self, session: Party, ask: wire.Create) -> wire.Answer:
        role, owner = session.role, None if ask.kept else session.who.station
        if not role.operates and (ask.kept or ask.kind not in role.creates):
            raise RefusalError(f"the {role.name} role may not create this {ask.kind}")
        if existing := self.world.own.get(ask.id):
            if existing.owner == session.who.station:
                return wire.Done(ask.request)  # asked twice around a reconnection
            raise RefusalError(f"the id {ask.id} is taken")
        if len(self.world.own) >= MAX_OBJECTS:
            raise RefusalError(f"the park is full: a hub holds {MAX_OBJECTS:,} objects")
        properties = {name: value for name, value in ask.properties.items() if value is not None}
        home, motion = self._store.venue, ask.motion.stopped()
        thing = WorldObject(ask.id, ask.kind, ask.name, home, owner, motion, properties)
        reserved.check_new(thing, self.world.objects)
        check_properties(role, ask.id, properties)
        check_parent(self.world, ask.id, ask.motion)
        if is_shared(thing) and not self.leads:
            raise RefusalError("another venue runs the shared life of the park")
        if ask.id in self.world.objects:
            self.remove(ask.id)  # Or another venue could block an id that is fixed here.
        self.world.add(thing)
        return wire.Done(ask.request)

    def change(self, session: Party, ask: wire.Change) -> wire.Answer:
        thing, edit = self.world.get(ask.id), ask.edit
        if not ask.properties.keys() <= rights.open_properties(session, thing):
            rights.check_owner(session, thing)
        check_properties(session.role, ask.id, ask.properties)
        if {ROOT, PELVIS} & edit.joints.keys():
            raise RefusalError(f"{ROOT} or {PELVIS} is not a joint")
        rights.check_parts(session, thing, edit.parts)
        self._dismiss_director(session, thing, edit.parts)
        self.leases.require_free(ask.id, edit.parts)
        if edit.motion:
            check_parent(self.world, ask.id, edit.motion)
            edit = replace(edit, motion=edit.motion.stopped())
        try:
            self.world.change(ask.id, edit, ask.properties)
        except WireError as error:
            raise RefusalError(str(error)) from None
        return wire.Done(ask.request)

    def delete(self, session: Session, ask: wire.Delete) -> wire.Answer:
        thing = self.world.get(ask.id)
        rights.check_owner(session, thing)
        self.remove(thing.id)
        return wire.Done(ask.request)

    def hand_over(self, session: Session, ask: wire.HandOver) -> wire.Answer:
        thing = self.world.get(ask.id)
        rights.check_owner(session, thing)
        reserved.check_keeper(thing.id, ask.owner)
        if ask.owner is None and not session.role.operates:
            raise RefusalError(f"the {session.role.name} role may not have objects kept")
        if ask.owner is not None and ask.owner not in self.world.audience.sessions:
            raise RefusalError(f"no station with the id {ask.owner} is connected")
        self.world.set_owner(thing.id, ask.owner)
        for lease in self.leases.covering(thing.id, thing.holders.keys() & {ROOT}):
            self.revoke(lease, "the object was handed over")
        return wire.Done(ask.request)

    def acquire(self, session: Party, ask: wire.Acquire) -> wire.Answer:
        if not ask.parts:
            raise RefusalError("a lease needs at least one part")
        rights.check_parts(session, self.world.get(ask.id), ask.parts)
        self._dismiss_director(session, self.world.get(ask.id), ask.parts)
        lease = self.leases.acquire(session, ask.request, ask.id, ask.parts)
        self.world.set_holder(ask.id, lease.parts, session.who)
        return wire.Granted(ask.request, lease.grant)

    def write(self, session: Party, write: wire.Write | wire.Drag) -> None:
        """Late packets and former holders are routine, so what is not valid is just dropped."""
        lease = self.leases.granted(session, write.grant)
        if lease is None or write.epoch != self._store.epoch or write.sequence <= lease.sequence:
            return
        edit = _edit_in(write, lease)
        try:
            self._check_write(lease, edit)
        except RefusalError as refusal:
            self.revoke(lease, str(refusal))
            return
        lease.sequence, lease.written = write.sequence, lease.written.then(edit)
        settles = isinstance(write, wire.Write) and write.settle
        # Stations ask again for the `Moves` that they miss, so only the store needs these settled.
        must_store = settles and self.world.objects[lease.object_id].kept
        if not must_store and self.world.move(lease.object_id, lease.written):
            return
        if settles:
            self.world.settle(lease.object_id, lease.written)
        else:
            self.world.stream(lease.object_id, edit, session)

    def release(self, session: Party, ask: wire.Release) -> wire.Answer:
        held = self.leases.held_by(session)
        lease = next((lease for lease in held if lease.acquired_by == ask.acquired_by), None)
        if lease is None:
            raise RefusalError("the lease had already ended")
        try:
            self._check_write(lease, ask.edit)
        except RefusalError:
            self._end(lease)
            raise
        lease.written = lease.written.then(ask.edit)
        if not self._end(lease):
            raise RefusalError("the change shows, but the hub could not store it")
        return wire.Done(ask.request)

    def seize(self, session: Party, ask: wire.Seize) -> wire.Answer:
        if not session.role.operates:
            raise RefusalError(f"the {session.role.name} role may not take a lock away")
        thing = self.world.get(ask.id)
        rights.check_parts(session, thing, ask.parts)
        for lease in self.leases.covering(thing.id, thing.holders.keys() & set(ask.parts)):
            self.revoke(lease, f"{wire.TAKEN_BY}{session.who.name}")
        return wire.Done(ask.request)

    def revoke_all(self, session: Party, reason: str) -> None:
        for lease in self.leases.held_by(session):
            self.revoke(lease, reason)

    def dismiss(self, session: Session) -> None:
        """A station has left, and takes its leases and its objects with it."""
        del self.world.audience.sessions[session.who.station]
        for lease in self.leases.held_by(session):
            self._end(lease)
        for thing in list(self.world.own.values()):
            if thing.owner == session.who.station:
                self.remove(thing.id)

    def revoke(self, lease: Lease, reason: str) -> None:
        lease.session.tell(wire.LeaseEnded(lease.grant, reason))
        self._end(lease)

    def _end(self, lease: Lease) -> bool:
        """Make the lease's last values final everywhere. False if they could not be stored."""
        self.leases.end(lease)
        final = lease.written
        if final.motion:
            # Only a holder moves a root, so one that nobody holds stands still.
            motion = self.world.objects[lease.object_id].motion
            if may_ride(self.world, lease.object_id, final.motion):
                motion = final.motion
            final = replace(final, motion=motion.at(self._park_time()).stopped())
        stored = not final.parts or self.world.settle(lease.object_id, final)
        self.world.set_holder(lease.object_id, lease.parts, None)
        return stored

    def remove(self, object_id: str) -> None:
        """Of another venue's object, only the copy goes."""
        thing, own = self.world.objects[object_id], self.world.own
        for passenger in self.world.passengers(object_id):
            if passenger.motion.parent.name != object_id or passenger.id not in own:
                continue
            for lease in self.leases.covering(passenger.id, passenger.holders.keys() & {ROOT}):
                self.revoke(lease, "what it rode on is gone")
            motion = self.world.objects[passenger.id].motion
            set_down = motion.carried_by(
                thing.motion.at(self._park_time()), thing.site(motion.parent.site)
            )
            self.world.settle(passenger.id, Edit(set_down.stopped()))
        if object_id in own:
            if thing.kept:
                self._store.delete(object_id)
            for lease in self.leases.covering(object_id, thing.holders):
                lease.session.tell(wire.LeaseEnded(lease.grant, "the object is gone"))
                self.leases.end(lease)
        self.world.remove(object_id)

    def _dismiss_director(self, session: Party, thing: WorldObject, parts: tuple[str, ...]) -> None:
        """A character that is carrying out a command goes to any person who takes its root."""
        holder = thing.holders.get(ROOT) if ROOT in parts and thing.kind == CHARACTER else None
        if holder and holder.directs and not session.who.directs:
            self.leases.require_free(thing.id, set(parts) - {ROOT})
            for lease in self.leases.covering(thing.id, [ROOT]):
                self.revoke(lease, f"{wire.TAKEN_BY}{session.who.name}")

    def _check_write(self, lease: Lease, edit: Edit) -> None:
        if {ROOT, PELVIS} & edit.joints.keys() or not lease.parts.issuperset(edit.parts):
            raise RefusalError("a write reached outside its lease")
        if edit.motion:
            check_parent(self.world, lease.object_id, edit.motion)


def named(name: str, objects: Mapping[str, WorldObject]) -> WorldObject | None:
    """A rider goes by its visitor's name, as well as by its bike's."""
    wanted = name.casefold()
    for thing in objects.values():
        if thing.name.casefold() == wanted:
            return thing
    riders = (thing for thing in objects.values() if thing.kind == RIDER)
    return next((each for each in riders if Rider.of(each).visitor.casefold() == wanted), None)


def _edit_in(write: wire.Write | wire.Drag, lease: Lease) -> Edit:
    if isinstance(write, wire.Move):
        return Edit(motion_in(write))
    return write.edit if isinstance(write, wire.Write) else unpack_drag(write.packed, lease.parts)
