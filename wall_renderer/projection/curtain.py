"""What hangs before the park when the show says so: a calm picture, the dark, or the grid."""

import threading
from collections.abc import Sequence

from character_data.easing import ramp
from network_layer.kinds.show import CLOSED, Show
from wall_renderer.cameras.smoothing import stepped
from wall_renderer.drawing.labels import LabelPainter
from wall_renderer.drawing.scene import Label
from wall_renderer.gpu.textures import Size, Target
from wall_renderer.projection.cards import Grid
from wall_renderer.projection.screen import Screen
from wall_renderer.signs.lullaby import Lullaby
from wall_renderer.signs.plaques import Swatch

CALMS_S, DARKENS_S, LIFTS_S = 0.35, 2.0, 3.0
_LONGEST_LIFT_STEP_S = 0.25  # The park's first frame may be a slow one.


class Curtain:
    def __init__(self, screen: Screen) -> None:
        self.is_down = False  # The park is not to be drawn: it stands still under the curtain.
        self.is_still = False  # Nor does anything else move.
        self._screen = screen
        self._painter: LabelPainter | None = None
        self._target: Target | None = None
        self._painted: Sequence[Label] = ()
        self._calm = self._dark = 0.0
        self._grid = False
        self._moved_s: float | None = None
        # Now, so that the button need not wait for it.
        threading.Thread(target=Lullaby.fitting(screen.size).paint, daemon=True).start()

    @property
    def shows(self) -> bool:
        return bool(self.is_down or self._calm or self._dark)

    def follow(self, show: Show, now_s: float, *, at_once: bool = False) -> None:
        """Projectors may be aligned after hours, but not before someone who needs calm."""
        closed, before = show.hours == CLOSED, (self._calm, self._dark)
        elapsed_s, self._moved_s = now_s - (self._moved_s or now_s), now_s

        def moved(opacity: float, wanted: bool, falls_s: float) -> float:
            if at_once:
                return float(wanted)
            step = elapsed_s / falls_s if wanted else min(elapsed_s, _LONGEST_LIFT_STEP_S) / LIFTS_S
            return stepped(opacity, wanted, step)

        self._calm = moved(self._calm, show.calm, CALMS_S)
        self._dark = moved(self._dark, closed, DARKENS_S)
        self._grid = show.aligning and (closed or not show.calm)
        self.is_down = show.rests or self._grid
        self.is_still = self.is_down and before == (self._calm, self._dark)

    def over(self, picture: Target | None) -> Target:
        """What the wall is to show in place of that."""
        size = self._screen.size
        if self._target and (self._target.size != size or not self.shows):
            self._target.free()
            self._target, self._painted = None, ()
        if picture and not self.shows:
            return picture
        target = self._target = self._target or Target(size, depth=False)
        labels = self._labels(size)
        if labels != self._painted or not self.is_still:
            target.begin((0, 0, 0, 1))
            if picture:
                picture.stretch_over(target)
            self._painter, self._painted = self._painter or LabelPainter(), labels
            self._painter.draw(labels, size)
        return target

    def _labels(self, size: Size) -> list[Label]:
        if self._grid:
            return [Label(Grid(size, tuple(self._screen.projectors)), 1, (0, 0), (0, 0))]
        return [
            Label(sign, 1, (0, 0), (0, 0), float(ramp(opacity, 0, 1)), size)
            for sign, opacity in (
                (Lullaby.fitting(size), self._calm),
                (Swatch((0, 0, 0)), self._dark),
            )
            if opacity
        ]
