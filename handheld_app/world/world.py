"""The park in an operator's hands. Walks and loans go on whichever screen is open."""

import math
from concurrent.futures import Future, ThreadPoolExecutor

from handheld_app import wording
from handheld_app.posing.notices import Notices
from handheld_app.translation import tr
from handheld_app.world.driver import Driver
from handheld_app.world.hand import Hand
from handheld_app.world.pointing import Marker
from handheld_app.world.roster import Roster
from handheld_app.world.stock import Stock, Ware
from network_layer import (
    AIM,
    AIM_S,
    CHARACTER,
    MODEL,
    RAY,
    Character,
    Figures,
    Furnishings,
    Model,
    Motion,
    Parent,
    Station,
    WorldObject,
)
from network_layer.client.bodies import loosen
from network_layer.client.body_watch import BodyWatch
from network_layer.client.furnishings import MAX_MODEL_SIDE_M
from network_layer.kinds import CHARACTER_SCALES
from network_layer.kinds.bodies import BODY
from park_world import PARK_LOCALE, Park, Xz
from park_world.land import WATER_LEVEL_M
from park_world.routes import Location, footing_near
from park_world.things import as_xyz

SIZES = (0.25, 0.35, 0.5, 0.7, 0.85, 1.0, 1.2, 1.5, 2.0, 3.0, 4.0)
MODEL_STEP = 1.25  # between sizes, for a maker's model that is beyond those
_MODEL_RADII_M = (0.05, MAX_MODEL_SIDE_M / 4)
_ELBOW_ROOM_M = 1.2
_VAGUE_M = 8.0


