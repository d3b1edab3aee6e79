"""PJLink class 1, the projector makers' common protocol: a line for a line, over TCP."""

import hashlib
import re
import socket
import time
from typing import Self

from greenway.relay.addresses import split_address

ANSWERS_WITHIN_S = 4.0  # The standard allows a projector 2.
POWER = {"0": "off", "1": "on", "2": "cooling", "3": "warming"}
_MAX_LINE_BYTES = 136
_PARTS = ("fan", "lamp", "temperature", "cover", "filter", "other")
_ERRORS = {
    "ERR1": "it does not know the command {}",
    "ERR2": "it does not take {}",
    "ERR4": "it reports a failure",
}


class PjlinkError(Exception):
    pass


class PasswordError(PjlinkError):
    pass


class BusyError(PjlinkError):
    """It takes no such command just now, as while it warms up or cools down."""


def proof(greeting: str, password: str) -> str:
    """What goes before a connection's first command."""
    if greeting.upper() == "PJLINK 0":
        return ""
    if not (shape := re.fullmatch(r"PJLINK 1 (\w{8})", greeting, re.IGNORECASE | re.ASCII)):
        raise PjlinkError("what answers there does not speak PJLink")
    if not password:
        raise PasswordError("it asks for a password")
    return hashlib.md5(f"{shape[1]}{password}".encode(), usedforsecurity=False).hexdigest()


def answer_in(line: str, command: str, parameter: str) -> str:
    if line.upper() == "PJLINK ERRA":
        raise PasswordError("it refuses the password")
    head, _, answer = line.upper().partition("=")
    if head != f"%1{command}":
        raise PjlinkError(f"its answer to {command} is not PJLink")
    if answer == "ERR3":
        raise BusyError("it is busy")
    if answer in _ERRORS:
        raise PjlinkError(_ERRORS[answer].format(f"{command} {parameter}"))
    return answer


def faults_in(answer: str) -> str:
    """Of ERST."""
    levels = {"1": "warning", "2": "error"}
    found = zip(_PARTS, answer, strict=False)
    return ", ".join(f"{part} {levels[level]}" for part, level in found if level in levels)


def lamp_hours_in(answer: str) -> int | None:
    """Of LAMP: the most worn of them."""
    hours = answer.split()[::2]
    return max((int(each) for each in hours if re.fullmatch("[0-9]{1,5}", each)), default=None)


class Session:
    """Keep it short: many projectors serve one connection at a time."""

    def __init__(self, address: str, password: str) -> None:
        self._password, self._greeted, self._unread = password, False, b""
        try:
            self._socket = socket.create_connection(split_address(address), ANSWERS_WITHIN_S)
        except (OSError, UnicodeError) as error:
            raise _unreachable(error) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()

    def ask(self, command: str, parameter: str = "?") -> str:
        try:
            prefix = "" if self._greeted else proof(self._line(), self._password)
            self._greeted = True
            self._socket.sendall(f"{prefix}%1{command} {parameter}\r".encode())
            return answer_in(self._line(), command, parameter)
        except OSError as error:
            raise _unreachable(error) from None

    def _line(self) -> str:
        deadline = time.monotonic() + ANSWERS_WITHIN_S
        while b"\r" not in self._unread:
            if len(self._unread) > _MAX_LINE_BYTES:
                raise PjlinkError("what answers there does not speak PJLink")
            self._socket.settimeout(max(deadline - time.monotonic(), 0.001))
            if not (more := self._socket.recv(_MAX_LINE_BYTES)):
                raise PjlinkError("it hung up")
            self._unread += more
        line, _, self._unread = self._unread.partition(b"\r")
        return line.decode("ascii", errors="replace").strip("\0\n ")


def _unreachable(error: Exception) -> PjlinkError:
    return PjlinkError(f"it does not answer ({getattr(error, 'strerror', None) or error})")
