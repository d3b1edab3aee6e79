"""How a door shares itself among senders of datagrams: each has a rate, and they take turns."""

from collections import deque
from collections.abc import Callable

from network_layer.doors.senders import Sender
from network_layer.guarding.allowance import MOST_SENDERS, Allowances

_MOST_OF_A_SENDER = 1024
_MACHINES_SHARE = 1.5  # of one port's rate, for all its ports together


class Rate:
    """By port, so that a program that floods leaves room for others on its machine."""

    def __init__(self, per_s: float) -> None:
        self._ports = Allowances(per_s, 1 / per_s)
        self._machines = Allowances(per_s * _MACHINES_SHARE, 1 / per_s / _MACHINES_SHARE)

    def allows(self, sender: Sender, now_s: float, amount: float) -> bool:
        return self._ports.spend(sender, now_s, amount) and self._machines.spend(
            sender[0], now_s, amount
        )


class Turns:
    """Packets that wait to be read, so that nobody waits behind another's burst."""

    def __init__(self) -> None:
        self._waiting: dict[Sender, deque[bytes]] = {}  # whose turn is next, first

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, packet: bytes, sender: Sender) -> bool:
        """False if there is no room for it."""
        own = self._waiting.get(sender)
        if len(own) >= _MOST_OF_A_SENDER if own else len(self._waiting) >= MOST_SENDERS:
            return False
        self._waiting.setdefault(sender, deque()).append(packet)
        return True

    def next(self) -> tuple[bytes, Sender]:
        own = self._waiting.pop(sender := next(iter(self._waiting)))
        packet = own.popleft()
        if own:
            self._waiting[sender] = own
        return packet, sender

    def drop(self, host: str, is_stale: Callable[[bytes], bool]) -> None:
        for sender in [each for each in self._waiting if each[0] == host]:
            if left := deque(each for each in self._waiting[sender] if not is_stale(each)):
                self._waiting[sender] = left
            else:
                del self._waiting[sender]
