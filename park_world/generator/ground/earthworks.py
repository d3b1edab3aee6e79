"""Digs and fills: level beds for paths and clearings, and banks that ease into the land."""

import math
from dataclasses import dataclass, replace

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world.brief import BriefError
from park_world.fields import Grid, blurred, distances, resized
from park_world.generator.scheme import STEP_M, Scheme, outside_m
from park_world.generator.ways.profile import Grader, Profile, runs, shoulder_m
from park_world.generator.ways.web import Indices, Mask, Web
from park_world.land import Bridge, Land
from park_world.paths import Path, PathNetwork
from park_world.sites import Site
from park_world.things import Spot

STEEPEST = 0.078  # as measured on the finished ground
FAR_FROM_PATHS_M = 48.0  # where `Land.off_path_m` stops counting
_VERGE_M, _FAR_M = 7.0, 1e3
_TRIES = 16
_LANES = (-0.8, -0.4, 0.0, 0.4, 0.8)  # shares of the half width
_BANK_M, _VALLEY_M = 9.0, 34.0  # over which a small change of height fades, and a large one


@dataclass(frozen=True, eq=False)
class Works:
    land: Land
    sites: tuple[Site, ...]  # at their heights
    web: Web
    profile: Profile


class _Stamp:
    """The nodes of a grid round each point of a web, as `(points, nodes)`."""

    def __init__(self, grid: Grid, web: Web, reach_m: float) -> None:
        count, reach = len(grid.values), math.ceil(reach_m / grid.cell_m)
        middles = np.rint((web.xz - grid.corner) / grid.cell_m).astype(np.intp)
        rows, columns = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
        columns = np.clip(middles[:, :1] + columns, 0, count - 1)
        rows = np.clip(middles[:, 1:] + rows, 0, count - 1)
        x = grid.corner[0] + columns * grid.cell_m - web.xz[:, :1]
        z = grid.corner[1] + rows * grid.cell_m - web.xz[:, 1:]
        self.nodes: Indices = rows * count + columns
        self.along_m = x * web.forward[:, :1] + z * web.forward[:, 1:]
        self.squares = x * x + z * z
        # Each point stands for a piece of line, except beyond the end of a stretch.
        back_m, on_m = np.full((2, len(web.xz), 1), STEP_M / 2)
        back_m[[part.start for part in web.slices]] = 0
        on_m[[part.stop - 1 for part in web.slices]] = 0
        within_m = np.clip(self.along_m, -back_m, on_m)
        from_line = np.maximum(self.squares - 2 * self.along_m * within_m + within_m**2, 0)
        self.off_path_m = np.sqrt(from_line) - web.half_width_m[:, None]


