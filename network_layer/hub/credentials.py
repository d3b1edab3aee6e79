"""A hub's TLS certificate and its tokens, made on first use and readable only by their owner."""

import datetime
import hmac
import json
import os
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from network_layer.hub.roles import ROLES
from network_layer.wire.tokens import expected_fingerprint, fingerprint, new_token, sibling_token

FORMAT_VERSION = 1


class CredentialsError(Exception):
    """The credentials file cannot be used. The message names it and the cause."""


@dataclass(frozen=True)
class Token:
    id: str  # no secret: it is what lists and the log show
    role: str
    name: str
    text: str = field(repr=False)
    issued_s: float | None = None  # UTC


@dataclass(frozen=True)
class Credentials:
    pem: str  # the private key, then the certificate
    tokens: dict[str, str]  # by role
    named: tuple[Token, ...] = ()

    def derived(self, purpose: str) -> bytes:
        """A secret that only those can work out who may read the private key."""
        return hmac.digest(self.pem.encode(), purpose.encode(), "sha256")

    def own_token(self, role: str) -> str:
        """For the parts on the hub's machine, which therefore outlast any withdrawal."""
        return sibling_token(self.tokens[role], self.derived(f"own token of {role}"))

    def write(self, path: Path, *, overwrite: bool = True) -> None:
        """The file appears whole. Raises OSError."""
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".credentials-") as scratch:
            draft = Path(scratch, path.name)
            draft.touch(0o600)
            with draft.open("w") as file:
                json.dump({"version": FORMAT_VERSION} | asdict(self), file, indent=2)
                file.flush()
                os.fsync(file.fileno())
            # A link fails if another process got there first.
            (os.replace if overwrite else os.link)(draft, path)

    @classmethod
    def new(cls) -> "Credentials":
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Greenway hub")])
        # Stations know it by its fingerprint, so it need never expire or match a host name.
        certificate = x509.CertificateBuilder(
            issuer_name=name,
            subject_name=name,
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=datetime.datetime(2000, 1, 1),
            not_valid_after=datetime.datetime(9999, 12, 31),
        ).sign(key, hashes.SHA256())
        pem = key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        ) + certificate.public_bytes(serialization.Encoding.PEM)
        der = certificate.public_bytes(serialization.Encoding.DER)
        return cls(pem.decode(), {role: new_token(der) for role in ROLES})

    @classmethod
    def read(cls, path: Path) -> "Credentials":
        try:
            stored = json.loads(path.read_bytes())
            if stored["version"] > FORMAT_VERSION:
                raise CredentialsError(f"{path} is from a newer Greenway: upgrade this one")
            pem, given = stored["pem"], stored["tokens"]
            # A role that is newer than the file gets a token that every process agrees on.
            older = cls(pem, given)
            tokens = {
                role: given.get(role) or sibling_token(given["operator"], older.derived(role))
                for role in ROLES
            }
            named = tuple(_named(each) for each in stored.get("named", ()))
            serialization.load_pem_private_key(pem.encode(), None)
            certificate = x509.load_pem_x509_certificate(pem.encode())
            own = fingerprint(certificate.public_bytes(serialization.Encoding.DER))
            texts = (*tokens.values(), *(token.text for token in named))
            if any(expected_fingerprint(text) != own for text in texts):
                raise ValueError("a token does not belong to the certificate")
        except OSError as error:
            raise CredentialsError(f"{path} cannot be read: {error.strerror}") from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise CredentialsError(
                f"{path} is damaged. Delete it to get new tokens, and hand those out again."
            ) from None
        return cls(pem, tokens, named)

    @classmethod
    def read_or_create(cls, path: Path) -> "Credentials":
        if not path.exists():
            try:
                cls.new().write(path, overwrite=False)
            except FileExistsError:
                pass
            except OSError as error:
                raise CredentialsError(f"{path} cannot be written: {error.strerror}") from None
        return cls.read(path)


def _named(stored: dict[str, Any]) -> Token:
    role, issued_s = ROLES[stored["role"]].name, float(stored["issued_s"])
    return Token(str(stored["id"]), role, str(stored["name"]), stored["text"], issued_s)
