"""The relay's addresses, as people type them."""

import ipaddress
import re
from contextlib import suppress

from network_layer.wire.invitations import address_text

RELAY_PORT = 4222
ROUTE_PORT_OFFSET = 2000  # nodes reach each other this far above the port that venues dial
MAX_PORT = 65535

_HOST_AND_PORT = re.compile(r"(?:\[([0-9a-f:.]+)]|([a-z0-9_][a-z0-9_.-]{0,252}))(?::(\d{1,5}))?")


def split_address(text: str, default_port: int = RELAY_PORT) -> tuple[str, int]:
    typed = text.strip().lower()
    with suppress(ValueError):
        typed = f"[{ipaddress.IPv6Address(typed)}]"
    shape = _HOST_AND_PORT.fullmatch(typed)
    if not shape or not 0 < (port := int(shape[3] or default_port)) <= MAX_PORT:
        raise ValueError('must be HOST or HOST:PORT, like "relay.example.org:4222"')
    host = shape[1] or shape[2].rstrip(".")
    if is_everywhere(host):
        raise ValueError("must be an address at which the relay is reached from elsewhere")
    return "127.0.0.1" if host == "localhost" else host, port


def full_address(text: str, default_port: int = RELAY_PORT) -> str:
    return address_text(*split_address(text, default_port))


def is_everywhere(host: str) -> bool:
    return host in ("0.0.0.0", "::")
