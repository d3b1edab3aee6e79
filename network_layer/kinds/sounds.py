"""Sounds that makers place, and the listeners that audio stations hear them from."""

from dataclasses import dataclass

from network_layer.kinds.view import View
from network_layer.world.objects import WorldObject

SOUND = "sound"
LISTENER = "listener"

MAX_DOORS = 4
# From a hub knowing of a listener that records until a voice is kept, for every wall to say so.
RECORDING_NOTICE_S = 1.5

Ear = tuple[str, float, float, float]
"""A locale, x and z, and how many metres sound still has to go from there to the listener."""


@dataclass(frozen=True)
class Sound(View):
    recording: str = ""  # the content hash of a sound file
    gain_db: float = 0.0
    range_m: float = 40.0  # beyond which it is silent
    ambient: bool = False  # It has no direction.
    loops: bool = True
    starts_s: float = 0.0  # the park time of its first sample, from which a loop counts


@dataclass(frozen=True)
class Listener(View):
    """One set of loudspeakers or headphones. The hub sends its owner the voices in its earshot."""

    records: bool = False  # What it hears is being stored, voices too.


def doors_of(listener: WorldObject) -> list[Ear]:
    """Its property `doors`: the far sides of the doors that it hears through."""
    rows = listener.properties.get("doors")
    ears: list[Ear] = []
    for row in rows[:MAX_DOORS] if isinstance(rows, list) else ():
        match row:
            case [str(locale), float(x), float(z), float(way_m)] if locale.isprintable():
                if len(locale.encode()) <= 64 and max(abs(x), abs(z), abs(way_m)) < 1e6:
                    ears.append((locale, x, z, way_m))
    return ears
