"""A ring of doors under a starry vault, on a floor whose rays point to each of them."""

import math
from collections.abc import Sequence

import numpy as np

from character_data.rotations import X_AXIS, Floats
from park_world.plans.places.obelisk import DOOR_M, EAVES_M, PIER_M, Round
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Air, Exhibit, Movement, Piece, copies_at
from wall_renderer.scenery.lettering import lettering
from wall_renderer.scenery.parts.building.masonry import (
    column,
    dome_profile,
    plate,
    ribs,
    stood,
    surround,
)
from wall_renderer.scenery.parts.fittings.festive import BULB, bulbs
from wall_renderer.scenery.parts.modelling.lighting import FLOODLIGHT, lights
from wall_renderer.scenery.parts.modelling.mounting import from_above, painted, panel, with_uvs
from wall_renderer.scenery.places.obelisk.destinations import Destination
from wall_renderer.scenery.places.obelisk.needle import OPENING_M
from wall_renderer.scenery.shapes import Look, ball, blend, circle, join, lathe, shaded
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star

NIGHT = blend(Colour.MOUNTAIN, Colour.INK, 0.45) * (0.85, 0.85, 1.3)
CROWN_M = (DOOR_M[0], EAVES_M - DOOR_M[1] - 0.55)
AIR = Air((0.42, 0.42, 0.6), (0.42, 0.36, 0.4), (0.22, 0.2, 0.2), backdrop=(0.1, 0.12, 0.25))
# Stars of figures in the vault, each joined to the next: a bicycle, a kite, a boat and a fish.
_CONSTELLATIONS = (
    [*bow((-1, 0), 0.6, 60, 420, 7), (-0.4, 1), (0.6, 1), (0, 0), (-0.4, 1), (0.6, 1),
     (0.5, 1.4), *bow((1.1, 0), 0.6, 110, 470, 7)],
    [(-1.6, -0.4), (-1, -0.5), (-0.4, 0), (0.9, 0.2), (1.1, 1.3), (0, 1.2), (-0.4, 0), (1.1, 1.3)],
    [(0, 0), (-1.3, 0), (-0.8, -0.5), (0.8, -0.5), (1.3, 0), (0, 0), (0, 1.5), (1, 0.3), (0, 0.3)],
    [(-1.5, 1), (-1.5, 0), (-1, 0.5), (0.3, 1.1), (1.4, 0.5), (0.3, -0.1), (-1, 0.5), (-1.5, 1)],
)  # fmt: skip


def room(destinations: Sequence[Destination]) -> Exhibit:
    shape = Round.of(len(destinations))
    sides, out_m = len(shape.bays), shape.radius_m / math.cos(math.pi / len(shape.bays))
    doors = [shape.bays[number] for number in shape.doors]
    half_m = DOOR_M[0] / 2 + PIER_M
    bay = [
        plate(-half_m, DOOR_M[1], half_m, EAVES_M, NIGHT),
        plate(-PIER_M, 0, PIER_M, DOOR_M[1], NIGHT).at(half_m, 0, -0.04),
        column(PIER_M * 0.85, EAVES_M - 0.4, sides=8).at(half_m, 0, 0.05),
    ]
    blanks = [
        stood(plate(-half_m, 0, half_m, DOOR_M[1], shaded(Colour.TEAL, 0.4)), each)
        for each in shape.bays
        if each not in doors
    ]
    frame = surround(*OPENING_M, 0.14, 0.08, Colour.GOLD).glowing(0.7)
    ring = [
        (out_m - inward, EAVES_M + y)
        for inward, y in ((0.2, 0.2), (0.7, 0.15), (0.5, -0.4), (0, -0.4))
    ]
    profile = [(out, EAVES_M + up) for out, up in dome_profile(out_m - 0.2, 0.6 * out_m, 6)]
    vault = lathe(profile[::-1], NIGHT, sides)
    shell = [
        stood(join(bay), *shape.bays),
        *blanks,
        stood(frame, *doors),
        lathe(ring, Colour.CREAM, sides, faceted=True),
        bulbs(circle(3 * sides)[:-1] * (out_m - 0.8) + (0, EAVES_M + 0.1, 0), 0.06),
        ribs(profile[-2:], 8, 0.04, Colour.GOLD).at(y=-0.1).glowing(0.6),
    ]
    reach_m = out_m + 0.5
    floor = from_above(lathe([(reach_m, 0), (0, 0)], NIGHT, sides), (-reach_m,) * 2, (reach_m,) * 2)
    crowns = join(
        stood(panel(*CROWN_M, row, len(doors)).at(0, DOOR_M[1] + 0.12, 0.1), door)
        for row, door in enumerate(doors)
    )
    return Exhibit(
        (Piece((Look(join(shell)),)), *_sun_and_planets(EAVES_M - 0.4)),
        (
            painted(_compass(shape, destinations, reach_m), floor, 0.25),
            painted(_stars(), with_uvs(vault, _from_the_pole(vault.positions, out_m)), 1.0),
            painted(np.vstack([_crown(each) for each in destinations]), crowns, 0.9),
        ),
        (
            *lights([(0, 4.0, 0)], 0.9 * out_m, 1.6, FLOODLIGHT),
            *(light for door in doors for light in lights([(0, 2.8, 1.5)], 4.5, 1.0, on=door)),
        ),
        air=AIR,
    )


