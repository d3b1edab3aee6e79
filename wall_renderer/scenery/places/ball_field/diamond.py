"""The field itself: turf, clay and chalk, with its fences, scoreboard and floodlights."""

from itertools import pairwise

import numpy as np

from park_world.curves import Xz
from park_world.plans.kit import facing
from park_world.plans.places import ball_field as plan
from park_world.plans.places.ball_field import BASE_PATH_M, FENCE_M, FIELD_M, HOME, on_field
from wall_renderer.palette import Colour
from wall_renderer.scenery.furniture import bunting
from wall_renderer.scenery.parts.building.masonry import rail, stood
from wall_renderer.scenery.parts.country.garden import on_ground
from wall_renderer.scenery.parts.fittings.festive import flag
from wall_renderer.scenery.parts.fittings.stadium import bright, lamp_bank, standard, write
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.forms import crate, flat, put, rod
from wall_renderer.scenery.parts.modelling.mounting import painted, panel, with_uvs
from wall_renderer.scenery.parts.modelling.sheets import band, sheet, upright
from wall_renderer.scenery.shapes import UP, Shape, blend, faces, join, shaded
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star

_CLAY = blend(Colour.TERRACOTTA, Colour.GRAVEL, 0.3)
_LEAST_M, _MOST_M = -7.0, FENCE_M + 1  # of the picture, along each foul line
_FLOODLIGHT = (1.0, 0.9, 0.6)


def _turf() -> Picture:
    """First base is to the right of home plate, and third base above it."""
    sketch = Sketch((_LEAST_M, _LEAST_M), (_MOST_M, _MOST_M), 22, _CLAY)
    side, mound = BASE_PATH_M, (plan.PITCH_M / np.sqrt(2),) * 2

    def mow(least: float, most: float, squares: int) -> None:
        edges = list(pairwise(np.linspace(least, most, squares + 1).tolist()))
        for across, (x1, x2) in enumerate(edges):
            for down, (y1, y2) in enumerate(edges):
                share = 0.1 + 0.4 * (across % 2 + down % 2)
                sketch.box((x1, y1), (x2, y2), blend(Colour.GRASS_LUSH, Colour.GRASS, share))

    mow(-3.0, _MOST_M, 18)
    track = [*bow((0, 0), FENCE_M - 2.8, -10, 100, 40), *bow((0, 0), 2 * FENCE_M, 100, -10)]
    sketch.polygon(track, _CLAY)
    sketch.polygon([(-1, -1), *bow(mound, plan.CLAY_M, -46, 136, 40)], _CLAY)
    mow(1.0, side - 1.2, 8)
    for at, radius in (
        ((0, 0), 3.8),
        (mound, 2.6),
        ((side, 0), 2.6),
        ((side, side), 2.8),
        ((0, side), 2.6),
    ):
        sketch.disc(at, radius, _CLAY)
    sketch.disc(mound, plan.MOUND_M - 0.3, blend(_CLAY, Colour.SAND, 0.3))
    sketch.line([(FENCE_M, 0), (0, 0), (0, FENCE_M)], 0.12, Colour.CLOUD)
    batters_box = np.array([(1.2, 0.1), (2.0, -0.7), (0.7, -2.0), (-0.1, -1.2), (1.2, 0.1)])
    for outline in (batters_box, batters_box[:, ::-1]):
        sketch.line([(x, y) for x, y in outline.tolist()], 0.08, Colour.CLOUD)
    sketch.polygon([(-0.1, -0.1), (0.3, -0.1), (0.5, 0.1), (0.1, 0.5), (-0.1, 0.3)], Colour.CLOUD)
    for at in ((5.0, -4.0), (-4.0, 5.0)):
        sketch.disc(at, 0.9, Colour.CREAM)
        sketch.polygon(star(at, 0.75), Colour.CORAL)
    return sketch.picture()


def _mown(ground: Shape) -> Shape:
    x, z = (ground.positions[:, ::2] - HOME).T / np.sqrt(2)
    uvs = np.column_stack([x - z - _LEAST_M, _MOST_M + x + z]) / (_MOST_M - _LEAST_M)
    return with_uvs(ground, uvs)


def _fence_boards() -> Picture:
    sketch = Sketch((0, 0), (22, 1.7), 48, Colour.LEAF_DARK)
    for n, word in enumerate(("HOME RUN", "HOT DOGS", "PLAY BALL", "LEMONADE")):
        sketch.box((5.5 * n + 0.5, 0.25), (5.5 * n + 5, 1.45), bright(n), 0.2)
        write(sketch, word, (5.5 * n + 2.75, 0.85), 0.85, Colour.INK if n == 1 else Colour.CREAM)
    return sketch.picture()