class World:
    def __init__(
        self, station: Station, furnishings: Furnishings, notices: Notices, figures: Figures
    ) -> None:
        self.station, self._furnishings, self._notices = station, furnishings, notices
        self.stock = Stock(station, figures)
        self.roster, self.bodies = Roster(station), BodyWatch(station, furnishings.bare)
        self.hand = Hand(station, furnishings, notices)
        self.ray, self.aim = Marker(station, RAY, math.inf), Marker(station, AIM, AIM_S)
        self.drivers: dict[str, Driver] = {}
        self.adding: Future[str] | None = None
        self._finder = ThreadPoolExecutor(1, "ways")

    @property
    def bare_park(self) -> Park:
        return self._furnishings.bare

    def driver(self, object_id: str) -> Driver:
        """Ask for it each time: one with nothing to do is dropped."""
        if object_id not in self.drivers:
            self.drivers[object_id] = Driver(
                self.station, self._furnishings, self._notices, self._finder, object_id
            )
        return self.drivers[object_id]

    def is_moving(self, object_id: str) -> bool:
        return object_id in self.drivers and self.drivers[object_id].lease.taken

    def has_borrowed(self, object_id: str) -> bool:
        return object_id in self.drivers and self.drivers[object_id].borrowed

    def ground_at(self, locale: str, xz: Xz) -> Location:
        """The top of whatever is there, water included."""
        x, y, z = self._furnishings.park.grounded(xz, locale)
        return Location(locale, (x, max(y, WATER_LEVEL_M) if locale == PARK_LOCALE else y, z))

    def walk(self, object_id: str, locale: str, xz: Xz, slack_m: float) -> None:
        """To the nearest room to stand within `slack_m`. From afar, a tap by a path means it."""
        near, paths = self._level_with(object_id, locale, xz), self.bare_park.land.paths
        if locale == PARK_LOCALE and slack_m > _VAGUE_M and paths.paths:
            path, number = paths.nearest(xz)
            if math.dist(path.points[number, ::2], xz) < slack_m:
                near = Location(locale, as_xyz(path.points[number]))
        if goal := footing_near(self._furnishings.park, near, slack_m):
            self.driver(object_id).go_to(goal)
        else:
            self._notices.say(tr("Nobody can stand there."), icon="warning")

    def place(self, thing: WorldObject, locale: str, xz: Xz, slack_m: float) -> bool:
        """At once. A prop keeps its height over the ground, and may touch a wall."""
        near, park = self._level_with(thing.id, locale, xz), self.bare_park
        if thing.kind == CHARACTER:
            spot = footing_near(self._furnishings.park, near, slack_m)
        elif spot := footing_near(park, near, slack_m, 0.0):
            x, y, z = spot.position
            spot = Location(locale, (x, y + self._lift_m(thing), z))
        if spot:
            self.driver(thing.id).put(spot)
        return spot is not None

    def resize(self, thing: WorldObject, larger: bool) -> None:
        scale, model = scale_of(thing), Model.of(thing)
        steps = [size for size in SIZES if 1.0 < (size / scale if larger else scale / size) < 1.6]
        beyond = scale * MODEL_STEP ** (1 if larger else -1)
        wanted = (min if larger else max)(steps, default=beyond)
        ratio, driver = wanted / scale, self.driver(thing.id)
        if thing.kind == CHARACTER:
            value, (least, most) = wanted, CHARACTER_SCALES
        else:
            value, (least, most) = (model.radius_m or scale) * ratio, _MODEL_RADII_M
        if value > most if larger else value < least:
            self._notices.say(
                tr("It cannot grow any more.") if larger else tr("It cannot shrink any more.")
            )
        elif thing.kind == CHARACTER:
            driver.change({"scale": wanted})
        else:
            driver.change({"scale": wanted, "radius_m": model.radius_m * ratio})
            if abs(lift_m := self._lift_m(thing)) > 1e-3:
                x, y, z = thing.motion.position
                driver.put(Location(thing.motion.parent.name, (x, y + lift_m * (ratio - 1), z)))

    def add(self, ware: Ware, locale: str, xz: Xz) -> None:
        """In the nearest room that is free. `adding` gives its id."""
        if self.adding or not self.station.online:
            return
        things = [t for kind in (CHARACTER, MODEL, BODY) for t in self.station.objects(kind)]
        taken = [t.motion.position[::2] for t in things if t.motion.parent.name == locale]
        for number in range(40):
            out_m, turn_rad = _ELBOW_ROOM_M * math.sqrt(number), 2.4 * number
            near = (xz[0] + out_m * math.sin(turn_rad), xz[1] + out_m * math.cos(turn_rad))
            spot = footing_near(self._furnishings.park, self.ground_at(locale, near), 1.5, 0.6)
            if spot and all(math.dist(spot.xz, other) >= _ELBOW_ROOM_M for other in taken):
                original = self.station.get(ware.key) if ware.model else None
                x, y, z = spot.position
                y += self._lift_m(original) if original else 0.0
                self.adding = self.stock.add(ware, Motion((x, y, z), parent=Parent(locale)))
                return
        self._notices.say(tr("There is no room here. Move the map a little."), icon="warning")

    def loosen(self, prop: WorldObject) -> None:
        """A body takes its place. `adding` gives its id."""
        try:
            if self.station.online and not self.adding:
                self.adding = loosen(self.station, prop)
        except ValueError as error:
            self._notices.say(wording.refused(str(error)), icon="warning")

    def added(self) -> str:
        """Once, the id of what was just added."""
        if not (self.adding and self.adding.done()):
            return ""
        adding, self.adding = self.adding, None
        if failure := adding.exception():
            self._notices.say(wording.refused(str(failure)))
            return ""
        return adding.result()

    def step(self) -> None:
        for driver in self.drivers.values():
            driver.step()
        self.drivers = {
            key: each
            for key, each in self.drivers.items()
            if not each.idle and self.station.get(key)
        }
        self.bodies.update(self.station.park_time())
        self.hand.step()
        self.ray.step()
        self.aim.step()

    def let_go(self) -> None:
        for driver in self.drivers.values():
            driver.let_go()
        self.hand.drop()
        self.ray.lift()
        self.aim.lift()

    def close(self) -> None:
        self.let_go()
        self.stock.close()
        self._finder.shutdown(wait=False, cancel_futures=True)

    def _level_with(self, object_id: str, locale: str, xz: Xz) -> Location:
        """Where there are storeys, a point on the map means the one that the object is on."""
        placement = self.station.placement(object_id)
        if placement and placement.parent.name == locale != PARK_LOCALE:
            return Location(locale, (xz[0], placement.position[1], xz[1]))
        return self.ground_at(locale, xz)

    def _lift_m(self, thing: WorldObject) -> float:
        motion = thing.motion
        locale = self.bare_park.locales.get(motion.parent.name)
        return motion.position[1] - float(locale.ground_m(motion.position)) if locale else 0.0


def scale_of(thing: WorldObject) -> float:
    return Character.of(thing).size if thing.kind == CHARACTER else max(Model.of(thing).scale, 1e-4)
