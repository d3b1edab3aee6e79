"""The venue's saved poses and clips, as one tablet changes them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from avatars_hanim.library import MAX_TITLE_LETTERS, MOST, Entry, Shelf, ShelfError
from avatars_hanim.posing import Sketch
from handheld_app import wording
from handheld_app.library.errands import Errands
from handheld_app.posing.notices import Notices
from handheld_app.translation import tr
from network_layer import POSE, Saved, Station, content_hash

EXPORT_PATIENCE_S = 20.0
_SAVING = "saving"


class Keeping:
    def __init__(
        self, station: Station, notices: Notices, errands: Errands, now: Callable[[], float]
    ) -> None:
        self.shelf = Shelf(station)
        self._station, self._notices, self._errands, self._now = station, notices, errands, now
        self._deleted: list[Entry] = []
        self._exports: dict[str, tuple[int, float]] = {}  # how many it had, and when this was asked

    def save(
        self,
        kind: str,
        sketch: Sketch,
        saved: Saved,
        then: Callable[[str, str], None] = lambda *_: None,
        over: Entry | None = None,
    ) -> None:
        """Under a name that is free, unless `over` another. `then` gets the id and the hash."""
        if self._errands.busy(_SAVING) or not (packed := self._errands.packed(sketch)):
            return
        shelf = self.shelf
        sketch_hash, title = content_hash(packed), over.title if over else self._free_title(kind)
        twin = next((e for e in shelf.entries(kind) if e.saved.sketch == sketch_hash), None)
        if twin and kind == POSE:
            self._notices.say(tr("That is saved already, as “{name}”.", name=name_of(twin)))
            return

        def done(new_id: str | None) -> None:
            self._notices.say(tr("Saved as “{name}”.", name=wording.plain(title)), icon="tick")
            then(over.id if over else str(new_id), sketch_hash)

        with self._rules(kind):
            if over:
                asked = shelf.overwrite(over, packed, saved.figure, saved.loops)
                self._errands.run(asked, done, _SAVING, patient=True)
            else:
                titled = Saved(title, figure=saved.figure, loops=saved.loops)
                self._errands.run(shelf.add(kind, packed, titled), done, _SAVING, patient=True)

    def rename(self, entry: Entry, typed: str) -> bool:
        """Whether the name is allowed."""
        with self._rules(entry.kind):
            if typed != entry.title:
                self._errands.run(self.shelf.rename(entry, typed))
            return True
        return False

    def delete(self, entry: Entry) -> None:
        def done(_: None) -> None:
            self._deleted.append(entry)
            self._notices.say(tr("Deleted “{name}”.", name=name_of(entry)), icon="bin")

        self._errands.run(self.shelf.delete(entry), done)

    def last_deleted(self, kind: str) -> Entry | None:
        gone = (each for each in reversed(self._deleted) if not self.shelf.get(each.id))
        return next((entry for entry in gone if entry.kind == kind), None)

    def bring_back(self, kind: str) -> None:
        if (entry := self.last_deleted(kind)) is None or self._errands.busy(entry.id):
            return

        def done(_: str) -> None:
            self._deleted = [each for each in self._deleted if each.id != entry.id]
            self._notices.say(tr("“{name}” is back.", name=name_of(entry)), icon="tick")

        with self._rules(kind):
            self._errands.run(self.shelf.bring_back(entry), done, entry.id)

    def export(self, entry: Entry) -> None:
        if self._station.online:
            self._exports[entry.id] = entry.saved.exports_done, self._now()
            self._errands.run(self.shelf.ask_for_export(entry))

    def export_news(self, entry: Entry) -> str:
        """Where its files are, or why there are none."""
        saved = entry.saved
        if saved.exports_asked > saved.exports_done:
            _, asked_at = self._exports.get(entry.id, (0, -EXPORT_PATIENCE_S))
            if self._now() - asked_at < EXPORT_PATIENCE_S:
                return tr("Exporting…")
            return tr("The park's director is not answering. It exports this when it runs again.")
        if saved.export_problem:
            return tr("The export failed: {reason}.", reason=wording.plain(saved.export_problem))
        if saved.export_path:
            return tr(
                "On the park's computer, as BAP, BVH and GLB: {path}",
                path=wording.plain(saved.export_path),
            )
        return ""

    def step(self) -> None:
        for entry_id, (had, _) in list(self._exports.items()):
            entry = self.shelf.get(entry_id)
            if entry is None or entry.saved.exports_done > had:
                del self._exports[entry_id]
                if entry and entry.saved.export_problem:
                    self._notices.say(self.export_news(entry), icon="warning")
                elif entry:
                    self._notices.say(tr("Exported “{name}”.", name=name_of(entry)), icon="tick")

    def _free_title(self, kind: str) -> str:
        def numbered(number: int) -> str:
            if kind == POSE:
                return tr("Pose {number}", number=number)
            return tr("Clip {number}", number=number)

        return self.shelf.free_title(numbered, len(self.shelf.entries(kind)) + 1)

    @contextmanager
    def _rules(self, kind: str) -> Iterator[None]:
        try:
            yield
        except ShelfError as error:
            self._notices.say(_broken(error, kind), icon="warning")


def name_of(entry: Entry) -> str:
    return wording.plain(entry.title)


def _broken(error: ShelfError, kind: str) -> str:
    if error.rule == "taken":
        return tr("Another pose or clip has that name.")
    if error.rule != "full":
        return tr("A name needs 1 to {most} letters.", most=MAX_TITLE_LETTERS)
    if kind == POSE:
        return tr("The park keeps {most} poses. Delete one first.", most=MOST[kind])
    return tr("The park keeps {most} clips. Delete one first.", most=MOST[kind])
