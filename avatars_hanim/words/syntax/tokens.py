"""A sentence as words, each of which remembers where it was typed."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

COMMA, STOP, QUOTED = ",", ".", '"'
_CLOSERS = {
    '"': '"\u201d\u201c',
    "\u201c": '\u201d"\u201c',
    "\u201d": '\u201d"',
    "\u201e": '\u201c\u201d"',
    "\u00ab": "\u00bb",
    "\u300c": "\u300d",
    "'": "'\u2019",
    "\u2018": "\u2019'",
}
_APOSTROPHES = "'\u2019\u02bc`\u00b4"
_MARKS = {
    **dict.fromkeys(",:\u3001\u060c\u2013\u2014", COMMA),
    **dict.fromkeys(".;!?\u3002\u2026", STOP),
    **dict.fromkeys("&+", "and"),
    "\u00b0": "degrees",
}
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:st|nd|rd|th)?")


@dataclass(frozen=True)
class Token:
    word: str  # in small letters and without accents; or COMMA, STOP or QUOTED
    start: int
    end: int
    quoted: str = ""


def tokenise(sentence: str, quotes: bool = True) -> list[Token]:
    tokens, at = [], 0
    while at < len(sentence):
        letter, end = sentence[at], at + 1
        begins_word = at == 0 or not _in_word(sentence[at - 1])
        if quotes and letter in _CLOSERS and (begins_word or letter not in _APOSTROPHES):
            closed = _closing(sentence, at)
            end = min(closed + 1, len(sentence))
            if sentence[at + 1 : closed].strip():
                tokens.append(Token(QUOTED, at, end, sentence[at + 1 : closed]))
        elif number := _NUMBER.match(sentence, at):
            end = number.end()
            minus = "-" if sentence[max(at - 2, 0) : at] == " -" else ""
            tokens.append(Token(minus + _plain(number[0]).replace(",", "."), at, end))
        elif _in_word(letter) and not _is_only_a_mark(letter):
            end = _word_end(sentence, at)
            tokens += _word(sentence, at, end)
        elif mark := _MARKS.get(unicodedata.normalize("NFKC", letter)[0]):
            tokens.append(Token(mark, at, end))
        at = end
    return tokens


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokenise(name, quotes=False))


def _in_word(letter: str) -> bool:
    return unicodedata.category(letter)[0] in "LMN"


def _is_only_a_mark(letter: str) -> bool:
    """Such as a stray accent, or the selector after an emoji, with which no word begins."""
    return unicodedata.category(letter)[0] == "M" or not _plain(letter)


def _word_end(sentence: str, at: int) -> int:
    while at < len(sentence) and (
        _in_word(sentence[at])
        or (sentence[at] in _APOSTROPHES and sentence[at + 1 : at + 2].isalpha())
    ):
        at += 1
    return at


def _word(sentence: str, start: int, end: int) -> list[Token]:
    typed = sentence[start:end]
    if len(typed) > 2 and typed[-2] in _APOSTROPHES and typed[-1] in "sS":
        return [Token(_plain(typed[:-2]), start, end - 2), Token("'s", end - 2, end)]
    return [Token(_plain(typed), start, end)]


def _plain(typed: str) -> str:
    letters = unicodedata.normalize("NFKD", typed.casefold())
    return "".join(c for c in letters if not "\u0300" <= c <= "\u036f" and c not in _APOSTROPHES)


def _closing(sentence: str, opened: int) -> int:
    """A quotation that is never closed runs to the end. An apostrophe closes none."""
    for at in range(opened + 1, len(sentence)):
        within_word = sentence[at] in _APOSTROPHES and sentence[at + 1 : at + 2].isalpha()
        if sentence[at] in _CLOSERS[sentence[opened]] and not within_word:
            return at
    return len(sentence)
