import itertools
import math

import pytest

from bike_station.logbook import Logbook, Shelf
from greenway.cli import main
from network_layer import RIDER, Rider
from network_layer.client.partners import city_of, leads
from network_layer.client.tracks import TrackPlace, place_on_track
from network_layer.kinds.racing import (
    BOARD,
    FINISHED,
    OPEN,
    PACER,
    RACE,
    RACING,
    STARTED,
    WAITING,
    Pacer,
    bests,
)
from park_world import PARK_LOCALE
from park_world.racing import raced_w, steady_splits_ms
from tests.network_layer.simulated_relay import FAR, SimulatedPark
from tests.network_layer.simulation import STORMY, SimulatedVenue, Weather
from tests.races.test_logbook import fit_messages
from tests.races.velodrome import Velodrome, race_at

SLOW = Weather(delay_s=0.2)


def lap_s(power_w):
    return steady_splits_ms(raced_w(power_w, 0.5), 1)[-1] / 1000


def times(results):
    return [(name, each.time_s) for name, each in results.items() if not each.pacer]


def on_the_board(station, laps=1):
    return [record.time_s for record, _ in bests(station.objects(BOARD), laps)]


def test_four_riders_finish_in_the_order_of_their_power_though_one_has_a_slow_link(tmp_path):
    def logbook(station):
        return [Logbook(station, Shelf(tmp_path / "data" / "rides"), 7)]

    venue = SimulatedVenue()
    hall, wall = Velodrome(venue), venue.station("Wall", "wall")
    hall.director(venue)
    hall.rider(venue, "Ada", 301, mass_kg=40.0)
    hall.rider(venue, "Bo", 300, assist=1.0)
    hall.rider(venue, "Cy", 302, mass_kg=120.0)
    delayed = hall.rider(venue, "Di", 303, weather=SLOW, hooks=logbook)

    results = hall.results(wall)
    assert [(name, each.place) for name, each in results.items()] == [
        ("Di", 1),
        ("Cy", 2),
        ("Ada", 3),
        ("Bo", 4),
    ]
    assert results["Bo"].time_s - results["Di"].time_s < SLOW.delay_s
    assert results["Di"].time_s == lap_s(303)
    hall.advance(1)
    assert on_the_board(wall) == [each.time_s for each in results.values()]

    delayed.bike.close()
    (tmp_path / "venue.toml").write_text('data = "data"')
    words = [delayed.visitor, str(tmp_path / "di.fit"), "--venue", str(tmp_path / "venue.toml")]
    assert main(["rides", "export", *words]) == 0
    (session,) = fit_messages((tmp_path / "di.fit").read_bytes())["session"]
    assert session["avg_power"] == 303
    assert session["total_distance"] == pytest.approx(delayed.bike.ridden_m, abs=15)
    assert session["total_distance"] > 220


@pytest.mark.long
def test_a_race_and_its_board_outlive_the_director_the_hub_and_a_rival(tmp_path):
    venue = SimulatedVenue(store_path=tmp_path / "park.sqlite")
    hall, wall = Velodrome(venue), venue.station("Wall", "wall")
    first = hall.director(venue, kind="scratch")
    ada, bo = hall.rider(venue, "Ada", 400), hall.rider(venue, "Bo", 500)
    hall.until(lambda: ada.racer.splits_ms)
    venue.links[first].kill()
    hall.advance(2)
    assert not wall.objects(RACE) + wall.objects(PACER)
    hall.director(venue, laps=3)
    hall.advance(2)
    venue.restart_hub()
    hall.advance(2)
    bo.link.kill()

    results = hall.results(wall)
    assert [(name, each.place) for name, each in results.items()] == [
        ("Ada", 1),
        ("Tortoise", 2),
        ("Bo", 0),
    ]
    assert results["Ada"].time_s == lap_s(400)
    hall.advance(1)
    venue.restart_hub()
    assert on_the_board(venue.station("Another wall", "wall")) == [lap_s(400)]


@pytest.mark.long
def test_two_venues_race_on_when_the_lead_moves_and_each_keeps_its_own_records():
    park = SimulatedPark(link=Weather(delay_s=0.1))
    leeds, lyon, oslo = map(park.venue, ("leeds", "lyon", "oslo"))
    hall = Velodrome(park)
    directors = [hall.director(leeds), *(hall.director(each, assist=0.0) for each in (lyon, oslo))]
    hall.advance(2)
    assert [leads(each) for each in directors] == [True, False, False]
    ada, bo = hall.rider(lyon, "Ada", 100), hall.rider(oslo, "Bo", 101)
    hall.until(lambda: ada.racer.splits_ms)
    leeds.bus.cut()

    for viewer in (ada, bo):
        results = hall.results(viewer.station)
        assert times(results) == [("Bo", lap_s(101)), ("Ada", lap_s(100))]
        assert [each.city for each in results.values()] == ["Oslo", "Lyon"]
    hall.advance(1)
    rows = bests(ada.station.objects(BOARD), 1, ada.station.park_time())
    assert [(row.name, row.assisted, city_of(ada.station, board)) for row, board in rows] == [
        (bo.visitor, True, "Oslo"),
        (ada.visitor, True, ""),
    ]
    assert not directors[0].objects(BOARD)


