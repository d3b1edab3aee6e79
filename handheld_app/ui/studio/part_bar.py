"""The name of the chosen box, and what can be done to it."""

from collections.abc import Sequence
from typing import Any

from kivy.properties import BooleanProperty, StringProperty

from handheld_app.posing.tools import Offer
from handheld_app.ui.widgets import Tool, Tray, show_only


class PartBar(Tray):
    title = StringProperty()
    in_a_row = BooleanProperty(False)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._buttons: dict[str, Tool] = {}
        self._offers: dict[str, Offer] = {}

    def show(self, title: str, offers: Sequence[Offer]) -> None:
        self.shown, self._offers = bool(offers), {offer.tag: offer for offer in offers}
        for offer in offers:
            if offer.tag not in self._buttons:
                self._buttons[offer.tag] = Tool(tag=offer.tag, on_release=self._act)
            button = self._buttons[offer.tag]
            button.icon, button.text = offer.icon, offer.text
            button.on, button.useful = offer.on, offer.useful
        if offers:
            self.title = title
            show_only(self.ids.grid, [self._buttons[offer.tag] for offer in offers])

    def _act(self, button: Tool) -> None:
        if offer := self._offers.get(button.tag):
            offer.act()
