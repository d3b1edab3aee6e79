"""Checks the tables of a vocabulary file, and adds them to a vocabulary."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from functools import cache, reduce
from importlib import resources
from typing import Any, TypeVar

from avatars_hanim.planning.vocabulary import Kind, Placed, Verb, Vocabulary
from character_data.guessing import guess_or_list

FORMAT_VERSION = 1
MAX_ENTRIES, MAX_TEXT = 500, 400
_BUILT_IN = ("kinds.toml", "verbs.toml", "places.toml")
_TABLES = ("version", "kinds", "verbs", "phrases", "traits", "things")
_KEYS_OF_FIELDS = {"parent": "is"}
_ADDED_TO = ("says", "words", "can")  # Other keys replace what was there.
_IN_ANY_CASE = (
    *("is", "can", "like", "other_is", "needs", "action", "target", "item", "manner", "hand"),
    *("place", "kind", "id", "spot", "beyond", "on", "figure", "posture", "adjectives"),
)

Keys = tuple[str | int, ...]
Entry = TypeVar("Entry", Kind, Verb, Placed)


class VocabularyError(ValueError):
    """The message follows the name of the key, as in "verbs.toast.says is missing"."""

    def __init__(self, keys: Keys, problem: str) -> None:
        super().__init__(problem)
        self.keys = keys


def built_in_tables() -> list[dict[str, Any]]:
    folder = resources.files("avatars_hanim.planning")
    return [tomllib.loads(folder.joinpath(name).read_text("utf-8")) for name in _BUILT_IN]


@cache
def built_in_vocabulary() -> Vocabulary:
    return reduce(merged, built_in_tables(), Vocabulary())


def merged(base: Vocabulary, written: Mapping[str, Any]) -> Vocabulary:
    """Checks only the shape of each value. Raises `VocabularyError`."""
    file = _table(written, ())
    version = file.get("version", FORMAT_VERSION)
    if type(version) is not int:
        raise VocabularyError(("version",), "must be a whole number, without quotes")
    if version != FORMAT_VERSION:
        problem = f"is {version!r}, but this release of Greenway reads version {FORMAT_VERSION}"
        raise VocabularyError(("version",), problem)
    for key in file:
        if key not in _TABLES:
            inner = list(file[key])[:1] if isinstance(file[key], dict) else []  # It has the line.
            raise VocabularyError(
                (key, *map(str.lower, inner)), f"is not a key.{guess_or_list(key, _TABLES)}"
            )
    kinds, verbs = dict(base.kinds), dict(base.verbs)
    phrases, traits = dict(base.phrases), dict(base.traits)
    for name, table in _named(file, "kinds"):
        kinds[name] = _entry(kinds.get(name, Kind()), table, ("kinds", name))
    for name, table in _named(file, "verbs"):
        verbs[name] = _entry(verbs.get(name, Verb()), table, ("verbs", name))
    for name, text in _named(file, "phrases"):
        added = _text(text, ("phrases", name))
        phrases[name] = f"({phrases[name]})|({added})" if name in phrases else added
    for name, people in _named(file, "traits"):
        traits[name] = traits.get(name, ()) + _texts(people, ("traits", name))
    things = file.get("things", [])
    if not isinstance(things, list) or len(things) > MAX_ENTRIES:
        raise VocabularyError(("things",), f"is a list of up to {MAX_ENTRIES}, each a [[things]]")
    placed = [_entry(Placed(), table, ("things", n)) for n, table in enumerate(things)]
    return Vocabulary(kinds, verbs, phrases, traits, (*base.things, *placed))


def _table(value: Any, keys: Keys) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise VocabularyError(keys, "must be a table")
    if len(value) > MAX_ENTRIES:
        raise VocabularyError(keys, f"has {len(value)} entries; the limit is {MAX_ENTRIES}")
    lowered: dict[str, Any] = {}
    for key, each in value.items():
        if key.lower() in lowered:
            raise VocabularyError((*keys, key.lower()), "is given twice, in different letter cases")
        lowered[key.lower()] = each
    return lowered


def _named(file: Mapping[str, Any], key: str) -> Iterable[tuple[str, Any]]:
    entries = _table(file.get(key, {}), (key,))
    for name in entries:
        if not re.fullmatch(r"[^\W\d]\w{0,39}", name):
            raise VocabularyError((key, name), "must be one word, or words joined by _")
    return entries.items()


def _entry(base: Entry, written: Any, keys: Keys) -> Entry:
    names = {_KEYS_OF_FIELDS.get(field.name, field.name): field.name for field in fields(base)}
    news: dict[str, Any] = {}
    for key, value in _table(written, keys).items():
        if key not in names:
            raise VocabularyError((*keys, key), f"is not a key.{guess_or_list(key, names)}")
        news[names[key]] = _value(getattr(base, names[key]), value, (*keys, key))
    if news.get("steps"):
        news.setdefault("steps_for", {})
    return replace(base, **news)


def _value(old: Any, value: Any, keys: Keys) -> Any:
    if keys[-1] == "position":
        if not isinstance(value, list) or len(value) != 3:
            raise VocabularyError(keys, "must give x, y and z in metres, like [1.5, 0, -4]")
        return tuple(_number(each, keys) for each in value)
    if isinstance(old, float):
        return _number(value, keys)
    if isinstance(old, str):
        return _text(value, keys)
    if isinstance(old, tuple):
        return (old if keys[-1] in _ADDED_TO else ()) + _texts(value, keys)
    read = _texts if keys[-1] == "steps_for" else _text
    added = {key: read(each, (*keys, key)) for key, each in _table(value, keys).items()}
    return added | {key: each for key, each in old.items() if key not in added}


def _number(value: Any, keys: Keys) -> float:
    if type(value) not in (int, float) or not abs(value) <= 1000:
        raise VocabularyError(keys, "must be a number from -1000 to 1000, without quotes")
    return float(value)


def _text(value: Any, keys: Keys) -> str:
    if not isinstance(value, str) or not value.strip():
        raise VocabularyError(keys, "must be text in quotes")
    if len(value) > MAX_TEXT:
        raise VocabularyError(keys, f"has {len(value)} characters; the limit is {MAX_TEXT}")
    return value.strip().lower() if len(keys) == 3 and keys[2] in _IN_ANY_CASE else value.strip()


def _texts(value: Any, keys: Keys) -> tuple[str, ...]:
    texts = [value] if isinstance(value, str) else value
    if not isinstance(texts, list) or len(texts) > MAX_ENTRIES:
        raise VocabularyError(keys, 'must be a list of texts, like ["one", "other"]')
    return tuple(_text(text, keys) for text in texts)
