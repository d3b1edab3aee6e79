"""Between arrays of pixels and Kivy's images."""

import io
from functools import lru_cache

import numpy as np
from kivy.core.image.img_sdl2 import ImageLoaderSDL2
from kivy.core.text import Label as CoreLabel
from kivy.graphics.texture import Texture
from numpy.typing import NDArray

from character_data.rotations import Floats
from handheld_app.drawing.icons import disc_mask, icon_mask


def texture_of(pixels: NDArray[np.uint8]) -> Texture:
    """From `(rows, columns, 3 or 4)`, bottom row first."""
    rows, columns, channels = pixels.shape
    layout, content = "rgba"[:channels], pixels.tobytes()

    def fill(texture: Texture) -> None:
        texture.blit_buffer(content, colorfmt=layout)

    texture = Texture.create((columns, rows), layout, callback=fill)
    texture.bind()
    return texture


def icon(name: str, side_px: float) -> Texture:
    return _icon(name, max(1, round(side_px)))


def disc(radius_px: float, fade_px: float = 1.0, hole_px: float = 0.0) -> Texture:
    return _disc(max(1, round(radius_px)), max(1, round(fade_px)), round(hole_px))


@lru_cache(maxsize=1024)
def text_width(text: str, font_size: float, bold: bool) -> float:
    return float(CoreLabel(font_size=font_size, bold=bold).get_extents(text)[0]) + 2.0


def fitting_size(text: str, font_size: float, room_px: float) -> int:
    """Bold lettering shrinks by up to a quarter before a long translation is cut short."""
    share = room_px / (text_width(text, round(font_size), True) + 2.0)
    return round(font_size) if share >= 1.0 else int(font_size * max(0.75, share))


def decode_image(content: bytes) -> NDArray[np.uint8] | None:
    """Touches no GL, so any thread may call it."""
    source = io.BytesIO(content)
    try:
        (image,) = ImageLoaderSDL2("", inline=True, rawdata=source).load(io.BytesIO(content))
    except Exception:  # Kivy raises nothing narrower for a file that it cannot read
        return None
    rows = np.frombuffer(image.data, np.uint8).reshape(image.height, -1)
    pixels = rows[:, : image.width * len(image.fmt)].reshape(image.height, image.width, -1)
    return pixels[..., [image.fmt.index(channel) for channel in "rgb"]]


@lru_cache(maxsize=128)
def _icon(name: str, side_px: int) -> Texture:
    return _white(icon_mask(name, side_px))


@lru_cache(maxsize=128)
def _disc(radius_px: int, fade_px: int, hole_px: int) -> Texture:
    return _white(disc_mask(radius_px, fade_px, hole_px))


def _white(mask: Floats) -> Texture:
    pixels = np.full((*mask.shape, 4), 255, np.uint8)
    pixels[..., 3] = mask * 255
    return texture_of(pixels)
