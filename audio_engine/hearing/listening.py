"""Gathers all that sounds in the world into the scene of one set of ears."""

from collections.abc import Callable, Sequence

import numpy as np

from audio_engine.hearing.acoustics import Acoustics, Sounding, Way
from audio_engine.hearing.bodies import BodySounds
from audio_engine.hearing.buses import Buses
from audio_engine.hearing.ears import Ears
from audio_engine.hearing.figures import Figures
from audio_engine.hearing.places import MakersSounds, ParkSounds
from audio_engine.hearing.starter import Starter
from audio_engine.scene import ALL_ROUND, ARRIVAL_COLUMNS, GAIN, Play, Scene
from audio_engine.settings import AudioSettings
from audio_engine.sounds.library import Kit, MakeClip
from audio_engine.soundscape import placed_sounds
from audio_engine.speech import SpeechSettings
from network_layer import Station, WorldObject
from network_layer.client.turns import turn_of
from network_layer.kinds.racing import Racer
from park_world import Park

MOST_HEARD = 96  # the loudest
_PUBLISH_EVERY_S = 0.2
_INAUDIBLE = 3e-4


class Hearing:
    def __init__(
        self,
        station: Station,
        park: Park,
        settings: AudioSettings,
        clip: MakeClip,
        hour: Callable[[float], float],
        speech: SpeechSettings | None,
    ) -> None:
        self._station, self._kit = station, Kit(clip)
        self.ears = Ears(station, park, settings.wearer)
        self._acoustics, self._figures = Acoustics(park), Figures(station, park, self._kit)
        placed = placed_sounds(park) if settings.soundscape else ()
        self._park_sounds = ParkSounds(placed, clip, hour, speech, keeps_all=not settings.wearer)
        self._makers_sounds = MakersSounds(station, clip, settings.downloads)
        self._buses = Buses(station, clip)
        self._published_at = -np.inf
        self._bodies = BodySounds(station, park, self._kit)
        self._starter = Starter()
        self._signals: dict[str, Play] = {}

    def listen(self, now: float, *, records: bool) -> Scene:
        station = self._station
        if not station.online:
            # The last copy of the world would go on rolling for ever.
            self._figures.forget()
            return Scene()
        things, time_s = station.objects(), station.park_time()
        ears = self.ears.find(things, now)
        ways = self._acoustics.ways(ears)
        if now - self._published_at >= _PUBLISH_EVERY_S or records != self.ears.known_to_record:
            self._published_at = now
            self.ears.publish(ears, ways, records=records)
        sounding = [
            *self._figures.sounding(things, ways, time_s, now),
            *self._bodies.sounding(time_s),
            *self._buses.sounding(things, time_s),
            *self._park_sounds.sounding(things, ways, time_s, now),
            *self._makers_sounds.sounding(things, ways, time_s, now),
        ]
        listening = [thing for ear in ears if (thing := station.get(ear.figure))]
        return self._scene(sounding, ways, self._signalled(listening, time_s), time_s)

    def close(self) -> None:
        self._park_sounds.close()
        self._makers_sounds.close()
        self._bodies.close()

    def _scene(
        self, sounding: list[Sounding], ways: list[Way], signals: list[Play], time_s: float
    ) -> Scene:
        arrivals = np.zeros((0, ARRIVAL_COLUMNS))
        if sounding:
            _, locales, emitters = zip(*sounding, strict=True)
            arrivals = self._acoustics.arrivals(ways, locales, emitters, time_s)
        plays: list[Play] = []
        rows, voices, gains = [], {}, arrivals[:, GAIN]
        for row in (-gains).argsort()[: np.count_nonzero(gains > _INAUDIBLE)].tolist():
            if isinstance(what := sounding[row][0], str):
                voices[what] = arrivals[row]
            elif len(plays) < MOST_HEARD:
                plays.append(what)
                rows.append(row)
        heard = arrivals.take(rows, axis=0)
        if signals:
            heard = np.vstack([heard, *[ALL_ROUND] * len(signals)])
        return Scene(plays + signals, heard, voices, self._acoustics.room(ways[0].locale))

    def _signalled(self, listening: Sequence[WorldObject], time_s: float) -> list[Play]:
        """One that is playing is not begun again, so that a close field gets one bell."""
        self._signals = {
            name: play
            for name, play in self._signals.items()
            if 0 <= time_s - play.starts_s < play.clip.lasts_s + 0.2
        }
        racers = [Racer.of(thing) for thing in listening if thing.properties.get("race_state")]
        for name in self._starter.signals(racers, turn_of(self._station), time_s):
            self._signals.setdefault(name, Play(name, self._kit.signals[name], time_s, loops=False))
        return list(self._signals.values())
