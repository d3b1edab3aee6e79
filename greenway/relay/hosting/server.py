"""One nats-server process, which is started again when it dies and never outlives this one."""

import logging
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import IO

from greenway.errors import GreenwayError
from greenway.files import write_file

RESTART_AFTER_S = (0.1, 0.5, 1.0, 2.0)
STABLE_AFTER_S = 10.0
REPEAT_AFTER_S = 600.0
_MAX_REMEMBERED = 100
_LOG_LINE = re.compile(r"\[\d+] \[(\w+)] (.*)")
# Venues drop their spare tries half-way, and the keeper tells of nodes that are away.
_ROUTINE = re.compile(
    "TLS (route )?handshake error.*(EOF|reset|broken pipe|closed)|connect to route"
)

log = logging.getLogger(__name__)


def find_nats_server() -> str:
    """`install/setup` puts it beside this Python; Debian's package, in /usr/sbin."""
    folders = (str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath), "/usr/sbin")
    if found := shutil.which("nats-server", path=os.pathsep.join(folders)):
        return str(Path(found).absolute())
    raise GreenwayError(
        "the relay needs nats-server 2.9 or later on PATH. On Debian or Ubuntu, this gets it "
        "without starting its service: apt-get download nats-server && "
        "dpkg-deb --extract nats-server_*.deb nats && export PATH=$PWD/nats/usr/sbin:$PATH"
    )


class Server:
    """One that is alone reloads a new configuration. A cluster's node restarts, after `turn_s`.

    A reload makes nats-server 2.9 miscount its subscriptions, and other nodes then send it nothing.
    """

    def __init__(self, program: str, file: Path, configuration: str, turn_s: float | None) -> None:
        self.failure = ""  # why the latest process gave up, if it said
        self._program, self._file, self._turn_s = program, file, turn_s
        self._wanted, self._written = configuration, ""
        self._ready = self._reloading = False
        self._early_deaths, self._restart_at, self._changed_at = 0, 0.0, 0.0
        self._said_at: dict[str, float] = {}
        self._start()

    @property
    def in_step(self) -> bool:
        """Whether it runs, and enforces the latest configuration."""
        return self._ready and not self._reloading and self._written == self._wanted

    @property
    def ended(self) -> bool:
        if ended := self._process.poll() is not None:
            self._reader.join(1.0)
            self._ready = False
        return ended

    def configure(self, configuration: str) -> None:
        if self._wanted == self._written:
            self._changed_at = time.monotonic()
        self._wanted = configuration

    def poll(self) -> None:
        now = time.monotonic()
        if not self.ended:
            if self._ready and self._written != self._wanted:
                self._reconfigure(now)
        elif not self._restart_at:
            stable = now - self._started_at > STABLE_AFTER_S
            self._early_deaths = 0 if stable else self._early_deaths + 1
            self._restart_at = now + RESTART_AFTER_S[min(self._early_deaths, 3)]
            cause = self.failure or f"status {self._process.returncode}"
            self._say(f"nats-server ended ({cause}), and is started again")
        elif now >= self._restart_at:
            self._start()

    def kill(self) -> None:
        """It stores nothing, and venues fail over sooner than from a polite stop."""
        self._process.kill()
        self._process.wait()
        self._reader.join(1.0)

    def _reconfigure(self, now: float) -> None:
        if self._turn_s is None:
            self._write()
            self._reloading = True
            self._process.send_signal(signal.SIGHUP)
        elif now >= self._changed_at + self._turn_s:
            self._write()
            self.kill()
            self._start()

    def _write(self) -> None:
        if self._written != self._wanted:
            write_file(self._file, self._wanted.encode(), private=True)
            self._written = self._wanted

    def _start(self) -> None:
        self._write()
        self.failure, self._ready, self._reloading = "", False, False
        self._started_at, self._restart_at = time.monotonic(), 0.0
        # Linux then ends it even if this process is killed outright.
        tether = [setpriv, "--pdeathsig", "KILL"] if (setpriv := shutil.which("setpriv")) else []
        try:
            self._process = subprocess.Popen(
                [*tether, self._program, "--config", self._file.name],
                cwd=self._file.parent,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                start_new_session=True,
            )
        except OSError as error:
            raise GreenwayError(f"{self._program} cannot be run: {error.strerror}") from None
        self._reader = threading.Thread(target=self._read, args=[self._process.stdout], daemon=True)
        self._reader.start()

    def _read(self, output: IO[str]) -> None:
        with output:
            for line in output:
                shape = _LOG_LINE.match(line)
                level, text = shape.groups() if shape else ("FTL", line.strip())
                if text == "Server is ready":
                    self._ready = True
                elif text.startswith("Reloaded server configuration"):
                    self._reloading = False
                elif level == "FTL":
                    self.failure = text
                elif (level == "ERR" or "Slow Consumer" in text) and not _ROUTINE.search(text):
                    self._say(f"nats-server: {ascii(text[:300])[1:-1]}")

    def _say(self, text: str) -> None:
        """Strangers and removed venues may knock for months."""
        now, gist = time.monotonic(), re.sub(r"\d+", "", text)
        said = {g: at for g, at in self._said_at.items() if now - at < REPEAT_AFTER_S}
        if gist not in said and len(said) < _MAX_REMEMBERED:
            self._said_at = said | {gist: now}
            log.warning("%s", text)
