"""What fingers and buttons do to a pose, against the real hub on a simulated clock."""

import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from avatars_hanim import cast_figure
from character_data import Figure, Pose, skin_matrices, standard_skeleton
from handheld_app.posing.camera import Orbit
from handheld_app.posing.fingers.hints import Hints
from handheld_app.posing.puppet import Puppet
from network_layer import CHARACTER, Motion
from tests.handheld_app.poser import SKY, Poser
from tests.network_layer.simulation import SimulatedVenue


def poser_of(puppet):
    venue = SimulatedVenue()
    figure = venue.result(venue.station("Maker").create(CHARACTER, "Guide", Motion(), kept=True))
    return Poser(venue, figure, puppet, "Tablet")


@pytest.fixture
def poser(puppet):
    return poser_of(puppet)


def test_a_posture_has_the_matrices_that_the_wall_uses():
    skeleton = standard_skeleton(4)
    puppet = Puppet(Figure("bones", skeleton, ()), lambda _: None)
    turns, pelvis = Rotation.random(len(skeleton), rng=1).as_quat(), (0.1, -0.2, 0.3)
    posture = puppet.posture("simple", dict(zip(skeleton.names, turns, strict=True)), pelvis)
    walls = skin_matrices(skeleton, Pose(turns, puppet.standing.root_offset + pelvis))
    assert np.allclose(posture.matrices, walls)


@pytest.mark.parametrize(
    ("orbit", "joint", "slide"),
    [
        (Orbit(), "l_radiocarpal", (70, 150)),
        (Orbit(math.pi, 0.5), "l_radiocarpal", (-70, 130)),
        (Orbit(-math.pi / 2, 0.0), "r_talocrural", (60, 90)),
    ],
)
def test_a_hand_or_a_foot_goes_with_the_finger(poser, orbit, joint, slide):
    poser.studio.looking.orbit = orbit
    before = poser.pixel(joint)
    poser.drag(joint, slide)
    assert poser.pixel(joint) - before == pytest.approx(slide, abs=2)


@pytest.mark.parametrize("yaw_rad", [0.0, 0.8, math.pi / 2, math.pi])
def test_a_forearm_follows_the_finger_within_its_limits_from_any_side(poser, yaw_rad):
    poser.studio.looking.orbit = Orbit(yaw_rad, 0.1)
    elbow, start = poser.pixel("l_elbow"), poser.on("l_elbow")
    way = np.array([1.0 if yaw_rad < 0.5 else -1.0, 0.0])
    poser.studio.down(1, start)
    poser.slide(1, start, elbow + 150 * way - start, steps=30)

    right, up = poser.pixel("l_radiocarpal") - poser.pixel("l_elbow")
    assert right * way[0] > 3 * abs(up)
    assert poser.pixel("l_elbow") == pytest.approx(elbow, abs=15)  # it may make way


def test_pulling_the_hips_down_is_a_crouch_with_the_feet_in_place(poser):
    before = {joint: poser.place(joint) for joint in ("l_talocrural", "r_talocrural", "skullbase")}
    poser.drag("humanoid_root", (0, -70))
    assert before.pop("skullbase")[1] - poser.place("skullbase")[1] > 0.15
    for joint, place in before.items():
        assert poser.place(joint) == pytest.approx(place, abs=0.002)


def test_a_pinned_hand_stays_while_the_chest_turns_and_goes_along_once_unpinned(poser):
    poser.drag("l_radiocarpal", (50, 110))
    poser.press("l_radiocarpal", "pin")
    hand, head = poser.place("l_radiocarpal"), poser.place("skullbase")
    poser.drag("vt10", (25, 0))
    assert math.dist(poser.place("skullbase"), head) > 0.03
    assert poser.place("l_radiocarpal") == pytest.approx(hand, abs=0.002)

    poser.press("l_radiocarpal", "pin")
    poser.drag("vt10", (-40, 0))
    assert math.dist(poser.place("l_radiocarpal"), hand) > 0.02


@pytest.mark.parametrize("limits", [True, False])
def test_a_knee_bends_forwards_only_with_the_limits_off(poser, limits):
    poser.studio.aids = replace(poser.studio.aids, limits=limits)
    poser.studio.looking.orbit = Orbit(math.pi / 2, 0.0)
    poser.drag("l_knee", (-120, 60))
    assert (poser.place("l_talocrural")[2] - poser.place("l_knee")[2] > 0.2) != limits


@pytest.mark.parametrize("collisions", [True, False])
def test_a_hand_enters_the_body_only_with_collisions_off(poser, collisions):
    poser.studio.aids = replace(poser.studio.aids, collisions=collisions)
    poser.studio.looking.orbit = Orbit(0.0, 0.0)
    poser.drag("l_radiocarpal", poser.pixel("vl1") - poser.pixel("l_radiocarpal"))
    assert (math.dist(poser.place("l_radiocarpal"), poser.place("vl1")) > 0.13) == collisions


