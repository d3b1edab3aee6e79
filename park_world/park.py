"""The park, and the questions that stations ask of it."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import overload

import numpy as np

from character_data.rotations import Floats
from park_world.collision import Obstacles
from park_world.curves import Loop, Xz
from park_world.land import BEACH_HEIGHT_M, PATH_HALF_WIDTH_M, WATER_LEVEL_M, Land
from park_world.things import LOW_PROPS, PLANT_RADII_M, SHRUBS, Place, Plant, Prop, Spot, Surface

WHEELBASE_M = 1.0
SHORE_MARGIN_M = 0.5


@dataclass(frozen=True, eq=False)
class Park:
    seed: int
    land: Land
    plants: Mapping[Plant, Floats]  # (plants, 4): x, z, heading and size
    props: tuple[Prop, ...]
    bunting: tuple[tuple[Xz, Xz], ...]  # strings of flags, from one lamp to another
    start: Spot  # where riders begin, at distance zero on the loop
    stands: tuple[Spot, ...]  # where characters stand, best first
    places: Mapping[str, Place]

    @property
    def loop(self) -> Loop:
        return self.land.loop

    @overload
    def ground_height(self, x: float, z: float) -> float: ...
    @overload
    def ground_height(self, x: Floats, z: Floats) -> Floats: ...
    def ground_height(self, x: float | Floats, z: float | Floats) -> float | Floats:
        return self.land.heights.at(x, z)  # type: ignore[arg-type]

    def grade(self, x: float, z: float, heading_rad: float) -> float:
        """Rise over run between the wheels of a bicycle that stands here; uphill is positive."""
        dx, dz = math.sin(heading_rad) * WHEELBASE_M / 2, math.cos(heading_rad) * WHEELBASE_M / 2
        back_m, front_m = self.ground_height(np.array([x - dx, x + dx]), np.array([z - dz, z + dz]))
        return float(front_m - back_m) / WHEELBASE_M

    def surface(self, x: float, z: float) -> Surface:
        if math.dist((x, z), self.land.plaza.centre) < self.land.plaza.radius_m:
            return Surface.PAVING
        if abs(self.land.left_of_path_m.at(x, z)) < PATH_HALF_WIDTH_M:
            return Surface.PATH
        height_m = self.ground_height(x, z)
        if height_m < WATER_LEVEL_M:
            return Surface.WATER
        return Surface.SAND if height_m < BEACH_HEIGHT_M else Surface.GRASS

    def slide(self, start_xz: Sequence[float], end_xz: Sequence[float], radius_m: float) -> Xz:
        """Where a round body ends up that tries this move. It slides along what it meets."""
        start, end = ((float(x), float(z)) for x, z in (start_xz, end_xz))
        return self.obstacles.slide(start, end, radius_m)

    @cached_property
    def tall_obstacles(self) -> Obstacles:
        """What can stand between a rider and a camera above head height."""
        props = [prop for prop in self.props if prop.kind not in LOW_PROPS]
        return Obstacles(self._capsules(props, PLANT_RADII_M.keys() - SHRUBS))

    @cached_property
    def obstacles(self) -> Obstacles:
        """Props, trunks and the shore. The boundary is a ring of fence props."""
        shore = self.land.shore.samples[::2]
        margins_m = np.full(len(shore), SHORE_MARGIN_M)
        edge = np.column_stack([shore, np.roll(shore, -1, axis=0), margins_m])
        return Obstacles(np.concatenate([self._capsules(self.props, PLANT_RADII_M), edge]))

    def _capsules(self, props: Iterable[Prop], kinds: Collection[Plant]) -> Floats:
        capsules = [np.array([capsule for prop in props for capsule in prop.footprint()])]
        for kind, radius_m in PLANT_RADII_M.items():
            if kind in kinds:
                xz, sizes = self.plants[kind][:, :2], self.plants[kind][:, 3]
                capsules.append(np.column_stack([xz, xz, sizes * radius_m]))
        return np.concatenate(capsules)
