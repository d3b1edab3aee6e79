"""Gathers what the ride logs, the velodrome's board and the recordings each know of a visit."""

import logging
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from bike_station.logbook import Shelf
from bike_station.logbook.lending import ask_bikes, synopses_in
from greenway.errors import GreenwayError
from greenway.privacy.sound import sound_files
from greenway.recording import visits as recorded
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from network_layer import Station, derived_id
from network_layer.hub.store import Store, StoreError
from network_layer.kinds.racing import BOARD, Board, Record, board_id

BIKES_ANSWER_S = 3.0
UNLOGGED_S = 600.0  # for which a visit is taken to have lasted, if no log says
_SLACK_S = 30.0  # A log does not count a countdown, nor the summary.

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Visit:
    id: str
    visitor: str
    bike: str
    began_s: float  # UTC
    ended_s: float
    has_ride: bool = False
    scores: frozenset[str] = frozenset()  # the ids of its records
    recordings: tuple[tuple[Path, recorded.Visit], ...] = ()
    sounds: tuple[Path, ...] = ()

    @property
    def holds(self) -> list[str]:
        """What is stored of it, in words."""
        stored = self.has_ride, self.scores, self.recordings, self.sounds
        words = "ride", "score", "recording", "sound"
        return [word for word, there in zip(words, stored, strict=True) if there]


def visits(venue: Venue, station: Station | None = None) -> list[Visit]:
    """Newest first. With an operator's station, bikes on other machines are asked. It blocks."""
    folder, found = DataFolder(venue), dict[str, Visit]()
    lent = ask_bikes(station, "", BIKES_ANSWER_S)[0] if station else []
    for ride in (*Shelf(folder.rides).synopses(), *(e for a in lent for e in synopses_in(a))):
        it, lasted_s = ride.heading, ride.last.ridden_s + _SLACK_S
        found[it.id] = Visit(it.id, it.visitor, it.bike, it.began_s, it.began_s + lasted_s, True)
    for path, seen in _recorded(folder):
        its_id = derived_id(seen.rider, repr(seen.began_s))[:6]
        times_s = seen.began_s, seen.began_s + UNLOGGED_S
        visit = found.get(its_id) or Visit(its_id, seen.visitor, seen.bike, *times_s)
        found[its_id] = replace(visit, recordings=(*visit.recordings, (path, seen)))
    for record in _records(folder, station):
        rider = next((each for each in found.values() if _is_of(record, each)), None)
        times_s = record.at_s - record.time_s - _SLACK_S, record.at_s + _SLACK_S
        visit = rider or found.get(record.id) or Visit(record.id, record.name, "", *times_s)
        found[visit.id] = replace(visit, scores=visit.scores | {record.id})
    sounds = sound_files(venue)
    heard = (
        replace(it, sounds=tuple(s.path for s in sounds if s.overlaps(it.began_s, it.ended_s)))
        for it in found.values()
    )
    return sorted(heard, key=lambda each: -each.began_s)


def _is_of(record: Record, visit: Visit) -> bool:
    for _, seen in visit.recordings:
        if derived_id(seen.rider, repr(seen.began_s), str(record.laps)).startswith(record.id):
            return True
    is_meanwhile = visit.began_s <= record.at_s <= visit.ended_s
    return visit.has_ride and record.name == visit.visitor and is_meanwhile


def _recorded(folder: DataFolder) -> list[tuple[Path, recorded.Visit]]:
    found = []
    for path in recorded.recordings_in(folder.recordings):
        try:
            found += [(path, each) for each in recorded.visits_in(path)]
        except GreenwayError as error:
            log.warning("%s", error)
    return found


def _records(folder: DataFolder, station: Station | None) -> list[Record]:
    things = []
    if station:
        things = list(filter(None, [station.get(board_id(station.venue))]))
    elif folder.store.exists():
        with suppress(StoreError), closing(Store(folder.store, read_only=True)) as store:
            things = [each for each in store.objects() if each.kind == BOARD]
    return [each for board in map(Board.of, things) for each in (*board.today, *board.all_time)]
