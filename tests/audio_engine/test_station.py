"""What a whole audio station plays of a venue's riders, characters and voices."""

import math

import numpy as np
import pytest
from scipy import signal

from audio_engine import AudioError, AudioSettings
from audio_engine.blocks import RATE_HZ
from audio_engine.settings import Wearer
from network_layer import CHARACTER, Motion, Parent
from network_layer.kinds.racing import PACER
from network_layer.kinds.sounds import LISTENER, doors_of
from network_layer.kinds.venues import HALL
from network_layer.kinds.voices import DESK
from tests.audio_engine.hall import by_door, in_the_open
from tests.audio_engine.measuring import (
    band,
    click,
    left_over_right_db,
    level_db,
    note_db,
    read_wav,
)


def pedalling(speed_m_s, x=0.0, cranks_rad_s=6.0):
    return in_the_open(x, velocity=(0, 0, speed_m_s), phase_rad_s=cranks_rad_s)


def test_an_empty_park_is_silence_written_in_real_time(hall):
    hall.switch_on()
    hall.run(3)
    sound = read_wav(hall.path)
    assert len(sound) / RATE_HZ == pytest.approx(3, abs=0.02) and not sound.any()
    assert hall.audio.description == f"The sound goes into {hall.path}."


def test_tyres_grow_louder_and_higher_with_speed_and_are_silent_at_rest(hall):
    hall.switch_on()
    levels_db, centres_hz = [], []
    for speed_m_s in (1.5, 4, 11):
        hall.put("Blue", pedalling(speed_m_s))
        sound = hall.hear(1, after_s=0.4)
        hz, power = signal.welch(sound[:, 0], RATE_HZ, nperseg=4096)
        levels_db.append(level_db(sound))
        centres_hz.append(np.average(hz, weights=power))
    assert min(np.diff(levels_db)) > 4 and min(np.diff(centres_hz)) > 0
    assert abs(left_over_right_db(sound)) < 0.5
    hall.put("Blue", pedalling(0))
    assert not hall.hear(0.2, after_s=1.5).any()


def test_a_coasting_bike_ticks_nine_times_for_each_turn_of_its_wheel(hall):
    hall.switch_on()
    for speed_m_s, cranks_rad_s, ticks in ((2.1, 0, 9), (4.2, 0, 18), (4.2, 6, 0)):
        hall.put("Blue", pedalling(speed_m_s, cranks_rad_s=cranks_rad_s))
        high = band(hall.hear(1, after_s=0.5)[:, 0], 2800, 3600)
        peaks, _ = signal.find_peaks(high, height=0.008, distance=1000)
        assert len(peaks) == pytest.approx(ticks, abs=1)


