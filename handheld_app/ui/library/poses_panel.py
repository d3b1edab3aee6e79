"""The venue's saved poses and the built-in ones. One tap puts a pose on the figure."""

from typing import Any

from kivy.properties import BooleanProperty

from avatars_hanim.library import Entry
from avatars_hanim.posing import POSES
from handheld_app import translation, wording
from handheld_app.posing.camera import Pixel
from handheld_app.translation import tr
from handheld_app.ui.library.cards import CardPanel, EntryCard
from handheld_app.ui.library.gallery import Item
from handheld_app.ui.widgets import show_only
from network_layer import POSE


class PosesPanel(CardPanel):
    editing = BooleanProperty(False)  # A tap then opens a saved pose's card.
    _listed: tuple[object, ...] = ()
    _items: tuple[Item, ...] = ()

    def refresh(self) -> None:
        super().refresh()
        library, ids = self.tablet.library, self.ids
        entries = library.keeping.shelf.entries(POSE)
        self.editing = self.editing and bool(entries)
        if (listed := (entries, self.editing, translation.language())) != self._listed:
            self._listed, self._items = listed, tuple(map(Item.saved, entries))
            if not self.editing:
                self._items += tuple(map(_built_in, POSES))
        buttons = [ids.editing_hint if self.editing else ids.save_pose]
        buttons += [ids.bring_back] * bool(library.keeping.last_deleted(POSE))
        show_only(ids.buttons, buttons + [ids.edit_poses] * bool(entries))
        show_only(self, [ids.buttons] * (not self.tablet.for_visitor) + [ids.gallery])
        if control := self.control:
            badge = "pencil" if self.editing else "star"
            ids.gallery.show(self._items, library, control.puppet, badge)

    def closed(self) -> None:
        super().closed()
        self.editing = False

    def on_editing(self, *_: object) -> None:
        self.ids.gallery.scroll_y = 1

    def choose(self, item: Item) -> None:
        if self.editing and isinstance(item.source, Entry):
            self.pop_up(EntryCard(self.tablet, item.source))
        else:
            self.act(lambda control: self.tablet.library.apply(control, item.source))

    def save(self) -> None:
        self.act(self.tablet.library.save_pose)
        self.ids.gallery.scroll_y = 1

    def where(self, target: str) -> Pixel | None:
        self.ids.gallery.scroll_to_tag(target)
        return None

    def report(self) -> dict[str, Any]:
        return dict(self.ids.gallery.report())


def _built_in(name: str) -> Item:
    return Item(name, f"pose:{name}", wording.sentence_case(tr(name)), POSES[name])
