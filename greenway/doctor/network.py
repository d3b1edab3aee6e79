"""Checks the venue's own ports, its relay and its projectors."""

import asyncio
import errno
import ipaddress
import socket
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from socket import SOCK_DGRAM, SOCK_STREAM

from greenway.doctor.findings import Finding
from greenway.errors import InputError
from greenway.hours.projectors import UNKNOWN, visit
from greenway.relay.joining import RelayMemory, venue_invitation
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from network_layer import OfflineError
from network_layer.relay.nats import Access, Trouble, trusting
from network_layer.relay.nats.connection import ConnectError, Connection

_NEW_INVITATION = "Ask whoever runs the relay for a new invitation."
_RELAY_FIXES = {
    Trouble.REFUSED: _NEW_INVITATION,
    Trouble.UNTRUSTED: f"Check its address. {_NEW_INVITATION}",
    Trouble.UNREACHABLE: "Check that the relay runs, and that the firewall lets its port out.",
}


def check_ports(venue: Venue, running: bool) -> Iterator[Finding]:
    if running:
        yield _hub_answers(venue)
        return
    doors = {
        "hub": (SOCK_STREAM, SOCK_DGRAM),
        "console": (SOCK_STREAM,),
        "osc": (SOCK_DGRAM,),
        "text": (SOCK_STREAM,),
        "dis": (SOCK_DGRAM,),
    }
    held: list[socket.socket] = []  # so that two doors on one port are found too
    try:
        for table, kinds in doors.items():
            entry = getattr(venue, table)
            if getattr(entry, "enabled", True):
                yield _bound(table, entry.listen, entry.port or 0, kinds, held)
    finally:
        for each in held:
            each.close()


def _bound(
    table: str, host: str, port: int, kinds: tuple[int, ...], held: list[socket.socket]
) -> Finding:
    family = socket.AF_INET6 if ipaddress.ip_address(host).version == 6 else socket.AF_INET
    where = f"{host}, {f'port {port}' if port else 'any port'}"
    try:
        for kind in kinds:
            held.append(door := socket.socket(family, kind))
            door.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, kind == SOCK_STREAM)
            door.bind((host, port))
            if kind == SOCK_STREAM:
                door.listen()
    except OSError as error:
        fix = {
            errno.EADDRINUSE: f"End what has it (`ss -lptun` tells), or change {table}.port.",
            errno.EACCES: f"Set {table}.port to 1024 or more.",
        }.get(error.errno or 0, f'Set {table}.listen to this machine\'s address, or "0.0.0.0".')
        return Finding("failed", f"[{table}] cannot listen on {where}: {error.strerror}.", fix)
    return Finding("ok", f"[{table}] can listen on {where}.")


def _hub_answers(venue: Venue) -> Finding:
    try:
        hub = DataFolder(venue).hub_address("operator")
        socket.create_connection((hub.host, hub.port), 3.0).close()
    except (OfflineError, OSError) as error:
        fix = f"Read {venue.data}/logs/greenway.log."
        return Finding("failed", f"The venue runs, but its hub does not answer: {error}.", fix)
    return Finding("ok", f"The venue runs, and its hub listens on port {hub.port}.")


def check_relay(venue: Venue) -> Iterator[Finding]:
    """It logs in and says nothing, so no venue hears of it."""
    try:
        invitation = venue_invitation(venue)
    except InputError as error:
        yield Finding("failed", str(error), _NEW_INVITATION)
        return
    if not invitation:
        yield Finding("skipped", "This venue has no [relay].")
        return
    access, remembered = invitation.access, RelayMemory(DataFolder(venue), invitation).addresses
    addresses = venue.relay.addresses or remembered or access.addresses

    async def try_all() -> list[Trouble | None]:
        return await asyncio.gather(*(_log_in(address, access) for address in addresses))

    troubles = asyncio.run(try_all())
    for address, trouble in zip(addresses, troubles, strict=True):
        if trouble:
            found, fix = f"The relay at {address} {trouble.value}.", _RELAY_FIXES[trouble]
            yield Finding("failed" if all(troubles) else "warning", found, fix)
        else:
            yield Finding("ok", f"The relay at {address} admits {invitation.name}.")


async def _log_in(address: str, access: Access) -> Trouble | None:
    connection = Connection(address, lambda subject, payload: None)
    try:
        await connection.open(access, trusting(access.authority_pem))
    except ConnectError as error:
        return error.trouble
    finally:
        await connection.cut()
    return None


def check_projectors(venue: Venue) -> Iterator[Finding]:
    if not venue.pjlink:
        yield Finding("skipped", "This venue has no [[pjlink]].")
        return
    with ThreadPoolExecutor(len(venue.pjlink)) as pool:
        for entry, health in zip(venue.pjlink, pool.map(visit, venue.pjlink), strict=True):
            name = f"{entry.name}, at {entry.address}"
            lamp = f", with {health.lamp_hours} h on its lamp" if health.lamp_hours else ""
            if "password" in health.problem:
                fix = "Set `password` to the PJLink password in the projector's menu."
                yield Finding("failed", f"{name}: {health.problem}.", fix)
            elif health.power == UNKNOWN:
                fix = "In its menu, switch PJLink on, and keep the network on in standby."
                yield Finding("failed", f"{name}: {health.problem or 'it is busy'}.", fix)
            elif health.problem:
                fix = "Have the projector serviced, as its manual says."
                yield Finding("warning", f"{name}, is {health.power}: {health.problem}.", fix)
            else:
                yield Finding("ok", f"{name}, is {health.power}{lamp}.")
