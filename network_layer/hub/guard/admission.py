"""Whom the hub lets in and for how long, and which staff code each has been told."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache

from network_layer.guarding.allowance import Allowances
from network_layer.hub.credentials import Credentials, CredentialsError, Token
from network_layer.hub.guard.rations import BURST_S, Ration
from network_layer.hub.pairing import UNNAMED
from network_layer.hub.roles import ROLES, Role
from network_layer.hub.session import Session, host_of
from network_layer.hub.token_store import OWN, TokenStore
from network_layer.wire import messages as wire
from network_layer.wire.fields import WireError
from network_layer.wire.staff_code import DIGITS, sealed

WRONG_TOKEN = (
    "the token is wrong, or was withdrawn: `greenway token ROLE` on the hub's machine prints one"
)
# So that one tablet's token cannot fill the hub. A station that lost its link counts for a while.
STATIONS_PER_VISITORS_TOKEN = 4

_sealed = lru_cache(maxsize=4)(sealed)


def staff_code_of(credentials: Credentials, day: str) -> str:
    """`day` is a date, such as 2031-05-17."""
    number = int.from_bytes(credentials.derived(f"staff code of {day}"))
    return f"{number % 10**DIGITS:0{DIGITS}}"


class Admission:
    def __init__(self, tokens: TokenStore, utc: Callable[[], float]) -> None:
        self._tokens, self._utc, self._visitors = tokens, utc, Allowances(BURST_S, 1.0)
        self._checked, self._day = tokens.credentials, self._today()

    def token_in(self, hello: wire.Hello, peer: str, others: Iterable[Session]) -> Token:
        """Raises WireError."""
        if (token := self._tokens.find(hello.token)) is None:
            raise WireError(WRONG_TOKEN)
        if (tablet := _tablet(token, peer)) and sum(
            _tablet(each.token, each.peer) == tablet for each in others
        ) >= STATIONS_PER_VISITORS_TOKEN:
            raise WireError("this token is in use on other tablets")
        if token.name == UNNAMED:
            with suppress(CredentialsError):  # It works without a name.
                self._tokens.name(token.id, hello.name)
        return token

    def rations(self, session: Session) -> tuple[Ration, Ration]:
        """By TCP and by UDP. Joining again, or many times, gets a visitor no more."""
        rates = session.role.rates
        if tablet := _tablet(session.token, session.peer):
            by_tcp, by_udp = (self._visitors.of((tablet, way)) for way in ("TCP", "UDP"))
            return Ration(rates, by_tcp), Ration(rates, by_udp)
        return Ration(rates), Ration(rates)

    def withdrawn(self, sessions: Iterable[Session]) -> list[Session]:
        if (now := self._tokens.credentials) is self._checked:
            return []
        self._checked = now
        return [each for each in sessions if self._tokens.find(each.token.text) is None]

    def staff_code(self, role: Role) -> str | None:
        code = staff_code_of(self._checked, self._day)
        if role.visits:
            return _sealed(code, self._checked.derived(f"salt of {self._day}").hex()[:16])
        return code if role.operates and role.name != "director" else None

    def renew_staff_code(self, sessions: Iterable[Session]) -> None:
        """At the venue's midnight."""
        if (today := self._today()) != self._day:
            self._day = today
            for session in sessions:
                if code := self.staff_code(session.role):
                    session.tell(wire.Recoded(code))

    def _today(self) -> str:
        return time.strftime("%Y-%m-%d", time.localtime(self._utc()))


def _tablet(token: Token, peer: str) -> str | None:
    """What tells one visitor's tablet from another: its own token, or else its address."""
    if not ROLES[token.role].visits or token.id == OWN:
        return None
    return token.id if token.issued_s is not None else f"at {host_of(peer)}"
