"""Gathers the walls, floors and doors of everything in the park into its locales."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from character_data.rotations import Floats
from park_world.land import EDGE_MARGIN_M, Land
from park_world.plans.kit import post, rectangle, walls
from park_world.plans.plan import Floor, Layout, Wall
from park_world.sites import Site
from park_world.solids.doors import Door
from park_world.solids.locale import Locale
from park_world.things import (
    ORIGIN,
    PARK_LOCALE,
    PLANT_RADII_M,
    Plant,
    Prop,
    Signpost,
    Spot,
    height_of_m,
)


@dataclass(frozen=True, eq=False)
class Fixture:
    """Walls and floors, put somewhere in a locale."""

    locale: str
    spot: Spot
    layout: Layout


def assemble(
    land: Land,
    sites: Sequence[Site],
    props: Iterable[Prop],
    plants: Mapping[Plant, Floats],
    signposts: Iterable[Signpost],
    added: Iterable[Fixture],
) -> dict[str, Locale]:
    insides = {site.locale: site.plan.inside for site in sites if site.plan.inside}
    fixtures = [
        Fixture(PARK_LOCALE, ORIGIN, _edge(land)),
        *(Fixture(PARK_LOCALE, ORIGIN, bridge.layout()) for bridge in land.bridges),
        *(Fixture(PARK_LOCALE, site.spot, site.plan.outside) for site in sites),
        Fixture(PARK_LOCALE, ORIGIN, Layout(tuple(map(_pole, signposts)))),
        *(Fixture(name, ORIGIN, layout) for name, layout in insides.items()),
        *added,
    ]
    doors = _doors(sites)
    locales = {}
    for name in (PARK_LOCALE, *insides):
        here = [fixture for fixture in fixtures if fixture.locale == name]
        rows = [_wall_rows(fixture) for fixture in here]
        if name == PARK_LOCALE:
            rows.extend(_standing_rows(land, props, plants))
        locales[name] = Locale(
            name,
            land if name == PARK_LOCALE else None,
            np.concatenate(rows),
            [_placed(floor, each.spot) for each in here for floor in each.layout.floors],
            [_placed(floor, each.spot) for each in here for floor in each.layout.ceilings],
            doors[name],
        )
    return locales


def _edge(land: Land) -> Layout:
    (x, z), far_m = land.heights.corner, land.heights.side_m - EDGE_MARGIN_M
    corners = rectangle((x + EDGE_MARGIN_M, z + EDGE_MARGIN_M), (x + far_m, z + far_m))
    return Layout(tuple(walls(corners, top_m=1e4, bottom_m=-1e4)))


def _pole(signpost: Signpost) -> Wall:
    x, y, z = signpost.position
    return post((x, z), 0.15, y + 3.5, y - 1.0)


def _placed(floor: Floor, spot: Spot) -> Floor:
    return replace(floor, triangles=spot.outward(floor.triangles))


def _wall_rows(fixture: Fixture) -> Floats:
    listed = fixture.layout.walls
    ends = [(w.start[0], w.bottom_m, w.start[1], w.end[0], w.top_m, w.end[1]) for w in listed]
    low, high = fixture.spot.outward(np.reshape(ends, (-1, 2, 3))).swapaxes(0, 1)
    radii_m = [wall.radius_m for wall in listed]
    return np.column_stack([low[:, ::2], high[:, ::2], radii_m, low[:, 1], high[:, 1]])


def _standing_rows(
    land: Land, props: Iterable[Prop], plants: Mapping[Plant, Floats]
) -> Iterator[Floats]:
    def on_ground(rows: Floats) -> Floats:
        ground_m = land.heights.at(rows[:, 0], rows[:, 1])
        return np.column_stack([rows[:, :5], ground_m - 2.0, ground_m + rows[:, 5]])

    parts = [(*part, height_of_m(p.kind) * p.size) for p in props for part in p.footprint()]
    yield on_ground(np.reshape(parts, (-1, 6)))
    for kind, radius_m in PLANT_RADII_M.items():
        xz, sizes = plants[kind][:, :2], plants[kind][:, 3]
        yield on_ground(np.column_stack([xz, xz, sizes * radius_m, sizes * height_of_m(kind)]))


def _doors(sites: Sequence[Site]) -> dict[str, list[Door]]:
    doors: dict[str, list[Door]] = defaultdict(list)
    used: Counter[str] = Counter()
    for site in sites:
        if (inside := site.plan.inside) is None:
            continue
        for outer in site.plan.outside.doorways:
            inner = inside.doorways[used[site.locale]]
            used[site.locale] += 1
            spot, size_m = site.spot.carry(outer.spot), (outer.width_m, outer.height_m)
            doors[PARK_LOCALE].append(Door(spot, *size_m, site.locale, inner.spot, site.name))
            doors[site.locale].append(Door(inner.spot, *size_m, PARK_LOCALE, spot, site.name))
    return doors
