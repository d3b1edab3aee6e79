"""Writes a picture where a user asked for it."""

import io
from pathlib import Path

from PIL.Image import Image

from character_data.formats import write_whole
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
