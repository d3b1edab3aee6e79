"""Bikes with nothing but pedals, in venues joined by a simulated relay."""

import math

import pytest

from greenway.recording.workers import AtOnce
from network_layer import CHARACTER, Furnishings, Motion
from network_layer.client.show import set_show
from network_layer.client.turns import start_turn
from network_layer.kinds.bus import BOARDING, BUS, INVITED, SEATED, WAITING, seats_of
from network_layer.kinds.riding import RIDING
from network_layer.kinds.show import CLOSED, CLOSING
from network_layer.kinds.venues import GATHER
from network_layer.kinds.voices import SAY
from park_director.returning import Returns
from park_world import default_park
from park_world.bus import line_of
from tests.network_layer.simulated_relay import FAR, SimulatedPark
from tests.network_layer.simulation import SimulatedVenue
from tests.park_director.bus.terminus import PEDALS, RESTS, Cyclist, Dispatcher

PARK = default_park()
LINE = line_of(PARK)


def hold_at_the_stops(clock, dispatcher):
    dispatcher.order("press", "hold")
    clock.until(dispatcher.are_open, LINE.headway_s)


def get_on(clock, bike, stop=1, before_m=25):
    clock.advance(0.5)
    bike.put_before(stop, before_m)
    bike.doing = RESTS
    clock.until(lambda: bike.stage == SEATED, 40)


def is_on_the_path(bike, viewer):
    x, _, z = viewer.placement(bike.thing.id).position
    is_down = abs(bike.over_ground_m(viewer)) < 0.2 and bike.thing.motion.parent.site is None
    return is_down and not bike.stage and PARK.land.off_path_m.at(x, z) < 0


@pytest.fixture
def aloft():
    """A venue on its own, with a passenger high over the park."""
    venue = SimulatedVenue()
    dispatcher = Dispatcher(venue, PARK)
    hold_at_the_stops(venue, dispatcher)
    bike = Cyclist(venue, PARK)
    get_on(venue, bike)
    dispatcher.order("press", "depart")
    venue.advance(20)
    assert bike.over_ground_m(dispatcher.station) > 10
    return venue, dispatcher, bike


@pytest.mark.long
def test_a_child_rests_by_a_bus_is_flown_to_the_next_stop_and_pedals_off(aloft):
    venue, dispatcher, bike = aloft
    ridden_m, bike.doing = bike.rider.ridden_m, PEDALS
    venue.advance(20)
    assert bike.stage == SEATED and bike.rider.ridden_m == ridden_m
    assert bike.ride.felt_road.grade == 0

    venue.until(lambda: not bike.stage, LINE.flight_s)
    venue.advance(1.0)
    assert is_on_the_path(bike, dispatcher.station)
    assert math.dist(bike.ride.xz, LINE.stops[2].berth.xz) < 20
    assert bike.rider.ridden_m < ridden_m + 10


@pytest.mark.long
def test_one_who_pedals_past_open_buses_is_invited_and_never_taken():
    venue = SimulatedVenue()
    hold_at_the_stops(venue, Dispatcher(venue, PARK))
    bike, stages = Cyclist(venue, PARK), set()
    for stop in range(3):
        venue.advance(0.5)
        bike.put_before(stop, 70)
        for tenth in range(240):
            bike.doing = RESTS if tenth % 40 < 15 else PEDALS
            venue.advance(0.1)
            stages.add(bike.stage)
    assert INVITED in stages and not stages & {WAITING, BOARDING, SEATED}


@pytest.mark.long
@pytest.mark.parametrize("stop", range(3))
@pytest.mark.parametrize("before_m", [50, 18, 4, -9])
def test_a_bike_is_wheeled_on_and_off_without_a_jump_or_touching_anything(stop, before_m):
    venue = SimulatedVenue()
    dispatcher = Dispatcher(venue, PARK)
    hold_at_the_stops(venue, dispatcher)
    bike, trail = Cyclist(venue, PARK, step_s=0.05), []
    venue.advance(0.5)
    bike.put_before(stop, before_m)
    bike.doing = RESTS

    def follow(until):
        for _ in range(600):
            venue.advance(0.1)
            trail.append(bike.station.placement(bike.thing.id).position)
            if until():
                return
        raise AssertionError("it never happened")

    follow(lambda: bike.stage == SEATED)
    venue.result(set_show(venue.station("Staff"), hours=CLOSING))
    follow(lambda: not bike.stage)
    assert max(map(math.dist, trail[2:], trail[3:])) < 1.0
    assert PARK.outdoors.clearance_m([(x, y + 0.5, z) for x, y, z in trail]).min() > 0.15
    assert is_on_the_path(bike, dispatcher.station)


