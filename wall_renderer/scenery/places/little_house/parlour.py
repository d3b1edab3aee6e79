"""The fireside end of the Little House. Each piece stands on the origin and faces +Z."""

import numpy as np
from numpy.typing import ArrayLike

from character_data.rotations import X_AXIS, Z_AXIS
from park_world.plans.places.little_house import FURNITURE
from wall_renderer.palette import Colour
from wall_renderer.scenery.furniture import FESTIVE
from wall_renderer.scenery.parts.building.masonry import plate, stood
from wall_renderer.scenery.parts.country import animals, garden
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    block,
    both_sides,
    crate,
    cutout,
    flat,
    rod,
    sized,
)
from wall_renderer.scenery.shapes import UP, Paint, Shape, faces, join, lathe, quilt, shaded
from wall_renderer.scenery.sketch import bow


def candle(scene: Diorama, at: ArrayLike) -> None:
    stick = lathe([(0.08, 0), (0.02, 0.05), (0.045, 0.15), (0, 0.15)], Colour.GOLD, 5)
    wax = rod(0.15 * UP, 0.34 * UP, 0.025, Colour.CLOUD)
    flame = blob(0.4 * UP, (0.03, 0.06, 0.03), garden.FLAME, 3)
    scene.trim(join([stick, join([wax, flame]).glowing()]).at(*np.asarray(at)))
    scene.light(np.add(at, 0.42 * UP), 4.0, power=0.9)


def _hearth(scene: Diorama) -> None:
    spot, (half_m, deep_m) = FURNITURE["hearth"]
    breast = [
        both_sides(block((0.85, 0, -deep_m), (half_m, 1.45, deep_m - 0.1), Colour.STONE)),
        block((-half_m, 1.45, -deep_m), (half_m, 1.85, deep_m - 0.1), Colour.STONE, underside=True),
        block((-1.15, 1.85, -deep_m), (1.15, 5.4, 0.24), Colour.STONE),
    ]
    scene.clad(rustic.rubble(Colour.STONE, 2.6), stood(join(breast), spot))
    log = lathe([(0, -0.5), (0.1, -0.5), (0.1, 0.5), (0, 0.5)], Colour.BARK, 6).turned(
        np.pi / 2, Z_AXIS
    )
    parts = [
        block(
            (-half_m - 0.1, 1.75, -deep_m),
            (half_m + 0.1, 1.95, deep_m + 0.05),
            Colour.BARK,
            underside=True,
        ),
        plate(-0.85, 0, 0.85, 1.45, shaded(Colour.BARK, 0.7)).at(z=-0.3),
        block((-half_m, 0, -deep_m), (half_m, 0.08, deep_m + 0.2), Colour.TERRACOTTA),
        log.turned(0.25).at(0, 0.18, 0.25),
        log.turned(-0.3).at(0, 0.3, 0.1),
        garden.teapot(Colour.TEAL).at(-0.7, 1.95, 0.38),
        sized(animals.perching_bird(Colour.SKY_HIGH), 0.8).turned(-0.9).at(0.75, 1.95, 0.4),
    ]
    scene.trim(stood(join(parts), spot))
    garden.flames(scene, spot.outward((0, 0.25, 0.15)), 0.85)
    for x in (-1.4, 1.4):
        candle(scene, spot.outward((x, 1.95, 0.3)))


