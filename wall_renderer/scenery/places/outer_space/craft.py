"""What flies: a rocket, a station, astronauts, asteroids and comets."""

from dataclasses import replace

import numpy as np

from character_data.rotations import Z_AXIS, normalised
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.fittings.festive import BULB, bulbs
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    both_sides,
    crate,
    cutout,
    flat,
    graded,
    hoop,
    limb,
    rod,
    upended,
)
from wall_renderer.scenery.shapes import Paint, Shape, ball, blend, circle, faces, join, lathe
from wall_renderer.scenery.sketch import bow

NEON = blend(Colour.SHALLOWS, np.array([0.4, 1.0, 1.0]), 0.7)


def rocket(sides: int = 12) -> Shape:
    """It is 24 m tall, and stands on three fins."""
    hull = [(0.9, 2.2), (1.5, 4.5), (1.95, 8), (2.05, 10), (2.05, 12), (1.85, 15), (1.35, 18)]
    chequer: list[Paint] = [Colour.CORAL, Colour.CLOUD]
    fin = cutout(
        [(1.3, 3.6), (2.3, 1.8), (2.5, 0), (2.9, 0), (3.1, 3.6), (1.8, 8)], 0.3, Colour.CORAL
    )
    port = join(
        [
            upended(hoop(0.6, 0.13, Colour.GOLD, 10, 3)),
            flat(bow((0, 0), 0.6, points=11)[:-1], NEON).glowing(),
        ]
    )
    return join(
        [
            lathe(hull[:3], Colour.CLOUD, sides, smooth=True),
            lathe(hull[2:4], chequer, sides),
            lathe(hull[3:5], chequer[::-1], sides),
            lathe(hull[4:], Colour.CLOUD, sides, smooth=True),
            lathe([hull[-1], (0.75, 20.2), (0.1, 22), (0, 24)], Colour.CORAL, sides, smooth=True),
            lathe([(0, 1.2), (1.15, 0.9), (0.7, 2.2), hull[0]], Colour.IRON, sides),
            fin.turned(np.pi / 2).around(3),
            port.at(0, 13.4, 2.0),
            port.at(0, 15.9, 1.8),
        ]
    )


def flying_rocket() -> Shape:
    """Nose first along +X."""
    flame = graded(lathe([(0, -12), (1.4, -2), (0.9, 1)], BULB, 8), Colour.CORAL, BULB).glowing()
    return join([rocket(8), flame]).turned(-np.pi / 2, Z_AXIS)


def station() -> Shape:
    """A wheel, which turns about Y."""
    panel = crate(5, 0.15, 2.6, Colour.SKY_HIGH).glowing(0.5).at(4.2).two_sided()
    return join(
        [
            hoop(14, 1.7, Colour.CLOUD, 24, 6),
            lathe([(15.7, -0.35), (15.7, 0.35)], [BULB, Colour.IRON], 48)
            .stretched(1.01, 1, 1.01)
            .glowing(),
            rod((0, 0, 0), (13, 0, 0), 0.55, Colour.STONE, 6).around(6),
            blob((14, 0, 0), (2.2, 2.3, 2.0), Colour.CORAL, 8).around(6),
            lathe(
                [(0, -9), (1, -8), (1, -3), (3, -1.6), (3, 1.6), (1, 3), (1, 8), (0, 12)],
                Colour.CLOUD,
            ),
            panel.around(4).at(y=7),
            panel.around(4).at(y=-7),
            bulbs(circle(18)[:-1] * 14 + (0, 1.9, 0), 0.3),
        ]
    )


def astronaut(paint: Paint) -> Shape:
    """Afloat and waving, with its middle at the origin."""
    suit = Colour.CLOUD
    leg = limb([(0.14, -0.2, 0, 0.16), (0.26, -0.6, 0.2, 0.14), (0.3, -0.95, 0, 0.12)], suit, 6)
    return join(
        [
            blob((0, 0.1, 0), (0.32, 0.45, 0.26), suit, 8),
            blob((0, 0.74, 0), 0.3, suit, 10),
            blob((0, 0.75, 0.13), (0.23, 0.18, 0.2), Colour.GOLD, 8).glowing(0.7),
            blob((0, 0.15, -0.3), (0.3, 0.42, 0.2), paint),
            crate(0.26, 0.18, 0.1, paint).at(0, 0.1, 0.24),
            both_sides(join([leg, blob((0.3, -1.0, 0.06), (0.14, 0.12, 0.2), paint)])),
            limb([(0.24, 0.35, 0, 0.13), (0.6, 0.45, 0.1, 0.11), (0.72, 0.82, 0.1, 0.1)], suit, 6),
            limb(
                [(-0.24, 0.35, 0, 0.13), (-0.56, 0.15, 0.1, 0.11), (-0.8, 0.1, 0.3, 0.1)], suit, 6
            ),
            blob((0.74, 0.9, 0.1), 0.13, paint),
            blob((-0.84, 0.1, 0.33), 0.13, paint),
        ]
    )


def asteroid(rng: np.random.Generator, paint: Paint) -> Shape:
    rough = ball(1.0, paint, 6)
    waves = rng.normal(0, 2.2, (3, 3))
    swell = 1 + 0.14 * np.sin(rough.positions @ waves + 1).sum(axis=1, keepdims=True)
    rock = faces((rough.positions * swell * (1.2, 0.85, 1.0))[rough.triangles], paint)
    return replace(
        rock, colours=blend(paint, Colour.SAND, 0.3 + 0.3 * rock.normals @ normalised(waves[0]))
    )


def comet(tail: Paint) -> Shape:
    """Head first along +X."""
    streaks = (
        graded(lathe([(0, -long_m), (0.55, -long_m / 4), (0.6, 0)], tail, 4), tail, Colour.CLOUD)
        .at(0.5)
        .turned(0.05, Z_AXIS)
        .turned(2.1 * n)
        for n, long_m in enumerate((26, 18, 13))
    )
    return join([ball(1.2, Colour.CLOUD), *streaks]).glowing().turned(-np.pi / 2, Z_AXIS)
