"""Fingers and leases, against the real hub on a simulated clock."""

import gc
import weakref
from contextlib import closing

import pytest

from character_data import Figure, pack_figure, standard_skeleton
from handheld_app.posing.puppets import Arrival, Puppets
from handheld_app.posing.tablet import Tablet
from network_layer import CHARACTER, Figures, Motion
from park_world import default_park
from tests.handheld_app.poser import Poser
from tests.network_layer.loopback import eventually
from tests.network_layer.simulation import SimulatedVenue, Weather

BENT, TURNED = (0.5, 0.5, 0.5, 0.5), (0.0, 1.0, 0.0, 0.0)


@pytest.fixture
def venue():
    return SimulatedVenue(weather=Weather(delay_s=0.04))


@pytest.fixture
def wall(venue):
    return venue.station("Wall")


@pytest.fixture
def guide(venue, wall):
    start = default_park().start
    motion = Motion(start.position, start.heading_rad)
    return venue.result(wall.create(CHARACTER, "Guide", motion, kept=True))


@pytest.fixture
def first(venue, guide, puppet):
    return Poser(venue, guide, puppet, "First")


@pytest.fixture
def second(venue, guide, puppet):
    return Poser(venue, guide, puppet, "Second")


def test_of_two_who_touch_at_once_the_later_springs_back(venue, wall, guide, first, second):
    first.touch(1, "l_shoulder", (60, 60))
    venue.advance(0.01)
    pixel = second.touch(1, "l_shoulder", (90, 20))
    own = second.studio.scene().pose["l_shoulder"]  # it moved before the hub had its say

    venue.until(lambda: not second.studio.scene().mine)
    assert second.studio.scene().pose["l_shoulder"] == pytest.approx(own, abs=1e-6)
    assert second.notices.current().text == "First has the left upper arm. Try another part!"
    assert second.notices.current().colour == first.station.colour

    second.studio.move(1, (pixel[0] - 30, pixel[1]))
    venue.advance(1.0)
    assert second.studio.scene().pose == wall.pose(guide)
    assert wall.pose(guide)["l_shoulder"] == pytest.approx(
        first.control.posed()["l_shoulder"], abs=1e-6
    )


def test_a_tap_poses_nothing(venue, wall, guide, first):
    first.touch(1, "l_elbow", (0, 0))
    first.studio.up(1)
    venue.advance(0.5)
    assert wall.pose(guide) == wall.get(guide).holders == {}


def test_a_reach_takes_its_whole_chain_or_nothing(venue, wall, guide, first, second):
    first.press("l_elbow", "keep")
    second.touch(1, "l_shoulder", (0, 0))
    first.touch(1, "l_radiocarpal", (60, 90))  # before it hears of that
    assert "l_elbow" in first.control.posed()

    first.wait(1.5)

    assert first.notice == "Second has the left upper arm. Try another part!"
    assert wall.pose(guide) == first.studio.scene().pose == {}
    assert first.control.granted == ["l_elbow"] and not first.control.can_undo


def test_a_hanging_arm_is_taken_only_once_it_has_to_make_way(wall, guide, first):
    end = first.touch(1, "l_talocrural", (0.1, 0))
    assert first.control.taken == ["l_hip", "l_knee", "l_talocrural"]
    first.slide(1, end, (200, 150))
    first.studio.up(1)
    first.wait()
    assert "l_shoulder" in wall.pose(guide)

    first.control.undo()
    first.wait()
    assert wall.pose(guide) == {}


def test_a_kept_limb_is_posed_by_its_keeper_only(venue, wall, guide, first, second):
    first.press("l_elbow", "keep_limb")
    first.drag("l_radiocarpal", (60, 90))
    kept = wall.pose(guide)
    first.wait(5)
    second.drag("l_shoulder")
    assert kept and wall.pose(guide) == kept
    assert second.notice == "First has the left upper arm. Try another part!"

    first.press("l_elbow", "keep_limb")
    assert not wall.get(guide).holders


def test_whoever_loses_a_lock_is_told_by_whom_and_can_undo_what_stayed(wall, guide, first, second):
    end = first.touch(1, "l_shoulder")
    first.wait()
    second.press("l_shoulder", "seize")
    first.wait(0.1)
    assert first.notice == "Second took over the left upper arm."
    stayed = wall.pose(guide)
    first.slide(1, end, (30, 30))
    first.wait()
    assert stayed and wall.pose(guide) == stayed

    first.control.undo()
    first.wait()
    assert wall.pose(guide) == {}


