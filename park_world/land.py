"""The bare land: its height map, and the paths and bridges that cross it."""

from dataclasses import dataclass

from character_data.rotations import Floats
from park_world.fields import Grid
from park_world.paths import PathNetwork, edges
from park_world.plans.kit import railing, strip
from park_world.plans.plan import Layout
from park_world.things import Surface, Viewpoint

WATER_LEVEL_M = 0.0  # of every lake
BEACH_HEIGHT_M = 0.3  # ground below this is sand
EDGE_MARGIN_M = 4.0  # from the edge of the height map to the wall round the park
_EYE_M = 1.3


@dataclass(frozen=True, eq=False)
class Bridge:
    """It carries a path over water, or over another path. Both ends meet the ground."""

    middle: Floats  # (points, 3), along the top of its deck
    half_width_m: float

    def layout(self) -> Layout:
        left, right = edges(self.middle, self.half_width_m)
        rails = (*railing(left, below_m=0.6), *railing(right, below_m=0.6))
        return Layout(rails, (strip(left, right, Surface.BOARDS),))


@dataclass(frozen=True, eq=False)
class Land:
    heights: Grid  # a square, centred on the origin
    off_path_m: Grid  # from the edge of the nearest path: negative on it, and capped far away
    paths: PathNetwork
    bridges: tuple[Bridge, ...]

    def surface(self, x: float, z: float) -> Surface:
        height_m = self.heights.at(x, z)
        if height_m < WATER_LEVEL_M:
            return Surface.WATER
        if self.off_path_m.at(x, z) < 0:
            return Surface.PATH
        return Surface.SAND if height_m < BEACH_HEIGHT_M else Surface.GRASS

    def in_the_open(self, view: Viewpoint) -> Viewpoint:
        """A plan knows only its level clearing, and its viewpoint may lie in a hillside."""
        x, y, z = view.eye
        return Viewpoint((x, max(y, float(self.heights.at(x, z)) + _EYE_M), z), view.target)
