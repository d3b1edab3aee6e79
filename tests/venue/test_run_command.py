"""`greenway run`, as a newcomer or a service manager starts and stops it."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image, ImageStat

import greenway
from tests.checkout import PROJECT
from tests.network_layer.loopback import eventually
from tests.venue.running import (
    GREENWAY,
    PATIENCE_S,
    children_of,
    is_running,
    start_and_wait_until_open,
    without_display,
)

pytestmark = pytest.mark.timeout(300)

SMALL_VENUE = """
tablets = []
osc.port = 0
console.port = 0
life.enabled = false
walls = [{ size = "320x180", max_fps = 5 }]
"""
BARE_VENUE = SMALL_VENUE.partition("walls")[0] + "walls = []\naudio.output = 'off'\n"


@contextmanager
def running(tmp_path, *arguments, env=None):
    command, log = [*GREENWAY, "run", *arguments, "--json"], tmp_path / "log"
    with start_and_wait_until_open(command, log, env=env or without_display(tmp_path)) as run:
        try:
            yield run
        finally:
            run.kill()


@pytest.fixture
def small_venue(tmp_path):
    (tmp_path / "venue.toml").write_text(SMALL_VENUE)
    return str(tmp_path / "venue.toml")


def check_a_headless_run(command, seconds, folder, *venue):
    done = subprocess.run(
        [*command, "run", *venue, "--headless", "--seconds", str(seconds), "--json"],
        capture_output=True,
        text=True,
        cwd=folder,
        env=without_display(folder),
    )
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    summary = json.loads(done.stdout)
    assert summary["frames"] > 0
    assert summary["ridden_m"] > seconds
    assert (summary["riders"], summary["restarts"]) == (1, 0)
    assert summary["characters"] >= 1
    assert len(summary["pictures"]) == 2
    for picture in map(Path, summary["pictures"]):
        assert str(picture.parent) in done.stderr
        with Image.open(picture) as image:
            assert max(ImageStat.Stat(image).stddev) > 20


def installed(folder, *options):
    """Only Greenway, which borrows this environment's libraries."""
    source, site = folder / "source", folder / "site"
    left_out = shutil.ignore_patterns(".*", "__pycache__", "tests", "install", "docs", "build")
    shutil.copytree(PROJECT, source, ignore=left_out)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index", *options]
    subprocess.run([*pip, "--no-build-isolation", "--target", site, source], check=True)
    return source, site


def test_every_station_runs_with_no_display(tmp_path):
    tablet = 'tablets = [{ size = "360x480" }]'
    (tmp_path / "venue.toml").write_text(SMALL_VENUE.replace("tablets = []", tablet))
    check_a_headless_run(GREENWAY, 4, tmp_path, "venue.toml")


def test_a_wheel_holds_every_file_of_every_package(tmp_path):
    source, site = installed(tmp_path, "--no-compile")
    packages = [each.parent for each in source.glob("*/__init__.py")]
    files = [file.relative_to(source) for each in packages for file in each.rglob("*.*")]
    assert len(packages) == 10 and (site / "bin" / "greenway").exists()
    assert [file for file in files if not (site / file).exists()] == []


@pytest.mark.long
def test_a_wheel_runs_the_whole_venue_outside_the_checkout(tmp_path):
    _, site = installed(tmp_path)
    command = ["env", f"PYTHONPATH={site}", sys.executable]

    where = "import wall_renderer; print(wall_renderer.__file__)"
    found = subprocess.check_output([*command, "-c", where], cwd=tmp_path, text=True)
    assert found.startswith(str(site))
    check_a_headless_run([*command, site / "bin" / "greenway"], 4, tmp_path)


@pytest.mark.long
@pytest.mark.timeout(1200)
@pytest.mark.parametrize("way", ["wheel", "git"])
def test_a_fresh_environment_installs_and_runs_it(way, tmp_path):
    target = f"git+{PROJECT.as_uri()}"
    if way == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, PROJECT], check=True)
        (target,) = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    subprocess.run([tmp_path / "env/bin/pip", "install", "--quiet", target], check=True)
    check_a_headless_run([tmp_path / "env/bin/greenway"], 15, tmp_path)


