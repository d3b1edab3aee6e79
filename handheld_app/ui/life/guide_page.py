"""The venue's guides, or the chosen figure's: recording, trying, keeping and removing it."""

from collections.abc import Sequence

from kivy.app import App
from kivy.properties import ObjectProperty

from handheld_app import palette, wording
from handheld_app.life.guiding import UNDER_WAY, Guiding, clock_of, news_of
from handheld_app.translation import tr
from handheld_app.ui.life.rows import Listing
from handheld_app.ui.widgets import Pill, Scroller, show_only, stepped
from network_layer import WorldObject
from network_layer.client import guides
from network_layer.client.guides import GuideState

RANGES_M = (2, 3, 5, 7, 10, 15, 20, 30)
RESTS_S = (0, 5, 10, 20, 30, 60, 120, 300, 600, 1800, 3600)
_KEPT = (guides.WAITING, guides.PLAYING)


class GuidePage(Scroller):
    tablet = ObjectProperty(None)
    visit = ObjectProperty(None)  # called with the id of a character, to choose it

    def on_kv_post(self, _: object) -> None:
        self._rows: dict[str, Listing] = {}
        self._figure = self._opened = ""  # ids: the chosen one, and one from the list
        self.state = GuideState("")

    @property
    def subject(self) -> str:
        return self._figure or self._opened

    def refresh(self, figure: WorldObject | None) -> None:
        self._figure, before = figure.id if figure else "", self.state
        self.state = guides.state_of(self.tablet.station, self.subject)
        if (before.character, before.stage) != (self.state.character, self.state.stage):
            self.scroll_y = 1
        if figure or self.state.stage != guides.NONE:
            self._opened = "" if figure else self._opened
            self._show_one(self.state)
        else:
            self._opened = ""
            self._show_list()

    def open(self, character: str) -> None:
        self._opened = character

    def keep(self) -> None:
        character, name = self.state.character, self.ids.guide_name
        self.tablet.guiding.keep(self.subject, name.text)
        name.text, name.ids.entry.focus = "", False
        if self._figure and character != self._figure:  # Its double stays instead.
            self.visit(character)

    def adjust(self, further: int, longer: int) -> None:
        state = self.state
        range_m = _stepped(RANGES_M, state.range_m, further)
        self.tablet.guiding.adjust(self.subject, range_m, _stepped(RESTS_S, state.rest_s, longer))

    def discard(self) -> None:
        guiding, character = self.tablet.guiding, self.subject
        App.get_running_app().confirm(
            tr("Discard this recording?"),
            tr("A guide that was kept before stays."),
            tr("Discard"),
            lambda: guiding.discard(character),
            "bin",
        )

    def remove(self) -> None:
        guiding, character = self.tablet.guiding, self.subject
        App.get_running_app().confirm(
            tr("Remove {name}?", name=wording.plain(self.state.title)),
            tr("Its recording is lost, and it plays no more."),
            tr("Remove"),
            lambda: guiding.remove(character),
            "bin",
        )

    def _show_list(self) -> None:
        states, rows = guides.guides(self.tablet.station), self._rows
        self._rows = {s.character: rows.get(s.character) or self._row(s.character) for s in states}
        for state in states:
            _describe(row := self._rows[state.character], state)
            row.tag = f"guide:{state.title}"
        self.ids.remark.text = tr("To record a guide, choose a figure and open Life.")
        show_only(self.ids.column, [*self._rows.values(), self.ids.remark])

    def _row(self, character: str) -> Listing:
        return Listing(on_release=lambda _: self.open(character))

    def _show_one(self, state: GuideState) -> None:
        ids, stage, here = self.ids, state.stage, bool(self._figure)
        _describe(ids.head, state)
        if not here:
            ids.head.icon, ids.head.badge = "back", palette.WELL
        ids.trouble.text = wording.sentence_case(wording.one_line(state.problem))
        ids.guide_name.hint = tr("Title: {title}", title=wording.plain(state.title))
        ids.guide_name.ids.entry.focus &= stage == guides.DRAFT
        ids.range.value = tr("{metres} m", metres=round(state.range_m))
        ids.rest.value, ids.clock.text = wording.clock(state.rest_s), clock_of(state)
        if stage == guides.NONE:
            ids.remark.text = tr(
                "Walk it to its spot, and record what it does and says. It plays that whenever a"
                " visitor comes near."
            )
            rows = [ids.remark, ids.record_guide]
        elif stage in UNDER_WAY:
            ids.remark.text = tr("Walk, pose, gesture and talk, in any panel.")
            rows = [ids.clock, ids.stop_guide, ids.remark]
        elif stage == guides.DRAFT:
            rows = [ids.head, ids.judging, ids.guide_name, ids.keep]
        elif stage in _KEPT:
            rows = [ids.head, ids.tending, ids.range, ids.rest, ids.again if here else ids.locate]
        else:
            rows = [ids.head, ids.stop_guide if stage == guides.TRYING else ids.discard_unsaved]
        show_only(ids.column, [*[ids.trouble] * bool(ids.trouble.text), *rows])


class RecordingKey(Pill):
    """Over any screen, while this tablet records a guide. A tap stops it."""

    def refresh(self, guiding: Guiding) -> None:
        self._guiding, state = guiding, guiding.under_way()
        self.shown = state is not None
        if state:
            self.text = clock_of(state)
            self.icon = "waiting" if state.stage == guides.COUNTDOWN else "stop"

    def on_release(self) -> None:
        if state := self._guiding.under_way():
            self._guiding.stop(state.character)
            App.get_running_app().show_guide(state.character)


def _describe(row: Listing, state: GuideState) -> None:
    row.text, row.news = wording.plain(state.title), news_of(state)
    row.icon, row.badge = "flag", palette.TEAL if state.stage in _KEPT else palette.GOLD
    if state.problem or state.stage in UNDER_WAY:
        row.icon, row.badge = "warning" if state.problem else "record", palette.CORAL


def _stepped(choices: Sequence[float], value: float, by: int) -> float:
    nearest = min(choices, key=lambda each: abs(each - value))
    return stepped(choices, nearest, by) if by else value
