"""The course itself: its painted track, hoops, berm, bridge, boardwalk and slalom."""

from itertools import pairwise

import numpy as np

from character_data.rotations import Floats
from park_world.plans.places import obstacle_course as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.furniture import bunting
from wall_renderer.scenery.parts.building.masonry import stood
from wall_renderer.scenery.parts.country.garden import on_ground
from wall_renderer.scenery.parts.fittings.festive import bulbs, festoon, flag, lantern
from wall_renderer.scenery.parts.fittings.stadium import bright
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import blob, disc, rod, sized
from wall_renderer.scenery.parts.modelling.mounting import painted
from wall_renderer.scenery.parts.modelling.sheets import band, sheet, upright
from wall_renderer.scenery.shapes import (
    UP,
    Paint,
    Shape,
    arch,
    blend,
    faces,
    join,
    lathe,
    quilt,
    tube,
)
from wall_renderer.scenery.sketch import Picture, Sketch

_RAINBOW = (Colour.CORAL, Colour.AMBER, Colour.GOLD, Colour.LEAF, Colour.SKY_HIGH, Colour.LAVENDER)


def _tarmac() -> Picture:
    """It runs to the right through four colours, with an arrow on each."""
    sketch = Sketch((0, -2.3), (24, 2.3), 40, Colour.CREAM)
    for n, paint in enumerate(
        (Colour.CORAL, Colour.GOLD, Colour.TEAL, Colour.SKY_HIGH, Colour.CORAL)
    ):
        x = 6 * n - 1.5
        point = [(x, -1.9), (x + 6, -1.9), (x + 7.4, 0), (x + 6, 1.9), (x, 1.9), (x + 1.4, 0)]
        sketch.polygon(point, blend(paint, Colour.CREAM, 0.12))
        sketch.line([(x + 3.2, -0.7), (x + 3.9, 0), (x + 3.2, 0.7)], 0.3, Colour.CREAM)
    for x in range(0, 24, 2):
        for y in (-2.3, 2.0):
            sketch.box((x, y), (x + 1, y + 0.3), Colour.IRON)
    return sketch.picture()


