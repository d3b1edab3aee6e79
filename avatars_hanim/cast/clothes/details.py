"""What is sewn on a top or worn over it: fastenings, pockets, aprons and bags."""

from dataclasses import dataclass, replace

import numpy as np

from avatars_hanim.cast.body import Body, on_trunk
from avatars_hanim.cast.clothes.cloth import BACK, FRONT, on_cloth, panel
from avatars_hanim.cast.clothes.tops import EASE
from avatars_hanim.modelling.curves import circle, spline
from avatars_hanim.modelling.part import Colour, Part, both_sides, darker
from avatars_hanim.modelling.shapes import ball, cushion, loft, sheet, tube
from character_data.easing import ramp


@dataclass(frozen=True)
class Placket:
    """A zip, or a strip with buttons, down the front."""

    colour: int
    low_y: float = 0.92
    high_y: float = 1.41
    half_width: float = 0.006

    def __call__(self, body: Body) -> list[Part]:
        edges = (-self.half_width, self.half_width)
        return [panel(body, [(self.low_y, *edges), (self.high_y, *edges)], self.colour)]


@dataclass(frozen=True)
class Buttons:
    colour: int
    low_y: float
    high_y: float
    count: int
    columns_x: tuple[float, ...] = (0.0,)

    def __call__(self, body: Body) -> list[Part]:
        return [
            on_trunk(ball(on_cloth(body, x, y, 0.005), (0.008, 0.008, 0.004), self.colour, 6))
            for x in self.columns_x
            for y in np.linspace(self.low_y, self.high_y, self.count)
        ]


@dataclass(frozen=True)
class Patch:
    """A pocket, a badge or a label."""

    colour: int
    x: float
    y: float
    width: float
    height: float
    side: int = FRONT
    lift: float = 0.004

    def __call__(self, body: Body) -> list[Part]:
        left, right, low = (
            self.x - self.width / 2,
            self.x + self.width / 2,
            self.y - self.height / 2,
        )
        corner = 0.2 * min(self.width, self.height)
        rows = [
            (low, left + corner, right - corner),
            (low + corner, left, right),
            (low + self.height, left, right),
        ]
        return [panel(body, rows, self.colour, self.lift, self.side)]


@dataclass(frozen=True)
class Leaf:
    """The park's emblem."""

    colour: int
    x: float
    y: float
    length: float
    side: int = FRONT

    def __call__(self, body: Body) -> list[Part]:
        along = np.linspace(0.0, 1.0, 8)
        width = 0.3 * np.sin(np.pi * along**0.8)
        rib = 0.5 * (along - 0.5) + 0.15 * along**2
        halves = []
        for shade, edge in ((0.0, -1.0), (0.14, 1.0)):
            out = edge * width * np.array([[0.06], [1.0]])
            x, y = (
                self.x + self.length * (rib + 0.87 * out),
                self.y + self.length * (along - 0.5 - 0.5 * out),
            )
            grid = on_cloth(body, x, y, 0.004, self.side)
            halves.append(on_trunk(sheet(grid, darker(self.colour, shade), (0, 0, self.side))))
        return halves


@dataclass(frozen=True)
class OpenFront:
    """The shirt that shows in the V of a jacket, waistcoat or cardigan, between its lapels."""

    shirt: int
    lapels: int
    low_y: float = 1.16
    lapel_width: float = 0.04

    def __call__(self, body: Body) -> list[Part]:
        shirt = panel(
            body,
            [
                (self.low_y, 0, 0),
                (1.39, -0.05, 0.05),
                (1.415, -0.052, 0.052),
                (1.436, -0.046, 0.046),
            ],
            self.shirt,
            0.003,
        )
        wide = self.lapel_width
        rows = [
            (self.low_y - 0.02, -0.004, 0.004),
            (1.34, 0.042, 0.042 + wide),
            (1.39, 0.05, 0.054 + 0.6 * wide),
            (1.415, 0.05, 0.068),
            (1.43, 0.046, 0.054),
        ]
        return [shirt, *both_sides([panel(body, rows, self.lapels, 0.007)])]


