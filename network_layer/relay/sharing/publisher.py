"""Tells other venues of this hub's objects.

Each cell has two feeds, a fast one and one a second, and either is complete. A feed remembers only
what has changed, not the values, so holding it back thins it out and queues nothing.
"""

import math
from dataclasses import dataclass, field

from network_layer.hub.world import HubWorld, Touch
from network_layer.relay.messages import MAX_IN_CELL, Changes, Patch
from network_layer.relay.pacing import Pacing
from network_layer.relay.post import Post
from network_layer.relay.sharing.cells import cell_after, travels
from network_layer.relay.sharing.patches import for_others, patch_of
from network_layer.world.objects import WorldObject
from network_layer.world.places import place_of

FAST, SLOW, WANT = "fast", "slow", "want"
SLOW_EVERY_S = 1.0
FAST_EVERY_S = (0.0, 0.09, 0.24, 0.49, SLOW_EVERY_S)  # by thrift
_REPEATS_AFTER_S = 0.5
# An emptied cell's feeds go on for a reader whose link is away. After 5 s it forgets the venue.
_EMPTY_ROUNDS = 8


@dataclass
class _Feed:
    upto: int = 0
    touched: dict[str, Touch] = field(default_factory=dict)
    left: dict[str, str | None] = field(default_factory=dict)


@dataclass
class _Cell:
    ids: dict[str, None] = field(default_factory=dict)
    fast: _Feed = field(default_factory=_Feed)
    slow: _Feed = field(default_factory=_Feed)
    slow_at: float = -math.inf
    empty_rounds: int = 0  # of the slow feed, in a row
    shown_at: dict[str, float] = field(default_factory=dict)  # whole, to each venue, of late
    owed: set[str] = field(default_factory=set)  # venues that asked while the link was choked


class Publisher:
    def __init__(self, world: HubWorld, post: Post, pacing: Pacing) -> None:
        self._world, self._post, self._pacing = world, post, pacing
        self._cells: dict[str, _Cell] = {}
        self._cell_of: dict[str, str] = {}
        self._touched = {object_id: Touch(whole=True) for object_id in world.own}
        self._count = 0
        self._fast_at = self._sent_at = -math.inf

    def touch(self, object_id: str, touch: Touch) -> None:
        if earlier := self._touched.get(object_id):
            earlier.add(touch)
        else:
            self._touched[object_id] = touch

    def as_of(self) -> int:
        """A count for this moment: above that of all that was sent, and below all to come."""
        self._count += 1
        return self._count

    def publish(self, now: float, *, held_back: bool) -> None:
        self._sort()
        thrift, cleared_s = self._pacing.thrift, self._pacing.cleared_s
        # On a slow link, one round of messages must reach the relay before the next leaves.
        held_back |= thrift > 0 and cleared_s <= self._sent_at
        fast_due = not held_back and now - self._fast_at >= FAST_EVERY_S[thrift]
        if fast_due:
            self._fast_at = self._sent_at = now
        upto = self.as_of()
        for name, cell in list(self._cells.items()):
            slow_due = not held_back and now - cell.slow_at >= SLOW_EVERY_S
            if held_back:
                self._lighten(cell)
            elif slow_due:
                # Both end on one count, so that a reader can change from either to the other.
                self._flush(FAST, name, cell.fast, upto)
                self._flush(SLOW, name, cell.slow, upto)
                cell.slow_at = self._sent_at = now
                cell.empty_rounds = 0 if cell.ids else cell.empty_rounds + 1
                cell.shown_at = {v: at for v, at in cell.shown_at.items() if at >= cleared_s - 1}
            elif fast_due and (cell.fast.touched or cell.fast.left):
                self._flush(FAST, name, cell.fast, upto)
            while cell.owed and not held_back:
                self._show(cell.owed.pop(), name, now)
            if cell.empty_rounds >= _EMPTY_ROUNDS:
                del self._cells[name]
                self._post.unsubscribe(f"{WANT}.{name}")

    def show(self, venue: str, names: tuple[str, ...], now: float) -> None:
        """Send one venue all that is in these cells, as soon as the link allows."""
        self._sort()
        for name in filter(self._cells.__contains__, names):
            if self._pacing.choked(now):
                self._cells[name].owed.add(venue)
            else:
                self._show(venue, name, now)

    def _show(self, venue: str, name: str, now: float) -> None:
        shown_at = self._cells[name].shown_at
        if shown_at.get(venue, -math.inf) < min(self._pacing.cleared_s, now - _REPEATS_AFTER_S):
            shown_at[venue] = self._sent_at = now
            self._post.send(venue, self._whole(name, self.as_of()))

    def _sort(self) -> None:
        """Pass what has changed on to the feeds of each object's cell."""
        world, touched, self._touched = self._world, self._touched, {}
        for object_id in touched.keys() | (world.aboard.keys() & world.own.keys()):
            thing, was_in = world.own.get(object_id), self._cell_of.get(object_id)
            is_in, touch = self._cell_for(thing), touched.get(object_id)
            if was_in and was_in != is_in:
                self._leave(object_id, self._cells[was_in], is_in)
            if is_in and was_in != is_in:
                self._enter(object_id, is_in)
                touch = Touch(whole=True)
            if is_in and touch:
                for feed in (self._cells[is_in].fast, self._cells[is_in].slow):
                    feed.touched.setdefault(object_id, Touch()).add(touch)

    def _cell_for(self, thing: WorldObject | None) -> str | None:
        if thing is None or not travels(thing):
            return None
        place = place_of(thing, self._world.objects)
        return None if place[0].startswith("@") else cell_after(self._cell_of.get(thing.id), place)

    def _enter(self, object_id: str, name: str) -> None:
        if name not in self._cells:
            self._cells[name] = _Cell()
            self._post.subscribe(f"{WANT}.{name}")
        cell = self._cells[name]
        cell.ids[object_id], self._cell_of[object_id] = None, name
        for feed in (cell.fast, cell.slow):
            feed.left.pop(object_id, None)

    def _leave(self, object_id: str, cell: _Cell, to: str | None) -> None:
        del cell.ids[object_id], self._cell_of[object_id]
        for feed in (cell.fast, cell.slow):
            feed.touched.pop(object_id, None)
            feed.left[object_id] = to

    @staticmethod
    def _lighten(cell: _Cell) -> None:
        """After a long outage, it is cheaper to start again than to list all that came and went."""
        for feed in (cell.fast, cell.slow):
            names = sum(len(touch.properties) + len(touch.parts) for touch in feed.touched.values())
            if len(feed.left) + names > MAX_IN_CELL:
                feed.upto, feed.touched, feed.left = 0, {}, {}

    def _flush(self, pace: str, name: str, feed: _Feed, upto: int) -> None:
        if feed.upto and len(feed.left) <= MAX_IN_CELL:
            patches: list[Patch] = []
            came: list[WorldObject] = []
            for object_id, touch in feed.touched.items():
                thing = self._world.own[object_id]
                if patch := patch_of(thing, touch):
                    patches.append(patch)
                else:
                    came.append(for_others(thing))
            population = len(self._cells[name].ids)
            changes = Changes(name, feed.upto, upto, population, (*patches,), (*came,), feed.left)
        else:
            changes = self._whole(name, upto)
        feed.upto, feed.touched, feed.left = upto, {}, {}
        self._post.publish(f"{pace}.{name}", changes)

    def _whole(self, name: str, upto: int) -> Changes:
        things = tuple(for_others(self._world.own[each]) for each in self._cells[name].ids)
        return Changes(name, 0, upto, len(things), came=things)
