"""A figure as users name one: a member of the cast, or a file."""

import logging
from pathlib import Path

from avatars_hanim import cast_figure, cast_names
from character_data import Figure, FigureError, pack_figure
from character_data.formats import FigureFile, describe_figure, read_figure
from greenway.errors import InputError, suggestion
from park_director.cast_figures import packed_cast_figure

log = logging.getLogger(__name__)


def open_figure(source: str | Path) -> Figure:
    return open_figure_file(source).figure


def open_figure_file(source: str | Path) -> FigureFile:
    """With its counts, and its warnings, which are logged too."""
    if isinstance(source, str) and source.lower() in cast_names():
        figure = cast_figure(source.lower())
        return FigureFile(figure, describe_figure(figure), ())
    if not Path(source).suffix and not Path(source).exists():
        hint = suggestion(str(source), cast_names())
        raise InputError(f'"{source}" is neither a file nor one of the cast. {hint}')
    try:
        opened = read_figure(Path(source))
    except FigureError as error:
        raise InputError(str(error)) from None
    for warning in opened.warnings:
        log.warning("%s", warning)
    return opened


def packed_figure(source: str | Path) -> bytes:
    """The form in which a figure travels."""
    if isinstance(source, str) and source.lower() in cast_names():
        return packed_cast_figure(source.lower())
    try:
        return pack_figure(open_figure(source))
    except FigureError as error:
        raise InputError(f"{source}: {error}") from None
