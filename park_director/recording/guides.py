"""The director's part that records this venue's guides, and has them play."""

from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from network_layer import CHARACTER, Furnishings, Station, WorldObject
from network_layer.client.show import show_of
from network_layer.kinds.guides import (
    COUNTDOWN_S,
    DRAFT_CLIP,
    GUIDE,
    RECORD,
    STOP,
    TRY,
    Guide,
)
from network_layer.kinds.show import CLOSED
from network_layer.kinds.sounds import RECORDING_NOTICE_S
from network_layer.kinds.voices import DESK, MICROPHONE, Desk, Microphone
from network_layer.wire.messages import Voice
from network_layer.world.objects import new_id
from park_director.attention import visitors
from park_director.recording.post import Post
from park_director.recording.take import Take, Takes, pack_take
from park_director.recording.taking import Taking

SHORTEST_TAKE_S = 1.0
_MISSED_AFTER_S = COUNTDOWN_S + 2.0
_MOST_CLIPS = 32
_LOOKS = ("figure", "colour", "scale", "gait")


@dataclass
class _Session:
    """Of recording, until its take is at the hub."""

    taking: Taking
    asked_s: float
    take: Take | None = None
    upload: Future[str] | None = None


class Guides:
    """It lets go of the figures that are `busy` with a command."""

    def __init__(
        self, station: Station, furnishings: Furnishings, busy: Callable[[], Collection[str]]
    ) -> None:
        self._station, self._busy = station, busy
        self._furnishings, self._takes = furnishings, Takes(station)
        self._finder = ThreadPoolExecutor(1, "guides")
        self._ids: set[str] = set()
        self._posts: dict[str, tuple[str, Post]] = {}  # with the hash of the take
        self._sessions: dict[str, _Session] = {}
        self._told: dict[str, Future[None]] = {}
        self._tried_s: dict[str, float] = {}  # the `asked_s` of each trial that has begun
        station.watch(self._notice)
        station.on_voice = self._hear

    def step(self) -> None:
        station = self._station
        things = {thing.id: thing for thing in filter(None, map(station.get, sorted(self._ids)))}
        for key in (self._posts.keys() | self._sessions.keys() | self._told.keys()) - things.keys():
            self._stand_down(key)
            self._end_session(key)
            self._told.pop(key, None)
            self._tried_s.pop(key, None)
        if not (things and station.online):
            return
        time_s, spoken_through = station.park_time(), self._spoken_through()
        riders = {
            (each.id, each.properties.get("began_s")): each.motion.at(time_s)
            for each in visitors(station)
            if type(each.properties.get("began_s", 0.0)) is float
        }
        show = show_of(station)
        for key, thing in things.items():
            guide = Guide.of(thing)
            if guide.asked in (RECORD, STOP):
                self._stand_down(key)
                self._record(thing, guide)
                continue
            self._end_session(key)
            if (ready := self._ready(thing, guide)) is None:
                continue
            post, take, figure = ready
            is_tried = guide.asked == TRY and self._tried_s.get(key) != guide.asked_s
            is_called_off = guide.asked != TRY and self._tried_s.pop(key, None) is not None
            if (is_tried or is_called_off) and post.playing_s:
                post.let_go()
            is_wanted = figure.id in spoken_through or figure.id in self._busy()
            audience = {} if show.calm or show.hours == CLOSED or guide.asked else riders
            park = self._furnishings.park
            post.step(guide, take, figure, park, audience, is_wanted=is_wanted, is_tried=is_tried)
            if is_tried and post.playing_s:
                self._tried_s[key] = guide.asked_s
            news: dict[str, Any] = {"playing_s": post.playing_s, "trouble": ""}
            if guide.asked == TRY and not (is_tried or post.playing_s):
                news["asked"] = ""
            self._tell(thing, news)

    def _notice(self, before: WorldObject | None, after: WorldObject | None) -> None:
        if after and after.kind == GUIDE and after.kept and not after.home.startswith("@"):
            self._ids = self._ids | {after.id}
        elif before and before.id in self._ids:
            self._ids = self._ids - {before.id}

    def _hear(self, voice: Voice) -> None:
        for session in list(self._sessions.values()):
            session.taking.hear(voice)

    def _spoken_through(self) -> set[str]:
        desks = map(Desk.of, self._station.objects(DESK))
        microphones = map(Microphone.of, self._station.objects(MICROPHONE))
        talking = {each.figure for each in desks if each.talks}
        return talking | {each.figure for each in microphones if each.speaking}

    def _ready(self, thing: WorldObject, guide: Guide) -> tuple[Post, Take, WorldObject] | None:
        wanted = (guide.draft if guide.asked == TRY else "") or guide.take
        figure, load = self._station.get(guide.character), wanted and self._takes.load(wanted)
        if wanted != self._posts.get(thing.id, ("",))[0]:
            self._stand_down(thing.id)
        trouble = ""
        if not load or not load.done():
            self._tell(thing, {"playing_s": 0.0})
            return None
        if not (figure and figure.kind == CHARACTER and figure.kept):
            trouble = "its character is gone"
        elif load.exception():
            trouble = f"its recording cannot be played: {load.exception()}"
        elif load.result().park != self._station.park:
            trouble = "it was recorded in another park"
        if trouble or figure is None:
            self._stand_down(thing.id)
            self._tell(thing, {"playing_s": 0.0, "asked": "", "trouble": trouble})
            return None
        if thing.id not in self._posts:
            self._posts[thing.id] = wanted, Post(self._station, self._finder)
        return self._posts[thing.id][1], load.result(), figure

    def _record(self, thing: WorldObject, guide: Guide) -> None:
        station, session = self._station, self._sessions.get(thing.id)
        time_s, figure = station.park_time(), station.get(guide.character)
        if thing.id in self._told and not self._told[thing.id].done():
            return
        if session and guide.asked == RECORD and guide.asked_s != session.asked_s:
            self._end_session(thing.id)
        elif session is None:
            if figure is None or figure.kind != CHARACTER:
                self._give_up(thing, "its character is gone")
            elif guide.asked == STOP or abs(time_s - guide.asked_s) > _MISSED_AFTER_S:
                self._give_up(thing, "the director was not running all the while")
            else:
                begins_s = max(guide.asked_s + COUNTDOWN_S, time_s + RECORDING_NOTICE_S)
                self._sessions[thing.id] = _Session(
                    Taking(station, figure, begins_s), guide.asked_s
                )
        elif session.take and session.upload:
            if session.upload.done():
                self._save(thing, session.taking.character, session.take, session.upload)
        elif guide.asked == STOP or figure is None or session.taking.is_full:
            session.take = session.taking.take(time_s)
            if session.take is None or session.take.lasts_s < SHORTEST_TAKE_S:
                self._give_up(thing, "it was stopped before it had begun")
            else:
                session.upload = station.upload(pack_take(session.take))
        else:
            session.taking.step()

    def _save(
        self, thing: WorldObject, figure: WorldObject, take: Take, upload: Future[str]
    ) -> None:
        if failure := upload.exception():
            self._give_up(thing, f"the hub did not store it: {failure}")
            return
        news: dict[str, Any] = {name: None for name in thing.properties if DRAFT_CLIP in name}
        # The hub keeps an asset for as long as a property names it.
        clips = sorted(clip for clip in take.clips if len(clip) == 64)[:_MOST_CLIPS]
        news |= {f"{DRAFT_CLIP}{number}": clip for number, clip in enumerate(clips)}
        news |= {
            "draft": upload.result(),
            "draft_s": take.lasts_s,
            "draft_speaks": bool(take.voice),
        }
        if not (figure.kept and figure.home == self._station.venue):
            looks = {name: figure.properties.get(name) for name in _LOOKS}
            name, double = Guide.of(thing).title or figure.name, new_id()
            self._station.create(CHARACTER, name, take.start, looks, kept=True, object_id=double)
            news |= {"character": double, "double_of": figure.id}
        self._end_session(thing.id)
        self._told[thing.id] = self._station.change(thing.id, news | {"asked": "", "problem": ""})

    def _give_up(self, thing: WorldObject, problem: str) -> None:
        self._end_session(thing.id)
        self._tell(thing, {"asked": "", "problem": problem})

    def _tell(self, thing: WorldObject, wanted: dict[str, Any]) -> None:
        known = Guide.of(thing).properties()
        news = {name: value for name, value in wanted.items() if known[name] != value}
        if news and (thing.id not in self._told or self._told[thing.id].done()):
            self._told[thing.id] = self._station.change(thing.id, news)

    def _stand_down(self, key: str) -> None:
        if key in self._posts:
            self._posts.pop(key)[1].let_go()

    def _end_session(self, key: str) -> None:
        if key in self._sessions:
            self._sessions.pop(key).taking.close()
