import time

from network_layer.guarding import audit
from network_layer.guarding.audit import CHAT, LINK, STAFF, AuditLog
from network_layer.guarding.guesses import Guesses

DAY_S = 86_400


def test_entries_are_read_by_time_and_kind_and_go_after_the_days_that_were_set(tmp_path):
    clock = [1_800_000_000.0]
    log = AuditLog(tmp_path / "audit", 3, lambda: clock[0])
    for day in range(6):
        clock[0] += DAY_S
        log.record(CHAT, "Ana", "wrote", f"day {day}\n\u2028")
        log.record(LINK, "Wall", "joined")
    assert [e.details for e in log.read(clock[0] - 1.5 * DAY_S, kinds=[CHAT])] == [
        "day 4\n\u2028",
        "day 5\n\u2028",
    ]
    assert len(log.read(until_s=clock[0] - 1)) == 6
    assert list(log.newest_first()) == log.read()[::-1]
    log.forget_old()
    stored = b"".join(path.read_bytes() for path in (tmp_path / "audit").iterdir())
    assert b"day 1" not in stored and b"day 2" in stored
    AuditLog(tmp_path / "audit", 0, lambda: clock[0]).forget_old()
    assert list((tmp_path / "audit").iterdir()) == []


def test_a_flood_of_chat_fills_its_own_file_and_a_torn_line_costs_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(audit, "MAX_FILE_BYTES", 2000)
    log = AuditLog(tmp_path)
    log.record(STAFF, "Ana", "first")
    with next(tmp_path.iterdir()).open("ab") as file:
        file.write(b'{"time_s": 17')
    for _ in range(100):
        log.record(CHAT, "Troll", "wrote", "x" * 100)
    log.record(STAFF, "Ana", "second")
    assert [each.what for each in log.read(kinds=[STAFF])] == ["first", "second"]
    assert log.read(kinds=[CHAT])[-1].what == audit.FULL
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) < 3000


def test_a_log_that_cannot_be_written_says_so_once(tmp_path, caplog):
    (tmp_path / "audit").touch()
    log = AuditLog(tmp_path / "audit", utc=time.time)
    log.record(LINK, "Wall", "joined")
    log.record(LINK, "Wall", "left")
    assert len(caplog.records) == 1


def guesses_in_an_hour(address_of):
    guesses, count = Guesses(), 0
    for second in range(3600):
        while not guesses.wait_s(address_of(count), second):
            guesses.wrong(address_of(count), second)
            count += 1
    return count


def test_guessing_is_slow_from_one_address_and_from_many():
    # Five at once; then after 30, 90, 210, 450 and 930 s; then one every 900 s.
    assert guesses_in_an_hour(lambda _: "one") == 5 + 5 + 2
    assert guesses_in_an_hour(lambda count: count) == 30 + 359
