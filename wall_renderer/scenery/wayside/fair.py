"""The looks of the wayside sights of a day out."""

import numpy as np

from character_data.rotations import Y_AXIS, Z_AXIS
from park_world.plans.kit import arc, rectangle
from park_world.plans.wayside import fair as plan
from park_world.things import Spot
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Movement, copies_at
from wall_renderer.scenery.furniture import FESTIVE, bunting
from wall_renderer.scenery.parts.building import rural
from wall_renderer.scenery.parts.country import animals, garden
from wall_renderer.scenery.parts.fittings import carousel as ride
from wall_renderer.scenery.parts.fittings.festive import bulbs, flag
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    block,
    both_sides,
    crate,
    cutout,
    disc,
    hoop,
    put,
    rod,
    sized,
    upended,
)
from wall_renderer.scenery.shapes import (
    UP,
    Paint,
    Shape,
    arch,
    blend,
    circle,
    faces,
    join,
    lathe,
    quilt,
    tube,
)
from wall_renderer.scenery.sketch import star


def _gondola(paint: Paint) -> Shape:
    """It hangs from the origin."""
    tub = lathe([(0, -2.2), (0.7, -2.1), (0.95, -1.4), (0, -1.45)], paint, 6, faceted=True)
    roof = lathe([(0, -0.6), (1.05, -0.6), (0, 0.05)], [paint, Colour.CREAM], 6, faceted=True)
    poles = rod((0.8, -1.4, 0), (0.8, -0.6, 0), 0.04, Colour.CREAM, 3).around(2)
    return join([tub, roof, poles]).glowing(0.45)


def ferris_wheel(scene: Diorama) -> None:
    hub, radius_m = (0.0, 13.6, rural.middle(plan.WHEEL_YARD)[1]), 10.5
    leg = rod((5.6, 0, 2.4), (0, hub[1], 1.5), (0.42, 0.28), Colour.TEAL, 5)
    frame = join(
        [both_sides(leg), rod((-3.7, 4.6, 2.1), (3.7, 4.6, 2.1), 0.16, Colour.TEAL)]
    ).around(2)
    scene.add(
        frame.at(z=hub[2]), block((-4.5, 0, hub[2] - 2), (4.5, 0.6, hub[2] + 2), Colour.CORAL)
    )
    scene.trim(garden.rail_fence(rectangle(*plan.WHEEL_YARD), Colour.CREAM))
    spoke = rod((0, 0, 0), (0, 0, radius_m), 0.13, Colour.CLOUD, 3).around(12, 0.5)
    side = join(
        [
            hoop(radius_m, 0.3, Colour.CORAL, 24, 3).turned(np.pi / 24),
            hoop(6.0, 0.2, Colour.GOLD, 12, 3),
            spoke,
        ]
    ).glowing(0.35)
    lamps = (
        np.concatenate([circle(12)[:-1] * out_m for out_m in (3.5, 6.0, 8.3, radius_m)]) + 1.25 * UP
    )
    axles = rod((0, -1.1, radius_m), (0, 1.1, radius_m), 0.07, Colour.GOLD, 3).around(12, 0.5)
    sun = (
        cutout([(0, 0), *star((0, 0), 2.0, 8, 0.55), (0, 2.0)], 0.2, Colour.GOLD)
        .at(z=1.8)
        .around(2)
        .glowing()
    )
    scene.spin(upended(join([axles, bulbs(lamps, 0.24)])), hub, Z_AXIS, 0.09, trim=True)
    wheel = upended(
        join(
            [
                side.at(y=-1.1),
                side.at(y=1.1),
                rod(-1.8 * UP, 1.8 * UP, 0.35, Colour.TEAL),
            ]
        )
    )
    scene.spin(join([wheel, sun]), hub, Z_AXIS, 0.09)
    hooks = circle(12)[:-1, [0, 2, 1]] * radius_m + hub
    upright = Movement(Z_AXIS, -0.09, hub, Z_AXIS, 0.09)
    for number, paint in enumerate((Colour.TEAL, Colour.GOLD, Colour.LAVENDER)):
        scene.repeat(_gondola(paint), copies_at(hooks[number::3]), upright, at_least_m=600.0)
    scene.light((0, 4.0, 3.0), 20.0, power=1.8)


def carousel(scene: Diorama) -> None:
    (x, z), out_m = plan.CAROUSEL, plan.CAROUSEL_M
    scene.add(lathe([(out_m, 0), (out_m, 0.2), (0, 0.2)], Colour.WOOD, 16).at(x, 0, z))
    scene.include(ride.carousel(Spot((x, 0.2, z), 0.0), scene.pick((Colour.CORAL, Colour.TEAL))))


def _helter_skelter(paint: Paint) -> Shape:
    turns = np.linspace(0, 4.5 * np.pi, 28)
    heights_m, walls_m = np.linspace(6.0, 0.1, 28), np.linspace(1.15, 1.7, 28)
    outward = np.column_stack([np.sin(turns), 0 * turns, np.cos(turns)])
    section = ((0.0, 0.0), (0.7, 0.0), (0.9, 0.5))
    chute = np.stack(
        [
            outward * (walls_m + out_m)[:, None] + (heights_m + y)[:, None] * UP
            for out_m, y in section
        ],
        axis=1,
    )
    parts = [
        lathe([(1.8, 0), (1.15, 6.2)], [paint, Colour.CREAM], 8, faceted=True),
        lathe([(1.1, 6.2), (1.1, 7.5)], rural.PANE, 8).glowing(),
        rod((0, 6.2, 1.15), (0, 7.5, 1.15), 0.12, paint).around(8, 0.5),
        lathe(
            [(0, 7.5), (1.8, 7.4), (0.7, 8.4), (0, 9.6)],
            [Colour.TEAL, Colour.CREAM],
            8,
            faceted=True,
        ),
        faces(quilt(chute), Colour.GOLD).two_sided(),
        bulbs(chute[::2, 2] + 0.1 * UP, 0.12),
        flag(paint).at(y=9.4),
    ]
    return join(parts)


