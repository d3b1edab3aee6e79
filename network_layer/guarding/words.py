"""The word filter. It masks whole words, so that Scunthorpe and the analyst get through."""

import itertools
import json
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from importlib import metadata, resources
from pathlib import Path

MASK = "*"
LANGUAGES = ("english", "german", "spanish")

_LOOK_ALIKES = str.maketrans("авеёкмнорстухіјѕαβεικνορτυχıøł", "abeekmhopctyxijsabeikvoptuxiol")
_SIGNS = tuple(str.maketrans("0134578@$!", f"o{one}eastbasi") for one in "il")
_WORD = re.compile(r"[\w@$]+(?:[!*][\w@$]+)*|\U0001f595")
_RUN = re.compile(r"(.)\1+")
_LONG_RUN = re.compile(r"(.)\1{2,}")
_SPELT_OUT = re.compile(r"[-.*/+~|]")  # what may part the pieces of one word
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class WordFilter:
    """It sees through letter case, accents, look-alikes, digits, repeats and spelling out."""

    def __init__(self, block: Iterable[str] = (), allow: Iterable[str] = ()) -> None:
        self._block, self._allow = tuple(block), frozenset(map(_plain, allow))
        self.characters_read = 0
        self._remembered = lru_cache(maxsize=2048)(self._masked)

    def masked(self, text: str) -> str:
        """With as many characters, and no more bytes."""
        return self._remembered(text) if len(text) <= 300 else self._masked(text)

    @cached_property
    def _entries(self) -> dict[str, list[str]]:
        return _entries_of(self._block, self._allow)

    @cached_property
    def _stems(self) -> re.Pattern[str]:
        stems = (each for each in _own_lists()["stems"] if each not in self._allow)
        return re.compile("|".join(stems) or "(?!)")

    def _masked(self, text: str) -> str:
        self.characters_read += len(text)
        folded = [_folded(letter) for letter in text]
        origins = [at for at, letters in enumerate(folded) for _ in letters]
        whole = "".join(folded)
        words = list(_WORD.finditer(whole))
        letters = list(text)
        for first, last in self._hits(whole, words):
            start, end = origins[words[first].start()], origins[words[last].end() - 1] + 1
            letters[start:end] = (" " if each == " " else MASK for each in letters[start:end])
        return "".join(letters)

    def _hits(self, whole: str, words: list[re.Match[str]]) -> Iterator[tuple[int, int]]:
        """The first and last word of each."""
        readings = [_readings(word[0]) for word in words]
        for first, word in enumerate(words):
            if word[0] in self._allow:
                continue
            if any(self._stems.search(_LONG_RUN.sub(r"\1\1", each)) for each in readings[first]):
                yield first, first
            so_far = readings[first]
            for last in range(first, min(first + 24, len(words))):
                if last > first:
                    joints = _joints(whole, words[last - 1], words[last])
                    joined = map("".join, itertools.product(so_far, joints, readings[last]))
                    so_far = {each for each in joined if not _LONG_RUN.search(each)}
                if not (so_far := {each for each in so_far if _squeezed(each) in self._entries}):
                    break
                if any(_spells(each, e) for each in so_far for e in self._entries[_squeezed(each)]):
                    yield first, last


@lru_cache(maxsize=4)
def _entries_of(block: tuple[str, ...], allow: frozenset[str]) -> dict[str, list[str]]:
    """By their spelling with no letter doubled. Each start of such a spelling is a key too."""
    own = _own_lists()
    innocent = {_plain(each) for each in own["innocent"]}
    listed = [each for each in _published() if _plain(each) not in innocent]
    entries: dict[str, list[str]] = {}
    for word in (*listed, *own["words"], *block):
        if _plain(word) in allow:
            continue
        forms = {_plain(word), _plain(word.casefold().translate(_UMLAUTS))}
        for form in forms | {f"{each}s" for each in forms if len(each) > 3 and each[-1] != "s"}:
            key = _squeezed(form)
            for end in range(1, len(key) + 1):
                entries.setdefault(key[:end], [])
            if key and (form not in innocent or word in block):
                entries[key].append(form)
    return entries


def _joints(whole: str, before: re.Match[str], after: re.Match[str]) -> tuple[str, ...]:
    gap = whole[before.end() : after.start()]
    are_letters = len(before[0]) == len(after[0]) == 1 and len(gap) <= 3 and "'" not in gap
    if are_letters or _SPELT_OUT.fullmatch(gap):
        return "", " "
    return (" ",) if gap.isspace() else ()


def _spells(typed: str, entry: str) -> bool:
    """A letter may be drawn out, but merely doubling it makes other words: rapping, pollo."""
    if typed == entry:
        return True
    runs = ([len(list(run)) for _, run in itertools.groupby(each)] for each in (typed, entry))
    return all(got == wanted or got > max(wanted, 2) for got, wanted in zip(*runs, strict=True))


def _readings(word: str) -> set[str]:
    if word.isdigit():
        return {word}
    readings = {word, word.rstrip("0123456789"), *(word.translate(each) for each in _SIGNS)}
    if "ñ" in word:
        readings.add(word.replace("ñ", "n"))
    if MASK in word:
        readings |= {word.replace(MASK, vowel) for vowel in ("", *"aeiou")}
    return readings


def _squeezed(text: str) -> str:
    return _RUN.sub(r"\1", text)


def _plain(text: str) -> str:
    return " ".join(_WORD.findall("".join(map(_folded, unicodedata.normalize("NFC", text)))))


@lru_cache(maxsize=4096)
def _folded(letter: str) -> str:
    """Without its accent, but for the one that tells coño from cono. What is unseen is dropped."""
    if letter in "ñÑ_":
        return "-" if letter == "_" else "ñ"
    parts = unicodedata.normalize("NFKD", letter).casefold().translate(_LOOK_ALIKES)
    return "".join(each for each in parts if unicodedata.category(each) not in ("Mn", "Me", "Cf"))


@cache
def _published() -> list[str]:
    """Only the package's lists are used, so it is not imported."""
    package = metadata.distribution("glin-profanity")
    files = (f"glin_profanity/data/dictionaries/{language}.json" for language in LANGUAGES)
    texts = (Path(str(package.locate_file(name))).read_bytes() for name in files)
    return [word for text in texts for word in json.loads(text)["words"]]


@cache
def _own_lists() -> dict[str, list[str]]:
    return tomllib.loads((resources.files(__package__) / "words.toml").read_text("utf-8"))
