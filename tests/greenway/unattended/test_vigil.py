"""When a part is given up, on a simulated clock; and the log."""

import logging
import math
import os
from dataclasses import replace

import pytest

from greenway.running.logs import VenueLog
from greenway.running.vigil import Fault, Vigil
from greenway.running.vitals import Vitals


def watch(vigil, *, up=True, beats=False, cpu=0.0, queued=0.0, seconds=1000, **state):
    """Gives the fault and its time. `cpu` and `queued` are shares of a core."""
    vigil.begin(0.0)
    vigil.look(0.0, Vitals(), 1, up=up)
    for half in range(1, 2 * seconds):
        now = half / 2
        vitals = replace(Vitals(cpu_s=cpu * now, queued_s=queued * now), **state)
        if fault := vigil.look(now, vitals, 1 + half * beats, up=up):
            return fault, now
    return None, math.inf


@pytest.mark.parametrize(
    ("doing", "fault", "least_s", "most_s"),
    [
        ({"stopped": True}, Fault.FROZEN, 1, 2),
        ({"stopped": True, "up": False}, Fault.FROZEN, 1, 2),
        ({"cpu": 0.03}, Fault.HUNG, 3, 5),
        ({"cpu": 1.0}, Fault.HUNG, 15, 30),
        ({"cpu": 0.05, "queued": 0.95}, Fault.HUNG, 60, 120),
        ({"awaits_turn": True}, Fault.HUNG, 60, 120),
        ({"up": False, "cpu": 1.0}, Fault.HUNG, 300, 900),
        ({"up": False, "awaits_turn": True}, Fault.HUNG, 300, 900),
        ({"beats": True, "rss_mb": 300, "swap_mb": 300}, Fault.OUTGROWN, 0, 1),
        ({"beats": True, "cpu": 2.0, "rss_mb": 499}, None, 0, math.inf),
    ],
)
def test_a_part_that_works_gets_longer_than_one_that_is_stuck(doing, fault, least_s, most_s):
    found, after_s = watch(Vigil(500), **doing)
    assert found is fault and least_s <= after_s <= most_s


def test_a_machine_that_wakes_from_sleep_loses_no_part():
    vigil = Vigil(500)
    assert not any(vigil.look(now, Vitals(), 1, up=True) for now in (0, 3600, 3600.5))


def test_only_a_part_that_fails_by_itself_waits_longer_each_time():
    vigil = Vigil(500)
    assert [vigil.ended(1, None, from_outside=False) for _ in range(7)] == [
        0.2,
        1,
        2,
        5,
        10,
        10,
        10,
    ]
    assert vigil.ended(1, None, from_outside=True) == 0.2
    assert vigil.ended(1, Fault.FROZEN, from_outside=False) == 0.2
    watch(vigil, beats=True, seconds=60)
    assert vigil.ended(60, None, from_outside=False) == 0.2


def test_a_limit_that_is_too_tight_does_not_keep_a_part_down():
    vigil, ends = Vigil(200), 0
    while fault := watch(vigil, beats=True, rss_mb=500, seconds=5)[0]:
        vigil.ended(1, fault, from_outside=False)
        ends += 1
        assert ends < 3
    assert watch(vigil, beats=True, rss_mb=2000)[0] is Fault.OUTGROWN


def test_the_log_is_bounded_and_a_visitors_words_stay_words(tmp_path, capfd):
    with VenueLog(tmp_path / "logs", total_mb=0.05) as log:
        for number in range(400):
            log.line(f"12:00:00 Hub: {number} {'ü' * 100}")
        logging.getLogger("greenway").warning("%s left", "Eve\n12:00:01 Hub: \x1b[2J\u202efine")
        log.line("a library's \x07bell" + "x" * 9000)
    files = list((tmp_path / "logs").iterdir())
    assert len(files) == 5 and sum(file.stat().st_size for file in files) <= 50_000
    written = "".join(file.read_text() for file in sorted(files, reverse=True))
    for lines in (written.split("\n"), capfd.readouterr().err.split("\n")):
        assert "Hub: 399 ü" in lines[-4]
        assert lines[-3].endswith(r"Greenway: Eve\n12:00:01 Hub: \x1b[2J\u202efine left")
        assert r"\x07bell" in lines[-2] and len(lines[-2]) < 2100


def test_the_journal_gets_no_second_time_but_a_terminal_does(tmp_path, capfd, monkeypatch):
    own = os.fstat(2)
    for stream, shown in ((f"{own.st_dev}:{own.st_ino}", "Hub: up"), ("0:0", "12:00:00 Hub: up")):
        monkeypatch.setenv("JOURNAL_STREAM", stream)
        with VenueLog(tmp_path / "logs", total_mb=1) as log:
            log.line("12:00:00 Hub: up")
        assert capfd.readouterr().err == f"{shown}\n"
