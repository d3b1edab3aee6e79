"""Recordings and guides among real processes."""

import json
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager

import numpy as np
import pytest
import soundfile

from greenway.recording.reading import Recording
from greenway.venue.data_folder import DataFolder
from network_layer import RIDER, Link, Motion, Rider, Station
from tests.greenway.recording.studio import Viewer
from tests.venue.running import GREENWAY, RunningVenue, without_display

pytestmark = [pytest.mark.long, pytest.mark.timeout(600)]
BARE = """
data = "data"
walls = []
bikes = []
hub.port = 0
osc.enabled = false
characters = [{ name = "Bo", figure = "guide" }]
"""


@contextmanager
def opened(folder, text):
    with RunningVenue(folder, text) as venue:
        venue.start()
        with venue.connect() as park:
            yield venue, park


def command(venue, *words):
    return [*GREENWAY, *map(str, words), "--venue", str(venue.file)]


def test_a_recording_that_is_killed_opens_up_to_its_last_second_and_replays(tmp_path):
    quiet = BARE + 'tablets = []\naudio.output = "off"\n'
    with opened(tmp_path, quiet) as (venue, park):
        venue.until(lambda: park.objects("character"))
        clock = park.create("clock", "Clock", properties={"unix_s": 0.0})
        folder = DataFolder(venue.settings).recordings
        with subprocess.Popen(command(venue, "record")) as recorder:
            try:
                (path,) = venue.until(lambda: list(folder.glob("*.gwrec")))
                for _ in range(80):
                    park.change(clock, {"unix_s": time.time()})
                    time.sleep(0.05)
            finally:
                killed_s = time.time()
                recorder.send_signal(signal.SIGKILL)
    with Recording(path) as recording:
        viewer = Viewer(recording)
        station = viewer.until(recording.lasts_s)
        figure = station.download(station.objects("character")[0].properties["figure"])
        viewer.playback.answer()
    assert not recording.is_whole
    assert 0 < killed_s - station.get(clock.id).properties["unix_s"] < 1
    assert len(figure.result(0)) > 10_000

    if shutil.which("xvfb-run"):
        before = sorted((tmp_path / "data").rglob("*"))
        replay = [*GREENWAY, "replay", path, "--size", "320x180", "--from", "1"]
        run = subprocess.run(
            ["xvfb-run", "-a", *replay], env=without_display(tmp_path), capture_output=True
        )
        assert (run.returncode, run.stderr) == (0, b"")
        assert sorted((tmp_path / "data").rglob("*")) == before


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="it needs a voice to record")
def test_an_operators_headset_becomes_a_guide_that_the_hall_hears_after_a_restart(tmp_path):
    words = "Welcome to the park. The museum is straight ahead, and the cafe is on your left."
    subprocess.run(["espeak-ng", "-w", tmp_path / "ada.wav", words], check=True)
    hall = BARE + 'audio = { output = "file", soundscape = false }\n'
    headset = 'tablets = [{ name = "Ada", microphone = "ada.wav" }]\n'

    with opened(tmp_path, hall + headset) as (venue, park):
        bo = park.find("Bo")
        venue.tablets()[0].open("Bo")
        venue.until(lambda: park.voice().microphones.get("Ada") == "live")
        recording = command(venue, "guide", "record", "bo", "--seconds", 6, "--rest", 0, "--json")
        (made,) = json.loads(subprocess.run(recording, stdout=subprocess.PIPE).stdout)["guides"]
        assert (made["character"], made["stage"], made["speaks"]) == ("Bo", "waiting", True)

    with opened(tmp_path, hall + "tablets = []\n") as (venue, park):
        folder, wall, levels = DataFolder(venue.settings), Station("Wall"), []
        wall.on_voice = lambda voice: levels.append((voice.speaker, voice.level))
        bike = Station("Bike")
        with (
            Link(wall, lambda: folder.hub_address("wall")),
            Link(bike, lambda: folder.hub_address("bike")),
        ):
            venue.until(lambda: wall.online and bike.online and park.voice().recording)
            time.sleep(2)
            assert not levels
            beside = Motion((bo.position[0] + 2, *bo.position[1:]))
            bike.create(RIDER, "Bike", beside, Rider().properties())
            venue.until(lambda: levels)
            time.sleep(7)
        removing = command(venue, "guide", "remove", "Bo", "--json")
        assert json.loads(subprocess.run(removing, stdout=subprocess.PIPE).stdout) == {"guides": []}
    # A wall opens a figure's mouth by these levels.
    assert {speaker for speaker, _ in levels} == {bo.id}
    assert sum(level > 60 for _, level in levels) > 50
    sound, rate_hz = soundfile.read(folder.sound)
    tenths = sound[: len(sound) // 4800 * 4800, 0].reshape(-1, rate_hz // 10).std(axis=1)
    assert 30 <= np.count_nonzero(tenths > tenths.max() / 10) <= 65
