"""The saved poses and clips, and the rules of their names and numbers."""

import unicodedata
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from network_layer import CLIP, LIBRARY, POSE, Motion, Parent, Saved, Station, WorldObject

T = TypeVar("T")
Rule = Literal["full", "unnamed", "too long", "taken"]

MOST = {POSE: 200, CLIP: 100}
MAX_TITLE_LETTERS = 40


class ShelfError(ValueError):
    """`rule` is for those who word it in another language."""

    def __init__(self, rule: Rule, message: str) -> None:
        super().__init__(message)
        self.rule = rule


@dataclass(frozen=True)
class Entry:
    id: str
    kind: str  # POSE or CLIP
    saved: Saved

    @property
    def title(self) -> str:
        return tidy(self.saved.title)[:MAX_TITLE_LETTERS] or self.id


def tidy(title: str) -> str:
    """One line, with single spaces."""
    letters = unicodedata.normalize("NFC", title)
    printable = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in letters)
    return " ".join("".join(printable).split())


def entries_among(things: Iterable[WorldObject]) -> list[Entry]:
    """The newest first."""
    return _in_order(Entry(t.id, t.kind, Saved.of(t)) for t in things if t.kind in MOST and t.kept)


class Shelf:
    """Follows a station's copy of the library. What breaks a rule raises ShelfError at once."""

    def __init__(self, station: Station) -> None:
        self._station = station
        self._entries: dict[str, Entry] = {}
        self._lists: dict[str | None, list[Entry]] = {}
        self.close = station.watch(self._on_change)

    def entries(self, kind: str | None = None) -> list[Entry]:
        """The newest first. It is the same list until the library changes."""
        lists = self._lists  # taken first: the network's thread swaps it after the entries
        if kind not in lists:
            lists[kind] = _in_order(e for e in self._entries.values() if kind in (None, e.kind))
        return lists[kind]

    def get(self, entry_id: str) -> Entry | None:
        return self._entries.get(entry_id)

    def free_title(self, numbered: Callable[[int], str], first: int = 1) -> str:
        taken = {entry.title.casefold() for entry in self.entries()}
        titles = map(numbered, range(first, first + len(taken) + 1))
        return next(title for title in titles if title.casefold() not in taken)

    def check_new(self, kind: str, title: str) -> str:
        """Gives the title as it would be saved."""
        if len(self.entries(kind)) >= MOST[kind]:
            raise ShelfError("full", f"a venue keeps {MOST[kind]} {kind}s: remove one first")
        return self._checked(title)

    def add(self, kind: str, packed_sketch: bytes, saved: Saved) -> Future[str]:
        """Gives the id. The sketch's hash, the author and the time are filled in here."""
        saved = replace(saved, title=self.check_new(kind, saved.title))
        return _then(
            self._station.upload(packed_sketch),
            lambda sketch: self._create(kind, replace(saved, **self._signed(sketch))),
        )

    def overwrite(
        self, entry: Entry, packed_sketch: bytes, figure: str, loops: bool
    ) -> Future[None]:
        news = {"figure": figure, "loops": loops, "export_path": None, "export_problem": None}
        return _then(
            self._station.upload(packed_sketch),
            lambda sketch: self._station.change(entry.id, news | self._signed(sketch)),
        )

    def rename(self, entry: Entry, title: str) -> Future[None]:
        return self._station.change(entry.id, {"title": self._checked(title, entry.id)})

    def delete(self, entry: Entry) -> Future[None]:
        return self._station.delete(entry.id)

    def bring_back(self, entry: Entry) -> Future[str]:
        """The hub keeps a sketch that nothing uses until its store is full."""
        stem = entry.title[: MAX_TITLE_LETTERS - 4]
        title = self.free_title(lambda number: f"{stem} {number}" if number > 1 else entry.title)
        saved = replace(entry.saved, title=self.check_new(entry.kind, title))
        return self._create(entry.kind, saved, entry.id)

    def ask_for_export(self, entry: Entry) -> Future[None]:
        """The venue's director answers in the entry's properties."""
        return self._station.change(entry.id, {"exports_asked": entry.saved.exports_done + 1})

    def _checked(self, typed: str, own_id: str = "") -> str:
        if not (title := tidy(typed)):
            raise ShelfError("unnamed", "a pose or clip needs a name")
        if len(title) > MAX_TITLE_LETTERS:
            raise ShelfError("too long", f"a name has at most {MAX_TITLE_LETTERS} letters")
        for entry in self.entries():
            if entry.id != own_id and entry.title.casefold() == title.casefold():
                raise ShelfError("taken", f'the library has a {entry.kind} "{entry.title}" already')
        return title

    def _signed(self, sketch: str) -> dict[str, Any]:
        station = self._station
        return {"sketch": sketch, "author": station.name, "saved_at_s": station.park_time()}

    def _create(self, kind: str, saved: Saved, entry_id: str | None = None) -> Future[str]:
        nowhere, table = Motion(parent=Parent(LIBRARY)), saved.properties()
        return self._station.create(kind, "", nowhere, table, kept=True, object_id=entry_id)

    def _on_change(self, before: WorldObject | None, after: WorldObject | None) -> None:
        thing = after or before
        if thing and thing.kind in MOST:
            others = {key: entry for key, entry in self._entries.items() if key != thing.id}
            self._entries = others | {e.id: e for e in entries_among([after] if after else [])}
            self._lists = {}


def _in_order(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (-entry.saved.saved_at_s, entry.id))


def _then(first: Future[str], ask: Callable[[str], Future[T]]) -> Future[T]:
    outcome: Future[T] = Future()

    def finish(last: Future[Any]) -> None:
        if failure := last.exception():
            outcome.set_exception(failure)
        else:
            outcome.set_result(last.result())

    def go_on(_: Future[str]) -> None:
        (first if first.exception() else ask(first.result())).add_done_callback(finish)

    first.add_done_callback(go_on)
    return outcome