def _scores() -> Picture:
    sketch = Sketch((0, 0), (15, 6), 48, shaded(Colour.LEAF_DARK, 0.45))
    sketch.box((0, 4.3), (15, 6), Colour.CORAL)
    write(sketch, "G R E E N W A Y", (7.5, 5.15), 1.5, Colour.CREAM)
    for y, team, runs in ((2.6, "GUEST", "010200"), (1.1, "HOME", "200101")):
        write(sketch, team, (2.1, y), 1.05, Colour.CREAM)
        for n, figure in enumerate([*runs, str(sum(map(int, runs)))]):
            x = 5 + 1.35 * n + 0.5 * (n == 6)
            sketch.box((x - 0.55, y - 0.62), (x + 0.55, y + 0.62), Colour.INK, 0.1)
            write(sketch, figure, (x, y), 1.2, Colour.GOLD if n == 6 else Colour.CLOUD)
            write(sketch, "123456R"[n], (x, 3.75), 0.6, Colour.SAND)
    return sketch.picture()


def _netting() -> Picture:
    sketch = Sketch((0, 0), (1, 10), 32)
    for y in np.arange(-1, 10.5, 1).tolist():
        sketch.line([(0, y), (1, y + 1)], 0.07, Colour.CREAM)
        sketch.line([(0, y + 1), (1, y)], 0.07, Colour.CREAM)
    return sketch.picture()


def _fences(scene: Diorama) -> None:
    fence, backstop = on_ground(plan.FENCE)[::-1], on_ground(plan.BACKSTOP)
    height_m, top_m = plan.FENCE_HEIGHT_M, plan.BACKSTOP_M
    scene.paint(painted(_fence_boards(), sheet(upright(fence, 0, height_m), repeat_m=22), 0.25))
    scene.add(band(upright(fence[::-1], 0, height_m), Colour.LEAF_DARK))
    scene.trim(rail(fence + height_m * UP, 0.2, 0.12, Colour.GOLD))
    scene.trim(*(flag(bright(n), 2.4).at(*at + height_m * UP) for n, at in enumerate(fence[1:-1])))
    foul_pole = join([rod((0, 0, 0), 9 * UP, 0.13, Colour.GOLD), flag(Colour.CORAL).at(y=9)])
    scene.add(*(foul_pole.at(*at) for at in fence[[0, -1]]))
    net = sheet(upright(backstop, 0.9, top_m), repeat_m=0.42).two_sided()
    scene.paint(painted(_netting(), net, within_m=60.0))
    scene.trim(
        rail(backstop, 0.3, 0.9, Colour.TEAL),
        rail(backstop + top_m * UP, 0.12, 0.12, Colour.CREAM),
        *(rod(at, at + top_m * UP, 0.08, Colour.CREAM) for at in backstop),
        *(bunting(backstop[n] + top_m * UP, backstop[n + 2] + top_m * UP) for n in (0, 2, 4)),
    )


def _floodlight(scene: Diorama, xz: Xz) -> None:
    spot = facing(xz, plan.BASES[1])
    mast = rod((0, 0, 0), 15 * UP, (0.42, 0.18), Colour.CREAM, 6)
    scene.add(stood(join([mast, lamp_bank(4, 2).at(0, 15.5, 0.3)]), spot))
    scene.light(spot.outward((0, 15.3, 0.9)), 24.0, _FLOODLIGHT, 1.5)
    scene.light(spot.outward((0, 13.0, 14.0)), 36.0, _FLOODLIGHT, 2.4)


def lay_out(scene: Diorama) -> None:
    outline = on_ground(plan.turf(), FIELD_M)
    middle = np.broadcast_to((0, FIELD_M, 0), outline.shape)
    field = faces(np.stack([middle, outline, np.roll(outline, -1, axis=0)], axis=1), Colour.GRASS)
    scene.paint(painted(_turf(), _mown(join([field, faces(plan.mound().triangles, _CLAY)]))))
    scene.trim(
        *(put(crate(0.6, 0.1, 0.6, Colour.CLOUD), base, np.pi / 4, FIELD_M) for base in plan.BASES)
    )
    scene.trim(
        put(crate(0.6, 0.05, 0.16, Colour.CLOUD), plan.MOUND, 0, FIELD_M + plan.MOUND_RISE_M - 0.02)
    )
    _fences(scene)
    for xz in plan.FLOODLIGHTS:
        _floodlight(scene, xz)
    scene.light(on_ground(on_field(4, 4), 11.0), 28.0, _FLOODLIGHT, 2.0)
    (width_m, depth_m), spot = plan.SCOREBOARD_M, plan.SCOREBOARD
    clock = join(
        [
            flat(bow((0, 0), 1.9, 0, 180, 11), Colour.CREAM),
            flat(star((0, 0.85), 0.75)[1:] + star((0, 0.85), 0.75)[:1], Colour.CORAL, 0.03),
        ]
    )
    frame = [
        crate(width_m, 3.0, depth_m - 0.2, Colour.LEAF_DARK),
        crate(width_m + 0.6, 6.6, depth_m, Colour.CREAM).at(y=3.0),
        clock.two_sided().at(0, 9.6, 0.3),
        *(standard(bright(n), 4.0, 2.0).at(x, 9.6) for n, x in enumerate((-7, -4, 4, 7))),
    ]
    scene.add(stood(join(frame), spot))
    scene.paint(
        painted(_scores(), stood(panel(width_m, 6).at(0, 3.3, depth_m / 2 + 0.02), spot), 1.0)
    )
