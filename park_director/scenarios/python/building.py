"""What a Python scenario is built with. It makes the same lines that a file would have."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from textwrap import dedent
from typing import Any, TypeVar

from park_director.scenarios.language.outline import Line, outline
from park_director.scenarios.python.functions import as_condition, as_step

Action = str | Callable[..., Any]
F = TypeVar("F", bound=Callable[..., Any])


def _callers_line() -> int:
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_filename == __file__:
        frame = frame.f_back
    return frame.f_lineno


def _title(function: Callable[..., Any]) -> str:
    return getattr(function, "__name__", "").replace("_", " ").strip(" <>") or "a function"


def _at(line: Line, number: int) -> Line:
    return replace(line, number=number, under=[_at(inner, number) for inner in line.under])


class State:
    """A step is a sentence of the language, or a function. With none, a method is a decorator."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines

    def do(self, *steps: Action) -> Any:
        for step in steps:
            if isinstance(step, str):
                self._lines += [_at(line, _callers_line()) for line in outline(dedent(step))]
            else:
                number = step.__code__.co_firstlineno
                made = partial(as_step, step, _title(step))
                self._lines.append(Line(number, _title(step), (), function=made))
        return steps[-1] if steps else self.do

    def state(self, name: str) -> "State":
        return self._opened(f"state {name}")

    def meanwhile(self) -> "State":
        return self._opened("meanwhile")

    def when(self, condition: Action, *steps: Action) -> Any:
        if isinstance(condition, str):
            return self._opened(f"when {condition}").do(*steps)
        rule = self._opened(f"when {_title(condition)}", partial(as_condition, condition))
        return rule.do(*steps)

    def after(self, seconds: float, *steps: Action) -> Any:
        return self._opened(f"after {seconds:g} s").do(*steps)

    def every(self, seconds: float, *steps: Action) -> Any:
        return self._opened(f"every {seconds:g} s").do(*steps)

    def on_leaving(self, *steps: Action) -> Any:
        return self._opened("on leaving").do(*steps)

    def _opened(self, text: str, function: Callable[..., Any] | None = None) -> "State":
        self._lines.append(line := replace(Line.of(text, _callers_line()), function=function))
        return State(line.under)


class Scenario(State):
    def __init__(
        self,
        title: str,
        *,
        about: str = "",
        for_each: str = "",
        for_any: str = "",
        by_hand: bool = False,
    ) -> None:
        super().__init__([])
        given = {"title": title, "about": about, "for each": for_each, "for any": for_any}
        for keyword, text in given.items():
            if text:
                self._opened(f"{keyword} {' '.join(text.split())}")
        if by_hand:
            self._opened("starts by hand")

    def button(self, name: str) -> None:
        self._opened(f"button {name}")

    def dial(
        self,
        name: str,
        low: float,
        high: float,
        *,
        start: float | None = None,
        unit: str = "",
        rule: str = "latest",
    ) -> None:
        start = low if start is None else start
        self._opened(f"dial {name} from {low:f} to {high:f} {unit} starting at {start:f} {rule}")

    def spot(self, name: str, where: str) -> None:
        self._opened(f"spot {name} is {where}")
