"""The looks of the wayside sights of the countryside."""

import numpy as np

from character_data.rotations import X_AXIS, Z_AXIS
from park_world.plans.kit import arc
from park_world.plans.wayside import farm as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.furniture import FESTIVE
from wall_renderer.scenery.parts.building import rural
from wall_renderer.scenery.parts.building.masonry import plate
from wall_renderer.scenery.parts.country import animals, garden
from wall_renderer.scenery.parts.fittings.festive import flag
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    both_sides,
    crate,
    flat,
    hoop,
    put,
    rod,
    sized,
)
from wall_renderer.scenery.shapes import Shape, ball, join, lathe, shaded
from wall_renderer.scenery.sprites import Sprite

ROOFS = (Colour.CORAL, Colour.TEAL, Colour.MOUNTAIN)


def _sails(cloth: Colour) -> Shape:
    battens = [
        rod((0, y, 0.05), (1.9, y, 0.05), 0.05, Colour.WOOD, 3) for y in np.linspace(1.6, 7.4, 6)
    ]
    sheets = [plate(0.15, 1.6, 1.85, 6.24, Colour.CLOUD), plate(0.15, 6.24, 1.85, 7.4, cloth)]
    stock = rod((0, 0, 0), (0, 7.7, 0), (0.2, 0.1), Colour.BARK)
    sail = join([stock, join(sheets).two_sided().glowing(0.15), *battens])
    return join(
        [*(sail.turned(n * np.pi / 2, Z_AXIS) for n in range(4)), ball(0.5, Colour.GOLD, 6)]
    )


def windmill(scene: Diorama) -> None:
    roof, (x, z) = scene.pick(ROOFS), plan.MILL

    def storey(profile: list[tuple[float, float]], paint: Colour = Colour.WOOD) -> Shape:
        return put(lathe(profile, paint, 8, faceted=True), plan.MILL)

    scene.clad(rustic.rubble(Colour.TERRACOTTA), storey([(3.95, -1), (3.7, 2.9)]))
    scene.clad(rustic.boards(Colour.CREAM), storey([(3.2, 3.2), (2.15, 11.6)]))
    scene.clad(rustic.shingles(roof), storey([(2.6, 11.6), (2.45, 12.7), (1.7, 13.9), (0, 14.8)]))
    scene.add(
        storey([(3.6, 2.7), (4.5, 3.0), (4.5, 3.2), (3.2, 3.2)]), storey([(2, 11.4), (2.6, 11.6)])
    )
    scene.add(rod((x, 12.4, z + 1.5), (x, 12.4, z + 3.4), 0.25, Colour.BARK))
    window = rural.window(0.65, 1.0, roof).turned(-0.12, X_AXIS)
    trim = [
        rod((0, 3.2, 4.4), (0, 4.1, 4.4), 0.05, Colour.CREAM, 3).around(16),
        hoop(4.4, 0.06, Colour.CREAM, 8, 3).at(y=4.1),
        rural.door(1.3, 2.3, roof).at(z=3.62),
        flag(Colour.GOLD, 2.2).at(y=14.7),
    ]
    scene.add(
        put(
            join([window.at(0, 5, 2.76).around(4), window.at(0, 8.4, 2.38).around(4, 0.5)]),
            plan.MILL,
        )
    )
    scene.trim(
        put(join(trim), plan.MILL), garden.border(scene.rng, arc(4.4, 0.4, 5.9, 12, plan.MILL))
    )
    sack = lathe(
        [(0.3, 0), (0.4, 0.3), (0.3, 0.65), (0.07, 0.8), (0.16, 0.95)], Colour.SAND, 6, smooth=True
    )
    scene.trim(put(sack.at(0.48).around(3), plan.SACKS))
    scene.spin(_sails(roof), (x, 12.4, z + 3.5), Z_AXIS, 0.45)
    garden.wall_lantern(scene, (x + 1.2, 1.9, z + 3.5))
    scene.light((x, 5.0, z + 5.5), 13.0, power=1.4)


def _scarecrow() -> Shape:
    sleeve = rod((0, 2.9, 0), (1.15, 3.05, 0), (0.2, 0.14), Colour.CORAL, 5)
    straw = rod((1.1, 3.05, 0), (1.45, 3.0, 0), (0.05, 0.2), Colour.GOLD)
    parts = [
        rod((0, 0, 0), (0, 2, 0), 0.06, Colour.BARK),
        lathe([(0.5, 1.8), (0.33, 2.5), (0.36, 3.0), (0, 3.2)], Colour.DEEP_WATER, 6),
        both_sides(join([sleeve, straw])),
        blob((0, 3.45, 0), 0.33, Colour.SAND),
        animals.eyes((0.12, 3.48, 0.29), 0.05),
        lathe([(0, 3.64), (0.7, 3.62), (0.3, 3.75), (0.1, 4.25), (0, 4.25)], Colour.BARK, 7),
        sized(animals.perching_bird(Colour.IRON), 1.5).at(0.9, 3.15, 0),
    ]
    return join(parts)