def build(scheme: Scheme, web: Web, is_draft: bool = False) -> Works:
    """Unless it is a draft, it eases the grades and tries again wherever a lane is too steep."""
    natural, grader, easing = scheme.natural, Grader(scheme, web), np.ones(len(web.xz))
    bed_m = web.half_width_m.max() + shoulder_m(natural)
    narrow, stamp = _Stamp(natural, web, bed_m + 1), _Stamp(natural, web, bed_m + _VERGE_M)
    for _ in range(_TRIES):
        levels = grader.profile(easing)
        beds_m = _beds_m(scheme, web, levels, narrow, 0.0)[0]
        if is_draft or not (steep := _steep(replace(natural, values=beds_m), web, levels)).any():
            break
        easing = easing * (1 - 0.25 * ramp(web.from_m(web.xz[steep]), 12, 5))
    else:
        name, (x, z) = web.stretches[web.owner[steep][0]].line.name, web.xz[steep][0]
        raise BriefError(f'path "{name}" cannot be graded to 8% near ({x:.0f}, {z:.0f})')
    heights_m = _banked(natural, beds_m, *_beds_m(scheme, web, levels, stamp, _VERGE_M))
    under = (
        levels.spanned[:, None]
        & (stamp.off_path_m < shoulder_m(natural))
        & np.isnan(beds_m.flat[stamp.nodes])
    )
    soffits_m = np.broadcast_to(levels.heights_m[:, None] - 0.5, under.shape)
    np.minimum.at(heights_m.reshape(-1), stamp.nodes[under], soffits_m[under])

    points = np.insert(web.xz, 1, levels.heights_m, axis=1)
    paths = [
        Path(points[part], stretch.line.half_width_m, stretch.ends)
        for stretch, part in zip(web.stretches, web.slices, strict=True)
    ]
    decks = list(runs(web, levels.spanned))
    bridges = [Bridge(points[run], float(web.half_width_m[run.start]) + 0.3) for run in decks]
    off_path = _off_path(natural, stamp, _on_ground(web, levels))
    land = Land(
        replace(natural, values=heights_m), off_path, PathNetwork(tuple(paths)), (*bridges,)
    )
    sites = [
        replace(site, spot=Spot((site.spot.xz[0], level_m, site.spot.xz[1]), site.spot.heading_rad))
        for site, level_m in zip(scheme.sites, levels.levels_m.tolist(), strict=True)
    ]
    return Works(land, tuple(sites), web, levels)


def _on_ground(web: Web, levels: Profile) -> Mask:
    """The ends of a bridge rest on it too."""
    resting = ~levels.spanned
    resting[[end for run in runs(web, levels.spanned) for end in (run.start, run.stop - 1)]] = True
    return resting


def _beds_m(
    scheme: Scheme, web: Web, levels: Profile, stamp: _Stamp, verge_m: float
) -> tuple[Floats, Floats]:
    """The heights of paths and clearings, carried out across a verge, and NaN beyond it.

    And how far each node is from the nearest that one of them rests on.
    """
    natural, resting = scheme.natural, _on_ground(web, levels)
    shape, margin_m = natural.values.shape, shoulder_m(natural)
    slopes = np.concatenate(
        [np.gradient(levels.heights_m[at]) / math.dist(*web.xz[at][:2]) for at in web.slices]
    )
    near = resting[:, None] & (stamp.off_path_m < margin_m + verge_m)
    near &= ~levels.spanned[:, None] | (np.abs(stamp.along_m) < margin_m)
    nodes, points = stamp.nodes[near], near.nonzero()[0]
    heights_m = levels.heights_m[points] + slopes[points] * stamp.along_m[near]
    weights = np.exp(-stamp.squares[near] / (2 * (1.5 + verge_m / 4) ** 2))
    total = np.bincount(nodes, weights, math.prod(shape))
    beds_m: Floats = np.bincount(nodes, weights * heights_m, len(total)) / np.where(
        total, total, np.nan
    )
    away_m: Floats = np.full(len(total), _FAR_M)
    np.minimum.at(away_m, nodes, np.maximum(stamp.off_path_m[near] - margin_m, 0))
    beds_m, away_m = beds_m.reshape(shape), away_m.reshape(shape)
    for site, level_m in zip(scheme.sites, levels.levels_m, strict=True):
        reach_m = math.hypot(*site.plan.clearing_m) + margin_m + verge_m
        window, xz = natural.window(site.spot.xz, site.spot.xz, reach_m)
        beyond_m = outside_m(site, xz) - margin_m
        share = away_m[window] / (away_m[window] + np.maximum(beyond_m, 0) + 1e-9)
        mixed_m = np.nan_to_num(beds_m[window] + share * (level_m - beds_m[window]), nan=level_m)
        mixed_m[beyond_m < 0] = level_m
        beds_m[window] = np.where(beyond_m < verge_m, mixed_m, beds_m[window])
        away_m[window] = np.minimum(away_m[window], np.where(beyond_m < verge_m, beyond_m, _FAR_M))
        away_m[window] = np.maximum(away_m[window], 0)
    return beds_m, away_m


