"""A Twisted reactor on a thread of its own.

The process's main thread stays free for a frame loop, and its global reactor for whoever embeds
Greenway. Keep-alives therefore go out on time even when a frame is slow.
"""

import select
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from network_layer.faults import Guard

if hasattr(select, "epoll"):  # Unlike poll(), it costs no more for a hundred quiet sockets.
    from twisted.internet.epollreactor import EPollReactor as _Reactor
elif hasattr(select, "poll"):
    from twisted.internet.pollreactor import PollReactor as _Reactor  # type: ignore[assignment]
else:
    from twisted.internet.selectreactor import SelectReactor as _Reactor

T = TypeVar("T")


class ListenError(Exception):
    def __init__(self, who: str, failure: Any) -> None:
        """`failure` is Twisted's CannotListenError."""
        place, cause = f"{failure.interface}, port {failure.port}", failure.socketError.strerror
        super().__init__(f"{who} cannot listen on {place}: {cause}")


class ReactorThread:
    def __init__(self, name: str) -> None:
        self.reactor: Any = _Reactor()
        # Twisted's timers follow the wall clock, and would stall when that is set back.
        self.reactor.seconds = time.monotonic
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

    def every(self, interval_s: float, function: Callable[[], None]) -> None:
        """Call `function` on the reactor's thread from now on, even if a call fails."""
        guard = Guard(f"a tick of {self._thread.name}")

        def beat() -> None:
            self.reactor.callLater(interval_s, beat)
            guard.run(function)

        self.reactor.callFromThread(beat)

    def stop(self) -> None:
        if self._thread.is_alive():
            self.reactor.callFromThread(self.reactor.stop)
            self._thread.join()
            # Twisted expects one reactor a process, and leaves its wake-up pipe open. The thread
            # cannot close it, as it may end before the call above has written to it.
            self.reactor.waker.connectionLost(None)
            if hasattr(select, "epoll"):
                self.reactor._poller.close()

    def _run(self) -> None:
        self.reactor.run(installSignalHandlers=False)
