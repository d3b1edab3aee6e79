"""Trousers and shorts, with the legs and socks that show below them."""

from dataclasses import dataclass, replace

import numpy as np

from avatars_hanim.cast.body import CROTCH_Y, KNEE_Y, Body, joint_cap, on_leg
from avatars_hanim.modelling.curves import bump, circle
from avatars_hanim.modelling.part import Colour, Part, both_sides, darker
from avatars_hanim.modelling.shapes import loft
from character_data.easing import ramp
from character_data.rotations import Floats, normalised

FULL, CROPPED, SHORTS = 0.105, 0.24, 0.58
_SIDES, _BARE_SIDES = 16, 12
_RINGS_Y = (
    *(0.165, 0.195, 0.23, 0.3, 0.37, 0.43, 0.468, KNEE_Y, 0.53, 0.59, 0.66, 0.72, 0.76),
    *(CROTCH_Y, 0.825, 0.86, 0.9, 0.95, 1.0),
)


@dataclass(frozen=True)
class Legwear:
    colour: int
    hem_y: float = FULL
    room: float = 0.008
    trim: int | None = None  # the turn-up
    socks: int | None = None

    def parts(self, body: Body, top_hem_y: float) -> list[Part]:
        leg = [on_leg(part) for part in (self._leg(body, top_hem_y), *self._bare_leg(body))]
        return both_sides([*leg, self._knee(body)])

    def _room(self, y: Floats) -> Floats:
        """Cloth hangs straight past the ankle, and is snug at the hip."""
        return self.room * (
            ramp(y, 0.84, 0.6) + 1.1 * ramp(y, 0.36, 0.14) + 0.4 * bump(y, 0.46, 0.06)
        )

    def _leg(self, body: Body, top_hem_y: float) -> Part:
        angles, band_y = circle(_SIDES), self.hem_y + 0.032
        hem = [self.hem_y + 0.004, self.hem_y, self.hem_y + 0.004, band_y, band_y + 0.003]
        y = np.array([*hem, *(y for y in _RINGS_Y if band_y + 0.02 < y < top_hem_y + 0.09)])[
            :, None
        ]
        grow = self._room(y) + 0.45 * self.room * _wrinkles(y, angles)
        grow[:4] += np.array([[-2.0 * self.room - 0.004], [0.001], [0.004], [0.004]])
        rings = body.leg.at(y, angles, grow)
        # Above the crotch each leg becomes its half of the pelvis.
        turn = (angles + np.pi / 2) % (2 * np.pi) - np.pi / 2
        pelvis = body.trunk.at(y, np.clip((turn + np.pi / 4) / 1.5, 0.0, np.pi))
        inside = (turn < -np.pi / 4 - 0.01) | (turn > 1.25 * np.pi + 0.01)
        pelvis[:, inside, 2] = rings[:, inside, 2]
        rings += (pelvis - rings) * ramp(y, 0.73, 0.83)[..., None]
        rings[..., 0] = np.maximum(rings[..., 0], 0.0)
        leg = loft(rings, self.colour)
        x, y, _ = leg.points.T
        seam = (ramp(x, 0.02, 0.0) * ramp(y, 0.77, 0.83))[:, None]
        leg = replace(leg, normals=normalised(leg.normals * (1 - seam * (0.97, 0.0, 0.0))))
        trim: Colour = darker(self.colour, -0.14) if self.trim is None else self.trim
        leg = leg.painted(leg.middles[:, 1] < band_y, trim)
        y = leg.points[:, 1]
        inner = ramp(leg.normals[:, 0], -0.2, -1.0) * ramp(y, 0.4, 0.78)
        behind = ramp(leg.normals[:, 2], -0.2, -0.9)
        creases = behind * (bump(y, KNEE_Y, 0.025) + bump(y, 0.775, 0.025))
        faded = ramp(leg.normals[:, 2], 0.3, 1.0) * bump(y, 0.6, 0.16)
        wrinkles = _wrinkles(y, np.arctan2(leg.normals[:, 0], leg.normals[:, 2]))
        under_top = ramp(y, top_hem_y - 0.05, top_hem_y)
        return leg.shaded(
            0.2 * inner + 0.13 * creases - 0.1 * faded + 0.25 * under_top - 9 * self.room * wrinkles
        )

    def _bare_leg(self, body: Body) -> list[Part]:
        top, sock_y = self.hem_y + 0.02, 0.17
        y = np.array([0.06, 0.11, *(y for y in (sock_y, *_RINGS_Y[2:]) if y < top - 0.01), top])
        leg = loft(body.leg.at(y[:, None], circle(_BARE_SIDES)), body.skin)
        if self.socks is not None:
            leg = leg.painted(leg.middles[:, 1] < sock_y, self.socks)
        return [leg.shaded(0.22 * ramp(leg.points[:, 1], top - 0.06, top))]

    def _knee(self, body: Body) -> Part:
        if self.hem_y > KNEE_Y:
            return joint_cap(body, body.leg, KNEE_Y, circle(_BARE_SIDES), 0.0, body.skin).on(
                "l_hip"
            )
        room, colour = self._room(np.array(KNEE_Y)), darker(self.colour, -0.05)
        return joint_cap(body, body.leg, KNEE_Y, circle(_SIDES), room, colour).on("l_hip")


def _wrinkles(y: Floats, angles: Floats) -> Floats:
    """Cloth gathers above the ankle."""
    wrinkles: Floats = np.sin(95 * y + 2.2 * np.cos(angles + 0.6)) * bump(y, 0.19, 0.05)
    return wrinkles
