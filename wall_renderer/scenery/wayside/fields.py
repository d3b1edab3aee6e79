"""The looks of the wayside sights that fill a field, or the sky above it."""

import numpy as np

from character_data.rotations import Z_AXIS
from park_world.plans.wayside import fields as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.furniture import FESTIVE
from wall_renderer.scenery.parts.building import rural
from wall_renderer.scenery.parts.building.masonry import plate
from wall_renderer.scenery.parts.country import animals, garden
from wall_renderer.scenery.parts.fittings.festive import awning
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    block,
    crate,
    flat,
    put,
    rod,
    sized,
    slack,
    swaying,
)
from wall_renderer.scenery.parts.modelling.mounting import from_front, painted
from wall_renderer.scenery.shapes import UP, Paint, Shape, blend, join, lathe, rgb, tube
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star
from wall_renderer.scenery.sprites import Sprite

TULIPS = (Colour.CORAL, Colour.GOLD, Colour.BLOSSOM, Colour.LAVENDER, Colour.CLOUD, Colour.AMBER)
_BED_M, _TULIP_M = 2.4, 0.8


def _tulips(rng: np.random.Generator) -> Picture:
    """A row of each colour, the first at the bottom."""
    sketch = Sketch((0, 0), (_BED_M, _TULIP_M * len(TULIPS)), 128)
    cup = np.array(
        [
            (-0.04, -0.08),
            (0.04, -0.08),
            (0.075, -0.02),
            (0.07, 0.09),
            (0.03, 0.05),
            (0, 0.1),
            (-0.03, 0.05),
            (-0.07, 0.09),
            (-0.075, -0.02),
        ]
    )
    for row, colour in enumerate(TULIPS):
        foot = row * _TULIP_M + 0.03
        heads = np.column_stack(
            [np.linspace(0.12, _BED_M - 0.12, 44), foot + rng.uniform(0.26, 0.6, 44)]
        )
        for x, y in heads:
            green = blend(Colour.GRASS_LUSH, Colour.LEAF_LIGHT, 0.5 * rng.random())
            sketch.line([(x, foot), (x, y)], 0.02, green)
            sketch.polygon(
                [(x - 0.06, foot), (x + 0.06, foot), (x + rng.normal(0, 0.07), foot + 0.36)], green
            )
        for head in heads:
            sketch.polygon(1.35 * cup + head, rgb(colour) * rng.uniform(0.92, 1.15))
    return sketch.picture()


def _wind_pump(scene: Diorama) -> None:
    x, z = plan.WIND_PUMP
    lattice = [rod((0.9, 0, 0.9), (0.12, 7.5, 0.12), 0.08, Colour.CREAM, 3)]
    for low, high in ((0.0, 2.6), (2.6, 5.0)):
        a, b = 0.9 - 0.104 * low, 0.9 - 0.104 * high
        lattice += [
            rod((side * a, low, a), (-side * b, high, b), 0.04, Colour.CREAM, 3) for side in (-1, 1)
        ]
    tail = flat([(0, 0), (2.2, -0.5), (1.9, 0), (2.2, 0.5)], Colour.CORAL).two_sided()
    scene.add(put(join([join(lattice).around(4), tail.turned(1.2).at(y=7.6)]), plan.WIND_PUMP))
    blades = (
        flat(
            [(-0.06, 0.4), (0.06, 0.4), (0.33, 1.8), (-0.33, 1.8)],
            (Colour.CLOUD, Colour.CORAL)[n % 2],
        )
        .two_sided()
        .turned(0.35)
        .turned(n * np.pi / 6, Z_AXIS)
        for n in range(12)
    )
    scene.spin(join([*blades, blob((0, 0, 0), 0.42, Colour.GOLD)]), (x, 7.6, z + 0.6), Z_AXIS, 1.1)
    scene.light((x, 4.0, z + 2.5), 14.0)


def tulip_field(scene: Diorama) -> None:
    strips = []
    for number, colour_at in enumerate(np.resize(scene.rng.permutation(len(TULIPS)), 9)):
        x, front = 3.2 * (number - 4), 7.0
        scene.add(block((x - 1.1, 0, -11), (x + 1.1, 0.06, front - 0.4), Colour.GRASS_LUSH))
        scene.afar(block((x - 1.1, 0, -11), (x + 1.1, 0.5, front), TULIPS[colour_at]))
        least = (-_BED_M / 2, -colour_at * _TULIP_M)
        strip = from_front(
            plate(-_BED_M / 2, 0, _BED_M / 2, _TULIP_M, Colour.LEAF),
            least,
            (_BED_M / 2, least[1] + _TULIP_M * len(TULIPS)),
        ).two_sided()
        strips += [
            put(strip, (x, z), 0.45 * (-1) ** n * (n > 0))
            for n, z in enumerate(np.arange(front - 0.5, -10.6, -1.05))
        ]
    scene.paint(painted(_tulips(scene.rng), join(strips), 0.25, 75.0))
    _wind_pump(scene)
    cart = [
        crate(2.0, 0.5, 1.1, Colour.TEAL).at(y=0.6),
        *(rural.cartwheel(0.6, Colour.GOLD).at(-0.3, 0.6, z) for z in (-0.62, 0.62)),
        animals.legs(0.9, 0.5, 2.5, (0.035, 0.035), Colour.CREAM, 3),
        awning(2.3, 0.8, 0.4, (Colour.CORAL, Colour.CREAM)).around(2).at(y=2.75),
    ]
    cart += [
        garden.greenery(
            scene.rng,
            np.array([(0.4 * n - 0.8, 1.3, z) for z in (-0.25, 0.25)]),
            0.3,
            UP,
            (paint, paint),
            Sprite.ROSES,
        )
        for n, paint in enumerate(TULIPS[:5])
    ]
    scene.trim(put(join(cart), plan.FLOWER_CART))
    garden.storm_lantern(scene, (plan.FLOWER_CART[0], 1.95, plan.FLOWER_CART[1]), 12.0)


