"""OSCQuery's HTTP server. It only reads, and lives on the OSC door's thread."""

import json
from collections import Counter
from collections.abc import Callable
from http import HTTPStatus
from typing import Any
from urllib.parse import unquote

from twisted.web import http

from network_layer.doors.osc.query import Answer
from network_layer.doors.senders import Senders
from network_layer.guarding.allowance import Allowances

MAX_CONNECTIONS = 16  # of one machine
MAX_CONNECTIONS_IN_ALL = 64
CONNECTION_S = 30.0
BYTES_PER_S, BYTES_AT_ONCE = 512 * 1024, 8 * 1024 * 1024  # of answers, for each machine
_LEAST_BYTES = 4096  # that an answer counts as
_LOADS_WITHIN_S, _LOOKS_EVERY_S = 10.0, 0.05

Ask = Callable[[str, str], Answer]
"""Given a path and an attribute."""


class _Request(http.Request):
    channel: Any

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # type: ignore[no-untyped-call]
        if length != 0:  # Twisted would keep a body of any size.
            self.channel.transport.abortConnection()

    def process(self) -> None:
        self.channel.site.serve(self)


class _Channel(http.HTTPChannel):
    requestFactory = _Request
    site: "QuerySite"
    host: str

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        self.site.connections[self.host] += 1
        transport: Any = self.transport
        self._deadline = self.site.reactor.callLater(CONNECTION_S, transport.abortConnection)

    def connectionLost(self, reason: Any = None) -> None:
        super().connectionLost(reason)  # type: ignore[no-untyped-call]
        self.site.connections -= Counter([self.host])
        if self._deadline.active():
            self._deadline.cancel()


class QuerySite(http.HTTPFactory):
    reactor: Any
    noisy = False

    def __init__(self, ask: Ask, senders: Senders, reactor: Any) -> None:
        super().__init__(reactor=reactor)
        self.connections: Counter[str] = Counter()
        self._ask, self._senders = ask, senders
        self._allowances = Allowances(BYTES_AT_ONCE, 1 / BYTES_PER_S)

    def buildProtocol(self, addr: Any) -> Any:
        is_full = self.connections.total() >= MAX_CONNECTIONS_IN_ALL
        if is_full or self.connections[addr.host] >= MAX_CONNECTIONS:
            return None
        if addr.host not in self._senders:
            return None
        channel = _Channel()  # type: ignore[no-untyped-call]
        channel.site, channel.host = self, addr.host
        return channel

    def serve(self, request: Any) -> None:
        allowance = self._allowances.of(request.channel.host)
        path, _, attribute = request.uri.decode("latin-1").partition("#")[0].partition("?")
        deadline_s = self.reactor.seconds() + _LOADS_WITHIN_S

        def attempt(answer: Answer | None = None) -> None:
            if request.channel is None:
                return
            now_s = self.reactor.seconds()
            if allowance.wait_s(now_s):
                request.setHeader("Retry-After", str(int(allowance.wait_s(now_s)) + 1))
                _respond(request, Answer(HTTPStatus.TOO_MANY_REQUESTS))
                return
            if answer is None or all(each.done() for each in answer.awaited):
                answer = self._ask(unquote(path), attribute.rstrip("=").upper())
            if answer.awaited and now_s < deadline_s:
                self.reactor.callLater(_LOOKS_EVERY_S, attempt, answer)
            else:
                allowance.charge(now_s, max(_respond(request, answer), _LEAST_BYTES))

        if request.method in (b"GET", b"HEAD"):
            attempt()
        else:
            request.setHeader("Allow", "GET, HEAD")
            _respond(request, Answer(HTTPStatus.METHOD_NOT_ALLOWED))


def _respond(request: Any, answer: Answer) -> int:
    body = b"" if answer.body is None else json.dumps(answer.body, separators=(",", ":")).encode()
    request.setResponseCode(answer.status)
    if answer.status != HTTPStatus.NO_CONTENT:
        request.setHeader("Content-Type", "application/json")
        request.setHeader("Content-Length", str(len(body)))
    request.write(body)
    request.finish()
    return len(body)
