"""Hair styles, moustaches and beards. `locks` says how places on the scalp are written."""

from dataclasses import dataclass, replace

import numpy as np

from avatars_hanim.cast.head.locks import (
    BLUNT,
    GATHERED,
    HAIRLINE,
    directions,
    hairline,
    lock,
    scalp_cap,
    strand,
    tress,
)
from avatars_hanim.cast.head.skull import Head
from avatars_hanim.modelling.curves import circle, spline, through
from avatars_hanim.modelling.part import Part, both_sides, darker
from avatars_hanim.modelling.shapes import ball, lathe, sheet
from character_data.easing import ramp
from character_data.rotations import X_AXIS, Floats, normalised

_GOLDEN_ANGLE = np.pi * (3.0 - np.sqrt(5.0))


def _nape(head: Head, colour: int) -> list[Part]:
    """Short locks from the crown down the back and sides."""
    ends = ((78, 2), (100, 8), (122, -18), (145, -31), (168, -37))
    return both_sides(
        lock(
            head,
            colour,
            [(150 + a / 6, 68, 6), (a + 8, 32 + e / 2, 9), (a, e, 4)],
            0.028,
        )
        for a, e in ends
    )


@dataclass(frozen=True)
class Short:
    """Parted on one side and swept across, with a quiff `quiff_mm` high."""

    colour: int
    quiff_mm: float = 20.0

    def __call__(self, head: Head) -> list[Part]:
        high = self.quiff_mm
        swept: list[list[tuple[float, float, float]]] = [
            [(36, 36, 2), (16, 42, high), (-18, 40, high), (-52, 26, 9)],
            [(44, 43, 3), (15, 56, high + 3), (-35, 52, high), (-70, 28, 9)],
            [(62, 50, 3), (25, 72, high), (-58, 60, high - 3), (-88, 30, 10)],
            [(95, 55, 3), (100, 82, 15), (-92, 62, 15), (-106, 32, 10)],
            [(135, 54, 3), (165, 72, 13), (-135, 58, 14), (-132, 30, 10)],
            [(42, 42, 3), (56, 34, 10), (68, 15, 5)],
            [(64, 52, 3), (76, 38, 12), (86, 16, 7)],
            [(100, 56, 3), (105, 40, 13), (110, 16, 8)],
        ]
        locks = [lock(head, self.colour, path, 0.03 if len(path) > 3 else 0.023) for path in swept]
        return [scalp_cap(head, darker(self.colour, 0.2)), *_nape(head, self.colour), *locks]


@dataclass(frozen=True)
class Tousled:
    """Falls forward from the crown into a fringe. It lies flat enough to go under a hat."""

    colour: int

    def __call__(self, head: Head) -> list[Part]:
        fringe = [
            lock(
                head,
                self.colour,
                [(180 - a, 76, 6), (a + 10, 62, 13), (a + 2, 36, 11), (a - 8, e, 4)],
                0.025,
            )
            for a, e in ((-48, 13), (-24, 20), (-2, 19), (20, 22), (42, 21), (66, 10))
        ]
        return [scalp_cap(head, darker(self.colour, 0.2)), *_nape(head, self.colour), *fringe]


@dataclass(frozen=True)
class Bob:
    colour: int

    def __call__(self, head: Head) -> list[Part]:
        def fall(start: tuple[int, int], a: float) -> Part:
            path = [(*start, 3), (a, 48, 13), (a, 12, 15), (a, -18, 17), (a - 3, -46, 0)]
            return tress(head, self.colour, path, 0.03, BLUNT)

        roots = {72: (8, 62), 93: (15, 76), 114: (70, 87), 136: (160, 80), 158: (172, 72)}
        sweep = [(22, 52, 4), (-8, 40, 13), (-42, 24, 14), (-62, -4, 11), (-66, -30, 6)]
        short = [(16, 52, 4), (38, 36, 13), (58, 14, 12), (66, -24, 6)]
        return [
            scalp_cap(head, darker(self.colour, 0.25), 0.009),
            *both_sides(fall(root, a) for a, root in roots.items()),
            fall((180, 74), 180),
            tress(head, self.colour, sweep, 0.028),
            tress(head, self.colour, short, 0.024),
        ]


