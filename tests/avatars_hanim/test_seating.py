from functools import cache

import numpy as np
import pytest

from avatars_hanim import cast_figure, cast_names, seat, vehicle_names
from character_data.formats import load_figure
from character_data.rotations import angle_between
from tests.avatars_hanim.figures import bare_skeleton, matrix, moved_by, site_position, skin, where

CRANK_RAD, STEER_RAD = np.meshgrid(np.linspace(0, 2 * np.pi, 17), [0.0, -1.0, 1.0])
ENDS = {
    "grip": "radiocarpal",
    "hand": "radiocarpal",
    "pedal": "talocrural",
    "footrest": "talocrural",
}
STRANGERS = {
    "loa 1": bare_skeleton(1),
    "loa 4": bare_skeleton(4),
    "toddler": bare_skeleton(2, scale=0.5),
    "giant": bare_skeleton(3, scale=1.4),
    "no spine": bare_skeleton(1, without=("vl5",)),
    "one arm": bare_skeleton(1, without=("r_shoulder", "r_elbow", "r_radiocarpal")),
    "arms on the skull": bare_skeleton(
        1, hang={"l_shoulder": "skullbase", "r_shoulder": "skullbase"}
    ),
    "spine on the pelvis": bare_skeleton(2, hang={"vl5": "sacroiliac"}),
}
every_vehicle = pytest.mark.parametrize("vehicle", vehicle_names())
seated = cache(seat)


def worst_slip_m(figure, vehicle):
    """How far any hold wanders, as its hand or foot sees it, over all pedalling and steering."""
    seating = seated(figure, vehicle)
    rider, machine = seating.poses(CRANK_RAD, 3 * CRANK_RAD, STEER_RAD)
    slips = []
    for site in seating.vehicle.sites:
        joint = site.name[:2] + ENDS[site.name[2:]]
        if joint in figure.skeleton.index:
            offset = site_position(seating.vehicle, machine, site.name) - where(
                figure, rider, joint
            )
            seen = np.einsum("...rc,...r->...c", matrix(figure, rider, joint)[..., :3, :3], offset)
            slips.append(np.linalg.norm(seen - seen[0, 0], axis=-1).max())
    return max(slips)


@every_vehicle
@pytest.mark.parametrize("name", cast_names())
def test_the_cast_keep_their_hands_and_feet_on(name, vehicle):
    assert worst_slip_m(cast_figure(name), vehicle) < 0.001


@every_vehicle
@pytest.mark.parametrize("name", STRANGERS)
def test_so_do_figures_of_any_size_and_hierarchy(name, vehicle):
    assert worst_slip_m(STRANGERS[name], vehicle) < 0.001


@pytest.mark.parametrize("file", ["JinLOA1.x3d", "JinLOA4.x3d", "JoeKick.x3d", "nancy_h-anim.wrl"])
def test_so_do_real_files(shared_data, file):
    figure = load_figure(shared_data / "hanim" / file)

    assert max(worst_slip_m(figure, vehicle) for vehicle in vehicle_names()) < 0.001


@pytest.mark.parametrize("name", ["guide", "child", "chef"])
@pytest.mark.parametrize("crank_rad", [0.0, 1.5, 4.0])
def test_soles_rest_on_the_pedals_and_fingers_close_round_the_grips(name, crank_rad):
    figure = cast_figure(name)
    seating = seated(figure, "bike")
    rider, bike = seating.poses(crank_rad, 0.0, 0.2)

    shoe = skin(figure, rider)[moved_by(figure, "r_talocrural", "r_metatarsophalangeal_2") > 0.99]
    pedal_up = matrix(seating.vehicle, bike, "r_pedal")[:3, 1]
    heights = (shoe - site_position(seating.vehicle, bike, "r_pedal")) @ pedal_up
    assert heights.min() == pytest.approx(0.0, abs=0.003)
    grip = site_position(seating.vehicle, bike, "l_grip")
    for joint in (
        "metacarpophalangeal",
        "carpal_proximal_interphalangeal",
        "carpal_distal_interphalangeal",
    ):
        assert 0.012 < np.linalg.norm(where(figure, rider, f"l_{joint}_3") - grip) < 0.04


@every_vehicle
@pytest.mark.parametrize("name", ["rider", "child", "artist"])
def test_riding_stays_within_human_range(name, vehicle):
    figure = cast_figure(name)
    rider, _ = seated(figure, vehicle).poses(CRANK_RAD[0], 0.0)

    beyond = angle_between(rider.rotations, figure.skeleton.limits.clamp(rider.rotations))

    worst = dict(zip(figure.skeleton.names, np.degrees(beyond.max(axis=0)), strict=True))
    # An elbow bends square to its slightly splayed arm, while its limits are square to the body.
    slack = {"l_elbow": 30, "r_elbow": 30}
    assert {joint: angle for joint, angle in worst.items() if angle > slack.get(joint, 10)} == {}


@every_vehicle
def test_a_vehicle_stands_on_the_ground_and_is_cheap_to_draw(vehicle):
    seating = seated(cast_figure("rider"), vehicle)
    _, machine = seating.poses(1.0, 2.0)

    assert skin(seating.vehicle, machine)[:, 1].min() == pytest.approx(0.0, abs=0.004)
    assert seating.vehicle.triangle_count < 4_000


def test_the_bike_rolls_forward_and_steers_left_about_the_middle_of_its_wheels():
    seating = seated(cast_figure("rider"), "bike")
    bike = seating.vehicle
    _, rolled = seating.poses(0.1, 0.1)
    _, steered = seating.poses(0.0, 0.0, 0.3)

    front, rear = where(bike, rolled, "front_wheel"), where(bike, rolled, "rear_wheel")
    assert (front + rear) / 2 == pytest.approx([0.0, seating.wheel_radius_m, 0.0])
    for joint in ("front_wheel", "rear_wheel", "crank"):
        assert (matrix(bike, rolled, joint)[:3, :3] @ (0, 1, 0))[2] > 0
    assert (matrix(bike, steered, "front_wheel")[:3, :3] @ (0, 0, 1))[0] > 0.2


def test_a_child_gets_a_smaller_bike():
    child, adult = (seated(cast_figure(name), "bike") for name in ("child", "waiter"))

    assert child.wheel_radius_m < 0.75 * adult.wheel_radius_m


def test_a_batch_gives_the_same_poses_as_single_calls():
    seating = seated(cast_figure("guide"), "bike")

    batches = seating.poses([0.5, 2.0], [1.0, 7.0], 0.1)

    for batch, single in zip(batches, seating.poses(2.0, 7.0, 0.1), strict=True):
        assert batch.rotations[1] == pytest.approx(single.rotations)
        assert batch.root_offset[1] == pytest.approx(single.root_offset)


@every_vehicle
def test_a_wheelchair_user_keeps_her_chair_on_the_ground_and_cranks_by_hand(vehicle):
    figure = cast_figure("artist")
    seating = seated(figure, vehicle)
    rider, _ = seating.poses(1.0, 1.0, 0.2)

    assert seating.vehicle.name == "handcycle"
    assert skin(figure, rider)[:, 1].min() == pytest.approx(0.0, abs=0.004)


@every_vehicle
def test_a_figure_with_only_a_root_still_gets_a_seat(vehicle):
    rider, _ = seat(bare_skeleton(0), vehicle).poses(1.0, 1.0)

    assert np.isfinite(rider.rotations).all()
    assert np.isfinite(rider.root_offset).all()


def test_a_mistyped_vehicle_gets_a_suggestion():
    with pytest.raises(ValueError, match='Did you mean "unicycle"'):
        seat(cast_figure("guide"), "unicylce")
