"""Reads a venue's own hills from a greyscale picture."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from character_data.rotations import Floats
from greenway.errors import InputError
from park_world.fields import Grid
from park_world.packing import MAX_NODES_ACROSS

FORMATS = ("PNG", "TIFF", "PPM", "JPEG", "BMP")
LEAST_SIDE_PX, MOST_SIDE_PX = 2, 8193
_GREY_WITHIN = 12  # levels between a pixel's red, green and blue: JPEG tints greys a little


def read_height_map(path: Path, side_m: float, lowest_m: float, highest_m: float) -> Grid:
    """Black is `lowest_m` and white `highest_m`. The top is at the least z, the left the least x.

    The longer side spans `side_m`, and the edges of an oblong picture go on to fill the square.
    """
    shares, levels = _read_shares(path)
    across = max(shares.shape)
    if across > MAX_NODES_ACROSS:
        size = [max(round(side * MAX_NODES_ACROSS / across), 1) for side in shares.shape[::-1]]
        shrunk = Image.fromarray(shares).resize((size[0], size[1]), Image.Resampling.BILINEAR)
        shares, across = np.asarray(shrunk), MAX_NODES_ACROSS
    spare = [((across - side) // 2, (across - side + 1) // 2) for side in shares.shape]
    square = np.pad(shares.astype(np.float64), spare, mode="edge")
    if levels <= 255:
        square = _without_terraces(square, 0.5 / levels)
    heights_m = lowest_m + square * (highest_m - lowest_m)
    return Grid(heights_m, (-side_m / 2, -side_m / 2), side_m / (across - 1))


def _read_shares(path: Path) -> tuple[np.ndarray, int]:
    """Each pixel from 0 to 1, and the value of white in the file."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if not LEAST_SIDE_PX <= min(image.size) <= max(image.size) <= MOST_SIDE_PX:
                raise InputError(_wrong_size(path, f"{image.width}x{image.height} pixels"))
            pixels, levels = _greys(ImageOps.exif_transpose(image), path)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(_wrong_size(path, "far too many pixels")) from None
    except UnidentifiedImageError:
        raise InputError(f"{path} is not a PNG, TIFF, PGM, JPEG or BMP picture") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({error})"
        raise InputError(f"{path} cannot be read: {cause}") from None
    return pixels.astype(np.float32) / np.float32(levels), levels


def _wrong_size(path: Path, has: str) -> str:
    return f"{path} has {has}; each side must have from {LEAST_SIDE_PX} to {MOST_SIDE_PX}"


def _greys(image: Image.Image, path: Path) -> tuple[np.ndarray, int]:
    if image.mode.startswith(("I", "F")):
        pixels = np.asarray(image)
        if image.mode == "F" or pixels.min() < 0 or pixels.max() > 65535:
            raise InputError(f"{path} has 32-bit or signed values; save it as 16-bit greyscale")
        return pixels, 65535
    if image.mode not in ("1", "L", "LA"):
        sample = np.asarray(image.resize((256, 256), Image.Resampling.NEAREST).convert("RGB"))
        if np.ptp(sample, axis=2).max() > _GREY_WITHIN:
            raise InputError(f"{path} is in colour; a height map is greyscale")
    return np.asarray(image.convert("L")), 255


def _without_terraces(shares: Floats, leeway: float) -> Floats:
    """Smoothed, but never by more than rounding to 8 bits can have moved a value."""
    smooth = shares
    for _ in range(12):
        wide = np.pad(smooth, 1, mode="edge")
        around = (wide[:-2, 1:-1] + wide[2:, 1:-1] + wide[1:-1, :-2] + wide[1:-1, 2:]) / 4
        smooth = np.clip((smooth + 2 * around) / 3, shares - leeway, shares + leeway)
    return smooth
