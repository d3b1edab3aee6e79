"""The `[dis]` table of a venue file."""

import ipaddress
import re
from dataclasses import dataclass
from typing import Annotated, Any

from greenway.venue import rules
from greenway.venue.document import Document
from greenway.venue.keys import LOOPBACK, Address, Flag, Port

DIS_PORT = 3000
MAX_PEERS = 16
_ALWAYS_BROADCAST = ("255.255.255.255", "127.255.255.255")
_WITH_PORT = re.compile(r"(?:\[(.+)]|([^:]+))(?::([0-9]{1,5}))?")


def _peer(value: Any) -> tuple[str, int]:
    return host_and_port(value, DIS_PORT, '"192.0.2.7" or "192.0.2.7:3000"')


def host_and_port(value: Any, usual_port: int | None, examples: str) -> tuple[str, int]:
    """Of one machine to send datagrams to."""
    typed = rules.text(value)
    parts = _WITH_PORT.fullmatch(typed)
    port = int(parts[3]) if parts and parts[3] else usual_port
    try:
        host = rules.ip_address(parts[1] or parts[2] if parts else typed)
    except ValueError:
        raise ValueError(f"must list addresses such as {examples}") from None
    if port is None:
        raise ValueError(f"must give each address its port, as in {examples}")
    if not 1 <= port <= 65535:
        raise ValueError("must have ports from 1 to 65535")
    if not _is_unicast(host):
        raise ValueError("must list single machines: there is no broadcast or multicast")
    return host, port


Identifier = Annotated[int, rules.whole(1, 65534)]


@dataclass(frozen=True)
class DisEntry:
    enabled: Flag = False
    latitude_deg: Annotated[float | None, rules.number(-90, 90)] = None
    longitude_deg: Annotated[float | None, rules.number(-180, 180)] = None
    height_m: Annotated[float, rules.number(-1000, 10_000)] = 0.0
    heading_deg: Annotated[float, rules.number(-360, 360)] = 0.0
    listen: Address = LOOPBACK
    port: Port = DIS_PORT
    peers: Annotated[tuple[tuple[str, int], ...], rules.list_of(_peer)] = ()
    allow: Annotated[tuple[str, ...], rules.list_of(rules.ip_network)] = ()
    exercise: Annotated[int, rules.whole(1, 255)] = 1
    site: Identifier = 1
    application: Identifier = 7420
    protocol_version: Annotated[int, rules.among(6, 7)] = 7
    heartbeat_s: Annotated[float, rules.number(0.5, 60)] = 5.0
    timeout_s: Annotated[float, rules.number(1, 300)] = 12.0
    threshold_m: Annotated[float, rules.number(0.01, 10)] = 0.25
    threshold_deg: Annotated[float, rules.number(0.1, 90)] = 3.0
    max_entities: Annotated[int, rules.whole(1, 200)] = 64
    on_ground: Flag = True


def check_dis(document: Document, entry: DisEntry) -> None:
    if not entry.enabled:
        return
    for key in ("latitude_deg", "longitude_deg"):
        if getattr(entry, key) is None:
            raise document.error(("dis", key), "is missing: say where on the Earth the park lies")
    listen = ipaddress.ip_address(entry.listen)
    if not _is_unicast(entry.listen, entry.allow):
        problem = "must be one address of this machine: the gateway hears no broadcast or multicast"
        raise document.error(("dis", "listen"), problem)
    if not (listen.is_loopback or entry.peers or entry.allow):
        problem = "opens DIS to the network, but neither dis.peers nor dis.allow lists a sender"
        raise document.error(("dis", "listen"), problem)
    if len(entry.peers) > MAX_PEERS:
        raise document.error(("dis", "peers"), f"has over {MAX_PEERS} addresses")
    for host, port in entry.peers:
        if problem := _fault_of_peer(host, port, entry):
            raise document.error(("dis", "peers"), f"lists {host}, {problem}")


def _fault_of_peer(host: str, port: int, entry: DisEntry) -> str:
    peer, listen = ipaddress.ip_address(host), ipaddress.ip_address(entry.listen)
    if not _is_unicast(host, entry.allow):
        return "a network's broadcast address: list each machine"
    if (host, port) == (entry.listen, entry.port):
        return f"port {port}, which is the gateway itself: give one of the two another port"
    if peer.version != listen.version or (listen.is_loopback and not peer.is_loopback):
        return f"out of reach of {listen}: set dis.listen to this machine's address on that network"
    if entry.peers.count((host, port)) > 1:
        return f"port {port}, twice"
    return ""


def _is_unicast(host: str, networks: tuple[str, ...] = ()) -> bool:
    address = ipaddress.ip_address(host)
    address = getattr(address, "ipv4_mapped", None) or address
    wide = (n for n in map(ipaddress.ip_network, networks) if n.version == 4 and n.prefixlen < 31)
    broadcast = {*_ALWAYS_BROADCAST, *(str(network.broadcast_address) for network in wide)}
    return not (address.is_multicast or address.is_unspecified or str(address) in broadcast)
