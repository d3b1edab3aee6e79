"""Where a building is seen from outside, and whether trees are in the way."""

import math

import numpy as np

from character_data.rotations import Floats
from park_world import Park, Plant, Site, Viewpoint
from park_world.things import as_xyz

# At size one: how far a tree's leaves reach from its trunk, and how low they hang.
CROWNS_M = {
    Plant.OAK: (4.6, 3.0),
    Plant.MAPLE: (3.6, 2.8),
    Plant.CHERRY: (3.6, 2.7),
    Plant.BIRCH: (2.5, 3.2),
    Plant.PINE: (3.1, 1.2),
    Plant.POPLAR: (1.7, 1.0),
    Plant.WILLOW: (5.1, 1.8),
}
TREETOPS_M = 16.0


def outside_viewpoint(park: Park, site: Site) -> Viewpoint:
    """In the park's coordinates. Of sites that share an inside, the first with an open view."""
    alike = [each for each in park.sites if site.plan.shared and each.locale == site.locale]
    return _viewpoint(park, next((each for each in alike if has_open_view(park, each)), site))


def has_open_view(park: Park, site: Site) -> bool:
    """Whether no leaves or posts stand close before its viewpoint."""
    view = _viewpoint(park, site)
    nearer_half = np.linspace(view.eye, view.target, 40)[:20]
    clear_m = float(park.outdoors.clearance_m(nearer_half).min())
    return min(clear_m, clear_of_crowns_m(park, nearer_half) - 1.0) > 1.0


def _viewpoint(park: Park, site: Site) -> Viewpoint:
    plan, spot = site.plan, site.spot
    back_m = plan.clearing_m[1] + 0.6 * plan.clearing_m[0] + 4.0
    view = plan.outside.viewpoint or Viewpoint((0.3 * back_m, 2.4, back_m), (0.0, 4.0, 0.0))
    eye, target = (as_xyz(spot.outward(point)) for point in (view.eye, view.target))
    return park.land.in_the_open(Viewpoint(eye, target))


def clear_of_crowns_m(park: Park, points: Floats) -> float:
    """From the nearest of some `(n, 3)` points, which lie close together, to any tree's leaves."""
    trees = []
    for kind, crown_m in CROWNS_M.items():
        rows = park.plants[kind]
        rows = rows[np.abs(rows[:, :2] - points[0, ::2]).max(axis=1) < 40.0]
        trees.append(np.column_stack([rows[:, :2], rows[:, 3:] * (*crown_m, TREETOPS_M)]))
    x, z, radii_m, lowest_m, highest_m = np.vstack(trees).T
    beside_m = np.hypot(points[:, :1] - x, points[:, 2:] - z) - radii_m
    up_m = points[:, 1:2] - park.land.heights.at(x, z)
    beyond_m = np.maximum(lowest_m - up_m, up_m - highest_m)
    return float(np.maximum(beside_m, beyond_m).min(initial=math.inf))