def test_undo_and_redo_leave_what_someone_else_has_changed_since(venue, wall, guide, first):
    first.control.apply({"l_knee": BENT, "r_knee": BENT}, (0.0, -0.25, 0.0))
    first.control.apply({"l_knee": TURNED})
    first.wait()
    wall.change(guide, joints={"r_knee": TURNED})
    first.control.undo()  # twice, and before it hears of that change
    first.control.undo()
    first.wait()
    assert (wall.pose(guide), wall.pelvis(guide)) == ({"r_knee": TURNED}, (0, 0, 0))
    assert first.notice == "Someone else has moved the right shin since, so it stays."

    first.control.redo()
    first.wait()
    assert wall.pose(guide) == {"l_knee": BENT, "r_knee": TURNED}
    assert wall.pelvis(guide) == (0, -0.25, 0)


def test_undo_waits_for_a_joint_that_someone_holds(wall, guide, first, second):
    first.control.apply({"l_knee": BENT})
    first.wait()
    second.press("l_knee", "keep")
    first.control.undo()
    first.wait()
    assert wall.pose(guide) == {"l_knee": BENT}
    assert first.notice == "Second has the left shin, so it stays."

    second.press("l_knee", "keep")
    first.control.undo()
    first.wait()
    assert wall.pose(guide) == {}


def test_a_preview_stays_on_the_tablet(wall, guide, first):
    first.control.preview({"l_knee": BENT})
    first.wait()
    assert (first.studio.scene().pose, wall.pose(guide)) == ({"l_knee": BENT}, {})


def test_reset_all_leaves_what_someone_else_holds(venue, wall, guide, first, second):
    venue.result(wall.change(guide, joints={"l_knee": BENT, "no_such_joint": BENT}))
    second.touch(1, "r_shoulder", (-40, 20))
    venue.advance(0.5)

    first.tools.reset_all()
    venue.advance(0.5)

    assert list(wall.pose(guide)) == list(first.studio.scene().pose) == ["r_shoulder"]
    assert "Second has the right upper arm" in first.notices.current().text


def test_losing_the_network_in_a_drag_frees_the_joint_and_says_so(venue, wall, guide, first):
    first.touch(1, "l_shoulder")
    venue.until(lambda: first.control.granted)

    venue.links[first.station].cut()
    venue.until(lambda: not first.station.online)
    assert not first.studio.scene().mine
    assert first.notices.current().text.startswith("Offline")

    venue.links[first.station].mend()
    venue.until(lambda: first.station.online)
    first.studio.up(1)
    first.touch(1, "l_shoulder")
    venue.until(lambda: first.control.granted == ["l_shoulder"])
    assert first.notices.current().text == ""


def test_a_figure_is_on_its_way_until_it_has_crossed_the_network(venue, guide, first, puppet):
    station = first.station
    figure_hash = venue.result(station.upload(pack_figure(puppet.figure)))
    venue.result(station.change(guide, {"figure": figure_hash}))
    puppets = Puppets(Figures(station), decode=lambda _: None)
    tablet = Tablet(station, default_park(), puppets, lambda: venue.now)

    tablet.open(guide)
    assert (tablet.character.name, tablet.arrival, tablet.studio) == ("Guide", Arrival(), None)

    eventually(lambda: venue.advance(0.05) or tablet.step() or tablet.studio)
    assert tablet.studio.puppet.figure.skeleton.names == puppet.figure.skeleton.names
    puppets.close()


def test_seventy_different_figures_all_arrive_and_are_forgotten_when_they_leave(venue):
    station = venue.station("tablet")
    for number in range(70):
        packed = pack_figure(Figure(f"number {number}", standard_skeleton(0), ()))
        properties = {"figure": venue.result(station.upload(packed))}
        venue.result(station.create(CHARACTER, str(number), Motion(), properties))
    with closing(Puppets(Figures(station), decode=lambda _: None)) as puppets:
        tablet = Tablet(station, default_park(), puppets, lambda: venue.now)

        def arrived():
            venue.advance(0.05)
            tablet.step()
            return sum(bool(entry.arrival.puppet) for entry in tablet.entries())

        eventually(lambda: arrived() == 70)
        first = weakref.ref(tablet.entries()[0].arrival.puppet)
        venue.result(station.delete(tablet.entries()[0].id))
        assert arrived() == 69
        gc.collect()
        assert first() is None
