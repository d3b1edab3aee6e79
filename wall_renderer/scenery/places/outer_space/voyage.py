"""Inside Outer Space: the deck, the shining road, and all that goes round them."""

from dataclasses import replace

import numpy as np

from character_data.rotations import X_AXIS, Z_AXIS, normalised
from park_world.park import Park
from park_world.plans.places import outer_space as plan
from park_world.plans.plan import Doorway
from park_world.sites import Site
from park_world.things import Xyz, as_xyz
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Air, Exhibit, Movement, copies_at
from wall_renderer.scenery.parts.building.masonry import moulded, repeated, stood, surround
from wall_renderer.scenery.parts.fittings.festive import BULB
from wall_renderer.scenery.parts.fittings.stadium import bright
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import graded, hoop, sized, upended
from wall_renderer.scenery.parts.modelling.mounting import from_above, painted
from wall_renderer.scenery.parts.modelling.sheets import (
    band,
    round_door,
    sheet,
    upright,
)
from wall_renderer.scenery.places.outer_space import craft
from wall_renderer.scenery.places.outer_space.craft import NEON
from wall_renderer.scenery.places.outer_space.heavens import TO_SUN, VOID, heavens
from wall_renderer.scenery.shapes import UP, Paint, arch, ball, blend, faces, join, lathe, rgb, tube
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star

INDIGO = rgb(Colour.MOUNTAIN) * (0.55, 0.45, 0.75)
_AIR = Air((0.3, 0.3, 0.48), (0.2, 0.3, 0.46), (0.95, 0.82, 0.66), as_xyz(TO_SUN), as_xyz(VOID))
_PLANET, _SUN = (-31.0, 7.0, -98.0), (39.0, 9.0, -37.0)


def star_chart(radius_m: float) -> Picture:
    """Planets in their orbits, for a round floor."""
    sketch, rng = Sketch((-1, -1), (1, 1), 36 * radius_m, Colour.CREAM), np.random.default_rng(2)
    for n in range(6):
        sketch.disc((0, 0), 0.95 - 0.14 * n, blend(INDIGO, Colour.LAVENDER, 0.07 * n))
    for x, y, size in rng.uniform(-0.9, 0.9, (260, 3)).tolist():
        sketch.polygon(star((x, y), 0.012 + 0.008 * size, 4, 0.3), Colour.CREAM)
    for n in range(5):
        sketch.line(bow((0, 0), 0.81 - 0.14 * n, points=73), 0.005, NEON)
        for at in bow((0, 0), 0.81 - 0.14 * n, 250 + 67 * n, 430 + 67 * n, 2):
            sketch.disc(at, 0.05 - 0.005 * n, bright(n))
    sketch.polygon(star((0, 0), 0.19, 12, 0.66), Colour.AMBER)
    sketch.disc((0, 0), 0.11, Colour.GOLD)
    return sketch.picture()


def star_gate(scene: Diorama, door: Doorway, depth_m: float, paint: Paint) -> None:
    """A shining arch round a door."""
    rim = arch(plan.GATE_M, plan.GATE_M, 17)
    back = rim - (0, 0, depth_m)
    shell = [round_door(door, plan.GATE_M, INDIGO), band([rim, back], paint), faces(back, INDIGO)]
    trim = [
        tube(rim, 0.22, paint, 6),
        tube(arch(plan.GATE_M - 0.3, plan.GATE_M - 0.3, 17), 0.08, Colour.BLOSSOM, 4)
        .at(z=0.1)
        .glowing(),
        surround(door.width_m - 0.1, door.height_m - 0.05, 0.18, 0.12, NEON).glowing(),
    ]
    scene.add(stood(join(shell), door.spot))
    scene.trim(stood(join(trim), door.spot))
    scene.light(door.spot.outward((0, 3.2, 2.0)), 10.0, (0.4, 0.9, 1.0), 1.5)


