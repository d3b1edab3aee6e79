"""The `[[bikes]]` of a venue file."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from avatars_hanim import vehicle_names
from bike_station import PROTOCOLS, BikeSettings, Connection
from bike_station.gear import HEAVIEST_W, LIGHTEST_W
from bike_station.protocols import fault_in
from bike_station.settings import MASS_RANGE_KG
from bike_station.wired.fec.ant import KEY_BYTES
from bike_station.wired.makes import BAUD_RATES
from greenway.errors import InputError, suggestion
from greenway.venue import rules
from greenway.venue.document import Document
from greenway.venue.keys import Name
from greenway.venue.tables.audio import HeadsetKeys
from greenway.venue.tables.handlebars import HandlebarKeys, check_handlebars, handlebar_settings

if TYPE_CHECKING:
    from greenway.venue.settings import Venue

_MAX_KEY_FILE_BYTES = 1024


def _identifier(value: Any) -> str:
    """A device number may be written without quotes."""
    return rules.text(str(value) if type(value) is int else value)


@dataclass(frozen=True)
class BikeEntry(HandlebarKeys, HeadsetKeys):
    name: Name = ""
    protocol: Annotated[str, rules.one_of(*PROTOCOLS)] = "keyboard"
    id: Annotated[str | None, _identifier] = None
    adapter: Annotated[str | None, _identifier] = None
    port: Annotated[str | None, rules.text] = None
    baud: Annotated[int | None, rules.among(*BAUD_RATES)] = None
    network_key_file: Annotated[str | None, rules.text] = None
    wheel_m: Annotated[float, rules.number(0.5, 3)] = Connection.wheel_m
    max_watts: Annotated[float, rules.number(LIGHTEST_W, HEAVIEST_W)] = BikeSettings.max_watts
    mass_kg: Annotated[float, rules.number(*MASS_RANGE_KG)] = BikeSettings.mass_kg
    figure: Annotated[str, rules.text] = ""  # none: another of the cast for each visitor
    vehicle: Annotated[str, lambda value: rules.text(value).lower()] = ""
    colour: Annotated[str, rules.colour] = ""
    camera: Annotated[str, rules.one_of("shoulder", "eyes")] = "shoulder"

    def __post_init__(self) -> None:
        usual = "unicycle" if self.protocol == "keyboard" else "bike"
        object.__setattr__(self, "vehicle", self.vehicle or usual)


def check_bikes(document: Document, venue: "Venue") -> None:
    taken: set[tuple[str, str]] = set()
    for number, bike in enumerate(venue.bikes):
        if fault := _fault(bike, venue, taken):
            raise document.error(("bikes", number, fault[0]), fault[1])
    check_handlebars(document, venue.bikes)


def bike_settings(venue: "Venue", entry: BikeEntry, name: str, headless: bool) -> BikeSettings:
    try:
        connection = _connection(entry, venue)
    except ValueError as error:
        raise InputError(f"{venue.file}: the network_key_file of {name} {error}") from None
    return BikeSettings(
        name=name,
        protocol="auto" if headless and entry.protocol == "keyboard" else entry.protocol,
        connection=connection,
        vehicle=entry.vehicle,
        lane=venue.bikes.index(entry),
        mass_kg=entry.mass_kg,
        max_watts=entry.max_watts,
        colour=entry.colour,
        through_eyes=entry.camera == "eyes",
        handlebars=handlebar_settings(entry, venue.data),
    )


def read_network_key(path: Path) -> bytes:
    """Its ValueError shows neither the content nor the name, which may be the key by mistake."""
    try:
        with Path(os.path.expanduser(path)).open("rb") as file:  # noqa: PTH111 - never raises
            content = file.read(_MAX_KEY_FILE_BYTES)
    except OSError as error:
        raise ValueError(f"must name a file that holds the key: {error.strerror}") from None
    # Leaving out NULs and what is not ASCII reads any encoding that an editor may have chosen.
    text = re.sub("#.*", "", content.decode("ascii", errors="ignore").replace("\0", ""))
    digits = re.sub(r"""0[xX]|[-\s:,;"'{}\[\]]""", "", text)
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * KEY_BYTES}}}", digits):
        raise ValueError(f"must name a file that holds only the key: {KEY_BYTES} bytes in hex")
    return bytes.fromhex(digits)


def _connection(bike: BikeEntry, venue: "Venue") -> Connection:
    key = None
    if file := bike.network_key_file:
        key = read_network_key(venue.located(file))
    return Connection(bike.port, bike.baud, bike.id, bike.adapter, key, bike.wheel_m)


def _fault(bike: BikeEntry, venue: "Venue", taken: set[tuple[str, str]]) -> tuple[str, str] | None:
    try:
        connection = _connection(bike, venue)
    except ValueError as error:
        return "network_key_file", str(error)
    if fault := fault_in(bike.protocol, connection):
        return fault[0].replace("network_key", "network_key_file"), fault[1]
    identity = bike.id and re.sub("[-: ]", "", bike.id.lower())
    for key, value in (("port", bike.port), ("adapter", bike.adapter), ("id", identity)):
        if value and (key, value) in taken:
            advice = ". Bikes with the same id go by adapter or port alone" if key == "id" else ""
            return key, f"is also another bike's {key}{advice}"
        taken.add((key, value or ""))
    if bike.vehicle not in vehicle_names():
        return "vehicle", f'is "{bike.vehicle}". {suggestion(bike.vehicle, vehicle_names())}'
    return None
