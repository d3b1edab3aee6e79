import re

import pytest

from bike_station import FrameError, decode_frame
from bike_station.devices import Handlebars
from bike_station.wired.home_built import codec
from bike_station.wired.home_built.driver import HomeBuiltDriver
from bike_station.wired.home_built.simulated import HomeBuiltConsole
from tests.bike_station.wired.wire import Wire
from tests.checkout import PROJECT

MANUAL = PROJECT / "docs" / "reference" / "bikes.md"


def home_built():
    return Wire(HomeBuiltDriver, HomeBuiltConsole).run(1)


def test_the_manuals_example_lines_are_sound():
    lines = re.findall(r"\b[A-Z]{4,5} [-\w= ]+\*[0-9A-F]{2}", MANUAL.read_text())
    words = {decode_frame("home-built", line)["line"] for line in lines}
    assert words == {"HELLO", "BIKE", "LOAD", "RIDE"}


def test_hands_arrive_and_the_briefest_press_is_told_once():
    wire = home_built()
    assert (wire.console.resistance, wire.console.fan) == (200, 500)
    wire.console.steer, wire.console.brake, wire.console.held = -0.25, 1, {"bell", "talk"}
    wire.run(0.1).console.held = {"talk"}
    wire.run(0.2)
    assert wire.driver.handlebars(wire.now) == Handlebars(-0.25, 1, {"talk"}, {"bell", "talk"})
    assert not wire.run(0.2).driver.handlebars(wire.now).pressed


def test_a_bike_that_we_stop_hearing_lets_go_of_the_handlebars_and_frees_itself():
    wire = home_built()
    wire.console.steer = 1
    wire.run(0.2).tamper = lambda command, answer: b""
    assert wire.run(0.7).driver.handlebars(wire.now) == Handlebars()
    assert (wire.run(2).console.resistance, wire.console.fan) == (0, 0)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda line: line.replace(b"rpm=70", b"rpm=90"),
        lambda line: line.replace(b"rpm=70", b"rpm=7"),
        lambda line: line[:10],
        lambda line: line[:10] + b"\r\n",
        lambda line: codec.encode("RIDE", brake=0),
        lambda line: codec.encode("RIDE", rpm=240),
    ],
)
def test_one_spoilt_line_never_reaches_the_ride(spoil):
    wire = home_built()
    waiting = wire.spoil_one(spoil)
    wire.readings.clear()
    assert {reading.cadence_rpm for reading in wire.run(2).readings} == {70}
    assert not waiting


def test_a_newer_version_is_named_and_never_loaded():
    wire = Wire(HomeBuiltDriver, HomeBuiltConsole)
    wire.tamper = lambda command, answer: codec.encode("BIKE", v=2, id="blue")
    assert wire.run(20).reports == ["blue speaks version 2, not 1"]
    assert wire.console.resistance == 0


def test_fields_that_this_version_does_not_know_are_ignored():
    assert decode_frame("home-built", "RIDE gear=high rpm=61")["cadence_rpm"] == 61


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("RIDE rpm=61*00", "checksum is '00'"),
        ("RIDE rpm=6.1", "rpm is '6.1'"),
        ("RIDE steer=1001", "from -1000 to 1000"),
        ("BIKE v=1", "the id must be"),
        ("", "starts with ''"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(line, cause):
    with pytest.raises(FrameError, match=cause):
        decode_frame("home-built", line)
