"""What sports grounds have: spectators, signboards, flags and banks of lamps."""

from functools import cache

import numpy as np

from character_data.rotations import X_AXIS
from wall_renderer.palette import Colour
from wall_renderer.scenery.lettering import lettering
from wall_renderer.scenery.parts.fittings.festive import BULB
from wall_renderer.scenery.parts.modelling.forms import crate, flat, rod
from wall_renderer.scenery.shapes import UP, Paint, Shape, faces, join, quilt, shaded
from wall_renderer.scenery.sketch import Picture, Sketch, bow

BRIGHT: tuple[Paint, ...] = (
    Colour.CORAL,
    Colour.GOLD,
    Colour.TEAL,
    Colour.SKY_HIGH,
    Colour.LAVENDER,
)
CROWD_M = (13.0, 1.5)  # the size of its picture
_SKINS = (Colour.SAND, Colour.GRAVEL, Colour.WOOD, Colour.BARK, Colour.TERRACOTTA)
_HAIR = (Colour.INK, Colour.INK, Colour.BARK, Colour.AMBER, Colour.RUST, Colour.STONE)


def bright(number: int) -> Paint:
    return BRIGHT[number % len(BRIGHT)]


def write(
    sketch: Sketch, text: str, at: tuple[float, float], height: float, colour: Colour
) -> None:
    sketch.lay(lettering(text, 128, colour), at, height)


@cache
def crowd() -> Picture:
    """A row of spectators, from the waist up, on a clear ground."""
    sketch, rng = Sketch((0, 0), CROWD_M, 80), np.random.default_rng(5)
    shirts = (*BRIGHT, Colour.CREAM, Colour.AMBER, Colour.BLOSSOM, Colour.LEAF)
    for x in np.arange(0.42, CROWD_M[0] - 0.3, 0.58).tolist():
        shirt, skin = shirts[rng.integers(len(shirts))], rng.choice(np.array(_SKINS))
        neck, mood = rng.uniform(0.45, 0.72), rng.random()
        for side in (-1, 1)[: (mood < 0.45) + (mood < 0.22)]:
            hand = (x + side * 0.27, neck + 0.46)
            sketch.line([(x + side * 0.16, neck - 0.1), hand], 0.1, shaded(shirt, 0.15))
            sketch.disc(hand, 0.06, skin)
        if 0.3 < mood < 0.45:
            pennant = [(x - 0.27, neck + 0.48), (x + 0.14, neck + 0.62), (x - 0.27, neck + 0.75)]
            sketch.polygon(pennant, bright(int(rng.integers(5))))
        sketch.box((x - 0.22, -0.2), (x + 0.22, neck), shirt, 0.13)
        if mood > 0.7:
            sketch.box((x - 0.22, neck - 0.3), (x + 0.22, neck - 0.2), Colour.CREAM)
        sketch.disc((x, neck + 0.17), 0.155, rng.choice(np.array(_HAIR)))
        sketch.disc((x, neck + 0.12), 0.128, skin)
        for side in (-1, 1):
            sketch.disc((x + side * 0.048, neck + 0.14), 0.016, Colour.INK)
        sketch.polygon(bow((x, neck + 0.08), 0.045, 180, 360, 7), shaded(Colour.CORAL, 0.4))
    return sketch.picture()


def signboard(text: str, width: float, ground: Paint, ink: Colour = Colour.CREAM) -> Picture:
    """One unit high, with a line round its edge."""
    sketch = Sketch((0, 0), (width, 1), 128, ground)
    sketch.box((0.05, 0.05), (width - 0.05, 0.95), Colour.GOLD, 0.1)
    sketch.box((0.09, 0.09), (width - 0.09, 0.91), ground, 0.07)
    sketch.lay(
        lettering(text, 128, ink, width_px=round(160 * (width - 0.4))), (width / 2, 0.5), 0.8
    )
    return sketch.picture()


def standard(paint: Paint, pole_m: float, fly_m: float = 2.6) -> Shape:
    """A flagpole, whose flag has a pale stripe."""
    shares = np.linspace(0, 1, 5)
    foot = np.column_stack([shares, -0.12 * shares**2, 0.09 * np.sin(7 * shares)]) * fly_m
    rows = foot + (pole_m - 0.2 - fly_m * np.array([0.6, 0.39, 0.21, 0]))[:, None, None] * UP
    patches = quilt(rows)
    stripes = [
        faces(row, each, UP, row[..., 0] / fly_m).two_sided()
        for row, each in zip(patches, (paint, Colour.CREAM, paint), strict=True)
    ]
    return join([rod((0, 0, 0), pole_m * UP, (0.1, 0.05), Colour.CREAM), *stripes])


def lamp_bank(across: int, rows: int) -> Shape:
    """Its middle is at the origin, and it shines down and towards +Z."""
    places = [
        (x - (across - 1) / 2, y - (rows - 1) / 2) for x in range(across) for y in range(rows)
    ]
    lamps = join(flat(bow(at, 0.4, points=7)[:-1], BULB, 0.17) for at in places).glowing()
    frame = crate(across + 0.1, rows + 0.1, 0.3, Colour.IRON).at(y=-rows / 2 - 0.05)
    return join([frame, lamps]).turned(0.4, X_AXIS)
