"""Puts a command, and every part that it starts, on the clock of its venue."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from greenway.errors import InputError
from greenway.venue.reading import read_venue


@contextmanager
def in_the_zone_of(venue_file: Path) -> Iterator[None]:
    """Meanwhile local time is that of `hours.time_zone`: a server's own is often UTC."""
    zone = None
    if venue_file.is_file() and hasattr(time, "tzset"):
        with suppress(InputError):  # The command says what is wrong with it.
            zone = read_venue(venue_file).hours.time_zone
    if zone is None:
        yield
        return
    before = os.environ.get("TZ")
    os.environ["TZ"] = zone
    time.tzset()
    try:
        yield
    finally:
        del os.environ["TZ"]
        os.environ.update({} if before is None else {"TZ": before})
        time.tzset()
