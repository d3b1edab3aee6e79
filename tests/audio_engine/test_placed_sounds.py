"""Makers' files and the park's own pieces."""

import io
import time
from contextlib import closing

import numpy as np
import pytest
import soundfile

from audio_engine.blocks import RATE_HZ
from audio_engine.hearing.places import ParkSounds
from audio_engine.scene import GAIN, Clip
from audio_engine.sounds.decoding import SoundFileError, decode
from audio_engine.sounds.library import Shelf
from audio_engine.sounds.quarantine import decode_apart
from audio_engine.soundscape import Placed
from network_layer import Motion
from network_layer.kinds.racing import FINISHED, RACE, STARTED
from tests.audio_engine.hall import PARK, by_door, in_the_open, tone_file
from tests.audio_engine.measuring import click, left_over_right_db, level_db, note_db, pitch_hz
from tests.network_layer.loopback import eventually


def file_of(samples, rate_hz, format="WAV", **options):
    file = io.BytesIO()
    soundfile.write(file, samples, rate_hz, format=format, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("format", "rate_hz"), [("WAV", 8000), ("OGG", 22_050), ("FLAC", 192_000), ("MP3", 44_100)]
)
def test_each_format_keeps_its_pitch_level_and_length_at_any_rate(format, rate_hz):
    decoded = decode(tone_file(1000, rate_hz, 1, format), loops=True)
    assert pitch_hz(decoded.samples[:, None]) == pytest.approx(1000, abs=0.2)
    assert level_db(decoded.samples) == pytest.approx(20 * np.log10(0.25 / 2**0.5), abs=0.5)
    assert decoded.lasts_s == 1 and len(decoded.samples) == RATE_HZ


def test_a_loop_whose_ends_do_not_meet_is_mended_and_one_whose_ends_do_is_left():
    broken, whole = (decode(tone_file(hz), loops=True).samples for hz in (440.25, 440))
    assert click(np.tile(broken, 2)) < 0.002
    assert np.abs(whole[:40]).max() > 0.24


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"", "not a WAV, OGG, FLAC or MP3"),
        (lambda: file_of(np.zeros(999), 8000, "AIFF"), "not a WAV, OGG, FLAC or MP3"),
        (lambda: tone_file()[:30], "is damaged"),
        (lambda: file_of(np.zeros(0), 8000), "less than 0.02 s"),
        (lambda: file_of(np.zeros(999), 1), "the limits are 1,000 and 384,000"),
        (lambda: file_of(np.zeros((999, 9)), 8000), "9 channels"),
        (lambda: file_of(np.zeros(10**6, np.int16), 1000, "FLAC"), "longer than the limit, 300 s"),
    ],
)
def test_a_file_past_the_limits_is_refused(content, message):
    with pytest.raises(SoundFileError, match=message):
        decode(content(), loops=True)


def test_samples_that_are_no_numbers_do_not_reach_the_mix():
    content = file_of(np.tile([np.nan, np.inf, 1e30, 0], 999), RATE_HZ, subtype="FLOAT")
    assert np.abs(decode(content, loops=True).samples).max() <= 1


def test_a_full_shelf_loads_no_more_until_something_is_out_of_range(caplog):
    shelf = Shelf(lambda name: Clip(0, 2**19, 1.0), most_bytes=2**20)
    eventually(lambda: shelf.get("first", 0.0))
    eventually(lambda: not shelf.get("second", 0.0) and "already take 1 MB" in caplog.text)
    shelf.tidy(40.0)
    eventually(lambda: shelf.get("second", 40.0))
    shelf.close()


def test_a_loop_is_heard_from_its_place_until_it_is_removed_and_a_bad_file_spoils_nothing(
    hall, caplog
):
    hall.put("Blue", in_the_open())
    hall.switch_on()
    hall.place("Noise", b"RIFF, but no more", in_the_open())
    hum = hall.place("Hum", tone_file(3000, 44_100), in_the_open(10, 10), gain_db=-6, range_m=80)
    hall.await_sound()
    assert "is damaged" in caplog.text
    hall.put("Blue", in_the_open(velocity=(0, 0, 9), phase_rad_s=1.0))
    sound = hall.hear(1, after_s=2)
    assert pitch_hz(sound) == pytest.approx(3000, rel=0.002), "It keeps time, so has no Doppler."
    assert note_db(sound, 3000) == pytest.approx(-15 - 6 - 3, abs=2)
    assert left_over_right_db(sound) > 3

    del hall.figures["Hum"]
    hall.staff.delete(hum)
    assert note_db(hall.hear(0.3, after_s=1), 3000) < -45


