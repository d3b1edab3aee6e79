"""OSC 1.0's wildcards, for one part of an address. Matching never backtracks, so none is slow."""

import re
from collections.abc import Callable, Iterable

MAX_PIECES = 32  # wildcards, choices and runs of letters in one part
_SIGNS = re.compile(r"[*?\[\]{}]")
_PIECE = re.compile(r"\*+|\?|\[[^\]]*+\]|\{[^{}]*+\}|[^*?\[\]{}]++")
_MEMBER = re.compile(r"(.)-(.)|(.)", re.DOTALL)

_Step = Callable[[str, set[int]], Iterable[int]]
"""From a name and the places in it where a piece may begin, to those where it may end."""


def has_wildcards(text: str) -> bool:
    return _SIGNS.search(text) is not None


class Pattern:
    """Raises ValueError. Letter case does not matter, as everywhere in an address."""

    def __init__(self, text: str) -> None:
        pieces = _PIECE.findall(text)
        if sum(map(len, pieces)) != len(text):
            raise ValueError("a bracket or a brace has no partner")
        self.pieces = sum(1 + piece.count(",") * piece.startswith("{") for piece in pieces)
        if self.pieces > MAX_PIECES:
            raise ValueError(f"a pattern has {MAX_PIECES} wildcards and choices at most")
        self._steps = [_step(piece) for piece in pieces]
        self._known: dict[str, bool] = {}  # Most characters have the same joints.

    def matches(self, name: str) -> bool:
        if name not in self._known:
            places, folded = {0}, name.casefold()
            for step in self._steps:
                if not (places := set(step(folded, places))):
                    break
            self._known[name] = len(folded) in places
        return self._known[name]


def _step(piece: str) -> _Step:
    if piece[0] == "*":
        return lambda name, places: range(min(places), len(name) + 1)
    if piece[0] in "?[":
        takes = _listed("!" if piece == "?" else piece[1:-1])
        return lambda name, places: (at + 1 for at in places if at < len(name) and takes(name[at]))
    words = piece[1:-1].casefold().split(",") if piece[0] == "{" else [piece.casefold()]
    return lambda name, places: (
        at + len(word) for at in places for word in words if name.startswith(word, at)
    )


def _listed(members: str) -> Callable[[str], bool]:
    negated = members.startswith("!")
    ranges = {(low or one, high or one) for low, high, one in _MEMBER.findall(members[negated:])}
    known: dict[str, bool] = {}

    def takes(letter: str) -> bool:
        if letter not in known:
            cases = (letter, letter.upper())
            known[letter] = any(low <= case <= high for low, high in ranges for case in cases)
        return known[letter] != negated

    return takes
