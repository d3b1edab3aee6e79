"""Picking boxes and turning joints, with no hub and no window."""

import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from handheld_app.posing.camera import Orbit, Viewport
from handheld_app.posing.fingers.picking import handles, pick
from handheld_app.posing.fingers.turning import Swing

VIEWPORT = Viewport((400, 400), (800, 800))
FRONT = Orbit(0.0, 0.0)
views = st.builds(Orbit, st.floats(-math.pi, math.pi), st.floats(-0.5, 1.3), st.floats(1, 2))


class Finger:
    def __init__(self, puppet, orbit, joint):
        self.puppet, self.joint = puppet, joint
        self.camera, self.posture = puppet.camera(orbit, VIEWPORT), puppet.posture("simple", {})
        self.index = self.posture.skeleton.index[joint]
        self.pivot = self.camera.project(self.posture.pivot(self.index))[:2]
        box = self.posture.boxes.names.index(joint)
        self.start = next(handles(self.posture, self.camera, box), None)
        if self.start:
            self.touched = pick(self.posture, self.camera, self.start)
            self.swing = Swing(self.posture, self.camera, self.touched, self.start)

    def move(self, pixel):
        """Gives the step that the joint took."""
        before = Rotation.from_quat(self.posture.rotations[self.index])
        after = self.swing.follow(self.posture, self.camera, tuple(pixel))
        self.posture = self.puppet.posture("simple", {self.joint: after})
        return before.inv() * Rotation.from_quat(after)

    def touched_point(self):
        return self.posture.carried(self.index, self.touched.at_rest)

    def lever_px(self):
        lever_m = np.linalg.norm(self.touched_point() - self.posture.pivot(self.index))
        return lever_m * self.camera.pixels_per_m


@given(views, st.sampled_from(["l_shoulder", "r_elbow", "l_hip", "skullbase"]), st.floats(-3, 3))
def test_the_box_stays_under_the_finger_from_any_viewing_angle(puppet, orbit, joint, bearing):
    finger = Finger(puppet, orbit, joint)
    assume(finger.start and finger.lever_px() > 45)
    assert finger.move(finger.start).magnitude() < 1e-6

    end = finger.pivot + 0.7 * finger.lever_px() * np.array([math.cos(bearing), math.sin(bearing)])
    for pixel in np.linspace(finger.start, end, 8):
        finger.move(pixel)

    assert math.dist(finger.camera.project(finger.touched_point())[:2], end) < 8


@pytest.mark.parametrize("orbit", [FRONT, Orbit(1.5, 0.3), Orbit(3.0, 1.2)])
def test_a_limb_never_jumps_when_dragged_through_its_joint_and_round_it(puppet, orbit):
    finger = Finger(puppet, orbit, "l_shoulder")
    away = np.subtract(finger.start, finger.pivot)
    far = complex(*away) * -1.5 * finger.lever_px() / np.linalg.norm(away)
    path = [*np.linspace(complex(*away), far, 250), *far * np.exp(1j * np.linspace(0, 6.3, 200))]

    steps = [finger.move(finger.pivot + np.array([at.real, at.imag])).magnitude() for at in path]

    assert max(steps) < math.radians(3)
    assert sum(steps) > 3 * math.pi * 0.9


def test_a_finger_beyond_the_limbs_reach_is_pointed_at(puppet):
    finger = Finger(puppet, FRONT, "l_shoulder")
    finger.move(finger.pivot + np.array([300, 300]))
    right, up = finger.camera.project(finger.touched_point())[:2] - finger.pivot
    assert math.degrees(math.atan2(up, right)) == pytest.approx(45, abs=1)


def test_the_box_in_front_is_the_one_picked(puppet):
    posture = puppet.posture("simple", {})
    elbow = posture.corners[posture.boxes.names.index("l_elbow")].mean(axis=0)

    def picked_from(yaw_rad):
        camera = puppet.camera(Orbit(yaw_rad, 0.0), VIEWPORT)
        return posture.boxes.names[pick(posture, camera, camera.project(elbow)[:2]).box]

    assert picked_from(math.pi / 2) == "l_elbow"
    assert picked_from(-math.pi / 2) != "l_elbow"


def test_a_near_miss_picks_and_the_open_sky_does_not(puppet):
    camera, posture = puppet.camera(FRONT, VIEWPORT), puppet.posture("simple", {})
    head = posture.boxes.names.index("skullbase")
    corners = camera.project(posture.corners[head])
    x, top = corners[:, 0].mean(), corners[:, 1].max()

    assert pick(posture, camera, (x, top + 18)).box == head
    assert pick(posture, camera, (x, top + 40)) is None


def test_a_joint_that_is_inside_other_boxes_can_still_be_picked(puppet):
    posture = puppet.posture("full", {})
    camera = puppet.camera(Orbit(zoom=4), VIEWPORT)
    assert len(posture.boxes.buried)
    for box, bead in zip(posture.boxes.buried, posture.beads, strict=True):
        assert pick(posture, camera, camera.project(bead)[:2]).box == box


def test_zooming_keeps_what_is_under_the_fingers_there(puppet):
    camera = puppet.camera(FRONT, VIEWPORT)
    hand = np.array([0.25, 0.9, camera.subject_centre[2]])
    pixel = tuple(camera.project(hand)[:2])

    closer = puppet.camera(camera.zoomed(4.0, pixel, pixel), VIEWPORT)

    assert closer.pixels_per_m == pytest.approx(4 * camera.pixels_per_m)
    assert closer.project(hand)[:2] == pytest.approx(pixel)
    assert closer.zoomed(0.25, (0, 0), (0, 0)).pan_m == (0, 0, 0)
