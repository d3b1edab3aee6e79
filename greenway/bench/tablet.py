"""What a drag costs the tablet: main-thread CPU for a frame, and bytes on the wire.

The real app runs in a process of its own, joined to a real hub. A finger takes the hand of a figure
with all the joints of LOA 4 round in circles, with limits and collisions on. A frame is one move of
the finger, its solve, and all that Kivy does to draw the result.
"""

import cmath
import multiprocessing
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TypeVar

from character_data import Figure, pack_figure, standard_skeleton
from greenway.bench import tablet_ik
from greenway.bench.byte_counter import LOOPBACK, ByteCounter
from greenway.errors import GreenwayError
from handheld_app import Remote, TabletSettings, run_tablet
from network_layer import CHARACTER, Character, HubAddress, Link, Motion, Station
from network_layer.hub.credentials import Credentials
from network_layer.hub.server import HubServer
from network_layer.hub.store import Store
from park_world import default_park

DRAG_S, QUICK_DRAG_S = 20.0, 5.0
MOVES_PER_S = 60
ROUND_S = 2.0
PATIENCE_S = 30.0
NAME, HAND = "Figure", "l_radiocarpal"

T = TypeVar("T")


@dataclass(frozen=True)
class _Drag:
    frames_ms: list[float]
    seconds: float
    payload_bytes: int
    header_bytes: int
    datagrams: int


def measure(quick: bool) -> dict[str, object]:
    figure, credentials = Figure(NAME, standard_skeleton(4), ()), Credentials.new()
    with (
        closing(Store(":memory:")) as store,
        closing(HubServer(store, credentials, LOOPBACK, 0)) as hub,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
    ):
        address = HubAddress(LOOPBACK, hub.port, credentials.tokens["operator"])
        with Link(Station("Maker"), lambda: address) as maker:
            maker.wait_until_online(PATIENCE_S)
            look = Character(maker.station.upload(pack_figure(figure)).result(PATIENCE_S))
            made = maker.station.create(CHARACTER, NAME, Motion(), look.properties(), kept=True)
            made.result(PATIENCE_S)
        reach, close = process.submit(_run, address, QUICK_DRAG_S if quick else DRAG_S).result()
    figures = {
        "frame_ms": statistics.median(reach.frames_ms),
        "frame_ms_p95": statistics.quantiles(reach.frames_ms, n=20)[-1],
        "zoomed_frame_ms": statistics.median(close.frames_ms),
        "drag_bytes_per_s": reach.payload_bytes / reach.seconds,
        "drag_ip_bytes_per_s": (reach.payload_bytes + reach.header_bytes) / reach.seconds,
        "datagrams_per_s": reach.datagrams / reach.seconds,
    }
    rounded = {name: round(value, 2) for name, value in figures.items()}
    counts = {"joints": len(figure.skeleton), "frames": len(reach.frames_ms)}
    return rounded | counts | tablet_ik.measure(quick)


def _run(address: HubAddress, seconds: float) -> list[_Drag]:
    """The reach, and then a vertebra's drag with the trunk open."""
    drags = []

    def work(remote: Remote) -> None:
        _tap(remote, f"character:{NAME}")
        drags.append(_drag(remote, counter, HAND, 110, seconds))
        _tap(remote, "joint:vt10")
        _tap(remote, "zoom")
        _awaited(lambda: "vt9" in remote.state()["boxes"], "the trunk's joints")
        time.sleep(0.5)
        drags.append(_drag(remote, counter, "vt10", 25, seconds / 2))
        remote.stop()

    with (
        ByteCounter(address.port) as counter,
        Link(Station("Tablet"), lambda: replace(address, port=counter.port)) as link,
    ):
        run_tablet(link.station, default_park(), TabletSettings(headless=True), work)
    return drags


def _drag(
    remote: Remote, counter: ByteCounter, joint: str, radius_px: int, seconds: float
) -> _Drag:
    start = complex(*_awaited(lambda: remote.where(f"joint:{joint}"), f"the box of {joint}"))
    remote.down(0, start.real, start.imag)
    _awaited(lambda: joint in remote.state()["holding"], f"the lock on {joint}")
    frames_ms, before, started_s = [], counter.sent, time.monotonic()
    while (elapsed_s := time.monotonic() - started_s) < seconds:
        at = start + radius_px * (0.6 + 0.8j) * (1 - cmath.rect(1, cmath.tau * elapsed_s / ROUND_S))
        cpu_s = time.thread_time()
        remote.move(0, at.real, at.imag)
        if remote.frame():
            frames_ms.append(1000 * (time.thread_time() - cpu_s))
        time.sleep(-time.monotonic() % (1 / MOVES_PER_S))
    after = counter.sent
    remote.up(0)
    if len(frames_ms) < 2:
        raise GreenwayError(f"dragging {joint} drew nothing")
    return _Drag(
        frames_ms,
        elapsed_s,
        after.payload_bytes - before.payload_bytes,
        after.header_bytes - before.header_bytes,
        after.datagrams - before.datagrams,
    )


def _tap(remote: Remote, target: str) -> None:
    remote.down(0, *_awaited(lambda: remote.where(target), target))
    remote.up(0)


def _awaited(look: Callable[[], T | None], what: str) -> T:
    deadline = time.monotonic() + PATIENCE_S
    while not (found := look()):
        if time.monotonic() > deadline:
            raise GreenwayError(f"{what} did not appear on the tablet")
        time.sleep(0.02)
    return found
