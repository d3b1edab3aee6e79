"""What the tablet says of the people and the venues that can be heard."""

import math
from dataclasses import dataclass

from handheld_app import wording
from handheld_app.translation import tr
from handheld_app.venues.belonging import address_of, bike_of, is_own, title_of
from network_layer import RIDER, Motion, Station, WorldObject
from network_layer.client import speakers, voices
from network_layer.kinds.voices import EARSHOT_M


@dataclass(frozen=True)
class Heard:
    key: str  # a figure's id, or a venue's name
    address: str
    title: str
    news: str
    state: str  # "quiet", "waiting", "heard", "muted" or "blocked"
    opened: bool = False  # voice to it, by this venue


def people(station: Station, figure: WorldObject | None) -> list[Heard]:
    """Our own, then those who speak, are muted, or are near ours or `figure`.

    The order does not follow who speaks, or a row would move from under a finger.
    """
    everyone = speakers.speakers(station, figure.id if figure else "")
    everyone.sort(key=lambda e: (not is_own(e.figure), e.figure.home, bike_of(e.figure)))
    here = station.placement(figure.id) if figure else None
    ours = [station.placement(each.figure.id) for each in everyone if is_own(each.figure)]
    listed = []
    for each in everyone:
        thing, at = each.figure, station.placement(each.figure.id)
        close = thing.kind == RIDER and _in_earshot(at, here)
        near = close or any(_in_earshot(at, spot) for spot in ours)
        if is_own(thing) or near or each.muted or each.speaking:
            state = "muted" if each.muted else "heard" if each.speaking else "quiet"
            facts = [tr("Bike {number}", number=bike_of(thing))] * bool(bike_of(thing))
            facts += [tr("near you")] * close
            facts += {"muted": [tr("muted")], "heard": [tr("speaking")], "quiet": []}[state]
            news = wording.sentence_case(" · ".join(facts))
            listed.append(Heard(thing.id, address_of(thing), title_of(station, thing), news, state))
    return listed


def venues(station: Station) -> list[Heard]:
    lines = sorted(speakers.lines(station), key=lambda line: not line.present)
    return [Heard(e.venue, e.venue, wording.plain(e.city), *_told(e), e.left_s > 0) for e in lines]


def recording_news(station: Station) -> str:
    left_s, records = speakers.recording_left_s(station), speakers.records_here(station)
    if left_s and records:
        return tr("Recording. The wall shows it.")
    if left_s:
        return tr("Not recording yet: waiting for the hall's sound.")
    if records:
        return tr("A technician has set this hall's sound to be stored.")
    if voices.is_recorded(station):
        return tr("Another venue is recording what it hears.")
    return tr("No voice is being stored.")


def _told(line: speakers.VoiceLine) -> tuple[str, str]:
    left = tr("{time} left", time=wording.clock(line.left_s))
    if line.muted:
        return tr("Muted: no voice and no text"), "muted"
    if line.left_s and line.opened_there:
        return " · ".join([tr("Voice is on"), left, *[tr("recording")] * line.records]), "heard"
    if line.left_s:
        return f"{tr('Waiting for them to open too')} · {left}", "waiting"
    if line.opened_there:
        return tr("They have opened voice to us"), "quiet"
    return tr("Voice is off") if line.present else tr("Closed"), "quiet"


def _in_earshot(one: Motion | None, other: Motion | None) -> bool:
    if one is None or other is None or one.parent.name != other.parent.name:
        return False
    return math.dist(one.position, other.position) <= EARSHOT_M
