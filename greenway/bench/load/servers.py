"""The processes under test, and the processor time that they use."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from greenway.errors import GreenwayError
from greenway.running.part import Part
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from greenway.waiting import required
from network_layer import HubAddress

PATIENCE_S = 90.0
_PARTING_S = 5.0


def sleep_until(utc_s: float) -> None:
    time.sleep(max(utc_s - time.time(), 0.0))


def cpu_s(pid: int) -> float:
    """In user and kernel mode, over all its threads and the children that it has now."""
    threads = list(Path(f"/proc/{pid}/task").glob("*"))
    if not threads:
        raise GreenwayError(f"the time of process {pid} cannot be read: this needs Linux's /proc")
    children: list[str] = []
    for thread in threads:
        with suppress(OSError):
            children += (thread / "children").read_text().split()
    process_clock = ~pid << 3 | 2  # what clock_getcpuclockid gives, which Python lacks
    return time.clock_gettime(process_clock) + sum(cpu_s(int(child)) for child in children)


@dataclass(frozen=True)
class RunningHub:
    pid: int
    address: HubAddress


@contextmanager
def running_hub(folder: Path, more_toml: str = "") -> Iterator[RunningHub]:
    """`greenway hub`, as a venue runs it."""
    file = folder / "venue.toml"
    file.write_text(f"hub.port = 0\nosc.enabled = false\n{more_toml}")
    venue = read_venue(file)
    hub = Part("hub", "Hub", [], venue)
    try:
        required(lambda: hub.status or hub.exit_code() is not None, "the hub to start", PATIENCE_S)
        if not hub.status:
            raise GreenwayError(f"the hub did not start: {hub.failure}")
        yield RunningHub(hub.pid, DataFolder(venue).hub_address("bike"))
    finally:
        hub.ask_to_stop()
        hub.wait_or_kill(_PARTING_S)


def python_command(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-P", "-m", module, *arguments]


def answer(value: object) -> None:
    """For the process of a `Player`."""
    print(json.dumps(value), flush=True)


class Player:
    """A process that is told and answers in lines of JSON, and ends when its input does."""

    def __init__(self, what: str, command: Sequence[str | Path], **options: Any) -> None:
        self._what = what
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, **options
        )
        self.pid = self._process.pid

    def say(self, value: object) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):
            print(json.dumps(value), file=self._process.stdin, flush=True)

    def answer(self) -> Any:
        """Lines that are not JSON, as libraries print them, are passed over."""
        assert self._process.stdout
        for line in self._process.stdout:
            with suppress(json.JSONDecodeError):
                return json.loads(line)
        raise GreenwayError(f"{self._what} ended early")

    def close(self) -> None:
        try:
            self._process.communicate(timeout=_PARTING_S)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.communicate()
