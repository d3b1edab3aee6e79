"""The hub's open invitations: one for each role of a tablet, good for one tablet."""

import hmac
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

from network_layer.hub.credentials import CredentialsError
from network_layer.hub.session import RefusalError, Session
from network_layer.hub.token_store import TokenStore
from network_layer.wire import messages as wire
from network_layer.wire.fields import WireError
from network_layer.wire.invitations import SECRET_BITS, pairing_key, proof
from network_layer.wire.stream import Port
from network_layer.wire.tokens import expected_fingerprint

TABLET_ROLES = ("operator", "visitor")
WRONG_TRIES = 5
UNNAMED = "a tablet that has not joined yet"

Whereabouts = Callable[[Port], tuple[str, int]]
"""The host and port at which the neighbours of the station on a port can reach the hub."""


@dataclass
class _Open:
    secret: int
    until: float
    inviter: str = field(repr=False)  # their token
    tries_left: int = WRONG_TRIES


class Pairing:
    def __init__(self, tokens: TokenStore, now: Callable[[], float]) -> None:
        self.whereabouts: Whereabouts = lambda _: ("127.0.0.1", 0)
        self._tokens, self._now = tokens, now
        self._open: dict[str, _Open] = {}

    def invite(self, session: Session, ask: wire.Invite) -> wire.Answer:
        if not session.role.operates or ask.role not in TABLET_ROLES:
            raise RefusalError(f"the {session.role.name} role may not invite the {ask.role} role")
        secret = secrets.randbits(SECRET_BITS)
        self._open[ask.role] = _Open(secret, self._now() + wire.INVITATION_S, session.token.text)
        host, port = self.whereabouts(session.port)
        return wire.Invited(ask.request, host, port, secret, self._fingerprint(ask.role))

    def pair(self, ask: wire.Pair) -> wire.Paired:
        self._open = {
            role: each
            for role, each in self._open.items()
            if each.tries_left and self._now() < each.until and self._tokens.find(each.inviter)
        }
        for role, each in self._open.items():
            key = pairing_key(each.secret, self._fingerprint(role), ask.nonce)
            if hmac.compare_digest(ask.proof, proof(key)):
                del self._open[role]
                try:
                    token = self._tokens.issue(role, UNNAMED).text
                except CredentialsError as error:
                    raise WireError(f"the hub cannot give a token: {error}") from None
                return wire.Paired(token, proof(key, token))
        for each in self._open.values():
            each.tries_left -= 1
        raise WireError(wire.NO_INVITATION)

    def _fingerprint(self, role: str) -> str:
        return expected_fingerprint(self._tokens.credentials.tokens[role]) or ""
