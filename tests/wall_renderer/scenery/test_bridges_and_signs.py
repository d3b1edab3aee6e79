import math
from itertools import combinations

import numpy as np
import pytest

from park_world import PropKind
from park_world.brief import LANDMARK
from park_world.land import Bridge
from park_world.plans.places import PLACES
from park_world.things import Arm, Signpost
from tests.park_world.yard import LEVEL_M, RING_M, yard
from wall_renderer.scenery.emblems import emblem, emblem_colour
from wall_renderer.scenery.props import balloons, prop_exhibit
from wall_renderer.scenery.wayside.bridges import bridge_exhibit
from wall_renderer.scenery.wayside.signposts import signpost_exhibit

HALF_WIDTH_M = 2.0


def humped(from_x, to_x, rise_m, bend_m):
    share = np.linspace(0, 1, round((to_x - from_x) / 2) + 1)
    hump = np.sin(np.pi * share)
    return Bridge(
        np.column_stack([from_x + (to_x - from_x) * share, LEVEL_M + rise_m * hump, bend_m * hump]),
        HALF_WIDTH_M,
    )


def solid_of(exhibit):
    return exhibit.pieces[0].looks[0].solid


@pytest.mark.parametrize(
    "bridge",
    [
        humped(-5, 5, 0.2, 0),
        humped(-24, 24, 0.6, 6),
        humped(-26, 26, 3, -5),
        humped(-50, 100, 5, 12),
    ],
    ids=["short", "low", "high", "long"],
)
def test_a_bridge_has_its_deck_under_the_wheels_and_nothing_in_a_riders_way(bridge):
    exhibit = bridge_exhibit(yard(bridges=[bridge]), bridge)
    deck = next(
        each for each in exhibit.paintings if len(each.corners) == 2 * len(bridge.middle) - 2
    )
    assert deck.corners[..., 1].max() == pytest.approx(bridge.middle[:, 1].max(), abs=0.05)
    x, y, z = solid_of(exhibit).positions.T
    along, heights_m, across = bridge.middle.T
    above_m, aside_m = y - np.interp(x, along, heights_m), np.abs(z - np.interp(x, along, across))
    assert not ((above_m > 0.3) & (above_m < 2.6) & (aside_m < HALF_WIDTH_M - 0.45)).any()
    assert ((above_m > 0.85) & (above_m < 1.3)).sum() > len(along), "it has rails"
    assert exhibit.lights


def test_no_pier_stands_on_the_path_below_a_bridge():
    # Evenly spaced, the second of its four piers would stand on the ring of path.
    bridge = humped(-100, 20, 6, 0)
    x, y, z = solid_of(bridge_exhibit(yard(bridges=[bridge]), bridge)).positions.T
    assert not ((np.abs(np.hypot(x, z) - RING_M) < 2.5) & (y < LEVEL_M + 2.6)).any()
    assert ((np.abs(x + 20) < 1) & (y < 0)).any(), "the third reaches the ground"


def test_the_arms_of_a_signpost_point_the_way_over_riders_heads_and_do_not_cross():
    headings_rad = (0.0, 0.0, 0.4, math.pi, 4.0)
    arms = tuple(
        Arm("museum", "博物館 Museum of very long names", each, 1234.0) for each in headings_rad
    )
    (painting,) = signpost_exhibit(Signpost((10.0, 2.0, -5.0), arms)).paintings
    faces = (painting.corners - (10, 2, -5)).reshape(len(arms), -1, 3)
    assert faces[..., 1].min() >= 2.599
    for corners, heading_rad in zip(faces, headings_rad, strict=True):
        x, _, z = corners[np.hypot(corners[:, 0], corners[:, 2]).argmax()]
        assert math.cos(math.atan2(x, z) - heading_rad) > 0.999
    assert all(abs(a[:, 1].min() - b[:, 1].min()) > 0.6 for a, b in combinations(faces[:3], 2))


def test_an_arm_reads_from_the_left_on_both_its_sides():
    (painting,) = signpost_exhibit(Signpost((0, 0, 0), (Arm("folly", "Folly", 1.0, 80),))).paintings
    for corners, uvs in zip(painting.corners, painting.uvs, strict=True):
        facing = np.cross(corners[1] - corners[0], corners[2] - corners[0])
        rightward = corners @ np.cross((0, 1, 0), facing)
        assert np.corrcoef(rightward, uvs[:, 0])[0, 1] > 0.99


def test_every_kind_of_place_has_its_own_picture_and_colour_and_a_new_kind_has_a_star():
    kinds = (*PLACES, "obelisk", LANDMARK)
    assert len({emblem_colour(kind) for kind in kinds}) == len(kinds)
    for one, other in combinations(kinds, 2):
        shapes = [emblem(kind, 48)[..., :3] != emblem_colour(kind).bytes for kind in (one, other)]
        assert (shapes[0] != shapes[1]).mean() > 0.05, (one, other)
    assert (emblem("duck-pond", 48) == emblem(LANDMARK, 48)).all()
    assert emblem("folly", 48)[[0, 24], [0, 24], 3].tolist() == [0, 255]


def test_lamps_shine_and_what_floats_moves():
    exhibits = {kind: prop_exhibit(kind) for kind in PropKind}
    assert {kind for kind, each in exhibits.items() if each.pieces[0].movement} == {
        PropKind.BOAT,
        PropKind.SWAN,
    }
    lamp = solid_of(exhibits[PropKind.LAMP])
    (light,) = exhibits[PropKind.LAMP].lights
    assert math.dist(lamp.positions[lamp.glow > 0].mean(axis=0), light.position) < 0.3


def test_balloons_keep_well_above_the_hills():
    park = yard(lift=lambda x, z: 80.0)
    assert min(piece.copies[0, 0, 1] for piece in balloons(park).pieces) > 80 + 30
