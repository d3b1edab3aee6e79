"""The signs of the panes themselves: a bike's number, a place's title, the invitation to pedal."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from wall_renderer.palette import Colour
from wall_renderer.scenery.emblems import emblem
from wall_renderer.scenery.lettering import lettering, shortened
from wall_renderer.signs.icons import Bytes
from wall_renderer.signs.plates import GLASS, font, plate

PEDAL_FRAMES = 16  # to a turn of the cranks
_LARGER = 3  # Pillow does not smooth its lines, so they are drawn large and shrunk.
_LIGHT = 165  # ink reads better than white on a colour as light as this


@dataclass(frozen=True)
class Swatch:
    """One pixel, to be stretched."""

    colour: Bytes

    def paint(self, unit_px: float) -> Image.Image:
        return Image.new("RGBA", (1, 1), (*self.colour, 255))


@dataclass(frozen=True)
class Badge:
    number: int
    colour: Bytes
    size: float = 84.0

    def paint(self, unit_px: float) -> Image.Image:
        side = max(round(self.size * unit_px), 14)
        rim = max(side // 16, 1)
        image = plate(side, side, side // 2, (*Colour.CLOUD.bytes, 255)).copy()
        disc = plate(side - 2 * rim, side - 2 * rim, side // 2 - rim, (*self.colour, 255))
        image.alpha_composite(disc, (rim, rim))
        light = np.dot(self.colour, (0.3, 0.59, 0.11)) > _LIGHT
        ink, digits = (Colour.INK if light else Colour.CLOUD).bytes, str(self.number)[:3]
        type_px = round(side * (0.76 - 0.12 * len(digits)))
        ImageDraw.Draw(image).text((side / 2, 0.49 * side), digits, ink, font(type_px), "mm")
        return image


@dataclass(frozen=True)
class Title:
    """With the emblem that signposts show for its kind of place."""

    kind: str
    text: str
    size: float = 40.0

    def paint(self, unit_px: float) -> Image.Image:
        line_px = max(round(self.size * unit_px), 16)
        words = lettering(shortened(self.text, 28), line_px, Colour.CLOUD, serif=True)
        height, inset = round(1.6 * line_px), round(0.14 * line_px)
        image = plate(words.shape[1] + round(1.55 * height), height, height // 2, GLASS).copy()
        image.alpha_composite(
            Image.fromarray(emblem(self.kind, height - 2 * inset)), (inset, inset)
        )
        image.alpha_composite(
            Image.fromarray(words), (round(1.1 * height), (height - line_px) // 2)
        )
        return image


@dataclass(frozen=True)
class Cyclist:
    """Someone who pedals, inside an arrow that goes round with the cranks."""

    frame: int

    def paint(self, unit_px: float) -> Image.Image:
        side = max(round(168 * unit_px), 48)
        image = plate(side, side, side // 2, GLASS).resize((_LARGER * side,) * 2)
        draw, scale = ImageDraw.Draw(image), _LARGER * side / 100

        def stroke(colour: Colour, width: float, *points: complex) -> None:
            ends = [(scale * point.real, scale * point.imag) for point in points]
            draw.line(ends, colour.bytes, round(scale * width))
            for end in ends:
                draw.circle(end, scale * width / 2, colour.bytes)

        crank = np.exp(1j * math.tau * self.frame / PEDAL_FRAMES)
        hip, axle, back, front = 41 + 42j, 47 + 66j, 30 + 64j, 70 + 64j
        foot = axle - 5.5 * crank
        stroke(Colour.STONE, 4.4, hip, _knee(hip, foot), foot)
        for hub in (back, front):
            stroke(Colour.CLOUD, 2.4, *(hub + 12 * np.exp(1j * np.linspace(0, math.tau, 33))))
        stroke(Colour.CORAL, 2.6, axle, back, 42 + 49j, axle, 65 + 50j, 42 + 49j)
        stroke(Colour.CORAL, 2.6, front, 63 + 42j)
        foot = axle + 5.5 * crank
        stroke(Colour.GOLD, 5.0, hip, _knee(hip, foot), foot)
        stroke(Colour.GOLD, 7.5, hip, 50 + 29j)
        stroke(Colour.GOLD, 3.8, 50 + 29j, 55 + 38j, 63 + 41j)
        stroke(Colour.GOLD, 10.5, 55 + 19.5j, 55 + 19.5j)

        middle = 50 + 50j
        stroke(Colour.GOLD, 2.6, *(middle + 44.5 * crank * np.exp(1j * np.linspace(-1.7, 0, 24))))
        tip = middle + crank * (44.5 + np.array([-4.6, 8j - 0.7, 4.6]))
        draw.polygon([(scale * z.real, scale * z.imag) for z in tip], Colour.GOLD.bytes)
        return image.reduce(_LARGER)


def _knee(hip: complex, foot: complex, bone: float = 15.8) -> complex:
    half = (foot - hip) / 2
    return hip + half - 1j * half * math.sqrt((bone / abs(half)) ** 2 - 1)


def cyclist_at(time_s: float) -> Cyclist:
    return Cyclist(int(time_s * 0.8 * PEDAL_FRAMES) % PEDAL_FRAMES)
