"""Each of the soak's figures must be able to fail."""

import json
import subprocess
from collections import Counter
from concurrent.futures import Future
from dataclasses import replace

import pytest

from greenway.bench.soak.ledger import Ledger
from greenway.bench.soak.memory import Memory
from greenway.bench.soak.plan import HUB, KILL, PARTS, TABLET, UNPLUG, Fault, Plan, planned
from greenway.bench.soak.trial import soak
from network_layer import OfflineError, WorldObject
from network_layer.world.objects import with_properties
from tests.venue.running import GREENWAY, without_display


def test_a_hundred_faults_reach_every_part_and_spare_each_for_half_of_the_run():
    plan = planned(1800, seed=1)
    counts = Counter((fault.kind, fault.part) for fault in plan.faults)

    assert len(plan.faults) == 100 and plan.faults[-1].at_s < 1800
    assert len(counts) == 2 * len(PARTS) + 2 and min(counts.values()) >= 4
    assert plan == planned(1800, seed=1) and plan.faults != planned(1800, seed=2).faults
    for part in PARTS:
        times_s = [f.at_s for f in plan.faults if f.part == part and f.kind != UNPLUG]
        assert min(times_s) >= 900 or max(times_s) < 900


def test_a_leak_shows_though_its_process_is_killed_later_and_warming_up_does_not():
    memory = Memory(warm_up_s=180)
    for second in range(1800):
        pid, age_s = (1, second) if second < 900 else divmod(second, 100)
        memory.note("leaks", pid, second, 100 + 0.05 * age_s)
        memory.note("warms up", pid, second, 100 + min(age_s, 150) + 40 * (second == 899))

    assert memory.growth_mb() == {"leaks": pytest.approx(0.05 * 720, abs=1), "warms up": 0}


class Keeping:
    """A station and its hub in one."""

    def __init__(self):
        self.things, self.online = {}, True

    def create(self, kind, name, motion, kept, object_id):
        return self._put(object_id, WorldObject(object_id, kind, name, "here", None, motion))

    def change(self, key, properties):
        return self._put(key, with_properties(self.things[key], properties))

    def delete(self, key):
        return self._put(key, None)

    def _put(self, key, thing):
        answer = Future()
        if self.online:
            self.things = {k: v for k, v in (self.things | {key: thing}).items() if v}
            answer.set_result(None)
        else:
            answer.set_exception(OfflineError())
        return answer


def test_only_confirmed_writes_can_be_lost_and_each_counts_once():
    hub = Keeping()
    ledger = Ledger(hub)
    for number in range(305):
        hub.online = not 100 <= number < 130
        ledger.write()
    assert ledger.is_settled and ledger.confirmed == 275
    ledger.audit(hub.things.values())
    assert not ledger.lost

    before = hub.things
    for _ in range(7):  # six lines and a deletion
        ledger.write()
    assert ledger.is_settled
    ledger.audit(before.values())
    ledger.audit(before.values())
    assert len(ledger.lost) == 7

    page = next(iter(hub.things.values()))
    garbled = replace(page, properties=page.properties | {"2": -1})
    ledger.audit((hub.things | {page.id: garbled}).values())
    assert len(ledger.lost) == 8


FLAWS = """
import pathlib, sys, threading, time
from network_layer.hub.store import Store

save, opened = Store.save, Store.__init__
def forget(store, thing):
    if thing.kind != "ledger":
        save(store, thing)
def dawdle(store, path, **options):
    time.sleep(10 * pathlib.Path(path).exists())
    opened(store, path, **options)
Store.save, Store.__init__ = forget, dawdle

def leak(kept=[]):
    while not time.sleep(1):
        kept.append(b"x" * 3_000_000 * ("handheld" in sys.argv))
threading.Thread(target=leak, daemon=True).start()
"""


@pytest.mark.long
@pytest.mark.timeout(900)
def test_a_slow_forgetful_hub_and_a_leaking_tablet_miss_all_three_targets(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(FLAWS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    plan = Plan(1, (Fault(3, KILL, HUB),), lasts_s=25, warm_up_s=2, grace_s=60)
    figures = soak(plan, tmp_path, lambda: False)

    assert figures["faults"] == 1 and not figures["unmended"]
    assert figures["recovery_s_max"] > 10 and figures["lost_writes"] > 10
    assert figures["rss_growth_mb"] >= figures["rss_growth_mb_by_part"][TABLET] > 20


@pytest.mark.long
@pytest.mark.timeout(900)
def test_a_sound_venue_mends_three_faults_and_loses_nothing(tmp_path):
    command = [*GREENWAY, "bench", "soak", "--quick", "--json"]
    run = subprocess.run(command, env=without_display(tmp_path), capture_output=True, check=True)
    figures = json.loads(run.stdout)

    assert (figures["faults"], figures["lost_writes"], figures["unmended"]) == (3, 0, [])
    assert figures["writes"] > 10 and figures["console_pages"] and not figures["other_restarts"]
    assert set(figures["start_s_by_part"]) == set(PARTS) and b"fault 3 of 3" in run.stderr
