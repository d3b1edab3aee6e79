"""The OSC and DIS doors as targets. An input is up to four datagrams, with `BETWEEN` between."""

import struct
import warnings

from network_layer import RIDER, Motion
from network_layer.doors.dis.pdus import EntityType, encode
from tests.network_layer.dis.packets import collision, header
from tests.network_layer.dis.test_door import EQUATOR_M, Exercise, entity
from tests.network_layer.osc.desk import Desk, bundle, message
from tests.network_layer.simulation import START_UTC_S

BETWEEN = b"|||"
_INPUTS_PER_VENUE = 200  # Making one costs far more than a datagram does.


class _Lasting:
    def __init__(self, make):
        self._make, self._uses = make, 0

    def __call__(self):
        if self._uses % _INPUTS_PER_VENUE == 0:
            self._made = self._make()
        self._uses += 1
        return self._made


@_Lasting
def _desk():
    desk = Desk()
    desk.character("Guide")
    desk.staff.create(RIDER, "Bike 1", Motion(), {"bike": 1, "visitor": "Mika"})
    desk.until(lambda: not desk.send("/character/Guide/l_elbow/degrees", 0.0, 0.0, 0.0))
    return desk


_exercise = _Lasting(Exercise)


def check_osc(data):
    desk = _desk()
    for packet in data.split(BETWEEN)[:4]:
        desk.packet(packet)
    desk.venue.timeline.now += 0.1
    desk.venue.advance(0.02)
    assert desk.station.online and desk.staff.online, desk.station.problem
    desk.replies.clear()


def check_dis(data):
    exercise = _exercise()
    venue = exercise.venue
    with warnings.catch_warnings(action="error"):
        for datagram in data.split(BETWEEN)[:4]:
            exercise.read(datagram)
        venue.timeline.now += 0.3
        exercise.door.tick(venue.now)
        venue.advance(0.02)
    assert exercise.station.online and exercise.wall.online, exercise.station.problem


_SHOW = {"calm": [1], "volume": [0.5], "hour": [12.0], "stage": ["Guide"], "place": ["plaza"]}
_GUIDE = {
    "l_elbow/degrees": [10.0, 0, 0.0],
    "r_*/quaternion": [0.0, 0.0, 0.0, 1.0],
    "tell": ["wave"],
    "say": ["hello"],
    "*/reset": [],
}
OSC_SEEDS = [
    *(message(f"/show/{name}", *values) for name, values in _SHOW.items()),
    *(message(f"/character/Guide/{name}", *values) for name, values in _GUIDE.items()),
    message("/{show,camera}/[a-h1]*", True, None, b"blob", [1, 2.0]),
    message("/camera/1", "eyes") + BETWEEN + message("//volume"),
    message("/scenario/fountain/start", 1) + BETWEEN + message("/bike/1/speed"),
    bundle(START_UTC_S + 3, message("/show/hour", 3), bundle(None, message("/show/calm", 0))),
]

_IDS = (2, 5, 1, 2, 5, 2, 0, 0, 0, 2, 5, 9)
_MOVING = {"velocity": (1, 2, 3), "acceleration": (1, 0, 0), "angular_velocity": (0, 0, 1)}
DIS_SEEDS = [
    *(encode(entity(n, algorithm=n, marking="Car", **_MOVING), 7, 1, 0.0) for n in range(1, 10)),
    encode(entity(1, EntityType(3, 1)), 6, 1, 0.0) + BETWEEN + collision((2, 5, 1), (2, 5, 2)),
    header(2, struct.pack(">12H4x3d16x4f", *_IDS, EQUATOR_M, 0, 0, 1, 2, 3, 100)),
    header(3, struct.pack(">12H3f3d28xB3x", *_IDS, 1, 2, 3, EQUATOR_M, 0, 0, 1)),
]
