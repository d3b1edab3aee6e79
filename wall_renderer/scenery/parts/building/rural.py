"""Small country buildings: walls under a pitched roof, with their windows and doors."""

import numpy as np

from character_data.rotations import Z_AXIS
from park_world.curves import Xz
from park_world.plans.wayside.sight import Box
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.building.masonry import ledge, plate
from wall_renderer.scenery.parts.materials.rustic import Pattern
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import flat, put, rod
from wall_renderer.scenery.shapes import UP, Paint, Shape, blend, faces, join, lathe, quilt, shaded
from wall_renderer.scenery.sketch import bow, mirrored

PANE = blend(Colour.GOLD, Colour.CLOUD, 0.35)
_OVERHANG_M, _ROOF_M = 0.45, 0.22


def middle(box: Box) -> Xz:
    (x1, z1), (x2, z2) = box
    return (x1 + x2) / 2, (z1 + z2) / 2


def house(
    scene: Diorama,
    box: Box,
    pitch: list[Xz],
    walls: Pattern,
    roof: Pattern,
    *,
    gable_front: bool = False,
    foot_m: float = -0.5,
) -> None:
    """The pitch runs from the eaves to the ridge: a share of the way out, and a height."""
    half_m, long_m = (np.subtract(box[1], box[0]) / 2)[:: 1 if gable_front else -1]
    section = [(share * half_m, y) for share, y in pitch]
    gable = flat(mirrored([(half_m, foot_m), *section]), Colour.CREAM, long_m)
    side = plate(-long_m, foot_m, long_m, pitch[0][1], Colour.CREAM).at(z=half_m).turned(np.pi / 2)
    eave, above = np.array(section[:2])
    eave += (eave - above) * _OVERHANG_M / (eave[0] - above[0])
    line = np.insert(np.array([eave, *section[1:]]), 2, long_m + _OVERHANG_M, axis=1)
    under = np.stack([line, line * (1, 1, -1)], axis=1)
    top = under + _ROOF_M * UP
    rim = np.vstack([line[::-1], line * (1, 1, -1)])
    edge = faces(quilt(np.stack([rim, rim + _ROOF_M * UP])), Colour.CREAM)
    soffit = faces(quilt(under[::-1]), Colour.WOOD)

    def placed(*halves: Shape) -> Shape:
        return put(join(halves).around(2), middle(box), 0.0 if gable_front else np.pi / 2)

    scene.clad(walls, placed(gable, side))
    scene.clad(roof, placed(faces(quilt(top), Colour.CREAM)))
    scene.add(placed(edge, soffit))


def round_headed(width_m: float, height_m: float, paint: Paint, z: float) -> Shape:
    half_m = width_m / 2
    return flat(
        [(-half_m, 0), (half_m, 0), *bow((0, height_m - half_m), half_m, 0, 180, 7)], paint, z
    )


def window(
    width_m: float, height_m: float, frame: Paint = Colour.CREAM, shutters: Paint | None = None
) -> Shape:
    """Its sill is at the origin, against a wall. It is lit at night."""
    x = width_m / 2
    parts = [
        plate(-x - 0.1, -0.1, x + 0.1, height_m + 0.1, frame).at(z=0.04),
        plate(-x, 0, x, height_m, PANE).at(z=0.08).glowing(),
        plate(-0.035, 0, 0.035, height_m, frame).at(z=0.1),
        plate(-x, 0.55 * height_m, x, 0.55 * height_m + 0.06, frame).at(z=0.1),
        ledge(width_m + 0.3, 0.08, 0.16, frame).at(y=-0.12),
    ]
    if shutters is not None:
        parts.append(
            ledge(0.8 * x, height_m + 0.1, 0.07, shutters).pair(1.4 * x + 0.12).at(y=-0.05)
        )
    return join(parts)


def porthole(radius_m: float, frame: Paint = Colour.CREAM) -> Shape:
    """Its middle is at the origin. The frame shows between its four panes."""
    rim = flat(bow((0, 0), radius_m + 0.14, points=13)[:-1], frame, 0.04)
    pane = flat([(0, 0), *bow((0, 0), radius_m, 0, 90, 4)], PANE).at(0.03, 0.03, 0.09).glowing()
    return join([rim, *(pane.turned(n * np.pi / 2, Z_AXIS) for n in range(4))])


def door(width_m: float, height_m: float, paint: Paint, frame: Paint = Colour.CREAM) -> Shape:
    joints = (
        plate(x - 0.012, 0, x + 0.012, height_m - 0.15, shaded(paint, 0.5))
        for x in (-width_m / 6, width_m / 6)
    )
    knob = flat(bow((0.32 * width_m, 0.45 * height_m), 0.055, points=6)[:-1], Colour.GOLD, 0.09)
    leaf = [
        round_headed(width_m + 0.3, height_m + 0.15, frame, 0.04),
        round_headed(width_m, height_m, paint, 0.06),
    ]
    return join([*leaf, join(joints).at(z=0.075), knob])


def weathercock() -> Shape:
    """It stands on the origin."""
    outline = [
        (0, 0.3),
        (-0.2, 0.62),
        (-0.42, 0.55),
        (-0.3, 0.2),
        (0, 0.02),
        (0.25, 0.2),
        (0.3, 0.48),
        (0.42, 0.52),
        (0.22, 0.72),
        (0.14, 0.4),
    ]
    arrow = flat([(0.62, 0), (0.4, 0.1), (-0.55, 0.02), (-0.55, -0.02), (0.4, -0.1)], Colour.GOLD)
    bird = join([flat(outline, Colour.GOLD).at(y=0.8), arrow.at(y=0.6)]).two_sided()
    return join([rod((0, 0, 0), (0, 0.9, 0), 0.03, Colour.IRON, 3), bird])


def barrel(paint: Paint = Colour.WOOD) -> Shape:
    staves = [(0.3, 0), (0.39, 0.3), (0.39, 0.6), (0.3, 0.9), (0, 0.88)]
    bands = (lathe([(0.4, y), (0.4, y + 0.06)], Colour.IRON, 8) for y in (0.26, 0.58))
    return join([lathe(staves, [paint, shaded(paint, 0.12)], 8), *bands])


def cartwheel(radius_m: float, paint: Paint, spokes: int = 8) -> Shape:
    """It turns about Z."""
    rim = lathe([(0.85, 0.06), (0.85, -0.06), (1, -0.06), (1, 0.06), (0.85, 0.06)], paint, 10)
    spoke = rod((0, 0, 0), (0.9, 0, 0), 0.045, paint, 3).around(spokes)
    return join([rim, spoke]).stretched(radius_m, radius_m, radius_m).turned(np.pi / 2, (1, 0, 0))
