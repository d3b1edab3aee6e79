"""What stands beside the course: the start arch, bales, tyres, pinwheels and a big top."""

import numpy as np

from character_data.rotations import Z_AXIS
from park_world.plans.places import obstacle_course as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Movement, copies_at
from wall_renderer.scenery.furniture import valance
from wall_renderer.scenery.parts.building.masonry import stood
from wall_renderer.scenery.parts.country.garden import on_ground
from wall_renderer.scenery.parts.fittings.festive import BULB, bulbs, festoon
from wall_renderer.scenery.parts.fittings.stadium import bright, signboard, standard
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import blob, crate, disc, flat, rod, sized
from wall_renderer.scenery.parts.modelling.mounting import from_above, painted, panel
from wall_renderer.scenery.parts.modelling.sheets import sheet
from wall_renderer.scenery.shapes import (
    UP,
    Paint,
    Shape,
    arch,
    blend,
    box,
    circle,
    faces,
    join,
    lathe,
    shaded,
)
from wall_renderer.scenery.sketch import Picture, Sketch, star

_STRAW = blend(Colour.GOLD, Colour.SAND, 0.4)


def _chequers() -> Picture:
    sketch = Sketch((0, 0), (2, 3), 24, Colour.CLOUD)
    for x, y in ((0, 0), (1, 1), (0, 2)):
        sketch.box((x, y), (x + 1, y + 1), Colour.INK)
    return sketch.picture()


def _start(scene: Diorama, title: str) -> None:
    spot, x = plan.course().spot(0.0), plan.ARCH_HALF_M
    column = join(
        lathe(
            [(0.4, 0.7 * n), (0.52, 0.7 * n + 0.35), (0.4, 0.7 * n + 0.7)],
            (Colour.CORAL, Colour.CREAM)[n % 2],
            8,
            smooth=True,
        )
        for n in range(8)
    )
    board = box(2 * x + 1.6, 1.3, 0.9, Colour.GOLD).at(y=4.7)
    balloons = (
        blob(at, 0.48, bright(n)).glowing(0.7)
        for n, at in enumerate(arch(x, 0.6 * x, 12) + 6.3 * UP)
    )
    scene.add(stood(board, spot))
    scene.trim(stood(column.pair(x), spot))
    scene.afar(stood(crate(0.9, 4.7, 0.9, Colour.CORAL).pair(x), spot))
    scene.trim(stood(join([*balloons, festoon((-x, 4.6, 0), (x, 4.6, 0), 0.4, 0.5)]), spot))
    signs = stood(panel(2 * x + 1.4, 1.1).at(0, 4.8, 0.46).around(2), spot)
    scene.paint(painted(signboard(title.upper(), 7.3, Colour.TEAL), signs, 1.0, 200.0))
    line = np.array(
        [
            plan.course().points([at_m], side * plan.HALF_M)[0]
            for at_m in (0.0, 1.4)
            for side in (1, -1)
        ]
    )
    scene.paint(
        painted(
            _chequers(), sheet(line.reshape(2, 2, 3) + 0.008 * UP, repeat_m=0.92), within_m=90.0
        )
    )
    for z in (-2.5, 2.5):
        scene.light(spot.outward((0, 4.0, z)), 12.0, power=1.6)


def _sails() -> Shape:
    """A pinwheel of one metre's radius, which turns about Z."""
    blades = (
        join(
            [
                faces([(0, 0, 0), (0.5, 0.5, 0), (0, 1, 0)], bright(n)),
                faces(
                    [(0, 0, 0.12), (0, 1, 0), (-0.16, 0.42, 0.18)],
                    blend(bright(n), Colour.CREAM, 0.55),
                ),
            ]
        ).turned(n * 2 * np.pi / 5, Z_AXIS)
        for n in range(5)
    )
    return join([join(blades).two_sided().glowing(0.6), blob((0, 0, 0.12), 0.09, Colour.CREAM, 5)])


