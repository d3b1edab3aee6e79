"""Ways to say where, which hold in any park."""

import math

from park_director.scenarios.registry import CannotError, Cue, Entry
from park_director.scenarios.world import Location, Someone
from park_world import PARK_LOCALE, Park, Site, Xz
from park_world.things import as_xyz


def someone(cue: Cue, who: str) -> Someone:
    if (found := cue.world.find(who)) is None:
        raise CannotError("they have gone" if who else 'there is no "here" for the whole park')
    return found


def site_of(cue: Cue, name: str) -> Site:
    park = cue.world.park
    if name in park.places:
        return park.places[name].site
    if found := next((site for site in park.sites if site.name == name), None):
        return found
    raise CannotError(f'this park has no "{name}"')


def place_names(park: Park) -> list[str]:
    return list(dict.fromkeys([*park.places, *(site.name for site in park.sites)]))


def place_at(cue: Cue, place: str) -> Location:
    site = site_of(cue, place)
    if found := cue.world.park.places.get(place):
        return Location(found.locale, found.position, found.origin.heading_rad)
    return Location(PARK_LOCALE, site.spot.position, site.spot.heading_rad)


def _grounded(cue: Cue, xz: Xz, heading_rad: float, locale: str = PARK_LOCALE) -> Location:
    park = cue.world.park
    if max(map(abs, xz)) > park.land.heights.side_m / 2:
        raise CannotError("that is outside the park")
    return Location(locale, park.grounded(xz, locale), heading_rad)


def _entrance(cue: Cue, place: str) -> Location:
    site = site_of(cue, place)
    x, z = site.plan.outside.way[0] if site.plan.outside.way else (0.0, 0.0)
    east, _, south = as_xyz(site.spot.outward((x, 0.0, z)))
    return _grounded(
        cue, (east, south), math.atan2(site.spot.xz[0] - east, site.spot.xz[1] - south)
    )


def _outdoors(cue: Cue, spot: Location) -> Xz:
    sites = cue.world.park.sites
    inside = (
        None if spot.locale == PARK_LOCALE else next(s for s in sites if s.locale == spot.locale)
    )
    return _entrance(cue, inside.name).xz if inside else spot.xz


def _on_tour(
    cue: Cue, spot: Location | None = None, distance: float = 0.0, way: str = "after"
) -> Location:
    loop = cue.world.park.loop
    along_m = loop.nearest(*_outdoors(cue, spot)) if spot else 0.0
    along_m += -distance if way == "before" else distance
    return _grounded(cue, loop.point(along_m), loop.heading(along_m))


def _on_path(cue: Cue, spot: Location) -> Location:
    path, at = cue.world.park.land.paths.nearest(_outdoors(cue, spot))
    dx, _, dz = path.points[min(at + 1, len(path.points) - 1)] - path.points[max(at - 1, 0)]
    return Location(PARK_LOCALE, as_xyz(path.points[at]), math.atan2(dx, dz))


def _beside(cue: Cue, distance: float, side: str, spot: Location) -> Location:
    ahead = {"ahead": 1, "in front": 1, "behind": -1}.get(side, 0) * distance
    left = {"left": 1, "right": -1}.get(side, 0) * distance
    return _grounded(cue, spot.beside(ahead, left), spot.heading_rad, spot.locale)


def _somewhere(cue: Cue, distance: float, spot: Location) -> Location:
    turn_rad, far_m = cue.random.uniform(0, math.tau), distance * math.sqrt(cue.random.random())
    xz = spot.beside(far_m * math.cos(turn_rad), far_m * math.sin(turn_rad))
    return _grounded(cue, xz, spot.heading_rad + turn_rad, spot.locale)


def _in_metres(cue: Cue, x: float, z: float, place: str = "") -> Location:
    if not place:
        return _grounded(cue, (x, z), 0.0)
    found = cue.world.park.places.get(place)
    origin = found.origin if found else site_of(cue, place).spot
    east, _, south = as_xyz(origin.outward((x, 0.0, z)))
    return _grounded(cue, (east, south), origin.heading_rad, found.locale if found else PARK_LOCALE)


SPOTS = (
    Entry("{place}", place_at, "The heart of one of `greenway places`, or a wayside sight."),
    Entry("(entrance (of|to)|outside) {place}", _entrance, "Where the way into it begins."),
    Entry("{who}", lambda cue, who: someone(cue, who).at, "Where they are now."),
    Entry(
        "here", lambda cue: someone(cue, cue.who).at, "Where the figure is now.", is_about_here=True
    ),
    Entry("{distance} along the tour", _on_tour, "From where riders begin."),
    Entry(
        "[on the tour] {distance} {way:before|after} {spot}",
        _on_tour,
        "On the tour, that far from where it passes the spot.",
    ),
    Entry("on the tour (at|near) {spot}", _on_tour, "Where the tour passes the spot."),
    Entry("on the path (at|near) {spot}", _on_path, "The nearest point of any path."),
    Entry(
        "{distance} [to] {side:left|right|ahead|in front|behind} [of] {spot}",
        _beside,
        "As seen by someone there. On the tour, ahead is the way that it is ridden.",
    ),
    Entry("somewhere within {distance} of {spot}", _somewhere, "By chance.", is_chance=True),
    Entry(
        "x {x:number} [m] z {z:number} [m] [in {place}]",
        _in_metres,
        "In metres: the park's, or a place's own, which move with it.",
    ),
)
