"""A flood costs its sender alone. Work is counted, on a simulated clock or over real sockets."""

import socket
import ssl
import threading
from contextlib import suppress

import pytest

from network_layer import CHARACTER, ROOT, Motion
from network_layer.doors.datagram_port import DatagramPort
from network_layer.doors.dis.pdus import encode
from network_layer.hub.guard import strangers
from network_layer.relay import messages as relay
from network_layer.wire import messages as wire
from network_layer.wire.stream import GREETING, StreamReader, framed
from network_layer.world.objects import Edit
from tests.network_layer.dis.packets import header
from tests.network_layer.dis.test_door import Exercise, entity
from tests.network_layer.fuzzing.hubs import TCP, UDP, Line
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, eventually
from tests.network_layer.relay.test_wrong_partners import BEACON, BOX, Oslo
from tests.network_layer.simulation import SimulatedVenue


def answers(line):
    messages = (wire.decode(each, wire.FROM_HUB) for each in StreamReader().feed(line.heard))
    return [each.request for each in messages if isinstance(each, wire.Answer)]


@pytest.mark.parametrize(
    ("role", "ask", "per_s"),
    [
        ("visitor", lambda n: wire.Look(n, ()), 200),
        ("operator", lambda n: wire.Subscribe(n, None), 10),
        ("operator", lambda n: wire.Announce(n, "bell", {}, False), 200),
        ("operator", lambda n: wire.Create(n, f"o{n}", "box", "", Motion(), {}, True), 1 / 0.0055),
        ("visitor", lambda n: wire.Upload(n, "h", 200_000, 1, bytes(65_536)), 4),
    ],
)
def test_what_is_over_a_ration_waits_its_turn_and_others_do_not(role, ask, per_s):
    venue = SimulatedVenue()
    other, flooder, count = venue.station("Other", "wall"), Line(venue.hub, role), int(2.5 * per_s)
    for number in range(count):
        flooder.send(TCP, wire.encode(ask(number)))
    assert len(answers(flooder)) == pytest.approx(per_s, abs=2)
    found = other.find("nothing")
    venue.advance(0.02)
    assert found.done()
    venue.advance(0.98)
    assert len(answers(flooder)) == pytest.approx(2 * per_s, abs=2)
    venue.advance(0.8)
    assert answers(flooder) == list(range(count))


def test_a_visitor_gets_no_new_ration_by_joining_again():
    venue, answered = SimulatedVenue(), 0
    for _ in range(5):
        flooder = Line(venue.hub, "visitor")
        for number in range(200):
            flooder.send(TCP, wire.encode(wire.Look(number, ())))
        answered += len(answers(flooder))
    assert answered == pytest.approx(200, abs=2)


def test_stations_that_share_a_token_get_four_rations_and_another_machine_its_own():
    venue, answered = SimulatedVenue(), 0
    elsewhere = venue.station("Elsewhere")
    for _ in range(8):
        flooder = Line(venue.hub, "operator")
        for number in range(10):
            flooder.send(TCP, wire.encode(wire.Subscribe(number, None)))
        answered += len(answers(flooder))
    assert answered == pytest.approx(4 * 10, abs=2)
    found = elsewhere.find("nothing")
    venue.advance(0.02)
    assert found.done()


def test_datagrams_over_a_ration_are_dropped_and_forged_ones_cost_the_station_nothing():
    venue, pongs = SimulatedVenue(), []
    flooder, ping = Line(venue.hub, "visitor"), wire.encode(wire.Ping(1.0, True))
    flooder.carry = pongs.append
    for _ in range(1000):
        venue.hub.datagram_received(flooder.cipher.seal(ping)[:-1] + b"??", flooder)
    for _ in range(1000):
        flooder.send(UDP, ping)
    assert len(pongs) == pytest.approx(200, abs=2)


@pytest.mark.long
def test_a_director_may_move_400_figures_in_every_tick():
    venue = SimulatedVenue()
    director = Line(venue.hub, "director")
    for n in range(400):
        director.send(TCP, wire.encode(wire.Create(n, f"f{n}", CHARACTER, "", Motion(), {}, False)))
        director.send(TCP, wire.encode(wire.Acquire(n, f"f{n}", (ROOT,))))
    for tick in range(1, 80):
        edit = Edit(Motion((float(tick), 0.0, 0.0)))
        director.send(UDP, wire.encode(wire.Ping(float(tick), True)))  # Leases need keep-alives.
        for n in range(400):
            director.send(UDP, wire.encode(wire.Write(1, n + 1, tick, edit)))
        venue.advance(0.05)
        assert {each.motion.position[0] for each in venue.hub.objects.values()} == {tick}


