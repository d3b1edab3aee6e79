"""`greenway run`: the whole venue."""

import argparse
import logging
import math
import time
from typing import Any

from greenway.commands import arguments
from greenway.running.control import Control
from greenway.running.logs import goes_to_journal
from greenway.running.stations import has_display
from greenway.running.supervisor import POLL_S, Supervisor
from greenway.running.whole import whole_venue
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from greenway.venue.settings import Venue
from network_layer.kinds.show import OPEN

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_venue(parser)
    parser.add_argument(
        "--headless", action="store_true", help="open no windows, ride by itself, write pictures"
    )
    parser.add_argument(
        "--seconds", type=arguments.number(0, 1e9), help="stop this long after everything is up"
    )
    parser.add_argument(
        "--unattended",
        action="store_true",
        help="keep trying a part that cannot start, and reopen a window that is closed",
    )
    arguments.add_json(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    venue = read_venue(options.venue)
    headless = options.headless or not has_display()
    control = Control("Greenway", supervised=False)
    folder = DataFolder(venue)
    with whole_venue(venue, headless=headless, unattended=options.unattended) as whole:
        supervisor, day, end = whole.supervisor, whole.day, None
        while not (control.stopping or supervisor.closed_by_user):
            whole.poll()
            if end is None and supervisor.has_opened:
                _greet(venue, supervisor, headless, day.health().hours)
                end = time.monotonic() + (math.inf if options.seconds is None else options.seconds)
            if end is not None and time.monotonic() >= end:
                break
            time.sleep(POLL_S)
        census = next((hub.status for hub in supervisor.parts("hub")), {})
    summary: dict[str, Any] = {
        "frames": int(sum(wall.total("frames") for wall in supervisor.parts("wall"))),
        "riders": census.get("riders", 0),
        "ridden_m": round(sum(bike.total("ridden_m") for bike in supervisor.parts("bike")), 1),
        "characters": census.get("characters", 0),
        "restarts": supervisor.restarts,
    }
    if headless:
        screens = (*supervisor.parts("wall"), *supervisor.parts("handheld"))
        pictures = (folder.picture_of(screen.name) for screen in screens)
        summary["pictures"] = [str(path) for path in pictures if path.exists()]
    arguments.show(summary, options.json)


def _greet(venue: Venue, supervisor: Supervisor, headless: bool, hours: str) -> None:
    way_out = "" if goes_to_journal() else " Ctrl-C closes it."
    log.info("The park is %s.%s", "open" if hours == OPEN else "ready to open", way_out)
    if headless:
        log.info("There are no windows: pictures appear in %s", DataFolder(venue).pictures)
    elif any(bike.protocol == "keyboard" for bike in venue.bikes):
        log.info("Arrow keys pedal, steer and brake; the space bar rings the bell.")
    for part in (*supervisor.parts("audio"), *supervisor.parts("hub")):
        if news := part.status.get("news"):
            log.info("%s", news)
