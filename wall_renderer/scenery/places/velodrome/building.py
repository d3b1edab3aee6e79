"""The velodrome from outside."""

from dataclasses import replace

import numpy as np

from character_data.rotations import Z_AXIS, Floats
from park_world.park import Park
from park_world.plans.places import velodrome as plan
from park_world.plans.plan import Doorway
from park_world.sites import Site
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Movement, copies_at
from wall_renderer.scenery.parts.building.masonry import stood, surround
from wall_renderer.scenery.parts.country.garden import border, on_ground
from wall_renderer.scenery.parts.fittings.festive import BULB, bulbs, festoon
from wall_renderer.scenery.parts.fittings.stadium import BRIGHT, bright, signboard, standard
from wall_renderer.scenery.parts.materials.urban import courses
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import crate, disc, hoop, rod, upended
from wall_renderer.scenery.parts.modelling.lighting import FLOODLIGHT
from wall_renderer.scenery.parts.modelling.mounting import from_above, from_front, painted, panel
from wall_renderer.scenery.parts.modelling.sheets import (
    band,
    round_door,
    sheet,
    upright,
)
from wall_renderer.scenery.places.velodrome import pictures
from wall_renderer.scenery.shapes import UP, Shape, arch, blend, box, faces, join, lathe, tube
from wall_renderer.scenery.sketch import Sketch, bow

_GLASS_M, _FLARE_M = 4.5, 4.5
_SIDES = 48
_NEAR_M = 170.0
_CEDAR = blend(Colour.WOOD, Colour.RUST, 0.25)


def _saddle(points: Floats) -> Floats:
    """The points of the roof above these."""
    x = points[..., 0] / (plan.HALL_M[0] + _FLARE_M)
    z = (points[..., 2] - plan.HALL_CENTRE_Z_M) / (plan.HALL_M[1] + _FLARE_M)
    return np.asarray(points * (1, 0, 1) + (16.5 + 7.5 * x**2 - 4.5 * z**2)[..., None] * UP)


def _bowl(scene: Diorama) -> None:
    angles = np.linspace(0, 2 * np.pi, _SIDES + 1)
    foot, rim = plan.hall_outline(angles), _saddle(plan.hall_outline(angles, _FLARE_M))
    skirt, lip = plan.hall_outline(angles, 0.9) + _GLASS_M * UP, rim - 1.9 * UP
    eaves = _saddle(plan.hall_outline(angles, _FLARE_M + 1.2))
    cladding = np.array([skirt, (skirt + lip) / 2 + 0.5 * UP, lip])
    glass = sheet(upright(foot, 0, _GLASS_M), repeat_m=6)
    scene.paint(painted(pictures.glazing(), glass, 0.9, _NEAR_M + 25))
    scene.paint(painted(courses(_CEDAR, 2, 24), sheet(cladding, repeat_m=9), 0.0, _NEAR_M + 25))
    scene.trim(band([foot + _GLASS_M * UP, skirt], Colour.CREAM))
    for n, paint in enumerate((Colour.SKY_HIGH, Colour.CORAL, Colour.GOLD)):
        scene.trim(band(upright(lip, 0.42 * n, 0.42 * (n + 1)), paint).glowing(0.8))
    scene.trim(band([lip + 1.26 * UP, eaves], Colour.CLOUD))
    centre = np.array([0, 0, plan.HALL_CENTRE_Z_M])
    shares = (1, 0.84, 0.76, 0.5, 0.25, 0.001)
    roof = np.array([_saddle(centre + (eaves - centre) * each) for each in shares])
    scene.trim(band(roof[:2], Colour.CLOUD), band(roof[1:3], Colour.TEAL))
    scene.trim(band(roof[2:], Colour.CREAM))
    inner = centre + (np.array([foot, skirt, lip]) - centre)[:, ::2] * (0.985, 1, 0.985)
    scene.afar(
        band(inner[:2], BULB).glowing(0.9),
        band(inner[1:], blend(_CEDAR, Colour.AMBER, 0.3)).glowing(0.45),
        band(upright(inner[2], 0, 0.6), Colour.SKY_HIGH).glowing(0.8),
        band(upright(inner[2], 0.6, 1.3), Colour.GOLD).glowing(0.8),
        band([inner[2] + 1.3 * UP, eaves[::2]], Colour.CLOUD).glowing(0.5),
        *(
            band([(foot[n], foot[n] + step), (lip[n], lip[n] + step)], Colour.CREAM).glowing(0.5)
            for n, step in enumerate(np.diff(foot, axis=0) / 7)
        ),
        band(roof[[0, 1, 3, 5], ::2], Colour.CLOUD),
    )
    for n in range(2, _SIDES - 1):
        out = plan.hall_outline(angles[n], 0.25) - foot[n]
        path = np.array([foot[n], *cladding[:, n]]) + out * [[0], [1], [1], [0]]
        scene.trim(tube(path, (0.2, 0.3, 0.26, 0.16), Colour.CREAM, 4))
    for n in range(1, _SIDES, 2):
        scene.trim(standard(bright(n), 4.0, 2.2).at(*rim[n]))
        scene.light(plan.hall_outline(angles[n], 5.5) + 5 * UP, 13.0, FLOODLIGHT, 1.5)
    scene.trim(bulbs(eaves[:-1], 0.22), bulbs((eaves[1:] + eaves[:-1]) / 2, 0.22))


