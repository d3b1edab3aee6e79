"""Tablets grab, drag and let go at random while links lose, delay, repeat, reorder and break."""

import math

import pytest

from network_layer import CHARACTER, RIDER, ROOT, Motion, Presence
from tests.network_layer.simulation import STORMY, SimulatedVenue

PARTS = ["l_shoulder", "l_elbow", "r_elbow", "skullbase", ROOT]


class Brawl:
    def __init__(self, seed, tablets, store_path):
        self.venue = venue = SimulatedVenue(seed, STORMY, store_path)
        self.tablets = [venue.station(f"Tablet {n}") for n in range(tablets)]
        self.wall = venue.station("Wall", "wall")
        self.bike = venue.station("Bike", "bike")
        self.rider = Presence(self.bike, RIDER, "Rider")
        self.guide = venue.result(self.tablets[0].create(CHARACTER, "Guide", Motion(), kept=True))
        self.holds, self.every_hold = [], []
        self.cuts = 0
        venue.after_each_event = self.check_that_no_part_has_two_holders

    def check_that_no_part_has_two_holders(self):
        """Judged by what the tablets themselves believe, not by the hub's table."""
        held = [part for _, hold in self.holds if hold.held for part in hold.parts]
        assert len(held) == len(set(held)), f"two holders at {self.venue.now:.2f} s"

    def run(self, seconds):
        for _ in range(round(seconds / 0.04)):
            self.holds = [(tablet, hold) for tablet, hold in self.holds if not hold.over]
            self._grab_and_drag()
            self._cut_and_mend()
            turned = self.venue.now / 4
            position = (20 * math.sin(turned), 0.0, 20 * math.cos(turned))
            motion = Motion(position, turned, time_s=self.bike.park_time())
            self.rider.update({"power_w": round(self.venue.now)}, motion)
            self.venue.advance(0.04)

    def calm_down(self, *, let_go):
        for link in self.venue.links.values():
            link.mend()
        if let_go:
            for _, hold in self.holds:
                hold.release()
        self.venue.advance(10)

    def _grab_and_drag(self):
        random = self.venue.random
        for tablet in self.tablets:
            if random.random() < 0.06:
                hold = tablet.acquire(self.guide, random.sample(PARTS, random.randint(1, 2)))
                self.holds.append((tablet, hold))
                self.every_hold.append(hold)
            if random.random() < 0.01:
                tablet.change(self.guide, {"n": random.random()}, {random.choice(PARTS[:-1]): None})
        for tablet, hold in self.holds:
            hold.pose({part: [random.gauss() for _ in range(4)] for part in hold.parts - {ROOT}})
            if ROOT in hold.parts:
                position, velocity = (random.random(), 0, 0), (0, 0, random.random())
                hold.move(Motion(position, velocity=velocity, time_s=tablet.park_time()))
            if random.random() < 0.03:
                hold.release()

    def _cut_and_mend(self):
        for link in self.venue.links.values():
            if self.venue.random.random() < (0.012 if link.is_cut else 0.002):
                self.cuts += not link.is_cut
                link.is_cut = not link.is_cut


def assert_every_copy_is_equal(brawl):
    late = brawl.venue.station("Latecomer", "wall")
    truth = dict(brawl.venue.hub.objects)
    assert truth[brawl.guide].written
    for station in (*brawl.tablets, brawl.wall, brawl.bike, late):
        assert station.online
        assert {thing.id: thing for thing in station.objects()} == truth, station.name
        shown = station.pose(brawl.guide)
        assert shown.keys() == truth[brawl.guide].joints.keys()
        for joint, rotation in shown.items():
            assert rotation == pytest.approx(truth[brawl.guide].joints[joint], abs=1e-6)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 6))]
)
def test_a_joint_never_has_two_holders_and_every_copy_ends_up_equal(seed, tmp_path):
    brawl = Brawl(seed, tablets=4, store_path=tmp_path / "park.sqlite")
    brawl.run(seconds=40)
    brawl.calm_down(let_go=seed % 2)

    assert_every_copy_is_equal(brawl)
    refused = [hold for hold in brawl.every_hold if getattr(hold.failure, "held_by", None)]
    assert sum(bool(hold.grant) for hold in brawl.every_hold) > 20
    assert len(refused) > 20
    assert brawl.cuts > 3


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.long)])
def test_copies_end_up_equal_although_the_hub_restarts(seed, tmp_path):
    brawl = Brawl(seed, tablets=3, store_path=tmp_path / "park.sqlite")
    # A restart ends every lease, and a tablet whose link is cut cannot know that yet.
    brawl.venue.after_each_event = lambda: None
    for _ in range(3):
        brawl.run(seconds=6)
        brawl.venue.restart_hub()
    brawl.run(seconds=6)
    brawl.calm_down(let_go=True)

    assert_every_copy_is_equal(brawl)
    assert [thing.name for thing in brawl.wall.objects(RIDER)] == ["Rider"]


@pytest.mark.long
@pytest.mark.timeout(600)
@pytest.mark.parametrize("seed", range(100, 104))
def test_eight_tablets_brawl_for_ten_minutes(seed):
    brawl = Brawl(seed, tablets=8, store_path=":memory:")
    brawl.run(seconds=600)
    brawl.calm_down(let_go=True)
    assert_every_copy_is_equal(brawl)
