"""One real hub with 50 riders, on a real relay, among 19 other venues with 1,000 riders in all.

A hundred of those are in the hub's plaza. `partners` plays their venues, in a process of its own.
"""

import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from greenway.bench.byte_counter import ByteCounter
from greenway.bench.load.bikes import Bikes
from greenway.bench.load.rides import Rides
from greenway.bench.load.servers import PATIENCE_S, Player, cpu_s, python_command, running_hub
from greenway.bench.venues import roll_call
from greenway.bench.venues.scene import FAR_RIDERS, NEAR_RIDERS, OWN_RIDERS, PARTNERS, RIDE_S
from greenway.errors import GreenwayError
from greenway.relay.hosting import members, setup
from greenway.relay.hosting.folder import RelayFolder
from greenway.venue.keys import LOOPBACK
from greenway.waiting import required
from network_layer import RIDER, WorldObject

SECONDS, QUICK_SECONDS = 40.0, 7.0  # for each of the two crowds
WARM_UP_S = 2.0
WATCHERS = 3
_HOME = "home"


class _Arrivals:
    """Other venues' riders' updates, as some of the hub's stations get them."""

    def __init__(self) -> None:
        self.lags_s: list[float] = []
        self.gauges = 0

    def note(self, before: WorldObject | None, after: WorldObject | None) -> None:
        if before and after and after.kind == RIDER and after.home.startswith("@"):
            if after.motion is not before.motion:
                self.lags_s.append(time.time() - after.motion.time_s)
            self.gauges += after.properties is not before.properties


def measure(quick: bool) -> dict[str, Any]:
    seconds = QUICK_SECONDS if quick else SECONDS
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        relay_pid, relay_port, park = running.enter_context(_running_relay(folder))
        command = python_command("greenway.bench.venues.partners", str(folder), park)
        partners = running.enter_context(closing(Player("the other venues' process", command)))
        link = running.enter_context(ByteCounter(relay_port))
        joins = f'relay.invitation = "{_HOME}.invitation"\n'
        joins += f'relay.addresses = ["{LOOPBACK}:{link.port}"]\n'
        hub = running.enter_context(running_hub(folder, joins))
        rides = Rides(OWN_RIDERS, RIDE_S, seed=7)
        bikes = running.enter_context(Bikes(rides, hub.address, range(OWN_RIDERS)))
        partners.answer()
        bikes.wait_until_all_see(OWN_RIDERS + NEAR_RIDERS)
        bikes.start_s, arrivals = time.time(), _Arrivals()
        for bike in bikes.all[:: OWN_RIDERS // WATCHERS][:WATCHERS]:
            bike.watch(arrivals.note)

        def totals(times: int) -> dict[str, float]:
            partners.say(times)
            return dict(partners.answer()) | {
                "s": time.monotonic(),
                "hub_cpu": cpu_s(hub.pid),
                "relay_cpu": cpu_s(relay_pid),
                "load_cpu": cpu_s(partners.pid) + time.process_time(),
                "down_bytes": link.received_bytes,
                "up_bytes": link.sent.payload_bytes + link.sent.header_bytes,
                "delivered_motions": len(arrivals.lags_s) / WATCHERS,
                "delivered_gauges": arrivals.gauges / WATCHERS,
            }

        def window(times: int) -> dict[str, float]:
            """Rates, with `times` the usual crowd out of sight."""
            totals(times)
            time.sleep(WARM_UP_S)
            before, first = totals(times), len(arrivals.lags_s)
            time.sleep(seconds)
            after, lags_s = totals(times), arrivals.lags_s[first:] or [seconds]
            bikes.check()
            took_s = after["s"] - before["s"]
            return {name: (after[name] - before[name]) / took_s for name in after} | {
                "lag_ms_p50": 1000 * float(np.percentile(lags_s, 50)),
                "lag_ms_p99": 1000 * float(np.percentile(lags_s, 99)),
                "seen": min(len(bike.objects(RIDER)) for bike in bikes.all) - OWN_RIDERS,
            }

        figures = _figures(window(1), window(10))
    return figures | roll_call.measure() | {"seconds": seconds}


def _figures(usual: dict[str, float], tenfold: dict[str, float]) -> dict[str, Any]:
    figures = {
        "offered_per_s": usual["near_motions"] + usual["near_gauges"],
        "delivered_per_s": usual["delivered_motions"] + usual["delivered_gauges"],
        "relay_down_kbit_s": usual["down_bytes"] / 125,
        "relay_up_kbit_s": usual["up_bytes"] / 125,
        "lag_ms_p50": usual["lag_ms_p50"],
        "beacon_bytes": usual["beacon_bytes"] / usual["beacons"],
    }
    for ending, rates in (("", usual), ("_10x", tenfold)):
        near = rates["near_motions"] + rates["near_gauges"]
        figures |= {
            f"offered_in_all_per_s{ending}": near + rates["far_updates"],
            f"offered_messages_per_s{ending}": rates["messages"],
            f"offered_kbit_s{ending}": rates["bytes"] / 125,
            f"relay_kbit_s_per_venue{ending}": (rates["down_bytes"] + rates["up_bytes"]) / 125,
            **{f"{name}{ending}": rates[name] for name in _AS_MEASURED},
        }
    rounded = {name: round(value, 4 if "cpu" in name else 1) for name, value in figures.items()}
    return rounded | {
        "hub_cpu_growth": round(tenfold["hub_cpu"] / usual["hub_cpu"] - 1, 3),
        "venues": 1 + len(PARTNERS),
        "own_riders": OWN_RIDERS,
        "remote_riders": NEAR_RIDERS + FAR_RIDERS,
        "remote_riders_seen": min(usual["seen"], tenfold["seen"]),
    }


_AS_MEASURED = ("hub_cpu", "lag_ms_p99", "relay_cpu", "load_cpu")


@contextmanager
def _running_relay(folder: Path) -> Iterator[tuple[int, int, str]]:
    """`greenway relay`, with all invited. Gives its process id, its port and its park's hash."""
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    data = RelayFolder(folder / "relay")
    state = data.change(lambda state: setup.listening(state, None, port, ()))
    for name in (_HOME, *PARTNERS):
        members.invite(data, name, None, folder / f"{name}.invitation", again=False)
    command = python_command("greenway", "relay", "--data", str(data.path))
    with subprocess.Popen(command, stdout=2) as relay:
        try:
            required(lambda: relay.poll() is not None or _listens(port), "the relay", PATIENCE_S)
            if relay.poll() is not None:
                raise GreenwayError("the relay did not start")
            yield relay.pid, port, state.roster.terms.park
        finally:
            relay.terminate()


def _listens(port: int) -> bool:
    with socket.socket() as line:
        return line.connect_ex((LOOPBACK, port)) == 0
