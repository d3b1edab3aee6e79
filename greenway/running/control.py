"""A part's end of the line to its supervisor, and the signals that stop it."""

import contextlib
import json
import os
import queue
import signal
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from greenway.running.logs import log_as
from greenway.running.tidying import Tidier

STATUS_EVERY_S = 0.5
_ORPHAN_GRACE_S = 10.0

Actions = Mapping[str, Callable[..., Any]]


class Control:
    """Without a supervisor, only the signals matter."""

    def __init__(self, name: str, supervised: bool) -> None:
        self.supervised = supervised
        self.stopping = False
        self.afresh_because = ""
        self.venue_text: str | None = None
        self._requests: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
        self._status_at = self._reported_at = 0.0
        self._tidier = Tidier()
        log_as(name)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._on_signal)
        # Windows has no such signal, and nohup ignores it.
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, self._on_signal)
        if supervised:
            # Whatever a library prints must not land among the reports.
            self._reports = os.fdopen(os.dup(1), "w")
            os.dup2(2, 1)
            # Unbuffered, because Python aborts at exit if a daemon thread holds a buffer's lock.
            self._orders = os.fdopen(0, "rb", buffering=0, closefd=False)
            self.venue_text = json.loads(self._orders.readline() or "null")
            threading.Thread(target=self._listen, daemon=True).start()

    def report(self, event: str, **values: Any) -> None:
        if self.supervised:
            self._reported_at = time.monotonic()
            with contextlib.suppress(BrokenPipeError):
                print(json.dumps({"event": event, **values}), file=self._reports, flush=True)

    @property
    def status_is_due(self) -> bool:
        return time.monotonic() - self._status_at >= STATUS_EVERY_S

    def status(self, *, final: bool = False, **values: Any) -> None:
        """Call it as often as you like. The first one tells the supervisor that this part runs."""
        if final or self.status_is_due:
            self._status_at = time.monotonic()
            self.report("status", **values)
            self._tidier.step()

    def beat(self) -> None:
        """Says that the main loop turns. The supervisor ends a part that falls silent."""
        if time.monotonic() - self._reported_at >= STATUS_EVERY_S:
            self.report("beat")

    def start_afresh(self, reason: str) -> None:
        """Stop, and then run again as a new process."""
        self.afresh_because, self.stopping = reason, True

    def serve(self, actions: Actions) -> None:
        """Carry out what the supervisor has asked for, on the caller's thread."""
        while not self._requests.empty():
            request = self._requests.get()
            try:
                value = actions[request["action"]](*request["arguments"])
            except Exception as error:
                self.report("reply", number=request["number"], error=repr(error))
            else:
                self.report("reply", number=request["number"], value=value)

    def beats(self, per_second: float) -> Iterator[None]:
        """A steady loop until it is time to stop. Time that is lost is not made up."""
        due = time.monotonic()
        while not self.stopping:
            yield
            self.beat()
            due = max(due + 1 / per_second, time.monotonic())
            time.sleep(max(due - time.monotonic(), 0.0))

    def _on_signal(self, *_: object) -> None:
        self.stopping = True

    def _listen(self) -> None:
        for line in self._orders:
            self._requests.put(json.loads(line))
        # The line closes when the supervisor wants this part to stop, and when it dies.
        self.stopping = True
        time.sleep(_ORPHAN_GRACE_S)
        os._exit(1)