def _drawn_back(head: Head, colour: int, to_deg: float) -> list[Part]:
    """Hair combed from the hairline to a tie at the back, with a soft sweep over the brow."""
    tie = (178, to_deg, 4)
    combed = [
        [(8, 42, 4), (20, 68, 10), (150, 70, 9), tie],
        [(24, 42, 4), (58, 58, 10), (130, 52, 9), tie],
        [(46, 28, 4), (80, 38, 9), (130, 26 + to_deg / 3, 9), tie],
        [(70, 10, 3), (100, 19, 8), (140, 10 + to_deg / 3, 8), tie],
        [(116, -8, 2), (134, to_deg / 4 - 4, 6), (155, to_deg * 0.6, 7), tie],
        [(142, -27, 2), (150, to_deg / 3 - 16, 6), (166, to_deg * 0.7 - 8, 7), tie],
        [(168, -34, 2), (171, to_deg / 3 - 20, 6), (176, to_deg * 0.7 - 8, 7), tie],
    ]
    sweep = [(24, 46, 3), (-6, 39, 13), (-38, 29, 15), (-64, 11, 12), (-80, -12, 4)]
    short = [(18, 46, 3), (40, 33, 12), (62, 15, 13), (80, -12, 4)]
    return [
        scalp_cap(head, darker(colour, 0.2)),
        *both_sides(lock(head, colour, path, 0.028, GATHERED) for path in combed),
        lock(head, colour, sweep, 0.027),
        lock(head, colour, short, 0.022),
    ]


@dataclass(frozen=True)
class Ponytail:
    colour: int
    band: int
    height_deg: float = 24.0

    def __call__(self, head: Head) -> list[Part]:
        tie = head.scalp(np.pi, np.radians(self.height_deg), 0.008)
        spine = np.array(
            [
                (0, 0, 0.01),
                (0, 0.012, -0.036),
                (0, -0.035, -0.064),
                (0, -0.11, -0.056),
                (0, -0.19, -0.06),
            ]
        )
        swell = spline([0.4, 0.85, 1.05, 0.8, 0.0], 11)
        tail = []
        for number, angle in enumerate(circle(4)):
            aside = np.array([np.sin(angle), 0.0, np.cos(angle)])
            path = (
                tie + spline(spine, 11) * (1, 1 - 0.07 * number, 1) + 0.014 * swell[:, None] * aside
            )
            tail.append(strand(path, 0.024 * swell, self.colour, 1.0, X_AXIS))
        band = lathe(
            [(0.018, 0), (0.028, 0.004), (0.029, 0.014), (0.02, 0.019)], self.band, 10, (0, 0.4, -1)
        )
        return [*_drawn_back(head, self.colour, self.height_deg), *tail, band.moved(tie)]


@dataclass(frozen=True)
class Bun:
    colour: int

    def __call__(self, head: Head) -> list[Part]:
        centre = head.scalp(np.pi, np.radians(38), 0.028)
        bun = ball((0, 0, 0), (0.05, 0.044, 0.044), self.colour, 14)
        x, y, z = bun.points.T
        bun = bun.shaded(0.1 + 0.12 * np.sin(150 * (x + 0.5 * y)) + 0.2 * ramp(z - y, 0.0, 0.05))
        return [*_drawn_back(head, self.colour, 36), bun.moved(centre)]


def _curls(points: Floats, outward: Floats, radius: float, colour: int) -> list[Part]:
    profile = radius * np.array([(1.0, -0.45), (0.8, 0.3), (0.0, 0.55)])
    shades = darker(colour, np.array([[0.35], [0.0], [-0.3]]))
    curls = []
    for point, way in zip(points, normalised(outward), strict=True):
        curl = lathe(profile, shades, 6, way).moved(point)
        # Lit mostly as the whole head of hair is, curls look soft and not like beads.
        curls.append(replace(curl, normals=normalised(curl.normals + 1.2 * way)))
    return curls


def _spiral(count: int, lowest: float) -> tuple[Floats, Floats]:
    """Angles and elevations spread evenly over a sphere, down to a height of `lowest`."""
    turns = np.arange(count) * _GOLDEN_ANGLE
    return (turns + np.pi) % (2 * np.pi) - np.pi, np.arcsin(np.linspace(0.995, lowest, count))


