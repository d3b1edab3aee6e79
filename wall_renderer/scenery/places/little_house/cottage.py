"""The Little House from outside: timbered walls under a deep thatch that lifts over the door."""

import numpy as np

from character_data.rotations import Z_AXIS, Floats
from park_world.paths import distances_along_m
from park_world.plans.places import little_house as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.furniture import posy
from wall_renderer.scenery.parts.building import rural
from wall_renderer.scenery.parts.building.masonry import ledge, moulded, plate, surround
from wall_renderer.scenery.parts.country import garden
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import both_sides, flat, put, rod
from wall_renderer.scenery.parts.modelling.mounting import painted, with_uvs
from wall_renderer.scenery.shapes import Shape, blend, faces, join, lathe, quilt, shaded
from wall_renderer.scenery.sketch import mirrored
from wall_renderer.scenery.sprites import Sprite

_MIDDLE_Z, _DEEP_M = (plan.FRONT_Z + plan.BACK_Z) / 2, (plan.FRONT_Z - plan.BACK_Z) / 2
_PLASTER = blend(Colour.CREAM, Colour.GOLD, 0.22)
# Rings of thatch from the wall up: half their width and depth, their height, and their lift.
_RINGS = (
    (4.9, 3.2, 3.6, 2.1),
    (6.2, 4.4, 3.15, 2.1),
    (6.4, 4.6, 3.55, 2.15),
    (5.9, 3.7, 4.9, 1.5),
    (5.2, 2.4, 6.7, 0.4),
    (4.5, 1.0, 8.2, 0.0),
    (4.0, 0.0, 8.7, 0.0),
)


def _thatch(points: int) -> Floats:
    """`(rings, points, 3)`, from the middle of the back."""
    turns = np.linspace(-np.pi, np.pi, points)
    x, z = np.sin(turns), np.cos(turns)
    x, z = np.array([x, z]) / (x**6 + z**6) ** (1 / 6)
    brow = np.exp(-((x / 0.36) ** 2)) * (z > 0)
    half_m, deep_m, y, lift_m = np.transpose(_RINGS)[:, :, None]
    sag_m = 0.05 * (y - 3) * (1 - x * x)
    return np.stack([half_m * x, y + lift_m * brow - sag_m, deep_m * z + _MIDDLE_Z], axis=2)


def _roof(scene: Diorama) -> None:
    rings, straw = _thatch(49), rustic.thatch()
    u, v = np.meshgrid(np.linspace(0, 10, 49), -distances_along_m(rings[:, 0]) / straw.side_m)
    roof = faces(quilt(rings), straw.colour)
    scene.paint(
        painted(
            straw.pixels,
            with_uvs(roof, quilt(np.stack([u, v], axis=2)).reshape(-1, 2)),
            within_m=100,
        )
    )
    scene.afar(faces(quilt(_thatch(17)), straw.colour).stretched(0.97, 0.98, 1))
    hem = (rings[-2] + np.resize([0.12, 0.4], 49)[:, None] * (rings[-3] - rings[-2])) + np.array(
        [0, 0.14, 0]
    )
    ridge = np.stack([hem, rings[-2] + np.array([0, 0.2, 0]), rings[-1] + np.array([0, 0.2, 0])])
    scene.trim(faces(quilt(ridge), shaded(Colour.WOOD, 0.08)))
    stack = lathe(
        [(1.0, 4.0), (0.85, 8.6), (0.75, 9.6), (0.95, 9.7), (0.95, 10.0), (0, 10.0)],
        Colour.STONE,
        4,
        faceted=True,
    )
    scene.clad(rustic.rubble(Colour.TERRACOTTA, 2.6), stack.turned(-0.04, Z_AXIS).at(2.9, 0, -5.0))
    scene.trim(
        lathe([(0.24, 9.9), (0.18, 10.6), (0.25, 10.7)], Colour.RUST, 6).at(3.3, 0, -5.0),
        rural.weathercock().at(-3.4, 8.7, _MIDDLE_Z),
    )
    garden.smoke(scene, (3.3, 10.6, -5.0), 1.1)