def wheel_arch(scene: Diorama, door: Doorway, radius_m: float, depth_m: float) -> None:
    """Half a wheel of stained glass, with the door at its hub."""
    face = from_front(round_door(door, radius_m, BULB), (-radius_m, 0), (radius_m, radius_m))
    scene.paint(painted(pictures.wheel_window(radius_m), stood(face, door.spot), 0.85))
    rim = arch(radius_m, radius_m, 17)
    back = rim - (0, 0, depth_m)
    scene.add(
        stood(
            join(
                [
                    band([rim, back], Colour.CREAM),
                    faces(back, Colour.TEAL),
                    surround(door.width_m - 0.1, door.height_m - 0.05, 0.4, 0.2, Colour.TEAL),
                ]
            ),
            door.spot,
        )
    )
    scene.trim(stood(tube(rim, 0.055 * radius_m, Colour.TEAL, 6), door.spot))
    scene.trim(stood(bulbs(arch(radius_m, radius_m, 25)).at(z=0.07 * radius_m), door.spot))
    scene.light(door.spot.outward((0, door.height_m + 0.8, 2.0)), 12.0, power=2.0)


def _wheel(radius_m: float) -> Shape:
    spokes = (
        rod((0, 0, 0), (x, y, 0), 0.045, bright(n), 3).glowing(0.9)
        for n, (x, y) in enumerate(bow((0, 0), radius_m, points=16)[:-1])
    )
    tyre = upended(hoop(radius_m, 0.17, Colour.IRON, 24))
    return join([tyre, upended(hoop(radius_m - 0.2, 0.08, Colour.CREAM, 24, 3)), *spokes])


def _giant_bicycle(scene: Diorama) -> None:
    spot, (length_m, width_m) = plan.SCULPTURE, plan.SCULPTURE_M
    rear, front, crank = (-3.3, 2.9, 0), (3.3, 2.9, 0), (-0.6, 2.5, 0)
    seat, head, stem = (-1.6, 6.2, 0), (2.3, 6.0, 0), (2.1, 6.8, 0)
    bars = np.array(
        [(2.1, 6.8, 0), (2.9, 6.8, 0.7), (3.4, 6.4, 0.8), (3.2, 5.8, 0.8), (2.6, 5.7, 0.8)]
    )
    tubes = ((rear, crank), (crank, seat), (seat, rear), (seat, head), (crank, head), (front, stem))
    bicycle = [
        crate(length_m, 0.6, width_m, Colour.STONE),
        *(rod(start, end, 0.19, Colour.SHALLOWS, 6).glowing(0.25) for start, end in tubes),
        *(tube(bars * (1, 1, side), 0.12, Colour.CREAM) for side in (-1, 1)),
        rod(seat, (-1.75, 6.8, 0), 0.1, Colour.CREAM),
        tube([(-2.6, 6.9, 0), (-2.2, 6.9, 0), (-0.8, 6.85, 0)], (0, 0.38, 0.06), Colour.BARK, 6),
        upended(lathe([(0, -0.2), (0.7, -0.2), (0.7, 0.2), (0, 0.2)], Colour.GOLD)).at(*crank),
    ]
    scene.repeat(join(bicycle), copies_at(spot.position, spot.heading_rad), trim=True)
    hubs = copies_at(spot.outward([rear, front]), spot.heading_rad)
    scene.repeat(_wheel(2.1), hubs, Movement(Z_AXIS, -0.7), trim=True)
    scene.light(spot.outward((0, 2, 3.5)), 11.0, FLOODLIGHT, 2.0)


