"""Which of life's figures people have taken: to steer, pose, command, or speak through."""

from collections.abc import Collection, Iterable

from network_layer import LOAN, Station, WorldObject
from network_layer.kinds.acting import STEPS, handlers
from network_layer.kinds.limp import LIMP
from network_layer.world.objects import UNMOVED

LINGERS_S = 6.0  # after the last touch, so that a pause between two is no end
POSED_LINGERS_S = 30.0  # for one that was left posed, seated or carrying something


class Loans:
    def __init__(self, station: Station, locales: Collection[str]) -> None:
        self._station, self._locales = station, locales
        self._touched_s: dict[str, float] = {}

    def review(self, ids: Iterable[str], taken: Collection[str]) -> frozenset[str]:
        """Those that are lent now. `taken` are in use in some way that they do not show."""
        station, now = self._station, self._station.monotonic()
        before, self._touched_s = self._touched_s, {}
        for thing in filter(None, map(station.get, ids)):
            is_off_stage = thing.motion.parent.name not in self._locales
            if thing.id in taken or is_off_stage or handlers(thing) or LIMP in thing.properties:
                self._touched_s[thing.id] = now
            elif thing.id in before:
                is_posed = thing.joints or thing.properties.get(STEPS)
                if now - before[thing.id] < (POSED_LINGERS_S if is_posed else LINGERS_S):
                    self._touched_s[thing.id] = before[thing.id]
                else:
                    self._tidy(thing)
        return frozenset(self._touched_s)

    def _tidy(self, thing: WorldObject) -> None:
        """A kept character keeps its pose, as it always does."""
        if thing.kept:
            self._station.change(thing.id, {LOAN: None})
        else:
            unposed = dict.fromkeys(thing.joints)
            self._station.change(thing.id, {LOAN: None, "clip": None}, unposed, pelvis=UNMOVED)
