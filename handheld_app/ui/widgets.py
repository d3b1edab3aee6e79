"""The pieces that both screens are made of. How they look is in `layouts/widgets.kv`."""

from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, StringProperty
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.label import Label
from kivy.uix.widget import Widget

from handheld_app import palette


class Text(Label):
    """One line, cut short if need be. Markup stays off: names are their users' text."""


class Icon(Widget):
    name = StringProperty("info")
    colour = ColorProperty(palette.INK)


class Slab(Widget):
    """A rounded card."""

    colour = ColorProperty(palette.PAPER)
    radius = NumericProperty(1e4)  # as round as its size allows
    corner = NumericProperty(1)
    spread = NumericProperty(0)  # of the shadow
    raised = BooleanProperty(True)


class Chip(Slab):
    """A station's name on its colour."""

    text = StringProperty()
    icon = StringProperty("lock")
    longest = NumericProperty(200)


class RoundButton(ButtonBehavior, Slab):
    icon = StringProperty("back")


class Tool(ButtonBehavior, Slab):
    icon = StringProperty("info")
    text = StringProperty()
    on = BooleanProperty(False)
    useful = BooleanProperty(True)  # one that is not still answers, to say why
    ink = ColorProperty(palette.INK)


class NoticeBar(Slab):
    text = StringProperty()
    icon = StringProperty("info")


class Message(Widget):
    """Stands in for what a screen does not have yet."""

    icon = StringProperty("info")
    title = StringProperty()
    detail = StringProperty()

    def show(self, icon: str = "info", title: str = "", detail: str = "") -> None:
        self.icon, self.title, self.detail = icon, title, detail
