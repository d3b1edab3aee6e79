"""`greenway handheld`: one tablet."""

import argparse

from greenway.errors import GreenwayError
from greenway.running.control import Control
from greenway.running.following import station_park
from greenway.running.stations import (
    Snapshots,
    add_window_arguments,
    choose,
    configure_part,
    has_display,
    joined,
    window_of,
)
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from handheld_app import Remote, TabletError, TabletSettings, run_tablet

_REMOTE_ACTIONS = ("down", "move", "up", "where", "state", "shot")


def configure(parser: argparse.ArgumentParser) -> None:
    configure_part(parser, "Tablet", _run)
    add_window_arguments(parser)


def _run(options: argparse.Namespace, venue: Venue, control: Control) -> None:
    entry, folder = choose(venue.tablets, options.name, venue, "tablet"), DataFolder(venue)
    headless = options.headless or not has_display()
    position, size = window_of(options, entry.size)
    settings = TabletSettings(size, headless, entry.fullscreen, position, folder.figure_cache)
    picture = folder.picture_of(entry.name) if headless else None
    snapshots: Snapshots | None = None

    def on_frame(remote: Remote) -> None:
        nonlocal snapshots
        snapshots = snapshots or Snapshots(picture, lambda path: remote.shot(str(path)))
        control.status()
        control.serve({action: getattr(remote, action) for action in _REMOTE_ACTIONS})
        snapshots.take(final=control.stopping)
        if control.stopping:
            remote.stop()

    with joined(options, venue, "operator", options.name or entry.name) as station:
        try:
            run_tablet(station, station_park(station, venue, control), settings, on_frame)
        except TabletError as error:
            raise GreenwayError(str(error)) from None
    if not control.stopping:
        control.report("closed")