def apiary(scene: Diorama) -> None:
    for number, xz in enumerate(plan.HIVES):
        paint = FESTIVE[number]
        tier = [(0.66, 0.0), (0.56, 0.3)]
        tiers = [lathe(tier, paint, 4, faceted=True).at(y=0.35 + 0.27 * n) for n in range(3)]
        roof = lathe([(0, 1.17), (0.8, 1.17), (0, 1.6)], Colour.CREAM, 4, faceted=True)
        slot = plate(-0.2, 0.4, 0.2, 0.48, Colour.INK).at(z=0.475)
        scene.add(
            put(
                join(
                    [
                        *tiers,
                        roof,
                        slot,
                        animals.legs(0.33, 0.33, 0.4, (0.05, 0.05), Colour.BARK, 3),
                    ]
                ),
                xz,
            )
        )
    (left, back), (right, front) = plan.SUNFLOWERS
    for row, z in enumerate(np.linspace(front - 0.2, back + 0.4, 3)):
        for x in np.linspace(left + 0.3, right - 0.3, 13) + scene.rng.normal(0, 0.2, 13):
            size = scene.rng.uniform(1.2, 1.6)
            flower = sized(
                garden.sunflower((1.9 + 0.55 * row + 0.6 * scene.rng.random()) / size), size
            )
            scene.trim(put(flower, (x, z), scene.rng.normal(0, 0.35)))
            scene.afar(
                flat([(x, 1.7), (x + 0.5, 2.2), (x, 2.7), (x - 0.5, 2.2)], Colour.GOLD, z)
                .at(y=0.5 * row)
                .two_sided()
            )
        scene.add(
            garden.greenery(
                scene.rng,
                garden.evenly([(left + 0.4, 0.55, z - 0.4), (right - 0.4, 0.55, z - 0.4)], 1.0),
                0.85,
            )
        )
    scene.add(put(sized(_scarecrow(), 1.2), (1.2, -1.6), -0.15))
    scene.trim(
        garden.border(scene.rng, [(-7, 1.4), (-3, 3.4), (3, 3.4), (7, 1.4)], (Sprite.LUPIN,), 0.36)
    )
    animals.flock(scene, (0.0, 2.0, 2.0), 2.6, 14, Colour.GOLD, 0.2)
    scene.light((0, 3.0, 4.5), 10.0)
    for x in (left, right):
        garden.lantern_post(scene, (x, front), reach_m=11.0)


def dovecote(scene: Diorama) -> None:
    roof, radius_m = rustic.shingles(scene.pick(ROOFS), 2.4), plan.DOVECOTE_M

    def eight_sided(*profile: tuple[float, float]) -> Shape:
        return lathe(profile, Colour.CREAM, 8, faceted=True)

    scene.clad(rustic.rubble(Colour.STONE), eight_sided((radius_m, -0.5), (1.9, 3.6)))
    scene.add(eight_sided((1.9, 3.3), (2.7, 3.9), (2.7, 4.0), (2.4, 4.0), (2.4, 6.2), (3.1, 6.1)))
    scene.clad(
        roof, eight_sided((3.1, 6.1), (1.7, 7.3), (0.7, 8.8)), eight_sided((1.1, 9.5), (0, 10.8))
    )
    scene.add(
        eight_sided((0.62, 8.7), (0.62, 9.5), (1.1, 9.5)).glowing(0.7),
        rural.weathercock().at(y=10.6),
    )
    hole = rural.round_headed(0.34, 0.5, shaded(Colour.BARK, 0.6), 2.24)
    holes = [
        hole.pair(0.42).at(y=4.15),
        hole.at(y=5.1),
        crate(1.0, 0.06, 0.35, Colour.TEAL).at(0, 5.02, 2.3),
    ]
    scene.trim(
        join(holes).around(8), rod((0, 4, 2.42), (0, 6.2, 2.42), 0.08, Colour.BARK).around(8, 0.5)
    )
    scene.trim(sized(animals.perching_bird(Colour.CLOUD), 1.3).at(0.2, 5.08, 2.38).around(4))
    scene.trim(rural.door(1.0, 2.0, Colour.TEAL).turned(-0.06, X_AXIS).at(z=2.0))
    scene.trim(
        garden.climber(
            scene.rng,
            [(-1.1, 0, 1.9), (-1.0, 2.2, 1.8), (0, 2.8, 1.9), (1.3, 2.6, 1.5)],
            0.36,
            Colour.CORAL,
        )
    )
    garden.wall_lantern(scene, (0.75, 2.0, 1.85))
    scene.light((0, 3.5, 5.0), 9.0)
    animals.flock(scene, (0.0, 8.5, 0.0), 5.0, 9)
