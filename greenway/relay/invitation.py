"""The one file that a venue needs to join a relay. Whoever has it can speak as that venue."""

import ssl
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from greenway.errors import InputError
from greenway.files import read_record, write_record
from greenway.relay.addresses import full_address
from greenway.relay.roster import Addresses
from network_layer.relay.bus import KEEPER, VENUE_NAME
from network_layer.relay.nats import Access, trusting
from network_layer.world.limits import AtMost, Name, Word

_WHAT = "relay invitation"

PemLines = Annotated[tuple[Annotated[str, AtMost(80)], ...], AtMost(64)]


def pem_of(lines: PemLines) -> str:
    return "\n".join(lines) + "\n"


@dataclass(frozen=True)
class Invitation:
    name: Word
    city: Name
    addresses: Addresses
    password: Word = field(repr=False)
    authority: PemLines

    @property
    def access(self) -> Access:
        addresses = tuple(map(full_address, self.addresses))
        return Access(addresses, pem_of(self.authority), self.name, self.password)

    def write(self, path: Path) -> None:
        write_record(path, _WHAT, self)


def read_invitation(path: Path) -> Invitation:
    invitation = read_record(path, _WHAT, Invitation)
    if not VENUE_NAME.fullmatch(invitation.name) or invitation.name == KEEPER:
        raise InputError(f"{path} is damaged: name is not one that a relay gives")
    try:
        access = invitation.access
    except ValueError as error:
        raise InputError(f"{path} is damaged: each of addresses {error}") from None
    if not access.addresses:
        raise InputError(f"{path} is damaged: addresses is empty")
    try:
        trusting(access.authority_pem)
    except (ssl.SSLError, ValueError, TypeError):
        raise InputError(f"{path} is damaged: authority is no certificate") from None
    return invitation
