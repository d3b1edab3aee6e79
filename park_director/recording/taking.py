"""Records one figure. Its voice comes from the hub, to a listener that rides along with it."""

import math
from collections import deque
from dataclasses import replace

from network_layer import Event, Presence, Station, WorldObject
from network_layer.kinds.guides import LONGEST_TAKE_S
from network_layer.kinds.sounds import LISTENER, RECORDING_NOTICE_S, Listener
from network_layer.kinds.voices import FRAME_S, MAX_SAID_CHARACTERS, SAY, TALKS
from network_layer.wire.messages import Voice
from network_layer.world.objects import Edit
from park_director.recording.take import MOST_CUES, Cue, Packet, Take, gestures_of

_MOST_ADRIFT_FRAMES = 50


class Taking:
    def __init__(self, station: Station, character: WorldObject, begins_s: float) -> None:
        self.character = character  # as last seen
        self._station, self._begins_s = station, begins_s
        self._ear = Presence(station, LISTENER, "Guide's ear")
        self._hears_from_s = math.inf
        self._heard: deque[tuple[float, WorldObject | Event | Voice]] = deque()
        self._opening: WorldObject | None = None
        self._cues: list[Cue] = []
        self._voice: dict[int, Packet] = {}
        self._first_sequence = 0
        self._stops = [station.watch(self._see), station.listen(self._note)]

    @property
    def is_full(self) -> bool:
        is_long = self._station.park_time() - self._begins_s >= LONGEST_TAKE_S
        return is_long or len(self._cues) >= MOST_CUES

    def hear(self, voice: Voice) -> None:
        """Only an operator's headset talks through a character. A rider talks as the rider."""
        is_ours = voice.speaker == self.character.id and not voice.from_afar
        if is_ours and voice.manner == TALKS and self._station.park_time() >= self._hears_from_s:
            self._note(voice)

    def step(self) -> None:
        station, time_s = self._station, self._station.park_time()
        if place := station.placement(self.character.id):
            place = replace(place, phase_rad=0.0, phase_rad_s=0.0)
            self._ear.update(Listener(records=True).properties(), place)
        is_shown = station.online and station.get(self._ear.id)
        self._hears_from_s = (
            min(self._hears_from_s, time_s + RECORDING_NOTICE_S) if is_shown else math.inf
        )
        for _ in range(len(self._heard)):
            self._take(*self._heard.popleft())

    def take(self, ends_s: float) -> Take | None:
        """None if it ended before it began."""
        self.step()
        lasts_s = min(ends_s - self._begins_s, LONGEST_TAKE_S)
        if lasts_s <= 0:
            return None
        first = self._opening or self.character
        start = first.motion.at(self._begins_s).stopped()
        opening = Cue(0.0, Edit(None, dict(first.joints), first.pelvis), gestures_of(first))
        cues = [Cue(0.0, Edit(first.motion)), *self._cues][:MOST_CUES]
        voice = sorted(each for each in self._voice.values() if each[0] * FRAME_S < lasts_s)
        timely = tuple(cue for cue in cues if cue.at_s <= lasts_s)
        return Take(self._station.park, self._begins_s, lasts_s, start, opening, timely, (*voice,))

    def close(self) -> None:
        for stop in self._stops:
            stop()
        self._station.delete(self._ear.id)

    def _see(self, _: WorldObject | None, after: WorldObject | None) -> None:
        if after and after.id == self.character.id:
            self._note(after)

    def _note(self, news: WorldObject | Event | Voice) -> None:
        self._heard.append((self._station.park_time(), news))

    def _take(self, time_s: float, news: WorldObject | Event | Voice) -> None:
        at_s = time_s - self._begins_s
        if at_s >= 0 and self._opening is None:
            self._opening = self.character
        if isinstance(news, WorldObject):
            before, self.character = self.character, news
            if at_s >= 0 and (cue := _cue(at_s, before, news)) != Cue(at_s):
                self._cues.append(cue)
        elif at_s < 0:
            return
        elif isinstance(news, Voice):
            self._keep(news, round(at_s / FRAME_S))
        elif news.kind == SAY and news.home == self._station.venue:
            match news.details:
                case {"figure": self.character.id, "text": str(text)}:
                    words = "".join(filter(str.isprintable, " ".join(text.split())))
                    self._cues.append(Cue(at_s, says=words[:MAX_SAID_CHARACTERS]))

    def _keep(self, voice: Voice, arrived: int) -> None:
        """Packets keep their own spacing, unless their count has begun again."""
        adrift = round(math.remainder(voice.sequence - self._first_sequence - arrived, 2**16))
        if not self._voice or abs(adrift) > _MOST_ADRIFT_FRAMES:
            self._first_sequence, adrift = voice.sequence - arrived, 0
        if (frame := arrived + adrift) >= 0:
            self._voice[frame] = frame, voice.level, voice.opus


def _cue(at_s: float, before: WorldObject, after: WorldObject) -> Cue:
    moved = after.motion != before.motion and after.motion.parent.site is None
    turned = (
        j for j in before.joints | after.joints if before.joints.get(j) != after.joints.get(j)
    )
    joints = {joint: after.joints.get(joint) for joint in turned}
    pelvis = after.pelvis if after.pelvis != before.pelvis else None
    old, new = gestures_of(before), gestures_of(after)
    news = {name: value for name, value in new.items() if value != old[name]}
    return Cue(at_s, Edit(after.motion if moved else None, joints, pelvis), news)
