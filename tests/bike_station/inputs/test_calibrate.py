"""`greenway bike calibrate` on a pseudo-terminal, and the venue keys that it goes by."""

import json
import os
import select
import signal
import subprocess
import time
from contextlib import ExitStack, closing

import pytest

from bike_station.bluetooth.radio import VIRTUAL_AIR
from bike_station.bluetooth.simulated import Air, SteeringPlate
from bike_station.devices import Handlebars
from bike_station.inputs import HandControls
from bike_station.inputs.simulated import SimulatedEventDevice
from bike_station.wired.home_built.simulated import HomeBuiltConsole
from bike_station.wired.terminal import Terminal
from greenway.cli import main
from greenway.venue.reading import read_venue
from greenway.venue.tables.handlebars import handlebar_settings
from tests.venue.running import GREENWAY, PATIENCE_S, quoted

KEY_A, KEY_B, KEY_KP4, ABS_Z, ABS_RX = 30, 48, 75, 2, 3


def venue_of(folder, *bikes):
    (folder / "venue.toml").write_text("".join(f"[[bikes]]\n{bike}\n" for bike in bikes))
    return str(folder / "venue.toml")


class Technician(ExitStack):
    def __init__(self, *arguments):
        super().__init__()
        self._terminal, far = os.openpty()
        command = [*GREENWAY, "bike", "calibrate", *arguments]
        self.process = self.enter_context(
            subprocess.Popen(command, stdin=far, stdout=far, stderr=far)
        )
        self.callback(self.process.kill)
        self.callback(os.close, self._terminal)
        self.callback(os.close, far)
        self._unread = b""

    def reads(self, words):
        while words.encode() not in self._unread:
            assert select.select([self._terminal], [], [], PATIENCE_S)[0], self._unread
            self._unread += os.read(self._terminal, 4096)
        self._unread = self._unread.partition(words.encode())[2]

    def enter(self, after=""):
        if after:
            self.reads(after)
        os.write(self._terminal, b"\n")

    def steers(self, turn, positions, settle_s=0.0):
        steps = ("1. Set the handlebar STRAIGHT", "as far LEFT", "as far RIGHT", "STRAIGHT again")
        for step, position in zip(steps, positions, strict=True):
            self.reads(step)
            turn(position)
            time.sleep(settle_s)
            self.enter()

    def saves(self):
        self.enter()
        self.reads("Saved for")
        assert self.process.wait(PATIENCE_S) == 0


def controls_of(venue_file):
    venue = read_venue(venue_file)
    return closing(HandControls(handlebar_settings(venue.bikes[0], venue.data)))


def test_a_backwards_handlebar_and_odd_buttons_are_set_up_and_a_station_obeys_them(tmp_path):
    pad, keypad = (SimulatedEventDevice(tmp_path / name) for name in ("pad", "keypad"))
    entry = f'name = "Blå 1/2"\ncontroller = {quoted(pad.path)}\nkeypad = {quoted(keypad.path)}'
    keypad.unplug()
    with Technician(venue_of(tmp_path, entry)) as technician:
        technician.reads("Waiting for the keypad")
        keypad.plug_in()
        technician.steers(lambda value: pad.move(ABS_RX, value), (4000, 16000, -9000, 4300))
        technician.enter(after="Let go of every button")
        technician.enter(after="turns LEFT")
        technician.enter(after="turns RIGHT")
        technician.reads("rings the BELL")
        keypad.tap(KEY_A)
        technician.reads("changes the VIEW")
        keypad.tap(KEY_A)
        technician.reads("That one rings the BELL. Press another.")
        keypad.tap(KEY_B)
        technician.enter(after="held to TALK")
        technician.enter(after="BRAKES")
        technician.reads("Try it now")
        pad.move(ABS_RX, 16000)
        keypad.press(KEY_B)
        technician.reads("left [O-----------|------------] right  view")
        technician.saves()

    with controls_of(tmp_path / "venue.toml") as controls:
        pad.move(ABS_RX, -9000)
        pad.move(ABS_Z, 255)
        keypad.tap(KEY_A)
        keypad.tap(KEY_KP4)
        hands = controls.read(Handlebars())
        assert hands.steer == pytest.approx(-1, abs=0.01) and hands.brake == 1
        assert hands.pressed == {"bell", "left"}
        pad.move(ABS_RX, 4300)
        assert controls.read(Handlebars()).steer == 0
    pad.unplug()
    keypad.unplug()


