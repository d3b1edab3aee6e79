"""Figures that are not built like the cast still show."""

from dataclasses import replace

import numpy as np
import pytest

from avatars_hanim import cast_figure
from character_data import Figure, standard_skeleton
from character_data.formats import load_figure
from park_world import default_park
from tests.wall_renderer.puppets import RED, card, cards
from wall_renderer.drawing.camera import Pane
from wall_renderer.viewing.cameras import ShoulderCamera
from wall_renderer.viewing.outfits import Stance, embody, fit_out

PARK = default_park()
START = np.array(PARK.start.position)


def skin(outfit, **posed):
    """Every vertex of the figure, standing or riding at the start."""
    body = embody(outfit, Stance(START, PARK.start.heading_rad, posed), PARK).models[0]
    return np.concatenate([mesh.posed(body.matrices) for mesh in body.model.figure.meshes])


@pytest.mark.parametrize("scale", [0.01, 1, 2.5, 100])
def test_a_rider_of_any_size_fits_the_pane_and_fills_a_good_part_of_it(scale):
    guide = cast_figure("guide")
    resized = Figure(
        "resized",
        replace(guide.skeleton, centres=guide.skeleton.centres * scale),
        tuple(mesh.transformed(np.diag([scale, scale, scale, 1.0])) for mesh in guide.meshes),
    )
    pane = Pane(ShoulderCamera(PARK).follow(START, PARK.start.heading_rad, 1.0), 0, 0, 1280, 720)
    assert np.ptp(pane.pixels(skin(fit_out(resized, "bike")))[:, 1]) > 120


def test_a_figure_whose_origin_is_at_its_middle_stands_on_the_ground():
    heights_m = skin(fit_out(cards(card(-0.3, 0.3, -0.9, 0.9, RED))))[:, 1] - START[1]
    assert (heights_m.min(), heights_m.max()) == pytest.approx((0, 1.8), abs=1e-3)


def test_a_bare_skeleton_is_a_stick_figure_that_can_be_posed():
    outfit = fit_out(Figure("bones", standard_skeleton(1), ()))
    raised = skin(outfit, l_shoulder=(0, 0, 1, 0))
    assert np.ptp(skin(outfit)[:, 1]) > 1.5
    assert raised[:, 1].max() > skin(outfit)[:, 1].max() + 0.1


def test_only_the_sample_files_without_a_body_are_given_bones(shared_data):
    for name, given in (("DiamondManLOA1.x3d", True), ("JoeKick.x3d", False)):
        figure = load_figure(shared_data / "hanim" / name)
        assert (fit_out(figure).model.figure.triangle_count > figure.triangle_count) == given
