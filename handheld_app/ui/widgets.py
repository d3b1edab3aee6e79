"""What every screen is made of. Its looks are in `layouts/widgets.kv` and `dialogues.kv`."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar
from weakref import WeakKeyDictionary

from kivy.input import MotionEvent
from kivy.properties import (
    BooleanProperty,
    ColorProperty,
    ListProperty,
    NumericProperty,
    ObjectProperty,
    StringProperty,
)
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.label import Label
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from handheld_app import palette
from handheld_app.drawing.quads import Quads
from handheld_app.ui.quad_layer import picture_of
from handheld_app.ui.slab import Hideable
from handheld_app.ui.slab import Slab as Slab

T = TypeVar("T")


def show_only(layout: Widget, widgets: Sequence[Widget]) -> None:
    """Make these the layout's children, in this order. It costs nothing if they are already."""
    wanted = [widget.__self__ for widget in widgets]
    if layout.children[::-1] != wanted:
        layout.clear_widgets()
        for widget in wanted:
            layout.add_widget(widget)


def stepped(choices: Sequence[T], chosen: T, by: int) -> T:
    """The choice that a stepper's button leads to. It stops at either end."""
    return choices[min(max(choices.index(chosen) + by, 0), len(choices) - 1)]


class Text(Label):
    """One line, cut short if need be. Markup stays off: names are their users' text."""


class Icon(Widget):
    name = StringProperty("info")
    colour = ColorProperty(palette.INK)


class Tray(Slab):
    """A card that keeps touches from what lies under it."""

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not (self.shown and self.collide_point(*touch.pos)):
            return False
        super().on_touch_down(touch)
        return True


class Chip(Slab):
    """A station's name on its colour."""

    text = StringProperty()
    icon = StringProperty("lock")
    longest = NumericProperty(200)


class Key(ButtonBehavior, Slab):
    """What all buttons share. Bind `on_release`."""

    icon = StringProperty()
    text = StringProperty()
    on = BooleanProperty(False)  # chosen, switched on, or the main thing to do
    useful = BooleanProperty(True)  # one that is not is pale, but still answers, to say why
    accent = ColorProperty(palette.TEAL)  # its colour while it is on
    plain = ColorProperty(palette.PAPER)  # and while it is not
    ink = ColorProperty(palette.INK)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        return bool(self.shown and super().on_touch_down(touch))


class RoundButton(Key):
    """An icon that floats over a screen."""


class Tool(Key):
    """An icon over a word."""


class Pill(Key):
    """An icon beside some words, or either alone."""

    lettering = NumericProperty(15)


class Toggle(Key):
    """A row with a switch. Its owner sets `on`."""


class Picture(Widget):
    """A square drawn from quads. Pictures wait their turn, so a long list holds up no touch."""

    drawn = ObjectProperty(None, allownone=True)
    backdrop = ColorProperty(palette.CREAM)
    _waiting: ClassVar["WeakKeyDictionary[Picture, None]"] = WeakKeyDictionary()
    _subject: object = None
    _draw: Callable[[int], Quads] | None = None
    _side_px = 0

    def show(self, subject: object, draw: Callable[[int], Quads] | None) -> None:
        """`draw` takes the side in pixels. It is called again only for another `subject`."""
        if subject != self._subject:
            self._subject, self._draw = subject, draw
            self._waiting[self] = None

    def on_width(self, *_: object) -> None:
        if self._draw and abs(2 * self.width - self._side_px) > 0.1 * self._side_px:
            self._waiting[self] = None

    @classmethod
    def draw_next(cls) -> None:
        if picture := next(iter(cls._waiting), None):
            del cls._waiting[picture]
            picture._catch_up()

    def _catch_up(self) -> None:
        """At twice its size, to smooth its edges."""
        if self.drawn is not None:
            self.canvas.before.remove(self.drawn)
        self._side_px, self.drawn = max(2, 2 * round(self.width)), None
        if self._draw:
            clear = palette.faded(tuple(self.backdrop), 0.0)
            self.drawn = picture_of(self._draw(self._side_px), self._side_px, clear)
            self.canvas.before.add(self.drawn)


class Tile(Key):
    """A `picture`, or else its icon, over a caption."""

    picture = ObjectProperty(None)


class Tabs(Slab):
    """A choice of one. `options` are `(key, words)` or `(key, words, icon)`; keys are tags."""

    options = ListProperty()
    chosen = StringProperty()

    def on_kv_post(self, _: object) -> None:
        self.bind(options=self._fill, chosen=self._mark)
        self._fill()

    def _fill(self, *_: object) -> None:
        self.ids.row.clear_widgets()
        for key, words, *icon in self.options:
            tab = Pill(tag=key, text=words, icon="".join(icon))
            tab.bind(on_release=lambda tab: setattr(self, "chosen", tab.tag))
            self.ids.row.add_widget(tab)
        self._mark()

    def _mark(self, *_: object) -> None:
        for tab in self.ids.row.children:
            tab.on = tab.tag == self.chosen


class Row(BoxLayout):
    """A finger high; its children share its width."""


class Column(BoxLayout):
    """As high as its children. Put it in a `Scroller`."""


class Grid(GridLayout):
    """As many columns of at least `cell_dp` as fit. Put it in a `Scroller` or a `Column`."""

    cell_dp = NumericProperty(84)
    caption_dp = NumericProperty(22)  # by which a cell is higher than it is wide


class Scroller(ScrollView):
    """Scrolls its one child up and down under a finger."""


class NoticeBar(Slab):
    text = StringProperty()
    icon = StringProperty("info")


class Message(Hideable):
    """Stands in for what a screen does not have yet."""

    icon = StringProperty("info")
    title = StringProperty()
    detail = StringProperty()

    def show(self, icon: str = "info", title: str = "", detail: str = "") -> None:
        self.icon, self.title, self.detail = icon, title, detail


class Dialogue(Widget):
    """Dims the screen behind a card. A touch beside the card puts it away."""

    def close(self) -> None:
        if self.parent:
            self.parent.remove_widget(self)

    def dismiss(self) -> None:
        self.close()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not super().on_touch_down(touch):
            self.dismiss()
        return True


class DialogueCard(Tray, BoxLayout):
    """A column in the middle of a dialogue."""


class Question(Dialogue):
    """Putting it away means no."""

    title = StringProperty()
    detail = StringProperty()
    verb = StringProperty()
    icon = StringProperty()

    def __init__(self, on_yes: Callable[[], object], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._on_yes = on_yes

    def answer(self, yes: bool) -> None:
        if self.parent:
            self.close()
            if yes:
                self._on_yes()
