"""The park, and the questions that stations ask of it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from character_data.rotations import Floats
from park_world.curves import Loop, Xz
from park_world.land import Land
from park_world.plans.music_garden import SOLID, Sculpture
from park_world.sites import Place, Site
from park_world.solids.assembly import Fixture, assemble
from park_world.solids.doors import Door
from park_world.solids.locale import MAX_MOVE_M, Locale
from park_world.solids.walls import LONGEST_STEP_M
from park_world.things import PARK_LOCALE, Plant, Prop, Signpost, Spot, Xyz, as_xyz, turned

_BESIDE_M = 15.0  # of a place's clearing


@dataclass(frozen=True)
class Moved:
    locale: str
    position: Xyz
    doors: tuple[Door, ...] = ()  # that it went through, in order

    @property
    def turn_rad(self) -> float:
        """What the doors have added to the body's heading."""
        return sum(door.turn_rad for door in self.doors)


@dataclass(frozen=True, eq=False)
class Park:
    """Callers share it: do not change it."""

    key: str  # tells this park from any other, for caches
    seed: int
    land: Land
    sites: tuple[Site, ...]
    plants: Mapping[Plant, Floats]  # (plants, 4): x, z, heading and size. Those of sites too.
    props: tuple[Prop, ...]  # those of sites too
    signposts: tuple[Signpost, ...]
    tour: Floats  # (points, 3): a round of the best sights, along paths, from where riders begin
    added: tuple[Fixture, ...] = ()  # the solid parts of models that came while the park ran
    music_garden: tuple[Sculpture, ...] = ()  # in the order of the tour, if there is room for it

    @cached_property
    def loop(self) -> Loop:
        """The tour, as a curve."""
        return Loop(self.tour[:, ::2])

    @property
    def start(self) -> Spot:
        return Spot(as_xyz(self.tour[0]), self.loop.heading(0.0))

    @cached_property
    def locales(self) -> Mapping[str, Locale]:
        fixtures = [*(Fixture(PARK_LOCALE, s.spot, SOLID) for s in self.music_garden), *self.added]
        return assemble(self.land, self.sites, self.props, self.plants, self.signposts, fixtures)

    @property
    def outdoors(self) -> Locale:
        return self.locales[PARK_LOCALE]

    @cached_property
    def places(self) -> Mapping[str, Place]:
        """Sites that share an inside are one place, which is reached through the first of them."""
        places: dict[str, Place] = {}
        for site in self.sites:
            if site.is_place:
                place = Place.of(site, self.land)
                places.setdefault(place.name, place)
        return places

    def places_at(self, locale: str, xz: Xz) -> list[Place]:
        """Those that somebody there is inside, or beside."""
        return [
            place
            for place in self.places.values()
            if place.locale == locale
            if locale != PARK_LOCALE
            or math.dist(xz, place.site.spot.xz) < max(place.site.plan.clearing_m) + _BESIDE_M
        ]

    @property
    def stands(self) -> list[Spot]:
        """Where characters stand outdoors: at the place nearest to the start first."""
        outside = [site for site in self.sites if site.plan.outside.stands]
        outside.sort(key=lambda site: math.dist(site.spot.xz, self.start.xz))
        return [site.spot.carry(stand) for site in outside for stand in site.plan.outside.stands]

    def grounded(self, xz: Xz, locale: str = PARK_LOCALE) -> Xyz:
        """On the ground floor, or on the deck where that is a bridge over water."""
        return self.locales[locale].lowest_footing(xz)

    def move(self, locale: str, position: Xyz, move_xz: Xz, radius_m: float) -> Moved:
        """Where one round body ends up. It slides along what it meets, and goes through doors."""
        here, length_m = self.locales[locale], math.hypot(*move_xz)
        if not (math.isfinite(length_m) and here.doors_near(position, length_m + LONGEST_STEP_M)):
            return Moved(locale, as_xyz(here.slide(position, move_xz, radius_m)))
        count = math.ceil(min(length_m, MAX_MOVE_M) / LONGEST_STEP_M) or 1
        step = np.insert(move_xz, 1, 0.0) / max(count, length_m / LONGEST_STEP_M)
        at, doors = np.array(position), []
        for _ in range(count):
            before, at = at, here.slide(at, step[::2], radius_m)
            if door := here.door_between(before, at):
                here, at, step = (
                    self.locales[door.to],
                    door.through(at),
                    turned(step, door.turn_rad),
                )
                doors.append(door)
            elif math.dist(before, at) < 1e-4:
                break
        return Moved(here.name, as_xyz(at), tuple(doors))
