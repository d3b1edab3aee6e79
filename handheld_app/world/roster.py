"""Sorts the world as it changes, so that no frame need go through the whole crowd."""

import itertools

from network_layer import CHARACTER, MODEL, RIDER, Station, WorldObject
from network_layer.kinds.bodies import BODY
from network_layer.kinds.bus import BUS, BUS_STOP
from network_layer.kinds.life import is_passer_by
from network_layer.kinds.racing import PACER
from network_layer.kinds.scenarios import SCENARIO
from park_world import Xz

_FEW = frozenset({CHARACTER, MODEL, RIDER, PACER, BUS, BUS_STOP})
_RESTLESS = frozenset({BODY, BUS, BUS_STOP, SCENARIO})
_CELL_M = 32.0
_STRAYS_M = 40.0  # A cyclist on a straight goes this far between two updates.

_Cell = tuple[str, int, int]


class Roster:
    """The network's thread writes it. A reader takes copies, which Python makes in one step."""

    def __init__(self, station: Station) -> None:
        self.bustle = 0  # how many of the station's changes were the park's own life going on
        self._few: dict[str, WorldObject] = {}
        self._cells: dict[_Cell, set[str]] = {}
        self._cell_of: dict[str, _Cell] = {}
        station.watch(self._on_change)

    def few(self, kind: str | None = None) -> list[WorldObject]:
        """By name: what is on the map, but for bodies, and passers-by that nobody holds."""
        things = (each for each in list(self._few.values()) if kind in (None, each.kind))
        return sorted(things, key=lambda thing: (thing.name, thing.id))

    def passing(self, locale: str, low: Xz, high: Xz) -> list[str]:
        """The ids of those passers-by that may be between these corners."""
        across, along = (
            range(int((least - _STRAYS_M) // _CELL_M), int((most + _STRAYS_M) // _CELL_M) + 1)
            for least, most in zip(low, high, strict=True)
        )
        cells = map(self._cells.get, itertools.product([locale], across, along))
        return sorted(set().union(*filter(None, cells)))

    def _on_change(self, before: WorldObject | None, after: WorldObject | None) -> None:
        if (thing := after or before) is None:
            return
        passes = is_passer_by(thing) and all(each.directs for each in thing.holders.values())
        self.bustle += thing.kind in _RESTLESS or (passes and thing.id not in self._few)
        if after and after.kind in _FEW and not passes:
            self._few[thing.id] = after
        else:
            self._few.pop(thing.id, None)
        x, _, z = thing.motion.position
        cell = thing.motion.parent.name, int(x // _CELL_M), int(z // _CELL_M)
        self._file(thing.id, cell if after and passes else None)

    def _file(self, object_id: str, cell: _Cell | None) -> None:
        if (left := self._cell_of.get(object_id)) == cell:
            return
        if left:
            self._cells[self._cell_of.pop(object_id)].discard(object_id)
            if not self._cells[left]:
                del self._cells[left]
        if cell:
            self._cell_of[object_id] = cell
            self._cells.setdefault(cell, set()).add(object_id)
