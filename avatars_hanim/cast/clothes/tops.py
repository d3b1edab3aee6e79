"""Shirts, jumpers and jackets, with the neck and arms that show beyond them."""

from dataclasses import dataclass, replace

import numpy as np

from avatars_hanim.cast.body import (
    ELBOW_Y,
    NECK_Y,
    SHOULDER_Y,
    WRIST_Y,
    Body,
    joint_cap,
    on_arm,
    on_trunk,
)
from avatars_hanim.modelling.curves import bump, circle, xyz
from avatars_hanim.modelling.part import Colour, Part, both_sides, darker
from avatars_hanim.modelling.shapes import dome, loft, tube
from character_data.easing import ramp
from character_data.rotations import Floats, normalised

EASE = 0.008  # from the body out to a top's cloth
LONG, THREE_QUARTER, SHORT = WRIST_Y + 0.012, 1.0, 1.2
_TRUNK_SIDES, _ARM_SIDES = 24, 12
_TRUNK_RINGS_Y = (
    *(0.84, 0.89, 0.94, 0.99, 1.05, 1.11, 1.17, 1.215, 1.26),
    *(1.3, 1.33, 1.357, 1.38, 1.398, 1.416, 1.436),
)
_ARM_RINGS_Y = (
    0.9,
    0.94,
    0.98,
    1.02,
    1.05,
    1.078,
    ELBOW_Y,
    1.125,
    1.16,
    1.2,
    1.25,
    1.3,
    SHOULDER_Y,
)


