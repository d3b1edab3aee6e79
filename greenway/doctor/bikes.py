"""Checks the bikes' serial ports, what competes for them, and whether the bikes answer."""

import grp
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bike_station import Connection, bluetooth
from bike_station.wired.fec.ant import USB_VENDOR
from bike_station.wired.makes import FEC, SERIAL_MAKES
from bike_station.wired.ports import places_to_look
from bike_station.wired.scan import Probed, scan_ports
from greenway.doctor.findings import Finding
from greenway.venue.settings import Venue
from greenway.venue.tables.bikes import BikeEntry, bike_settings

LISTENS_S = 4.0
_SERIAL = {make.name for make in SERIAL_MAKES}
_RESCAN = "Switch it on, check its cable, and compare its entry with `greenway bike scan`."


def check_serial(venue: Venue, running: bool, system: Path = Path("/")) -> Iterator[Finding]:
    """`system` holds proc, run and usr."""
    links = {
        bike: bike_settings(venue, bike, bike.name, headless=False).connection
        for bike in venue.bikes
        if bike.protocol in _SERIAL
    }
    if not links:
        yield Finding("skipped", "No bike is on a serial port.")
        return
    usable: dict[BikeEntry, list[str]] = {}
    for bike, link in links.items():
        places = places_to_look(link, USB_VENDOR if bike.protocol == FEC.name else None)
        present = [path for path in places if Path(path).is_char_device()]
        if allowed := [path for path in present if os.access(path, os.R_OK | os.W_OK)]:
            usable[bike] = allowed
        elif present:
            yield _denied(bike, present[0])
        else:
            where = bike.port or (bike.adapter and f"adapter {bike.adapter}") or "USB serial port"
            fix = "Plug its cable in. `greenway bike scan` lists the ports."
            yield Finding("failed", f"{bike.name}: there is no {where}.", fix)
    paths = sorted({path for places in usable.values() for path in places})
    yield from _rivals(paths, system)
    if running:  # Opening a port resets some boards, and its station has it.
        for bike, places in usable.items():
            yield Finding(
                "ok", f"{bike.name}: {places[0]} is there. The venue runs, and may use it."
            )
    elif paths:
        key = next((link.network_key for link in links.values() if link.network_key), None)
        probed = scan_ports(paths, LISTENS_S, key)
        for bike, places in usable.items():
            devices = set(map(os.path.realpath, places))
            own = [port for port in probed if os.path.realpath(port.path) in devices]
            yield _answer(bike, links[bike], own, probed)


def check_controls(venue: Venue) -> Iterator[Finding]:
    by_radio = {make.name for make in bluetooth.MAKES}
    wanted = [
        (bike.name, address)
        for bike in venue.bikes
        for address in (bike.protocol in by_radio and bike.id, bike.sterzo)
        if address
    ]
    for bike in venue.bikes:
        for path in (bike.controller, bike.keypad):
            if not (path and path.startswith("/")):
                continue
            if not os.path.exists(path):  # noqa: PTH110 - never raises, unlike Path's
                fix = "Plug it into the same socket as before. `greenway bike scan` lists them."
                yield Finding("failed", f"{bike.name}: there is no {path}.", fix)
            elif os.access(path, os.R_OK):
                yield Finding("ok", f"{bike.name}: {path} can be read.")
            else:
                yield _denied(bike, path)
    if wanted:
        yield from _by_radio(wanted)


def _by_radio(wanted: list[tuple[str, str]]) -> Iterator[Finding]:
    try:
        heard = {(found.connection.id or "").upper() for found in bluetooth.scan(LISTENS_S)}
    except bluetooth.BluetoothUnavailable as problem:
        yield Finding("failed", "Bluetooth does not work.", str(problem))
        return
    for name, address in wanted:
        if bluetooth.bluetooth_address(address) in heard:
            yield Finding("ok", f"{name}: {address} is in range.")
        else:
            fix = "Pedal to wake it. One that is connected, to the venue or a phone, is silent."
            yield Finding("warning", f"{name}: {address} is not heard.", fix)


def _denied(bike: BikeEntry, path: str) -> Finding:
    fix = "Install the udev rules with install/service, and plug it in again."
    with suppress(KeyError, OSError):
        if (group := grp.getgrgid(Path(path).stat().st_gid).gr_name) != "root":
            fix = f"Run `sudo adduser $USER {group}`, and log in again."
    return Finding("failed", f"{bike.name}: this user may not open {path}.", fix)


def _answer(bike: BikeEntry, link: Connection, own: list[Probed], every: list[Probed]) -> Finding:
    # The scan lists a trainer once, whichever sticks hear it.
    ports = every if bike.protocol == FEC.name else own
    others = [found for port in ports for found in port.bikes]
    for found in others:
        said = found.description.lower()
        is_it = not link.id or link.id == found.connection.id or f" {link.id.lower()}," in said
        if found.protocol == bike.protocol and is_it:
            return Finding("ok", f"{bike.name}: {found.description}.")
    causes = [f"{port.path}: {port.problem}" for port in own if port.problem]
    causes += [f"there is {found.description}" for found in others]
    return Finding("failed", f"{bike.name} does not answer ({'; '.join(causes)}).", _RESCAN)


def _rivals(paths: list[str], system: Path) -> Iterator[Finding]:
    programs = set()
    for name in system.glob("proc/[0-9]*/comm"):
        with suppress(OSError):
            programs.add(name.read_text(errors="replace").strip())
    if "brltty" in programs or any(system.glob("usr/lib/udev/rules.d/*brltty*.rules")):
        fix = "Unless someone here reads braille: sudo apt remove brltty"
        yield Finding("warning", "brltty takes some USB serial adapters for braille displays.", fix)
    if "ModemManager" in programs:
        for path in (path for path in paths if not _is_spared(path, system)):
            fix = "Install the udev rules with install/service, or: sudo apt remove modemmanager"
            yield Finding("warning", f"ModemManager may take {path} for a modem.", fix)


def _is_spared(path: str, system: Path) -> bool:
    with suppress(OSError):
        device = Path(path).stat().st_rdev
        record = system / f"run/udev/data/c{os.major(device)}:{os.minor(device)}"
        return b"E:ID_MM_DEVICE_IGNORE=1" in record.read_bytes().splitlines()
    return False
