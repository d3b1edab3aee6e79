"""Finds Bluetooth devices and keeps a link to one, through bleak, on a thread of its own."""

import asyncio
import importlib
import logging
import os
import re
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from types import ModuleType
from typing import TYPE_CHECKING, Any

from bike_station.bluetooth.gatt import MEASUREMENTS, SERVICES
from bike_station.devices import Connection, Found, News

if TYPE_CHECKING:
    from bleak import BleakClient
    from bleak.backends.device import BLEDevice

VIRTUAL_AIR = "GREENWAY_VIRTUAL_BLUETOOTH"  # the loopback port of a `simulated.Air`
PARTING_S = 3.0
_SEARCH_S = 10.0
_CONNECT_S = 20.0
_RETRY_S = 1.0
_ADDRESS = r"[0-9A-F]{2}(:[0-9A-F]{2}){5}"
_MACOS_ADDRESS = r"[0-9A-F]{8}(-[0-9A-F]{4}){3}-[0-9A-F]{12}"

log = logging.getLogger(__name__)


class BluetoothUnavailable(Exception):
    """A package or the adapter is missing. The message says what to do."""


class _WrongDevice(Exception):
    pass


def require(package: str) -> ModuleType:
    try:
        return importlib.import_module(package)
    except ImportError:
        name = package.partition(".")[0]
        extra = "'greenway[bluetooth]', or for the service: sudo install/service --with bluetooth"
        wanted = name if name == "bumble" else extra
        raise BluetoothUnavailable(
            f"Bluetooth needs the package {name}, which is not installed: pip install {wanted}"
        ) from None


def bluetooth_address(typed: str) -> str:
    """As bleak writes it. Raises ValueError, with the end of a sentence about `typed`."""
    address = typed.strip().upper()
    if not re.fullmatch(_MACOS_ADDRESS, address):
        address = ":".join(re.findall("..?", re.sub("[-: ]", "", address)))
        if not re.fullmatch(_ADDRESS, address):
            raise ValueError(
                'must be a Bluetooth address such as "F1:2A:3B:4C:5D:6E"; '
                "`greenway bike scan` lists those in range"
            )
    return address


def scan(seconds: float) -> list[Found]:
    """Bikes and steering sensors that are awake and not connected, the nearest first."""
    bleak, options = require("bleak"), _options(None)
    try:
        search = bleak.BleakScanner.discover(seconds, return_adv=True, **options["scanner"])
        heard = asyncio.run(asyncio.wait_for(search, seconds + _SEARCH_S))
    except Exception as error:  # each system's Bluetooth has errors of its own
        raise BluetoothUnavailable(_no_adapter(error)) from error
    found = []
    for device, advertised in sorted(heard.values(), key=lambda pair: -pair[1].rssi):
        offered = [name for name, uuid in SERVICES.items() if uuid in advertised.service_uuids]
        if offered:
            name = "".join(filter(str.isprintable, advertised.local_name or ""))[:40] or "no name"
            about = f"{name}, over Bluetooth at {advertised.rssi} dBm"
            found.append(Found(offered[0], Connection(id=device.address), about))
    return found


class RadioLink:
    """Runs `converse` on each connection, and cancels it to close. It never gives up."""

    def __init__(
        self,
        protocol: str,
        address: str,
        converse: Callable[["BleakClient"], Awaitable[None]],
        air_port: int | None = None,
    ) -> None:
        self._bleak, self._options = require("bleak"), _options(air_port)
        self._protocol, self._address = protocol, bluetooth_address(address)
        self._converse = converse
        self.news = News(log, f"{self._address}: ")
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._keep_linked())
        self._thread = threading.Thread(target=self._run, name=protocol, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        with suppress(RuntimeError):  # it is closed already
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(PARTING_S + 2.0)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop), suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)

    async def _keep_linked(self) -> None:
        # A library may swallow the cancellation, or turn it into an error of its own.
        while not self._task.cancelling():
            try:
                await self._visit(await self._find())
            except asyncio.CancelledError:
                pass  # also what a request raises when its connection ends
            except (BluetoothUnavailable, _WrongDevice) as problem:
                self.news.bad(str(problem))
            except Exception as error:  # each system's Bluetooth has errors of its own
                self.news.bad(f"the link failed ({_cause(error)}); trying again")
            if not self._task.cancelling():
                await asyncio.sleep(_RETRY_S)

    async def _find(self) -> "BLEDevice":
        while True:
            try:
                async with asyncio.timeout(2 * _SEARCH_S):
                    device = await self._left_connected() or await self._advertising()
            except Exception as error:
                raise BluetoothUnavailable(_no_adapter(error)) from error
            if device:
                return device
            self.news.bad("it is not heard; is it on, in range, and not connected to a phone?")

    async def _left_connected(self) -> "BLEDevice | None":
        """The system keeps the link of a station that was killed, and so the bike is silent."""
        try:
            adapter = await self._bleak.BleakAdapter.get(**self._options["adapter"])
            devices = await adapter.get_connected_devices([SERVICES[self._protocol]])
        except Exception:  # the scan that follows says what is wrong, if anything is
            return None
        return next((d for d in devices if d.address.upper() == self._address), None)

    async def _advertising(self) -> "BLEDevice | None":
        device: BLEDevice | None = await self._bleak.BleakScanner.find_device_by_address(
            self._address, _SEARCH_S, **self._options["scanner"]
        )
        return device

    async def _visit(self, device: "BLEDevice") -> None:
        client = self._bleak.BleakClient(device, timeout=_CONNECT_S, **self._options["client"])
        async with client:
            has = client.services.get_characteristic
            offered = [name for name, uuid in MEASUREMENTS.items() if has(uuid)]
            if self._protocol not in offered:
                instead = " or ".join(f'"{name}"' for name in offered) or "nothing that a bike does"
                raise _WrongDevice(f'it does not speak "{self._protocol}", but {instead}')
            await self._converse(client)
            if not client.is_connected:
                self.news.bad("the link was lost; waiting for it to come back")


def _options(air_port: int | None) -> dict[str, dict[str, Any]]:
    """What bleak's scanner, client and adapter need to use virtual air and not the radio."""
    port = str(air_port or os.environ.get(VIRTUAL_AIR, ""))
    if not port:
        return {"scanner": {}, "client": {}, "adapter": {}}
    if not re.fullmatch("[0-9]{1,5}", port):
        raise BluetoothUnavailable(f"{VIRTUAL_AIR} must be a port number, or not be set")
    require("bumble")
    from bike_station.bluetooth.simulated import backend

    return {
        "scanner": {"backend": backend.Scanner, "air_port": int(port)},
        "client": {"backend": backend.Client, "air_port": int(port)},
        "adapter": {"backend": backend.Adapter},
    }


def _no_adapter(error: Exception) -> str:
    return (
        f"Bluetooth is not available ({_cause(error)}). "
        "Is there an adapter, is it switched on, and is the bluetooth service running?"
    )


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno)
    said = error.args[0] if len(error.args) == 2 and hasattr(error, "reason") else error
    return str(said).rstrip(".")[:200] or type(error).__name__
