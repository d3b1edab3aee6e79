"""The grandstands, dugouts, gateway and hot-dog stand."""

import numpy as np

from character_data.rotations import Y_AXIS, Z_AXIS
from park_world.plans.places import ball_field as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.building.masonry import plate, stood
from wall_renderer.scenery.parts.fittings.festive import BULB, awning, festoon, flag
from wall_renderer.scenery.parts.fittings.stadium import CROWD_M, bright, crowd, signboard
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import (
    blob,
    block,
    both_sides,
    crate,
    flat,
    limb,
    rod,
)
from wall_renderer.scenery.parts.modelling.mounting import painted, panel
from wall_renderer.scenery.parts.modelling.sheets import sheet, upright
from wall_renderer.scenery.shapes import UP, Shape, ball, box, join, lathe, tube
from wall_renderer.scenery.sketch import bow

_TIERS = 4


def _grandstands(scene: Diorama) -> None:
    width_m, depth_m = plan.STAND_M
    x, z, tread_m = width_m / 2, depth_m / 2, (depth_m - 0.4) / _TIERS
    rows, parts = [], [block((-x, 0, z - 0.15), (x, 0.9, z), Colour.TEAL)]
    for tier in range(_TIERS):
        front_m, top_m = z - 0.4 - tier * tread_m, 0.75 + 0.62 * tier
        parts.append(block((-x, 0, front_m - tread_m), (x, top_m, front_m), Colour.CREAM))
        line = np.array([(-x, top_m, front_m - 0.3), (x, top_m, front_m - 0.3)])
        rows.append(sheet(upright(line, 0, CROWD_M[1]), repeat_m=CROWD_M[0], shift=0.268 * tier))
    parts.append(block((-x, 0, -z - 0.05), (x, 4.0, 0.1 - z), Colour.TEAL))
    parts.append(
        awning(width_m + 0.8, depth_m + 0.6, 2.2, (Colour.CORAL, Colour.CREAM)).at(0, 7.6, -z - 0.2)
    )
    scene.add(stood(join(parts), *plan.STANDS))
    scene.paint(painted(crowd(), stood(join(rows).two_sided(), *plan.STANDS), 0.25, 160.0))
    trim = [festoon((-x, 5.0, z), (0, 5.0, z), 0.4), festoon((0, 5.0, z), (x, 5.0, z), 0.4)]
    for n, at_x in enumerate(np.linspace(0.1 - x, x - 0.1, 5).tolist()):
        trim += [
            rod((at_x, 0, z - 0.1), (at_x, 5.55, z - 0.1), 0.08, Colour.CREAM),
            rod((at_x, 0, -z - 0.08), (at_x, 7.55, -z - 0.08), 0.12, Colour.CREAM),
            flag(bright(n), 2.0).at(at_x, 7.5, -z),
            _rosette().at(0.8 * at_x, 0.88, z + 0.03),
            _rosette().stretched(1.4, 1.4, 1).turned(np.pi).at(0.8 * at_x, 3.8, -z - 0.22),
        ]
    scene.trim(stood(join(trim), *plan.STANDS))
    for stand in plan.STANDS:
        for at_x in (-3.0, 3.0):
            scene.light(stand.outward((at_x, 4.4, z)), 8.0, power=1.5)


def _rosette() -> Shape:
    """Half a ring of bunting, hanging from the origin."""
    return join(
        flat(bow((0, 0), 0.7 - 0.22 * n, 180, 360, 7), paint, 0.012 * n)
        for n, paint in enumerate((Colour.CORAL, Colour.CLOUD, Colour.SKY_HIGH))
    )


def _dugouts(scene: Diorama) -> None:
    width_m, depth_m = plan.DUGOUT_M
    x, z = width_m / 2, depth_m / 2
    for spot, paint in zip(plan.DUGOUTS, (Colour.CORAL, Colour.SKY_HIGH), strict=True):
        shell = [
            block((-x, 0, -z), (x, 2.3, 0.2 - z), Colour.CREAM),
            crate(0.2, 2.3, depth_m, Colour.CREAM).pair(x - 0.1),
            box(width_m + 0.5, 0.25, depth_m + 0.5, paint).at(y=2.3),
        ]
        kit = [
            block((-x, 0, z - 0.1), (x, 0.7, z), paint),
            box(width_m - 0.6, 0.45, 0.5, Colour.WOOD).at(z=0.5 - z),
            *(_bat(1.0).turned(0.15, Z_AXIS).at(2 + 0.25 * n, 0.45, 0.35 - z) for n in range(4)),
            *(blob((0.7 * n - 2.6, 1.7, 0.3 - z), 0.15, paint) for n in range(5)),
        ]
        scene.add(stood(join(shell), spot))
        scene.trim(stood(join(kit), spot))
        scene.light(spot.outward((0, 1.9, 0.3)), 5.0)


