"""The places as people use them: spots to linger on, and straight ways between those."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from character_data.rotations import Floats
from park_director.crowd.stages import is_on_stage
from park_world import PARK_LOCALE, Park, Place, Spot
from park_world.curves import resampled
from park_world.plans.kit import arc
from park_world.plans.plan import STEP_M, Layout
from park_world.routes.ground import UP, room_m, survey
from park_world.sites import Site
from park_world.things import ORIGIN, as_xyz

FORECOURT = "-forecourt"  # ends the name of the ground outside a building that people go into
# Residents run the lodge, and outer space is no place for a stroll.
_NOT_ENTERED = ("lodge", "outer-space")
_ROUND_A_SIGHT = {"orientation-center": 7.0}  # People stand in a ring of that radius.
_SPOTS, _TRIED = 16, 400
_APART_M, _OFF_STANDS_M, _OFF_TRACK_M, _OFF_PATH_M = 2.6, 2.0, 7.0, 3.2
_NEIGHBOURS, _LONGEST_M, _SAMPLE_M = 7, 17.0, 0.4
_HIGHEST_PODIUM_M = 1.0  # People keep to the ground where a place's heart is up a tower.
WAY_ROOM_M = 0.5


@dataclass(frozen=True, eq=False)
class Ground:
    name: str
    locale: str
    site: Site
    way: Floats  # (points, 3), from its gate or its door to its heart
    spots: Floats  # (spots, 3)


def grounds_of(park: Park) -> Iterator[Ground]:
    for place in park.places.values():
        site = place.site
        if site.plan.shared:  # The obelisks' room has many doors, and no one forecourt.
            yield _ground(park, place, place.name, place.locale)
            continue
        is_entered = place.locale != PARK_LOCALE and site.plan.kind not in _NOT_ENTERED
        yield _ground(park, place, place.name + FORECOURT * is_entered, PARK_LOCALE)
        if is_entered:
            yield _ground(park, place, place.name, place.locale)


def clear_lines(park: Park, locale: str, starts: Floats, ends: Floats) -> list[Floats | None]:
    """For each pair of `(lines, 3)`, the points underfoot if one can walk straight between them."""
    if not len(starts):
        return []
    count = math.ceil(np.linalg.norm(ends - starts, axis=1).max() / _SAMPLE_M) + 2
    lines = np.linspace(starts, ends, count, axis=1)
    found = survey(park, locale, lines, WAY_ROOM_M)
    clear = found.free[:, -1] & (np.abs(found.heights_m[:, -1] - ends[:, 1]) < STEP_M)
    for beyond in found.doors.values():
        clear &= ~beyond[:, -1]
    lines[..., 1] = found.heights_m
    return [line if is_clear else None for line, is_clear in zip(lines, clear, strict=True)]


def near_pairs(points: Floats) -> list[tuple[int, int]]:
    apart_m = np.linalg.norm(points[:, None] - points, axis=2)
    nearest = np.argsort(apart_m, axis=1, kind="stable")[:, : _NEIGHBOURS + 1].tolist()
    pairs = {(min(a, b), max(a, b)) for a, row in enumerate(nearest) for b in row}
    return sorted(pair for pair in pairs if pair[0] != pair[1] and apart_m[pair] < _LONGEST_M)


def _ground(park: Park, place: Place, name: str, locale: str) -> Ground:
    site, is_inside = place.site, locale != PARK_LOCALE
    layout, origin = (place.layout, ORIGIN) if is_inside else (site.plan.outside, site.spot)
    way = _way(park, locale, layout, origin)
    if is_inside:
        corners = np.concatenate([floor.triangles for floor in layout.floors]).reshape(-1, 3)
        least, most = corners.min(axis=0), corners.max(axis=0)
    else:
        most = np.insert(site.plan.clearing_m, 1, 0.0)
        least = -most
    random = np.random.default_rng([park.seed, zlib.crc32(name.encode())])
    tried = random.uniform(least, most, (_TRIED, 3)) * (1, 0, 1)
    if len(way):  # Half of them are near the way, where visitors come.
        tried[::2] = origin.inward(random.choice(way, _TRIED // 2)) * (1, 0, 1)
        tried[::2, ::2] += random.normal(0.0, 4.0, (_TRIED // 2, 2))
    stands = [stand.position for stand in layout.stands]
    if site.plan.kind in _ROUND_A_SIGHT:
        ring = np.insert(arc(_ROUND_A_SIGHT[site.plan.kind], sides=12)[:-1], 1, 0.0, axis=1)
        tried, stands = ring, []
    tried = origin.outward(tried)
    podium_m = layout.heart_height_m if layout.heart_height_m < _HIGHEST_PODIUM_M else 0.0
    tried[:, 1], widths_m = room_m(park, locale, tried + (podium_m + STEP_M) * UP)
    fit = (widths_m >= 0.9) & ~is_on_stage(site.plan.kind, origin.inward(tried))
    used = [
        origin.outward(each) for each in (*stands, *(s.position for s in layout.spots.values()))
    ]
    doors = [door.spot.position for door in park.locales[locale].doors]
    on_paths = park.tour[:0] if is_inside else park.tour
    track = park.tour[:0] if layout.circuit is None else layout.circuit
    kept_off = (
        (used, _OFF_STANDS_M),
        (doors, 3.0),
        (on_paths, _OFF_PATH_M + 1),
        (track, _OFF_TRACK_M),
    )
    for points, room in kept_off:
        fit &= _away_m(tried, np.reshape(points, (-1, 3))) > room
    tried = tried[fit]
    awkward = 0.15 * _away_m(tried, way).clip(max=99.0) + random.uniform(0, 1.5, len(tried))
    if locale == place.locale:
        awkward += 3.0 * ~_in_picture(place, tried)
    spots: list[Floats] = []
    for point in tried[np.argsort(awkward)]:
        if len(spots) < _SPOTS and all(math.dist(point, other) > _APART_M for other in spots):
            spots.append(point)
    return Ground(name, locale, site, way, np.reshape(spots, (-1, 3)))


def _way(park: Park, locale: str, layout: Layout, origin: Spot) -> Floats:
    """Every few metres, on the floor that it climbs to."""
    if len(layout.way) < 2:
        return np.zeros((0, 3))
    points = resampled(origin.outward([(x, 0.0, z) for x, z in layout.way]), 0.5)
    here = park.locales[locale]
    height_m = here.lowest_footing(as_xyz(points[0])[::2])[1]
    for point in points:
        point[1] = height_m = here.footing((point[0], height_m, point[2])).height_m
    points = points[::10]
    doors = np.reshape([door.spot.position for door in here.doors], (-1, 3))
    return np.asarray(points[_away_m(points, doors) > 2.0])


def _in_picture(place: Place, points: Floats) -> np.ndarray:
    eye, target = np.array(place.viewpoint.eye), np.array(place.viewpoint.target)
    x, _, z = target - eye
    left, _, ahead = Spot(as_xyz(eye), math.atan2(x, z)).inward(points).T
    return np.asarray((ahead > 4.0) & (ahead < 40.0) & (np.abs(left) < 0.6 * ahead))


def _away_m(points: Floats, others: Floats) -> Floats:
    apart_m = np.linalg.norm(points[:, None, ::2] - others[:, ::2], axis=2)
    return np.asarray(apart_m.min(axis=1, initial=np.inf))
