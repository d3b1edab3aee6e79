"""Typed text through a simulated hub, to a second station's ears."""

from itertools import groupby

import numpy as np
import pytest

from audio_engine.speech import SpeechSettings, synthesise
from audio_engine.speech.reading import Reading
from audio_engine.voice.codec import Decoder
from character_data import Figure, pack_figure, standard_skeleton
from network_layer.client.voices import mute, say
from network_layer.kinds.voices import READS_TEXT, SAY
from tests.network_layer.loopback import eventually
from tests.network_layer.simulation import SimulatedVenue
from tests.network_layer.talkers import Ears, character


class Hall:
    def __init__(self):
        self.venue = SimulatedVenue()
        self.staff, self.ears = self.venue.station("staff"), Ears(self.venue)
        station = self.venue.station("Hall", "audio")
        self.reading = Reading(station, SpeechSettings(), lambda: self.venue.now)
        self._looks = self.venue.result(
            self.staff.upload(pack_figure(Figure("chef", standard_skeleton(0), ())))
        )

    def chef(self, x):
        figure = character(self.staff, self.venue, x)
        self.venue.result(self.staff.change(figure, {"figure": self._looks}))
        self.venue.advance(0.1)
        return self.staff.get(figure)

    def run(self, seconds):
        for _ in range(round(seconds / 0.02)):
            self.reading.step()
            self.venue.advance(0.02)

    def until(self, condition):
        """Synthesis takes real time."""
        eventually(lambda: condition() or self.run(0.02), 60, every_s=0.005)

    def texts(self):
        """The runs of packets that have no gap in their numbers."""
        runs = groupby(enumerate(self.ears.voices), lambda each: each[1].sequence - each[0])
        return [[voice for _, voice in run] for _, run in runs]


@pytest.fixture
def hall():
    hall = Hall()
    yield hall
    hall.reading.close()


def loudness(sound):
    return sound[: len(sound) // 960 * 960].reshape(-1, 960).std(axis=1)


def test_a_figure_says_its_text_in_its_own_voice_at_the_pace_of_the_clock(hall):
    chef, text = hall.chef(3.0), "The soup is ready, come and get it."
    say(hall.staff, chef, text)
    hall.until(lambda: hall.ears.voices)
    hall.run(1.0)
    assert len(hall.ears.voices) == pytest.approx(51, abs=2)
    hall.run(4.0)

    (packets,), decoder = hall.texts(), Decoder()
    heard = loudness(np.concatenate([decoder.decode(packet.opus) for packet in packets]))
    spoken = loudness(synthesise(text, "chef"))
    assert {(packet.speaker, packet.manner) for packet in packets} == {(chef.id, READS_TEXT)}
    assert 0 < len(heard) - len(spoken) < 5
    assert np.corrcoef(heard[: len(spoken)], spoken)[0, 1] > 0.9


def test_a_figures_texts_take_turns_and_a_flood_is_cut_to_five(hall):
    chef = hall.chef(3.0)
    for text in ["Good afternoon", "...", *["Yes"] * 6]:
        say(hall.staff, chef, text)
    hall.until(lambda: len(hall.texts()) == 5)
    hall.run(7.0)

    texts = hall.texts()
    assert [max(packet.level for packet in text) > 70 for text in texts] == [1, 0, 1, 1, 1]
    assert np.diff([text[0].sequence for text in texts]).min() >= 149  # 3 s, to read each


def test_a_mute_ends_what_a_figure_says_and_what_it_had_waiting(hall):
    chef = hall.chef(3.0)
    for text in ("This is going to take a good long while to say.", "And so on."):
        say(hall.staff, chef, text)
    hall.until(lambda: hall.ears.voices)
    mute(hall.staff, chef)
    hall.run(0.2)
    mute(hall.staff, chef, muted=False)
    hall.ears.heard()
    hall.run(7.0)

    assert not hall.ears.heard()


def test_nothing_is_synthesised_for_a_far_figure_or_a_malformed_event(hall, cache):
    near, far = hall.chef(3.0), hall.chef(200.0)
    say(hall.staff, far, "Anybody?")
    for details in ({}, {"figure": near.id, "text": 7}, {"figure": "nobody", "text": "Hello"}):
        hall.staff.announce(SAY, details)
    say(hall.staff, near, "Here")
    hall.until(lambda: hall.ears.voices)

    assert hall.ears.heard() == {near.id} and len(list(cache.iterdir())) == 1


def test_with_no_synthesiser_the_station_carries_on_and_says_so(hall, monkeypatch, caplog):
    monkeypatch.setenv("PATH", "")
    say(hall.staff, hall.chef(3.0), "Hello")
    hall.until(lambda: hall.ears.voices)

    assert "espeak-ng cannot be run" in caplog.text and hall.ears.voices[0].level == 0
