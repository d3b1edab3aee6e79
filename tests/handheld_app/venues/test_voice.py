"""An operator's desk, and what the tablet says of those who can be heard."""

import pytest

from handheld_app.voice import lists
from handheld_app.voice.headset import LONGEST_PRESS_S
from network_layer import RIDER
from network_layer.client import voices
from network_layer.kinds.sounds import LISTENER
from network_layer.kinds.venues import NOWHERE
from network_layer.kinds.voices import DESK, MICROPHONE, Desk
from tests.handheld_app.test_world import HOME


class Operator:
    def __init__(self, venues):
        self.venues, self.venue = venues, venues.leeds
        self.guide = self.figure = venues.add(self.venue, "Guide")
        self.tablet, self.sound = venues.tablet(self.venue), self.venue.station("Sound", "audio")
        self.headset, self.station, self.finger = self.tablet.headset, self.tablet.station, None
        self.microphone = self.venue.result(self.sound.create(MICROPHONE, "Tablet", NOWHERE))
        venues.parts.append(self)
        venues.run(0.5)

    def step(self):
        if self.finger:
            self.finger.renewed = True
        self.headset.step(self.figure)

    def press(self, button):
        self.finger = self.headset.press(button)
        return self.desks()

    def desks(self, after_s=0.5):
        self.venues.run(after_s)
        return {each.name: Desk.of(each) for each in self.sound.objects(DESK)}


@pytest.fixture
def operator(venues):
    return Operator(venues)


def test_the_desk_has_the_figure_and_one_button_and_stays_in_its_venue(venues, operator):
    abroad = venues.lyon.station("Staff")
    assert operator.desks() == {"Tablet": Desk(operator.guide)}
    assert operator.press("talk") == {"Tablet": Desk(operator.guide, talks=True)}
    assert operator.press("announce") == {"Tablet": Desk(operator.guide, announces=True)}
    operator.headset.release()
    assert operator.desks(1.5) == {"Tablet": Desk(operator.guide)}
    assert abroad.objects(DESK) == []


def sleep_and_wake(operator):
    operator.tablet.let_go()
    operator.station.sleep()
    operator.venue.advance(3)
    operator.station.wake()


@pytest.mark.parametrize(
    "mishap",
    [
        sleep_and_wake,
        lambda operator: operator.station.disconnected("the Wi-Fi went"),
        lambda operator: setattr(operator, "finger", None),
        lambda operator: setattr(operator, "figure", ""),
        lambda operator: setattr(
            operator.finger, "began_s", operator.finger.began_s - LONGEST_PRESS_S
        ),
        lambda operator: voices.mute(operator.station, operator.station.get(operator.guide)),
    ],
    ids=["sleep", "offline", "off the screen", "no figure", "lost finger", "muted"],
)
def test_a_button_never_sticks(operator, mishap):
    assert operator.press("talk")["Tablet"].talks
    mishap(operator)
    assert not operator.desks(2)["Tablet"].talks


def test_a_renamed_tablet_has_one_desk_and_a_visitors_asks_for_none(venues, operator, caplog):
    visitor = venues.tablet(venues.leeds, "visitor")
    visitor.headset.step(operator.guide)
    venues.run(0.3)
    visitor.headset.step(operator.guide)
    operator.station.name = "Ada"
    operator.station.disconnected("a new name")
    assert list(operator.desks(2)) == ["Ada"]
    assert "refused" not in caplog.text


def test_the_tablet_says_why_nobody_hears(venues, operator):
    def news_after(**properties):
        operator.sound.change(operator.microphone, properties)
        venues.run(0.4)
        return operator.headset.news()

    assert news_after() == "Hold the button to speak as Guide."
    assert news_after(live=True) == "You are heard as Guide."
    operator.figure = ""
    assert news_after(live=False) == "Choose a figure to speak through."
    assert operator.press("talk") == {"Tablet": Desk()}
    assert operator.press("announce") == {"Tablet": Desk(announces=True)}
    assert news_after(live=True) == "The whole venue hears you."
    assert news_after(problem="it is\nunplugged") == "The microphone does not work: it is unplugged"
    operator.sound.delete(operator.microphone)
    assert operator.desks() == {"Tablet": Desk()}
    assert operator.press("announce") == {"Tablet": Desk()}
    assert operator.tablet.notices.current().text == "This tablet has no microphone."


def test_people_are_ours_and_those_in_earshot(venues, operator):
    def rider(venue, name, east_m, **properties):
        position = (HOME[0] + east_m, *HOME[1:])
        return venues.add(venue, "Bike", position, {"visitor": name, **properties}, RIDER)

    rider(venues.leeds, "Nobody", 0, stage="free")
    juno = rider(venues.leeds, "Juno", -60, bike=2)
    near = rider(venues.lyon, "Near", 25)
    rider(venues.lyon, "Far", 40)
    operator.sound.create(
        MICROPHONE, "Bike", NOWHERE, {"figure": juno, "live": True, "speaking": True}
    )
    venues.run(1.5)
    voices.mute(operator.station, operator.station.get(near))
    venues.run(0.3)
    assert len(operator.station.objects(RIDER)) == 4
    listed = [(e.title, e.news) for e in lists.people(operator.station, operator.headset.figure)]
    assert listed == [
        ("Guide", ""),
        ("Juno", "Bike 2 · speaking"),
        ("Near (Lyon)", "Near you · muted"),
    ]


def test_a_partners_row_follows_both_staffs_and_the_clock(venues, operator):
    ours, theirs = operator.station, venues.lyon.station("Staff")

    def row(after_s=1.0):
        venues.run(after_s)
        return lists.venues(ours)[0].news

    assert row() == "Voice is off"
    voices.open_voice(ours, "lyon", 4.5)
    assert row() == "Waiting for them to open too · 0:04 left"
    voices.open_voice(theirs, "leeds", 600)
    venues.lyon.station("Sound", "audio").create(LISTENER, "Hall", NOWHERE, {"records": True})
    assert row(1.5).startswith("Voice is on · 0:0") and row(0).endswith("recording")
    assert lists.recording_news(ours) == "Another venue is recording what it hears."
    assert row(3) == "They have opened voice to us"
    voices.mute_venue(ours, "lyon")
    assert row() == "Muted: no voice and no text"
