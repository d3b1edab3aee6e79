"""What the pages of joining share. How they look is in `layouts/joining.kv`."""

from typing import Any

from kivy.core.window import Window
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout

from handheld_app.translation import language, languages, watch_language
from handheld_app.ui import field  # noqa: F401  (the layouts name its widget)
from handheld_app.ui.widgets import Pill, Tray

_BACKSPACE, _ENTERS = 8, (13, 271)


class Leaflet(Tray, BoxLayout):
    """A card of two columns: side by side on a wide screen, and stacked on a tall one."""

    owner = ObjectProperty(None)
    name = StringProperty()


class PadKey(Pill):
    pass


class Keypad(GridLayout):
    """A real keyboard works it too."""

    __events__ = ("on_done",)
    symbols = StringProperty()  # a space leaves a gap
    typed = StringProperty()
    longest = NumericProperty(20)
    listening = BooleanProperty(False)

    def on_symbols(self, *_: object) -> None:
        for symbol in self.symbols:
            key = PadKey(tag=f"key:{symbol}", text=symbol, shown=symbol != " ")
            key.bind(on_release=lambda key: self.add(key.text))
            self.add_widget(key)
        self.add_widget(PadKey(tag="erase", icon="erase", on_release=lambda _: self.erase()))

    def on_listening(self, *_: object) -> None:
        change = Window.bind if self.listening else Window.unbind
        change(on_textinput=self._on_text, on_key_down=self._on_key)

    def on_done(self) -> None:
        """Kivy needs a default handler."""

    def add(self, text: str) -> None:
        known = "".join(each for each in text.upper() if each in self.symbols.replace(" ", ""))
        self.typed = (self.typed + known)[: self.longest]

    def erase(self) -> None:
        self.typed = self.typed[:-1]

    def _on_text(self, _window: object, text: str) -> None:
        self.add(text)

    def _on_key(self, _window: object, code: int, *_: object) -> None:
        if code == _BACKSPACE:
            self.erase()
        elif code in _ENTERS:
            self.dispatch("on_done")


class LanguageChoice(GridLayout):
    """Each language under its own name."""

    __events__ = ("on_choose",)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for code, name in languages().items():
            key = Pill(tag=f"language:{code}", text=name)
            key.bind(on_release=lambda _, code=code: self.dispatch("on_choose", code))
            self.add_widget(key)
        watch_language(self._mark)
        self._mark()

    def on_choose(self, code: str) -> None:
        """Kivy needs a default handler."""

    def _mark(self) -> None:
        for key in self.children:
            key.on = key.tag == f"language:{language()}"
