"""Many riders and many stations: batches, losses, and links that cannot carry it all."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from network_layer import RIDER, ROOT, Motion, Parent, Presence, Rider, wrapped
from network_layer.hub.audience.viewers import FEW_STATIONS
from network_layer.wire.moves import pack_motion, unpack_motion
from tests.network_layer.simulation import CLEAR, SimulatedVenue, Weather


def numbers(limit):
    return st.floats(-limit, limit)


@given(
    st.tuples(numbers(4000), numbers(1000), numbers(4000)),
    st.tuples(numbers(60), numbers(60), st.floats(0.01, 60)),
    st.tuples(numbers(1e4), numbers(7.9), numbers(1e4), numbers(60)),
    st.floats(1e9, 3e9),
    st.integers(-30, 30),
)
def test_a_packed_motion_is_within_its_documented_steps(position, velocity, angles, time_s, off_s):
    heading_rad, turn_rad_s, phase_rad, phase_rad_s = angles
    motion = Motion(position, heading_rad, velocity, turn_rad_s, phase_rad, phase_rad_s, time_s)
    packed = pack_motion(motion)
    copy = unpack_motion(packed, int(time_s) + off_s, Parent())

    assert len(packed) == 23 and pack_motion(copy) == packed
    assert copy.time_s == pytest.approx(time_s, abs=0.00051, rel=0)
    assert math.dist(copy.at(time_s).position, position) < 0.002
    assert math.dist(copy.velocity, velocity) < 0.002
    assert abs(wrapped(copy.heading_rad - heading_rad)) < 1e-4
    assert abs(wrapped(copy.phase_rad - phase_rad)) < 0.013
    assert (copy.turn_rad_s, copy.phase_rad_s) == pytest.approx((turn_rad_s, phase_rad_s), abs=1e-3)


@pytest.fixture
def venue():
    return SimulatedVenue()


def ride_off(station, hold, x=0.0, speed_m_s=5.0, locale="park"):
    time_s, parent = station.park_time(), Parent(locale)
    hold.move(Motion((x, 0, 0), velocity=(0, 0, speed_m_s), time_s=time_s, parent=parent))


def mounted(venue, bike, count=1):
    ids = [bike.create(RIDER, f"Rider {n}", Motion(), Rider().properties()) for n in range(count)]
    holds = [bike.acquire(venue.result(each), [ROOT]) for each in ids]
    venue.advance(1.0)
    return holds


def world_of(station):
    return {thing.id: thing for thing in station.objects()}


def test_a_hundred_motions_take_three_datagrams_and_no_settling(venue):
    bike, wall = venue.station("Bike", "bike"), venue.station("Wall", "wall")
    holds, link = mounted(venue, bike, 100), venue.links[wall]
    for number, hold in enumerate(holds):
        ride_off(bike, hold, x=number)
    venue.advance(1.0)

    assert world_of(wall) == world_of(bike) == dict(venue.hub.objects)
    assert sorted(thing.motion.position[0] for thing in wall.objects()) == list(range(100))
    for number, hold in enumerate(holds):
        ride_off(bike, hold, x=number, speed_m_s=7.0)
    bytes_before, writes_before = link.down_bytes, link.writes_down
    venue.advance(1.0)
    assert {thing.motion.velocity for thing in wall.objects()} == {(0, 0, 7)}
    assert link.down_bytes - bytes_before < 100 * 27 + 500
    assert link.writes_down - writes_before <= 1


@pytest.mark.parametrize(("leg", "within_s"), [("Bike", 0.2), ("Wall", 0.7)])
def test_a_lost_motion_is_made_good_although_no_other_follows(venue, leg, within_s):
    stations = {name: venue.station(name, name.lower()) for name in ("Bike", "Wall")}
    bike, wall = stations.values()
    (hold,) = mounted(venue, bike)
    link = venue.links[stations[leg]]
    link.weather = Weather(blocks_udp=True)
    ride_off(bike, hold)
    venue.advance(0.03)
    link.weather = CLEAR
    assert wall.get(hold.object_id).motion.still

    venue.advance(within_s)
    assert wall.get(hold.object_id).motion.velocity == (0, 0, 5)


def test_in_a_crowd_the_next_datagram_shows_up_a_loss_at_once(venue):
    bike, wall = venue.station("Bike", "bike"), venue.station("Wall", "wall")
    first, second = mounted(venue, bike, 2)
    for speed_m_s in (3.0, 4.0, 5.0, 6.0):
        venue.links[wall].weather = Weather(blocks_udp=True)
        ride_off(bike, first, speed_m_s=speed_m_s)
        venue.advance(0.03)
        venue.links[wall].weather = CLEAR
        ride_off(bike, second, speed_m_s=speed_m_s)
        venue.advance(0.3)
        assert wall.get(first.object_id).motion.speed_m_s == speed_m_s


def test_where_a_rider_stops_is_exact_and_so_is_what_does_not_fit_the_short_form(venue):
    bike, wall = venue.station("Bike", "bike"), venue.station("Wall", "wall")
    (hold,) = mounted(venue, bike)
    for motion in (
        Motion((1 / 3, 0, 0), velocity=(0, 0, 100), time_s=bike.park_time()),
        Motion((5000.1, 0, 0), velocity=(0, 0, 1), time_s=bike.park_time()),
        Motion((1 / 7, 0, 0), 0.1, time_s=bike.park_time()),
    ):
        ride_off(bike, hold)
        venue.advance(0.1)
        hold.move(motion)
        venue.advance(0.5)
        assert wall.get(hold.object_id).motion == motion


def test_a_writer_never_shows_its_own_motion_as_it_comes_back(venue):
    bike = venue.station("Bike", "bike", weather=Weather(delay_s=0.04))
    rider = Presence(bike, RIDER, "Rider")
    for step in range(60):
        position = (math.sin(step / 3), 0.0, step / 7)
        rider.update({}, Motion(position, velocity=(0, 0, 3), time_s=bike.park_time()))
        if step > 10:
            assert bike.placement(rider.id).position == position
        venue.advance(0.05)
    assert bike.get(rider.id).motion.position[2] > 7


def test_a_rider_who_goes_through_a_door_is_never_shown_on_the_wrong_side():
    venue = SimulatedVenue(4, Weather(loss=0.2, delay_s=0.02, jitter_s=0.1, repeats=0.2))
    bike, wall = venue.station("Bike", "bike"), venue.station("Wall", "wall")
    (hold,), seen = mounted(venue, bike), set()
    wall.watch(lambda _, now: seen.add((now.motion.parent.name, now.motion.position[0])))
    for step in range(60):
        locale, x = (("park", 0), ("museum", 50))[step // 3 % 2]
        ride_off(bike, hold, x, 3 + step % 3, locale)
        venue.advance(0.1)
    venue.advance(2.0)
    assert seen == {("park", 0), ("museum", 50)}
    assert world_of(wall) == dict(venue.hub.objects)


def test_a_motion_whose_writer_has_stalled_still_reaches_a_wall_that_was_deaf(venue):
    bike, wall = venue.station("Bike", "bike"), venue.station("Wall", "wall")
    (hold,) = mounted(venue, bike)
    hears, wall.datagram_received = wall.datagram_received, lambda packet: None
    ride_off(bike, hold)
    venue.advance(3.0)
    assert world_of(wall) == dict(venue.hub.objects)
    wall.datagram_received = hears
    venue.advance(7.0)
    assert world_of(venue.station("Late", "wall")) == world_of(wall) == dict(venue.hub.objects)


@pytest.fixture
def hall(venue):
    return [venue.station(f"Bike {n}", "bike") for n in range(FEW_STATIONS + 1)]


def test_in_a_full_hall_gauges_share_writes_but_an_answer_still_follows_its_change(venue, hall):
    ids = [venue.result(bike.create(RIDER, "Rider", Motion())) for bike in hall]
    wall = venue.station("Wall", "wall")
    for watts in (100.0, 110.5, 120.1):
        writes_before = venue.links[wall].writes_down
        for bike, own in zip(hall, ids, strict=True):
            read = []
            asked = bike.change(own, {"power_w": watts})
            asked.add_done_callback(lambda _, b=bike, i=own, r=read: r.append(b.get(i)))
            venue.advance(0.02)
            assert read[0].properties == {"power_w": watts}
        venue.advance(0.55)
        assert {Rider.of(thing).power_w for thing in wall.objects()} == {watts}
    assert venue.links[wall].writes_down - writes_before <= 3


def test_a_bell_does_not_wait_and_no_gauge_arrives_after_a_later_change(venue, hall):
    bike, wall, shown = hall[0], hall[1], []
    own = venue.result(bike.create(RIDER, "Rider", Motion(), {"ridden_m": 0.0}))
    venue.result(bike.change(own, {"ridden_m": 1.0}))
    venue.advance(0.05)
    wall.watch(lambda _, after: shown.append(after.properties))
    bike.change(own, {"ridden_m": 7.0, "turn_m": 7.0})
    bike.change(own, {"bell_at_s": 5.0, "ridden_m": 0.0})
    venue.advance(0.03)
    assert shown[-1] == {"ridden_m": 0.0, "turn_m": 7.0, "bell_at_s": 5.0}
    venue.advance(1.0)
    assert shown[-1] == venue.hub.objects[own].properties


def weaving(x, time_s, park_time_s):
    position = x + math.sin(2 * time_s + x), 0.0, 0.0
    return Motion(position, velocity=(2 * math.cos(2 * time_s + x), 0, 0.01), time_s=park_time_s)


@pytest.mark.parametrize(
    "weather",
    [CLEAR, pytest.param(Weather(blocks_udp=True), marks=pytest.mark.long)],
    ids=["udp", "tcp"],
)
def test_a_slow_link_gets_far_riders_less_often_and_no_growing_queue(venue, weather):
    bike, wall = venue.station("Bike", "bike"), venue.station("Wall", "wall", weather=weather)
    places = [0, *range(100, 130)]
    holds, link = mounted(venue, bike, len(places)), venue.links[wall]
    wall.look_from([("park", 0, 0)])

    def ride(seconds):
        queues_s, errors_m = [], []
        for _ in range(round(seconds / 0.1)):
            truths = [weaving(x, venue.now, bike.park_time()) for x in places]
            shown = (wall.placement(hold.object_id).position for hold in holds[:2])
            errors_m.append([math.dist(a, b.position) for a, b in zip(shown, truths, strict=False)])
            for hold, truth in zip(holds, truths, strict=True):
                hold.move(truth)
            venue.advance(0.1)
            queues_s.append(link.queue_s)
        return max(queues_s), *np.median(errors_m, axis=0)

    before = link.down_bytes
    ride(2)
    link.down_bytes_per_s = (link.down_bytes - before) / 2 / 2.5
    ride(12)
    queue_s, near_m, far_m = ride(12)
    assert wall.online and not wall.has_failed
    assert queue_s < 3.0  # Without thrift it would be 36 s by now.
    assert near_m < far_m / 2

    link.down_bytes_per_s = math.inf
    for hold in holds:
        hold.release()
    venue.advance(3.0)
    assert world_of(wall) == dict(venue.hub.objects)