@pytest.mark.long
@pytest.mark.parametrize("cut_s", [3.0, 3.8, 9.0, 20.0])  # After 3.8 s, Lyon leads for a moment.
@pytest.mark.parametrize("cut", ["leeds", "lyon"])
def test_a_partition_during_a_race_loses_no_time_and_leaves_one_race(cut, cut_s):
    park = SimulatedPark(link=FAR)
    venues = {name: park.venue(name) for name in ("leeds", "lyon")}
    hall = Velodrome(park)
    for venue in venues.values():
        hall.director(venue, laps=2, gather_s=6.0)
    hall.advance(3)
    ada, bo = hall.rider(venues["leeds"], "Ada", 200), hall.rider(venues["lyon"], "Bo", 201)
    hall.until(lambda: ada.racer.splits_ms)
    venues[cut].bus.cut()
    hall.advance(cut_s)
    venues[cut].bus.mend()
    expected = [(n, steady_splits_ms(w, 2)[-1] / 1000) for n, w in (("Bo", 201), ("Ada", 200))]
    for viewer in (ada, bo):
        assert times(hall.results(viewer.station)) == expected
        assert len(viewer.station.objects(RACE)) == 1
    hall.advance(3)
    expected_s = [time_s for _, time_s in expected]
    assert on_the_board(ada.station, 2) == on_the_board(bo.station, 2) == expected_s


def closest_pass(hall, viewer, seconds):
    """Of any two bikes, as a share of the room that they need."""
    shares = []
    for _ in range(round(seconds / 0.05)):
        hall.advance(0.05)
        seen = [viewer.placement(each.id) for each in viewer.objects(RIDER)]
        places = [place_on_track(*m.position[::2]) for m in seen if m.parent.name == "velodrome"]
        shares += [
            max(abs(math.remainder(a.along_m - b.along_m, 200)) / 1.6, abs(a.up_m - b.up_m) / 0.5)
            for a, b in itertools.combinations(places, 2)
        ]
    return min(shares)


@pytest.mark.parametrize(
    "late_s",
    [-5.0, *(pytest.param(s, marks=pytest.mark.long) for s in (-3, 16, 18, 20))],
)
def test_a_latecomer_crosses_the_boards_without_riding_through_a_racer(late_s):
    venue = SimulatedVenue()
    hall, wall = Velodrome(venue), venue.station("Wall", "wall")
    hall.director(venue, laps=2)
    for number, power_w in enumerate((500, 400, 300)):
        hall.rider(venue, f"Bike {number}", power_w)
    hall.until(lambda: race_at(wall).stage == STARTED)
    hall.advance(race_at(wall).heat.starts_s + late_s - wall.park_time())
    late = hall.rider(venue, "Late", 200, place=TrackPlace(-13.0, 2.4))
    assert closest_pass(hall, wall, 6) > 1
    assert late.racer.state == WAITING and wall.placement(late.thing.id).position[1] < 0.01


@pytest.mark.long
def test_riders_who_come_to_the_line_in_single_file_reach_their_lanes_without_touching():
    venue = SimulatedVenue()
    hall, wall = Velodrome(venue), venue.station("Wall", "wall")
    hall.director(venue, gather_s=8.0)
    for number in range(5):
        hall.rider(venue, f"Bike {number}", 200, place=TrackPlace(-14.0 - 6 * number, 0.6))
    assert closest_pass(hall, wall, 14) > 1
    assert race_at(wall).heat.riders == 5


@pytest.mark.long
def test_a_racer_just_behind_another_is_not_sheltered():
    venue = SimulatedVenue()
    hall = Velodrome(venue)
    hall.director(venue, kind="scratch")
    _, bo = hall.rider(venue, "Ada", 330), hall.rider(venue, "Bo", 300)
    hall.until(lambda: bo.racer.splits_ms)
    while bo.racer.state == RACING:
        assert not Rider.of(bo.thing).drafting
        hall.advance(1)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4))
def test_stormy_links_decide_nothing(seed):
    venue = SimulatedVenue(seed, STORMY)
    hall = Velodrome(venue)
    director = hall.director(venue, gather_s=6.0)
    hall.advance(2)
    for number in range(6):
        hall.rider(venue, f"Bike {number}", 60 + number)
    expected = [(f"Bike {number}", lap_s(60 + number)) for number in reversed(range(6))]
    assert times(hall.results(director)) == expected


@pytest.mark.long
def test_the_next_rider_races_the_ghost_of_the_best_and_a_pacer():
    venue = SimulatedVenue()
    hall, wall = Velodrome(venue), venue.station("Wall", "wall")
    hall.director(venue)
    ada = hall.rider(venue, "Ada", 900)
    hall.results(wall)
    ada.link.kill()
    hall.until(lambda: race_at(wall).stage == OPEN)
    assert not wall.objects(PACER)
    bo = hall.rider(venue, "Bo", 900)
    hall.until(lambda: len(bo.racer.splits_ms) > 7)
    ghost, tortoise = wall.objects(PACER)
    assert (Pacer.of(ghost).ghost, Pacer.of(ghost).visitor) == (True, ada.visitor)
    here = wall.placement(bo.thing.id).position
    assert math.dist(wall.placement(ghost.id).position, here) < 2.5
    assert math.dist(wall.placement(tortoise.id).position, here) > 20


@pytest.mark.long
@pytest.mark.timeout(900)
def test_pedals_alone_lead_from_the_gate_to_one_race_and_out_again():
    venue = SimulatedVenue()
    hall = Velodrome(venue)
    hall.director(venue)
    ada = hall.rider(venue, "Ada", 200, at_line=False, assist=0.5)
    states = []

    def is_in(locale):
        states.append(ada.racer.state)
        return ada.thing and ada.thing.motion.parent.name == locale

    hall.until(lambda: is_in("velodrome"), limit_s=1200)
    hall.until(lambda: is_in(PARK_LOCALE), limit_s=180)
    assert [state for state, _ in itertools.groupby(states) if state] == [
        "waiting",
        RACING,
        FINISHED,
    ]
