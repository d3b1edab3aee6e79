"""The composed middle of the built-in park: one round of it is a visit.

From the plaza an avenue climbs round to the back of the orientation centre, so that whoever rides
in has the whole view before them. The round then falls past the museum, circles the lake by way of
the island, and comes home between the course and the velodrome.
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
    *((0, -62), (0, -45), (0, 0), (0, 45), (0, 70), (-9, 95), (-31, 111), (-49, 133), (-52, 165)),
    *((-40, 194), (-14, 205), (14, 205), (40, 196), (61, 178), (84, 166), (112, 163), (145, 163)),
    (180, 160),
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
    ("orientation-center", (0, 193), 0),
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
    ("kites", (-25, 97), 36),
    ("windmill", (-62, 152), 92),
    ("picnic", (139, -146), -24),
    ("lighthouse", (88, 58), -90),
)
LEVELS_M = {
    "central-plaza": 3.0,
    "plaza-cafe": 3.0,
    "orientation-center": 15.0,
    "folly": 5.2,
    "obstacle-course": 2.2,
    "poets-grove": 2.6,
    "lighthouse": 1.6,
}
OVERPASS = Overpass((84, 166), ROUND, 10.4)

WOODS = (
    Wood((120, 20), 175),
    Wood((-10, 60), 105),
    Wood((0, 165), 62),
    Wood((-30, -120), 85),
    Wood((45, 290), 75, PINES),
    Wood((-10, 268), 40, PINES),
    Wood((92, 215), 28, BIRCHES),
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
    Avenue(Plant.POPLAR, (-20, -160), (-95, -172)),
    Avenue(None, (268, 134), (288, 120)),
    Avenue(None, (78, 78), (80, 102)),
)
_GOLD, _BLUE = (Plant.BUTTERCUP,), (Plant.LUPIN,)
_RED, _WHITE = (Plant.POPPY,), (Plant.DAISY,)
_AZALEAS = (Plant.AZALEA, Plant.AZALEA, Plant.BUSH)
DRIFTS = (
    # The hillside that closes the view up the avenue, in bands.
    Drift(_GOLD, (-10, 109), (34, 100), 9),
    Drift(_RED, (-28, 122), (44, 119), 8),
    Drift(_BLUE, (-36, 136), (46, 136), 7),
    Drift(_WHITE, (-6, 36), (-6, 76), 3),
    Drift(_WHITE, (6, 36), (6, 80), 3),
    Drift(_AZALEAS, (-16, 90), (-42, 108), 3),
    Drift(_BLUE + _WHITE, (-38, 150), (-34, 186), 8),
    Drift(_GOLD, (34, 184), (54, 160), 10),
    Drift(_AZALEAS, (-38, 205), (-14, 213), 3),
    Drift(_AZALEAS, (16, 213), (44, 204), 3),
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
    *(((0, 165), seen) for seen in ((-70, 90), (76, -165), (110, -30), (208, -24), (215, 100))),
    ((45, 192), (170, 70)),
    ((100, 165), (172, 200)),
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
