"""The obstacle course: a figure of eight that passes under its own bridge, and then over it."""

import math
from functools import cache
from itertools import pairwise

import numpy as np

from character_data.easing import ramp
from character_data.rotations import Floats
from park_world.curves import Loop
from park_world.plans.kit import arc, island, post, railing, slab, strip, walls
from park_world.plans.plan import Layout, Plan, Planting, Wall
from park_world.plans.ribbon import Ribbon
from park_world.things import Plant, Prop, PropKind, Spot, Surface, Viewpoint

_HALF = ((0, 0), (-2, -14), (-10, -24), (-22, -25.5), (-33, -20), (-36, -8), (-31, 3), (-18, 5))
LOOP = Loop([(2, 14), *_HALF, *((-x, -z) for x, z in (_HALF[0], *_HALF[:1:-1]))])
HALF_M = 2.3  # of the course's width
GROUND_M, DECK_M, RAIL_M = 0.05, 3.1, 1.05
# Stretches, in metres from the start arch.
CROSSING_M = math.hypot(2, 14) + LOOP.length_m / 2
SPAN_M = (CROSSING_M - 5.0, CROSSING_M + 5.0)
BRIDGE_M = (CROSSING_M - 54.0, CROSSING_M + 54.0)
HOOPS_M = (19.0, 20.6, 22.2, 23.8, 25.4, 27.0)
BERM_M, BERM_RISE_M = (28.0, 48.0), 1.3
ROLLERS_M, ROLLER_M, ROLLERS = (49.0, 69.0), 0.26, 4
BOARDWALK_M, BOARDWALK_RISE_M = (178.0, 190.0), 0.22
SLALOM_M, SLALOM_LEFT_M = (193.0, 198.0, 203.0, 208.0), 0.9
HOOP_M, ARCH_HALF_M = 2.9, 3.3
APPROACH = ((-0.3, 31.0), (4.3, 31.0), (4.9, 18.0), (0.0, 14.0))
BALE_M, TYRES_M = (1.3, 0.7), 0.48
BALES = tuple(
    Spot((x, 0.0, z), heading_rad)
    for x, z, heading_rad in (
        *((-7.0, 27.0, 0.1), (-8.5, 27.1, -0.1), (-30.0, 26.0, -0.5), (-31.3, 25.1, -0.7)),
        *((-33.0, 13.0, 1.2), (-5.5, 10.0, 1.4), (9.0, -12.0, 0.3), (10.5, -12.3, 0.1)),
        *((16.0, -16.0, -0.4), (17.4, -15.3, -0.6), (10.5, 12.5, 0.8), (-14.0, -10.0, 0.5)),
    )
)
GANTRIES_M = (51.5, 56.5, 61.5, 66.5)  # over the crest of each roller
PAD_M, PAD_HEIGHT_M = 3.6, 0.03
PADS = {
    "cones": Spot((-11.0, PAD_HEIGHT_M, 21.0), -math.pi / 2),
    "skittles": Spot((-27.0, PAD_HEIGHT_M, 20.0), math.pi / 2),
    "giant-ball": Spot((-18.0, PAD_HEIGHT_M, 14.0), 0.0),
    "see-saw": Spot((22.0, PAD_HEIGHT_M, -19.0), math.pi / 2),
}
WINDMILL = (-22.0, -8.0)  # a pinwheel as tall as a tree
TENT, TENT_M = (17.0, 6.0), 4.2
PINWHEELS = ((-2.2, 29.0), (-2.2, 25.0), (8.6, 17.0), (5.8, 9.0), (-2.2, 21.0), (-2.4, 17.5))


def _within(along_m: Floats, stretch_m: tuple[float, float]) -> Floats:
    return np.clip((along_m - stretch_m[0]) / (stretch_m[1] - stretch_m[0]), 0, 1)


@cache
def course() -> Ribbon:
    """Its heights are those of its left edge, since only the berm's right edge is raised."""
    marks = [*SPAN_M, *BRIDGE_M, *BERM_M, *BOARDWALK_M, 0.0, LOOP.length_m]
    marks += np.linspace(*ROLLERS_M, 6 * ROLLERS + 1).tolist()
    even_m = np.arange(0, LOOP.length_m, 2.0)
    along_m = np.sort([*marks, *even_m[np.abs(even_m[:, None] - marks).min(axis=1) > 0.7]])
    climbs = [
        np.interp(along_m + d, (BRIDGE_M[0] + 2, *SPAN_M, BRIDGE_M[1] - 2), (0, 1, 1, 0))
        for d in (-2, 0, 2)
    ]
    walk = _within(along_m, BOARDWALK_M)
    heights_m = (
        (DECK_M - GROUND_M) * np.mean(climbs, axis=0)
        + ROLLER_M * np.sin(math.pi * ROLLERS * _within(along_m, ROLLERS_M)) ** 2
        + BOARDWALK_RISE_M * np.minimum(4 * np.minimum(walk, 1 - walk), 1)
    )
    return Ribbon(LOOP, along_m, GROUND_M + heights_m)


def edges(stretch_m: tuple[float, float]) -> Floats:
    """`(2, points, 3)`, left then right."""
    along_m = course().along_m
    along_m = along_m[(along_m >= stretch_m[0]) & (along_m <= stretch_m[1])]
    left, right = course().points(along_m, HALF_M), course().points(along_m, -HALF_M)
    berm = _within(along_m, BERM_M)
    right[:, 1] += BERM_RISE_M * ramp(np.minimum(berm, 1 - berm), 0.0, 0.42)
    return np.array([left, right])


