"""A file's text as lines of words, nested by how far each is indented."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from park_director.scenarios.chart import ScenarioError
from park_director.scenarios.naming import key

MAX_LINES, MAX_LINE_CHARACTERS, MAX_WORDS, MAX_DEPTH = 1000, 600, 60, 12
WORD, NUMBER, TEXT = "word", "number", "text"

_TOKEN = re.compile(
    r"""["\u201c\u201d\u201e\u00ab](?P<text>[^"\u201c\u201d\u00bb]*)["\u201c\u201d\u00bb]
    |(?P<comment>\#.*)
    |(?P<comma>\d+,\d+)
    |(?P<number>(?<![\w.])[-\u2212]?(?:\d+(?:\.\d+)?|\.\d+))
    |(?P<word>[^\W\d]\w*(?:[-/'\u2019]\w+)*|[%:])
    |(?P<dash>(?<=\d)[-\u2013](?=\d))
    |[\s,;()]+|\.(?=\s*(?:\#|$))
    |(?P<stray>.)""",
    re.VERBOSE,
)
_BULLET = re.compile(r"[-*\u2022]\s+")
_FREE_TEXT = re.compile(r"(title|about)\b\s*:?\s*(.*)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Token:
    kind: str
    value: str  # a word's key, or what was typed
    start: int
    end: int


@dataclass(frozen=True)
class Line:
    """A whole line, or some of its words."""

    number: int
    source: str
    tokens: tuple[Token, ...]
    under: list["Line"] = field(default_factory=list)
    function: Callable[..., Any] | None = None  # of a Python scenario, in place of words

    @classmethod
    def of(cls, source: str, number: int = 0) -> "Line":
        return cls(number, source, _tokens(source, number))

    @property
    def text(self) -> str:
        return self.typed(0, len(self.tokens)) if self.tokens else self.source

    @property
    def sentence(self) -> str:
        """Its text, with a "the" that it begins with."""
        the = re.search(r"\bthe\s+$", self.source[: self.tokens[0].start], re.IGNORECASE)
        return f"{the[0].strip()} {self.text}" if the else self.text

    @property
    def words(self) -> list[str]:
        return [token.value if token.kind != TEXT else '"' for token in self.tokens]

    def typed(self, start: int, end: int) -> str:
        chosen = self.tokens[start:end]
        return " ".join(self.source[chosen[0].start : chosen[-1].end].split()) if chosen else ""

    def begins(self, *words: str) -> bool:
        return self.words[: len(words)] == list(words)

    def part(self, start: int, end: int | None = None) -> "Line":
        return replace(self, tokens=self.tokens[start:end])

    def split(self, word: str) -> tuple["Line", "Line | None"]:
        """At the first such word. The second part is None if nothing follows."""
        if word not in self.words:
            return self, None
        at = self.words.index(word)
        return self.part(0, at), self.part(at + 1) if self.tokens[at + 1 :] else None

    def error(self, problem: str) -> ScenarioError:
        return ScenarioError(problem, self.number)


def outline(text: str) -> list[Line]:
    rows = re.split("\r\n|\r|\n", unicodedata.normalize("NFC", text))
    if len(rows) > MAX_LINES:
        raise ScenarioError(f"a scenario has at most {MAX_LINES} lines. Split it in two.")
    top: list[Line] = []
    levels: list[tuple[int, list[Line]]] = []
    for number, row in enumerate(rows, start=1):
        row = re.sub("[\ufeff\u200b\x1a]", "", row).expandtabs(4).rstrip()
        source = row.lstrip()
        indent = len(row) - len(source)
        line = Line.of(
            source[bullet.end() :] if (bullet := _BULLET.match(source)) else source, number
        )
        if not line.tokens:
            continue
        if not levels:
            levels.append((indent, top))
        elif indent > levels[-1][0]:
            levels.append((indent, levels[-1][1][-1].under))
        while len(levels) > 1 and indent < levels[-1][0]:
            levels.pop()
        if indent != levels[-1][0]:
            raise line.error(
                "this lines up with no line above it. Indent it as far as its fellows."
            )
        if len(levels) > MAX_DEPTH:
            raise line.error(f"lines nest at most {MAX_DEPTH} deep.")
        levels[-1][1].append(line)
    return top


def _tokens(source: str, number: int) -> tuple[Token, ...]:
    if len(source) > MAX_LINE_CHARACTERS:
        raise ScenarioError(f"a line has at most {MAX_LINE_CHARACTERS} characters.", number)
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in source):
        raise ScenarioError("this is not plain text. Save the file as text, in UTF-8.", number)
    if free := _FREE_TEXT.match(source):
        text = re.sub(r"\s+# .*", "", free[2]).strip('"\u201c\u201d')
        return Token(WORD, free[1].lower(), *free.span(1)), Token(TEXT, text, *free.span(2))
    tokens = []
    for found in _TOKEN.finditer(source):
        kind, typed = found.lastgroup, found[0]
        if kind == "comma":
            fix = f'"{typed.replace(",", ".")}" or "{typed.replace(",", "")}"'
            raise ScenarioError(f'"{typed}" can be read in two ways. Write {fix}.', number)
        if kind == "stray":
            is_quote = typed in '"\u201c\u201d\u201e\u00ab'
            cause = "is never closed" if is_quote else 'means nothing here. Text goes in "quotes"'
            raise ScenarioError(f"the {typed} {cause}.", number)
        if kind == TEXT:
            tokens.append(Token(TEXT, found[TEXT], *found.span()))
        elif kind == NUMBER:
            tokens.append(Token(NUMBER, typed.replace("\u2212", "-"), *found.span()))
        elif kind == "dash":
            tokens.append(Token(WORD, "to", *found.span()))
        elif kind == WORD and (word := key(typed)):
            tokens.append(Token(WORD, "a" if word == "an" else word, *found.span()))
    if len(tokens) > MAX_WORDS:
        raise ScenarioError(f"a line has at most {MAX_WORDS} words. Split it in two.", number)
    return tuple(tokens)
