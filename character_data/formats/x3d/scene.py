"""The scene graph that every syntax is read into. Numbers stay text until someone asks."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from character_data.figure import FigureError
from character_data.formats.numbers import NumberError, parse_floats, parse_integers
from character_data.formats.source import NUMBERS, Source
from character_data.rotations import Floats

QUOTED = re.compile(r'"([^"\\]*+(?:\\.[^"\\]*+)*+)"', re.DOTALL)
HANIM_KINDS = {
    spelling: f"HAnim{kind}"
    for kind in ("Humanoid", "Joint", "Segment", "Site", "Displacer")
    for spelling in (kind, f"HAnim{kind}")
}
CONTAINER_FIELDS = {
    kind: line.split()[0]
    for line in (resources.files(__package__) / "nodes.txt").read_text("ascii").splitlines()
    if not line.startswith("#")
    for kind in line.split()[1:]
}


@dataclass(eq=False)
class Document:
    path: Path
    source: Source
    metres_per_unit: float = 1.0
    radians_per_unit: float = 1.0

    def set_unit(self, category: str, factor: str, line: int) -> None:
        value = Node("UNIT", self, line, values={"factor": factor}).number("factor", 1.0)
        if value <= 0:
            raise FigureError(f"{self.path}, line {line}: a unit's factor must be above zero")
        if category == "length":
            self.metres_per_unit = value
        elif category == "angle":
            self.radians_per_unit = value


@dataclass(eq=False, repr=False, slots=True)
class Node:
    kind: str
    document: Document
    line: int
    label: str = ""  # its DEF name
    values: dict[str, str | tuple[str, ...]] = field(default_factory=dict)  # a tuple is strings
    members: dict[str, list["Node"]] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)  # where a value starts, if that is known
    stands_for: "Node | None" = None  # what a USE or a PROTO instance amounts to
    _parsed: dict[str, NDArray[Any]] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.document.path}, line {self.line}"

    def error(self, name: str, cause: str, lines_before: int = 0) -> FigureError:
        line = self.lines[name] + lines_before if name in self.lines else self.line
        return FigureError(f"{self.document.path}, line {line}: {self.kind}.{name}: {cause}")

    def warn(self, cause: str) -> None:
        self.document.source.warn(self, cause)

    def resolved(self) -> "Node":
        node = self
        for _ in range(100):
            if node.stands_for is None:
                return node
            node = node.stands_for
        raise FigureError(f"{self}: {self.kind} is defined by itself")

    def nodes(self, *names: str) -> list["Node"]:
        found = [node.resolved() for name in names for node in self.members.get(name, ())]
        for node in found:
            if node.kind == "USE":
                raise FigureError(f"{node}: USE {node.label!r} has no DEF")
        return found

    def node(self, *names: str) -> "Node | None":
        return next(iter(self.nodes(*names)), None)

    def strings(self, name: str) -> tuple[str, ...]:
        value = self.values.get(name, ())
        if isinstance(value, tuple):
            return value
        if value.lstrip().startswith('"'):
            return tuple(unescaped(text) for text in QUOTED.findall(value))
        return (value,) if value.strip() else ()

    def text(self, name: str) -> str:
        return " ".join(self.strings(name)).strip()

    def flag(self, name: str, default: bool) -> bool:
        return self.text(name).lower() == "true" if name in self.values else default

    def floats(self, name: str) -> Floats:
        return self._numbers(name, parse_floats).astype(np.float64, copy=False)

    def integers(self, name: str) -> NDArray[np.int64]:
        return self._numbers(name, parse_integers).astype(np.int64, copy=False)

    def rows(self, name: str, width: int) -> Floats:
        values = self.floats(name)
        if len(values) % width:
            raise self.error(name, f"{len(values)} numbers do not make groups of {width}")
        return values.reshape(-1, width)

    def vector(self, name: str, default: tuple[float, ...]) -> tuple[float, ...]:
        values = self.floats(name).tolist() if name in self.values else ()
        if len(values) not in (0, len(default)):
            raise self.error(name, f"needs {len(default)} numbers, not {len(values)}")
        return tuple(values) or default

    def number(self, name: str, default: float) -> float:
        return self.vector(name, (default,))[0]

    def _numbers(self, name: str, parse: Callable[[str], NDArray[Any]]) -> NDArray[Any]:
        if name not in self._parsed:
            text = self.values.get(name, "")
            text = " ".join(text) if isinstance(text, tuple) else text
            self.document.source.spend(NUMBERS, len(text) // 2, self)
            try:
                self._parsed[name] = parse(text)
            except NumberError as error:
                raise self.error(name, str(error), error.lines_before) from None
        return self._parsed[name]


class Port(NamedTuple):
    """One end of a ROUTE."""

    node: Node
    event: str


Route = tuple[Port, Port]


def unescaped(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text) if "\\" in text else text
