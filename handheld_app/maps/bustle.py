"""The pins of what there is much of: passers-by and loose bodies. Only those in view are made."""

import math
from collections.abc import Container, Iterator

from handheld_app import palette, wording
from handheld_app.maps.marks import BUSTLE_BELOW_M_PER_DP
from handheld_app.maps.pins import Pin, colour_of
from handheld_app.maps.view import MapView
from handheld_app.venues import belonging
from handheld_app.world.world import World
from network_layer import CHARACTER, ROOT
from network_layer.client.body_watch import Trail
from network_layer.kinds.acting import handlers
from network_layer.kinds.bodies import BODY, LOOSE_SORTS, SORTS
from park_world import Xz

_STEP_DP, _WALK_M_S = 1.0, 1.4  # Dots are placed anew once a walker has moved this far.
_EDGE_DP = 40.0


class Bustle:
    def __init__(self, world: World) -> None:
        self._world = world
        self._dots: list[Pin] = []
        self._placed: tuple[object, float] = None, -math.inf  # for which view, and when

    def pins(self, view: MapView, chosen: str, pinned: Container[str]) -> list[Pin]:
        """A chosen body is among them at any scale, and whoever is `pinned` already is not."""
        trails, corners = self._world.bodies.trails, _corners(view)
        if view.m_per_dp >= BUSTLE_BELOW_M_PER_DP:
            return list(self._bodies(view, [trails[chosen]] if chosen in trails else []))
        now_s, (placed_for, placed_s) = self._world.station.monotonic(), self._placed
        if placed_for != view.locale or now_s - placed_s > _STEP_DP * view.m_per_dp / _WALK_M_S:
            self._dots, self._placed = list(self._passers_by(view)), (view.locale, now_s)
        near = [trail for trail in trails.values() if _within(corners, trail.told.position[::2])]
        return [*(dot for dot in self._dots if dot.key not in pinned), *self._bodies(view, near)]

    def _passers_by(self, view: MapView) -> Iterator[Pin]:
        station, corners = self._world.station, _corners(view)
        for key in self._world.roster.passing(view.locale, *corners):
            thing, motion = station.get(key), station.placement(key)
            if thing and motion and _within(corners, xz := motion.position[::2]):
                colour, address = colour_of(thing), belonging.address_of(thing)
                yield Pin(key, CHARACTER, "", xz, colour, address=address, passes=True)

    def _bodies(self, view: MapView, trails: list[Trail]) -> Iterator[Pin]:
        station, hand = self._world.station, self._world.hand
        for trail in (each for each in trails if each.sort in LOOSE_SORTS):
            thing, sort = trail.thing, SORTS[trail.sort]
            state = hand.state_of(thing.id) or trail.at(station.park_time())
            if state.locale != view.locale:
                continue
            height_m = 0.0
            if state.is_lifted or not state.is_still:
                ground_m = float(view.park.locales[view.locale].ground_m(state.position))
                height_m = max(state.position[1] - sort.centre_m - ground_m, 0.0)
            held = handlers(thing).get(ROOT)
            yield Pin(
                *(thing.id, BODY, wording.plain(thing.name), state.position[::2], palette.ORANGE),
                radius_m=sort.radius_m,
                holder=palette.rgba(held.colour) if held else None,
                address=belonging.address_of(thing),
                height_m=height_m,
            )


def _corners(view: MapView) -> tuple[Xz, Xz]:
    (left, bottom, width, height), edge = view.box, _EDGE_DP * view.unit
    return (
        view.xz((left - edge, bottom + height + edge)),
        view.xz((left + width + edge, bottom - edge)),
    )


def _within(corners: tuple[Xz, Xz], xz: Xz) -> bool:
    (west, north), (east, south) = corners
    return west <= xz[0] <= east and north <= xz[1] <= south
