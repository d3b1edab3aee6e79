"""The knocks of loose bodies, which are heard in their changes of speed."""

import zlib

from audio_engine.hearing.acoustics import Sounding, emitter
from audio_engine.scene import Play
from audio_engine.sounds.knocks import KNOCK_S
from audio_engine.sounds.library import Kit
from network_layer import Station
from network_layer.client.body_watch import BodyWatch
from network_layer.kinds.bodies import SORTS, STILL
from park_world import Park

MOST_AT_ONCE = 14  # the hardest
_REACH_M = (5.0, 70.0)
_LOUDEST_M_S = 7.0


class BodySounds:
    def __init__(self, station: Station, park: Park, kit: Kit) -> None:
        self._watch, self._kit = BodyWatch(station, park), kit
        self.close = self._watch.close
        self._news_s = 0.0

    def sounding(self, time_s: float) -> list[Sounding]:
        if self._watch.update(time_s):
            self._news_s = time_s
        if abs(time_s - self._news_s) > 2 * KNOCK_S:
            return []
        heard = [
            (knock, trail)
            for trail in self._watch.trails.values()
            for knock in trail.knocks
            if 0 <= time_s - knock.time_s < KNOCK_S
        ]
        found: list[Sounding] = []
        for knock, trail in sorted(heard, key=lambda each: -each[0].change_m_s)[:MOST_AT_ONCE]:
            body_id, told = trail.thing.id, trail.told
            gain = min(knock.change_m_s / _LOUDEST_M_S, 1.0)
            pitch = 0.88 + zlib.crc32(body_id.encode()) % 25 / 100  # No two are quite alike.
            clip = self._kit.knocks[SORTS[trail.sort].material]
            given = emitter(told.position, gain, *_REACH_M, STILL, time_s, pitch, doppler=False)
            found.append((Play(body_id, clip, knock.time_s, loops=False), told.locale, given))
        return found
