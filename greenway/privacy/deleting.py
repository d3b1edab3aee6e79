"""Deletes all that a venue has stored of one visit, and says what it could not reach."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from bike_station.logbook import Shelf
from bike_station.logbook.lending import ask_bikes
from greenway.api.translation import PATIENCE_S, public_errors
from greenway.errors import GreenwayError, InputError
from greenway.privacy.listing import BIKES_ANSWER_S, Visit, visits
from greenway.privacy.sound import silence
from greenway.recording.visits import erase_visit
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from network_layer import RIDER, Rider, Station, derived_id
from network_layer.guarding.audit import STAFF
from network_layer.kinds.racing import Board, board_id
from network_layer.kinds.riding import RIDING
from park_director.races.records import without

BEYOND_REACH = (
    "Earlier backups, exported files and other venues' recordings may still hold it, "
    "and the log keeps what was typed until it expires."
)


class UnderWayError(InputError):
    """The visit has to end first."""


@dataclass(frozen=True)
class Deletion:
    visit: Visit
    deleted: list[str] = field(default_factory=list)  # of the visit's `holds`
    problems: list[str] = field(default_factory=list)  # sentences; deleting again retries them


def delete_visit(venue: Venue, visit_id: str, who: str, station: Station | None) -> Deletion:
    """`who` goes into the log. Scores need an operator's station. It blocks. Raises InputError."""
    folder = DataFolder(venue)
    with public_errors():
        visit = next((each for each in visits(venue, station) if each.id == visit_id), None)
    if visit is None:
        raise InputError(f'nothing is stored of a visit "{visit_id}": `greenway visits` lists them')
    if station and _is_under_way(station, visit):
        raise UnderWayError(
            f"{visit.visitor} is still riding. Wait, or end the ride: "
            "with End on the console's Hall page, or `greenway remove`."
        )
    done = Deletion(visit)

    def attempt(what: str, *steps: Callable[[], object]) -> bool:
        problems = len(done.problems)
        for step in steps:
            try:
                with public_errors():
                    step()
            except GreenwayError as error:
                done.problems.append(str(error))
        if (is_done := len(done.problems) == problems) and what in visit.holds:
            done.deleted.append(what)
        return is_done

    # Only the others say when a visit was, so they stay until its sound is gone.
    if attempt("sound", *(partial(silence, e, visit.began_s, visit.ended_s) for e in visit.sounds)):
        attempt("score", partial(_strike, station, visit))
        erasures = (partial(erase_visit, p, it.rider, it.began_s) for p, it in visit.recordings)
        attempt("recording", *erasures)
        attempt("ride", partial(_forget_ride, folder, station, visit))
    folder.audit.record(STAFF, who, f"deleted the visit {visit.id}", ", ".join(done.deleted))
    return done


def _is_under_way(station: Station, visit: Visit) -> bool:
    riders = ((each.id, Rider.of(each)) for each in station.objects(RIDER))
    riding = (derived_id(its, repr(it.began_s)) for its, it in riders if it.stage == RIDING)
    return any(each.startswith(visit.id) for each in riding)


def _strike(station: Station | None, visit: Visit) -> None:
    """The ghost is the best record's splits, so it goes with that."""
    if not visit.scores:
        return
    if station is None:
        raise GreenwayError("its scores can be deleted only while the venue runs")
    if thing := station.get(board_id(station.venue)):
        after = without(Board.of(thing), lambda record: record.id in visit.scores).table()
        station.change(thing.id, {n: after[n] for n in ("today", "all_time")}).result(PATIENCE_S)


def _forget_ride(folder: DataFolder, station: Station | None, visit: Visit) -> None:
    if not visit.has_ride:
        return
    try:
        was_here = Shelf(folder.rides).delete(visit.id)
    except OSError as error:
        raise GreenwayError(f"{folder.rides} cannot be changed: {error.strerror}") from None
    if station and not was_here:
        kept, silent = ask_bikes(station, visit.id, BIKES_ANSWER_S, forgets=True)
        if kept or silent:
            raise GreenwayError("a bike on another machine may still have its ride")
