"""The composed middle of the built-in park: one round of it is a visit.

From the plaza an avenue climbs to the orientation centre. The round then falls past the museum,
circles the lake by way of the island, and comes home between the course and the velodrome.
"""

import math

import numpy as np

from park_world.curves import Xz, eased, resampled, smoothed, spline
from park_world.fields import Grid
from park_world.generator.scheme import (
    BEND_M,
    BIRCHES,
    CHERRIES,
    HALF_WIDTH_M,
    MAPLES,
    OAKS,
    PINES,
    STEP_M,
    Avenue,
    Drift,
    Line,
    Overpass,
    Scheme,
    Wood,
    by_its_gate,
    plan_of,
)
from park_world.things import Plant

ROUND = "the round"
ROUND_POINTS: tuple[Xz, ...] = (
    *((0, -62), (0, -45), (0, 0), (0, 45), (0, 70), (-9, 95), (-34, 106), (-54, 116), (-58, 134)),
    *((-42, 149), (-20, 150), (0, 150), (40, 152), (64, 158), (104, 166), (140, 164), (180, 160)),
    *((215, 156), (262, 138), (296, 112), (312, 75), (313, 40), (306, 0), (292, -32), (268, -46)),
    *((235, -47), (208, -47), (186, -58), (170, -86), (158, -118), (132, -140), (88, -143)),
    *((44, -139), (14, -120), (2, -92)),
)
WALKS: dict[str, tuple[Xz, ...]] = {
    "lake walk": (
        *((0, -76), (22, -68), (45, -52), (68, -30), (80, 0), (80, 40), (78, 85), (83, 125)),
        *((84, 162), (82, 205), (70, 245), (62, 285), (74, 325)),
    ),
    "plaza walk": (
        (80, 0),
        (40, 0),
        (0, 0),
        (-36, 0),
        (-56, -2),
        (-82, -8),
        (-115, -4),
        (-150, 14),
    ),
    "grove walk": ((-72, -6), (-76, 22), (-92, 52), (-104, 84), (-128, 110), (-152, 138)),
    "field walk": ((22, -127), (6, -148), (-20, -160), (-55, -163), (-95, -172), (-130, -200)),
    "east walk": ((296, 112), (322, 124), (352, 146), (385, 152)),
    "south walk": ((148, -129), (164, -152), (168, -190), (160, -230), (142, -262)),
}
LOOSE_ENDS = tuple(WALKS)  # whose last points lead on into the outer park
RIVER_WALK: tuple[Xz, ...] = (
    *((292, -32), (304, -58), (300, -92), (284, -124), (256, -140)),
    *((226, -146), (198, -166), (168, -176)),
)
# A kind, its first gate, and the heading in degrees that the gate faces.
SITES: tuple[tuple[str, Xz, float], ...] = (
    ("central-plaza", (0, -28), 180),
    ("plaza-cafe", (50, 8), 180),
    ("orientation-center", (0, 161), 180),
    ("museum", (172, 180), 184),
    ("outer-space", (322, 84), -108),
    ("poets-grove", (304, 52), 90),
    ("folly", (208, -37), 180),
    ("obstacle-course", (88, -133), 180),
    ("velodrome", (76, -162), 0),
    ("ball-field", (-62, -153), 176),
    ("little-house", (-116, 78), 62),
    ("lodge", (53, 278), 92),
    ("ferris-wheel", (-50, -10), -4),
    ("windmill", (-65, 138), 105),
    ("giant-bicycle", (138, -147), -22),
    ("lighthouse", (88, 58), -90),
)
LEVELS_M = {
    "central-plaza": 3.0,
    "plaza-cafe": 3.0,
    "orientation-center": 13.6,
    "folly": 5.2,
    "obstacle-course": 2.2,
    "poets-grove": 2.6,
    "lighthouse": 1.6,
}
OVERPASS = Overpass((84, 162), ROUND, 9.6)

