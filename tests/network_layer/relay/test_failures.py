"""Partitions, restarts, slow links, and who leads."""

import math
import random
import secrets

import pytest

from network_layer import ROOT, Motion, Parent, Presence, RefusedError, derived_id
from network_layer.client.partners import leads
from network_layer.kinds.venues import SHARED
from tests.network_layer.relay.people import BENT, TWISTED, Circling, watching, what_it_shows
from tests.network_layer.simulated_relay import FAR, SimulatedPark
from tests.network_layer.simulation import CLEAR

NAMES = ["lyon", "leeds", "graz"]
BUS = derived_id("bus")


def run_the_bus(venue):
    """As a director runs shared life."""
    station = watching(venue, "Director", "director")
    presence = Presence(station, "bus", "Bus")
    presence.id = BUS

    def step():
        if leads(station):
            presence.update({SHARED: True, "run_by": venue.name})
        venue.at(venue.now + 0.1, step)

    step()
    return station


def drivers(stations):
    return [[bus.properties["run_by"] for bus in each.objects("bus")] for each in stations]


@pytest.mark.parametrize("link", [CLEAR, FAR], ids=["near", "far"])
def test_a_venue_that_is_cut_off_runs_its_own_life_and_rejoins_without_doubles(link):
    park = SimulatedPark(link=link)
    venues = [park.venue(name) for name in NAMES]
    directors = [run_the_bus(venue) for venue in venues]
    park.until(lambda: drivers(directors) == [["lyon"]] * 3)

    venues[0].bus.cut()
    park.until(lambda: drivers(directors) == [["lyon"], ["leeds"], ["leeds"]], limit_s=10)
    park.advance(3)
    venues[0].bus.mend()

    park.until(lambda: drivers(directors) == [["leeds"]] * 3, limit_s=5)
    park.advance(10)
    assert drivers(directors) == [["leeds"]] * 3


def test_a_director_that_freezes_is_replaced_within_ten_seconds():
    park = SimulatedPark()
    venues = [park.venue(name) for name in NAMES[:2]]
    directors, walls = [run_the_bus(v) for v in venues], [watching(v) for v in venues]
    park.until(lambda: drivers(walls) == [["lyon"]] * 2)
    with pytest.raises(RefusedError, match="another venue runs the shared life"):
        park.result(directors[1].create("bus", "Second", Motion(), {SHARED: True}))

    venues[0].links[directors[0]].cut()

    park.until(lambda: drivers(walls) == [["leeds"]] * 2, limit_s=10)


def test_a_silent_venues_objects_go_after_five_seconds_and_nobody_adopts_them():
    park = SimulatedPark()
    leeds, lyon = park.venue("leeds"), park.venue("lyon")
    wall, rider = watching(leeds), Circling(lyon, lyon.station("Bike", "bike"), "Bike")
    park.until(lambda: wall.get(rider.id))

    lyon.bus.cut()
    park.advance(4.5)
    assert wall.get(rider.id)
    park.advance(1)

    assert wall.get(rider.id) is None


def test_a_venue_that_missed_the_last_thing_leaving_a_cell_hears_of_it_at_once():
    park = SimulatedPark()
    leeds, lyon = park.venue("leeds"), park.venue("lyon")
    wall, maker = watching(leeds), lyon.station("Maker")
    made = park.result(maker.create("character", "Ann", Motion()))
    park.until(lambda: wall.get(made))

    leeds.bus.cut()
    leeds.bus.hang_up()
    maker.delete(made)
    park.advance(1.5)
    leeds.bus.mend()
    park.until(lambda: leeds.bus.is_up)
    assert wall.get(made)
    park.advance(0.5)

    assert wall.get(made) is None


def meddle(park, station, holds):
    """One random thing, to an object of any venue."""
    chance = park.random
    things = [thing for thing in station.objects() if thing.kind == "character"]
    parent = chance.choice([Parent(), Parent(), Parent("lodge")])
    spot = Motion((chance.uniform(-60, 60), 0, chance.uniform(-60, 60)), parent=parent)
    if len(things) < 6 or chance.random() < 0.03:
        station.create("character", "Extra", spot, {"n": 0}, kept=chance.random() < 0.5)
        return
    thing, hold = chance.choice(things), chance.choice(holds or [None])
    match chance.randrange(12):
        case 0:
            station.delete(thing.id)
        case 1 | 2:
            station.change(thing.id, {"n": chance.choice([0, 1, None])}, motion=spot)
        case 3 | 4:
            holds.append(station.acquire(thing.id, [ROOT, chance.choice(["l_elbow", "r_knee"])]))
        case 5 if hold:
            hold.release()
            holds.remove(hold)
        case _ if hold:
            hold.move(spot)
            hold.pose(dict.fromkeys(hold.parts - {ROOT}, chance.choice([BENT, TWISTED, None])))


