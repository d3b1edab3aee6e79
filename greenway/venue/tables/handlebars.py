"""The keys of a `[[bikes]]` entry for what a rider's hands reach."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import quote_plus

from bike_station.bluetooth import bluetooth_address
from bike_station.inputs import ANY_CONTROLLER, HandlebarSettings
from greenway.venue import rules
from greenway.venue.document import Document

if TYPE_CHECKING:
    from greenway.venue.tables.bikes import BikeEntry

CALIBRATIONS = "calibrations"  # in the data folder
_A_PATH = 'a path such as "/dev/input/by-path/...", which `greenway bike scan` shows'


def _event_device(value: Any, otherwise: str = "") -> str:
    path = rules.text(value)
    if not path.startswith("/"):
        raise ValueError(f"must be {otherwise}{_A_PATH}")
    if path.startswith("/dev/input/") and "event" not in path:
        raise ValueError(f'is no event device, whose name has "event" in it: write {_A_PATH}')
    if path.startswith("/dev/input/event"):
        raise ValueError(f"may be another device after the next restart: write {_A_PATH}")
    return os.path.normpath(path)


def _controller(value: Any) -> str:
    if rules.text(value).lower() == ANY_CONTROLLER:
        return ANY_CONTROLLER
    return _event_device(value, f'"{ANY_CONTROLLER}", or ')


def _address(value: Any) -> str:
    return bluetooth_address(rules.text(value))


@dataclass(frozen=True, kw_only=True)
class HandlebarKeys:
    controller: Annotated[str | None, _controller] = None
    keypad: Annotated[str | None, _event_device] = None
    sterzo: Annotated[str | None, _address] = None


def check_handlebars(document: Document, bikes: Sequence["BikeEntry"]) -> None:
    controllers = sum(_controller_of(bike) is not None for bike in bikes)
    taken: set[str] = set()
    for number, bike in enumerate(bikes):
        if _controller_of(bike) == ANY_CONTROLLER and controllers > 1:
            problem = f"must be {_A_PATH}: with several controllers, each is known by its socket"
            raise document.error(("bikes", number, "controller"), problem)
        for key in ("controller", "keypad", "sterzo"):
            if device := getattr(bike, key):
                if device in taken:
                    problem = "names a device that the file has named already"
                    raise document.error(("bikes", number, key), problem)
                taken.add(device)


def handlebar_settings(bike: "BikeEntry", data: str) -> HandlebarSettings:
    # Escaped, not dropped, so that no two names share a file.
    stem = "".join(quote_plus(c) if c.isascii() else c for c in bike.name.casefold())
    file = Path(data) / CALIBRATIONS / f"{stem}.json"
    return HandlebarSettings(_controller_of(bike), bike.keypad, bike.sterzo, file)


def _controller_of(bike: "BikeEntry") -> str | None:
    return bike.controller or (ANY_CONTROLLER if bike.protocol == "controller" else None)
