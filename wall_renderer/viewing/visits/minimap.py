"""A rider's small map. Outdoors it turns, so that ahead is up. An inside shows whole, and still."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from network_layer import RIDER
from park_world import PARK_LOCALE
from park_world.plans.places.velodrome import TRACK
from park_world.racing import track_locale
from wall_renderer.drawing.scene import Label, Porthole
from wall_renderer.maps.sheets import sheets_of
from wall_renderer.maps.whereabouts import on_map, seen_from
from wall_renderer.palette import Colour
from wall_renderer.signs.numbers import distance
from wall_renderer.signs.panels import PALE, Emblem, Icon, Panel, Space, Words
from wall_renderer.signs.plaques import Badge
from wall_renderer.signs.plates import Sign
from wall_renderer.viewing.captions.glass import MIDDLE, Glass
from wall_renderer.viewing.moment import Moment
from wall_renderer.viewing.people.actors import Actor
from wall_renderer.viewing.visits.bearings import Bearing, colour_of_venue

RADIUS = 104
REACH_M = 130.0  # outdoors, from the middle to the rim
CITY_S = 4.0
MOST_DOTS, MOST_DOORS = 10, 4
_BEHIND = 0.3  # The rider is this far below the middle, to see more of what is ahead.
_CORNER = (1.0, 1.0)
_MIDDLE = -RADIUS * (1 + 1j)
_RIM = 0.9
_NARROW = 13 / 16  # of its size, in a pane where it would hide the bicycle
_START_LINE = on_map(TRACK.point(0.0, TRACK.width_m / 2).tolist())


@dataclass(frozen=True)
class _Face:
    """Its points are from its middle, in radii, to the right and down."""

    glass: Glass
    middle: complex
    rightwards_m: complex
    viewer: complex

    def point(self, at: complex) -> complex:
        return (at - self.middle) / self.rightwards_m

    def within_rim(self, at: complex) -> complex:
        """What is beyond the rim is on it, in its true direction from the viewer."""
        point, start = self.point(at), self.point(self.viewer)
        if abs(point) <= _RIM or abs(start) >= _RIM:
            return point * _RIM / max(abs(point), _RIM)
        way = (point - start) / abs(point - start)
        along = (start * way.conjugate()).real
        return start + way * (math.sqrt(along**2 + _RIM**2 - abs(start) ** 2) - along)

    def turn_rad(self, way: complex) -> float:
        """For an arrow that is painted pointing up."""
        return cmath.phase(1j * way / self.rightwards_m)

    def mark(self, sign: Sign, point: complex, turn_rad: float = 0.0, opacity: float = 1) -> Label:
        offset = _MIDDLE + RADIUS * point
        # A hair of turn keeps a mark from jumping between whole pixels as the map moves.
        turn_rad = turn_rad or 1e-6
        return self.glass.put(sign, _CORNER, offset, MIDDLE, opacity=opacity, turn_rad=turn_rad)


def minimap(
    moment: Moment, glass: Glass, viewer: Actor, bearings: Sequence[Bearing]
) -> Iterator[Label]:
    locale, here = viewer.track.locale, on_map(viewer.track.position.tolist())
    whole, glass = glass, replace(glass, unit=glass.unit * _NARROW) if glass.narrow else glass
    sheet, ahead = sheets_of(moment.park)[locale], 1j * cmath.rect(1, -viewer.track.heading_rad)
    if locale == PARK_LOCALE:
        # The camera's heading is the smooth one, but it lags through a door.
        camera = glass.pane.camera
        looking = on_map((camera.target - camera.eye).tolist())
        up = looking / abs(looking) if camera.locale == locale and looking else ahead
        face = _Face(glass, here + _BEHIND * REACH_M * up, 1j * up * REACH_M, here)
    else:
        face = _Face(glass, sheet.middle, complex(1.18 * sheet.reach_m), here)
    porthole = Porthole(sheet, face.middle, face.rightwards_m, viewer.colour)
    side_px = round(2 * RADIUS * glass.unit)
    yield replace(glass.put(porthole, _CORNER), stretch=(side_px, side_px))
    yield from _landmarks(moment, face, locale)
    yield from _other_riders(moment, face, viewer)
    yield from _partners(face, whole, bearings, moment.now_s)
    yield face.mark(Icon("arrow", 36, viewer.colour), face.within_rim(here), face.turn_rad(ahead))


def _landmarks(moment: Moment, face: _Face, locale: str) -> Iterator[Label]:
    park = moment.park
    if locale == PARK_LOCALE:
        for site in (each for each in park.sites if each.is_place):
            point = face.point(complex(*site.spot.xz))
            if (opacity := min(8 * (0.95 - abs(point)), 1.0)) > 0:
                emblem = Emblem(site.plan.kind, 18 if site.plan.shared else 38)
                yield face.mark(emblem, point, opacity=opacity)
        return
    doors = [complex(*door.spot.xz) for door in park.locales[locale].doors]
    for door in sorted(doors, key=lambda each: abs(each - face.viewer))[:MOST_DOORS]:
        yield face.mark(Icon("door", 28, Colour.LEAF_DARK.bytes), face.point(door))
    if locale == track_locale(park):
        yield face.mark(Icon("flag", 30), face.point(_START_LINE) + 0.1 + 0.2j)


def _other_riders(moment: Moment, face: _Face, viewer: Actor) -> Iterator[Label]:
    """The hall's own always show, with their numbers. Of the rest, the nearest do."""
    locale, badges, dots = viewer.track.locale, [], []
    for actor in moment.actors.values():
        if actor is viewer or actor.passes or not actor.rides:
            continue
        thing, track = actor.thing, actor.track
        if thing.kind == RIDER and thing.home == viewer.thing.home and actor.rider.bike > 0:
            badges.append(actor)
        elif track.locale == locale:
            dots.append((actor.spot, actor))
    dots.sort(key=lambda dot: abs(dot[0] - face.viewer))
    for at, actor in dots[:MOST_DOTS]:
        if abs(point := face.point(at)) < _RIM:
            visiting = actor.thing.kind == RIDER and actor.thing.home != viewer.thing.home
            colour = colour_of_venue(actor.thing.home) if visiting else actor.colour
            yield face.mark(Icon("ghost" if actor.is_ghost else "dot", 17, colour), point)
    for actor in badges[: 2 * MOST_DOTS]:
        at = seen_from(moment.park, locale, actor.track.locale, actor.spot)
        yield face.mark(Badge(actor.rider.bike, actor.colour, 26), face.within_rim(at))