def _lanes() -> Picture:
    """The road runs to the right, through all the colours."""
    length, sketch = 96, Sketch((0, -3), (96, 3), 20, INDIGO)
    hues = (
        Colour.SKY_HIGH,
        Colour.LAVENDER,
        Colour.CORAL,
        Colour.LAVENDER,
        Colour.SKY_HIGH,
        Colour.TEAL,
    )
    for x in range(0, length, 2):
        hue = blend(hues[x // 16], hues[(x // 16 + 1) % 6], x % 16 / 16)
        for y in range(-3, 3):
            share = (0.3, 0.5, 0.85)[int(abs(y + 0.5))] + 0.1 * ((x // 2 + y) % 2)
            sketch.box((x + 0.05, y + 0.03), (x + 1.95, y + 0.97), blend(INDIGO, hue, share))
    for x in range(2, length, 8):
        sketch.line([(x, -0.7), (x + 1.2, 0), (x, 0.7)], 0.26, BULB)
    return sketch.picture()


def _road(scene: Diorama) -> None:
    left, right = plan.road_edges()
    scene.paint(painted(_lanes(), sheet([right, left], repeat_m=96), 1.0))
    keel = (left + right) / 2 - 0.8 * UP
    scene.add(band([left, keel], INDIGO).glowing(), band([keel, right], 0.7 * INDIGO).glowing())
    for line, paint in zip(plan.rails(), (NEON, rgb(Colour.BLOSSOM)), strict=True):
        scene.add(band(upright(line, plan.RAIL_M - 0.1, plan.RAIL_M), paint).two_sided().glowing())
        scene.add(band(upright(line, -0.2, 0.16), paint).two_sided().glowing())
        stalk = lathe([(0.05, 0), (0.03, plan.RAIL_M)], Colour.LAVENDER, 3).glowing()
        scene.add(repeated(stalk, line[::2].tolist()))
    road = plan.road()
    for n, at_m in enumerate(np.arange(62.0, road.along_m[-1] - 10, 36.0).tolist()):
        ring = (
            upended(hoop(5.0, 0.13, blend(bright(n), Colour.CLOUD, 0.25), 20, 3))
            .glowing()
            .at(y=2.0)
        )
        scene.add(stood(ring, road.spot(at_m)))
    corners, (x, z) = plan.deck_corners(), plan.DECK_CENTRE
    reach_m = plan.DECK_M + 0.4
    deck = from_above(
        faces(corners[:-1], INDIGO), (x - reach_m, z - reach_m), (x + reach_m, z + reach_m)
    )
    scene.paint(painted(star_chart(reach_m), deck, 1.0))
    scene.add(moulded(corners, [(-plan.DECK_M + 1, -5), (-3, -1.5), (0, -0.2)], Colour.CLOUD))
    star_gate(scene, plan.STAR_DOOR, plan.STAR_DOOR_DEPTH_M, Colour.CLOUD)


def _belt(
    scene: Diorama,
    centre: Xyz,
    radii_m: tuple[float, float],
    pole: Xyz,
    count: int,
    size_m: float,
) -> None:
    rng, axis = scene.rng, normalised(pole)
    for paint in (Colour.TERRACOTTA, Colour.LAVENDER):
        towards = normalised(np.cross(rng.normal(size=(count, 3)), axis))
        places = towards * rng.uniform(*radii_m, (count, 1)) + axis * rng.normal(
            0, size_m, (count, 1)
        )
        copies = copies_at(
            places + centre, rng.uniform(0, 6, count), size_m * (0.35 + rng.random(count) ** 3)
        )
        tumble = as_xyz(normalised(rng.normal(size=3)))
        movement = Movement(tumble, 0.5, centre, as_xyz(axis), rng.uniform(1.6, 2.6) / radii_m[0])
        scene.repeat(craft.asteroid(rng, paint), copies, movement)


def _traffic(scene: Diorama) -> None:
    _belt(scene, _PLANET, (19.0, 25.0), (0.3, 1.0, 0.3), 14, 1.1)
    _belt(scene, (0.0, 0.0, -65.0), (105.0, 135.0), (0.16, 1.0, 0.1), 20, 4.0)
    sun = graded(ball(6.0, Colour.GOLD, 20), Colour.AMBER, BULB).glowing()
    rays = lathe([(0.8, 5.8), (0, 9.0)], Colour.AMBER, 4).glowing()
    corona = join(rays.turned(n * np.pi / 6, Z_AXIS) for n in range(12))
    scene.spin(join([sun, corona]), _SUN, (0.0, 1.0, 0.0), 0.15)
    for n, out_m in enumerate((11.0, 15.0, 19.5)):
        scene.add(hoop(out_m, 0.04, Colour.LAVENDER, 36, 3).glowing().at(*_SUN))
        at = np.add(_SUN, (out_m * np.sin(2.4 * n), 0, out_m * np.cos(2.4 * n)))
        orbit = Movement(orbit_centre=_SUN, orbit_rad_s=14 / out_m**1.5)
        scene.repeat(ball(1.0 + 0.3 * n, bright(2 * n), 12), copies_at(at), orbit)
    tilt = as_xyz(normalised((0.0, np.cos(0.75), np.sin(0.75))))
    scene.spin(craft.station().turned(0.75, X_AXIS), (-88.0, 44.0, -128.0), tilt, 0.1)
    for n, (at_m, left_m, up_m) in enumerate(((33, -7, 3.6), (190, -7, 4), (370, -7, 3))):
        spot = plan.road().spot(at_m, left_m)
        figure = (
            sized(craft.astronaut(bright(n)), 1.5)
            .turned(0.35, Z_AXIS)
            .turned(spot.heading_rad + np.pi)
        )
        drift = Movement((0.0, 0.0, 1.0), 0.06 * (-1) ** n, bob_m=0.4, bob_s=7.0)
        scene.repeat(figure, copies_at(np.add(spot.position, up_m * UP)), drift)
    for shape, out_m, height_m, rad_s, first_rad in (
        (sized(craft.flying_rocket(), 0.5), 92.0, 26.0, 0.1, 3.0),
        (sized(craft.comet(Colour.SKY_HIGH), 3.5), 420.0, 190.0, 0.035, 3.5),
        (sized(craft.comet(Colour.CORAL), 2.5), 330.0, 60.0, 0.05, 0.6),
    ):
        at = np.array([out_m * np.sin(first_rad), height_m, out_m * np.cos(first_rad) - 65])
        scene.repeat(
            shape, copies_at(at, first_rad), Movement(orbit_centre=(0, 0, -65), orbit_rad_s=rad_s)
        )


def inside(park: Park, site: Site) -> Exhibit:
    scene = Diorama("outer-space", np.inf, np.inf)
    _road(scene)
    _traffic(scene)
    heavens(scene)
    return replace(scene.exhibit(), air=_AIR)
