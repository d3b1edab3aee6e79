"""Real bytes, through pyserial and pseudo-terminals, to drivers and to stations."""

import logging
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import pytest

from bike_station import BikeSettings, BikeStation, Connection, SimulatedKettler
from bike_station.devices import Load
from bike_station.protocols import open_device
from bike_station.wired import ports
from bike_station.wired.daum.simulated import DaumConsole
from bike_station.wired.makes import SERIAL_MAKES
from bike_station.wired.ports import UsbPort
from bike_station.wired.terminal import Terminal
from network_layer import RIDER, Rider
from park_world import default_park
from tests.network_layer.loopback import LoopbackHub, eventually


@pytest.fixture
def kept():
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture
def hub():
    with LoopbackHub() as hub:
        yield hub


def start(hub, protocol, port=None, **more):
    settings = BikeSettings(protocol, protocol, Connection(port), **more)
    bike = BikeStation(hub.station(protocol), default_park(), settings, "a-figure")
    return hub.enter_context(closing(bike))


def ride_until(bike, condition):
    eventually(lambda: bike.step() or condition())


def daum(serial_number, link, cadence_rpm):
    terminal = Terminal(DaumConsole(time.monotonic(), serial_number), 9600, link)
    terminal.cadence_rpm = cadence_rpm
    return terminal


def cadences(bikes):
    return [bike.reading().cadence_rpm for bike in bikes]


@pytest.mark.long
def test_pedalling_moves_the_rider_raises_the_watts_to_the_cap_and_stopping_frees_them(hub, kept):
    kettler, wall = kept(SimulatedKettler(cadence_rpm=80)), hub.station("wall")
    bike = start(hub, "kettler", kettler.path, max_watts=62)
    ride_until(bike, lambda: kettler.target_w == 60)
    ride_until(bike, lambda: Rider.of(wall.objects(RIDER)[0]).power_w == 60 and bike.ridden_m > 1)
    kettler.cadence_rpm = 0
    ride_until(bike, lambda: kettler.target_w == 25)


def test_each_simulated_make_rides_with_nothing_else_set_up(hub):
    bikes = [start(hub, f"simulated-{m.name}", lane=n) for n, m in enumerate(SERIAL_MAKES)]
    eventually(lambda: min(bike.step() or bike.ridden_m for bike in bikes) > 0.5)


@pytest.mark.long
def test_a_bike_plugged_in_late_and_then_again_comes_back_by_itself(kept, tmp_path, caplog):
    caplog.set_level(logging.INFO, "bike_station")
    link = tmp_path / "bike"
    bike = kept(open_device("kettler", Connection(str(link))))
    eventually(lambda: "is the cable plugged in?" in caplog.text)
    for baud in (9600, 57600):
        with closing(SimulatedKettler(80, baud=baud, link=link)) as kettler:
            eventually(lambda: bike.apply(Load(100)) or kettler.target_w == 100)
        assert caplog.messages.count(f"{link}: connected to SIMULATED-KETTLER at {baud} baud") == 1
    assert len(caplog.records) <= 7


def test_a_station_that_hangs_leaves_the_pedals_free(kept):
    kettler = kept(SimulatedKettler(70))
    bike = kept(open_device("kettler", Connection(kettler.path)))
    eventually(lambda: bike.apply(Load(180)) or kettler.target_w == 180)
    eventually(lambda: kettler.target_w == 25)
    assert not bike.obeys()


def test_a_containers_terminal_of_the_same_number_is_no_rival(kept):
    path = kept(SimulatedKettler(70)).path
    # It opens terminals until it has one by that name, and keeps only that one's near end.
    holds = (
        "import os, sys\n"
        "ends = [os.openpty() for _ in range(int(sys.argv[1].split('/')[-1]) + 1)]\n"
        "if os.fork():\n"
        "    os.close(ends[-1][1]); os.wait()\n"
        "else:\n"
        "    [os.close(far) for far, _ in ends]; print('held', flush=True); sys.stdin.read()"
    )
    mount = "mount -t devpts -o ptmxmode=666 x /dev/pts && mount --bind /dev/pts/ptmx /dev/ptmx"
    inside = ["unshare", "--map-root-user", "--mount", "sh", "-c", f'{mount} && exec "$@"', "sh"]
    command = [*inside, sys.executable, "-S", "-c", holds, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        if not other.stdout.readline():
            pytest.skip("this user may not have terminals of their own")
        assert not ports.open_elsewhere([path])


def test_a_second_station_on_the_same_port_is_told_so(kept, caplog):
    connection = Connection(kept(SimulatedKettler(70)).path)
    first = kept(open_device("kettler", connection))
    eventually(lambda: first.reading().cadence_rpm)
    kept(open_device("kettler", connection))
    eventually(lambda: "another program is using the port" in caplog.text)


@pytest.mark.long
def test_four_bikes_in_a_row_keep_their_stations_when_the_ports_are_renumbered(kept, tmp_path):
    paths, rpms = [tmp_path / f"ttyUSB{n}" for n in range(4)], [50, 60, 70, 80]
    bikes = [
        kept(open_device("daum", Connection(str(path), id=f"{rpm:016}")))
        for path, rpm in zip(paths, rpms, strict=True)
    ]

    def all_are_their_own():
        heard = cadences(bikes)
        assert all(each in (None, own) for each, own in zip(heard, rpms, strict=True))
        return heard == rpms

    for order in (paths, paths[1:] + paths[:1]):
        row = [kept(daum(str(rpm), path, rpm)) for path, rpm in zip(order, rpms, strict=True)]
        eventually(all_are_their_own, 60)
        for terminal in row:
            terminal.close()
        eventually(lambda: cadences(bikes) == [None] * 4)


def test_a_bike_with_another_id_is_named_and_left_as_it_is(kept, tmp_path, caplog):
    other = kept(daum("1", tmp_path / "bike", 70))
    other.console.target_w = 150
    bike = kept(open_device("daum", Connection(other.path, id="2")))
    eventually(lambda: "the bike here is 0000000000000001, not 2" in caplog.text)
    assert (other.console.target_w, cadences([bike])) == (150, [None])


def test_bikes_with_the_same_id_are_told_apart_by_their_adapters(kept, monkeypatch):
    left, right = kept(SimulatedKettler(50)), kept(SimulatedKettler(90))
    usb = [UsbPort(right.path, 0x0403, None, "1-2"), UsbPort(left.path, 0x0403, "A50285BI", "1-3")]
    monkeypatch.setattr(ports, "usb_ports", lambda: usb)
    bikes = [kept(open_device("kettler", Connection(adapter=a))) for a in ("A50285BI", "1-2")]
    eventually(lambda: cadences(bikes) == [50, 90])
