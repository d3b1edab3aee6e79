import contextlib
import http.client
import json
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
from network_layer.client.show import show_of
from network_layer.doors.osc.addresses import OscVenue
from network_layer.doors.osc.port import OscPort
from network_layer.kinds.show import SHOW_ID
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, add_character, eventually
from tests.processes import running
from tests.wall_renderer.grounds import GROUNDS

QUARTER_TURN = math.sqrt(0.5)
ELBOW = "/character/park_guide/l_elbow"


class Show:
    """A lighting desk at the OSC port, and a tablet on the same figure."""

    def __init__(self, hub):
        self.tablet = hub.station("Tablet")
        self.guide = add_character(self.tablet, "Park Guide", Figure("", standard_skeleton(1), ()))
        venue = OscVenue(bikes=1, park=lambda: GROUNDS)
        self.door = door = OscPort(hub.station("OSC"), "127.0.0.1", 0, venue=venue)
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

    def query(self, url, method="GET"):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as client:
            client.request(method, url)
            response = client.getresponse()
            body = response.read()
        assert not body or response.getheader("Content-Type") == "application/json"
        return json.loads(body) if response.status == 200 else response.status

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


@pytest.mark.skipif(not shutil.which("oscdump"), reason="liblo's tools are not installed")
def test_liblo_calms_the_hall_and_hears_of_it(show):
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with running("oscdump", "-L", str(port)) as dump:
        show.door.send_to([("127.0.0.1", port)], 50)
        for words in ("/show/calm T", "/show/volume d 0.25", "/camera/bike/? S eyes"):
            subprocess.run(["oscsend", "127.0.0.1", str(show.port), *words.split()], check=True)
        wanted = {"/show/calm i 1", "/show/volume f 0.250000", "/bike/1/fan f 0.000000"}
        while wanted:
            wanted.discard(dump.stdout.readline().split(maxsplit=1)[1].strip())
    eventually(lambda: show.tablet.get(SHOW_ID).properties.get("camera:1") == "eyes")


def methods_in(node):
    if "CONTENTS" not in node:
        return [node]
    return [method for child in node["CONTENTS"].values() for method in methods_in(child)]


def test_oscquery_describes_each_address_as_the_proposal_asks(show):
    show.door.answer_queries()
    host = show.query("/anywhere?HOST_INFO")
    assert (host["OSC_PORT"], host["OSC_TRANSPORT"]) == (show.port, "UDP")
    assert host["EXTENSIONS"]["VALUE"] and host["EXTENSIONS"]["RANGE"]
    show.send("/show/volume", 0.5)
    eventually(lambda: show.query("/show/volume?VALUE") == {"VALUE": [0.5]})
    volume = show.query("/")["CONTENTS"]["show"]["CONTENTS"]["volume"]
    assert volume == show.query("/show/volume")
    assert (volume["FULL_PATH"], volume["TYPE"], volume["ACCESS"]) == ("/show/volume", "f", 3)
    assert volume["RANGE"] == [{"MIN": 0, "MAX": 1}] and volume["DESCRIPTION"]
    assert show.query("/camera/place?RANGE") == {"RANGE": [{"VALS": ["auto", *GROUNDS.places]}]}
    assert show.query(f"{ELBOW}/quaternion?VALUE") == {"VALUE": [0, 0, 0, 1]}
    assert show.query("/bike/1/bell?VALUE") == {}
    for url, status in (
        (f"{ELBOW}/degrees?VALUE", 204),
        ("/show?VALUE", 204),
        ("/show?COLOUR", 400),
        ("/show/volume/more", 404),
        ("/%ff%00/../x", 404),
    ):
        assert show.query(url) == status
    assert show.query("/show/calm", "DELETE") == 405


def test_the_door_takes_all_that_oscquery_says_may_be_set(show):
    show.door.answer_queries()
    methods = [each for each in methods_in(show.query("/")) if each["ACCESS"] & 2]
    assert len(methods) > 50
    for method in methods:
        if method["FULL_PATH"].endswith(("/say", "/tell")):  # Those need other stations.
            continue
        ranges = method.get("RANGE") or [{"MAX": 1}] * len(method["TYPE"].strip("N"))
        show.send(
            method["FULL_PATH"], *(r["VALS"][-1] if "VALS" in r else r["MAX"] for r in ranges)
        )
    show.send("/the/end")
    assert show.reply() == ["/error", "/the/end: no such address"]
    eventually(lambda: show_of(show.tablet).calm)


def test_oscquery_hangs_up_on_a_body_and_on_one_connection_too_many(show):
    show.door.answer_queries()
    with contextlib.ExitStack() as held:
        first, *_, extra = (
            held.enter_context(socket.create_connection(("127.0.0.1", show.port), PATIENCE_S))
            for _ in range(17)
        )
        assert extra.recv(1) == b""
        first.sendall(b"GET / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n")
        with pytest.raises(ConnectionResetError):
            first.recv(1)
    eventually(lambda: show.query("/show/calm?TYPE") == {"TYPE": "i"})
