"""The app until the tablet is in a park: ways to join, and then how far it has got."""

import math
import time
from typing import Any

from kivy.core.clipboard import Clipboard
from kivy.core.window import Window
from kivy.lang import Builder
from kivy.properties import NumericProperty, StringProperty

from handheld_app.joining.device import Device
from handheld_app.joining.doorstep import Doorstep, Stage
from handheld_app.joining.memory import Memory
from handheld_app.translation import set_language
from handheld_app.ui.joining.pieces import Leaflet
from handheld_app.ui.widgets import show_only
from handheld_app.ui.window import Landscape, WindowApp
from network_layer.wire.invitations import InvitationError, read_invitation

_BUILDS_IN_S = 6.0  # roughly; the bar slows down rather than stopping
_SHARES = (0.0, 0.0, 0.2, 0.3, 1.0, 1.0)  # of the bar, at the start of each stage


class WelcomeLeaflet(Leaflet):
    pass


class CodeLeaflet(Leaflet):
    @staticmethod
    def is_whole(code: str) -> bool:
        try:
            return bool(read_invitation(code))
        except InvitationError:
            return False


class AddressLeaflet(Leaflet):
    pass


class ProgressLeaflet(Leaflet):
    pass


class Porch(Landscape):
    pass


class WelcomeApp(WindowApp):
    page = StringProperty("welcome")
    problem = StringProperty()
    stage = NumericProperty(0)
    progress = NumericProperty(0.0)

    def __init__(self, doorstep: Doorstep, memory: Memory, device: Device) -> None:
        super().__init__()
        self.doorstep, self._memory, self._device = doorstep, memory, device
        self._stage_at = time.monotonic()
        Window.set_title("Greenway")
        Window.bind(on_key_down=self._on_key)
        self.root = Porch()
        kinds = (WelcomeLeaflet, CodeLeaflet, AddressLeaflet, ProgressLeaflet)
        self._leaflets = {each.name: each for each in (kind() for kind in kinds)}

    def go(self, page: str) -> None:
        self.doorstep.dismiss()
        self.page = page

    def paste(self) -> None:
        self.doorstep.offer_pasted(Clipboard.paste() or "")

    def choose_language(self, code: str) -> None:
        set_language(code)
        self._memory.keep(language=code)

    def on_stop(self) -> None:
        """From now on `app` in a layout is another, which lacks this one's properties."""
        Window.unbind(on_key_down=self._on_key)
        for top in (self.root, *self._leaflets.values()):
            for widget in top.walk(restrict=True):
                Builder.unbind_widget(widget.uid)

    def draw(self) -> None:
        if link := self._device.next_link():
            self.doorstep.offer(link)
        if (stage := self.doorstep.stage) != self.stage:
            self.stage, self._stage_at = int(stage), time.monotonic()
            Window.release_all_keyboards()
        self._leaflets["code"].ids.keypad.listening = self.page == "code" and not stage
        start, end = _SHARES[stage : stage + 2]
        waited = (time.monotonic() - self._stage_at) / _BUILDS_IN_S
        self.progress = end - (end - start) * math.exp(-waited)
        self.problem = self.doorstep.problem
        shown = self.page if stage is Stage.ASKING else "progress"
        show_only(self.root.ids.pages, [self._leaflets[shown]])
        super().draw()

    def report(self) -> dict[str, Any]:
        page = self.root.ids.pages.children[0].name
        return {"screen": "Welcome", "page": page, "notice": self.problem, "online": False}

    def _on_key(self, _: object, _code: int, _scan: int, letter: str, held: list[str]) -> None:
        if letter == "v" and {"ctrl", "meta"} & set(held) and self.page != "address":
            self.paste()
