import math

import numpy as np
import pytest
from scipy.ndimage import distance_transform_edt, gaussian_filter

from park_world import Loop
from park_world.curves import eased, resampled, spline
from park_world.fields import blurred, distances, resized


def test_a_loop_through_points_on_a_circle_is_that_circle():
    angles = np.linspace(0, math.tau, 24, endpoint=False)
    circle = Loop(np.column_stack([50 * np.sin(angles), 50 * np.cos(angles)]))
    quarter_m = math.tau * 50 / 4
    assert circle.length_m == pytest.approx(4 * quarter_m, abs=0.1)
    assert circle.point(quarter_m) == pytest.approx((50, 0), abs=0.05)
    assert circle.point(-quarter_m) == pytest.approx((-50, 0), abs=0.05)
    assert circle.heading(0) == pytest.approx(math.pi / 2, abs=0.01)
    assert circle.nearest(53, 0) == pytest.approx(quarter_m, abs=0.1)
    # Heading +X with Y up, the left hand points along -Z.
    assert circle.beside(0, 3) == pytest.approx((0, 47), abs=0.05)
    assert circle.survey(0, 47)[1] == pytest.approx(3, abs=0.05)


def test_an_open_spline_passes_through_every_point():
    points = [(0, 0), (10, 5), (12, 40), (-30, 45)]
    curve = spline(points)
    assert all(np.linalg.norm(curve - point, axis=1).min() < 1e-9 for point in points)


def test_easing_rounds_a_corner_and_leaves_the_ends():
    line = eased(resampled(np.array([(0.0, 100.0), (0.0, 0.0), (100.0, 0.0)]), 2.0), 20.0)
    assert line[[0, -1]] == pytest.approx(np.array([(0, 100), (100, 0)]), abs=1e-6)
    # An arc between two lines at right angles passes r (sqrt 2 - 1) from their corner.
    assert np.linalg.norm(line, axis=1).min() >= 20 * (math.sqrt(2) - 1)


def test_distances_and_blurs_agree_with_scipy():
    values = np.random.default_rng(0).random((40, 40))
    marked = values > 0.99
    expected = np.minimum(distance_transform_edt(~marked), 6)
    assert distances(marked, 6) == pytest.approx(expected, abs=1e-5)
    assert blurred(values, 2.0) == pytest.approx(
        gaussian_filter(values, 2, mode="nearest", radius=5)
    )


def test_a_resized_plane_is_the_same_plane():
    x, z = np.meshgrid(*[np.linspace(0, 1, 5)] * 2)
    fine_x, fine_z = np.meshgrid(*[np.linspace(0, 1, 14)] * 2)
    assert resized(3 * x - z, 13) == pytest.approx(3 * fine_x - fine_z)
