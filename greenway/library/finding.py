"""Saved poses and clips by the names that people type."""

from collections.abc import Iterable, Sequence

from avatars_hanim.library import Entry
from avatars_hanim.posing import GESTURES
from greenway.errors import InputError, suggestion


def _called(entries: Sequence[Entry], typed: str) -> list[Entry]:
    """By id, or by name in any letter case."""
    wanted = " ".join(typed.split()).casefold()
    return [entry for entry in entries if wanted in (entry.id, entry.title.casefold())]


def entry_called(entries: Sequence[Entry], typed: str, also_known: Iterable[str] = ()) -> Entry:
    match _called(entries, typed):
        case [entry]:
            return entry
        case []:
            hint = suggestion(typed, [*also_known, *(entry.title for entry in entries)])
            raise InputError(f'the library has nothing called "{typed}". {hint}')
        case several:
            ids = ", ".join(entry.id for entry in several)
            raise InputError(f'{len(several)} things are called "{typed}". Give an id: {ids}.')


def clip_called(entries: Sequence[Entry], typed: str) -> str:
    """What `Character.clip` calls it. The venue's own come before the built-in gestures."""
    gestures = {name.casefold(): name for name in GESTURES}
    if typed.casefold() in gestures and not _called(entries, typed):
        return gestures[typed.casefold()]
    return entry_called(entries, typed, GESTURES).saved.sketch
