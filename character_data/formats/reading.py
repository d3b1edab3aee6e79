"""Opens a file by what it holds, whatever it is called."""

from pathlib import Path

import numpy as np

from character_data.figure import Figure
from character_data.formats.meshes import check_magnitudes
from character_data.formats.results import FigureFile
from character_data.formats.source import Source, decode_text
from character_data.formats.x3d.figure import read_x3d_figure
from character_data.formats.x3d.library import Library
from character_data.packing import MAX_EXTENT_M


def load_figure(path: Path | str) -> Figure:
    return read_figure(path).figure


def read_figure(path: Path | str) -> FigureFile:
    source = Source(Path(path))
    data = source.read(source.path)
    with np.errstate(all="ignore"):  # what overflows is refused below
        figure, info = read_x3d_figure(Library(source, decode_text(data)))
        check_magnitudes(figure, source.path, MAX_EXTENT_M)
    return FigureFile(figure, info, tuple(source.warnings))
