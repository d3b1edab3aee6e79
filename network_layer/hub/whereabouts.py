"""Which of its machine's addresses a hub puts in an invitation."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr


def own_addresses() -> list[str]:
    return [str(each.ip) for card in ifaddr.get_adapters() for each in card.ips if each.is_IPv4]


def inviting_address(listens_on: str, reached_at: str, own: Iterable[str]) -> str:
    """`reached_at` is the address that the inviting station used."""
    reached = ip_address(reached_at)
    if isinstance(reached, IPv6Address):
        reached = reached.ipv4_mapped or reached
    if not ip_address(listens_on).is_unspecified or not reached.is_loopback:
        return str(reached)
    return min(own, key=_unlikeliness, default=str(reached))


def _unlikeliness(host: str) -> tuple[bool, ...]:
    address = IPv4Address(host)
    # Container bridges favour 172.16.0.0/12.
    return address.is_loopback, address.is_link_local, not address.is_private, host[:4] == "172."
