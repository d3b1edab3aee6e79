"""Long surfaces between lines of points, and pictures that run along them."""

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import Floats
from park_world.plans.plan import Doorway
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.modelling.mounting import with_uvs
from wall_renderer.scenery.shapes import UP, Paint, Shape, faces, quilt

_BLEED = 0.004  # of a picture's height, left out so that its top does not show along its foot


def sheet(
    lines: ArrayLike, paint: Paint = Colour.CREAM, repeat_m: float = 1.0, shift: float = 0.0
) -> Shape:
    """Across `(lines, points, 3)`. Going +X, and up from line to line, it faces +Z.

    A picture stands on the first line, and repeats along it a whole number of times.
    """
    grid = np.asarray(lines, dtype=np.float64)
    along_m = np.append(0.0, np.linalg.norm(np.diff(grid[0], axis=0), axis=1).cumsum())
    u = along_m / along_m[-1] * max(round(along_m[-1] / repeat_m), 1) + shift
    uvs = np.stack(np.meshgrid(u, np.linspace(1 - _BLEED, _BLEED, len(grid))), axis=-1)
    normals = np.cross(np.gradient(grid, axis=1), np.gradient(grid, axis=0))
    return with_uvs(faces(quilt(grid), paint, quilt(normals)), quilt(uvs).reshape(-1, 2))


def band(lines: ArrayLike, paint: Paint) -> Shape:
    """A `sheet` that will carry no picture."""
    shape = sheet(lines, paint)
    return with_uvs(shape, np.zeros((len(shape.positions), 2)))


def upright(line: Floats, from_m: float, to_m: float) -> Floats:
    """The lines of a wall along `(points, 3)`."""
    return np.array([line + from_m * UP, line + to_m * UP])


def round_door(door: Doorway, radius_m: float, paint: Paint) -> Shape:
    """A half disc facing +Z, with the door's opening left out of it."""
    half_m, top_m = door.width_m / 2, door.height_m
    corner_rad = np.arctan2(top_m, half_m)
    angles = np.sort([*np.linspace(0, np.pi, 17), corner_rad, np.pi - corner_rad])[::-1]
    rays = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
    to_frame_m = 1 / (np.abs(rays[:, :2]) / (half_m, top_m)).max(axis=1, keepdims=True)
    return faces(quilt(np.array([rays * to_frame_m, rays * radius_m])), paint)
