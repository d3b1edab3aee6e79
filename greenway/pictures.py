"""Writes a picture where a user asked for it."""

import io
from pathlib import Path

from PIL.Image import Image

from greenway.errors import InputError
from greenway.files import write_file

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}


def check_picture_path(path: Path) -> None:
    """Call it before drawing, which takes seconds."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"{path}: a picture's name must end in .png or .jpg")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")


def save_picture(picture: Image, path: Path) -> None:
    encoded = io.BytesIO()
    picture.convert("RGB").save(encoded, _FORMATS[path.suffix.lower()], quality=90)
    write_file(path, encoded.getvalue())


def as_jpeg(picture: Image, side_px: int = 0) -> bytes:
    """With a longer side near `side_px`. A whole factor is quick enough for a frame loop."""
    longer_px, jpeg = max(picture.size), io.BytesIO()
    factor = max(round(longer_px / (side_px or longer_px)), 1)
    picture.reduce(factor).convert("RGB").save(jpeg, "JPEG", quality=80)
    return jpeg.getvalue()
