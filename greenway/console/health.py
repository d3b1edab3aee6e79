"""How each station is, in words for floor staff."""

from collections import defaultdict, deque
from dataclasses import dataclass
from typing import Any

from greenway.console.words import Words
from greenway.hours.timetable import date_and_minute
from greenway.running.keeper import PartHealth
from handheld_app.translation import translatable
from network_layer.hub.token_store import OWN

GOOD, WARY, BAD, OFF = "good", "wary", "bad", "off"
SILENT_S = 2.5
_COUNTS_KEPT = 11
_STATES = {
    "running": (GOOD, translatable("Running")),
    "starting": (WARY, translatable("Starting")),
    "stopping": (WARY, translatable("Restarting")),
    "waiting": (BAD, translatable("Down, and about to be started again")),
    "closed": (OFF, translatable("Its window was closed")),
}


@dataclass(frozen=True)
class StationHealth:
    name: str
    kind: str  # its command, or the role of one on another machine
    state: str
    text: str
    here: bool = True
    fps: float | None = None
    memory_mb: float = 0.0
    restarts: int = 0
    failure: str = ""
    id: str = ""  # of one on another machine


class FrameRates:
    def __init__(self) -> None:
        self._counts: defaultdict[str, deque[tuple[float, int]]] = defaultdict(
            lambda: deque(maxlen=_COUNTS_KEPT)
        )
        self.by_wall: dict[str, float] = {}

    def note(self, parts: tuple[PartHealth, ...], now_s: float) -> None:
        """About twice a second."""
        rates = {}
        for wall in (part for part in parts if part.command == "wall"):
            counts, frames = self._counts[wall.name], wall.status.get("frames", 0)
            if counts and frames < counts[-1][1]:
                counts.clear()
            counts.append((now_s, frames))
            if frames and (span_s := now_s - counts[0][0]):
                rates[wall.name] = (frames - counts[0][1]) / span_s
        self.by_wall = rates


def stations_of(
    parts: tuple[PartHealth, ...], fps: dict[str, float], words: Words
) -> list[StationHealth]:
    """The supervisor's own, and then those that have joined the hub from elsewhere."""
    own = [
        _own(part, fps.get(part.name) if part.command == "wall" else None, words) for part in parts
    ]
    joined: list[dict[str, Any]] = next(
        (part.status.get("stations", []) for part in parts if part.command == "hub"), []
    )
    others = (each for each in joined if each["token"] != OWN)
    return own + [
        StationHealth(e["name"], e["role"], GOOD, _joined(e, words), False, id=e["id"])
        for e in others
    ]


def _joined(station: dict[str, Any], words: Words) -> str:
    role = words(station["role"])
    return words("Joined as {role} from {address}", role=role, address=station["peer"])


def _own(part: PartHealth, fps: float | None, words: Words) -> StationHealth:
    state, text = _STATES[part.state]
    text = words(text)
    if state == GOOD and part.silent_s > SILENT_S:
        state, text = BAD, words("Silent for {count} s", count=round(part.silent_s))
    failure = ""
    if part.last_failure and part.last_failure_at:
        failure = f"it {part.last_failure} ({date_and_minute(part.last_failure_at)})"
    return StationHealth(
        part.name, part.command, state, text, True, fps, part.rss_mb, part.restarts, failure
    )
