"""Fits a line's words to the registry's patterns, and says what was expected where none fits."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from park_director.scenarios.chart import ScenarioError
from park_director.scenarios.language.outline import TEXT, Line
from park_director.scenarios.naming import guess, key

if TYPE_CHECKING:
    from park_director.scenarios.running.machine import Machine

_LONGEST_NAME = 6  # words
_MOST_READINGS = 20  # of one slot from one word on
_MOST_LISTED = 8
_END = "the end of the line"


@dataclass(frozen=True, slots=True)
class Value:
    """What fills a slot, worked out when it is needed."""

    get: Callable[["Machine"], Any]
    is_chance: bool = False
    fixed: Any = None

    @classmethod
    def of(cls, fixed: Any) -> "Value":
        return cls(lambda _: fixed, fixed=fixed)


@dataclass(frozen=True, slots=True)
class _Slot:
    name: str
    kind: str


Pattern = tuple["str | _Slot | list[Pattern]", ...]  # A list holds alternatives.
Found = Iterator[tuple[int, Value]]  # each with the number of the word after it
Filled = dict[str, Value]


@cache
def compiled(pattern: str) -> Pattern:
    groups: list[list[list[Any]]] = [[[]]]
    for piece in re.findall(r"\{[^}]*}|[][()|]|[^][()|{\s,]+", pattern):
        if piece in "([":
            groups.append([[]])
        elif piece == "|":
            groups[-1].append([])
        elif piece in ")]":
            choices = [tuple(each) for each in groups.pop()]
            groups[-1][-1].append([*choices, ()] if piece == "]" else choices)
        elif piece.startswith("{"):
            name, _, kind = piece[1:-1].partition(":")
            groups[-1][-1].append(_Slot(name, kind or name))
        elif piece != "the":
            groups[-1][-1].append("a" if piece == "an" else piece)
    return ([tuple(each) for each in groups[0]],)


@lru_cache(256)
def _by_key(names: tuple[str, ...]) -> dict[str, str]:
    return {key(name): name for name in names}


class Fitting:
    """One line. Every way of reading it is tried, and the furthest that any got is remembered."""

    def __init__(self, line: Line, slots: Mapping[str, Callable[["Fitting", int], Found]]) -> None:
        self.line, self.tokens, self._slots = line, line.tokens, slots
        self.verb_at = -1  # where "rides" may stand for "ride"
        self.hints: dict[int, str] = {}  # what to suggest, if that word is where it goes wrong
        self._words = line.words
        self._read: dict[tuple[str, int], list[tuple[int, Value]]] = {}
        self._furthest = -1
        self._spellings: list[Iterable[str]] = []
        self._expected: dict[str, None] = {}

    def fit(self, pattern: str, at: int) -> Iterator[tuple[int, Filled]]:
        return self._fit(compiled(pattern), at, {})

    def whole(self, pattern: str, at: int = 0) -> Filled | None:
        return next((filled for end, filled in self.fit(pattern, at) if self.ends(end)), None)

    def ends(self, at: int) -> bool:
        if at < len(self.tokens):
            self.expect(at, _END)
        return at == len(self.tokens)

    def word(self, at: int, word: str) -> bool:
        typed, wanted = self._words[at] if at < len(self._words) else "", key(word)
        forms = (wanted + "s", wanted + "es", wanted[:-1] + "ies") if at == self.verb_at else ()
        if typed == wanted or typed in forms:
            return True
        self.expect(at, f'"{word}"', [word])
        return False

    def name(self, at: int, names: Iterable[str], what: str = "") -> Iterator[tuple[int, str]]:
        """The longest first."""
        by_key = _by_key(tuple(names))
        for end in range(min(at + _LONGEST_NAME, len(self.tokens)), at, -1):
            if name := by_key.get("".join(self._words[at:end])):
                yield end, name
        for label in [what] if what else [f'"{name}"' for name in by_key.values()]:
            self.expect(at, label, by_key.values())

    def slot(self, kind: str, at: int) -> list[tuple[int, Value]]:
        if "|" in kind:
            return [(end, Value.of(name)) for end, name in self.name(at, kind.split("|"))]
        if (kind, at) not in self._read:
            self._read[kind, at] = []  # A spot may begin with a spot.
            readings: dict[int, Value] = {}
            for end, value in self._slots[kind](self, at):
                readings.setdefault(end, value)
            self._read[kind, at] = list(readings.items())[:_MOST_READINGS]
        return self._read[kind, at]

    def expect(self, at: int, what: str, spellings: Iterable[str] = ()) -> None:
        if at > self._furthest:
            self._furthest, self._expected, self._spellings = at, {}, []
        if at == self._furthest:
            self._expected[what] = None
            self._spellings.append(spellings)

    def error(self, what: str) -> ScenarioError:
        """`what` the line should have been, such as "a step"."""
        line, at = self.line, self._furthest
        kinds = [each for each in self._expected if not each.startswith('"')]
        choices = list(self._expected) if len(self._expected) <= _MOST_LISTED else kinds
        choices = choices[:_MOST_LISTED]
        wanted = " or ".join(filter(None, [", ".join(choices[:-1]), *choices[-1:]]))
        if at >= len(self.tokens):
            return line.error(f'"{line.text}" stops short: {wanted or "more"} should follow.')
        typed = line.typed(at, at + 1)
        known = dict.fromkeys(word for each in self._spellings for word in each)
        fix = guess(typed, known) or guess(line.typed(at, at + 2), known)
        if _END in self._expected and not fix:
            fix = ' The sentence could end there. Join two steps with "then".' * (what == "a step")
        fix = self.hints.get(at, fix)
        if self.tokens[at].kind == TEXT:
            typed, fix = typed[1:-1], " Only what is said or shown goes in quotes."
        fix = fix or (f" I expected {wanted}." if wanted and at > 0 else "")
        fix = fix or " `greenway scenario words` lists what may be written."
        if at <= 0:
            return line.error(f'"{line.text}" is not {what} that I know.{fix}')
        return line.error(f'I do not understand "{typed}" after "{line.typed(0, at)}".{fix}')

    def _fit(self, pattern: Pattern, at: int, filled: Filled) -> Iterator[tuple[int, Filled]]:
        if not pattern:
            yield at, filled
            return
        first, rest = pattern[0], pattern[1:]
        if isinstance(first, str):
            if self.word(at, first):
                yield from self._fit(rest, at + 1, filled)
        elif isinstance(first, _Slot):
            for end, value in self.slot(first.kind, at):
                yield from self._fit(rest, end, filled | {first.name: value})
        else:
            for choice in first:
                yield from self._fit(choice + rest, at, filled)
