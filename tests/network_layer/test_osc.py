import math
import shutil
import socket
import subprocess
import time

import pytest
from pythonosc.osc_bundle_builder import OscBundleBuilder
from pythonosc.osc_message import OscMessage
from pythonosc.osc_message_builder import build_msg

from character_data import Figure, standard_skeleton
from network_layer.doors.osc_port import OscPort
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, add_character, eventually

QUARTER_TURN = math.sqrt(0.5)
ELBOW = "/character/park_guide/l_elbow"


class Show:
    """A lighting desk at the OSC port, and a tablet on the same figure."""

    def __init__(self, hub):
        self.tablet = hub.station("Tablet")
        self.guide = add_character(self.tablet, "Park Guide", Figure("", standard_skeleton(1), ()))
        door = OscPort(hub.station("OSC"), "127.0.0.1", 0)
        hub.callback(door.close)
        self.port = door.port
        self.desk = hub.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        self.desk.settimeout(PATIENCE_S)
        self.desk.connect(("127.0.0.1", door.port))

    def send(self, address, *values):
        self.desk.send(build_msg(address, list(values)).dgram)

    def reply(self):
        message = OscMessage(self.desk.recv(2048))
        return [message.address, *message.params]

    @property
    def figure(self):
        return self.tablet.get(self.guide)


@pytest.fixture
def show():
    with LoopbackHub() as hub:
        yield Show(hub)


@pytest.mark.skipif(not shutil.which("oscsend"), reason="liblo's oscsend is not installed")
def test_liblo_bends_a_wrist_by_its_older_name(show):
    address = "/character/Park_Guide/l_wrist/degrees"
    subprocess.run(
        ["oscsend", "127.0.0.1", str(show.port), address, "fii", "-90", "0", "0"], check=True
    )
    pose = eventually(lambda: show.figure.joints)
    assert pose["l_radiocarpal"] == pytest.approx((-QUARTER_TURN, 0, 0, QUARTER_TURN), abs=1e-6)


def test_a_sender_holds_the_joint_while_it_sends_and_the_pose_stays(show):
    def send_and_look():
        show.send(f"{ELBOW}/quaternion", 0.0, 3.0, 0.0, 4.0)
        return show.figure.holders

    assert eventually(send_and_look)["l_elbow"].name == "OSC"
    eventually(lambda: not show.figure.holders)
    assert show.figure.joints["l_elbow"] == pytest.approx((0, 0.6, 0, 0.8))

    show.send(f"{ELBOW}/reset")
    eventually(lambda: not show.figure.joints)


def test_a_joint_that_a_tablet_holds_is_refused_with_the_holders_name(show):
    show.tablet.acquire(show.guide, ["l_elbow"]).granted.result(PATIENCE_S)
    show.send(f"{ELBOW}/degrees", 45, 0, 0)
    assert show.reply() == ["/refused", "Park Guide", "l_elbow", "Tablet"]
    assert show.figure.joints == {}


def test_a_bundle_for_later_waits_and_holds_nothing_up(show):
    for ahead_s, joint in ((600, "r_elbow"), (0.3, "l_knee")):
        bundle = OscBundleBuilder(time.time() + ahead_s)
        bundle.add_content(build_msg(f"/character/park_guide/{joint}/degrees", [10, 0, 0]))
        show.desk.send(bundle.build().dgram)
    show.send(f"{ELBOW}/degrees", 10, 0, 0)
    eventually(lambda: show.figure.joints.keys() == {"l_elbow", "l_knee"})


def test_each_mistake_is_answered_and_the_port_goes_on(show):
    for packet, complaint in (
        (b"garbage", "not valid OSC"),
        (b"#bundle\0" + bytes(8) + b"\xff\xff\xff\xfc", "not valid OSC"),
        (b"/" + bytes(20_000), "16,384 bytes at most"),
        (build_msg("/lights/on", []).dgram, "no such address"),
        (build_msg("/character/nobody/l_elbow/reset", []).dgram, "no such character"),
        (build_msg("/character/park_guide/l_elbo/reset", []).dgram, 'Did you mean "l_elbow"?'),
        (build_msg(f"{ELBOW}/degrees", [1, "two", 3]).dgram, "takes 3 numbers"),
        (build_msg(f"{ELBOW}/degrees", [math.nan, 0, 0]).dgram, "takes 3 numbers"),
        (build_msg(f"{ELBOW}/quaternion", [0, 0, 0, 0]).dgram, "not all zero"),
    ):
        show.desk.send(packet)
        address, text = show.reply()
        assert address == "/error"
        assert complaint in text
    show.send(f"{ELBOW}/degrees", 10, 0, 0)
    eventually(lambda: show.figure.joints)
