"""Wheels, cranks, saddles and the rest of what vehicles have in common."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from avatars_hanim.modelling.curves import circle, spline, xyz
from avatars_hanim.modelling.part import MIRROR, Colour, Part, both_sides, darker
from avatars_hanim.modelling.shapes import cushion, hoop, lathe, loft, rod, tube
from avatars_hanim.vehicles.layout import Gearing, Hold, Pivot, Point
from character_data.rotations import X_AXIS, Floats, from_axis_angle, normalised

STEEL = 0xAEB6BF
RUBBER = 0x2B2B30
LEATHER = 0x8A4B26
CREAM = 0xF2E6C9
_GUM = 0xD9B98A
UPHOLSTERY = 0x33363F
REFLECTOR = 0xE5312B
SIT_HEIGHT = 0.08  # from a seat up to the hip joints
PEDAL_SPREAD = 0.125
GRIP_RADIUS = 0.016
_PEDAL_HALF_THICKNESS = 0.011


def pipe(
    controls: Sequence[ArrayLike], radius: float, colour: Colour, steps: int = 2, sides: int = 8
) -> Part:
    return tube(spline(np.array(controls), steps), radius, colour, sides).polished()


def wheel(
    hub: Point, radius: float, joint: str, steps: int = 36, spokes: int = 16, tyre: float = 0.022
) -> list[Part]:
    return [part.moved(hub).on(joint) for part in _wheel(float(radius), steps, spokes, tyre)]


@lru_cache(maxsize=16)
def _wheel(radius: float, steps: int, spokes: int, tyre: float) -> tuple[Part, ...]:
    """Its spokes are half of the time that a bike takes to make."""
    section = tyre * np.array([(-2.0, -0.5), (-0.9, -1.0), (-0.25, -0.7), (0.0, 0.0)])
    section = np.vstack([section, section[-2::-1] * (1, -1)]) + np.array([radius, 0.0])
    rubber = lathe(section, RUBBER, steps, X_AXIS)
    sidewall = np.linalg.norm(rubber.middles[:, 1:], axis=1) < radius - 1.05 * tyre
    rim = radius - 2.1 * tyre
    parts = [
        rubber.painted(sidewall, _GUM),
        hoop(rim, 0.011, STEEL, steps, 3, wide=1.3).polished(),
        rod((-0.04, 0, 0), (0.04, 0, 0), 0.022, STEEL, 6).polished(),
    ]
    for number, angle in enumerate(circle(spokes)):
        side = 1 if number % 2 else -1
        start = (0.03 * side, 0.02 * np.cos(angle + side), 0.02 * np.sin(angle + side))
        end = (0.0, rim * np.cos(angle), rim * np.sin(angle))
        parts.append(pipe([start, end], 0.0026, STEEL, sides=3))
    return tuple(parts)


def mudguard(hub: Point, radius: float, from_rad: float, to_rad: float, colour: Colour) -> Part:
    """Angles run from straight up towards the front."""
    angles = np.linspace(from_rad, to_rad, 13)[:, None]
    across, out = np.array([(-0.032, -0.004), (-0.02, 0.02), (0.02, 0.02), (0.032, -0.004)]).T
    across, out = np.append(across, 0.0), np.append(out, 0.012)
    taper = np.array([0.3, *[1.0] * 11, 0.3])[:, None]
    rings = xyz(across * taper, (radius + out) * np.cos(angles), (radius + out) * np.sin(angles))
    return loft(rings, colour).moved(hub).polished()


def saddle(hips: Point) -> Part:
    along, width, rise = np.array(
        [
            (-0.135, 0.0, 0.012),
            (-0.125, 0.07, 0.016),
            (-0.085, 0.1, 0.01),
            (-0.03, 0.088, -0.004),
            (0.03, 0.04, -0.006),
            (0.11, 0.024, -0.002),
            (0.13, 0.0, -0.008),
        ]
    ).T[..., None]
    angles = circle(10)
    depth = np.minimum(width, 0.028)
    rings = xyz(width * np.sin(angles), rise - 0.028 + depth * np.cos(angles), along)
    return loft(rings, LEATHER).moved(np.add(hips, (0, 0.008 - SIT_HEIGHT, 0.03)))


def bucket_seat(hips: Floats, recline_rad: float, shell: Colour) -> list[Part]:
    lean = from_axis_angle(X_AXIS, -recline_rad)
    back = [
        cushion((0, 0.2, -0.125), (0.17, 0.27, 0.025), UPHOLSTERY, 0.5),
        cushion((0, 0.2, -0.148), (0.18, 0.28, 0.018), shell, 0.5).polished(),
    ]
    pan = cushion((0, -SIT_HEIGHT - 0.04, 0.03), (0.17, 0.03, 0.15), UPHOLSTERY, 0.5)
    return [part.moved(hips) for part in (pan, *(part.turned(lean) for part in back))]


def fork(crown: Floats, hub: Floats, colour: Colour) -> list[Part]:
    aside = np.array([0.05, 0.0, 0.0])
    return [
        *both_sides([pipe([crown + aside * 0.85, hub + aside], 0.012, colour, sides=6)]),
        rod(crown - aside, crown + aside, 0.016, STEEL, 6).polished(),
    ]


def pennant(foot: Floats) -> list[Part]:
    """Low vehicles fly a flag, to be seen."""
    top = foot + np.array([0.0, 1.1, -0.2])
    cloth = top + np.array([(0, -0.07, 0.01), (0.02, -0.08, -0.1), (-0.02, -0.1, -0.24)])
    flag = tube(cloth, (0.003, 0.002, 0.0), 0xFF7A1A, 4, flat=24.0, up=(0, 1, -0.18))
    return [tube([foot, top], 0.004, CREAM, 4), flag]


def crankset(
    axle: Floats, length: float, ankle_rad: float, bend: Point, mount: str = "frame"
) -> tuple[list[Part], list[Pivot], Hold]:
    """At angle zero the left pedal is forward. `ankle_rad` tips the toes down."""
    parts, pivots = [], [Pivot("crank", mount, axle, Gearing(crank=1.0))]
    parts.append(
        rod(axle - np.array([0.07, 0, 0]), axle + np.array([0.07, 0, 0]), 0.016, STEEL, 6).on(
            "crank"
        )
    )
    places = []
    for joint, side in (("l_pedal", 1), ("r_pedal", -1)):
        spindle = axle + side * np.array([PEDAL_SPREAD, 0.0, length])
        arm = [axle + np.array([0.065 * side, 0, 0]), spindle - np.array([0.05 * side, 0, 0])]
        parts.append(rod(arm[0], arm[1], 0.012, STEEL, 5).polished().on("crank"))
        size = (0.05, _PEDAL_HALF_THICKNESS, 0.04)
        parts.append(cushion(spindle, size, RUBBER, 0.25, 8).on(joint))
        gearing = Gearing(crank=-1.0, rock_rad=-0.17 * side, tilt_rad=ankle_rad)
        pivots.append(Pivot(joint, "crank", spindle, gearing))
        places.append(spindle + np.array([0, _PEDAL_HALF_THICKNESS, 0]))
    return (
        parts,
        pivots,
        Hold("pedal", ("l_pedal", "r_pedal"), (places[0], places[1]), np.eye(3), bend),
    )


def chain_drive(axle: Floats, hub: Floats, joint: str, offset: float = -0.052) -> list[Part]:
    """A chainring on the joint "crank", and a chain on `joint` to a sprocket at `hub`."""
    ring, sprocket, side = 0.088, 0.036, np.array([offset, 0.0, 0.0])
    turning = [hoop(ring - 0.01, 0.011, STEEL, 14, 3, wide=0.4)]
    for angle in circle(5):
        tip = (0, (ring - 0.01) * np.cos(angle), (ring - 0.01) * np.sin(angle))
        turning.append(tube([(0, 0, 0), tip], 0.008, STEEL, 3))
    run = normalised(axle - hub)
    square = np.cross(run, X_AXIS)
    half = np.linspace(0.0, np.pi, 7)[:, None]
    front = axle + ring * (square * np.cos(half) + run * np.sin(half))
    back = hub - sprocket * (square * np.cos(half[::2]) + run * np.sin(half[::2]))
    chain = tube(np.vstack([front, back, front[:1]]), 0.0055, darker(STEEL, 0.7), 3, up=X_AXIS)
    cog = lathe([(0, -0.004), (sprocket, 0), (0, 0.004)], STEEL, 8, X_AXIS).moved(hub)
    return [
        *(part.moved(axle + side).polished().on("crank") for part in turning),
        *(part.moved(side).on(joint) for part in (chain, cog)),
    ]


def grips(left: Floats, along: ArrayLike) -> list[Part]:
    half = normalised(along) * 0.058
    grip = rod(left - half, left + half, GRIP_RADIUS, LEATHER)
    return [grip, grip.mirrored()]


def pair(left: Floats) -> tuple[Floats, Floats]:
    return left, left * MIRROR
