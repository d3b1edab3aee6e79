"""The sounds of riders and characters: tyres, freewheels, bells, steps, and where voices are."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from audio_engine.hearing.acoustics import HEAD_M, Sounding, Way, emitter
from audio_engine.mixing.mouths import VOICE_GAIN
from audio_engine.scene import Play
from audio_engine.sounds.bell import RING_S
from audio_engine.sounds.knocks import KNOCK_S
from audio_engine.sounds.library import Kit
from audio_engine.sounds.steps import steps_gain_and_pitch
from audio_engine.sounds.tyres import freewheel_and_pitch, tyre_gain_and_pitch
from network_layer import CHARACTER, RIDER, Motion, Station, WorldObject
from network_layer.kinds import Character
from network_layer.kinds.acts import FLOATS, STRUCK_AT_S
from network_layer.kinds.life import is_passer_by, vehicle_of
from network_layer.kinds.racing import PACER
from network_layer.kinds.riding import FREE
from network_layer.kinds.voices import EARSHOT_M
from park_world import Park, Surface

BIKE_RANGE_M = 120.0
# Within the first a sound is at its full level, and beyond the second it is silent.
_BIKE_REACH_M, _STEPS_REACH_M, _VOICE_REACH_M = (5.0, BIKE_RANGE_M), (2.5, 25.0), (6.0, EARSHOT_M)
_PASSING_REACH_M = (3.0, EARSHOT_M)  # so that a busy path leaves sources for the visitors
_STALE_M_S, _STALEST_S = 30.0, 1.0  # At 6 m, a figure is looked at every 0.2 s.
_TYRE_GAIN = 0.45  # so that birds are heard over one's own
_STILL_M_S = 0.05
_BAT_REACH_M, _BAT_PITCH = (15.0, EARSHOT_M), 1.5
_JUMP_M = 1.0
_MOST_RINGS = 4  # of one bell at once


@dataclass
class _Figure:
    thing: WorldObject
    seed: int
    rang_s: object  # as its rider last said
    rings_s: list[float] = field(default_factory=list)  # when this station learnt of each
    struck_s: tuple[float, float] = (0.0, 0.0)  # as its batter last said, and when that was learnt
    surface: Surface = Surface.PATH
    surface_until: float = -math.inf
    sounding: list[Sounding] = field(default_factory=list)
    sounding_until: float = -math.inf


class Figures:
    """A far one is looked at less often, and in between its sounds keep their course."""

    def __init__(self, station: Station, park: Park, kit: Kit) -> None:
        self._station, self._park, self._kit = station, park, kit
        self._known: dict[str, _Figure] = {}
        self._listened_s = math.inf

    def forget(self) -> None:
        self._known, self._listened_s = {}, math.inf

    def sounding(
        self, things: Sequence[WorldObject], ways: Sequence[Way], time_s: float, now: float
    ) -> list[Sounding]:
        before, self._known = self._known, {}
        found: list[Sounding] = []
        for thing in filter(_makes_sound, things):
            figure = self._known[thing.id] = before.get(thing.id) or self._meet(thing)
            is_news = thing is not figure.thing and _is_news(figure.thing, thing)
            if is_news or now >= figure.sounding_until:
                figure.thing, figure.sounding = thing, []
                if motion := self._station.placement(thing.id):
                    self._look_at(figure, motion, ways, time_s, now)
            found += figure.sounding
        self._listened_s = time_s
        return found

    def _meet(self, thing: WorldObject) -> _Figure:
        """A rider who has only now been seen brings their last ring along, however old it is."""
        rang_s = thing.properties.get("bell_at_s")
        is_new = type(rang_s) is float and rang_s > self._listened_s
        return _Figure(thing, zlib.crc32(thing.name.encode()), None if is_new else rang_s)

    def _look_at(
        self, figure: _Figure, motion: Motion, ways: Sequence[Way], time_s: float, now: float
    ) -> None:
        (x, y, z), locale, thing = motion.position, motion.parent.name, figure.thing
        head = x, y + HEAD_M, z
        ways_m = [math.dist(way.start, head) for way in ways if way.locale == locale]
        away_m = min(ways_m, default=math.inf)
        figure.sounding_until = now + min(away_m / _STALE_M_S, _STALEST_S)
        rings = self._rings(figure, time_s)
        reach_m = _PASSING_REACH_M if is_passer_by(thing) else _BIKE_REACH_M
        if away_m >= reach_m[1]:
            return

        def give(
            what: Play | str, gain: float, reach_m: tuple[float, float], pitch: float = 1.0
        ) -> None:
            shifts = isinstance(what, Play)  # A live voice cannot be hurried.
            given = emitter(head, gain, *reach_m, motion.velocity, time_s, pitch, doppler=shifts)
            figure.sounding.append((what, locale, given))

        if away_m < EARSHOT_M:
            give(thing.id, VOICE_GAIN, _VOICE_REACH_M)
        for ring in rings:
            give(ring, 1.0, reach_m)
        struck_s = thing.properties.get(STRUCK_AT_S)
        if type(struck_s) is float and abs(time_s - struck_s) < KNOCK_S:
            if struck_s != figure.struck_s[0]:
                figure.struck_s = struck_s, time_s
            crack = Play(thing.id, self._kit.knocks["wood"], figure.struck_s[1], loops=False)
            give(crack, 1.0, _BAT_REACH_M, _BAT_PITCH)
        if thing.properties.get(FLOATS) is True:
            return
        # One that is carried takes no steps, and its wheels stand still.
        if (speed_m_s := motion.speed_m_s) < _STILL_M_S or thing.motion.parent.site is not None:
            return
        if now >= figure.surface_until:  # It is slow to find.
            figure.surface = self._park.locales[locale].footing(motion.position).surface
            figure.surface_until = now + 0.2 + away_m / 4
        starts_s = figure.seed % 10_007 / 1000  # so that two on one surface do not ring as one
        if thing.kind != CHARACTER or vehicle_of(thing):
            gain, pitch = tyre_gain_and_pitch(speed_m_s)
            tyres = Play(thing.id, self._kit.tyres[figure.surface], starts_s)
            give(tyres, _TYRE_GAIN * gain, reach_m, pitch)
            if not motion.phase_rad_s and thing.properties.get("vehicle") != "unicycle":
                nearest_m_s, pitch = freewheel_and_pitch(speed_m_s)
                ticks = Play(thing.id, self._kit.freewheels[nearest_m_s], starts_s)
                give(ticks, min(speed_m_s, 1.0), reach_m, pitch)
        else:
            gain, pitch = steps_gain_and_pitch(speed_m_s, Character.of(thing).size)
            steps = Play(thing.id, self._kit.steps[figure.surface], starts_s)
            give(steps, gain, _STEPS_REACH_M, pitch)

    def _rings(self, figure: _Figure, time_s: float) -> list[Play]:
        rings_s = [at_s for at_s in figure.rings_s if 0 <= time_s - at_s < RING_S]
        if (rang_s := figure.thing.properties.get("bell_at_s")) != figure.rang_s:
            figure.rang_s = rang_s
            rings_s += [time_s] if type(rang_s) is float and rang_s > 0 else []
        figure.rings_s = rings_s[-_MOST_RINGS:]
        clip = self._kit.bells[figure.seed % len(self._kit.bells)]
        return [Play(figure.thing.id, clip, at_s, loops=False) for at_s in figure.rings_s]


def _is_news(before: WorldObject, after: WorldObject) -> bool:
    """Anything but a small correction of its course."""
    old, new = before.motion, after.motion
    if after.properties is not before.properties or new.parent != old.parent:
        return True
    reach_m = old.speed_m_s * abs(new.time_s - old.time_s) + _JUMP_M
    swerves = math.dist(old.velocity, new.velocity) > 0.5 * old.speed_m_s
    return swerves or math.dist(old.position, new.position) > reach_m


def _makes_sound(thing: WorldObject) -> bool:
    if thing.kind == RIDER:
        return thing.properties.get("stage") != FREE
    return thing.kind == CHARACTER or (thing.kind == PACER and not thing.properties.get("ghost"))
