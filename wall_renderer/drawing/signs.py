"""The little that the wall says. Sizes are in units, of which a pane is about 720 high."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from PIL import Image, ImageDraw, ImageFont

from wall_renderer.palette import Colour

FONT_FILES = ("NotoSans-Bold.ttf", "DejaVuSans-Bold.ttf", "Arial Bold.ttf", "arialbd.ttf")
MAX_LETTERS = 28
_GLASS = (*Colour.INK.bytes, 190)
_TEXT = Colour.CLOUD.bytes


class Sign(Protocol):
    """Hashable, so that an equal sign is painted only once."""

    def paint(self, unit_px: float) -> Image.Image: ...


@lru_cache(maxsize=32)
def _font(size_px: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for file_name in FONT_FILES:
        try:
            return ImageFont.truetype(file_name, size_px)
        except OSError:
            continue
    return ImageFont.load_default(size_px)


@lru_cache(maxsize=256)
def _text_width_px(text: str, size_px: int) -> int:
    return round(_font(size_px).getlength(text))


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= MAX_LETTERS else line[: MAX_LETTERS - 1] + "…"


@lru_cache(maxsize=32)
def _plate(width_px: int, height_px: int, corner_px: int, fill: tuple[int, ...]) -> Image.Image:
    """A rounded rectangle, drawn large and shrunk to smooth its corners. Copy it to draw on it."""
    large = Image.new("RGBA", (3 * width_px, 3 * height_px), (*fill[:3], 0))
    corners = (0, 0, large.width - 1, large.height - 1)
    ImageDraw.Draw(large).rounded_rectangle(corners, 3 * corner_px, fill)
    return large.reduce(3)


@dataclass(frozen=True)
class Tag:
    """A line of text on a pill."""

    text: str
    size: float = 17.0

    def _type_px(self, unit_px: float) -> int:
        return max(round(self.size * unit_px), 10)

    def size_px(self, unit_px: float) -> tuple[int, int]:
        height_px = round(1.7 * self._type_px(unit_px))
        return _text_width_px(_one_line(self.text), self._type_px(unit_px)) + height_px, height_px

    def paint(self, unit_px: float) -> Image.Image:
        width_px, height_px = self.size_px(unit_px)
        image = _plate(width_px, height_px, height_px // 2, _GLASS).copy()
        middle, font = (width_px / 2, height_px / 2), _font(self._type_px(unit_px))
        ImageDraw.Draw(image).text(middle, _one_line(self.text), _TEXT, font, "mm")
        return image


@dataclass(frozen=True)
class Dashboard:
    speed_km_h: int
    power_w: int

    def paint(self, unit_px: float) -> Image.Image:
        def px(units: float) -> int:
            return max(round(units * unit_px), 1)

        image = _plate(px(150), px(96), px(20), _GLASS).copy()
        draw = ImageDraw.Draw(image)
        readings = (
            (self.speed_km_h, "km/h", 48, 42, _TEXT),
            (self.power_w, "W", 81, 27, Colour.GOLD.bytes),
        )
        for value, unit, baseline, size, colour in readings:
            number = str(min(max(value, 0), 9999))
            draw.text((px(84), px(baseline)), number, colour, _font(px(size)), "rs")
            draw.text((px(91), px(baseline)), unit, Colour.HAZE.bytes, _font(px(17)), "ls")
        return image


@dataclass(frozen=True)
class ArrowKeys:
    """The key that pedals is lit."""

    def paint(self, unit_px: float) -> Image.Image:
        side = max(round(46 * unit_px), 8)
        step = side + side // 8
        image = Image.new("RGBA", (2 * step + side, step + side), (*Colour.INK.bytes, 0))
        for column, row, turn_degrees in ((1, 0, 0), (0, 1, 90), (1, 1, 180), (2, 1, 270)):
            lit = turn_degrees == 0
            key = _plate(
                3 * side, 3 * side, 3 * side // 4, (*Colour.GOLD.bytes, 255) if lit else _GLASS
            )
            outline = (
                (5, 2.2),
                (7.6, 5.2),
                (5.8, 5.2),
                (5.8, 7.6),
                (4.2, 7.6),
                (4.2, 5.2),
                (2.4, 5.2),
            )
            key = key.copy()
            points = [(0.3 * side * x, 0.3 * side * y) for x, y in outline]
            ImageDraw.Draw(key).polygon(points, Colour.INK.bytes if lit else _TEXT)
            image.paste(key.reduce(3).rotate(turn_degrees), (column * step, row * step))
        return image
