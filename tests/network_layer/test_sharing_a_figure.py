"""The pelvis, the short form of a drag, taking a lock away, and what a visitor may do."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from network_layer import CHARACTER, PELVIS, ROOT, Motion, RefusedError, WireError
from network_layer.wire.drags import pack_drag, unpack_drag
from network_layer.world.objects import Edit
from tests.network_layer.simulation import SimulatedVenue

BENT = (0.6, 0.0, 0.0, 0.8)
CROUCH = (0.05, -0.4, -0.1)
LEG = {"l_hip", "l_knee", PELVIS}


@pytest.fixture
def venue(tmp_path):
    return SimulatedVenue(store_path=tmp_path / "park.sqlite")


@pytest.fixture
def staff(venue):
    return venue.station("Staff")


@pytest.fixture
def guide(venue, staff):
    return venue.result(staff.create(CHARACTER, "Guide", Motion(), kept=True))


@given(st.integers(0, 2**32), st.tuples(*[st.floats(-3, 3)] * 3))
def test_a_drag_keeps_rotations_to_a_hundredth_of_a_degree_and_the_pelvis_to_a_tenth_of_a_mm(
    seed, pelvis
):
    turn = Rotation.random(rng=seed)
    edit = Edit(joints={"l_knee": tuple(turn.as_quat())}, pelvis=pelvis)
    packed = pack_drag(edit, LEG)
    back = unpack_drag(packed, LEG)
    assert len(packed) == 13 and back.joints.keys() == {"l_knee"}
    assert (Rotation.from_quat(back.joints["l_knee"]) * turn.inv()).magnitude() < math.radians(0.01)
    assert back.pelvis == pytest.approx(pelvis, abs=1e-4)


@given(st.integers(0, 15), st.binary(max_size=20))
def test_any_bytes_give_a_valid_drag_or_are_refused(mask, values):
    try:
        edit = unpack_drag(bytes([mask]) + values, LEG | {ROOT})
    except WireError:
        return
    assert set(edit.parts) <= LEG
    assert all(math.hypot(*turn) == pytest.approx(1, abs=1e-6) for turn in edit.joints.values())


def test_a_crouch_shows_while_it_is_dragged_and_survives_a_restart(venue, staff, guide):
    wall, hold = venue.station("Wall", "wall"), staff.acquire(guide, LEG)
    hold.pose({"l_knee": BENT}, CROUCH)
    assert staff.pelvis(guide) == CROUCH
    venue.until(lambda: np.allclose(wall.pelvis(guide), CROUCH, atol=1e-4), limit_s=0.25)
    with pytest.raises(RefusedError, match="held by Staff"):
        venue.result(venue.station("Other").change(guide, pelvis=(0, 0, 0)))
    venue.result(hold.release())
    venue.restart_hub()
    assert venue.station("Late", "wall").pelvis(guide) == CROUCH


def test_an_operator_takes_a_whole_lease_away_and_its_pose_stays(venue, staff, guide):
    child = venue.station("Child")
    arm, head = child.acquire(guide, ["l_shoulder", "l_elbow"]), child.acquire(guide, ["skullbase"])
    arm.pose({"l_shoulder": BENT})
    venue.advance(0.5)

    venue.result(staff.seize(guide, ["l_elbow", "r_elbow"]))
    venue.result(staff.acquire(guide, ["l_shoulder"]).granted)

    assert "taken by Staff" in str(arm.failure) and head.held
    assert staff.pose(guide)["l_shoulder"] == pytest.approx(BENT)


def test_a_visitor_poses_only_what_is_set_aside_and_does_nothing_else(venue, staff, guide):
    visitor = venue.station("Visitor", "visitor")
    with pytest.raises(RefusedError):
        venue.result(visitor.acquire(guide, ["l_elbow"]).granted)

    venue.result(staff.change(guide, {"for_visitors": True}))
    venue.result(visitor.acquire(guide, ["l_elbow", PELVIS]).granted)
    venue.result(visitor.change(guide, {"clip": venue.result(visitor.upload(b"a sketch"))}))

    for forbidden in (
        lambda: visitor.acquire(guide, [ROOT]).granted,
        lambda: visitor.change(guide, {"clip": "", "figure": "another"}),
        lambda: visitor.change(guide, motion=Motion((1, 0, 0))),
        lambda: visitor.delete(guide),
        lambda: visitor.hand_over(guide, visitor.id),
        lambda: visitor.seize(guide, ["l_elbow"]),
        lambda: visitor.create(CHARACTER, "Mine", Motion()),
        lambda: visitor.upload(bytes(300_000)),
    ):
        with pytest.raises(RefusedError):
            venue.result(forbidden())
