"""Poses as small pictures of the open figure's boxes."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from avatars_hanim.posing import Key, Posed, Sketch, sketch_pose
from character_data import Figure
from handheld_app.drawing.boxes import draw_boxes
from handheld_app.drawing.quads import Quads
from handheld_app.palette import WHITE
from handheld_app.posing.camera import Orbit, Viewport
from handheld_app.posing.puppet import Puppet
from handheld_app.posing.studio import Scene

_VIEW = Orbit(yaw_rad=0.5, pitch_rad=0.12)  # From straight ahead, a bow would not show.
_FILLS = 0.95
_SIDE_DP = 150  # Outlines are as thin as on a stage of this size.


class Covers:
    """The pose that stands for each sketch. Fitting one to a figure is too slow for a frame."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "covers")
        self._figure: Figure | None = None
        self._poses: dict[str, Future[Posed]] = {}

    def known(self, name: str, figure: Figure) -> bool:
        return figure is self._figure and name in self._poses

    def ask(self, name: str, sketch: Sketch, figure: Figure) -> None:
        if figure is not self._figure:
            for waiting in self._poses.values():
                waiting.cancel()
            self._figure, self._poses = figure, {}
        self._poses[name] = self._worker.submit(_cover, sketch, figure)

    def get(self, name: str, figure: Figure) -> Posed | None:
        if not self.known(name, figure):
            return None
        job = self._poses[name]
        return job.result() if job.done() and not job.exception() else None


def pose_of(key: Key, figure: Figure) -> Posed:
    """Of one key in a clip, where a joint that it leaves out stands."""
    return sketch_pose(Sketch([key]), figure)


def draw_thumbnail(puppet: Puppet, posed: Posed, side_px: int) -> Quads:
    """No larger than the standing figure would be, so that a crouch looks low and a jump high."""
    posture = puppet.posture("simple", posed.joints, (0.0, posed.pelvis[1], 0.0))
    camera = puppet.camera(_VIEW, Viewport((0.0, 0.0), (side_px, side_px), side_px / _SIDE_DP))
    seen = camera.project(posture.corners)[..., :2].reshape(-1, 2)
    low, high = seen.min(axis=0), seen.max(axis=0)
    low[1] = min(low[1], camera.project(puppet.floor)[1])
    scale = _FILLS * side_px / max(*(high - low), puppet.size_m * camera.pixels_per_m)
    x, y = (side_px * np.array([0.5, (1 - _FILLS) / 2]) - scale * low).tolist()
    centre = (x - scale * float(high[0] - low[0]) / 2, y)
    orbit, viewport = replace(_VIEW, zoom=scale), replace(camera.viewport, centre=centre)
    return draw_boxes(Scene(posture, puppet.camera(orbit, viewport)), WHITE)


def _cover(sketch: Sketch, figure: Figure) -> Posed:
    keys = sketch.keys_for(figure)
    return pose_of(keys[len(keys) // 2], figure)
