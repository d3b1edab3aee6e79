"""What goes to the targets, and when."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress

from network_layer.client.station import Station
from network_layer.doors.osc.addresses import Addresses
from network_layer.doors.osc.branches.bikes import Readings
from network_layer.doors.osc.packets import write_message
from network_layer.doors.osc.tree import Method, NotLoadedError, Value
from network_layer.kinds.racing import FINISHED, Race
from network_layer.kinds.riding import RIDER, RIDING, Rider
from network_layer.world.objects import WorldObject

REPEATS_EVERY_S = 1.0  # all values, since a datagram may be lost or a target switched on late
_RUNG_WITHIN_S = 3.0  # An older bell comes with a bike that has only reconnected.
_MOST_EVENTS = 256
_FARTHEST_M = 1e7

_Sent = tuple[str, tuple[Value, ...]]


class Output:
    """Call `tick` at the rate that values are to go. An event goes with the next `flush`."""

    def __init__(
        self,
        station: Station,
        addresses: Addresses,
        write: Callable[[bytes], None],
        now: Callable[[], float],
    ) -> None:
        self._station, self._addresses, self._write, self._now = station, addresses, write, now
        self._sent: dict[str, tuple[Value, ...]] = {}
        self._repeated_at_s = -math.inf
        self._events: deque[_Sent] = deque(maxlen=_MOST_EVENTS)  # from the network's thread
        self._race, self._countdown = Race(), -1
        station.watch(self._changed)
        self._events.clear()
        with suppress(NotLoadedError, ValueError):  # so that it is there for the first rider
            addresses.roster.park()

    def tick(self) -> None:
        if self._now() - self._repeated_at_s >= REPEATS_EVERY_S:
            self._repeated_at_s, self._sent = self._now(), {}
        for name, node in self._addresses.show.contents().items():
            if isinstance(node, Method) and node.value and self._station.online:
                self._tell(f"/show/{name}", tuple(node.value()))
        for number, thing in self._addresses.roster.riders().items():
            self._tell_bike(number, self._addresses.bikes.readings(thing))
        self._tell("/race/stage", (self._race.stage,))

    def flush(self) -> None:
        """About 50 times a second."""
        self._events += self._race_news()
        while self._events:
            address, values = self._events.popleft()
            self._write(write_message(address, *values))

    def close(self) -> None:
        """No fan is left blowing."""
        self._sent = {}
        for number in self._addresses.roster.riders():
            self._tell_bike(number, Readings())

    def _tell_bike(self, number: int, readings: Readings) -> None:
        for name, value in readings._asdict().items():
            is_stream = bool(readings.riding) and type(value) is float
            self._tell(f"/bike/{number}/{name}", (value,), again=is_stream)

    def _tell(self, address: str, values: tuple[Value, ...], *, again: bool = False) -> None:
        if again or self._sent.get(address) != values:
            self._sent[address] = values
            self._write(write_message(address, *values))

    def _changed(self, before: WorldObject | None, after: WorldObject | None) -> None:
        thing = after or before
        if thing is None or thing.kind != RIDER or thing.home != self._station.venue:
            return
        if before and after and before.properties is after.properties:
            return
        was, now = (Rider.of(each) if each else Rider(stage="") for each in (before, after))
        if (last := Rider.of(thing)).bike < 1:
            return
        is_new, bike = was.began_s != now.began_s, f"/bike/{last.bike}"
        if was.stage == RIDING and (now.stage != RIDING or is_new):
            ridden_m = (was if is_new else now).ridden_m
            self._events.append((f"{bike}/ended", (min(max(0.0, ridden_m), _FARTHEST_M),)))
        if now.stage == RIDING and (was.stage != RIDING or is_new):
            self._events.append((f"{bike}/began", (now.visitor,)))
        is_fresh = abs(self._station.park_time() - now.bell_at_s) < _RUNG_WITHIN_S
        if is_fresh and now.bell_at_s != was.bell_at_s:
            self._events.append((f"{bike}/bell", (1,)))

    def _race_news(self) -> Iterator[_Sent]:
        before, race = self._race, self._addresses.bikes.race
        self._race, countdown = race, race.countdown(self._station.park_time())
        if countdown is not None and countdown != self._countdown:
            yield "/race/countdown", (countdown,)
        self._countdown = -1 if countdown is None else countdown
        if race == before or race.heat.id != before.heat.id:
            return
        for number, thing in self._addresses.roster.riders().items():
            if thing and (was := before.entrant(thing.id)) and (now := race.entrant(thing.id)):
                if 0 <= was.laps < now.laps <= race.heat.laps:
                    yield f"/bike/{number}/lap", (now.laps,)
                if now.state == FINISHED != was.state:
                    yield f"/bike/{number}/finish", (max(now.place, 0) % 100, now.time_s)
