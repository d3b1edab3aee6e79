"""Collars, scarves, hoods and ties."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from avatars_hanim.cast.body import NECK_Y, Body, on_trunk
from avatars_hanim.cast.clothes.cloth import BACK, on_cloth, panel
from avatars_hanim.cast.clothes.tops import EASE
from avatars_hanim.modelling.curves import circle, xyz
from avatars_hanim.modelling.part import Part, darker
from avatars_hanim.modelling.shapes import ball, cushion, loft, tube
from character_data.easing import ramp
from character_data.rotations import Floats


def _about_neck(body: Body, angles: Floats, y: float, out: ArrayLike, dip: float) -> Floats:
    """A ring `out` from the neck, that hangs `dip` lower in front."""
    radius = body.neck_radius + np.asarray(out)
    height = y - dip * (0.5 + 0.5 * np.cos(angles)) ** 1.5
    return xyz((radius + 0.003) * np.sin(angles), height, radius * np.cos(angles) - 0.011)


@dataclass(frozen=True)
class Collar:
    colour: int

    def __call__(self, body: Body) -> list[Part]:
        angles = np.linspace(0.16, 2 * np.pi - 0.16, 19)
        spread = angles + 0.4 * np.cos(angles / 2) ** 7
        points = np.abs(np.cos(angles / 2)) ** 5
        rings = np.stack(
            [
                _about_neck(body, angles, NECK_Y - 0.005, 0.002, 0.035),
                _about_neck(body, angles, NECK_Y + 0.032, 0.006, 0.038),
                _about_neck(body, angles, NECK_Y + 0.031, 0.016, 0.04),
                _about_neck(body, spread, NECK_Y - 0.002, 0.038 + 0.028 * points, 0.05),
                _about_neck(body, spread, NECK_Y - 0.012, 0.02, 0.045),
            ],
            axis=1,
        )
        return [on_trunk(loft(rings, darker(self.colour, np.array([0.25, 0, 0, 0.03, 0.4]))))]


@dataclass(frozen=True)
class RollNeck:
    """A roll of cloth about the neck: a high collar, a scarf, or the ring of a space suit."""

    colour: int
    thickness: float = 0.016

    def __call__(self, body: Body) -> list[Part]:
        angles = np.append(circle(20), 0.0)
        path = _about_neck(body, angles, NECK_Y + 0.002, 0.007 + 0.6 * self.thickness, 0.034)
        roll = tube(path, self.thickness, self.colour, 7, 1.4, (0, 1, 0))
        return [on_trunk(roll.shaded(0.25 * ramp(roll.normals[:, 1], 0.0, -1.0)))]


@dataclass(frozen=True)
class Drape:
    """The part of a headscarf that wraps the neck and falls on the shoulders."""

    colour: int

    def __call__(self, body: Body) -> list[Part]:
        angles = circle(20)
        rings = [
            _about_neck(body, angles, y, out + behind * ramp(np.cos(angles), 0.5, -1.0), dip)
            for y, out, behind, dip in (
                (1.58, 0.035, 0.04, 0.08),
                (1.51, 0.024, 0.016, 0.045),
                (1.48, 0.032, 0.006, 0.04),
                (1.465, 0.028, 0.006, 0.04),
                (1.448, 0.054, -0.008, 0.035),
            )
        ]
        edge_y = 1.416 - 0.06 * np.cos(angles) ** 2
        rings += [
            body.trunk.at(edge_y + up, angles, EASE + out)
            for up, out in ((0.006, 0.016), (-0.008, -0.004))
        ]
        shade = np.array([0.1, 0.2, 0.0, 0.2, 0.0, 0.04, 0.3])[:, None]
        return [on_trunk(loft(np.array(rings), darker(self.colour, shade)))]


@dataclass(frozen=True)
class Neckerchief:
    colour: int

    def __call__(self, body: Body) -> list[Part]:
        knot = on_cloth(body, 0.0, 1.408, 0.018)
        parts = [ball(knot, (0.017, 0.016, 0.013), darker(self.colour, 0.08), 8)]
        for aside, low in ((0.03, 1.3), (-0.026, 1.315)):
            path = on_cloth(body, np.linspace(0, aside, 5), np.linspace(1.4, low, 5), 0.01)
            parts.append(
                tube(path, (0.006, 0.015, 0.019, 0.013, 0), self.colour, 4, 0.3, (0, 0.4, 1))
            )
        point = panel(
            body,
            [(1.335, 0, 0), (1.4, -0.055, 0.055), (1.444, -0.045, 0.045)],
            self.colour,
            0.006,
            BACK,
        )
        return [*RollNeck(self.colour, 0.013)(body), *map(on_trunk, parts), point]


@dataclass(frozen=True)
class Hood:
    colour: int
    cords: int

    def __call__(self, body: Body) -> list[Part]:
        hood = cushion((0, 0, 0), (0.105, 0.07, 0.04), self.colour, 0.85, 14)
        hood = hood.shaded(0.25 * ramp(hood.points[:, 1], 0.0, -0.07)).moved(
            on_cloth(body, 0, 1.385, 0.012, BACK)
        )
        cord = tube(on_cloth(body, 0.028, np.linspace(1.41, 1.27, 5), 0.006), 0.0035, self.cords, 4)
        return [*RollNeck(self.colour, 0.022)(body), *map(on_trunk, (hood, cord, cord.mirrored()))]


@dataclass(frozen=True)
class BowTie:
    colour: int

    def __call__(self, body: Body) -> list[Part]:
        knot = on_cloth(body, 0.0, 1.42, 0.031)
        path = knot + xyz(np.array([0, 0.008, 0.036, 0.043, 0.044]), 0.0, 0.0)
        wing = tube(path, (0.007, 0.008, 0.021, 0.017, 0), self.colour, 6, 0.4, (0, 0, 1))
        return [
            on_trunk(part)
            for part in (wing, wing.mirrored(), ball(knot, 0.01, darker(self.colour, 0.15), 6))
        ]