def _pinwheels(scene: Diorama) -> None:
    feet = on_ground(plan.PINWHEELS)
    scene.trim(*(rod(foot, foot + 2.0 * UP, 0.035, Colour.CREAM, 3) for foot in feet))
    scene.repeat(
        sized(_sails(), 0.55),
        copies_at(np.add(feet, (0, 2.0, 0.06))),
        Movement(Z_AXIS, 2.4),
        trim=True,
    )
    foot = on_ground(plan.WINDMILL)
    scene.add(lathe([(0.9, 0), (0.3, 11.5), (0, 12)], [Colour.CORAL, Colour.CREAM], 8).at(*foot))
    scene.spin(sized(_sails(), 5.0), np.add(foot, (0, 11.2, 0.75)), Z_AXIS, 0.5)
    scene.light(np.add(foot, (0, 7.0, 5.0)), 16.0, power=1.6)


def _big_top(scene: Diorama) -> None:
    radius_m = plan.TENT_M
    stripes: list[Paint] = [Colour.SKY_HIGH, Colour.CREAM]
    canvas = [
        lathe([(radius_m, 0), (radius_m, 3.2)], [Colour.CORAL, Colour.CREAM], 20).glowing(0.28),
        lathe([(radius_m + 0.4, 3.1), (2.2, 4.6), (0.8, 6.2), (0, 8.0)], stripes, 20).glowing(0.28),
        standard(Colour.CORAL, 2.4, 1.8).at(y=7.8),
    ]
    flap = flat([(-1.0, 0), (1.0, 0), (0, 2.7)], BULB, radius_m + 0.02).glowing()
    trim = [
        valance(radius_m + 0.4, 3.1, stripes, 20),
        bulbs(circle(20)[:-1] * (radius_m + 0.45) + 3.2 * UP),
        flap.turned(-0.9),
    ]
    at = on_ground(plan.TENT)
    scene.add(join(canvas).at(*at))
    scene.trim(join(trim).at(*at))
    scene.light(np.add(at, (-5.0, 2.0, 4.0)), 10.0, power=1.4)


def _pads(scene: Diorama) -> None:
    """Targets on the grass, for loose things to stand on."""
    sketch = Sketch((-1, -1), (1, 1), 160, Colour.CREAM)
    for n in range(5):
        sketch.disc((0, 0), 0.93 - 0.14 * n, blend(bright(n), Colour.CREAM, 0.15))
    sketch.polygon(star((0, 0), 0.33), Colour.CREAM)
    out_m = plan.PAD_M
    pad = from_above(disc(out_m, 0.0, Colour.CREAM, 24), (-out_m, -out_m), (out_m, out_m))
    scene.paint(painted(sketch.picture(), stood(pad, *plan.PADS.values()), 0.2, 150.0))


def set_up(scene: Diorama, title: str) -> None:
    _start(scene, title)
    _pinwheels(scene)
    _big_top(scene)
    _pads(scene)
    width_m, depth_m = plan.BALE_M
    twine = crate(0.04, 0.61, depth_m + 0.02, shaded(Colour.RUST, 0.2)).pair(0.3)
    scene.trim(stood(join([crate(width_m, 0.6, depth_m, _STRAW), twine]), *plan.BALES))
    tread = [(plan.TYRES_M - 0.08, 0), (plan.TYRES_M, 0.14), (plan.TYRES_M - 0.08, 0.28)]
    for n, spot in enumerate(plan.tyre_stacks()):
        tyres = (
            lathe(tread, Colour.IRON if k == 1 else bright(n), 7, smooth=True).at(y=0.28 * k)
            for k in range(3)
        )
        hollow = lathe([(tread[0][0], 0.84), (0.22, 0.84), (0, 0.4)], shaded(bright(n), 0.4), 7)
        scene.trim(join([*tyres, hollow]).at(*on_ground(spot.xz)))
