"""What a finger on the map does: it picks, sends, drags, turns, throws, points or aims."""

import math
from collections.abc import Iterator

from handheld_app import palette
from handheld_app.maps import marks
from handheld_app.maps.bustle import Bustle
from handheld_app.maps.crowds import placed_crowds
from handheld_app.maps.marks import Mark, Pixel, Placed
from handheld_app.maps.pins import CROWD, DOOR, PLACE, fixed_pins, live_pins
from handheld_app.maps.view import FIGURE_M_PER_DP, PLACE_M_PER_DP, MapView
from handheld_app.posing.notices import Notices
from handheld_app.translation import tr
from handheld_app.world.throwing import Throwing
from handheld_app.world.world import World
from network_layer import CHARACTER, MODEL, RIDER, WorldObject
from network_layer.kinds.bodies import BODY
from network_layer.kinds.bus import BUS
from park_world import PARK_LOCALE, Place, Xz
from park_world.routes import Location
from park_world.things import as_xyz, heading_to

FINGER_DP = 24.0  # from its middle
_DOT_DP = 10.0  # While a tap on the ground does something, a dot must be hit this nearly.
_TAPPED = (DOOR, MODEL, BODY, CHARACTER, RIDER, BUS, CROWD)
_UP_THE_MAP_RAD = math.pi
_NEAR_A_SITE_M = 12.0  # beyond its clearing


