import math
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from scipy.integrate import solve_ivp

from network_layer import (
    CHARACTER,
    RIDER,
    ROOT,
    Keyboard,
    Motion,
    OfflineError,
    Parent,
    Presence,
    RefusedError,
    WireError,
    pressed_keys,
)
from network_layer.hub.store import SCHEMA_VERSION, Store, StoreError
from tests.network_layer.simulation import STORMY, SimulatedVenue, Weather

BENT = (0.6, 0.0, 0.0, 0.8)


@pytest.fixture
def store_path(tmp_path):
    return tmp_path / "park.sqlite"


@pytest.fixture
def venue(store_path):
    return SimulatedVenue(store_path=store_path)


@pytest.fixture
def maker(venue):
    return venue.station("Maker")


def names(station):
    return [thing.name for thing in station.objects()]


def test_a_late_joiner_gets_the_whole_state_even_in_the_middle_of_a_drag(venue, maker):
    properties = {"from_the_future": {"nested": [1, 2.5, "three", None]}}
    guide = venue.result(maker.create(CHARACTER, "Guide", Motion((1, 2, 3)), properties, kept=True))
    maker.acquire(guide, ["l_elbow"]).pose({"l_elbow": BENT})
    venue.advance(0.1)

    seen = venue.station("Late", "wall").get(guide)

    assert seen.motion.position == (1, 2, 3)
    assert seen.properties == properties
    assert seen.joints["l_elbow"] == pytest.approx(BENT, abs=1e-4)
    assert seen.holders["l_elbow"].name == "Maker"


def test_an_object_leaves_with_its_owner_unless_it_is_kept(venue, maker):
    wall = venue.station("Wall", "wall")
    maker.create("prop", "Balloon", Motion())
    venue.result(maker.create("prop", "Statue", Motion(), kept=True))
    venue.advance(0.1)
    assert names(wall) == ["Balloon", "Statue"]

    venue.links[maker].kill()
    venue.advance(0.1)
    assert names(wall) == ["Statue"]


def test_after_a_restart_kept_things_are_there_and_stations_bring_back_their_own(venue, maker):
    statue = venue.result(maker.create("prop", "Statue", Motion((4, 0, 2), 1.5), kept=True))
    venue.result(maker.change(statue, {"colour": "red"}, {"l_elbow": BENT}))
    venue.result(maker.delete(venue.result(maker.create("prop", "Old", Motion(), kept=True))))
    balloon = venue.result(maker.create("prop", "Balloon", Motion(), {"size": 3}))

    venue.restart_hub()
    venue.advance(1.0)

    wall = venue.station("Wall", "wall")
    assert names(wall) == ["Balloon", "Statue"]
    assert wall.get(balloon).properties == {"size": 3}
    kept = wall.get(statue)
    assert (kept.motion.position, kept.motion.heading_rad) == ((4, 0, 2), 1.5)
    assert kept.properties == {"colour": "red"}
    assert kept.joints["l_elbow"] == pytest.approx(BENT)


def test_an_offline_station_keeps_its_last_copy_and_says_why_it_cannot_write(venue, maker):
    statue = venue.result(maker.create("prop", "Statue", Motion(), kept=True))
    venue.links[maker].cut()
    venue.advance(5.5)

    assert names(maker) == ["Statue"]
    with pytest.raises(OfflineError, match="said nothing for 5 s"):
        maker.delete(statue).result(0)
    venue.links[maker].mend()
    venue.until(lambda: maker.online)


def test_objects_are_listed_by_name_as_they_come_change_and_go(venue, maker):
    def listed(kind=None):
        venue.advance(0.2)
        return [(each.name, each.properties.get("lid")) for each in maker.objects(kind)]

    crate = venue.result(maker.create("box", "Crate", Motion()))
    assert listed("box") == listed() == [("Crate", None)]
    maker.create("box", "Bin", Motion())
    maker.create("ball", "Ace", Motion())
    assert listed("box") == [("Bin", None), ("Crate", None)] == listed()[1:]
    maker.change(crate, {"lid": "on"})
    assert listed("box") == [("Bin", None), ("Crate", "on")]
    maker.delete(crate)
    maker.create("box", "Aaa", Motion(), object_id=crate)
    assert listed() == [("Aaa", None), ("Ace", None), ("Bin", None)]
    maker.delete(crate)
    assert listed("box") == [("Bin", None)]


def test_ownership_can_be_handed_over(venue, maker):
    other = venue.station("Other")
    ball = venue.result(maker.create("prop", "Ball", Motion()))
    with pytest.raises(RefusedError, match="belongs to another"):
        venue.result(other.change(ball, {"size": 2}))

    venue.result(maker.hand_over(ball, other.id))
    venue.links[maker].kill()
    venue.result(other.change(ball, {"size": 2}))
    venue.result(other.hand_over(ball, None))
    venue.links[other].kill()
    venue.restart_hub()

    assert venue.station("Wall", "wall").get(ball).properties == {"size": 2}


