import math
from dataclasses import replace

import numpy as np
import pytest
from scipy import signal

from audio_engine.blocks import BLOCK_S, RATE_HZ
from audio_engine.mixer import Mixer
from audio_engine.scene import Listener, Scene, Source
from park_world import Surface
from tests.audio_engine.measuring import band, level_db

BIKE = Source("id", "Blue", (0.0, 0.0, 5.0), speed_m_s=7.0)
STANDING = replace(BIKE, speed_m_s=0.0)
AT_ORIGIN = Listener()


def play(mixer, sources, seconds, rung=(), listener=AT_ORIGIN):
    scene = Scene(listener, tuple(sources))
    blocks = range(round(seconds / BLOCK_S))
    return np.concatenate([mixer.render(scene, () if n else rung) for n in blocks])


def steady(listener=AT_ORIGIN, volume=1.0, **changes):
    return play(Mixer(volume), [replace(BIKE, **changes)], 2.5, listener=listener)[RATE_HZ // 2 :]


def spectrum(sound):
    return signal.welch(sound[:, 0], RATE_HZ, nperseg=4096)


def centre_hz(sound):
    hz, power = spectrum(sound)
    return np.average(hz, weights=power)


def test_a_standing_bike_is_silent_and_so_is_one_that_has_stopped():
    mixer = Mixer(1.0)
    assert not play(mixer, [replace(STANDING, coasting=True)], 0.5).any()
    assert play(mixer, [BIKE], 0.5).any()
    assert not play(mixer, [STANDING], 2)[-RATE_HZ // 2 :].any()


def test_tyres_grow_louder_and_higher_with_speed():
    sounds = [steady(speed_m_s=speed_m_s) for speed_m_s in (1.5, 3, 6, 12)]
    assert min(np.diff([level_db(sound) for sound in sounds])) > 3
    assert min(np.diff([centre_hz(sound) for sound in sounds])) > 0


@pytest.mark.parametrize("surface", Surface)
def test_tyres_are_soft_enough_for_a_whole_day(surface):
    sound = steady(surface=surface)
    assert -33 < level_db(sound) < -25
    assert level_db(band(sound, 4000, 20_000)) < level_db(sound) - 25


def test_gravel_crunches_where_paving_only_hums():
    gravel, paving = (band(steady(surface=s), 2000, 4000) for s in (Surface.PATH, Surface.PAVING))
    assert level_db(gravel) > level_db(paving) + 8


def test_a_coasting_bike_ticks_faster_when_it_rolls_faster():
    def ticks(speed_m_s):
        added = steady(speed_m_s=speed_m_s, coasting=True) - steady(speed_m_s=speed_m_s)
        return len(signal.find_peaks(added[:, 0], height=0.01, distance=400)[0])

    assert ticks(3) > 10
    assert ticks(6) == pytest.approx(2 * ticks(3), abs=2)


def test_twice_as_far_is_six_decibels_quieter_and_far_away_is_silent():
    levels_db = [level_db(steady(position=(0, 0, metres))) for metres in (10, 20, 40)]
    assert np.diff(levels_db) == pytest.approx(-6.02, abs=0.05)
    assert not steady(position=(0, 0, 200)).any()


def test_half_the_volume_is_six_decibels_quieter():
    assert level_db(steady(volume=0.5)) - level_db(steady()) == pytest.approx(-6.02, abs=0.05)


@pytest.mark.parametrize(
    ("heading_rad", "position", "side"),
    [
        (0, (5, 0, 0), "left"),
        (0, (-5, 0, 0), "right"),
        (math.pi, (5, 0, 0), "right"),
        (math.pi / 2, (0, 0, -5), "left"),
        (math.pi / 2, (0, 0, 5), "right"),
    ],
)
def test_a_bike_is_heard_from_its_own_side_and_as_loud_as_from_ahead(heading_rad, position, side):
    sound = steady(Listener(heading_rad=heading_rad), position=position)
    left_db, right_db = map(level_db, sound.T)
    assert (left_db - right_db) * (1 if side == "left" else -1) > 12
    assert level_db(sound) == pytest.approx(level_db(steady()), abs=0.1)


def test_the_bell_has_a_domes_partials_and_the_high_ones_die_first():
    sound = play(Mixer(1.0), [STANDING], 3.5, rung=["id"])
    hz, power = spectrum(sound)
    partials_hz = hz[signal.find_peaks(power, height=power.max() / 1e3, distance=20)[0]]
    assert len(partials_hz) >= 3 and 1500 < partials_hz[0] < 2700
    assert all(abs(ratio - round(ratio)) > 0.15 for ratio in partials_hz[1:] / partials_hz[0])

    def fall_db(partial_hz):
        alone = band(sound, partial_hz - 150, partial_hz + 150)
        early, late = (alone[round(at * RATE_HZ) :][: RATE_HZ // 5] for at in (0.2, 0.7))
        return level_db(early) - level_db(late)

    assert 5 < fall_db(partials_hz[0]) < fall_db(partials_hz[1]) < fall_db(partials_hz[2])
    assert level_db(sound[: RATE_HZ // 2]) > level_db(steady()) + 6
    assert not sound[3 * RATE_HZ :].any()


def test_nothing_clicks_when_bikes_appear_jump_change_ground_stop_or_vanish():
    mixer = Mixer(1.0)
    scenes = [
        [BIKE],
        [replace(BIKE, position=(5, 0, 0))],
        [replace(BIKE, position=(-80, 0, 0))],
        [replace(BIKE, surface=Surface.PAVING)],
        [STANDING],
        [replace(BIKE, surface=Surface.GRASS)],
        [],
    ]
    sound = np.concatenate([play(mixer, sources, 0.4) for sources in scenes * 3])
    # A step has energy at every frequency, and tyres have next to none up here.
    hiss = np.abs(band(sound, 12_000, 20_000)).max()
    faint_click = np.abs(band(np.repeat([0, 0.003], 500), 12_000, 20_000)).max()
    assert hiss < faint_click


def test_a_bell_whose_rider_vanishes_fades_without_a_click():
    mixer = Mixer(1.0)
    sound = np.concatenate([play(mixer, [STANDING], 0.3, ["id"]), play(mixer, [], 1)])
    assert np.abs(band(sound, 100, 800)[RATE_HZ // 4 :]).max() < 1e-4
    assert not sound[-RATE_HZ // 4 :].any()


def test_twelve_bells_at_once_are_turned_down_and_not_clipped():
    crowd = [replace(STANDING, id=str(n)) for n in range(12)]
    sound = play(Mixer(1.0), crowd, 1, rung=[source.id for source in crowd])
    one = play(Mixer(1.0), [STANDING], 1, rung=["id"])
    assert 0.8 < np.abs(sound).max() <= 0.891
    audible = np.abs(one[:, 0]) > 1e-3
    gains = sound[audible, 0] / one[audible, 0]
    assert np.abs(np.diff(gains)).max() < 0.01 * gains.max()
