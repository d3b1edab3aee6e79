"""A station's copy of the world: what the hub has said, and nothing else."""

from collections.abc import Callable
from dataclasses import replace

from network_layer.client.smoothing import Smoothing
from network_layer.wire import messages as wire
from network_layer.world.objects import WorldObject, with_properties

OnChange = Callable[[WorldObject | None, WorldObject | None], None]
"""Called with an object before and after; None stands for not being there."""
_News = wire.Edited | wire.Described | wire.Held


class Replica:
    def __init__(self, on_change: OnChange) -> None:
        self.objects: dict[str, WorldObject] = {}
        self.smoothing: dict[str, Smoothing] = {}
        self._arriving: dict[str, WorldObject] | None = None
        self._on_change = on_change

    def start_over(self) -> None:
        """The old copy stays on show until the new one is whole."""
        self._arriving = {}

    def apply(self, message: wire.Message, now: float, park_time: float) -> None:
        if self._arriving is not None:
            if isinstance(message, wire.Present):
                self._arriving[message.object.id] = message.object
            elif isinstance(message, wire.CaughtUp):
                arrived, self._arriving = self._arriving, None
                for object_id in [*(self.objects.keys() - arrived.keys()), *arrived]:
                    self._put(object_id, arrived.get(object_id), now, park_time)
        elif isinstance(message, wire.Present):
            self._put(message.object.id, message.object, now, park_time)
        elif isinstance(message, wire.Gone):
            self._put(message.id, None, now, park_time)
        # A datagram can outrun its object's introduction; the final value follows by TCP.
        elif isinstance(message, _News) and (thing := self.objects.get(message.id)):
            self._put(thing.id, _changed(thing, message), now, park_time)

    def _put(self, object_id: str, after: WorldObject | None, now: float, park_time: float) -> None:
        before = self.objects.get(object_id)
        if after == before:
            return
        if after is None:
            del self.objects[object_id], self.smoothing[object_id]
        else:
            self.objects[object_id] = after
            if before:
                self.smoothing[object_id].note(before, after, now, park_time)
            else:
                self.smoothing[object_id] = Smoothing()
        self._on_change(before, after)


def _changed(thing: WorldObject, message: _News) -> WorldObject:
    if isinstance(message, wire.Edited):
        return thing.edited(message.edit, message.number)
    if isinstance(message, wire.Described):
        return replace(with_properties(thing, message.properties), owner=message.owner)
    return thing.held(message.parts, message.holder)
