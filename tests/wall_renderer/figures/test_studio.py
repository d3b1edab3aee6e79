import numpy as np
import pytest

from character_data import Pose
from character_data.rotations import Z_AXIS, from_axis_angle
from tests.wall_renderer.puppets import BLUE, RED, card, cards, png, signal, where
from wall_renderer import WallError, figure_picture

SIZE = (160, 160)
WHITE = (255, 255, 255, 255)


def test_each_pose_gets_a_panel_and_the_last_of_512_joints_moves_its_skin():
    figure = signal(joint_count=512)
    raised = {"l_shoulder": from_axis_angle(Z_AXIS, np.pi)}
    poses = [Pose(figure.skeleton.rotations(posed)) for posed in ({}, raised)]
    picture = figure_picture(figure, poses, (320, 160), turn_rad=0)

    hanging, up = picture.crop((0, 0, 160, 160)), picture.crop((160, 0, 320, 160))
    post_top = where(hanging, BLUE)[:, 1].min()
    assert where(hanging, RED)[:, 1].min() > post_top
    assert 0 < where(up, RED)[:, 1].min() < post_top
    # A figure faces us, so its left arm is on our right.
    assert where(hanging, RED)[:, 0].min() > where(hanging, BLUE)[:, 0].max()


def test_a_texture_is_the_right_way_up():
    flag = cards(card(-1, 1, 0, 2, WHITE, texture=png([[RED], [BLUE]])))
    picture = figure_picture(flag, size=SIZE)
    assert where(picture, RED)[:, 1].mean() + 30 < where(picture, BLUE)[:, 1].mean()


def test_what_is_behind_glass_and_holes_shows_through():
    back = card(-1, 1, 0, 2, BLUE, z=-0.1)
    glass = card(-1, 0, 0, 2, (255, 0, 0, 128))
    holed = card(0, 1, 0, 2, WHITE, texture=png([[RED], [(0, 0, 0, 0)]]))
    picture = figure_picture(cards(glass, holed, back), size=SIZE, turn_rad=0)
    red, _, blue, *_ = picture.getpixel((50, 80))
    assert red > 90 and blue > 90
    assert [110, 50] in where(picture, RED).tolist()
    assert [110, 110] in where(picture, BLUE).tolist()


def test_only_a_two_sided_surface_shows_its_back():
    both = cards(card(-1, 0, 0, 2, RED, two_sided=True), card(0, 1, 0, 2, BLUE))
    picture = figure_picture(both, size=SIZE, turn_rad=np.pi)
    assert len(where(picture, RED)) > 2000
    assert len(where(picture, BLUE)) == 0


def test_a_close_up_fills_the_picture_with_one_joint_and_a_vehicle_shares_the_floor():
    whole = figure_picture(cards(card(1, 2, 0, 1, RED)), size=SIZE, vehicle=signal())
    close = figure_picture(signal(), size=SIZE, close_up="l_shoulder")
    assert len(where(whole, BLUE)) > 500
    assert len(where(close, RED)) > 2500


def test_bad_input_is_refused_by_name():
    with pytest.raises(ValueError, match="no joint called 'tail'"):
        figure_picture(signal(), close_up="tail")
    with pytest.raises(ValueError, match="texture of 'cards'"):
        figure_picture(cards(card(0, 1, 0, 1, WHITE, texture=b"\x89PNG no picture")))
    with pytest.raises(WallError, match="not 100000x10"):
        figure_picture(signal(), size=(100_000, 10))
