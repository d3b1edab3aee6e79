"""The one line in which the tablet tells its operator what just happened."""

from collections.abc import Callable
from dataclasses import dataclass

from handheld_app import wording
from network_layer import Station

NOTICE_S = 3.5


@dataclass(frozen=True)
class Notice:
    text: str = ""
    colour: str = ""  # of the station that it is about
    lasting: bool = False
    icon: str = "info"


class Notices:
    def __init__(self, station: Station, now: Callable[[], float]) -> None:
        self._station, self._now = station, now
        self._latest, self._until = Notice(), 0.0

    def say(self, text: str, colour: str = "", icon: str = "") -> None:
        self._latest = Notice(text, colour, icon=icon or ("lock" if colour else "info"))
        self._until = self._now() + NOTICE_S

    def clear(self) -> None:
        self._latest = Notice()

    def current(self) -> Notice:
        """Being offline explains everything else, so it comes first."""
        if offline := wording.connection(self._station):
            return Notice(offline, lasting=True, icon="offline")
        return self._latest if self._now() < self._until else Notice()
