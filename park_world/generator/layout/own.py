"""A venue's own heights, paths and places: checked, and drawn as a scheme."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from character_data.guessing import did_you_mean
from character_data.rotations import Floats
from park_world.brief import LANDMARK, Brief, BriefError, PathBrief, PlaceBrief
from park_world.curves import eased, resampled, spline
from park_world.fields import Grid, blurred, resized, square
from park_world.generator.layout.spurs import is_open
from park_world.generator.scheme import (
    KINDS,
    OBELISK,
    OBELISKS,
    STEP_M,
    Line,
    apart_m,
    outside_m,
    placed,
    plan_of,
    spread_over,
)
from park_world.land import EDGE_MARGIN_M
from park_world.plans.wayside import WAYSIDE
from park_world.sites import Site
from park_world.things import PARK_LOCALE, Spot, heading_to

SIDES_M = (100.0, 4096.0)
HEIGHTS_M = (-500.0, 1000.0)
WIDTHS_M = (1.5, 12.0)
MOST_PATHS, MOST_PLACES, MOST_PATH_M = 200, 100, 40_000.0
_LEAST_DRY_M2 = 2000.0


def own_ground(heights: Grid) -> Grid:
    """In cells of about 2 m, and a number of them that can be halved five times."""
    values = np.asarray(heights.values, dtype=np.float64)
    if values.ndim != 2 or values.shape[0] != values.shape[1] or len(values) < 2:
        raise BriefError(f"the height map must be square, and it is {values.shape}")
    side_m = heights.side_m
    if not SIDES_M[0] - 1e-6 <= side_m <= SIDES_M[1] + 1e-6:
        raise BriefError(f"the height map is {side_m:g} m across. It may be {_span(SIDES_M)}.")
    if not (values.min() >= HEIGHTS_M[0] and values.max() <= HEIGHTS_M[1]):
        raise BriefError(f"the height map's heights must be numbers, {_span(HEIGHTS_M)}")
    cells = min(32 * max(round(side_m / 64), 2), 1024)
    # Softened, so that neither a coarse map's pixels nor the steps of an 8-bit one show.
    spread = np.clip(0.4 * cells / (len(values) - 1), 0.8, 6.0)
    ground = square(blurred(resized(values, cells), float(spread)), side_m)
    if (ground.values > 0).mean() * side_m**2 < _LEAST_DRY_M2:
        raise BriefError("the height map is all, or nearly all, under water. Water lies at 0 m.")
    return ground


def check(brief: Brief, side_m: float) -> None:
    """What can be told before anything is drawn."""
    if brief.seed < 0:
        raise BriefError(f"the seed is {brief.seed}. It must not be negative.")
    for what, given, most in (
        ("paths", brief.paths, MOST_PATHS),
        ("places", brief.places, MOST_PLACES),
    ):
        if len(given) > most:
            raise BriefError(f"there are {len(given)} {what}. A park may have {most}.")
    if brief.start is not None:
        _check_on_map("the start", np.array([brief.start]), side_m)
    length_m = 0.0
    for path in brief.paths:
        _check_on_map(f'path "{path.name}"', np.reshape(path.points, (-1, 2)), side_m)
        if not WIDTHS_M[0] <= path.width_m <= WIDTHS_M[1]:
            raise BriefError(
                f'path "{path.name}" is {path.width_m:g} m wide. It may be {_span(WIDTHS_M)}.'
            )
        length_m += sum(map(math.dist, path.points, path.points[1:]))
        if length_m > MOST_PATH_M:
            raise BriefError(f'path "{path.name}" takes the paths past {MOST_PATH_M:g} m in all')
    names: set[str] = set()
    for place in brief.places:
        _check_place(place, names)
        _check_on_map(f'place "{place.name}"', np.array([place.xz]), side_m)
        names.add(place.name)
    if len(obelisks := [place for place in brief.places if place.kind == OBELISK]) > OBELISKS:
        raise BriefError(
            f'place "{obelisks[OBELISKS].name}" is past the {OBELISKS} obelisks allowed'
        )


def _check_place(place: PlaceBrief, names: set[str]) -> None:
    if not place.name or place.name in (PARK_LOCALE, f"{OBELISK}s"):
        raise BriefError(f'a place cannot be named "{place.name}": choose another name')
    if place.name in names:
        raise BriefError(f'two places are named "{place.name}"')
    if place.kind not in KINDS:
        guess = did_you_mean(place.kind, KINDS)
        raise BriefError(
            f'place "{place.name}" is of unknown kind "{place.kind}".{guess} '
            f"Known: {', '.join(sorted(KINDS))}."
        )
    if not math.isfinite(place.heading_rad or 0.0):
        raise BriefError(f'place "{place.name}" has a heading that is not a number')


def _check_on_map(what: str, xz: Floats, side_m: float, margin_m: float = 0.0) -> None:
    limit_m = side_m / 2 - EDGE_MARGIN_M - margin_m
    for x, z in xz[~(np.abs(xz) <= limit_m).all(axis=1)][:1]:
        raise BriefError(
            f"{what} is off the map at ({x:.0f}, {z:.0f}). "
            f"It must keep within {limit_m:.0f} m of the middle, in x and in z."
        )


def _span(limits_m: tuple[float, float]) -> str:
    return f"from {limits_m[0]:g} to {limits_m[1]:g} m"


def own_line(path: PathBrief, side_m: float) -> Line:
    given = np.reshape(path.points, (-1, 2)).astype(np.float64)
    given = given[np.append(True, np.diff(given, axis=0).any(axis=1))[: len(given)]]
    if len(given) < 2 or np.ptp(given, axis=0).max() < 4 * STEP_M:
        raise BriefError(f'path "{path.name}" needs two points at least {4 * STEP_M:g} m apart')
    closed = len(given) > 3 and math.dist(given[0], given[-1]) < STEP_M
    curve = spline(given[:-1] if closed else given, closed)
    limit_m = side_m / 2 - EDGE_MARGIN_M - path.width_m / 2 - 0.5
    points = resampled(np.clip(curve, -limit_m, limit_m), STEP_M)
    # The inside edge of any tighter bend would fold over itself.
    points = eased(points, path.width_m / 2 + 3, closed)
    return Line(path.name, points, path.width_m / 2)


def own_sites(brief: Brief, lines: Sequence[Line], natural: Grid) -> tuple[Site, ...]:
    sites = tuple(_site(place, lines, brief.places) for place in brief.places)
    for site in sites:
        corners = placed(site, spread_over(site.plan))
        _check_on_map(f'the clearing of place "{site.name}"', corners, natural.side_m)
        if brief.heights is not None and natural.at(*corners.T).max() < 0:
            raise BriefError(f'place "{site.name}" is under water')
    for one, other in combinations(sites, 2):
        if apart_m(one, other) < 0:
            sizes = (" by ".join(f"{2 * m:g}" for m in s.plan.clearing_m) for s in (other, one))
            raise BriefError(
                f'place "{other.name}" overlaps place "{one.name}". '
                f"They need {' m and '.join(sizes)} m."
            )
    return sites


def _site(place: PlaceBrief, lines: Sequence[Line], places: Sequence[PlaceBrief]) -> Site:
    plan = plan_of(place.kind)
    heading_rad = place.heading_rad
    if heading_rad is None:
        points = np.concatenate([line.points for line in lines] or [np.zeros((1, 2))])
        away_m = np.linalg.norm(points - place.xz, axis=1)
        for other in (other for other in places if other is not place):
            run, offset = points - place.xz, np.subtract(other.xz, place.xz)
            share = np.clip(run @ offset / ((run**2).sum(axis=1) + 1e-9), 0, 1)[:, None]
            passing_m = np.linalg.norm(share * run - offset, axis=1)
            away_m += 60 * (passing_m < max(plan_of(other.kind).clearing_m))
        # A path that leads right into the place is faced where it comes in.
        x, z = points[np.abs(away_m - plan.clearing_m[1]).argmin()]
        heading_rad = heading_to(place.xz, (x, z)) - plan.gates[0].heading_rad
    is_stock = place.name == place.kind or place.kind in WAYSIDE
    named = plan.title if is_stock else place.name.replace("-", " ").replace("_", " ").title()
    spot = Spot((float(place.xz[0]), 0.0, float(place.xz[1])), heading_rad)
    return Site(place.name, place.title or named, plan, spot)


def kept_out(lines: Sequence[Line], sites: Sequence[Site]) -> Iterator[Line]:
    """A path that ends in a building's clearing stops at its edge. None may run through a wall."""
    for line in lines:
        for site in sites:
            inside = outside_m(site, line.points) < line.half_width_m
            if site.plan.kind == LANDMARK or not inside.any() or is_open(site, line):
                continue
            clear = (outside_m(site, line.points) > -0.5).nonzero()[0]
            is_closed = math.dist(line.points[0], line.points[-1]) < STEP_M
            if len(clear) > 3 and not is_closed:
                line = replace(line, points=line.points[clear[0] : clear[-1] + 1])
            if not is_open(site, line):
                size = " by ".join(f"{2 * m:g}" for m in site.plan.clearing_m)
                raise BriefError(
                    f'path "{line.name}" runs through place "{site.name}", which needs {size} m. '
                    "Move one of them, or end the path there."
                )
        yield line
