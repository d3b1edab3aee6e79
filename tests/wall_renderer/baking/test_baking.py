"""Baked light against geometry: what a corner, a roof, a wall and a lamp must do to it."""

from dataclasses import replace

import numpy as np
import pytest

from wall_renderer.baking.arrays import bake
from wall_renderer.baking.baked import BRIGHTEST_LAMPLIGHT, GRAINS_M
from wall_renderer.baking.charts import lay_flat
from wall_renderer.baking.lighting import Setting
from wall_renderer.baking.tracing import can_trace
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Light, Painting, Piece, copies_at
from wall_renderer.scenery.shapes import Look, ball, box, faces, join, tube

pytestmark = pytest.mark.skipif(not can_trace(), reason="embreex has no build for this machine")
ROOM = Setting(most_texels=12_000, shelter=0.2)
WHITE = np.ones(3)
FLOOR = faces([(-8, 0, -8), (-8, 0, 8), (8, 0, 8), (8, 0, -8)], WHITE)
WALL = box(0.2, 4, 15, WHITE)  # along x = 0
LAMP = Light((3.0, 2.0, 0.0), reach_m=8.0, colour=(1.0, 1.0, 1.0))


def baked_of(*shapes, lights=(), setting=ROOM, **more):
    return bake(Exhibit((Piece((Look(join(shapes)),)),), lights=lights, **more), setting)


def on_floor(baked, x, z):
    """The lamplight and the openness, looked up as a GPU would: by triangle, then on the map."""
    _, surfaces = baked
    for corners in surfaces.vertices[surfaces.triangles].astype(float):
        flat = np.vstack([corners[:, 0], corners[:, 2], np.ones(3)])
        if not corners[:, 1].any() and np.linalg.det(flat) < -1e-6:
            weights = np.linalg.solve(flat, (x, z, 1))
            if weights.min() > -1e-6:
                column, row = (weights @ corners[:, 7:] * surfaces.light_map.shape[1::-1]).astype(
                    int
                )
                texel = surfaces.light_map[row, column] / 255
                return texel[:3] ** 2 * BRIGHTEST_LAMPLIGHT, texel[3]
    raise AssertionError("no floor there")


def test_an_open_floor_is_all_open_and_the_foot_of_a_wall_loses_up_to_half():
    assert on_floor(baked_of(FLOOR), 0.3, 0)[1] == 1
    walled = baked_of(FLOOR, WALL)
    at_foot, a_step_off, far_off = (on_floor(walled, x, 0)[1] for x in (0.15, 1.0, 7.5))
    assert 0.5 <= at_foot < 0.7 < a_step_off < far_off
    assert far_off > 0.97


def test_a_lamp_is_brightest_below_itself_even_all_round_and_gone_at_its_reach():
    baked = baked_of(FLOOR, lights=(LAMP,))
    below, east, north, further = (
        on_floor(baked, *xz)[0][0] for xz in ((3, 0), (6, 0), (3, 3), (3, 5))
    )
    assert below > east > further > 0
    assert east == pytest.approx(north, rel=0.12)
    assert not on_floor(baked, -5.2, 0)[0].any()


def test_a_wall_keeps_lamplight_from_the_floor_behind_it_but_a_lampshade_does_not():
    open_floor = on_floor(baked_of(FLOOR, lights=(LAMP,)), -0.8, 0)[0][0]
    assert on_floor(baked_of(FLOOR, WALL, lights=(LAMP,)), -0.8, 0)[0][0] < 0.05 * open_floor
    shade = ball(0.6, Colour.GOLD).glowing().at(*LAMP.position)
    assert on_floor(baked_of(FLOOR, shade, lights=(LAMP,)), -0.8, 0)[0][0] == pytest.approx(
        open_floor, rel=0.15
    )


def test_a_red_wall_throws_red_on_the_floor():
    red, green, blue = on_floor(
        baked_of(FLOOR, box(0.2, 4, 15, np.array([1.0, 0, 0])), lights=(LAMP,)), 0.6, 0
    )[0]
    assert red > 1.15 * green
    assert green == blue


def test_the_dark_under_a_block_does_not_leak_out_round_it():
    coarse = replace(ROOM, most_texels=300)
    baked = baked_of(FLOOR, box(4.3, 3, 4.3, WHITE).at(y=-0.1), setting=coarse)
    assert min(on_floor(baked, 2.2, z)[1] for z in np.linspace(-1.5, 1.5, 7)) > 0.5


def test_a_neighbour_lights_an_exhibit_and_adds_nothing_to_it():
    baked = baked_of(
        FLOOR, setting=replace(ROOM, neighbours=Exhibit((Piece((Look(WALL),)),), lights=(LAMP,)))
    )
    assert on_floor(baked, 1.0, 0)[0][0] > 20 * on_floor(baked, -1.0, 0)[0][0]
    assert (len(baked[1].triangles), len(baked[0].lights)) == (2, 0)


def test_copies_that_stand_still_each_get_their_own_light():
    tile = faces([(-1, 0, -1), (-1, 0, 1), (1, 0, 1), (1, 0, -1)], WHITE)
    baked = bake(
        Exhibit((Piece((Look(tile),), copies_at([(3, 0, 0), (30, 0, 0)])),), lights=(LAMP,)), ROOM
    )
    assert on_floor(baked, 3, 0)[0][0] > 0.5
    assert not on_floor(baked, 30, 0)[0].any()


def test_from_afar_a_wire_and_a_pebble_go_and_a_wall_stays():
    wire, pebble = tube([(1, 3, 0), (7, 3, 0)], 0.005, WHITE), ball(0.04, WHITE).at(5, 1, 5)
    (level,) = baked_of(wire, FLOOR, pebble)[0].parts[0].levels
    assert level.solids[0] == sum(len(shape.triangles) for shape in (wire, FLOOR, pebble))
    assert level.solids[GRAINS_M.index(0.1)] == level.broad == 2


def test_a_painting_lies_over_the_earlier_ones_that_it_touches():
    def mat(x):
        corners = FLOOR.at(x).positions[FLOOR.triangles]
        return Painting(np.full((1, 1, 3), 200, np.uint8), corners, corners[..., ::2] / 4)

    canvases = [part.canvas for part in bake(Exhibit((), (mat(0), mat(40), mat(5))), ROOM)[0].parts]
    assert [canvas.layer for canvas in canvases] == [0, 0, 1]
    assert canvases[0].side_m == pytest.approx(4)


def test_the_turns_of_a_spiral_ramp_do_not_share_texels():
    angles = np.linspace(0, 4 * np.pi, 49)
    inner, outer = (
        np.column_stack([r * np.sin(angles), angles / 2, r * np.cos(angles)]) for r in (4, 7)
    )
    ramp = faces(np.stack([inner[:-1], outer[:-1], outer[1:], inner[1:]], axis=1), WHITE)
    corners = ramp.positions[ramp.triangles]
    atlas = lay_flat(corners, np.zeros(96, dtype=int), np.ones(96), 8000)
    middles = atlas.corners.mean(axis=1)
    assert np.linalg.norm(middles[:48] - middles[48:], axis=1).min() > 2
