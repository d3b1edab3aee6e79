"""Where a browser finds the console, and with which certificate it is met."""

import json
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from cryptography import x509
from OpenSSL import SSL, crypto
from twisted.internet import ssl

from character_data.saving import write_whole
from greenway.errors import InputError
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from network_layer.hub.whereabouts import inviting_address, own_addresses

FORMAT_VERSION = 1


def is_local(venue: Venue) -> bool:
    return ip_address(venue.console.listen).is_loopback


def host_of(venue: Venue) -> str:
    entry = venue.console
    reached = "127.0.0.1" if ip_address(entry.listen).is_unspecified else entry.listen
    return entry.host or inviting_address(entry.listen, reached, own_addresses())


def url_of(venue: Venue, port: int) -> str:
    entry, host = venue.console, host_of(venue)
    scheme = "http" if is_local(venue) and not entry.certificate else "https"
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}/"


def tls_context(venue: Venue) -> Any:
    """None where nothing leaves the machine."""
    if path := venue.console.certificate:
        return _read_certificate((venue.file.parent if venue.file else Path()) / path)
    return None if is_local(venue) else _context(DataFolder(venue).credentials().pem.encode())


def announce(venue: Venue, port: int | None) -> None:
    if port is None:
        _announcement(venue).unlink(missing_ok=True)
    else:
        stored = json.dumps({"version": FORMAT_VERSION, "port": port})
        write_whole(_announcement(venue), stored.encode(), durable=False)


def announced_port(venue: Venue) -> int | None:
    try:
        return int(json.loads(_announcement(venue).read_bytes())["port"])
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _announcement(venue: Venue) -> Path:
    return DataFolder(venue).path / "console.json"


def _read_certificate(path: Path) -> Any:
    try:
        return _context(path.read_bytes())
    except OSError as error:
        raise InputError(f"console.certificate, {path}, cannot be read: {error.strerror}") from None
    except (ValueError, crypto.Error, SSL.Error):
        raise InputError(
            f"console.certificate, {path}, must hold a certificate, any chain after it, and its "
            "key with no passphrase, all as PEM"
        ) from None


def _context(pem: bytes) -> Any:
    first, *chain = map(crypto.X509.from_cryptography, x509.load_pem_x509_certificates(pem))
    key = crypto.load_privatekey(crypto.FILETYPE_PEM, pem, b"")
    options = ssl.CertificateOptions(key, first, extraCertChain=chain)
    options.getContext()  # which checks that the two belong together
    return options
