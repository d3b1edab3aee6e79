"""The OSC door's logic: packets in, each within its sender's allowance and at its time."""

import heapq
import itertools
import math
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from network_layer.client.station import Station
from network_layer.doors.osc import replies
from network_layer.doors.osc.addresses import Addresses, OscVenue
from network_layer.doors.osc.packets import Message, read_packet
from network_layer.doors.osc.tree import NotLoadedError, methods_at
from network_layer.doors.senders import Sender
from network_layer.doors.turns import Rate, Turns

MAX_AHEAD_S = 3600.0
MAX_WAITING = 1000  # of one machine
MAX_WAITING_IN_ALL = 8000
# Of one port, and as much at once. A machine's ports together get half as much again.
MESSAGES_PER_S, BYTES_PER_S = 1000, 128 * 1024
FLOOD_PER_S = 1500  # packets
_REVIEWS_EVERY_S = 0.25
_LEAST_BYTES = 128  # that a packet counts as
_LOADS_WITHIN_S = 10.0
_CALM, _CALM_START, _CALM_BYTES = "/show/calm", b"/show/calm\0", 32
_NO_VENUE = OscVenue()


class _TooFastError(Exception):
    pass


def _is_calm(packet: bytes) -> bool:
    return packet.startswith(_CALM_START) and len(packet) <= _CALM_BYTES


class OscDoor:
    """`now_s` is UTC, as bundles are dated. That can be set back, so all else is on `monotonic`."""

    def __init__(
        self,
        station: Station,
        reply: Callable[[bytes, Sender], None],
        monotonic: Callable[[], float] = time.monotonic,
        venue: OscVenue = _NO_VENUE,
    ) -> None:
        self._now, self._replies = monotonic, replies.Replies(reply, monotonic)
        self.addresses = Addresses(station, self._replies, venue, monotonic)
        self._bytes, self._messages = Rate(BYTES_PER_S), Rate(MESSAGES_PER_S)
        self._dated: list[tuple[float, int, Message, Sender]] = []
        self._shut_out: dict[Sender, int] = {}  # and the packets that each has sent meanwhile
        self._late_calm: dict[
            str, tuple[bytes, Sender]
        ] = {}  # the last of a machine past its limit
        self._reviewed_at_s, self._turns = monotonic(), Turns()
        self._order = itertools.count()
        self._postponed: dict[Future[Any], tuple[float, list[tuple[Message, Sender]]]] = {}
        self._waiting: Counter[str] = Counter()  # both kinds, by machine

    def received(self, packet: bytes, sender: Sender) -> None:
        """It waits for `work`. Counting it at once is what shows a flood to be one."""
        is_calm, size = _is_calm(packet), max(len(packet), _LEAST_BYTES)
        if sender in self._shut_out:
            self._shut_out[sender] += 1
        elif self._bytes.allows(sender, self._now(), size) and self._turns.add(packet, sender):
            if is_calm:
                self._late_calm.pop(sender[0], None)
            return
        else:
            self._shut_out[sender] = 0
            self._replies.complain(sender, f"a sender may send {BYTES_PER_S // 1024} kB a second")
        if is_calm:
            self._late_calm[sender[0]] = packet, sender

    def work(self, now_s: float, for_s: float = math.inf) -> bool:
        """Reads what has been received. True if some is left."""
        until_s = self._now() + for_s
        while self._turns and self._now() < until_s:
            self._read(*self._turns.next(), now_s)
        return bool(self._turns)

    def tick(self, now_s: float) -> None:
        self._readmit()
        while self._late_calm:
            host, (packet, sender) = self._late_calm.popitem()
            self._turns.drop(host, _is_calm)  # An earlier one must not undo it.
            self._read(packet, sender, now_s)
        self._catch_up(now_s)
        self.addresses.tick()
        self._replies.tick()

    def _read(self, packet: bytes, sender: Sender, now_s: float) -> None:
        try:
            messages = read_packet(packet)
            if any(message.due_s > now_s + MAX_AHEAD_S for message in messages):
                raise ValueError(f"a bundle may be dated {MAX_AHEAD_S:g} s ahead at most")
            self._make_room(sender, sum(message.due_s > now_s for message in messages))
        except ValueError as error:
            self._replies.complain(sender, str(error))
            return
        self._catch_up(now_s)
        for message in messages:
            if message.due_s > now_s:
                heapq.heappush(self._dated, (message.due_s, next(self._order), message, sender))
            else:
                self._carry_out(message, sender)
        self.addresses.controls.tick()

    def _readmit(self) -> None:
        """A port that floods is not even read until it slows, so that it costs next to nothing."""
        elapsed_s = self._now() - self._reviewed_at_s
        if elapsed_s >= _REVIEWS_EVERY_S:
            self._reviewed_at_s, most = self._now(), elapsed_s * FLOOD_PER_S
            self._shut_out = {each: 0 for each, count in self._shut_out.items() if count > most}

    def _make_room(self, sender: Sender, count: int) -> None:
        if not count:
            return
        if self._waiting[sender[0]] + count > MAX_WAITING:
            raise ValueError(f"{MAX_WAITING} messages of one machine may wait at most")
        if self._waiting.total() + count > MAX_WAITING_IN_ALL:
            raise ValueError(f"{MAX_WAITING_IN_ALL} messages may wait in all")
        self._waiting[sender[0]] += count

    def _catch_up(self, now_s: float) -> None:
        for loading, (since_s, waiting) in list(self._postponed.items()):
            if (is_done := loading.done()) or self._now() - since_s > _LOADS_WITHIN_S:
                del self._postponed[loading]
                for message, sender in waiting:
                    self._waiting -= Counter([sender[0]])
                    self._carry_out(message, sender, may_wait=is_done)
        while self._dated and self._dated[0][0] <= now_s:
            *_, message, sender = heapq.heappop(self._dated)
            self._waiting -= Counter([sender[0]])
            self._carry_out(message, sender)

    def _carry_out(self, message: Message, sender: Sender, *, may_wait: bool = True) -> None:
        def spend(messages: float) -> None:
            if message.address != _CALM and not self._messages.allows(sender, now_s, messages):
                raise _TooFastError

        if message.address in replies.ADDRESSES:
            return  # Our own reply, echoed. Answering it would go on for ever.
        now_s = self._now()
        problem: str | Exception | None = None
        try:
            spend(1)
            for method in methods_at(self.addresses.root, message.address, spend):
                try:
                    method.call(sender, message.values)
                except ValueError as error:  # The others that a pattern reaches still get theirs.
                    problem = problem or error
        except _TooFastError:
            self._shut_out[sender] = 0
            problem = f"a sender may send {MESSAGES_PER_S:,} messages a second"
        except NotLoadedError as error:
            problem = self._postpone(message, sender, error) if may_wait else str(error)
        except ValueError as error:
            problem = error
        if problem:
            self._replies.complain(sender, problem, message.address)

    def _postpone(self, message: Message, sender: Sender, wait: NotLoadedError) -> str | None:
        try:
            self._make_room(sender, 1)
        except ValueError:
            return str(wait)
        self._postponed.setdefault(wait.loading, (self._now(), []))[1].append((message, sender))
        return None
