"""The looks of the plaza, cafe, rotunda, museum and obelisks agree with their plans."""

import math

import numpy as np
import pytest

from park_world import Site, Spot
from park_world.plans.places import obelisk, place_plan
from park_world.plans.places.orientation_center import TABLE_SIDE_M, on_table
from tests.park_world.yard import LEVEL_M, RING_M, SIDE_M, yard
from wall_renderer.scenery.parts.building.masonry import moulded, oblong
from wall_renderer.scenery.places import central_plaza, museum, orientation_center, plaza_cafe
from wall_renderer.scenery.places import obelisk as obelisk_looks
from wall_renderer.scenery.places.obelisk.destinations import destinations
from wall_renderer.scenery.places.orientation_center.model import model

HERE = Spot((0.0, LEVEL_M, -90.0), 0.0)


def painted_at(paintings, x, z):
    """The height and the colour of each upward picture over a point."""
    for painting in paintings:
        corners = np.concatenate(
            [painting.corners[..., ::2], np.ones((len(painting.uvs), 3, 1))], 2
        )
        for n in np.flatnonzero(np.linalg.det(corners) < -1e-9):
            shares = np.linalg.solve(corners[n].T, (x, z, 1))
            if shares.min() >= -1e-9:
                column, row = shares @ painting.uvs[n] % 1 * painting.pixels.shape[1::-1]
                yield shares @ painting.corners[n, :, 1], painting.pixels[int(row), int(column), :3]


@pytest.mark.parametrize(
    ("kind", "looks", "inside"),
    [
        ("central-plaza", central_plaza.outside, False),
        ("plaza-cafe", plaza_cafe.outside, False),
        ("orientation-center", orientation_center.outside, False),
        ("museum", museum.outside, False),
        ("museum", museum.inside, True),
    ],
)
def test_every_floor_that_is_ridden_is_drawn_at_its_height(kind, looks, inside):
    site = Site(kind, "Title", place_plan(kind), HERE)
    exhibit = looks(yard(site), site)
    layout = site.plan.inside if inside else site.plan.outside
    points = [stand.position for stand in layout.stands]
    points += [
        floor.triangles[-1].mean(axis=0) for floor in layout.floors if len(floor.triangles) > 2
    ]
    for x, y, z in points:
        assert any(abs(at_m - y) < 0.03 for at_m, _ in painted_at(exhibit.paintings, x, z)), (x, z)


def test_the_model_shows_the_pond_the_path_and_a_hill_where_pins_would_stand():
    park = yard(lift=lambda x, z: 10 * np.exp(-((x - 80) ** 2 + (z + 80) ** 2) / 2000))
    paintings = model(park).paintings

    def shown(x, z):
        pin = on_table((x, max(park.land.heights.at(x, z), 0), z), SIDE_M)
        height_m, colour = next(painted_at(paintings, pin[0], pin[2]))
        assert height_m == pytest.approx(pin[1], abs=TABLE_SIDE_M / 400)
        return colour.astype(int)

    red, green, blue = shown(0.0, 0.0)
    assert blue > green > red
    red, green, blue = shown(80.0, -80.0)
    assert green > red > blue
    assert shown(RING_M + 30, 0.0).min() > 220  # the spur, which only +X has
    assert shown(-RING_M - 30, 0.0).min() < 150


@pytest.mark.parametrize("count", [1, 32])
def test_the_round_room_has_a_sign_over_every_door(count):
    plan = obelisk.plan(count)
    sites = [Site(f"obelisk-{n}", "北の森" * n, plan, HERE) for n in range(count)]
    signs = obelisk_looks.inside(yard(*sites), sites[0]).paintings[-1]
    middles = signs.corners.reshape(count, -1, 3).mean(axis=1)
    for middle, doorway in zip(middles, plan.inside.doorways, strict=True):
        assert math.dist(middle[::2], doorway.spot.xz) < 0.2
        assert middle[1] > doorway.height_m


def test_a_sign_tells_a_place_from_a_shore_and_a_meadow():
    plan, cafe = obelisk.plan(3), Site("cafe", "Tea", place_plan("plaza-cafe"), HERE)
    titled = (("Tea", HERE), ("Shore", Spot((0, LEVEL_M, 65), 0)), ("Field", HERE))
    park = yard(cafe, *(Site(title, title, plan, spot) for title, spot in titled))
    signs = destinations(park, "obelisks")
    assert [sign.title for sign in signs] == ["Tea", "Shore", "Field"]
    assert len({sign.badge.tobytes() for sign in signs}) == 3


def test_a_moulding_is_mitred_and_faces_out():
    band = moulded(oblong(4, 2), [(0.5, 0), (0.5, 1)], np.ones(3))
    assert np.abs(band.positions[:, ::2]) == pytest.approx(np.tile((2.5, 1.5), (16, 1)))
    assert ((band.positions * band.normals).sum(axis=1) > 0).all()
