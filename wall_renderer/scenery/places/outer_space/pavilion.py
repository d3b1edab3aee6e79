"""Outer Space from outside: a starry globe on fins, with a ring, moons, a rocket and a dish."""

import numpy as np

from character_data.rotations import X_AXIS, Y_AXIS, from_to, normalised
from park_world.park import Park
from park_world.plans.places import outer_space as plan
from park_world.sites import Site
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Movement, copies_at
from wall_renderer.scenery.parts.building.masonry import stood
from wall_renderer.scenery.parts.country.garden import on_ground
from wall_renderer.scenery.parts.fittings.festive import BULB, bulbs
from wall_renderer.scenery.parts.fittings.stadium import bright, signboard
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import cutout, disc, rod, sized
from wall_renderer.scenery.parts.modelling.lighting import FLOODLIGHT, POOL_LIGHT
from wall_renderer.scenery.parts.modelling.mounting import from_above, painted, panel
from wall_renderer.scenery.parts.modelling.sheets import sheet
from wall_renderer.scenery.places.outer_space import craft
from wall_renderer.scenery.places.outer_space.craft import NEON
from wall_renderer.scenery.places.outer_space.heavens import directions
from wall_renderer.scenery.places.outer_space.voyage import INDIGO, star_chart, star_gate
from wall_renderer.scenery.shapes import ball, blend, circle, faces, join, lathe
from wall_renderer.scenery.sketch import Picture, Sketch, star

_NEAR_M = 110.0
_RING_POLE = normalised((-0.26, 1.0, -0.02))


def _constellations(rng: np.random.Generator) -> Picture:
    sketch = Sketch((0, 0), (16, 8), 64, INDIGO)
    for n in range(32):
        sketch.box(
            (0, n / 4),
            (16, 8),
            blend(Colour.LAVENDER, blend(INDIGO, Colour.SKY_HIGH, 0.65), n / 22),
        )
    for x, y in rng.uniform((0, 1), (16, 7), (260, 2)).tolist():
        sketch.disc((x, y), 0.022, Colour.CREAM)
    for x in np.arange(1, 16, 2).tolist():
        for y in (3.0, 5.3):
            steps = np.column_stack([np.linspace(-0.75, 0.75, 4), rng.uniform(-0.6, 0.6, 4)])
            points = [(x + dx, y + dy) for dx, dy in steps.tolist()]
            sketch.line(points, 0.025, NEON)
            for point in points:
                sketch.polygon(star(point, rng.uniform(0.1, 0.2)), Colour.GOLD)
    return sketch.picture()


def _globe(scene: Diorama) -> None:
    centre, radius_m, drum_m = plan.GLOBE_CENTRE, plan.GLOBE_M, plan.DRUM_M
    shell = sheet(radius_m * directions(15, 29) + centre, repeat_m=np.inf)
    scene.paint(painted(_constellations(scene.rng), shell, 0.8, _NEAR_M + 25))
    scene.afar(
        ball(0.97 * radius_m, blend(INDIGO, Colour.SKY_HIGH, 0.6), 12).glowing(0.8).at(*centre)
    )
    reach_m = plan.FIN_REACH_M
    outline = [
        (6.2, 3),
        (5, 0),
        (reach_m, 0),
        (7.9, 2.6),
        (7.3, 5.5),
        (7.4, 9.2),
        (6.5, 9.2),
        (5, 5),
    ]
    fin = cutout(outline, 0.5, Colour.CLOUD).turned(-np.pi / 2)
    base = [
        lathe([(drum_m, 0), (drum_m, 1.6)], Colour.CLOUD, 24),
        lathe([(drum_m, 1.6), (drum_m, 2.8)], [NEON, Colour.TEAL], 48).glowing(),
        lathe([(drum_m, 2.8), (drum_m + 0.5, 3.6), (3, 4.4)], Colour.CLOUD, 24),
        *(fin.turned(heading_rad) for heading_rad in plan.FIN_HEADINGS_RAD),
    ]
    scene.afar(lathe([(drum_m, 0), (drum_m, 4)], Colour.CLOUD, 8).at(centre[0], 0, centre[2]))
    scene.trim(join(base).at(centre[0], 0, centre[2]))
    ring = join(
        lathe([(outer_m, 0), (inner_m, 0.12), (inner_m, -0.12), (outer_m, 0)], paint, 36).glowing(
            0.6
        )
        for inner_m, outer_m, paint in (
            (8.2, 9.2, Colour.GOLD),
            (9.4, 10.0, Colour.CORAL),
            (10.2, 10.8, Colour.CREAM),
        )
    )
    tilt, (x, y, z) = from_to(Y_AXIS, _RING_POLE), centre
    scene.trim(ring.rotated(tilt).at(x, y, z))
    plain = lathe([(10.8, 0), (8.2, 0)], Colour.GOLD, 16).two_sided().glowing(0.6)
    scene.afar(plain.rotated(tilt).at(x, y, z))
    scene.trim(bulbs(circle(36)[:-1] * 10.9, 0.13).rotated(tilt).at(x, y, z))
    scene.add(lathe([(0.9, 0), (0.2, 0.8), (0, 5)], Colour.CLOUD, 6).at(x, y + radius_m - 0.1, z))
    for n, (out_m, up_m) in enumerate(((8.0, 5.2), (5.5, 7.6), (3.0, 9.6))):
        at = (x + out_m * np.sin(1 + 2.3 * n), y + up_m, z + out_m * np.cos(1 + 2.3 * n))
        moon = ball(0.95 - 0.2 * n, bright(n), 10).glowing(0.8)
        scene.repeat(
            moon,
            copies_at(at),
            Movement(orbit_centre=centre, orbit_rad_s=0.25 + 0.15 * n),
            trim=True,
        )