@dataclass(frozen=True)
class Curls:
    colour: int
    depth: float = 0.032

    def __call__(self, head: Head) -> list[Part]:
        angles, elevations = _spiral(135, -0.55)
        above = elevations - np.radians(
            through(HAIRLINE[:, 0], HAIRLINE[:, 1], np.degrees(np.abs(angles)))
        )
        keep = above > 0.07
        lift = 0.003 + self.depth * ramp(above, -0.05, 0.55)
        points = head.scalp(angles, elevations, lift)[keep]
        around, edge = hairline()
        rise = (np.pi / 2 - edge) * np.array([0.0, 0.04, 0.2, 0.4, 0.6, 0.8, 1.0])[:, None]
        mass = head.scalp(
            around, edge + rise, (0.005 + self.depth * ramp(rise, 0, 0.6)) * (rise > 0)
        )
        return [
            sheet(mass, darker(self.colour, 0.25), mass, closed=True),
            *_curls(points, points, 0.02 + 0.17 * self.depth, self.colour),
        ]


@dataclass(frozen=True)
class Puffs:
    colour: int
    band: int

    def __call__(self, head: Head) -> list[Part]:
        root = head.scalp(1.85, 0.8, 0.004)
        way = normalised(root)
        centre = root + way * 0.046
        angles, elevations = _spiral(26, -0.95)
        ways = directions(angles, elevations)
        puff = [
            ball(centre, 0.041, darker(self.colour, 0.25), 8),
            *_curls(centre + 0.038 * ways, ways, 0.02, self.colour),
            lathe([(0.026, -0.002), (0.034, 0.007), (0.028, 0.018)], self.band, 10, way).moved(
                root
            ),
        ]
        combed = [
            lock(head, self.colour, [(a, e, 3), (middle, high, 8), (106, 46, 6)], 0.03, GATHERED)
            for a, e, middle, high in (
                (12, 39, 45, 58),
                (44, 31, 72, 42),
                (74, 6, 92, 26),
                (120, -12, 114, 16),
                (160, -30, 140, 12),
                (178, 20, 145, 38),
                (178, 66, 135, 60),
            )
        ]
        return [scalp_cap(head, darker(self.colour, 0.2)), *both_sides([*puff, *combed])]


@dataclass(frozen=True)
class Cropped:
    colour: int

    def __call__(self, head: Head) -> list[Part]:
        cap = scalp_cap(head, self.colour, 0.007)
        mottle = 0.07 * np.sin(cap.points**2 @ (9e3, 13e3, 11e3))
        return [cap.shaded(mottle).tinted(head.skin, 0.3 * ramp(cap.points[:, 1], 0.05, -0.06))]


@dataclass(frozen=True)
class Moustache:
    colour: int

    def __call__(self, head: Head) -> list[Part]:
        x, y = spline([(-0.002, -0.059), (0.014, -0.06), (0.028, -0.062), (0.042, -0.06)], 6).T
        radii = np.array([0.004, 0.0068, 0.0072, 0.006, 0.004, 0.0])
        return both_sides([strand(head.front(x, y, 0.003), radii, self.colour, 0.7, (0, 0, 1))])


@dataclass(frozen=True)
class Beard:
    colour: int

    def __call__(self, head: Head) -> list[Part]:
        half = np.array(
            [
                (0, -97),
                (10, -96),
                (19, -88),
                (26, -68),
                (38, -58),
                (54, -48),
                (68, -32),
                (76, -8),
                (86, -8),
                (94, -60),
            ]
        )
        whole = np.vstack([half[:0:-1] * (-1, 1), half])
        angles, top = np.radians(whole[:, 0]), whole[:, 1] / 1e3
        share = np.array([0.0, 0.08, 0.3, 0.55, 0.78, 0.93, 1.0])[:, None]
        lift = (0.004 + 0.009 * share * np.cos(angles / 2)) * (share > 0) * (np.abs(angles) < 1.6)
        grid = head.around(top + (-0.128 - top) * share, angles, lift)
        shade = 0.25 * share**2 + 0.06 * np.cos(np.pi * np.arange(len(angles)))
        return [sheet(grid, darker(self.colour, shade), grid), *Moustache(self.colour)(head)]
