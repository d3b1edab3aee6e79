"""Runs a recorder to its end: in a running venue, or through a ride in a rehearsal."""

import time
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from greenway.errors import GreenwayError
from greenway.recording.blocks import Writer
from greenway.recording.contents import Header
from greenway.recording.recorder import Recorder, header_for
from greenway.recording.rehearsal import Rehearsal
from greenway.venue.settings import Venue
from network_layer import Station

STEPS_PER_S = 10
WARM_UP_S = 10.0  # of a rehearsal's life, before its ride
_FETCHES_WITHIN_S = 20.0

Progress = Callable[[float], None]  # with the seconds that are done


def record_venue(
    station: Station,
    header: Header,
    path: Path,
    for_s: float,
    beats: Iterable[None],
    *,
    voices: bool,
) -> None:
    """Until `beats` end or the time is up. If it must stop sooner, what it has is kept."""
    park = station.park
    with closing(Writer(path)) as writer:
        recorder = Recorder(station, writer, header, voices=voices)
        try:
            for _ in beats:
                if (station.park, station.venue) != (park, header.venue):
                    raise GreenwayError("the hub has opened another park")
                recorder.step()
                if recorder.at_s >= for_s:
                    break
            recorder.stop()
            deadline = time.monotonic() + _FETCHES_WITHIN_S
            while recorder.is_fetching and station.online and time.monotonic() < deadline:
                time.sleep(0.02)
                recorder.fetch()
        except GreenwayError as error:
            raise GreenwayError(
                f"{error}. {path} holds the {recorder.at_s:.0f} s before."
            ) from None
        finally:
            recorder.close()


def record_ride(venue: Venue, seed: int, path: Path, for_s: float, progress: Progress) -> None:
    with closing(Writer(path)) as writer, Rehearsal(venue, seed) as rehearsal:
        rehearsal.advance(WARM_UP_S)
        station = rehearsal.station("Recorder")
        rehearsal.add_bike()
        header = header_for(station, rehearsal.brief, venue)
        with closing(Recorder(station, writer, header, voices=False)) as recorder:
            while recorder.at_s < for_s - 1e-3:
                rehearsal.advance(1 / STEPS_PER_S)
                recorder.step()
                progress(recorder.at_s)
            recorder.stop()
            while recorder.is_fetching:
                rehearsal.settle()
                recorder.fetch()
