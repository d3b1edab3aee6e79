"""One frame from a bike, as a person types it on the command line."""

from collections.abc import Callable

from bike_station.kettler import codec as kettler
from bike_station.reading import FrameError, Reading

_DECODERS: dict[str, Callable[[str], Reading]] = {"kettler": kettler.decode_typed}


def decode_frame(protocol: str, frame: str) -> Reading:
    if protocol not in _DECODERS:
        known = ", ".join(_DECODERS)
        raise FrameError(f"there is no decoder for the protocol {protocol[:40]!r}. Known: {known}.")
    return _DECODERS[protocol](frame)
