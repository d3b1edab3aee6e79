import fcntl
import json
import os
import shutil
import socket
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from bike_station.wired.makes import SERIAL_MAKES
from greenway.doctor import bikes, machine
from greenway.doctor.findings import run_checks
from greenway.venue.reading import read_venue
from network_layer.hub.store import Store
from tests.greenway.relay.real_relay import RealRelay, free_ports
from tests.greenway.unattended.projector import PASSWORD, MockProjector
from tests.network_layer.loopback import eventually

DAUM = SERIAL_MAKES[0]


@pytest.fixture
def doctor(command, tmp_path):
    """Gives a check's findings as one text, with the exit status in front."""

    def run(check, text=""):
        (file := tmp_path / "venue.toml").write_text(text)
        status, output, errors = command("doctor", file, "--only", check, "--json")
        report = json.loads(output)
        assert report["ok"] == (status == 0) == (errors == "")
        assert all(row["fix"] for row in report["checks"] if row["state"] in ("failed", "warning"))
        return " ".join(
            [str(status), *("{state}: {found} {fix}".format(**r) for r in report["checks"])]
        )

    return run


def test_a_check_that_hangs_or_breaks_holds_no_other_up():
    never = threading.Event()
    found = dict(run_checks({"hangs": lambda: never.wait() and [], "breaks": lambda: 1 / 0}, 0.1))
    never.set()
    assert "No answer" in found["hangs"].found and found["breaks"].state == "failed"


def test_ports(doctor):
    free = "osc.port = 0\nconsole.port = 0\n"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        text = f"{free}hub.port = {taken.getsockname()[1]}\n"
        assert "failed: [hub] cannot listen" in doctor("ports", text)
    assert doctor("ports", text).startswith("0 ok: [hub] can listen")
    twice = f"{text}text = {{ enabled = true, port = {text.split()[-1]} }}"
    assert "change text.port" in doctor("ports", twice)


def test_disk(doctor, tmp_path, monkeypatch):
    (tmp_path / "venue.data").mkdir()
    Store(store := tmp_path / "venue.data/park.sqlite").close()
    assert "ok: The store is sound" in doctor("disk")
    store.write_bytes(b"no store" * 999)
    assert "greenway restore" in doctor("disk")
    assert "cannot be written" in doctor("disk", "data = 'venue.toml/data'")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1e8))
    assert doctor("disk", "data = 'other'").startswith("1 failed: 0.1 GB")


def test_clock(doctor, tmp_path, monkeypatch):
    assert doctor("clock", "hours.daily = '10:00-17:00'").count("By its hours") == 1
    for kept, state in ((True, "0 ok"), (False, "0 warning")):
        monkeypatch.setattr(machine, "is_synchronised", lambda kept=kept: kept)
        assert doctor("clock").startswith(state)
    (store := tmp_path / "park.sqlite").touch()
    os.utime(store, (time.time() + 1e7,) * 2)
    assert "battery" in doctor("clock", "data = '.'")


def test_projectors_are_asked_and_not_switched(doctor):
    with MockProjector() as mock:
        text = f"pjlink = [{{ address = '{mock.address}', password = '{PASSWORD}' }}]"
        assert "is off, with 13451 h" in doctor("projectors", text)
        assert "Set `password`" in doctor("projectors", text.replace("JBMIA", ""))
        mock.answers["ERST"] = "000010"
        assert doctor("projectors", text).startswith("0 warning")
        assert not mock.orders
    assert doctor("projectors", text).startswith("1 failed")


def test_serial_ports_and_their_rivals(doctor, tmp_path, monkeypatch):
    text = f"bikes = [{{ protocol = 'daum', port = '{tmp_path}/bike' }}]"
    assert "Plug its cable in" in doctor("serial", text)
    with closing(DAUM.terminal(link=tmp_path / "bike")):
        assert doctor("serial", text).startswith("0 ")
        assert "there is a Daum" in doctor("serial", text.replace("daum", "kettler"))

        def advice():
            found = bikes.check_serial(read_venue(tmp_path / "venue.toml"), True, tmp_path)
            return " ".join(finding.fix for finding in found)

        assert not advice()
        for pid, program in enumerate(("ModemManager", "brltty")):
            (tmp_path / f"proc/{pid}").mkdir(parents=True)
            (tmp_path / f"proc/{pid}/comm").write_text(f"{program}\n")
        assert "remove modemmanager" in advice() and "remove brltty" in advice()
        device = (tmp_path / "bike").stat().st_rdev
        (udev := tmp_path / "run/udev/data").mkdir(parents=True)
        (udev / f"c{os.major(device)}:{os.minor(device)}").write_text("E:ID_MM_DEVICE_IGNORE=1\n")
        assert "modemmanager" not in advice()

        monkeypatch.setattr(os, "access", lambda *_: False)  # Root may open anything.
        assert "this user may not open" in doctor("serial", text)


def test_a_running_venues_bikes_and_ports_are_left_alone(doctor, tmp_path, monkeypatch):
    monkeypatch.setattr(bikes, "scan_ports", None)
    (tmp_path / "venue.data").mkdir()
    with (tmp_path / "venue.data/hub.lock").open("w") as lock, closing(DAUM.terminal()) as bike:
        fcntl.flock(lock, fcntl.LOCK_EX)
        text = f"bikes = [{{ protocol = 'daum', port = '{bike.path}' }}]"
        assert "The venue runs, and may use it" in doctor("serial", text)
        assert "The venue runs, but its hub does not answer" in doctor("ports")


def test_controls(doctor, tmp_path):
    text = f"bikes = [{{ keypad = '{tmp_path}/keys' }}]"
    assert doctor("controls", text).startswith("1 failed")
    os.mkfifo(tmp_path / "keys")
    assert doctor("controls", text).startswith("0 ok")


@pytest.mark.long
def test_display_and_opengl(doctor, display, monkeypatch):
    for name in ("SDL_VIDEODRIVER", "PYOPENGL_PLATFORM", "EGL_PLATFORM", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DISPLAY", display)
    assert doctor("display").startswith("0 ok: Display 1 is 1280x720")
    assert "Wall 1 needs display 2" in doctor("display", "walls = [{ display = 2 }]")
    assert doctor("gl").startswith("0 ")
    monkeypatch.setenv("MESA_GL_VERSION_OVERRIDE", "2.1")
    assert doctor("gl").startswith("1 failed")
    monkeypatch.setenv("DISPLAY", "no display")
    assert doctor("display").startswith("1 failed")


@pytest.mark.long
def test_sound(doctor, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    text = "audio.output = 'device'\nbikes = [{ microphone = 'System' }]"
    assert doctor("sound", text).count("ok: ") == 2
    assert 'no sound device has "USB"' in doctor("sound", text.replace("System", "USB"))
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    assert doctor("sound", text).count("failed: ") == 2


@pytest.mark.long
def test_relay(doctor, tmp_path):
    text = "relay.invitation = 'oslo.invitation'"
    assert "new invitation" in doctor("relay", text)
    with RealRelay(tmp_path) as relay:
        relay.start("--port", *free_ports()).wait_until_up().invite("oslo")
        eventually(lambda: "admits oslo" in doctor("relay", text))
        relay.command("remove", "oslo")
        eventually(lambda: "does not accept" in doctor("relay", text))
    assert "cannot be reached" in doctor("relay", text)
