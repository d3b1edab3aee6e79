"""Ghost fingers that show a newcomer what to do, a few times, with no words."""

import cmath
from collections.abc import Callable
from dataclasses import dataclass

from handheld_app.posing.camera import Pixel
from handheld_app.posing.studio import Scene, Studio

WAIT_S, SHOW_S, SHOWINGS = 1.5, 1.8, 3
_DRAGS_BEFORE_PINCH = 3
_RAISED = 0.7  # of the figure's height


@dataclass(frozen=True)
class Ghost:
    pixel: Pixel
    opacity: float


class Hints:
    """First a hand is dragged. After a few drags, two fingers part on the trunk."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._learnt: set[str] = set()
        self._lesson: tuple[str, Studio, int] | None = None
        self._since = 0.0

    def ghosts(self, studio: Studio, scene: Scene) -> list[Ghost]:
        self._learnt |= {"drag"} if studio.drags else set()
        self._learnt |= {"pinch"} if scene.camera.orbit.zoom != 1.0 else set()
        name = "pinch" if "drag" in self._learnt else "drag"
        busy = studio.dragging or studio.looking.fingers or scene.camera.orbit.zoom != 1.0
        if busy or (name, studio, studio.drags) != self._lesson:
            self._lesson, self._since = (name, studio, studio.drags), self._now()
        showing, done = divmod((self._now() - self._since - WAIT_S) / SHOW_S, 1.0)
        due = name == "drag" or studio.drags == _DRAGS_BEFORE_PINCH
        if name in self._learnt or not due or not 0 <= showing < SHOWINGS:
            return []
        posture, dp = scene.posture, scene.camera.viewport.dp
        moved = min(max((done - 0.2) / 0.55, 0.0), 1.0)
        moved *= moved * (3.0 - 2.0 * moved)
        if name == "drag":
            names = posture.boxes.names
            box = names.index("l_radiocarpal") if "l_radiocarpal" in names else -1
            heights_m = posture.corners[..., 1]
            raised = heights_m[box].mean() > _RAISED * heights_m.max()  # Higher is off the screen.
            slides = [-90j * moved if raised else 70j * (1.0 - cmath.exp(1.9j * moved))]
        else:
            box, slides = 0, [50j + side * (0.8 + 0.6j) * (26 + 50 * moved) for side in (-1, 1)]
        x, y, _ = scene.camera.project(posture.corners[box].mean(axis=0)).tolist()
        opacity = min(1.0, 7.0 * done, 7.0 * (1.0 - done))
        return [Ghost((x + dp * slide.real, y + dp * slide.imag), opacity) for slide in slides]
