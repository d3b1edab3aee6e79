"""A finger on the chosen body, which carries or flicks it, or on its target, which aims it."""

import math
from collections import deque
from collections.abc import Iterator

from handheld_app import palette
from handheld_app.maps import marks
from handheld_app.maps.marks import Mark, Pixel, Placed
from handheld_app.maps.view import MapView
from handheld_app.world.hand import within_reach
from handheld_app.world.world import World

FLICK_DP_S = 350.0  # A finger that lifts any slower drops it.
_FLICK_SEEN_S = 0.12
_FLICK_CARRIES_S = 0.2  # It lands where the finger would be this much later.
_REACH_DP = 28.0
_ARC_DOTS = 14


class Throwing:
    def __init__(self, world: World, view: MapView) -> None:
        self._world, self._view = world, view
        self._path: deque[tuple[float, Pixel]] = deque(maxlen=64)
        self._grip: Pixel = (0.0, 0.0)  # from the body to the finger
        self._aim: Pixel | None = None

    def target(self, body: Placed) -> Pixel:
        return self._aim or (body.at[0], body.at[1] + marks.HANDLE_DP * self._view.unit)

    def press(self, body: Placed, at: Pixel) -> bool:
        """Whether the finger has taken hold of either."""
        reach_px, thing = _REACH_DP * self._view.unit, self._world.station.get(body.pin.key)
        self._path.clear()
        if thing and math.dist(at, body.at) < reach_px:
            x, y = self._view.pixels(body.pin.xz).tolist()
            self._grip = at[0] - x, at[1] - y
            self._path.append((self._world.station.monotonic(), at))
            return self._world.hand.pick_up(thing)
        if math.dist(at, self.target(body)) < reach_px:
            self._aim = self.target(body)
        return self._aim is not None

    def slide(self, body: Placed, at: Pixel) -> None:
        view = self._view
        if self._aim:
            x, y = view.pixels(within_reach(body.pin.xz, view.xz(at))).tolist()
            self._aim = x, y
        else:
            self._path.append((self._world.station.monotonic(), at))
            self._world.hand.move(view.xz((at[0] - self._grip[0], at[1] - self._grip[1])))

    def lift(self, body: Placed, at: Pixel) -> None:
        """An aim that is brought back to the body throws nothing."""
        view, world, thing = self._view, self._world, self._world.station.get(body.pin.key)
        if self._aim is None:
            onward = self._flicked_to(at)
            world.hand.drop(view.xz(onward) if onward else None)
        elif thing and math.dist(at, body.at) > _REACH_DP * view.unit:
            world.hand.throw(thing, view.xz(self._aim))

    def release(self) -> None:
        self._aim = None
        self._world.hand.drop()

    def marks(self, body: Placed, colour: palette.Rgba) -> Iterator[Mark]:
        if self._world.hand.carrying or body.pin.height_m > 0.3:
            return
        (x, y), (goal_x, goal_y) = body.at, self.target(body)
        rise_px = 0.5 * abs(goal_x - x)
        for share in (n / _ARC_DOTS for n in range(1, _ARC_DOTS * bool(self._aim))):
            at = x + share * (goal_x - x), y + share * (goal_y - y + rise_px * (1 - share))
            yield Mark(marks.DISC, at, 6 * self._view.unit, colour)
        yield from marks.badge(self._view, (goal_x, goal_y), "target", colour)

    def _flicked_to(self, at: Pixel) -> Pixel | None:
        now_s = self._world.station.monotonic()
        recent = [each for each in self._path if now_s - each[0] < _FLICK_SEEN_S]
        if not recent:
            return None
        # On a slow screen, only the last move may be that recent.
        then_s, (x, y) = recent[0] if recent[1:] or len(self._path) < 2 else self._path[-2]
        taken_s = max(now_s - then_s, 0.02)
        if math.dist(at, (x, y)) < max(FLICK_DP_S * taken_s, _REACH_DP / 2) * self._view.unit:
            return None
        share = _FLICK_CARRIES_S / taken_s
        return at[0] + share * (at[0] - x), at[1] + share * (at[1] - y)
