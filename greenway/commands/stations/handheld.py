"""`greenway handheld`: one tablet."""

import argparse
import sys
from collections.abc import Callable
from dataclasses import replace

from greenway.errors import GreenwayError, InputError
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
from handheld_app import (
    Remote,
    TabletError,
    TabletSettings,
    prepare_tablet,
    run_own_tablet,
    run_tablet,
)
from network_layer.client.pairing import PairingError
from network_layer.wire.fields import WireError, check
from network_layer.wire.invitations import InvitationError
from network_layer.world.limits import Name

_REMOTE_ACTIONS = ("down", "move", "up", "where", "state", "shot")


def configure(parser: argparse.ArgumentParser) -> None:
    configure_part(parser, "Tablet", _run, lambda *_: prepare_tablet())
    add_window_arguments(parser)
    parser.add_argument(
        "--join",
        nargs="?",
        const="",
        metavar="LINK-OR-CODE",
        help="from `greenway pair`; alone, it rejoins the hub that it remembers, or asks on screen",
    )
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")


def _run(options: argparse.Namespace, venue: Venue, control: Control) -> None:
    entry, folder = choose(venue.tablets, options.name, venue, "tablet"), DataFolder(venue)
    name, headless = options.name or entry.name, options.headless or not has_display()
    position, size = window_of(options, entry.size)
    settings = TabletSettings(
        size,
        headless,
        entry.fullscreen or options.fullscreen,
        position,
        folder.figure_cache,
        language=entry.language,
        idle_s=entry.idle_s,
    )
    picture = folder.picture_of(entry.name) if headless else None
    snapshots: Snapshots | None = None
    shown_by: Remote | None = None

    def on_frame(remote: Remote) -> None:
        nonlocal snapshots, shown_by
        if snapshots is None or remote is not shown_by:
            snapshots, shown_by = Snapshots(picture, lambda path: remote.shot(str(path))), remote
        control.status()
        control.serve({action: getattr(remote, action) for action in _REMOTE_ACTIONS})
        snapshots.take(final=control.stopping)
        if control.stopping:
            remote.stop()

    try:
        if options.join is None:
            settings = replace(settings, memory=folder.memory_of(name))
            with joined(options, venue, entry.role, name) as station:
                station.role = station.role or entry.role  # also while the hub is away
                run_tablet(station, station_park(station, venue, control), settings, on_frame)
        else:
            memory = folder.memory_of(f"{name} joined") if options.name or venue.file else None
            _join(options, replace(settings, memory=memory), control, on_frame)
    except TabletError as error:
        raise GreenwayError(str(error)) from None
    if not control.stopping:
        control.report("closed")


def _join(
    options: argparse.Namespace,
    settings: TabletSettings,
    control: Control,
    on_frame: Callable[[Remote], None],
) -> None:
    if options.hub or options.token:
        raise InputError("--join finds the hub by itself, so it takes no --hub or --token")
    try:
        check(options.name or "", Name, "a station's name")
        again = run_own_tablet(replace(settings, name=options.name or ""), options.join, on_frame)
    except (InvitationError, PairingError, WireError) as error:
        raise InputError(str(error)) from None
    if again:
        sys.argv.append("--join=")  # An invitation works only once, and the last option counts.
        control.start_afresh("the tablet has left its park")
