import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from wall_renderer.buildings.motion import Motion
from wall_renderer.scenery.exhibit import Movement, copies_at


@pytest.mark.parametrize("time_s", [0.0, 7.3, 1.8e9])
def test_a_copy_spins_and_orbits_as_scipy_turns_it(time_s):
    movement = Movement((0, 0, 2), 0.75, (5, 1, 0), (1, 2, 2), -0.25)
    site, stand = Rotation.from_euler("y", 0.8), copies_at((100, 3, -40), 0.8)
    rest, origin = Rotation.from_euler("xy", (0.3, 1.1)), np.array([104.0, 5.0, -31.0])
    middle = np.array([[3.0, 4.0, 2.0]])
    motion = Motion([movement], stand, np.array([[(*origin, 1.0), rest.as_quat()]]), middle)

    (position,), (centre,), (rotation,) = motion.at(time_s)

    orbit = Rotation.from_rotvec(site.apply((1, 2, 2)) / 3 * (-0.25 * time_s % (2 * np.pi)))
    hub = site.apply((5, 1, 0)) + np.array([100, 3, -40])
    turned = orbit * rest * Rotation.from_euler("z", 0.75 * time_s % (2 * np.pi))
    assert position == pytest.approx(hub + orbit.apply(origin - hub), abs=1e-4)
    assert (Rotation.from_quat(rotation) * turned.inv()).magnitude() < 1e-5
    assert np.linalg.norm(position + turned.apply(middle[0]) - centre) <= motion.slack_m[0] + 1e-4


def test_a_copy_bobs_as_far_and_as_often_as_it_is_told():
    here = copies_at((2, 10, 3))
    motion = Motion([Movement(bob_m=0.5, bob_s=4.0)], here, here, np.zeros((1, 3)))
    heights_m = np.array([motion.at(time_s)[0][0, 1] for time_s in np.arange(0, 8, 0.05)])
    assert (heights_m.min(), heights_m.max()) == pytest.approx((9.5, 10.5), abs=0.01)
    assert heights_m[:80] == pytest.approx(heights_m[80:])
