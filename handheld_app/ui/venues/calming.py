"""The one button, which is on every screen of an operator's, and the card that it opens."""

from kivy.app import App
from kivy.properties import BooleanProperty

from handheld_app import palette
from handheld_app.posing.tablet import Tablet
from handheld_app.translation import tr
from handheld_app.ui.widgets import Dialogue, Pill
from network_layer.client.show import set_show, show_of
from network_layer.kinds.show import CLOSED, CLOSING


class CalmKey(Pill):
    """It also says how the hall is, unless that is as usual."""

    brief = BooleanProperty(False)  # It has no room for its own name.
    _card: "CalmCard | None" = None

    def refresh(self, tablet: Tablet) -> None:
        self._tablet, show = tablet, show_of(tablet.station)
        self.shown = tablet.station.role not in ("", "visitor")
        icon, accent = "moon", palette.INK
        if show.calm:
            news, accent = tr("Hall is calm"), palette.CORAL
        elif show.hours in (CLOSED, CLOSING):
            news = tr("Hall is closed") if show.hours == CLOSED else tr("Hall is closing")
        else:
            news = tr("Others hidden") if show.hides_remote else ""
            icon = "hidden" if news else icon
        self.icon, self.accent, self.on = icon, accent, bool(news)
        self.text = news or ("" if self.brief else tr("Calm"))
        if self._card and self._card.parent:
            self._card.calm, self._card.hides = show.calm, show.hides_remote

    def on_release(self) -> None:
        self._card = CalmCard(self._tablet)
        App.get_running_app().root.add_widget(self._card)
        self.refresh(self._tablet)


class CalmCard(Dialogue):
    calm = BooleanProperty(False)
    hides = BooleanProperty(False)

    def __init__(self, tablet: Tablet) -> None:
        super().__init__()
        self._tablet = tablet

    def set(self, **changes: bool) -> None:
        """Offline it does nothing, rather than something later."""
        if self._tablet.station.online:
            self._tablet.hall.ask(set_show(self._tablet.station, **changes))