def _sun_and_planets(height_m: float) -> list[Piece]:
    ray = lathe([(0.22, 0.6), (0, 1.5)], Colour.GOLD, 4, faceted=True)
    rays = [ray.turned(tilt * math.pi / 3, X_AXIS).around(5, tilt / 2) for tilt in (1, 2)]
    sun = join([ball(0.72, BULB, 12), *rays, ray, ray.turned(math.pi, X_AXIS)]).glowing()
    centre = copies_at((0, height_m, 0))
    pieces = [Piece((Look(sun),), centre, Movement(spin_rad_s=0.25))]
    for n, paint in enumerate((Colour.CORAL, Colour.SHALLOWS, Colour.LAVENDER)):
        out_m = 2.1 + 0.8 * n
        track = lathe([(out_m, -0.04), (out_m, 0.04)], Colour.GOLD, 28).two_sided()
        orbit = join([track, ball(0.26 + 0.05 * n, paint).at(out_m).turned(2.2 * n)]).glowing(0.7)
        looks = (Look(orbit.turned(0.38 * (n - 1) + 0.1, X_AXIS)),)
        pieces.append(Piece(looks, centre, Movement(spin_rad_s=0.4 - 0.3 * n)))
    return pieces


def _crown(destination: Destination) -> Picture:
    (width_m, height_m), paint = CROWN_M, destination.colour
    x = width_m / 2
    sketch = Sketch((-x, 0), (x, height_m), 96)
    sketch.polygon(star((0, 1.3), 0.75, 16, 0.86), Colour.GOLD)
    sketch.lay(destination.badge, (0, 1.3), 1.22)
    sketch.box((-x, 0.02), (x, 0.66), paint, 0.16)
    sketch.box((0.06 - x, 0.07), (x - 0.06, 0.61), Colour.CREAM, 0.12)
    sketch.lay(lettering(destination.title, 112, Colour.INK, width_px=570), (0, 0.34), 0.5)
    return sketch.picture()


def _compass(shape: Round, destinations: Sequence[Destination], reach_m: float) -> Picture:
    sketch = Sketch((-reach_m,) * 2, (reach_m,) * 2, 480 / reach_m, Colour.STONE)
    out_m = shape.radius_m
    rings = ((0.9, Colour.GOLD), (0.89, NIGHT), (0.74, Colour.GOLD), (0.73, Colour.CREAM))
    for share, paint in rings:
        sketch.disc((0, 0), share * out_m, paint)
    for number, destination in zip(shape.doors, destinations, strict=True):
        door, colour = shape.bays[number], destination.colour
        for side, depth in ((-0.75, 0.0), (0.75, 0.22)):
            ray = door.outward([(0, 0, 0.3), (side, 0, 0.27 * out_m), (0, 0, 0.7 * out_m)])
            sketch.polygon(ray[:, ::2] * (1, -1), shaded(colour, depth))
    for at in bow(
        (0, 0), 0.82 * out_m / math.cos(math.pi / len(shape.bays)), points=len(shape.bays) + 1
    ):
        x, y = np.array(at) @ _turning(math.pi / 2 + math.pi / len(shape.bays))
        sketch.polygon(star((x, y), 0.3, 4, 0.35), Colour.GOLD)
    sketch.disc((0, 0), 0.36 * out_m, Colour.GOLD)
    sketch.disc((0, 0), 0.345 * out_m, NIGHT)
    for rays, share, paint in ((16, 0.25, Colour.TEAL), (8, 0.34, Colour.GOLD)):
        outline = star((0, 0), share * out_m, rays, 0.35)
        for n, corner in enumerate(outline):
            sketch.polygon([(0, 0), corner, outline[n - 1]], shaded(paint, 0.25 * (n % 2)))
    return sketch.picture()


def _turning(angle_rad: float) -> Floats:
    sine, cosine = math.sin(angle_rad), math.cos(angle_rad)
    return np.array([[cosine, sine], [-sine, cosine]])


def _from_the_pole(points: Floats, radius_m: float) -> Floats:
    """u and v on the vault, as on a chart of the sky."""
    out_m = np.hypot(points[:, 0], points[:, 2])[:, None]
    down = np.arcsin(np.minimum(out_m / (radius_m - 0.2), 1)) / math.pi
    uvs: Floats = 0.5 + points[:, ::2] / np.maximum(out_m, 1e-6) * down
    return uvs


def _stars() -> Picture:
    rng = np.random.default_rng(22)
    dusk = blend(Colour.LAVENDER, Colour.MOUNTAIN, 0.35)
    sketch = Sketch((-1, -1), (1, 1), 600, dusk)
    for radius in np.linspace(1, 0.55, 30):
        sketch.disc((0, 0), radius, blend(dusk, NIGHT, ((1 - radius) / 0.45) ** 0.6))
    for x, y, size in rng.uniform((-1, -1, 0), (1, 1, 1), (1300, 3)).tolist():
        if size > 0.88:
            sketch.polygon(star((x, y), 0.016 * size, 4, 0.3), BULB)
        else:
            sketch.disc((x, y), 0.0012 + 0.002 * size, blend(Colour.SKY_LOW, Colour.CLOUD, size))
    for n in range(8):
        figure = np.array(_CONSTELLATIONS[n % len(_CONSTELLATIONS)]) * 0.1 - (0, 0.8)
        stars = [(x, y) for x, y in (figure @ _turning(n * math.tau / 8)).tolist()]
        sketch.line(stars, 0.003, Colour.GOLD)
        for at in stars:
            sketch.polygon(star(at, 0.014), Colour.CLOUD)
    return sketch.picture()
