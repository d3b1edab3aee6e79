"""Lamps, benches, fences and arches along the paths; rocks, boats and swans by the water."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world.curves import Xz, resampled
from park_world.fields import patches
from park_world.generator.dressing.grounds import Grounds
from park_world.generator.dressing.woodland import Woodland
from park_world.generator.scheme import Avenue
from park_world.generator.ways.profile import runs
from park_world.land import EDGE_MARGIN_M
from park_world.plans.kit import rectangle
from park_world.things import FENCE_LENGTH_M, Prop, PropKind, heading_to

_LIT_M = 45.0  # from the tour: paths so near are lit all along
_LAMPS_APART_M, _OUTER_LAMPS_APART_M = 24.0, 45.0
_BOUNDARY_SIZE = 1.7
_MOST_BOULDERS = 800


def furnish(
    grounds: Grounds,
    woods: Woodland,
    avenues: Sequence[Avenue],
    tour: Floats,
    rng: np.random.Generator,
) -> tuple[Prop, ...]:
    """Each kind takes its room before the next looks for any."""
    props: list[Prop] = []
    for group in (
        _arches(grounds, avenues),
        _lamps(grounds, tour),
        _benches(grounds, woods),
        _fences(grounds, woods, rng),
        _boulders(grounds, rng),
        _afloat(grounds, rng),
    ):
        for prop in list(group):
            props.append(prop)
            for x1, z1, x2, z2, radius_m in prop.footprint():
                grounds.take((x1, z1), (x2, z2), radius_m + 0.3)
    return (*props, *_boundary(grounds))


def _props(kind: PropKind, xz: Floats, facing: Floats, sizes: Floats | None = None) -> list[Prop]:
    headings = np.arctan2(facing[:, 0], facing[:, 1])
    rows = np.column_stack([xz, headings, np.ones(len(xz)) if sizes is None else sizes]).round(3)
    return [Prop(kind, (x, z), heading_rad, size) for x, z, heading_rad, size in rows.tolist()]


def _verges(grounds: Grounds, out_m: float) -> Iterator[tuple[Floats, Floats]]:
    """On each side in turn: a point so far off every point of the paths, and the way outward."""
    web = grounds.works.web
    for side in (1, -1):
        outward = side * web.forward[:, ::-1] * (1, -1)
        yield web.xz + outward * (web.half_width_m[:, None] + out_m), outward


def _spaced(xz: Floats, apart_m: float, most: int = 10_000) -> list[int]:
    """The first of the points, and each that is far enough from all chosen before it."""
    chosen: list[int] = []
    left = np.arange(len(xz))
    while len(left) and len(chosen) < most:
        chosen.append(int(left[0]))
        left = left[np.linalg.norm(xz[left] - xz[left[0]], axis=1) > apart_m]
    return chosen


def _arches(grounds: Grounds, avenues: Iterable[Avenue]) -> Iterator[Prop]:
    for avenue in (avenue for avenue in avenues if avenue.kind is None):
        middle, left, half_width_m = grounds.along(avenue)
        middle, left, size = middle[::2], left[::2], (half_width_m + 1.0) / 3.0
        free = grounds.is_free(middle + 3 * size * left, 0.6, 0.5)
        free &= grounds.is_free(middle - 3 * size * left, 0.6, 0.5)
        forward = left[free, ::-1] * (-1, 1)
        yield from _props(PropKind.ARBOUR, middle[free], forward, np.full(free.sum(), size))


def _lamps(grounds: Grounds, tour: Floats) -> Iterator[Prop]:
    web, spanned = grounds.works.web, grounds.works.profile.spanned
    is_inner = web.from_m(tour[::5, ::2]) < _LIT_M
    is_marked = web.from_m(web.forks) < 14
    xz, outward = next(_verges(grounds, 1.0))
    # Sites and bridges have lamps of their own, and none may stand in the first view.
    free = grounds.is_free(xz, 0.8, 4.5) & ~spanned & ~web.on_spur
    free &= web.from_m(tour[:1, ::2]) > 12
    order = np.concatenate([(free & is_marked).nonzero()[0], free.nonzero()[0]])
    lamps = order[_spaced(xz[order], _LAMPS_APART_M)]
    always = lamps[is_inner[lamps] | is_marked[lamps]]
    order = np.concatenate([always, lamps])
    lamps = np.union1d(always, order[_spaced(xz[order], _OUTER_LAMPS_APART_M)])
    yield from _props(PropKind.LAMP, xz[lamps], -outward[lamps])


def _benches(grounds: Grounds, woods: Woodland) -> Iterator[Prop]:
    """Each looks across its path at water, or down a meadow."""
    at, web = grounds.land.heights.at, grounds.works.web
    xz, outward = (np.concatenate(sides) for sides in zip(*_verges(grounds, 1.5), strict=True))
    prospect = np.zeros(len(xz))
    for away_m in (20, 40, 70):
        seen = (xz - away_m * outward).T
        prospect += np.clip(at(*xz.T) - at(*seen), -4, 4) + 6 * (at(*seen) < 0)
        prospect -= 5 * woods.cover.at(*seen)
    usable = np.tile(~web.on_spur & ~grounds.works.profile.spanned, 2)
    good = (usable & grounds.is_free(xz, 1.3, 2.5) & (prospect > 3)).nonzero()[0]
    good = good[np.argsort(-prospect[good], kind="stable")]
    chosen = good[_spaced(xz[good], 75)]
    yield from _props(PropKind.BENCH, xz[chosen], -outward[chosen])


def _fences(grounds: Grounds, woods: Woodland, rng: np.random.Generator) -> Iterator[Prop]:
    """Above a drop, and here and there along a meadow."""
    web, at = grounds.works.web, grounds.land.heights.at
    for xz, outward in _verges(grounds, 1.7):
        drop_m = at(*xz.T) - at(*(xz + 9 * outward).T)
        pasture = (patches(rng, xz, 70) > 0.55) & (woods.cover.at(*xz.T) < 0.2) & (drop_m > -0.5)
        free = grounds.is_free(xz, 1.5, 0.4) & ~web.on_spur & ~grounds.works.profile.spanned
        for run in runs(web, free & ((drop_m > 1.7) | pasture)):
            if run.stop - run.start > 8:
                yield from _rails(resampled(xz[run], FENCE_LENGTH_M).tolist())


def _rails(posts: Iterable[Xz]) -> Iterator[Prop]:
    for start, end in pairwise(posts):
        middle = (round((start[0] + end[0]) / 2, 3), round((start[1] + end[1]) / 2, 3))
        size = round(math.dist(start, end) / FENCE_LENGTH_M, 3)
        yield Prop(PropKind.FENCE, middle, round(heading_to(start, end) - math.pi / 2, 3), size)


def _boundary(grounds: Grounds) -> Iterator[Prop]:
    half_m = grounds.land.heights.side_m / 2 - EDGE_MARGIN_M
    for side in pairwise(rectangle((-half_m, -half_m), (half_m, half_m))):
        posts = resampled(np.array(side), _BOUNDARY_SIZE * FENCE_LENGTH_M).tolist()
        yield from (rail for rail in _rails(posts) if grounds.land.heights.at(*rail.xz) > 0)


def _boulders(grounds: Grounds, rng: np.random.Generator) -> Iterator[Prop]:
    """In groups: along the shore, in cuttings, and all round the folly's island."""
    xz = grounds.scatter(3.5, rng, within_m=45)
    on_shore = np.abs(grounds.inland.at(*xz.T)) < 3.0
    steep = ramp(np.hypot(*grounds.slope(xz).T), 0.18, 0.4)
    chances = ramp(patches(rng, xz, 16), 0.5, 0.75) * (0.6 * on_shore + 0.4 * steep + 0.015)
    sizes = 0.45 + 1.3 * rng.random(len(xz)) ** 2.2
    for site in (site for site in grounds.works.sites if site.plan.kind == "folly"):
        crags = (
            on_shore
            & (np.linalg.norm(xz - site.spot.xz, axis=1) < 46)
            & (grounds.built.at(*xz.T) > 7)
        )
        chances[crags], sizes[crags] = 0.6, 1.9 * sizes[crags]
    sizes *= 1 + 0.5 * steep
    chances *= min(1, _MOST_BOULDERS / (chances.sum() + 1))
    kept = (rng.random(len(xz)) < chances) & (grounds.built.at(*xz.T) > sizes + 0.5)
    kept &= (grounds.land.off_path_m.at(*xz.T) > sizes + 1.8) & (grounds.inland.at(*xz.T) > -3)
    yield from _props(PropKind.BOULDER, xz[kept], rng.normal(size=(kept.sum(), 2)), sizes[kept])


def _afloat(grounds: Grounds, rng: np.random.Generator) -> Iterator[Prop]:
    xz = rng.permutation(grounds.scatter(9.0, rng))
    xz = xz[(grounds.built.at(*xz.T) > 7) & (grounds.from_edge_m(xz) > 12)]
    inland_m, off_path_m = grounds.inland.at(*xz.T), grounds.land.off_path_m.at(*xz.T)
    boats, swans = xz[inland_m < -20], xz[(inland_m < -6) & (inland_m > -18) & (off_path_m < 34)]
    boats, swans = boats[_spaced(boats, 52, 24)], swans[_spaced(swans, 60, 20)]
    yield from _props(PropKind.BOAT, boats, rng.normal((1, 0.4), 0.5, boats.shape))
    facing = rng.normal(size=swans.shape)
    facing /= np.linalg.norm(facing, axis=1, keepdims=True)
    yield from _props(PropKind.SWAN, swans, facing)
    yield from _props(PropKind.SWAN, swans - 1.8 * facing + facing[:, ::-1] * (1, -1), facing)
