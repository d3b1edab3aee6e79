"""Carries the arrow keys from whichever window has the focus to the keyboard bike's process."""

from dataclasses import replace
from typing import Literal

from network_layer.client.presence import Presence
from network_layer.client.station import Station
from network_layer.kinds import KEYBOARD, Keys

Key = Literal["pedal", "brake", "left", "right", "bell", "view"]


class Keyboard:
    """A window's end. It enters the world with the first key, and needs `update` every frame."""

    def __init__(self, station: Station) -> None:
        self._presence = Presence(station, KEYBOARD, "")
        self._keys = Keys()
        self._down: set[Key] = set()
        self._used = False

    def press(self, key: Key) -> None:
        if key == "bell" and key not in self._down:
            self._keys = replace(self._keys, rings=self._keys.rings + 1)
        if key == "view" and key not in self._down:
            self._keys = replace(self._keys, views=self._keys.views + 1)
        self._used = True
        self._down.add(key)
        self.update()

    def release(self, key: Key) -> None:
        self._down.discard(key)
        self.update()

    def release_all(self) -> None:
        """For a window that loses the focus, and so will not see its keys come up."""
        self._down.clear()
        self.update()

    def update(self) -> None:
        if self._used:
            held = {key: key in self._down for key in ("pedal", "brake", "left", "right")}
            self._presence.update(self._keys.properties() | held)


def pressed_keys(station: Station) -> Keys:
    """The bike's end: every window's keys together. Ring whenever `rings` has grown."""
    windows = [Keys.of(thing) for thing in station.objects(KEYBOARD)] if station.online else []
    return Keys(
        pedal=any(keys.pedal for keys in windows),
        brake=any(keys.brake for keys in windows),
        left=any(keys.left for keys in windows),
        right=any(keys.right for keys in windows),
        rings=sum(keys.rings for keys in windows),
        views=sum(keys.views for keys in windows),
    )
