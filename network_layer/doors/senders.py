"""Who may use a door that has no password."""

import ipaddress
from collections.abc import Iterable
from functools import lru_cache

Sender = tuple[str, int]  # an address and a port


class Senders:
    """This machine, and the addresses and networks that are listed."""

    def __init__(self, allowed: Iterable[str]) -> None:
        self._networks = [ipaddress.ip_network(network) for network in allowed]
        self._is_allowed = lru_cache(maxsize=1024)(self._judge)  # It is asked for every datagram.

    def __contains__(self, host: str) -> bool:
        return self._is_allowed(host)

    def _judge(self, host: str) -> bool:
        sender = ipaddress.ip_address(host)
        sender = getattr(sender, "ipv4_mapped", None) or sender
        return sender.is_loopback or any(sender in network for network in self._networks)
