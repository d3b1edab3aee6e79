import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import pytest

from audio_engine import AudioError, AudioSettings, AudioStation
from audio_engine.blocks import BLOCK_FRAMES, RATE_HZ
from audio_engine.outputs.wav_file import WavFile
from network_layer import RIDER, Motion, Station
from park_world import default_park
from tests.audio_engine.measuring import level_db, read_wav
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, eventually

PARK = default_park()
PLAYER = """
import sys, time, pathlib
from audio_engine import AudioSettings, AudioStation
from network_layer import Station
from park_world import default_park
settings = AudioSettings(sys.argv[1], file=pathlib.Path(sys.argv[2]))
audio = AudioStation(Station("audio"), default_park(), settings)
print(audio.description, flush=True)
for _ in range(6000):
    audio.step()
    time.sleep(0.01)
"""


def hum():
    return np.full((BLOCK_FRAMES, 2), 0.25, np.float32)


@pytest.fixture
def loudspeaker(tmp_path, monkeypatch):
    """SDL's disk driver: a device whose samples land in this file."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "loudspeaker.raw"))
    return tmp_path / "loudspeaker.raw"


def player(output, path):
    command = [sys.executable, "-c", PLAYER, output, str(path)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def hurried():
    return time.monotonic() * 10


def test_the_file_is_a_valid_wav_after_kill_9(tmp_path):
    path = tmp_path / "new folder" / "park.wav"
    with player("file", path) as process:
        try:
            eventually(lambda: path.exists() and path.stat().st_size > 4 * RATE_HZ // 2)
        finally:
            process.kill()
    assert 0 <= path.stat().st_size - 44 - 4 * len(read_wav(path)) <= 4 * BLOCK_FRAMES


def test_a_long_run_keeps_only_its_latest_sound(tmp_path):
    with closing(WavFile(tmp_path / "park.wav", hum, now=0.0, longest_s=2.0)) as file:
        for second in range(1, 22):
            file.write_until(second)
    seconds = {path.name: len(read_wav(path)) / RATE_HZ for path in tmp_path.iterdir()}
    assert seconds == pytest.approx({"park.previous.wav": 2, "park.wav": 1}, abs=0.1)


def test_a_machine_that_slept_does_not_write_out_the_night(tmp_path):
    with closing(WavFile(tmp_path / "park.wav", hum, now=0.0)) as file:
        file.write_until(40_000.0)
    assert len(read_wav(tmp_path / "park.wav")) <= 2 * RATE_HZ


@pytest.mark.parametrize("name", [".", "notes/park.wav"])
def test_a_file_that_cannot_be_written_is_named(tmp_path, name):
    (tmp_path / "notes").write_text("not a folder")
    with pytest.raises(AudioError, match=f"cannot write the sound to {tmp_path}"):
        AudioStation(Station("audio"), PARK, AudioSettings("file", file=tmp_path / name))


def test_a_device_plays_a_rider_on_the_left_through_the_left_channel(loudspeaker, tmp_path):
    def played():
        data = loudspeaker.read_bytes()
        return np.frombuffer(data[: len(data) // 8 * 8], np.float32).reshape(-1, 2)

    with LoopbackHub() as hub:
        bikes, ears = hub.station("bikes"), hub.station("audio")
        bikes.create(RIDER, "Amber", Motion()).result(PATIENCE_S)
        blue = bikes.create(RIDER, "Blue", Motion((8.0, 0.0, -4.0))).result(PATIENCE_S)
        eventually(lambda: ears.get(blue))
        with closing(AudioStation(ears, PARK, AudioSettings(file=tmp_path / "park.wav"))) as audio:
            assert audio.description.startswith("The sound plays on")
            bikes.change(blue, {"bell_at_s": bikes.park_time()})
            eventually(lambda: audio.step() or np.abs(played()).max(initial=0) > 0.1)
    left_db, right_db = map(level_db, played().T)
    assert left_db > right_db + 12
    assert not (tmp_path / "park.wav").exists()


def test_a_process_with_a_device_prints_no_greeting_and_ends_when_asked(loudspeaker, tmp_path):
    with player("device", tmp_path / "park.wav") as process:
        try:
            assert process.stdout.readline().startswith("The sound plays on")
            process.terminate()
            assert process.wait(PATIENCE_S) == -signal.SIGTERM
        finally:
            process.kill()


def test_a_device_that_fails_is_opened_again(loudspeaker, caplog):
    # The device is a pipe, and it fails when the reader goes away.
    caplog.set_level(logging.INFO, "audio_engine")
    os.mkfifo(loudspeaker)
    reader = os.open(loudspeaker, os.O_RDONLY | os.O_NONBLOCK)
    with closing(AudioStation(Station("audio"), PARK, AudioSettings("device"), hurried)) as audio:
        loudspeaker.unlink()
        os.close(reader)
        eventually(lambda: audio.step() or "stopped playing" in audio.description)
        eventually(lambda: audio.step() or (loudspeaker.exists() and loudspeaker.stat().st_size))
        assert audio.description.startswith("The sound plays on")
    assert [record.levelname for record in caplog.records] == ["WARNING", "INFO"]


def test_with_no_device_the_sound_goes_to_the_file_until_one_appears(
    loudspeaker, tmp_path, monkeypatch
):
    monkeypatch.setenv("SDL_AUDIODRIVER", "unplugged")
    with pytest.raises(AudioError, match="no working sound system"):
        AudioStation(Station("audio"), PARK, AudioSettings("device"))
    settings = AudioSettings(file=tmp_path / "park.wav")
    with closing(AudioStation(Station("audio"), PARK, settings, hurried)) as audio:
        assert f"goes into {settings.file}, because" in audio.description
        eventually(lambda: audio.step() or settings.file.stat().st_size > 1000)
        monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
        eventually(lambda: audio.step() or "plays on" in audio.description)


def test_a_device_is_chosen_by_part_of_its_name_and_a_wrong_name_lists_them(loudspeaker):
    AudioStation(Station("audio"), PARK, AudioSettings("device", device="OUTPUT")).close()
    with pytest.raises(AudioError, match=r'"Hall" in its name. Known: "System audio output'):
        AudioStation(Station("audio"), PARK, AudioSettings("device", device="Hall"))
