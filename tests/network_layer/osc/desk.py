"""The OSC door on a simulated hub, with a lighting desk whose packets the test writes."""

import struct

from pythonosc.osc_message import OscMessage
from pythonosc.osc_message_builder import build_msg

from character_data import Figure, pack_figure, standard_skeleton
from network_layer import CHARACTER, Character, Motion
from network_layer.doors.osc.addresses import OscVenue
from network_layer.doors.osc.door import OscDoor
from tests.network_layer.loopback import eventually
from tests.network_layer.simulation import START_UTC_S, SimulatedVenue
from tests.wall_renderer.grounds import GROUNDS

DESK = ("192.0.2.7", 9000)
SECONDS_1900_TO_1970 = 2_208_988_800


def message(address, *values):
    return build_msg(address, list(values)).dgram


def bundle(at_s, *elements):
    """As OSC 1.0 lays it out. None is the time tag for "immediately"."""
    tag = 1 if at_s is None else round((at_s + SECONDS_1900_TO_1970) * 2**32)
    sized = (struct.pack(">i", len(each)) + each for each in elements)
    return b"#bundle\0" + struct.pack(">Q", tag) + b"".join(sized)


def heard(packet):
    read = OscMessage(packet)
    return read.address, *read.params


class Desk:
    def __init__(self, venue=None):
        self.venue = venue = venue or SimulatedVenue()
        self.staff, self.station = venue.station("Staff"), venue.station("OSC")
        self.replies, self.audit = [], []
        facts = OscVenue(2, lambda: GROUNDS, lambda *entry: self.audit.append(entry))
        self.door = OscDoor(self.station, self._reply, lambda: venue.now, facts)
        self._tick()

    @property
    def utc_s(self):
        return START_UTC_S + self.venue.now

    def character(self, name, **properties):
        packed = pack_figure(Figure("", standard_skeleton(1), ()))
        table = Character(self.venue.result(self.staff.upload(packed))).properties() | properties
        made = self.venue.result(self.staff.create(CHARACTER, name, Motion(), table, kept=True))
        self.venue.advance(0.05)
        return made

    def packet(self, packet, sender=DESK):
        self.door.received(packet, sender)
        self.door.work(self.utc_s)

    def send(self, address, *values):
        """Gives what is wrong with it, if anything."""
        self.replies.clear()
        self.packet(message(address, *values))
        self.venue.advance(0.2)
        return " ".join(text for address, text, *_ in self.replies if address == "/error")

    def until(self, condition):
        """Figures and the park are loaded by threads, in real time."""
        return eventually(lambda: self.venue.advance(0.01) or condition())

    def _reply(self, packet, sender):
        self.replies.append(heard(packet))

    def _tick(self):
        self.door.tick(self.utc_s)
        self.venue.at(self.venue.now + 0.02, self._tick)
