"""Sounds that belong somewhere: the park's own, and those that makers have placed."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from audio_engine.hearing.acoustics import Sounding, Way, emitter
from audio_engine.hearing.spectators import Spectators
from audio_engine.scene import Clip, Play
from audio_engine.sounds.decoding import Decoded, decode
from audio_engine.sounds.library import MakeClip, Shelf
from audio_engine.sounds.quarantine import decode_apart
from audio_engine.soundscape import PIECE_RATE_HZ, Placed, piece
from audio_engine.speech import SpeechSettings
from network_layer import Station, WorldObject
from network_layer.client.assets import fetch
from network_layer.kinds.sounds import SOUND, Sound

GAINS_DB = (-60.0, 12.0)
RANGES_M = (1.0, 500.0)
_AHEAD_M = 30.0  # Beyond its range by this much, a sound is loaded.
_LOOK_EVERY_S = 0.25
_LOADS_AHEAD_AFTER_S = 30.0  # once the venue's other parts have started
_FETCH_WITHIN_S = 120.0
_MOST_STRANGERS, _STRANGERS_BYTES = 64, 128 * 2**20
_ONCE = "once "  # before a content hash, since its ends are treated otherwise


class ParkSounds:
    """`hour` gives the venue's time of day at a park time.

    With `keeps_all`, it soon holds every piece, about 100 MB. That suits a hall, whose ears jump
    across the park with the wall's camera and would otherwise arrive before the sound.
    """

    def __init__(
        self,
        placed: Sequence[Placed],
        clip: MakeClip,
        hour: Callable[[float], float],
        speech: SpeechSettings | None,
        *,
        keeps_all: bool = False,
    ) -> None:
        self._placed, self._clip, self._hour = placed, clip, hour
        self._speech = speech
        self._locales = np.array([each.locale for each in placed], str)
        self._positions = np.reshape([each.position for each in placed], (-1, 3))
        self._ranges_m = np.array([each.range_m for each in placed])
        self._shelf, self._keeps_all, self._began = Shelf(self._load), keeps_all, math.inf
        self._unasked = sorted({name for each in placed for name in each.pieces})
        self._spectators = Spectators()
        cheers = (each for each in placed if each.spectates and each.every_s)
        self._cheer_s = max((each.lasts_s for each in cheers), default=0.0)
        self._found: list[Sounding] = []
        self._looked: tuple[float, list[str]] = (-math.inf, [])

    def sounding(
        self, things: Sequence[WorldObject], ways: Sequence[Way], time_s: float, now: float
    ) -> list[Sounding]:
        locales = [way.locale for way in ways]
        if now - self._looked[0] >= _LOOK_EVERY_S or locales != self._looked[1]:
            self._spectators.watch(things, time_s, self._cheer_s)
            self._looked, self._found = (now, locales), self._look(ways, time_s, now)
            (self._load_ahead if self._keeps_all else self._shelf.tidy)(now)
        return self._found

    def close(self) -> None:
        self._shelf.close()

    def _load_ahead(self, now: float) -> None:
        """One at a time, so that what is near never waits behind many."""
        self._began = min(self._began, now)
        if self._unasked and now - self._began >= _LOADS_AHEAD_AFTER_S and self._shelf.is_idle:
            self._shelf.get(self._unasked.pop(), now)

    def _look(self, ways: Sequence[Way], time_s: float, now: float) -> list[Sounding]:
        beyond_m = np.full(len(self._placed), np.inf)
        for way in ways:
            way_m = np.linalg.norm(self._positions - way.start, axis=1) + way.rest_m
            here = self._locales == way.locale
            np.minimum(beyond_m, way_m - self._ranges_m, out=beyond_m, where=here)
        found: list[Sounding] = []
        hour, near = self._hour(time_s), (beyond_m < _AHEAD_M).nonzero()[0]
        for number in near[beyond_m[near].argsort()].tolist():
            placed = self._placed[number]
            if not (share := placed.share(hour)):
                continue
            clips = {name: self._shelf.get(name, now) for name in placed.pieces}
            cue = placed.cue(time_s) if beyond_m[number] < _AHEAD_M / 4 else None
            if placed.spectates and placed.every_s:
                cue = self._spectators.cheer(placed.pieces)
            elif placed.spectates:
                share *= self._spectators.share
            if cue and (clip := clips[cue.piece]):
                play = Play(placed.id, clip, cue.starts_s, cue.loops, keeps_time=cue.loops)
                gain = share * 10 ** (placed.gain_db / 20)
                where = placed.position, gain, placed.near_m, placed.range_m
                given = emitter(*where, ambient=placed.ambient, scenery=True)
                if _is_on(play, time_s):
                    found.append((play, placed.locale, given))
        return found

    def _load(self, name: str) -> Clip | None:
        samples = piece(name, self._speech)
        return self._clip(samples, PIECE_RATE_HZ) if len(samples) else None


class MakersSounds:
    def __init__(self, station: Station, clip: MakeClip, downloads: Path | None) -> None:
        self._station, self._clip, self._downloads = station, clip, downloads
        self._own = Shelf(partial(self._load, decode))
        # Apart, so that what is slow to come, or large, holds up none of this venue's.
        self._strangers = Shelf(partial(self._load, decode_apart), _STRANGERS_BYTES)

    def sounding(
        self, things: Sequence[WorldObject], ways: Sequence[Way], time_s: float, now: float
    ) -> list[Sounding]:
        found: list[Sounding] = []
        for thing in self._considered(things, ways):
            sound, motion = Sound.of(thing), self._station.placement(thing.id)
            if motion is None or not math.isfinite(sound.gain_db + sound.range_m + sound.starts_s):
                continue
            range_m, locale = min(max(sound.range_m, RANGES_M[0]), RANGES_M[1]), motion.parent.name
            ways_m = (math.dist(w.start, motion.position) for w in ways if w.locale == locale)
            if min(ways_m, default=math.inf) > range_m + _AHEAD_M:
                continue
            shelf = self._own if thing.home == self._station.venue else self._strangers
            if clip := shelf.get(_ONCE * (not sound.loops) + sound.recording, now):
                # A shift of pitch would take a loop out of step, so only one that moves has any.
                moves = any(motion.velocity) and not sound.ambient
                play = Play(thing.id, clip, sound.starts_s, sound.loops, sound.loops and not moves)
                gain = 10 ** (min(sound.gain_db, GAINS_DB[1]) / 20)
                near_m = range_m * 2 / 3 if sound.ambient else range_m / 8
                where = motion.position, gain, near_m, range_m, motion.velocity, time_s
                given = emitter(*where, doppler=moves, ambient=sound.ambient, scenery=True)
                if _is_on(play, time_s):
                    found.append((play, locale, given))
        self._own.tidy(now)
        self._strangers.tidy(now)
        return found

    def close(self) -> None:
        self._own.close()
        self._strangers.close()

    def _considered(self, things: Sequence[WorldObject], ways: Sequence[Way]) -> list[WorldObject]:
        """All of this venue's, and the nearest of the others'."""
        sounds, venue = [each for each in things if each.kind == SOUND], self._station.venue
        others = [each for each in sounds if each.home != venue]
        if len(others) > _MOST_STRANGERS:
            offsets = np.array([each.motion.position for each in others])[:, None]
            away_m = np.linalg.norm(offsets - [way.start for way in ways], axis=2).min(axis=1)
            others = [others[n] for n in away_m.argsort()[:_MOST_STRANGERS].tolist()]
        return [each for each in sounds if each.home == venue] + others

    def _load(self, decoder: Callable[..., Decoded], name: str) -> Clip:
        content = fetch(self._station, name.removeprefix(_ONCE), self._downloads, _FETCH_WITHIN_S)
        decoded = decoder(content, loops=not name.startswith(_ONCE))
        return self._clip(decoded.samples, lasts_s=decoded.lasts_s)


def _is_on(play: Play, time_s: float) -> bool:
    """With a margin, for the mixer to start it on time and to finish it if it was late."""
    return play.loops or -1.0 < time_s - play.starts_s < play.clip.lasts_s + 0.5