def test_a_venue_that_floods_is_dropped_until_it_stops():
    oslo = Oslo()
    oslo.sends(BEACON, *(relay.Seek(n, "nobody", quietly=True) for n in range(2000)))
    oslo.sends(
        *[relay.Seek(0, "nobody", quietly=True)] * 60,
        relay.Changes("park_0_0", 0, 1, 1, came=(BOX,)),
    )
    assert oslo.staff.get("box") is None
    oslo.shows(BOX)
    assert oslo.staff.get("box")


@pytest.mark.parametrize("host", ["127.0.0.1", "127.0.0.2"])
def test_a_simulator_waits_behind_one_datagram_of_anothers_flood(host):
    exercise = Exercise()
    door, now = exercise.door, exercise.venue.now
    for _ in range(5000):
        door.received(b"noise", ("127.0.0.1", 3001), now)
    door.received(encode(entity(marking="Polite"), 7, 1, now), (host, 3000), now)
    for _ in range(2):
        door.read_next(now)
    exercise.advance(1.0)
    assert exercise.names() == ["Polite"]


def test_a_simulator_pays_for_the_pdus_that_the_gateway_passes_over():
    exercise = Exercise()
    door, now, unknown = exercise.door, exercise.venue.now, header(200, bytes(4)) * 500
    for _ in range(100):
        door.received(unknown, ("127.0.0.1", 3001), now)
    assert sum(door.read_next(now) for _ in range(100)) == 512_000 // 8000


def test_a_datagram_that_fails_strands_none_behind_it():
    class Door(DatagramPort):
        def __init__(self):
            self.waiting, self.read = [], []
            super().__init__("Door", "127.0.0.1", 0, 8)

        def _received(self, packet, sender):
            self.waiting += packet

        def _work(self, for_s):
            self.read.append(6 // self.waiting.pop(0))
            return bool(self.waiting)

    door = Door()
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            sender.sendto(bytes([1, 0, 2]), ("127.0.0.1", door.port))
        eventually(lambda: door.read == [6, 3])
    finally:
        door._thread.stop()


def dial(hub, source="127.0.0.1"):
    return hub.enter_context(
        socket.create_connection(("127.0.0.1", hub.port), PATIENCE_S, source_address=(source, 0))
    )


def test_a_flooding_socket_is_held_back_by_tcp_while_another_station_is_served():
    with LoopbackHub() as hub:
        other, tls = hub.station("Other"), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        line, sent = hub.enter_context(tls.wrap_socket(dial(hub))), []
        hello = wire.Hello(hub.address("visitor").token, "secret", "Flooder", ())
        line.sendall(GREETING + framed(wire.encode(hello)))
        megabyte = framed(wire.encode(wire.Look(1, ()))) * 131_072

        def flood():
            line.settimeout(0.5)
            with suppress(TimeoutError):
                while len(sent) < 64:
                    sent.append(line.sendall(megabyte))

        (flooding := threading.Thread(target=flood)).start()
        for _ in range(20):
            other.find("nothing").result(PATIENCE_S)
        flooding.join()
        assert len(sent) < 16  # what the kernel's buffers hold
        assert {each["name"] for each in hub.server.stations()} == {"Other", "Flooder"}


def test_connections_that_never_say_hello_crowd_out_only_their_own(monkeypatch):
    monkeypatch.setattr(strangers, "MAX_STRANGERS", 8)
    monkeypatch.setattr(wire, "SILENCE_S", 60.0)
    with LoopbackHub() as hub:
        wall, slow = hub.station("Wall", "wall"), dial(hub)
        silent = [dial(hub, "127.0.0.2") for _ in range(30)]

        def is_open(line):
            line.setblocking(False)
            try:
                return line.recv(1) != b""
            except OSError as error:
                return isinstance(error, BlockingIOError)

        eventually(lambda: sum(map(is_open, silent)) <= 7)
        assert is_open(slow) and is_open(silent[-1])
        assert hub.station("Late").online and not wall.has_failed
