"""A hub's two sides as targets. An input is a list, in msgpack, of what is sent and how."""

import struct
import zlib
from contextlib import suppress

import msgpack

from network_layer import CHARACTER, RIDER, Holder, Motion, Parent, WorldObject, content_hash
from network_layer.client.partners import set_consent
from network_layer.client.voices import open_voice
from network_layer.kinds.blocks import BLOCKS, BLOCKS_ID
from network_layer.kinds.sounds import LISTENER
from network_layer.kinds.venues import NOWHERE
from network_layer.kinds.voices import VOICE_RULES, VOICE_RULES_ID
from network_layer.relay import messages as relay
from network_layer.relay.post import Post, packed
from network_layer.wire import messages as wire
from network_layer.wire.datagrams import DatagramCipher
from network_layer.wire.fields import WireError
from network_layer.wire.moves import pack_motion
from network_layer.wire.stream import GREETING, StreamReader, framed
from network_layer.world.objects import Edit
from tests.network_layer.simulated_relay import RelayedVenue, SimulatedPark
from tests.network_layer.simulation import CLEAR, START_UTC_S, TOKENS, SimulatedVenue

TCP, UDP, RAW, WAIT = range(4)
ROLES = ("operator", "visitor", "audio", "bike", "director", None)
HERE = Motion((1.0, 0.0, 1.0))
MOVING = Motion((1.0, 0.0, 1.0), velocity=(1.0, 0.0, 0.0), time_s=START_UTC_S)
POSE = Edit(MOVING, {"l_elbow": (0.0, 0.0, 0.0, 1.0)}, (0.0, 0.1, 0.0))
PARTS = ("l_elbow", "@root", "@pelvis")


class Line:
    """A station that sends whatever it is given."""

    def __init__(self, hub, role):
        self.hub, self.heard, self.cipher = hub, b"", None
        self.is_closed = False
        hub.connected(self, "fuzzy:1")
        hub.received(self, GREETING)
        if role:
            hub.received(self, framed(wire.encode(wire.Hello(TOKENS[role], role, role, None))))
            welcome = wire.decode(next(StreamReader().feed(self.heard)), wire.FROM_HUB)
            self.cipher = DatagramCipher(welcome.channel, welcome.key, at_hub=False)

    def send(self, how, payload):
        if how == UDP:
            self.hub.datagram_received(self.cipher.seal(payload) if self.cipher else payload, self)
        else:
            self.hub.received(self, payload if how == RAW else framed(payload))

    def write(self, data):
        self.heard += data

    def close(self):
        self.is_closed = True

    def queue_down(self, size):
        return 0.0

    def carry(self, deliver):
        pass


def _steps(data):
    with suppress(ValueError, TypeError, msgpack.UnpackException):
        if isinstance(script := msgpack.unpackb(data), list):
            return script[:40]
    return [[0, TCP, data], [0, UDP, data], [5, RAW, data]]


def _payload(value):
    """Messages inside messages are lists too, behind "packed", so that mutations reach them."""

    def inner(each):
        match each:
            case ["packed", message]:
                return _payload(message)
            case ["deflated", message]:
                return zlib.compress(_payload(message))
        return list(map(inner, each)) if isinstance(each, list) else each

    return value if isinstance(value, bytes) else msgpack.packb(inner(value))


def _wait(venue, seconds):
    venue.timeline.now += seconds
    venue.advance(0.02)


def _furnish(venue):
    wall, staff = venue.station("Wall", "wall"), venue.station("Staff")
    staff.create("prop", "Safe", HERE, object_id="safe")
    properties = {"for_visitors": True}
    venue.result(staff.create(CHARACTER, "Child", HERE, properties, kept=True, object_id="child"))
    return wall, staff


def _check(venue, wall, staff):
    _wait(venue, 0.3)
    assert not (wall.problem or staff.problem), wall.problem or staff.problem
    safe = venue.hub.objects["safe"]
    assert (safe.owner, safe.properties, safe.motion) == (staff.id, {}, HERE)
    for thing in venue.hub.objects.values():  # The next station to join must be able to read it.
        wire.decode(wire.encode(wire.Present(thing)), wire.FROM_HUB)
    venue.store.objects()
    venue.store.close()


