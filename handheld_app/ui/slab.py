"""The rounded card that most widgets are. It draws only what shows, since each draw costs CPU."""

from typing import Any

from kivy.app import App
from kivy.clock import Clock
from kivy.graphics import BorderImage, Color, InstructionGroup
from kivy.input import MotionEvent
from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, StringProperty
from kivy.uix.widget import Widget

from handheld_app import palette
from handheld_app.ui.textures import disc

_BEFORE_THE_FRAME = -1


class Hideable(Widget):
    """Kivy draws even what is wholly transparent, so this leaves its parent's canvas meanwhile."""

    def __init__(self, **kwargs: Any) -> None:
        self._stand_in = InstructionGroup()
        self._left: InstructionGroup | None = None  # the canvas that has the stand-in
        super().__init__(**kwargs)
        swap = Clock.create_trigger(self._swap, _BEFORE_THE_FRAME)
        self.bind(opacity=swap, parent=swap)

    def _swap(self, *_: object) -> None:
        holder = self.parent.canvas if self.parent else None
        if self._left is not None:
            if self._left is holder and holder.indexof(self.canvas) < 0:
                holder.insert(holder.indexof(self._stand_in), self.canvas)
            self._left.remove(self._stand_in)
            self._left = None
        if holder is not None and not self.opacity and holder.indexof(self.canvas) >= 0:
            holder.insert(holder.indexof(self.canvas), self._stand_in)
            holder.remove(self.canvas)
            self._left = holder


class Slab(Hideable):
    colour = ColorProperty(palette.PAPER)
    radius = NumericProperty(1e4)  # as round as its size allows
    raised = BooleanProperty(True)
    shown = BooleanProperty(True)
    tag = StringProperty()  # what `Remote.where` calls it

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._paint = InstructionGroup()
        self.canvas.before.insert(0, self._paint)
        repaint = Clock.create_trigger(self._repaint, _BEFORE_THE_FRAME)
        self.bind(pos=repaint, size=repaint, colour=repaint, radius=repaint, raised=repaint)
        repaint()

    def on_shown(self, *_: object) -> None:
        self.opacity = float(self.shown)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        return bool(self.shown and super().on_touch_down(touch))

    def _repaint(self, *_: object) -> None:
        x, y, width, height = map(round, (*self.pos, *self.size))
        corner = int(min(self.radius, width / 2, height / 2))
        self._paint.clear()
        if self.raised and (app := App.get_running_app()):
            spread = round(6 * app.unit)
            place = (x - spread, y - round(8 * app.unit), width + 2 * spread, height + 2 * spread)
            self._add(palette.SHADOW, place, corner + spread, 10 * app.unit)
        if self.colour[3]:
            self._add(self.colour, (x, y, width, height), corner, 1.0)

    def _add(
        self, colour: palette.Rgba, place: tuple[int, ...], corner: int, fade_px: float
    ) -> None:
        texture, border = disc(corner, fade_px), [corner] * 4
        self._paint.add(Color(*colour))
        self._paint.add(BorderImage(texture=texture, border=border, pos=place[:2], size=place[2:]))
