"""All the buses: their timetable, ramps, seats and guides. It has no clock and no network."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from network_layer.kinds.bus import GIVES_WAY_S, Bus, BusStop, Passenger
from park_director.bus.berths import in_berth
from park_director.bus.conductor import Conductor
from park_director.bus.narration import lasts_s
from park_world import Park, Xyz
from park_world.bus import Line, deck
from park_world.bus.line import DWELL_S

CLOSES_S = deck.RAMP_TAKES_S + 1.5  # before take-off
_NOTICE_S = 0.7  # for every venue to hear of a take-off before it happens
_SHORTEST_DWELL_S, _LONGEST_DWELL_S = 20.0, 45.0  # by which it gets back to its timetable
_LOOKS_DOWN_S = 7.0  # before it lands
_LATE_S = 8.0  # after a sight was last ahead, it is still beside the bus


@dataclass
class Coach:
    bus: Bus
    conductor: Conductor = field(default_factory=Conductor)
    told: set[str] = field(default_factory=set)  # on this flight
    talks_until_s: float = -math.inf

    def change(self, **changes: Any) -> None:
        self.bus = replace(self.bus, **changes)


class Fleet:
    """It starts where the timetable has it."""

    def __init__(self, park: Park, line: Line, time_s: float) -> None:
        self.park, self.line, self.time_s = park, line, time_s
        first, left_s = line.last_departure(time_s)
        self.coaches = [
            Coach(Bus(number, (first + number) % len(line.stops), left_s))
            for number in range(len(line.stops))
        ]
        self.is_held = self.is_hushed = self.wants_ramps = self.takes_passengers = False
        self._due_s = 0.0
        self._riders: Mapping[str, Passenger] = {}
        self.step(time_s, {}, ())

    @property
    def is_flying(self) -> bool:
        return bool(self.coaches[0].bus.left_s)

    @property
    def is_due(self) -> bool:
        return not (self.is_flying or self.is_held) and self.time_s >= self._due_s - CLOSES_S

    @property
    def is_settled(self) -> bool:
        return all(coach.conductor.is_settled for coach in self.coaches)

    def step(self, time_s: float, riders: Mapping[str, Passenger], people: Sequence[Xyz]) -> None:
        """`people` are where all who are on the ground stand."""
        self.time_s, self._riders = time_s, riders
        lands_s = self.coaches[0].bus.left_s + self.line.flight_s
        if self.is_flying and time_s >= lands_s:
            self._land(lands_s)
        for coach in self.coaches:
            self._give_way(coach, lands_s, people)
            bus = coach.bus
            is_down = not (bus.left_s or bus.gives_way or time_s < bus.way_s + GIVES_WAY_S)
            ramp_out = self.wants_ramps and is_down
            if ramp_out != bus.ramp_out and time_s >= bus.ramp_s + deck.RAMP_TAKES_S:
                coach.change(ramp_out=ramp_out, ramp_s=time_s)
            if bus.due_s != (due_s := 0.0 if self.is_held or self.is_flying else self._due_s):
                coach.change(due_s=due_s)
            takes = self.takes_passengers and ramp_out
            coach.conductor.step(riders, bus.stop if takes else None, time_s)

    def lower_ramps(self) -> None:
        self.wants_ramps = self.takes_passengers = True

    def raise_ramps(self) -> None:
        self.wants_ramps = self.takes_passengers = False
        for coach in self.coaches:
            coach.conductor.leave_behind(self._riders)

    def stand_by(self) -> None:
        """With no scenario to drive them, they land and open, so that nobody is shut in."""
        self.wants_ramps, self.takes_passengers = True, False

    def let_go(self) -> None:
        self.is_held = False
        if not self.is_flying:
            self._due_s = min(self._due_s, self.time_s) + CLOSES_S

    def take_off(self) -> bool:
        """False while a ramp is out."""
        self.raise_ramps()
        if any(coach.bus.ramp(self.time_s) or coach.bus.ramp_out for coach in self.coaches):
            return False
        left_s = self.time_s + _NOTICE_S
        for coach in self.coaches if not self.is_flying else ():
            coach.change(left_s=self._due_s if 0 <= self._due_s - left_s < CLOSES_S else left_s)
            coach.told.clear()
        return True

    def say(self, coach: Coach, key: str) -> None:
        if not self.is_hushed:
            coach.change(says=key, said_s=self.time_s)
            coach.talks_until_s = max(coach.talks_until_s, self.time_s) + lasts_s(self.park, key)

    def sights_ahead(self) -> list[tuple[Coach, str]]:
        """For each guide who has passengers and is not talking, the one that will be gone first."""
        found = []
        for coach in self.coaches if self.is_flying and not self.is_hushed else ():
            flown_s = self.time_s - coach.bus.left_s
            sights = [
                (each.until_s, each.place)
                for each in self.line.sightings[coach.bus.stop]
                if each.after_s <= flown_s < each.until_s + _LATE_S and each.place not in coach.told
            ]
            if sights and coach.conductor.seats and self.time_s >= coach.talks_until_s:
                found.append((coach, min(sights)[1]))
        return found

    def stop_sign(self, number: int) -> BusStop:
        line, here = (
            self.line,
            self.coaches[(number - self.coaches[0].bus.stop) % len(self.coaches)],
        )
        if self.is_flying:
            return BusStop(number, here.bus.left_s + line.flight_s + deck.RAMP_TAKES_S)
        leaves_s = 0.0 if self.is_held else self._due_s - CLOSES_S
        next_s = leaves_s and self._due_s + line.flight_s + deck.RAMP_TAKES_S
        is_open = here.bus.ramp_out and self.takes_passengers
        return BusStop(number, next_s, is_open, leaves_s, len(here.conductor.free))

    def _land(self, lands_s: float) -> None:
        late_s = math.remainder(lands_s + DWELL_S, self.line.headway_s)
        self._due_s = lands_s + min(max(DWELL_S - late_s, _SHORTEST_DWELL_S), _LONGEST_DWELL_S)
        for coach in self.coaches:
            coach.change(stop=(coach.bus.stop + 1) % len(self.coaches), left_s=0.0)

    def _give_way(self, coach: Coach, lands_s: float, people: Sequence[Xyz]) -> None:
        bus, time_s = coach.bus, self.time_s
        if time_s < bus.way_s + GIVES_WAY_S:
            return
        is_landing = bool(bus.left_s) and time_s > lands_s - _LOOKS_DOWN_S
        if is_landing or bus.gives_way:
            is_blocked = in_berth(
                self.line.stops[bus.nearest_stop(self.line, time_s)], people
            ).any()
            is_high = bool(bus.left_s) and not is_landing and time_s > bus.left_s + _LOOKS_DOWN_S
            if (is_blocked and not is_high) != bus.gives_way:
                coach.change(gives_way=not bus.gives_way, way_s=time_s)
