"""A token proves a station's role to the hub, and names the one hub that it may be shown to."""

import base64
import hashlib
import re
import secrets

_TOKEN = re.compile(r"([a-z2-7]{26})-[a-z2-7]{26}")


def _text(data: bytes) -> str:
    return base64.b32encode(data).decode().lower()[:26]


def fingerprint(certificate_der: bytes) -> str:
    return _text(hashlib.sha256(certificate_der).digest())


def new_token(certificate_der: bytes) -> str:
    return f"{fingerprint(certificate_der)}-{_text(secrets.token_bytes(17))}"


def sibling_token(token: str, secret: bytes = b"") -> str:
    """Another token for the same hub; a random one unless its secret is given."""
    return f"{token.partition('-')[0]}-{_text(secret or secrets.token_bytes(17))}"


def expected_fingerprint(token: str) -> str | None:
    """The hub that `token` belongs to; None if it does not have the shape of a token."""
    shape = _TOKEN.fullmatch(token)
    return shape[1] if shape else None
