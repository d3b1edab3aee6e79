"""The rows that the Life panel's pages are made of. How they look is in `layouts/life.kv`."""

import time
from collections.abc import Callable
from typing import Any

from kivy.input import MotionEvent
from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, StringProperty
from kivy.uix.widget import Widget

from handheld_app import palette
from handheld_app.life.scenarios import notched, reading, said
from handheld_app.posing.camera import Pixel
from handheld_app.ui.widgets import Key
from network_layer.kinds.scenarios import Dial

_TRUSTED_S = 1.5  # for which a dial shows the finger's value, until the director's arrives


class Listing(Key):
    """A badge, a title and a line of news."""

    news = StringProperty()
    badge = ColorProperty(palette.STONE)
    onward = StringProperty("onward")  # the icon at its end


class DialRow(Widget):
    """A slider. It tells its value as the finger lifts, and None to let go of the dial."""

    key = StringProperty()
    title = StringProperty()
    reading = StringProperty()
    share = NumericProperty(0.0)
    held = BooleanProperty(False)

    def __init__(self, dial: Dial, on_set: Callable[[float | None], None], **kwargs: Any) -> None:
        super().__init__(key=dial.name, **kwargs)
        self._dial, self._on_set = dial, on_set
        self._wanted, self._wanted_until_s = dial.value, 0.0

    def show(self, dial: Dial) -> None:
        value = self._wanted if time.monotonic() < self._wanted_until_s else dial.value
        self._dial, self.title, self.held = dial, said(dial.name), dial.held
        self.reading = reading(dial, value)
        self.share = min(max(0.0, (value - dial.low) / (dial.high - dial.low)), 1.0)

    def let_go(self) -> None:
        self._wanted_until_s = 0.0
        self._on_set(None)

    def point_at(self, share: float) -> Pixel:
        track = self.ids.track
        x, y = self.to_window(track.x + share * track.width, track.center_y)
        return x, y

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if super().on_touch_down(touch):
            return True
        on_track = self.collide_point(*touch.pos) and touch.y < self.ids.label.y
        if taken := on_track and not touch.is_mouse_scrolling:
            touch.grab(self)
            self._slide(touch)
        return bool(taken)

    def on_touch_move(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            self._slide(touch)

    def on_touch_up(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            touch.ungrab(self)
            self._slide(touch)
            self._wanted_until_s = time.monotonic() + _TRUSTED_S
            self._on_set(self._wanted)

    def _slide(self, touch: MotionEvent) -> None:
        track = self.ids.track
        self._wanted = notched(self._dial, (touch.x - track.x) / track.width)
        self._wanted_until_s = time.monotonic() + 60.0
        self.show(self._dial)
