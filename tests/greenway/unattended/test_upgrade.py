"""Real upgrades of a real running venue. Only pip and systemd are stood in for."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import pytest

import greenway
from greenway.upgrading.trial import trial_text
from greenway.venue.reading import read_venue
from tests.checkout import EXAMPLES, PROJECT
from tests.network_layer.loopback import eventually
from tests.venue.running import PATIENCE_S, without_display

VENUE = """
tablets = []
osc.port = 0
console.enabled = false
life.enabled = false
audio.output = "off"
walls = [{ size = "320x180", max_fps = 2 }]
"""
IMPATIENT = """
import sys, greenway.cli, greenway.upgrading.service as s, greenway.upgrading.trial as t
s.UP_WITHIN_S, s.STEADY_S, t.TRIAL_S = float(sys.argv[1]), 2, 2
sys.exit(greenway.cli.main(sys.argv[2:]))
"""
RUINS_THE_STORE = """case "$*" in *--unattended*)
  echo ruined >venue.data/park.sqlite; touch ruined; exit 1
esac"""


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


class Machine:
    def __init__(self, folder):
        self.folder, self.current = folder, folder / "opt/current"
        self.venue = folder / "home/venue.toml"
        self.venue.parent.mkdir()
        self.venue.write_text(VENUE)
        fake = Path(__file__).with_name("systemctl.py")
        script(folder / "bin/systemctl", f'exec {sys.executable} -P {fake} {folder} "$@"')
        self.env = without_display(folder) | {"PATH": f"{folder}/bin:{os.environ['PATH']}"}
        subprocess.run([self.version("opt/releases/old") / "install/setup"], check=True)
        self.current.symlink_to("releases/old")

    def version(self, name, flaw=""):
        source = self.folder / name
        script(source / "greenway/main", f'{flaw}\nexec {sys.executable} -P -m greenway "$@"')
        setup = 'cd "${0%/*}/.." && mkdir -p .venv/bin && cp greenway/main .venv/bin/greenway'
        script(source / "install/setup", setup)
        return source

    def systemctl(self, verb):
        subprocess.run(["systemctl", verb], env=self.env, check=True)

    def upgrade(self, *arguments, up_within_s=PATIENCE_S):
        command = [sys.executable, "-P", "-c", IMPATIENT, str(up_within_s), "upgrade", *arguments]
        command += ["--prefix", self.current.parent, "--venue", self.venue]
        return subprocess.Popen(command, env=self.env, stderr=subprocess.PIPE, text=True)

    def boot(self):
        """Runs the line that the real unit has for an upgrade that was cut short."""
        unit = (PROJECT / "install/systemd/greenway-recover.service").read_text()
        line = re.search("ExecStart=(.*)", unit)[1].replace("/opt/greenway", f"{self.folder}/opt")
        command = [*line.split(), "--prefix", self.current.parent]
        return subprocess.Popen(command, env=self.env, stderr=subprocess.PIPE, text=True)

    def park(self):
        status = self.folder / "status"
        eventually(lambda: status.exists() and "Every part" in status.read_text(), PATIENCE_S)
        return greenway.connect(self.venue, timeout_s=PATIENCE_S)

    def ends(self, upgrade, status, words=""):
        errors = upgrade.communicate()[1]
        assert upgrade.returncode == status and words in errors and "Traceback" not in errors, (
            errors
        )
        with self.park() as park:
            assert [thing.name for thing in park.objects("note")] == ["Keepsake"]
        assert not (self.folder / "opt/upgrade.json").exists()
        assert not list(self.venue.parent.glob(".upgrade*"))
        return self.current.resolve().name


@pytest.fixture
def machine():
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
        machine = Machine(Path(folder))
        machine.systemctl("start")
        try:
            with machine.park() as park:
                park.create("note", "Keepsake", kept=True)
            yield machine
        finally:
            machine.systemctl("stop")


@pytest.mark.long
@pytest.mark.timeout(600)
def test_a_version_that_fails_its_trial_never_stops_the_venue_and_a_good_one_takes_over(machine):
    pid = (machine.folder / "pid").read_text()
    bad = machine.version("bad", '[ "$1" != run ] || { echo cannot draw >&2; exit 1; }')
    assert machine.ends(machine.upgrade(bad), 1, "cannot draw. Nothing was changed") == "old"
    assert (machine.folder / "pid").read_text() == pid
    assert [release.name for release in machine.folder.glob("opt/releases/*")] == ["old"]

    assert machine.ends(machine.upgrade(machine.version("good")), 0) != "old"
    assert (machine.folder / "pid").read_text() != pid
    assert (machine.folder / "opt/previous").resolve().name == "old"
    assert len(list(machine.folder.glob("home/backups/*.zip"))) == 3


@pytest.mark.long
@pytest.mark.timeout(600)
@pytest.mark.parametrize("end", [None, signal.SIGTERM, signal.SIGKILL])
def test_code_and_data_are_rolled_back_after_a_failure_an_interrupt_or_a_power_cut(machine, end):
    bad, previous = machine.version("bad", RUINS_THE_STORE), machine.folder / "opt/previous"
    is_first_upgrade = end == signal.SIGKILL
    if not is_first_upgrade:
        previous.symlink_to(machine.version("opt/releases/older"))
    upgrade = machine.upgrade(bad, up_within_s=60 if end else 3)
    eventually((machine.venue.parent / "ruined").exists, 3 * PATIENCE_S)
    if end:
        upgrade.send_signal(end)
    if end == signal.SIGKILL:
        upgrade.communicate()
        assert machine.current.resolve().name != "old"
        assert machine.ends(machine.boot(), 0) == "old"
    else:
        assert machine.ends(upgrade, 1, "It was rolled back") == "old"
        assert previous.resolve(strict=True).name == "older"


@pytest.mark.parametrize("name", ["hall.toml", "own-park.toml"])
def test_the_trial_has_the_venues_park_and_none_of_its_devices(name):
    real, text = read_venue(EXAMPLES / name), trial_text(EXAMPLES / name)
    trial = read_venue(EXAMPLES / "trial.toml", text)
    assert (trial.park, trial.characters) == (real.park, real.characters)
    assert not {"bikes", "pjlink", "hub", "relay", "hours", "data"} & tomllib.loads(text).keys()
    assert not (trial.osc.enabled or trial.console.enabled)


def test_it_refuses_a_folder_that_is_not_greenway(command, tmp_path):
    assert "not installed" in command("upgrade", tmp_path, "--prefix", tmp_path)[2]
    (tmp_path / "current").symlink_to(".")
    status, _, errors = command("upgrade", tmp_path, "--prefix", tmp_path)
    assert status == 2 and "not a copy of Greenway" in errors
