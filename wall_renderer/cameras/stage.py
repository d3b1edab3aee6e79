"""The camera that faces a character who is being posed."""

import math

from park_world import Park
from wall_renderer.cameras.following import camera_at_end
from wall_renderer.cameras.lens import TALLEST_RAD
from wall_renderer.cameras.sightlines import UP
from wall_renderer.cameras.smoothing import Glide
from wall_renderer.cameras.tether import EYE_DELAY_S, Tether
from wall_renderer.cameras.tracks import Track
from wall_renderer.drawing.camera import Camera

# In heights of the figure: room for raised and for outstretched arms.
SHOWN_HEIGHT, SHOWN_WIDTH = 1.42, 1.2
DISTANCE, EYE_HEIGHT, TARGET_HEIGHT = 2.4, 0.8, 0.6


class StageCamera:
    """Where a wall is in the way, it stands aside or comes closer, and its lens widens."""

    def __init__(self, park: Park, track: Track, height_m: float) -> None:
        self._tether = Tether(park, track, *_facing(track, height_m))
        self._target = Glide(track.position, EYE_DELAY_S / 2)

    @property
    def lost(self) -> bool:
        return self._tether.stuck

    def follow(
        self, park: Park, track: Track, height_m: float, aspect: float, elapsed_s: float
    ) -> Camera:
        for door in track.doors:
            self._target.stages = door.through(self._target.stages)
        self._tether.follow(park, track, *_facing(track, height_m), elapsed_s)
        eye = self._tether.eye
        target = self._target.follow(track.position, elapsed_s) + TARGET_HEIGHT * height_m * UP
        if math.dist(eye[::2], target[::2]) < 0.01:
            target[2] += 0.1
        shown_m = height_m * max(SHOWN_HEIGHT, SHOWN_WIDTH / aspect)
        fov_rad = min(2 * math.atan(shown_m / 2 / math.dist(eye, target)), TALLEST_RAD)
        return camera_at_end(self._tether.line, eye, target, fov_rad)


def _facing(track: Track, height_m: float) -> tuple[float, float, float]:
    return track.heading_rad, max(DISTANCE * height_m, 1.0), max(EYE_HEIGHT * height_m, 0.5)
