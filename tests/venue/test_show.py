"""The one button, with real processes: a wall, the hall's sound, and a bike on a serial port."""

import json
import subprocess
import time
from contextlib import closing

import numpy as np
import pytest
from pythonosc.udp_client import SimpleUDPClient

from bike_station.wired.kettler.simulated import SimulatedKettler
from greenway.venue.alignment import nudge_corner
from greenway.venue.data_folder import DataFolder
from tests.audio_engine.measuring import read_wav
from tests.venue.running import GREENWAY, SMALL_PARK, RunningVenue, plain, quoted

pytestmark = pytest.mark.long

LIGHTEST_W = 25
VENUE = """
tablets = []
characters = []
osc.port = 0
console.enabled = false
audio.output = "file"
[[walls]]
size = [480, 270]
quality = "least"
max_fps = 15
[[bikes]]
protocol = "kettler"
port = {port}
"""


@pytest.fixture
def hall(tmp_path):
    plain(tmp_path, 10)
    with (
        closing(SimulatedKettler(90)) as bike,
        RunningVenue(tmp_path, VENUE.format(port=quoted(bike.path)) + SMALL_PARK) as venue,
    ):
        venue.bike = bike
        venue.start()
        venue.until(lambda: bike.target_w > 60 and drawn(venue) and last_sound(venue, 0.5).any())
        yield venue


def drawn(venue):
    (wall,) = venue.parts("wall")
    return wall.status.get("frames") and wall.ask("frame")["drawn"]


def last_sound(venue, seconds):
    path = DataFolder(venue.settings).sound
    return read_wav(path, last_s=seconds) if path.exists() else np.zeros(1)


def show(venue, *words):
    command = [*GREENWAY, "show", *words, "--venue", venue.file, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as run:
        venue.until(lambda: run.poll() is not None)
        assert run.returncode == 0
        return json.load(run.stdout)


def test_one_message_calms_the_hall_within_a_second_and_that_outlasts_every_restart(hall):
    (wall,), (hub,) = hall.walls(), hall.parts("hub")
    with SimpleUDPClient("127.0.0.1", hub.status["osc_port"]) as desk:
        pressed_at = time.monotonic()
        desk.send_message("/show/calm", 1)
    pictures = []
    while time.monotonic() - pressed_at < 2.0:
        pictures.append((wall.picture(), time.monotonic() - pressed_at))
    calm, sound = pictures[-1][0], last_sound(hall, 3.0)
    silent_s = 3.0 * (1 - np.flatnonzero(sound.any(axis=1))[-1] / len(sound))
    took_s = {
        "sound": time.monotonic() - pressed_at - silent_s,
        "wall": next(at_s for picture, at_s in pictures if (picture == calm).all()),
        "bike": hall.bike.commanded_at - pressed_at,
    }
    print(took_s)
    assert hall.bike.target_w == LIGHTEST_W and calm.min() > 70
    assert all(0 < each_s < 1 for each_s in took_s.values())

    for command in ("hub", "bike", "audio", "wall"):
        (part,) = hall.parts(command)
        hall.kill(part)
        pid = part.pid
        hall.until(lambda: any(p.pid != pid and p.status for p in hall.parts(command)))  # noqa: B023
    assert show(hall)["calm"]
    assert (hall.walls()[0].picture() == calm).all() and not last_sound(hall, 1.0).any()
    assert hall.bike.commanded_at - pressed_at == took_s["bike"]

    assert not show(hall, "calm", "off")["calm"]
    hall.until(lambda: hall.bike.target_w > 60 and drawn(hall) and last_sound(hall, 0.5).any())


def test_a_closed_hall_is_dark_and_its_grid_follows_a_nudged_corner(hall):
    (wall,) = hall.walls()
    assert show(hall, "hours", "closed")["hours"] == "closed"
    hall.until(lambda: not wall.picture().any())
    assert hall.bike.target_w == LIGHTEST_W and not last_sound(hall, 0.5).any()

    assert show(hall, "align")["aligning"]
    hall.until(lambda: wall.picture()[5:15, 5:15].all())
    nudge_corner(hall.file, "Wall 1", 0, 0, 0.1, 0.1)
    hall.until(lambda: not wall.picture()[5:15, 5:15].any())
    assert wall.picture()[-15:-5, -15:-5].all()
