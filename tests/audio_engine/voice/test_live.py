"""Whole stations on real hubs, with a simulated clock and network."""

import numpy as np
import pytest
import soundfile

from audio_engine.blocks import BLOCK_FRAMES, BLOCK_S, RATE_HZ
from audio_engine.settings import AudioSettings, MicrophoneSettings, Wearer
from audio_engine.voice.codec import Encoder
from audio_engine.voice.live import LiveVoice
from network_layer import RIDER
from network_layer.client.voices import mute, open_voice, talking_venues
from network_layer.kinds.riding import FREE, RIDING
from network_layer.kinds.sounds import LISTENER
from network_layer.kinds.venues import HALL, NOWHERE
from network_layer.kinds.voices import DESK, MICROPHONE, READS_TEXT, Microphone
from network_layer.wire.messages import Speak
from tests.audio_engine.voice.acoustics import between, db, hiss, likeness, rest, speech
from tests.network_layer.simulated_relay import SimulatedPark
from tests.network_layer.simulation import SimulatedVenue, Weather
from tests.network_layer.talkers import at, character, rider

BIKE, TABLET = Wearer("Bike"), Wearer("Ada", is_operator=True)


@pytest.fixture
def talk(tmp_path):
    soundfile.write(tmp_path / "talk.wav", speech(6), RATE_HZ)
    return tmp_path / "talk.wav"


class Ears:
    """An audio station with the plainest of mixers."""

    def __init__(self, venue, *microphones, wearer=None, weather=None):
        self.venue, self.station = venue, venue.station("Sound", "audio", weather=weather)
        venue.result(self.station.create(LISTENER, "Ears", at(0.0)))
        venue.advance(0.3)
        settings = AudioSettings(wearer=wearer, microphones=microphones)
        self.voice = LiveVoice(self.station, settings, lambda: venue.now)
        self.blocks, self.utterances = [], []
        self._run()

    @property
    def microphone(self):
        (thing,) = (t for t in self.station.objects(MICROPHONE) if t.owner == self.station.id)
        assert thing.motion.parent.name == HALL
        return Microphone.of(thing)

    def speakers(self, seconds=0.6):
        """Whom it plays, once what was under way has ended."""
        self.venue.advance(0.4)
        self.utterances.clear()
        self.venue.advance(seconds)
        return {each.speaker for each in self.utterances}

    def _run(self):
        self.voice.step()
        utterances = self.voice.next_blocks()
        self.utterances += utterances
        self.blocks.append(sum((each.samples for each in utterances), rest(BLOCK_S)))
        self.voice.played(np.stack([self.blocks[-1] / 2] * 6, axis=1))
        self.venue.at(self.venue.now + BLOCK_S, self._run)


def change(venue, object_id, **properties):
    owner = next(s for s in venue.links if (t := s.get(object_id)) and t.owner == s.id)
    venue.result(owner.change(object_id, properties))


def test_a_rider_is_heard_in_headsets_but_neither_in_the_hall_nor_in_their_own(talk):
    venue = SimulatedVenue()
    figure, hall, other = rider(venue, 1.0), Ears(venue), Ears(venue, wearer=Wearer("Other"))
    own = Ears(venue, MicrophoneSettings(BIKE, file=talk), wearer=BIKE)
    other.blocks.clear()

    assert other.speakers(2) == {figure}

    assert not hall.utterances
    assert not own.utterances
    assert own.microphone == Microphone(figure, live=True, speaking=True)
    score, delay_s = likeness(speech(1.8), np.concatenate(other.blocks))
    assert score > 0.9
    assert delay_s <= 0.09  # which leaves 60 ms for the devices


def test_a_microphone_is_live_only_during_a_visit_that_is_not_muted(talk):
    venue = SimulatedVenue()
    figure, staff = rider(venue, 1.0, stage=FREE), venue.station("Staff")
    hall, other = Ears(venue, MicrophoneSettings(BIKE, file=talk)), Ears(venue, wearer=TABLET)
    assert (other.speakers(), hall.microphone) == (set(), Microphone())

    change(venue, figure, stage=RIDING, began_s=5.0)
    assert other.speakers() == {figure}

    venue.result(mute(staff, staff.get(figure)))
    assert (other.speakers(), hall.microphone) == (set(), Microphone(figure))

    change(venue, figure, began_s=9.0)
    assert other.speakers() == {figure}
    assert hall.microphone.live


def test_push_to_talk_follows_the_talk_button(talk):
    venue = SimulatedVenue()
    figure, other = rider(venue, 1.0), Ears(venue, wearer=TABLET)
    hall = Ears(venue, MicrophoneSettings(BIKE, file=talk, push_to_talk=True))
    for talking in (False, True, False):
        change(venue, figure, talking=talking)
        assert other.speakers() == ({figure} if talking else set())
        assert hall.microphone == Microphone(figure, talking, talking, push_to_talk=True)


