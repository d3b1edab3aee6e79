"""The window, and a loop that reads touches far more often than it draws."""

import time
from collections.abc import Callable
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np
from kivy.app import App
from kivy.base import EventLoop, runTouchApp
from kivy.core.image.img_sdl2 import ImageLoaderSDL2
from kivy.core.window import Keyboard, Window
from kivy.graphics import opengl as gl
from kivy.lang import Builder
from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty
from kivy.uix.floatlayout import FloatLayout

from handheld_app import palette
from handheld_app.drawing.scenery import draw_backdrop
from handheld_app.ui.finding import go_back
from handheld_app.ui.fingers import Fingers
from handheld_app.ui.quad_layer import QuadLayer

POLL_S = 0.004
FRAME_S = 1 / 60
RESTING_FRAME_S = 0.12  # how often it looks for a change, once nothing has changed for that long
_FIRST_LAYOUTS = ("widgets.kv", "parts.kv", "dialogues.kv", "shell.kv")


class Landscape(FloatLayout):
    """What lies behind every screen."""

    def __init__(self, **kwargs: Any) -> None:
        self._backdrop = QuadLayer(opaque=True)
        super().__init__(**kwargs)
        self.canvas.before.add(self._backdrop.context)

    def on_size(self, *_: object) -> None:
        self._backdrop.show(draw_backdrop(*self.size))


class WindowApp(App):
    """One app may follow another in the window, as the studio follows the welcome."""

    unit = NumericProperty(1.0)  # pixels; a finger is about 48 units wide
    margin = NumericProperty(12.0)
    wide = BooleanProperty(True)  # on its side
    small = BooleanProperty(False)  # a phone
    header_y = NumericProperty(0.0)  # the bottom of the top row, which is 48 units high

    def __init__(self) -> None:
        earlier = App.get_running_app()
        super().__init__()
        if earlier:
            earlier.dispatch("on_stop")  # which makes the layouts' `app` look for this one
        self.fingers = Fingers()
        self.frames = 0  # drawn so far
        self._stirred_at = 0.0
        Window.clearcolor = palette.CREAM
        Window.bind(size=self._fit)
        Window.bind(on_flip=self._count_frame, on_motion=self._stir)
        self._fit()
        _load_layouts()

    @property
    def revision(self) -> int:
        """A number that changes when there may be something new to draw."""
        return 0

    @property
    def still_s(self) -> float:
        """Since the last touch, or the last frame in which something changed."""
        return time.monotonic() - self._stirred_at

    def draw(self) -> None:
        """Bring the widgets up to date. Kivy then draws only if one of them changed."""
        EventLoop.idle()

    def report(self) -> dict[str, Any]:
        """For `Remote.state`: what it shows, as plain JSON."""
        return {}

    def show_until(self, done: Callable[[], bool], on_poll: Callable[[], None]) -> None:
        """It also returns when the window closes, or after `stop`."""
        if EventLoop.status != "started":
            runTouchApp(embedded=True)
            # Bound after Kivy's mouse, so that it is called first.
            Window.bind(on_mouse_move=self._dispatch_waiting_input)
        EventLoop.add_input_provider(self.fingers)
        Window.add_widget(self.root)
        Window.bind(on_key_down=self._go_back)
        try:
            self.draw()
            self._loop(done, on_poll)
        finally:
            Window.unbind(on_key_down=self._go_back)
            Window.remove_widget(self.root)

    def stop(self, *_: object) -> None:
        EventLoop.quit = True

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

    def _loop(self, done: Callable[[], bool], on_poll: Callable[[], None]) -> None:
        drawn_at, cost_s, revision = 0.0, 0.0, -1
        while not (EventLoop.quit or done()):
            Window.mainloop()
            EventLoop.dispatch_input()
            on_poll()
            # Sleeping before a frame lets the network's thread send what a touch just wrote.
            time.sleep(POLL_S)
            now = time.monotonic()
            lively = self.still_s < RESTING_FRAME_S or self.revision != revision
            # Where frames are slow, fewer are drawn, so that most touches find none under way.
            wait_s = min(max(FRAME_S, 3 * cost_s), RESTING_FRAME_S) if lively else RESTING_FRAME_S
            if now - drawn_at >= wait_s:
                drawn_at, revision = now, self.revision
                self.draw()
                cost_s = time.monotonic() - now

    def _count_frame(self, *_: object) -> None:
        self.frames += 1
        self._stir()

    def _go_back(self, _window: object, code: int, *_: object) -> None:
        """Android's Back arrives as Escape."""
        if code == Keyboard.keycodes["escape"]:
            go_back(self.root)

    def _stir(self, *_: object) -> None:
        self._stirred_at = time.monotonic()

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


@cache
def _load_layouts() -> None:
    """A later rule overrides an earlier one, so the general ones come first."""
    files = {each.name: each for each in (resources.files(__package__) / "layouts").iterdir()}
    for name in dict.fromkeys([*_FIRST_LAYOUTS, *sorted(files)]):
        Builder.load_string(files[name].read_text("utf-8"), filename=name)
