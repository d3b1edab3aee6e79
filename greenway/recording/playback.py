"""Stands in for a hub, and tells real stations what a recording holds. It opens no socket."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from greenway.recording.changes import Change, apply, changes
from greenway.recording.contents import Scene
from greenway.recording.reading import Recording
from network_layer import RIDER, ROOT, Holder, Motion, Station, WorldObject, content_hash
from network_layer.kinds.sounds import LISTENER
from network_layer.kinds.voices import DESK, READS_TEXT, TALKS, Desk
from network_layer.wire import messages as wire
from network_layer.wire.datagrams import KEY_BYTES
from network_layer.wire.moves import motion_in
from network_layer.wire.stream import GREETING, StreamReader, framed
from network_layer.world.objects import Edit

TOUR = ""  # in place of a rider to follow
_NOT_FOLLOWED = "@"  # the home of the venue's other riders, who thus get no pane and lend no ears
_CAMERA = "camera"
_QUIET_S = 1.0


@dataclass
class _Seat:
    """A station's port. Any thread may write to it."""

    station: Station
    hears: bool
    said: deque[bytes] = field(default_factory=deque)
    reader: StreamReader = field(default_factory=StreamReader)
    leases: dict[int, str] = field(default_factory=dict)  # objects' ids, by grant

    def write(self, data: bytes) -> None:
        self.said.append(data)

    def send_datagram(self, packet: bytes) -> None:
        """With no answer, the station says everything by `write`."""

    def close(self) -> None:
        self.said.clear()

    def tell(self, message: wire.Message) -> None:
        self.station.received(framed(wire.encode(message)))


