import numpy as np
import pytest

from wall_renderer.drawing.sunlight import indoor_lighting, outdoor_lighting
from wall_renderer.scenery.exhibit import Air


def test_the_light_on_every_face_changes_gently_all_round_the_clock():
    """Even where it passes from the sun to the moon, and at midnight."""
    normals = np.vstack([np.eye(3), -np.eye(3)])
    lights = [outdoor_lighting(hour) for hour in np.arange(-0.5, 24.5, 0.01)]
    on_faces = [
        np.maximum(normals @ each.to_sun, 0)[:, None] * each.sun + each.sky for each in lights
    ]

    assert np.abs(np.diff(on_faces, axis=0)).max() < 0.03
    assert np.abs(np.diff([each.night for each in lights])).max() < 0.02


@pytest.mark.parametrize(("hour", "night"), [(0, 1), (8, 0), (12, 0), (18, 0), (21, 1), (36, 0)])
def test_lamps_shine_after_dusk(hour, night):
    assert outdoor_lighting(hour).night == night


def test_lamps_always_shine_indoors():
    assert indoor_lighting(Air()).night == 1


def test_the_evening_sun_is_lower_and_redder_than_noons_and_opposite_the_mornings():
    morning, noon, evening = (outdoor_lighting(hour) for hour in (6.5, 12.5, 18.5))

    assert evening.to_sun[1] < 0.5 * noon.to_sun[1]
    assert evening.sun[0] / evening.sun[2] > 2 * noon.sun[0] / noon.sun[2]
    assert morning.to_sun @ evening.to_sun < -0.5
