"""One line of text in any script, as pixels."""

import math
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from wall_renderer.palette import Colour
from wall_renderer.writing.fonts import EMOJI_PX, Face, can_shape, face_for, han_style, sized
from wall_renderer.writing.runs import left_to_right, letters_of, levels_of

TYPE_SHARE = 0.72  # of a line's height: the size of its type
_BASELINE = 0.75  # from the line's top
_EMOJI_SIZE = 0.85  # beside other type


@dataclass(frozen=True)
class _Run:
    text: str
    face: Face
    direction: Literal["ltr", "rtl"] | None

    def width_px(self, type_px: int) -> float:
        width_px = sized(self.face, type_px).getlength(self.text, direction=self.direction)
        return width_px * _EMOJI_SIZE * type_px / EMOJI_PX if self.face.is_emoji else width_px

    def draw(self, image: Image.Image, left_px: float, baseline_px: int, type_px: int) -> None:
        """In the colour of the image's clear ground."""
        font = sized(self.face, type_px)
        if not self.face.is_emoji:
            ink = (*np.asarray(image.getpixel((0, 0)))[:3].tolist(), 255)
            at = (left_px, baseline_px)
            ImageDraw.Draw(image).text(at, self.text, ink, font, "ls", direction=self.direction)
            return
        ascent, descent = font.getmetrics()
        large = Image.new("RGBA", (round(font.getlength(self.text)) + 1, ascent + descent))
        draw = ImageDraw.Draw(large)
        draw.text((0, 0), self.text, font=font, direction=self.direction, embedded_color=True)
        shrink = _EMOJI_SIZE * type_px / EMOJI_PX
        small = large.resize((math.ceil(large.width * shrink), math.ceil(large.height * shrink)))
        image.alpha_composite(small, (round(left_px), baseline_px - round(ascent * shrink)))


@lru_cache(maxsize=1024)
def _runs(text: str, serif: bool) -> tuple[_Run, ...]:
    """From left to right, each in one face and one direction."""
    letters = letters_of(text)
    han = han_style("".join(letters))
    faces = [face_for(letter, serif, han) for letter in letters]
    runs = []
    for (level, face), group in groupby(
        zip(levels_of(letters), faces, letters, strict=True), key=lambda each: each[:2]
    ):
        own = [letter for _, _, letter in group]
        if face.path and can_shape():
            runs.append((level, _Run("".join(own), face, "rtl" if level % 2 else "ltr")))
        else:
            runs.append((level, _Run("".join(own[::-1] if level % 2 else own), face, None)))
    return tuple(run for _, run in left_to_right(runs))


def _type_px(height_px: int) -> int:
    return max(round(TYPE_SHARE * height_px), 1)


@lru_cache(maxsize=1024)
def line_width_px(text: str, height_px: int, *, serif: bool = False) -> int:
    """How wide `lettering` makes it, when no width is asked for."""
    type_px = _type_px(height_px)
    return math.ceil(sum(run.width_px(type_px) for run in _runs(text, serif))) + 2


@lru_cache(maxsize=1024)
def shortened(text: str, most_letters: int) -> str:
    """A letter as wide as it is high, such as a Chinese one, counts as two."""
    letters = letters_of(text)
    ends = np.cumsum([1 + (unicodedata.east_asian_width(each[0]) in "WF") for each in letters])
    kept = int((ends <= most_letters).sum())
    return "".join(letters if kept == len(letters) else [*letters[: kept - 1], "…"])


def lettering(
    text: str,
    height_px: int,
    colour: Colour | tuple[int, int, int],
    *,
    serif: bool = False,
    width_px: int | None = None,
) -> NDArray[np.uint8]:
    """`(height_px, columns, 4)`, top row first. What is too wide or too tall is shrunk to fit."""
    clear = (*(colour.bytes if isinstance(colour, Colour) else colour), 0)
    type_px, own_width_px = _type_px(height_px), line_width_px(text, height_px, serif=serif)
    # A margin as large as the line takes the marks and swashes that stray from it.
    roomy = Image.new("RGBA", (own_width_px + 2 * height_px, 3 * height_px), clear)
    left_px = height_px + 1.0
    for run in _runs(text, serif):
        run.draw(roomy, left_px, round((1 + _BASELINE) * height_px), type_px)
        left_px += run.width_px(type_px)
    image = Image.new("RGBA", (width_px or own_width_px, height_px), clear)
    if box := roomy.getbbox():
        ink = roomy.crop(box)
        shrink = min(image.width / ink.width, image.height / ink.height)
        top_px = box[1] - height_px
        if shrink < 1:
            size = (math.ceil(ink.width * shrink - 1e-6), math.ceil(ink.height * shrink - 1e-6))
            ink = ink.resize(size, Image.Resampling.LANCZOS)
            top_px = round(height_px / 2 + (top_px - height_px / 2) * shrink)
        top_px = min(max(top_px, 0), height_px - ink.height)
        image.alpha_composite(ink, ((image.width - ink.width) // 2, top_px))
    return np.array(image)
