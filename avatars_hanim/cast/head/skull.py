"""The bare head with its nose and ears, and the surface that features and hair are laid on."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from avatars_hanim.modelling.column import Column
from avatars_hanim.modelling.curves import bump, circle, xyz
from avatars_hanim.modelling.part import Part, darker, mix, rgb
from avatars_hanim.modelling.shapes import loft, sheet
from character_data.easing import ramp
from character_data.rotations import X_AXIS, Z_AXIS, Floats, from_euler, normalised

CROWN_Y = 0.136
EYE_X, EYE_Y = 0.040, -0.009
MOUTH_Y = -0.075
CHIN_Y = -0.128
_OUTLINE = (
    (CHIN_Y, 0, 0.000, 0.058, 0.058),
    (-0.125, 0, 0.022, 0.076, 0.036),
    (-0.114, 0, 0.046, 0.088, 0.008),
    (-0.092, 0, 0.070, 0.096, -0.028),
    (-0.062, 0, 0.087, 0.102, -0.066),
    (-0.030, 0, 0.094, 0.101, -0.094),
    (0.002, 0, 0.095, 0.099, -0.108),
    (0.037, 0, 0.096, 0.101, -0.115),
    (0.071, 0, 0.091, 0.095, -0.111),
    (0.101, 0, 0.075, 0.077, -0.095),
    (0.122, 0, 0.050, 0.048, -0.068),
    (0.133, 0, 0.023, 0.017, -0.039),
    (CROWN_Y, 0, 0.000, -0.011, -0.011),
)
_RINGS_Y = (
    *(CHIN_Y, -0.125, -0.118, -0.108, -0.096, -0.083, -0.07, -0.057, -0.044, -0.031),
    *(-0.018, -0.004, 0.01, 0.025, 0.042, 0.062, 0.085, 0.107, 0.126, CROWN_Y),
)


@dataclass(frozen=True)
class Face:
    iris: int = 0x5A3620
    brows: int = 0x35231A
    jaw: float = 1.0  # its width
    nose: float = 1.0
    nose_width: float = 1.0
    eyes: float = 1.0
    brow_weight: float = 1.0
    grin: float = 1.0  # 0 is a closed smile
    lips: float = 0.3  # how much colour they have
    lashes: bool = False
    lined: bool = False  # by age
    freckles: bool = False
    ears: bool = True  # False where something covers them


class Head:
    def __init__(self, face: Face, skin: int) -> None:
        self.face, self.skin = face, skin
        self.flush = rgb(skin) * (1.0, 0.74, 0.74)
        rows = np.array(_OUTLINE)
        rows[:, 2] *= 1.0 + (face.jaw - 1.0) * ramp(rows[:, 0], -0.01, -0.11)
        self.column = Column(rows, squareness=2.2)

    def around(self, y: ArrayLike, angle: ArrayLike, lift: ArrayLike = 0.0) -> Floats:
        """Points by height and by angle from the front, `lift` clear of the skin."""
        points = _modelled(self.column.at(y, angle))
        lifted: Floats = points + normalised(points) * np.asarray(lift)[..., None]
        return lifted

    def scalp(self, angle: ArrayLike, elevation: ArrayLike, lift: ArrayLike = 0.0) -> Floats:
        return self.around(CROWN_Y * np.sin(elevation), angle, lift)

    def front(self, x: ArrayLike, y: ArrayLike, lift: ArrayLike = 0.0) -> Floats:
        """Points on the face as it is seen from straight ahead."""
        return _modelled(self.column.facing(x, y)) + xyz(0.0, 0.0, lift)

    def complexion(self, points: Floats) -> Floats:
        x, y, z = np.moveaxis(points, -1, 0)
        x, ahead = np.abs(x), ramp(z, 0.0, 0.05)
        cheeks = bump(x, 0.058, 0.024) * bump(y, -0.048, 0.02) * ahead
        sockets = bump(x, EYE_X - 0.006, 0.024) * bump(y, 0.004, 0.016) * ahead
        under_jaw = ramp(y + 0.35 * z, -0.075, -0.115)
        return darker(mix(self.skin, self.flush, 0.55 * cheeks), 0.1 * sockets + 0.16 * under_jaw)

    def parts(self) -> list[Part]:
        even = circle(32)
        angles = even - 0.36 * np.sin(even)  # closer together over the face
        rings = self.around(np.array(_RINGS_Y)[:, None], angles)
        ears = [self._ear(), self._ear().mirrored()] if self.face.ears else []
        return [loft(rings, self.complexion(rings)), self._nose(), *ears]

    def _nose(self) -> Part:
        size, wide = self.face.nose, self.face.nose_width
        y, width, height = np.array(
            [
                (0.010, 0.009, -0.001),
                (-0.004, 0.010, 0.0035),
                (-0.016, 0.012, 0.0090),
                (-0.026, 0.0155, 0.0160),
                (-0.033, 0.0195, 0.0205),
                (-0.039, 0.0215, 0.0210),
                (-0.044, 0.0205, 0.0165),
                (-0.0475, 0.016, 0.0085),
                (-0.0495, 0.010, -0.001),
            ]
        ).T[..., None]
        across = np.array([-1.0, -0.86, -0.62, -0.34, 0.0, 0.34, 0.62, 0.86, 1.0])
        rise = np.array([0.0, 0.3, 0.6, 0.89, 1.0, 0.89, 0.6, 0.3, 0.0])
        grid = self.front(across * width * wide, y - 0.004, height * size * rise - 0.0008)
        colours = mix(self.complexion(grid), self.flush, 0.4 * bump(y, -0.038, 0.012) * rise)
        nose = sheet(grid, darker(colours, 0.2 * ramp(y, -0.042, -0.049)), Z_AXIS)
        # Where the bridge meets the face it takes the face's normals, so that no edge shows.
        x, y, z = nose.points.T
        flush = ramp(z - self.front(x, y)[:, 2], 0.004, 0.0) * ramp(y, -0.04, -0.02)
        normals = (
            nose.normals + (normalised(xyz(4.0 * x, 0.0, 1.0)) - nose.normals) * flush[:, None]
        )
        return replace(nose, normals=normalised(normals))

    def _ear(self) -> Part:
        size, out, shade = np.array(
            [
                (0.6, -0.012, 0.2),
                (1.0, -0.001, 0.0),
                (0.92, 0.005, 0),
                (0.66, 0.004, 0.06),
                (0.5, -0.001, 0.22),
                (0, -0.003, 0.32),
            ]
        ).T[..., None]
        angles = circle(12)
        rings = xyz(
            out,
            0.026 * size * np.cos(angles),
            size * np.sin(angles) * (0.017 + 0.004 * np.cos(angles)),
        )
        ear = sheet(rings, darker(mix(self.skin, self.flush, 0.3), shade), X_AXIS, closed=True)
        return ear.turned(from_euler((-0.2, -0.7, -0.12))).moved((0.102, -0.023, -0.012))


def _modelled(points: Floats) -> Floats:
    """Cheeks, eye sockets and a chin."""
    x, y, z = np.moveaxis(points, -1, 0)
    x = np.abs(x)
    relief = (
        0.007 * bump(x, 0.05, 0.026) * bump(y, -0.049, 0.024)
        + 0.004 * bump(x, 0.0, 0.028) * bump(y, -0.068, 0.02)
        - 0.003 * bump(x, EYE_X - 0.004, 0.026) * bump(y, EYE_Y, 0.02)
        + 0.004 * bump(x, 0.0, 0.026) * bump(y, -0.108, 0.014)
    )
    return points + xyz(0.0, 0.0, relief * ramp(z, 0.0, 0.05))
