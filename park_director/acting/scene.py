"""The park as the planner and the actions see it: its fixed things, and what moves among them."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace

from avatars_hanim.acting import mark_at, over_s, stopped
from avatars_hanim.planning import Vocabulary, fixed_things, opening_things
from avatars_hanim.planning.situation import (
    LYING,
    SITTING,
    WHEELCHAIR,
    Offer,
    Situation,
    Thing,
)
from network_layer import CHARACTER, RIDER, Furnishings, Station, WorldObject, derived_id, walker_of
from network_layer.client.guests import shown_name
from network_layer.kinds.acting import HAND_SITES, ITEM, Item, Offered, Step, handlers, steps_of
from network_layer.kinds.guests import is_guest
from network_layer.kinds.voices import DESK, Desk
from park_director.acting.body import LEAD_S
from park_director.acting.sizes import Sizes
from park_director.attention import visitors
from park_world import Park, Spot
from park_world.routes import Walker

PERSON = "person"
POSTURES = {"sit": SITTING, "lie_down": LYING}
_SHAPES = ("glass", "pitcher", "door", "ladder", "armchair", PERSON)
_HANDS = {site: side for side, site in HAND_SITES.items()}
_RESTS_WITHIN_M, _WIDEST_SURFACE_M = 0.04, 4.5


def posture_step(steps: Collection[Step], action: str) -> Step | None:
    return next((step for step in steps if step.action == action and not step.cut_s), None)


class Scene:
    def __init__(self, station: Station, furnishings: Furnishings, vocabulary: Vocabulary) -> None:
        self._station, self._furnishings, self.vocabulary = station, furnishings, vocabulary
        self.sizes, park = Sizes(station), furnishings.bare
        self.fixed = {thing.id: thing for thing in fixed_things(park, vocabulary)}
        opening = {derived_id(thing.id): thing for thing in opening_things(park, vocabulary)}
        # The items, doors and residents as their places open, by the ids of their objects.
        self.opening = {
            key: replace(thing, id=key, on=carrier if carrier in opening else thing.on)
            for key, thing in opening.items()
            for carrier in [derived_id(thing.on)]
        }

    @property
    def park(self) -> Park:
        return self._furnishings.park

    def thing(self, thing_id: str) -> Thing | None:
        found = self._station.get(thing_id)
        return self._described(found) if found else self.fixed.get(thing_id)

    def shape_of(self, thing: Thing) -> str:
        """The kind that it is drawn and handled as: a maker's goblet is a glass."""
        lineage = self.vocabulary.lineage(thing.sort)
        return next((kind for kind in lineage if kind in _SHAPES), thing.sort)

    def label(self, thing_id: str) -> str:
        thing = self.thing(thing_id) or self.opening.get(thing_id)
        return "it" if thing is None else thing.name or f"the {thing.label}"

    def situation(self, without: Collection[str] = ()) -> Situation:
        station, time_s = self._station, self._station.park_time()
        characters = [each for each in station.objects(CHARACTER) if each.id not in without]
        live = filter(None, map(self._described, (*characters, *station.objects(ITEM))))
        things = (*self.fixed.values(), *live)
        offers = [
            Offer(giver.id, offered.receiver, offered.action, offered.item)
            for giver in characters
            if (offered := Offered.of(giver)) and time_s < offered.until_s
        ]
        return Situation(tuple(each for each in things if each.id not in without), tuple(offers))

    def is_controlled(self, character: WorldObject) -> bool:
        desks = (Desk.of(desk).figure for desk in self._station.objects(DESK))
        return bool(handlers(character)) or is_guest(character) or character.id in desks

    def sitters(self, seat_id: str) -> list[str]:
        """Their ids. One who is getting up still counts."""
        return [
            character.id
            for character in self._station.objects(CHARACTER)
            if any(s.action == "sit" and s.target == seat_id for s in self._steps(character))
        ]

    def near(self, thing: Thing) -> Thing:
        """The nearest fixed thing in its locale."""
        there = (each for each in self.fixed.values() if each.locale == thing.locale)
        return min(there, key=lambda each: math.dist(each.spot.position, thing.spot.position))

    def crowd(self) -> Iterator[tuple[str, Walker]]:
        """Everyone who is up and about, by id. A sitter's seat is in the way already."""
        station, time_s = self._station, self._station.park_time()
        for each in (*station.objects(CHARACTER), *visitors(station)):
            sit = next((step for step in self._steps(each) if step.action == "sit"), None)
            if each.motion.parent.site is not None or (sit and not sit.cut_s):
                continue
            walker = walker_of(each.motion.at(time_s))
            if sit:  # One who is getting up is as good as there.
                mark = mark_at(self.sizes.of(each), sit, walker.heading_rad)
                walker = Walker(walker.locale, mark.position)
            yield each.id, walker

    def _steps(self, character: WorldObject) -> list[Step]:
        time_s = self._station.park_time()
        return [step for step in steps_of(character) if time_s < over_s(step)]

    def _described(self, found: WorldObject) -> Thing | None:
        at = self._station.placement(found.id)
        if found.kind not in (CHARACTER, RIDER, ITEM) or at is None:
            return None
        if at.parent.name not in self._furnishings.bare.locales:
            return None
        locale, spot = at.parent.name, Spot(at.position, at.heading_rad)
        plain = self.opening.get(found.id) or Thing(found.id, PERSON, "", locale, spot, 1.7)
        thing = replace(plain, locale=locale, spot=spot)
        return self._item(found, thing) if found.kind == ITEM else self._person(found, thing)

    def _person(self, found: WorldObject, thing: Thing) -> Thing:
        thing = replace(thing, name=shown_name(self._station, found), on="", posture=Thing.posture)
        if found.kind == RIDER:
            return replace(thing, controlled=True)
        actor, steps = self.sizes.of(found), self._steps(found)
        for action, posture in POSTURES.items():
            if step := posture_step(steps, action):
                thing = replace(thing, posture=posture, on=step.target)
        for step in steps:
            ladder = self.fixed.get(step.target) if step.action == "climb" else None
            if ladder and ladder.beyond:  # A new plan starts from the end that a stop leads to.
                turns_back = stopped(step, self._station.park_time() + LEAD_S).cut_s
                goes_up = (step.amount > 0) != bool(turns_back)
                thing = replace(thing, spot=ladder.beyond if goes_up else ladder.spot)
        traits = (*thing.traits, WHEELCHAIR) if actor.in_wheelchair else thing.traits
        controlled = self.is_controlled(found)
        return replace(thing, height_m=actor.height_m, traits=traits, controlled=controlled)

    def _item(self, found: WorldObject, thing: Thing) -> Thing:
        item, parent = Item.of(found), found.motion.parent
        adjectives = thing.adjectives or tuple(filter(None, [item.colour]))
        thing = replace(thing, sort=item.sort, adjectives=adjectives, level=item.level)
        if parent.site is not None:
            return replace(thing, on=parent.name, hand=_HANDS.get(parent.site, ""))
        return replace(thing, on=self._surface_under(thing), hand="")

    def _surface_under(self, item: Thing) -> str:
        away_m = {
            each.id: math.dist(each.spot.xz, item.spot.xz)
            for each in self.fixed.values()
            if each.locale == item.locale
            and each.height_m
            and abs(each.spot.position[1] + each.height_m - item.spot.position[1]) < _RESTS_WITHIN_M
        }
        nearest = min(away_m, key=away_m.__getitem__, default="")
        return nearest if nearest and away_m[nearest] < _WIDEST_SURFACE_M else ""