def test_a_walker_is_heard_step_by_step_from_their_side(hall):
    hall.put("Blue", in_the_open())
    hall.switch_on()
    hall.put("Guide", in_the_open(-4, velocity=(0, 0, 1.3)), CHARACTER)
    sound = hall.hear(3.2, after_s=0.3)
    steps, _ = signal.find_peaks(np.abs(sound[:, 1]), height=0.015, distance=RATE_HZ // 3)
    assert 5 <= len(steps) <= 7 and left_over_right_db(sound) < -6


def test_a_bell_has_a_domes_partials_and_ends(hall):
    hall.put("Blue", in_the_open())
    hall.switch_on()
    hall.ring("Blue")
    sound = hall.hear(3.5)
    hz, power = signal.welch(sound[:, 0], RATE_HZ, nperseg=4096)
    partials_hz = hz[signal.find_peaks(power, height=power.max() / 1e3, distance=20)[0]]
    assert len(partials_hz) >= 3 and 1500 < partials_hz[0] < 2700
    assert all(abs(ratio - round(ratio)) > 0.15 for ratio in partials_hz[1:] / partials_hz[0])
    assert not sound[-RATE_HZ // 4 :].any()


def test_a_ring_from_before_we_joined_or_while_we_were_cut_off_is_not_played(hall):
    hall.put("Blue", in_the_open())
    hall.ring("Blue")
    hall.run(0.2)
    hall.switch_on()
    assert not hall.hear(1).any()

    hall.venue.links[hall.ears].cut()
    hall.ring("Blue")
    while hall.ears.online:
        hall.run(0.1)
    hall.venue.links[hall.ears].mend()
    assert not hall.hear(3).any() and hall.ears.online

    hall.ring("Blue")
    assert level_db(hall.hear(0.5)) > -25


def test_tyres_fall_silent_while_the_hub_is_away(hall):
    hall.switch_on()
    hall.put("Blue", pedalling(6))
    hall.venue.links[hall.ears].cut()
    while hall.ears.online:
        hall.run(0.1)
    assert not hall.hear(0.2, after_s=1.5).any()


def test_closing_fades_out(hall):
    hall.switch_on()
    hall.put("Blue", pedalling(6))
    assert level_db(hall.hear(1)) > -42
    hall.audio.close()
    assert np.abs(read_wav(hall.path)[-4:]).max() < 1e-3


def test_a_free_bike_and_a_ghost_make_no_sound(hall):
    hall.put("Blue", in_the_open())
    hall.put("Amber", pedalling(5), stage="free")
    hall.put("Ghost", pedalling(5), PACER, ghost=True)
    hall.switch_on()
    assert not hall.hear(0.5).any()
    hall.put("Ghost", pedalling(5), PACER, ghost=False)
    assert hall.hear(0.5).any()


def test_a_voice_comes_from_its_figure_clear_beside_the_rider_and_gone_past_earshot(hall):
    hall.put("Blue", in_the_open())
    hall.switch_on()
    hall.talkers.notes_hz = {hall.put("Guest", in_the_open(2), CHARACTER): 500}
    beside = hall.hear(0.3, after_s=2)
    assert note_db(beside, 500) > -23 and left_over_right_db(beside) > 4
    hall.put("Guest", in_the_open(-16), CHARACTER)
    far = hall.hear(0.3, after_s=0.6)
    assert note_db(far, 500) == pytest.approx(note_db(beside, 500) - 8.5, abs=2)
    assert left_over_right_db(far) < -10
    hall.put("Guest", in_the_open(31), CHARACTER)
    assert not hall.hear(0.2, after_s=1.5).any()
    assert click(read_wav(hall.path)) < 0.002


def test_an_announcement_comes_from_all_round_and_the_park_gives_way(hall):
    hall.put("Blue", pedalling(7))
    hall.switch_on(layout="4.0")
    park_db = note_db(hall.hear(1, after_s=1), 200)
    hall.talkers.notes_hz, hall.talkers.manner = {"a microphone": 6000}, {"announces": True}
    during = hall.hear(1, after_s=0.4)
    assert np.ptp([level_db(each) for each in band(during, 5000, 7000).T]) < 0.5
    assert note_db(during, 200) < park_db - 10 and note_db(during, 6000) > -23
    hall.talkers.notes_hz = {}
    assert note_db(hall.hear(1, after_s=1), 200) == pytest.approx(park_db, abs=3)


def test_the_hall_hears_who_talks_to_any_of_its_riders_and_tells_the_hub_where_they_are(hall):
    places = [in_the_open(), in_the_open(600), by_door("museum", 6), by_door("lodge", 3)]
    notes_hz = (300, 600, 1200, 2400)
    for place, hz in zip(places, notes_hz, strict=True):
        hall.put(f"Rider {hz}", place)
        hall.talkers.notes_hz[hall.put(f"Guest {hz}", place, CHARACTER)] = hz
    hall.switch_on()
    sound = hall.hear(0.3, after_s=2)
    assert min(note_db(sound, hz) for hz in notes_hz) > -24

    listeners = {each.motion.parent.name: each for each in hall.staff.objects(LISTENER)}
    assert len(hall.staff.objects(LISTENER)) == 4
    ((locale, x, z, way_m),) = doors_of(listeners["museum"])
    assert locale == "park" and 3 <= way_m <= 6
    assert math.dist((x, z), by_door("museum", -0.1).position[::2]) < 1

    hall.put("Rider 600", places[1], stage="free")
    assert note_db(hall.hear(0.3, after_s=1), 600) < -70
    assert len(hall.staff.objects(LISTENER)) == 3


@pytest.mark.parametrize("wearer", [Wearer("Blue"), Wearer("Desk", is_operator=True)])
def test_a_headset_hears_from_its_own_rider_or_from_the_figure_that_is_held(hall, wearer):
    hall.put("Amber", in_the_open())
    figures = {"Blue": hall.put("Blue", in_the_open(100))}
    figures["Desk"] = hall.put("Guide", in_the_open(200), CHARACTER)
    hall.put("Desk", Motion(parent=Parent(HALL)), DESK, figure=figures["Desk"])
    notes_hz = {"Amber": 1000, "Blue": 2000, "Desk": 4000}
    for number, hz in enumerate(notes_hz.values()):
        hall.talkers.notes_hz[hall.put(str(hz), in_the_open(100 * number + 2), CHARACTER)] = hz
    hall.switch_on(layout="headphones", wearer=wearer)
    sound = hall.hear(0.3, after_s=2)
    assert [name for name, hz in notes_hz.items() if note_db(sound, hz) > -60] == [wearer.name]
    assert left_over_right_db(sound) > 4


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"output": "wav"}, "Known: auto, device, file"),
        ({"layout": "9.1"}, "Known: stereo, 4.0"),
        ({"volume": math.nan}, "from 0 to 1"),
    ],
)
def test_a_bad_setting_is_named(fields, message):
    with pytest.raises(AudioError, match=message):
        AudioSettings(**fields)
