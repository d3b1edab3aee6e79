"""Real bytes, through pyserial and a pseudo-terminal, to a real hub."""

import logging
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from bike_station import BikeSettings, BikeStation, SimulatedKettler
from bike_station.kettler.port import KettlerPort
from network_layer import RIDER, Rider
from park_world import default_park
from tests.network_layer.loopback import LoopbackHub, eventually

PARK = default_park()


@pytest.fixture
def hub():
    with LoopbackHub() as hub:
        yield hub


def start(hub, park=PARK, **settings):
    bike = BikeStation(hub.station("bike"), park, BikeSettings("Blue", **settings), "a-figure")
    return hub.enter_context(closing(bike))


def ride_until(bike, condition):
    eventually(lambda: bike.step() or condition())


def test_pedalling_moves_the_rider_and_the_hill_raises_the_watts_up_to_the_cap(hub):
    # The ninth bike starts at the foot of the hill. On the level, 60 rpm is about 60 W.
    kettler = hub.enter_context(closing(SimulatedKettler(cadence_rpm=60)))
    wall = hub.station("wall")
    bike = start(hub, protocol="kettler", port=kettler.path, lane=8, max_watts=92)
    ride_until(bike, lambda: kettler.target_w == 90)
    ride_until(bike, lambda: Rider.of(wall.objects(RIDER)[0]).power_w == 90)
    assert wall.objects(RIDER)[0].motion.velocity[1] > 0 and bike.ridden_m > 3

    bike.close()
    assert kettler.target_w == 25


def test_on_level_ground_the_watts_settle_and_they_fall_when_the_rider_stops(hub):
    heights = replace(PARK.land.heights, values=np.ones_like(PARK.land.heights.values))
    level_park = replace(PARK, land=replace(PARK.land, heights=heights))
    kettler = hub.enter_context(closing(SimulatedKettler(cadence_rpm=60)))
    bike = start(hub, level_park, protocol="kettler", port=kettler.path)
    targets_w = []
    ride_until(bike, lambda: targets_w.append(kettler.target_w) or bike.ridden_m > 8)
    assert 55 <= max(targets_w) <= 65

    kettler.cadence_rpm = 0
    ride_until(bike, lambda: kettler.target_w == 25)


def test_a_bike_plugged_in_late_and_then_again_comes_back_by_itself(hub, tmp_path, caplog):
    caplog.set_level(logging.INFO, "bike_station")
    link = tmp_path / "ttyUSB0"
    bike = start(hub, protocol="kettler", port=str(link))
    ride_until(bike, lambda: "is the cable plugged in?" in caplog.text)
    for baud in (9600, 57600):
        with closing(SimulatedKettler(80, baud=baud, link=link)) as kettler:
            ride_until(bike, lambda: kettler.target_w > 25)
        assert caplog.text.count(f"connected to SIMULATED-KETTLER at {baud} baud") == 1
    assert len(caplog.records) <= 7
    # The process's log format starts each line with the bike's name.
    assert f"{link}: connected to SIMULATED-KETTLER at 9600 baud" in caplog.messages


def test_a_station_that_hangs_leaves_the_pedals_free():
    with closing(SimulatedKettler(70)) as kettler, closing(KettlerPort(kettler.path)) as port:
        eventually(lambda: port.resist(180) or kettler.target_w == 180)
        eventually(lambda: kettler.target_w == 25)


def test_a_second_station_on_the_same_port_is_told_so(caplog):
    with closing(SimulatedKettler(70)) as kettler, closing(KettlerPort(kettler.path)) as first:
        eventually(lambda: first.reading().cadence_rpm)
        with closing(KettlerPort(kettler.path)):
            eventually(lambda: "another program is using the port" in caplog.text)


def test_the_simulated_kettler_rides_with_nothing_else_set_up(hub):
    bike = start(hub, protocol="simulated-kettler")
    ride_until(bike, lambda: bike.ridden_m > 1)
