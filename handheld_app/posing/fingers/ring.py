"""The ring round the chosen box, which twists it, and the knob that aims a box that is pulled."""

import math
from dataclasses import dataclass

import numpy as np

from character_data.rotations import Floats, cross
from handheld_app.posing.camera import Camera, Pixel
from handheld_app.posing.fingers.picking import FINGER_RADIUS_DP, Pick
from handheld_app.posing.puppet import Posture

KNOB_RADIUS_DP = 14.0
_LEAST_RADIUS_DP = 38.0
_CLEARANCE_DP = 18.0
_STALK_DP = 34.0
_LEAST_OPENING = 0.3  # seen edge on, a ring would be a line
_FACE_ON = 0.75
_AROUND = np.linspace(0.0, 2.0 * np.pi, 41)


@dataclass(frozen=True)
class Ring:
    """An ellipse on the screen. Pixels are x + yj, and its angle 0 is nearest to the viewer."""

    centre: complex
    across: complex  # its long radius, the way that its near side moves in a positive twist
    opening: float  # the short radius, as a share of the long one; positive if the bone points here
    depths: tuple[float, float]  # of its middle, and from there to its near side
    knob_rad: float

    @classmethod
    def round(cls, posture: Posture, camera: Camera, box: int) -> "Ring":
        boxes, dp = posture.boxes, camera.viewport.dp
        girth = (boxes.high[box] - boxes.low[box]) * (1.0 - np.abs(boxes.bones[box]))
        radius_px = float(girth.max()) * 0.6 * camera.pixels_per_m + _CLEARANCE_DP * dp
        radius_px = max(radius_px, _LEAST_RADIUS_DP * dp)
        right, up, towards = (camera.axes @ posture.bone(box)).tolist()
        flat = math.hypot(right, up)
        across = complex(up, -right) / flat if flat > 1e-6 else 1.0
        middle = posture.carried(boxes.joints[box], (boxes.low[box] + boxes.high[box]) / 2)
        nearer = camera.axes[2] * max(flat, 0.2) * radius_px / camera.pixels_per_m
        body = posture.pivot(0) - 0.05 * camera.subject_size_m * posture.matrices[0, :3, 0]
        (x, y, depth), near, inner = camera.project([middle, middle + nearer, body]).tolist()
        # The knob goes on the side away from the body, where it hides nothing.
        outward = (complex(x - inner[0], y - inner[1]) / across).real
        opening = math.copysign(max(abs(towards), _LEAST_OPENING), towards)
        knob_rad = math.copysign(math.pi / 2, outward)
        return cls(complex(x, y), across * radius_px, opening, (depth, near[2] - depth), knob_rad)

    @property
    def face_on(self) -> bool:
        return abs(self.opening) > _FACE_ON

    def points(self, angles_rad: Floats = _AROUND) -> Floats:
        """`(angles, 3)`: pixels and depth."""
        near = np.cos(angles_rad)
        flat = self.centre + self.across * (np.sin(angles_rad) - 1j * self.opening * near)
        return np.array([flat.real, flat.imag, self.depths[0] + self.depths[1] * near]).T

    def knob(self, turned_rad: float = 0.0) -> Pixel:
        x, y, _ = self.points(np.array([self.knob_rad + turned_rad]))[0].tolist()
        return x, y

    def passes(self, pixel: Pixel, dp: float) -> bool:
        gaps = np.linalg.norm(self.points()[:, :2] - pixel, axis=1)
        return bool(gaps.min() < FINGER_RADIUS_DP * dp)

    def twist_rad(self, before: Pixel, after: Pixel) -> float:
        """Seen from its end it turns like a dial; from the side, it rolls under the finger."""
        start, slide = complex(*before) - self.centre, complex(*after) - complex(*before)
        if not self.face_on:
            return (slide / self.across).real
        lever = max(abs(start), abs(self.across) / 2)
        return math.copysign(1.0, self.opening) * (slide * start.conjugate()).imag / lever**2


def stalk(posture: Posture, camera: Camera, box: int) -> tuple[Floats, Pick]:
    """At rest: where a stalk leaves the box, and its knob, which a finger swings the box by."""
    boxes = posture.boxes
    way, length_dp = boxes.bones[box], _STALK_DP
    if posture.skeleton.parents[boxes.joints[box]] < 0:  # above and below the hips is more body
        way, length_dp = cross((0.0, 0.0, 1.0), way), 2 * _STALK_DP
    foot = (boxes.low[box] + boxes.high[box] + way * (boxes.high[box] - boxes.low[box])) / 2
    return foot, Pick(box, foot + way * length_dp * camera.viewport.dp / camera.pixels_per_m)