def test_a_station_sees_its_locales_and_only_a_head_count_of_the_rest(venue):
    wall = venue.station("Wall", "wall", locales=["park"])
    bike = venue.station("Bike", "bike", locales=[])
    rider = Presence(bike, RIDER, "Rider")

    def ride_in(locale):
        for _ in range(15):
            rider.update({}, Motion(parent=Parent(locale), time_s=bike.park_time()))
            venue.advance(0.1)

    ride_in("park")
    assert names(wall) == ["Rider"]
    ride_in("velodrome")
    assert names(wall) == []
    assert wall.riders_by_locale == {"velodrome": 1}
    assert venue.result(wall.find("rider")).motion.parent.name == "velodrome"
    venue.result(wall.subscribe(["velodrome"]))
    assert names(wall) == ["Rider"]


def test_a_passenger_follows_its_seat_and_is_set_down_when_the_bus_goes(venue, maker):
    wall = venue.station("Wall", "wall", locales=["park"])
    seats = {"sites": {"seat": [0, 1, 2]}}
    bus = venue.result(maker.create("bus", "Bus", Motion((10, 0, 0), math.pi / 2), seats))
    aboard = Motion(parent=Parent(bus, "seat"))
    guide = venue.result(maker.create(CHARACTER, "Guide", aboard, kept=True))
    venue.advance(0.1)
    assert wall.placement(guide).position == pytest.approx((12, 1, 0))

    venue.result(maker.change(bus, motion=Motion(parent=Parent("museum"))))
    venue.advance(0.1)
    assert names(wall) == []
    with pytest.raises(RefusedError, match="cannot ride"):
        venue.result(maker.change(bus, motion=Motion(parent=Parent(guide, ""))))

    venue.result(maker.delete(bus))
    assert maker.get(guide).motion.parent == Parent("museum")
    assert maker.get(guide).motion.position == pytest.approx((0, 1, 2))


def test_dead_reckoning_follows_the_arc_that_an_integrator_finds():
    start = Motion((1, 2, 3), 0.7, (5 * math.sin(0.7), 0.2, 5 * math.cos(0.7)), turn_rad_s=0.4)

    def slope(_, state):
        return [5 * math.sin(state[3]), 0.2, 5 * math.cos(state[3]), 0.4]

    *position, heading = solve_ivp(slope, (0, 3), [1, 2, 3, 0.7], rtol=1e-9).y[:, -1]
    assert start.at(3).position == pytest.approx(position, abs=1e-4)
    assert start.at(3).heading_rad == pytest.approx(heading)


def weaving(time_s):
    """6 m/s along z, swinging 2 m to each side."""
    sway = time_s / 2
    vx, ax = math.cos(sway), -math.sin(sway) / 2
    position, turn = (2 * math.sin(sway), 0, 6 * time_s), 6 * ax / (36 + vx * vx)
    return position, math.atan2(vx, 6), (vx, 0, 6), turn


def test_a_rider_is_shown_close_and_smooth_from_few_updates_on_a_lossy_link():
    venue = SimulatedVenue(3, Weather(loss=0.1, delay_s=0.02, jitter_s=0.02))
    bike, wall = venue.station("Bike", "bike"), venue.station("Wall", "wall")
    rider, updates, shown, errors = Presence(bike, RIDER, "Rider"), [], [], []
    wall.watch(lambda before, after: updates.append(after))
    for step in range(3000):
        rider.update({}, Motion(*weaving(venue.now), time_s=bike.park_time()))
        venue.advance(0.02)
        if step > 200:
            shown.append(wall.placement(rider.id).position)
            errors.append(math.dist(shown[-1], weaving(venue.now)[0]))

    assert np.percentile(errors, 99) < 0.15
    assert np.abs(np.diff(shown, n=2, axis=0)).max() < 0.03
    assert len(updates) < 300


def test_a_drag_is_interpolated_between_its_updates(venue, maker):
    wall = venue.station("Wall", "wall")
    guide = venue.result(maker.create(CHARACTER, "Guide", Motion(), kept=True))
    hold, angles = maker.acquire(guide, ["l_elbow"]), []
    for step in range(100):
        hold.pose({"l_elbow": (math.sin(step / 200), 0, 0, math.cos(step / 200))})
        venue.advance(0.01)
        if step > 20:
            angles.append(2 * math.asin(wall.pose(guide)["l_elbow"][0]))
    # The finger turns 0.01 rad a step, and only every fourth step is sent.
    assert 0 <= np.diff(angles).min() <= np.diff(angles).max() < 0.02


