"""The catalogue of props, and recolouring."""

from dataclasses import replace

import numpy as np
import pytest

from avatars_hanim import cast_figure, prop_figure, prop_names, prop_solid, recoloured
from character_data import pack_figure, unpack_figure
from park_world import Spot
from park_world.plans.from_mesh import layout_of
from park_world.solids.assembly import Fixture
from tests.park_world.yard import LEVEL_M, yard


def colours(figure):
    return np.concatenate([mesh.colours[:, :3] for mesh in figure.meshes]).astype(int)


@pytest.mark.parametrize("name", prop_names())
def test_a_prop_stands_on_the_ground_travels_and_takes_a_colour(name):
    figure = unpack_figure(pack_figure(prop_figure(name)))
    low, high = figure.bounds()
    assert abs(low[1]) < 0.06 and high[1] > 0.5 and len(figure.skeleton) == 1
    if solid := prop_solid(name):
        assert solid.triangle_count < 100 and (solid.bounds()[1] < high + 0.1).all()
    red, green, blue = colours(recoloured(figure, "#00ff00")).T
    assert ((green > 120) & (red == 0) & (blue == 0)).any()


@pytest.mark.parametrize(
    ("name", "top", "skin"), [("guide", 0x2F8A57, 0xD39C6E), ("rider", 0xF0603C, 0xE9B08E)]
)
def test_recolouring_changes_the_top_and_leaves_the_skin(name, top, skin):
    before, after = colours(cast_figure(name)), colours(recoloured(cast_figure(name), "#0000ff"))
    is_top, is_skin = (np.abs(before - list(c.to_bytes(3))).max(axis=1) < 8 for c in (top, skin))
    assert is_top.sum() > 50 and is_skin.sum() > 50
    assert (after[is_top, :2] == 0).all(axis=1).mean() > 0.9
    assert (after[is_skin] == before[is_skin]).all()


def test_what_is_no_colour_changes_nothing():
    assert recoloured(prop_figure("cone"), "blue") is prop_figure("cone")


@pytest.mark.parametrize(("name", "x", "up_m"), [("podium", 0.0, 0.54), ("crate", 0.7, 0.0)])
def test_a_walker_climbs_the_podium_and_is_stopped_by_the_crate(name, x, up_m):
    (mesh,) = prop_solid(name).meshes
    layout = layout_of(mesh.positions[mesh.triangles].astype(float))
    park = replace(yard(), added=(Fixture("park", Spot((40, LEVEL_M, 0), 0.0), layout),))
    moved = park.move("park", (43.0, LEVEL_M, 0.0), (-3.0, 0.0), 0.3)
    assert moved.position == pytest.approx((40 + x, LEVEL_M + up_m, 0), abs=0.06)
