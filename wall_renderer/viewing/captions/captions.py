"""Puts together the signs of each pane, and of the whole wall."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from character_data.easing import ramp
from network_layer import Station
from network_layer.kinds.acting import is_public
from network_layer.kinds.racing import RACING
from network_layer.kinds.riding import FREE
from park_world.racing import track_locale
from wall_renderer.bus.signs import bus_signs
from wall_renderer.cameras.tour import FADE_S, STOP_S, Tour
from wall_renderer.drawing.scene import Display, Label
from wall_renderer.gpu.textures import Size
from wall_renderer.palette import Colour
from wall_renderer.signs.numbers import distance, within
from wall_renderer.signs.panels import Icon, Words, strip
from wall_renderer.signs.plaques import Badge, Swatch, Title, cyclist_at
from wall_renderer.signs.plates import ArrowKeys, Dashboard, Tag
from wall_renderer.viewing.captions.banners import Banners
from wall_renderer.viewing.captions.glass import Glass, shown, swing, unit_px
from wall_renderer.viewing.captions.tags import NameTags
from wall_renderer.viewing.moment import Moment
from wall_renderer.viewing.panes.layout import MOST_RIDERS, Shot
from wall_renderer.viewing.people.actors import Actor
from wall_renderer.viewing.races.displays import RaceDisplays
from wall_renderer.viewing.races.signs import GO_S, countdown, race_signs
from wall_renderer.viewing.races.standings import Standings
from wall_renderer.viewing.talk.captions import SpeechCaptions
from wall_renderer.viewing.talk.microphones import Microphones
from wall_renderer.viewing.visits.bearings import Bearings
from wall_renderer.viewing.visits.hints import hints, ringing, welcome
from wall_renderer.viewing.visits.journey import TITLE_S, Journey
from wall_renderer.viewing.visits.minimap import minimap
from wall_renderer.viewing.visits.summary import summary

STRIPE = 10  # in the units of signs
POWER_STEP_W = 5  # finer than this, the number only flickers
SUMMARY_VEIL = 0.78
DRAFT_FADES_S = 0.6
TURN_COUNTS_FROM_S = 5.0


class Captions:
    def __init__(self, station: Station, tour: Tour) -> None:
        self._tour, self._tags, self._banners = tour, NameTags(), Banners(station)
        self._standings, self._displays = Standings(), RaceDisplays()
        self._speech, self._microphones = SpeechCaptions(), Microphones()
        self._journeys: dict[Actor, Journey] = {}
        self._bearings: dict[Actor, Bearings] = {}

    def close(self) -> None:
        self._banners.news.close()

    def forget_news(self) -> None:
        self._banners.news.forget()

    def describe(
        self, moment: Moment, shots: Sequence[Shot], size: Size, locales: set[str]
    ) -> tuple[tuple[Label, ...], tuple[Display, ...]]:
        """`locales` are those that the cameras may see."""
        self._follow(moment)
        displays: tuple[Display, ...] = ()
        if (velodrome := track_locale(moment.park)) and velodrome in locales:
            self._standings.update(moment)
            displays = tuple(self._displays.displays(moment, velodrome, self._standings))
        self._microphones.update(moment)
        riders = [shot.subject for shot in shots if shot.subject and self._is_riding(shot.subject)]
        banners = self._banners.labels(moment, size, self._microphones.banner(moment, riders))
        banners += self._microphones.frame(size)
        labels: list[Label] = []
        for shot in shots:
            taken_px = max(self._banners.taken_px - shot.pane.top, 0.0)
            glass = Glass(shot.pane, shot.settled, unit_px(shot.settled), round(taken_px))
            labels += self._of_pane(moment, shot, glass)
        self._tags.end_frame()
        self._speech.end_frame()
        return tuple(each for each in (*labels, *banners) if each.opacity and each.scale), displays

    def _follow(self, moment: Moment) -> None:
        before, self._journeys = self._journeys, {}
        for actor in moment.own_riders:
            journey = before.get(actor)
            if journey is None or journey.gives_way_to(actor.rider):
                journey = Journey(actor.rider)
            journey.follow(moment.park, actor, moment.now_s)
            self._journeys[actor] = journey
        self._bearings = {a: self._bearings.get(a) or Bearings() for a in moment.own_riders}

    def _is_riding(self, actor: Actor) -> bool:
        journey = self._journeys.get(actor)
        return bool(journey and not journey.ending and actor.rider.stage != FREE)

    def _of_pane(self, moment: Moment, shot: Shot, glass: Glass) -> Iterator[Label]:
        pane, subject, veil = shot.pane, shot.subject, shot.veil
        journey = self._journeys.get(subject) if subject else None
        signs: list[Label] = []
        if subject is None:
            signs += self._touring(moment, glass)
        elif not subject.rides:
            name = Tag(subject.name, 28, lit=moment.speakers.is_lit(subject.thing.id))
            signs += [glass.put(name, (0, 1))] if subject.name else []
        elif journey and journey.ending:
            veil = max(veil, SUMMARY_VEIL * shown(moment.now_s - journey.ended_s, math.inf))
            signs += summary(moment.park, glass, subject, journey, moment.now_s)
        elif journey and self._is_riding(subject):
            signs += self._riding(moment, glass, subject, journey)
        if not (journey and journey.ending):
            said, captioned = self._speech.labels(moment, shot, glass)
            signs += said
            if subject is None or subject.rides or is_public(subject.thing):
                yield from self._tags.labels(moment, shot, glass.unit, captioned)
        if veil:
            corner, size = (pane.left, pane.top), (pane.width, pane.height)
            yield Label(Swatch(Colour.INK.bytes), 1, corner, (0, 0), veil, size)
        if subject and subject.rides:
            corner = (pane.left, pane.top + pane.height)
            size = (pane.width, round(STRIPE * glass.unit))
            yield Label(Swatch(subject.colour), 1, corner, (0, 1), 1.0, size)
        # They wait until there is room for them.
        room = min(pane.width / shot.settled[0], pane.height / shot.settled[1], shot.opened)
        if room >= 1:
            yield from signs
        elif opacity := float(ramp(room, 0.6, 1.0)):
            yield from (replace(sign, opacity=sign.opacity * opacity) for sign in signs)

    def _touring(self, moment: Moment, glass: Glass) -> Iterator[Label]:
        place, stayed_s = self._tour.stop.place, self._tour.stayed_s
        opacity = float(ramp(min(stayed_s, STOP_S - stayed_s), FADE_S / 2, 1.5 * FADE_S))
        if place and place.title:
            yield glass.put(Title(place.site.plan.kind, place.title, 46), (0, 1), opacity=opacity)
        if self._tour.is_kept or not moment.show.admits:
            return
        yield glass.put(cyclist_at(moment.now_s), (1, 1))
        if any(actor.rider.by_keyboard for actor in moment.own_riders):
            yield glass.put(ArrowKeys(), (1, 1), -186 - 34j)
        # The numbers of the bikes that wait hop in turn above the cyclist.
        free = [a for a in moment.own_riders if a.rider.stage == FREE and a.rider.bike > 0]
        free.sort(key=lambda actor: -actor.rider.bike)
        for number, actor in enumerate(free[:MOST_RIDERS] if len(free) > 1 else ()):
            hop = 12 * max(swing(moment.now_s + number / 4, 2.5) - 0.6, 0.0) / 0.4
            offset = complex(-56 * number, -178 - hop)
            yield glass.put(Badge(actor.rider.bike, actor.colour, 50), (1, 1), offset)

    def _riding(
        self, moment: Moment, glass: Glass, actor: Actor, journey: Journey
    ) -> Iterator[Label]:
        rider, now_s = actor.rider, moment.now_s
        if rider.bike > 0:
            yield glass.put(Badge(rider.bike, actor.colour), (0, 0))
        if rider.visitor:
            name = strip(Words(rider.visitor, 36), most_width=270)
            yield glass.put(
                name, (0, 0), 94 * (rider.bike > 0) + (22j if glass.narrow else 42j), (0, 0.5)
            )
        power_w = POWER_STEP_W * round(within(rider.power_w, 9995) / POWER_STEP_W)
        speed_km_h = round(within(actor.motion.speed_m_s * 3.6, 999))
        yield glass.put(Dashboard(speed_km_h, power_w, *distance(rider.ridden_m, 10)), (0, 1))
        yield from (microphone := self._microphones.of_rider(moment, glass, actor))
        if opacity := shown(DRAFT_FADES_S + journey.drafted_s - now_s, math.inf, DRAFT_FADES_S):
            draft = strip(Icon("wind", 46, Colour.SKY_LOW.bytes), Icon("group", 46))
            offset = complex(6 + 5 * swing(now_s, 0.9), -142 - 76 * bool(microphone))
            yield glass.put(draft, (0, 1), offset, opacity=opacity)
        bearings = [] if actor.racer.state else self._bearings[actor].of(moment, actor)
        yield from minimap(moment, glass, actor, bearings)
        yield from ringing(glass, now_s - journey.rang_s)
        yield from self._ahead(moment, glass, actor, journey)

    def _ahead(self, moment: Moment, glass: Glass, actor: Actor, journey: Journey) -> list[Label]:
        """The upper part of a pane has room for only one thing: the most pressing."""
        left_s = moment.turn.starts_s - moment.time_s
        if moment.turn.starts_s < moment.turn.ends_s and left_s > -GO_S:
            if left_s > TURN_COUNTS_FROM_S:
                return list(welcome(glass, actor, math.inf, 1.0))
            return list(countdown(glass, left_s, moment.now_s))
        racing = []
        if actor.track.locale == track_locale(moment.park):
            racing = race_signs(moment, glass, actor, self._standings)
        if actor.racer.state == RACING and not actor.rider.leaves_s:
            return racing
        if (of_bus := bus_signs(moment, glass, actor)) is not None:
            return of_bus
        if hinted := hints(moment, glass, actor, journey):
            return hinted if glass.narrow else racing + hinted
        opacity = shown(moment.now_s - journey.came_s, TITLE_S, 0.6)
        if journey.place and opacity and not actor.racer.state:
            title = Title(journey.place.site.plan.kind, journey.place.title, 32)
            # In a narrow pane it goes below the bike's number.
            return [glass.put(title, (0.5, 0), 106j if glass.narrow else 16j, opacity=opacity)]
        return racing
