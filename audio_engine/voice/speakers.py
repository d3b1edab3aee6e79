"""Whom a microphone speaks through now, by the state of the world."""

from dataclasses import dataclass

from audio_engine.settings import MicrophoneSettings
from audio_engine.voice.chain import Opening
from network_layer import CHARACTER, Station
from network_layer.client.show import show_of
from network_layer.client.voices import voice_rules
from network_layer.kinds.riding import FREE, RIDER, Rider
from network_layer.kinds.voices import ANNOUNCES, DESK, TALKS, Desk
from network_layer.world.objects import WorldObject


@dataclass(frozen=True)
class Speaker:
    figure: str = ""
    opening: Opening = Opening.SHUT
    manner: int = TALKS
    visit_s: float = 0.0  # when a rider's began


def speaker_for(station: Station, settings: MicrophoneSettings) -> Speaker:
    if show_of(station).rests:
        return Speaker()
    return (_at_desk if settings.wearer.is_operator else _on_bike)(station, settings)


def _on_bike(station: Station, settings: MicrophoneSettings) -> Speaker:
    thing = _own(station, RIDER, settings.wearer.name)
    if thing is None or (rider := Rider.of(thing)).stage == FREE:
        return Speaker()
    opening = _opening(station, thing, settings, is_pressed=rider.talking)
    return Speaker(thing.id, opening, TALKS, rider.began_s)


def _at_desk(station: Station, settings: MicrophoneSettings) -> Speaker:
    thing = _own(station, DESK, settings.wearer.name)
    desk = Desk.of(thing) if thing else Desk()
    figure = station.get(desk.figure)
    if desk.announces:
        return Speaker(figure.id if figure else "", Opening.HELD, ANNOUNCES)
    if figure is None or figure.kind != CHARACTER:
        return Speaker()
    return Speaker(figure.id, _opening(station, figure, settings, is_pressed=desk.talks))


def _opening(
    station: Station, figure: WorldObject, settings: MicrophoneSettings, *, is_pressed: bool
) -> Opening:
    if voice_rules(station).mutes(figure):
        return Opening.SHUT
    if is_pressed:
        return Opening.HELD
    return Opening.SHUT if settings.push_to_talk else Opening.BY_VOICE


def _own(station: Station, kind: str, name: str) -> WorldObject | None:
    """Another venue may well have a bike of the same name."""
    named = (thing for thing in station.objects(kind) if thing.name.casefold() == name.casefold())
    return next((thing for thing in named if thing.home == station.venue), None)