def _window_with_box() -> Shape:
    flowers = posy(
        np.array([(x, -0.22, 0.25) for x in np.linspace(-0.55, 0.55, 5)]),
        (Sprite.POPPY, Sprite.DAISY),
        0.26,
    )
    return join(
        [
            rural.window(1.15, 1.25, Colour.CLOUD, Colour.TEAL),
            ledge(1.5, 0.28, 0.36, Colour.CORAL).at(y=-0.42),
            flowers,
        ]
    )


def _timbers(half_m: float, posts: tuple[float, ...]) -> Shape:
    """The right half of a wall's frame."""
    uprights = (rod((x, 0.6, 0), (x, plan.EAVES_M, 0), 0.15, Colour.BARK) for x in (*posts, half_m))
    brace = rod((half_m, 2.2, 0), (half_m - 0.9, 3.2, 0), 0.11, Colour.BARK)
    return both_sides(
        join([*uprights, brace, rod((0, 3.25, 0), (half_m, 3.2, 0), 0.16, Colour.BARK)])
    )


def door_leaf() -> Shape:
    """One half, folded back against the wall on the right of the doorway."""
    heart = flat(
        mirrored([(0, -0.16), (0.16, 0.04), (0.13, 0.14), (0.05, 0.15), (0, 0.08)])[:-1],
        Colour.CREAM,
        0.1,
    )
    bars = (ledge(0.8, 0.1, 0.11, Colour.IRON).at(y=y) for y in (0.5, 2.4))
    return join(
        [ledge(0.8, plan.DOOR_HEIGHT_M - 0.1, 0.08, Colour.CORAL), heart.at(y=1.75), *bars]
    ).at(plan.DOOR_WIDTH_M / 2 + 0.62, 0.08, 0.1)


def cottage(scene: Diorama) -> None:
    half_m, front, jamb_m = plan.HALF_M + 0.1, plan.FRONT_Z, plan.DOOR_WIDTH_M / 2
    lintel_m = plan.FLOOR_M + plan.DOOR_HEIGHT_M
    outline = [
        (jamb_m, front),
        (half_m, front),
        (half_m, plan.BACK_Z),
        (-half_m, plan.BACK_Z),
        (-half_m, front),
        (-jamb_m, front),
    ]
    scene.add(
        moulded(outline, [(0, 0.6), (0, 3.7)], _PLASTER),
        plate(-jamb_m, lintel_m, jamb_m, 3.7, _PLASTER).at(z=front),
    )
    scene.add(flat(mirrored([(3.8, 3.7), (1.2, 5.6)]), _PLASTER, front))
    scene.clad(
        rustic.rubble(Colour.STONE, 2.6),
        moulded(outline, [(0.1, -0.3), (0.1, 0.6), (0, 0.66)], Colour.STONE),
    )
    face = [
        _timbers(half_m, (1.45,)),
        surround(plan.DOOR_WIDTH_M - 0.08, lintel_m - 0.04, 0.24, 0.22, Colour.BARK),
        both_sides(door_leaf()),
    ]
    scene.trim(join(face).at(z=front), put(_timbers(half_m, (1.4,)), (0, plan.BACK_Z), np.pi))
    scene.add(
        join(
            [_window_with_box().pair(3.7).at(y=1.35), rural.porthole(0.55, Colour.TEAL).at(y=4.25)]
        ).at(z=front)
    )
    scene.trim(put(_window_with_box().pair(3.2), (0, plan.BACK_Z), np.pi, 1.35))
    for side in (-1, 1):
        gable = join([_timbers(_DEEP_M, (1.5,)), _window_with_box().at(y=1.35)])
        scene.trim(put(gable, (side * half_m, _MIDDLE_Z), side * np.pi / 2))
        roses = [
            (side * x, y, front + 0.5)
            for x, y in ((5.2, 0.2), (5.1, 2.7), (4.4, 3.0), (2.6, 3.3), (1.5, 3.6))
        ]
        scene.trim(garden.climber(scene.rng, roses, 0.42, (Colour.CORAL, Colour.BLOSSOM)[side > 0]))
        garden.wall_lantern(scene, (side * 2.5, 2.6, front))
        scene.light((side * (half_m + 1.0), 2.0, _MIDDLE_Z), 6.0)
    scene.light((0, 6.5, front + 5.0), 12.0, power=0.7)
    _roof(scene)
