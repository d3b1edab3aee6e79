"""Cards over the studio: one saved pose or clip, and the choice of how to save over one."""

from collections.abc import Callable
from typing import Any

from kivy.app import App
from kivy.properties import StringProperty
from kivy.uix.widget import Widget

from avatars_hanim.library import Entry
from handheld_app import wording
from handheld_app.posing.control import Control
from handheld_app.posing.tablet import Tablet
from handheld_app.translation import tr
from handheld_app.ui.library.gallery import Item, show_cover
from handheld_app.ui.shell import Panel
from handheld_app.ui.widgets import Dialogue, show_only
from network_layer import CLIP


def _all_named(widget: Widget) -> list[Widget]:
    """A layout's ids are weak, so one that is taken out of view would be lost."""
    return [each.__self__ for each in widget.ids.values()]


class LibraryCard(Dialogue):
    """It lies under the screen's notice, which tells how saving or exporting went."""

    def on_kv_post(self, _: object) -> None:
        self._widgets = _all_named(self)

    def pop_up(self) -> None:
        root = App.get_running_app().root
        root.add_widget(self, index=root.children.index(root.ids.notice) + 1)

    def refresh(self, control: Control) -> None:
        """Called before every frame while it shows."""


class SaveChoice(LibraryCard):
    name = StringProperty()

    def __init__(self, save: Callable[[bool], None], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._save = save

    def answer(self, as_new: bool) -> None:
        self.close()
        self._save(as_new)


class EntryCard(LibraryCard):
    name = StringProperty()
    detail = StringProperty()

    def __init__(
        self, tablet: Tablet, entry: Entry, on_open: Callable[[Entry], None] | None = None
    ) -> None:
        super().__init__()
        self.tablet, self.entry, self._on_open = tablet, entry, on_open
        self._keeping, ids = tablet.library.keeping, self.ids
        self._title = ids.name.text = entry.title
        using = [ids.play_saved, ids.open] if entry.kind == CLIP else []
        show_only(ids.actions, using + [ids.export, ids.delete] * (not tablet.for_visitor))
        show_only(ids.naming, [ids.title if tablet.for_visitor else ids.name])

    def refresh(self, control: Control) -> None:
        if (entry := self._keeping.shelf.get(self.entry.id)) is None:
            self.close()
            return
        ids, library, item = self.ids, self.tablet.library, Item.saved(entry)
        if ids.name.text == self._title != entry.title:  # renamed on another tablet
            ids.name.text = entry.title
        if not (typing := ids.name.ids.entry).focus:
            typing.scroll_x = 0  # A long name shows its beginning.
        self.entry, self._title, self.name = entry, entry.title, item.caption
        show_cover(ids.cover, item, library, control.puppet)
        author = wording.plain(entry.saved.author)
        self.detail = tr("Saved by {name}", name=author)
        if entry.kind == CLIP and (sketch := library.player.sketches.get(entry.saved.sketch)):
            self.detail = tr("{t:.1f} s, saved by {name}", t=sketch.duration_s, name=author)
        ids.news.text = "" if self.tablet.for_visitor else self._keeping.export_news(entry)
        show_only(ids.column, [ids.heading, ids.actions, *[ids.news] * bool(ids.news.text)])

    def rename(self) -> bool:
        """Whether what is typed will do."""
        return self._keeping.rename(self.entry, self.ids.name.text)

    def dismiss(self) -> None:
        self.rename()
        self.close()

    def close(self) -> None:
        self.ids.name.ids.entry.focus = False
        super().close()

    def play(self) -> None:
        self.dismiss()
        if studio := self.tablet.studio:
            self.tablet.library.play(studio.control, self.entry)

    def open(self) -> None:
        self.dismiss()
        if self._on_open:
            self._on_open(self.entry)

    def export(self) -> None:
        if self.rename():
            self._keeping.export(self.entry)

    def delete(self) -> None:
        self.close()
        self._keeping.delete(self.entry)


class CardPanel(Panel):
    """A panel of the library, with at most one card."""

    card: LibraryCard | None = None

    def on_kv_post(self, _: object) -> None:
        self._widgets = _all_named(self)

    @property
    def control(self) -> Control | None:
        return self.tablet.studio.control if self.tablet.studio else None

    def pop_up(self, card: LibraryCard) -> None:
        if self.card:
            self.card.close()
        self.card = card
        card.pop_up()

    def act(self, action: Callable[[Control], object]) -> None:
        """A button may be let go just after the figure has left."""
        if control := self.control:
            action(control)

    def refresh(self) -> None:
        if self.card and self.card.parent:
            self.act(self.card.refresh)

    def closed(self) -> None:
        if self.card:
            self.card.close()
