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
from network_layer.hub.session import Session, sender_of
from network_layer.hub.token_store import OWN, TokenStore
from network_layer.wire import messages as wire
from network_layer.wire.fields import WireError
from network_layer.wire.staff_code import DIGITS, sealed

WRONG_TOKEN = (
    "the token is wrong, or was withdrawn: `greenway token ROLE` on the hub's machine prints one"
)
# So that one tablet's token cannot fill the hub. A station that lost its link counts for a while.
STATIONS_PER_VISITORS_TOKEN = 4
# One token leaves room for the others, and all of them for the venue's own parts, which restart.
STATIONS_PER_TOKEN, STATIONS_OF_ALL_TOKENS = 128, 192
# One machine may well run four bikes with one token, and each needs all of its ration.
RATIONS_PER_SENDER = 4

_sealed = lru_cache(maxsize=4)(sealed)


def staff_code_of(credentials: Credentials, day: str) -> str:
    """`day` is a date, such as 2031-05-17."""
    number = int.from_bytes(credentials.derived(f"staff code of {day}"))
    return f"{number % 10**DIGITS:0{DIGITS}}"


class Admission:
    def __init__(self, tokens: TokenStore, utc: Callable[[], float]) -> None:
        self._tokens, self._utc, self._visitors = tokens, utc, Allowances(BURST_S, 1.0)
        self._others = Allowances(RATIONS_PER_SENDER * BURST_S, 1 / RATIONS_PER_SENDER)
        self._checked, self._day = tokens.credentials, self._today()

    def token_in(self, hello: wire.Hello, peer: str, others: Iterable[Session]) -> Token:
        """Raises WireError."""
        if (token := self._tokens.find(hello.token)) is None:
            raise WireError(WRONG_TOKEN)
        if token.id != OWN:
            _check_room(token, peer, [each for each in others if each.token.id != OWN])
        if token.name == UNNAMED:
            with suppress(CredentialsError):  # It works without a name.
                self._tokens.name(token.id, hello.name)
        return token

    def rations(self, session: Session) -> tuple[Ration, Ration]:
        """By TCP and by UDP. Joining again, or many times, gets a sender only so much."""
        rates = session.role.rates
        if session.token.id == OWN:
            return Ration(rates), Ration(rates)
        pools = self._visitors if session.role.visits else self._others
        by_tcp, by_udp = (pools.of((session.sender, way)) for way in ("TCP", "UDP"))
        return Ration(rates, by_tcp), Ration(rates, by_udp)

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


def _check_room(token: Token, peer: str, others: list[Session]) -> None:
    alike, sender = [each for each in others if each.token.id == token.id], sender_of(token, peer)
    of_the_sender = sum(each.sender == sender for each in alike)
    if ROLES[token.role].visits and of_the_sender >= STATIONS_PER_VISITORS_TOKEN:
        raise WireError("this token is in use on other tablets")
    if len(alike) >= STATIONS_PER_TOKEN:
        raise WireError(f"this token is in use on {STATIONS_PER_TOKEN} stations, which is the most")
    if len(others) >= STATIONS_OF_ALL_TOKENS:
        raise WireError(f"this hub is full: it serves {STATIONS_OF_ALL_TOKENS} besides its own")
