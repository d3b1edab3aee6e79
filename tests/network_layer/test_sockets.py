"""A real hub on loopback, and callers who get it wrong, made with the standard library alone."""

import socket
import ssl
import struct
from dataclasses import replace

import msgpack
import pytest

from character_data import Figure, standard_skeleton
from network_layer import Figures, Link, Motion, OfflineError, Station
from network_layer.hub.credentials import Credentials, CredentialsError
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, add_character, eventually

GREETING = b"GRNW\x00\x01"


@pytest.fixture
def hub(tmp_path):
    with LoopbackHub(tmp_path / "park.sqlite") as running:
        yield running


@pytest.fixture
def bystanders(hub):
    """A tablet holds a joint throughout the test, and a wall still sees it move afterwards."""
    tablet, wall = hub.station("Tablet"), hub.station("Wall", "wall")
    guide = tablet.create("character", "Guide", Motion(), kept=True).result(PATIENCE_S)
    hold = tablet.acquire(guide, ["l_elbow"])
    hold.granted.result(PATIENCE_S)
    yield
    assert hold.held
    hold.pose({"l_elbow": (0.6, 0, 0, 0.8)})
    eventually(lambda: "l_elbow" in wall.pose(guide))


def framed(*fields):
    payload = msgpack.packb(fields)
    return struct.pack(">I", len(payload)) + payload


def hello(token):
    return GREETING + framed(1, token, "secret", "Caller", None)


def read_to_the_end(line):
    return b"".join(iter(lambda: line.recv(65536), b""))


def parting_words(hub, data):
    """Send `data` over TLS, and return the reason in the Goodbye before the hub hangs up."""
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with context.wrap_socket(socket.create_connection(("127.0.0.1", hub.port), PATIENCE_S)) as line:
        assert line.version() == "TLSv1.3"
        line.sendall(data)
        stream = read_to_the_end(line)
    assert stream.startswith(GREETING)
    stream = stream[len(GREETING) :]
    while stream:
        end = 4 + int.from_bytes(stream[:4])
        last, stream = msgpack.unpackb(stream[4:end]), stream[end:]
    code, reason = last
    assert code == 64
    return reason


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"GET / HTTP/1.1\r\n\r\n", "not the Greenway wire"),
        (b"GRNW\x00\x63", "wire version 99 is unknown here, where version 1 is spoken"),
        (hello("a guess"), "the token is wrong"),
        (GREETING + b"\x00\x00\x00\x03\xc1\xc1\xc1", "not valid msgpack"),
        (GREETING + b"\xff\xff\xff\xff", "4,294,967,295 bytes is over the limit"),
        (GREETING + framed(6, 1, "some id"), "Hello must be the first message"),
        (GREETING + framed(1, "t", "s", "n" * 500, None), "Hello: name has 500 bytes"),
    ],
)
def test_a_caller_who_gets_it_wrong_is_told_why_and_cut_off(hub, bystanders, data, reason):
    assert reason in parting_words(hub, data)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (framed(200), "no message with the code 200"),
        (framed(9, 1, "id", "l_elbow"), "Acquire: parts must be a list"),
        pytest.param(
            framed(6, 1, "some id")[:-3], "half a message arrived in 5 s", marks=pytest.mark.long
        ),
    ],
)
def test_so_is_one_who_has_joined(hub, bystanders, data, reason):
    assert reason in parting_words(hub, hello(hub.address().token) + data)


def test_a_caller_without_tls_is_told_in_plain_text(hub, bystanders):
    with socket.create_connection(("127.0.0.1", hub.port), PATIENCE_S) as line:
        line.sendall(b"hello?\r\n")
        assert b"speaks only TLS" in read_to_the_end(line)


def test_a_broken_handshake_and_stray_datagrams_disturb_nobody(hub, bystanders):
    with socket.create_connection(("127.0.0.1", hub.port), PATIENCE_S) as line:
        line.sendall(b"\x16\x03\x01\x00\x05hello")
        assert read_to_the_end(line)[:1] == b"\x15"  # a TLS alert
    with socket.socket(type=socket.SOCK_DGRAM) as line:
        for size in (0, 1, 29, 500, 5000):
            line.sendto(b"\x01" * size, ("127.0.0.1", hub.port))


def test_a_station_reports_a_wrong_token_and_shows_none_to_another_hub(hub, bystanders):
    right = hub.address().token
    for token, complaint in (
        (right[:-4] + "aaaa", "the hub hung up: the token is wrong"),
        (Credentials.new().tokens["operator"], "does not belong to the hub at 127.0.0.1"),
        ("letmein", "53 characters"),
    ):
        address = replace(hub.address(), token=token)
        with (
            Link(Station("Caller"), lambda address=address: address) as link,
            pytest.raises(OfflineError, match=complaint),
        ):
            link.wait_until_online(PATIENCE_S)


def test_a_station_comes_back_by_itself_after_the_hub_restarts(hub):
    maker = hub.station("Maker")
    maker.create("prop", "Balloon", Motion()).result(PATIENCE_S)
    hub.stop()
    eventually(lambda: not maker.online)
    hub.start()
    wall = hub.station("Wall", "wall")
    eventually(lambda: [thing.name for thing in wall.objects()] == ["Balloon"])


def test_a_figure_is_fetched_once_and_a_damaged_cache_is_mended(hub, tmp_path):
    maker = hub.station("Maker")
    guide = add_character(maker, "Guide", Figure("guide", standard_skeleton(4), ()))
    figure_hash = maker.get(guide).properties["figure"]
    (tmp_path / figure_hash).write_bytes(b"damaged")

    assert len(Figures(maker, tmp_path).load(figure_hash).result(PATIENCE_S).skeleton) == 146
    offline = Figures(Station("Offline"), tmp_path)
    assert len(offline.load(figure_hash).result(PATIENCE_S).skeleton) == 146


def test_credentials_are_private_and_stay_the_same(tmp_path):
    path = tmp_path / "credentials.json"
    first = Credentials.read_or_create(path)
    assert path.stat().st_mode & 0o077 == 0
    assert Credentials.read_or_create(path) == first
    assert len(set(first.tokens.values())) == len(first.tokens)

    path.write_text(path.read_text()[:200])
    with pytest.raises(CredentialsError, match=r"credentials\.json is damaged"):
        Credentials.read_or_create(path)
