"""Talking and typing through a figure, moderating, voice with other venues, and recording."""

import time
from collections.abc import Callable
from typing import Any

from kivy.app import App
from kivy.uix.widget import Widget

from handheld_app import palette, wording
from handheld_app.translation import tr
from handheld_app.ui.shell import Panel
from handheld_app.ui.voice.rows import BlockRow, HeardRow, LineRow, PersonRow
from handheld_app.ui.widgets import show_only, stepped
from handheld_app.voice import lists, moderating
from network_layer.client import speakers, voices
from network_layer.kinds.blocks import VENUE

MOST_ROWS = 40
OPEN_MINUTES = (5, 10, 15, 30, 45, 60, 90, 120, 240, 480)
RECORDING_MINUTES = (1, 2, 5, 10, 15, 30, 60)
_LISTED_EVERY_S = 0.25


class VoicePanel(Panel):
    open_minutes, _recording_minutes = 30, 10

    def on_kv_post(self, _: object) -> None:
        self._rows: dict[str, HeardRow] = {}
        self._listed = "", 0.0  # which page, and when

    def closed(self) -> None:
        self.ids.words.ids.entry.focus = False
        self.tablet.headset.release()

    def refresh(self) -> None:
        ids, page = self.ids, self.ids.pages.chosen
        ids.words.ids.entry.focus &= page == "talking"
        show_only(ids.page, [ids[f"{page}_page"]])
        if page == "talking":
            self._show_headset()
        elif page == "recording":
            self._show_recording()
        elif page == "people":
            self._list(page, lambda: lists.people(self.tablet.station, self.tablet.headset.figure))
        else:
            ids.opening.value = _minutes(self.open_minutes)
            self._list(page, lambda: lists.venues(self.tablet.station))

    def send(self) -> None:
        tablet, words = self.tablet, self.ids.words
        if dumbness := tablet.headset.dumbness():
            tablet.notices.say(dumbness, icon="muted")
        elif words.text.strip() and tablet.station.online and (figure := tablet.headset.figure):
            tablet.hall.ask(voices.say(tablet.station, figure, words.text))
            words.text = ""

    def open_longer(self, by: int) -> None:
        self.open_minutes = stepped(OPEN_MINUTES, self.open_minutes, by)

    def record_longer(self, by: int) -> None:
        self._recording_minutes = stepped(RECORDING_MINUTES, self._recording_minutes, by)

    def record(self) -> None:
        tablet, for_s = self.tablet, 60 * self._recording_minutes
        App.get_running_app().confirm(
            tr("Record the hall's sound?"),
            tr("Visitors' voices are stored too. Our wall shows it, and so do those we talk with."),
            tr("Record"),
            lambda: tablet.hall.ask(voices.record(tablet.station, for_s)),
            "record",
        )

    def stop_recording(self) -> None:
        self.tablet.hall.ask(voices.record(self.tablet.station, 0))

    def report(self) -> dict[str, Any]:
        return {
            "microphone": self.ids.news.text,
            "heard": {row.title: row.news for row in self._rows.values()},
            "recording": self.ids.recording_news.text,
        }

    def _show_headset(self) -> None:
        ids, headset = self.ids, self.tablet.headset
        ids.talk.refresh(headset)
        ids.announce.refresh(headset)
        speaking = headset.live and headset.microphone and headset.microphone.speaking
        ids.news.text = headset.news()
        ids.lamp.name = "sound" if speaking else "microphone" if ids.announce.useful else "muted"
        ids.lamp.colour = palette.CORAL if headset.live else palette.SOFT_INK
        ids.send.useful = ids.send.on = bool(ids.words.text.strip()) and not headset.dumbness()

    def _show_recording(self) -> None:
        ids, station = self.ids, self.tablet.station
        left_s = speakers.recording_left_s(station)
        ids.recording_news.text, ids.clock.text = (
            lists.recording_news(station),
            wording.clock(left_s),
        )
        ids.lasting.value = _minutes(self._recording_minutes)
        controls = [ids.clock, ids.stop] if left_s else [ids.lasting, ids.start]
        show_only(ids.recorder, [ids.recording_news, *controls])

    def _list(self, page: str, read: Callable[[], list[lists.Heard]]) -> None:
        if self._listed[0] == page and time.monotonic() - self._listed[1] < _LISTED_EVERY_S:
            return
        self._listed, ids, listed = (page, time.monotonic()), self.ids, read()
        blocks = moderating.blocks(self.tablet.station, of_venues=page == "lines")
        listed = [each for each in listed if all(VENUE + each.key != e.key for e in blocks)]
        shown = [*listed[:MOST_ROWS], *blocks]
        self._rows = {e.key: self._rows.get(e.key) or self._row(page, e) for e in shown}
        for each in shown:
            self._rows[each.key].show(each)
        rows: list[Widget] = [*self._rows.values()]
        if listed[MOST_ROWS:]:
            rows.append(ids.more)
            ids.more.text = tr("and {count} more", count=len(listed) - MOST_ROWS)
        if ids.more.parent and ids.more.parent is not ids[page].__self__:
            ids.more.parent.remove_widget(ids.more)
        if page == "people":
            show_only(ids.people, rows or [ids.nobody])
        else:
            show_only(ids.lines, [ids.opening, *rows] if rows else [ids.alone])

    def _row(self, page: str, heard: lists.Heard) -> HeardRow:
        sort = PersonRow if page == "people" else LineRow
        return (BlockRow if heard.state == "blocked" else sort)(panel=self, key=heard.key)


def _minutes(count: int) -> str:
    return tr("{minutes} min", minutes=count)