def test_a_sound_that_is_carried_past_falls_in_pitch(hall):
    hall.put("Blue", in_the_open())
    hall.switch_on()
    hall.place("Siren", tone_file(), in_the_open(0.5, 30), range_m=200)
    hall.await_sound()
    properties = hall.figures["Siren"][3]
    hall.put("Siren", in_the_open(0.5, 30, velocity=(0, 0, -20)), travels=True, **properties)
    coming, going = hall.hear(0.4, after_s=0.6), hall.hear(0.4, after_s=1.2)
    assert pitch_hz(coming) == pytest.approx(1000 * 343 / 323, abs=1.5)
    assert pitch_hz(going) == pytest.approx(1000 * 343 / 363, abs=1.5)


def test_a_sound_that_plays_once_does_so_at_its_time(hall):
    hall.put("Blue", in_the_open())
    hall.switch_on()
    hall.place("Chime", tone_file(), in_the_open(), loops=False, starts_s=1.0)
    properties = hall.figures["Chime"][3]

    def chimes():
        properties["starts_s"] = hall.staff.park_time() + 0.5
        time.sleep(0.05)
        return np.abs(hall.hear(2)[:, 0]) > 0.05

    eventually(lambda: chimes().any())
    assert chimes().nonzero()[0][[0, -1]] / RATE_HZ == pytest.approx([0.5, 1.5], abs=0.03)


def test_a_strangers_file_is_decoded_apart_and_may_be_damaged_or_slow():
    apart = decode_apart(tone_file(rate_hz=44_100), loops=False)
    assert apart.lasts_s == 1 and note_db(apart.samples[:, None], 1000) > -30
    with pytest.raises(SoundFileError, match="is damaged"):
        decode_apart(b"OggS" + bytes(500), loops=True)
    with pytest.raises(SoundFileError, match="takes more than"):
        decode_apart(tone_file(), loops=True, patience_s=0.001)


def test_with_four_riders_apart_only_the_leaders_scenery_is_in_full(hall):
    hall.put("Amber", in_the_open())
    hall.put("Blue", in_the_open(300))
    hall.switch_on()
    hall.place("Here", tone_file(3000), in_the_open(), ambient=True)
    hall.place("There", tone_file(6000), in_the_open(300), ambient=True)
    eventually(lambda: min(note_db(hall.hear(0.2), hz) for hz in (3000, 6000)) > -30)

    def lead_db():
        sound = hall.hear(0.3, after_s=0.7)
        return note_db(sound, 3000) - note_db(sound, 6000)

    assert lead_db() == pytest.approx(10.5, abs=1.5)
    hall.put("Blue", in_the_open(300, velocity=(0, 0, 2), phase_rad_s=1.0))
    assert lead_db() == pytest.approx(-10.5, abs=1.5)


def test_the_velodromes_crowd_swells_in_a_race_and_cheers_its_start_and_finish(hall):
    inside = by_door("velodrome", 5)
    hall.put("Blue", inside)
    hall.switch_on(soundscape=True)

    def sounding(piece):
        scene = hall.audio.scene
        gains = zip(scene.plays, scene.arrivals[:, GAIN], strict=True)
        return sum(gain for play, gain in gains if piece in play.source)

    eventually(lambda: hall.run(0.3) or sounding("crowd") > 0.1)
    hall.run(1.0)
    idle = sounding("crowd")
    assert not sounding("cheer")

    race = {"stage": STARTED, "heat": {"starts_s": hall.staff.park_time()}}
    hall.put("Race", inside, RACE, **race)
    eventually(lambda: hall.run(0.3) or sounding("cheer"))
    hall.run(9.0)
    assert sounding("crowd") > 1.6 * idle and not sounding("cheer")
    hall.put("Race", inside, RACE, entrants=[{"state": FINISHED}], **race)
    hall.run(0.6)
    assert sounding("cheer")


def test_the_parks_own_sound_plays_at_the_cafe(hall):
    hall.put("Blue", Motion(PARK.places["plaza-cafe"].position))
    hall.switch_on(soundscape=True)
    hall.await_sound()
    assert -55 < level_db(hall.hear(1)) < -15


@pytest.mark.parametrize("keeps_all", [True, False])
def test_a_hall_comes_to_hold_the_sounds_that_are_far_away_and_a_headset_does_not(keeps_all):
    made = []

    def clip(samples, rate_hz):
        made.append(len(samples) / rate_hz)
        return Clip(0, len(samples), made[-1])

    far_away = [Placed("clock", "little-house", (0, 0, 0), ("clock.0",), 0.0, 1.0, 5.0)]
    with closing(ParkSounds(far_away, clip, lambda _: 12.0, None, keeps_all=keeps_all)) as sounds:
        for now in range(0, 600, 10):
            assert sounds.sounding([], [], 0.0, now) == []
            time.sleep(0.002)
        eventually(lambda: made or not keeps_all)
    assert made == [pytest.approx(10)] * keeps_all
