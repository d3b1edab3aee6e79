"""The two renderers of `greenway bench wall` really draw the same crowd."""

import numpy as np
import pytest
from scipy import ndimage

from character_data import standard_skeleton
from greenway.bench import wall
from greenway.bench.wall_crowd import PANE, crowd

FRAME = 20


@pytest.fixture(scope="module")
def pictures():
    return wall.crowd_pictures(FRAME)


@pytest.mark.long
def test_both_renderers_show_200_whole_figures_in_the_same_poses(pictures):
    people = crowd()
    assert set(people.figure.skeleton.names) == {*standard_skeleton(2).names, "temporomandibular"}
    assert (people.figure.triangle_count, len(people.positions)) == (3000, 200)
    x, y = PANE.pixels(np.add(people.positions, (0, 1.2, 0))).astype(int).T
    assert set(pictures) == {"ours", "cpu", "hardware"}
    for picture in pictures.values():
        assert picture.shape == (720, 1280, 3)
        covered = (picture != picture[0, 0]).any(axis=-1)
        assert ndimage.binary_dilation(covered)[y, x].all()
        assert not covered[[0, -1]].any() and not covered[:, [0, -1]].any()
        # One frame of the clip, or one wrong level of the mesh, costs more than this.
        assert wall.overlap(picture, pictures["ours"]) > 0.995
        assert np.abs(picture.astype(int) - pictures["ours"])[covered].mean() < 15


@pytest.mark.long
def test_without_panda3d_the_peer_has_no_figures_and_the_log_says_why(monkeypatch, caplog):
    monkeypatch.setattr(wall, "find_spec", lambda name: None)
    figures = wall.measure_crowd(seconds=0)
    assert figures["fps"] > 0 and figures["python_ms"] > 0
    assert figures["peer_fps"] is None and figures["peer_mode"] is None
    assert "greenway[bench]" in caplog.text
