"""Figures and motions in other people's file formats. Needs lxml and Pillow.

A file that cannot be read raises `FigureError`, naming the file, the line and the cause.
"""

from character_data.formats.reading import load_figure, read_figure, read_model, read_motions
from character_data.formats.results import FigureFile, FigureInfo, MotionFile, describe_figure
from character_data.formats.writing import check_export_path, save_figure

__all__ = [
    "FigureFile",
    "FigureInfo",
    "MotionFile",
    "check_export_path",
    "describe_figure",
    "load_figure",
    "read_figure",
    "read_model",
    "read_motions",
    "save_figure",
]
