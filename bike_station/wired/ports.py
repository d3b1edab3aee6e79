"""The machine's serial ports: which there are, where a bike may be, and opening one."""

import contextlib
import errno
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import serial
from serial.tools import list_ports

from bike_station.devices import Connection

try:
    from termios import error as TerminalError
except ImportError:  # on Windows
    TerminalError = OSError  # type: ignore[assignment, misc]

PORT_ERRORS = (OSError, ValueError, TerminalError)
IN_USE = "another program is using the port"
DENIED = "permission denied; add this user to the group dialout"
_READ_S = 0.01
_WRITE_S = 1.0
_NUMBERED = re.compile(r"(ttyUSB|ttyACM)[0-9]+")
_OTHER_ENDS = ("/dev/ptmx", "/dev/pts/ptmx")
_ADVICE: dict[int | None, str] = {
    errno.ENOENT: "there is no such port; is the cable plugged in?",
    errno.EACCES: DENIED,
    errno.EAGAIN: IN_USE,
    errno.EBUSY: IN_USE,
}


@dataclass(frozen=True)
class UsbPort:
    path: str
    vendor: int
    serial_number: str | None  # cheap adapters have none, or all the same one
    socket: str | None  # such as "1-2.3"


def usb_ports() -> list[UsbPort]:
    return [
        UsbPort(port.device, port.vid, port.serial_number, port.location)
        for port in sorted(list_ports.comports())
        if port.vid is not None
    ]


def places_to_look(connection: Connection, vendor: int | None) -> list[str]:
    """The likeliest first. `vendor` is that of the make's own USB device, if it has one."""
    if connection.adapter:
        return [p.path for p in usb_ports() if connection.adapter in (p.serial_number, p.socket)]
    if not connection.port:
        return [port.path for port in usb_ports() if vendor in (None, port.vendor)]
    named = Path(connection.port)
    if connection.id and (numbered := _NUMBERED.fullmatch(named.name)):
        # These numbers are given out in the order of plugging in.
        others = sorted(set(named.parent.glob(f"{numbered[1]}*")) - {named})
        return [connection.port, *map(str, others)]
    return [connection.port]


def plug_of(path: str) -> tuple[int, int] | None:
    """It changes when a device is plugged in again, even under the same name."""
    try:
        status = Path(path).stat()
    except OSError:
        return None
    return status.st_rdev, status.st_ctime_ns


def open_port(path: str, baud: int) -> serial.Serial:
    """Locked, so that no other station or scan sends it a byte or changes its rate."""
    return serial.Serial(path, baud, timeout=_READ_S, write_timeout=_WRITE_S, exclusive=True)


def open_elsewhere(paths: Iterable[str]) -> set[str]:
    """Not every program takes the lock. Only Linux tells, and only of this user's programs."""
    devices = {os.path.realpath(path): path for path in paths}
    return {
        devices[device]
        for files in (_open_files() if devices else ())
        for device in files.keys() & devices.keys()
        # Whoever holds a pseudo-terminal's other end is the simulated device, not its user.
        if not device.startswith("/dev/pts/") or files.keys().isdisjoint(_OTHER_ENDS)
        if any(_is_same_device(descriptor, device) for descriptor in files[device])
    }


def _open_files() -> Iterator[dict[str, list[Path]]]:
    """Each process's descriptors, by the names that it knows their files by."""
    for folder in Path("/proc").glob("[0-9]*"):
        files: dict[str, list[Path]] = {}
        with contextlib.suppress(OSError):
            for descriptor in (folder / "fd").iterdir():
                with contextlib.suppress(OSError):
                    files.setdefault(str(descriptor.readlink()), []).append(descriptor)
        yield files


def _is_same_device(descriptor: Path, device: str) -> bool:
    """A container has its own node for a real port, and its own pseudo-terminals of each number."""
    try:
        theirs, ours = descriptor.stat(), Path(device).stat()
    except OSError:
        return False
    if device.startswith("/dev/pts/") and theirs.st_dev != ours.st_dev:
        return False
    return theirs.st_rdev == ours.st_rdev


def explain(error: Exception) -> str:
    number = error.errno if isinstance(error, OSError) else None
    if number in _ADVICE:
        return _ADVICE[number]
    if "Could not configure port" in str(error):
        return "it is not a serial port"
    return f"the port failed ({os.strerror(number) if number else error})"
