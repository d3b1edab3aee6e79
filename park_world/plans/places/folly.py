"""A mock ruin: a roofless chapel and a tower, inside a ramp that winds up to a round terrace."""

import math

import numpy as np

from character_data.rotations import Floats
from park_world.curves import Xz
from park_world.plans.kit import arc, post, railing, rectangle, slab, strip, walls
from park_world.plans.plan import Layout, Plan, Planting
from park_world.things import Plant, Prop, PropKind, Spot, Viewpoint, heading_to

CLEARING_M = 14.0
FLOOR_M = 0.04
RAMP_RADII_M = (8.7, 12.3)
RAMP_FROM_RAD = math.radians(35)
RAMP_SIDES = 28
PARAPET_M = 0.95
TERRACE_M = 3.0
TERRACE_RADIUS_M = 4.2
_TERRACE_OUT_M, _TERRACE_AT_RAD = 11.0, math.radians(312)
TERRACE = (_TERRACE_OUT_M * math.sin(_TERRACE_AT_RAD), _TERRACE_OUT_M * math.cos(_TERRACE_AT_RAD))
TOWER, TOWER_RADIUS_M, TOWER_M = (3.5, -4.6), 2.9, 19.0
FRONT_Z, BACK_Z = 3.5, -4.5  # of the chapel's end walls
NAVE_HALF_M, PORTAL_HALF_M, PORTAL_M = 4.6, 1.75, 5.0
WALL_HALF_M = 0.35
ARCADE_PIERS = ((-4.6, -0.5),)
TOWER_WALL = ((5.7, -3.0), (8.2, -2.0))  # it shuts off the corner between the tower and the ramp
FORECOURT = ((-3.0, 6.0), (7.2, CLEARING_M))


def ramp_edge(radius_m: float) -> Floats:
    """`(points, 3)`, from the ground up to where it meets the terrace."""
    squares = radius_m**2 + _TERRACE_OUT_M**2 - TERRACE_RADIUS_M**2
    to_rad = _TERRACE_AT_RAD - math.acos(squares / (2 * radius_m * _TERRACE_OUT_M))
    x, z = np.transpose(arc(radius_m, RAMP_FROM_RAD, to_rad, RAMP_SIDES))
    return np.column_stack([x, np.linspace(FLOOR_M, TERRACE_M, len(x)), z])


def terrace_edge() -> list[Xz]:
    """From the ramp's outer side round to its inner."""
    inner, outer = (heading_to(TERRACE, ramp_edge(each)[-1, ::2].tolist()) for each in RAMP_RADII_M)
    return arc(TERRACE_RADIUS_M, outer, outer + (inner - outer) % math.tau, 18, TERRACE)


def borders() -> list[list[Xz]]:
    """Low walls at the sides of the forecourt, which shut off corners too tight to ride out of."""
    x, _, z = ramp_edge(RAMP_RADII_M[0])[0].tolist()
    left = (TERRACE[0] + TERRACE_RADIUS_M, TERRACE[1])
    return [[(x, z), (NAVE_HALF_M, FRONT_Z)], [left, (-NAVE_HALF_M, FRONT_Z)]]


def reach_m(z: float) -> float:
    """How far across the ring of the ramp is, to each side."""
    return math.sqrt(RAMP_RADII_M[0] ** 2 - z**2)


def plan() -> Plan:
    inner, outer = map(ramp_edge, RAMP_RADII_M)
    solid = [
        *railing(inner, PARAPET_M, TERRACE_M + 1),
        *railing(outer, PARAPET_M, TERRACE_M + 1),
        *walls(terrace_edge(), 0.15, TERRACE_M + PARAPET_M),
        *walls(
            [(PORTAL_HALF_M + WALL_HALF_M, FRONT_Z), (reach_m(FRONT_Z) - 0.3, FRONT_Z)], 0.35, 8.0
        ),
        *walls([(-PORTAL_HALF_M - WALL_HALF_M, FRONT_Z), (-NAVE_HALF_M, FRONT_Z)], 0.35, 8.0),
        *walls([(-NAVE_HALF_M, FRONT_Z), (-6.6, FRONT_Z)], WALL_HALF_M, TERRACE_M),
        *walls([(-reach_m(BACK_Z) + 0.3, BACK_Z), (TOWER[0], BACK_Z)], WALL_HALF_M, 7.0),
        *walls(TOWER_WALL, 0.3, 1.2),
        *(wall for border in borders() for wall in walls(border, 0.25, 0.8)),
        *(post(pier, 0.45, 5.0) for pier in ARCADE_PIERS),
        post(TOWER, TOWER_RADIUS_M, TOWER_M),
    ]
    floors = (
        slab(arc(RAMP_RADII_M[0], sides=32)[:-1], FLOOR_M),
        slab(rectangle(*FORECOURT)[:-1], FLOOR_M),
        strip(inner, outer),
        slab(terrace_edge(), TERRACE_M),
    )
    middle = ramp_edge(sum(RAMP_RADII_M) / 2)[::2, ::2].tolist()
    way = ((0.0, CLEARING_M), (0.8, 11.9), (3.0, 10.2), *((x, z) for x, z in middle), TERRACE)
    x, z = TERRACE
    lookout = Spot((x - 1.6, TERRACE_M, z + 2.8), -0.5)
    stands = (
        Spot((-2.6, FLOOR_M, 6.2), 0.5),
        lookout,
        Spot((x + 0.6, TERRACE_M, z + 3.2), 0.3),
        Spot((-1.5, FLOOR_M, -2.6), 0.2),
    )
    outside = Layout(
        tuple(solid),
        floors,
        way=way,
        heart_height_m=TERRACE_M,
        stands=stands,
        spots={"lookout": lookout, "nave": Spot((0.0, FLOOR_M, -0.5), 0.0)},
        viewpoint=Viewpoint((19.5, 7.5, 31.0), (0.0, 12.4, 0.0)),
    )
    rocks = (((12.4, 9.6), 1.3), ((12.0, -10.5), 2.0), ((-11.6, -11.0), 2.2), ((-13.4, 2.0), 1.0))
    return Plan(
        "folly",
        "Folly",
        (CLEARING_M, CLEARING_M),
        outside,
        gates=(Spot((0.0, 0.0, CLEARING_M), 0.0),),
        props=tuple(Prop(PropKind.BOULDER, xz, size * 4, size) for xz, size in rocks),
        plants=(
            Planting(Plant.AZALEA, (6.0, 4.7), 1.1),
            Planting(Plant.AZALEA, (-4.9, 12.0), 1.0),
            Planting(Plant.BIRCH, (-2.6, -6.6), 1.2),
        ),
        setting="hilltop",
    )
