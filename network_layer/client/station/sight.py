"""What a station can read of the world."""

import logging
import threading
from collections.abc import Callable, Mapping

from network_layer.client.hold import Hold
from network_layer.client.station.replica import OnChange, Replica
from network_layer.wire import messages as wire
from network_layer.world.clock import ParkClock
from network_layer.world.limits import Offset, Quaternion
from network_layer.world.motion import Motion
from network_layer.world.objects import UNMOVED, Edit, WorldObject, carriers

log = logging.getLogger(__name__)


class Sight:
    def __init__(self, monotonic: Callable[[], float]) -> None:
        self.riders_by_locale: Mapping[str, int] = {}
        self.revision = 0  # grows whenever anything that can be read here changes
        self._now = monotonic
        self._lock = threading.RLock()
        self._clock = ParkClock()
        self._replica = Replica(self._on_change)
        self._orders: dict[str | None, list[str]] = {}  # ids by kind, as `objects` gives them
        self._holds: list[Hold] = []
        self._watchers: list[OnChange] = []
        self._listeners: list[Callable[[wire.Event], None]] = []
        self.on_voice: Callable[[wire.Voice], None] = lambda _: None

    def monotonic(self) -> float:
        """For time limits. Unlike the park clock, it never steps."""
        return self._now()

    def park_time(self) -> float:
        with self._lock:
            return self._clock.time(self._now())

    def objects(self, kind: str | None = None) -> list[WorldObject]:
        """As the hub last told them, by name. While offline, the last copy stays."""
        with self._lock:
            known = self._replica.objects
            if (order := self._orders.get(kind)) is None:
                chosen = sorted((t.name, t.id) for t in known.values() if kind in (None, t.kind))
                order = self._orders[kind] = [object_id for _, object_id in chosen]
            return [known[object_id] for object_id in order]

    def get(self, object_id: str) -> WorldObject | None:
        return self._replica.objects.get(object_id)

    def pose(self, object_id: str) -> dict[str, Quaternion]:
        """The posed joints to draw now: others' interpolated, and this station's own writes."""
        with self._lock:
            if (thing := self.get(object_id)) is None:
                return {}
            joints = self._replica.smoothing[object_id].joints(thing, self._now())
            merged = joints | self._own_writes(object_id).joints
        return {name: rotation for name, rotation in merged.items() if rotation}

    def pelvis(self, object_id: str) -> Offset:
        """The same, of how far the figure's body is from where it stands."""
        with self._lock:
            if (thing := self.get(object_id)) is None:
                return UNMOVED
            shown = self._replica.smoothing[object_id].pelvis(thing, self._now())
            return self._own_writes(object_id).pelvis or shown

    def placement(self, object_id: str) -> Motion | None:
        """Where to draw an object now, in its locale: dead reckoned, with corrections eased in."""
        with self._lock:
            if (thing := self.get(object_id)) is None:
                return None
            motion = self._shown_motion(thing)
            for carrier in carriers(motion, self._replica.objects):
                site = carrier.site(motion.parent.site)
                motion = motion.carried_by(self._shown_motion(carrier), site)
            return motion

    def watch(self, on_change: OnChange) -> Callable[[], None]:
        """Hear of all that is there now, then of every change. Returns the way to stop."""
        with self._lock:
            for thing in self.objects():
                on_change(None, thing)
            self._watchers.append(on_change)

        def stop() -> None:
            with self._lock:
                self._watchers = [other for other in self._watchers if other is not on_change]

        return stop

    def listen(self, on_event: Callable[[wire.Event], None]) -> Callable[[], None]:
        """Hear of every event from now on. Returns the way to stop."""
        with self._lock:
            self._listeners = [*self._listeners, on_event]

        def stop() -> None:
            with self._lock:
                self._listeners = [other for other in self._listeners if other is not on_event]

        return stop

    def _own_writes(self, object_id: str) -> Edit:
        edit = Edit()
        for hold in self._holds:
            if hold.object_id == object_id and not hold.over:
                edit = edit.then(hold.written)
        return edit

    def _shown_motion(self, thing: WorldObject) -> Motion:
        now = self._now()
        for hold in reversed(self._holds):
            if hold.object_id == thing.id and hold.written.motion and not hold.over:
                return hold.written.motion.at(self._clock.time(now))
        return self._replica.smoothing[thing.id].motion(thing, now, self._clock.time(now))

    def _touch(self) -> None:
        self.revision += 1

    def _on_change(self, before: WorldObject | None, after: WorldObject | None) -> None:
        self._touch()
        if not (before and after and before.name == after.name and before.kind == after.kind):
            self._orders.clear()
        for hold in self._holds:
            if after and hold.object_id == after.id and not hold.over:
                self._replica.smoothing[after.id].skip(hold.written.parts)
                hold.confirm(after)
        for watcher in self._watchers:
            try:
                watcher(before, after)
            except Exception:
                log.exception("a watcher of the world failed")