def _bed(rng: np.random.Generator, half_m: float, deep_m: float) -> Shape:
    across = np.array([-1.02, -1, -0.67, -0.33, 0, 0.33, 0.67, 1, 1.02]) * (half_m - 0.1)
    heights_m = np.array([0.25, 0.7, 0.8, 0.84, 0.85, 0.84, 0.8, 0.7, 0.25])
    cover = np.stack(
        [
            np.column_stack([across, heights_m, 0 * across + z])
            for z in np.linspace(deep_m - 0.06, -0.5, 6)
        ]
    )
    patches = np.array([each.rgb for each in FESTIVE])[
        (np.arange(5)[:, None] * 2 + np.arange(8) + rng.integers(0, 2, (5, 8))) % 5
    ]

    def board(top_m: float, z: float) -> Shape:
        outline = [
            (-half_m, 0.2),
            (half_m, 0.2),
            *(np.array(bow((0, 0), 1, 0, 180, 9)) * (half_m, 0.35) + (0, top_m)),
        ]
        post = lathe(
            [
                (0.07, 0),
                (0.07, top_m + 0.15),
                (0.03, top_m + 0.2),
                (0.11, top_m + 0.3),
                (0, top_m + 0.42),
            ],
            Colour.BARK,
            6,
        )
        return join([cutout(outline, 0.06, Colour.WOOD), post.pair(half_m - 0.04)]).at(z=z)

    parts = [
        block(
            (0.12 - half_m, 0.25, 0.1 - deep_m), (half_m - 0.12, 0.66, deep_m - 0.1), Colour.CLOUD
        ),
        faces(quilt(cover), patches[:, :, None]),
        blob((0, 0.85, 0.5 - deep_m), (0.48, 0.2, 0.3), Colour.CLOUD, 8).pair(0.52),
        board(1.4, 0.12 - deep_m),
        board(0.46, deep_m - 0.02),
        sized(animals.teddy(Colour.WOOD, Colour.CORAL), 0.55).turned(0.4).at(0.3, 0.83, -0.3),
    ]
    return join(parts)


def _armchair() -> Shape:
    cloth = Colour.CORAL
    arm = join(
        [
            blob((0.47, 0.58, 0.02), (0.15, 0.17, 0.48), cloth, 8),
            block((0.37, 0.15, -0.4), (0.55, 0.55, 0.4), cloth),
            blob((0.43, 1.1, -0.25), (0.09, 0.36, 0.24), cloth),
        ]
    )
    parts = [
        block((-0.4, 0.15, -0.4), (0.4, 0.4, 0.42), cloth),
        blob((0, 0.44, 0.05), (0.42, 0.13, 0.44), Colour.GOLD, 8),
        blob((0, 0.9, -0.38), (0.52, 0.66, 0.16), cloth, 10),
        both_sides(arm),
        animals.legs(0.44, 0.34, 0.16, (0.03, 0.05), Colour.BARK),
        sized(animals.cat(Colour.IRON), 1.05).turned(0.3).at(0, 0.52, 0.08),
    ]
    return join(parts)


def shelves(half_m: float, deep_m: float, heights_m: tuple[float, ...], paint: Paint) -> Shape:
    """An open case, from the first height to the last."""
    low_m, top_m = heights_m[0], heights_m[-1]
    side = block((half_m - 0.06, low_m, -deep_m), (half_m, top_m, deep_m), paint)
    boards = (
        block(
            (-half_m, y - 0.05, -deep_m), (half_m, y + 0.002, deep_m + 0.01), paint, underside=True
        )
        for y in heights_m
    )
    return join(
        [
            both_sides(side),
            plate(-half_m, low_m, half_m, top_m, shaded(paint, 0.25)).at(z=0.08 - deep_m),
            *boards,
        ]
    )


def _bookcase(rng: np.random.Generator, half_m: float, deep_m: float) -> Shape:
    heights_m = (0.1, 0.6, 1.1, 1.6, 2.1, 2.55)
    parts = [shelves(half_m, deep_m, heights_m, Colour.WOOD)]
    paints = (*FESTIVE, Colour.MOUNTAIN, Colour.RUST, Colour.LEAF_DARK)
    for y in heights_m[:-1]:
        x, end = 0.08 - half_m, half_m - rng.uniform(0.2, 0.6)
        while x < end:
            width_m, height_m = rng.uniform((0.06, 0.26), (0.13, 0.39))
            book = crate(width_m - 0.008, height_m, 0.26, paints[rng.integers(len(paints))])
            band = plate(
                0.01 - width_m / 2, 0.7 * height_m, width_m / 2 - 0.01, 0.78 * height_m, Colour.GOLD
            )
            parts.append(join([book, band.at(z=0.135)]).at(x + width_m / 2, y, 0.06))
            x += width_m
    globe = join(
        [
            lathe([(0.14, 0), (0.02, 0.1), (0.02, 0.2)], Colour.GOLD, 6),
            blob(0.38 * UP, 0.22, Colour.SKY_HIGH, 8),
            blob((-0.04, 0.42, 0.08), 0.15, Colour.LEAF, 5),
        ]
    )
    ivy = garden.climber(rng, [(0.6, 2.7, 0.1), (0.95, 2.6, 0.3), (1.0, 1.9, 0.3)], 0.16)
    return join([*parts, globe.at(-0.5, 2.55), ivy])


