"""What the commands that run one part have in common."""

import argparse
import logging
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol, TypeVar

from greenway.commands import arguments
from greenway.errors import GreenwayError, InputError, suggestion
from greenway.parks import venue_park
from greenway.running.control import Control
from greenway.running.desktop import Size
from greenway.venue.data_folder import hub_locator
from greenway.venue.reading import read_venue
from greenway.venue.settings import Venue
from network_layer import Link, OfflineError, Station
from network_layer.client.link import TICK_S
from network_layer.client.show import show_of
from network_layer.kinds.show import CLOSED
from park_world import Park

PICTURE_EVERY_S = 10.0
_PATIENCE_S = 3.0
_CLOSED_REST_S = 0.25

log = logging.getLogger(__name__)


class _Named(Protocol):
    @property
    def name(self) -> str: ...


Entry = TypeVar("Entry", bound=_Named)
RunPart = Callable[[argparse.Namespace, Venue, Control], None]
PreparePart = Callable[[argparse.Namespace, Venue, Park], None]


def configure_part(
    parser: argparse.ArgumentParser,
    title: str,
    run_part: RunPart,
    prepare_part: PreparePart = lambda options, venue, park: None,
) -> None:
    """`prepare_part` is for an understudy. It only fills caches that `run_part` would fill."""

    def prepare(options: argparse.Namespace) -> None:
        venue = read_venue(options.venue)
        park = venue_park(venue)
        _ = park.locales
        prepare_part(options, venue, park)

    def run(options: argparse.Namespace) -> None:
        control = Control(getattr(options, "name", None) or title, options.supervised)
        try:
            run_part(options, read_venue(options.venue, control.venue_text), control)
            if control.afresh_because:
                _start_afresh(control)
        except GreenwayError as error:
            if not control.supervised:
                raise
            control.report("failed", message=str(error))
            sys.exit(2 if isinstance(error, InputError) else 1)

    arguments.add_venue(parser)
    parser.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)
    parser.set_defaults(run=run, prepare=prepare)


def _start_afresh(control: Control) -> None:
    log.info("%s; starting again", control.afresh_because)
    if control.supervised:
        control.report("afresh")
        return
    os.execv(sys.executable, [sys.executable, "-P", "-m", "greenway", *sys.argv[1:]])


def add_entry_arguments(parser: argparse.ArgumentParser, headless_help: str) -> None:
    arguments.add_hub(parser)
    parser.add_argument("--name", help="which one in the venue file; default: the first")
    parser.add_argument("--headless", action="store_true", help=headless_help)


def add_window_arguments(parser: argparse.ArgumentParser) -> None:
    add_entry_arguments(parser, "open no window, and write a picture to the data folder")
    parser.add_argument("--window", type=int, nargs=4, help=argparse.SUPPRESS)


def window_of(options: argparse.Namespace, size: Size) -> tuple[Size | None, Size]:
    """The position and size that the supervisor chose, if it did."""
    if options.window is None:
        return None, size
    left, top, width, height = options.window
    return (left, top), (width, height)


def choose(entries: Sequence[Entry], name: str | None, venue: Venue, what: str) -> Entry:
    """With no venue file there is one entry, which goes by any name."""
    for entry in entries:
        if name is None or venue.file is None or entry.name.casefold() == name.casefold():
            return entry
    known = suggestion(name or "", (entry.name for entry in entries))
    raise InputError(f"{venue.file} has no {what}{f' called {name}' if name else ''}. {known}")


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


@contextmanager
def joining(
    options: argparse.Namespace, venue: Venue, role: str, name: str, tick_s: float = TICK_S
) -> Iterator[Link]:
    """Its station keeps trying the hub."""
    locate = hub_locator(venue, role, options.hub, options.token)
    try:
        station = Station(name)
    except ValueError as error:
        raise InputError(str(error)) from None
    with Link(station, locate, tick_s) as link:
        yield link


@contextmanager
def joined(
    options: argparse.Namespace, venue: Venue, role: str, name: str, tick_s: float = TICK_S
) -> Iterator[Station]:
    with joining(options, venue, role, name, tick_s) as link:
        await_hub(link)
        yield link.station


def await_hub(link: Link, patience_s: float = _PATIENCE_S) -> None:
    """A token that the hub refuses at once is an error. A hub that is away is not."""
    try:
        link.wait_until_online(patience_s)
    except OfflineError as problem:
        if link.station.rejected:
            raise InputError(str(problem)) from None
        log.warning("%s; waiting for it", problem)


def beats_by_hours(control: Control, station: Station, per_second: float) -> Iterator[None]:
    """Far fewer while the hall is closed."""
    for _ in control.beats(per_second):
        yield
        if show_of(station).hours == CLOSED:
            time.sleep(_CLOSED_REST_S)


class Snapshots:
    """With no display, a station shows its work by replacing a picture now and then."""

    def __init__(self, path: Path | None, save: Callable[[Path], None]) -> None:
        self._path, self._save = path, save
        self._due = time.monotonic() + 2.0

    def take(self, *, final: bool = False) -> None:
        if self._path and (final or time.monotonic() >= self._due):
            self._due = time.monotonic() + PICTURE_EVERY_S
            draft = self._path.with_name(f".{self._path.name}")
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._save(draft)
                draft.replace(self._path)
            except OSError as error:
                log.warning("%s cannot be written: %s", self._path, error.strerror)
