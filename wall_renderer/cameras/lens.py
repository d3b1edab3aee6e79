"""How much a pane of any shape shows."""

import math

import numpy as np

from character_data.rotations import Floats

FOV_Y_RAD = 0.92
NARROWEST_RAD, WIDEST_RAD = 0.62, 2.05  # from side to side
TALLEST_RAD = 1.5


def fov_y_rad(
    aspect: float, usual_rad: float = FOV_Y_RAD, narrowest_rad: float = NARROWEST_RAD
) -> float:
    """A narrow pane still shows the way, and a wide one does not smear its edges."""
    least, most = (math.tan(rad / 2) / aspect for rad in (narrowest_rad, WIDEST_RAD))
    return min(2 * math.atan(min(max(math.tan(usual_rad / 2), least), most)), TALLEST_RAD)


def fov_x_rad(fov_y_rad: float, aspect: float) -> float:
    return 2 * math.atan(math.tan(fov_y_rad / 2) * aspect)


def direction(heading_rad: float, pitch_rad: float = 0.0) -> Floats:
    level = math.cos(pitch_rad)
    sine, cosine = math.sin(heading_rad), math.cos(heading_rad)
    return np.array([level * sine, math.sin(pitch_rad), level * cosine])