@pytest.mark.parametrize("pitch_rad", [0.0, 1.3])
def test_the_ring_turns_the_head_about_the_neck_from_the_side_and_from_above(poser, pitch_rad):
    poser.studio.looking.orbit = Orbit(0.0, pitch_rad)
    poser.studio.selected = "skullbase"
    ring, before = poser.studio.scene().ring, poser.studio.posture().rotations
    path = ring.points(np.linspace(0, 0.5, 8))[:, :2] + ring.knob() - ring.points()[0, :2]
    if ring.face_on:
        path = [ring.knob(turn_rad) for turn_rad in np.linspace(0, 0.5, 8)]
    poser.studio.down(1, ring.knob())
    for pixel in path:
        poser.studio.move(1, tuple(pixel))

    ((joint, after),) = poser.control.posed().items()
    start = Rotation.from_quat(before[poser.studio.posture().skeleton.index[joint]])
    turn = (start.inv() * Rotation.from_quat(after)).as_rotvec()
    assert (joint, turn) == ("skullbase", pytest.approx((0, 0.5, 0), abs=0.06))


def test_a_pinch_on_the_trunk_opens_its_joints_and_poses_nothing(poser):
    studio, (x, y) = poser.studio, poser.pixel("vt10").tolist()
    assert "vl3" not in studio.posture().boxes.names
    studio.down(1, (x - 20, y))
    studio.move(1, (x - 23, y))
    studio.down(2, (x + 20, y))
    poser.slide(1, (x - 23, y), (-30, 0))
    poser.slide(2, (x + 20, y), (30, 0))
    poser.wait()

    names = studio.posture().boxes.names
    assert {"vl3", "vt1", "l_sternoclavicular"} <= set(names) and "l_carpometacarpal_1" not in names
    assert not poser.control.posed() and not poser.control.can_undo
    assert studio.looking.orbit.yaw_rad == pytest.approx(Orbit().yaw_rad)


def test_two_fingers_that_go_the_same_way_orbit(poser):
    fingers = {1: SKY, 2: (SKY[0], SKY[1] - 200)}
    for finger, pixel in fingers.items():
        poser.studio.down(finger, pixel)
    for right in range(5, 176, 5):
        for finger, (x, y) in fingers.items():
            poser.studio.move(finger, (x + right, y))
    orbit = poser.studio.looking.orbit
    assert (orbit.yaw_rad - Orbit().yaw_rad, orbit.zoom) == pytest.approx((-1.57, 1), abs=0.02)


def test_nobody_is_tipped_out_of_a_wheelchair():
    poser = poser_of(Puppet(cast_figure("artist"), lambda _: None))
    poser.drag("l_radiocarpal", (80, 120))
    poser.drag("humanoid_root", (5, -40))
    assert "l_shoulder" in poser.control.posed() and "humanoid_root" not in poser.control.posed()


@pytest.mark.parametrize("loa", [0, 1])
def test_every_box_and_button_of_a_small_skeleton_works(loa):
    poser = poser_of(Puppet(Figure("bones", standard_skeleton(loa), ()), lambda _: None))
    for joint in filter(poser.on, poser.studio.posture().boxes.names):
        poser.drag(joint, (15, 15))
        for offer in poser.tools.offers(False):
            offer.act()
        poser.studio.looking.glide_to(Orbit())
    poser.tools.flip()
    assert poser.control.can_undo
    poser.tools.reset_all()
    poser.wait()
    assert poser.control.shown() == ({}, (0, 0, 0))


def test_a_ghost_finger_lowers_a_hand_that_is_up_already(poser):
    poser.control.apply({"l_shoulder": Rotation.from_euler("z", 140, degrees=True).as_quat()})
    poser.wait()
    hints = Hints(lambda: poser.venue.now)
    hints.ghosts(poser.studio, poser.studio.scene())
    poser.venue.advance(2.9)
    (end,) = hints.ghosts(poser.studio, poser.studio.scene())
    assert end.pixel[1] < poser.pixel("l_radiocarpal")[1] - 30


def test_a_ghost_finger_lifts_a_hand_until_a_real_one_has(poser):
    hints = Hints(lambda: poser.venue.now)

    def ghosts_after(seconds):
        poser.venue.advance(seconds)
        return hints.ghosts(poser.studio, poser.studio.scene())

    assert not ghosts_after(0)
    (start,), (end,) = ghosts_after(1.7), ghosts_after(1.2)
    assert math.dist(start.pixel, poser.pixel("l_radiocarpal")) < 40
    assert end.pixel[1] > start.pixel[1] + 50
    poser.drag("l_radiocarpal")
    assert not ghosts_after(0) and not ghosts_after(2)
