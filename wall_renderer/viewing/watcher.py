"""Reads a station's copy of the world, and describes the scene to draw."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from avatars_hanim.acting import Seen
from avatars_hanim.items import seen_item
from avatars_hanim.library import Performer, Sketches
from avatars_hanim.posing import Posed
from network_layer import CHARACTER, RIDER, Figures, Station, WorldObject
from network_layer.client.show import cameras_of, show_of
from network_layer.kinds.acting import Item, is_public
from network_layer.kinds.guests import is_guest
from network_layer.kinds.racing import PACER
from network_layer.kinds.show import Show
from network_layer.world.objects import UNMOVED
from park_world import Park
from park_world.things import as_xyz
from wall_renderer.bus.traffic import Traffic
from wall_renderer.cameras.smoothing import eased
from wall_renderer.daylight import Daylight
from wall_renderer.drawing.scene import Scene
from wall_renderer.gpu.textures import Size
from wall_renderer.maps.whereabouts import on_map
from wall_renderer.viewing.captions.captions import Captions
from wall_renderer.viewing.frames import DrawnObject, sighting_of
from wall_renderer.viewing.items.gear import with_gear
from wall_renderer.viewing.items.loose import Loose
from wall_renderer.viewing.items.models import Models
from wall_renderer.viewing.items.pieces import with_pieces
from wall_renderer.viewing.items.stock import Stock
from wall_renderer.viewing.lookout import viewpoints
from wall_renderer.viewing.moment import Moment
from wall_renderer.viewing.panes.layout import PaneLayout, Shot, ViewSetting
from wall_renderer.viewing.people.actors import Actor
from wall_renderer.viewing.people.commands import Commands
from wall_renderer.viewing.people.dress import dress_of
from wall_renderer.viewing.people.handling import is_visiting
from wall_renderer.viewing.people.outfits import Outfit, Stance, embody, stand_in
from wall_renderer.viewing.people.passers_by import PassersBy
from wall_renderer.viewing.people.pins import Visitor, pins
from wall_renderer.viewing.people.walking import walk_all
from wall_renderer.viewing.people.wardrobe import Wardrobe
from wall_renderer.viewing.pointing import Pointing
from wall_renderer.viewing.talk.speakers import Speakers

LONGEST_STEP_S = 0.5
HOUR_LAG_S = 1.5  # When a clock steps, the light does not.
PEOPLE = (RIDER, CHARACTER, PACER)
MOST_EXACT = 10
UNPOSED = Posed({}, UNMOVED)


@dataclass(frozen=True)
class Reading:
    scene: Scene
    objects: dict[str, DrawnObject]
    subjects: tuple[str, ...]


class Watcher:
    """`bikes` are the numbers of those that get panes here: with none, all of the venue's do."""

    def __init__(
        self,
        station: Station,
        park: Park,
        figures: Figures,
        view: ViewSetting = "auto",
        bikes: Sequence[int] = (),
        daylight: Daylight = Daylight(),  # noqa: B008 - it is frozen
    ) -> None:
        self.park = park  # Replace it with the same park when solid models come or go.
        self.wardrobe = Wardrobe(figures)
        self._station = station
        self._sketches = Sketches(station)
        self._models = Models(station, figures, self.wardrobe)
        self._bikes, self._daylight = bikes, daylight
        self._layout = PaneLayout(park, view)
        self._captions = Captions(station, self._layout.tour)
        self._actors: dict[str, Actor] = {}
        self._pointing, self._speakers = Pointing(), Speakers(station)
        self._stock, self._commands = Stock(station, self.wardrobe), Commands(station)
        self._traffic = Traffic(park)
        self._loose = Loose(station, park)
        self._passers_by = PassersBy()
        self._shots: Sequence[Shot] = ()
        self._read_at_s: float | None = None
        self._hour: float | None = None

    def close(self) -> None:
        self.wardrobe.close()
        self._captions.close()
        self._speakers.close()
        self._commands.close()
        self._loose.close()

    def look_away(self) -> None:
        """In place of `read`, while the park is not shown. What is said meanwhile never will be."""
        self._captions.forget_news()
        self._speakers.forget()

    def read(self, size: Size, now_s: float) -> Reading:
        """`now_s` is any clock that never steps."""
        since_s = now_s if self._read_at_s is None else self._read_at_s
        elapsed_s, self._read_at_s = min(now_s - since_s, LONGEST_STEP_S), now_s
        park, things, park_time_s = self.park, self._station.objects(), self._station.park_time()
        self._traffic.observe(things, park_time_s, elapsed_s)
        self._loose.observe(park_time_s)
        told = self._commands.heard_of(now_s)
        everything, things = things, self._sifted(things, told, now_s, park_time_s)
        self._observe(things, now_s, elapsed_s)
        drawn = {key: a for key, a in self._actors.items() if a.solidity or not a.is_free}
        actors, own = list(drawn.values()), list(filter(self._is_own, self._actors.values()))
        self._stock.observe(things, drawn)
        self._notice_commands(self._actors.get(told), own, now_s)
        self._pointing.observe(park, self._station, things, self._shots, now_s, elapsed_s)
        stars = [*filter(_may_star, actors), *self._pointing.sights.values()]
        show = show_of(self._station)
        self._layout.cue(drawn.get(show.stage), show.place, cameras_of(self._station))
        shots = self._shots = self._layout.arrange(park, own, stars, actors, size, now_s, elapsed_s)
        panes = tuple(shot.pane for shot in shots)
        cameras = [pane.camera for pane in panes]
        self._station.look_from(looks := viewpoints(park, cameras))
        locales = {locale for locale, _, _ in looks} | {actor.track.locale for actor in own}

        walk_all(park, [a for a in actors if not a.rides], panes, locales, park_time_s)
        seen = {locale: partial(self._seen, locale) for locale in park.locales}
        stances = (a.stance(drawn, seen[a.track.locale], park_time_s, elapsed_s) for a in actors)
        worn = [
            (a.thing, a.outfit, _as_shown(a, stance, shots))
            for a, stance in zip(actors, stances, strict=True)
        ]
        self._move_mouths(worn, now_s, elapsed_s)
        worn += self._models.worn(park, things)
        riders = (actor for actor in actors if actor.thing.kind == RIDER)
        pinned = pins(park, [Visitor(a.track.locale, a.spot, a.colour) for a in riders], cameras)
        bodies = embody([*((outfit, stance) for _, outfit, stance in worn), *pinned], park)
        subjects = {shot.subject.thing.id: shot.pane for shot in shots if shot.subject}
        objects = {
            thing.id: DrawnObject(
                *(thing.name, thing.kind, stance.locale, as_xyz(stance.position), stance.posed),
                outfit is not stand_in(),
                partial(sighting_of, park, bodies, number, subjects.get(thing.id), panes),
            )
            for number, (thing, outfit, stance) in enumerate(worn)
        }

        if items := self._stock.pieces(park, actors, park_time_s):
            first, pieces = len(bodies.members), [piece for _, piece in items]
            bodies = with_pieces(bodies, [stance for _, _, stance in worn], pieces, park)
            for number, (thing, piece) in enumerate(items, first):
                objects[thing.id] = DrawnObject(
                    *(thing.name or _label(thing), thing.kind, piece.locale, piece.rests.position),
                    *({}, True, partial(sighting_of, park, bodies, number, None, panes)),
                )

        bodies = with_gear(bodies, [thing for thing, _, _ in worn], everything, park_time_s)
        moment = Moment(
            park, self._station, drawn, own, park_time_s, now_s, elapsed_s, self._speakers
        )
        labels, displays = self._captions.describe(moment, shots, size, locales)
        hour = self._tell_hour(show, park_time_s, elapsed_s)
        scene = Scene(
            size,
            now_s,
            panes,
            self._loose.among(bodies),
            labels,
            hour,
            False,
            self._pointing.beams,
            displays,
            park_time_s,
        )
        return Reading(self._traffic.add_to(scene), objects, (*subjects,))

    def _sifted(
        self, things: Sequence[WorldObject], told: str, now_s: float, park_time_s: float
    ) -> list[WorldObject]:
        show, panes = show_of(self._station), [shot.pane for shot in self._shots]
        stars = (told, show.stage, *(shot.subject.thing.id for shot in self._shots if shot.subject))
        outfit_for, times_s = partial(self.wardrobe.outfit, may_wait=True), (now_s, park_time_s)
        return self._passers_by.sift(
            self.park, things, panes, outfit_for, times_s, stars, lingers=not show.hides_remote
        )

    def _observe(self, things: Sequence[WorldObject], now_s: float, elapsed_s: float) -> None:
        station, park, present = self._station, self.park, {}
        outfit_for = cache(self.wardrobe.outfit)
        self._mark_the_crowd()
        for thing in things:
            motion = station.placement(thing.id) if thing.kind in PEOPLE else None
            passes = self._passers_by.has(thing.id)
            if passes and motion is None:  # It has vanished, and lingers.
                motion = thing.motion.at(station.park_time())
            if motion and motion.parent.name in park.locales:
                motion, aboard = self._traffic.aboard(thing) or (motion, None)
                if not ((actor := self._actors.get(thing.id)) and actor.can_play(thing)):
                    actor = Actor(park, thing, motion, arriving=elapsed_s > 0 and not passes)
                    actor.performer = Performer(self._sketches)
                present[thing.id], actor.aboard = actor, aboard
                actor.planks = self._loose.planks
                actor.observe(park, thing, motion, now_s, elapsed_s)
                if passes:
                    spot = actor.track.locale, on_map(motion.position)
                    actor.nearness = self._passers_by.solidity(thing.id, *spot)
                    actor.in_a_crowd = self._passers_by.is_far(thing.id)
                if actor.in_use and station.online:
                    actor.ridden_at_s = now_s
                actor.posed, actor.outfit = UNPOSED, outfit_for(*dress_of(thing))
                if thing.joints or not actor.rides:
                    actor.posed = Posed(station.pose(thing.id), station.pelvis(thing.id))
        self._actors = present

    def _seen(self, locale: str, object_id: str) -> Seen | None:
        """For a figure in this locale, whose action is about that object."""
        if actor := self._actors.get(object_id):
            return actor.seen() if actor.track.locale == locale else None
        if piece := self._stock.find(object_id):
            return seen_item(piece.sort, piece.rests)
        motion = self._station.placement(object_id)
        return Seen(motion.position) if motion and motion.parent.name == locale else None

    def _notice_commands(self, told: Actor | None, own: Sequence[Actor], now_s: float) -> None:
        """A text visitor takes no room from riders."""
        if told and not (is_guest(told.thing) and any(rider.in_use for rider in own)):
            told.handled_at_s = now_s

    def _move_mouths(
        self, worn: Sequence[tuple[WorldObject, Outfit, Stance]], now_s: float, elapsed_s: float
    ) -> None:
        self._speakers.update(now_s, elapsed_s)
        if speakers := self._speakers.by_figure:
            for thing, _, stance in worn:
                if thing.id in speakers:
                    stance.mouth = speakers[thing.id].mouth

    def _mark_the_crowd(self) -> None:
        """Only the riders nearest to the last frame's cameras are followed exactly."""

        def away_m(actor: Actor) -> float:
            shots = (s for s in self._shots if s.pane.camera.locale == actor.track.locale)
            return min((abs(shot.spot - actor.spot) for shot in shots), default=math.inf)

        riders = (each for each in self._actors.values() if each.rides and not each.passes)
        others = [each for each in riders if not self._is_own(each)]
        for rank, actor in enumerate(sorted(others, key=away_m)):
            actor.in_a_crowd = rank >= MOST_EXACT

    def _is_own(self, actor: Actor) -> bool:
        at_home = actor.thing.kind == RIDER and actor.thing.home == self._station.venue
        return at_home and (not self._bikes or actor.rider.bike in self._bikes)

    def _tell_hour(self, show: Show, park_time_s: float, elapsed_s: float) -> float:
        opened_s = (
            park_time_s if self._station.hub_started_s is None else self._station.hub_started_s
        )
        own_hour = self._daylight.hour_at(park_time_s, opened_s, time.localtime().tm_gmtoff)
        hour = show.hour_or(own_hour)
        shown = hour if self._hour is None else self._hour
        self._hour = (shown + math.remainder(hour - shown, 24) * eased(elapsed_s, HOUR_LAG_S)) % 24
        return self._hour


def _may_star(actor: Actor) -> bool:
    """A resident, or another venue's character, may once someone here has worked on it."""
    if actor.rides or actor.handled_at_s > -math.inf:
        return not actor.rides
    return not (is_visiting(actor.thing) or is_public(actor.thing))


def _label(thing: WorldObject) -> str:
    item = Item.of(thing)
    return f"{item.colour} {item.sort}".strip()


def _as_shown(actor: Actor, stance: Stance, shots: Sequence[Shot]) -> Stance:
    solidity = actor.solidity
    faded = {s.pane: opacity for s in shots if (opacity := solidity * s.opacity(actor)) < 1}
    within = next((s.pane for s in shots if s.subject is actor and s.through_eyes), None)
    if not (faded or within):
        return stance
    return replace(stance, opacities=faded, seen_from_within=within, casts_shadow=solidity > 0.5)
