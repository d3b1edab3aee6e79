"""The timeline, and behind it the venue's saved clips."""

from functools import partial
from typing import Any

from kivy.app import App
from kivy.properties import BooleanProperty

from avatars_hanim.library import Entry
from handheld_app.library.keeping import name_of
from handheld_app.library.timeline import Timeline
from handheld_app.posing.camera import Pixel
from handheld_app.posing.control import Control
from handheld_app.translation import tr
from handheld_app.ui.library import strip  # noqa: F401  (the layout names its widget)
from handheld_app.ui.library.cards import CardPanel, EntryCard, SaveChoice
from handheld_app.ui.library.gallery import Item
from handheld_app.ui.widgets import show_only
from network_layer import CLIP

_ALL_TOOLS_DP = 480  # A narrower row swaps its tools while a key is selected.


class ClipPanel(CardPanel):
    browsing = BooleanProperty(False)
    playing = BooleanProperty(False)  # anything, whoever started it
    _listed: tuple[list[Entry], list[Item]] | None = None

    @property
    def timeline(self) -> Timeline:
        return self.tablet.library.timeline

    def refresh(self) -> None:
        super().refresh()
        if control := self.control:
            self.playing = control.performer.performance is not None
            (self._show_clips if self.browsing else self._show_timeline)(control)

    def closed(self) -> None:
        super().closed()
        self.browsing = False
        self.timeline.film.let_go()

    def play_or_stop(self, control: Control) -> None:
        if self.playing:
            self.tablet.library.player.stop(control.character_id)
        else:
            self.timeline.play(control)

    def save(self, control: Control) -> None:
        timeline = self.timeline
        if timeline.would_overwrite and (entry := timeline.entry):
            self.pop_up(SaveChoice(partial(timeline.save, control), name=name_of(entry)))
        else:
            timeline.save(control)

    def choose(self, item: Item) -> None:
        if isinstance(item.source, Entry):
            self.pop_up(EntryCard(self.tablet, item.source, self.begin))

    def begin(self, entry: Entry | None = None) -> None:
        def go_on() -> None:
            self.timeline.begin(entry)
            self.browsing = False

        if not self.timeline.draft.unsaved:
            go_on()
            return
        App.get_running_app().confirm(
            tr("Leave the clip that you are making?"),
            tr("It is not saved."),
            tr("Leave it"),
            go_on,
        )

    def where(self, target: str) -> Pixel | None:
        if self.browsing:
            self.ids.gallery.scroll_to_tag(target)
            return None
        point: Pixel | None = self.ids.strip.where(target)
        return point

    def report(self) -> dict[str, Any]:
        draft, entry = self.timeline.draft, self.timeline.entry
        return (self.ids.gallery.report() if self.browsing else {}) | {
            "keys_s": [key.time_s for key in draft.keys],
            "selected_key": None if draft.selected is None else draft.selected + 1,
            "playhead_s": self.timeline.film.time_s,
            "playing": self.playing,
            "unsaved": draft.unsaved,
            "clip": entry.title if entry else None,
        }

    def _show_timeline(self, control: Control) -> None:
        ids, draft = self.ids, self.timeline.draft
        show_only(self, [ids.strip, ids.tools])
        ids.strip.show(self.timeline, control.puppet, self.tablet.now())
        selected, moves = draft.selected is not None, len(draft.keys) > 1
        of_key = [ids.replace_key, ids.duplicate_key, ids.delete_key]
        of_clip = [*[ids.save_clip] * (not self.tablet.for_visitor), ids.saved_clips]
        if ids.tools.rows > 1:
            tools = [ids.loop, *of_clip, ids.undo_key, *of_key]
        elif self.width >= _ALL_TOOLS_DP * App.get_running_app().unit:
            tools = [ids.loop, *of_key, ids.undo_key, *of_clip]
        else:
            tools = [*of_key, ids.deselect] if selected else [ids.loop, ids.undo_key, *of_clip]
        show_only(ids.tools, [ids.play, *tools])
        for tool in of_key:
            tool.useful = selected
        ids.play.useful, ids.undo_key.useful = moves or self.playing, draft.can_undo
        ids.loop.on = draft.loops
        ids.save_clip.useful = moves
        ids.save_clip.done = self.timeline.entry is not None and not draft.unsaved

    def _show_clips(self, control: Control) -> None:
        ids, library = self.ids, self.tablet.library
        entries, entry = library.keeping.shelf.entries(CLIP), self.timeline.entry
        if self._listed is None or self._listed[0] is not entries:
            self._listed = entries, list(map(Item.saved, entries))
        buttons = [ids.to_timeline, ids.new_clip, *[ids.stop_clip] * self.playing]
        show_only(
            ids.buttons, buttons + [ids.bring_back] * bool(library.keeping.last_deleted(CLIP))
        )
        show_only(self, [ids.buttons, ids.gallery if entries else ids.no_clips])
        ids.gallery.show(self._listed[1], library, control.puppet, "", entry.id if entry else "")