def _partners(
    face: _Face, glass: Glass, bearings: Sequence[Bearing], now_s: float
) -> Iterator[Label]:
    """An arrow on the map, and the same arrow beside its city's name.

    A narrow pane has room for one name, below its rider's, so there they take turns.
    """
    above = 2 * RADIUS + 8.0
    for number, bearing in enumerate(bearings):
        at = bearing.rider.spot if bearing.rider else bearing.at
        arrow, turn_rad = Icon("arrow", 30, bearing.colour), face.turn_rad(at - face.viewer)
        if abs(face.point(at)) > _RIM:
            yield face.mark(arrow, face.within_rim(at), turn_rad)
        elif not bearing.rider:
            yield face.mark(Icon("dot", 22, bearing.colour), face.point(at))
        if glass.narrow and number != now_s // CITY_S % len(bearings):
            continue
        away = " ".join(distance(max(bearing.away_m, 10), 10 if bearing.away_m < 200 else 50))
        row = (Space(20), Words(bearing.city, 28, most_letters=14), Words(away, 24, PALE))
        sign = Panel((row,), most_width=286)
        width, height = (side / glass.unit for side in sign.size_px(glass.unit))
        corner, left = _CORNER, complex(-width, -above - height / 2)
        if glass.narrow:
            corner, left = (0, 0), 94 + 72j
        yield glass.put(sign, corner, left, (0, 0.5))
        yield glass.put(arrow, corner, left + 22, MIDDLE, turn_rad=turn_rad)
        above += height + 5
