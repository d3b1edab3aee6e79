"""Keeps the engine's bodies as the world has them, and the world's as the engine has them.

The engine is the truth for the bodies that this director leases, and for no others.
"""

import math
from collections import deque

from character_data.rotations import angle_between
from network_layer import ROOT, Hold, Station, WorldObject
from network_layer.kinds.bodies import BODY, PARTS, BodyState, heading, sort_of
from park_director.physics.catalogue import DESIGNS
from park_director.physics.engine import Engine

_ASKS_APART_S = 1.0  # for one body, so that two directors cannot toss it back and forth
_GRACE_S = 0.6  # in which the director of whoever let go of a body may take it up
_MOVED_M, _MOVED_RAD = 0.015, 0.02


class Custody:
    def __init__(self, station: Station, engine: Engine) -> None:
        self._station, self._engine = station, engine
        self.holds: dict[str, Hold] = {}
        self.told: dict[str, tuple[WorldObject, BodyState]] = {}
        self.homes: dict[str, BodyState] = {}  # where bodies are known to stand firm
        self._releasing: dict[str, Hold] = {}
        self._moving: set[str] = set()  # as last published
        self._asked_s: dict[str, float] = {}
        self._unsettled: dict[str, float] = {}  # this venue's, by when they are to be woken
        self._news: deque[str] = deque()
        self.close = station.watch(self._on_change)

    def read(self) -> None:
        news = dict.fromkeys([self._news.popleft() for _ in range(len(self._news))], False)
        for holds in (self.holds, self._releasing):
            for name in [name for name, hold in holds.items() if hold.over]:
                news[name] = holds.pop(name).failure is None
                self._moving.discard(name)
        for name, is_settled in news.items():
            if name not in self.holds and name not in self._releasing:
                self.adopt(name, is_settled=is_settled)
        now = self._station.monotonic()
        for name in [name for name, due_s in self._unsettled.items() if due_s <= now]:
            del self._unsettled[name]
            if name in self._engine.bodies:
                self._engine.wake(name)

    def adopt(self, name: str, *, is_settled: bool = True) -> None:
        """Have it as the world does. One that may be in the air is woken by its own venue."""
        engine, thing = self._engine, self._station.get(name)
        before = self.told.pop(name, (None, None))[0]
        sort = sort_of(thing) if thing else None
        self._unsettled.pop(name, None)
        if not (thing and sort and thing.motion.parent.name in engine.park.locales):
            engine.remove(name)
            self._asked_s.pop(name, None)
            return
        state, design = BodyState.of(thing), DESIGNS[sort]
        self.told[name] = thing, state
        if state.is_lifted:
            engine.remove(name)
            return
        mount = BodyState(state.position, heading(thing.motion.heading_rad), locale=state.locale)
        body = engine.bodies.get(name)
        if not body or body.design is not design or (design.is_fixed and body.mount != mount):
            engine.add(name, design, mount)
        engine.put(name, state, asleep=True)
        is_settled |= name in self.homes and self.homes[name].position == state.position
        if not is_settled and self.is_at_home(name) and ROOT not in thing.holders:
            was_held = bool(before and ROOT in before.holders)
            self._unsettled[name] = self._station.monotonic() + _GRACE_S * was_held

    def is_at_home(self, name: str) -> bool:
        return self.told[name][0].home == self._station.venue

    def is_letting_go(self, name: str) -> bool:
        return name in self._releasing

    def has_moved(self, name: str) -> bool:
        """In the engine, from where the world has it."""
        now, (_, told) = self._engine.state(name), self.told[name]
        is_turned = angle_between(now.attitude, told.attitude) > _MOVED_RAD
        return bool(is_turned or math.dist(now.position, told.position) > _MOVED_M)

    def take(self, name: str, *, thrown_by: str | None = None) -> bool:
        """From nobody, another director or its thrower. It may yet be refused."""
        station, thing = self._station, self._station.get(name)
        if name in self.holds or not thing or name not in self.told:
            return name in self.holds
        holder, now = thing.holders.get(ROOT), station.monotonic()
        if holder and not holder.directs and holder.station != thrown_by:
            return False
        is_own = self._releasing.pop(name, None) is not None
        if thrown_by is None and not is_own:
            if now - self._asked_s.get(name, -math.inf) < _ASKS_APART_S:
                return False
            if holder and BodyState.of(thing).is_lifted:
                return False
        if holder and not is_own:
            station.seize(name, PARTS)
        self.holds[name], self._asked_s[name] = station.acquire(name, PARTS), now
        if name in self._engine.bodies and self._engine.bodies[name].speeds.any():
            self._engine.wake(name)
        return True

    def put(self, name: str, state: BodyState) -> None:
        """One that it holds."""
        if name in self._engine.bodies:
            self._engine.put(name, state)
        elif sort := sort_of(self.told[name][0]):
            self._engine.add(name, DESIGNS[sort], state)

    def write(self, name: str, state: BodyState, time_s: float) -> None:
        self.holds[name].place(*state.parts(self.told[name][0].motion.heading_rad, time_s))
        self.told[name] = self.told[name][0], state

    def publish(self, time_s: float, kept: set[str]) -> None:
        """A body at rest is written once, and let go unless it is to be `kept`."""
        for name, hold in list(self.holds.items()):
            if (body := self._engine.bodies.get(name)) is None:
                continue
            if body.is_restless:
                if name in self._moving or self.has_moved(name):
                    self._moving.add(name)
                    self.write(name, body.state(), time_s)
            elif name in self._moving:
                self._moving.discard(name)
                self.write(name, body.state().stopped(), time_s)
            elif name not in kept:
                hold.release()
                self._releasing[name] = self.holds.pop(name)
                self._asked_s.pop(name, None)

    def _on_change(self, before: WorldObject | None, after: WorldObject | None) -> None:
        if (thing := after or before) and thing.kind == BODY:
            self._news.append(thing.id)
