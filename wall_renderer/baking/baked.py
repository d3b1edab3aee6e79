"""An exhibit with its light baked: its parts, and a few arrays that go to the GPU as they are."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats
from park_world.things import Xyz
from wall_renderer.scenery.exhibit import Air, Jets, Movement

BRIGHTEST_LAMPLIGHT = 4.0  # a light map holds the square root of its share of this
MOST_LOOKS = 3
GRAINS_M = (0.0, 0.05, 0.1, 0.2, 0.4, 0.8)  # of faces: what is finer than a pixel is not drawn


@dataclass(frozen=True)
class Level:
    """Of detail: a run of solid triangles, largest faces first, and after it one of foliage."""

    first: int
    broad: int  # how many are of faces so large that the light must be looked up for each pixel
    solids: tuple[int, ...]  # how many are of faces at least as large as each of `GRAINS_M`
    foliage: int
    within_m: float


@dataclass(frozen=True)
class Canvas:
    """What a part has if it is a painting."""

    number: int  # among the exhibit's paintings
    side_m: float  # of the picture, as if it were square
    layer: int  # how many earlier paintings it lies over
    cut_out: bool


@dataclass(frozen=True)
class Part:
    levels: tuple[Level, ...]
    copy_count: int
    centre: Xyz
    radius_m: float
    casts_shadow: bool
    movement: Movement | None
    canvas: Canvas | None


@dataclass(frozen=True, eq=False)
class Surfaces:
    """The bulk of a baking, which only the GPU keeps."""

    vertices: NDArray[np.float32]  # (vertices, 9): position, card, and place on the light map
    paints: NDArray[np.uint8]  # (vertices, 3, 4): normal and glow, colour and sway, and its light
    triangles: NDArray[np.uint32]
    light_map: NDArray[np.uint8]  # (rows, columns, 4): lamplight, then openness


@dataclass(frozen=True, eq=False)
class Baked:
    parts: tuple[Part, ...]
    copies: NDArray[np.float32]  # (copies, 3, 4), part after part: as `Copies`, then the lamplight
    lights: Floats  # (lights, 8): x, y, z, reach, colour, and 1 if its bulb shows
    jets: tuple[Jets, ...]
    air: Air
