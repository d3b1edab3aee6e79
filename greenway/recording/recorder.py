"""Writes all that a station sees into a recording."""

import re
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress

from bike_station.logbook import lending
from greenway.console.footfall import FOOTFALL
from greenway.recording.blocks import LONGEST_S, FullError, Kind, Writer
from greenway.recording.changes import changes
from greenway.recording.contents import Asset, Header, News, Scene, Visit, plain
from greenway.recording.voices import VoiceGate
from greenway.venue.settings import Venue
from network_layer import LIBRARY, Station, WorldObject
from network_layer.client.saying import may_speak
from network_layer.kinds import KEYBOARD
from network_layer.kinds.blocks import BLOCKS
from network_layer.kinds.glimpses import GLIMPSE, LOOK_AT
from network_layer.kinds.guests import ASIDE, RECEIPT, ROSTER
from network_layer.kinds.guides import GUIDE
from network_layer.kinds.scenarios import SCENARIO
from network_layer.kinds.show import SHOW
from network_layer.kinds.sounds import LISTENER
from network_layer.kinds.voices import DESK, MICROPHONE, SAY, VOICE_RULES
from network_layer.wire import messages as wire
from network_layer.wire.stream import WIRE_VERSION
from park_world import GENERATOR_VERSION

WRITE_EVERY_S = 0.5
SCENE_EVERY_S = 60.0
_CLOCK_STEP_S = 0.5
_MOST_DOWNLOADS = 4
_HASH = re.compile(r"[0-9a-f]{64}")
# The hall's own equipment and rules, which would act on whoever plays it.
_NOT_OF_THE_PARK = frozenset(
    {BLOCKS, DESK, FOOTFALL, GLIMPSE, GUIDE, KEYBOARD, LISTENER, MICROPHONE, SCENARIO, VOICE_RULES}
)
_SHOWN_OF_THE_SHOW = ("hour", "hides_remote")
_PRIVATE_EVENTS = frozenset({ASIDE, lending.QUESTION, LOOK_AT, RECEIPT, ROSTER})

_News = tuple[WorldObject | None, WorldObject | None] | wire.Event | wire.Voice


def header_for(station: Station, brief: bytes, venue: Venue) -> Header:
    time_s, light = station.park_time(), venue.daylight
    day = station.hub_started_s or time_s, light.day_minutes, light.hour
    if light.follow_clock:
        day = time_s, 0.0, (time_s + time.localtime().tm_gmtoff) / 3600 % 24
    return Header(WIRE_VERSION, GENERATOR_VERSION, brief, station.venue, time_s, *day)