@pytest.mark.long
def test_an_abandoned_bike_goes_round_once_and_then_its_visit_ends(aloft):
    venue, _, bike = aloft
    venue.advance(2 * LINE.headway_s)
    assert (bike.stage, bike.rider.stage) == (SEATED, RIDING)

    venue.until(lambda: bike.rider.stage != RIDING, LINE.headway_s)
    assert math.dist(bike.ride.xz, LINE.stops[1].berth.xz) < 20
    assert bike.rider.top_speed_m_s < 4 and bike.rider.climbed_m < 3


@pytest.mark.long
@pytest.mark.parametrize("event", ["turn", "gathering", "closing time", "no director"])
def test_a_passenger_is_put_on_the_ground(aloft, event):
    venue, dispatcher, bike = aloft
    staff = venue.station("Staff")
    if event == "turn":
        start_turn(staff, 60)
    elif event == "gathering":
        staff.announce(GATHER, {"place": "central-plaza"})
    elif event == "closing time":
        set_show(staff, hours=CLOSED)
    else:
        dispatcher.is_running = False
        venue.links[dispatcher.station].cut()
    venue.until(lambda: not bike.stage, 15)
    venue.advance(3)
    assert bike.thing.motion.parent.site is None
    assert abs(bike.over_ground_m(staff)) < 0.3
    if event == "gathering":
        assert math.dist(bike.ride.xz, PARK.places["central-plaza"].site.spot.xz) < 30


@pytest.mark.long
def test_a_passenger_flies_on_through_a_quick_restart_of_the_hub(aloft):
    venue, dispatcher, bike = aloft
    venue.restart_hub()
    venue.advance(10)
    assert bike.stage == SEATED and bike.over_ground_m(dispatcher.station) > 10


@pytest.mark.long
def test_buses_whose_scenario_is_stopped_land_and_let_their_passengers_off(aloft):
    venue, dispatcher, bike = aloft
    dispatcher.order("stop")
    bike.doing = PEDALS
    venue.until(lambda: not bike.stage, LINE.flight_s + 10)
    assert is_on_the_path(bike, dispatcher.station)


@pytest.mark.long
def test_two_venues_share_six_seats_each_hears_its_own_language_and_a_new_leader_takes_over():
    park = SimulatedPark(link=FAR)
    leeds = park.venue("leeds")
    first = Dispatcher(leeds, PARK, "en-us")
    bonn = park.venue("bonn")
    second = Dispatcher(bonn, PARK, "de")
    heard = {leeds: [], bonn: []}
    for venue, texts in heard.items():
        wall = venue.station("Wall", "wall")
        wall.listen(lambda e, texts=texts: e.kind == SAY and texts.append(e.details["text"]))
    hold_at_the_stops(park, first)
    bikes = [Cyclist(venue, PARK, lane) for lane in range(4) for venue in (leeds, bonn)]
    park.advance(0.5)
    for number, bike in enumerate(bikes):
        bike.put_before(1, 22 + 4 * number)
        bike.doing = RESTS
    park.advance(35)
    seated = [bike for bike in bikes if bike.stage == SEATED]
    assert len({bike.thing.motion.parent for bike in seated}) == len(seated) == 6
    assert [bike.stage for bike in bikes if bike not in seated] == [WAITING] * 2
    guests = [bike for bike in seated if bike in bikes[1::2]]
    assert len(guests) >= 2

    first.order("press", "depart")
    park.advance(55)
    for viewer in (first.station, second.station):
        assert all(bike.over_ground_m(viewer) > 10 for bike in seated)
    assert sum("castle" in text for text in heard[leeds]) == 1
    assert sum("Burg" in text for text in heard[bonn]) == 1
    assert not set(heard[leeds]) & set(heard[bonn])

    leeds.bus.cut()
    park.advance(12)
    assert all(is_on_the_path(bike, second.station) for bike in guests)
    buses = second.station.objects(BUS)
    assert [bus.owner for bus in buses] == [second.station.id] * 3
    assert not any(
        rider == bike.thing.id
        for bike in guests
        for bus in buses
        for rider, _ in seats_of(bus).values()
    )


@pytest.mark.long
def test_characters_that_are_left_in_berths_move_aside_and_the_stops_open():
    venue = SimulatedVenue()
    dispatcher, staff = Dispatcher(venue, PARK), venue.station("Staff")
    returns = Returns(dispatcher.station, Furnishings(dispatcher.station, PARK), AtOnce())
    left = [tuple(stop.berth.outward((x, 0, 1)).tolist()) for stop in LINE.stops for x in (-1, 1)]
    ids = [venue.result(staff.create(CHARACTER, "Left", Motion(at), kept=True)) for at in left]
    venue.advance(5)
    assert [staff.get(each).motion.position for each in ids] == left

    dispatcher.order("press", "hold")
    venue.until(lambda: returns.step(()) or dispatcher.are_open(), LINE.headway_s)

    now = [staff.get(each).motion.position for each in ids]
    assert all(3 < math.dist(before, after) < 7 for before, after in zip(left, now, strict=True))
    assert math.dist(now[0], now[1]) > 1
