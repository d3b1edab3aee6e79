"""Where bodies are between their updates, and when they knock against something.

This venue's director works a little ahead of the clock, so its updates are joined up. Those of
another venue come late, and are carried forward.
"""

import math
import threading
from collections import deque
from typing import NamedTuple

from character_data.rotations import inverse, multiply, slerp
from network_layer.client.station import Station
from network_layer.kinds.bodies import BODY, SORTS, UPRIGHT, Body, BodyState, sort_of, turn_in
from network_layer.world.limits import Quaternion
from network_layer.world.objects import WorldObject
from park_world import Park, Xyz
from park_world.rolling import GRAVITY_M_S2

_UPDATE_S = 0.05
_RECKONED_S = 0.5
_EASE_S = 0.1
_JUMP_M = 6.0
_FLYING_M_S = 0.5  # upward or down
_KNOCK_M_S = 0.9
_KNOCKS_APART_S = 0.09
_SAMPLES = 6


class Knock(NamedTuple):
    time_s: float
    change_m_s: float


class Trail:
    """The last few states of one body."""

    def __init__(self, thing: WorldObject, sort: str, park: Park) -> None:
        self.thing, self.sort, self.colour = thing, sort, Body.of(thing).colour
        self.told = BodyState.of(thing)
        self.knocks: deque[Knock] = deque(maxlen=3)
        self._park = park
        self._samples = deque([(thing.motion.time_s, self.told)], maxlen=_SAMPLES)
        self._lowest_m: float | None = None
        self._eased_s = -math.inf
        self._off: tuple[Xyz, Quaternion] = (0.0, 0.0, 0.0), UPRIGHT

    def at(self, time_s: float) -> BodyState:
        """While it rests, that is `told` itself."""
        state, since_s = self._raw(time_s), time_s - self._eased_s
        if not 0 <= since_s < 6 * _EASE_S:
            return state
        left, (offset, turn) = math.exp(-since_s / _EASE_S), self._off
        i, j, k, w = multiply(slerp(UPRIGHT, turn, left), state.attitude).tolist()
        return state._replace(position=_along(state.position, offset, left), attitude=(i, j, k, w))

    def note(self, thing: WorldObject, time_s: float) -> None:
        state, (last_s, last) = BodyState.of(thing), self._samples[-1]
        self.thing, self.colour = thing, Body.of(thing).colour
        if state == last:
            return
        shown, raw = self.at(time_s), self._raw(time_s)
        if last_s > time_s + 1 or state.locale != last.locale:  # The clock may step back.
            self._samples.clear()
            last_s = -math.inf
        told_s = max(min(thing.motion.time_s, time_s + _RECKONED_S), last_s)
        if self._samples and last.is_still and told_s - last_s > _UPDATE_S:
            self._samples.append((last_s := told_s - _UPDATE_S, last))
        self._samples.append((told_s, state))
        self.told, self._lowest_m = state, None
        if not (state.is_lifted or last.is_lifted) and 0 < told_s - last_s < _RECKONED_S:
            self._listen(last, state, told_s - last_s, max(told_s - _UPDATE_S / 2, time_s))
        if (now := self._raw(time_s))[:2] != raw[:2]:
            offset = _along(shown.position, now.position, -1.0)
            i, j, k, w = multiply(shown.attitude, inverse(now.attitude)).tolist()
            is_near = shown.locale == now.locale and math.hypot(*offset) < _JUMP_M
            self._off, self._eased_s = (offset, (i, j, k, w)), time_s if is_near else -math.inf

    def _listen(self, before: BodyState, after: BodyState, apart_s: float, time_s: float) -> None:
        x, y, z = _along(after.velocity, before.velocity, -1.0)
        change_m_s = math.hypot(x, min(abs(y), abs(y + GRAVITY_M_S2 * apart_s)), z)
        if SORTS[self.sort].is_hinged:
            change_m_s = 3 * math.dist(after.spin_rad_s, before.spin_rad_s)
        is_apart = not self.knocks or abs(time_s - self.knocks[-1].time_s) > _KNOCKS_APART_S
        if change_m_s > _KNOCK_M_S and is_apart:
            self.knocks.append(Knock(time_s, change_m_s))

    def _raw(self, time_s: float) -> BodyState:
        later_s, later = self._samples[-1]
        if time_s >= later_s:
            return later if later.is_still else self._reckoned(min(time_s - later_s, _RECKONED_S))
        for earlier_s, earlier in reversed(self._samples):
            if earlier_s <= time_s:
                share = (time_s - earlier_s) / (later_s - earlier_s)
                way = _along(later.position, earlier.position, -1.0)
                i, j, k, w = slerp(earlier.attitude, later.attitude, share).tolist()
                position = _along(earlier.position, way, share)
                return earlier._replace(position=position, attitude=(i, j, k, w))
            later_s, later = earlier_s, earlier
        return later

    def _reckoned(self, elapsed_s: float) -> BodyState:
        told, sort = self.told, SORTS[self.sort]
        x, y, z = _along(told.position, told.velocity, elapsed_s)
        if abs(told.velocity[1]) > _FLYING_M_S and not told.is_lifted:
            if self._lowest_m is None:
                ground_m = float(self._park.locales[told.locale].ground_m(told.position))
                self._lowest_m = min(ground_m + sort.least_m, told.position[1])
            y = max(y - GRAVITY_M_S2 * elapsed_s**2 / 2, self._lowest_m)
        turning_s = min(elapsed_s, _UPDATE_S) if sort.is_hinged else elapsed_s  # It has stops.
        i, j, k, w = multiply(turn_in(told.spin_rad_s, turning_s), told.attitude).tolist()
        return told._replace(position=(x, y, z), attitude=(i, j, k, w))


class BodyWatch:
    """For one thread, which calls `update` before it reads `trails`."""

    def __init__(self, station: Station, park: Park) -> None:
        self.trails: dict[str, Trail] = {}
        self._park, self._lock = park, threading.Lock()
        self._news: dict[str, deque[WorldObject | None]] = {}
        self.close = station.watch(self._on_change)

    def update(self, time_s: float) -> bool:
        """Whether there was news."""
        if not self._news:
            return False
        with self._lock:
            news, self._news = self._news, {}
        for body_id, versions in news.items():
            for thing in versions:
                sort, trail = thing and sort_of(thing), self.trails.get(body_id)
                if not (thing and sort and thing.motion.parent.name in self._park.locales):
                    self.trails.pop(body_id, None)
                elif trail and trail.sort == sort:
                    trail.note(thing, time_s)
                else:
                    self.trails[body_id] = Trail(thing, sort, self._park)
        return True

    def _on_change(self, before: WorldObject | None, after: WorldObject | None) -> None:
        if (thing := after or before) and thing.kind == BODY:
            with self._lock:
                self._news.setdefault(thing.id, deque(maxlen=_SAMPLES)).append(after)


def _along(start: Xyz, way: Xyz, share: float) -> Xyz:
    return start[0] + share * way[0], start[1] + share * way[1], start[2] + share * way[2]
