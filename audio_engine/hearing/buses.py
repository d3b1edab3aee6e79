"""The sounds of the hoverbuses."""

import math
from collections.abc import Sequence
from functools import cached_property

from audio_engine.hearing.acoustics import Sounding, emitter
from audio_engine.scene import Clip, Play
from audio_engine.sounds import hoverbus
from audio_engine.sounds.library import MakeClip
from network_layer import Station, WorldObject
from network_layer.kinds.bus import BUS, Bus
from park_world.bus.stops import MOST_STOPS

_HUM_REACH_M, _AIR_REACH_M, _CHIME_REACH_M = (9.0, 160.0), (7.0, 50.0), (14.0, 120.0)
_STALE_S = 2.0


class Buses:
    def __init__(self, station: Station, clip: MakeClip) -> None:
        self._station, self._clip = station, clip
        self._chimes: dict[str, tuple[float, Play | None]] = {}  # for its ramp's last move

    def sounding(self, things: Sequence[WorldObject], time_s: float) -> list[Sounding]:
        before, self._chimes = self._chimes, {}
        found: list[Sounding] = []
        for thing in [each for each in things if each.kind == BUS][:MOST_STOPS]:
            if (motion := self._station.placement(thing.id)) is None:
                continue
            bus, (x, y, z), velocity = Bus.of(thing), motion.position, motion.velocity
            ramp_s, chime = before.get(thing.id, (math.nan, None))
            if ramp_s != bus.ramp_s:
                clip = self._clips["opening" if bus.ramp_out else "closing"]
                is_new = abs(time_s - bus.ramp_s) < _STALE_S
                chime = Play(thing.id, clip, time_s, loops=False) if is_new else None
            self._chimes[thing.id] = bus.ramp_s, chime
            level_m_s, starts_s = math.hypot(*velocity[::2]), 1.3 * (bus.number % MOST_STOPS)
            gain, pitch = hoverbus.hum_gain_and_pitch(level_m_s, velocity[1])
            air = Play(thing.id, self._clips["air"], starts_s)
            sounds = [
                (Play(thing.id, self._clips["hum"], starts_s), gain, _HUM_REACH_M, pitch),
                (air, hoverbus.air_gain(level_m_s), _AIR_REACH_M, 1.0),
            ]
            if chime and 0 <= time_s - chime.starts_s < chime.clip.lasts_s:
                sounds.append((chime, 1.0, _CHIME_REACH_M, 1.0))
            for play, gain, reach_m, pitch in sounds:
                at = x, y + 1.5, z
                given = emitter(at, gain, *reach_m, velocity, time_s, pitch, doppler=play.loops)
                found.append((play, motion.parent.name, given))
        return found

    @cached_property
    def _clips(self) -> dict[str, Clip]:
        return {
            "hum": self._clip(hoverbus.hum_loop()),
            "air": self._clip(hoverbus.air_loop()),
            "opening": self._clip(hoverbus.chime(hoverbus.OPENING_HZ)),
            "closing": self._clip(hoverbus.chime(hoverbus.CLOSING_HZ)),
        }
