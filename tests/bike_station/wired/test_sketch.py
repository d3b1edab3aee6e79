"""The reference sketch, compiled for an Uno and run on an emulated one, against the real driver."""

import shutil
import subprocess
from pathlib import Path

import pytest

from bike_station.devices import Load
from bike_station.wired.home_built import codec
from bike_station.wired.home_built.driver import HomeBuiltDriver
from tests.bike_station.wired.wire import Wire
from tests.checkout import PROJECT

HERE = Path(__file__).parent
SKETCH = PROJECT / "install/arduino/greenway_bike/greenway_bike.ino"
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
CRANK_PIN, BELL_PIN = 2, 6

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def emulator(tmp_path_factory):
    tools = all(map(shutil.which, ("avr-gcc", "cc")))
    if not (tools and ARDUINO.is_dir() and Path("/usr/include/simavr").is_dir()):
        pytest.skip("needs gcc, arduino-core-avr, libsimavr-dev and libelf-dev")
    folder, core = tmp_path_factory.mktemp("uno"), ARDUINO / "cores/arduino"
    includes = [
        f"-I{path}"
        for path in (core, ARDUINO / "variants/standard", ARDUINO / "libraries/EEPROM/src")
    ]
    avr = ["avr-gcc", "-mmcu=atmega328p", "-Os", "-DF_CPU=16000000L", "-DDECIMAL_DIG=9", *includes]
    avr += ["-ffunction-sections", "-fdata-sections"]
    cpp = ["-std=gnu++11", "-fno-exceptions", "-fno-threadsafe-statics", "-x", "c++"]
    strict = ["-Wall", "-Wextra", "-Werror", "-Wno-unused-variable"]  # EEPROM.h has one
    parts = ("main", "HardwareSerial", "HardwareSerial0", "Print", "WMath", "abi")
    for command in (
        [*avr, "-c", *core.glob("*.c")],
        [*avr, "-c", *cpp, *(core / f"{part}.cpp" for part in parts)],
        [*avr, "-c", *cpp, *strict, SKETCH],
    ):
        subprocess.run(command, cwd=folder, check=True)
    subprocess.run(
        [*avr, "-Wl,--gc-sections", *folder.glob("*.o"), "-o", folder / "bike.elf"], check=True
    )
    subprocess.run(["cc", HERE / "uno.c", "-lsimavr", "-lelf", "-o", folder / "uno"], check=True)
    return [folder / "uno", folder / "bike.elf"]


class Uno:
    def __init__(self, process):
        self._process = process
        self.cadence_rpm, self.steering_mv, self.bell, self.braking = 0, 2500, False, False
        self._turns = 0.0

    def exchange(self, received, now):
        self._turns += self.cadence_rpm / 60 * 0.01
        # The reed switch closes, bounces open, and closes again.
        closed = self._turns % 1 < 0.02 or 0.05 < self._turns % 1 < 0.1
        pins = 0xFF ^ closed << CRANK_PIN ^ self.bell << BELL_PIN
        line = f"{pins} {int(not self.braking)} {self.steering_mv} {received.hex()}"
        print(line, file=self._process.stdin, flush=True)
        answer = next(line for line in self._process.stdout if line.startswith(">"))
        _, resistance, fan, *heard = answer.split()
        self.duties = (int(resistance), int(fan))
        return bytes.fromhex("".join(heard))


@pytest.fixture
def wire(emulator):
    with subprocess.Popen(
        emulator, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as run:
        wire = Wire(HomeBuiltDriver, lambda now: Uno(run), step_s=0.01)
        wire.load = Load(100, resistance=0.4, fan=1.0)
        yield wire.run(3)


def test_it_reports_cranks_and_hands_and_drives_the_brake_and_the_fan(wire):
    uno = wire.console
    assert wire.driver.identity.startswith("bike-")
    assert wire.readings[-1].cadence_rpm == pytest.approx(70, abs=2)
    assert uno.duties == (102, 255)

    uno.steering_mv, uno.bell, uno.braking = 3750, True, True
    hands = wire.run(0.2).driver.handlebars(wire.now)
    assert (hands.steer, hands.brake, hands.pressed) == (pytest.approx(0.5, abs=0.01), 1, {"bell"})


def test_it_frees_the_pedals_by_itself_when_they_stop(wire):
    wire.console.cadence_rpm = 0
    assert wire.run(3).console.duties == (0, 255)
    assert wire.readings[-1].cadence_rpm == 0


def test_a_second_without_a_sound_line_frees_the_pedals_and_it_keeps_its_id(wire):
    identity, heavy = wire.driver.identity, codec.encode("LOAD", resistance=900, fan=0)
    noise = [heavy.replace(b"9", b"8"), heavy[:-5] + b"\r\n", *[b"x" * 50] * 4, heavy]
    duties = set()
    for step in range(110):
        wire.console.exchange(noise[step % len(noise)], 0.0)
        duties.add(wire.console.duties)
    assert duties == {(102, 255), (0, 0)} and wire.console.duties == (0, 0)

    wire.now += 1.1
    assert wire.run(1).console.duties == (102, 255)
    assert wire.driver.identity == identity
