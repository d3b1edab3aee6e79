"""The tour of the sights: one slow move of the camera at each place, outside and in."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world import PARK_LOCALE, Park, Place, Viewpoint
from park_world.land import WATER_LEVEL_M
from park_world.things import as_xyz, turned
from wall_renderer.cameras.lens import fov_y_rad
from wall_renderer.cameras.outlooks import clear_of_crowns_m, has_open_view, outside_viewpoint
from wall_renderer.cameras.sightlines import Line
from wall_renderer.cameras.smoothing import Fade
from wall_renderer.drawing.camera import Camera

STOP_S = 12.0
FADE_S = 1.1
FIRST = ("central-plaza", "orientation-center")
CLEARANCE_M = 0.7
# Each is the eye's offset at the start and at the end: to the right, up and ahead, in strides.
_MOVES = (
    ((-0.5, 0.0, -0.5), (0.3, 0.1, 0.4)),
    ((0.8, 0.15, 0.0), (-0.6, 0.0, 0.15)),
    ((0.0, -0.1, 0.4), (-0.3, 0.35, -0.5)),
    ((-0.8, 0.0, 0.1), (0.6, 0.1, 0.1)),
    ((0.0, 0.0, 0.0), (0.0, 0.0, 1.0)),
    ((0.0, 0.0, 1.0), (0.4, 0.0, 1.8)),
)
_SAMPLES = 41


@dataclass(frozen=True, eq=False)
class Stop:
    park: Park
    place: Place | None  # A park may have none.
    locale: str
    viewpoint: Viewpoint
    number: int  # stops take turns at the kinds of move

    def camera(self, share: float, aspect: float) -> Camera:
        start, end = self._move
        target = np.array(self.viewpoint.target)
        return Camera(start + share * (end - start), target, fov_y_rad(aspect), self.locale)

    @cached_property
    def _move(self) -> tuple[Floats, Floats]:
        """The first that is clear of everything, or else the one that is most nearly so."""
        eye = np.array(self.viewpoint.eye)
        x, _, z = self.viewpoint.target - eye
        stride_m = min(max(0.24 * math.hypot(x, z), 1.5), 9.0)
        moves = np.roll(_MOVES[:4], -self.number, axis=0).tolist() + list(_MOVES[4:])
        best, best_m = (eye, eye), -math.inf
        for scale in (1.0, 0.6, 0.3, 0.1):
            for move in moves:
                offsets = np.multiply(move, (-1, 1, 1)) * scale * stride_m
                start, end = eye + turned(offsets, math.atan2(x, z))
                margin_m = self._margin_m(np.linspace(start, end, _SAMPLES))
                if margin_m >= 0:
                    return start, end
                if margin_m > best_m:
                    best, best_m = (start, end), margin_m
        return best

    def _margin_m(self, eyes: Floats) -> float:
        """How much further than it must a move stays from all that is solid or leafy."""
        # From the viewpoint, so that the move is on the same side of every wall, floor and door.
        points = np.vstack([np.linspace(self.viewpoint.eye, eyes[0], _SAMPLES), eyes])
        line, heights_m = Line(self.park, self.locale, points), points[:, 1]
        ground_m, ceiling_m = line.ground_m(points), line.ceiling_m(points)
        clear_m = line.clearance_m(points)
        crosses = (ground_m[:-1] > heights_m[1:]) | (ceiling_m[:-1] < heights_m[1:])
        if line.doors or crosses.any() or clear_m.min() < min(0.1, clear_m[0]):
            return -100.0
        room_m = np.minimum(heights_m - ground_m - 0.4, ceiling_m - heights_m + 0.1)
        margin_m = float(np.minimum(clear_m, room_m)[_SAMPLES:].min()) - CLEARANCE_M
        if self.locale != PARK_LOCALE:
            return margin_m
        over_water_m = float(eyes[:, 1].min()) - WATER_LEVEL_M - CLEARANCE_M
        return min(margin_m, over_water_m, clear_of_crowns_m(self.park, eyes))


class Tour:
    """A wall that takes it up again goes on from the next stop."""

    def __init__(self, park: Park) -> None:
        self.stops = _stops(park)
        self._number = 0
        self.stayed_s = FADE_S  # A wall that has just started is not dark.
        self._by_place = {stop.place.name: n for n, stop in enumerate(self.stops) if stop.place}
        self._asked: int | None = None
        self._kept: int | None = None
        self._fade, self._swayed_s = Fade(), 0.0

    @property
    def stop(self) -> Stop:
        return self.stops[self._number]

    @property
    def veil(self) -> float:
        between = float(ramp(min(self.stayed_s, STOP_S - self.stayed_s), FADE_S, 0))
        return max(between, self._fade.veil)

    @property
    def is_kept(self) -> bool:
        return self._asked is not None

    def keep_to(self, place: str, *, is_seen: bool) -> None:
        """A name that is no place's lets the tour go on."""
        self._asked = self._by_place.get(place)
        if not is_seen and self._asked != self._kept:
            self.move_on()

    def move_on(self) -> None:
        self._kept, self._swayed_s = self._asked, 0.0
        if self._kept is None:
            self._number, self.stayed_s = (self._number + 1) % len(self.stops), FADE_S
        else:
            self._number, self.stayed_s = self._kept, STOP_S / 2

    def camera(self, aspect: float, elapsed_s: float) -> Camera:
        if self._fade.cuts(self._asked != self._kept, elapsed_s):
            self.move_on()
        if self._kept is not None:  # The stop's move, there and back for as long as it takes.
            self._swayed_s += elapsed_s
            return self.stop.camera(math.sin(self._swayed_s / STOP_S) ** 2, aspect)
        self.stayed_s += elapsed_s
        if self.stayed_s >= STOP_S:
            self.move_on()
            self.stayed_s = 0.0
        return self.stop.camera(self.stayed_s / STOP_S, aspect)


def _stops(park: Park) -> list[Stop]:
    """A wayside sight follows each place, for as long as there are new kinds of them."""
    names = [name for name in dict.fromkeys((*FIRST, *park.places)) if name in park.places]
    sights: dict[str, Place] = {}
    for site in sorted(park.sites, key=lambda site: math.dist(site.spot.xz, park.start.xz)):
        wanted = len(sights) < len(names) and site.plan.kind not in sights
        if wanted and not site.is_place and has_open_view(park, site):
            sights[site.plan.kind] = Place.of(site, park.land)
    stops: list[Stop] = []
    for pair in zip_longest(map(park.places.get, names), sights.values()):
        for each in filter(None, pair):
            if each.locale != PARK_LOCALE:
                outside = outside_viewpoint(park, each.site)
                stops.append(Stop(park, each, PARK_LOCALE, outside, len(stops)))
            stops.append(Stop(park, each, each.locale, each.viewpoint, len(stops)))
    eye, target = (as_xyz(park.start.outward((0.0, 2.4, ahead_m))) for ahead_m in (0.0, 20.0))
    return stops or [Stop(park, None, PARK_LOCALE, Viewpoint(eye, target), 0)]
