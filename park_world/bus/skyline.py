"""How high the ground, the trees and the buildings reach. It errs upwards."""

import math

import numpy as np

from character_data.rotations import Floats
from park_world.land import WATER_LEVEL_M
from park_world.park import Park
from park_world.things import Plant, PropKind

# A radius and a height, of a plant at size one.
_CROWNS_M = {
    Plant.OAK: (5.0, 10.6),
    Plant.PINE: (3.2, 15.2),
    Plant.BIRCH: (2.7, 10.0),
    Plant.CHERRY: (3.9, 7.5),
    Plant.MAPLE: (3.8, 9.6),
    Plant.POPLAR: (1.7, 12.6),
    Plant.WILLOW: (5.1, 8.8),
    Plant.BUSH: (1.2, 1.4),
    Plant.AZALEA: (1.0, 1.2),
}
# Plans know only what a bicycle can hit, and not spires, flags and sails.
_TOPS_M = {
    "museum": 34.0,
    "folly": 31.0,
    "central-plaza": 29.0,
    "orientation-center": 29.0,
    "velodrome": 29.0,
    "ferris-wheel": 27.0,
    "outer-space": 25.0,
    **dict.fromkeys(("obelisk", "kites", "windmill", "lighthouse", "pagoda"), 23.0),
}
_USUAL_TOP_M = 18.0
# How much further than usual a building reaches from its middle.
_OVERHANG_M = {
    "boathouse": 9.0,
    "kites": 4.0,
    "lighthouse": 3.0,
    "plaza-cafe": 2.0,
    "museum": 2.0,
    "obstacle-course": -7.0,
    "velodrome": -13.0,
    "ball-field": -5.0,
    "orientation-center": -4.0,
    "poets-grove": -4.0,
    "obelisk": -2.0,
}
_FURNITURE_M = 7.0  # lamps, signposts, sculptures and the rails of bridges
_PROP_RADII_M = {PropKind.LAMP: 0.5, PropKind.ARBOUR: 3.4, PropKind.STALL: 2.1, PropKind.BOAT: 12.0}
_BLOCK = 64


class Skyline:
    def __init__(self, park: Park) -> None:
        self._heights = park.land.heights
        rows = [self._standing(park.plants[k], *crown) for k, crown in _CROWNS_M.items()]
        small = np.reshape(
            [
                *((*p.xz, p.size * _PROP_RADII_M.get(p.kind, 1.6)) for p in park.props),
                *((*post.position[::2], 2.0) for post in park.signposts),
                *((*each.spot.xz, 2.0) for each in park.music_garden),
            ],
            (-1, 3),
        )
        rows.append(np.column_stack([small, self.ground_m(small[:, :2]) + _FURNITURE_M]))
        for bridge in park.land.bridges:
            x, y, z = bridge.middle.T
            rows.append(np.column_stack([x, z, 0 * x + bridge.half_width_m + 1, y + _FURNITURE_M]))
        for site in park.sites:
            kind, (across_m, along_m) = site.plan.kind, site.plan.clearing_m
            radius_m = 1.2 * max(across_m, along_m) + _OVERHANG_M.get(kind, 0.0)
            top_m = site.spot.position[1] + _TOPS_M.get(kind, _USUAL_TOP_M)
            rows.append(np.array([[*site.spot.xz, radius_m, top_m]]))
        self._columns = np.concatenate(rows)  # x, z, radius and top

    def ground_m(self, xz: Floats) -> Floats:
        """Or the water's level."""
        return np.maximum(self._heights.at(xz[..., 0], xz[..., 1]), WATER_LEVEL_M)

    def things_m(self, xz: Floats, within_m: float) -> Floats:
        """The top of all that stands near each of `(points, 2)`; -inf where nothing does."""
        tops = []
        for block in np.array_split(xz, math.ceil(len(xz) / _BLOCK)):
            reach_m = self._columns[:, 2:3] + within_m
            low, high = self._columns[:, :2] - reach_m, self._columns[:, :2] + reach_m
            near = self._columns[((high > block.min(0)) & (low < block.max(0))).all(axis=1)]
            apart_m = np.linalg.norm(block[:, None] - near[:, :2], axis=-1) - near[:, 2]
            tops.append(np.where(apart_m < within_m, near[:, 3], -np.inf).max(1, initial=-np.inf))
        return np.concatenate(tops)

    def top_m(self, xz: Floats, within_m: float) -> Floats:
        """Of those things, or else the ground."""
        turns = np.linspace(0, math.tau, 8, endpoint=False)
        ring = np.vstack([(0, 0), within_m * np.column_stack([np.sin(turns), np.cos(turns)])])
        ground_m = self.ground_m(xz[:, None] + ring).max(axis=1)
        return np.asarray(np.maximum(ground_m, self.things_m(xz, within_m)))

    def _standing(self, plants: Floats, radius_m: float, height_m: float) -> Floats:
        xz, sizes = plants[:, :2], plants[:, 3]
        return np.column_stack([xz, sizes * radius_m, self.ground_m(xz) + sizes * height_m])
