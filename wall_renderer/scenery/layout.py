"""Every tree, building and balloon as copies of a few looks, and how the moving ones move."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from character_data.rotations import (
    Y_AXIS,
    Z_AXIS,
    Floats,
    from_axis_angle,
    multiply,
    rotate,
)
from park_world import Park, Plant, PropKind
from park_world.land import WATER_LEVEL_M
from wall_renderer.scenery import furniture, landmarks
from wall_renderer.scenery.distance import horizon
from wall_renderer.scenery.shapes import Look, join
from wall_renderer.scenery.trees import tree_looks

Copies = Floats  # (copies, 2, 4): x, y, z and size, then a rotation
Motion = Callable[[Copies, float], Copies]  # from the copies at rest and the time

PROP_LOOKS = {
    PropKind.FOUNTAIN: landmarks.fountain,
    PropKind.PAVILION: landmarks.pavilion,
    PropKind.GATE: landmarks.gate,
    PropKind.WINDMILL: landmarks.windmill,
    PropKind.COTTAGE: landmarks.cottage,
    PropKind.FOLLY: landmarks.folly,
    PropKind.BOAT: landmarks.boat,
    PropKind.SWAN: landmarks.swan,
    PropKind.LAMP: furniture.lamp,
    PropKind.BENCH: furniture.bench,
    PropKind.PLANTER: furniture.planter,
    PropKind.STALL: furniture.stall,
    PropKind.PARASOL: furniture.parasol,
    PropKind.ARBOUR: furniture.arbour,
    PropKind.FENCE: furniture.fence,
    PropKind.BOULDER: furniture.boulder,
}
CIRCLES_M = {PropKind.BOAT: 9.0, PropKind.SWAN: 2.0}  # what floats goes round and round
# From the middle of the park: metres along x, up and along z.
BALLOONS = ((10.0, 50.0, 200.0), (70.0, 44.0, -150.0), (-190.0, 60.0, -40.0), (200.0, 66.0, 110.0))


@dataclass(frozen=True, eq=False)
class Group:
    looks: tuple[Look, ...]  # from the nearest to the furthest
    copies: Copies
    motion: Motion | None = None
    casts_shadow: bool = True


def lay_out(park: Park) -> list[Group]:
    plant_looks = {**tree_looks(), Plant.LILY: furniture.lily_pad()}
    groups = [
        Group(looks, _standing(park, park.plants[kind])) for kind, looks in plant_looks.items()
    ]
    for kind, looks in PROP_LOOKS.items():
        copies = prop_copies(park, kind)
        if kind in CIRCLES_M:
            motion = partial(_circling, radius_m=CIRCLES_M[kind])
            groups.append(Group(looks(), copies, motion, casts_shadow=False))
        else:
            groups.append(
                Group(looks(), _sloping(park, copies) if kind is PropKind.FENCE else copies)
            )
    sails = prop_copies(park, PropKind.WINDMILL)
    sails[:, 0, :3] += rotate(sails[:, 1], landmarks.WINDMILL_HUB)
    groups.append(Group(landmarks.windmill_sails(), sails, _spinning, casts_shadow=False))
    x, z = park.land.boundary.centre
    for number, offset in enumerate(BALLOONS):
        copies = _one_at(np.add((x, 0, z), offset))
        groups.append(Group(landmarks.balloon(number), copies, _drifting, casts_shadow=False))
    return [*groups, _bunting(park)]


def lay_out_horizon(park: Park) -> list[Group]:
    boundary = park.land.boundary
    hills = Look(horizon(park.seed, boundary.radius_m))
    return [Group((hills,), _one_at((boundary.centre[0], 0, boundary.centre[1])))]


def prop_copies(park: Park, kind: PropKind) -> Copies:
    rows = [(*prop.xz, prop.heading_rad, prop.size) for prop in park.props if prop.kind is kind]
    return _standing(park, np.reshape(rows, (-1, 4)))


def _standing(park: Park, rows: Floats) -> Copies:
    x, z, headings_rad, sizes = rows.T
    y = np.maximum(park.ground_height(x, z), WATER_LEVEL_M)
    return np.stack([np.column_stack([x, y, z, sizes]), from_axis_angle(Y_AXIS, headings_rad)], 1)


def _one_at(position: Iterable[float]) -> Copies:
    return np.array([[(*position, 1.0), (0.0, 0.0, 0.0, 1.0)]])


def _rolled(copies: Copies, angles_rad: Floats | float) -> Copies:
    return np.stack([copies[:, 0], multiply(copies[:, 1], from_axis_angle(Z_AXIS, angles_rad))], 1)


def _sloping(park: Park, copies: Copies) -> Copies:
    """Tilted to follow the ground along their own X."""
    along = rotate(copies[:, 1], (1.0, 0.0, 0.0))
    low, high = (park.ground_height(*(copies[:, 0, :3] + side * along).T[::2]) for side in (-1, 1))
    return _rolled(copies, np.arctan((high - low) / 2))


def _bunting(park: Park) -> Group:
    x, z = park.land.plaza.centre
    middle = np.array([x, park.ground_height(x, z), z])
    strings = [
        [(x, park.ground_height(x, z) + furniture.BUNTING_HEIGHT_M, z) for x, z in ends]
        for ends in park.bunting
    ]
    flags = join(furniture.bunting(*(np.array(ends) - middle)) for ends in strings)
    return Group((Look(flags, within_m=120),), _one_at(middle))


def _spinning(copies: Copies, time_s: float) -> Copies:
    return _rolled(copies, 0.45 * time_s)


def _circling(copies: Copies, time_s: float, radius_m: float) -> Copies:
    turn = multiply(from_axis_angle(Y_AXIS, 0.07 * time_s), copies[:, 1])
    moved = np.stack([copies[:, 0], turn], axis=1)
    moved[:, 0, :3] += rotate(turn, (-radius_m, 0.0, 0.0))
    return _rolled(moved, 0.08 + 0.04 * np.sin(1.1 * time_s + copies[:, 0, 0]))


def _drifting(copies: Copies, time_s: float) -> Copies:
    phase = 0.012 * time_s + copies[0, 0, 0]
    moved = copies.copy()
    moved[:, 0, :3] += (24 * np.sin(phase), 4 * np.sin(3 * phase), 24 * np.cos(phase))
    return moved
