"""The Kivy app, and a loop that reads touches far more often than it draws."""

import time
from collections.abc import Callable
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np
from kivy.app import App
from kivy.base import EventLoop, runTouchApp
from kivy.core.image.img_sdl2 import ImageLoaderSDL2
from kivy.core.window import Window
from kivy.graphics import opengl as gl
from kivy.lang import Builder
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, StringProperty
from kivy.uix.floatlayout import FloatLayout

from handheld_app import palette, wording
from handheld_app.drawing.scenery import draw_backdrop
from handheld_app.posing.puppets import Puppets
from handheld_app.posing.tablet import Tablet
from handheld_app.ui.fingers import Fingers
from handheld_app.ui.keys import forward_keys
from handheld_app.ui.picker import Picker
from handheld_app.ui.quad_layer import QuadLayer
from handheld_app.ui.shell import Screen
from handheld_app.ui.steering import WalkPanel
from handheld_app.ui.studio.screen import StudioScreen
from handheld_app.ui.textures import decode_image
from handheld_app.ui.widgets import Picture, Question, show_only
from network_layer import Figures, Keyboard, Station
from park_world import Park

POLL_S = 0.004
FRAME_S = 1 / 60
RESTING_FRAME_S = 0.12  # how often it looks for a change, once nothing has changed for that long
_FIRST_LAYOUTS = ("widgets.kv", "shell.kv")


class Frame(FloatLayout):
    """What all screens share: the landscape, the tablet's name and its notice."""

    def __init__(self, **kwargs: Any) -> None:
        self._backdrop = QuadLayer(opaque=True)
        super().__init__(**kwargs)
        self.canvas.before.add(self._backdrop.context)

    def on_size(self, *_: object) -> None:
        self._backdrop.show(draw_backdrop(*self.size))