def _planks() -> Picture:
    sketch, rng = Sketch((0, 0), (6, 1), 80, Colour.BARK), np.random.default_rng(1)
    for n in range(18):
        paint = (
            bright(n // 3) if n % 3 == 0 else blend(Colour.WOOD, Colour.SAND, rng.uniform(0.1, 0.5))
        )
        sketch.box((n / 3 + 0.015, 0), ((n + 1) / 3 - 0.015, 1), paint)
    return sketch.picture()


def _chevrons() -> Picture:
    sketch = Sketch((0, 0), (1.5, 1), 48, Colour.CREAM)
    sketch.polygon(
        [(1.4, 0), (0.75, 0), (0.2, 0.5), (0.75, 1), (1.4, 1), (0.85, 0.5)], Colour.CORAL
    )
    return sketch.picture()


def _skirt(edge: Floats, paint: Paint) -> Shape:
    """From an edge down to the ground."""
    return faces(quilt(np.array([edge * (1, 0, 1), edge])), paint).two_sided()


def _surfaces(scene: Diorama) -> None:
    ends_m = (0.0, *plan.BRIDGE_M, *plan.BOARDWALK_M, plan.LOOP.length_m)
    stretches = [plan.edges(each)[::-1] for each in pairwise(ends_m)]
    scene.paint(
        painted(_tarmac(), join(sheet(each, repeat_m=24) for each in stretches[::2]), 0.28, 320.0)
    )
    scene.paint(
        painted(_planks(), join(sheet(each, repeat_m=6) for each in stretches[1::2]), 0.2, 320.0)
    )
    scene.trim(faces(on_ground(plan.APPROACH, plan.GROUND_M - 0.015), Colour.GRAVEL))
    scene.trim(*(_skirt(edge, Colour.CREAM) for edge in plan.edges(plan.ROLLERS_M)))
    scene.trim(*(_skirt(edge, Colour.BARK) for edge in plan.edges(plan.BOARDWALK_M)))
    crest = plan.edges(plan.BERM_M)[1]
    scene.add(_skirt(crest, Colour.TERRACOTTA))
    boards = sheet(upright(crest[::-1], 0, 0.8), repeat_m=1.2).two_sided()
    scene.paint(painted(_chevrons(), boards, 0.5, 200.0))
    scene.trim(*(flag(bright(n), 3.0).at(*at) for n, at in enumerate(crest[1::2])))
    pond = [disc(4.4, 0.03, Colour.SAND, 14), disc(4.0, 0.042, Colour.SHALLOWS, 14)]
    pond += [_duck().turned(x).at(x, 0.04, z) for x, z in ((3.2, 0.6), (-3.1, -0.4), (3.3, -0.6))]
    scene.trim(
        stood(
            join(pond).at(y=-plan.GROUND_M - plan.BOARDWALK_RISE_M),
            plan.course().spot(sum(plan.BOARDWALK_M) / 2),
        )
    )


def _duck() -> Shape:
    parts = [
        blob((0, 0.12, 0), (0.22, 0.17, 0.3), Colour.GOLD),
        blob((0, 0.38, 0.16), 0.14, Colour.GOLD),
        blob((0, 0.35, 0.32), (0.07, 0.03, 0.09), Colour.RUST, 4),
    ]
    return sized(join(parts), 1.2)


def _bridge(scene: Diorama) -> None:
    left, right = plan.edges(plan.BRIDGE_M)
    underside = sheet(np.array([left, right]) - 0.2 * UP, repeat_m=6)
    scene.paint(painted(_planks(), underside, 0.2, 70.0))
    for edge in (left, right):
        scene.add(band(upright(edge, -0.3, 0.12), Colour.TEAL).two_sided())
        scene.trim(band(upright(edge, plan.RAIL_M - 0.14, plan.RAIL_M), Colour.CORAL).two_sided())
        scene.trim(band(upright(edge, 0.52, 0.6), Colour.CREAM).two_sided())
        scene.trim(*(rod(at, at + plan.RAIL_M * UP, 0.05, Colour.CREAM, 3) for at in edge[::2]))
        scene.trim(bulbs(edge[::2] + (plan.RAIL_M + 0.1) * UP))
    for stretch_m in ((plan.BRIDGE_M[0], plan.SPAN_M[0]), (plan.SPAN_M[1], plan.BRIDGE_M[1])):
        for side in (-1, 1):
            tops = plan.course().points(np.linspace(*stretch_m, 14), side * plan.HALF_M) - 0.2 * UP
            scene.trim(
                *(_trestle(*pair) for pair in pairwise(tops) if min(pair[0][1], pair[1][1]) > 0.2)
            )
    towers = [plan.course().points(plan.SPAN_M, side * (plan.HALF_M + 0.1)) for side in (-1, 1)]
    for n, (first, second) in enumerate(towers):
        scene.trim(
            bunting(first + 3.0 * UP, second + 3.0 * UP),
            festoon(first + 3.3 * UP, second + 3.3 * UP, 0.2),
        )
        for k, (x, y, z) in enumerate((first, second)):
            shaft = lathe([(0.24, 0), (0.24, y + 3.6)], Colour.CREAM, 6)
            cap = lathe([(0, 0), (0.8, 0), (0, 1.7)], [bright(2 * n + k), Colour.CREAM], 8)
            scene.add(
                join([shaft, cap.at(y=y + 3.6), flag(bright(n + k), 1.4).at(y=y + 5.2)]).at(x, 0, z)
            )
    for pair in zip(*towers, strict=True):
        scene.trim(_trestle(*(np.array(pair) - 0.2 * UP)))
    for at in plan.course().points(np.linspace(*plan.BRIDGE_M, 9), plan.HALF_M):
        scene.trim(rod(at, at + 2.6 * UP, 0.05, Colour.IRON), lantern().at(*at + 2.6 * UP))
        scene.light(at + 2.8 * UP, 11.0, power=1.7)


def _trestle(one: Floats, other: Floats) -> Shape:
    """A post below the first point, and a cross between the two."""
    feet = np.array([one, other]) * (1, 0, 1)
    braces = [rod(feet[0], other, 0.07, Colour.WOOD, 3), rod(feet[1], one, 0.07, Colour.WOOD, 3)]
    return join([rod(feet[0], one, 0.14, Colour.BARK), *braces])


def _hoops_and_poles(scene: Diorama) -> None:
    ring = arch(plan.HOOP_M * 0.95, 3.9, 13)
    for at_m, paint in zip(plan.HOOPS_M, _RAINBOW, strict=True):
        scene.trim(stood(tube(ring, 0.22, paint, 5).glowing(0.9), plan.course().spot(at_m)))
    scene.light(
        plan.course().spot(plan.HOOPS_M[2]).outward((0, 2.8, 0)), 12.0, (1.0, 0.7, 0.8), 1.6
    )
    for n, pole in enumerate(plan.slalom_poles()):
        paints = (bright(3 * (n % 2)), Colour.CREAM)
        stripes = (rod(0.4 * k * UP, 0.4 * (k + 1) * UP, 0.08, paints[k % 2], 5) for k in range(5))
        top = blob((0, 2.15, 0), 0.2, paints[0]).glowing()
        scene.trim(
            stood(join([*stripes, top, lathe([(0.24, 0), (0.08, 0.3)], paints[0], 6)]), pole)
        )
        scene.light(pole.outward((0, 2.15, 0)), 7.0)
    for at in plan.course().points(np.linspace(plan.BERM_M[0] + 6, plan.ROLLERS_M[1] - 4, 4)):
        scene.light(at + 4 * UP, 11.0, power=1.5)
    for pair in plan.gantries():
        right, left = feet = on_ground([pole.xz for pole in pair])
        scene.trim(*(rod(foot, foot + 4.3 * UP, 0.08, Colour.CREAM) for foot in feet))
        scene.trim(bunting(left + 4.1 * UP, right + 4.1 * UP), bulbs(feet + 4.45 * UP, 0.16))


def lay_out(scene: Diorama) -> None:
    _surfaces(scene)
    _bridge(scene)
    _hoops_and_poles(scene)
