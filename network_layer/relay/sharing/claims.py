"""The copies of other venues' objects, and which of them the hub shows.

Two venues may use one id: for shared life, during a hand-over, or by mistake. This venue's own
object wins, and otherwise the one that is on show stays.
"""

import logging
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass

import msgpack

from network_layer.hub.authority import Authority
from network_layer.kinds.bodies import is_echo
from network_layer.kinds.venues import PARTNER, is_shared
from network_layer.relay.sharing.patches import differing_parts
from network_layer.world.objects import WorldObject

# A station that joins is sent the whole world at once, and that must fit in its backlog.
MAX_BYTES = 4 * 1024 * 1024
MAX_BYTES_OF_VENUE = 1024 * 1024
_OBJECT_BYTES, _JOINT_BYTES, _HOLDER_BYTES = 200, 50, 100

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Claim:
    thing: WorldObject
    as_of: int
    size_bytes: int


class Claims:
    def __init__(self, authority: Authority, is_blocked: Callable[[WorldObject], bool]) -> None:
        self._is_blocked = is_blocked
        self._authority, self._world = authority, authority.world
        self._claims: dict[str, dict[str, Claim]] = {}  # by id, then by venue
        self._bytes: Counter[str] = Counter()
        self._all_bytes = 0
        self._crowded: set[str] = set()
        self._leader = ""

    def get(self, venue: str, object_id: str) -> Claim | None:
        return self._claims.get(object_id, {}).get(venue)

    def put(
        self,
        venue: str,
        thing: WorldObject,
        as_of: int,
        parts: Collection[str] | None = None,
        final: bool = True,
    ) -> None:
        """`parts` are those that were written, if that is known."""
        claim = self.get(venue, thing.id)
        if claim and claim.as_of >= as_of:
            return
        size_bytes = claim.size_bytes if claim and _alike(claim.thing, thing) else _size(thing)
        if not self._fits(venue, size_bytes - (claim.size_bytes if claim else 0)):
            self.drop(venue, thing.id)
            return
        self._claims.setdefault(thing.id, {})[venue] = Claim(thing, as_of, size_bytes)
        shown = self._world.objects.get(thing.id)
        if shown and _same(shown, thing) and self._may_show(venue, thing):
            if is_echo(shown, thing):
                thing, parts = thing.but(motion=shown.motion, joints=shown.joints), ()
            written = differing_parts(shown, thing) if parts is None else parts
            self._world.mirror(thing, written, final)
        else:
            self.choose(thing.id)

    def drop(self, venue: str, object_id: str) -> None:
        if claim := self._claims.get(object_id, {}).pop(venue, None):
            self._fits(venue, -claim.size_bytes)
            self.choose(object_id)
            if not self._claims[object_id]:
                del self._claims[object_id]

    def led_by(self, venue: str) -> None:
        if venue != self._leader:
            self._leader = venue
            self.choose_all()

    def choose_all(self) -> None:
        for object_id in self._claims:
            self.choose(object_id)

    def choose(self, object_id: str) -> None:
        """Show the right one of the objects that have this id, if any."""
        claims, shown = self._claims.get(object_id), self._world.objects.get(object_id)
        if claims is None or object_id in self._world.own:
            return
        if shown and shown.kind == PARTNER:
            return
        allowed = [c.thing for venue, c in claims.items() if self._may_show(venue, c.thing)]
        if shown and any(_same(shown, thing) for thing in allowed):
            return
        if shown:
            self._authority.remove(object_id)
        if allowed:
            self._world.mirror(allowed[0])

    def _may_show(self, venue: str, thing: WorldObject) -> bool:
        return (venue == self._leader or not is_shared(thing)) and not self._is_blocked(thing)

    def _fits(self, venue: str, growth_bytes: int) -> bool:
        """Makes room, if there is any."""
        of_venue, of_all = self._bytes[venue] + growth_bytes, self._all_bytes + growth_bytes
        if growth_bytes > 0 and (of_venue > MAX_BYTES_OF_VENUE or of_all > MAX_BYTES):
            if venue not in self._crowded:
                self._crowded.add(venue)
                log.warning("too much is in sight: some objects of %s are left out", venue)
            return False
        self._bytes[venue], self._all_bytes = of_venue, of_all
        return True


def _same(one: WorldObject, other: WorldObject) -> bool:
    return one.home == other.home and one.kind == other.kind and one.name == other.name


def _alike(one: WorldObject, other: WorldObject) -> bool:
    same_counts = len(one.joints) == len(other.joints) and len(one.holders) == len(other.holders)
    return same_counts and one.properties is other.properties


def _size(thing: WorldObject) -> int:
    parts_bytes = len(thing.joints) * _JOINT_BYTES + len(thing.holders) * _HOLDER_BYTES
    return _OBJECT_BYTES + parts_bytes + len(msgpack.packb(thing.properties))
