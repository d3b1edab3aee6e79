"""An address space: what its nodes are, and how an address finds its methods."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from character_data.guessing import did_you_mean
from network_layer.doors.osc.patterns import Pattern, has_wildcards
from network_layer.doors.senders import Sender

MAX_REACHED = 1000  # nodes, at any one depth of a pattern
_SWITCHES = {"on": 1, "true": 1, "1": 1, "off": 0, "false": 0, "0": 0}
_NOT_IN_A_NAME = re.compile(r"[\s#*,/?\[\]{}]")

Value = int | float | str


class NotLoadedError(Exception):
    """The answer needs something that is on its way."""

    def __init__(self, what: str, loading: Future[Any]) -> None:
        super().__init__(f"{what} has not loaded")
        self.loading = loading


class UnknownError(ValueError):
    """The search for what was meant is slow, so it waits until somebody is to be told."""

    def __init__(self, problem: str, typed: str, known: Iterable[str]) -> None:
        super().__init__(problem)
        self.problem, self._typed, self._known = problem, typed, known

    def __str__(self) -> str:
        guess = did_you_mean(self._typed, self._known)
        return f"{self.problem}.{guess}" if guess else self.problem


def loaded(loading: Future[Any], what: str) -> Any:
    if not loading.done():
        raise NotLoadedError(what, loading)
    if loading.exception():
        raise ValueError(f"{what} has not loaded")
    return loading.result()


@dataclass(frozen=True)
class Number:
    low: float = -math.inf
    high: float = math.inf
    unit: str = ""  # as OSCQuery names them
    tag: str = "f"


@dataclass(frozen=True)
class Text:
    """It is a method's only argument, or else one that is only sent."""

    choices: Callable[[], Sequence[str]] | None = None  # to offer; the method itself checks
    tag: str = "s"


Argument = Number | Text
SWITCH = Number(0, 1, tag="i")


@dataclass(frozen=True)
class Method:
    about: str
    arguments: tuple[Argument, ...] = ()
    act: Callable[..., None] | None = None  # given the sender, and then the arguments
    value: Callable[[], Sequence[Value]] | None = None

    def call(self, sender: Sender, values: Sequence[Any]) -> None:
        if self.act is None:
            raise ValueError("the park sends this address, and does not take it")
        match self.arguments:
            case ():
                # A desk's button sends 1 as it goes down, and 0 as it comes up.
                if list(values) != [0]:
                    self.act(sender)
            case (Text(),):
                self.act(sender, _text(values))
            case (one,) if one is SWITCH:
                self.act(sender, _switch(values))
            case numbers:
                self.act(sender, *_numbers(values, [n for n in numbers if isinstance(n, Number)]))


@dataclass(frozen=True)
class Container:
    about: str
    contents: Callable[[], Mapping[str, "Node"]]  # by names that `as_part` has made
    find: Callable[[str], "Node"] | None = None  # a quicker or more lenient way to one of them

    def child(self, name: str) -> "Node":
        """Raises ValueError."""
        if self.find:
            return self.find(name.casefold())
        contents = self.contents()
        if (node := contents.get(name.casefold())) is None:
            raise UnknownError("no such address", name, contents)
        return node


Node = Method | Container


def fixed(about: str, **contents: Node) -> Container:
    return Container(about, lambda: contents)


def as_part(name: str) -> str:
    return _NOT_IN_A_NAME.sub("_", name.casefold())


def methods_at(root: Container, address: str, spend: Callable[[float], None]) -> list[Method]:
    """Raises ValueError, also if there is none. `spend` is told a pattern's cost, in messages."""
    nodes: list[Node] = [root]
    is_wild = False
    for part in address.split("/")[1:]:
        containers = [node for node in nodes if isinstance(node, Container)]
        if has_wildcards(part):
            is_wild, pattern = True, Pattern(part)
            spend(10 * pattern.pieces + 10 * len(containers))
            nodes = list(_matching(containers, pattern))
        elif is_wild:
            spend(len(containers) / 4)
            nodes = list(_named(containers, part))
        else:
            nodes = [container.child(part) for container in containers]
        if len(nodes) > MAX_REACHED:
            raise ValueError(f"a pattern may reach {MAX_REACHED:,} addresses at most")
    methods = [node for node in nodes if isinstance(node, Method) and (node.act or not is_wild)]
    if not methods:
        raise ValueError("no such address")
    if is_wild:
        spend(len(methods) / 2)
    return methods


def _matching(containers: list[Container], pattern: Pattern) -> Iterator[Node]:
    for container in containers:
        try:
            yield from (n for name, n in container.contents().items() if pattern.matches(name))
        except ValueError:
            continue


def _named(containers: list[Container], name: str) -> Iterator[Node]:
    for container in containers:
        try:
            yield container.child(name)
        except ValueError:
            continue


def _text(values: Sequence[Any]) -> str:
    """Max and Pure Data send a sentence word by word, with its numbers as numbers."""
    if not all(type(value) in (str, int, float) for value in values):
        raise ValueError("it takes text")
    return " ".join(f"{value:g}" if type(value) is float else str(value) for value in values)


def _switch(values: Sequence[Any]) -> bool:
    match values:
        case [] | [None]:
            return True
        case [str(word)] if word.lower() in _SWITCHES:
            return bool(_SWITCHES[word.lower()])
        case [int() | float() as number] if number >= 0:
            return number >= 0.5
    raise ValueError("it takes 1 or 0")


def _numbers(values: Sequence[Any], wanted: Sequence[Number]) -> list[float]:
    finite = all(type(value) in (int, float) and math.isfinite(value) for value in values)
    if len(values) != len(wanted) or not finite:
        raise ValueError(f"it takes {len(wanted)} number{'s' * (len(wanted) > 1)}")
    for value, number in zip(values, wanted, strict=True):
        leeway = 1e-6 * abs(value)  # A limit such as 0.1 has no exact twin in 32 bits.
        if not number.low - leeway <= value <= number.high + leeway:
            raise ValueError(f"it takes {number.low:g} to {number.high:g}, not {value:g}")
    return [min(max(float(v), n.low), n.high) for v, n in zip(values, wanted, strict=True)]
