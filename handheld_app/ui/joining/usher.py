"""Puts a tablet's stay on its screen: the settings, and the covers between visitors."""

from typing import TYPE_CHECKING

from kivy.core.window import Window
from kivy.uix.floatlayout import FloatLayout

from handheld_app.joining.stay import Stay
from handheld_app.translation import tr
from handheld_app.ui.joining.settings import SettingsScreen
from handheld_app.ui.joining.visitor import GreetingScreen, IdleWarning, RestingScreen, VisitorCover
from handheld_app.ui.widgets import Dialogue, show_only
from network_layer.client.show import show_of

if TYPE_CHECKING:
    from handheld_app.ui.app import TabletApp


class Usher:
    def __init__(self, app: "TabletApp", stay: Stay) -> None:
        self._app, self._stay = app, stay
        self._layer = FloatLayout()
        self._covers: dict[type[VisitorCover], VisitorCover] = {}
        self._rested = False
        stay.on_reset = self._clear
        app.root.add_widget(self._layer, index=1)  # under the notice
        Window.bind(on_touch_down=self._stir, on_touch_move=self._stir, on_key_down=self._stir)

    def refresh(self) -> None:
        stay = self._stay
        if stay.device.next_link():
            self._app.tablet.notices.say(tr("To join another park, staff must forget this one."))
        stay.step()
        kind: type[VisitorCover] | None = None
        rests = self._app.tablet.for_visitor and show_of(stay.station).rests
        if rests and not self._rested:
            stay.reset()
        self._rested = rests
        if rests:
            kind = None if isinstance(self._app.screen, SettingsScreen) else RestingScreen
        elif stay.visit and not stay.visit.begun:
            kind = GreetingScreen
        elif stay.visit and stay.visit.warning:
            kind = IdleWarning
            self._close_dialogues()
        if kind and kind not in self._covers:
            self._covers[kind] = kind(self._app.tablet, stay)
        show_only(self._layer, [self._covers[kind]] if kind else [])
        self._app.root.ids.me.shown = shown = kind not in (GreetingScreen, RestingScreen)
        self._app.root.ids.screens.opacity = int(shown)
        if kind:
            self._covers[kind].refresh()

    def _stir(self, *_: object) -> None:
        if self._stay.visit:
            self._stay.visit.touch()

    def _clear(self) -> None:
        self._close_dialogues()
        self._app.tablet.forget()
        self._app.go()

    def _close_dialogues(self) -> None:
        Window.release_all_keyboards()
        for each in self._app.root.children[:]:
            if isinstance(each, Dialogue):
                each.dismiss()
