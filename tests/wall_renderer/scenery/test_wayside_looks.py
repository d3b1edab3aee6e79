"""What is seen of the folly, the grove, the little house and the sights is what is bumped into."""

from importlib import import_module

import numpy as np
import pytest

from park_world import PARK_LOCALE, Site, Spot
from park_world.plans.places import place_plan
from park_world.plans.wayside import WAYSIDE, wayside_plan
from tests.park_world.yard import LEVEL_M, yard
from wall_renderer.scenery.wayside import wayside_exhibit

CELL_M, BICYCLE_M = 0.25, 0.45
LAYOUTS = [*WAYSIDE, "folly", "poets-grove", "little-house", "little-house:inside"]


def built(name):
    """Its locale, where its origin is in that, its layout, and its looks."""
    kind, _, inside = name.partition(":")
    plan = wayside_plan(kind) if kind in WAYSIDE else place_plan(kind)
    site = Site(kind, plan.title, plan, Spot((0.0, LEVEL_M, -90.0), 0.0))
    park = yard(site)
    if kind in WAYSIDE:
        return park.outdoors, site.spot.position, plan.outside, wayside_exhibit(park, site)
    looks = import_module(f"wall_renderer.scenery.places.{kind.replace('-', '_')}")
    if inside:
        return park.locales[kind], (0, 0, 0), plan.inside, looks.inside(park, site)
    return park.locales[PARK_LOCALE], site.spot.position, plan.outside, looks.outside(park, site)


def scattered_over(shape):
    """About sixty points to the square metre, and every corner."""
    corners = shape.positions[shape.triangles]
    areas_m2 = (
        np.linalg.norm(np.cross(*(corners[:, 1:] - corners[:, :1]).swapaxes(0, 1)), axis=1) / 2
    )
    steep = np.ptp(corners[..., 1], axis=1) > 0.05
    low = corners[..., 1].min(axis=1) < 4.8
    corners = corners.repeat((np.ceil(60 * areas_m2) * steep * low).astype(int), axis=0)
    weights = np.random.default_rng(0).dirichlet(np.ones(3), len(corners))
    return np.vstack([shape.positions, np.einsum("pc,pcd->pd", weights, corners)])


def grown(cells, times=1):
    for _ in range(times):
        cells = cells | np.any(
            [np.roll(cells, by, axis) for by in (-1, 1) for axis in (0, 1)], axis=0
        )
    return cells


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_rider_meets_nothing_unseen_and_rides_through_nothing_solid(name):
    locale, origin, layout, exhibit = built(name)
    along = np.arange(-24, 24, CELL_M)
    x, z = np.meshgrid(along, along, indexing="ij")
    points = np.stack([x, 0 * x + 3.1, z], axis=2) + origin
    points[..., 1] = np.where(locale.on_floor(points), locale.ground_m(points), origin[1])
    floor_m = points[..., 1] - origin[1]
    clearance_m = np.minimum(
        *(locale.clearance_m(points + np.array([0, y, 0])) for y in (0.45, 1.6))
    )

    def cells_of(places):
        return tuple(
            np.rint((np.asarray(places) + 24) / CELL_M).astype(int).clip(0, len(along) - 1).T
        )

    free = clearance_m > BICYCLE_M
    for door in layout.doorways:
        free &= (np.abs(z - door.spot.xz[1]) > CELL_M) | (np.abs(x) > door.width_m)
    ridden = np.zeros_like(free)
    ridden[cells_of([layout.way[-1 if name.endswith("inside") else 0]])] = True
    while ((further := grown(ridden) & free) != ridden).any():
        ridden = further
    assert ridden.sum() * CELL_M**2 > 30

    solid = scattered_over(exhibit.pieces[0].looks[0].solid)
    above_m = solid[:, 1] - floor_m[cells_of(solid[:, ::2])]
    in_the_way = solid[(above_m > 0.45) & (above_m < 1.6)]
    passed_through = in_the_way[ridden[cells_of(in_the_way[:, ::2])]]
    assert not len(passed_through), (
        f"no wall near {passed_through[:: len(passed_through) // 5 + 1].round(1)}"
    )

    seen = np.zeros_like(free)
    for piece in exhibit.pieces:
        for shape in filter(None, (piece.looks[0].solid, piece.looks[0].foliage)):
            marks = (scattered_over(shape) + piece.copies[:, None, 0, :3]).reshape(-1, 3)
            seen[cells_of(marks[marks[:, 1] < 4.0, ::2])] |= True
    unseen = (clearance_m < 0) & grown(ridden, 3) & ~grown(seen, 4)
    assert not unseen.any(), f"nothing to see at {np.column_stack([x[unseen], z[unseen]])[::5]}"


def test_two_sights_of_one_kind_differ_but_each_is_the_same_on_every_wall():
    def colours(name):
        site = Site(name, "Windmill", wayside_plan("windmill"), Spot((0, 1, 0), 0))
        return wayside_exhibit(yard(), site).pieces[0].looks[0].solid.colours.tobytes()

    assert colours("windmill") == colours("windmill")
    assert len({colours(f"windmill-{number}") for number in range(2, 7)}) > 1
