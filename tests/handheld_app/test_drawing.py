"""The colours of boxes and the places of labels."""

from dataclasses import replace

import numpy as np

from character_data import Figure, Material, Mesh, Skeleton, standard_skeleton
from handheld_app.drawing.labels import free_place
from handheld_app.drawing.portrait import draw_portrait
from handheld_app.posing.puppet import Puppet
from handheld_app.posing.tints import vertex_colours

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def two_sided_sign():
    """Red seen from +Z, and blue from behind."""
    front = np.array([(0, 0, 0.1), (1, 0, 0.1), (0, 1, 0.1)])
    return Mesh(
        np.concatenate([front, front * (1, 1, -1)]).astype(np.float32),
        np.repeat([(0, 0, 1), (0, 0, -1)], 3, axis=0).astype(np.float32),
        np.repeat([RED, BLUE], 3, axis=0).astype(np.uint8),
        np.zeros((6, 4), np.uint16),
        np.tile(np.float32([1, 0, 0, 0]), (6, 1)),
        np.uint32([(0, 1, 2), (3, 5, 4)]),
    )


def test_each_side_of_a_box_takes_the_colour_seen_from_that_side():
    skeleton = Skeleton(("post",), np.array([-1]), np.zeros((1, 3)))
    puppet = Puppet(Figure("sign", skeleton, (two_sided_sign(),)), lambda _: None)
    *_, back, front = puppet.posture("simple", {}).boxes.tints[0].tolist()
    assert (front, back) == ([1, 0, 0], [0, 0, 1])


def test_a_textures_lower_left_is_at_zero_zero():
    mesh = replace(
        two_sided_sign(),
        colours=np.full((6, 4), 255, np.uint8),
        uvs=np.float32([(0, 0)] * 3 + [(1, 1)] * 3),
        material=Material(b"a picture"),
    )
    top_row_first = np.uint8([[(0, 0, 0), BLUE[:3]], [RED[:3], (0, 0, 0)]])
    colours = vertex_colours(mesh, lambda _: top_row_first)
    assert colours[[0, 3]].tolist() == [[1, 0, 0], [0, 0, 1]]


def test_a_bare_skeleton_has_its_boxes_for_a_portrait():
    quads = draw_portrait(Puppet(Figure("bones", standard_skeleton(2), ()), lambda _: None), 200)
    assert np.isfinite(quads).all()
    assert np.all((quads[..., :2] > 0) & (quads[..., :2] < 200), axis=(1, 2)).sum() > 20


def test_a_name_goes_beside_the_figure_and_stays_on_the_screen():
    figure = np.array([(20.0, 0.0, 120.0, 400.0)])
    screen = np.array([0.0, 0.0, 400.0, 400.0])
    left, bottom, _, top = free_place(np.array([40.0, 200.0]), (90, 30), figure, screen, 1.0)
    assert 120 < left < 145 and bottom < 200 < top
