"""The hub's own copy of the world. A change is stored first, then made, then told."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import msgpack

from network_layer.hub.audience import Audience
from network_layer.hub.party import Party
from network_layer.hub.session import RefusalError
from network_layer.hub.store import Store, StoreError
from network_layer.wire.fields import check
from network_layer.wire.messages import Edited, Held
from network_layer.wire.moves import unpack_motion
from network_layer.world.limits import MAX_PARTS, MAX_PROPERTY_BYTES, Properties
from network_layer.world.motion import Motion
from network_layer.world.objects import (
    ROOT,
    Edit,
    Holder,
    WorldObject,
    WriteNumber,
    carriers,
    with_properties,
)

# A station that joins is sent the whole world at once, and that must fit in its backlog.
MAX_ALL_PROPERTIES_BYTES = 8 * 1024 * 1024


@dataclass(slots=True)
class Touch:
    """What has changed about one of the hub's own objects."""

    whole: bool = False  # it is new, or gone
    properties: set[str] = field(default_factory=set)
    parts: set[str] = field(default_factory=set)
    final: bool = False  # no later value of those parts is sure to come
    tenure: bool = False  # its owner or its holders

    def add(self, later: "Touch") -> None:
        self.whole |= later.whole
        self.properties |= later.properties
        self.parts |= later.parts
        self.final |= later.final
        self.tenure |= later.tenure


