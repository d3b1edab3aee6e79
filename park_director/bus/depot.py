"""Runs the buses while this venue leads, and keeps them, their guides and stops in the world."""

import logging
import math
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from network_layer import (
    CHARACTER,
    RIDER,
    ROOT,
    Motion,
    Parent,
    Presence,
    Station,
    content_hash,
)
from network_layer.client.partners import leads
from network_layer.kinds.bus import (
    BUS,
    BUS_STOP,
    GUIDE_ROUTINE,
    Passenger,
    bus_id,
    guide_id,
    stop_id,
)
from network_layer.kinds.life import ROUTINE
from network_layer.kinds.riding import FREE
from network_layer.kinds.venues import SHARED
from park_director.bus.berths import Berths
from park_director.bus.fleet import Coach, Fleet
from park_director.bus.reading import Reading
from park_director.bus.words import FleetWorld, bus_registry
from park_director.scenarios import Engine, Order, built_in, obey
from park_director.scenarios.desk import HOVERBUS
from park_world import PARK_LOCALE, Park, Xyz
from park_world.bus import Line, deck, line_of

_GUIDES = (
    "Captain Sunny",
    "Captain Honey",
    "Captain Goldie",
    "Captain Amber",
    "Captain Daisy",
    "Captain Poppy",
)
_SITES = {name: list(at) for name, at in (*deck.SEATS.items(), (deck.GUIDE, deck.GUIDE_AT))}
_LOOKS_EVERY_S, _RETRY_S = 0.2, 5.0
_CLOCK_STEPPED_S = 10.0

log = logging.getLogger(__name__)

Orders = Callable[[Engine | None], Sequence[Order]]


class Depot:
    """Step it once a tick, on every venue."""

    def __init__(
        self,
        station: Station,
        park: Park,
        guide_figure: bytes,
        language: str = "en",
        orders: Orders = lambda _: (),
    ) -> None:
        """The figure is packed. `orders` shows the scenario's panel, and gives what is pressed."""
        self._station, self._park, self._orders = station, park, orders
        self._line, self._reading = line_of(park), Reading(station, park, language)
        self._berths = Berths(station, park, self._line) if self._line else None
        self._figure, self._figure_hash = guide_figure, content_hash(guide_figure)
        self._upload: Future[Any] | None = None
        self._uploaded_s = -math.inf
        self._running: tuple[Fleet, Engine] | None = None
        self._presences: dict[str, Presence] = {}
        self._riders: dict[str, Passenger] = {}
        self._people: list[Xyz] = []
        self._looked_s = -math.inf
        if self._line is None:
            log.warning("There is no hoverbus: this park's tour has no open, level ground by it.")

    def step(self) -> None:
        station, line = self._station, self._line
        if line is None or self._berths is None or not station.online:
            return
        self._reading.step()
        self._berths.step()
        time_s = station.park_time()
        if not leads(station):
            self._running = None
            self._orders(None)
            return
        if self._running is None or abs(time_s - self._running[0].time_s) > _CLOCK_STEPPED_S:
            self._running = self._begin(line, time_s)
        fleet, engine = self._running
        is_time_to_tell = not 0 <= time_s - self._looked_s < _LOOKS_EVERY_S
        if is_time_to_tell:
            self._look(time_s)
        fleet.step(time_s, self._riders, self._people)
        for order in self._orders(engine):
            obey(engine, order)
        engine.step()
        if not (HOVERBUS in engine.loaded and engine.loaded[HOVERBUS].machines):
            fleet.stand_by()
        if is_time_to_tell:
            self._publish(fleet, time_s)

    def _begin(self, line: Line, time_s: float) -> tuple[Fleet, Engine]:
        fleet = Fleet(self._park, line, time_s)
        engine = Engine(FleetWorld(fleet), self._park.seed)
        for chart in built_in(Path(__file__).parent, bus_registry()):
            engine.load(chart)
        return fleet, engine

    def _look(self, time_s: float) -> None:
        self._looked_s, self._riders, self._people = time_s, {}, []
        assert self._line
        berths = [stop.berth.position for stop in self._line.stops]
        for thing in self._station.objects():
            if thing.kind not in (RIDER, CHARACTER) or thing.properties.get("stage") == FREE:
                continue
            if thing.kind == RIDER:
                self._riders[thing.id] = Passenger.of(thing)
            motion = thing.motion
            is_near = any(math.dist(motion.position, berth) < 40 for berth in berths)
            if is_near and motion.parent.name == PARK_LOCALE:
                self._people.append(motion.at(time_s).position)

    def _publish(self, fleet: Fleet, time_s: float) -> None:
        for coach in fleet.coaches:
            bus, number = coach.bus, coach.bus.number
            pose = bus.pose(fleet.line, time_s)
            seats = {seat: list(holder) for seat, holder in coach.conductor.seats.items()}
            properties = bus.properties() | {"sites": _SITES, "seats": seats}
            motion = Motion(*pose, time_s=time_s)
            if self._show(bus_id(number), BUS, f"Hoverbus {number + 1}", properties, motion):
                self._show_guide(coach, time_s)
            berth, sign = fleet.line.stops[number].berth, fleet.stop_sign(number)
            motion = Motion(berth.position, berth.heading_rad, time_s=time_s)
            self._show(
                stop_id(number), BUS_STOP, f"Bus stop {number + 1}", sign.properties(), motion
            )

    def _show_guide(self, coach: Coach, time_s: float) -> None:
        """An operator may borrow a guide, who is back at the wheel once let go."""
        bus, station, upload = coach.bus, self._station, self._upload
        has_failed = upload is None or (upload.done() and upload.exception())
        if has_failed and not 0 <= time_s - self._uploaded_s < _RETRY_S:
            self._upload, self._uploaded_s = station.upload(self._figure), time_s
        there = station.get(guide_id(bus.number))
        holder = there.holders.get(ROOT) if there else None
        if (
            has_failed
            or (upload and not upload.done())
            or (holder and holder.station != station.id)
        ):
            return
        properties = {"figure": self._figure_hash, "waved_at_s": bus.ramp_s, ROUTINE: GUIDE_ROUTINE}
        motion = Motion(
            heading_rad=math.pi, time_s=time_s, parent=Parent(bus_id(bus.number), deck.GUIDE)
        )
        name = _GUIDES[bus.number % len(_GUIDES)]
        self._show(guide_id(bus.number), CHARACTER, name, properties, motion)

    def _show(
        self, object_id: str, kind: str, name: str, properties: Mapping[str, Any], motion: Motion
    ) -> bool:
        """Whether the hub has it."""
        if (there := self._station.get(object_id)) and there.owner != self._station.id:
            return False  # The last leader's, which is about to go.
        if object_id not in self._presences:
            self._presences[object_id] = Presence(self._station, kind, name)
            self._presences[object_id].id = object_id
        self._presences[object_id].update({**properties, SHARED: True}, motion)
        return there is not None
