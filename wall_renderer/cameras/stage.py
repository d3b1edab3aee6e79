"""The stage's cameras: one faces a character, and the other shows a spot."""

import math

from network_layer import wrapped
from park_world import PARK_LOCALE, Park
from wall_renderer.cameras.following import camera_at_end
from wall_renderer.cameras.lens import TALLEST_RAD, direction, fov_y_rad
from wall_renderer.cameras.smoothing import Glide
from wall_renderer.cameras.tether import EYE_DELAY_S, Tether, roomiest
from wall_renderer.cameras.tracks import Track
from wall_renderer.drawing.camera import Camera

# In heights of the figure: room for raised and for outstretched arms.
SHOWN_FROM, SHOWN_TO, SHOWN_WIDTH = -0.11, 1.31, 1.2
DISTANCE, EYE_HEIGHT = 2.4, 0.8
_LOOK_AGAIN_M, _LOOK_AGAIN_RAD = 0.4, 0.25
_OUTDOORS_M, _INDOORS_M = (8.0, 2.6), (5.0, 2.05)  # how far back and how high, to show a spot


class StageCamera:
    """Where a wall is in the way, it stands aside or comes closer, and its lens widens."""

    def __init__(self, park: Park, track: Track, height_m: float) -> None:
        self._look_round(park, track, height_m)
        self._tether = Tether(park, track, track.heading_rad + self._aside_rad, *_reach(height_m))
        self._feet = Glide(track.position, EYE_DELAY_S / 2)

    @property
    def lost(self) -> bool:
        return self._tether.stuck

    def follow(
        self, park: Park, track: Track, height_m: float, aspect: float, elapsed_s: float
    ) -> Camera:
        self._feet.go_through(track.doors)
        position, heading_rad = self._looked_from
        turned = abs(wrapped(track.heading_rad - heading_rad)) > _LOOK_AGAIN_RAD
        if turned or math.dist(position, track.position) > _LOOK_AGAIN_M:
            self._look_round(park, track, height_m)
        out_rad = track.heading_rad + self._aside_rad
        self._tether.follow(park, track, out_rad, *_reach(height_m), elapsed_s)

        eye = self._tether.eye
        x, y, z = self._feet.follow(track.position, elapsed_s) - eye
        away_m = max(math.hypot(x, z), 0.1)
        low_rad, high_rad = (math.atan2(y + s * height_m, away_m) for s in (SHOWN_FROM, SHOWN_TO))
        for_arms_rad = 2 * math.atan(SHOWN_WIDTH * height_m / aspect / 2 / away_m)
        fov_rad = min(max(high_rad - low_rad, for_arms_rad), TALLEST_RAD)
        target = eye + direction(math.atan2(x, z), (low_rad + high_rad) / 2)
        return camera_at_end(self._tether.line, eye, target, fov_rad)

    def _look_round(self, park: Park, track: Track, height_m: float) -> None:
        self._looked_from = (track.position, track.heading_rad)
        out_rad, _ = roomiest(park, track, track.heading_rad, *_reach(height_m))
        self._aside_rad = out_rad - track.heading_rad


def _reach(height_m: float) -> tuple[float, float]:
    """The tether's length and height."""
    return max(DISTANCE * height_m, 1.0), max(EYE_HEIGHT * height_m, 0.5)


class AimedCamera:
    """It looks at a spot from well back, the way that the spot faces."""

    def __init__(self, park: Park, track: Track) -> None:
        self._tether = Tether(park, track, *_behind(track))
        self._spot = Glide(track.position, EYE_DELAY_S / 2)

    @property
    def lost(self) -> bool:
        return self._tether.stuck

    def follow(
        self, park: Park, track: Track, height_m: float, aspect: float, elapsed_s: float
    ) -> Camera:
        """`height_m` is how far above the spot it looks."""
        self._spot.go_through(track.doors)
        self._tether.follow(park, track, *_behind(track), elapsed_s)
        eye, fov_rad = self._tether.eye, fov_y_rad(aspect)
        x, y, z = self._spot.follow(track.position, elapsed_s) - eye
        away_m = max(math.hypot(x, z), 0.1)
        pitch_rad = min(math.atan2(y + height_m, away_m), math.atan2(y, away_m) + 0.33 * fov_rad)
        target = eye + direction(math.atan2(x, z), pitch_rad)
        return camera_at_end(self._tether.line, eye, target, fov_rad)


def _behind(track: Track) -> tuple[float, float, float]:
    """The heading, length and height of the tether."""
    return track.heading_rad + math.pi, *(
        _OUTDOORS_M if track.locale == PARK_LOCALE else _INDOORS_M
    )
