"""The Kivy app of a tablet that has joined a park."""

import gc
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from kivy.base import EventLoop
from kivy.core.window import Window
from kivy.input import MotionEvent
from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, StringProperty

from handheld_app import palette, wording
from handheld_app.joining.stay import Stay
from handheld_app.posing.puppets import Puppets
from handheld_app.posing.tablet import Tablet
from handheld_app.ui.commands.tell_panel import TellPanel
from handheld_app.ui.joining.settings import SettingsScreen
from handheld_app.ui.joining.usher import Usher
from handheld_app.ui.keys import forward_keys
from handheld_app.ui.library.clip_panel import ClipPanel
from handheld_app.ui.library.poses_panel import PosesPanel
from handheld_app.ui.life.life_panel import LifePanel
from handheld_app.ui.picker import Picker
from handheld_app.ui.shell import Screen
from handheld_app.ui.studio.body_panel import BodyPanel
from handheld_app.ui.studio.screen import StudioScreen
from handheld_app.ui.textures import decode_image
from handheld_app.ui.venues.calming import CalmKey
from handheld_app.ui.voice.voice_panel import VoicePanel
from handheld_app.ui.widgets import Picture, Question, show_only
from handheld_app.ui.window import Landscape, WindowApp
from handheld_app.ui.world.puppeteering import PuppetPanel
from handheld_app.ui.world.screen import MapScreen
from handheld_app.ui.world.walking import WalkPanel
from network_layer import Figures, Keyboard
from park_world import Park

_STUDIO_PANELS = (
    *(BodyPanel, PosesPanel, ClipPanel, WalkPanel),
    *(PuppetPanel, LifePanel, TellPanel, VoicePanel),
)
_MAKES_AHEAD_AFTER_S = 1.0


class Frame(Landscape):
    """What all screens share: the tablet's name and its notice."""

    def on_touch_move(self, touch: MotionEvent) -> bool:
        """The stage has grabbed its own touches, so no other widget need hear of them."""
        return "studio" in touch.ud or bool(super().on_touch_move(touch))


