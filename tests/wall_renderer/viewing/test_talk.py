"""Mouths, captions, and the signs that say who can hear, on a simulated hub."""

import math

import numpy as np
import pytest

from network_layer import Motion
from network_layer.client.voices import mute, open_voice, say
from network_layer.kinds.riding import FREE
from network_layer.kinds.sounds import LISTENER, SOUND
from network_layer.kinds.venues import CHAT, NOWHERE
from network_layer.kinds.voices import ANNOUNCES, DESK, MICROPHONE, READS_TEXT, TALKS, Microphone
from network_layer.wire.messages import Speak
from tests.network_layer.simulated_relay import SimulatedPark
from tests.park_world.yard import LEVEL_M
from tests.wall_renderer.viewing.hall import Hall
from wall_renderer.signs.bubbles import PAPER, Tail
from wall_renderer.signs.panels import Icon, Panel
from wall_renderer.signs.plaques import Swatch
from wall_renderer.signs.plates import Tag

LONG = " ".join(f"word{letter}{other}" for letter in "abcd" for other in "abcdefghij")


class Chat(Hall):
    """A rider, with the guide ahead of them."""

    def __init__(self, **settings):
        super().__init__(**settings)
        self.own = self.rider(1, at=(40.0, LEVEL_M, 40.0))
        self.guide = self.character("Guide", (42.0, LEVEL_M, 46.0), math.pi)
        self.sound = self.venue.station("Sound", "audio")
        self.after(2)

    def add(self, kind, name, motion=NOWHERE, **properties):
        return self.venue.result(self.sound.create(kind, name, motion, properties))

    def say(self, text, figure=None):
        say(self.operator, self.operator.get(figure or self.guide), text)

    def voice(self, seconds, level=80, manner=TALKS, figure=None):
        for frame in range(round(seconds / 0.02)):
            sequence = round(self.venue.now / 0.02) % 2**16
            self.sound.speak(Speak(figure or self.guide, sequence, level, b"x", manner))
            self.venue.advance(0.02)
            if frame % 5 == 4:
                self.look()

    def jaw_rad(self):
        """The guide's, against the skull."""
        reading = self.look()
        posed = reading.scene.bodies.posed(list(reading.objects).index(self.guide))
        index = posed.model.figure.skeleton.index
        skull, jaw = (posed.matrices[index[j], :, :3] for j in ("skullbase", "temporomandibular"))
        return math.asin((skull.T @ jaw)[2, 1])

    def labels(self, kind):
        return [label for label in self.look().scene.labels if isinstance(label.sign, kind)]

    def bubbles(self):
        return [label for label in self.labels(Panel) if label.sign.fill == PAPER]

    def captions(self, seconds):
        if seconds:
            self.after(seconds)
        return [label.sign.text.replace("\n", " ") for label in self.bubbles()]

    def lit(self):
        return [label.sign.text for label in self.labels(Tag) if label.sign.lit]


@pytest.fixture
def chat():
    chat = Chat()
    yield chat
    chat.watcher.close()


def test_a_mouth_follows_the_level_of_its_voice_and_the_name_lights_meanwhile(chat):
    chat.dressed()
    opened_rad = []
    for level in (80, 70, 20):
        chat.voice(0.3, level)
        opened_rad.append(chat.jaw_rad())

    assert opened_rad[0] > 0.15 > opened_rad[1] > 0.03 > 0.005 > opened_rad[2]
    assert chat.lit() == ["Guide"]
    chat.voice(0.3)
    chat.after(1.5)
    assert chat.lit() == [] and chat.jaw_rad() == pytest.approx(0, abs=1e-5)


def test_with_no_sound_a_text_shows_at_once_over_its_speaker_whose_mouth_moves(chat):
    chat.dressed()
    chat.say("Follow me to the lake")
    opened_rad = [chat.jaw_rad() for _ in chat.readings(1.0, 0.05)]

    assert chat.captions(0) == ["Follow me to the lake"] and chat.lit() == ["Guide"]
    assert np.sum(np.diff(np.array(opened_rad) > 0.06)) >= 5
    (tail,), (x, y) = chat.labels(Tail), chat.look().objects[chat.guide].joint_pixels["skullbase"]
    assert tail.at[0] == pytest.approx(x, abs=8) and 10 < y - tail.at[1] < 70
    assert chat.captions(1.5) and not chat.captions(1.0)


def test_captions_keep_in_step_with_the_voice_that_reads_them(chat):
    chat.add(LISTENER, "Hall", Motion((40.0, LEVEL_M, 40.0)))
    chat.say("First")
    chat.say("Second")
    assert chat.captions(2) == ["• • •"]
    chat.voice(5.0, manner=READS_TEXT)
    assert chat.captions(0.75) == ["First"]
    chat.voice(0.2, manner=READS_TEXT)
    assert chat.captions(0) == chat.captions(2) == ["Second"]
    assert chat.captions(1.5) == []


def test_a_text_whose_voice_never_comes_is_shown_all_the_same(chat):
    chat.add(LISTENER, "Hall", Motion((40.0, LEVEL_M, 40.0)))
    chat.say("Hello")
    assert chat.captions(6) == ["Hello"]


