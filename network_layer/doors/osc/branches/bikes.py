"""`/bike` and `/race`: what the park tells lights and fans."""

import math
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from network_layer.client.show import show_of
from network_layer.client.station import Station
from network_layer.doors.osc.branches.roster import Roster
from network_layer.doors.osc.tree import (
    SWITCH,
    Argument,
    Container,
    Method,
    NotLoadedError,
    Number,
    Text,
    Value,
    fixed,
)
from network_layer.kinds import racing
from network_layer.kinds.riding import RIDING, Rider
from network_layer.world.objects import WorldObject

FULL_FAN_M_S = 11.0
_MOST_W, _MOST_RPM, _MOST_M_S, _STEEPEST = 2500.0, 250.0, 50.0, 100.0
_SLOWEST_M_S = 0.3  # at which a slope can be told from the motion
_COUNT = Number(0, tag="i")


class Readings(NamedTuple):
    """With nobody on the bike, the defaults."""

    riding: int = 0
    speed: float = 0.0
    fan: float = 0.0
    power: float = 0.0
    cadence: float = 0.0
    slope: float = 0.0
    place: str = ""


_READINGS: dict[str, tuple[str, Argument]] = {
    "riding": ("Somebody is on the bike", SWITCH),
    "speed": ("In the park", Number(0, _MOST_M_S, "speed.m/s")),
    "fan": ("The speed, as a share of a brisk ride's", Number(0, 1)),
    "power": ("The visitor's own, in watts", Number(0, _MOST_W)),
    "cadence": ("Turns of the cranks a minute", Number(0, _MOST_RPM)),
    "slope": ("In per cent; below 0 downhill", Number(-_STEEPEST, _STEEPEST)),
    "place": ("The place that the rider is at; empty between places", Text()),
}
_EVENTS = {
    "bell": Method("Sent as the bell rings", (SWITCH,)),
    "began": Method("Sent as a visit begins, with the visitor's name", (Text(),)),
    "ended": Method("Sent as it ends, with its distance", (Number(0, unit="distance.m"),)),
    "lap": Method("Sent after each lap of a race, with their count", (_COUNT,)),
    "finish": Method(
        "Sent at the finish, with the rider's place and time",
        (_COUNT, Number(0, unit="time.second")),
    ),
}


class Bikes:
    def __init__(self, station: Station, roster: Roster) -> None:
        self._station, self._roster = station, roster

    def node(self) -> Container:
        return Container(
            "The venue's bikes, by number",
            lambda: {str(n): self._node(n, thing) for n, thing in self._roster.riders().items()},
        )

    def race_node(self) -> Container:
        stages = (racing.OPEN, racing.GATHERING, racing.STARTED, racing.RESULTS)
        return fixed(
            "The race in the velodrome",
            stage=Method("How far it is", (Text(lambda: stages),), value=lambda: [self.race.stage]),
            countdown=Method("Sent for 3, 2, 1, and 0 at the start", (Number(0, 3, tag="i"),)),
        )

    @property
    def race(self) -> racing.Race:
        thing = self._station.get(racing.RACE_ID) if self._station.online else None
        return racing.Race.of(thing) if thing else racing.Race()

    def readings(self, thing: WorldObject | None) -> Readings:
        station = self._station
        motion = station.placement(thing.id) if thing and station.online else None
        if not (thing and motion) or (rider := Rider.of(thing)).stage != RIDING:
            return Readings()
        place = ""
        with suppress(NotLoadedError, ValueError):
            places = self._roster.park().places_at(motion.parent.name, motion.position[::2])
            place = places[0].name if places else ""
        if show_of(station).rests:
            return Readings(1, place=place)
        across, up, along = thing.motion.velocity  # A bus that climbs is no hill.
        level_m_s = math.hypot(across, along)
        slope = 100 * up / level_m_s if level_m_s > _SLOWEST_M_S else 0.0
        return Readings(
            riding=1,
            speed=min(motion.speed_m_s, _MOST_M_S),
            fan=min(motion.speed_m_s / FULL_FAN_M_S, 1.0),
            power=min(rider.power_w, _MOST_W) if rider.power_w > 0 else 0.0,
            cadence=min(abs(thing.motion.phase_rad_s) * 60 / math.tau, _MOST_RPM),
            slope=min(max(slope, -_STEEPEST), _STEEPEST),
            place=place,
        )

    def _node(self, number: int, thing: WorldObject | None) -> Container:
        def value(name: str) -> list[Value]:
            if name == "place":
                with suppress(ValueError):
                    self._roster.park()
            return [getattr(self.readings(thing), name)]

        readings = {
            name: Method(about, (argument,), value=partial(value, name))
            for name, (about, argument) in _READINGS.items()
        }
        return fixed(f"Bike {number}", **readings, **_EVENTS)
