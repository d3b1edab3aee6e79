"""The map screen's panels that find, add and change things, and point."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.app import App
from kivy.properties import StringProperty

from avatars_hanim.gait import GAIT, Manner
from handheld_app import palette, wording
from handheld_app.drawing.thumbnail import draw_thumbnail
from handheld_app.maps.pins import colour_of
from handheld_app.maps.view import PLACE_M_PER_DP
from handheld_app.translation import language, tr
from handheld_app.ui.widgets import Key, Pill, Tile, show_only
from handheld_app.ui.world.walking import MapPanel
from handheld_app.venues import belonging
from handheld_app.world.stock import Ware
from handheld_app.world.world import scale_of
from network_layer import CHARACTER, MODEL, RIDER, Character, WorldObject
from network_layer.kinds.bodies import BODY
from network_layer.kinds.life import is_passer_by
from network_layer.kinds.venues import is_shared
from park_world import PARK_LOCALE, Place

MANNERS: dict[str, Any] = {"stride": 1.25, "foot_lift_m": 0.2, "crouch_m": 0.25}
COLOURS = (
    *("", "#e5483c", "#f58a2a", "#fac748", "#58a846"),
    *("#2e9c98", "#3f7fdd", "#8e63d6", "#f58fb0", "#f6f2e8"),
)
TURN_RAD = math.pi / 8
_ICONS = {CHARACTER: "figure", MODEL: "solid", RIDER: "bike", BODY: "ball"}
_MOST_OF_OTHERS = 40  # rows for other venues' things


def icon_of(place: Place) -> str:
    return "tree" if place.locale == PARK_LOCALE else "door"


class Entry(Key):
    """A row of a list, with a coloured badge."""


class Swatch(Key):
    code = StringProperty()


class BrowsePanel(MapPanel):
    """One that is offered while nothing is chosen."""

    def offered(self) -> bool:
        return not self.browsing.chosen


class PointPanel(BrowsePanel):
    pass


class AimPanel(BrowsePanel):
    def refresh(self) -> None:
        self.ids.let_go.useful = self.tablet.world.aim.motion is not None


class FindPanel(BrowsePanel):
    _listed: object = None

    def refresh(self) -> None:
        station, shelf = self.tablet.station, self.ids.shelves.chosen
        if shelf == "places":
            places = self.browsing.view.park.places.values()
            rows = sorted((p.title, p.title, p.name, icon_of(p), palette.LEAF) for p in places)
        else:
            figures = shelf == "figures"
            things = belonging.riders(station) if figures else []
            few = self.tablet.world.roster.few(CHARACTER if figures else MODEL)
            things += [each for each in few if not is_passer_by(each)]
            things += [] if figures else [t for t in station.objects(BODY) if not is_shared(t)]
            things.sort(key=lambda thing: not belonging.is_own(thing))
            own = sum(map(belonging.is_own, things))
            rows = [self._row(thing) for thing in things[: own + _MOST_OF_OTHERS]]
        self.ids.empty.text = "" if rows else tr("None in the park yet")
        if (rows, language()) != self._listed:
            self._listed = rows, language()
            entries = [
                Entry(
                    text=wording.plain(title),
                    tag=f"find:{address}",
                    icon=icon,
                    accent=colour,
                    on_release=partial(self._go, key),
                )
                for title, address, key, icon, colour in rows
            ]
            show_only(self.ids.list, entries)

    def _row(self, thing: WorldObject) -> tuple[str, str, str, str, palette.Rgba]:
        names = belonging.title_of(self.tablet.station, thing), belonging.address_of(thing)
        return *names, thing.id, _ICONS[thing.kind], colour_of(thing)

    def _go(self, key: str, _: Entry) -> None:
        if self.ids.shelves.chosen == "places":
            self.browsing.show_place(self.browsing.view.park.places[key])
        else:
            self.browsing.choose(key)


class AddPanel(BrowsePanel):
    _tiles: dict[Ware, Tile]

    def opened(self) -> None:
        super().opened()
        self._tiles = getattr(self, "_tiles", {})
        view = self.browsing.view
        view.following = ""
        view.show(view.locale, view.centre, min(view.m_per_dp, PLACE_M_PER_DP))

    def refresh(self) -> None:
        world = self.tablet.world
        wares = world.stock.wares(self.ids.shelves.chosen)
        for ware in wares:
            if ware not in self._tiles:
                tile = self._tiles[ware] = Tile(icon="waiting", tag=f"add:{ware.title}")
                tile.bind(on_release=partial(self._add, ware))
            self._tiles[ware].text = wording.plain(ware.title)
            figure = world.stock.figure(ware)
            self._tiles[ware].picture.show(
                figure, partial(draw_thumbnail, figure) if figure else None
            )
            self._tiles[ware].useful = world.adding is None
        show_only(self.ids.grid, [self._tiles[ware] for ware in wares])
        self.ids.empty.text = "" if wares else tr("Makers' models appear here, to be copied.")

    def _add(self, ware: Ware, _: Tile) -> None:
        view = self.browsing.view
        self.tablet.world.add(ware, view.locale, view.xz(view.middle))


class ChangePanel(MapPanel):
    def on_kv_post(self, _: object) -> None:
        for code in COLOURS:
            swatch = Swatch(code=code, tag=f"colour:{code}")
            swatch.bind(on_release=lambda key: self.driver.change({"colour": key.code or None}))
            self.ids.colours.add_widget(swatch)

    def offered(self) -> bool:
        """A passer-by is the park's own, and would be made anew as it was."""
        thing = self.browsing.thing
        return bool(thing and thing.kind != BODY and not is_passer_by(thing))

    def refresh(self) -> None:
        if thing := self.browsing.thing:
            ids, character = self.ids, Character.of(thing)
            ids.size.text = tr("{percent}%", percent=round(100 * scale_of(thing)))
            ids.put.on, ids.visitors.on = self.browsing.tool == "put", character.for_visitors
            for swatch in ids.colours.children:
                swatch.on = swatch.code == character.colour
            manner = Manner.of(thing.properties.get(GAIT))
            for key in ids.manners.children:
                key.on = getattr(manner, key.tag) != getattr(Manner(), key.tag)
            extras = [ids.manners, ids.visitors] if self.has_figure else []
            if city := belonging.city_at(self.tablet.station, thing.home):
                ids.lent.text = tr(
                    "Only the staff in {city} can resize, recolour or remove it.", city=city
                )
                show_only(ids.column, [ids.placing, ids.lent])
            else:
                show_only(ids.column, [ids.placing, ids.sizing, ids.colours, *extras])

    def toggle_putting(self, button: Pill) -> None:
        self.browsing.tool = self.name if button.on else "put"
        if not button.on:
            self.tablet.notices.say(tr("Tap the map where it should go."), icon="finger")

    def turn(self, sign: int) -> None:
        if placement := self.tablet.station.placement(self.browsing.chosen):
            self.driver.put(None, TURN_RAD * (round(placement.heading_rad / TURN_RAD) + sign))

    def switch_manner(self, key: Pill) -> None:
        if thing := self.browsing.thing:
            value = getattr(Manner(), key.tag) if key.on else MANNERS[key.tag]
            manner = replace(Manner.of(thing.properties.get(GAIT)), **{key.tag: value})
            self.driver.change({GAIT: manner.as_property() or None})

    def resize(self, larger: bool) -> None:
        if thing := self.browsing.thing:
            self.tablet.world.resize(thing, larger)

    def remove(self) -> None:
        if thing := self.browsing.thing:
            App.get_running_app().confirm(
                tr("Remove {name}?", name=wording.plain(thing.name)),
                tr("It leaves the park for everyone."),
                tr("Remove"),
                lambda: self.tablet.world.driver(thing.id).remove(),
                "bin",
            )
