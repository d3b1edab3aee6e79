"""The buses' scenario on its engine, with no network."""

from pathlib import Path

import pytest

import park_director.bus
from network_layer.kinds.bus import SEATED, WAITING, Passenger
from network_layer.kinds.voices import MAX_SAID_CHARACTERS
from park_director.bus import HOVERBUS, bus_registry
from park_director.bus.fleet import Fleet
from park_director.bus.narration import LANGUAGES, words_of
from park_director.bus.words import FleetWorld
from park_director.scenarios import TICK_S, Engine, Order, built_in, obey
from park_world import default_park
from park_world.bus import line_of

PARK = default_park()
LINE = line_of(PARK)
MIDNIGHT_S = 10_000_000 * 3 * LINE.headway_s / 2


class Service:
    def __init__(self, time_s=MIDNIGHT_S + 1):
        self.fleet, self.riders, self.people, self.said = Fleet(PARK, LINE, time_s), {}, [], []
        self.engine = Engine(FleetWorld(self.fleet), 0)
        (chart,) = built_in(Path(park_director.bus.__file__).parent, bus_registry())
        self.engine.load(chart)

    @property
    def bus(self):
        return self.fleet.coaches[0].bus

    def press(self, button):
        assert not obey(self.engine, Order("press", HOVERBUS, control=button))

    def run(self, seconds, until=None):
        for _ in range(round(seconds / TICK_S)):
            before = self.bus.said_s
            self.fleet.step(self.fleet.time_s + TICK_S, self.riders, self.people)
            self.engine.step()
            self.said += [self.bus.says] * (self.bus.said_s != before)
            if until and until():
                return
        assert until is None, "it never happened"

    def land(self):
        self.run(200, lambda: self.bus.is_open(self.fleet.time_s))

    def take_off(self):
        self.run(200, lambda: self.bus.left_s)


def test_a_new_leader_puts_the_buses_where_the_old_one_had_them():
    old = Service()
    for _ in range(9):
        old.run(29.0)
        time_s = old.fleet.time_s
        for mine, theirs in zip(Service(time_s).fleet.coaches, old.fleet.coaches, strict=True):
            here, there = (each.bus.pose(LINE, time_s).position for each in (mine, theirs))
            assert here == pytest.approx(there, abs=0.01)


def test_held_buses_wait_until_they_are_sent_off_and_then_get_back_to_the_timetable():
    service = Service()
    service.press("hold")
    service.land()
    service.run(50)
    assert service.bus.ramp_out and not service.bus.due_s

    service.press("depart")
    service.run(5, lambda: service.bus.left_s)
    for _ in range(3):
        service.land()
        service.take_off()
    assert service.bus.left_s == pytest.approx(
        LINE.last_departure(service.bus.left_s + 1)[1], abs=0.01
    )


def test_the_six_who_have_waited_longest_get_a_seat_each_and_a_freed_seat_goes_to_the_next():
    service = Service()
    service.riders = {f"r{n}": Passenger(WAITING, 1, 100.0 - n) for n in range(8)}
    service.riders["elsewhere"] = Passenger(WAITING, 2, 1.0)
    service.land()
    conductor = service.fleet.coaches[0].conductor
    assert [rider for rider, _ in conductor.seats.values()] == ["r7", "r6", "r5", "r4", "r3", "r2"]

    service.riders["r5"] = Passenger()
    service.run(0.1)
    assert conductor.seats["seat-3"][0] == "r1"

    service.take_off()
    assert not conductor.seats, "those who never set out are left behind"


def test_a_bus_stays_over_the_head_of_someone_in_its_berth():
    service, berth = Service(), LINE.stops[1].berth
    service.people = [tuple(berth.outward((1.0, 0, 3.0)))]
    service.run(LINE.flight_s - 20)
    for _ in range(60):
        service.run(0.5)
        assert service.bus.pose(LINE, service.fleet.time_s).position[1] > berth.position[1] + 2.5
    assert not service.bus.ramp_out

    service.people = []
    service.run(8, lambda: service.bus.is_open(service.fleet.time_s))
    assert service.bus.pose(LINE, service.fleet.time_s).position == pytest.approx(berth.position)


def test_a_passenger_hears_of_every_place_once_in_a_round_unless_the_guide_is_hushed():
    service = Service()
    service.riders = {"ada": Passenger(WAITING, 1, 1.0)}
    service.land()
    service.riders = {"ada": Passenger(SEATED, 1, 1.0)}
    service.run(3 * LINE.headway_s)
    told = [key for key in service.said if key in PARK.places]
    assert sorted(told) == sorted(PARK.places)

    service.press("hush")
    service.said.clear()
    service.run(LINE.headway_s)
    assert not service.said


def test_every_line_is_in_every_language_and_no_other_text_can_be_made_to_be_said():
    for key in (*PARK.places, "@call", "@welcome", "@stop", "@lake"):
        texts = {words_of(PARK, key, language) for language in LANGUAGES}
        assert len(texts) == 3 and all(0 < len(text) <= MAX_SAID_CHARACTERS for text in texts)
    assert words_of(PARK, "museum", "es-419") == words_of(PARK, "museum", "es")
    assert words_of(PARK, "museum", "fi") == words_of(PARK, "museum", "en-us")
    assert not any(words_of(PARK, key, "en") for key in ("", "a rude word", "@place", "@x"))
