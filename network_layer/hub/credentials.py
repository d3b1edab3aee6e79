"""A hub's TLS certificate and its tokens, made on first use and readable only by their owner."""

import datetime
import json
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from network_layer.hub.roles import ROLES
from network_layer.wire.tokens import expected_fingerprint, fingerprint, new_token

FORMAT_VERSION = 1


class CredentialsError(Exception):
    """The credentials file cannot be used. The message names it and the cause."""


@dataclass(frozen=True)
class Credentials:
    pem: str  # the private key, then the certificate
    tokens: dict[str, str]  # by role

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
            pem, tokens = stored["pem"], {role: stored["tokens"][role] for role in ROLES}
            serialization.load_pem_private_key(pem.encode(), None)
            certificate = x509.load_pem_x509_certificate(pem.encode())
            own = fingerprint(certificate.public_bytes(serialization.Encoding.DER))
            if any(expected_fingerprint(token) != own for token in tokens.values()):
                raise ValueError("a token does not belong to the certificate")
        except OSError as error:
            raise CredentialsError(f"{path} cannot be read: {error.strerror}") from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise CredentialsError(
                f"{path} is damaged. Delete it to get new tokens, and hand those out again."
            ) from None
        return cls(pem, tokens)

    @classmethod
    def read_or_create(cls, path: Path) -> "Credentials":
        if not path.exists():
            fresh = cls.new()
            stored = {"version": FORMAT_VERSION, "pem": fresh.pem, "tokens": fresh.tokens}
            try:
                # A link appears whole, and fails if another process got there first.
                with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                    json.dump(stored, draft, indent=2)
                    draft.flush()
                    os.fsync(draft.fileno())
                    os.link(draft.name, path)
            except FileExistsError:
                pass
            except OSError as error:
                raise CredentialsError(f"{path} cannot be written: {error.strerror}") from None
        return cls.read(path)
