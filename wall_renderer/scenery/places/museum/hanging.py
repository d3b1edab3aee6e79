"""Where the museum's pictures hang, in their frames."""

import math
from collections.abc import Iterator

import numpy as np

from park_world.plans.places.museum import GALLERY_M, GALLERY_Z_M, RAMP_FOOT_Z_M, WINGS
from park_world.things import Spot
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Light, Piece
from wall_renderer.scenery.parts.building.masonry import plate, stood
from wall_renderer.scenery.parts.modelling.lighting import FLOODLIGHT, lights
from wall_renderer.scenery.parts.modelling.mounting import painted, panel
from wall_renderer.scenery.places.museum.brushwork import ASPECT, canvases
from wall_renderer.scenery.places.museum.galleries import inner
from wall_renderer.scenery.places.museum.hall import FAR_Z_M, HALF_M, NEAR_Z_M, RIBS_Z_M
from wall_renderer.scenery.shapes import Look, Shape, faces, join, quilt


def hanging() -> Exhibit:
    pictures = canvases()
    frames, cloths = [], []
    lamps: list[Light] = []
    for number, (spot, height_m) in enumerate(_hooks()):
        cloth = panel(ASPECT * height_m, height_m, number % len(pictures), len(pictures))
        cloths.append(stood(cloth.at(z=0.08), spot))
        frames.append(stood(_frame(ASPECT * height_m, height_m), spot))
        lamps += lights([(0, 0.8 * height_m, 1.8)], 1.3 * height_m + 1, 1.1, FLOODLIGHT, spot)
    return Exhibit(
        (Piece((Look(join(frames).glowing(0.2)),)),),
        (painted(np.vstack(pictures), join(cloths), 0.5),),
        tuple(lamps),
    )


def _hooks() -> Iterator[tuple[Spot, float]]:
    """The middle of each picture's lower edge, and its height."""
    (near, back), (far, front) = inner(WINGS[1])[[0, 2]].tolist()
    for side in (1, -1):
        facing_in = -side * math.pi / 2
        yield Spot((side * far, 1.5, -8.0), facing_in), 3.9
        yield from ((Spot((side * far, 1.9, z), facing_in), 2.2) for z in (-13.3, -2.6))
        yield from ((Spot((side * x, 1.7, front), math.pi), 2.7) for x in (9.2, 14.0, 18.8))
        yield Spot((side * 17.2, 1.5, back), 0.0), 3.6
        yield from ((Spot((side * near, 1.9, z), -facing_in), 2.2) for z in (-13.2, -2.8))
    for side in (1, -1):
        for z in ((RIBS_Z_M[:-1] + RIBS_Z_M[1:]) / 2).tolist():
            floor_m = np.interp(-z, (-RAMP_FOOT_Z_M, -GALLERY_Z_M), (0, GALLERY_M))
            yield Spot((side * HALF_M, float(floor_m) + 1.7, z), -side * math.pi / 2), 3.0
    yield Spot((0.0, GALLERY_M + 1.4, FAR_Z_M), 0.0), 4.0
    for x in (-10.2, -5.6, 5.6, 10.2):
        yield Spot((x, GALLERY_M + 2.9, FAR_Z_M), 0.0), 2.4
    for x in (-11.0, -4.0, 4.0, 11.0):
        yield Spot((x, 1.4, FAR_Z_M), 0.0), 1.5
    for x in (-5.7, 5.7):
        yield Spot((x, 2.0, NEAR_Z_M), math.pi), 2.2
        yield Spot((math.copysign(5.7, x), 3.9, -13.2), -math.copysign(math.pi / 2, x)), 2.2


def _frame(width_m: float, height_m: float) -> Shape:
    """Gilded, with a label beside it."""
    corners = np.array([(1, -1, 0), (1, 1, 0), (-1, 1, 0), (-1, -1, 0), (1, -1, 0)])
    section = ((-0.02, 0.08), (0.07, 0.13), (0.17, 0.2), (0.22, 0.16), (0.22, 0))
    rings = [
        corners * (width_m / 2 + out, height_m / 2 + out, 0) + (0, 0, up) for out, up in section
    ]
    gilding = np.array(
        [paint.rgb for paint in (Colour.WOOD, Colour.GOLD, Colour.AMBER, Colour.WOOD)]
    )
    frame = faces(quilt(np.stack(rings, axis=1)), gilding[:, None]).at(y=height_m / 2)
    return join([frame, plate(-0.3, -0.2, 0.3, -0.04, Colour.CREAM).at(z=0.21)])
