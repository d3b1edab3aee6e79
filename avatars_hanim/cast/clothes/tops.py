"""Shirts, jumpers and jackets, with the neck and arms that show beyond them."""

from dataclasses import dataclass, replace

import numpy as np

from avatars_hanim.cast.body import ELBOW_Y, NECK_Y, SHOULDER_Y, WRIST_Y, Body, on_arm, on_trunk
from avatars_hanim.modelling.curves import bump, circle, ramp, xyz
from avatars_hanim.modelling.part import Colour, Part, both_sides, darker
from avatars_hanim.modelling.shapes import ball, loft, tube
from character_data.rotations import Floats, normalised

EASE = 0.008  # from the body out to a top's cloth
LONG, THREE_QUARTER, SHORT = WRIST_Y + 0.012, 1.0, 1.2
_TRUNK_SIDES, _ARM_SIDES = 24, 12
_TRUNK_RINGS_Y = (0.84, 0.89, 0.94, 0.99, 1.05, 1.11, 1.17, 1.215, 1.26, 1.3, 1.335, 1.365, 1.39, 1.408, 1.425, 1.44)  # fmt: skip
_ARM_RINGS_Y = (0.9, 0.95, 1.01, 1.05, 1.075, 1.095, 1.115, 1.14, 1.19, 1.25, 1.31, SHOULDER_Y)


@dataclass(frozen=True)
class Top:
    colour: int
    trim: int | None = None  # hem, cuffs and neckband
    sleeves: int | None = None  # their colour, where it differs
    cuff_y: float = LONG
    hem_y: float = 0.9
    neck_dip: float = 0.035
    puff: float = 0.0  # extra room in the sleeves
    stripes: tuple[tuple[float, float, int], ...] = ()  # from a height, to a height, colour

    def parts(self, body: Body) -> list[Part]:
        trunk = [self._trunk(body), *self._neck(body)]
        arm = [on_arm(part) for part in (self._sleeve(body), *self._bare_arm(body))]
        return [*map(on_trunk, trunk), *both_sides([*arm, self._elbow(body)])]

    @property
    def _sleeve_colour(self) -> int:
        return self.colour if self.sleeves is None else self.sleeves

    def _trim(self, cloth: int) -> Colour:
        return darker(cloth, 0.1) if self.trim is None else self.trim

    def _neckline(self, angles: Floats) -> Floats:
        return NECK_Y - self.neck_dip * (0.5 + 0.5 * np.cos(angles)) ** 2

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
        # Soft folds fan out from the sides of the waist.
        folds = (
            np.sin(62 * y + 5 * np.abs(np.sin(angles))) * bump(y, 1.03, 0.09) * np.sin(angles) ** 2
        )
        grow = EASE * ramp(y, 1.45, 1.38) + 0.007 * ramp(y, 1.06, 0.98) + 0.002 * folds
        grow[:2] -= np.array([[0.016], [0.003]])
        trunk = loft(body.trunk.at(y, angles, grow), self.colour)
        trunk = self._striped(trunk.painted(trunk.middles[:, 1] < band_y, self._trim(self.colour)))
        x, y, z = trunk.points.T
        flank = (
            ramp(np.abs(trunk.normals[:, 0]), 0.6, 1.0) * ramp(y, 1.37, 1.28) * ramp(y, 0.9, 1.25)
        )
        spine = bump(x, 0.0, 0.03) * bump(y, 1.15, 0.16) * (z < 0)
        return trunk.shaded(0.17 * flank + 0.05 * spine + 0.08 * ramp(y, 1.25, 0.9))

    def _neck(self, body: Body) -> list[Part]:
        angles = circle(16)
        edge_y = self._neckline(angles)
        edge = body.trunk.at(edge_y, angles, 0.002)
        heights = np.array([1.472, 1.5, 1.56])[:, None]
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
        band = tube(np.vstack([edge, edge[:1]]), 0.0085, self._trim(self.colour), 5)
        return [neck.shaded(0.04 + 0.2 * ramp(y + 0.5 * z, 1.44, 1.5)), band]

    def _room(self, y: Floats) -> Floats:
        return 0.007 + self.puff * ramp(y, self.cuff_y, self.cuff_y + 0.08)

    def _sleeve(self, body: Body) -> Part:
        angles, band_y = circle(_ARM_SIDES), self.cuff_y + 0.028
        cuff = [self.cuff_y + 0.003, self.cuff_y, self.cuff_y + 0.003, band_y - 0.002]
        y = np.array([*cuff, *self._heights(_ARM_RINGS_Y, band_y + 0.002)])[:, None]
        grow = self._room(y) + 0.003 * bump(y, band_y + 0.03, 0.04)
        grow[:4] += np.array([[-0.01], [0.0], [0.002], [0.002]])
        rings = body.arm.at(y, angles, grow)
        shoulder = body.arm.middle(SHOULDER_Y)
        rim = rings[-1] - shoulder
        height = float(np.linalg.norm(rim, axis=1).min())
        dome = [
            shoulder + rim * np.cos(a) + (0, height * np.sin(a), 0)
            for a in (0.4, 0.8, 1.2, np.pi / 2)
        ]
        sleeve = loft(np.concatenate([rings, dome]), self._sleeve_colour)
        sleeve = sleeve.painted(
            sleeve.middles[:, 1] < band_y - 0.002, self._trim(self._sleeve_colour)
        )
        sleeve = self._striped(sleeve)
        y, inward = sleeve.points[:, 1], ramp(sleeve.normals[:, 0], -0.2, -1.0)
        crease = bump(y, ELBOW_Y, 0.02) * ramp(sleeve.normals[:, 2], 0.0, 1.0)
        # On top, the sleeve's normals run on into the trunk's, so the shoulder is one slope.
        level = sleeve.normals * (0.0, 1.0, 1.0)
        joining = (ramp(sleeve.normals[:, 0], 0.1, -0.3) * ramp(y, 1.3, 1.35))[:, None]
        sleeve = replace(sleeve, normals=normalised(sleeve.normals + 2.0 * joining * level))
        return sleeve.shaded(
            0.14 * inward * ramp(y, 1.36, 1.28) + 0.1 * crease + 0.06 * ramp(y, 1.25, 0.9)
        )

    def _bare_arm(self, body: Body) -> list[Part]:
        top = self.cuff_y + 0.015
        y = np.array(
            [WRIST_Y - 0.012, WRIST_Y + 0.008, *(y for y in _ARM_RINGS_Y if y < top - 0.01), top]
        )[:, None]
        if self.cuff_y <= LONG:
            return []
        arm = loft(body.arm.at(y, circle(_ARM_SIDES), -0.003 * (y < WRIST_Y)), body.skin)
        return [arm.shaded(0.2 * ramp(arm.points[:, 1], top - 0.05, top))]

    def _elbow(self, body: Body) -> Part:
        """Hidden in a straight arm; it fills out a bent one, which skinning would flatten."""
        centre = body.arm.middle(ELBOW_Y)
        covered = self.cuff_y < ELBOW_Y
        side = body.arm.at(ELBOW_Y, np.pi / 2, self._room(np.array(ELBOW_Y)) * covered)
        colour = darker(self._sleeve_colour, 0.03) if covered else body.skin
        return ball(centre, 0.95 * (side - centre)[0], colour, 10).on("l_shoulder")
