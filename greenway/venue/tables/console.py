"""The venue file's [console] table."""

from dataclasses import dataclass
from typing import Annotated

from greenway.venue import rules
from greenway.venue.keys import LOOPBACK, Address, Flag, Port


@dataclass(frozen=True)
class ConsoleEntry:
    enabled: Flag = True
    listen: Address = LOOPBACK
    port: Port = 7424
    host: Annotated[str | None, rules.text] = None  # the name that phones reach it by
    certificate: Annotated[str | None, rules.text] = None  # a PEM file, with its key
    monitors: Annotated[tuple[str, ...], rules.list_of(rules.ip_network)] = ()