def slalom_poles() -> list[Spot]:
    return [course().spot(at_m, SLALOM_LEFT_M * (-1) ** n) for n, at_m in enumerate(SLALOM_M)]


def tyre_stacks() -> list[Spot]:
    """They mark the insides of the bends."""
    places = [(at_m, HALF_M + 0.8) for at_m in (31, 35, 39, 43, 47)]
    places += [(at_m, -HALF_M - 0.8) for at_m in (195, 200, 205, 209, 213)]
    return [course().spot(*place) for place in places]


def gantries() -> list[list[Spot]]:
    return [[course().spot(at_m, side * (HALF_M + 0.4)) for side in (-1, 1)] for at_m in GANTRIES_M]


def _flowers() -> list[Planting]:
    rng = np.random.default_rng(7)
    drifts = (
        (Plant.POPPY, (-20.0, -16.0)),
        (Plant.BUTTERCUP, (-11.0, -6.0)),
        (Plant.LUPIN, (-27.0, -6.0)),
        (Plant.DAISY, (24.0, 15.0)),
        (Plant.POPPY, (26.0, 5.0)),
        (Plant.BUTTERCUP, (9.0, 5.0)),
        (Plant.LUPIN, (8.0, -18.0)),
        (Plant.DAISY, (-9.0, 11.0)),
    )
    return [
        Planting(kind, (x, z))
        for kind, centre in drifts
        for x, z in (centre + rng.uniform(-2.8, 2.8, (22, 2))).tolist()
    ]


def plan() -> Plan:
    trees = [
        (Plant.CHERRY, (34.0, -22.0)),
        (Plant.BIRCH, (25.0, -25.0)),
        (Plant.MAPLE, (-38.0, 26.0)),
        (Plant.CHERRY, (-15.0, -16.0)),
        (Plant.BIRCH, (27.0, 11.0)),
    ]
    reeds = [
        Planting(Plant.REEDS, course().spot(at_m, side * (HALF_M + out_m)).xz)
        for at_m, out_m in ((180, 0.9), (181.5, 2.0), (186.5, 1.9), (188, 0.8))
        for side in (-1, 1)
    ]
    lamps = [(-4.0, 30.0), (-18.0, 28.0), (12.0, -20.0), (-27.0, -14.0), (12.0, 16.0)]
    return Plan(
        "obstacle-course",
        "Obstacle Course",
        (42, 31),
        _layout(),
        gates=(Spot((2.0, 0.0, 31.0), 0.0),),
        props=tuple(Prop(PropKind.LAMP, xz) for xz in lamps),
        plants=(*(Planting(*tree) for tree in trees), *reeds, *_flowers()),
        setting="shore",
    )


def _bridge() -> list[Wall]:
    """Trestles close its sides, but for the span."""
    ramps = (BRIDGE_M[0], SPAN_M[0]), (SPAN_M[1], BRIDGE_M[1])
    sides = [railing(edge, RAIL_M, DECK_M + 1) for each in ramps for edge in edges(each)]
    sides += [railing(edge, RAIL_M) for edge in edges(SPAN_M)]
    piers = [
        walls([course().spot(at_m, side * HALF_M).xz for side in (-1, 1)], top_m=DECK_M - 0.3)
        for at_m in SPAN_M
    ]
    return [wall for each in (*sides, *piers) for wall in each]


def _layout() -> Layout:
    path, ends_m = course(), (0.0, *BRIDGE_M, *BOARDWALK_M, LOOP.length_m)
    hoops = [path.spot(at_m, side * HOOP_M * 0.95).xz for at_m in HOOPS_M for side in (-1, 1)]
    return Layout(
        walls=(
            *_bridge(),
            *railing(edges(BERM_M)[1], 0.7, BERM_RISE_M + 1),
            *(post(xz, 0.2) for xz in hoops),
            *(post(pole.xz, 0.1, 4.2) for pair in gantries() for pole in pair),
            *(post(path.spot(0.0, side * ARCH_HALF_M).xz, 0.5, 6.0) for side in (-1, 1)),
            *(post(pole.xz, 0.12, 2.2) for pole in slalom_poles()),
            *(post(stack.xz, TYRES_M, 0.9) for stack in tyre_stacks()),
            *(wall for bale in BALES for wall in island(bale, *BALE_M, 0.7)),
            *(post(xz, 0.08, 2.2) for xz in PINWHEELS),
            post(WINDMILL, 0.9, 12.0),
            post(TENT, TENT_M, 5.0),
        ),
        floors=(
            *(
                strip(left, right, Surface.BOARDS if n % 2 else Surface.PATH)
                for n, (left, right) in enumerate(map(edges, pairwise(ends_m)))
            ),
            slab(APPROACH, GROUND_M - 0.015, Surface.PATH),
            *(slab(arc(PAD_M, centre=pad.xz), PAD_HEIGHT_M) for pad in PADS.values()),
        ),
        way=((2.0, 31.0), (2.3, 20.0), path.spot(0.0).xz, path.spot(4.0).xz),
        heart_height_m=GROUND_M,
        stands=(
            Spot((-3.2, 0.0, 15.0), 0.8),
            Spot((7.0, 0.0, 11.0), -1.0),
            Spot((-9.5, 0.0, 25.6), 2.6),
        ),
        spots={
            "start-line": path.spot(0.0),
            "bridge": path.spot(CROSSING_M),
            **PADS,
        },
        viewpoint=Viewpoint((5.2, 3.4, 29.5), (0.5, 3.6, 4.0)),
    )
