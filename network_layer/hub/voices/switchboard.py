"""Passes each voice to the stations in earshot of it, and its level to the walls."""

from collections.abc import Callable
from dataclasses import replace

from network_layer.hub.session import Session
from network_layer.hub.voices.deadlines import Deadlines
from network_layer.hub.voices.floor import MOST_ON_SLOW_LINK, MOST_VOICES, Floor
from network_layer.hub.world import HubWorld
from network_layer.kinds import CHARACTER
from network_layer.kinds.riding import FREE, RIDER
from network_layer.kinds.sounds import LISTENER, Ear, Listener, doors_of
from network_layer.kinds.voices import ANNOUNCES, TALKS, VOICE_RULES_ID, VoiceRules
from network_layer.wire import messages as wire
from network_layer.world.objects import WorldObject
from network_layer.world.places import place_of

_REVIEW_EVERY_S = 0.2
_LEVEL_EVERY = 2  # packets


class Switchboard:
    def __init__(self, world: HubWorld, home: str, park_time: Callable[[], float]) -> None:
        self.floor = Floor()
        self.on_talk: Callable[[wire.Speak], None] = lambda _: None
        self.records = False  # in any of the venue's stations
        self._world, self._home, self._park_time = world, home, park_time
        self._ears: dict[str, list[Ear]] = {}  # by station
        self._ruled: tuple[WorldObject | None, VoiceRules] = (None, VoiceRules())
        self._deadlines, self._reviewed_at = Deadlines(world), -_REVIEW_EVERY_S

    @property
    def rules(self) -> VoiceRules:
        if (thing := self._world.own.get(VOICE_RULES_ID)) is not self._ruled[0]:
            self._ruled = thing, VoiceRules.given(thing)
        return self._ruled[1]

    @property
    def ears(self) -> list[Ear]:
        return [ear for ears in self._ears.values() for ear in ears]

    def spoke(self, session: Session, speak: wire.Speak, now: float) -> None:
        """What is not allowed is dropped, since a packet may well outlive its speaker."""
        if not session.role.speaks:
            return
        source = session.who.station
        if speak.manner == ANNOUNCES:
            if self.floor.admits(speak.speaker, source, None, now):
                self._pass_on(speak, from_afar=False)
        elif self._admits(speak, source, self._home if speak.manner == TALKS else None, now):
            self._pass_on(speak, from_afar=False)
            if speak.manner == TALKS:
                self.on_talk(speak)

    def spoke_afar(self, home: str, speak: wire.Speak, now: float, *, slow: bool) -> None:
        if self._admits(speak, home, home, now):
            self._pass_on(speak, from_afar=True, slow=slow)

    def tick(self, now: float) -> None:
        if now - self._reviewed_at < _REVIEW_EVERY_S:
            return
        self._reviewed_at, self._ears, self.records = now, {}, False
        self.floor.forget_the_silent(now)
        world, time_s = self._world, self._park_time()
        self._deadlines.review(now, time_s)
        for thing in [thing for thing in world.own.values() if thing.kind == LISTENER]:
            own: Ear = (*place_of(thing, world.objects, time_s), 0.0)
            self._ears.setdefault(thing.owner or "", []).extend([own, *doors_of(thing)])
            self.records |= Listener.of(thing).records

    def _admits(self, speak: wire.Speak, source: str, home: str | None, now: float) -> bool:
        """Any venue's operator may speak through any character, but a rider only from `home`."""
        figure = self._world.objects.get(speak.speaker)
        if figure is None or figure.kind not in (RIDER, CHARACTER) or self.rules.mutes(figure):
            return False
        is_anothers = home is not None and figure.home != home
        if figure.kind == RIDER and (is_anothers or figure.properties.get("stage") == FREE):
            return False
        place = place_of(figure, self._world.objects, self._park_time())
        return self.floor.admits(figure.id, source, place, now)

    def _pass_on(self, speak: wire.Speak, *, from_afar: bool, slow: bool = False) -> None:
        voice = wire.Voice(
            speak.speaker, speak.sequence, speak.level, speak.opus, speak.manner, from_afar
        )
        whole = wire.encode(voice)
        level, shows_level = b"", not speak.sequence % _LEVEL_EVERY
        for station, session in self._world.audience.sessions.items():
            if ears := self._ears.get(station):
                most = MOST_ON_SLOW_LINK if slow or session.thrift else MOST_VOICES
                own = self.floor.speaking_for(station)
                if speak.manner == ANNOUNCES or self.floor.reaches(speak.speaker, ears, most, own):
                    session.stream(whole)
            elif shows_level and session.role.sees_voices and not session.thrift:
                level = level or wire.encode(replace(voice, opus=b""))
                session.stream(level)
