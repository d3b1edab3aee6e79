"""The real nats-server, as `greenway relay` configures it, and the bus on it."""

import json
import os
import signal
import socket
import time
from contextlib import chdir, closing

import pytest

from greenway.cli import main
from greenway.relay.hosting.authority import Authority
from greenway.relay.hosting.folder import RelayFolder
from greenway.relay.hosting.members import invite
from greenway.relay.invitation import pem_of, read_invitation
from network_layer.relay.nats import Trouble
from network_layer.relay.nats.bus import MAX_UNSENT_BYTES
from tests.greenway.relay.bad_link import BadLink
from tests.greenway.relay.real_relay import RealRelay, free_ports
from tests.network_layer.loopback import eventually
from tests.venue.running import SMALL_PARK, is_running, plain


@pytest.fixture(scope="module")
def relay(tmp_path_factory):
    with RealRelay(tmp_path_factory.mktemp("relay")) as relay:
        relay.port = free_ports()[0]
        yield relay.start("--port", relay.port).wait_until_up()


def listening(relay, name, *patterns, **changes):
    ear = relay.ear(name, **changes)
    for pattern in patterns:
        ear.bus.subscribe(pattern)
    return ear.settle()


def test_a_venue_hears_what_it_subscribes_to_but_not_itself(relay):
    oslo, rome = (listening(relay, name, "park.*.fast.plaza") for name in ("oslo", "rome"))
    oslo.bus.publish("park.oslo.fast.lodge", b"far")
    oslo.bus.publish("park.oslo.fast no subject", b"bad")
    oslo.bus.publish("park.oslo.fast.plaza", b"near")
    eventually(lambda: rome.heard)
    rome.bus.unsubscribe("park.*.fast.plaza")
    rome.settle()
    oslo.bus.publish("park.oslo.fast.plaza", b"later")
    assert not oslo.settle().heard
    assert rome.settle().heard == [("park.oslo.fast.plaza", b"near")]


@pytest.mark.parametrize("victim", ["rome", "relay"])
def test_a_venue_cannot_write_as_another(relay, victim, caplog):
    oslo, lima = listening(relay, "oslo"), listening(relay, "lima", "park.*.all")
    oslo.bus.publish(f"park.{victim}.all", b"forged")
    lima.hears(oslo, "park.oslo.all")
    assert {subject for subject, _ in lima.heard} == {"park.oslo.all"}
    eventually(lambda: f'publish to "park.{victim}.all"' in caplog.text)


def test_a_venue_cannot_read_what_is_meant_for_another(relay):
    prying = ("park.*.to.rome", "park.oslo.to.*", "park.*.to.>", "park.*.*.rome", "park.>", ">")
    lima = listening(relay, "lima", "park.*.all", "park.*.to.relay.door", *prying)
    oslo, rome = listening(relay, "oslo"), listening(relay, "rome", "park.*.to.rome")
    rome.hears(oslo, "park.oslo.to.rome")
    oslo.bus.publish("park.oslo.to.relay.door", b"for the keeper")
    lima.hears(oslo, "park.oslo.all")
    assert {subject for subject, _ in lima.settle().heard} == {"park.oslo.all"}


def test_plain_text_gets_nowhere_even_with_the_right_password(relay):
    invitation = read_invitation(relay.invite("plain"))
    login = json.dumps({"user": "plain", "pass": invitation.password})
    answer = b""
    with socket.create_connection(("127.0.0.1", relay.port), timeout=30) as link:
        assert b'"tls_required":true' in link.recv(4096)
        link.sendall(f"CONNECT {login}\r\nPING\r\n".encode())
        with pytest.raises(ConnectionError):
            while True:
                answer += link.recv(4096)
                link.sendall(b"PING\r\n")
    assert b"PONG" not in answer
    stored = "".join(path.read_text() for path in relay.data.iterdir())
    assert invitation.password not in stored


@pytest.mark.parametrize(
    ("changes", "trouble"),
    [
        ({"authority_pem": pem_of(Authority.new().certificate)}, Trouble.UNTRUSTED),
        ({"password": "guess"}, Trouble.REFUSED),
        ({"user": "relay"}, Trouble.REFUSED),
    ],
)
def test_a_wrong_authority_or_password_fails_and_says_which(relay, changes, trouble):
    ear = relay.ear("oslo", **changes)
    assert eventually(lambda: ear.bus.trouble) is trouble
    assert not ear.links


def test_removal_cuts_one_venue_off_and_a_new_invitation_ends_the_old(relay):
    oslo, kyiv = listening(relay, "oslo", "park.*.all"), listening(relay, "kyiv")
    assert "in effect" in relay.command("remove", "Kyiv")
    eventually(lambda: kyiv.bus.trouble is Trouble.REFUSED)
    assert relay.states()["kyiv"] == "removed"

    relay.invite("kyiv", "--again")
    second = listening(relay, "kyiv")
    oslo.hears(second, "park.kyiv.all")
    relay.invite("kyiv", "--again")
    eventually(lambda: second.bus.trouble is Trouble.REFUSED)
    assert kyiv.links == [True, False]


@pytest.mark.long
def test_a_second_relay_on_the_same_folder_or_port_is_refused(relay, tmp_path, capsys):
    assert main(["relay", "cluster", "--data", str(relay.data)]) == 2
    assert "is running" in capsys.readouterr().err
    with RealRelay(tmp_path) as second:
        assert second.start("--port", relay.port).process.wait(60) == 2
        assert "address already in use" in second.log.read_text()
        assert second.listed()["addresses"] == ["127.0.0.1:4222"]


