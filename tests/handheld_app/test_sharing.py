"""Fingers and leases, against the real hub on a simulated clock."""

import gc
import math
import weakref
from contextlib import closing

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from character_data import Figure, pack_figure, standard_skeleton
from handheld_app.posing.camera import Viewport
from handheld_app.posing.control import Control
from handheld_app.posing.notices import Notices
from handheld_app.posing.picking import handles
from handheld_app.posing.puppets import Arrival, Puppets
from handheld_app.posing.studio import Studio
from handheld_app.posing.tablet import Tablet
from network_layer import CHARACTER, ROOT, Figures, Furnishings, Motion
from park_world import PropKind, Spot, default_park
from park_world.things import as_xyz, heading_to
from tests.network_layer.loopback import eventually
from tests.network_layer.simulation import SimulatedVenue, Weather

BENT = (0.5, 0.5, 0.5, 0.5)
SKY = (20, 700)


class Operator:
    def __init__(self, venue, guide, puppet, name):
        self.venue, self.station = venue, venue.station(name)
        self.notices = Notices(self.station, lambda: venue.now)
        park = Furnishings(self.station, default_park())
        self.control = Control(self.station, guide, puppet, park, self.notices, lambda: venue.now)
        self.studio = Studio(puppet, self.control)
        self.studio.viewport = Viewport((400, 400), (800, 800))

    def touch(self, finger, joint, slide=(40, 40)):
        posture = self.studio.posture()
        x, y = next(handles(posture, self.studio.camera(), posture.boxes.names.index(joint)))
        self.studio.down(finger, (x, y))
        self.studio.move(finger, (x + slide[0], y + slide[1]))
        return x + slide[0], y + slide[1]

    def steer(self, stick, seconds):
        self.control.steer(stick)
        for _ in range(round(seconds / 0.02)):
            self.venue.advance(0.02)
            self.control.step()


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
    return Operator(venue, guide, puppet, "First")


@pytest.fixture
def second(venue, guide, puppet):
    return Operator(venue, guide, puppet, "Second")


def test_of_two_who_touch_at_once_the_later_springs_back(venue, wall, guide, first, second):
    first.touch(1, "l_elbow", (60, 60))
    venue.advance(0.01)
    pixel = second.touch(1, "l_elbow", (-60, 60))
    own = second.studio.scene().pose["l_elbow"]  # it moved before the hub had its say

    venue.until(lambda: not second.studio.scene().mine)
    assert second.studio.scene().pose["l_elbow"] == pytest.approx(own, abs=1e-6)
    assert second.notices.current().text == "First has the left forearm. Try another part!"
    assert second.notices.current().colour == first.station.colour

    second.studio.move(1, (pixel[0] - 30, pixel[1]))
    venue.advance(1.0)
    assert second.studio.scene().pose == wall.pose(guide)
    assert wall.pose(guide)["l_elbow"] == pytest.approx(first.control.posed()["l_elbow"], abs=1e-6)


def test_a_tap_poses_nothing(venue, wall, guide, first):
    first.touch(1, "l_elbow", (0, 0))
    first.studio.up(1)
    venue.advance(0.5)
    assert wall.pose(guide) == wall.get(guide).holders == {}


def test_a_drag_goes_on_without_a_jump_after_a_twist(first):
    x, y = first.touch(1, "l_shoulder")
    first.studio.down(2, SKY)
    first.studio.move(2, (SKY[0] + 120, SKY[1]))
    first.studio.up(2)
    before = Rotation.from_quat(first.control.posed()["l_shoulder"])

    first.studio.move(1, (x + 1, y))

    step = Rotation.from_quat(first.control.posed()["l_shoulder"]) * before.inv()
    assert 0 < step.magnitude() < math.radians(2)


def test_reset_all_leaves_what_someone_else_holds(venue, wall, guide, first, second):
    venue.result(wall.change(guide, joints={"l_knee": BENT, "no_such_joint": BENT}))
    second.touch(1, "r_elbow")
    venue.advance(0.5)

    first.control.reset(first.control.posed())
    venue.advance(0.5)

    assert list(wall.pose(guide)) == list(first.studio.scene().pose) == ["r_elbow"]
    assert "Second has the right forearm" in first.notices.current().text


def test_losing_the_network_in_a_drag_frees_the_joint_and_says_so(venue, wall, guide, first):
    first.touch(1, "l_elbow")
    venue.until(lambda: first.control.granted)

    venue.links[first.station].cut()
    venue.until(lambda: not first.station.online)
    assert not first.studio.scene().mine
    assert first.notices.current().text.startswith("Offline: the hub said nothing")

    venue.links[first.station].mend()
    venue.until(lambda: first.station.online)
    first.studio.up(1)
    first.touch(1, "l_elbow")
    venue.until(lambda: first.control.granted == ["l_elbow"])
    assert first.notices.current().text == ""


def test_the_pad_walks_and_turns_the_figure_on_the_ground(venue, wall, guide, first):
    park, start = default_park(), wall.placement(guide)
    assert first.control.take(ROOT)

    first.steer((0, 1), seconds=2)
    walking = wall.placement(guide)
    x, y, z = np.subtract(walking.position, start.position)
    assert math.hypot(x, z) == pytest.approx(4.0, abs=0.15)
    assert math.remainder(math.atan2(x, z) - start.heading_rad, math.tau) == pytest.approx(
        0, abs=0.02
    )
    assert y + start.position[1] == pytest.approx(park.grounded(walking.position[::2])[1], abs=0.06)
    # Viewers reckon a straight walk by themselves.
    assert wall.get(guide).motion.time_s < wall.park_time() - 0.3

    first.steer((1, 0), seconds=0.5)
    first.control.let_go(ROOT)
    venue.advance(2)
    stopped = wall.placement(guide)
    assert stopped.still and not wall.get(guide).holders
    turned_rad = math.remainder(stopped.heading_rad - start.heading_rad, math.tau)
    assert turned_rad == pytest.approx(-0.9, abs=0.05)  # to its right


def test_the_pad_walks_a_figure_through_a_door(venue, wall, guide, first):
    door = next(door for door in default_park().outdoors.doors if door.to == "lodge")
    before = door.spot.carry(Spot((0.0, 0.0, 1.0), math.pi))
    venue.result(wall.change(guide, motion=Motion(before.position, before.heading_rad)))
    venue.advance(2)

    first.control.take(ROOT)
    first.steer((0, 1), seconds=1.5)

    inside = wall.placement(guide)
    assert inside.parent.name == "lodge"
    assert door.exit.inward(inside.position) == pytest.approx((0, 0, 2), abs=0.2)


def test_the_figure_does_not_walk_into_a_planter(venue, wall, guide, first):
    park = default_park()
    planter = next(prop for prop in park.props if prop.kind is PropKind.PLANTER)
    ((x, z, _, _, radius_m),) = planter.footprint()
    heading_rad = heading_to(park.start.xz, (x, z))
    before = Spot(park.grounded((x, z)), heading_rad).outward((0, 0, -radius_m - 0.6))
    venue.result(wall.change(guide, motion=Motion(as_xyz(before), heading_rad)))
    venue.advance(2)

    first.control.take(ROOT)
    first.steer((0, 1), seconds=2)

    gap_m = math.dist(wall.placement(guide).position[::2], (x, z)) - radius_m
    assert 0.2 < gap_m < 0.5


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
