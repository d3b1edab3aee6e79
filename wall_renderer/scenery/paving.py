"""The plaza's floor: rings of stones round a compass rose."""

import math

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import Paint, blend, rgb, shaded

COURSE_M = 0.5
STONE_M = 0.8
ROSE_M = 3.5
_SLATE = blend(Colour.TEAL, Colour.STONE, 0.4)
_CLAY = blend(Colour.TERRACOTTA, Colour.STONE, 0.25)
_HONEY = blend(Colour.GRAVEL, Colour.CREAM, 0.1)
_PALE = blend(Colour.STONE, Colour.SAND, 0.3)


# Courses of stones, counted out from the rose, that are not pale. Two paints make a chequer.
_COURSES: dict[int, tuple[Paint, ...]] = {
    0: (_SLATE,),
    **dict.fromkeys(range(1, 5), (_HONEY,)),
    5: (_CLAY,),
    6: (_CLAY, _PALE),
    **dict.fromkeys(range(13, 17), (_HONEY,)),
    12: (_CLAY,),
    17: (_CLAY,),
    23: (_SLATE, _PALE),
    24: (_CLAY,),
    25: (_CLAY,),
    28: (_SLATE,),
}


def paint_paving(radius_m: float, side_px: int) -> Image.Image:
    """The square round the plaza: x to the right, and z down the rows."""
    rng = np.random.default_rng(0)
    mortar = tuple(
        int(255 * channel) for channel in shaded(blend(Colour.STONE, Colour.WOOD, 0.4), 0.12)
    )
    image = Image.new("RGB", (side_px, side_px), mortar)
    draw = ImageDraw.Draw(image)

    def fill(polar: list[tuple[float, float]], paint: Paint) -> None:
        points = [
            (
                (1 + out_m / radius_m * math.sin(turn)) * side_px / 2,
                (1 + out_m / radius_m * math.cos(turn)) * side_px / 2,
            )
            for out_m, turn in polar
        ]
        draw.polygon(points, tuple(min(int(255 * channel), 255) for channel in rgb(paint)))

    joint_m = 0.018
    for course, inner_m in enumerate(np.arange(ROSE_M, radius_m, COURSE_M).tolist()):
        middle_m, outer_m = inner_m + COURSE_M / 2, inner_m + COURSE_M
        count = 12 * round(math.tau * middle_m / STONE_M / 12)
        half_rad = math.pi / count - joint_m / middle_m
        paints = _COURSES.get(course, (_PALE,))
        for stone in range(count):
            angle_rad = (stone + course % 2 / 2) * math.tau / count
            corners = [
                *((inner_m + joint_m, angle_rad + side * half_rad) for side in (-1, 1)),
                *((outer_m - joint_m, angle_rad + side * half_rad) for side in (1, -1)),
            ]
            fill(corners, rgb(paints[stone % len(paints)]) * rng.uniform(0.95, 1.03))
    fill([(ROSE_M - joint_m, n * math.tau / 64) for n in range(64)], _PALE)
    for first_rad, reach_m, paint in ((math.pi / 8, 2.4, Colour.GOLD), (0.0, ROSE_M, _CLAY)):
        for point in range(8):
            angle_rad = first_rad + point * math.pi / 4
            for side, depth in ((-1, 0.0), (1, 0.18)):
                ray = [(0.0, 0.0), (reach_m, angle_rad), (1.2, angle_rad + side * math.pi / 8)]
                fill(ray, shaded(paint, depth))
    fill([(0.55, n * math.tau / 24) for n in range(24)], _SLATE)
    return image.filter(ImageFilter.BoxBlur(0.4))
