"""The Voice panel's rows: a person, a venue, and a block."""

from kivy.app import App
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.widget import Widget

from handheld_app import palette, wording
from handheld_app.translation import tr
from handheld_app.voice import lists, moderating
from network_layer.client import moderation, voices

_BADGES = {
    "quiet": ("microphone", palette.STONE),
    "waiting": ("waiting", palette.GOLD),
    "heard": ("sound", palette.TEAL),
    "muted": ("muted", palette.STONE),
    "blocked": ("block", palette.CORAL),
}


class HeardRow(Widget):
    panel = ObjectProperty(None)
    key = StringProperty()
    address = StringProperty()
    icon = StringProperty("microphone")
    accent = ObjectProperty(palette.STONE)
    title = StringProperty()
    news = StringProperty()
    muted = BooleanProperty(False)
    opened = BooleanProperty(False)
    keys_dp = NumericProperty(56)  # the width of the buttons at its end

    def show(self, heard: lists.Heard) -> None:
        self.icon, self.accent = _BADGES[heard.state]
        self.address, self.title, self.news = heard.address, heard.title, heard.news
        self.muted, self.opened = heard.state == "muted", heard.opened

    def ask_first(self, measure: moderating.Measure) -> None:
        tablet = self.panel.tablet

        def take() -> None:
            try:
                tablet.hall.ask(measure.take())
            except ValueError as error:
                tablet.notices.say(wording.refused(str(error)), icon="warning")

        App.get_running_app().confirm(measure.question, measure.effect, measure.verb, take, "block")


class PersonRow(HeardRow):
    removable = BooleanProperty(False)
    blockable = BooleanProperty(False)
    unfolded = BooleanProperty(False)

    def show(self, heard: lists.Heard) -> None:
        super().show(heard)
        if figure := self.panel.tablet.station.get(self.key):
            self.removable = moderating.may_remove(figure)
            self.blockable = moderating.may_block(figure)

    def shut_out(self, *, blocking: bool) -> None:
        station, self.unfolded = self.panel.tablet.station, False
        if figure := station.get(self.key):
            self.ask_first(
                (moderating.blocking if blocking else moderating.removal)(station, figure)
            )

    def toggle_mute(self) -> None:
        tablet = self.panel.tablet
        if figure := tablet.station.get(self.key):
            tablet.hall.ask(voices.mute(tablet.station, figure, not self.muted))


class LineRow(HeardRow):
    def toggle_mute(self) -> None:
        tablet = self.panel.tablet
        tablet.hall.ask(voices.mute_venue(tablet.station, self.key, not self.muted))

    def toggle_voice(self) -> None:
        tablet, for_s = self.panel.tablet, 0 if self.opened else 60 * self.panel.open_minutes
        if self.muted and not self.opened:
            tablet.notices.say(tr("{name} is muted.", name=self.title), icon="muted")
        else:
            tablet.hall.ask(voices.open_voice(tablet.station, self.key, for_s))

    def block(self) -> None:
        self.ask_first(moderating.venue_blocking(self.panel.tablet.station, self.key, self.title))


class BlockRow(HeardRow):
    def lift(self) -> None:
        tablet = self.panel.tablet
        tablet.hall.ask(moderation.unblock(tablet.station, self.key))