@dataclass(frozen=True)
class Top:
    colour: int
    trim: int | None = None  # hem, cuffs and neckband
    neckband: int | None = None  # its colour, where it differs
    sleeves: int | None = None  # their colour, where it differs
    cuff_y: float = LONG
    hem_y: float = 0.915
    neck_dip: float = 0.024
    puff: float = 0.0  # extra room in the sleeves
    stripes: tuple[tuple[float, float, int], ...] = ()  # from a height, to a height, colour

    def parts(self, body: Body) -> list[Part]:
        trunk = [self._trunk(body), *self._neck(body)]
        arm = [*self._sleeve(body), *self._bare_arm(body)]
        return [*map(on_trunk, trunk), *both_sides(arm)]

    @property
    def _sleeve_colour(self) -> int:
        return self.colour if self.sleeves is None else self.sleeves

    def _trim(self, cloth: int) -> Colour:
        return darker(cloth, 0.1) if self.trim is None else self.trim

    def _neckline(self, angles: Floats) -> Floats:
        return NECK_Y - self.neck_dip * (0.5 + 0.5 * np.cos(angles)) ** 3

    def _striped(self, part: Part) -> Part:
        for low, high, colour in self.stripes:
            y = part.middles[:, 1]
            part = part.painted((y > low) & (y < high), colour)
        return part

    def _heights(self, usual: tuple[float, ...], above: float) -> Floats:
        edges = np.array([above, *(y for stripe in self.stripes for y in stripe[:2])])
        kept = [y for y in usual if np.abs(edges - y).min() > 0.012]
        heights = np.unique([*kept, *edges])
        return heights[heights >= above]

    def _trunk(self, body: Body) -> Part:
        angles, band_y = circle(_TRUNK_SIDES), self.hem_y + 0.028
        hem = [self.hem_y + 0.004, self.hem_y, self.hem_y + 0.004]
        y = np.array([*hem, *self._heights(_TRUNK_RINGS_Y, band_y), NECK_Y])[:, None]
        y = y + (self._neckline(angles) - NECK_Y) * np.clip((y - 1.3) / (NECK_Y - 1.3), 0, 1)
        grow = EASE * ramp(y, 1.45, 1.38) + 0.007 * ramp(y, 1.06, 0.98) + 0.003 * _folds(y, angles)
        grow[:2] -= np.array([[0.016], [0.003]])
        trunk = loft(body.trunk.at(y, angles, grow), self.colour)
        trunk = self._striped(trunk.painted(trunk.middles[:, 1] < band_y, self._trim(self.colour)))
        x, y, z = trunk.points.T
        flank = (
            ramp(np.abs(trunk.normals[:, 0]), 0.6, 1.0) * ramp(y, 1.33, 1.24) * ramp(y, 0.9, 1.25)
        )
        spine = bump(x, 0.0, 0.03) * bump(y, 1.15, 0.16) * (z < 0)
        trunk = _one_slope(
            trunk, ramp(np.abs(x) / body.build.shoulders, 0.08, 0.14) * ramp(y, 1.25, 1.33)
        )
        fold = 0.045 * _folds(y, np.arctan2(x, z))
        return trunk.shaded(0.2 * flank + 0.05 * spine + 0.1 * ramp(y, 1.25, 0.9) - fold)

    def _neck(self, body: Body) -> list[Part]:
        angles = circle(20)
        edge_y = self._neckline(angles)
        edge = body.trunk.at(edge_y, angles, 0.002)
        heights = np.array([1.472, 1.505, 1.58])[:, None]
        radius = body.neck_radius
        column = xyz(
            radius * np.sin(angles),
            heights - 0.008 * np.cos(angles),
            radius * np.cos(angles) - 0.012,
        )
        base = [
            body.trunk.at(edge_y - 0.006, angles, -0.002),
            body.trunk.at((edge_y + 1.46) / 2, angles),
        ]
        neck = loft(np.concatenate([base, column]), body.skin)
        _, y, z = neck.points.T
        colour = self._trim(self.colour) if self.neckband is None else self.neckband
        band = tube(np.vstack([edge, edge[:1]]), 0.0065, colour, 4)
        return [neck.shaded(0.04 + 0.2 * ramp(y + 0.5 * z, 1.44, 1.5)), band]

    def _room(self, y: Floats) -> Floats:
        return 0.007 + self.puff * ramp(y, self.cuff_y, self.cuff_y + 0.08)

    def _sleeve(self, body: Body) -> list[Part]:
        angles, band_y = circle(_ARM_SIDES), self.cuff_y + 0.028
        cuff = [self.cuff_y + 0.003, self.cuff_y, self.cuff_y + 0.003, band_y - 0.002]
        y = np.array([*cuff, *self._heights(_ARM_RINGS_Y, band_y + 0.002)])[:, None]
        grow = self._room(y) + 0.003 * bump(y, band_y + 0.03, 0.03)
        grow[:4] += np.array([[-0.01], [0.0], [0.002], [0.002]])
        rings = body.arm.at(y, angles, grow)
        shoulder = body.arm.middle(SHOULDER_Y)
        cap = dome(rings[-1], shoulder, 0.47 * float(np.ptp(rings[-1, :, 2])))
        sleeve = loft(np.concatenate([rings, cap[1:]]), self._sleeve_colour)
        cuffs = sleeve.middles[:, 1] < band_y - 0.002
        sleeve = self._striped(sleeve.painted(cuffs, self._trim(self._sleeve_colour)))
        top = ramp(sleeve.normals[:, 0], 0.1, -0.3) * ramp(sleeve.points[:, 1], 1.26, 1.33)
        parts = [on_arm(_one_slope(_sleeve_shading(sleeve), top))]
        if self.cuff_y < ELBOW_Y:
            room = self._room(np.array(ELBOW_Y))
            elbow = joint_cap(body, body.arm, ELBOW_Y, angles, room, self._sleeve_colour)
            parts.append(_sleeve_shading(elbow).on("l_shoulder"))
        return parts

    def _bare_arm(self, body: Body) -> list[Part]:
        if self.cuff_y <= LONG:
            return []
        top, angles = self.cuff_y + 0.015, circle(_ARM_SIDES)
        y = np.array([WRIST_Y - 0.02, WRIST_Y, *(y for y in _ARM_RINGS_Y if y < top - 0.01), top])[
            :, None
        ]
        arm = loft(body.arm.at(y, angles, -0.003 * (y < WRIST_Y)), body.skin)
        arm = on_arm(arm.shaded(0.2 * ramp(arm.points[:, 1], top - 0.05, top)))
        if self.cuff_y < ELBOW_Y:
            return [arm]
        return [arm, joint_cap(body, body.arm, ELBOW_Y, angles, 0.0, body.skin).on("l_shoulder")]


def _sleeve_shading(sleeve: Part) -> Part:
    y, (outward, _, forward) = sleeve.points[:, 1], sleeve.normals.T
    return sleeve.shaded(
        0.16 * ramp(outward, -0.2, -1.0) * ramp(y, 1.33, 1.24)
        + 0.13 * bump(y, ELBOW_Y, 0.02) * ramp(forward, 0.0, 1.0)
        + 0.07 * ramp(y, 1.06, 0.9)
    )


def _folds(y: Floats, angles: Floats) -> Floats:
    """Soft folds that fan out from the sides of the waist."""
    side = np.abs(np.sin(angles))
    folds: Floats = np.sin(55 * y + 5 * side) * bump(y, 1.04, 0.1) * side
    return folds


def _one_slope(part: Part, amount: Floats) -> Part:
    """Where sleeve meets trunk both take the same normals, so the light runs over the seam."""
    level = normalised(part.normals * (0.0, 1.0, 1.0)) + xyz(0.3 * np.sign(part.points[:, 0]), 0, 0)
    return replace(
        part, normals=normalised(part.normals + 0.8 * (level - part.normals) * amount[:, None])
    )