@pytest.mark.parametrize(
    "text", [LONG, "公園へようこそ。" * 9, "x" * 120, "שלום לכולם " * 9], ids=len
)
def test_all_of_a_long_text_is_shown_in_turn_within_a_narrow_pane(text):
    chat, lines = Chat(size=(320, 720)), []
    chat.say(text)
    for _ in chat.readings(24, 1.0):
        for bubble in chat.bubbles():
            (x, y), (width, height) = bubble.at, bubble.sign.size_px(bubble.unit_px)
            assert width / 2 <= x <= 320 - width / 2 and height <= y <= 720
            assert all(row[0].size_px(bubble.unit_px)[0] < width for row in bubble.sign.rows)
            lines += bubble.sign.text.splitlines()

    assert set(" ".join(lines).replace(" ", "")) == set(text.replace(" ", ""))
    assert text.startswith(lines[0]) and text.strip().endswith(lines[-1])
    assert text != LONG or set(" ".join(lines).split()) == set(LONG.split())
    assert not any(line.startswith("。") for line in lines)


def test_one_who_is_behind_is_captioned_by_name_and_one_out_of_earshot_is_not(chat):
    behind = chat.character("Chef", (40.0, LEVEL_M, 28.0))
    far = chat.character("Far", (40.0, LEVEL_M, 90.0))
    chat.after(0.5)
    chat.say("Wait for me", behind)
    chat.say("Anybody?", far)

    assert chat.captions(0.5) == ["Wait for me"] and chat.lit() == ["Chef"]
    assert not chat.labels(Tail)


def test_a_muted_figure_has_no_caption(chat):
    chat.say("Something rude")
    assert chat.captions(0.5)
    mute(chat.operator, chat.operator.get(chat.guide))
    chat.say("And more")
    assert chat.captions(0.5) == [] == chat.lit()


def test_a_bikes_pane_shows_the_state_of_its_microphone(chat):
    def icons(seconds):
        chat.after(seconds)
        return [x.sign.name for x in chat.labels(Icon) if x.at[0] < 200]

    assert icons(0.5) == []
    microphone = chat.add(MICROPHONE, "Bike 1", figure=chat.own, push_to_talk=True)
    assert icons(0.5) == ["push_to_talk"]
    chat.sound.change(microphone, {"live": True})
    assert icons(0.5) == ["microphone"] and chat.says(0.25) == []
    chat.voice(0.2, figure=chat.own)
    assert icons(0.25) == ["microphone_speaking"]
    mute(chat.operator, chat.operator.get(chat.own))
    assert icons(0.5) == ["microphone_off"]


def test_live_microphones_with_no_pane_and_announcements_show_across_the_top():
    chat = Chat(bikes=(1,))
    chat.add(MICROPHONE, "Bike 2", **Microphone(chat.rider(2), live=True).properties())
    chat.add(MICROPHONE, "Bike 3", figure=chat.rider(3))
    chat.add(MICROPHONE, "Tablet 1", figure=chat.guide, live=True)
    assert chat.says(0.5) == ["[microphone] 2 [headset]"]
    chat.voice(0.2, manner=ANNOUNCES, figure="desk")
    assert "[megaphone]" in chat.says(0.25) and "[megaphone]" not in chat.says(2)


def test_a_city_that_hears_and_records_the_hall_shows_with_nobody_riding():
    park = SimulatedPark()
    oslo, lima = Hall(venue=park.venue("oslo")), Chat(venue=park.venue("lima"))
    oslo.rider(1, stage=FREE)
    lima.add(LISTENER, "Hall", Motion(), records=True)
    open_voice(oslo.operator, "lima", 8.0)
    assert oslo.says(2) == []
    open_voice(lima.operator, "oslo", 600.0)
    assert oslo.says(3) == ["[lamp] [microphone] REC", "[microphone] [both_ways] [globe] Lima"]
    reds = [x for x in oslo.look().scene.labels if isinstance(x.sign, Swatch)][-4:]
    assert [max(x.stretch) for x in reds] == [1280, 1280, 720, 720]
    assert oslo.says(4) == [] and "[lamp] [microphone] REC" in lima.says(0.5)


def test_the_objects_of_sound_are_never_drawn(chat):
    here = Motion((40.0, LEVEL_M, 44.0))
    for kind in (LISTENER, MICROPHONE, SOUND, DESK):
        chat.venue.result(chat.operator.create(kind, kind, here))

    assert set(chat.after(1).objects) == {chat.own, chat.guide}
    assert [label.sign.text for label in chat.labels(Tag)] == ["Guide"]


@pytest.mark.parametrize(("looks_away", "shown"), [(False, 2), (True, 0)])
def test_what_was_said_behind_the_curtain_is_not_shown_once_it_lifts(looks_away, shown):
    chat = Chat()
    chat.say("Boo!")
    chat.operator.announce(CHAT, {"text": "Boo!"})
    chat.venue.advance(1.0)
    if looks_away:
        chat.watcher.look_away()
    assert sum("Boo!" in line for line in chat.says(0.75)) == shown
