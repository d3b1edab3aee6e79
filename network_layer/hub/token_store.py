"""Whom a hub lets in. Any process may issue and withdraw tokens, and the hub notices."""

import hmac
import logging
import os
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from network_layer.hub.credentials import Credentials, CredentialsError, Token
from network_layer.hub.roles import ROLES
from network_layer.wire.tokens import sibling_token

MAX_TOKENS = 500
MAX_NAME = 60
OWN = "the venue's own"

log = logging.getLogger(__name__)


class TokenStore:
    """Safe from any thread. What cannot be done raises CredentialsError, whose message says why.

    There are three sorts. Each role has one that is shared by all to whom it was given. A named
    one is for one tablet or person. The venue's own parts have theirs, which are never shown.
    """

    def __init__(self, credentials: Credentials, path: Path | None = None) -> None:
        """Without a path, they last as long as this object."""
        self._credentials, self._path = credentials, path
        self._stamp: tuple[int, int] | None = None
        self._lock = threading.RLock()

    @property
    def credentials(self) -> Credentials:
        """As the file has them now. If it is damaged or gone, the last good ones stay in use."""
        with self._lock:
            if self._path and (stamp := _stamp_of(self._path)) != self._stamp:
                self._stamp = stamp
                try:
                    self._credentials = Credentials.read(self._path)
                except CredentialsError as error:
                    log.error("%s", error)
            return self._credentials

    def listed(self) -> list[Token]:
        """The roles' tokens, whose id is the role, and then the named ones."""
        return _listed(self.credentials)

    def find(self, text: str) -> Token | None:
        """The token that someone shows; None if it is wrong or was withdrawn."""
        now, shown = self.credentials, text.encode(errors="replace")
        own = (Token(OWN, role, OWN, now.own_token(role)) for role in now.tokens)
        known = (*_listed(now), *own)
        return next(
            (each for each in known if hmac.compare_digest(shown, each.text.encode())), None
        )

    def issue(self, role: str, name: str) -> Token:
        if role not in ROLES:
            raise CredentialsError(f'there is no role "{role}". Known: {", ".join(ROLES)}.')
        text = sibling_token(self.credentials.tokens[role])
        token = Token(os.urandom(4).hex(), role, _tidy(name), text, time.time())

        def added(now: Credentials) -> Credentials:
            if len(now.named) >= MAX_TOKENS:
                raise CredentialsError(f"a venue has at most {MAX_TOKENS} tokens: withdraw some")
            return replace(now, named=(*now.named, token))

        self._change(added)
        return token

    def name(self, token_id: str, name: str) -> None:
        def renamed(now: Credentials) -> Credentials:
            named = (replace(t, name=_tidy(name)) if t.id == token_id else t for t in now.named)
            return replace(now, named=tuple(named))

        self._change(renamed)

    def withdraw(self, token_id: str) -> Token:
        """Gives the token that has ended. A role's is replaced by a new one."""
        with self._lock:
            token = next((each for each in self.listed() if each.id == token_id), None)
            if token is None:
                raise CredentialsError(f'there is no token "{token_id}"')

            def without(now: Credentials) -> Credentials:
                if token_id in now.tokens:
                    return replace(now, tokens=now.tokens | {token_id: sibling_token(token.text)})
                return replace(now, named=tuple(t for t in now.named if t.id != token_id))

            self._change(without)
        return token

    def _change(self, changed: Callable[[Credentials], Credentials]) -> None:
        import fcntl  # Windows has none, and a tablet there imports this module.

        with self._lock:
            if self._path is None:
                self._credentials = changed(self._credentials)
                return
            try:
                with self._path.with_suffix(".lock").open("a") as lock:
                    fcntl.flock(lock, fcntl.LOCK_EX)
                    changed(Credentials.read(self._path)).write(self._path)
            except OSError as error:
                message = f"{self._path} cannot be written: {error.strerror}"
                raise CredentialsError(message) from None
            self._stamp = None


def _listed(credentials: Credentials) -> list[Token]:
    shared = (Token(role, role, f"every {role}", text) for role, text in credentials.tokens.items())
    return [*shared, *credentials.named]


def _tidy(name: str) -> str:
    return "".join(each if each.isprintable() else " " for each in name).strip()[:MAX_NAME]


def _stamp_of(path: Path) -> tuple[int, int]:
    try:
        facts = path.stat()
    except OSError:
        return 0, 0
    return facts.st_ino, facts.st_ctime_ns
