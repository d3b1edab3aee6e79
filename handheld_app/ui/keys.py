"""Passes the window's arrow keys and space bar on to the keyboard bike."""

from kivy.core.window import Keyboard as KivyKeyboard
from kivy.core.window import Window

from network_layer import Key, Keyboard

_BY_NAME: dict[str, Key] = {
    "up": "pedal",
    "down": "brake",
    "left": "left",
    "right": "right",
    "spacebar": "bell",
}
_BY_CODE = {KivyKeyboard.keycodes[name]: key for name, key in _BY_NAME.items()}


def forward_keys(keyboard: Keyboard) -> None:
    def pressed(_window: object, code: int, *_: object) -> None:
        if code in _BY_CODE:
            keyboard.press(_BY_CODE[code])

    def released(_window: object, code: int, *_: object) -> None:
        if code in _BY_CODE:
            keyboard.release(_BY_CODE[code])

    def focus_changed(_window: object, focused: bool) -> None:
        if not focused:
            keyboard.release_all()

    Window.bind(on_key_down=pressed, on_key_up=released, focus=focus_changed)