def _bat(length_m: float, sides: int = 5) -> Shape:
    """Standing on its thick end."""
    profile = [
        (0.06, 0),
        (0.075, 0.04),
        (0.07, 0.35),
        (0.032, 0.72),
        (0.028, 0.96),
        (0.05, 0.98),
        (0, 1),
    ]
    return lathe(profile, Colour.WOOD, sides, smooth=True).stretched(length_m, length_m, length_m)


def _baseball(radius_m: float) -> Shape:
    turns = np.linspace(0, 2 * np.pi, 41)
    seam = np.column_stack(
        [
            0.72 * np.cos(turns) + 0.28 * np.cos(3 * turns),
            0.72 * np.sin(turns) - 0.28 * np.sin(3 * turns),
            0.9 * np.sin(2 * turns),
        ]
    )
    stitches = tube(seam * radius_m, 0.05 * radius_m, Colour.CORAL, 3)
    return join([ball(radius_m, Colour.CLOUD, 16).glowing(0.5), stitches])


def _gateway(scene: Diorama, title: str) -> None:
    spot, x = plan.GATEWAY, plan.GATEWAY_HALF_M
    board = box(2 * x + 0.3, 1.35, 0.2, Colour.CREAM).at(y=4.2)
    scene.add(stood(join([_bat(6.6, 10).pair(x), board]), spot))
    signs = panel(2 * x - 0.4, 1.2).at(0, 4.28, 0.12).around(2)
    scene.paint(
        painted(signboard(title.upper(), 5, Colour.SKY_HIGH), stood(signs, spot), 0.9, 150.0)
    )
    scene.spin(_baseball(1.0), spot.outward((0, 6.55, 0)), Y_AXIS, 0.5, trim=True)
    scene.trim(stood(festoon((-x, 4.15, 0), (x, 4.15, 0), 0.35, 0.6), spot))
    scene.light(spot.outward((0, 3.7, 1.0)), 10.0, power=1.7)
    (x1, z1), _, (x2, z2), *_ = plan.WALK
    walk = block((x1, 0, z1), (x2, plan.FIELD_M - 0.008, z2), Colour.STONE)
    scene.clad(rustic.flagstones(Colour.STONE), walk, trim=True)


def _hot_dog_stand(scene: Diorama) -> None:
    (width_m, depth_m), spot = plan.KIOSK_M, plan.KIOSK
    x, z = width_m / 2, depth_m / 2
    sausage = [
        (-2.6, 0.3, 0, 0),
        (-2.4, 0.2, 0, 0.36),
        (0, 0, 0, 0.4),
        (2.4, 0.2, 0, 0.36),
        (2.6, 0.3, 0, 0),
    ]
    along = np.linspace(-1.9, 1.9, 17)
    mustard = np.column_stack([along, 0.33 + 0.04 * along**2, 0.16 + 0.17 * np.sin(along * 6.6)])
    hot_dog = [
        limb(sausage, Colour.RUST, 8).at(y=0.25),
        *(blob((0, -0.1, side), (2.15, 0.55, 0.48), Colour.GRAVEL, 10) for side in (-0.42, 0.42)),
        tube(mustard + 0.27 * UP, 0.08, Colour.GOLD, 4),
    ]
    scene.add(stood(crate(width_m, 3.3, depth_m, Colour.GOLD), spot))
    scene.spin(join(hot_dog).glowing(0.3), spot.outward((0, 4.3, 0)), Y_AXIS, 0.3, trim=True)
    bottle = [(0.07, 0), (0.07, 0.22), (0, 0.36)]
    trim = [
        box(width_m + 0.3, 0.15, depth_m + 0.3, Colour.CORAL).at(y=3.3),
        rod((0, 3.3, 0), (0, 4.0, 0), 0.12, Colour.CREAM),
        plate(0.4 - x, 1.1, x - 0.4, 2.4, BULB).at(z=z + 0.01).glowing(),
        both_sides(plate(0.5, 1.1, 0.58, 2.4, Colour.CORAL).at(z=z + 0.02)),
        box(width_m - 0.4, 0.08, 0.4, Colour.CREAM).at(0, 1.02, z + 0.1),
        awning(width_m, 0.6, 0.35, (Colour.CORAL, Colour.CREAM)).at(0, 3.25, z),
        lathe(bottle, Colour.CORAL, 5).at(1.2, 1.1, z + 0.15),
        lathe(bottle, Colour.AMBER, 5).at(1.45, 1.1, z + 0.15),
    ]
    scene.trim(stood(join(trim), spot))
    sign = stood(panel(3.6, 0.8).at(0, 0.15, z + 0.02), spot)
    scene.paint(painted(signboard("HOT DOGS", 4.5, Colour.CORAL), sign, 0.6, 80.0))
    scene.light(spot.outward((0, 2.2, z + 1.0)), 8.0, power=1.6)


def build(scene: Diorama, title: str) -> None:
    _grandstands(scene)
    _dugouts(scene)
    _gateway(scene, title)
    _hot_dog_stand(scene)