WOODS = (
    Wood((120, 20), 175),
    Wood((-10, 60), 105),
    Wood((-30, -120), 85),
    Wood((45, 290), 75, PINES),
    Wood((-5, 240), 42, PINES),
    Wood((86, 205), 30, BIRCHES),
    Wood((-125, 75), 50, OAKS),
    Wood((175, 245), 45, MAPLES),
    Wood((278, 112), 24, CHERRIES),
    Wood((370, 60), 42, PINES),
    Wood((315, -10), 34, BIRCHES),
    Wood((205, -140), 34, MAPLES),
    Wood((-58, 58), 24, MAPLES),
    Wood((-95, -45), 26, OAKS),
    Wood((85, -290), 40, OAKS),
)
AVENUES = (
    Avenue(Plant.CHERRY, (0, 37), (-1, 78)),
    Avenue(Plant.POPLAR, (0, -34), (10, -112)),
    Avenue(Plant.POPLAR, (118, 166), (146, 163)),
    Avenue(None, (268, 134), (288, 120)),
    Avenue(None, (80, 16), (80, 40)),
)
_GOLD, _BLUE = (Plant.BUTTERCUP,), (Plant.LUPIN,)
_RED, _WHITE = (Plant.POPPY,), (Plant.DAISY,)
_AZALEAS = (Plant.AZALEA, Plant.AZALEA, Plant.BUSH)
DRIFTS = (
    # The hillside that closes the view up the avenue, in bands.
    Drift(_GOLD, (-14, 109), (30, 100), 9),
    Drift(_RED, (-30, 124), (42, 121), 9),
    Drift(_BLUE, (-32, 139), (48, 140), 7),
    Drift(_WHITE, (-6, 36), (-6, 76), 3),
    Drift(_WHITE, (6, 36), (6, 80), 3),
    Drift(_AZALEAS, (-16, 92), (-46, 102), 3),
    Drift(_AZALEAS, (-34, 158), (-12, 158), 2.5),
    Drift(_AZALEAS, (12, 158), (40, 161), 2.5),
    Drift(_RED + _WHITE, (120, 150), (200, 142), 11),
    Drift(_GOLD, (196, 170), (222, 162), 7),
    Drift(_BLUE, (296, 98), (306, 82), 6),
    Drift(_AZALEAS, (300, 20), (291, -14), 3),
    Drift(_WHITE + _BLUE, (188, -42), (232, -40), 8),
    Drift(_GOLD, (150, -92), (140, -122), 8),
    Drift(_RED, (124, -152), (30, -148), 5),
    Drift(_GOLD + _WHITE, (22, -92), (34, -44), 11),
)
VISTAS: tuple[tuple[Xz, Xz], ...] = (
    ((0, 30), (0, 160)),
    ((0, 150), (208, -24)),
    ((0, 150), (76, -165)),
    ((10, 150), (150, 60)),
    ((30, 150), (215, 100)),
    ((0, 150), (110, -30)),
    ((296, -20), (208, -24)),
    ((165, -95), (208, -24)),
    ((20, -125), (76, -190)),
    ((150, -125), (76, -190)),
    ((235, 150), (338, 90)),
    ((172, 170), (208, -24)),
    ((275, 52), (208, -24)),
)


def heart(natural: Grid) -> Scheme:
    lines = [_line(ROUND, ROUND_POINTS, 2.5, closed=True)]

    def snapped(xz: Xz) -> Xz:
        earlier = np.concatenate([line.points for line in lines])
        x, z = earlier[np.linalg.norm(earlier - xz, axis=1).argmin()]
        return x, z

    for name, (first, *others) in WALKS.items():
        lines.append(_line(name, (snapped(first), *others), HALF_WIDTH_M))
    ends = snapped(RIVER_WALK[0]), snapped(RIVER_WALK[-1])
    lines.append(_line("river walk", (ends[0], *RIVER_WALK[1:-1], ends[1]), HALF_WIDTH_M))
    sites = [by_its_gate(kind, plan_of(kind), at, math.radians(to)) for kind, at, to in SITES]
    return Scheme(
        natural,
        tuple(lines),
        tuple(sites),
        LEVELS_M,
        (OVERPASS,),
        WOODS,
        AVENUES,
        DRIFTS,
        VISTAS,
        start=(0.0, -32.0),
        circuit=ROUND,
    )


def _line(name: str, points: tuple[Xz, ...], half_width_m: float, closed: bool = False) -> Line:
    even = smoothed(resampled(spline(points, closed), STEP_M), 1.2, closed)
    return Line(name, eased(even, BEND_M, closed), half_width_m)