@dataclass(frozen=True)
class Belt:
    colour: int
    y: float

    def __call__(self, body: Body) -> list[Part]:
        y = self.y + np.array([-0.017, -0.016, 0.016, 0.017])[:, None]
        grow = (
            EASE + 0.007 * ramp(y, 1.06, 0.98) + np.array([-0.004, 0.006, 0.006, -0.004])[:, None]
        )
        belt = on_trunk(loft(body.trunk.at(y, circle(24), grow), self.colour))
        return [belt]


def _straps(
    body: Body, colour: Colour, front_y: float, back_y: float, splay: float = 0.0
) -> list[Part]:
    x = 0.095 * body.build.shoulders
    up, down = np.linspace(front_y, 1.405, 8), np.linspace(1.405, back_y, 5)
    front = on_cloth(body, x * (1.0 + splay * ramp(up, 1.3, front_y - 0.06)), up, 0.004)
    path = np.vstack([front, [(x, 1.434, -0.014)], on_cloth(body, x, down, 0.004, BACK)])
    return both_sides([on_trunk(tube(path, 0.005, colour, 4, 3.6, (1, 0, 0)))])


@dataclass(frozen=True)
class Apron:
    colour: int
    bib: bool = False

    def __call__(self, body: Body) -> list[Part]:
        wide = 0.148 * min(body.build.hips, body.build.waist + 0.05)
        rows = [(0.68, -wide, wide), (0.9, -wide, wide), (1.02, -0.9 * wide, 0.9 * wide)]
        knot = on_cloth(body, 0.0, 1.02, 0.01, BACK)
        loop = spline(
            [
                (0, 0, 0),
                (0.04, 0.016, -0.004),
                (0.05, -0.01, -0.004),
                (0.004, 0, -0.004),
                (0.025, -0.09, -0.022),
            ],
            9,
        )
        parts = [
            *Belt(self.colour, 1.02)(body),
            *both_sides([on_trunk(tube(knot + loop, 0.007, self.colour, 4))]),
        ]
        if self.bib:
            rows += [(1.14, -0.105, 0.105), (1.29, -0.1, 0.1)]
            parts += _straps(body, self.colour, 1.28, 1.03)
        cloth = panel(body, rows, self.colour, 0.008)
        hanging = cloth.only(cloth.middles[:, 1] < 0.9)
        lining = replace(hanging, normals=-hanging.normals, triangles=hanging.triangles[:, ::-1])
        return [*parts, cloth, lining.moved((0.0, 0.0, -0.002))]


@dataclass(frozen=True)
class Backpack:
    colour: int
    trim: int
    size: float = 1.0

    def __call__(self, body: Body) -> list[Part]:
        half = np.array([0.118, 0.15, 0.058]) * self.size
        centre = on_cloth(body, 0.0, 1.225, 0.6 * half[2], BACK)
        bag = cushion(centre, half, self.colour, 0.55, 16)
        pocket = cushion(
            centre + half * (0, -0.36, -0.85), half * (0.7, 0.38, 0.4), self.trim, 0.45
        )
        flap = cushion(
            centre + half * (0, 0.58, -0.12),
            half * (1.06, 0.47, 1.14),
            darker(self.colour, 0.12),
            0.55,
        )
        clasp = cushion(centre + half * (0, 0.2, -1.12), (0.014, 0.026, 0.007), self.trim, 0.4, 6)
        pack = [
            part.shaded(0.25 * ramp(part.normals[:, 1], 0.0, -1.0)).on("vt10")
            for part in (bag, pocket, flap, clasp)
        ]
        return [*pack, *_straps(body, darker(self.colour, 0.15), 1.12, 1.3, splay=0.65)]


@dataclass(frozen=True)
class ChestPanel:
    """A space suit's box of controls."""

    colour: int

    def __call__(self, body: Body) -> list[Part]:
        centre = on_cloth(body, 0.0, 1.22, 0.012)
        parts = [cushion(centre, (0.075, 0.055, 0.025), self.colour, 0.3)]
        parts.append(
            cushion(centre + np.array([0, 0.02, 0.022]), (0.052, 0.016, 0.005), 0x1B2B45, 0.3, 8)
        )
        for x, lamp in ((-0.04, 0xE5483B), (0.0, 0xF4C236), (0.04, 0x3CB4E8)):
            parts.append(
                ball(centre + np.array([x, -0.022, 0.023]), (0.012, 0.012, 0.007), lamp, 8)
            )
        return [part.on("vt10") for part in parts]