class Playback:
    """`clock` gives the seconds from the recording's start, and never goes back.

    Stations keep their recorded park time, so the times within properties need no change. With a
    rider's id or TOUR to `follow`, the venue's own riders are replaced by that one, or by none.
    """

    def __init__(
        self, recording: Recording, clock: Callable[[], float], follow: str | None = None
    ) -> None:
        self.camera: Motion | None = None  # where the sound is heard from while nobody rides
        self._shown_camera: Motion | None = None
        self._recording, self._clock, self._follow = recording, clock, follow
        self._seats: list[_Seat] = []
        self._objects: dict[str, WorldObject] = {}
        self._listeners: dict[str, WorldObject] = {}  # the stations' own
        self._origin_s, self._clock_steps, self._writes = math.nan, 0, 0
        self._told_s = -math.inf
        self._asset: tuple[str, bytes | None] = ("", None)  # the last that was asked for
        self._entries = recording.entries(clock())
        self._next = next(self._entries, None)
        self._play_until(max(clock(), self._next[0] if self._next else 0.0))

    def station(self, name: str, *, hears: bool = False) -> Station:
        """It is online at once. One that `hears` is for the sound."""
        seat = _Seat(Station(name, monotonic=self._clock), hears)
        self._seats.append(seat)
        seat.station.connected(seat, "none")
        self.answer()
        return seat.station

    def step(self) -> None:
        """Call it often, from one thread."""
        now = self._clock()
        if now - self._told_s >= _QUIET_S:
            self._tell_the_time()
        self._play_until(now)
        if (camera := self.camera) and camera is not self._shown_camera:
            self._lend_ears_to(camera)
        for seat in self._seats:
            seat.station.tick()
        self.answer()

    def answer(self) -> None:
        """Serve what the stations have asked for, such as figures."""
        for seat in self._seats:
            while seat.said:
                for payload in seat.reader.feed(seat.said.popleft()):
                    self._serve(seat, wire.decode(payload, wire.FROM_STATION))

    def _play_until(self, now: float) -> None:
        while self._next and self._next[0] <= now:
            (at_s, entry), self._next = self._next, next(self._entries, None)
            if isinstance(entry, Scene):
                self._set(entry, at_s)
            elif isinstance(entry, wire.Present):
                self._change(wire.Present(self._recast(entry.object)))
            elif isinstance(entry, Change):
                self._change(entry)
            elif isinstance(entry, wire.Voice):
                self._voice(entry)
            else:
                self._tell_all(entry)

    def _set(self, scene: Scene, at_s: float) -> None:
        if not abs(scene.park_time_s - at_s - self._origin_s) < 1e-3:
            self._origin_s, self._clock_steps = scene.park_time_s - at_s, self._clock_steps + 1
            self._tell_the_time()
        present = {thing.id: self._recast(thing) for thing in scene.objects}
        for object_id in self._objects | present:
            for change in changes(self._objects.get(object_id), present.get(object_id)):
                self._change(change)

    def _recast(self, thing: WorldObject) -> WorldObject:
        venue = self._recording.header.venue
        if self._follow is None or thing.kind != RIDER:
            return thing
        if thing.id == self._follow:
            return thing.but(home=venue)
        return thing.but(home=_NOT_FOLLOWED) if thing.home == venue else thing

    def _change(self, change: Change) -> None:
        apply(self._objects, change)
        self._tell_all(change)

    def _voice(self, voice: wire.Voice) -> None:
        for seat in self._seats:
            # A hall leaves out its own riders' voices, which here nobody would hear otherwise.
            is_talk = seat.hears and voice.manner == TALKS
            seat.tell(replace(voice, manner=READS_TEXT) if is_talk else voice)

    def _lend_ears_to(self, camera: Motion) -> None:
        """A hall hears from the figure at an operator's desk, so this desk is its own figure."""
        whose, properties = (self._recording.header.venue, None), Desk(_CAMERA).properties()
        self._shown_camera = camera
        for seat in (each for each in self._seats if each.hears):
            seat.tell(wire.Present(WorldObject(_CAMERA, DESK, "", *whose, camera, properties)))

    def _tell_all(self, message: wire.Message) -> None:
        frame = framed(wire.encode(message)) if self._seats else b""
        for seat in self._seats:
            seat.station.received(frame)

    def _tell_the_time(self) -> None:
        self._told_s = self._clock()
        for seat in self._seats:
            seat.tell(self._pong(seat, self._told_s))

    def _pong(self, seat: _Seat, sent_s: float) -> wire.Pong:
        # A station takes the reading to be from half way through the round trip.
        time_s = self._origin_s + (sent_s + self._clock()) / 2
        return wire.Pong(sent_s, time_s, tuple(seat.leases), self._clock_steps)

    def _serve(self, seat: _Seat, message: wire.Message) -> None:
        match message:
            case wire.Hello():
                self._welcome(seat)
            case wire.Ping():
                seat.tell(self._pong(seat, message.sent_s))
            case wire.Download():
                seat.tell(self._chunk(message))
            case wire.Speak(speaker, sequence, level, opus, manner):
                self._voice(wire.Voice(speaker, sequence, level, opus, manner, False))
            case wire.Acquire(request, object_id, (part,)) if part == ROOT:
                seat.leases = {k: v for k, v in seat.leases.items() if v != object_id}
                seat.leases[request] = object_id
                seat.tell(wire.Granted(request, request))
            case wire.Move() | wire.Write() if message.grant in seat.leases:
                edit = message.edit if isinstance(message, wire.Write) else Edit(motion_in(message))
                self._writes += 1
                self._listen(wire.Edited(seat.leases[message.grant], (1, self._writes), edit))
            case wire.Request():
                self._grant(seat, message)
                seat.tell(wire.Done(message.request))

    def _grant(self, seat: _Seat, ask: wire.Request) -> None:
        """Typed text is read aloud, and its caption waits for that, only near a listener."""
        if isinstance(ask, wire.Create) and ask.kind == LISTENER:
            whose = self._recording.header.venue, seat.station.id
            ear = WorldObject(ask.id, ask.kind, ask.name, *whose, ask.motion, ask.properties)
            self._listen(wire.Present(ear))
        elif isinstance(ask, wire.Change) and ask.id in self._listeners:
            self._listen(wire.Described(ask.id, seat.station.id, ask.properties))
        elif isinstance(ask, wire.Delete) and ask.id in self._listeners:
            self._listen(wire.Gone(ask.id))

    def _listen(self, change: Change) -> None:
        """A wall is not told that a listener records: no microphone is live here."""
        ear = self._listeners.get(apply(self._listeners, change))
        for seat in self._seats:
            if seat.hears or ear is None or isinstance(change, wire.Edited):
                seat.tell(change)
            else:
                seat.tell(wire.Present(ear.but(properties=ear.properties | {"records": False})))

    def _welcome(self, seat: _Seat) -> None:
        header, station = self._recording.header, seat.station
        you, time_s = Holder(station.id, station.name, "#9aa0a6"), self._origin_s + self._clock()
        role, park = "audio" if seat.hears else "wall", content_hash(header.brief)
        station.received(GREETING)
        greeting = header.venue, 1, role, you, time_s, 1, bytes(KEY_BYTES), park, header.opened_s
        seat.tell(wire.Welcome(*greeting))
        for thing in self._objects.values():
            seat.tell(wire.Present(thing))
        seat.tell(wire.CaughtUp())

    def _chunk(self, ask: wire.Download) -> wire.Answer:
        if self._asset[0] != ask.hash:
            self._asset = ask.hash, self._recording.asset(ask.hash)
        if (content := self._asset[1]) is None:
            return wire.Refused(ask.request, "the recording does not hold it")
        piece = content[ask.offset : ask.offset + wire.CHUNK_BYTES]
        return wire.Chunk(ask.request, len(content), piece)
