"""`greenway bike scan`: finds bikes, and prints their entries for the venue file."""

import argparse
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from bike_station import bluetooth
from bike_station.devices import Found
from bike_station.inputs import plugged_in
from bike_station.protocols import MAKES
from bike_station.wired.scan import scan_ports
from greenway.commands import arguments
from greenway.errors import InputError
from greenway.venue.tables.bikes import read_network_key

_ENTRY_KEYS = ("name", "protocol", "id", "adapter", "port", "baud", "network_key_file")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ports", nargs="*", metavar="PORT", help="default: every USB serial port, and Bluetooth"
    )
    parser.add_argument(
        "--network-key-file", type=Path, metavar="FILE", help="lets an ANT stick hear trainers"
    )
    parser.add_argument(
        "--bluetooth", action=argparse.BooleanOptionalAction, help="default: unless ports are named"
    )
    parser.add_argument(
        "--seconds", type=arguments.number(1, 120), default=6.0, help="to listen for radio bikes"
    )
    arguments.add_json(parser)
    parser.epilog = "It changes no bike's settings, and leaves alone any port that is in use."
    parser.set_defaults(run=_scan)


def _scan(options: argparse.Namespace) -> None:
    try:
        key = options.network_key_file and read_network_key(options.network_key_file)
    except ValueError as error:
        raise InputError(f"--network-key-file {error}") from None
    for port in options.ports:
        if "/" in port and not Path(port).is_char_device():
            raise InputError(f"{port} is not a serial port. Is the cable plugged in?")
    with ThreadPoolExecutor(1) as pool:
        wired = pool.submit(scan_ports, options.ports, options.seconds, key)
        by_radio = not options.ports if options.bluetooth is None else options.bluetooth
        heard, notes = _bluetooth(options.seconds) if by_radio else ([], [])
        probed = wired.result()
    notes += [f"{port.path}: {port.problem}" for port in probed if port.problem]
    if not options.ports:
        notes += [_belongs(name, key, path) for key, path, name in plugged_in()]
    if not probed:
        notes.append("There is no USB serial port. Name any other, such as /dev/ttyS0.")
    found = [*(bike for port in probed for bike in port.bikes), *heard]
    sticks = sum(port.is_stick for port in probed)
    if sum(bike.protocol == "fec" for bike in found) > sticks:
        notes.append(f"Each FE-C bike needs an ANT stick of its own; sticks found: {sticks}.")
    bikes = [_entry(number, bike, options) for number, bike in enumerate(found, start=1)]
    if options.json:
        arguments.show({"bikes": bikes, "notes": notes}, as_json=True)
        return
    blocks = [*map(_as_toml, bikes)] or ["# No bike was found."]
    print("\n\n".join(filter(None, [*blocks, "\n".join(map(_comment, notes))])))


def _bluetooth(seconds: float) -> tuple[list[Found], list[str]]:
    try:
        heard = bluetooth.scan(seconds)
    except bluetooth.BluetoothUnavailable as problem:
        return [], [str(problem)]
    return [each for each in heard if each.protocol in MAKES], [
        _belongs(each.description, each.protocol, each.connection.id)
        for each in heard
        if each.protocol not in MAKES
    ]


def _belongs(device: str, key: str, value: str | None) -> str:
    return f'{device or key}: if it is on a bike, add {key} = "{value}" to that entry'


def _entry(number: int, bike: Found, options: argparse.Namespace) -> dict[str, Any]:
    link = bike.connection
    key_file = str(options.network_key_file.absolute()) if bike.protocol == "fec" else None
    values = (
        f"Bike {number}",
        bike.protocol,
        link.id,
        link.adapter,
        link.port,
        link.baud,
        key_file,
    )
    entry = {key: value for key, value in zip(_ENTRY_KEYS, values, strict=True) if value}
    return entry | {"description": bike.description}


def _as_toml(bike: dict[str, Any]) -> str:
    keys = [
        f"{key} = {json.dumps(bike[key], ensure_ascii=False)}" for key in _ENTRY_KEYS if key in bike
    ]
    return "\n".join([_comment(bike["description"]), "[[bikes]]", *keys])


def _comment(text: str) -> str:
    return "# " + "".join(filter(str.isprintable, text))
