"""Shoes and boots."""

from dataclasses import dataclass

import numpy as np

from avatars_hanim.cast.body import Body
from avatars_hanim.modelling.curves import circle, xyz
from avatars_hanim.modelling.part import Part, both_sides, darker
from avatars_hanim.modelling.shapes import loft, tube
from character_data.easing import ramp
from character_data.rotations import Floats

# From the ground up: height, toe, heel and half-width, about the point below the ankle.
_SOLE = (
    (0.0, 0.05, 0.05, 0.0),
    (0.0, 0.186, -0.064, 0.046),
    (0.005, 0.193, -0.069, 0.051),
    (0.022, 0.193, -0.069, 0.051),
    (0.025, 0.186, -0.064, 0.046),
)
_UPPER = (
    (0.022, 0.187, -0.065, 0.047),
    (0.040, 0.184, -0.067, 0.047),
    (0.055, 0.165, -0.066, 0.045),
    (0.066, 0.122, -0.063, 0.042),
    (0.083, 0.080, -0.058, 0.040),
    (0.104, 0.050, -0.054, 0.039),
    (0.106, 0.030, -0.040, 0.028),
)


@dataclass(frozen=True)
class Shoes:
    colour: int
    sole: int = 0xF4F0E6
    laces: int | None = 0xF4F0E6
    boot_y: float | None = None  # the top of a boot's shaft

    def parts(self, body: Body) -> list[Part]:
        sole = loft(
            _outlines(_SOLE), darker(self.sole, np.array([0.5, 0.4, 0.05, 0, 0.1])[:, None])
        )
        shade = np.array([0.2, 0.04, 0.0, 0.0, 0.04, 0.1, 0.5])[:, None]
        parts = [sole, loft(_outlines(_UPPER), darker(self.colour, shade))]
        if self.laces is not None:
            for y, z in ((0.069, 0.114), (0.078, 0.092), (0.089, 0.072)):
                lace = [
                    (-0.021, y - 0.005, z - 0.004),
                    (0.0, y + 0.002, z),
                    (0.021, y - 0.005, z - 0.004),
                ]
                parts.append(tube(lace, 0.0038, self.laces, 4))
        wide = np.sqrt(body.build.limbs)
        parts = [
            _on_foot(part).scaled((wide, 1, 1)).moved(body.ankle * (1, 0, 1)) for part in parts
        ]
        if self.boot_y is not None:
            heights = np.array(
                [0.07, 0.13, self.boot_y - 0.02, self.boot_y - 0.018, self.boot_y, self.boot_y]
            )
            grow = np.array([0.008, 0.014, 0.014, 0.018, 0.018, 0.0])
            shaft = loft(body.leg.at(heights[:, None], circle(12), grow[:, None]), self.colour)
            foot = ramp(shaft.points[:, 1], 0.14, 0.07)
            parts.append(shaft.skinned({"l_talocrural": foot, "l_knee": 1 - foot}))
        return both_sides(parts)


def _outlines(rows: tuple[tuple[float, ...], ...]) -> Floats:
    y, toe, heel, width = np.array(rows).T[..., None]
    angles = circle(16)
    z = (toe + heel) / 2 + (toe - heel) / 2 * np.cos(angles)
    across = np.sign(np.sin(angles).round(9)) * np.abs(np.sin(angles)) ** 0.72
    spring = 0.008 * ramp(z, 0.12, 0.2)  # the toe lifts clear of the ground
    return xyz(width * across * (0.86 + 0.18 * ramp(z, -0.02, 0.11)), y + spring, z)


def _on_foot(part: Part) -> Part:
    toes = ramp(part.points[:, 2], 0.085, 0.145)
    return part.skinned({"l_talocrural": 1 - toes, "l_metatarsophalangeal_2": toes})
