"""An invitation as people carry it to a tablet, and the proofs that trade it for a token.

A short code is one number in base 23, the hub's address and the secret, and then a check symbol.
"""

import hmac
import ipaddress
import re
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

NETWORK_PORT = 7420
SECRET_BITS = 33
NONCE_BYTES = 16
# No two look alike. Their number is prime, so the check catches any one slip and any one swap.
SYMBOLS = "234679ACDEFHJKMNPRTUWXY"
CODE_LENGTHS = (12, 16, 20)
SCHEME = "greenway"

_HOME_NETWORK = int(ipaddress.IPv4Address("192.168.0.0"))
_HOST_AND_PORT = re.compile(r"(?:\[([0-9a-fA-F:.]+)]|([^\s:/\[\]]+))(?::([0-9]{1,5}))?")


class InvitationError(ValueError):
    """Text that is no code, link or address."""


@dataclass(frozen=True)
class Invitation:
    host: str
    port: int
    secret: int = field(repr=False)
    fingerprint: str = ""  # of the hub's certificate; a short code has no room for it

    @property
    def address(self) -> str:
        return address_text(self.host, self.port)

    @property
    def link(self) -> str:
        return f"{SCHEME}://{self.address}/join?secret={self.secret}&hub={self.fingerprint}"

    @property
    def loopback(self) -> bool:
        return is_loopback(self.host)

    @property
    def code(self) -> str:
        """With no IPv4 address, it works only together with the hub's address."""
        try:
            place = int(ipaddress.IPv4Address(self.host))
        except ValueError:
            place = int(ipaddress.IPv4Address("127.0.0.1"))
        short, medium, length = CODE_LENGTHS
        if self.port != NETWORK_PORT:
            place = place << 16 | self.port
        elif 0 <= place - _HOME_NETWORK < 1 << 16:
            place, length = place - _HOME_NETWORK, short
        else:
            length = medium
        number, base = place << SECRET_BITS | self.secret, len(SYMBOLS)
        digits = [number // base**power % base for power in range(length - 1)]
        return grouped("".join(SYMBOLS[digit] for digit in (*digits, _check(digits))))


def is_loopback(host: str) -> bool:
    """False for a name, even one that begins like an address."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def address_text(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def read_address(text: str) -> tuple[str, int]:
    shape = _HOST_AND_PORT.fullmatch(text.strip())
    if not shape or not 0 < (port := int(shape[3] or NETWORK_PORT)) < 65536:
        raise InvitationError(f'the hub\'s address "{text}" must be HOST or HOST:PORT')
    return shape[1] or shape[2], port


def grouped(symbols: str) -> str:
    return "-".join(symbols[start : start + 4] for start in range(0, len(symbols), 4))


def read_invitation(text: str) -> Invitation:
    """From a link, or from a code in any letter case, with or without its hyphens."""
    if text.strip().lower().startswith(f"{SCHEME}:"):
        return _read_link(text.strip())
    symbols = re.sub(r"[\s-]", "", text).upper()
    if len(symbols) not in CODE_LENGTHS or not set(symbols) <= set(SYMBOLS):
        raise InvitationError(f"a code has 12, 16 or 20 of the characters {SYMBOLS}")
    *digits, check = map(SYMBOLS.index, symbols)
    number = sum(digit * len(SYMBOLS) ** power for power, digit in enumerate(digits))
    place, secret = divmod(number, 1 << SECRET_BITS)
    size = CODE_LENGTHS.index(len(symbols))
    if check != _check(digits) or place >> (16, 32, 48)[size]:
        raise InvitationError("the code has a typing mistake")
    forms = ((_HOME_NETWORK + place, NETWORK_PORT), (place, NETWORK_PORT), divmod(place, 1 << 16))
    host, port = forms[size]
    return Invitation(str(ipaddress.IPv4Address(host)), port, secret)


def pairing_key(secret: int, fingerprint: str, nonce: bytes) -> bytes:
    """It differs for another certificate, so a machine in the middle cannot pass a proof on.

    It is slow and new each time, so that one cannot try every secret while the invitation lasts.
    """
    slow = Scrypt(salt=fingerprint.encode() + nonce, length=32, n=2**14, r=8, p=1)
    return slow.derive(secret.to_bytes(8))


def proof(key: bytes, token: str = "") -> bytes:
    """The tablet's is of nothing, and the hub's is of the token that it gives."""
    return hmac.digest(key, f"greenway pairing:{token}".encode(), "sha256")


def _check(digits: list[int]) -> int:
    """With it, the sum of each symbol times its position is a multiple of 23."""
    base = len(SYMBOLS)
    total = sum(position * digit for position, digit in enumerate(digits, 1))
    return -total * pow(len(digits) + 1, -1, base) % base


def _read_link(link: str) -> Invitation:
    try:
        parts = urlsplit(link)
        query = parse_qs(parts.query)
        (secret,), (fingerprint,) = query["secret"], query["hub"]
        if not 0 <= int(secret) < 1 << SECRET_BITS or not re.fullmatch("[a-z2-7]{26}", fingerprint):
            raise ValueError
        return Invitation(*read_address(parts.netloc), int(secret), fingerprint)
    except (KeyError, ValueError):
        raise InvitationError("the link is cut short or damaged") from None
