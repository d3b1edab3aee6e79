"""Says when parts do their jobs again, by what a visitor or an operator would see.

Nothing from before a fault may count. So after each, the witness has the hub keep a new character.
Screens must show that character, and the hub must have numbered a motion later than it.
"""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any

from greenway.bench.soak.plan import DIRECTOR, HUB, SOUND, TABLET, WALL
from greenway.running.supervisor import Supervisor
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from network_layer import CHARACTER, RIDER, ROOT, Rider, Station, WorldObject
from network_layer.kinds.life import is_passer_by
from network_layer.kinds.riding import RIDING

_DRAINS_S = 0.25  # for what a part sent just before its fault
_ASKS_EVERY_S = 0.2
_SOUND_BYTES = 4800
_MOVING_M_S = 0.2
_BESIDE_M = 0.6  # Any nearer, and the director would move one of them.


class Witness:
    def __init__(self, venue: Venue, supervisor: Supervisor, station: Station) -> None:
        self.awaited: list[str] = []  # the parts that have not been seen at work since `expect`
        self._supervisor, self._station = supervisor, station
        self._figures, self._sound = venue.life.figures, DataFolder(venue).sound
        self._count, self._begins_at = 0, 0.0
        self._made: Future[str] | None = None
        self._replies: dict[str, tuple[float, Future[Any]]] = {}
        self._stations: set[str] = set()
        self._sound_bytes: int | None = None

    def expect(self, parts: Iterable[str], now: float) -> None:
        """With the hub, every station that it has now is expected back too."""
        self.awaited, self._begins_at = list(parts), now + _DRAINS_S
        self._made, self._replies, self._sound_bytes = None, {}, None
        self._stations = self._connected()

    def is_satisfied(self, now: float) -> bool:
        if self.awaited and now >= self._begins_at and (marker := self._marker()):
            self.awaited = [part for part in self.awaited if not self._works(part, marker)]
        return not self.awaited

    def _marker(self) -> WorldObject | None:
        station, made = self._station, self._made
        if made and not made.done():
            return None
        if made and not made.exception():
            return station.get(made.result())
        characters = station.objects(CHARACTER) if station.online else []
        if model := next((each for each in characters if each.name == "Guide"), None):
            for old in (each for each in characters if each.name.startswith("Witness")):
                station.delete(old.id)
            self._count += 1
            name, looks = f"Witness {self._count}", {"figure": model.properties["figure"]}
            x, y, z = model.motion.position
            beside = replace(model.motion, position=(x, y, z + _BESIDE_M))
            self._made = station.create(CHARACTER, name, beside, looks, kept=True)
        return None

    def _works(self, part: str, marker: WorldObject) -> bool:
        if part == HUB:
            return self._station.online and self._stations <= self._connected()
        if part == WALL:
            return self._answers(WALL, bool, "drew", marker.id)
        if part == TABLET:
            return self._answers(TABLET, lambda state: marker.name in state["characters"], "state")
        if part == SOUND:
            return SOUND in self._connected() and self._sounds()
        if part == DIRECTOR:
            crowd = list(filter(is_passer_by, self._station.objects(CHARACTER)))
            moving = sum(_has_moved(each, marker) for each in crowd)
            return len(crowd) >= 0.9 * self._figures and moving >= 0.25 * self._figures
        riders = self._station.objects(RIDER)
        return any(each.name == part and _rides(each, marker) for each in riders)

    def _connected(self) -> set[str]:
        hubs = self._supervisor.parts("hub")
        return {each["name"] for hub in hubs for each in hub.status.get("stations", ())}

    def _answers(self, part: str, is_right: Callable[[Any], bool], *question: str) -> bool:
        asked_at, reply = self._replies.get(part, (0.0, None))
        if reply and not reply.done():
            return False
        if reply and not reply.exception() and is_right(reply.result()):
            return True
        if (now := time.monotonic()) >= asked_at + _ASKS_EVERY_S:
            self._replies[part] = now, self._supervisor.ask(part, None, *question)
        return False

    def _sounds(self) -> bool:
        """Its file grows, and does not end in silence."""
        before, (self._sound_bytes, ending) = self._sound_bytes, _ending(self._sound)
        return before is not None and self._sound_bytes > before and any(ending)


def _has_moved(thing: WorldObject, marker: WorldObject) -> bool:
    return _is_later(thing, marker) and thing.motion.speed_m_s > _MOVING_M_S


def _is_later(thing: WorldObject, marker: WorldObject) -> bool:
    return thing.written.get(ROOT, thing.created) > marker.created


def _rides(thing: WorldObject, marker: WorldObject) -> bool:
    """Pedalled, which an unplugged bike that coasts is not. A passenger's bike stands."""
    rider, motion = Rider.of(thing), thing.motion
    if rider.stage != RIDING or rider.unheard:
        return False
    if motion.parent.site:
        return _is_later(thing, marker)
    return _has_moved(thing, marker) and motion.phase_rad_s > 0


def _ending(path: Path) -> tuple[int, bytes]:
    try:
        with path.open("rb") as file:
            size = file.seek(0, 2)
            file.seek(max(size - _SOUND_BYTES, 0))
            return size, file.read() if size > 2 * _SOUND_BYTES else b""
    except FileNotFoundError:
        return 0, b""
