import contextlib
import re
import struct

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from network_layer import CHARACTER, Motion, Parent, WireError
from network_layer.wire import messages as wire
from network_layer.wire.datagrams import MAX_PAYLOAD_BYTES, DatagramCipher
from network_layer.wire.fields import codec_for
from network_layer.wire.stream import GREETING, StreamReader, framed
from network_layer.world.objects import Edit
from tests.checkout import PROJECT
from tests.network_layer.simulation import TOKENS, SimulatedVenue

EVERY_MESSAGE = wire.FROM_STATION | wire.FROM_HUB
KEY = bytes(range(32))

values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=8) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=12,
)


@pytest.mark.parametrize("kind", EVERY_MESSAGE.values())
def test_every_field_of_every_message_has_a_limit(kind):
    assert codec_for(kind).read


def test_a_field_without_a_limit_cannot_go_on_the_wire():
    with pytest.raises(TypeError, match="no limit"):
        codec_for(tuple[str, ...])


def test_the_protocol_page_lists_every_message_with_its_code():
    page = (PROJECT / "docs/internals/protocol.md").read_text()
    listed = {int(code): name for code, name in re.findall(r"^\| (\d+) \| `(\w+)`", page, re.M)}
    assert listed == {code: kind.__name__ for code, kind in EVERY_MESSAGE.items()}


def test_a_write_has_the_documented_layout_and_may_grow_at_its_end():
    rotation = struct.pack("<4f", 0, 0, 0, 1)
    documented = [10, 3, 7, 1, [None, {"l_elbow": rotation}, None], False]
    write = wire.Write(3, 7, 1, Edit(joints={"l_elbow": (0, 0, 0, 1)}))

    assert wire.encode(write) == msgpack.packb(documented)
    assert wire.decode(msgpack.packb([*documented, "new"]), wire.FROM_STATION) == write
    assert wire.decode(msgpack.packb(documented[:-1]), wire.FROM_STATION) == write


@given(st.lists(st.binary(max_size=40), max_size=6), st.integers(1, 20))
def test_messages_survive_being_cut_into_any_pieces(payloads, piece):
    stream, reader = GREETING + b"".join(map(framed, payloads)), StreamReader()
    pieces = (stream[start : start + piece] for start in range(0, len(stream), piece))
    assert [payload for each in pieces for payload in reader.feed(each)] == payloads


@settings(max_examples=3 * settings().max_examples)
@given(st.sampled_from(sorted(EVERY_MESSAGE)), st.lists(values, max_size=8), st.binary(max_size=30))
def test_anything_at_all_is_a_message_or_a_wire_error(code, fields, noise):
    for payload in (msgpack.packb([code, *fields]), noise):
        with contextlib.suppress(WireError):
            message = wire.decode(payload, EVERY_MESSAGE)
            assert wire.decode(wire.encode(message), EVERY_MESSAGE) == message


def test_a_datagram_is_secret_fits_a_packet_and_opens_once_at_the_other_end():
    station, hub = DatagramCipher(7, KEY, at_hub=False), DatagramCipher(7, KEY, at_hub=True)
    early, late = station.seal(b"l_elbow"), station.seal(bytes(MAX_PAYLOAD_BYTES))

    assert b"l_elbow" not in early
    assert len(late) < 1200
    assert hub.open(late) == bytes(MAX_PAYLOAD_BYTES)
    assert hub.open(early) == b"l_elbow"
    assert hub.open(early) is hub.open(late) is None
    assert station.open(station.seal(b"reflected")) is None


def test_a_datagram_with_any_bit_flipped_does_not_open():
    packet = DatagramCipher(7, KEY, at_hub=False).seal(b"payload")
    hub = DatagramCipher(7, KEY, at_hub=True)
    for bit in range(8 * len(packet)):
        flipped = (int.from_bytes(packet) ^ 1 << bit).to_bytes(len(packet))
        assert hub.open(flipped) is None
    assert hub.open(packet) == b"payload"


def test_repeating_a_silent_tablets_packets_does_not_keep_its_lock():
    venue = SimulatedVenue()
    tablet = venue.station("Tablet")
    guide = venue.result(tablet.create(CHARACTER, "Guide", Motion(), kept=True))
    tablet.acquire(guide, ["l_elbow"])
    venue.advance(1)
    link = venue.links[tablet]
    link.cut()
    overheard = link.datagrams_up[-2]
    for _ in range(22):
        venue.hub.datagram_received(overheard, link)
        venue.advance(0.1)
    assert venue.hub.objects[guide].holders == {}


class Sink:
    def write(self, data):
        pass

    def close(self):
        pass


@pytest.mark.parametrize("copies", [300, pytest.param(1500, marks=pytest.mark.long)])
def test_damaged_copies_of_real_requests_never_break_the_hub_or_a_bystander(copies):
    venue = SimulatedVenue(5)
    wall = venue.station("Wall", "wall")
    edit = Edit(Motion(velocity=(1, 0, 0)), {"l_elbow": (0, 0, 0, 1)})
    script = [
        wire.Hello(TOKENS["operator"], "secret", "Fuzzy", None),
        wire.Create(1, "a", "prop", "A", Motion(), {"sites": {"": [1, 2, 3]}}, True),
        wire.Create(2, "b", "prop", "B", Motion(parent=Parent("a", "")), {}, False),
        wire.Change(3, "a", {"k": 1}, edit),
        wire.Acquire(4, "a", ("l_elbow", "@root")),
        wire.Write(1, 1, 1, edit),
        wire.Release(5, 4, edit),
        wire.HandOver(6, "b", None),
        wire.Upload(7, "h", 3, 0, b"abc"),
        wire.Delete(8, "a"),
    ]
    payloads = [wire.encode(message) for message in script]
    for _ in range(copies):
        damaged = [bytearray(payload) for payload in payloads]
        victim = venue.random.choice(damaged[1:])
        victim[venue.random.randrange(len(victim))] = venue.random.randrange(256)
        port = Sink()
        venue.hub.connected(port, "fuzzy")
        venue.hub.received(port, GREETING + b"".join(framed(bytes(each)) for each in damaged))
        venue.hub.disconnected(port)
        venue.advance(0.01)
        assert wall.online, wall.problem
    venue.advance(1)
    assert {thing.id: thing for thing in wall.objects()} == dict(venue.hub.objects)
