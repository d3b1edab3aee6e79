"""Short codes, each of which a browser trades once for a token of its own.

They wait in the data folder, so that `greenway console` can make one from another process.
"""

import hashlib
import json
import os
import re
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from character_data.saving import write_whole
from greenway.errors import InputError
from network_layer.wire.invitations import SYMBOLS

FORMAT_VERSION = 1
CODE_LASTS_S = 300.0
ROLES = ("operator", "technician")
_LENGTH = 8


class Codes:
    """Each role has one at most: a newer one replaces it."""

    def __init__(self, folder: Path, utc: Callable[[], float] = time.time) -> None:
        self._folder, self._utc = folder, utc

    def make(self, role: str, inviter: str = "") -> str:
        """`inviter` is the token of whoever shows it, with which it ends."""
        code = "".join(secrets.choice(SYMBOLS) for _ in range(_LENGTH))
        stored = {"version": FORMAT_VERSION, "digest": _digest(code), "made_s": self._utc()}
        stored["inviter"] = inviter and _digest(inviter)
        try:
            write_whole(self._path(role), json.dumps(stored).encode(), private=True, durable=False)
            with suppress(PermissionError):  # The console must read one that sudo has made.
                os.chown(self._path(role), self._folder.stat().st_uid, -1, follow_symlinks=False)
        except OSError as error:
            raise InputError(f"{self._path(role)} cannot be written: {error.strerror}") from None
        return f"{code[:4]}-{code[4:]}"

    def redeem(self, typed: str, tokens: Iterable[str] = ()) -> str | None:
        """The role that it was made for. `tokens` are those in force."""
        inviters = {"", *map(_digest, tokens)}
        for role in ROLES:
            with suppress(OSError, ValueError, KeyError, TypeError):
                stored = json.loads(self._path(role).read_bytes())
                is_fresh = 0 <= self._utc() - stored["made_s"] < CODE_LASTS_S
                is_fresh &= stored["inviter"] in inviters
                if is_fresh and secrets.compare_digest(stored["digest"], _digest(typed)):
                    self._path(role).unlink()  # Of two who try at once, one fails here.
                    return role
        return None

    def _path(self, role: str) -> Path:
        return self._folder / f"console-code.{role}.json"


def _digest(code: str) -> str:
    return hashlib.sha256(re.sub("[^A-Z0-9]", "", code.upper()).encode()).hexdigest()