def _clock(scene: Diorama) -> None:
    spot, (half_m, deep_m) = FURNITURE["clock"]
    hood = [(-half_m, 1.85), (half_m, 1.85), *bow((0, 2.4), half_m, 0, 180, 7)]
    hours = join(
        plate(-0.008, 0.17, 0.008, 0.21, Colour.INK).turned(n * np.pi / 6, Z_AXIS)
        for n in range(12)
    )
    dial = join(
        [
            flat(bow((0, 0), 0.24, points=17)[:-1], Colour.CLOUD),
            hours.at(z=0.005),
            plate(-0.015, 0, 0.015, 0.12, Colour.INK).turned(-2.1, Z_AXIS).at(z=0.006),
        ]
    )
    case = [
        crate(2 * half_m, 0.5, 2 * deep_m, Colour.BARK),
        crate(0.46, 1.9, 0.3, Colour.BARK),
        cutout(hood, 2 * deep_m, Colour.BARK),
    ]
    scene.trim(
        stood(
            join(
                [
                    *case,
                    plate(-0.17, 0.65, 0.17, 1.75, Colour.INK).at(z=0.155),
                    dial.at(0, 2.3, deep_m + 0.005),
                ]
            ),
            spot,
        )
    )
    scene.spin(
        plate(-0.01, -0.03, 0.01, 0.2, Colour.CORAL),
        spot.outward((0, 2.3, deep_m + 0.02)),
        Z_AXIS,
        -np.pi / 30,
    )
    bob = join(
        [
            rod((0, 0, 0), (0, -0.8, 0), 0.012, Colour.GOLD, 3),
            blob((0, -0.85, 0), (0.09, 0.09, 0.02), Colour.GOLD, 8),
        ]
    )
    scene.wobble(bob, spot.outward((0, 1.72, 0.24)), X_AXIS, 0.06, 2.0)


def _piano(half_m: float, deep_m: float) -> Shape:
    keys = (
        block((x, 0.8, 0.1), (x + 0.03, 0.83, 0.27), Colour.INK)
        for n, x in enumerate(np.arange(-0.75, 0.75, 0.06))
        if n % 7 not in (2, 6)
    )
    parts = [
        block((-half_m, 0, -deep_m), (half_m, 1.4, 0.08), Colour.MOUNTAIN),
        block((-half_m, 0.66, 0.08), (half_m, 0.78, deep_m), Colour.MOUNTAIN, underside=True),
        block((-0.8, 0.78, 0.08), (0.8, 0.81, deep_m - 0.03), Colour.CLOUD),
        rod((0, 0, deep_m - 0.08), (0, 0.66, deep_m - 0.08), (0.04, 0.07), Colour.MOUNTAIN).pair(
            half_m - 0.08
        ),
        plate(-0.13, 0.92, 0.13, 1.26, Colour.CLOUD).pair(0.14).at(z=0.1),
    ]
    return join([*parts, *keys])


def _standard_lamp(scene: Diorama) -> None:
    at = FURNITURE["armchair"][0].outward((0.3, 0, -0.68))
    stem = lathe([(0.2, 0), (0.03, 0.1), (0.025, 1.9)], Colour.GOLD, 6)
    shade = lathe([(0.42, 1.75), (0.2, 2.2)], [Colour.GOLD, garden.FLAME], 12).two_sided().glowing()
    scene.trim(join([stem, shade]).at(*at))
    scene.light(at + 1.95 * UP, 6.0, power=1.3)


def parlour(scene: Diorama) -> None:
    _hearth(scene)
    _clock(scene)
    _standard_lamp(scene)
    pieces = {
        "bed": _bed(scene.rng, *FURNITURE["bed"][1]),
        "armchair": _armchair(),
        "bookcase": _bookcase(scene.rng, *FURNITURE["bookcase"][1]),
        "piano": _piano(*FURNITURE["piano"][1]),
    }
    scene.trim(*(stood(shape, FURNITURE[name][0]) for name, shape in pieces.items()))
    candle(scene, FURNITURE["piano"][0].outward((0.6, 1.4, -0.1)))
