"""What a drag costs the tablet: main-thread CPU for a frame, and bytes on the wire.

The real app runs in a process of its own, joined to a real hub. A finger takes the hand of a figure
with all the joints of LOA 4 round in circles, with limits and collisions on. A frame is one move of
the finger, its solve, and all that Kivy does to draw the result. The hand first stays
within reach; then it strains, against the body and beyond the arm; then the trunk is opened.
"""

import cmath
import multiprocessing
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace

from character_data import Figure, pack_figure, standard_skeleton
from greenway.bench import tablet_ik
from greenway.bench.byte_counter import ByteCounter
from greenway.errors import GreenwayError
from greenway.venue.keys import LOOPBACK
from greenway.waiting import required
from handheld_app import Remote, TabletSettings, run_tablet
from network_layer import CHARACTER, Character, HubAddress, Link, Motion, Station
from network_layer.client.hold import WRITE_EVERY_S
from network_layer.client.pulse import PING_EVERY_S
from network_layer.hub.credentials import Credentials
from network_layer.hub.server import HubServer
from network_layer.hub.store import Store
from park_world import default_park

DRAG_S, QUICK_DRAG_S = 20.0, 4.0
MOVES_PER_S = 60
ROUND_S = 2.0
PATIENCE_S = 30.0
NAME, HAND, VERTEBRA = "Figure", "l_radiocarpal", "vt10"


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
        figures = process.submit(_run, address, QUICK_DRAG_S if quick else DRAG_S).result()
    rounded = {name: round(value, 2) for name, value in figures.items()}
    return {"joints": len(figure.skeleton), **rounded, **tablet_ik.measure(quick)}


def _run(address: HubAddress, seconds: float) -> dict[str, float]:
    figures = {}

    def work(remote: Remote) -> None:
        _tap(remote, f"character:{NAME}")
        shoulder, wrist = (_where(remote, f"pivot:{joint}") for joint in ("l_shoulder", HAND))
        grasp, arm_px = _press(remote, HAND) - wrist, abs(wrist - shoulder)
        beside = shoulder + grasp + 0.6 * arm_px
        for step in range(1, 11):
            at = wrist + grasp + (beside - wrist - grasp) * step / 10
            remote.move(0, at.real, at.imag)
        frames_ms = _frames_ms(remote, beside, 0.3 * arm_px, seconds)
        figures["frame_ms"] = statistics.median(frames_ms)
        figures["frame_ms_p95"] = statistics.quantiles(frames_ms, n=20)[-1]
        figures.update(_traffic(remote, counter, beside, 0.3 * arm_px, seconds))
        straining_ms = _frames_ms(remote, beside, 0.8 * arm_px, seconds / 2)
        figures["straining_frame_ms"] = statistics.median(straining_ms)
        remote.up(0)

        _tap(remote, f"joint:{VERTEBRA}")
        _tap(remote, "zoom")
        required(lambda: "vt9" in remote.state()["boxes"], "the trunk's joints")
        time.sleep(0.5)
        zoomed_ms = _frames_ms(remote, _press(remote, VERTEBRA), 10, seconds / 2)
        figures["zoomed_frame_ms"] = statistics.median(zoomed_ms)
        remote.stop()

    with (
        ByteCounter(address.port) as counter,
        Link(Station("Tablet"), lambda: replace(address, port=counter.port)) as link,
    ):
        run_tablet(link.station, default_park(), TabletSettings(headless=True), work)
    return figures


def _circle(centre: complex, radius_px: float, seconds: float) -> Iterator[tuple[float, float]]:
    started_s = time.monotonic()
    while (elapsed_s := time.monotonic() - started_s) < seconds:
        at = centre + cmath.rect(radius_px, cmath.tau * elapsed_s / ROUND_S)
        yield at.real, at.imag
        time.sleep(-time.monotonic() % (1 / MOVES_PER_S))


def _frames_ms(remote: Remote, centre: complex, radius_px: float, seconds: float) -> list[float]:
    frames_ms = []
    for x, y in _circle(centre, radius_px, seconds):
        cpu_s = time.thread_time()
        remote.move(0, x, y)
        if remote.frame():
            frames_ms.append(1000 * (time.thread_time() - cpu_s))
    if len(frames_ms) < 2:
        raise GreenwayError("a drag on the tablet drew nothing")
    return frames_ms


def _traffic(
    remote: Remote, counter: ByteCounter, centre: complex, radius_px: float, seconds: float
) -> dict[str, float]:
    """With no drawing, which could slow the finger. What falls short of full rate is scaled up."""
    before = counter.sent
    for x, y in _circle(centre, radius_px, seconds):
        remote.move(0, x, y)
    after = counter.sent
    datagrams = after.datagrams - before.datagrams
    if not datagrams:
        raise GreenwayError("a drag on the tablet sent no datagrams")
    per_s = max(1 / seconds, (1 / WRITE_EVERY_S + 1 / PING_EVERY_S) / datagrams)
    payload_bytes = after.payload_bytes - before.payload_bytes
    return {
        "drag_bytes_per_s": payload_bytes * per_s,
        "drag_ip_bytes_per_s": (payload_bytes + after.header_bytes - before.header_bytes) * per_s,
        "datagrams_per_s": datagrams / seconds,
    }


def _where(remote: Remote, target: str) -> complex:
    return complex(*required(lambda: remote.where(target), target))


def _press(remote: Remote, joint: str) -> complex:
    at = _where(remote, f"joint:{joint}")
    remote.down(0, at.real, at.imag)
    required(lambda: joint in remote.state()["holding"], f"the lock on {joint}")
    return at


def _tap(remote: Remote, target: str) -> None:
    remote.down(0, *required(lambda: remote.where(target), target))
    remote.up(0)