def _forecourt(scene: Diorama) -> None:
    least, most = plan.FORECOURT
    sketch = Sketch((least[0], -most[1]), (most[0], -least[1]), 24, Colour.STONE)
    middle = (0.0, -plan.DOOR.spot.position[2])
    for n in range(26, 0, -1):
        paint = Colour.TERRACOTTA if n % 5 == 2 else blend(Colour.STONE, Colour.CREAM, n % 2 * 0.6)
        sketch.disc(middle, 1.3 * n, paint)
    for n, paint in enumerate(BRIGHT):
        sketch.box((n - 2.5, -most[1]), (n - 1.58, -least[1]), blend(paint, Colour.CREAM, 0.15))
    corners = [least, (least[0], most[1]), most, (most[0], least[1])]
    paving = faces(on_ground(corners, plan.PAVING_M), Colour.STONE)
    scene.paint(painted(sketch.picture(), from_above(paving, least, most), 0.0, 200.0))
    poles = on_ground(plan.FLAGPOLES)
    scene.trim(*(standard(bright(n), 8.0, 2.0).at(*pole) for n, pole in enumerate(poles)))
    scene.trim(*(festoon(poles[n] + 5 * UP, poles[n + 1] + 5 * UP) for n in (0, 1, 3, 4)))
    for pole in poles[[1, 4]]:
        scene.light(np.add(pole, (0, 4.5, 1)), 11.0, power=1.4)
    (x, z), radius_m = plan.WHEEL_BED, plan.WHEEL_BED_M
    kerb = lathe([(radius_m, 0), (radius_m, 0.5), (radius_m - 0.3, 0.5)], Colour.CREAM, 16)
    scene.trim(join([kerb, disc(radius_m - 0.2, 0.45, Colour.LEAF_DARK, 16)]).at(x, 0, z))
    for share in (0.8, 0.58):
        scene.trim(border(scene.rng, bow((x, z), share * radius_m)).at(y=0.45))
    scene.trim(cup(6.0).at(x, 0.45, z))
    scene.light((x, 3, z + 3.5), 10.0, FLOODLIGHT, 2.0)


def cup(height_m: float) -> Shape:
    """A trophy."""
    base = lathe([(0.22, 0), (0.2, 0.16), (0, 0.16)], Colour.IRON, 8, faceted=True)
    bowl = [(0.16, 0.16), (0.05, 0.26), (0.04, 0.42), (0.17, 0.55), (0.24, 0.76), (0.25, 0.96)]
    body = lathe([*bowl, (0.28, 1), (0, 0.9)], Colour.GOLD, 14, smooth=True)
    ear = [(0.23, 0.88, 0), (0.36, 0.95, 0), (0.44, 0.84, 0), (0.36, 0.66, 0), (0.17, 0.57, 0)]
    gold = join([body, tube(ear, 0.025, Colour.GOLD).around(2)]).glowing(0.2)
    # Painted reflections, since nothing in the park is shiny.
    x, y, z = gold.normals.T
    sheen = 0.5 + 0.45 * np.sin(3 * np.arctan2(x, z)) + 0.35 * y
    gold = replace(
        gold,
        colours=blend(blend(Colour.AMBER, Colour.BARK, 0.25), blend(Colour.GOLD, BULB, 0.5), sheen),
    )
    return join([base, gold]).stretched(height_m, height_m, height_m)


def outside(park: Park, site: Site) -> Exhibit:
    scene = Diorama("velodrome", _NEAR_M, np.inf)
    _bowl(scene)
    wheel_arch(scene, plan.DOOR, *plan.PORCH_M)
    sign = stood(panel(13.2, 2.2).at(0, 7.7, 0.1), plan.DOOR.spot)
    scene.paint(painted(signboard(site.title.upper(), 6, Colour.IRON), sign, 1.0, 250.0))
    scene.add(stood(box(13.5, 2.5, 1.0, Colour.CREAM).at(0, 7.55, -0.45), plan.DOOR.spot))
    _giant_bicycle(scene)
    _forecourt(scene)
    return scene.exhibit()
