"""A small park whose every height is known, to test the rules apart from the generator.

A ring of path runs round a round pond at the origin, on level ground 1 m above the water.
"""

import math

import numpy as np

from park_world import Park, Plant, Site, Spot
from park_world.fields import Grid
from park_world.land import Land
from park_world.paths import Path, PathNetwork
from park_world.plans.plan import Layout, Plan

SIDE_M, LEVEL_M, POND_M, RING_M = 256.0, 1.0, 20.0, 60.0
BANK = 0.2  # rise over run


def ring(from_rad, to_rad):
    angles = np.linspace(from_rad, to_rad, round((to_rad - from_rad) * RING_M / 2) + 1)
    return np.column_stack([RING_M * np.sin(angles), LEVEL_M + 0 * angles, RING_M * np.cos(angles)])


def yard(*sites, bridges=(), lift=lambda x, z: 0.0, spur_m=40):
    """A spur leaves the ring at (60, 0) along +X. `lift` raises the ground."""
    corner = (-SIDE_M / 2, -SIDE_M / 2)
    x, z = Grid(np.zeros((129, 129)), corner, 2.0).nodes()
    out_m = np.hypot(x, z)
    heights_m = np.minimum(BANK * (out_m - POND_M), LEVEL_M) + lift(x, z)
    first, second = ring(0, math.pi / 2), ring(math.pi / 2, math.tau)
    spur = first[-1] + np.arange(0, spur_m + 1, 2.0)[:, None] * (1, 0, 0)
    paths = (Path(first, 2.0, (0, 1)), Path(second, 2.0, (1, 0)), Path(spur, 2.0, (1, 2)))
    off_path = Grid(np.abs(out_m - RING_M) - 2.0, corner, 2.0)
    land = Land(Grid(heights_m, corner, 2.0), off_path, PathNetwork(paths), tuple(bridges))
    plants = {kind: np.zeros((0, 4)) for kind in Plant}
    return Park("yard", 0, land, sites, plants, (), (), np.concatenate([first[:-1], second[:-1]]))


def site(outside=None, inside=None, name="shed", at=(0.0, -90.0), heading_rad=0.0, shared=False):
    plan = Plan("shed", "Shed", (10, 10), outside or Layout(), inside, shared)
    return Site(name, name.title(), plan, Spot((at[0], LEVEL_M, at[1]), heading_rad))