def check_codecs(data):
    """No hub, so a hundred times as many inputs. What can be read can be passed on."""
    for table in (wire.FROM_STATION, wire.FROM_HUB):
        message = None
        with suppress(WireError):
            message = wire.decode(data, table)
        if message:
            wire.decode(wire.encode(message), table)
    with suppress(WireError):
        Post("leeds", None).open("park.oslo.all", data)
    with suppress(WireError):
        list(StreamReader().feed(GREETING + data))


def check_wire(data):
    venue, lines = SimulatedVenue(), {}
    wall, staff = _furnish(venue)
    for step in _steps(data):
        match step:
            case [int(), int(how), _] if how == WAIT:
                _wait(venue, 0.6)
            case [int(who), int(how), message]:
                role = ROLES[who % len(ROLES)]
                if role not in lines or lines[role].is_closed:
                    lines[role] = Line(venue.hub, role)
                lines[role].send(how, _payload(message))
    _wait(venue, 0.1)
    for line in lines.values():
        venue.hub.disconnected(line)
    _check(venue, wall, staff)


def check_relay(data):
    venue = RelayedVenue(SimulatedPark(), "leeds", CLEAR)
    wall, staff = _furnish(venue)
    set_consent(staff, hears_text=True, gathers=True)
    staff.create(LISTENER, "Hall", HERE)
    staff.look_from([("park", 0.0, 0.0)])
    venue.result(open_voice(staff, "oslo", 60))
    _wait(venue, 0.3)
    for step in _steps(data):
        match step:
            case [int(), int(how), _] if how == WAIT:
                staff.acquire("box", PARTS)
                staff.find("Far@oslo")
                staff.download(content_hash(b"abc"))
                _wait(venue, 0.3)
            case [int(who), int(), note]:
                venue.bus.listener.received(f"park.{('oslo', 'lyon')[who % 2]}.all", _payload(note))
    _check(venue, wall, staff)


def _tree(message):
    return msgpack.unpackb(wire.encode(message))


def _note(note, inner=None):
    tree = msgpack.unpackb(packed(note, run=1))
    return [0, TCP, [*tree[:-1], inner] if inner else tree]


def _by(role, how, *messages):
    return [[ROLES.index(role), how, _tree(each)] for each in messages]


_PAUSE = [0, WAIT, 0]
_SITES = {"sites": {"seat": [1, 2, 3]}, "power_w": 5.0, "@shared": True}
_MOVE = wire.Move(1, 1, 3, pack_motion(MOVING), int(START_UTC_S), Parent())
WIRE_SEEDS = [
    [
        *_by(
            "operator",
            TCP,
            wire.Create(1, "a", CHARACTER, "A", HERE, _SITES, True),
            wire.Create(2, "b", "prop", "B", Motion(parent=Parent("a", "seat")), {}, False),
            wire.Change(3, "a", {"k": 1}, POSE),
            wire.Acquire(4, "a", PARTS),
            wire.Write(1, 1, 1, POSE, True),
        ),
        *_by("operator", UDP, _MOVE, wire.Ping(1.0, True, 0, 1)),
        *_by("operator", TCP, wire.Acquire(9, "b", ("skull",))),
        *_by("operator", UDP, wire.Drag(1, 2, 1, b"\1" + bytes(6))),
        _PAUSE,
        *_by("director", TCP, wire.Seize(1, "a", PARTS), wire.Acquire(2, "a", PARTS)),
        *_by("operator", TCP, wire.Release(5, 4, POSE), wire.HandOver(6, "b", None)),
        *_by("operator", TCP, wire.Delete(8, "a")),
    ],
    [
        *_by("bike", TCP, wire.Create(1, "r", RIDER, "Bike", HERE, {"visitor": "Mika"}, False)),
        *_by("bike", TCP, wire.Acquire(2, "r", ("@root",)), wire.Look(3, (("park", 0.0, 0.0),))),
        *_by("bike", TCP, wire.Change(4, "r", {"power_w": 9.0, "drafting": True}, Edit())),
        *_by("bike", UDP, _MOVE),
        *_by(
            "audio",
            TCP,
            wire.Create(1, "e", LISTENER, "", HERE, {"doors": [["a", 1, 2, 3]]}, False),
        ),
        _PAUSE,
        *_by("audio", UDP, wire.Speak("r", 2, 70, b"opus", 0)),
        *_by("operator", TCP, wire.Announce(1, "say", {"figure": "r", "text": "hi"}, True)),
        *_by("operator", TCP, wire.Announce(2, "dismiss", {"rider": "r"}, False)),
    ],
    [
        *_by(
            "visitor",
            TCP,
            wire.Subscribe(1, ("park",)),
            wire.Find(2, "safe"),
            wire.Acquire(3, "child", ("l_elbow",)),
            wire.Change(4, "child", {"clip": "wave"}, Edit()),
            wire.Upload(5, content_hash(b"abc"), 3, 0, b"abc"),
            wire.Download(6, content_hash(b"abc"), 1),
        ),
        *_by(
            "operator",
            TCP,
            wire.Invite(1, "nobody"),
            wire.Create(2, VOICE_RULES_ID, VOICE_RULES, "", NOWHERE, {"talks_with:a": 1e10}, True),
            wire.Create(3, BLOCKS_ID, BLOCKS, "", NOWHERE, {"venue:a": ["a", 1e10]}, True),
            wire.Announce(4, "tell", {"speaker": "child", "sentence": "wave"}, False),
        ),
        *_by(None, TCP, wire.Hello(TOKENS["wall"], "s", "W", ("park",), "#e69f00")),
        *_by(None, TCP, wire.Pair(b"n", b"p")),
    ],
]

