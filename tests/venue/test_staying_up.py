"""Real parts that freeze, hang, leak and cannot start; and a real day's end."""

import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import pytest

from greenway.errors import GreenwayError
from greenway.hours.caretaker import Caretaker
from tests.greenway.unattended.projector import MockProjector
from tests.network_layer.loopback import eventually
from tests.venue.running import GREENWAY, PATIENCE_S, RunningVenue, without_display

pytestmark = [pytest.mark.long, pytest.mark.timeout(600)]

SMALL = """
tablets = []
osc.port = 0
life.enabled = false
audio.output = "off"
walls = [{ size = "320x180", max_fps = 5 }]
"""
FLAWS = """
import gc, signal, sys, threading, time

def hang(*_):
    if "hub" not in sys.argv:
        time.sleep(1000)
    for each in gc.get_referrers(sys.modules["network_layer.reactor"].ReactorThread):
        if getattr(getattr(each, "_thread", None), "name", "") == "hub":
            each.reactor.callFromThread(time.sleep, 1000)

gc.freeze = lambda: None
signal.signal(signal.SIGUSR1, hang)
signal.signal(signal.SIGUSR2, lambda *_: globals().update(leak=b"x" * 400_000_000))
"""


def test_a_paired_tablets_entry_runs_its_headset_and_opens_no_window(tmp_path):
    entry = 'tablets = [{ name = "Desk", window = false, headphones = "desk.wav" }]'
    with RunningVenue(tmp_path, f"{entry}\nosc.port = 0\nwalls = []\nbikes = []") as venue:
        venue.start()
        names = {part.name for part in venue.health()}
        assert "The headset of Desk" in names and "Desk" not in names


def test_each_fault_is_mended_and_no_other_part_suffers(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(FLAWS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with RunningVenue(tmp_path, f"{SMALL}limits.bike_mb = 400") as venue:
        venue.start()

        def health(name):
            return next(part for part in venue.health() if part.name == name)

        faults = [
            ("Wall 1", signal.SIGSTOP, "was frozen"),
            ("Hub", signal.SIGSTOP, "was frozen"),
            ("Hub", signal.SIGUSR1, "stopped answering"),
            ("Director", signal.SIGUSR1, "stopped answering"),
            ("Bike 1", signal.SIGUSR2, "outgrew its memory"),
        ]
        for count, (name, fault, cause) in enumerate(faults, start=1):
            os.kill(health(name).pid, fault)
            # More than its pipe holds.
            asked = venue.ask(name, None, "shot", "x" * 200_000)
            venue.until(lambda n=name, c=count: venue.restarts == c and health(n).status)
            assert cause in health(name).last_failure
            assert isinstance(asked.exception(5), GreenwayError)
        venue.restart("Wall 1")
        venue.until(lambda: health("Wall 1").restarts == 2 and health("Wall 1").state == "running")
        assert venue.restarts == len(faults) + 1 and health("Wall 1").rss_mb > 20


@contextmanager
def as_a_service(tmp_path, text, **environment):
    """Gives a function that returns what systemd has been told since the last call."""
    (tmp_path / "venue.toml").write_text(text)
    name = f"greenway-test-{os.getpid()}"
    command = [*GREENWAY, "run", tmp_path / "venue.toml", "--unattended"]
    env = without_display(tmp_path) | {"NOTIFY_SOCKET": f"@{name}"} | environment
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as ear:
        ear.bind(f"\0{name}")

        def told(seconds=2.5):
            lines, end = [], time.monotonic() + seconds
            while (left_s := end - time.monotonic()) > 0:
                ear.settimeout(left_s)
                try:
                    lines += ear.recv(4096).decode().splitlines()
                except TimeoutError:
                    break
            return lines

        with subprocess.Popen(command, env=env) as run:
            try:
                yield told
            finally:
                told(0.1)
                run.terminate()
        assert run.returncode == 0 and "STOPPING=1" in told(0.1)


def test_at_boot_it_waits_for_the_display_and_feeds_the_watchdog_only_with_frames(tmp_path):
    log = tmp_path / "venue.data/logs/greenway.log"
    free = (n for n in range(500 + os.getpid() % 400, 999) if not Path(f"/tmp/.X{n}-lock").exists())
    display = f":{next(free)}"
    xvfb = ["Xvfb", display, "-screen", "0", "640x360x24", "-nolisten", "tcp"]
    with as_a_service(tmp_path, SMALL + "console.enabled = false", DISPLAY=display) as told:
        eventually(lambda: "READY=1" in told(0.5), PATIENCE_S)
        eventually(lambda: log.exists() and log.read_text().count("Wall 1 stopped") > 1, PATIENCE_S)
        told(0.1)
        assert "WATCHDOG=1" not in told(4)

        with subprocess.Popen(xvfb) as server:
            try:
                eventually(lambda: "STATUS=Every part is running" in told(0.5), PATIENCE_S)
                eventually(lambda: "WATCHDOG=1" in told(), PATIENCE_S)
                server.send_signal(signal.SIGSTOP)
                eventually(lambda: "Wall 1 stopped answering" in log.read_text(), PATIENCE_S)
            finally:
                server.send_signal(signal.SIGCONT)
                server.terminate()


def test_a_real_hall_closes_with_its_projector_and_staff_open_it_again(tmp_path):
    now = [datetime(2027, 1, 12, 16, 0, tzinfo=UTC).timestamp()]
    with MockProjector(locked=False) as projector:
        projector.power = "1"
        text = f"""{SMALL}
        pjlink = [{{ address = "{projector.address}" }}]
        hours = {{ time_zone = "UTC", daily = "10:00-17:00", last_rides_minutes = 0.05 }}
        """
        with (
            RunningVenue(tmp_path, text) as venue,
            Caretaker(venue.settings, lambda: venue.has_hub, lambda: now[0]) as day,
        ):
            venue.start()
            (wall,) = venue.walls()
            venue.until(lambda: wall.picture().mean() > 30)
            now[0] += 3600
            venue.until(lambda: day.health().hours == "closing")
            assert not projector.orders
            venue.until(lambda: projector.power == "2" and wall.picture().mean() < 10)

            day.override("open")
            venue.until(lambda: wall.picture().mean() > 30)
            projector.power = "0"
            venue.until(lambda: day.health().projectors[0].power == "warming")
            assert projector.orders == ["POWR 0", "POWR 1"] and not venue.restarts
        with Caretaker(venue.settings, lambda: False, lambda: now[0]) as after_a_restart:
            assert after_a_restart.health().overridden
