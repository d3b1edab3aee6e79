"""The shared park on a bad network, while its parts are cut off, killed and frozen.

The limits in seconds hold on two cores that have nothing else to do.
"""

import os
import signal
from contextlib import contextmanager

import pytest

from network_layer.relay.nats.connection import SILENT_S
from tests.venue.namespaces import Namespaces
from tests.venue.shared_park import CITIES, Loopback, SharedPark

pytestmark = [pytest.mark.long, pytest.mark.timeout(1200)]

BAD = {"round_trip_s": 0.15, "jitter_s": 0.02, "loss": 0.05}
AGREE_WITHIN_S = 5.0
LEAD_WITHIN_S = 10.0


@contextmanager
def frozen(*pids):
    for pid in pids:
        os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)


class Trial:
    """Goes on after a limit is missed, so that one run tells of them all."""

    def __init__(self, park):
        self.park, self.missed = park, {}
        park.start()
        park.raise_an_arm("l")
        park.riders_meet_in_the_plaza()
        park.until(park.copies_agree)

    def within(self, limit_s, what, condition):
        took_s = self.park.seconds_until(condition)
        print(f"{what}: {took_s:.1f} s")
        if took_s > limit_s:
            self.missed[what] = took_s

    def recovers(self, what, limit_s=AGREE_WITHIN_S):
        """And the tablet's next drag reaches the wall."""
        park = self.park
        self.within(limit_s, f"agreed after {what}", park.copies_agree)
        park.tablet.lift()
        park.take_hold("l_shoulder")
        park.tablet.drag(4, 4)
        park.until(park.wall_shows_the_tablets_pose)

    def others_carry_on_without(self, gone, what):
        park, rest = self.park, [city for city in CITIES if city != gone]
        self.within(LEAD_WITHIN_S, f"led after {what}", lambda: len(park.leaders(rest)) == 1)
        park.until(lambda: all(len(park.partners_of(city)) == 1 for city in rest))

    def all_are_alone(self):
        return not any(map(self.park.partners_of, CITIES)) and len(self.park.leaders()) == 3

    def cut_off_the_tablets_venue(self):
        park = self.park
        park.network.set_cut("Accra", True)
        park.until(lambda: not park.figure_in("Bergen").holders and not park.figure_in("Accra"))
        park.until(lambda: park.leaders(["Accra"]))
        park.change_each_host()
        park.network.set_cut("Accra", False)
        self.recovers("a partition")

    def cut_off_the_leader(self):
        (leader,) = self.park.leaders()
        self.park.network.set_cut(leader, True)
        self.others_carry_on_without(leader, "cutting off the leader")
        self.park.change_each_host()
        self.park.network.set_cut(leader, False)
        self.recovers("the leader's partition")

    def freeze_the_leading_hub(self):
        (leader,) = self.park.leaders()
        self.park.unsupervised = {leader}
        with frozen(self.park.venues[leader].parts("hub")[0].pid):
            self.others_carry_on_without(leader, "freezing the leading hub")
            self.park.change_each_host(set(CITIES) - {leader})
        self.park.unsupervised = set()
        self.recovers("a frozen hub")

    def kill_the_figures_hub(self):
        venue, witness = self.park.venues["Bergen"], self.park.witnesses["Bergen"]
        (hub,) = venue.parts("hub")
        venue.kill(hub)
        self.park.until(lambda: not witness.online)
        self.park.change_each_host(["Accra", "Cusco"])
        self.park.until(lambda: venue.restarts and hub.status)
        self.recovers("a killed hub")
        assert "l_shoulder" in self.park.figure_in("Cusco").joints

    def freeze_the_relay(self):
        with frozen(*(pid for relay in self.park.relays for pid in relay.servers())):
            self.park.until(self.all_are_alone)
            self.park.change_each_host()
        self.recovers("a frozen relay")

    def kill_the_relay(self):
        park = self.park
        for relay in park.relays:
            relay.process.kill()
            relay.process.wait()
        park.until(self.all_are_alone)
        park.change_each_host()
        for node, relay in zip(park.network.nodes, park.relays, strict=True):
            with park.network.inside(node):
                relay.start()
        for relay in park.relays:
            relay.wait_until_up()
        self.recovers("a killed relay")

    def lose_each_node(self):
        """Whichever node a venue is on, that one's turn comes."""
        park = self.park
        for number, relay in enumerate(park.relays, start=1):
            with frozen(relay.process.pid, *relay.servers()):
                park.change_each_host()
                # A link is not back until the hub has noticed the silence, and dialled again.
                self.recovers(f"freezing node {number}", SILENT_S + AGREE_WITHIN_S)
            park.until(lambda: park.relays[0].listed()["nodes_up"] == 3)
        for number, relay in enumerate(park.relays, start=1):
            os.kill(*relay.servers(), signal.SIGKILL)
            park.change_each_host()
            self.recovers(f"killing node {number}")

    def finish(self):
        park = self.park
        park.tablet.lift()
        park.riders_meet_in_the_plaza()
        park.until(lambda: park.copies_agree() and not park.figure_in("Bergen").holders)
        assert not self.missed


@pytest.fixture(params=["loopback", "namespaces"])
def network(request, tmp_path, nodes):
    if request.param == "loopback":
        with Loopback(nodes, **BAD) as network:
            yield network
    else:
        with Namespaces(tmp_path, nodes) as network:
            network.build(CITIES, **BAD)
            yield network


@pytest.mark.parametrize("nodes", [1])
def test_the_park_mends_after_partitions_and_the_loss_of_a_hub_or_the_relay(tmp_path, network):
    with SharedPark(tmp_path, network) as park:
        trial = Trial(park)
        trial.cut_off_the_tablets_venue()
        trial.cut_off_the_leader()
        trial.freeze_the_leading_hub()
        trial.kill_the_figures_hub()
        trial.freeze_the_relay()
        trial.kill_the_relay()
        trial.finish()


@pytest.mark.parametrize("nodes", [3])
def test_the_park_carries_on_without_any_one_node_of_a_cluster(tmp_path, network):
    with SharedPark(tmp_path, network) as park:
        trial = Trial(park)
        trial.lose_each_node()
        trial.kill_the_relay()
        trial.finish()