@pytest.mark.long
def test_a_home_built_sensor_is_asked_for_again_when_it_was_not_turned(tmp_path):
    console = HomeBuiltConsole(time.monotonic())
    console.steer = 0.1

    def turn(steer):
        console.steer = steer

    with closing(Terminal(console, 115200)) as bike:
        venue = venue_of(tmp_path, f'protocol = "home-built"\nport = {quoted(bike.path)}')
        with Technician(venue, "--dead-zone", "20") as technician:
            technician.steers(turn, (0.1, 0.1, 0.1, 0.1))
            technician.reads("Nothing moved when you turned left.")
            technician.steers(turn, (0.1, -0.2, 0.5, 0.1), settle_s=1.5)
            technician.reads("Try it now")
            technician.saves()
    with controls_of(tmp_path / "venue.toml") as controls:
        steers = [controls.read(Handlebars(steer)).steer for steer in (-0.2, 0.17, 0.34)]
    assert steers == pytest.approx([1, 0, -0.5])


@pytest.mark.long
def test_a_sterzo_is_set_up_over_the_air(tmp_path, monkeypatch, capsys):
    plate = SteeringPlate("F0:00:00:00:00:04")
    venue = venue_of(tmp_path, f'sterzo = "{plate.address}"')
    with closing(Air()) as air:
        monkeypatch.setenv(VIRTUAL_AIR, str(air.port))
        air.switch_on(plate)
        with Technician(venue) as technician:
            technician.steers(lambda deg: setattr(plate, "angle_deg", deg), (2, -20, 30, 2), 1.5)
            technician.reads("Try it now")
            technician.saves()
    assert main(["bike", "calibrate", venue, "--show", "--json"]) == 0
    steering = json.loads(capsys.readouterr().out)["steering"]
    assert [steering[key] * 40 for key in ("left", "centre", "right")] == [-20, 2, 30]


@pytest.mark.long
def test_stopping_half_way_saves_nothing(tmp_path):
    keypad = SimulatedEventDevice(tmp_path / "keypad")
    venue = venue_of(tmp_path, f"keypad = {quoted(keypad.path)}")
    with Technician(venue) as technician:
        technician.enter(after="Let go of every button")
        technician.reads("turns LEFT")
        keypad.tap(KEY_A)
        technician.reads("Got it")
        technician.process.send_signal(signal.SIGINT)
        assert technician.process.wait(PATIENCE_S) == 130
    command = [*GREENWAY, "bike", "calibrate", venue]
    ended = subprocess.run(command, input="\n\n", capture_output=True, text=True)
    assert ended.returncode == 2 and "nothing was saved" in ended.stderr
    assert not list(tmp_path.rglob("*.json"))
    keypad.unplug()


PAD = 'controller = "/dev/input/by-path/pci-0-usb-0:1:1.0-event-joystick"'


@pytest.mark.parametrize(
    ("bikes", "message"),
    [
        (['protocol = "auto"'], "Bike 1 has nothing to calibrate"),
        (["", ""], "say which bike with --name"),
        ([PAD, PAD], "line 4: bikes[1].controller names a device that the file has named already"),
        ([PAD, 'protocol = "controller"'], "each is known by its socket"),
        (['keypad = "/dev/input/event3"'], "may be another device after the next restart"),
        (['controller = "/dev/input/js0"'], "is no event device"),
        (['keypad = "any"'], "must be a path"),
        (['sterzo = "STERZO"'], "must be a Bluetooth address"),
    ],
)
def test_a_venue_that_cannot_be_calibrated_is_told_why(tmp_path, capsys, bikes, message):
    assert main(["bike", "calibrate", venue_of(tmp_path, *bikes)]) == 2
    assert message in capsys.readouterr().err


def test_each_name_has_its_own_file_and_reset_mends_a_damaged_one(tmp_path, capsys):
    names = ("../a b", "../a-b", "../a+b")
    command = ["bike", "calibrate", venue_of(tmp_path, *(f'name = "{name}"' for name in names))]
    assert [main([*command, "--name", name, "--reset"]) for name in names] == [0, 0, 0]
    files = list((tmp_path / "venue.data" / "calibrations").iterdir())
    assert len(files) == 3
    for file in files:
        file.write_text("[")
    assert main([*command, "--name", names[0], "--show"]) == 2
    assert "is not a calibration" in capsys.readouterr().err
    assert [main([*command, "--name", names[0], flag]) for flag in ("--reset", "--show")] == [0, 0]
