"""What can stand in the park, and how much room each kind takes. The wall gives them shapes."""

import math
from dataclasses import dataclass
from enum import Enum

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats
from park_world.curves import Xz

PARK_LOCALE = "park"
Xyz = tuple[float, float, float]
Capsule = tuple[float, float, float, float, float]  # x and z of both ends, then the radius


class Surface(Enum):
    PATH = "path"
    PAVING = "paving"
    GRASS = "grass"
    SAND = "sand"
    WATER = "water"
    BOARDS = "boards"


@dataclass(frozen=True)
class Spot:
    """Somewhere to stand. A heading turns about +Y: 0 faces +Z, and forward is (sin, cos)."""

    position: Xyz
    heading_rad: float

    @property
    def xz(self) -> Xz:
        return self.position[0], self.position[2]

    def outward(self, points: ArrayLike) -> Floats:
        """`(..., 3)`, from coordinates with their origin here and +Z ahead to the spot's own."""
        placed: Floats = turned(points, self.heading_rad) + self.position
        return placed

    def inward(self, points: ArrayLike) -> Floats:
        """The reverse of `outward`."""
        return turned(np.subtract(points, self.position), -self.heading_rad)

    def carry(self, spot: "Spot") -> "Spot":
        return Spot(as_xyz(self.outward(spot.position)), self.heading_rad + spot.heading_rad)


ORIGIN = Spot((0.0, 0.0, 0.0), 0.0)


def turned(vectors: ArrayLike, heading_rad: float) -> Floats:
    """`(..., 3)`, about +Y."""
    sine, cosine = math.sin(heading_rad), math.cos(heading_rad)
    matrix = np.array([[cosine, 0.0, -sine], [0.0, 1.0, 0.0], [sine, 0.0, cosine]])
    return np.asarray(np.asarray(vectors, dtype=np.float64) @ matrix)


def as_xyz(point: ArrayLike) -> Xyz:
    x, y, z = np.asarray(point, dtype=np.float64).tolist()
    return x, y, z


@dataclass(frozen=True)
class Viewpoint:
    eye: Xyz
    target: Xyz


@dataclass(frozen=True)
class Arm:
    """Of a signpost."""

    kind: str  # of the place's plan, which has an emblem for those who cannot read
    title: str
    heading_rad: float
    distance_m: float


@dataclass(frozen=True)
class Signpost:
    position: Xyz
    arms: tuple[Arm, ...]


class Plant(Enum):
    OAK = "oak"
    PINE = "pine"
    BIRCH = "birch"
    CHERRY = "cherry"
    MAPLE = "maple"
    POPLAR = "poplar"
    WILLOW = "willow"
    BUSH = "bush"
    AZALEA = "azalea"
    REEDS = "reeds"
    LILY = "lily"
    POPPY = "poppy"
    DAISY = "daisy"
    LUPIN = "lupin"
    BUTTERCUP = "buttercup"


# At size one. Other plants can be ridden through.
PLANT_RADII_M = {
    Plant.OAK: 0.45,
    Plant.PINE: 0.35,
    Plant.BIRCH: 0.22,
    Plant.CHERRY: 0.3,
    Plant.MAPLE: 0.35,
    Plant.POPLAR: 0.5,
    Plant.WILLOW: 0.45,
    Plant.BUSH: 0.8,
    Plant.AZALEA: 0.7,
}
SHRUBS = {Plant.BUSH, Plant.AZALEA}


class PropKind(Enum):
    LAMP = "lamp"
    BENCH = "bench"
    PLANTER = "planter"
    STALL = "stall"
    PARASOL = "parasol"
    ARBOUR = "arbour"
    FENCE = "fence"
    BOULDER = "boulder"
    BOAT = "boat"
    SWAN = "swan"


LOW_PROPS = {PropKind.BENCH, PropKind.PLANTER, PropKind.FENCE, PropKind.BOULDER}


def height_of_m(kind: Plant | PropKind) -> float:
    """Of its solid part, at size one."""
    return 1.2 if kind in SHRUBS or kind in LOW_PROPS else 5.0


def _post(radius_m: float, x: float = 0.0) -> Capsule:
    return (x, 0.0, x, 0.0, radius_m)


def _bar(half_length_m: float, radius_m: float) -> Capsule:
    return (-half_length_m, 0.0, half_length_m, 0.0, radius_m)


FENCE_LENGTH_M = 3.0
FOOTPRINTS = {
    PropKind.LAMP: (_post(0.2),),
    PropKind.BENCH: (_bar(0.7, 0.4),),
    PropKind.PLANTER: (_post(0.8),),
    PropKind.STALL: (_bar(0.8, 1.1),),
    PropKind.PARASOL: (_bar(0.7, 0.55),),
    PropKind.ARBOUR: (_post(0.3, -3.0), _post(0.3, 3.0)),
    PropKind.FENCE: (_bar(FENCE_LENGTH_M / 2, 0.1),),
    PropKind.BOULDER: (_post(1.0),),
    PropKind.BOAT: (_post(1.5),),
    PropKind.SWAN: (_post(0.5),),
}


@dataclass(frozen=True)
class Prop:
    """Something built, standing on the ground or floating on the lake. Its front is its +Z."""

    kind: PropKind
    xz: Xz
    heading_rad: float = 0.0
    size: float = 1.0

    def footprint(self) -> list[Capsule]:
        sine, cosine = math.sin(self.heading_rad), math.cos(self.heading_rad)

        def placed(x: float, z: float) -> Xz:
            return (
                self.xz[0] + self.size * (x * cosine + z * sine),
                self.xz[1] + self.size * (z * cosine - x * sine),
            )

        return [
            (*placed(x1, z1), *placed(x2, z2), radius_m * self.size)
            for x1, z1, x2, z2, radius_m in FOOTPRINTS[self.kind]
        ]


def heading_to(start: Xz, end: Xz) -> float:
    return math.atan2(end[0] - start[0], end[1] - start[1])
