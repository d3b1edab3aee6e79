"""What an operator can do about guides, and what to show of them. The director does the work.

Each function takes a character's id, and raises GuideError if it makes no sense now.
"""

from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from network_layer.client.station import Station
from network_layer.kinds import CHARACTER, LOAN, Loan
from network_layer.kinds.guests import is_guest
from network_layer.kinds.guides import (
    COUNTDOWN_S,
    DRAFT_CLIP,
    GUIDE,
    LONGEST_TAKE_S,
    RANGES_M,
    RECORD,
    RESTS_S,
    STOOD,
    STOP,
    TAKE_CLIP,
    TRY,
    Guide,
    guide_id,
)
from network_layer.kinds.venues import NOWHERE
from network_layer.world.objects import WorldObject, new_id

MOST_GUIDES = 64
MAX_TITLE_CHARACTERS = 30

# The stages.
NONE = "none"  # It has no guide: offer `start`.
COUNTDOWN, RECORDING = "countdown", "recording"  # `stop`
SAVING = "saving"
DRAFT = "draft"  # `try_out`, `keep`, `discard` and `start`
TRYING = "trying"  # on its way to the start, or playing for the operator: `stop`
WAITING, PLAYING = "waiting", "playing"  # kept: `try_out`, `start` and `remove`

_NO_DRAFT = {"draft": None, "draft_s": None, "draft_speaks": None, "asked": None, "problem": None}


class GuideError(ValueError):
    pass


@dataclass(frozen=True)
class GuideState:
    character: str  # an id. A passer-by's guide has a double, from its draft on.
    stage: str = NONE
    title: str = ""
    elapsed_s: float = 0.0  # of recording or playing; below zero in the countdown
    lasts_s: float = 0.0  # of the draft if there is one; while recording, the limit
    speaks: bool = False  # It has a recorded voice.
    range_m: float = Guide.range_m
    rest_s: float = Guide.rest_s
    problem: str = ""


def guides(station: Station) -> list[GuideState]:
    """By title."""
    states = (_state(thing, station.park_time()) for thing in _things(station))
    return sorted((each for each in states if each.stage != NONE), key=lambda each: each.title)


def state_of(station: Station, character_id: str) -> GuideState:
    thing = _find(station, character_id)
    return _state(thing, station.park_time()) if thing else GuideState(character_id)


def start(station: Station, character_id: str) -> Future[Any]:
    """After a countdown. A guide that it has stays until the new one is kept."""
    figure, thing = station.get(character_id), _find(station, character_id)
    if figure is None or figure.kind != CHARACTER or is_guest(figure):
        raise GuideError("only a character can be a guide, and no visitor")
    if figure.motion.parent.site is not None:
        raise GuideError(f"{figure.name} must stand on the ground")
    if state_of(station, character_id).stage in (COUNTDOWN, RECORDING, SAVING):
        raise GuideError(f"{figure.name} is being recorded already")
    asking: dict[str, Any] = {"asked": RECORD, "asked_s": station.park_time(), "problem": ""}
    if (loan := Loan.of(figure)) and not (thing and Guide.of(thing).take):
        asking[STOOD] = Loan("", loan.home).properties()[LOAN]
    if thing and Guide.of(thing).character == character_id:
        return station.change(thing.id, asking)
    if thing:
        remove(station, character_id)
    elif len(guides(station)) >= MOST_GUIDES:
        raise GuideError(f"a venue has at most {MOST_GUIDES} guides")
    key = new_id() if station.get(guide_id(character_id)) else guide_id(character_id)
    about = {"character": character_id, "title": figure.name[:MAX_TITLE_CHARACTERS] or "Guide"}
    return station.create(GUIDE, "", NOWHERE, about | asking, kept=True, object_id=key)


def stop(station: Station, character_id: str) -> Future[None]:
    """Ends the recording, which becomes the draft, or the trial."""
    thing = _in_stage(station, character_id, "is not being recorded", COUNTDOWN, RECORDING, TRYING)
    if Guide.of(thing).asked == TRY:
        return station.change(thing.id, {"asked": None})
    return station.change(thing.id, {"asked": STOP})


def try_out(station: Station, character_id: str) -> Future[None]:
    """Plays the draft, or else the guide, once. It waits until nobody holds the figure."""
    stages = DRAFT, TRYING, WAITING, PLAYING
    thing = _in_stage(station, character_id, "has nothing to play", *stages)
    return station.change(thing.id, {"asked": TRY, "asked_s": station.park_time()})


