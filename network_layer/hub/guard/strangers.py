"""Connections that have shown no token yet, which must not crowd out those that will."""

from collections import Counter
from typing import Generic, TypeVar

from network_layer.guarding.allowance import Allowances

MAX_STRANGERS = 256
CONNECTIONS_AT_ONCE, CONNECTIONS_PER_S = 300, 20  # from one address

T = TypeVar("T")


class Strangers(Generic[T]):
    def __init__(self) -> None:
        self._hosts: dict[T, str] = {}  # oldest first
        self._arrivals = Allowances(CONNECTIONS_AT_ONCE, 1 / CONNECTIONS_PER_S)

    def may_come(self, host: str, now: float) -> bool:
        return self._arrivals.spend(host, now)

    def came(self, connection: T, host: str) -> T | None:
        """Gives the one to hang up on, if room must be made: the oldest of whoever has most."""
        self._hosts[connection] = host
        if len(self._hosts) <= MAX_STRANGERS:
            return None
        ((greediest, _),) = Counter(self._hosts.values()).most_common(1)
        oldest = next(each for each, its_host in self._hosts.items() if its_host == greediest)
        del self._hosts[oldest]
        return oldest

    def forget(self, connection: T) -> None:
        self._hosts.pop(connection, None)
