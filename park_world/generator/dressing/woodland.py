"""Which ground is wood and which is meadow, and the character of each wood."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world.curves import Xz
from park_world.fields import Grid, distances, noise, square
from park_world.generator.scheme import BIRCHES, CHERRIES, MAPLES, OAKS, PINES, Scheme
from park_world.things import Plant

_WOOD_M = 190.0  # from the middle of one wood to the next
_CELL_M = 6.0
_LOWLAND = (OAKS, BIRCHES, MAPLES, OAKS, CHERRIES, BIRCHES, MAPLES, PINES)
_UPLAND = (PINES, PINES, BIRCHES, PINES, MAPLES, OAKS)


@dataclass(frozen=True, eq=False)
class Woodland:
    cover: Grid  # from 0 in a meadow to 1 in a wood
    characters: NDArray[np.intp]  # at each node of `cover`, the number of its mixture
    mixtures: tuple[tuple[Plant, ...], ...]

    def character(self, xz: Floats) -> NDArray[np.intp]:
        nodes = np.rint((xz - self.cover.corner) / self.cover.cell_m).astype(np.intp)
        columns, rows = np.clip(nodes, 0, len(self.characters) - 1).T
        return np.asarray(self.characters[rows, columns])

    def commonest(self, xz: Xz) -> Plant:
        return self.mixtures[self.character(np.array([xz])).item()][0]


def woodland(scheme: Scheme, rng: np.random.Generator) -> Woodland:
    ground, side_m = scheme.natural, scheme.natural.side_m
    x, z = square(np.zeros((min(round(side_m / _CELL_M), 320) + 1,) * 2), side_m).nodes()
    heights_m, scale = ground.at(x, z), min(1.0, side_m / 900)
    massing = noise(rng, x, z, 115 * scale) + 0.45 * noise(rng, x, z, 52 * scale)
    massing += 0.18 * noise(rng, x, z, 20)
    # A belt of trees hides the edge of the world.
    massing += 2.5 * ramp(side_m / 2 - np.maximum(np.abs(x), np.abs(z)), 75 * scale, 15 * scale)
    # Trees count most where riders pass.
    cell_m, ridden = x[0, 1] - x[0, 0], np.zeros(x.shape, dtype=bool)
    for line in scheme.lines:
        columns, rows = np.rint((line.points + side_m / 2) / cell_m).astype(np.intp).T
        ridden[rows, columns] = True
    massing += 0.22 * ramp(distances(ridden, 16) * cell_m, 90, 30)
    cover = ramp(massing, 0.02, 0.22)

    ragged_x, ragged_z = (axis + 12 * noise(rng, x, z, 30) for axis in (x, z))
    count = max(round(side_m / _WOOD_M), 3)
    steps = np.mgrid[:count, :count].reshape(2, -1).T
    centres = (steps + rng.uniform(0.15, 0.85, steps.shape)) * side_m / count - side_m / 2
    high_m = max(float(np.quantile(heights_m, 0.62)), 8.0)
    mixtures: list[tuple[Plant, ...]] = []
    characters, nearest = np.zeros(x.shape, dtype=np.intp), np.full(x.shape, math.inf)
    for number, (centre_x, centre_z) in enumerate(rng.permutation(centres).tolist()):
        choices = _UPLAND if ground.at(centre_x, centre_z) > high_m else _LOWLAND
        mixtures.append(choices[number % len(choices)])
        squares = (ragged_x - centre_x) ** 2 + (ragged_z - centre_z) ** 2
        characters[squares < nearest], nearest = number, np.minimum(squares, nearest)
    for wood in scheme.woods:
        beyond_m = np.hypot(ragged_x - wood.centre[0], ragged_z - wood.centre[1]) - wood.radius_m
        cover += ramp(beyond_m, 6, -6) * (bool(wood.kinds) - cover)
        if wood.kinds:
            characters[beyond_m < 12] = len(mixtures)
            mixtures.append(wood.kinds)
    return Woodland(square(cover, side_m), characters, tuple(mixtures))