def playground(scene: Diorama) -> None:
    scene.add(disc(1.0, 0.03, Colour.SAND, 18).stretched(9.2, 1, 6.4).at(z=-1.2))
    scene.add(
        put(_helter_skelter(scene.pick((Colour.CORAL, Colour.LAVENDER))), plan.SLIDE_TOWER, -1.0)
    )
    left, right = garden.on_ground(plan.SWINGS, 3.3)
    trestle = rod((0, 0, 1.0), (0, 3.3, 0), 0.1, Colour.TEAL).around(2)
    scene.add(*(put(trestle, end) for end in plan.SWINGS), rod(left, right, 0.11, Colour.GOLD))
    for number, paint in enumerate((Colour.CORAL, Colour.LAVENDER)):
        swing = join(
            [
                rod((0, 0, 0), (0, -2.6, 0), 0.025, Colour.IRON, 3).pair(0.4),
                crate(0.95, 0.08, 0.35, paint).at(y=-2.65),
            ]
        )
        scene.wobble(
            swing, left + (right - left) * (0.3 + 0.4 * number), Z_AXIS, 0.2, 3.0 + 0.3 * number
        )
    deck = lathe([(1.6, 0.1), (1.6, 0.3), (0, 0.3)], list(FESTIVE[:3]), 12)
    grips = join(
        tube(arch(1.35, 0.9, 7), 0.045, Colour.CREAM, 3).at(y=0.3).turned(n * np.pi / 3)
        for n in range(3)
    )
    scene.spin(join([deck, grips]), garden.on_ground(plan.ROUNDABOUT), Y_AXIS, 0.6, trim=True)
    scene.trim(
        bunting(garden.on_ground(plan.SLIDE_TOWER, 7.4) + np.array([1.5, 0, 0]), right + 0.2 * UP)
    )
    garden.storm_lantern(scene, left + 0.1 * UP, 12.0, 1.3)
    scene.light((-4.0, 4.0, 2.5), 10.0)


def picnic(scene: Diorama) -> None:
    """The teddy bears'."""
    (left, back), (right, front) = plan.BLANKET
    x, z = np.meshgrid(np.linspace(left, right, 10), np.linspace(front, back, 8))
    checks = (np.arange(7)[:, None] % 2 + np.arange(9) % 2) / 2
    paint = scene.pick((Colour.CORAL, Colour.SKY_HIGH))
    scene.add(
        faces(
            quilt(np.stack([x, 0 * x + 0.04, z], axis=2)),
            blend(paint, Colour.CLOUD, checks)[:, :, None],
        )
    )
    bears = (
        ((0.0, -1.3), 0.0, 1.9, Colour.WOOD),
        ((-1.9, 0.3), 1.0, 1.4, Colour.SAND),
        ((1.9, 0.7), -0.9, 1.0, Colour.BARK),
    )
    for (xz, heading_rad, size, fur), tie in zip(bears, FESTIVE, strict=False):
        scene.add(put(sized(animals.teddy(fur, tie), size), xz, heading_rad))
    cake = lathe(
        [(0.5, 0.05), (0.38, 0.1), (0.38, 0.35), (0.24, 0.35), (0.24, 0.58), (0, 0.58)],
        Colour.BLOSSOM,
        8,
    )
    candle = join(
        [
            rod(0.58 * UP, 0.78 * UP, 0.02, Colour.CLOUD, 3),
            blob(0.83 * UP, 0.05, garden.FLAME, 3).glowing(),
        ]
    )
    basket = join(
        [
            crate(0.8, 0.45, 0.5, Colour.AMBER),
            tube(arch(0.36, 0.4, 6) + 0.45 * UP, 0.035, Colour.BARK, 3),
        ]
    )
    scene.trim(put(join([cake, candle]), (0.0, 0.8)), put(basket, (1.9, -1.2), 0.4))
    scene.trim(
        put(garden.teapot(Colour.TEAL), (-0.8, 1.5), 1.0, 0.04),
        put(blob(0.1 * UP, 0.1, Colour.CORAL, 5).at(0.12).around(3), (0.9, 1.5)),
    )
    tops = [(0.6 * np.sin(2.4 * n), 3.0 + 0.3 * n, 0.6 * np.cos(2.4 * n)) for n in range(5)]
    bunch = (
        join(
            [
                blob(top, (0.36, 0.44, 0.36), paint, 7).glowing(0.5),
                rod((0, 0, 0), top, 0.01, Colour.CLOUD, 3),
            ]
        )
        for top, paint in zip(tops, FESTIVE, strict=True)
    )
    scene.wobble(join(bunch), (1.9, 0.8, -1.2), Y_AXIS, 0.07, 5.0)
    scene.light((0, 1.2, 1.2), 7.0, power=1.4)
    scene.trim(garden.border(scene.rng, arc(4.2, 1.0, 5.3, 10), size_m=0.34, spread_m=0.4))
