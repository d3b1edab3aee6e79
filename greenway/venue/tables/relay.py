"""The `[relay]` table of a venue file."""

import datetime
import zoneinfo
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from greenway.errors import suggestion
from greenway.relay.addresses import full_address
from greenway.relay.roster import MAX_ADDRESSES
from greenway.venue import rules
from greenway.venue.document import Document
from greenway.venue.keys import Name


@cache
def _zones() -> dict[str, str]:
    """Listing them opens every zone's file."""
    return {zone.casefold(): zone for zone in zoneinfo.available_timezones()}


def zone_name(value: Any) -> str:
    typed = rules.text(value).replace(" ", "_")
    zones = _zones()
    if typed.casefold() in zones:
        return zones[typed.casefold()]
    in_city = [zone for key, zone in zones.items() if key.endswith(f"/{typed.casefold()}")]
    hint = suggestion(min(in_city, default=typed), zones.values())
    raise ValueError(f'must be a time zone such as "Europe/Oslo". {hint}'.strip())


def _addresses(value: Any) -> tuple[str, ...]:
    listed = rules.list_of(rules.text)([value] if isinstance(value, str) else value)
    if len(listed) > MAX_ADDRESSES:
        raise ValueError(f"must list at most {MAX_ADDRESSES}")
    return tuple(map(full_address, listed))


@dataclass(frozen=True)
class RelayEntry:
    invitation: Annotated[str | None, rules.text] = None
    city: Name = ""  # default: the invitation's
    time_zone: Annotated[str | None, zone_name] = None  # default: that of [hours]
    addresses: Annotated[tuple[str, ...], _addresses] = ()  # default: those that the relay gives

    def utc_offset_s(self) -> int:
        zone = zoneinfo.ZoneInfo(self.time_zone) if self.time_zone else None
        offset = datetime.datetime.now(datetime.UTC).astimezone(zone).utcoffset()
        return round(offset.total_seconds()) if offset else 0


def check_relay(document: Document, entry: RelayEntry) -> None:
    """The invitation itself is not read here, since only the hub's machine needs to have it."""
    if entry != RelayEntry() and not entry.invitation:
        problem = "is missing: it names the file that `greenway relay invite` wrote"
        raise document.error(("relay", "invitation"), problem)
