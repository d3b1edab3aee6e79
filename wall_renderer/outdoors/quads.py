"""Many squares in one mesh, and the two ways in which they are blended."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wall_renderer.gpu.api import gl
from wall_renderer.gpu.geometry import Geometry

CENTRED = ((-1, -1), (1, -1), (1, 1), (-1, 1))
ROOTED = ((-1, 0), (1, 0), (1, 1), (-1, 1))


def square_triangles(squares: int) -> NDArray[np.intp]:
    return np.arange(4 * squares).reshape(-1, 4)[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3)


def quads(corners: tuple[tuple[int, int], ...], *rows: NDArray[Any]) -> Geometry:
    """The first attribute is a corner. The rest have one row for each square."""
    count = len(rows[0]) if rows else 1
    attributes = [np.tile(corners, (count, 1)), *(each.repeat(4, axis=0) for each in rows)]
    return Geometry(attributes, square_triangles(count))


@contextmanager
def glowing() -> Iterator[None]:
    """Colours are premultiplied, so what has no alpha is added to the picture."""
    gl.glEnable(gl.GL_BLEND)
    gl.glBlendFuncSeparate(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
    gl.glDepthMask(False)
    yield
    gl.glDepthMask(True)
    gl.glDisable(gl.GL_BLEND)


@contextmanager
def cut_out() -> Iterator[None]:
    gl.glEnable(gl.GL_SAMPLE_ALPHA_TO_COVERAGE)
    yield
    gl.glDisable(gl.GL_SAMPLE_ALPHA_TO_COVERAGE)
