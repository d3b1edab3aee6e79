"""What the lakes mirror for one camera. It is drawn only while much water shows."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from character_data.easing import ramp
from wall_renderer.drawing.camera import Pane
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.programs import Unit
from wall_renderer.gpu.textures import Target

FADES_IN = (0.012, 0.03)  # as water fills this much of the pane
FADES_IN_S = 0.5


class Mirror:
    def __init__(self, shrink: int) -> None:
        self.strength = 0.0
        self.matrix = np.eye(4)
        self.age = math.inf  # in frames
        self._assumed = False
        self.shrink = shrink
        self._target = Target((1, 1))
        self._query = int(np.ravel(gl.glGenQueries(1))[0])
        self._samples = 0  # in the pane in which water was counted, if it has been

    @contextmanager
    def counting(self, pane: Pane) -> Iterator[None]:
        """Round the drawing of the water. The count is read a frame later, so nothing waits."""
        self._samples = pane.width * pane.height * max(int(gl.glGetIntegerv(gl.GL_SAMPLES)), 1)
        gl.glBeginQuery(gl.GL_SAMPLES_PASSED, self._query)
        yield
        gl.glEndQuery(gl.GL_SAMPLES_PASSED)

    def follow_the_water(self, passed_s: float) -> None:
        share = 0.0
        if self._samples:
            share = int(gl.glGetQueryObjectuiv(self._query, gl.GL_QUERY_RESULT)) / self._samples
        self._samples, self.age = 0, self.age + 1
        step = 1.0 if self._assumed else passed_s / FADES_IN_S
        self.strength += min(max(float(ramp(share, *FADES_IN)) - self.strength, -step), step)
        self._assumed = False

    def assume(self, *, water: bool) -> None:
        """For a frame that has none before it."""
        self.strength, self.age, self._assumed = float(water), math.inf, True

    def begin(self, pane: Pane) -> None:
        """`pane` is the view from under the water."""
        self.matrix, self.age = pane.matrix, 0
        width, height = (max(side // self.shrink, 1) for side in (pane.width, pane.height))
        if self._target.size != (width, height):
            self._target.free()
            self._target = Target((width, height))
        self._target.begin()

    def use(self) -> None:
        self._target.texture.bind(Unit.MIRROR)

    def free(self) -> None:
        self._target.free()
        gl.glDeleteQueries(1, [self._query])
