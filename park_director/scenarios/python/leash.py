"""Calls a scenario's own code, and takes control back if it never returns."""

import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TypeVar

from park_director.scenarios.chart import EndlessError, ScenarioError

MAX_LINES_PER_TICK = 200_000
# The director is ended after 4 s of silence, and may load one file and run others in one step.
LOADING_S, RUNNING_S = 2.0, 1.0
_S_PER_TICK = 0.025  # by which a scenario's time is made up again
_TO_WIND_UP_S = 0.1
_NAGS_EVERY_S = 0.05
T = TypeVar("T")


class _Overrun(BaseException):
    """Not an Exception, so that the scenario's own handlers let it pass."""


class Leash:
    """Counting lines ends a loop at the same point in every run. The alarm is for what blocks.

    All calls, of all of a scenario's copies, share its time: many short waits are one long one.
    """

    def __init__(self, file: str, most_s: float) -> None:
        self._most_s = self._left_s = most_s
        self._file, self._tick, self._lines_left = file, -1, MAX_LINES_PER_TICK
        self._is_held = False

    def call(self, tick: int, function: Callable[..., T], *arguments: Any) -> T:
        if self._is_held:
            return function(*arguments)
        if tick != self._tick:
            self._left_s = min(self._left_s + abs(tick - self._tick) * _S_PER_TICK, self._most_s)
            self._tick, self._lines_left = tick, MAX_LINES_PER_TICK
        try:
            if self._left_s <= 0:
                raise _Overrun
            with self._held():
                return function(*arguments)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise self._explained(error) from None

    def _explained(self, error: BaseException) -> ScenarioError:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self._file]
        line = lines[-1] if lines else 0
        if isinstance(error, _Overrun):
            self._left_s = _TO_WIND_UP_S
            problem = 'this never returns, or takes too long. To wait, yield "wait 1 s".'
            return EndlessError(problem, line, self._file)
        if isinstance(error, ScenarioError):
            return type(error)(error.problem, line or error.line, self._file)
        if isinstance(error, SyntaxError) and error.filename == self._file:
            return ScenarioError(f"{error.msg}.", error.lineno or 0, self._file)
        return ScenarioError(f"{type(error).__name__}: {error}"[:300], line, self._file)

    @contextmanager
    def _held(self) -> Iterator[None]:
        has_alarm = (
            hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
        )
        tracer, self._is_held, began_s = sys.gettrace(), True, time.monotonic()
        if has_alarm:
            handler = signal.signal(signal.SIGALRM, self._ring)
            timer = signal.setitimer(signal.ITIMER_REAL, self._left_s, _NAGS_EVERY_S)
        sys.settrace(self._trace)
        try:
            yield
        finally:
            sys.settrace(tracer)
            self._is_held = False
            self._left_s -= time.monotonic() - began_s
            if has_alarm:
                signal.setitimer(signal.ITIMER_REAL, 0)
                signal.signal(signal.SIGALRM, handler)
                signal.setitimer(signal.ITIMER_REAL, *timer)

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename != self._file:
            return None
        self._lines_left -= event == "line"
        if self._lines_left < 0 and event == "line":
            raise _Overrun
        return self._trace

    def _ring(self, _: int, frame: FrameType | None) -> None:
        """A tracer that has raised is dropped, so it is put back in case a bare `except` held."""
        own = [
            each for each, _ in traceback.walk_stack(frame) if each.f_code.co_filename == self._file
        ]
        if own:
            self._lines_left = 0
            for each in own:
                each.f_trace = self._trace
            sys.settrace(self._trace)
            raise _Overrun