def test_an_operator_speaks_through_the_held_figure_or_announces(talk):
    venue = SimulatedVenue()
    tablet, hall = venue.station("Ada"), Ears(venue)
    near, far = character(tablet, venue, 2.0), character(tablet, venue, 300.0)
    desk = venue.result(tablet.create(DESK, "Ada", NOWHERE))
    own = Ears(venue, MicrophoneSettings(TABLET, file=talk, push_to_talk=True), wearer=TABLET)

    change(venue, desk, figure=near)
    assert hall.speakers() == set()
    change(venue, desk, talks=True)
    assert hall.speakers() == {near}
    change(venue, desk, figure=far)
    assert hall.speakers() == set()
    change(venue, desk, figure="", talks=False, announces=True)
    assert hall.speakers()
    assert {(u.announces, u.reads_text) for u in hall.utterances} == {(True, False)}
    assert own.microphone.live
    assert not own.utterances


def test_an_operator_without_headphones_is_not_ducked_by_their_own_voice_in_the_hall(talk):
    venue = SimulatedVenue()
    venue.result(venue.station("Ada").create(DESK, "Ada", NOWHERE, {"announces": True}))
    hall = Ears(venue, MicrophoneSettings(TABLET, file=talk, push_to_talk=True))
    venue.advance(4.6)

    heard = np.concatenate(hall.blocks)
    assert likeness(speech(4), heard)[0] > 0.8
    assert db(between(heard, 0, 4)) > -28


def test_typed_text_is_played_by_the_station_that_read_it_and_is_marked():
    venue = SimulatedVenue()
    figure, hall, encoder = rider(venue, 1.0), Ears(venue), Encoder()
    for number, frame in enumerate(speech(0.2).reshape(-1, 2 * BLOCK_FRAMES)):
        hall.station.speak(Speak(figure, number, 70, encoder.encode(frame), READS_TEXT))
        venue.advance(0.02)
    assert {(u.speaker, u.reads_text) for u in hall.utterances} == {(figure, True)}


def test_a_voice_is_back_after_the_hub_restarts(talk):
    venue = SimulatedVenue()
    figure, other = rider(venue, 1.0), Ears(venue, wearer=TABLET)
    hall = Ears(venue, MicrophoneSettings(BIKE, file=talk))
    venue.advance(0.5)
    venue.restart_hub()
    venue.advance(1.0)
    assert other.speakers() == {figure}
    assert hall.microphone.live


@pytest.mark.parametrize(
    ("content", "channel", "cause"),
    [
        (None, None, "there is no such file"),
        (b"RIFF", None, "it is not a sound file"),
        (rest(0), None, "it holds no sound"),
        (hiss(0.1), 2, "it has no channel 2"),
    ],
    ids=["missing", "broken", "empty", "mono"],
)
def test_a_file_that_cannot_be_played_is_the_microphone_s_problem(
    tmp_path, content, channel, cause
):
    venue, path = SimulatedVenue(), tmp_path / "talk.wav"
    if isinstance(content, bytes):
        path.write_bytes(content)
    elif content is not None:
        soundfile.write(path, content, RATE_HZ)
    rider(venue, 1.0)
    hall = Ears(venue, MicrophoneSettings(BIKE, channel=channel, file=path))
    venue.advance(0.2)
    assert hall.microphone.problem.startswith(f"cannot play {path}: {cause}")
    assert not hall.microphone.live


def test_speech_reaches_another_venue_at_10_per_cent_loss_with_40_ms_of_jitter(talk):
    park = SimulatedPark(link=Weather(delay_s=0.02, jitter_s=0.04))
    leeds, lyon = park.venue("leeds"), park.venue("lyon")
    figure = rider(leeds, 1.0, stage=FREE)
    namesake = lyon.station("Bike", "bike")
    park.result(namesake.create(RIDER, "Bike", at(3.0)))
    Ears(leeds, MicrophoneSettings(BIKE, file=talk), weather=Weather(loss=0.1, jitter_s=0.04))
    hall, staff = Ears(lyon), [venue.station("Staff") for venue in (leeds, lyon)]
    for each, partner in zip(staff, ("lyon", "leeds"), strict=True):
        park.result(open_voice(each, partner, 60))
    park.until(lambda: all(map(talking_venues, staff)))
    assert not hall.utterances

    change(leeds, figure, stage=RIDING)
    hall.blocks.clear()
    park.advance(6.6)

    heard = np.concatenate(hall.blocks)
    assert {each.speaker for each in hall.utterances} == {figure}
    for start_s in (1, 3, 5):
        said = between(speech(6), start_s, start_s + 1)
        assert likeness(said, between(heard, start_s))[0] > 0.8
    assert db(between(heard, 1, 6)) == pytest.approx(-24, abs=3)
