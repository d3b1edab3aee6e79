"""The one shape that the tablet's shader draws: a quad, solid or with a smooth oval cut from it.

Each function gives `(quads, 4, VERTEX_SIZE)`. Smooth edges are worked out per pixel, since
multisampling would triple the cost of a frame on a machine with no GPU.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from character_data.rotations import Floats

Quads = NDArray[np.float32]

# Pixels and depth; colour; then the place within the oval, and the oval's radii in pixels.
VERTEX_FORMAT = ((b"place", 3, "float"), (b"paint", 4, "float"), (b"oval", 4, "float"))
VERTEX_SIZE = sum(size for _, size, _ in VERTEX_FORMAT)
FARTHEST = 0.995

_SQUARE = np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])


def solid(corners: ArrayLike, colours: ArrayLike) -> Quads:
    """`(quads, 4, 3)` corners, and colours that broadcast to `(quads, 4, 4)`."""
    quads = np.empty((*np.shape(corners)[:2], VERTEX_SIZE), np.float32)
    quads[..., :3], quads[..., 3:7], quads[..., 7:] = corners, colours, (0.0, 0.0, 1.0, 1.0)
    return quads


def ovals(
    centres: ArrayLike, first: ArrayLike, second: ArrayLike, colours: ArrayLike, blur: float = 0.0
) -> Quads:
    """`(ovals, 3)` centres and two radii as vectors. `blur` is the share that fades out."""
    middles, across, along = (np.reshape(each, (-1, 1, 3)) for each in (centres, first, second))
    corners = middles + across * _SQUARE[:, :1] + along * _SQUARE[:, 1:]
    quads = solid(corners, np.reshape(colours, (-1, 1, 4)))
    quads[..., 7:9] = _SQUARE
    for column, radius in ((9, across), (10, along)):
        quads[..., column] = 1.0 / blur if blur else np.linalg.norm(radius[..., :2], axis=-1)
    return quads


def dots(centres: ArrayLike, radius_px: float, colours: ArrayLike) -> Quads:
    return ovals(centres, (radius_px, 0.0, 0.0), (0.0, radius_px, 0.0), colours)


def lines(starts: Floats, ends: Floats, width_px: float | Floats, colours: ArrayLike) -> Quads:
    """Between `(lines, 3)` points, with one width or `(lines, 1, 1)`."""
    radius_px = width_px / 2 + 0.5
    x, y = (ends - starts)[:, :2].T
    across = (_SQUARE[:, :1] * radius_px)[..., 0] / (np.hypot(x, y)[:, None] + 1e-9)
    quads = np.zeros((len(starts), 4, VERTEX_SIZE), np.float32)
    quads[:, :2, :3], quads[:, 2:, :3] = starts[:, None], ends[:, None]
    quads[..., 0] -= across * y[:, None]
    quads[..., 1] += across * x[:, None]
    quads[..., 3:7] = np.reshape(colours, (-1, 1, 4))
    quads[..., 7], quads[..., 9:] = _SQUARE[:, 0], radius_px
    return quads


def stroke(points: Floats, width_px: float, colour: ArrayLike) -> Quads:
    """Through `(points, 3)`, with round ends and corners."""
    joints = dots(points, width_px / 2 + 0.5, colour)
    return np.concatenate([lines(points[:-1], points[1:], width_px, colour), joints])