class Recorder:
    """`step` it about ten times a second. That and making it raise FullError."""

    def __init__(self, station: Station, writer: Writer, header: Header, *, voices: bool) -> None:
        self.at_s = 0.0  # from the start
        self._station, self._writer = station, writer
        self._gate = VoiceGate(station) if voices else None
        self._heard: deque[tuple[float, float, _News]] = deque()  # from the network's thread
        self._objects: dict[str, WorldObject] = {}
        self._entries: list[tuple[float, bytes]] = []
        self._visits: dict[Visit, bool] = {}  # and whether each is written
        self._assets: set[str] = set()
        self._wanted: deque[str] = deque()
        self._downloads: dict[str, Future[bytes]] = {}
        self._written_s = self._scene_s = 0.0
        writer.add(Kind.HEADER, 0.0, plain(header))
        self._stops = [station.watch(lambda *change: self._hear(change))]
        self._stops.append(station.listen(self._hear_event))
        station.on_voice = self._hear_voice
        self._now, self._origin_s = station.monotonic(), station.park_time()
        for _ in range(len(self._heard)):
            self._take(self._heard.popleft()[2])
        self._entries = []
        self._write_scene()

    @property
    def is_fetching(self) -> bool:
        return bool(self._wanted or self._downloads)

    def step(self) -> None:
        if self._gate:
            self._gate.step()
        self._catch_up()
        if self.at_s - self._scene_s >= SCENE_EVERY_S:
            self._write_scene()
        elif self.at_s - self._written_s >= WRITE_EVERY_S:
            self._write_news()
        self.fetch()

    def fetch(self) -> None:
        """After `stop`, go on with this while it `is_fetching`."""
        for name, download in list(self._downloads.items()):
            if download.done() and not self._downloads.pop(name).exception():
                self._writer.add(Kind.ASSET, self._written_s, plain(Asset(name, download.result())))
        while self._wanted and len(self._downloads) < _MOST_DOWNLOADS:
            name = self._wanted.popleft()
            self._downloads[name] = self._station.download(name)

    def stop(self) -> None:
        self._deafen()
        self._catch_up()
        self._write_news()

    def close(self) -> None:
        """The writer stays open."""
        self._deafen()
        with suppress(FullError):
            self._writer.add(Kind.END, self._written_s, None)

    def _deafen(self) -> None:
        self._station.on_voice = lambda _: None
        for stop in self._stops:
            stop()

    def _hear(self, news: _News) -> None:
        self._heard.append((self._station.monotonic(), self._station.park_time(), news))

    def _hear_event(self, event: wire.Event) -> None:
        is_muted = event.kind == SAY and not may_speak(
            self._station, str(event.details.get("figure"))
        )
        if not is_muted and event.kind not in _PRIVATE_EVENTS:
            self._hear(event)

    def _hear_voice(self, voice: wire.Voice) -> None:
        if self._gate and self._gate.admits(voice):
            self._hear(voice)

    def _catch_up(self) -> None:
        now, time_s = self._station.monotonic(), self._station.park_time()
        while self._heard and self._heard[0][0] <= now:
            *when, news = self._heard.popleft()
            self._move_on(*when)
            self._take(news)
        self._move_on(now, time_s)

    def _move_on(self, now: float, time_s: float) -> None:
        """The recording's seconds follow the park clock, but do not step when that does."""
        if now < self._now:
            return
        expected_s, self._now = self.at_s + now - self._now, now
        if abs(time_s - self._origin_s - expected_s) < _CLOCK_STEP_S:
            self.at_s = min(max(self.at_s, time_s - self._origin_s), LONGEST_S)
        else:
            self.at_s = min(expected_s, LONGEST_S)
            self._origin_s = time_s - self.at_s
            self._write_scene()

    def _take(self, news: _News) -> None:
        if not isinstance(news, tuple):
            self._entries.append((self.at_s, wire.encode(news)))
            return
        thing = news[1] or news[0]
        assert thing
        before, after = self._objects.pop(thing.id, None), news[1] and _as_recorded(news[1])
        self._entries += [(self.at_s, wire.encode(each)) for each in changes(before, after)]
        if after:
            self._objects[after.id] = after
            if before is None or before.properties is not after.properties:
                self._note_needs(after)

    def _note_needs(self, thing: WorldObject) -> None:
        if visit := Visit.of(thing):
            self._visits.setdefault(visit, False)
        for value in thing.properties.values():
            if type(value) is str and value not in self._assets and _HASH.fullmatch(value):
                self._assets.add(value)
                self._wanted.append(value)

    def _write_news(self) -> None:
        # A visit is listed before anything of it is stored, so that it can always be found.
        for visit in [each for each, is_written in self._visits.items() if not is_written]:
            self._writer.add(Kind.VISIT, self._written_s, plain(visit))
            self._visits[visit] = True
        self._writer.add(Kind.NEWS, self.at_s, plain(News(tuple(self._entries))))
        self._entries, self._written_s = [], self.at_s
        self._writer.sync()

    def _write_scene(self) -> None:
        self._write_news()
        scene = Scene(self._origin_s + self.at_s, tuple(self._objects.values()))
        self._writer.add(Kind.SCENE, self.at_s, plain(scene))
        self._scene_s = self.at_s


def _as_recorded(thing: WorldObject) -> WorldObject | None:
    if thing.kind in _NOT_OF_THE_PARK or thing.motion.parent.name == LIBRARY:
        return None
    if thing.kind == SHOW:
        shown = {k: v for k, v in thing.properties.items() if k in _SHOWN_OF_THE_SHOW}
        return thing.but(properties=shown)
    if lending.ANSWER in thing.properties:  # It names a bike's ride logs, which are not to be kept.
        return thing.but(
            properties={k: v for k, v in thing.properties.items() if k != lending.ANSWER}
        )
    return thing
