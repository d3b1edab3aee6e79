"""A park as a drawing: its ground, the lines of its paths, and its sites, before any digging."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from character_data.rotations import Floats
from park_world.brief import LANDMARK
from park_world.curves import Xz
from park_world.fields import Grid
from park_world.plans.places import PLACES, obelisk, place_plan
from park_world.plans.plan import Layout, Plan
from park_world.plans.wayside import WAYSIDE, wayside_plan
from park_world.sites import Site
from park_world.things import Plant, Spot

STEP_M = 2.0  # between the points of a line
HALF_WIDTH_M = 2.0
BEND_M = 18.0  # the least radius: at 25 km/h a rider leans 15 degrees
OBELISK = "obelisk"
OBELISKS = 22
KINDS = (*PLACES, OBELISK, *WAYSIDE, LANDMARK)
# The mixtures of woods. A kind that is named twice is twice as common.
PINES = (Plant.PINE,) * 6 + (Plant.BIRCH,)
BIRCHES = (Plant.BIRCH,) * 5 + (Plant.MAPLE,)
MAPLES = (Plant.MAPLE,) * 4 + (Plant.BIRCH,)
OAKS = (Plant.OAK,) * 4 + (Plant.MAPLE,)
CHERRIES = (Plant.CHERRY,)


@dataclass(frozen=True, eq=False)
class Line:
    name: str
    points: Floats  # (points, 2), about `STEP_M` apart. A closed one ends where it starts.
    half_width_m: float = HALF_WIDTH_M
    is_spur: bool = False  # a few metres from a gate to a path, which is no turning to signpost


@dataclass(frozen=True)
class Overpass:
    """Where one line crosses another without joining it."""

    xz: Xz
    upper: str  # the name of a line
    deck_m: float


@dataclass(frozen=True)
class Wood:
    """Trees of one character. With no kinds, it is kept as open meadow."""

    centre: Xz
    radius_m: float
    kinds: tuple[Plant, ...] = ()


@dataclass(frozen=True)
class Drift:
    """Flowers or shrubs, planted thickly within some metres of a straight line."""

    kinds: tuple[Plant, ...]
    start: Xz
    end: Xz
    radius_m: float


@dataclass(frozen=True)
class Avenue:
    """Rows of trees, or rose arches, along the shortest way between two points."""

    kind: Plant | None
    start: Xz
    end: Xz


@dataclass(frozen=True, eq=False)
class Scheme:
    natural: Grid
    lines: tuple[Line, ...] = ()
    sites: tuple[Site, ...] = ()  # their heights are not settled yet
    levels_m: Mapping[str, float] = field(default_factory=dict)  # of the sites that must have one
    overpasses: tuple[Overpass, ...] = ()
    woods: tuple[Wood, ...] = ()
    avenues: tuple[Avenue, ...] = ()
    drifts: tuple[Drift, ...] = ()
    vistas: tuple[tuple[Xz, Xz], ...] = ()  # from where to where, kept free of trees
    start: Xz | None = None
    circuit: str | None = None  # the name of the closed line that the tour follows


@cache
def plan_of(kind: str, obelisks: int = OBELISKS) -> Plan:
    if kind == OBELISK:
        return obelisk.plan(obelisks)
    if kind == LANDMARK:
        way = ((0.0, 2.0), (0.0, 0.0))
        return Plan(kind, "Landmark", (2.0, 2.0), Layout(way=way), gates=(Spot((0, 0, 2.0), 0.0),))
    return place_plan(kind) if kind in PLACES else wayside_plan(kind)


def ahead(heading_rad: float) -> Floats:
    return np.array([math.sin(heading_rad), math.cos(heading_rad)])


def by_its_gate(name: str, plan: Plan, gate_xz: Xz, facing_rad: float) -> Site:
    """The site whose first gate is here, and faces this way."""
    gate = plan.gates[0]
    heading_rad = facing_rad - gate.heading_rad
    x, _, z = Spot((gate_xz[0], 0, gate_xz[1]), heading_rad).outward(np.negative(gate.position))
    spot = Spot((float(x), 0.0, float(z)), heading_rad)
    return Site(name, plan.title, plan, spot, plan.kind not in WAYSIDE)


def local(site: Site, xz: Floats) -> Floats:
    """`(..., 2)`, in the coordinates of the site's plan."""
    (sine, cosine), offsets = ahead(site.spot.heading_rad), xz - site.spot.xz
    x, z = offsets[..., 0], offsets[..., 1]
    return np.stack([x * cosine - z * sine, x * sine + z * cosine], axis=-1)


def placed(site: Site, xz: Floats) -> Floats:
    """The reverse of `local`."""
    return site.spot.outward(np.insert(xz, 1, 0.0, axis=-1))[..., ::2]


def outside_m(site: Site, xz: Floats) -> Floats:
    """From the site's clearing to each of `(..., 2)`: negative within it."""
    beyond = np.abs(local(site, xz)) - site.plan.clearing_m
    x, z = beyond[..., 0], beyond[..., 1]
    within_m = np.minimum(np.maximum(x, z), 0)
    return np.asarray(np.hypot(np.maximum(x, 0), np.maximum(z, 0)) + within_m)


def spread_over(plan: Plan, step_m: float = 4.0) -> Floats:
    """`(points, 2)` all over a clearing, its edges included."""
    across, along = (np.linspace(-m, m, math.ceil(2 * m / step_m) + 1) for m in plan.clearing_m)
    return np.stack(np.meshgrid(across, along), axis=-1).reshape(-1, 2)


def apart_m(one: Site, other: Site) -> float:
    """Between two clearings: negative if they overlap. Where they are far apart, it says less."""
    reach_m = math.hypot(*one.plan.clearing_m) + math.hypot(*other.plan.clearing_m)
    if (rough_m := math.dist(one.spot.xz, other.spot.xz) - reach_m) > 30:
        return rough_m
    pairs = ((one, other), (other, one))
    return min(float(outside_m(a, placed(b, spread_over(b.plan))).min()) for a, b in pairs)


def from_segment_m(x: Floats, z: Floats, start: Xz, end: Xz) -> tuple[Floats, Floats]:
    """How far each point is from a straight line, and at what share of its length."""
    run_x, run_z, x, z = end[0] - start[0], end[1] - start[1], x - start[0], z - start[1]
    share = np.clip((x * run_x + z * run_z) / (run_x**2 + run_z**2 + 1e-9), 0, 1)
    return np.sqrt((x - share * run_x) ** 2 + (z - share * run_z) ** 2), share
