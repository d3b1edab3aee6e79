import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import pytest
import soundfile

from audio_engine import AudioError, AudioSettings
from audio_engine.blocks import BLOCK_FRAMES, RATE_HZ
from audio_engine.outputs import storing
from audio_engine.outputs.files import Recorder, RollingFile
from audio_engine.sdl import Stream, Twins, choose_device
from audio_engine.settings import Wearer
from audio_engine.station import AudioStation
from network_layer import CHARACTER, RIDER, Station
from network_layer.client.voices import is_recorded, record
from park_world import default_park
from tests.audio_engine.hall import in_the_open
from tests.audio_engine.measuring import level_db, note_db, read_wav
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, eventually

PARK = default_park()
PLAYER = """
import sys, time, pathlib
from audio_engine import AudioSettings
from audio_engine.station import AudioStation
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


@pytest.mark.long
def test_the_file_is_a_valid_wav_after_kill_9(tmp_path):
    path = tmp_path / "new folder" / "park.wav"
    with player("file", path) as process:
        try:
            eventually(lambda: path.exists() and path.stat().st_size > 4 * RATE_HZ // 2)
        finally:
            process.kill()
    assert 0 <= path.stat().st_size - 44 - 4 * len(read_wav(path)) <= 4 * BLOCK_FRAMES


def test_a_long_run_keeps_only_its_latest_sound(tmp_path):
    with closing(RollingFile(tmp_path / "park.wav", "stereo", longest_s=2.0)) as file:
        for _ in range(2100):
            file.write(hum())
    seconds = {path.name: len(read_wav(path)) / RATE_HZ for path in tmp_path.iterdir()}
    assert seconds == pytest.approx({"park.previous.wav": 2, "park.wav": 1}, abs=0.1)


def test_a_file_of_six_channels_says_which_is_which(tmp_path):
    with closing(RollingFile(tmp_path / "park.wav", "5.1")) as file:
        file.write(np.tile(np.arange(6, dtype=np.float32) / 10, (BLOCK_FRAMES, 1)))
    assert read_wav(tmp_path / "park.wav")[-1] == pytest.approx(np.arange(6) / 10, abs=1e-4)
    assert "0x60F (L, R, C, LFE, Sl, Sr)" in soundfile.info(tmp_path / "park.wav").extra_info


def test_a_machine_that_slept_does_not_write_out_the_night(tmp_path):
    now = [0.0]
    settings = AudioSettings("file", file=tmp_path / "park.wav")
    with closing(AudioStation(Station("audio"), PARK, settings, lambda: now[0])) as audio:
        now[0] = 40_000.0
        audio.step()
    assert len(read_wav(tmp_path / "park.wav")) <= 2.1 * RATE_HZ


def talking(hall):
    hall.put("Blue", in_the_open())
    hall.talkers.notes_hz = {hall.put("Guest", in_the_open(2), CHARACTER): 500}


def test_a_file_holds_no_voice_until_the_walls_have_said_so_for_a_while(hall):
    talking(hall)
    hall.switch_on()
    hall.run(0.2)
    assert is_recorded(hall.staff)
    assert not hall.hear(1.2).any() and note_db(hall.hear(1), 500) > -30


def test_the_fall_back_file_holds_typed_speech_but_no_voice_and_ends(hall, monkeypatch, caplog):
    monkeypatch.setenv("SDL_AUDIODRIVER", "unplugged")
    monkeypatch.setattr(storing, "FALL_BACK_S", 4.0)
    talking(hall)
    hall.switch_on("auto")
    assert not hall.hear(2.5).any() and not is_recorded(hall.staff)
    hall.talkers.manner = {"reads_text": True}
    assert note_db(hall.hear(0.5), 500) > -30
    hall.run(2)
    assert len(read_wav(hall.path)) / RATE_HZ == pytest.approx(4, abs=0.1)
    assert caplog.text.count("To spare the disk") == 1
    assert hall.audio.description.startswith("There is no sound for now")


def test_a_recording_that_staff_start_is_shown_first_and_alone_holds_voices(hall, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "unplugged")
    talking(hall)
    hall.switch_on("auto")
    folder = hall.path.parent / "recordings"
    record(hall.staff, 3.0)
    hall.run(1.4)
    assert is_recorded(hall.staff) and not folder.exists()
    hall.run(2)
    (recording,) = map(read_wav, folder.iterdir())
    assert 1 < len(recording) / RATE_HZ < 1.6 and note_db(recording, 500) > -30
    assert not is_recorded(hall.staff) and not read_wav(hall.path).any()


def test_recordings_stop_at_their_limit_and_none_is_lost(tmp_path, caplog):
    recorder = Recorder(tmp_path, "stereo", most_bytes=3000)
    for _ in range(3):
        recorder.write(hum())
        recorder.close()
    assert [len(read_wav(path)) for path in tmp_path.iterdir()] == [BLOCK_FRAMES] * 2
    assert "Move some recordings away" in caplog.text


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
        bikes.create(RIDER, "Amber", in_the_open()).result(PATIENCE_S)
        blue = bikes.create(RIDER, "Blue", in_the_open(8.0)).result(PATIENCE_S)
        eventually(lambda: ears.get(blue))
        settings = AudioSettings(
            file=tmp_path / "park.wav", soundscape=False, wearer=Wearer("Amber")
        )
        with closing(AudioStation(ears, PARK, settings)) as audio:
            assert audio.description.startswith("The sound of Amber plays on")
            bikes.change(blue, {"bell_at_s": bikes.park_time()})
            eventually(lambda: audio.step() or np.abs(played()).max(initial=0) > 0.1)
    left_db, right_db = map(level_db, played().T)
    assert left_db > right_db + 12
    assert not (tmp_path / "park.wav").exists()


@pytest.mark.long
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


@pytest.mark.long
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


@pytest.mark.long
def test_a_device_is_chosen_by_part_of_its_name_and_a_wrong_name_lists_them(loudspeaker):
    AudioStation(Station("audio"), PARK, AudioSettings("device", device="OUTPUT")).close()
    with pytest.raises(AudioError, match=r'"Hall" in its name. Known: "System audio output'):
        AudioStation(Station("audio"), PARK, AudioSettings("device", device="Hall"))


def test_one_of_several_alike_is_chosen_by_its_number():
    names = ["HDMI", "USB Headset", "USB Headset (2)", "Card #2"]
    assert [choose_device(names, each) for each in ("usb", "usb #2", "Card #2")] == [1, 2, 3]
    with pytest.raises(AudioError, match='fewer than 3 sound devices have "usb"'):
        choose_device(names, "usb #3")


def test_a_sound_server_that_has_no_card_is_no_device():
    with pytest.raises(AudioError, match="no sound device"):
        choose_device(["Dummy Output"], "Dummy Output")


def test_an_unplugged_headset_does_not_take_its_neighbours_place():
    twins, both = Twins(), ["HDMI", "USB Headset", "USB Headset (2)"]
    twins.check(both, 1)
    with pytest.raises(AudioError, match='one of 2 devices called "USB Headset" is missing'):
        twins.check(both[:2], 1)
    twins.check(both[1:], 0)


def test_a_pair_of_a_cards_channels_plays_while_another_stream_comes_and_goes(
    loudspeaker, monkeypatch
):
    monkeypatch.setenv("SDL_DISKAUDIOFILEIN", "/dev/zero")
    with closing(Stream(None, (4, 3), captures=False, own_width=True)) as pair:
        Stream(None, (1,), captures=True, own_width=False).close()
        pair.write(hum() * np.float32([1, 2]))
        eventually(lambda: not pair.queued_frames)
        assert pair.works
    assert np.fromfile(loudspeaker, np.float32).reshape(-1, 4).max(axis=0).tolist() == [
        0,
        0,
        0.5,
        0.25,
    ]


def test_a_headset_that_is_missing_waits_and_writes_no_file(loudspeaker, tmp_path):
    settings = AudioSettings("device", "Headset", tmp_path / "park.wav", wearer=Wearer("Blue"))
    with closing(AudioStation(Station("audio"), PARK, settings)) as audio:
        assert audio.description.startswith("There is no sound of Blue for now, because no sound")
    assert not settings.file.exists()
