"""The venue file's [text] table."""

from dataclasses import dataclass
from typing import Annotated

from greenway.venue import rules
from greenway.venue.keys import LOOPBACK, Address, Flag, Port


@dataclass(frozen=True)
class TextEntry:
    enabled: Flag = False
    listen: Address = LOOPBACK
    port: Port = 7423
    allow: Annotated[tuple[str, ...], rules.list_of(rules.ip_network)] = ()
    max_users: Annotated[int, rules.whole(1, 32)] = 16
    idle_minutes: Annotated[float, rules.number(2, 1440)] = 30.0