def _streamer(start: tuple[float, float], length_m: float, paint: Paint) -> Shape:
    shares = np.linspace(0, 1, 9)
    line = np.column_stack(
        [
            start[0] + 0.35 * np.sin(9 * shares) * shares + 0.4 * length_m * shares**2,
            start[1] - length_m * shares,
            0 * shares,
        ]
    )
    ribbon = tube(line, 0.09 * (1.1 - shares), paint, 3)
    return swaying(ribbon, (start[1] - ribbon.positions[:, 1]) / length_m)


def _diamond(one: Paint, other: Paint) -> Shape:
    tips = [(0, 1.1), (-1.1, 0), (0, -1.9), (1.1, 0)]
    quarters = (flat([(0, 0), tips[n - 1], tips[n]], (one, other)[n % 2]) for n in range(4))
    return join([join(quarters).two_sided(), _streamer((0, -1.9), 4.5, one)])


def _carp(one: Paint, other: Paint) -> Shape:
    girths = (0.35, 0.62, 0.72, 0.66, 0.5, 0.22)
    bands = (
        rod((0.7 * n, 0, 0), (0.7 * n + 0.7, 0, 0), girths[n : n + 2], (one, other)[n % 2], 6)
        for n in range(5)
    )
    tail = flat([(3.3, 0), (4.7, -0.9), (4.2, 0), (4.7, 0.9)], one).two_sided()
    eye = join(
        [
            blob((0.55, 0.15, 0.46), 0.2, Colour.CLOUD, 4),
            blob((0.55, 0.15, 0.6), 0.1, Colour.INK, 4),
        ]
    )
    fish = join([*bands, tail, eye])
    return swaying(fish, fish.positions[:, 0] / 4)


def _octopus(one: Paint, other: Paint) -> Shape:
    arms = (_streamer((x, -0.7), 3.6 + np.cos(5 * x), other) for x in np.linspace(-0.7, 0.7, 5))
    eyes = join(
        [blob((0, 0, 0.85), 0.27, Colour.CLOUD, 5), blob((0, 0, 1.06), 0.13, Colour.INK, 4)]
    )
    return join([blob((0, 0.2, 0), (1.1, 1.25, 1.0), one, 7), eyes.pair(0.4), *arms])


def _star(one: Paint, other: Paint) -> Shape:
    points = flat([(0, 0), *star((0, 0), 1.5), (0, 1.5)], one).two_sided()
    heart = flat(bow((0, 0), 0.45, points=9)[:-1], other, 0.03)
    return join(
        [points, heart, _streamer((-0.85, -1.2), 3.2, other), _streamer((0.85, -1.2), 3.6, other)]
    )


def kites(scene: Diorama) -> None:
    first = scene.rng.integers(len(FESTIVE))
    models = ((_diamond, 10.0), (_octopus, 13.5), (_carp, 16.5), (_star, 12.0), (_diamond, 8.5))
    for number, ((model, height_m), (x, z)) in enumerate(zip(models, plan.KITE_PEGS, strict=True)):
        one, other = (FESTIVE[(first + number + n) % len(FESTIVE)] for n in (0, 1))
        top = np.array([0.55 * x + 0.5, height_m, -2.5])
        kite = join(
            [
                sized(model(one, other), 1.45).glowing(0.6).at(*top),
                tube(slack((0, 0, 0), top, 0.5, 5), 0.018, Colour.CLOUD, 3),
            ]
        )
        scene.wobble(kite, (x, 1.1, z), top * (0.3, 1, 2), 0.05, 5.0 + 0.9 * number)
        peg = lathe([(0.1, 0), (0.08, 1.0), (0.16, 1.1), (0, 1.25)], [one, Colour.CREAM], 6)
        scene.add(put(peg, (x, z)))
        scene.trim(
            garden.border(scene.rng, [(x - 0.9, z), (x + 0.9, z)], size_m=0.32, spread_m=0.5)
        )
    scene.light((0, 2.0, 0), 10.0, power=0.6)
