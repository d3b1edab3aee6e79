"""A Twisted reactor on a thread of its own.

The process's main thread stays free for a frame loop, and its global reactor for whoever embeds
Greenway. Keep-alives therefore go out on time even when a frame is slow.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

try:
    from twisted.internet.pollreactor import PollReactor as _Reactor
except ImportError:  # Windows has no poll()
    from twisted.internet.selectreactor import SelectReactor as _Reactor

T = TypeVar("T")


class ReactorThread:
    def __init__(self, name: str) -> None:
        self.reactor: Any = _Reactor()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def call(self, function: Callable[[], T]) -> T:
        """Run `function` on the reactor's thread, and return its result or raise its error."""
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(function())
            except Exception as error:
                outcome.set_exception(error)

        self.reactor.callFromThread(run)
        return outcome.result()

    def stop(self) -> None:
        if self._thread.is_alive():
            self.reactor.callFromThread(self.reactor.stop)
            self._thread.join()

    def _run(self) -> None:
        self.reactor.run(installSignalHandlers=False)
        # Twisted expects one reactor a process, and leaves its wake-up pipe open.
        self.reactor.waker.connectionLost(None)
