"""A Kettler that needs no hardware: a model of its console, and that on a pseudo-terminal."""

import contextlib
import math
import os
import re
import select
import threading
import time
from pathlib import Path

from bike_station.kettler import codec

IDENTITY = "SIMULATED-KETTLER"
_BRAKE_LAG_S = 0.8
_METRES_PER_TURN = 5.9
_SET_POWER = re.compile(r"PW ?([0-9]{1,6})")


class KettlerConsole:
    """Commands and the time in, answers out."""

    def __init__(self, now: float) -> None:
        self.cadence_rpm = 0.0
        self._lines = codec.Lines()
        self._at = now
        self._reset()

    def exchange(self, received: bytes, now: float) -> bytes:
        self._pedal(now - self._at)
        self._at = now
        return b"".join(codec.encode_line(self._answer(c)) for c in self._lines.feed(received))

    def _reset(self) -> None:
        self.target_w = codec.LIGHTEST_W
        self._controlled = False
        self._brake_w = self._distance_m = self._energy_j = self._ridden_s = 0.0

    def _pedal(self, elapsed_s: float) -> None:
        if self.cadence_rpm <= 0:
            self._brake_w = 0.0
            return
        self._brake_w += (self.target_w - self._brake_w) * -math.expm1(-elapsed_s / _BRAKE_LAG_S)
        self._distance_m += self.cadence_rpm / 60 * _METRES_PER_TURN * elapsed_s
        self._energy_j += self._brake_w * elapsed_s
        self._ridden_s += elapsed_s

    def _answer(self, command: str) -> str:
        if command in ("ID", "VE", "KI"):
            return IDENTITY
        if command == "RS":
            self._reset()
            return "ACK"
        if command in ("CM", "CD"):
            self._controlled = True
            return "ACK"
        if power := _SET_POWER.fullmatch(command):
            if self._controlled:
                self.target_w = codec.settable_w(int(power[1]))
            return self._status_line()
        return self._status_line() if command == "ST" else codec.REFUSAL

    def _status_line(self) -> str:
        cadence_rpm = max(0, round(self.cadence_rpm))
        minutes, seconds = divmod(int(self._ridden_s), 60)
        return "\t".join(
            (
                "000",
                f"{cadence_rpm:03}",
                f"{round(cadence_rpm * _METRES_PER_TURN * 0.6):03}",
                f"{int(self._distance_m / 100) % 1000:03}",
                f"{self.target_w:03}",
                f"{int(self._energy_j / 1000) % 10_000:04}",
                f"{minutes % 100:02}:{seconds:02}",
                f"{round(self._brake_w / codec.POWER_STEP_W) * codec.POWER_STEP_W:03}",
            )
        )


class SimulatedKettler:
    """Open `path` as a serial port. Like a real console, it is silent at the wrong baud rate.

    `link` is a symbolic link to make to the terminal, for a path that survives a restart.
    """

    def __init__(
        self, cadence_rpm: float = 0.0, *, baud: int = 9600, link: Path | str | None = None
    ) -> None:
        import termios  # which Windows lacks, where a tablet imports this package
        import tty

        if baud not in codec.BAUD_RATES:
            raise ValueError(f"a Kettler does not speak at {baud} baud")
        self._speed = getattr(termios, f"B{baud}")
        self._console = KettlerConsole(time.monotonic())
        self.cadence_rpm = cadence_rpm
        # The far end stays open here too, so that the terminal outlives each program that uses it.
        self._near_end, self._far_end = os.openpty()
        tty.setraw(self._far_end)
        os.set_blocking(self._near_end, False)
        self._terminal = Path(os.ttyname(self._far_end))
        self._link = None if link is None else Path(link)
        self.path = str(self._link or self._terminal)
        try:
            self._make_link()
        except OSError:
            self._close_terminal()
            raise
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="simulated kettler", daemon=True)
        self._thread.start()

    @property
    def target_w(self) -> int:
        return self._console.target_w

    def close(self) -> None:
        """To whoever has the port open, this is the cable being pulled out."""
        if self._closing.is_set():
            return
        self._closing.set()
        self._thread.join()
        if self._link and self._link.is_symlink() and self._link.readlink() == self._terminal:
            self._link.unlink()
        self._close_terminal()

    def _make_link(self) -> None:
        if self._link:
            if self._link.is_symlink():
                self._link.unlink()
            self._link.symlink_to(self._terminal)

    def _close_terminal(self) -> None:
        os.close(self._near_end)
        os.close(self._far_end)

    def _run(self) -> None:
        import termios
        import tty

        while not self._closing.is_set():
            ready, _, _ = select.select([self._near_end], [], [], 0.05)
            # A terminal's buffer fills if nobody reads it, and a real wire would lose those bytes.
            with contextlib.suppress(BlockingIOError):
                received = os.read(self._near_end, 1024) if ready else b""
                understood = termios.tcgetattr(self._far_end)[tty.OSPEED] == self._speed
                self._console.cadence_rpm = self.cadence_rpm
                answer = self._console.exchange(received if understood else b"", time.monotonic())
                os.write(self._near_end, answer)
