"""A small park with one of everything that troubles a camera, and every measure known.

A shed faces +Z at (0, -90), with a low, narrow door. Inside, which is turned a quarter round and
lies 5 m higher, are a pillar and a deck that a ramp climbs to. A hill rises at (-90, 0).
"""

import math

import numpy as np

from park_world import Spot, Viewpoint
from park_world.plans.kit import post, railing, rectangle, slab, strip, walls
from park_world.plans.plan import Doorway, Layout, Wall
from tests.park_world.yard import LEVEL_M, site, yard

DOOR_M = (2.0, 2.2)
FLOOR_M, DECK_M, ROOF_M = 5.0, 7.2, 10.5
_RAMP = [np.linspace((2, FLOOR_M, z), (14, DECK_M, z), 7) for z in (4.0, 7.0)]
OUTSIDE = Layout(
    (
        *walls([(1.1, 0), (4, 0), (4, -6), (-4, -6), (-4, 0), (-1.1, 0)]),
        Wall((-1, 0), (1, 0), 0.1, 2.2),
    ),
    doorways=(Doorway(Spot((0, 0, 0), 0), *DOOR_M),),
    way=((0, 10), (0, 3)),
    viewpoint=Viewpoint((3, 2, 14), (0, 2, 0)),
)
INSIDE = Layout(
    (
        *walls([(0, 1.1), (0, 7), (20, 7), (20, -5), (0, -5), (0, -1.1)], top_m=ROOF_M),
        post((8, -2), 0.3, ROOF_M),
        *railing(_RAMP[0]),
        *railing([(14, DECK_M, 4), (14, DECK_M, -5)], below_m=0.0),
    ),
    (
        slab(rectangle((-2, -5), (20, 7)), FLOOR_M),
        slab(rectangle((14, -5), (20, 7)), DECK_M),
        strip(*_RAMP),
    ),
    (slab(rectangle((-2, -5), (20, 7)), ROOF_M),),
    (Doorway(Spot((0, FLOOR_M, 0), math.pi / 2), *DOOR_M),),
    way=((1, 0), (10, 0), (17, 0)),
    heart_height_m=FLOOR_M,
    stands=(Spot((5, FLOOR_M, -3.5), 0.0),),
    viewpoint=Viewpoint((1.2, FLOOR_M + 2, -3.8), (14, FLOOR_M + 1.5, 2)),
)
SHED = site(OUTSIDE, INSIDE)
GROUNDS = yard(SHED, lift=lambda x, z: np.maximum(12 - 0.5 * np.hypot(x + 90, z), 0))


def before_shed(metres, aside_m=0.0):
    return (aside_m, LEVEL_M, -90.0 + metres)