@pytest.mark.long
def test_a_frozen_server_fills_no_queue_and_nothing_stale_is_sent_later(relay):
    oslo, rome = listening(relay, "oslo"), listening(relay, "rome", "park.*.all")
    (server,) = relay.servers()
    os.kill(server, signal.SIGSTOP)
    try:
        for _ in range(100 * MAX_UNSENT_BYTES // 65536):
            oslo.bus.publish("park.oslo.fast.nowhere", bytes(65536))
        assert oslo.bus.dropped > 50 * MAX_UNSENT_BYTES // 65536
        eventually(lambda: not oslo.bus.address and not rome.bus.address)
        oslo.bus.publish("park.oslo.all", b"stale")
    finally:
        os.kill(server, signal.SIGCONT)
    rome.hears(oslo, "park.oslo.all")
    assert ("park.oslo.all", b"stale") not in rome.heard


@pytest.mark.long
@pytest.mark.parametrize("slow_end", ["oslo", "rome"])
def test_a_sender_that_ignores_a_throttled_link_builds_no_growing_queue(relay, slow_end):
    with closing(BadLink(f"127.0.0.1:{relay.port}")) as link:
        through = {slow_end: {"addresses": (link.address,)}}
        oslo = listening(relay, "oslo", **through.get("oslo", {}))
        rome = listening(relay, "rome", "park.*.all", **through.get("rome", {}))
        lags_s, link.bytes_s = [], 20_000
        for _ in range(25 * 100):
            oslo.bus.publish("park.oslo.all", f"{time.monotonic():1000}".encode())
            time.sleep(0.01)
            lags_s += [time.monotonic() - float(sent) for _, sent in rome.heard[len(lags_s) :]]
    assert len(lags_s) > 200
    assert max(lags_s) < 12, "with no bound, the last would be 20 s late"


@pytest.mark.long
def test_a_dead_server_is_started_again_and_a_killed_relay_leaves_none_behind(relay):
    oslo, rome = listening(relay, "oslo"), listening(relay, "rome", "park.*.all")
    os.kill(*relay.servers(), signal.SIGKILL)
    eventually(lambda: False in rome.links)
    rome.hears(oslo, "park.oslo.all")
    assert "is started again" in relay.log.read_text()

    (server,) = relay.servers()
    relay.process.kill()
    eventually(lambda: not is_running(server))
    relay.start().wait_until_up()
    rome.hears(oslo, "park.oslo.all")


@pytest.mark.long
def test_a_cluster_on_one_machine_carries_on_without_a_node(tmp_path):
    ports = free_ports(3)
    with RealRelay(tmp_path) as relay:
        relay.command("cluster", "--port", ports[0])
        for name in (*(f"v{port}" for port in ports), "heir", "roamer"):
            invite(
                RelayFolder(relay.data), name, None, tmp_path / f"{name}.invitation", again=False
            )
        relay.start().wait_until_up()
        ears = [
            listening(relay, f"v{port}", "park.*.all", addresses=(f"127.0.0.1:{port}",))
            for port in ports
        ]
        ears[2].hears(ears[0], f"park.v{ports[0]}.all")
        assert "on all 3 nodes" in relay.command("remove", f"v{ports[2]}")
        eventually(lambda: ears[2].bus.trouble is Trouble.REFUSED)
        heir = listening(relay, "heir", "park.*.all", addresses=(f"127.0.0.1:{ports[2]}",))
        heir.hears(ears[0], f"park.v{ports[0]}.all")

        roamer = listening(relay, "roamer", "park.*.all")
        first = int(roamer.bus.address.split(":")[1])
        servers = {port: relay.server_on(port) for port in ports}
        os.kill(servers[first], signal.SIGSTOP)
        other = 1 if first == ports[0] else 0
        roamer.hears(ears[other], f"park.v{ports[other]}.all")
        assert roamer.bus.address != f"127.0.0.1:{first}"
    assert not any(map(is_running, servers.values()))


@pytest.mark.long
def test_on_three_machines_a_change_made_on_any_node_reaches_one_that_was_away(tmp_path):
    nodes = [f"127.0.0.{number}:{port}" for number, port in enumerate(free_ports(3), start=1)]
    with (
        RealRelay(tmp_path / "a") as first,
        RealRelay(tmp_path / "b") as second,
        RealRelay(tmp_path / "c") as third,
    ):
        with chdir(tmp_path):
            first.command("cluster", *nodes)
        first.start()
        second.start("--node", tmp_path / "node-2.relay")
        third.start("--node", tmp_path / "node-3.relay")
        eventually(lambda: first.listed()["nodes_up"] == 3, 90)
        oslo = listening(first, "oslo", "park.*.all", addresses=(nodes[1],))
        rome = listening(second, "rome", addresses=(nodes[2],))
        oslo.hears(rome, "park.rome.all")

        third.stop()
        eventually(lambda: second.listed()["nodes_up"] == 2)
        assert "on 2 of 3 nodes" in second.command("remove", "rome")
        plain(tmp_path, 24)
        (tmp_path / "venue.toml").write_text(SMALL_PARK)
        first.command("park", tmp_path / "venue.toml")
        third.start().wait_until_up()
        eventually(lambda: rome.bus.trouble is Trouble.REFUSED)
        eventually((third.data / "park").exists)
        assert (third.data / "park").read_bytes() == (first.data / "park").read_bytes()
        assert third.states()["rome"] == "removed"