class TabletApp(App):
    unit = NumericProperty(1.0)  # pixels; a finger is about 48 units wide
    margin = NumericProperty(12.0)
    wide = BooleanProperty(True)  # on its side
    small = BooleanProperty(False)  # a phone
    has_map = BooleanProperty(False)
    header_y = NumericProperty(0.0)  # the bottom of the top row, which is 48 units high
    chip_left = NumericProperty(0.0)
    own_name = StringProperty()
    own_colour = ColorProperty(palette.STONE)

    def __init__(self, station: Station, park: Park, figure_cache: Path | None) -> None:
        super().__init__()
        self.own_name = wording.plain(station.name)
        self._puppets = Puppets(Figures(station, figure_cache), decode_image)
        self._keyboard = Keyboard(station)
        self.tablet = Tablet(station, park, self._puppets, time.monotonic)
        self.fingers = Fingers()
        self._stirred_at = 0.0

        Window.clearcolor = palette.CREAM
        Window.set_title(f"Greenway: {self.own_name}")
        Window.bind(size=self._fit)
        Window.bind(on_flip=self._stir, on_motion=self._stir)
        forward_keys(self._keyboard)
        self._fit()
        _load_layouts()
        self.root, tablet = Frame(), self.tablet
        self.picker, self.studio_screen = Picker(tablet), StudioScreen(tablet)
        self.studio_screen.ids.sheet.add(
            WalkPanel(tablet),
        )
        self.screens: dict[str, Screen] = {}  # those that `go` shows
        self._asked_for = ""

    @property
    def screen(self) -> Screen:
        figures = self.studio_screen if self.tablet.character else self.picker
        return self.screens.get(self._asked_for) or figures

    def go(self, name: str = "") -> None:
        """Show one of `screens`; with no name, the open character or else the list of them."""
        self._asked_for = name

    def confirm(
        self, title: str, detail: str, verb: str, on_yes: Callable[[], object], icon: str = ""
    ) -> None:
        """Ask before doing what cannot be undone."""
        self.root.add_widget(Question(on_yes, title=title, detail=detail, verb=verb, icon=icon))

    def run_until_stopped(self, on_poll: Callable[[], None]) -> None:
        EventLoop.add_input_provider(self.fingers)
        runTouchApp(self.root, embedded=True)
        # Bound after Kivy's mouse, so that it is called first.
        Window.bind(on_mouse_move=self._dispatch_waiting_input)
        try:
            self.draw()
            self._loop(on_poll)
        finally:
            self.tablet.close()
            self._keyboard.release_all()
            self._puppets.close()
            EventLoop.exit()

    def stop(self, *_: object) -> None:
        EventLoop.quit = True

    def on_pause(self) -> bool:
        """A sleeping tablet sees no finger lift."""
        self.tablet.let_go()
        return True

    def draw(self) -> None:
        """Bring the widgets up to date. Kivy then draws only if one of them changed."""
        self.tablet.step()
        screen, holder = self.screen, self.root.ids.screens
        station = self.tablet.station
        self.own_colour = palette.rgba(station.colour) if station.online else palette.STONE
        self.has_map = "map" in self.screens and not self.tablet.for_visitor
        if screen.parent is None:
            for before in holder.children:
                before.closed()
            show_only(holder, [screen])
            screen.opened()
            screen.refresh()
            EventLoop.idle()  # lays it out, which the figure's framing depends on
        screen.refresh()
        Picture.draw_next()
        self._show_notice()
        EventLoop.idle()

    def save_picture(self, path: str) -> None:
        self.draw()
        Window.dispatch("on_draw")
        width, height = Window.size
        content = gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
        pixels = np.frombuffer(content, np.uint8).reshape(height, width, 4)[::-1].copy()
        pixels[..., 3] = 255
        Path(path).write_bytes(b"")  # SDL would fail in silence
        ImageLoaderSDL2.save(path, width, height, "rgba", pixels.tobytes(), False, "png")

    def resize(self, width: int, height: int) -> None:
        Window.size = (width, height)
        self._fit()

    def _loop(self, on_poll: Callable[[], None]) -> None:
        drawn_at, cost_s, revision = 0.0, 0.0, -1
        while not EventLoop.quit:
            Window.mainloop()
            EventLoop.dispatch_input()
            on_poll()
            # Sleeping before a frame lets the network's thread send what a touch just wrote.
            time.sleep(POLL_S)
            now, station = time.monotonic(), self.tablet.station
            lively = now - self._stirred_at < RESTING_FRAME_S or station.revision != revision
            # Where frames are slow, fewer are drawn, so that most touches find none under way.
            wait_s = min(max(FRAME_S, 3 * cost_s), RESTING_FRAME_S) if lively else RESTING_FRAME_S
            if now - drawn_at >= wait_s:
                drawn_at, revision = now, station.revision
                self._keyboard.update()
                self.draw()
                cost_s = time.monotonic() - now

    def _stir(self, *_: object) -> None:
        self._stirred_at = time.monotonic()

    def _show_notice(self) -> None:
        notice, bar = self.tablet.notices.current(), self.root.ids.notice
        bar.text, bar.icon, bar.room = notice.text, notice.icon, tuple(self.screen.notice_room)
        plain = palette.CORAL if notice.lasting else palette.INK
        bar.colour = palette.rgba(notice.colour) if notice.colour else plain

    def _fit(self, *_: object) -> None:
        """Controls grow on a large screen, and shrink only in a window narrower than any phone."""
        width_dp, height_dp = (side / dp(1) for side in Window.size)
        narrowest_dp = 640 if width_dp >= height_dp else 320
        scale = 1.25 if min(width_dp, height_dp) >= 900 else min(1.0, width_dp / narrowest_dp)
        self.unit = dp(1) * max(scale, 0.5)
        self.wide, self.small = width_dp > height_dp, min(width_dp, height_dp) < 520
        self.margin = self.unit * (12 if self.small else 20)
        self.header_y = Window.height - self.margin - 48 * self.unit

    @staticmethod
    def _dispatch_waiting_input(*_: object) -> None:
        """Or a press and the move after it, read together, would press where the mouse ended."""
        EventLoop.dispatch_input()


def _load_layouts() -> None:
    """A later rule overrides an earlier one, so the general ones come first."""
    files = {each.name: each for each in (resources.files(__package__) / "layouts").iterdir()}
    for name in dict.fromkeys([*_FIRST_LAYOUTS, *sorted(files)]):
        Builder.load_string(files[name].read_text("utf-8"), filename=name)