class TabletApp(WindowApp):
    has_map = BooleanProperty(False)
    chip_left = NumericProperty(0.0)
    header_floor = NumericProperty(0.0)  # the bottom of the controls at the top right
    own_name = StringProperty()
    own_colour = ColorProperty(palette.STONE)

    def __init__(self, stay: Stay, park: Park, figure_cache: Path | None) -> None:
        super().__init__()
        self._stay, station = stay, stay.station
        self.own_name = wording.plain(station.name)
        self._puppets = Puppets(Figures(station, figure_cache), decode_image)
        self._keyboard = Keyboard(station)
        self.tablet = Tablet(station, park, self._puppets, time.monotonic)
        Window.set_title(f"Greenway: {self.own_name}")
        forward_keys(self._keyboard)
        Window.bind(focus=self._follow_focus)
        self.root, tablet = Frame(), self.tablet
        self._makers: dict[str, Callable[[], Screen]] = {
            "picker": lambda: Picker(tablet),
            "studio": lambda: _studio_screen(tablet),
            "map": lambda: MapScreen(tablet),
            "settings": lambda: SettingsScreen(tablet, stay),
        }
        self._screens: dict[str, Screen] = {}
        self._asked_for = ""
        self._usher = Usher(self, stay)

    @property
    def screen(self) -> Screen:
        return self._made(self._asked_for or ("studio" if self.tablet.character else "picker"))

    @property
    def revision(self) -> int:
        """The crowd's comings and goings are no reason to draw. A map that shows them is."""
        return self.tablet.station.revision - self.tablet.world.roster.bustle

    def go(self, name: str = "") -> None:
        """To "map" or "settings"; with no name, to the open character or else the list of them."""
        self._asked_for = name

    def confirm(
        self, title: str, detail: str, verb: str, on_yes: Callable[[], object], icon: str = ""
    ) -> None:
        """Ask before doing what cannot be undone."""
        self.root.add_widget(Question(on_yes, title=title, detail=detail, verb=verb, icon=icon))

    def show_guide(self, character: str) -> None:
        """Open its page, if that character is the one on the screen."""
        if self.screen.figure_id() == character:
            self.screen.ids.sheet.open("life")
            self.screen.ids.sheet["life"].show_guide()

    def run_until_stopped(self, on_poll: Callable[[], None]) -> None:
        try:
            self.show_until(lambda: self._stay.over, on_poll)
        finally:
            self.tablet.close()
            self._keyboard.release_all()
            self._puppets.close()
            self.tablet.world.close()
            EventLoop.exit()

    def on_pause(self) -> bool:
        """A sleeping tablet sees no finger lift."""
        self.tablet.let_go()
        self.tablet.station.sleep()
        return True

    def on_resume(self) -> None:
        self.tablet.station.wake()

    def draw(self) -> None:
        """Bring the widgets up to date. Kivy then draws only if one of them changed."""
        self._keyboard.update()
        self._usher.refresh()
        self.tablet.step()
        screen, holder = self.screen, self.root.ids.screens
        station = self.tablet.station
        self.own_name = wording.plain(station.name)
        self.own_colour = palette.rgba(station.colour) if station.online else palette.STONE
        self.has_map = not self.tablet.for_visitor
        calm: CalmKey = self.root.ids.calm
        calm.refresh(self.tablet)
        self.root.ids.recording_key.refresh(self.tablet.guiding)
        self.chip_left, self.header_floor = calm.row_ends, calm.floor
        if screen.parent is None:
            for before in holder.children:
                before.closed()
            show_only(holder, [screen])
            screen.opened()
            screen.refresh()
            EventLoop.idle()  # lays it out, which the figure's framing depends on
        self.tablet.commands.step(screen.figure_id())
        self.root.ids.offer.refresh(self.tablet.commands)
        screen.refresh()
        self.tablet.headset.step(screen.figure_id())
        self.tablet.look(screen.viewpoints())
        Picture.draw_next()
        self._show_notice()
        EventLoop.idle()
        if self.frames and self.still_s > _MAKES_AHEAD_AFTER_S:
            self._make_ahead()

    def report(self) -> dict[str, Any]:
        return {
            "online": self.tablet.station.online,
            "name": self.own_name,
            "colour": self.tablet.station.colour,
            "screen": type(self.screen).__name__,
            "characters": [entry.address for entry in self.tablet.entries()],
            "character": None,
            "cards": {},
            "message": "",
            "offer": self.root.ids.offer.text,
            "hall": self.root.ids.calm.text if self.root.ids.calm.on else "",
            "frames": self.frames,
            "notice": self.root.ids.notice.text,
        }

    def _made(self, name: str) -> Screen:
        if name not in self._screens:
            self._screens[name] = self._makers[name]()
            gc.freeze()  # It stays for good, and searching all screens would stall every touch.
        return self._screens[name]

    def _make_ahead(self) -> None:
        """Making all screens takes longer than the rest of a start, so each waits for a lull."""
        if name := next((each for each in self._makers if each not in self._screens), None):
            self._made(name)
            self._stir()

    def _follow_focus(self, _window: object, focused: bool) -> None:
        if not focused:
            self.tablet.headset.release()

    def _show_notice(self) -> None:
        notice, bar = self.tablet.notices.current(), self.root.ids.notice
        bar.text, bar.icon, bar.room = notice.text, notice.icon, tuple(self.screen.notice_room)
        plain = palette.CORAL if notice.lasting else palette.INK
        bar.colour = palette.rgba(notice.colour) if notice.colour else plain


def _studio_screen(tablet: Tablet) -> StudioScreen:
    screen = StudioScreen(tablet)
    screen.ids.sheet.add(*(panel(tablet) for panel in _STUDIO_PANELS))
    return screen