SEEDS = [1, *(pytest.param(seed, marks=pytest.mark.long) for seed in (0, *range(2, 30)))]


@pytest.mark.parametrize("seed", SEEDS)
def test_after_any_trouble_every_copy_agrees_within_five_seconds(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(secrets, "token_bytes", random.Random(seed).randbytes)  # Ids give an order.
    park = SimulatedPark(seed, FAR if seed % 2 else CLEAR)
    venues = [park.venue(name, store_path=tmp_path / name) for name in NAMES]
    tablets = [venue.station("Tablet " + venue.name) for venue in venues]
    for tablet in tablets:
        tablet.look_from([("park", 0, 0), ("lodge", 0, 0)])
    holds, chance = [[] for _ in venues], park.random

    for _ in range(4):
        for _ in range(chance.randrange(40, 120)):
            for tablet, its_holds in zip(tablets, holds, strict=True):
                meddle(park, tablet, its_holds)
            venue = chance.choice(venues)
            if chance.random() < 0.04:
                chance.choice([venue.bus.cut, venue.bus.hang_up, venue.restart_hub])()
            park.advance(0.1)
        for venue, tablet in zip(venues, tablets, strict=True):
            tablet.release_all()
            if venue.bus.is_cut:
                venue.bus.mend()
        park.advance(5)

        shown = [what_it_shows(tablet) for tablet in tablets]
        assert shown[0] and shown[0] == shown[1] == shown[2]
        assert not any(thing.holders for tablet in tablets for thing in tablet.objects())


@pytest.mark.long
def test_a_slow_link_thins_out_far_riders_first_and_builds_no_queue():
    park = SimulatedPark()
    leeds, lyon = park.venue("leeds"), park.venue("lyon")
    wall, bikes = watching(leeds, xz=(50, 50)), lyon.station("Bikes", "bike")
    near = Circling(lyon, bikes, "Near", (50, 50))
    far = [Circling(lyon, bikes, "Far", (150, -50), 5.0 + n) for n in range(8)]
    park.until(lambda: len(wall.objects("rider")) == 9)
    before = leeds.bus.down.bytes
    park.advance(5)
    needs_bits_s = 8 * (leeds.bus.down.bytes - before) / 5

    leeds.bus.bits_per_s = 0.6 * needs_bits_s
    park.until(lambda: "park.*.fast.park_1_-1" not in leeds.bus.at_relay, limit_s=5)
    assert "park.*.fast.park_0_0" in leeds.bus.at_relay
    park.advance(12)
    queues_s, near_m, far_m = [], [], []
    for _ in range(100):
        park.advance(0.11)
        queues_s.append(leeds.bus.down.queue_s)
        near_m.append(math.dist(wall.placement(near.id).position, near.position()))
        far_m.append(math.dist(wall.placement(far[0].id).position, far[0].position()))

    assert max(queues_s) < 1.5 and sorted(queues_s)[50] < 0.3 and not leeds.bus.hang_ups
    assert sorted(near_m)[50] < 1 and sorted(far_m)[50] < 3

    leeds.bus.bits_per_s = math.inf
    for rider in far:
        rider.rides = False
    park.until(lambda: "park.*.fast.park_1_-1" in leeds.bus.at_relay, limit_s=65)


@pytest.mark.long
@pytest.mark.parametrize("slow", ["leeds", "lyon"], ids=["download", "upload"])
def test_a_link_that_is_far_too_slow_keeps_its_queue_short(slow):
    park = SimulatedPark()
    venues = {name: park.venue(name) for name in ("leeds", "lyon")}
    wall, bikes = watching(venues["leeds"]), venues["lyon"].station("Bikes", "bike")
    for number in range(12):
        Circling(venues["lyon"], bikes, "Bike", (50, 50), 5.0 + number)
    park.until(lambda: len(wall.objects("rider")) == 12)
    bus = venues[slow].bus

    bus.bits_per_s = 16_000
    park.advance(30)
    queues_s, hang_ups = [], bus.hang_ups
    for _ in range(40):
        park.advance(1)
        queues_s.append(max(bus.up.queue_s, bus.down.queue_s))

    assert sorted(queues_s)[20] < 1 and max(queues_s) < 4 and bus.hang_ups == hang_ups
