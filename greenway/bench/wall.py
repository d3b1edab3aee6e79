"""`greenway bench wall`: a crowd, drawn by us and by Panda3D, and a ride through the park.

Each renderer has a process of its own. They take short turns, so that whatever else the machine
is doing slows them alike, and each frame is timed until its last pixel is drawn.
"""

import logging
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib.util import find_spec
from itertools import count
from multiprocessing import get_context
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from greenway.bench.wall_crowd import COLUMNS, ROWS, OurCrowd, crowd

OURS = "ours"
PEER_MODES = ("cpu", "hardware")  # of skinning
SECONDS, QUICK_SECONDS = 40.0, 9.0  # for the crowd, with the setting up
TURN_FRAMES = 8
NO_PEER = "Panda3D is not installed, so there is no peer. To get it: pip install 'greenway[bench]'"
_SEASONING_BYTES = 30_000_000

log = logging.getLogger(__name__)


class _Drawer(Protocol):
    def draw(self, frame: int) -> None: ...
    def picture(self) -> NDArray[np.uint8]: ...


def measure(quick: bool) -> dict[str, object]:
    figures = measure_crowd(QUICK_SECONDS if quick else SECONDS)
    with _process() as process:
        return figures | process.submit(_route, quick).result()


def measure_crowd(seconds: float) -> dict[str, object]:
    frames_ms: dict[str, list[float]] = {}
    outside_ms, until_s = [], time.monotonic() + seconds
    with _renderers() as processes:
        pictures = _pictures(processes, 0)
        for turn in count():
            frames = range(turn * TURN_FRAMES, (turn + 1) * TURN_FRAMES)
            for name, process in processes.items():
                frames_ms.setdefault(name, []).extend(process.submit(_turn, name, frames).result())
            outside_ms += processes[OURS].submit(_outside_gl_ms, frames[:2]).result()
            if time.monotonic() > until_s:
                break
    rates = {name: 1e3 / statistics.median(each) for name, each in frames_ms.items()}
    fps, (python_ms, from_stances_ms) = rates.pop(OURS), np.median(outside_ms, axis=0).tolist()
    mode = max(rates, key=rates.__getitem__, default=None)
    return {
        "figures": ROWS * COLUMNS,
        "fps": round(fps, 1),
        "python_ms": round(python_ms, 2),
        "python_from_stances_ms": round(from_stances_ms, 2),
        "peer_fps": mode and round(rates[mode], 1),
        "peer_mode": mode,
        **{f"peer_{each}_fps": mode and round(rates[each], 1) for each in PEER_MODES},
        "times_peer": mode and round(fps / rates[mode], 2),
        "python_share_of_peer_frame": mode and round(python_ms * rates[mode] / 1e3, 3),
        "picture_overlap": mode and round(overlap(pictures[OURS], pictures[mode]), 3),
    }


def crowd_pictures(frame: int) -> dict[str, NDArray[np.uint8]]:
    """Ours, and the peer's in each of its modes."""
    with _renderers() as processes:
        return _pictures(processes, frame)


def overlap(first: NDArray[np.uint8], second: NDArray[np.uint8]) -> float:
    """Of the pixels that figures cover in either picture, the share that they cover in both."""
    covered = np.array([(picture != picture[0, 0]).any(axis=-1) for picture in (first, second)])
    return float(covered.all(axis=0).sum() / max(covered.any(axis=0).sum(), 1))


def _process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"))


@contextmanager
def _renderers() -> Iterator[dict[str, ProcessPoolExecutor]]:
    if not (has_peer := find_spec("panda3d") is not None):
        log.warning(NO_PEER)
    with ExitStack() as stack:
        yield {name: stack.enter_context(_process()) for name in (OURS, *PEER_MODES * has_peer)}


def _pictures(
    processes: dict[str, ProcessPoolExecutor], frame: int
) -> dict[str, NDArray[np.uint8]]:
    jobs = {name: process.submit(_picture, name, frame) for name, process in processes.items()}
    return {name: job.result() for name, job in jobs.items()}


# What follows runs in the renderers' processes.


@cache
def _drawer(name: str) -> _Drawer:
    # Once glibc has freed one large block, as it has in any program that loads a world, it stops
    # handing each frame's memory back to the kernel. That speeds up both renderers.
    np.empty(_SEASONING_BYTES, dtype=np.uint8)
    if name == OURS:
        return OurCrowd(crowd())
    from greenway.bench.wall_crowd_peer import PeerCrowd

    return PeerCrowd(crowd(), hardware_skinning=name == "hardware")


def _picture(name: str, frame: int) -> NDArray[np.uint8]:
    for _ in range(2):  # Panda3D's screenshot is of the frame before the last.
        _drawer(name).draw(frame)
    return _drawer(name).picture()


def _turn(name: str, frames: range) -> list[float]:
    ends_s = []
    for frame in frames:  # The first only warms the caches.
        _drawer(name).draw(frame)
        ends_s.append(time.perf_counter())
    return [1e3 * float(each) for each in np.diff(ends_s)]


def _outside_gl_ms(frames: range) -> list[list[float]]:
    drawer = _drawer(OURS)
    assert isinstance(drawer, OurCrowd)
    return [[drawer.outside_gl_ms(frame, stances) for stances in (False, True)] for frame in frames]


def _route(quick: bool) -> dict[str, object]:
    from greenway.bench import wall_route

    return dict(wall_route.measure(quick))