def test_the_park_clock_agrees_and_never_runs_backwards_although_a_crystal_drifts():
    venue = SimulatedVenue(1, Weather(delay_s=0.01, jitter_s=0.03))
    wall = venue.station("Wall", "wall", clock_rate=1.0005)
    venue.advance(2)
    readings = []
    for _ in range(600):
        venue.advance(0.1)
        readings.append(wall.park_time())
        assert abs(readings[-1] - venue.hub.park_time()) < 0.02
    assert np.diff(readings) == pytest.approx(0.1, abs=0.003)


def test_a_large_thing_travels_by_hash_through_a_storm_and_a_restart(store_path):
    venue = SimulatedVenue(2, STORMY, store_path)
    maker, wall = venue.station("Maker"), venue.station("Wall", "wall")
    content = venue.random.randbytes(700_000)
    upload = maker.upload(content)
    venue.advance(1.5)
    assert not upload.done()
    venue.restart_hub()

    download = wall.download(venue.result(upload))
    venue.advance(1.5)
    venue.restart_hub()
    assert venue.result(download) == content
    with pytest.raises(RefusedError, match="nothing with the hash"):
        venue.result(wall.download("0" * 64))
    with pytest.raises(RefusedError, match="may not upload"):
        venue.result(venue.station("Sound", "audio").upload(b"graffiti"))


def test_keys_reach_the_bike_and_come_up_when_their_window_dies(venue):
    wall, bike = venue.station("Wall", "wall"), venue.station("Bike", "bike")
    keyboard = Keyboard(wall)
    keyboard.press("pedal")
    keyboard.press("bell")
    keyboard.release("bell")
    venue.until(lambda: keyboard.update() or pressed_keys(bike).rings == 1)
    assert pressed_keys(bike).pedal

    venue.links[wall].kill()
    venue.advance(0.1)
    assert not pressed_keys(bike).pedal


@pytest.mark.parametrize(
    ("ask", "complaint"),
    [
        (lambda s, i: s.create("prop", "x" * 121, Motion()), "name has 121 bytes"),
        (lambda s, i: s.create("prop", "a\nb", Motion()), "control characters"),
        (lambda s, i: s.create("prop", "a", Motion((math.nan, 0, 0))), "position must be a number"),
        (lambda s, i: s.change(i, {"big": "x" * 20_000}), "the limit is 16,384"),
        (lambda s, i: s.change(i, {"set": {1}}), "not set"),
        (lambda s, i: s.change(i, joints={"l_elbow": (0, 0, 0, 0)}), "not all zero"),
        (lambda s, i: s.acquire(i, [ROOT]).move(Motion(velocity=(1e6, 0, 0))), "velocity"),
    ],
)
def test_a_value_past_a_limit_is_refused_before_it_can_cost_the_connection(
    venue, maker, ask, complaint
):
    statue = venue.result(maker.create("prop", "Statue", Motion()))
    with pytest.raises(WireError, match=complaint):
        ask(maker, statue)
    venue.advance(0.1)
    assert maker.online


def test_properties_cannot_outgrow_their_limit_bit_by_bit(venue, maker):
    statue = venue.result(maker.create("prop", "Statue", Motion(), {"a": "x" * 10_000}))
    with pytest.raises(RefusedError, match="the limit is 16,384"):
        venue.result(maker.change(statue, {"b": "x" * 10_000}))


def test_what_the_store_cannot_take_is_not_confirmed(venue, maker, store_path):
    statue = venue.result(maker.create("prop", "Statue", Motion(), kept=True))
    with closing(sqlite3.connect(store_path)) as db:
        db.execute(
            "CREATE TRIGGER full BEFORE INSERT ON objects BEGIN SELECT RAISE(FAIL, 'full'); END"
        )
    with pytest.raises(RefusedError, match="store"):
        venue.result(maker.change(statue, {"colour": "red"}))
    assert maker.get(statue).properties == {}

    hold = maker.acquire(statue, ["l_elbow"])
    hold.pose({"l_elbow": BENT})
    with pytest.raises(RefusedError, match="could not store"):
        venue.result(hold.release())
    assert maker.get(statue).holders == {}


def test_a_damaged_or_newer_store_is_named_and_left_alone(store_path):
    with closing(sqlite3.connect(store_path)) as db:
        db.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    with pytest.raises(StoreError, match=r"park\.sqlite has schema version"):
        Store(store_path)

    store_path.write_bytes(b"not a database, but somebody's notes" * 100)
    with pytest.raises(StoreError, match=r"park\.sqlite cannot be"):
        Store(store_path)
    assert store_path.read_bytes() == b"not a database, but somebody's notes" * 100
