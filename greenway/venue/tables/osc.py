"""The `[osc]` table of a venue file."""

from dataclasses import dataclass
from typing import Annotated, Any

from greenway.venue import rules
from greenway.venue.document import Document
from greenway.venue.keys import LOOPBACK, Address, Flag, Port
from greenway.venue.tables.dis import host_and_port
from network_layer.wire.invitations import is_loopback

MAX_TARGETS = 8


def _target(value: Any) -> tuple[str, int]:
    return host_and_port(value, None, '"192.0.2.7:9000"')


@dataclass(frozen=True)
class OscEntry:
    enabled: Flag = True
    listen: Address = LOOPBACK
    port: Port = 7421
    allow: Annotated[tuple[str, ...], rules.list_of(rules.ip_network)] = ()
    query: Flag = True
    targets: Annotated[tuple[tuple[str, int], ...], rules.list_of(_target)] = ()
    rate_hz: Annotated[float, rules.number(1, 50)] = 10.0


def check_osc(document: Document, entry: OscEntry) -> None:
    if not entry.enabled:
        return
    if not (is_loopback(entry.listen) or entry.allow):
        problem = "opens OSC, which has no password, to the network: list its senders in osc.allow"
        raise document.error(("osc", "listen"), problem)
    if len(entry.targets) > MAX_TARGETS:
        raise document.error(("osc", "targets"), f"has over {MAX_TARGETS} addresses")
    for host, port in entry.targets:
        if port == entry.port and (host == entry.listen or is_loopback(host)):
            raise document.error(("osc", "targets"), f"lists port {port}, which is the park's own")