_WHO = Holder("station", "Olga", "#e69f00")
_BEACON = _note(relay.Beacon("", "Oslo", 3600, 1, True, True, 1, (("park", 1.0, 2.0, 3),), True))
_BOX = WorldObject("box", CHARACTER, "Box", "", None, HERE, _SITES, holders={"skull": _WHO})
_RIDER = WorldObject("r", RIDER, "Bike", "", "s", Motion(parent=Parent("box", "seat")), {"a": "b"})
_SHORT = struct.pack("<10fd", *[1.0] * 10, START_UTC_S)
_CAME = relay.Changes("park_0_0", 0, 1, 2, came=(_BOX, _RIDER))
_PATCH = relay.Patch("box", False, _SHORT, None, POSE, {"k": "v"}, ("s", {"l_elbow": _WHO}))


def _ask(request):
    return _note(relay.Ask(_WHO, b""), ["packed", _tree(request)])


RELAY_SEEDS = [
    [
        *(_BEACON, _PAUSE, _note(relay.Deflated(b""), ["deflated", _note(_CAME)[2]]), _PAUSE),
        *(_note(relay.Reply(n, _BOX, 5, None, {"skull": _WHO})) for n in (1, 2, 3)),
        _note(relay.Changes("park_0_0", 1, 7, 1, (_PATCH,), left={"r": "park_1_0"})),
        _note(relay.Holding((1,), (2,))),
        _note(relay.Ended(1, "why")),
        _note(relay.Fetched(content_hash(b"abc"), 3, 0, b"abc")),
        _note(relay.Farewell()),
    ],
    [
        _BEACON,
        _ask(wire.Acquire(1, "child", PARTS)),
        _note(relay.Wrote(1, b""), ["packed", _tree(wire.Write(1, 1, 1, POSE, True))]),
        _note(relay.Wrote(1, b""), ["packed", _tree(_MOVE)]),
        _ask(wire.Change(2, "child", {"clip": "wave"}, Edit())),
        _note(relay.Alive((1,))),
        _ask(wire.Release(3, 1, POSE)),
        _ask(wire.Seize(4, "safe", PARTS)),
        _note(relay.Offer(5, _RIDER)),
        _note(relay.Seek(6, "Child")),
        _note(relay.Want(("park_0_0",))),
        _note(relay.Fetch(content_hash(b"abc"), 0, 10)),
        _PAUSE,
    ],
    [
        *(_BEACON, _PAUSE, _note(relay.Part(0, True, b""), ["packed", _note(_CAME)[2]])),
        _note(relay.Told("say", {"figure": "r", "text": "sh1t a b"}, _WHO)),
        _note(relay.Told("aside", {"figure": "x", "name": "N", "text": "t"}, _WHO)),
        _note(relay.Listening((("park", 0.0, 0.0, 0.0),), False, True)),
        _note(relay.Spoken("r", 2, 70, b"opus", True)),
        _note(relay.TimeAsked(1.0)),
        _note(relay.TimeTold(1.0, START_UTC_S, 1)),
        _PAUSE,
    ],
]
CODEC_SEEDS = [_payload(step[2]) for script in WIRE_SEEDS + RELAY_SEEDS for step in script]
CODEC_SEEDS.append(wire.encode(wire.Present(_BOX)))
WIRE_SEEDS, RELAY_SEEDS = (list(map(msgpack.packb, each)) for each in (WIRE_SEEDS, RELAY_SEEDS))
