from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial import ConvexHull

from character_data import (
    Figure,
    Mesh,
    Skeleton,
    lighter,
    pack_figure,
    segment_boxes,
    standard_skeleton,
    unpack_figure,
)
from character_data.formats import load_figure
from tests.character_data.samples import ARM_XML, doll


def boxes_by_name(figure, level):
    boxes = segment_boxes(figure, level)
    return {
        figure.skeleton.names[j]: (low, high)
        for j, low, high in zip(boxes.joints, boxes.low, boxes.high, strict=True)
    }


def test_a_segments_box_is_the_extent_of_its_mesh(written):
    low, high = boxes_by_name(load_figure(written("arm.x3d", ARM_XML)), "full")["l_elbow"]
    assert_allclose([low[:2], high[:2]], [(0.15, 0.8), (0.25, 1.1)], atol=1e-6)
    assert high[2] > low[2]


@pytest.mark.parametrize("loa", [2, 3, 4])
def test_the_simple_level_has_seventeen_boxes_that_a_finger_can_hit(loa):
    boxes = boxes_by_name(doll(loa), "simple")
    limbs = {
        f"{s}_{j}"
        for s in "lr"
        for j in ("shoulder", "elbow", "radiocarpal", "hip", "knee", "talocrural")
    }
    assert len(boxes) == 17
    assert limbs | {"humanoid_root", "vl5", "skullbase"} <= boxes.keys()
    assert min((high - low).min() for low, high in boxes.values()) > 0.07
    fingertip = standard_skeleton(2).centres[
        standard_skeleton(2).index["l_carpal_distal_interphalangeal_3"]
    ]
    assert np.all(boxes["l_radiocarpal"][0] <= fingertip + 1e-6)


@pytest.mark.parametrize("level", ["full", "simple"])
@pytest.mark.parametrize("figure", [doll(), replace(doll(), meshes=())], ids=["markers", "no mesh"])
def test_a_figure_of_markers_has_boxes_along_its_bones(figure, level):
    low, high = boxes_by_name(figure, level)["l_hip"]
    hip, knee = (
        figure.skeleton.centres[figure.skeleton.index[name]] for name in ("l_hip", "l_knee")
    )
    assert low[1] <= knee[1] and high[1] >= hip[1]
    assert 0.05 < high[0] - low[0] < 0.2


def ball(points=2000):
    """Red above and blue below."""
    positions = np.random.default_rng(0).normal(size=(points, 3))
    positions /= np.linalg.norm(positions, axis=1, keepdims=True)
    triangles = ConvexHull(positions).simplices
    inward = np.linalg.det(positions[triangles]) < 0
    triangles[inward] = triangles[inward, ::-1]
    mesh = Mesh(
        positions.astype("f4"),
        positions.astype("f4"),
        np.where(positions[:, 1:2] > 0, (255, 0, 0, 255), (0, 0, 255, 255)).astype("u1"),
        np.zeros((points, 4), "u2"),
        np.tile(np.float32([1, 0, 0, 0]), (points, 1)),
        triangles.astype("u4"),
    )
    return Figure("ball", Skeleton(("ball",), np.array([-1]), np.zeros((1, 3))), (mesh,))


def test_a_tenth_of_the_triangles_keeps_the_shape_and_the_colours():
    mesh = lighter(ball(), 400).meshes[0]
    corners = mesh.positions[mesh.triangles]
    assert 390 <= len(corners) <= 400
    assert np.linalg.det(corners).sum() / 6 == pytest.approx(4 / 3 * np.pi, rel=0.06)
    assert np.all(np.linalg.det(corners) > -1e-3)
    assert np.all((mesh.colours[:, 0] == 255) == (mesh.positions[:, 1] > 0))


@pytest.mark.parametrize("triangles", [1, 40, 300])
def test_any_budget_is_met_with_a_valid_figure_and_always_the_same_one(triangles):
    packed = pack_figure(lighter(doll(), triangles))
    assert unpack_figure(packed).triangle_count <= triangles
    assert packed == pack_figure(lighter(doll(), triangles))


def test_a_figure_that_is_light_enough_is_left_alone():
    figure = doll()
    assert lighter(figure, figure.triangle_count) is figure
