"""Pictures that are not of the park: the one shown while it is built, and the alignment grid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from character_data.easing import ramp
from wall_renderer.drawing.labels import LabelPainter
from wall_renderer.drawing.scene import Label
from wall_renderer.gpu.textures import Size, Target
from wall_renderer.palette import Colour
from wall_renderer.projection.projectors import Projector, part_of
from wall_renderer.projection.screen import Screen
from wall_renderer.scenery.lettering import lettering
from wall_renderer.signs.plaques import cyclist_at
from wall_renderer.signs.plates import Tag, font
from wall_renderer.viewing.captions.glass import unit_px
from wall_renderer.viewing.people.dress import BIKE_COLOURS

GRID_ROWS = 8
# From the furthest: its colour, how far down it lies, its height, and the size of its trees.
_HILLS = (
    (Colour.CLOUD_SHADE, 0.66, 0.07, 0.0),
    (Colour.FAR_HILLS, 0.76, 0.04, 0.014),
    (Colour.GRASS_LUSH, 0.83, 0.035, 0.024),
    (Colour.GRASS, 0.92, 0.03, 0.04),
)
_LEAVES = (Colour.LEAF_DARK, Colour.LEAF, Colour.BLOSSOM, Colour.AMBER, Colour.LEAF_LIGHT)


class Cards:
    """Shows signs alone."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._painter = screen, LabelPainter()
        self._target: Target | None = None

    def show_building(self, time_s: float) -> None:
        size = width, height = self._screen.size
        unit = unit_px(size)
        self._show(
            Label(_Sunrise(round(width / height, 1)), 1, (0, 0), (0, 0), stretch=size),
            Label(_Name(), unit, (width / 2, 0.2 * height), (0.5, 0.5)),
            Label(cyclist_at(time_s), unit, (width / 2, 0.44 * height), (0.5, 0.5)),
            Label(Tag("Building the park…", 24), unit, (width / 2, 0.62 * height), (0.5, 0.5)),
        )

    def show_grid(self, projectors: Sequence[Projector]) -> None:
        self._show(Label(Grid(self._screen.size, tuple(projectors)), 1, (0, 0), (0, 0)))

    def free(self) -> None:
        if self._target:
            self._target.free()
        self._target = None

    def _show(self, *labels: Label) -> None:
        size = self._screen.size
        if self._target is None or self._target.size != size:
            self.free()
            self._target = Target(size, depth=False)
        self._target.begin()
        self._painter.draw(labels, size)
        self._screen.compose(self._target)
        self._screen.flip()


@dataclass(frozen=True)
class _Name:
    def paint(self, unit_px: float) -> Image.Image:
        return Image.fromarray(
            lettering("Greenway", round(130 * unit_px), Colour.CLOUD, serif=True)
        )


@dataclass(frozen=True)
class _Sunrise:
    aspect: float

    def paint(self, unit_px: float) -> Image.Image:
        height = 1080
        width = round(height * min(max(self.aspect, 0.3), 6.0))
        down = np.linspace(0, 1, height)[:, None, None]
        sky = np.add(Colour.SKY_HIGH.bytes, 0.0)
        for colour, start, end in ((Colour.SKY_LOW, 0.0, 0.55), (Colour.SAND, 0.4, 0.72)):
            sky = sky + (colour.bytes - sky) * ramp(down, start, end)
        image = Image.fromarray(sky.astype(np.uint8)).resize((width, height))
        draw, rng = ImageDraw.Draw(image), np.random.default_rng(4)
        draw.circle((0.76 * width, 0.63 * height), 0.1 * height, Colour.GOLD.bytes)
        x = np.linspace(0, width, 200)
        for number, (colour, level, rise, tree) in enumerate(_HILLS):
            waves = np.sin(x / height * 3.1 + 2.3 * number) + 0.4 * np.sin(
                x / height * 7.3 - number
            )
            ridge = list(zip(x, height * (level + rise * waves), strict=True))
            for at in rng.choice(200, 9 * width // height if tree else 0):
                (u, v), radius = ridge[at], height * tree * rng.uniform(0.7, 1.2)
                leaves = _LEAVES[rng.integers(2 * number - 1)].bytes
                draw.line([(u, v + radius), (u, v - radius)], Colour.BARK.bytes, round(radius / 4))
                draw.ellipse((u - radius, v - 3 * radius, u + radius, v - 0.6 * radius), leaves)
            draw.polygon([*ridge, (width, height), (0, height)], colour.bytes)
        return image.reduce(2).convert("RGBA")


@dataclass(frozen=True)
class Grid:
    """Lines that double where projectors disagree, on a grey that shows an uneven blend."""

    size: Size
    projectors: tuple[Projector, ...]

    def paint(self, unit_px: float) -> Image.Image:
        (width, height), white = self.size, Colour.CLOUD.bytes
        image = Image.new("RGBA", self.size, (110, 110, 110, 255))
        draw, cell, line = ImageDraw.Draw(image), height / GRID_ROWS, max(height // 360, 1)
        reach = math.ceil(width / 2 / cell)
        for step in range(-reach, reach + 1):
            x = width / 2 + step * cell
            draw.line([(x, 0), (x, height)], white, line)
            if step % 6 == 0:
                draw.circle((x, height / 2), 3 * cell, outline=white, width=line)
        for step in range(GRID_ROWS + 1):
            draw.line([(0, step * cell), (width, step * cell)], white, line)
        for number, projector in enumerate(self.projectors or (Projector(),)):
            left, top, across, down = part_of((0, 0, width, height), projector.view)
            colour = BIKE_COLOURS[number % len(BIKE_COLOURS)].bytes
            draw.rectangle((left, top, left + across - 1, top + down - 1), None, colour, 3 * line)
            middle = (left + across / 2, top + down / 2)
            draw.text(middle, str(number + 1), colour, font(round(2 * cell)), "mm")
        return image