def _steep(ground: Grid, web: Web, levels: Profile) -> Mask:
    """The points after which some lane is too steep."""
    one = (web.owner[:-1] == web.owner[1:]).nonzero()[0]
    across = web.forward[:, ::-1] * (1, -1) * web.half_width_m[:, None]
    lanes = web.xz + np.multiply.outer(_LANES, across)
    samples = np.linspace(lanes[:, one], lanes[:, one + 1], 5)
    decks_m = np.where(levels.spanned, levels.heights_m, np.nan)
    decks_m = np.linspace(decks_m[one], decks_m[one + 1], 5)[:, None]
    rises_m = np.abs(np.diff(np.fmax(ground.at(samples[..., 0], samples[..., 1]), decks_m), axis=0))
    runs_m = np.linalg.norm(np.diff(samples, axis=0), axis=-1)
    steep = np.zeros(len(web.xz), dtype=bool)
    steep[one] = (rises_m > STEEPEST * runs_m + 1e-6).any(axis=(0, 1))
    return steep


def _banked(natural: Grid, beds_m: Floats, verges_m: Floats, away_m: Floats) -> Floats:
    """Spreads what was dug and filled into the land around, and leaves the water where it was."""
    cell_m, ground_m, bed = natural.cell_m, natural.values, ~np.isnan(beds_m)
    held = bed | ((ground_m < 0) & (away_m > 3))
    change_m = np.where(bed, beds_m - ground_m, 0.0)
    large_m = change_m - np.clip(change_m, -0.6, 0.6)
    spread_m = _spread(large_m, held, _VALLEY_M / cell_m)
    spread_m += _spread(change_m - large_m, held, _BANK_M / cell_m)
    heights_m = np.maximum(ground_m + spread_m, np.minimum(ground_m, 0.5))
    heights_m += ramp(away_m, _VERGE_M, 3) * (blurred(heights_m, 1.0) - heights_m)
    # The verge rounds the foot of a cutting and the shoulder of an embankment.
    share = ramp(away_m, np.where(ground_m > 0, _VERGE_M, 2.5), -1.0)
    return np.where(bed, beds_m, heights_m + share * np.nan_to_num(verges_m - heights_m))


def _spread(values: Floats, held: Mask, reach: float) -> Floats:
    """A membrane through the held values that sags to nothing in `reach` cells, coarse to fine."""
    cells = len(values) - 1
    if cells % 2 == 0 and reach > 1.5:
        weights = blurred(held.astype(np.float32), 0.6)[::2, ::2]
        coarse = blurred((values * held).astype(np.float32), 0.6)[::2, ::2] / (weights + 1e-6)
        field = resized(_spread(coarse, weights > 0.3, reach / 2), cells)
    else:
        field = np.zeros_like(values)
    fixed, give = (values * held).astype(np.float32), ~held / np.float32(4 + 1 / reach**2)
    padded = np.pad(field.astype(np.float32), 1, "edge")
    for _ in range(14):
        around = padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
        padded[1:-1, 1:-1] = fixed + give * around
    return padded[1:-1, 1:-1].astype(np.float64)


def _off_path(grid: Grid, stamp: _Stamp, resting: Mask) -> Grid:
    """Exact near the paths, and to the nearest node further off."""
    near_m: Floats = np.full(grid.values.size, np.inf)
    np.minimum.at(near_m, stamp.nodes[resting], stamp.off_path_m[resting])
    near_m = near_m.reshape(grid.values.shape)
    exact_m = shoulder_m(grid) + _VERGE_M - grid.cell_m
    far_m = distances(near_m < 0, math.ceil(FAR_FROM_PATHS_M / grid.cell_m) + 1) * grid.cell_m
    far_m = np.clip(far_m - 0.3 * grid.cell_m, exact_m, FAR_FROM_PATHS_M)
    return replace(grid, values=np.where(near_m < exact_m, near_m, far_m))