class HubWorld:
    def __init__(self, store: Store) -> None:
        self.objects: dict[str, WorldObject] = {}
        self.own: dict[str, WorldObject] = {}  # the rest are copies of other venues' objects
        self.on_touch: Callable[[str, Touch], None] = lambda *_: None
        self.audience = Audience(self.objects)
        self._store = store
        self._writes = 0
        self.aboard: dict[str, None] = {}  # the ids of all that rides on something, in order
        self._properties_bytes = 0
        for thing in store.objects():
            self._set(thing)

    def get(self, object_id: str) -> WorldObject:
        if object_id in self.own:
            return self.own[object_id]
        if other := self.objects.get(object_id):
            raise RefusalError(f"{other.name or other.id} belongs to another venue")
        raise RefusalError(f"there is no object with the id {object_id}")

    def passengers(self, object_id: str) -> list[WorldObject]:
        """All that rides on an object, however indirectly."""
        return [
            thing
            for thing in (self.objects[aboard] for aboard in self.aboard)
            if any(carrier.id == object_id for carrier in carriers(thing.motion, self.objects))
        ]

    def add(self, thing: WorldObject) -> None:
        thing = replace(thing, created=(self._store.epoch, self._writes))
        self._put(thing)
        self.on_touch(thing.id, Touch(whole=True))
        self.audience.review([thing])

    def change(self, object_id: str, edit: Edit, properties: dict[str, Any] | None = None) -> None:
        """Raises StoreError, having changed nothing, when a kept object cannot be stored."""
        before = self.objects[object_id]
        edited = self._numbered(object_id, edit)
        after = before.edited(edit, edited.number)
        if properties:
            after = with_properties(after, properties)
            if _properties_bytes(after) > MAX_PROPERTY_BYTES:
                check(after.properties, Properties, "the object's table of properties")
        self._put(after)
        self.on_touch(object_id, Touch(False, set(properties or ()), set(edit.parts), final=True))
        if properties:
            self.audience.describe(after, properties, new_owner=False)
        if edit.parts:
            self.audience.tell(object_id, edited)
        self._follow(before, after)

    def settle(self, object_id: str, edit: Edit) -> bool:
        """A change that cannot be refused, as stations already show it. False if not stored."""
        try:
            self.change(object_id, edit)
        except StoreError:
            self._show(object_id, edit, writer=None)
            return False
        return True

    def move(self, object_id: str, edit: Edit) -> bool:
        """Takes an edit that only keeps a root under way, for the next tick. False for others."""
        if (short := self._shortened(edit)) is None:
            return False
        before, (motion, packed) = self.objects[object_id], short
        self._set(after := before.moved(motion, self._next_number()))
        self.on_touch(object_id, Touch(parts={ROOT}))
        self._follow(before, after)
        self.audience.move(after, packed)
        return True

    def stream(self, object_id: str, edit: Edit, writer: Party) -> None:
        """A value in the middle of a drag or a ride: neither stored nor sure to arrive."""
        self._show(object_id, edit, writer)

    def set_holder(self, object_id: str, parts: frozenset[str], holder: Holder | None) -> None:
        thing = self.objects[object_id].held(parts, holder)
        self._set(thing)
        self.on_touch(object_id, Touch(tenure=True))
        self.audience.tell(object_id, Held(object_id, tuple(sorted(parts)), holder))
        self.audience.review([thing])

    def set_owner(self, object_id: str, owner: str | None) -> None:
        before = self.objects[object_id]
        after = replace(before, owner=owner)
        if before.kept and owner:
            # A restart will no longer bring it back, so its passengers are stored as set down.
            for passenger in self.passengers(object_id):
                if passenger.kept and passenger.id in self.own:
                    self._store.save(_as_stored(passenger, self.objects | {object_id: after}))
            self._store.delete(object_id)
        self._put(after)
        self.on_touch(object_id, Touch(tenure=True))
        self.audience.describe(self.objects[object_id], {}, new_owner=True)
        self.audience.review([self.objects[object_id]])

    def remove(self, object_id: str) -> None:
        del self.objects[object_id]
        self.aboard.pop(object_id, None)
        self.audience.forget(object_id)
        if thing := self.own.pop(object_id, None):
            self._properties_bytes -= _properties_bytes(thing)
            self.on_touch(object_id, Touch(whole=True))

    def mirror(self, after: WorldObject, parts: Collection[str] = (), final: bool = True) -> None:
        """Show another venue's object as it is now. Its `parts` count as this hub's own writes."""
        before = self.objects.get(after.id)
        if before and len(before.written.keys() | parts) > MAX_PARTS:
            self.remove(before.id)
            before = None
        if before is None:
            self._hold(replace(after, written={}, created=(self._store.epoch, self._writes)))
            self.audience.review([self.objects[after.id], *self.passengers(after.id)])
            return
        edited = self._numbered(after.id, after.values_of(parts))
        written = before.written | dict.fromkeys(parts, edited.number)
        short = None if final else self._shortened(edited.edit)
        motion = short[0] if short else after.motion if ROOT in parts else before.motion
        self._hold(after := after.but(motion=motion, written=written, created=before.created))
        if after.properties is not before.properties or after.owner != before.owner:
            self._describe(before, after)
        if short:
            self.audience.move(after, short[1])
        elif parts and final:
            self.audience.tell(after.id, edited)
        elif parts:
            self.audience.stream(after.id, edited, None)
        if after.holders != before.holders:
            self._tell_holders(before, after)
        self._follow(before, after)

    def _describe(self, before: WorldObject, after: WorldObject) -> None:
        was, now = before.properties, after.properties
        news = {name: now.get(name) for name in was | now if was.get(name) != now.get(name)}
        if len(msgpack.packb(news)) > MAX_PROPERTY_BYTES:
            self.audience.renew(after)
        elif news or after.owner != before.owner:
            self.audience.describe(after, news, new_owner=after.owner != before.owner)

    def _tell_holders(self, before: WorldObject, after: WorldObject) -> None:
        for holder, parts in after.taken_since(before).items():
            self.audience.tell(after.id, Held(after.id, tuple(sorted(parts)), holder))
        self.audience.review([after])

    def _show(self, object_id: str, edit: Edit, writer: Party | None) -> None:
        before = self.objects[object_id]
        edited = self._numbered(object_id, edit)
        after = before.edited(edit, edited.number)
        self._set(after)
        self.on_touch(object_id, Touch(parts=set(edit.parts), final=writer is None))
        if writer:
            self.audience.stream(object_id, edited, writer)
        else:
            self.audience.tell(object_id, edited)
        self._follow(before, after)

    def _shortened(self, edit: Edit) -> tuple[Motion, bytes] | None:
        """Its motion as stations will have it, so that all copies are equal, and as it travels."""
        motion = None if edit.joints or edit.pelvis else edit.motion
        if motion and (packed := self.audience.short_form(motion)):
            return unpack_motion(packed, int(motion.time_s), motion.parent), packed
        return None

    def _numbered(self, object_id: str, edit: Edit) -> Edited:
        return Edited(object_id, self._next_number(), edit)

    def _next_number(self) -> WriteNumber:
        self._writes += 1
        return self._store.epoch, self._writes

    def _put(self, thing: WorldObject) -> None:
        growth = self._growth_bytes(thing)
        if growth > 0 and self._properties_bytes + growth > MAX_ALL_PROPERTIES_BYTES:
            raise RefusalError(
                f"the park is full: a hub holds {MAX_ALL_PROPERTIES_BYTES >> 20} MB of properties"
            )
        if thing.kept:
            self._store.save(_as_stored(thing, self.objects))
        self._set(thing)

    def _set(self, thing: WorldObject) -> None:
        self._properties_bytes += self._growth_bytes(thing)
        self.own[thing.id] = thing
        self._hold(thing)

    def _hold(self, thing: WorldObject) -> None:
        self.objects[thing.id] = thing
        if thing.motion.parent.site is None:
            self.aboard.pop(thing.id, None)
        else:
            self.aboard[thing.id] = None

    def _growth_bytes(self, thing: WorldObject) -> int:
        before = self.own.get(thing.id)
        if before and before.properties is thing.properties:
            return 0
        return _properties_bytes(thing) - (_properties_bytes(before) if before else 0)

    def _follow(self, before: WorldObject, after: WorldObject) -> None:
        if before.motion.parent != after.motion.parent:
            self.audience.review([after, *self.passengers(after.id)])


def _properties_bytes(thing: WorldObject) -> int:
    return len(msgpack.packb(thing.properties))


def _as_stored(thing: WorldObject, objects: Mapping[str, WorldObject]) -> WorldObject:
    """Standing still, and set down if it rides on something that a restart would not keep."""
    motion, chain = thing.motion, list(carriers(thing.motion, objects))
    if not all(carrier.kept and carrier.home == thing.home for carrier in chain):
        for carrier in chain:
            motion = motion.carried_by(carrier.motion, carrier.site(motion.parent.site))
    return replace(thing, motion=motion.stopped())
