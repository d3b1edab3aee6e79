"""The wall's three cameras: behind a rider, before a character, and drifting over the plaza."""

import math

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats
from network_layer import wrapped
from park_world import Park
from park_world.collision import Obstacles
from park_world.land import WATER_LEVEL_M
from wall_renderer.drawing.camera import Camera
from wall_renderer.viewing.actors import eased
from wall_renderer.viewing.outfits import forward

FOV_Y_RAD = 0.9
BEHIND_M = 4.5
TO_THE_RIGHT_M = 0.55
CENTRED_BELOW_ASPECT, ASIDE_FROM_ASPECT = 0.5, 1.3  # a narrow pane has no room beside its rider
ABOVE_M = 2.0
LOOK_AHEAD_M = 9.0
JUMP_M = 20.0  # a rider who moves this far in one frame has been put somewhere else
# In heights of the figure: room for raised and for outstretched arms.
STAGE_HEIGHT, STAGE_WIDTH, STAGE_DISTANCE = 1.42, 1.2, 2.4


def _clear_share(obstacles: Obstacles, start: Floats, end: Floats) -> float:
    """How much of a line of sight is free. It shrinks smoothly as an obstacle nears."""
    length_m = math.dist(start[::2], end[::2])
    shares = np.linspace(0, 1, 24)
    points = start[::2] + shares[:, None] * (end - start)[::2]
    gaps_m = obstacles.near((start[0], start[2]), length_m + 2.0).clearance_m(points)
    # What stands beside the subject itself hides nothing, so the line's first part is forgiving.
    leeway = np.maximum(gaps_m - 0.1, 0) * (0.9 + 0.25 / (shares + 0.01))
    return float(np.clip((shares + leeway).min() - 0.3 / length_m, 0.05, 1.0))


def _above_ground(park: Park, eye: Floats, least_m: float) -> Floats:
    floor_m = max(park.ground_height(float(eye[0]), float(eye[2])), WATER_LEVEL_M)
    return np.array([eye[0], max(eye[1], floor_m + least_m), eye[2]])


class ShoulderCamera:
    """It swings after the rider a little late, which shows turns and hides their jolts."""

    def __init__(self, park: Park) -> None:
        self._park = park
        self._position = np.full(3, np.inf)
        self._heading_rad = self._rise_m = 0.0
        self._share = 1.0

    def follow(
        self, position: Floats, heading_rad: float, elapsed_s: float, aspect: float = 16 / 9
    ) -> Camera:
        if math.dist(position, self._position) > JUMP_M:
            elapsed_s = math.inf
        self._position = position
        self._heading_rad += wrapped(heading_rad - self._heading_rad) * eased(elapsed_s, 0.4)
        ahead = forward(self._heading_rad)
        aside_m = TO_THE_RIGHT_M * ramp(aspect, CENTRED_BELOW_ASPECT, ASIDE_FROM_ASPECT)
        right = np.array([-ahead[2], 0.0, ahead[0]]) * aside_m
        target = position + right + ahead * LOOK_AHEAD_M
        rise_m = self._park.ground_height(float(target[0]), float(target[2])) - position[1]
        self._rise_m += (np.clip(rise_m, -1.0, 1.0) - self._rise_m) * eased(elapsed_s, 0.7)
        target[1] += 1.0 + 0.7 * self._rise_m

        back = right - ahead * BEHIND_M
        free = _clear_share(self._park.tall_obstacles, position, position + back)
        self._share = min(free, self._share + (free - self._share) * eased(elapsed_s, 0.8))
        eye = position + back * self._share + (0, ABOVE_M - 0.25 * self._rise_m, 0)
        return Camera(_above_ground(self._park, eye, 1.0), target, FOV_Y_RAD)


def stage_camera(
    park: Park, position: Floats, heading_rad: float, height_m: float, aspect: float
) -> Camera:
    """Face to face with a figure, and wide enough for any pose of its arms."""
    out = forward(heading_rad) * STAGE_DISTANCE * height_m
    share = max(_clear_share(park.obstacles, position, position + out), 0.4)
    target = position + np.array([0.0, 0.6 * height_m, 0.0])
    eye = _above_ground(park, target + out * share + (0, 0.12 * height_m, 0), 0.3)
    shown_m = height_m * max(STAGE_HEIGHT, STAGE_WIDTH / aspect)
    return Camera(eye, target, 2 * math.atan(shown_m / 2 / math.dist(eye, target)))


def plaza_camera(park: Park, time_s: float) -> Camera:
    """It drifts from side to side, below the bunting, with the characters in view."""
    viewpoint = park.places["central-plaza"].viewpoint
    swing = math.sin(time_s * math.tau / 70)
    eye = np.add(viewpoint.eye, (-1.3 + 1.6 * swing, 0.0, 2.0 + math.cos(time_s * math.tau / 110)))
    return Camera(eye, np.add(viewpoint.target, (-3.5 * swing, 0.0, 0.0)), FOV_Y_RAD)