def _grounds(scene: Diorama) -> None:
    pad_m = plan.PAD_M
    pad = disc(pad_m, plan.PAVING_M, INDIGO, 32)
    scene.paint(
        painted(star_chart(pad_m), from_above(pad, (-pad_m, -pad_m), (pad_m, pad_m)), 0.25, 160.0)
    )
    scene.trim(faces(on_ground(plan.APPROACH[::-1], plan.PAVING_M - 0.008), Colour.CREAM))
    for n, at in enumerate(on_ground(plan.BEACONS)):
        stalk = lathe([(0.18, 0), (0.06, 0.95)], Colour.CLOUD, 6)
        scene.trim(join([stalk, ball(0.24, bright(n), 8).glowing().at(y=1.1)]).at(*at))
        scene.light(np.add(at, (0, 1.1, 0)), 5.0, POOL_LIGHT)
    x, z = plan.ROCKET
    scene.trim(craft.rocket().turned(0.5).at(x, plan.PAVING_M, z))
    scene.afar(craft.rocket(6).turned(0.5).at(x, plan.PAVING_M, z))
    for at in ((x + 3.5, 2, z + 4), (x + 2, 12, z + 6), (x - 4, 5, z + 3)):
        scene.light(at, 16.0, FLOODLIGHT, 2.0)
    x, z = plan.DISH
    scene.trim(lathe([(plan.DISH_M, 0), (0.4, 1.2), (0.25, 3.9)], Colour.CORAL, 8).at(x, 0, z))
    bowl = lathe([(0, 0), (1.2, 0.25), (2.2, 0.95), (1.2, 0.36), (0, 0.12)], Colour.CLOUD, 14)
    feed = [rod((0, 0, 0), (0, 1.9, 0), 0.05, Colour.IRON), ball(0.2, BULB, 6).glowing().at(y=1.9)]
    scene.spin(join([bowl, *feed]).turned(0.8, X_AXIS), (x, 3.9, z), Y_AXIS, 0.2, trim=True)
    scene.light((x - 2, 2, z + 3), 9.0, FLOODLIGHT, 1.4)
    drifter = copies_at((5.6, 4.6, 5.6), -0.2)
    scene.repeat(sized(craft.astronaut(Colour.CORAL), 1.3), drifter, Movement(bob_m=0.3), trim=True)


def outside(park: Park, site: Site) -> Exhibit:
    scene = Diorama("outer-space", _NEAR_M, np.inf)
    _globe(scene)
    star_gate(scene, plan.DOOR, plan.PORCH_DEPTH_M, Colour.CLOUD)
    sign = stood(panel(7.8, 1.3).at(0, plan.GATE_M + 0.1, 0.25).two_sided(), plan.DOOR.spot)
    scene.paint(painted(signboard(site.title.upper(), 6, INDIGO), sign, 1.0, _NEAR_M))
    _grounds(scene)
    return scene.exhibit()
