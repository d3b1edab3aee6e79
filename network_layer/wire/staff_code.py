"""The six digits that open a tablet's settings. A visitor's tablet is given only their hash."""

import hmac

from network_layer.wire.invitations import pairing_key

DIGITS = 6


def sealed(code: str, salt: str) -> str:
    """Slow on purpose: trying every code takes hours, and a code lasts a day."""
    return f"{salt}:{pairing_key(int(code), 'staff code', salt.encode()).hex()[:32]}"


def opens(known: str, typed: str) -> bool:
    """`known` is the code, or what `sealed` made of it."""
    salt, is_sealed, _ = known.partition(":")
    if not (typed.isascii() and typed.isdigit() and len(typed) == DIGITS):
        return False
    return hmac.compare_digest(
        known.encode(), (sealed(typed, salt) if is_sealed else typed).encode()
    )
