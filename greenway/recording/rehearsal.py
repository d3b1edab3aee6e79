"""A whole venue in one process, on a simulated clock: no socket, no file of the real one's."""

import random
import tempfile
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from avatars_hanim import cast_names
from bike_station import BikeSettings, BikeStation
from greenway.director import director_parts
from greenway.errors import GreenwayError
from greenway.figures import packed_figure
from greenway.parks import park_from
from greenway.recording.workers import AtOnce, Workers
from greenway.running.opening import open_park
from greenway.venue.settings import Venue
from network_layer import Station
from network_layer.hub.core import Hub
from network_layer.hub.credentials import Credentials
from network_layer.hub.roles import ROLES
from network_layer.hub.store import Store
from network_layer.hub.token_store import TokenStore
from park_director.parts import TICKS_PER_S

STEPS_PER_S = 60
OPENS_AT_S = 1_800_000_000.0  # park time. Timetables follow it, so every run has the same.
_PATIENCE_S = 30.0


@dataclass(eq=False)
class _Port:
    """One direction of a link that is instant and loses nothing."""

    post: Callable[[Callable[[], None]], None]
    receive: Callable[[bytes], None]
    receive_datagram: Callable[[bytes], None]

    def write(self, data: bytes) -> None:
        self.post(partial(self.receive, data))

    def send_datagram(self, packet: bytes) -> None:
        self.post(partial(self.receive_datagram, packet))

    def close(self) -> None:
        """Nothing here hangs up before the whole rehearsal ends."""


class Rehearsal:
    """The real hub with an empty store, and the real director with its life unless told not to.

    Time passes only in `advance`, which waits for work that stations do on other threads.
    """

    def __init__(self, venue: Venue, seed: int = 0, *, directed: bool = True) -> None:
        self.now = 0.0
        self._steps, self._chance = 0, random.Random(seed)
        self._workers, self._open = Workers(), ExitStack()
        self._mail: deque[Callable[[], None]] = deque()
        self._stations: list[Station] = []
        self._parts: list[tuple[int, Callable[[], object]]] = []
        data = self._open.enter_context(tempfile.TemporaryDirectory(prefix="greenway-"))
        self.venue = replace(venue, data=data, life=replace(venue.life, seed=seed))
        store = Store(":memory:")
        self._open.callback(store.close)
        self.brief = open_park(store, self.venue)
        self.park = park_from(self.brief)
        self._hub = Hub(
            store,
            TokenStore(Credentials("", {role: role for role in ROLES})),
            lambda packet, port: port.send_datagram(packet),
            lambda: self.now,
            lambda: OPENS_AT_S + self.now,
        )
        if directed:
            station = self.station("Director", "director")
            director, parts = director_parts(self.venue, AtOnce())(station, self.park)
            self.every(TICKS_PER_S, parts.step)
            self.until(lambda: director.cast_is_in_place, "the characters took their places")

    def station(self, name: str, role: str = "operator") -> Station:
        """It is online at once."""
        station, hub = Station(name, monotonic=lambda: self.now), self._hub
        down = _Port(self._mail.append, station.received, station.datagram_received)
        up = _Port(
            self._mail.append,
            partial(hub.received, down),
            lambda packet: hub.datagram_received(packet, down),
        )
        hub.connected(down, name)
        station.connected(up, role)
        self._stations.append(station)
        self.until(lambda: station.online, f"{name} joined")
        return station

    def every(self, per_second: int, step: Callable[[], object]) -> None:
        self._parts.append((max(STEPS_PER_S // per_second, 1), step))

    def add_bike(self, name: str = "Bike", lane: int = 0) -> Station:
        """It rides the tour by itself, as one of the cast."""
        station = self.station(name, "bike")
        figure = station.upload(packed_figure(self._chance.choice(cast_names())))
        self.until(figure.done, "the rider's figure arrived")
        bike = BikeStation(
            station,
            self.park,
            BikeSettings(name, "auto", lane=lane),
            figure.result(),
            lambda: self.now,
            rules=self.venue.ride.ride_rules,
            chance=random.Random(self._chance.random()),
        )
        self._open.callback(bike.close)
        self.every(STEPS_PER_S, bike.step)
        return station

    def advance(self, seconds: float) -> None:
        for _ in range(max(round(seconds * STEPS_PER_S), 1)):
            self._steps += 1
            self.now = self._steps / STEPS_PER_S
            for period, step in self._parts:
                if self._steps % period == 0:
                    step()
            for station in self._stations:
                station.tick()
            self._deliver()
            self._hub.tick()
            self.settle()

    def settle(self) -> bool:
        """Without time passing, let figures load and plans be made. True if any had to."""
        return self._workers.wait(self._deliver)

    def until(self, condition: Callable[[], object], what: str) -> None:
        deadline = self.now + _PATIENCE_S
        self._deliver()
        while not condition():
            if self.now > deadline:
                raise GreenwayError(f"{_PATIENCE_S:g} simulated seconds passed before {what}")
            self.advance(0.0)

    def close(self) -> None:
        self._open.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _deliver(self) -> None:
        while self._mail:
            self._mail.popleft()()
