"""A station's copy of the world: what the hub has said, and nothing else."""

from collections.abc import Callable

from network_layer.client.smoothing import Smoothing
from network_layer.wire import messages as wire
from network_layer.wire.gauges import GAUGES, gauge_names, gauge_records
from network_layer.wire.moves import records_in, unpack_motion
from network_layer.world.motion import Parent
from network_layer.world.objects import WorldObject, with_properties

OnChange = Callable[[WorldObject | None, WorldObject | None], None]
"""Called with an object before and after; None stands for not being there."""
_News = wire.Edited | wire.Described | wire.Held
_UNTAGGED = ("\0", Parent())  # No id has a control character.


class Replica:
    def __init__(self, on_change: OnChange) -> None:
        self.objects: dict[str, WorldObject] = {}
        self.smoothing: dict[str, Smoothing] = {}
        self._arriving: dict[str, WorldObject] | None = None
        self._on_change = on_change
        self._tags: dict[int, tuple[str, Parent]] = {}  # by handle
        self._handles: dict[str, int] = {}

    def start_over(self) -> None:
        """The old copy stays on show until the new one is whole."""
        self._arriving, self._tags, self._handles = {}, {}, {}

    def move(self, moves: wire.Moves, epoch: int, now: float, park_time: float) -> bool:
        """False if the datagram has outrun something that it needs."""
        if self._arriving is not None:
            return False
        is_whole = True
        for handle, count, packed in records_in(moves):
            object_id, parent = self._tags.get(handle, _UNTAGGED)
            if (before := self.objects.get(object_id)) is None:
                is_whole = False
                continue
            after = before.moved(unpack_motion(packed, moves.second, parent), (epoch, count))
            if after is not before:
                self.objects[object_id] = after
                self.smoothing[object_id].moved(before.motion, after.motion, now, park_time)
                self._on_change(before, after)
        return is_whole

    def apply(self, message: wire.Message, now: float, park_time: float) -> None:
        if isinstance(message, wire.Tagged):
            self._untag(message.id)
            self._tags[message.handle] = message.id, message.parent
            self._handles[message.id] = message.handle
        elif self._arriving is not None:
            if isinstance(message, wire.Present):
                self._arriving[message.object.id] = message.object
            elif isinstance(message, wire.CaughtUp):
                arrived, self._arriving = self._arriving, None
                for object_id in [*(self.objects.keys() - arrived.keys()), *arrived]:
                    self._put(object_id, arrived.get(object_id), now, park_time)
        elif isinstance(message, wire.Present):
            sent = _with_later_writes(message.object, self.objects.get(message.object.id))
            self._put(sent.id, sent, now, park_time)
        elif isinstance(message, wire.Gone):
            self._untag(message.id)
            self._put(message.id, None, now, park_time)
        elif isinstance(message, wire.Gauged):
            self._gauge(message)
        # A datagram can outrun its object's introduction; the final value follows by TCP.
        elif isinstance(message, _News) and (thing := self.objects.get(message.id)):
            self._put(thing.id, told(thing, message), now, park_time)

    def _untag(self, object_id: str) -> None:
        self._tags.pop(self._handles.pop(object_id, -1), None)

    def _gauge(self, gauged: wire.Gauged) -> None:
        for handle, mask, values in gauge_records(gauged):
            before = self.objects.get(self._tags.get(handle, _UNTAGGED)[0])
            if before and before.kind in GAUGES:
                news = dict(zip(gauge_names(before.kind, mask), values, strict=False))
                if list(map(before.properties.get, news)) != values:
                    self.objects[before.id] = after = with_properties(before, news)
                    self._on_change(before, after)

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


def _with_later_writes(sent: WorldObject, known: WorldObject | None) -> WorldObject:
    """Datagrams may have outrun an object that is sent again."""
    if known and known.created == sent.created:
        for part, number in known.written.items():
            sent = sent.edited(known.values_of([part]), number)
    return sent


def told(thing: WorldObject, message: _News) -> WorldObject:
    """As it is after that message."""
    if isinstance(message, wire.Edited):
        return thing.edited(message.edit, message.number)
    if isinstance(message, wire.Described):
        return with_properties(thing, message.properties).but(owner=message.owner)
    return thing.held(message.parts, message.holder)
