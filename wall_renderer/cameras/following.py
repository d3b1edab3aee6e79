"""The cameras that go with a rider."""

import math

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats
from network_layer import wrapped
from park_world import PARK_LOCALE, Park
from wall_renderer.cameras.lens import FOV_Y_RAD, direction, fov_x_rad, fov_y_rad
from wall_renderer.cameras.sightlines import UP, Line, in_sight
from wall_renderer.cameras.smoothing import Glide, stepped
from wall_renderer.cameras.tether import EYE_DELAY_S, LEAST_CLEARANCE_M, SHORTEST_M, Tether
from wall_renderer.cameras.tracks import Track
from wall_renderer.drawing.camera import Camera

BEHIND_M, BEHIND_INDOORS_M = 3.9, 3.4  # at rest: speed leaves it further back
ABOVE_M = 2.05
CHEST_M = 1.1
ASIDE_RAD = 0.14
CENTRED_BELOW_ASPECT, ASIDE_FROM_ASPECT = 0.5, 1.3  # a narrow pane has no room beside its rider
FASTEST_PAN_RAD_S = 1.7
LOST_AFTER_S = 1.6  # with the rider out of sight
EYES_FOV_Y_RAD = 1.16
HANDS_RAD = 1.0  # from side to side, to show both
_LOOK_EVERY_S = 0.4


class ShoulderCamera:
    """It swings after the rider a little late, which shows turns and hides their jolts."""

    def __init__(self, park: Park, track: Track, aspect: float) -> None:
        self._tether = Tether(park, track, *_trailing(track, aspect))
        self._aim = Glide(self._wanted_aim(track, aspect), 0.21)
        self._hidden_s = self._unlooked_s = 0.0

    @property
    def lost(self) -> bool:
        """Whether only a cut will find the rider again."""
        return self._tether.stuck or self._hidden_s > LOST_AFTER_S

    def follow(self, park: Park, track: Track, aspect: float, elapsed_s: float) -> Camera:
        self._aim.stages[:, 0] += sum(door.turn_rad for door in track.doors)
        self._tether.follow(park, track, *_trailing(track, aspect), elapsed_s)
        heading_rad, pitch_rad = self._wanted_aim(track, aspect)
        was_rad = float(self._aim.stages[0, 0])
        turn_rad = stepped(0.0, wrapped(heading_rad - was_rad), FASTEST_PAN_RAD_S * elapsed_s)
        aim = direction(*self._aim.follow((was_rad + turn_rad, pitch_rad), elapsed_s))
        line, eye = self._tether.line, self._tether.eye
        camera = camera_at_end(line, eye, eye + 10 * aim, fov_y_rad(aspect))
        self._unlooked_s += elapsed_s
        if self._unlooked_s >= _LOOK_EVERY_S:
            head = line.at_end(track.position + 1.5 * UP)
            seen = in_sight(park, camera.locale, camera.eye, head, track.locale)
            self._hidden_s = 0.0 if seen else self._hidden_s + self._unlooked_s
            self._unlooked_s = 0.0
        return camera

    def _wanted_aim(self, track: Track, aspect: float) -> tuple[float, float]:
        """Its heading and pitch: at the rider, but a little into the turn and above them."""
        x, y, z = track.position + CHEST_M * UP - self._tether.eye
        bearing_rad, fov_rad = math.atan2(x, z), fov_y_rad(aspect)
        most_rad = 0.08 + 0.2 * fov_x_rad(fov_rad, aspect)
        lead_rad = most_rad * math.tanh(0.6 * math.sin(track.heading_rad - bearing_rad) / most_rad)
        pitch_rad = math.atan2(y, max(math.hypot(x, z), 2.2)) + 0.22 * fov_rad - 0.06
        return bearing_rad + lead_rad, pitch_rad


class EyesCamera:
    """It is fixed to the bike, so that the handlebars hold still, but it never leans."""

    def __init__(self, track: Track) -> None:
        self._aim = Glide((track.heading_rad, 0.0), 0.12)
        self._slope = Glide(track.footing.grade(track.heading_rad), 0.8)

    def follow(
        self, park: Park, track: Track, head: Floats, hands: Floats, aspect: float, elapsed_s: float
    ) -> Camera:
        """`head` and `hands` are offsets from the rider's position."""
        self._aim.stages[:, 0] += sum(door.turn_rad for door in track.doors)
        was_rad, fov_rad = (
            float(self._aim.stages[0, 0]),
            fov_y_rad(aspect, EYES_FOV_Y_RAD, HANDS_RAD),
        )
        reach = hands - head
        level_m = float(reach @ direction(track.heading_rad))
        grade = track.footing.grade(track.heading_rad)
        # The hands come just inside the picture, unless that would leave no sky.
        hands_rad = math.atan2(reach[1], max(level_m, 0.05)) - math.atan(grade)
        pitch_rad = min(max(hands_rad + 0.33 * fov_rad, -0.17 * fov_rad), -0.03)
        wanted = (was_rad + wrapped(track.heading_rad - was_rad), pitch_rad)
        heading_rad, pitch_rad = self._aim.follow(wanted, elapsed_s)
        pitch_rad += 0.7 * math.atan(float(self._slope.follow(grade, elapsed_s)))

        upright = track.position + head[1] * UP
        clear_m = float(park.locales[track.locale].clearance_m(upright))
        out_m = max(math.hypot(head[0], head[2]), 1e-6)
        eye = upright + head * (1, 0, 1) * min(max(clear_m - LEAST_CLEARANCE_M, 0) / out_m, 1.0)
        line = Line(park, track.locale, np.array([upright, eye]))
        return camera_at_end(line, eye, eye + 10 * direction(heading_rad, pitch_rad), fov_rad)


def camera_at_end(line: Line, eye: Floats, target: Floats, fov_rad: float) -> Camera:
    """In whichever locale the line to its eye has reached."""
    return Camera(line.at_end(eye), line.at_end(target), fov_rad, line.last_locale.name)


def _trailing(track: Track, aspect: float) -> tuple[float, float, float]:
    """The heading, length and height of the tether."""
    aside_rad = ASIDE_RAD * float(ramp(aspect, CENTRED_BELOW_ASPECT, ASIDE_FROM_ASPECT))
    behind_m = BEHIND_M if track.locale == PARK_LOCALE else BEHIND_INDOORS_M
    # A wide, low pane needs distance to show the whole rider.
    further = min(max(FOV_Y_RAD / fov_y_rad(aspect), 1.0), 1.5)
    # The eye's own delay leaves it behind a fast rider, and this makes up for some of that.
    length_m = max(behind_m * further - 0.45 * EYE_DELAY_S * track.speed_m_s, SHORTEST_M)
    return track.heading_rad + math.pi + aside_rad, length_m, ABOVE_M
