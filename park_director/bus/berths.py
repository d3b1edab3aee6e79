"""Keeps berths clear of this venue's characters, since a bus will not open over anyone."""

import logging
import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from network_layer import Loan, Motion, Station
from network_layer.kinds.acting import steps_of
from park_director.attention import own_characters
from park_world import PARK_LOCALE, Park, Xyz
from park_world.bus import Line, Stop, deck
from park_world.routes import Location, footing_near
from park_world.things import as_xyz

LEFT_S = 10.0  # after which a character that nobody handles is sent out
_LOOKS_EVERY_S, _AGAIN_S = 1.0, 60.0
_MARGIN_M, _BESIDE_M = 0.3, 1.6

log = logging.getLogger(__name__)


def in_berth(stop: Stop, points: ArrayLike) -> NDArray[np.bool_]:
    x, _, z = stop.berth.inward(np.reshape(points, (-1, 3))).T
    along = (z > deck.TAIL_M - _MARGIN_M) & (z < deck.NOSE_M + _MARGIN_M)
    return np.asarray(along & (np.abs(x) < deck.HALF_WIDTH_M + _MARGIN_M))


class Berths:
    """It gives such a character a home beside the berth, to which it walks as after a loan."""

    def __init__(self, station: Station, park: Park, line: Line) -> None:
        self._station, self._park, self._line = station, park, line
        self._due_s: dict[str, float] = {}
        self._looked_s = -math.inf

    def step(self) -> None:
        station, now = self._station, self._station.monotonic()
        if now - self._looked_s < _LOOKS_EVERY_S:
            return
        self._looked_s, before, self._due_s = now, self._due_s, {}
        for thing in own_characters(station):
            at, is_idle = thing.motion, not (thing.holders or Loan.of(thing) or steps_of(thing))
            if not (thing.kept and is_idle and at.parent.name == PARK_LOCALE):
                continue
            for stop in (each for each in self._line.stops if in_berth(each, at.position).any()):
                self._due_s[thing.id] = due_s = before.get(thing.id, now + LEFT_S)
                if now >= due_s and (beside := self._beside(stop, at.position)):
                    self._due_s[thing.id] = now + _AGAIN_S
                    log.info("%s was where a bus lands, and has moved aside", thing.name)
                    station.change(thing.id, Loan("", Motion(beside, at.heading_rad)).properties())

    def _beside(self, stop: Stop, position: Xyz) -> Xyz | None:
        """Away from the path if it can, and as far from the others as it was."""
        x, _, z = stop.berth.inward(position).tolist()
        for side in (-stop.towards_path, stop.towards_path):
            across_m = side * (2 * deck.HALF_WIDTH_M + _BESIDE_M) + x
            spot = self._park.grounded(as_xyz(stop.berth.outward((across_m, 0.0, z)))[::2])
            if footing := footing_near(self._park, Location(PARK_LOCALE, spot), 0.8):
                return footing.position
        return None
