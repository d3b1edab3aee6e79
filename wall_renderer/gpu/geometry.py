"""Triangles in GPU buffers."""

import ctypes
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wall_renderer.gpu.api import gl, raw_gl

FIRST_INSTANCE_LOCATION = 8
_SQUARE = np.array([0, 1, 2, 0, 2, 3], dtype=np.uint32)


class Geometry:
    """Attribute `n` of `attributes` is `layout(location = n)`. Bytes arrive scaled to 0..1."""

    def __init__(self, attributes: Sequence[NDArray[Any]], triangles: NDArray[np.integer]) -> None:
        self.triangle_count = len(triangles)
        self._array = gl.glGenVertexArrays(1)
        self._buffers: list[int] = []
        self._instance_buffer: int | None = None
        gl.glBindVertexArray(self._array)
        for location, values in enumerate(attributes):
            as_bytes = values.dtype == np.uint8
            self._upload(
                gl.GL_ARRAY_BUFFER, values if as_bytes else values.astype(np.float32, copy=False)
            )
            kind = gl.GL_UNSIGNED_BYTE if as_bytes else gl.GL_FLOAT
            gl.glEnableVertexAttribArray(location)
            gl.glVertexAttribPointer(location, values.shape[1], kind, as_bytes, 0, None)
        self._upload(gl.GL_ELEMENT_ARRAY_BUFFER, triangles.astype(np.uint32, copy=False))

    def _upload(self, target: int, values: NDArray[Any]) -> int:
        buffer = int(gl.glGenBuffers(1))
        self._buffers.append(buffer)
        gl.glBindBuffer(target, buffer)
        gl.glBufferData(target, values.nbytes, np.ascontiguousarray(values), gl.GL_STATIC_DRAW)
        return buffer

    def draw(self) -> None:
        gl.glBindVertexArray(self._array)
        draw = raw_gl("1_1", "glDrawElements")
        draw(gl.GL_TRIANGLES, 3 * self.triangle_count, gl.GL_UNSIGNED_INT, None)

    def draw_squares(self, numbers: NDArray[np.integer]) -> None:
        """Each is four vertices in a row. They take the place of the triangles that it had."""
        if data := (4 * numbers.astype(np.uint32)[:, None] + _SQUARE).tobytes():
            gl.glBindVertexArray(self._array)
            upload = raw_gl("1_5", "glBufferData")
            upload(gl.GL_ELEMENT_ARRAY_BUFFER, len(data), data, gl.GL_STREAM_DRAW)
            self.triangle_count = 2 * len(numbers)
            self.draw()

    def draw_ranges(self, firsts: NDArray[np.integer], counts: NDArray[np.integer]) -> None:
        """Draw `counts[n]` triangles from triangle `firsts[n]` on, for each `n`."""
        gl.glBindVertexArray(self._array)
        offsets = np.multiply(firsts, 12).astype(np.uintp).tobytes()
        sizes = np.multiply(counts, 3).astype(np.int32).tobytes()
        draw = raw_gl("1_4", "glMultiDrawElements")
        draw(gl.GL_TRIANGLES, sizes, gl.GL_UNSIGNED_INT, offsets, len(counts))

    def draw_instances(
        self, instances: NDArray[np.float32], first: int = 0, count: int | None = None
    ) -> None:
        """`(copies, vectors, 4)`: each copy's vectors, from `FIRST_INSTANCE_LOCATION` on."""
        gl.glBindVertexArray(self._array)
        if self._instance_buffer is None:
            self._instance_buffer = self._upload(gl.GL_ARRAY_BUFFER, instances)
            for vector in range(instances.shape[1]):
                location, offset = FIRST_INSTANCE_LOCATION + vector, ctypes.c_void_p(16 * vector)
                gl.glEnableVertexAttribArray(location)
                gl.glVertexAttribPointer(
                    location, 4, gl.GL_FLOAT, False, instances[0].nbytes, offset
                )
                gl.glVertexAttribDivisor(location, 1)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._instance_buffer)
        data = instances.tobytes()
        raw_gl("1_5", "glBufferData")(gl.GL_ARRAY_BUFFER, len(data), data, gl.GL_STREAM_DRAW)
        indices = 3 * (self.triangle_count if count is None else count)
        draw = raw_gl("3_1", "glDrawElementsInstanced")
        draw(gl.GL_TRIANGLES, indices, gl.GL_UNSIGNED_INT, 12 * first, len(instances))

    def free(self) -> None:
        gl.glDeleteVertexArrays(1, [self._array])
        gl.glDeleteBuffers(len(self._buffers), self._buffers)


def unit_square() -> Geometry:
    """Corners from (0, 0) to (1, 1)."""
    corners = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])
    return Geometry([corners], np.array([[0, 1, 2], [0, 2, 3]]))
