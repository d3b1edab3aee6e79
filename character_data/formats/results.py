"""What reading a file gives."""

from collections.abc import Mapping
from dataclasses import dataclass

from character_data.figure import Figure
from character_data.motion import Motion

Point = tuple[float, ...]


@dataclass(frozen=True)
class FigureInfo:
    """The figure as its file has it, which may differ from what is made of it for the park."""

    joints: int
    segments: int
    sites: int
    triangles: int  # of faces; boxes, spheres, cylinders, cones, extrusions and lines add none
    height_m: float  # of those faces, in the pose as stored
    centres: Mapping[str, Point]  # H-Anim 2.0 name -> rest position in metres


@dataclass(frozen=True)
class FigureFile:
    figure: Figure
    info: FigureInfo
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class MotionFile:
    motions: tuple[Motion, ...]
    warnings: tuple[str, ...]


def describe_figure(figure: Figure) -> FigureInfo:
    """For a figure with no segments of its own, where each joint counts as having one."""
    skeleton = figure.skeleton
    low, high = figure.bounds()
    return FigureInfo(
        joints=len(skeleton),
        segments=len(skeleton),
        sites=len(figure.sites),
        triangles=figure.triangle_count,
        height_m=float(high[1] - low[1]),
        centres=dict(zip(skeleton.names, map(tuple, skeleton.centres.tolist()), strict=True)),
    )
