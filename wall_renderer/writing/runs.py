"""Cuts one line of untrusted text into letters, and works out which way each of them runs."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")
MAX_MARKS = 4  # on one letter: enough for Thai, Tibetan and pointed Hebrew
MAX_CHARACTERS = 1000
_LONGEST_LETTER = 12  # in characters: an emoji of two people takes ten
_JOINER, _NON_JOINER = "\u200d", "\u200c"
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_FLAG_HALVES = range(0x1F1E6, 0x1F200)
_UNPRINTABLE = ("Cc", "Cf", "Cs", "Co")
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "number", "AN": "number"}


def letters_of(text: str) -> list[str]:
    """Each with its marks. Control characters go, and any white space is one space."""
    line = " ".join(unicodedata.normalize("NFC", text[:MAX_CHARACTERS]).split())
    letters: list[str] = []
    for character in line:
        category = unicodedata.category(character)
        last = letters[-1] if letters else " "
        if category[0] == "M" or character in (_JOINER, _NON_JOINER):
            marks = sum(unicodedata.category(each)[0] == "M" for each in last)
            if last != " " and marks < MAX_MARKS and len(last) < _LONGEST_LETTER:
                letters[-1] += character
        elif _continues_emoji(last, character):
            letters[-1] += character
        elif category not in _UNPRINTABLE and not character == last == " ":
            letters.append(character)
    return letters[:-1] if letters[-1:] == [" "] else letters


def _continues_emoji(letter: str, character: str) -> bool:
    if unicodedata.category(letter[0]) != "So" or len(letter) >= _LONGEST_LETTER:
        return False
    flag = len(letter) == 1 and ord(letter) in _FLAG_HALVES and ord(character) in _FLAG_HALVES
    joined = letter[-1] == _JOINER and unicodedata.category(character) == "So"
    return flag or joined or ord(character) in _SKIN_TONES


def levels_of(letters: Sequence[str]) -> list[int]:
    """Odd is right to left: Unicode's bidirectional algorithm, for text with no controls."""
    classes = [unicodedata.bidirectional(letter[0]) for letter in letters]
    kinds = [_KINDS.get(each, "") for each in classes]
    base = strong = next((kind for kind in kinds if kind in ("L", "R")), "L")
    for at, each in enumerate(classes):
        beside = [_KINDS.get(other) for other in classes[max(at - 1, 0) : at + 2]].count("number")
        if (each in ("CS", "ES") and beside == 2) or (each == "ET" and beside):
            kinds[at] = "number"
        strong = kinds[at] if kinds[at] in ("L", "R") else strong
        if kinds[at] == "number" and strong == "L" and each != "AN":
            kinds[at] = "L"
    ways = [kind.replace("number", "R") for kind in kinds]
    opened: list[int] = []
    for at, letter in enumerate(letters):
        if (category := unicodedata.category(letter[0])) == "Ps":
            opened.append(at)
        elif category == "Pe" and opened and any(inside := ways[(start := opened.pop()) : at]):
            before = next(filter(None, ways[start::-1]), base)
            ways[start] = ways[at] = base if base in inside else before
    levels = []
    for at, kind in enumerate(kinds):
        before, after = (next(filter(None, side), base) for side in (ways[at::-1], ways[at:]))
        way = before if before == after else base
        levels.append(2 if kind == "number" or (way, base) == ("L", "R") else int(way == "R"))
    return levels


def left_to_right(runs: Sequence[tuple[int, T]]) -> list[tuple[int, T]]:
    """Runs with their levels, from the order of reading into the order of drawing."""
    ordered = list(runs)
    for level in (2, 1):
        stretches = groupby(ordered, key=lambda run: run[0] >= level)
        ordered = [run for turned, each in stretches for run in list(each)[:: -1 if turned else 1]]
    return ordered
