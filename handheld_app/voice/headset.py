"""The desk that an operator's headset follows: the chosen figure, and the buttons that are held."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from handheld_app import wording
from handheld_app.posing.notices import Notices
from handheld_app.translation import tr
from handheld_app.venues.belonging import title_of
from network_layer import Presence, Station, WorldObject
from network_layer.client.voices import voice_rules
from network_layer.kinds.venues import NOWHERE
from network_layer.kinds.voices import DESK, MICROPHONE, Desk, Microphone

LONGEST_PRESS_S = 60.0  # A screen can lose a finger's lift.

Button = Literal["talk", "announce"]


@dataclass(eq=False)
class Press:
    """It ends unless its button renews it between any two steps, so one off the screen is up."""

    button: Button
    began_s: float
    renewed: bool = True


class Headset:
    def __init__(self, station: Station, notices: Notices, now: Callable[[], float]) -> None:
        self._station, self._notices, self._now = station, notices, now
        self._presence: Presence | None = None
        self._name = self._figure_id = ""
        self.pressed: Press | None = None
        self.microphone: Microphone | None = None

    @property
    def figure(self) -> WorldObject | None:
        return self._station.get(self._figure_id)

    @property
    def live(self) -> bool:
        return bool(self._station.online and self.microphone and self.microphone.live)

    def hindrance(self, button: Button) -> str:
        """Why the button would do nothing."""
        if not self._station.online:
            return wording.connection(self._station)
        if self.microphone is None:
            return tr("This tablet has no microphone.")
        if problem := self.microphone.problem:
            return tr("The microphone does not work: {reason}", reason=wording.one_line(problem))
        return self.dumbness() if button == "talk" else ""

    def dumbness(self) -> str:
        """Why no figure can speak for this tablet."""
        if (figure := self.figure) is None:
            return tr("Choose a figure to speak through.")
        if voice_rules(self._station).mutes(figure):
            return tr("{name} is muted.", name=title_of(self._station, figure))
        return ""

    def news(self) -> str:
        if self.live and self.pressed and self.pressed.button == "announce":
            return tr("The whole venue hears you.")
        if (hindrance := self.hindrance("talk")) or (figure := self.figure) is None:
            return hindrance
        name = title_of(self._station, figure)
        if self.live:
            return tr("You are heard as {name}.", name=name)
        return tr("Hold the button to speak as {name}.", name=name)

    def press(self, button: Button) -> Press | None:
        """It takes the place of any other."""
        if hindrance := self.hindrance(button):
            self._notices.say(hindrance, icon="muted")
            return None
        self.pressed = Press(button, self._now())
        self._publish()
        return self.pressed

    def release(self) -> None:
        self.pressed = None
        self._publish()

    def step(self, figure_id: str) -> None:
        """Once a frame, after the buttons on the screen have renewed their press."""
        station, press = self._station, self.pressed
        own = [Microphone.of(e) for e in station.objects(MICROPHONE) if e.name == station.name]
        self.microphone = own[0] if own else None
        swapped, self._figure_id = figure_id != self._figure_id, figure_id
        if press and self._now() - press.began_s > LONGEST_PRESS_S:
            self._notices.say(tr("Press again to go on talking."), icon="microphone")
            self.pressed = None
        elif press and (swapped or not press.renewed or self.hindrance(press.button)):
            self.pressed = None
        elif press:
            press.renewed = False
        self._publish()

    def _publish(self) -> None:
        station = self._station
        if not station.online or station.role == "visitor":
            return
        if self._presence is None or self._name != station.name:
            self._presence, self._name = Presence(station, DESK, station.name), station.name
        presence, button = self._presence, self.pressed and self.pressed.button
        desk = Desk(self._figure_id, button == "talk", button == "announce")
        presence.update(desk.properties(), None if station.get(presence.id) else NOWHERE)
        # One under the tablet's former name comes back with the link.
        for thing in station.objects(DESK):
            if thing.owner == station.id and thing.id != presence.id:
                station.delete(thing.id)
