"""Takes charge of a bike from a bus stop to a seat and back to the path.

The ride itself stays on the ground meanwhile, so a passenger always has somewhere safe to be.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bike_station.boarding import wheeling
from bike_station.boarding.wheeling import Wheeling
from bike_station.boarding.wishes import Wishes, stop_near
from bike_station.effort import Effort
from bike_station.hooks import Hooks, Summary, Visit
from bike_station.riding import Ride
from bike_station.riding.bodies import Body, has_room
from network_layer import Motion, Parent, Station, WorldObject
from network_layer.client.show import show_of
from network_layer.kinds.bus import (
    BOARDING,
    BUS,
    INVITED,
    LEAVING,
    RESTING,
    SEATED,
    WAITING,
    Bus,
    Passenger,
    bus_id,
    seats_of,
    stop_id,
)
from network_layer.kinds.show import CLOSED, OPEN
from park_world import PARK_LOCALE, Park, Spot
from park_world.bus import Line, Stop, deck, line_of
from park_world.bus.stops import QUEUE_M

_TO_QUEUE_M_S, _ON_BOARD_M_S = 6.0, 3.2
_TAKEN_AWAY_M = 3.0  # A ride that has moved this far has been gathered.
_GLANCE_S = 0.4  # of rest, before the wall remarks on it
_HELD_S = 60.0  # after which one who has gone nowhere may pedal off too
_IN_TURN_S = 1.0  # between those who board or leave together
_SOLID_BELOW_M = 6.0


class Boarding(Hooks):
    is_transport = True

    def __init__(self, station: Station, park: Park) -> None:
        self._station, self._line = station, line_of(park)
        self._rider_id = ""
        self._me = Passenger()
        self._properties = self._me.properties()
        self._forget()

    def began(self, visit: Visit) -> None:
        self._rider_id = visit.rider_id
        self._forget()

    def ended(self, summary: Summary) -> None:
        self._forget()

    def properties(self) -> Mapping[str, Any]:
        return self._properties

    def carry(self, ride: Ride, effort: Effort, elapsed_s: float, time_s: float) -> Motion | None:
        if (line := self._line) is None:
            return None
        self._wishes.note(effort, elapsed_s)
        if self._way and (ride.locale != PARK_LOCALE or self._is_taken_away(ride)):
            self._let_go()
        if self._way is None:
            self._keep_clear(line, ride, time_s)
            self._invite(line, ride, effort, time_s)
        if self._way is None:
            return None
        if self._me.bus_stage == WAITING:
            motion = self._wait(line, self._way, ride, elapsed_s, time_s)
        else:
            motion = self._travel(line, self._way, ride, effort, elapsed_s, time_s)
        self._left_at = ride.xz
        return motion

    def _forget(self) -> None:
        self._wishes = Wishes()
        self._shuns: int | None = None  # a stop, until the rider has left it
        self._let_go()

    def _let_go(self, shuns: int | None = None) -> None:
        self._way: Wheeling | None = None
        self._bus, self._seat, self._at_stop = "", "", 0
        self._shuns, self._has_flown, self._goes_s = shuns, False, 0.0
        self._left_at = (0.0, 0.0)
        self._wishes.start_again()
        self._say(Passenger())

    def _is_taken_away(self, ride: Ride) -> bool:
        return math.dist(ride.xz, self._left_at) > _TAKEN_AWAY_M

    def _say(self, passenger: Passenger) -> None:
        if passenger != self._me:
            self._me, self._properties = passenger, passenger.properties()

    def _is_served(self, stop: int) -> bool:
        show = show_of(self._station)
        is_there = self._station.online and self._station.get(stop_id(stop)) is not None
        return is_there and show.hours == OPEN and not show.calm

    def _buses(self, line: Line) -> list[WorldObject]:
        things = (self._station.get(bus_id(number)) for number in range(len(line.stops)))
        return [thing for thing in things if thing and thing.kind == BUS and self._station.online]

    def _keep_clear(self, line: Line, ride: Ride, time_s: float) -> None:
        """A bus is solid from a little before it lands, and so moves a bike out of its berth."""
        for thing in self._buses(line) if ride.locale == PARK_LOCALE else ():
            if math.dist(thing.motion.position[::2], ride.xz) < 30:
                bus = Bus.of(thing)
                berth = line.stops[bus.nearest_stop(line, time_s)].berth
                if math.dist(bus.pose(line, time_s).position, berth.position) < _SOLID_BELOW_M:
                    x, y, z = berth.outward((0, 0, (deck.NOSE_M + deck.TAIL_M) / 2)).tolist()
                    size_m = (deck.NOSE_M - deck.TAIL_M) / 2 - 1.2, deck.HALF_WIDTH_M
                    ride.others = [*ride.others, Body(x, y, z, berth.heading_rad, (0, 0), *size_m)]

    def _invite(self, line: Line, ride: Ride, effort: Effort, time_s: float) -> None:
        wishes, leeway_m = self._wishes, 15.0 * (self._me.bus_stage == RESTING)
        number = stop_near(line, ride, effort.helm, leeway_m)
        self._shuns = self._shuns if number is not None else None
        if number is None or number == self._shuns or not self._is_served(number):
            wishes.start_again()
            self._say(Passenger())
        elif wishes.to_get_on:
            stop = line.stops[number]
            way = wheeling.way_to_queue(ride.park, stop, ride.xz, self._place_in_queue(ride, stop))
            self._way = Wheeling(way, ride.heading_rad, _TO_QUEUE_M_S, ride.speed_m_s)
            self._say(Passenger(WAITING, number, time_s))
        elif wishes.rested_s < _GLANCE_S:
            self._say(Passenger(INVITED, number))
        elif self._me.bus_stage != RESTING:
            self._say(Passenger(RESTING, number, time_s - wishes.rested_s))

    def _place_in_queue(self, ride: Ride, stop: Stop) -> float:
        """Those who stop together cannot see each other's choice, so each looks from its own."""
        places_m = wheeling.PLACES_IN_QUEUE_M
        first = sum(self._rider_id.encode()) % len(places_m)
        for across_m in (*places_m[first:], *places_m[:first]):
            spot = wheeling.on_ground(ride.park, stop, (across_m, QUEUE_M), 0.0)
            if all(math.dist(spot.xz, other.xz) > 0.8 for other in ride.others):
                return across_m
        return places_m[first]

    def _wait(
        self, line: Line, way: Wheeling, ride: Ride, elapsed_s: float, time_s: float
    ) -> Motion | None:
        me, wishes = self._me, self._wishes
        stop = line.stops[me.bus_stop]
        is_forgotten = wishes.unattended_s > 2 * line.headway_s
        if wishes.to_ride_on or is_forgotten or not self._is_served(me.bus_stop):
            self._let_go(shuns=me.bus_stop)
            return None
        if not way.is_over:
            way.advance(elapsed_s)
            ride.put(PARK_LOCALE, Spot(ride.park.grounded(way.xz), way.heading_rad))
        elif offer := self._offer(line, time_s):
            self._goes_s = self._goes_s or time_s + _IN_TURN_S * _rank(offer[1]) / 2
            if time_s >= self._goes_s:
                (self._bus, self._seat), self._at_stop, self._goes_s = offer, me.bus_stop, 0.0
                x, _, z = stop.berth.inward(ride.position).tolist()
                points = wheeling.way_to_seat((x, z), self._seat)
                turn_rad = ride.heading_rad - stop.berth.heading_rad
                self._way = Wheeling(points, turn_rad, _ON_BOARD_M_S)
                self._say(replace(me, bus_stage=BOARDING))
        return _rolling(way, ride.position, Parent(PARK_LOCALE), time_s)

    def _offer(self, line: Line, time_s: float) -> tuple[str, str] | None:
        for thing in self._buses(line):
            for seat, holder in seats_of(thing).items():
                if holder == self._ticket and Bus.of(thing).is_open(time_s):
                    return thing.id, seat
        return None

    @property
    def _ticket(self) -> tuple[str, float]:
        return self._rider_id, self._me.bus_since_s

    def _travel(
        self, line: Line, way: Wheeling, ride: Ride, effort: Effort, elapsed_s: float, time_s: float
    ) -> Motion | None:
        station, stage = self._station, self._me.bus_stage
        thing = station.get(self._bus) if station.online else None
        has_seat = thing is not None and seats_of(thing).get(self._seat) == self._ticket
        is_stranded = self._wishes.unattended_s > (len(line.stops) + 2) * line.headway_s
        if not (thing and has_seat) or is_stranded or show_of(station).hours == CLOSED:
            self._set_down(line, ride)
            return None
        bus = Bus.of(thing)
        if stage == SEATED:
            self._at_stop = bus.nearest_stop(line, time_s)
            self._sit(line, bus, ride, effort, time_s)
            return Motion(time_s=time_s, parent=Parent(self._bus, self._seat))
        stop, before = line.stops[self._at_stop], way.xz
        way.advance(elapsed_s)
        (x, z), (seat_x, seat_y, seat_z) = way.xz, deck.SEATS[self._seat]
        is_on_ground = z < deck.RAMP_FOOT_M or abs(x) > deck.HALF_WIDTH_M
        if stage == BOARDING and way.is_over:
            self._say(replace(self._me, bus_stage=SEATED))
        elif stage == BOARDING and is_on_ground and not bus.ramp_out:
            self._set_down(line, ride)
            return None
        if is_on_ground:
            ride.put(PARK_LOCALE, wheeling.on_ground(ride.park, stop, way.xz, way.heading_rad))
            if way.is_over:
                self._let_go(shuns=self._at_stop)
            motion = _rolling(way, ride.position, Parent(PARK_LOCALE), time_s)
            return _turned(motion, stop.berth.heading_rad)
        was_m, y = (wheeling.height_m(ride.park, stop, each) for each in (before, way.xz))
        position = x - seat_x, y - seat_y, z - seat_z
        climb_m_s = (y - was_m) / elapsed_s if elapsed_s else 0.0
        return _rolling(way, position, Parent(self._bus, self._seat), time_s, climb_m_s)

    def _sit(self, line: Line, bus: Bus, ride: Ride, effort: Effort, time_s: float) -> None:
        """They get off by pedalling at a stop, or else when the bus is back where they got on."""
        me, is_open = self._me, bus.is_open(time_s)
        self._has_flown |= bool(bus.left_s)
        may_leave = is_open and (self._has_flown or time_s > bus.ramp_s + _HELD_S)
        if not may_leave:
            self._wishes.start_again()
        self._say(replace(me, bus_may_leave=may_leave))
        is_round = self._has_flown and self._at_stop == me.bus_stop
        must = is_round or show_of(self._station).hours != OPEN
        wants = effort.brake > 0.5 or (may_leave and self._wishes.to_ride_on)
        if not is_open:
            self._goes_s = 0.0
        elif (must or wants) and not self._goes_s:
            rank = len(deck.SEATS) - 1 - _rank(self._seat)
            self._goes_s = max(time_s, bus.ramp_s + deck.RAMP_TAKES_S + _IN_TURN_S * rank)
        if self._goes_s and time_s >= self._goes_s:
            points = wheeling.way_off(ride.park, line.stops[self._at_stop], self._seat)
            self._way = Wheeling(points, 0.0, _ON_BOARD_M_S)
            self._say(replace(me, bus_stage=LEAVING, bus_may_leave=False))

    def _set_down(self, line: Line, ride: Ride) -> None:
        """On the tour by the nearest stop. Each seat has a spot of its own."""
        park, stop = ride.park, line.stops[self._at_stop]
        spots = []
        for number in range(_rank(self._seat), 40, len(deck.SEATS)):
            along_m = stop.along_m - 8.0 + 2.6 * number
            spots.append(Spot(park.grounded(park.loop.point(along_m)), park.loop.heading(along_m)))
        free = (spot for spot in spots if has_room(park, PARK_LOCALE, spot, ride.others))
        ride.put(PARK_LOCALE, next(free, spots[0]))
        self._let_go(shuns=self._at_stop)


def _rank(seat: str) -> int:
    return list(deck.SEATS).index(seat)


def _rolling(
    way: Wheeling,
    position: tuple[float, float, float],
    parent: Parent,
    time_s: float,
    climb_m_s: float = 0.0,
) -> Motion:
    speed_m_s, heading_rad = 0.0 if way.is_over else way.speed_m_s, way.heading_rad
    velocity = speed_m_s * math.sin(heading_rad), climb_m_s, speed_m_s * math.cos(heading_rad)
    return Motion(position, heading_rad, velocity, time_s=time_s, parent=parent)


def _turned(motion: Motion, turn_rad: float) -> Motion:
    carried = replace(motion, position=(0.0, 0.0, 0.0))
    return carried.carried_by(Motion(motion.position, turn_rad), (0.0, 0.0, 0.0))
