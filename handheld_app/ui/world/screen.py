"""The map screen."""

from typing import Any

from kivy.app import App
from kivy.properties import BooleanProperty, StringProperty

from handheld_app import wording
from handheld_app.maps.marks import Pixel
from handheld_app.maps.pins import title_of
from handheld_app.maps.view import PLACE_M_PER_DP
from handheld_app.posing.tablet import Tablet
from handheld_app.ui.commands.tell_panel import TellPanel
from handheld_app.ui.life.life_panel import LifePanel
from handheld_app.ui.shell import Screen
from handheld_app.ui.venues.class_panel import ClassPanel
from handheld_app.ui.venues.venues_panel import VenuesPanel
from handheld_app.ui.voice.voice_panel import VoicePanel
from handheld_app.ui.world.map import LiveMap
from handheld_app.ui.world.panels import AddPanel, AimPanel, ChangePanel, FindPanel, PointPanel
from handheld_app.ui.world.puppeteering import PuppetPanel
from handheld_app.ui.world.throw_panel import ThrowPanel
from handheld_app.ui.world.walking import SteerPanel
from handheld_app.venues import belonging
from handheld_app.venues.sight import viewpoints_of
from handheld_app.world.browsing import Browsing
from network_layer import CHARACTER
from network_layer.kinds.bodies import BODY
from network_layer.wire.messages import Viewpoint
from park_world import PARK_LOCALE

_PANELS = (
    *(FindPanel, AddPanel, PointPanel, AimPanel, ClassPanel, VenuesPanel),
    *(SteerPanel, PuppetPanel, ChangePanel, ThrowPanel, LifePanel),
)


class MapScreen(Screen):
    title = StringProperty()
    indoors = BooleanProperty(False)
    has_figure = BooleanProperty(False)

    def __init__(self, tablet: Tablet) -> None:
        self.browsing = Browsing(tablet.world, tablet.notices)
        super().__init__(tablet)
        self._map: LiveMap = self.ids.map
        self._map.browsing, self._chosen = self.browsing, ""
        self.ids.sheet.add(*(panel(tablet, self.browsing) for panel in _PANELS))
        self.ids.sheet.add(TellPanel(tablet), VoicePanel(tablet))

    def opened(self) -> None:
        if self.tablet.character:
            self.browsing.choose(self.tablet.character.id)

    def closed(self) -> None:
        self.ids.sheet.open("")
        self.browsing.choose("")
        self._chosen = ""

    def refresh(self) -> None:
        browsing, sheet, view = self.browsing, self.ids.sheet, self.browsing.view
        if added := self.tablet.world.added():
            browsing.choose(added)
            sheet.open("throw" if browsing.thing and browsing.thing.kind == BODY else "change")
        thing = browsing.thing
        self.has_figure = bool(thing and thing.kind == CHARACTER)
        sheet.refresh()
        if thing and thing.id != self._chosen and sheet.panel is None:
            # Under Walk, a stray tap would send a borrowed figure away from its rider.
            moving = "puppet" if self.tablet.world.has_borrowed(thing.id) else "walk"
            sheet.open({CHARACTER: moving, BODY: "throw"}.get(thing.kind, "change"))
            sheet.refresh()
        self._chosen, self.indoors = browsing.chosen, view.locale != PARK_LOCALE
        if thing:
            self.title = belonging.title_of(self.tablet.station, thing)
        else:
            self.title = wording.plain(title_of(view.park, view.locale))
        self.ids.talk_key.float_beside(sheet.panel, self.tablet.headset)
        x, y, width, height = sheet.free
        self._map.refresh((x, y, width, height - 40 * view.unit))

    def viewpoints(self) -> list[Viewpoint]:
        return viewpoints_of(self.browsing.view)

    def figure_id(self) -> str:
        return self.browsing.chosen if self.has_figure else ""

    def back(self) -> None:
        if self.browsing.chosen:
            self.browsing.choose("")
        else:
            App.get_running_app().go()

    def go_outside(self) -> None:
        if (view := self.browsing.view).locale != PARK_LOCALE:
            view.following = ""
            view.show(PARK_LOCALE, view.park.locales[view.locale].doors[0].exit.xz, PLACE_M_PER_DP)

    def pose(self) -> None:
        if not self.tablet.character or self.tablet.character.id != self.browsing.chosen:
            self.tablet.open(self.browsing.chosen)
        App.get_running_app().go()

    def where(self, target: str) -> Pixel | None:
        return self._map.where(target)

    def report(self) -> dict[str, Any]:
        panel = self.ids.sheet.panel
        return self._map.report() | {"title": self.title, "panel": panel.name if panel else ""}