def keep(station: Station, character_id: str, title: str = "") -> Future[None]:
    """The draft becomes what visitors get."""
    thing = _in_stage(station, character_id, "has no draft", DRAFT, TRYING)
    guide, title = Guide.of(thing), checked_title(title)
    if not guide.draft:
        raise GuideError("that character has no draft")
    clips = {name: clip for name, clip in thing.properties.items() if name.startswith(DRAFT_CLIP)}
    news: dict[str, Any] = _without(thing, DRAFT_CLIP, TAKE_CLIP) | _NO_DRAFT
    news |= {name.replace(DRAFT_CLIP, TAKE_CLIP): clip for name, clip in clips.items()}
    news |= {"take": guide.draft, "take_s": guide.draft_s, "take_speaks": guide.draft_speaks}
    return station.change(thing.id, news | {"title": title or guide.title})


def discard(station: Station, character_id: str) -> Future[None]:
    """Drops the draft, or the recording that is under way."""
    if (thing := _find(station, character_id)) is None or not Guide.of(thing).take:
        return remove(station, character_id)
    return station.change(thing.id, _without(thing, DRAFT_CLIP) | _NO_DRAFT)


def adjust(station: Station, character_id: str, range_m: float, rest_s: float) -> Future[None]:
    for what, value, (low, high) in (("range", range_m, RANGES_M), ("rest", rest_s, RESTS_S)):
        if not low <= value <= high:
            raise GuideError(f"a guide's {what} is from {low:g} to {high:g}, not {value:g}")
    news = {"range_m": float(range_m), "rest_s": float(rest_s)}
    return station.change(_required(station, character_id).id, news)


def remove(station: Station, character_id: str) -> Future[None]:
    """A character that was borrowed for it goes back, and a double goes with it."""
    thing = _required(station, character_id)
    guide = Guide.of(thing)
    if station.get(guide.character) and guide.double_of:
        station.delete(guide.character)
    elif station.get(guide.character) and STOOD in thing.properties:
        station.change(guide.character, {LOAN: thing.properties[STOOD]})
    return station.delete(thing.id)


def checked_title(typed: str) -> str:
    title = " ".join(typed.split())
    if len(title) > MAX_TITLE_CHARACTERS or not title.isprintable():
        raise GuideError(f"a guide's title has up to {MAX_TITLE_CHARACTERS} printable characters")
    return title


def _things(station: Station) -> list[WorldObject]:
    return [thing for thing in station.objects(GUIDE) if thing.home == station.venue]


def _find(station: Station, character_id: str) -> WorldObject | None:
    """Until it is kept, a double's guide also goes by the figure that it was recorded on."""
    for thing in _things(station):
        guide = Guide.of(thing)
        if character_id == guide.character or (character_id == guide.double_of and not guide.take):
            return thing
    return None


def _required(station: Station, character_id: str) -> WorldObject:
    if thing := _find(station, character_id):
        return thing
    raise GuideError("that character has no guide")


def _in_stage(station: Station, character_id: str, otherwise: str, *stages: str) -> WorldObject:
    if state_of(station, character_id).stage not in stages:
        raise GuideError(f"that character {otherwise}")
    return _required(station, character_id)


def _without(thing: WorldObject, *starts: str) -> dict[str, Any]:
    return dict.fromkeys(name for name in thing.properties if name.startswith(starts))


def _state(thing: WorldObject, time_s: float) -> GuideState:
    guide = Guide.of(thing)
    elapsed_s = time_s - guide.playing_s if guide.playing_s else 0.0
    lasts_s, speaks = guide.take_s, guide.take_speaks
    if guide.draft:
        lasts_s, speaks = guide.draft_s, guide.draft_speaks
    if guide.asked == RECORD:
        elapsed_s, lasts_s = time_s - guide.asked_s - COUNTDOWN_S, LONGEST_TAKE_S
        stage = COUNTDOWN if elapsed_s < 0 else RECORDING
    elif guide.asked in (STOP, TRY):
        stage = SAVING if guide.asked == STOP else TRYING
    elif guide.draft or not guide.take:
        stage = DRAFT if guide.draft else NONE
    else:
        stage = PLAYING if guide.playing_s else WAITING
    settings = guide.range_m, guide.rest_s, guide.problem or guide.trouble
    return GuideState(guide.character, stage, guide.title, elapsed_s, lasts_s, speaks, *settings)
