"""Opens the text door that a venue file asks for."""

import itertools
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack

from avatars_hanim.planning import Thing, Vocabulary, fixed_things
from greenway.figures import packed_figure
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from greenway.venue.verbs import venue_vocabulary
from network_layer import Link, Station
from network_layer.doors.text.door import TextDoor, TextSettings
from network_layer.doors.text.port import TextPort
from network_layer.doors.text.prose.guidebook import Guidebook, Sight
from network_layer.reactor import ListenError
from park_world import PARK_LOCALE, Park
from park_world.things import ORIGIN

FIGURES = ("rider", "schoolgirl", "student", "chef", "guide", "artist")
_NOT_FURNITURE = ("place", "building", "outside")
_UNSAID = ("accept", "decline", "face", "reach")

log = logging.getLogger(__name__)


def open_text_door(
    venue: Venue, folder: DataFolder, running: ExitStack, park: Callable[[], Park]
) -> int | None:
    """The port on which it listens until `running` closes, or None if it does not."""
    entry = venue.text
    if not entry.enabled:
        return None
    station = Station("Text door")
    running.enter_context(Link(station, lambda: folder.hub_address("operator")))
    settings = TextSettings(
        entry.max_users, 60 * entry.idle_minutes, venue.words.word_filter(), folder.audit.record
    )
    book = guidebook(park(), venue_vocabulary(venue))
    door = TextDoor(station, book, _Figures(station).take, settings)
    try:
        port = TextPort(door, entry.listen, entry.port, entry.allow)
    except ListenError as error:
        # Riders can do without the text door, so this does not close the park.
        log.error("%s", error)
        return None
    running.callback(port.close)
    return port.port


def guidebook(park: Park, vocabulary: Vocabulary) -> Guidebook:
    sites = {site.name for site in park.sites}
    furniture = (
        Sight(each.id, each.sort, f"the {each.label}", each.locale, each.spot.position)
        for each in fixed_things(park, vocabulary)
        if each.sort not in _NOT_FURNITURE and each.id not in sites
    )

    def verbs_of(sort: str) -> list[str]:
        """Those of its own kind come first."""
        verbs, common = (
            vocabulary.verbs_of(Thing("", kind, "", PARK_LOCALE, ORIGIN))
            for kind in (sort, "thing")
        )
        shown = [v for v in verbs if v not in _UNSAID and (v not in common or v == "go_to")]
        shown = [verb for verb in shown if (sort, verb) != ("person", "fill")]  # their glass
        return [verb.replace("_", " ") for verb in sorted(shown, key=common.__contains__)]

    return Guidebook(park, furniture, verbs_of)


class _Figures:
    """Each is made once, off the hub's thread, and they are given out in turn."""

    def __init__(self, station: Station) -> None:
        self._uploads: list[Future[str]] = []
        self._turns = itertools.count()
        threading.Thread(target=self._make, args=(station,), daemon=True).start()

    def take(self) -> str:
        """Empty until the first is at the hub."""
        ready = [each.result() for each in self._uploads if each.done() and not each.exception()]
        return ready[next(self._turns) % len(ready)] if ready else ""

    def _make(self, station: Station) -> None:
        for name in FIGURES:
            self._uploads.append(station.upload(packed_figure(name)))
            wait(self._uploads)  # The hub takes only a few at once.
