"""What hair is made of: a close cap, with locks laid over it as a sculptor would lay clay.

Places on the scalp are in degrees: round from the front towards the figure's left, and up from
the level of the eyes.
"""

import numpy as np
from numpy.typing import ArrayLike

from avatars_hanim.cast.head.skull import CROWN_Y, Head
from avatars_hanim.modelling.curves import bump, circle, spline, xyz
from avatars_hanim.modelling.part import Colour, Part, darker, mix
from avatars_hanim.modelling.shapes import sheet, tube
from character_data.easing import ramp
from character_data.rotations import Floats, normalised

# Round from the front, and how high the hair begins there: brow, temple, sideburn, ear, nape.
HAIRLINE = np.array(
    [
        (0, 36),
        (16, 36),
        (32, 35),
        (46, 31),
        (58, 20),
        (68, 4),
        (77, -8),
        (83, -7),
        (90, 5),
        (102, 4),
        (114, -14),
        (132, -28),
        (156, -35),
        (180, -37),
    ]
)
TAPERED = (0.45, 0.9, 1.0, 1.0, 0.8, 0.0)
BLUNT = (0.4, 0.8, 1.0, 1.05, 1.05, 1.05, 0.1)
GATHERED = (0.7, 1.0, 1.0, 0.85, 0.6, 0.35)
_SKULL_RADIUS = 0.112


def hairline() -> tuple[Floats, Floats]:
    whole = np.vstack([HAIRLINE, HAIRLINE[-2:0:-1] * (-1, 1)])
    angles, edge = np.radians(whole).T
    return angles, edge


def scalp_cap(head: Head, colour: Colour, lift: float = 0.006) -> Part:
    angles, edge = hairline()
    share = np.array([0.0, 0.03, 0.16, 0.32, 0.48, 0.65, 0.82, 1.0])[:, None]
    elevation = edge + (np.pi / 2 - edge) * share
    grid = head.scalp(angles, elevation, np.where(share > 0, lift, -0.001))
    return sheet(grid, colour, grid, closed=True)


def directions(angles: Floats, elevations: Floats) -> Floats:
    level = np.cos(elevations)
    return xyz(np.sin(angles) * level, np.sin(elevations), np.cos(angles) * level)


def _bearings(ways: Floats) -> tuple[Floats, Floats]:
    x, y, z = np.moveaxis(normalised(ways), -1, 0)
    return np.arctan2(x, z), np.arcsin(y)


def _course(controls: ArrayLike, steps: int) -> tuple[Floats, Floats]:
    """Directions and lifts in metres, along a curve through rows of (round, up, lift in mm)."""
    angle, elevation, lift = np.asarray(controls, dtype=float).T
    ways = spline(directions(np.radians(angle), np.radians(elevation)), steps)
    return normalised(ways), spline(lift, steps) / 1e3


def _sheen(colour: Colour, path: Floats, crest: Floats) -> Floats:
    """Darker at the root and in the partings, with a shine along the crest."""
    share = np.linspace(0.0, 1.0, len(path))[:, None]
    # Neighbouring locks differ a little, by a number that each one's own place gives it.
    own = 0.07 * np.sin(path[-1] @ (310.0, 170.0, 230.0))
    shade = own + 0.3 * ramp(crest, 0.9, -0.3) + 0.1 * ramp(share, 0.25, 0.0)
    shine = 0.12 * bump(share, 0.42, 0.2) * ramp(crest, 0.0, 1.0)
    return mix(darker(colour, shade), 0xFFE9D0, shine)


def strand(path: Floats, radii: Floats, colour: Colour, flat: float, up: ArrayLike) -> Part:
    return tube(path, radii, _sheen(colour, path, np.cos(circle(6))), 6, flat, up)


def lock(
    head: Head, colour: Colour, controls: ArrayLike, width: float, shape: ArrayLike = TAPERED
) -> Part:
    """A ridge that lies on the skull, with its edges down on the skin."""
    ways, lift = _course(controls, 9)
    swell = spline(shape, len(ways))[:, None]
    aside = normalised(np.cross(np.gradient(ways, axis=0), ways))
    across = np.array([-1.0, -0.66, 0.0, 0.66, 1.0]) * swell * width / _SKULL_RADIUS
    crest = np.array([0.0, 0.76, 1.0, 0.76, 0.0])
    height = (lift[:, None] + 0.26 * width * swell) * crest + 0.0012
    height[0] = 0.001
    grid = head.scalp(*_bearings(ways[:, None] + aside[:, None] * across[..., None]), height)
    return sheet(grid, _sheen(colour, grid[:, 2], crest**2), grid)


def tress(
    head: Head, colour: Colour, controls: ArrayLike, width: float, shape: ArrayLike = TAPERED
) -> Part:
    """A lock that falls free below the temples."""
    ways, lift = _course(controls, 11)
    angle, elevation = _bearings(ways)
    lift[0] -= 0.005  # the open root is buried
    drop = np.minimum(elevation - 0.15, 0.0) * CROWN_Y
    path = head.scalp(angle, np.maximum(elevation, 0.15), lift) + xyz(0.0, drop, 0.0)
    outward = normalised(path * xyz(1.0, path[:, 1] > 0, 1.0))
    return strand(path, width * spline(shape, len(path)), colour, 0.36, outward)
