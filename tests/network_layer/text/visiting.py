"""Text doors on simulated venues, and visitors who type into them."""

from functools import cache

from avatars_hanim.words import built_in_vocabulary
from greenway.doors.text import guidebook
from network_layer import Motion, Parent
from network_layer.doors.text.door import TextDoor, TextSettings
from park_world import default_park


@cache
def book():
    return guidebook(default_park(), built_in_vocabulary())


class Door:
    """It ticks with its venue's clock."""

    def __init__(self, venue, **settings):
        self.venue, self.station = venue, venue.station("Text door")
        self.staff = venue.station("Staff")
        self.next_names = []  # So that a test can say what its visitors are to be called.
        settings = TextSettings(fresh_name=self._name, **settings)
        self.logic = TextDoor(self.station, book(), lambda: "a-figure", settings)
        self._tick()

    def visitor(self, name, at=None, locale="park", host="127.0.0.1"):
        visitor = Visitor(self, host)
        self.next_names = [name]
        visitor.greeting = visitor.type("", 1.0)
        if at:
            visitor.put(at, locale)
        return visitor

    def _name(self, taken):
        return self.next_names.pop() if self.next_names else TextSettings().fresh_name(taken)

    def _tick(self):
        self.venue.at(self.venue.now + 0.1, self._tick)
        self.logic.tick()


class Visitor:
    def __init__(self, door, host="127.0.0.1"):
        self.door, self.closed, self._unread = door, False, b""
        self._guest = door.logic.connected(self, host)

    @property
    def id(self):
        return self._guest.id

    @property
    def figure(self):
        return self.door.staff.get(self.id)

    def write(self, data):
        self._unread += data

    def close(self):
        self.closed = True

    def send(self, data):
        self.door.logic.received(self._guest, data)

    def read(self, after_s=0.0):
        if after_s:
            self.door.venue.advance(after_s)
        text, self._unread = self._unread.decode(), b""
        return text.replace("\r\n", "\n").strip()

    def type(self, line, wait_s=0.6):
        self.read()
        self.send(line.encode() + b"\r\n")
        return self.read(wait_s)

    def put(self, position, locale="park", heading_rad=0.0):
        motion = Motion(position, heading_rad, parent=Parent(locale))
        self.door.venue.result(self.door.staff.change(self.id, motion=motion))
        return self.read(1.0)
