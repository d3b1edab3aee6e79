"""Projectors' corners in the venue file: a running wall follows them, and staff nudge them."""

import logging
import threading
from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Array, InlineTable

from character_data.saving import write_whole
from greenway.errors import InputError, suggestion
from greenway.venue.reading import read_venue
from greenway.venue.settings import Venue
from greenway.venue.walls import projectors_of
from wall_renderer import Projector
from wall_renderer.projection.projectors import SQUARE, Corners

CORNERS = ("top left", "top right", "bottom right", "bottom left")

log = logging.getLogger(__name__)
_editing = threading.Lock()


class FollowedProjectors:
    """Gives a wall's as the file has them now. A mistake is reported once, and changes nothing."""

    def __init__(self, file: Path | None, wall: str, projectors: tuple[Projector, ...]) -> None:
        self._file, self._wall, self._projectors = file, wall, projectors
        self._problem = ""

    def __call__(self) -> tuple[Projector, ...]:
        try:
            if self._file:
                venue = read_venue(self._file)
                self._projectors = projectors_of(venue.walls[_number_of(venue, self._wall)])
            self._problem = ""
        except InputError as error:
            if self._problem != str(error):
                self._problem = str(error)
                log.warning("%s", error)
        return self._projectors


def corners_of(file: Path | None, wall: str) -> list[Corners]:
    """Of each of its projectors. A wall that lists none has one."""
    venue = read_venue(file)
    return [each.corners for each in venue.walls[_number_of(venue, wall)].projectors] or [SQUARE]


def nudge_corner(
    file: Path | None, wall: str, projector: int, corner: int, right: float, down: float
) -> Corners:
    """Both count from 0, and the way is in shares of the projector's picture. Gives its corners."""
    with _editing:
        corners = list(_corners(file, wall, projector))
        if not 0 <= corner < len(CORNERS):
            raise InputError(f"a projector's corners are {', '.join(CORNERS)}")
        x, y = corners[corner]
        corners[corner] = round(x + right, 5), round(y + down, 5)
        return _keep(file, wall, projector, tuple(corners))


def square_corners(file: Path | None, wall: str, projector: int) -> Corners:
    with _editing:
        _corners(file, wall, projector)
        return _keep(file, wall, projector, SQUARE)


def _corners(file: Path | None, wall: str, projector: int) -> Corners:
    if not 0 <= projector < len(known := corners_of(file, wall)):
        raise InputError(f"{wall} has no projector {projector + 1}: its last is {len(known)}")
    return known[projector]


def _number_of(venue: Venue, wall: str) -> int:
    names = [each.name for each in venue.walls]
    for number, name in enumerate(names):
        if name.casefold() == wall.casefold():
            return number
    raise InputError(f'{venue.file} has no wall "{wall}". {suggestion(wall, names)}')


def _keep(file: Path | None, wall: str, projector: int, corners: Corners) -> Corners:
    """The file keeps its comments and line endings, and is replaced only by one that is right."""
    if file is None:
        raise InputError("corners are kept in a venue file: `greenway init` writes one")
    venue = read_venue(file)
    document = tomlkit.parse(venue.source or "")
    entry = _entries(_entries(document, "walls")[_number_of(venue, wall)], "projectors")[projector]
    entry[_as_written(entry, "corners")] = [list(point) for point in corners]
    text = document.as_string()
    read_venue(file, text)
    try:
        ending = "\r\n" if b"\r" in file.read_bytes() else "\n"
        write_whole(file, text.replace("\n", ending).encode())
    except OSError as error:
        raise InputError(f"{file} cannot be written: {error.strerror}") from None
    return corners


def _entries(table: MutableMapping[str, Any], key: str) -> Any:
    """Where the file lists none, one is added."""
    key, is_inline = _as_written(table, key), isinstance(table, InlineTable)
    if key not in table:
        table[key] = tomlkit.array() if is_inline else tomlkit.aot()
    if not (entries := table[key]):
        is_inline = isinstance(entries, Array)
        entries.append(tomlkit.inline_table() if is_inline else tomlkit.table())
    return entries


def _as_written(table: MutableMapping[str, Any], key: str) -> str:
    return next((written for written in table if written.lower() == key), key)
