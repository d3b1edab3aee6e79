"""Where someone on foot can stand and go, asked of many points at once."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats
from park_world.curves import Xz
from park_world.land import EDGE_MARGIN_M, WATER_LEVEL_M
from park_world.park import Park
from park_world.plans.plan import BODY_HEIGHT_M, STEP_M
from park_world.solids.doors import Door
from park_world.things import PARK_LOCALE, Xyz, as_xyz

BODY_RADIUS_M = 0.3
SAMPLE_M = 0.25
UP = np.array([0.0, 1.0, 0.0])
_BODY = np.outer((0.61, 1.05, 1.49), UP)[:, None]  # balls that fill it from a step up to the crown
_RECESS_M, _DRY_M = 1.0, 0.08
_STEEPEST = 0.5  # rise over run of a floor that a straight line is expected to follow
_HIGHEST_GUESS_M = 1.2  # any more, and the line would be taken to be on the storey above


class Location(NamedTuple):
    locale: str
    position: Xyz

    @property
    def xz(self) -> Xz:
        return self.position[0], self.position[2]


def room_m(park: Park, locale: str, points: Floats) -> tuple[Floats, Floats]:
    """For `(n, 3)`: the height of what is underfoot, and how wide a body could stand there."""
    here, feet = park.locales[locale], points.copy()
    feet[:, 1] = here.ground_m(points)
    fit = here.ceiling_m(feet) >= feet[:, 1] + BODY_HEIGHT_M
    if locale == PARK_LOCALE:
        fit &= feet[:, 1] > WATER_LEVEL_M + _DRY_M
        fit &= np.abs(feet[:, ::2]).max(axis=1) < park.land.heights.side_m / 2 - EDGE_MARGIN_M
    else:
        fit &= here.on_floor(points)
    return feet[:, 1], np.where(fit, here.clearance_m(feet + _BODY).min(axis=0), -1.0)


def in_recess(park: Park, locale: str, points: Floats) -> NDArray[np.bool_]:
    """Whether `(n, 3)` points lie just behind a door, and so are really somewhere else."""
    behind = np.zeros(len(points), dtype=bool)
    for door in _doors_near(park, locale, points):
        behind |= _behind(door, points)
    return behind


class Survey(NamedTuple):
    """Of lines, in the coordinates of the locale that they start in."""

    heights_m: Floats  # (lines, samples)
    free: NDArray[np.bool_]  # (lines, samples): whether a body gets that far
    doors: dict[Door, NDArray[np.bool_]]  # which samples lie beyond each


def survey(park: Park, locale: str, lines: Floats, radius_m: float = BODY_RADIUS_M) -> Survey:
    """Walk `(lines, samples, 3)`, also through doors. Only each first height need be right."""
    strides_m = np.linalg.norm(np.diff(lines[..., ::2], axis=1, prepend=lines[:, :1, ::2]), axis=2)
    along_m = strides_m.cumsum(axis=1)
    guesses = lines + np.minimum(_STEEPEST * along_m, _HIGHEST_GUESS_M)[..., None] * UP
    heights_m, widths_m = (
        each.reshape(along_m.shape) for each in room_m(park, locale, guesses.reshape(-1, 3))
    )
    doors = {}
    for door in _doors_near(park, locale, lines.reshape(-1, 3)):
        entering = _behind(door, lines) & (door.spot.inward(lines[:, :1])[..., 2] >= 0)
        if (beyond := np.logical_or.accumulate(entering, axis=1)).any():
            doors[door] = beyond
            heights_m[beyond], widths_m[beyond] = room_m(
                park, door.to, door.through(guesses[beyond])
            )
            heights_m[beyond] += door.spot.position[1] - door.exit.position[1]
    # Whoever starts against a wall may leave it.
    fit = widths_m >= np.minimum(radius_m, np.maximum(widths_m[:, :1], 0.0) + along_m / 8) - 1e-3
    fit[:, 1:] &= np.abs(np.diff(heights_m, axis=1)) <= STEP_M
    return Survey(heights_m, np.logical_and.accumulate(fit, axis=1), doors)


def straight(park: Park, locale: str, start: Floats, end: Floats, radius_m: float) -> bool:
    """Whether a body can go straight from one to the other, through no door."""
    line = np.linspace(start, end, math.ceil(math.dist(start, end) / SAMPLE_M) + 2)
    found = survey(park, locale, line[None], radius_m)
    level = abs(found.heights_m[0, -1] - end[1]) < STEP_M
    return bool(found.free[0, -1] and level and not found.doors)


def footing_near(
    park: Park, near: Location, within_m: float, radius_m: float = BODY_RADIUS_M + 0.1
) -> Location | None:
    """The nearest point with room to stand: on the floor at that height, or else the lowest."""
    numbers = np.arange(200)
    out_m, turns_rad = within_m * numbers / len(numbers), numbers * math.pi * (3 - math.sqrt(5))
    points = np.column_stack([out_m * np.sin(turns_rad), 0 * out_m, out_m * np.cos(turns_rad)])
    points += near.position
    here = park.locales[near.locale]
    for row in np.flatnonzero(~here.on_floor(points)).tolist():
        points[row] = here.lowest_footing(tuple(points[row, ::2]))
    points[:, 1], widths_m = room_m(park, near.locale, points)
    fit = (widths_m >= radius_m) & ~in_recess(park, near.locale, points)
    return Location(near.locale, as_xyz(points[fit.argmax()])) if fit.any() else None


def back_through(door: Door, points: Floats) -> Floats:
    """Where `(..., 3)` points beyond a door seem to be, to whoever looks into it."""
    return door.spot.outward(door.exit.inward(points) * (-1, 1, -1))


def door_towards(park: Park, start: Location, end: Location) -> Door | None:
    """Of those that lead straight into the other's locale, the one on the shortest way."""
    return min(
        (door for door in park.locales[start.locale].doors if door.to == end.locale),
        key=lambda door: (
            math.dist(start.position, door.spot.position)
            + math.dist(door.exit.position, end.position)
        ),
        default=None,
    )


def _doors_near(park: Park, locale: str, points: Floats) -> list[Door]:
    reach_m = float(np.linalg.norm(points - points[0], axis=1).max())
    return park.locales[locale].doors_near(points[0], reach_m)


def _behind(door: Door, points: Floats) -> NDArray[np.bool_]:
    x, y, z = np.moveaxis(door.spot.inward(points), -1, 0)
    within = (np.abs(x) < door.width_m / 2) & (np.abs(y) < door.height_m)
    return np.asarray(within & (z < 0) & (z > -_RECESS_M))
