"""Lays pictures on shapes.

A shape carries its u and v in `cards`, so it can be moved and joined before it is `painted`.
"""

from dataclasses import replace

import numpy as np

from character_data.rotations import Floats, normalised
from park_world.curves import Xz
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Painting
from wall_renderer.scenery.parts.building.masonry import plate
from wall_renderer.scenery.shapes import UP, Shape
from wall_renderer.scenery.sketch import Picture


def with_uvs(shape: Shape, uvs: Floats) -> Shape:
    return replace(shape, cards=np.column_stack([np.zeros_like(uvs), uvs]))


def from_front(shape: Shape, least: Xz, most: Xz) -> Shape:
    """The picture fills this range of x and y, as a `Sketch` of the same corners does."""
    shares = (shape.positions[:, :2] - least) / np.subtract(most, least)
    return with_uvs(shape, shares * (1, -1) + (0, 1))


def from_above(shape: Shape, least: Xz, most: Xz) -> Shape:
    """The picture fills this range of x and z, with z running down its rows."""
    return with_uvs(shape, (shape.positions[:, ::2] - least) / np.subtract(most, least))


def panel(width_m: float, height_m: float, row: int = 0, rows: int = 1) -> Shape:
    """Upright on the origin, facing +Z. It shows a picture, or one of several that are stacked."""
    x = width_m / 2
    least, most = (-x, (row + 1 - rows) * height_m), (x, (row + 1) * height_m)
    return from_front(plate(-x, 0, x, height_m, Colour.CREAM), least, most)


def tiled(shape: Shape, width_m: float, height_m: float | None = None) -> Shape:
    """The picture repeats over flat faces, with its rows level."""
    across = np.cross(UP, shape.normals)
    across = normalised(np.where(np.abs(shape.normals[:, 1:2]) > 0.999, (1.0, 0.0, 0.0), across))
    down = np.cross(across, shape.normals)
    uvs = np.column_stack([(shape.positions * axis).sum(axis=1) for axis in (across, down)])
    return with_uvs(shape, uvs / (width_m, height_m or width_m))


def painted(pixels: Picture, shape: Shape, glow: float = 0.0, within_m: float = np.inf) -> Painting:
    corners = shape.triangles
    return Painting(pixels, shape.positions[corners], shape.cards[corners][..., 2:], glow, within_m)


def together(*exhibits: Exhibit) -> Exhibit:
    """In the air of the first."""
    return Exhibit(
        tuple(piece for each in exhibits for piece in each.pieces),
        tuple(painting for each in exhibits for painting in each.paintings),
        tuple(light for each in exhibits for light in each.lights),
        tuple(jets for each in exhibits for jets in each.jets),
        exhibits[0].air,
    )
