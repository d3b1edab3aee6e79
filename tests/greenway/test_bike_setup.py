"""From `greenway bike scan` to a venue file that passes `greenway check`."""

import json
import subprocess
import sys
import time
import tomllib
from contextlib import ExitStack, closing

import pytest

from bike_station import Connection, SimulatedKettler
from bike_station.protocols import open_device
from bike_station.wired import ports
from bike_station.wired.daum.simulated import DaumConsole
from bike_station.wired.fec.simulated import MADE_UP_KEY, AntStick, Trainer
from bike_station.wired.home_built.simulated import HomeBuiltConsole
from bike_station.wired.ports import UsbPort
from bike_station.wired.terminal import Terminal
from greenway.venue.tables.bikes import read_network_key
from tests.network_layer.loopback import eventually

KEY = MADE_UP_KEY.hex()
HOLD_OPEN = "import sys; port = open(sys.argv[1], 'rb'); print(flush=True); sys.stdin.read()"


@pytest.fixture(autouse=True)
def usb(monkeypatch):
    """Stands for the machine's USB ports, so that no test reaches a real one."""
    listed = []
    monkeypatch.setattr(ports, "usb_ports", lambda: listed)
    return listed


@pytest.fixture
def plug():
    with ExitStack() as stack:
        yield lambda console, baud: stack.enter_context(closing(Terminal(console, baud)))


@pytest.fixture
def check(command, tmp_path):
    (tmp_path / "ant.key").write_text(KEY)

    def run(text):
        (tmp_path / "venue.toml").write_text("characters = []\n" + text)
        return command("check", tmp_path / "venue.toml", "--json")

    return run


def daum(serial_number):
    return DaumConsole(time.monotonic(), serial_number)


@pytest.mark.long
def test_a_scan_prints_entries_for_every_make_and_changes_no_bike(command, check, plug, tmp_path):
    now = time.monotonic()
    stick, cockpit = AntStick(now, "12", [Trainer(now, 34)]), daum("7")
    cockpit.target_w = 150
    with closing(SimulatedKettler(baud=57600)) as kettler:
        kettler.console.target_w = 150
        paths = [kettler.path, plug(cockpit, 9600).path]
        paths += [plug(console, 115200).path for console in (HomeBuiltConsole(now, "blue"), stick)]
        paths += [plug(AntStick(now, "34"), 115200).path]
        key = ("--network-key-file", tmp_path / "ant.key")
        status, printed, _ = command("bike", "scan", *paths, *key, "--seconds", 3)
    found = [
        (b["protocol"], b["id"], b["baud"], b["port"]) for b in tomllib.loads(printed)["bikes"]
    ]
    assert found == [
        ("kettler", "SIMULATED-KETTLER", 57600, paths[0]),
        ("daum", "0000000000000007", 9600, paths[1]),
        ("home-built", "blue", 115200, paths[2]),
        ("fec", "12", 115200, paths[3]),
        ("fec", "34", 115200, paths[4]),
    ]
    assert (status, kettler.target_w, cockpit.target_w) == (0, 150, 150)
    checked = check(printed)
    assert checked[0] == 0 and KEY not in printed + checked[1]


def test_bikes_go_by_id_and_twins_by_their_adapters_serial_number_or_socket(command, plug, usb):
    adapters = [("1", "X"), ("2", "OWN"), ("2", "X"), ("2", None)]
    for number, (identity, serial_number) in enumerate(adapters):
        usb.append(UsbPort(plug(daum(identity), 9600).path, 0x0403, serial_number, f"1-{number}"))

    def known_by(*paths):
        bikes = json.loads(command("bike", "scan", *paths, "--json")[1])["bikes"]
        return [[bike[key] for key in ("id", "adapter", "port") if key in bike] for bike in bikes]

    assert known_by(*(p.path for p in usb)) == [["0000000000000001"], ["OWN"], ["1-2"], ["1-3"]]
    # Any port that was not asked may hold its twin.
    assert known_by(usb[0].path) == [["1-0"]]


def test_a_port_in_use_is_left_alone_whether_or_not_it_is_locked(command, plug):
    locked, unlocked = plug(daum("1"), 9600), plug(daum("2"), 9600)
    holder = [sys.executable, "-c", HOLD_OPEN, unlocked.path]
    with (
        closing(open_device("daum", Connection(locked.path))) as bike,
        subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other,
    ):
        other.stdout.readline()
        eventually(lambda: bike.reading().cadence_rpm == 0)
        found = json.loads(command("bike", "scan", locked.path, unlocked.path, "--json")[1])
    notes = [f"{each.path}: another program is using the port" for each in (locked, unlocked)]
    assert found == {"bikes": [], "notes": notes}


@pytest.mark.long
def test_something_that_answers_every_line_is_not_taken_for_a_bike(command, plug):
    modem = daum("1")
    modem.exchange = lambda received, now: b"OK\r\n" if received else b""
    assert "no bike answers" in command("bike", "scan", plug(modem, 9600).path)[1]


def test_a_scan_of_what_is_no_port_says_so(command, tmp_path):
    status, output, errors = command("bike", "scan", tmp_path / "ttyUSB0")
    assert (status, output) == (2, "") and "ttyUSB0 is not a serial port" in errors


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('protocol = "daum"', "line 2: bikes[0].port is missing"),
        ('protocol = "daum"\nid = "1"\nbaud = 57600', "A Daum speaks at 9600"),
        ('protocol = "daum"\nport = "a"\nadapter = "b"', "keep one"),
        ('id = "1"', 'id has no use with the protocol "keyboard"'),
        ('protocol = "fec"\nid = 12', "network_key_file is missing"),
        ('protocol = "fec"\nid = 0\nnetwork_key_file = "ant.key"', "pair with any bike"),
        (f'protocol = "fec"\nid = 1\nnetwork_key_file = "{KEY}"', "line 5: bikes[0].network_key_f"),
        (f'protocol = "fec"\nid = 1\nnetwork_key = "{KEY}"', '"network_key_file"?'),
        ('protocol = "fec"\nid = 1\nnetwork_key_file = "venue.toml"', "8 bytes in hex"),
        ('protocol = "daum"\nid = "a"\n[[bikes]]\nprotocol = "daum"\nid = "A"', "go by adapter"),
    ],
)
def test_a_mistake_in_a_bikes_entry_is_named_and_the_key_is_never_shown(check, keys, message):
    status, output, errors = check("[[bikes]]\n" + keys)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert message in errors and KEY not in errors


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", [KEY, "{0x4E, 0x4F, 0x54, 0x2D, 0x41, 0x4E, 0x54, 0x2B} # ours\r\n"]
)
def test_a_key_file_is_read_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "key").write_text(text, encoding)
    assert read_network_key(tmp_path / "key") == MADE_UP_KEY


def test_the_keyboards_rider_is_a_unicyclist_unless_the_venue_says_otherwise(check):
    bikes = 'bikes = [{}, { vehicle = "bike" }, { protocol = "simulated-daum" }]'
    vehicles = [bike["vehicle"] for bike in json.loads(check(bikes)[1])["bikes"]]
    assert vehicles == ["unicycle", "bike", "bike"]


def test_a_frame_may_be_typed_without_quotes(command):
    typed = "bike decode --protocol FEC 19 4C ff 25 d2 6b 00 20 --json"
    reading = json.loads(command(*typed.split())[1])
    assert (reading["power_w"], reading["cadence_rpm"], reading["speed_kmh"]) == (107, None, None)