class Browsing:
    """One map's view, the object chosen on it, and the tool in hand.

    The tools are "walk", "change", "put", "puppet", "throw", "point", "aim" and "add". A `fixed`
    map keeps to the object that it was given.
    """

    def __init__(self, world: World, notices: Notices, *, fixed: bool = False) -> None:
        self.world, self._notices, self._fixed = world, notices, fixed
        self.view = MapView(world.bare_park)
        self._bustle, self._throwing = Bustle(world), Throwing(world, self.view)
        self.chosen = self.tool = ""
        self.pins: list[Placed] = []
        self._held = ""  # what the finger is doing, if not panning
        self._from: Pixel = (0.0, 0.0)

    @property
    def thing(self) -> WorldObject | None:
        return self.world.station.get(self.chosen)

    def choose(self, object_id: str) -> None:
        self.release()
        thing = self.world.station.get(object_id)
        self.chosen = object_id if thing and thing.kind not in (RIDER, BUS) else ""
        self.follow(object_id, FIGURE_M_PER_DP)

    def follow(self, object_id: str, widest_m_per_dp: float = PLACE_M_PER_DP) -> None:
        view, motion = self.view, self.world.station.placement(object_id)
        view.following = object_id
        if motion and motion.parent.name in view.park.locales:
            view.show(motion.parent.name, motion.position[::2], min(view.m_per_dp, widest_m_per_dp))

    def show_place(self, place: Place) -> None:
        if place.locale == PARK_LOCALE:
            self.view.following = ""
            self.view.show(PARK_LOCALE, place.site.spot.xz, PLACE_M_PER_DP)
        else:
            self.view.show_all(place.locale)

    def step(self, elapsed_s: float) -> None:
        view, station = self.view, self.world.station
        if self.chosen and self.thing is None:
            self.choose("")
        motion = station.placement(view.following)
        if motion and motion.parent.name in view.park.locales and not self._held:
            view.show(motion.parent.name, motion.position[::2])
        view.step(elapsed_s)
        things = {each.id: each for each in (*self.world.roster.few(), self.thing) if each}
        live = list(live_pins(station, things.values(), view.park, view.locale))
        bustle = self._bustle.pins(view, self.chosen, {pin.key for pin in live})
        pins = (*fixed_pins(view.park, view.locale), *bustle, *live)
        self.pins = marks.placed(view, pins, self.chosen)
        if not (self._fixed or self.chosen):  # A tap beside a chosen figure means a spot.
            self.pins += placed_crowds(station, view, self.pins)

    def press(self, at: Pixel) -> bool:
        """Whether the finger has taken hold of something. If not, it pans or taps."""
        self._from, mine, reach_px = at, self._chosen_pin(), FINGER_DP * self.view.unit
        if self.tool in ("point", "aim"):
            self._held = self.tool
            self.slide(at)
        elif self.tool == "throw" and mine and mine.pin.kind == BODY:
            if self._throwing.press(mine, at):
                self._held, self.view.following = "throw", ""
        elif self.tool == "change" and mine:
            on = {"move": mine.at, "turn": self.handle(mine)}
            held = next((what for what, pixel in on.items() if math.dist(at, pixel) < reach_px), "")
            if held and (driver := self.world.driver(self.chosen)).take():
                driver.stop()
                self._held, driver.dragged, self.view.following = held, True, ""
                self._from = (at[0] - mine.at[0], at[1] - mine.at[1])
        return bool(self._held)

    def slide(self, at: Pixel) -> None:
        world, view, thing, mine = self.world, self.view, self.thing, self._chosen_pin()
        if self._held == "point":
            world.ray.put(world.ground_at(view.locale, view.xz(at)), _UP_THE_MAP_RAD)
        elif self._held == "aim":
            if math.dist(at, self._from) > FINGER_DP * view.unit:
                self._aim(at)
        elif self._held == "throw":
            self._throwing.slide(mine, at) if mine else self.release()
        elif not (thing and mine and world.driver(thing.id).dragged):
            self._held = ""
        elif self._held == "turn":
            world.driver(thing.id).put(None, heading_to(mine.pin.xz, view.xz(at)))
        elif self._held == "move":
            x, y = self._from
            world.place(thing, view.locale, view.xz((at[0] - x, at[1] - y)), 1.0)

    def lift(self, at: Pixel) -> None:
        if self._held == "aim":  # Not before: the finger might have been the first of a pinch.
            self._aim(at)
        elif self._held == "throw" and (mine := self._chosen_pin()):
            self._throwing.lift(mine, at)
        self.release()

    def release(self) -> None:
        if self._held == "point":
            self.world.ray.lift()
        elif self._held == "throw":
            self._throwing.release()
        if driver := self.world.drivers.get(self.chosen):
            driver.dragged = False
        self._held = ""

    def tap(self, at: Pixel) -> None:
        view, world, thing = self.view, self.world, self.thing
        xz, slack_m = view.xz(at), max(FINGER_DP * view.m_per_dp / 2, 1.5)
        kinds = (DOOR,) if self.tool in ("put", "add") else _TAPPED
        hit = self._nearest(at, (DOOR,) if self._fixed else kinds, FINGER_DP)
        if hit and self.tool == "walk" and (hit.pin.passes or hit.pin.kind in (BODY, BUS)):
            hit = hit if math.dist(hit.at, at) < _DOT_DP * view.unit else None
        if hit and (beyond := hit.pin.leads_to):
            self._go_through(beyond)
        elif hit and hit.pin.kind == CROWD:
            view.following = ""
            view.show(PARK_LOCALE, hit.pin.xz, PLACE_M_PER_DP)
        elif hit and hit.pin.kind == RIDER and thing and self.tool == "puppet":
            world.driver(thing.id).accompany(hit.pin.key)
            self.follow(hit.pin.key)
        elif hit:
            self.choose(hit.pin.key)
        elif thing and self.tool == "walk":
            world.walk(thing.id, view.locale, xz, slack_m)
        elif thing and self.tool == "put":
            if world.place(thing, view.locale, xz, slack_m):
                self.tool = "change"
            else:
                self._notices.say(tr("There is no room there."), icon="warning")
        elif self.tool == "add":
            view.following = ""
            view.show(view.locale, xz)
        elif thing:
            self.choose("")
        elif view.m_per_dp > 1.5 * PLACE_M_PER_DP and (place := self._nearest(at, (PLACE,), 40)):
            view.following = ""
            view.show(view.locale, place.pin.xz, PLACE_M_PER_DP)

    def handle(self, mine: Placed) -> Pixel:
        if mine.pin.kind == BODY:
            return self._throwing.target(mine)
        return marks.ahead(mine.at, mine.pin.heading_rad or 0.0, marks.HANDLE_DP * self.view.unit)

    def marks(self, measure: marks.Measure) -> list[Mark]:
        view, own = self.view, palette.rgba(self.world.station.colour)
        under: list[Mark] = []
        over: list[Mark] = []
        for driver in self.world.drivers.values():
            if driver.journey:
                under += marks.way_marks(view, driver.journey.ahead(), own)
            if driver.goal and driver.goal.locale == view.locale:
                icon = "flag" if driver.journey else "waiting" if driver.seeking else "close"
                over += marks.badge(view, self._pixel(driver.goal.xz), icon, own)
        if self.tool == "change" and (mine := self._chosen_pin()):
            over += marks.badge(view, self.handle(mine), "reset", palette.PAPER)
        if self.tool == "throw" and (mine := self._chosen_pin()) and mine.pin.kind == BODY:
            over += self._throwing.marks(mine, own)
        if self.tool == "add":
            over += marks.badge(view, view.middle, "plus", own)
        pins = marks.pin_marks(view, self.pins, self.chosen, measure)
        return [*under, *pins, *over, *self._pointers(own)]

    def _pointers(self, own: palette.Rgba) -> Iterator[Mark]:
        view = self.view
        for marker, icon in ((self.world.aim, "stage"), (self.world.ray, "ray")):
            if marker.motion and marker.motion.parent.name == view.locale:
                at, heading_rad = (
                    self._pixel(marker.motion.position[::2]),
                    marker.motion.heading_rad,
                )
                yield Mark(marks.DISC, at, 110 * view.unit, palette.faded(own, 0.3))
                if marker is self.world.aim:
                    tip = marks.ahead(at, heading_rad, 36 * view.unit)
                    yield Mark(marks.ICON, tip, 34 * view.unit, own, "nose", heading_rad + math.pi)
                yield from marks.badge(view, at, icon, own)

    def _aim(self, at: Pixel) -> None:
        """It looks the way that the finger slides; until then, at whatever is built there."""
        view = self.view
        xz, heading_rad, title = view.xz(self._from), _UP_THE_MAP_RAD, ""
        for site in view.park.sites if view.locale == PARK_LOCALE else ():
            x, _, z = site.spot.inward((xz[0], 0.0, xz[1])).tolist()
            half_x, half_z = site.plan.clearing_m
            if abs(x) < half_x + _NEAR_A_SITE_M and abs(z) < half_z + _NEAR_A_SITE_M:
                within = abs(x) < half_x and abs(z) < half_z
                heading_rad = heading_to(xz, site.spot.xz)
                if within and not site.plan.shared:
                    title = site.title
                if within and site.plan.outside.doorways:
                    door = site.spot.carry(site.plan.outside.doorways[0].spot)
                    if door.inward((xz[0], 0.0, xz[1]))[2] < 0:  # There is nothing to see in there.
                        xz = as_xyz(door.outward((0.0, 0.0, 9.0)))[::2]
                        heading_rad = door.heading_rad + math.pi
                if within:
                    break
        if math.dist(at, self._from) > FINGER_DP * view.unit:
            heading_rad = heading_to(view.xz(self._from), view.xz(at))
        self.world.aim.put(self.world.ground_at(view.locale, xz), heading_rad, title)

    def _go_through(self, beyond: Location) -> None:
        if self._fixed:
            x, _, z = beyond.position
            door = min(
                self.view.park.locales[beyond.locale].doors,
                key=lambda d: math.dist(d.spot.xz, (x, z)),
            )
            self.world.walk(
                self.chosen, beyond.locale, as_xyz(door.spot.outward((0, 0, 2.5)))[::2], 2.0
            )
        elif beyond.locale == PARK_LOCALE:
            self.view.following = ""
            self.view.show(PARK_LOCALE, beyond.xz, PLACE_M_PER_DP)
        else:
            self.view.show_all(beyond.locale)

    def _nearest(self, at: Pixel, kinds: tuple[str, ...], reach_dp: float) -> Placed | None:
        near = [each for each in self.pins if each.pin.kind in kinds]
        best = min(near, key=lambda each: math.dist(each.at, at), default=None)
        return best if best and math.dist(best.at, at) < reach_dp * self.view.unit else None

    def _chosen_pin(self) -> Placed | None:
        return next((each for each in self.pins if each.pin.key == self.chosen), None)

    def _pixel(self, xz: Xz) -> Pixel:
        x, y = self.view.pixels(xz).tolist()
        return x, y
