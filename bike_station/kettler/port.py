"""Carries a Kettler driver's bytes over a serial port, on a thread of its own."""

import errno
import logging
import os
import threading
import time

import serial

from bike_station.kettler.codec import LIGHTEST_W
from bike_station.kettler.driver import ANSWER_WITHIN_S, KettlerDriver
from bike_station.reading import Reading

try:
    from termios import error as TerminalError
except ImportError:  # on Windows
    TerminalError = OSError  # type: ignore[assignment, misc]

_REOPEN_S = 1.0
_READ_S = 0.02
_TARGET_LIFE_S = 2.0
_PARTING_S = 2 * ANSWER_WITHIN_S
_ADVICE: dict[int | None, str] = {
    errno.ENOENT: "there is no such port; is the cable plugged in?",
    errno.EACCES: "permission denied; add this user to the group dialout",
    errno.EAGAIN: "another program is using the port",
}

log = logging.getLogger(__name__)


class KettlerPort:
    """Only `close` waits. A port that is missing or fails is tried again for ever."""

    def __init__(self, path: str, baud: int | None = None) -> None:
        self._path = path
        self._driver = KettlerDriver(baud)
        self._reading = Reading()
        self._target = (float(LIGHTEST_W), 0.0)  # watts, and when they were asked for
        self._logged = ""
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="kettler", daemon=True)
        self._thread.start()

    def reading(self) -> Reading:
        return self._reading

    def resist(self, power_w: float) -> None:
        """Keep calling it: a target that is not renewed falls to the lightest."""
        self._target = (power_w, time.monotonic())

    def close(self) -> None:
        """Leaves the bike at its lightest."""
        self._closing.set()
        self._thread.join(_PARTING_S + 1.0)

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                with serial.Serial(
                    self._path,
                    self._driver.baud,
                    timeout=_READ_S,
                    write_timeout=ANSWER_WITHIN_S,
                    exclusive=True,
                ) as port:
                    self._converse(port)
            except (OSError, ValueError, TerminalError) as error:
                self._reading = Reading()
                self._driver.port_failed(_explain(error))
                self._log_news()
                self._closing.wait(_REOPEN_S)

    def _converse(self, port: serial.Serial) -> None:
        while not self._closing.is_set():
            power_w, asked_at = self._target
            fresh = time.monotonic() - asked_at < _TARGET_LIFE_S
            self._exchange(port, power_w if fresh else LIGHTEST_W)
        deadline = time.monotonic() + _PARTING_S
        while self._driver.may_be_braking and time.monotonic() < deadline:
            self._exchange(port, LIGHTEST_W)

    def _exchange(self, port: serial.Serial, power_w: float) -> None:
        received = port.read(port.in_waiting or 1)
        now = time.monotonic()
        command = self._driver.exchange(received, power_w, now)
        if port.baudrate != self._driver.baud:
            port.baudrate = self._driver.baud
        if command:
            port.write(command)
        self._reading = self._driver.reading(now)
        self._log_news()

    def _log_news(self) -> None:
        if self._driver.report != self._logged:
            self._logged = self._driver.report
            level = logging.INFO if self._driver.riding else logging.WARNING
            log.log(level, "%s: %s", self._path, self._logged)


def _explain(error: Exception) -> str:
    number = error.errno if isinstance(error, OSError) else None
    if number in _ADVICE:
        return _ADVICE[number]
    return f"the port failed ({os.strerror(number) if number else error})"
