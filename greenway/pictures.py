"""Writes a picture where a user asked for it."""

from pathlib import Path

from PIL.Image import Image

from greenway.errors import InputError


def check_picture_path(path: Path) -> None:
    """Call it before drawing, which takes seconds."""
    if path.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise InputError(f"{path}: a picture's name must end in .png or .jpg")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")


def save_picture(picture: Image, path: Path) -> None:
    try:
        picture.convert("RGB").save(path, quality=90)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None
