"""The scenarios that run, or the behaviours that fit a figure; and the panel of one of them."""

from functools import partial

from kivy.properties import ObjectProperty

from handheld_app import palette
from handheld_app.life import scenarios as words
from handheld_app.posing.camera import Pixel
from handheld_app.translation import tr
from handheld_app.ui.life.rows import DialRow, Listing
from handheld_app.ui.widgets import Pill, Scroller, show_only
from network_layer import WorldObject
from network_layer.client.scenarios import behaviour_of, behaviours_for
from network_layer.kinds.life import PasserBy
from network_layer.kinds.scenarios import (
    PAUSED,
    RUNNING,
    STANDBY,
    Scenario,
    buttons_of,
    dials_of,
)

MOST_ROWS, MOST_CONTROLS = 80, 24
_BADGES = {RUNNING: ("play", palette.TEAL), PAUSED: ("pause", palette.GOLD)}


class ScenarioPage(Scroller):
    tablet = ObjectProperty(None)

    def on_kv_post(self, _: object) -> None:
        self._opened = self._figure = ""  # ids
        self._shown = ""  # the name of the scenario whose panel shows
        self._rows: dict[str, Listing] = {}
        self._buttons: dict[str, Pill] = {}
        self.dials: dict[str, DialRow] = {}

    def refresh(self, figure: WorldObject | None) -> None:
        station = self.tablet.station
        if (figure_id := figure.id if figure else "") != self._figure:
            self._figure, self._opened = figure_id, ""
        thing = behaviour_of(station, figure.id) if figure else station.get(self._opened)
        if (name := thing.name if thing else "") != self._shown:
            self._shown, self._buttons, self.dials, self.scroll_y = name, {}, {}, 1
        if thing:
            self._show_panel(thing)
        else:
            self._show_list(figure)

    def open(self, scenario_id: str) -> None:
        self._opened = scenario_id

    def order(self, action: str, control: str = "", to: float | None = None) -> None:
        if self._shown:
            self.tablet.orders.give(action, self._shown, self._figure, control, to)

    def where(self, target: str) -> Pixel | None:
        """ "dial:NAME:SHARE"."""
        match target.split(":"):
            case ["dial", name, share] if name in self.dials:
                self.scroll_to(self.dials[name], animate=False)
                self.update_from_scroll()
                return self.dials[name].point_at(float(share))
        return None

    def _show_list(self, figure: WorldObject | None) -> None:
        station, ids = self.tablet.station, self.ids
        things = behaviours_for(station, figure) if figure else words.listed(station)
        things = sorted(things, key=words.title_of) if figure else things
        self._rows = {t.id: self._rows.get(t.id) or self._row(t.id) for t in things[:MOST_ROWS]}
        for thing in things[:MOST_ROWS]:
            row, scenario = self._rows[thing.id], Scenario.of(thing)
            row.text, row.tag = words.title_of(thing), f"scenario:{thing.name}"
            if figure:
                row.icon, row.badge, row.onward = "life", palette.LEAF, "play"
                row.news = words.said(scenario.about)
                continue
            row.icon, row.badge = _BADGES.get(scenario.status, ("stop", palette.STONE))
            row.news, row.onward = words.status_of(thing), "onward"
            if words.trouble_of(scenario):
                row.icon, row.badge = "warning", palette.CORAL
        if not things:
            ids.remark.text = tr("No behaviour fits this.") if figure else tr("No scenario runs.")
        elif figure and PasserBy.of(figure).routine:
            ids.remark.text = tr("It follows its routine. Tap another to start that instead.")
        else:
            ids.remark.text = tr("Tap a behaviour to start it.") if figure else ""
        show_only(ids.column, [*[ids.remark] * bool(ids.remark.text), *self._rows.values()])

    def _row(self, scenario_id: str) -> Listing:
        return Listing(on_release=lambda _: self._choose(scenario_id))

    def _choose(self, scenario_id: str) -> None:
        if not self._figure:
            self.open(scenario_id)
        elif thing := self.tablet.station.get(scenario_id):
            self.tablet.let_go_of(self._figure)  # It would wait for that.
            self.tablet.orders.give("start", thing.name, self._figure)

    def _show_panel(self, thing: WorldObject) -> None:
        ids, scenario, whole = self.ids, Scenario.of(thing), not self._figure
        ids.head.text, ids.head.icon = words.title_of(thing), "back" if whole else "life"
        ids.head.badge = palette.WELL if whole else palette.LEAF
        ids.head.news = words.status_of(thing)
        ids.about.text, ids.trouble.text = words.said(scenario.about), words.trouble_of(scenario)
        ids.doing.text = words.doing(thing)
        if not whole:
            transport = [ids.halt]
        elif scenario.status in (RUNNING, PAUSED):
            transport = [ids.resume if scenario.status == PAUSED else ids.pause, ids.halt]
        else:
            transport = [] if scenario.status == STANDBY else [ids.begin]
        show_only(ids.transport, transport)
        self._show_controls(thing, scenario.status in (RUNNING, PAUSED))
        rows = [ids.head, *(each for each in (ids.trouble, ids.doing) if each.text)]
        rows += [*self.dials.values(), *(e for e in (ids.buttons, ids.transport) if e.children)]
        show_only(ids.column, [*rows, *[ids.about] * bool(ids.about.text)])

    def _show_controls(self, thing: WorldObject, live: bool) -> None:
        names = buttons_of(thing)[:MOST_CONTROLS] if live else []
        dials = dials_of(thing)[:MOST_CONTROLS] if live else []
        self._buttons = {name: self._buttons.get(name) or self._button(name) for name in names}
        for name, button in self._buttons.items():
            button.text = words.said(name)
        show_only(self.ids.buttons, list(self._buttons.values()))
        self.dials = {
            d.name: self.dials.get(d.name) or DialRow(d, partial(self.order, "set", d.name))
            for d in dials
        }
        for dial in dials:
            self.dials[dial.name].show(dial)

    def _button(self, name: str) -> Pill:
        button = Pill(tag=f"button:{name}", on_release=lambda _: self.order("press", name))
        button.plain = palette.MINT
        return button
