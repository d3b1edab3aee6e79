"""HTTP for the console, and the limits that keep one client from slowing the others."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from http import HTTPStatus
from typing import Any

from twisted.internet import error
from twisted.protocols import policies, tls
from twisted.web import http

from greenway.console.exchange import Ask, Refusal, Reply, refused
from network_layer.guarding.allowance import Allowances
from network_layer.reactor import ListenError, ReactorThread

MAX_BODY_BYTES = 8192
MAX_CONNECTIONS, MAX_CONNECTIONS_OF_A_HOST = 128, 16
REQUESTS_AT_ONCE, REQUESTS_PER_S = 100, 25  # of each host
REQUEST_WITHIN_S = 15.0
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

log = logging.getLogger(__name__)


class WebServer:
    """`answer` runs on worker threads, so it may wait. `context` is Twisted's, for TLS."""

    def __init__(
        self, answer: Callable[[Ask], Reply], listen: str, port: int, context: Any = None
    ) -> None:
        self._thread = ReactorThread("console")
        reactor = self._thread.reactor
        self._site = _Site(answer, reactor)
        inner: Any = self._site
        if context:
            inner = tls.TLSMemoryBIOFactory(context, False, inner, clock=reactor)
        try:
            listening = self._thread.call(lambda: reactor.listenTCP(port, _Gate(inner), 50, listen))
        except error.CannotListenError as failure:
            self.close()
            raise ListenError("The console", failure) from None
        self.port: int = listening.getHost().port

    def close(self) -> None:
        self._thread.stop()
        self._site.workers.shutdown(wait=False, cancel_futures=True)


class _Gate(policies.WrappingFactory):
    def __init__(self, inner: Any) -> None:
        super().__init__(inner)
        self._hosts: dict[Any, str] = {}

    def buildProtocol(self, addr: Any) -> Any:
        counts = Counter(self._hosts.values())
        if counts.total() >= MAX_CONNECTIONS or counts[addr.host] >= MAX_CONNECTIONS_OF_A_HOST:
            return None
        connection = super().buildProtocol(addr)
        self._hosts[connection] = addr.host
        return connection

    def unregisterProtocol(self, p: Any) -> None:
        super().unregisterProtocol(p)
        del self._hosts[p]


class _Request(http.Request):
    channel: Any

    def gotLength(self, length: int | None) -> None:
        self._bytes_left = MAX_BODY_BYTES
        super().gotLength(0)  # which keeps it in memory
        if (length or 0) > MAX_BODY_BYTES:
            self._refuse_body()

    def handleContentChunk(self, data: bytes) -> None:
        if self._bytes_left >= len(data):
            self._bytes_left -= len(data)
            super().handleContentChunk(data)
        elif self._bytes_left >= 0:
            self._refuse_body()

    def _refuse_body(self) -> None:
        self._bytes_left = -1
        self.channel.write(b"HTTP/1.1 413 Content Too Large\r\nContent-Length: 0\r\n\r\n")
        self.channel.loseConnection()

    def process(self) -> None:
        if self._bytes_left < 0:
            return
        site, ask = self.channel.factory, self._ask()
        if not site.allowances.spend(ask.peer, time.monotonic()):
            self.setHeader("Connection", "close")
            self.channel.persistent = False
            too_many = Refusal("Too many requests: wait a moment.", HTTPStatus.TOO_MANY_REQUESTS)
            self._send(refused(too_many))
            return
        answered: Future[Reply] = site.workers.submit(site.answer, ask)
        answered.add_done_callback(lambda _: site.reactor.callFromThread(self._finish, answered))

    def _ask(self) -> Ask:
        def text(value: bytes | None) -> str:
            return (value or b"").decode(errors="replace")

        assert self.content
        return Ask(
            text(self.method),
            text(self.path),
            self.channel.getPeer().host.removeprefix("::ffff:"),
            text(self.getHeader(b"authorization")).removeprefix("Bearer ").strip(),
            {text(name): text(values[0]) for name, values in (self.args or {}).items()},
            self.content.read(),
        )

    def _finish(self, answered: Future[Reply]) -> None:
        if answered.cancelled() or self._disconnected:
            return
        if fault := answered.exception():
            log.error("the console failed at %r", self.path, exc_info=fault)
            failed = Refusal("The console failed; see its log.", HTTPStatus.INTERNAL_SERVER_ERROR)
        self._send(refused(failed) if fault else answered.result())

    def _send(self, reply: Reply) -> None:
        self.setResponseCode(reply.status)
        sized = {"Content-Type": reply.content_type, "Content-Length": str(len(reply.body))}
        for name, value in (_HEADERS | sized).items():
            self.setHeader(name, value)
        self.write(reply.body)
        self.finish()


class _Channel(http.HTTPChannel):
    requestFactory = _Request

    def resetTimeout(self) -> None:
        """A request has one deadline, which a trickle of bytes does not put off."""

    def timeoutConnection(self) -> None:
        self.forceAbortClient()


class _Site(http.HTTPFactory):
    def __init__(self, answer: Callable[[Ask], Reply], reactor: Any) -> None:
        super().__init__(timeout=REQUEST_WITHIN_S, reactor=reactor)
        self.answer, self.workers = answer, ThreadPoolExecutor(MAX_CONNECTIONS, "console")
        self.allowances = Allowances(REQUESTS_AT_ONCE, 1 / REQUESTS_PER_S)

    def buildProtocol(self, addr: Any) -> Any:
        channel: Any = _Channel()
        channel.factory, channel.timeOut = self, self.timeOut
        channel.callLater = self.reactor.callLater
        return channel

    def log(self, request: Any) -> None:
        """A phone asks every second, and the staff's actions have a log of their own."""
