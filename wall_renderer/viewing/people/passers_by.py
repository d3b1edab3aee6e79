"""Chooses the few passers-by that are worth a wall's work, and fades them in and out."""

import math
from collections.abc import Callable, Collection, Sequence

import numpy as np

from network_layer import WorldObject
from network_layer.kinds.acting import handlers
from network_layer.kinds.life import is_passer_by
from park_world import Park
from wall_renderer.cameras.smoothing import eased
from wall_renderer.drawing.camera import Pane
from wall_renderer.viewing.lookout import viewpoints
from wall_renderer.viewing.people.dress import Dress, dress_of
from wall_renderer.viewing.people.outfits import Outfit, stand_in

DRAWN_WITHIN_M, FADES_OVER = 110.0, 0.2  # and the share of that over which they fade
MOST_DRAWN = 40  # In a crush, the range shrinks to hold about this many.
EXACT_WITHIN_M = 18.0
FADES_S = 0.8
LINGERS_S = 3.0  # One that vanishes stays, as another venue may be taking over the park's life.
DRESS_KEPT_S = 30.0  # after its last wearer, as all go and come again when a hub restarts
_REVIEW_S = 0.25
_ROUND_CAMERA_M, _TURNING_RAD = 7.0, 0.3  # beside the picture, for shadows and for a swing of it


def passes(thing: WorldObject) -> bool:
    """A bus's guide has a routine too, but is drawn wherever its bus is."""
    return is_passer_by(thing) and thing.motion.parent.site is None


class PassersBy:
    """It looks through all of them four times a second, and when the cameras change."""

    def __init__(self) -> None:
        self._last: dict[str, WorldObject] = {}
        self._came_s: dict[str, float] = {}  # when it could first be drawn
        self._went_s: dict[str, float] = {}
        self._away_m: dict[str, float] = {}  # of those that are drawn
        self._handled: set[str] = set()
        self._dresses: dict[Dress, float] = {}  # when each was last worn
        self._eyes: list[tuple[str, float, float]] = []
        self._reviewed_s, self._now_s = -math.inf, 0.0
        self._range_m = self._wanted_m = DRAWN_WITHIN_M

    def sift(
        self,
        park: Park,
        things: Sequence[WorldObject],
        panes: Sequence[Pane],
        outfit_for: Callable[[str, str | None, str], Outfit],
        times_s: tuple[float, float],
        starring: Collection[str],
        *,
        lingers: bool,
    ) -> list[WorldObject]:
        """The same things, without the passers-by that no pane shows.

        `times_s` are the wall's and the park's.
        """
        now_s, park_time_s = times_s
        others, present = [], {}
        for thing in things:
            if passes(thing):
                present[thing.id] = thing
            else:
                others.append(thing)
        if not (present or self._last or self._dresses):
            return others
        self._range_m += (self._wanted_m - self._range_m) * eased(max(now_s - self._now_s, 0), 2.0)
        self._now_s = now_s
        self._went_s = {key: s for key, s in self._went_s.items() if key not in present}
        for key in self._last.keys() - present.keys():
            gone_s = now_s - self._went_s.setdefault(key, now_s)
            if lingers and key in self._away_m and gone_s < LINGERS_S + FADES_S:
                present[key] = self._last[key]
                continue
            for table in (self._came_s, self._went_s, self._away_m):
                table.pop(key, None)
        self._last = present
        eyes = viewpoints(park, [pane.camera for pane in panes])
        if now_s - self._reviewed_s >= _REVIEW_S or _have_jumped(self._eyes, eyes):
            self._review(panes, eyes, outfit_for, park_time_s)
        self._eyes = eyes
        for dress in self._dresses:  # The wardrobe keeps only what is asked for in every frame.
            outfit_for(*dress)
        chosen = {*self._away_m, *self._handled, *starring}
        return others + [thing for key, thing in present.items() if key in chosen]

    def has(self, key: str) -> bool:
        return key in self._last

    def is_far(self, key: str) -> bool:
        return self._away_m.get(key, 0.0) > EXACT_WITHIN_M

    def solidity(self, key: str, locale: str, spot: complex) -> float:
        away_m = min(
            (abs(spot - complex(x, z)) for at, x, z in self._eyes if at == locale), default=0.0
        )
        nearness = (self._range_m - away_m) / (FADES_OVER * self._range_m)
        come = (self._now_s - self._came_s.get(key, -math.inf)) / FADES_S
        going = 1 - (self._now_s - self._went_s.get(key, math.inf) - LINGERS_S) / FADES_S
        return max(min(nearness, come, going, 1.0), 0.0)

    def _review(
        self,
        panes: Sequence[Pane],
        eyes: Sequence[tuple[str, float, float]],
        outfit_for: Callable[[str, str | None, str], Outfit],
        park_time_s: float,
    ) -> None:
        self._reviewed_s, things = self._now_s, list(self._last.values())
        motions = [thing.motion for thing in things]
        table = np.reshape([(*m.position, *m.velocity, m.time_s) for m in motions], (-1, 7))
        points = table[:, :3] + table[:, 3:6] * (park_time_s - table[:, 6:]).clip(-1.0, 6.0)
        locales = np.array([motion.parent.name for motion in motions], str)
        away_m, shown = np.full(len(things), np.inf), np.zeros(len(things), bool)
        cameras = {pane.camera.locale for pane in panes}
        for locale, x, z in eyes:
            from_eye_m = np.hypot(points[:, 0] - x, points[:, 2] - z)
            away_m = np.where(locales == locale, np.minimum(away_m, from_eye_m), away_m)
            shown |= (locales == locale) & (locale not in cameras or len(cameras) > 1)
        for pane in panes:
            margins_m = _ROUND_CAMERA_M + _TURNING_RAD * pane.distances_m(points)
            shown |= (locales == pane.camera.locale) & pane.sees(points, margins_m)
        ranked = np.sort(away_m[shown])
        most_m = ranked[MOST_DRAWN] if len(ranked) > MOST_DRAWN else math.inf
        self._wanted_m = min(max(float(most_m), EXACT_WITHIN_M), DRAWN_WITHIN_M)

        order = np.argsort(away_m).tolist()
        dresses = {things[row].id: dress_of(things[row]) for row in order}
        worn = dict.fromkeys(dresses.values(), self._now_s)  # The nearest are fitted out first.
        lately = {d: s for d, s in self._dresses.items() if self._now_s - s < DRESS_KEPT_S}
        self._dresses = worn | lately | worn
        ready = {dress for dress in self._dresses if outfit_for(*dress) is not stand_in()}
        self._came_s = {
            k: self._came_s.get(k, self._now_s) for k, d in dresses.items() if d in ready
        }
        rows = np.flatnonzero(shown & (away_m < self._range_m + _ROUND_CAMERA_M)).tolist()
        self._away_m = {things[r].id: away_m[r] for r in rows if things[r].id in self._came_s}
        self._handled = {thing.id for thing in things if handlers(thing)}


def _have_jumped(
    before: Sequence[tuple[str, float, float]], now: Sequence[tuple[str, float, float]]
) -> bool:
    return len(before) != len(now) or any(
        a[0] != b[0] or math.dist(a[1:], b[1:]) > _ROUND_CAMERA_M
        for a, b in zip(before, now, strict=True)
    )
