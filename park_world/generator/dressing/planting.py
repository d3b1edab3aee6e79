"""Where the trees, shrubs and flowers grow."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world.fields import patches
from park_world.generator.dressing.grounds import Grounds
from park_world.generator.dressing.woodland import Woodland
from park_world.generator.scheme import Avenue, Drift, Scheme, from_segment_m, local, outside_m
from park_world.things import SHRUBS, Plant

Bed = tuple[Plant, Floats, Floats | float]  # a kind, its (plants, 2) points, and their sizes

MOST_TREES, MOST_FLOWERS = 22_000, 70_000
_TREE_SPACING_M = 7.0
_FLOWERS = (Plant.POPPY, Plant.DAISY, Plant.LUPIN, Plant.BUTTERCUP)
_WATERSIDE = (Plant.WILLOW, Plant.POPLAR, Plant.WILLOW, Plant.CHERRY)
_PARKLAND = (Plant.OAK, Plant.OAK, Plant.MAPLE, Plant.OAK, Plant.CHERRY, Plant.BIRCH)


def plant(
    grounds: Grounds, woods: Woodland, scheme: Scheme, rng: np.random.Generator
) -> dict[Plant, Floats]:
    beds = [
        *_avenues(grounds, scheme.avenues),
        *_drifts(grounds, scheme.drifts, rng),
        *_trees(grounds, woods, rng),
        *_shrubs(grounds, woods, rng),
        *_flowers(grounds, woods, scheme.drifts, rng),
        *_water_plants(grounds, rng),
    ]
    plants = {kind: np.zeros((0, 4)) for kind in Plant}
    for kind, xz, size in beds:
        headings, sizes = rng.uniform(0, math.tau, len(xz)), size * rng.uniform(0.88, 1.12, len(xz))
        plants[kind] = np.concatenate([plants[kind], np.column_stack([xz, headings, sizes])])
    return plants


def _chosen(chances: Floats, rng: np.random.Generator) -> np.typing.NDArray[np.bool_]:
    return rng.random(len(chances)) < chances


def _avenues(grounds: Grounds, avenues: Sequence[Avenue]) -> Iterator[Bed]:
    for avenue in avenues:
        middle, left, half_width_m = grounds.along(avenue)
        for x, z in middle[::3].tolist():
            grounds.keep_open((x, z), (x, z), half_width_m + 7.5)
        if avenue.kind is not None:
            out = left[::5] * (half_width_m + (3.0 if avenue.kind is Plant.POPLAR else 5.2))
            xz = np.concatenate([middle[::5] + out, middle[::5] - out])
            for site in (site for site in grounds.works.sites if site.plan.shared):
                # A gap in the row shows the obelisk.
                across_m, ahead_m = local(site, xz).T
                xz = xz[(np.abs(across_m) > 10) | (np.abs(ahead_m - 15) > 15)]
            yield avenue.kind, xz[grounds.is_free(xz, 2.4, 1.0)], 1.05


def _drifts(grounds: Grounds, drifts: Sequence[Drift], rng: np.random.Generator) -> Iterator[Bed]:
    for drift in drifts:
        are_shrubs = drift.kinds[0] in SHRUBS
        xz = grounds.built.window(drift.start, drift.end, drift.radius_m + 3)[1].reshape(-1, 2)
        xz = np.repeat(xz, 1 if are_shrubs else 3, axis=0)
        xz = xz + rng.uniform(-0.5, 0.5, xz.shape) * grounds.built.cell_m
        beyond_m = from_segment_m(xz[:, 0], xz[:, 1], drift.start, drift.end)[0] - drift.radius_m
        kept = beyond_m < 0.35 * drift.radius_m * patches(rng, xz, 7)
        xz = xz[
            kept & (grounds.is_free(xz, 1.9, 1.2) if are_shrubs else grounds.is_free(xz, 0.6, 0.2))
        ]
        yield from _mixed(drift.kinds, xz, np.ones(len(xz)), (1.5 * patches(rng, xz, 14)) % 1.0)


def _trees(grounds: Grounds, woods: Woodland, rng: np.random.Generator) -> Iterator[Bed]:
    xz = grounds.scatter(_TREE_SPACING_M, rng)
    xz = xz[grounds.is_free(xz, 3.3, 2.5) & (grounds.views.at(*xz.T) > 0)]
    cover, off_path_m = woods.cover.at(*xz.T), grounds.land.off_path_m.at(*xz.T)
    cover = np.maximum(cover, _backdrops(grounds, xz))
    # Deep in a wood, where nobody rides, fewer and larger trees look the same.
    deep = ramp(off_path_m, 22, 46) * ramp(cover, 0.8, 1.0)
    near_chances, deep_chances = 0.92 * cover * (1 - deep), 0.62 * deep
    share = min(1.0, 0.65 * MOST_TREES / (near_chances.sum() + 1))
    spare = MOST_TREES - 1500 - share * near_chances.sum()
    wild = _chosen(
        share * near_chances + deep_chances * min(1, spare / (deep_chances.sum() + 1)), rng
    )
    sizes = (0.85 + 0.32 * cover + 0.2 * deep) * (1 + 0.25 * patches(rng, xz, 17))
    character, picks = woods.character(xz), rng.random(len(xz))
    for number, mixture in enumerate(woods.mixtures):
        here = (wild & (character == number)).nonzero()[0]
        yield from _mixed(mixture, xz[here], sizes[here], picks[here])
    # In the open: clumps of one kind, lone specimens, and willows by the water.
    clumps = 0.01 + 0.5 * ramp(patches(rng, xz, 24), 0.58, 0.78)
    by_water = (grounds.inland.at(*xz.T) < 11) & (patches(rng, xz, 30) > 0.25) & (off_path_m > 6)
    chances = (1 - cover) * np.where(by_water, 0.45, clumps)
    lone = ~wild & _chosen(chances * min(1, 1500 / (chances.sum() + 1)), rng)
    picks = (2.5 * patches(rng, xz, 110)) % 1.0
    here = lone & ~by_water
    yield from _mixed(_PARKLAND, xz[here], 1.4 * sizes[here], picks[here])
    here = lone & by_water
    yield from _mixed(_WATERSIDE, xz[here], 1.2 * sizes[here], picks[here])


def _backdrops(grounds: Grounds, xz: Floats) -> Floats:
    """How thickly trees stand at these points to frame a site, behind it and at its sides."""
    cover, near = np.zeros(len(xz)), (grounds.built.at(*xz.T) < 15).nonzero()[0]
    for site in grounds.works.sites:
        if site.plan.setting in ("meadow", "wood") and not site.plan.shared:
            behind = ramp(local(site, xz[near])[:, 1] / site.plan.clearing_m[1], 0.0, -0.8)
            thick = 0.75 if site.is_place or site.plan.setting == "wood" else 0.4
            framed = thick * behind * (outside_m(site, xz[near]) < 15)
            cover[near] = np.maximum(cover[near], framed)
    return cover


def _mixed(kinds: Sequence[Plant], xz: Floats, sizes: Floats, picks: Floats) -> Iterator[Bed]:
    """`picks` run from 0 to 1."""
    numbers = np.minimum(picks * len(kinds), len(kinds) - 1).astype(np.intp)
    for number, kind in enumerate(kinds):
        yield kind, xz[numbers == number], sizes[numbers == number]


def _shrubs(grounds: Grounds, woods: Woodland, rng: np.random.Generator) -> Iterator[Bed]:
    """At the edges of woods, in thickets by the paths, and as a frame round each site."""
    xz = grounds.scatter(3.0, rng, within_m=36)
    xz = xz[grounds.is_free(xz, 2.0, 1.2)]
    cover, near = woods.cover.at(*xz.T), ramp(grounds.land.off_path_m.at(*xz.T), 20, 5)
    thickets = ramp(patches(rng, xz, 11), 0.25, 0.6)
    chances = thickets * (2.0 * cover * (1 - cover) + near * (0.4 + 0.4 * cover))
    framing = (grounds.built.at(*xz.T) < 4.0).nonzero()[0]
    for site in grounds.works.sites:
        framed = framing[outside_m(site, xz[framing]) < 4.0]
        chances[framed] = 0.15 + 0.6 * thickets[framed]
    chances *= ramp(grounds.views.at(*xz.T), -6, -2)
    xz = xz[_chosen(chances * min(1, 6000 / (chances.sum() + 1)), rng)]
    picks = 0.5 + 0.5 * patches(rng, xz, 28) + rng.normal(0, 0.1, len(xz))
    kinds = (Plant.BUSH,) * 3 + (Plant.AZALEA,) * 2
    yield from _mixed(kinds, xz, rng.uniform(0.75, 1.3, len(xz)), picks.clip(0, 1))


def _flowers(
    grounds: Grounds, woods: Woodland, planted: Sequence[Drift], rng: np.random.Generator
) -> Iterator[Bed]:
    """In drifts of one kind, and mostly where riders pass."""
    xz = grounds.scatter(1.25, rng, within_m=30)
    drifts = patches(rng, xz, 13) + 0.55 * patches(rng, xz, 60)
    xz, drifts = xz[drifts > 0.1], drifts[drifts > 0.1]
    chances = ramp(drifts, 0.1, 0.45) * ramp(grounds.land.off_path_m.at(*xz.T), 32, 8)
    chances *= grounds.is_free(xz, 0.7, 0.2) * (1 - 0.7 * woods.cover.at(*xz.T))
    for drift in planted:
        chances *= (
            from_segment_m(xz[:, 0], xz[:, 1], drift.start, drift.end)[0] > drift.radius_m + 2
        )
    xz = xz[_chosen(chances * min(1, MOST_FLOWERS / (chances.sum() + 1)), rng)]
    picks = (1.1 * patches(rng, xz, 55) + rng.normal(0, 0.04, len(xz))) % 1.0
    yield from _mixed(_FLOWERS, xz, rng.uniform(0.9, 1.2, len(xz)), picks)


def _water_plants(grounds: Grounds, rng: np.random.Generator) -> Iterator[Bed]:
    xz = grounds.scatter(1.7, rng, within_m=44)
    xz = xz[np.abs(grounds.land.heights.at(*xz.T) + 0.45) < 0.75]
    xz = xz[(grounds.built.at(*xz.T) > 0.5) & (grounds.land.off_path_m.at(*xz.T) > 1.5)]
    inland_m = grounds.inland.at(*xz.T)
    for kind, least_m, most_m, chance in (
        (Plant.REEDS, -2.6, 1.2, 0.8),
        (Plant.LILY, -8, -2.6, 0.4),
    ):
        chances = chance * ramp(patches(rng, xz, 15), 0.0, 0.35)
        chances *= (inland_m > least_m) & (inland_m < most_m)
        yield kind, xz[_chosen(chances * min(1, 3000 / (chances.sum() + 1)), rng)], 1.0
