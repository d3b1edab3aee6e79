"""The first screen: a card for each character in the park."""

import zlib

from kivy.properties import ColorProperty, ObjectProperty, StringProperty
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.widget import Widget

from handheld_app import palette, wording
from handheld_app.drawing.portrait import draw_portrait
from handheld_app.posing.camera import Pixel
from handheld_app.posing.puppet import Puppet
from handheld_app.posing.tablet import Entry, Tablet
from handheld_app.ui.quad_layer import picture_of
from handheld_app.ui.widgets import Slab


class Portrait(Widget):
    picture = ObjectProperty(None, allownone=True)
    backdrop = ColorProperty(palette.CREAM)
    puppet: Puppet | None = None
    _drawn: tuple[Puppet | None, int] = (None, 0)

    def catch_up(self) -> bool:
        """Draw the picture if it is out of date, at about twice its size to smooth its edges."""
        side_px = 2 * round(self.width)
        if self.puppet is self._drawn[0] and abs(side_px - self._drawn[1]) < 0.1 * side_px:
            return False
        if self.picture is not None:
            self.canvas.before.remove(self.picture)
        self._drawn, self.picture = (self.puppet, side_px), None
        if self.puppet:
            clear = palette.faded(tuple(self.backdrop), 0.0)
            self.picture = picture_of(draw_portrait(self.puppet, side_px), side_px, clear)
            self.canvas.before.add(self.picture)
        return True


class Card(ButtonBehavior, Slab):
    name = StringProperty()
    status = StringProperty()
    holder_colour = ObjectProperty(None, allownone=True)
    stand_in = StringProperty("waiting")  # an icon, while there is no portrait

    def show(self, entry: Entry) -> None:
        backdrops = palette.PORTRAIT_BACKDROPS
        self.ids.portrait.backdrop = backdrops[zlib.crc32(entry.name.encode()) % len(backdrops)]
        self.ids.portrait.puppet = entry.arrival.puppet
        self.name = wording.plain(entry.name)
        self.stand_in = "warning" if entry.arrival.problem else "waiting"
        self.holder_colour = palette.rgba(entry.holders[0].colour) if entry.holders else None
        if entry.holders:
            self.status = wording.held_by(holder.name for holder in entry.holders)
        elif entry.arrival.puppet:
            self.status = wording.FREE
        else:
            self.status = wording.DAMAGED if entry.arrival.problem else wording.LOADING


class Picker(FloatLayout):
    def __init__(self, tablet: Tablet) -> None:
        super().__init__()
        self._tablet = tablet
        self._entries: list[Entry] = []
        self._cards: dict[str, Card] = {}

    def cards(self) -> list[Card]:
        return list(self._cards.values())

    def refresh(self) -> None:
        entries = self._tablet.entries()
        if entries:
            self.ids.message.show()
        elif self._tablet.station.online:
            self.ids.message.show("tree", wording.NOBODY, wording.NOBODY_DETAIL)
        else:
            self.ids.message.show("offline", wording.SEARCHING, wording.SEARCHING_DETAIL)
        if entries == self._entries:
            # One a frame, so that a long list does not hold up a touch.
            any(card.ids.portrait.catch_up() for card in self._cards.values())
            return
        self._entries = entries
        if list(self._cards) != [entry.id for entry in entries]:
            self._cards = {e.id: self._cards.get(e.id) or self._new_card(e.id) for e in entries}
            self.ids.grid.clear_widgets()
            for card in self._cards.values():
                self.ids.grid.add_widget(card)
        for entry in entries:
            self._cards[entry.id].show(entry)

    def where(self, target: str) -> Pixel | None:
        for entry in self._entries:
            if target == f"character:{entry.name}":
                card, scroller = self._cards[entry.id], self.ids.scroller
                if not scroller.collide_point(*card.to_window(*card.center)):
                    scroller.scroll_to(card, animate=False)
                    scroller.update_from_scroll()
                x, y = card.to_window(*card.center)
                return x, y
        return None

    def _new_card(self, character_id: str) -> Card:
        return Card(on_release=lambda _: self._tablet.open(character_id))
