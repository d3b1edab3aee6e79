"""The folly's paving, its ramp, and the terrace at the top."""

from itertools import pairwise

import numpy as np

from character_data.rotations import X_AXIS, Floats
from park_world.plans.places import folly as plan
from park_world.things import heading_to
from wall_renderer.palette import Colour
from wall_renderer.scenery.furniture import FESTIVE, bunting
from wall_renderer.scenery.parts.building.masonry import moulded
from wall_renderer.scenery.parts.building.ruins import lancet_window
from wall_renderer.scenery.parts.country import garden
from wall_renderer.scenery.parts.fittings.festive import flag
from wall_renderer.scenery.parts.materials import rustic
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import block, crate, disc, flat, put, rod
from wall_renderer.scenery.shapes import UP, Shape, faces, join, lathe, quilt
from wall_renderer.scenery.sketch import star

_HALF_M = 0.17  # of a parapet's thickness


def _parapet(scene: Diorama, edge: Floats, height_m: float) -> None:
    """Its outer face is on the right of whoever follows the edge, and goes down to the ground."""
    top_m = height_m - 0.1
    outer = moulded(edge, [(_HALF_M + 0.1, -plan.TERRACE_M - 1), (_HALF_M, top_m)], Colour.STONE)
    scene.clad(
        rustic.rubble(Colour.SAND),
        outer,
        moulded(edge, [(-_HALF_M, top_m), (-_HALF_M, 0)], Colour.STONE),
    )
    scene.trim(
        moulded(
            edge,
            [(0.24, top_m - 0.05), (0.2, height_m), (-0.2, height_m), (-0.24, top_m - 0.05)],
            Colour.CREAM,
        )
    )


def _newel(scene: Diorama, at: Floats) -> None:
    scene.clad(rustic.rubble(Colour.SAND), crate(0.55, 1.5, 0.55, Colour.STONE).at(*at), trim=True)
    scene.trim(lathe([(0.4, 1.45), (0.5, 1.6), (0, 1.75)], Colour.CREAM, 4, faceted=True).at(*at))
    garden.storm_lantern(scene, at + 1.7 * UP, 8.0, 1.1)


def _spyglass() -> Shape:
    barrel = lathe([(0, -0.5), (0.05, -0.5), (0.07, 0), (0.12, 0.6), (0, 0.58)], Colour.GOLD, 6)
    return join(
        [rod((0, 0, 0), (0, 0.55, 0), 0.04, Colour.IRON), barrel.turned(1.35, X_AXIS).at(y=0.6)]
    )


def _terrace(scene: Diorama) -> None:
    edge = garden.on_ground(plan.terrace_edge(), plan.TERRACE_M)

    _parapet(scene, edge, plan.PARAPET_M - 0.25)
    rose = flat([(0, 0), *star((0, 0), 2.4, 8, 0.4), (0, 2.4)], Colour.TEAL).turned(
        -np.pi / 2, X_AXIS
    )
    scene.trim(
        put(join([rose.at(y=0.02), disc(0.5, 0.03, Colour.GOLD)]), plan.TERRACE, 0, plan.TERRACE_M)
    )
    merlon = crate(0.7, 0.5, 0.42, Colour.CREAM).at(y=plan.PARAPET_M - 0.25)
    for number, (x, y, z) in enumerate((edge[:-1] + edge[1:]) / 2):
        outward_rad = heading_to(plan.TERRACE, (x, z))
        scene.trim(put(merlon, (x, z), outward_rad, y))
        if number % 3 == 1:
            scene.trim(put(lancet_window(0.32, 1.4).at(z=0.27), (x, z), outward_rad, 1.0))
    poles = edge[[1, 5, 9, 13]]
    for foot, paint in zip(poles, FESTIVE[1:] + FESTIVE[:1], strict=False):
        scene.add(
            rod(foot, foot + 3.6 * UP, 0.06, Colour.IRON), flag(paint, 2.0).at(*foot + 3.4 * UP)
        )
    scene.trim(*(bunting(a + 3.7 * UP, b + 3.7 * UP) for a, b in pairwise(poles)))
    scene.trim(_spyglass().turned(-0.6).at(*edge[6] + 0.7 * UP))
    for at in edge[[3, 11]]:
        _newel(scene, at)
    for first, bloom in ((3, Colour.CORAL), (8, None)):
        outside = (edge[first : first + 4] - edge.mean(axis=0)) * 1.08 + edge.mean(axis=0)
        scene.trim(
            garden.climber(
                scene.rng, outside - np.array([3.0, 1.2, -0.2, 0.2])[:, None] * UP, 0.5, bloom
            )
        )


def ramparts(scene: Diorama) -> None:
    inner, outer = map(plan.ramp_edge, plan.RAMP_RADII_M)
    (left, back), (right, front) = plan.FORECOURT
    paving = (
        disc(plan.RAMP_RADII_M[0] + 0.1, plan.FLOOR_M, Colour.STONE, 20),
        block((left, -0.2, back), (right, plan.FLOOR_M - 0.004, front), Colour.STONE),
        faces(quilt(np.stack([outer, inner])), Colour.STONE).at(y=0.004),
        faces(garden.on_ground(plan.terrace_edge(), plan.TERRACE_M), Colour.STONE),
    )
    scene.pave(rustic.flagstones(Colour.STONE), *paving)
    _parapet(scene, outer, plan.PARAPET_M)
    _parapet(scene, inner[::-1], plan.PARAPET_M)
    for at in (inner[0], *outer[:-1:5]):
        _newel(scene, at)
    for first in range(2, plan.RAMP_SIDES - 3, 5):
        trail = (
            outer[first : first + 3] * (1.025, 1, 1.025) + np.array([-0.3, 0.9, 0.7])[:, None] * UP
        )
        scene.trim(
            garden.climber(scene.rng, trail, 0.45, Colour.BLOSSOM if first % 2 == 0 else None)
        )
    scene.trim(garden.border(scene.rng, (outer[:, ::2] * 1.07).tolist(), size_m=0.5))
    for line in plan.borders():
        _parapet(scene, garden.on_ground(line), 0.7)
        scene.trim(garden.climber(scene.rng, garden.on_ground(line, 0.8), 0.35, Colour.CORAL))
    _terrace(scene)
    for rim in (outer[::4], garden.on_ground(plan.terrace_edge()[::2], plan.TERRACE_M)):
        scene.remote(
            moulded(
                rim, [(0, -4), (0, plan.PARAPET_M)], rustic.rubble(Colour.SAND).colour
            ).two_sided()
        )
