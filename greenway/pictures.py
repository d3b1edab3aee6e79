"""Writes a picture where a user asked for it."""

import base64
import io
from pathlib import Path

from PIL.Image import Image

from character_data.saving import write_whole
from greenway.errors import InputError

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
    try:
        write_whole(path, encoded.getvalue())
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None


def as_jpeg_text(picture: Image, least_width: int = 0) -> str:
    """In base64, and shrunk by a whole factor, which is quick enough for a frame loop."""
    factor, jpeg = max(picture.width // (least_width or picture.width), 1), io.BytesIO()
    picture.reduce(factor).convert("RGB").save(jpeg, "JPEG", quality=80)
    return base64.b64encode(jpeg.getvalue()).decode()
