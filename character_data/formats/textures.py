"""Any picture that a figure names becomes a PNG or JPEG of a size that every wall can draw."""

import io
import warnings
from dataclasses import dataclass

from PIL import Image, UnidentifiedImageError

from character_data.figure import FigureError
from character_data.formats.source import PIXELS, Source

MAX_SIDE = 2048
MAX_SOURCE_PIXELS = 8192 * 8192
# Naming the decoders keeps out the ones that start other programs, such as EPS.
_DECODERS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA", "SGI")
# Programs disagree on what these mean, and glTF forbids them.
_COLOUR_NOTES = frozenset({"gamma", "chromaticity", "icc_profile", "aspect"})


@dataclass(frozen=True)
class Texture:
    file: bytes
    grey: bool


def read_texture(data: bytes, source: Source, where: object) -> Texture | None:
    """None, with a warning, for a picture that cannot be used."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_DECODERS)
            if image.width * image.height > MAX_SOURCE_PIXELS:
                raise ValueError(f"it has over {MAX_SOURCE_PIXELS:,} pixels")
            source.spend(PIXELS, image.width * image.height, where)
            image.load()
            plain = image.format in ("PNG", "JPEG") and _COLOUR_NOTES.isdisjoint(image.info)
            if plain and max(image.size) <= MAX_SIDE:
                return Texture(data, image.mode in ("L", "LA"))
            return texture_from(image)
    except FigureError:
        raise
    except UnidentifiedImageError:
        cause = f"it is none of {', '.join(_DECODERS)}"
    except (OSError, ValueError, SyntaxError, IndexError, Image.DecompressionBombError) as error:
        cause = str(error)
    source.warn(where, f"a texture is left out: {cause}")
    return None


def texture_from(image: Image.Image) -> Texture:
    converted = image.convert("RGBA" if image.has_transparency_data else "RGB")
    converted.info.clear()
    converted.thumbnail((MAX_SIDE, MAX_SIDE))
    file = io.BytesIO()
    converted.save(file, "JPEG" if image.format == "JPEG" else "PNG", quality=90)
    return Texture(file.getvalue(), image.mode in ("L", "LA"))


def without_transparency(file: bytes) -> bytes:
    image = Image.open(io.BytesIO(file), formats=_DECODERS)
    return texture_from(image.convert("RGB")).file if image.has_transparency_data else file


def has_transparency(file: bytes) -> bool:
    return Image.open(io.BytesIO(file), formats=_DECODERS).has_transparency_data


def media_type(file: bytes) -> str:
    return "image/png" if file.startswith(b"\x89PNG") else "image/jpeg"
