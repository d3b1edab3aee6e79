"""Animals. Each stands on the origin and faces +Z."""

import numpy as np

from character_data.rotations import X_AXIS, Z_AXIS
from park_world.things import Xyz
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Movement, copies_at
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import blob, both_sides, flat, limb, rod, sized
from wall_renderer.scenery.shapes import UP, Paint, Shape, faces, join


def legs(
    half_x_m: float,
    half_z_m: float,
    height_m: float,
    radii_m: tuple[float, float],
    paint: Paint,
    sides: int = 4,
) -> Shape:
    leg = rod((0, 0, 0), (0, height_m, 0), radii_m, paint, sides).pair(half_x_m)
    return join([leg.at(z=half_z_m), leg.at(z=-half_z_m)])


def _ears(at: Xyz, tip: Xyz, radius_m: float, paint: Paint) -> Shape:
    return both_sides(limb([(*at, 0.02), (*np.add(at, tip) / 2, radius_m), (*tip, 0.0)], paint, 3))


def eyes(at: Xyz, radius_m: float) -> Shape:
    return both_sides(blob(at, radius_m, Colour.INK, 3))


def sheep(wool: Paint = Colour.CLOUD, *, grazing: bool = False) -> Shape:
    y = 0.34 if grazing else 0.95
    parts = [
        blob((0, 0.72, 0), (0.46, 0.42, 0.66), wool, 7),
        blob((0, (y + 0.9) / 2, 0.52), 0.26, wool, 5),
        blob((0, y, 0.76), (0.15, 0.17, 0.23), Colour.IRON, 5),
        _ears((0.1, y + 0.08, 0.7), (0.33, y + 0.04, 0.68), 0.06, Colour.IRON),
        legs(0.2, 0.33, 0.45, (0.05, 0.06), Colour.IRON, 3),
    ]
    return join(parts)


def cow(patches: Paint) -> Shape:
    spots = ((0.3, 1.25, 0.3), (-0.3, 1.2, -0.35), (0.32, 1.05, -0.5), (-0.3, 1.1, 0.4))
    parts = [
        blob((0, 1.1, 0), (0.55, 0.54, 1.05), Colour.CLOUD, 8),
        *(blob(at, (0.24, 0.3, 0.32), patches, 5) for at in spots),
        blob((0, 1.5, 1.1), (0.28, 0.3, 0.38), patches),
        blob((0, 1.38, 1.4), (0.23, 0.17, 0.17), Colour.BLOSSOM, 5),
        _ears((0.2, 1.62, 1.0), (0.56, 1.62, 0.98), 0.09, patches),
        _ears((0.13, 1.7, 1.05), (0.25, 2.0, 1.08), 0.05, Colour.CREAM),
        legs(0.28, 0.58, 0.9, (0.1, 0.15), Colour.CLOUD),
        rod((0, 1.3, -1.0), (0, 0.6, -1.15), (0.03, 0.06), patches, 3),
    ]
    return join(parts)


def deer(*, antlers: bool = False, grazing: bool = False) -> Shape:
    coat = Colour.TERRACOTTA
    head = np.array([0, 0.42, 1.0] if grazing else [0, 1.75, 0.72])
    nose = np.array([0, -0.32, 0.14] if grazing else [0, -0.08, 0.36])
    face = [
        blob((0, 0, 0), 0.15, coat, 5),
        rod((0, 0, 0), nose, (0.14, 0.055), coat, 5),
        blob(nose, 0.06, Colour.INK, 3),
        eyes((0.11, 0.04, 0.08), 0.03),
        _ears((0.08, 0.08, -0.05), (0.32, 0.28, -0.1), 0.07, coat),
    ]
    if antlers:
        beam = [
            (0.06, 0.1, 0, 0.035),
            (0.3, 0.42, -0.1, 0.035),
            (0.42, 0.75, -0.15, 0.03),
            (0.3, 1.1, 0, 0.01),
        ]
        tines = (
            rod(each[:3], np.add(each[:3], (out, 0.28, 0.2)), (0.03, 0.005), Colour.CREAM, 3)
            for each, out in zip(beam, (0.05, -0.15, 0.22), strict=False)
        )
        face.append(both_sides(join([limb(beam, Colour.CREAM, 3), *tines])))
    parts = [
        blob((0, 1.05, 0), (0.27, 0.3, 0.7), coat, 7),
        blob((0, 1.0, 0.48), (0.19, 0.24, 0.22), Colour.CREAM, 5),
        blob((0, 1.2, -0.68), (0.08, 0.13, 0.08), Colour.CLOUD, 4),
        rod((0, 1.1, 0.42), head, (0.2, 0.1), coat, 5),
        legs(0.14, 0.42, 0.98, (0.03, 0.09), coat),
        join(face).at(*head),
    ]
    return join(parts)


