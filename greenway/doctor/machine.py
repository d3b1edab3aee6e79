"""Checks the clock, the disk and the store."""

import ctypes
import math
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from greenway.doctor.findings import Finding
from greenway.hours.timetable import Timetable
from greenway.keeping.backing_up import verified_kinds
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from network_layer.hub.store import StoreError

LEAST_FREE_MB, AMPLE_FREE_MB = 200, 2000
_TIME_ERROR = 5  # of adjtimex(2): nothing keeps the clock right
_SLACK_S = 86_400
_USE_NTP = "Run `sudo timedatectl set-ntp true`, and let UDP port 123 out through the firewall."


def is_synchronised() -> bool | None:
    if sys.platform != "linux":
        return None
    # With its modes left at zero, a `struct timex` only asks.
    state = ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(512))
    return None if state < 0 else bool(state != _TIME_ERROR)


def check_clock(venue: Venue) -> Iterator[Finding]:
    now, timetable = time.time(), Timetable(venue.hours)
    zone = venue.hours.time_zone or time.strftime("%Z")
    said = f"It is {timetable.in_words(now)} ({zone})"
    written = (Path(__file__), DataFolder(venue).store)
    if any(os.access(path, os.F_OK) and path.stat().st_mtime > now + _SLACK_S for path in written):
        fix = f"{_USE_NTP} If it happens after each power cut, replace the clock's battery."
        yield Finding("failed", f"{said}, which is before this venue's files were written.", fix)
    elif (kept := is_synchronised()) is False:
        yield Finding("warning", f"{said}, and no time server keeps the clock right.", _USE_NTP)
    else:
        yield Finding("ok", f"{said}{', by a time server' if kept else ''}.")
    is_open, until_s = timetable.at(now)
    if until_s < math.inf:
        state = "open" if is_open else "closed"
        yield Finding(
            "ok", f"By its hours the hall is {state} until {timetable.in_words(until_s)}."
        )
    elif not is_open:
        yield Finding("warning", "The hall does not open for a year.", "Give times in [hours].")


def check_disk(venue: Venue) -> Iterator[Finding]:
    folder = DataFolder(venue)
    place = next(p for p in (folder.path, *folder.path.parents) if os.access(p, os.F_OK))
    try:
        with tempfile.TemporaryFile(dir=place, buffering=0) as file:
            file.write(bytes(4096))
            os.fsync(file.fileno())
    except OSError as error:
        fix = "Run this as the venue's user, free some space, or set `data` to another folder."
        yield Finding("failed", f"{place} cannot be written: {error.strerror}.", fix)
        return
    free_mb = shutil.disk_usage(place).free / 1e6
    found = f"{free_mb / 1000:.1f} GB are free for {folder.path}."
    if free_mb < AMPLE_FREE_MB:
        fix = f"Free {AMPLE_FREE_MB / 1000:g} GB. Old backups and recordings are the largest files."
        yield Finding("failed" if free_mb < LEAST_FREE_MB else "warning", found, fix)
    else:
        yield Finding("ok", found)
    # Reading makes files beside the store, which its owner must be able to write.
    if folder.store.exists() and folder.store.stat().st_uid == os.geteuid():
        try:
            count = verified_kinds(folder.store).total()
        except StoreError as error:
            yield Finding("failed", str(error), "Bring a backup back with `greenway restore`.")
        else:
            yield Finding("ok", f"The store is sound, with {count} objects.")
