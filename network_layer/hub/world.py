"""The hub's own copy of the world. A change is stored first, then made, then told."""

import logging
from dataclasses import replace
from typing import Any

from network_layer.hub.audience import Audience
from network_layer.hub.session import RefusalError, Session
from network_layer.hub.store import Store, StoreError
from network_layer.wire.fields import check
from network_layer.wire.messages import Described, Edited, Held
from network_layer.world.limits import Properties
from network_layer.world.objects import Edit, Holder, WorldObject, carriers, with_properties

log = logging.getLogger(__name__)


class HubWorld:
    def __init__(self, store: Store) -> None:
        self.objects = {thing.id: thing for thing in store.objects()}
        self.audience = Audience(self.objects)
        self._store = store
        self._writes = 0

    def get(self, object_id: str) -> WorldObject:
        if object_id not in self.objects:
            raise RefusalError(f"there is no object with the id {object_id}")
        return self.objects[object_id]

    def passengers(self, object_id: str) -> list[WorldObject]:
        """All that rides on an object, however indirectly."""
        return [
            thing
            for thing in self.objects.values()
            if any(carrier.id == object_id for carrier in carriers(thing.motion, self.objects))
        ]

    def add(self, thing: WorldObject) -> None:
        self._put(thing)
        self.audience.review([thing])

    def change(self, object_id: str, edit: Edit, properties: dict[str, Any] | None = None) -> None:
        """Raises StoreError, having changed nothing, when a kept object cannot be stored."""
        before = self.objects[object_id]
        edited = self._numbered(object_id, edit)
        after = before.edited(edit, edited.number)
        if properties:
            after = with_properties(after, properties)
            check(after.properties, Properties, "the object's table of properties")
        self._put(after)
        if properties:
            self.audience.tell(object_id, Described(object_id, after.owner, properties))
        if edit.parts:
            self.audience.tell(object_id, edited)
        self._follow(before, after)

    def settle(self, object_id: str, edit: Edit) -> bool:
        """A change that cannot be refused, as stations already show it. False if not stored."""
        try:
            self.change(object_id, edit)
        except StoreError as error:
            log.error("%s", error)
            self._show(object_id, edit, writer=None)
            return False
        return True

    def stream(self, object_id: str, edit: Edit, writer: Session) -> None:
        """A value in the middle of a drag or a ride: neither stored nor sure to arrive."""
        self._show(object_id, edit, writer)

    def set_holder(self, object_id: str, parts: frozenset[str], holder: Holder | None) -> None:
        self.objects[object_id] = thing = self.objects[object_id].held(parts, holder)
        self.audience.tell(object_id, Held(object_id, tuple(sorted(parts)), holder))
        self.audience.review([thing])

    def set_owner(self, object_id: str, owner: str | None) -> None:
        before = self.objects[object_id]
        if before.kept and owner:
            self._store.delete(object_id)
        self._put(replace(before, owner=owner))
        self.audience.tell(object_id, Described(object_id, owner, {}))
        self.audience.review([self.objects[object_id]])

    def remove(self, object_id: str) -> None:
        del self.objects[object_id]
        self.audience.forget(object_id)

    def _show(self, object_id: str, edit: Edit, writer: Session | None) -> None:
        before = self.objects[object_id]
        edited = self._numbered(object_id, edit)
        self.objects[object_id] = after = before.edited(edit, edited.number)
        if writer:
            self.audience.stream(object_id, edited, writer)
        else:
            self.audience.tell(object_id, edited)
        self._follow(before, after)

    def _numbered(self, object_id: str, edit: Edit) -> Edited:
        self._writes += 1
        return Edited(object_id, (self._store.epoch, self._writes), edit)

    def _put(self, thing: WorldObject) -> None:
        if thing.kept:
            self._store.save(self._as_stored(thing))
        self.objects[thing.id] = thing

    def _as_stored(self, thing: WorldObject) -> WorldObject:
        """Standing still, and set down if it rides on something that a restart would not keep."""
        motion, chain = thing.motion, list(carriers(thing.motion, self.objects))
        if not all(carrier.kept for carrier in chain):
            for carrier in chain:
                motion = motion.carried_by(carrier.motion, carrier.site(motion.parent.site))
        return replace(thing, motion=motion.stopped())

    def _follow(self, before: WorldObject, after: WorldObject) -> None:
        if before.motion.parent != after.motion.parent:
            self.audience.review([after, *self.passengers(after.id)])