@pytest.mark.parametrize(
    ("text", "count"),
    [(BARE_VENUE, 3), pytest.param(SMALL_VENUE, 5, marks=pytest.mark.long)],
    ids=["bare", "small"],
)
def test_a_part_that_dies_is_restarted_and_ctrl_c_ends_every_process(
    tmp_path, small_venue, text, count
):
    Path(small_venue).write_text(text)
    with running(tmp_path, small_venue) as run, greenway.connect(small_venue) as park:
        second = subprocess.run([*GREENWAY, "run", small_venue], capture_output=True, text=True)
        assert second.returncode == 2
        assert second.stderr.count("\n") == 1
        assert "already running" in second.stderr

        (first_rider,) = eventually(lambda: park.objects("rider"))
        parts = children_of(run.pid)
        (bike,) = (p for p in parts if b"\0bike\0" in Path(f"/proc/{p}/cmdline").read_bytes())
        Path(small_venue).write_text(SMALL_VENUE + "[[half an edit")
        os.kill(bike, signal.SIGKILL)
        eventually(lambda: [r for r in park.objects("rider") if r.id != first_rider.id], PATIENCE_S)

        parts = children_of(run.pid)
        os.killpg(run.pid, signal.SIGINT)
        output, _ = run.communicate(timeout=PATIENCE_S)

    assert run.returncode == 0
    assert json.loads(output)["restarts"] == 1
    assert len(parts) == count
    assert not any(map(is_running, parts))
    log = (tmp_path / "log").read_text()
    assert "Bike 1 was ended by signal 9" in log
    assert "Traceback" not in log
    assert "killed" not in log


@pytest.mark.long
def test_no_part_outlives_a_supervisor_that_is_killed(tmp_path, small_venue):
    with running(tmp_path, small_venue) as run:
        parts = children_of(run.pid)
        assert all(map(is_running, parts))
    eventually(lambda: not any(map(is_running, parts)))


def test_a_broken_figure_stops_the_start_with_one_message(tmp_path):
    (tmp_path / "cut.x3d").write_text("<X3D>\n<Scene>\n<HAnimHumanoid")
    venue = tmp_path / "venue.toml"
    venue.write_text(BARE_VENUE + "characters = [{ name = 'Cut', figure = 'cut.x3d' }]")
    done = subprocess.run(
        [*GREENWAY, "run", venue, "--json"],
        capture_output=True,
        text=True,
        env=without_display(tmp_path),
    )
    assert (done.returncode, done.stdout) == (2, "")
    (message,) = done.stderr.splitlines()
    assert "cut.x3d, line 3" in message


@pytest.mark.long
def test_on_a_desktop_two_windows_open_and_the_arrow_key_pedals(tmp_path, display, monkeypatch):
    env = without_display(tmp_path) | {"DISPLAY": display}
    monkeypatch.setenv("GREENWAY_DATA", env["GREENWAY_DATA"])

    def xdotool(*arguments):
        return subprocess.check_output(["xdotool", *arguments], env=env, text=True).split()

    with running(tmp_path, env=env) as run, greenway.connect() as park:
        windows = []
        for window in xdotool("search", "--onlyvisible", "--class", "."):
            shape = dict(
                pair.split("=") for pair in xdotool("getwindowgeometry", "--shell", window)
            )
            windows.append((int(shape["X"]), int(shape["WIDTH"]), window))
        (wall_left, wall_width, wall), (tablet_left, tablet_width, tablet) = sorted(windows)
        assert 0 <= wall_left < wall_left + wall_width < tablet_left < 1280 - tablet_width

        def speed_m_s():
            return eventually(lambda: park.objects("rider"))[0].speed_m_s

        assert speed_m_s() == 0
        for window in (wall, tablet):
            xdotool("windowfocus", "--sync", window, "sleep", "0.5", "keydown", "Up")
            eventually(lambda: speed_m_s() > 2)
            xdotool("keyup", "Up", "keydown", "Down")
            eventually(lambda: speed_m_s() == 0)
            xdotool("keyup", "Down")

        xdotool("windowfocus", "--sync", wall, "sleep", "0.5", "key", "Escape")
        output, _ = run.communicate(timeout=PATIENCE_S)
    assert run.returncode == 0
    assert json.loads(output)["ridden_m"] > 1
