"""The hoverbuses, their stops and their passengers.

Only causes travel: which stop a bus left, and when. `Bus.pose` gives every station the rest.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

from character_data.easing import ramp
from network_layer.kinds.view import View
from network_layer.world.objects import WorldObject, derived_id
from park_world.bus import Line, Pose, deck

BUS = "bus"
BUS_STOP = "bus-stop"
GUIDE_ROUTINE = "bus guide"
GIVES_WAY_S = 4.0

# What a rider has to do with a bus.
INVITED = "invited"  # They are near a stop.
RESTING = "resting"  # They have stopped pedalling there, and will soon be taken to want the bus.
WAITING = "waiting"
BOARDING = "boarding"
SEATED = "seated"
LEAVING = "leaving"
RESTS_S = 2.5


@lru_cache(maxsize=16)
def bus_id(number: int) -> str:
    return derived_id(BUS, str(number))


@lru_cache(maxsize=16)
def stop_id(number: int) -> str:
    return derived_id(BUS_STOP, str(number))


def guide_id(number: int) -> str:
    return derived_id(GUIDE_ROUTINE, str(number))


@dataclass(frozen=True)
class _Timed(View):
    @classmethod
    def of(cls, thing: WorldObject) -> Self:
        """A time that no clock shows reads as 0."""
        view = super().of(thing)
        times = ((name, value) for name, value in vars(view).items() if type(value) is float)
        absurd: dict[str, Any] = {name: 0.0 for name, value in times if not abs(value) < 1e12}
        return replace(view, **absurd) if absurd else view


@dataclass(frozen=True)
class Bus(_Timed):
    """Times are the park's. It also has `sites`, and `seats`, which `seats_of` reads."""

    number: int = 0
    stop: int = 0  # that it stands at, or has left
    left_s: float = 0.0  # when it took off; 0 while it stands
    due_s: float = 0.0  # when it means to take off; 0 while it is held
    ramp_out: bool = False
    ramp_s: float = 0.0  # when that changed
    gives_way: bool = False  # It stays up, as somebody is where it lands.
    way_s: float = 0.0  # when that changed
    says: str = ""  # the key of the guide's last line, which each venue has in its own language
    said_s: float = 0.0

    def pose(self, line: Line, time_s: float) -> Pose:
        pose = line.pose(self.stop, time_s - self.left_s if self.left_s else 0.0)
        if not (self.gives_way or time_s < self.way_s + GIVES_WAY_S):
            return pose
        now_m, soon_m = (self._raised_m(time_s + ahead_s) for ahead_s in (0.0, 0.1))
        (x, y, z), (x_m_s, y_m_s, z_m_s) = pose.position, pose.velocity
        velocity = (x_m_s, y_m_s + (soon_m - now_m) / 0.1, z_m_s)
        return pose._replace(position=(x, y + now_m, z), velocity=velocity)

    def ramp(self, time_s: float) -> float:
        """How far it is out, from 0 to 1."""
        return _share(self.ramp_out, time_s - self.ramp_s, deck.RAMP_TAKES_S)

    def is_open(self, time_s: float) -> bool:
        return self.ramp_out and time_s >= self.ramp_s + deck.RAMP_TAKES_S

    def nearest_stop(self, line: Line, time_s: float) -> int:
        halfway = bool(self.left_s) and time_s - self.left_s > line.flight_s / 2
        return (self.stop + halfway) % len(line.stops)

    def _raised_m(self, time_s: float) -> float:
        return deck.GIVES_WAY_M * _share(self.gives_way, time_s - self.way_s, GIVES_WAY_S)


def _share(is_on: bool, since_s: float, takes_s: float) -> float:
    done = float(ramp(since_s, 0.0, takes_s))
    return done if is_on else 1.0 - done


@dataclass(frozen=True)
class BusStop(_Timed):
    number: int = 0
    next_s: float = 0.0  # when the next bus will be open; 0 if nobody knows
    is_open: bool = False  # One is, now.
    leaves_s: float = 0.0  # when that one will close; 0 while it is held
    free_seats: int = 0  # on it


@dataclass(frozen=True)
class Passenger(_Timed):
    """Properties of a rider."""

    bus_stage: str = ""
    bus_stop: int = 0  # where they wait, or got on
    bus_since_s: float = 0.0  # when they began to rest, or to wait: their ticket from then on
    bus_may_leave: bool = False  # Pedalling would take them off now.


Seats = dict[str, tuple[str, float]]  # by site: a rider's id, and their ticket


def seats_of(bus: WorldObject) -> Seats:
    table: Any = bus.properties.get("seats")
    seats: Seats = {}
    for seat in deck.SEATS if isinstance(table, dict) else ():
        match table.get(seat):
            case [str(rider), float(ticket)]:
                seats[seat] = rider, ticket
    return seats