def horse(coat: Paint, saddle: Paint) -> Shape:
    """At a gallop, with its middle on the origin."""
    fore = limb(
        [(0.13, -0.1, 0.35, 0.1), (0.13, -0.2, 0.75, 0.06), (0.13, -0.55, 0.7, 0.05)], coat, 3
    )
    hind = limb(
        [(0.13, -0.05, -0.4, 0.13), (0.13, -0.45, -0.55, 0.07), (0.13, -0.6, -0.9, 0.05)], coat, 3
    )
    parts = [
        blob((0, 0, 0), (0.25, 0.28, 0.62), coat),
        limb([(0, 0.05, 0.35, 0.2), (0, 0.65, 0.6, 0.13), (0, 0.45, 0.95, 0.07)], coat, 4),
        limb([(0, 0.2, 0.25, 0.05), (0, 0.6, 0.4, 0.11), (0, 0.85, 0.62, 0.0)], Colour.GOLD, 3),
        limb([(0, 0.1, -0.55, 0.03), (0, 0.1, -0.85, 0.11), (0, -0.35, -1.0, 0.0)], Colour.GOLD, 3),
        blob((0, 0.12, 0), (0.28, 0.2, 0.25), saddle, 4),
        both_sides(join([fore, hind])),
    ]
    return join(parts)


def perching_bird(paint: Paint) -> Shape:
    body = limb(
        [(0, 0.14, -0.3, 0.0), (0, 0.12, 0, 0.11), (0, 0.27, 0.12, 0.06), (0, 0.33, 0.14, 0.0)],
        paint,
        4,
    )
    return join([body, rod((0, 0.27, 0.15), (0, 0.25, 0.27), (0.03, 0.0), Colour.AMBER, 3)])


def cat(paint: Paint) -> Shape:
    """Sitting."""
    tail = [
        (0, 0.04, -0.12, 0.035),
        (0.2, 0.04, -0.1, 0.035),
        (0.2, 0.04, 0.14, 0.03),
        (0.08, 0.05, 0.2, 0.0),
    ]
    parts = [
        blob((0, 0.19, 0), (0.15, 0.22, 0.16), paint),
        blob((0, 0.2, 0.08), (0.09, 0.14, 0.1), Colour.CLOUD, 5),
        blob((0, 0.46, 0.04), (0.125, 0.105, 0.11), paint),
        both_sides(rod((0.06, 0.5, 0.04), (0.1, 0.64, 0.04), (0.055, 0.0), paint, 3)),
        eyes((0.05, 0.475, 0.135), 0.018),
        limb(tail, paint, 4),
    ]
    return join(parts)


def teddy(fur: Paint, bow_tie: Paint) -> Shape:
    """Sitting."""
    side = [
        blob((0.23, 1.2, 0), (0.12, 0.12, 0.07), fur, 4),
        blob((0.36, 0.52, 0.14), (0.12, 0.2, 0.2), fur, 4),
        blob((0.24, 0.14, 0.38), (0.15, 0.15, 0.32), fur, 5),
        flat([(0, 0.7), (0.17, 0.6), (0.17, 0.78)], bow_tie, 0.29),
    ]
    face = [
        blob((0, 0.9, 0.24), (0.14, 0.11, 0.12), Colour.CREAM, 5),
        blob((0, 0.94, 0.35), 0.045, Colour.INK, 3),
    ]
    body = [
        blob((0, 0.38, 0), (0.36, 0.42, 0.32), fur),
        blob((0, 0.97, 0), (0.31, 0.28, 0.28), fur, 7),
    ]
    return join([*body, *face, eyes((0.11, 1.04, 0.25), 0.035), both_sides(join(side))])


def flock(
    scene: Diorama,
    centre: Xyz,
    out_m: float,
    count: int,
    paint: Paint = Colour.CLOUD,
    size: float = 1.0,
) -> None:
    """Birds, or bees, that wheel round a point."""
    inner = [(0, 0, 0.14), (0.36, 0.16, 0.16), (0.36, 0.16, -0.06), (0, 0, -0.12)]
    outer = [(0.36, 0.16, 0.16), (0.8, 0.06, -0.14), (0.36, 0.16, -0.06)]
    wing = join(faces(each, paint, UP).glowing(0.15) for each in (inner, outer)).two_sided()
    body = limb([(0, 0, -0.4, 0.0), (0, 0, 0.1, 0.09), (0, 0, 0.36, 0.0)], paint, 3)
    bird = sized(join([both_sides(wing), body]), size).turned(-0.3, Z_AXIS).turned(-0.1, X_AXIS)
    turns_rad = scene.rng.uniform(0, 2 * np.pi, count)
    outs_m = out_m * scene.rng.uniform(0.7, 1.25, count)
    rises_m = scene.rng.uniform(-0.25, 0.25, count) * out_m
    places = np.column_stack([outs_m * np.sin(turns_rad), rises_m, outs_m * np.cos(turns_rad)])
    wheeling = Movement(orbit_centre=centre, orbit_rad_s=min(3.5 / out_m, 1.0), bob_m=0.06 * out_m)
    scene.repeat(bird, copies_at(places + centre, turns_rad + np.pi / 2), wheeling)
