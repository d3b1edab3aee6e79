"""Finger posts. Each arm has the emblem, the colour and the title of a place, and how far it is."""

import numpy as np

from park_world.things import Arm, Signpost
from wall_renderer.palette import Colour
from wall_renderer.scenery.emblems import emblem, emblem_colour
from wall_renderer.scenery.exhibit import Exhibit, Light, Piece, copies_at
from wall_renderer.scenery.lettering import lettering, line_width_px
from wall_renderer.scenery.parts.fittings.festive import lantern
from wall_renderer.scenery.parts.modelling.forms import cutout, flat, rod
from wall_renderer.scenery.parts.modelling.mounting import from_front, painted
from wall_renderer.scenery.shapes import Look, Shape, blend, join, lathe, shaded
from wall_renderer.scenery.sketch import Picture, Sketch

LOWEST_M = 2.6  # riders and their cameras pass under it
ARM_M, ARM_HEIGHT_M = 3.0, 0.66
_ROOT_M, _TIP_M, _THICK_M, _GAP_M = 0.1, 0.3, 0.07, 0.05
_ROW_PX = 56
_SIDE_BY_SIDE_RAD = 1.9  # arms at least this far apart share a height


def _rounded(distance_m: float) -> str:
    if distance_m >= 975:
        return f"{distance_m / 1000:.1f} km"
    step_m = 10 if distance_m < 200 else 50
    return f"{max(round(distance_m / step_m), 1) * step_m} m"


def _outline(way: int) -> list[tuple[float, float]]:
    """Of an arm that points along +X or -X."""
    half_m, shoulder_m = ARM_HEIGHT_M / 2, ARM_M - _TIP_M
    corners = [(_ROOT_M, -half_m), (shoulder_m, -half_m), (ARM_M, 0), (shoulder_m, half_m)]
    return [(way * x, y) for x, y in [*corners, (_ROOT_M, half_m)]][::way]


def _face(arm: Arm, way: int) -> Picture:
    """The emblem is at the tip, and the words read from the left, whichever way it points."""
    half_m, (left_m, right_m) = ARM_HEIGHT_M / 2, sorted((0.0, way * ARM_M))
    colour = emblem_colour(arm.kind)
    sketch = Sketch((left_m, -half_m), (right_m, half_m), _ROW_PX / ARM_HEIGHT_M, colour)
    words_from_m, words_to_m = sorted((way * 0.16, way * 2.14))
    sketch.box((words_from_m, 0.04 - half_m), (words_to_m, half_m - 0.04), Colour.CREAM, 0.08)
    sketch.lay(emblem(arm.kind, 2 * _ROW_PX), (way * 2.5, 0.0), 0.62)
    x = (words_from_m + words_to_m) / 2
    room_px = min(line_width_px(arm.title, 68), 310)
    sketch.lay(lettering(arm.title, 68, Colour.INK, width_px=room_px), (x, 0.09), 0.41)
    sketch.lay(lettering(_rounded(arm.distance_m), 42, Colour.BARK), (x, -0.175), 0.25)
    return sketch.picture()[..., :3]


def _levels(arms: tuple[Arm, ...]) -> list[int]:
    levels: list[int] = []
    for arm in arms:
        taken = {
            level
            for level, other in zip(levels, arms, strict=False)
            if np.cos(arm.heading_rad - other.heading_rad) > np.cos(_SIDE_BY_SIDE_RAD)
        }
        levels.append(min(set(range(len(arms))) - taken))
    return levels


def signpost_exhibit(signpost: Signpost) -> Exhibit:
    """In the park's coordinates."""
    levels, rows = _levels(signpost.arms), 2 * len(signpost.arms)
    pitch_m = ARM_HEIGHT_M + _GAP_M
    top_m = LOWEST_M + (max(levels, default=0) + 1) * pitch_m + 0.1
    boards: list[Shape] = []
    sides: list[Shape] = []
    pictures: list[Picture] = []
    for arm, level in zip(signpost.arms, levels, strict=True):
        y, turn_rad = LOWEST_M + (level + 0.5) * pitch_m, arm.heading_rad - np.pi / 2
        edge = blend(emblem_colour(arm.kind), Colour.CREAM, 0.3)
        boards.append(cutout(_outline(1), _THICK_M, edge).turned(turn_rad).at(y=y))
        for way in (1, -1):
            left_m, above_m = min(way * ARM_M, 0.0), (len(pictures) + 0.5) * ARM_HEIGHT_M
            least, most = (left_m, above_m - rows * ARM_HEIGHT_M), (left_m + ARM_M, above_m)
            side = from_front(flat(_outline(way), Colour.CREAM, _THICK_M / 2), least, most)
            sides.append(side.turned(turn_rad + np.pi * (way < 0)).at(y=y))
            pictures.append(_face(arm, way))
    wood = shaded(Colour.TEAL, 0.45)
    foot = lathe([(0.34, -0.6), (0.27, 0.4), (0.1, 0.55)], Colour.STONE, 6, faceted=True)
    collar = lathe([(0.1, 0.0), (0.17, 0.07), (0.1, 0.14)], Colour.GOLD, 6)
    post = [rod((0, 0, 0), (0, top_m, 0), 0.11, wood, 6), lantern(0.6).at(y=top_m), *boards]
    near = join([*post, foot, collar.at(y=LOWEST_M - 0.2), collar.at(y=top_m - 0.1)])
    looks = (Look(near, within_m=50.0), Look(join(post), within_m=170.0))
    x, y, z = signpost.position
    paintings = (
        (painted(np.vstack(pictures), join(sides).at(x, y, z), 0.7, 70.0),) if pictures else ()
    )
    light = Light((x, y + top_m + 0.25, z), 11.0)
    return Exhibit((Piece(looks, copies_at(signpost.position)),), paintings, (light,))
