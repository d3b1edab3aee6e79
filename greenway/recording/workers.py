"""Holds a simulated clock until the threads that load figures, plan and speak have finished."""

import sys
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from types import FrameType
from typing import Any, TypeVar

PATIENCE_S = 60.0
_LOOK_EVERY_S = 0.002
_LOOPS = ("_worker", "_work")  # of a thread pool, and of the sound's shelf
T = TypeVar("T")


class AtOnce(Executor):
    """In place of threads, where the step in which work is done must not be left to chance."""

    def submit(self, work: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        done: Future[T] = Future()
        try:
            done.set_result(work(*arguments, **named))
        except Exception as error:
            done.set_exception(error)
        return done


class Workers:
    """The threads that start after it was made, and idle pools, which the whole process may share.

    Stations keep theirs to themselves.
    """

    def __init__(self) -> None:
        frames = sys._current_frames().items()  # `threading` knows only those that it started
        self._others = {key for key, frame in frames if not _rests(frame)}

    def wait(self, serve: Callable[[], None]) -> bool:
        """`serve` answers what they ask meanwhile. True if there was anything to wait for.

        One that is not done in time is never waited for again.
        """
        deadline, waited = time.monotonic() + PATIENCE_S, False
        serve()
        while busy := self._busy():
            if time.monotonic() > deadline:
                self._others.update(busy)
            time.sleep(_LOOK_EVERY_S)
            serve()
            waited = True
        return waited

    def _busy(self) -> list[int]:
        frames = sys._current_frames().items()
        return [key for key, frame in frames if key not in self._others and not _rests(frame)]


def _rests(frame: FrameType) -> bool:
    if frame.f_code.co_name not in _LOOPS:
        return False
    names = frame.f_locals
    if names.get("work_item"):  # taken from the queue, and not yet begun
        return False
    jobs = names.get("work_queue") or getattr(names.get("self"), "_wanted", None)
    return jobs is None or bool(jobs.empty())
