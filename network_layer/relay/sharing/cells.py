"""The park is cut into cells, each with its own subjects: squares outdoors, and every inside."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache

from network_layer.kinds import AIM, CLIP, KEYBOARD, POSE
from network_layer.kinds.blocks import BLOCKS
from network_layer.kinds.riding import FREE, RIDER, TURN
from network_layer.kinds.sounds import LISTENER
from network_layer.kinds.venues import CONSENT, PARTNER
from network_layer.kinds.voices import DESK, MICROPHONE, VOICE_RULES
from network_layer.relay.bus import VENUE_NAME
from network_layer.world.objects import WorldObject, derived_id
from network_layer.world.places import Place
from park_world import PARK_LOCALE

CELL_M = 100.0
SIGHT_M = 120.0
NEAR_M = 30.0
OVERHANG_M = 10.0
_HOME_KINDS = {BLOCKS} | frozenset(
    {AIM, CLIP, CONSENT, DESK, KEYBOARD, LISTENER, MICROPHONE, PARTNER, POSE, TURN, VOICE_RULES}
)
_LAST_CELL = 50


def travels(thing: WorldObject) -> bool:
    """Whether other venues may see it."""
    if thing.kind in _HOME_KINDS or thing.motion.parent.name.startswith("@"):
        return False
    return thing.kind != RIDER or thing.properties.get("stage") != FREE


def visitors(things: Iterable[WorldObject]) -> list[WorldObject]:
    return [thing for thing in things if thing.kind == RIDER and travels(thing)]


def cell_at(place: Place) -> str:
    locale, x, z = place
    if locale == PARK_LOCALE:
        return _square(_index(x), _index(z))
    # A subject cannot hold every character that a locale's name can.
    return locale if VENUE_NAME.fullmatch(locale) else derived_id(locale)


def cell_after(earlier: str | None, place: Place) -> str:
    """A change of cell sends the whole object, so one that weaves along an edge keeps its own."""
    locale, x, z = place
    if (cell := cell_at(place)) == earlier or earlier is None or locale != PARK_LOCALE:
        return cell
    reach_m = (-OVERHANG_M, OVERHANG_M)
    close = (cell_at((locale, x + east, z + south)) for east in reach_m for south in reach_m)
    return earlier if earlier in close else cell


def is_cell(name: str) -> bool:
    """Whether it is safe in a subject, where a wildcard would stand for every cell."""
    return bool(re.fullmatch(r"[a-z0-9_-]+", name))


def cells_round(place: Place) -> tuple[frozenset[str], frozenset[str]]:
    """Those that are near, and those that are in sight."""
    locale, x, z = place
    if locale != PARK_LOCALE:
        inside = frozenset([cell_at(place)])
        return inside, inside
    return _squares_round(round(x / 10) * 10, round(z / 10) * 10)


@lru_cache(maxsize=4096)
def _squares_round(x: int, z: int) -> tuple[frozenset[str], frozenset[str]]:
    away_m = {
        _square(column, row): math.hypot(_gap_m(x, column), _gap_m(z, row))
        for column in range(_index(x - SIGHT_M), _index(x + SIGHT_M) + 1)
        for row in range(_index(z - SIGHT_M), _index(z + SIGHT_M) + 1)
    }
    near = frozenset(cell for cell, metres in away_m.items() if metres <= NEAR_M)
    return near, frozenset(cell for cell, metres in away_m.items() if metres <= SIGHT_M)


def _index(metres: float) -> int:
    return max(-_LAST_CELL, min(math.floor(metres / CELL_M), _LAST_CELL))


def _gap_m(metres: float, index: int) -> float:
    if index == _index(metres):
        return 0.0
    return max(index * CELL_M - metres, metres - (index + 1) * CELL_M)


def _square(column: int, row: int) -> str:
    return f"{PARK_LOCALE}_{column}_{row}"
