"""Scenarios' panels, and objects' behaviours, for an operator of any venue.

An order's future fails with RefusedError if the director says no. If no director is running it
never ends, so give up on it after `PATIENCE_S`.
"""

from concurrent.futures import Future, InvalidStateError
from contextlib import suppress

from network_layer.client.errors import OfflineError, RefusedError
from network_layer.client.station import Station
from network_layer.kinds import CHARACTER, MODEL
from network_layer.kinds.acting import ITEM
from network_layer.kinds.bodies import LOOSE_SORTS, sort_of
from network_layer.kinds.bus import GUIDE_ROUTINE
from network_layer.kinds.life import PasserBy, is_passer_by
from network_layer.kinds.scenarios import (
    ANY_CHARACTER,
    ANY_MODEL,
    ORDER,
    OUTCOME,
    SCENARIO,
    STANDBY,
    Scenario,
    sorts_of,
    started_on,
)
from network_layer.kinds.sounds import SOUND
from network_layer.wire.messages import Event
from network_layer.world.objects import WorldObject, new_id

PATIENCE_S = 8.0
_ON_WHEELS = "cyclist"
_NOT_ROUTINES = frozenset(
    {ANY_MODEL, _ON_WHEELS, "passer-by", "acrobat", "ballplayer", "astronaut"}
)


def scenarios(station: Station) -> list[WorldObject]:
    """Those of the leading venue, by name. The station must see `BACKSTAGE`."""
    return [each for each in station.objects(SCENARIO) if Scenario.of(each).status != STANDBY]


def on_standby(station: Station) -> list[WorldObject]:
    """This venue's own files, while another venue leads."""
    return [each for each in station.objects(SCENARIO) if Scenario.of(each).status == STANDBY]


def behaviours_for(station: Station, thing: WorldObject) -> list[WorldObject]:
    """The scenarios that can be started on it."""
    return [each for each in scenarios(station) if fits(each, thing)]


def fits(scenario: WorldObject, thing: WorldObject) -> bool:
    return any(_fits(sort, thing) for sort in sorts_of(scenario))


def moves_as_a_model(thing: WorldObject) -> bool:
    """Whether it takes the behaviours that are `for any model`. What is being carried does not."""
    is_placed = thing.kind in (MODEL, SOUND) and thing.kept
    is_loose = thing.kind == ITEM or sort_of(thing) in LOOSE_SORTS
    return (is_placed or is_loose) and thing.motion.parent.site is None


def behaviour_of(station: Station, thing_id: str) -> WorldObject | None:
    """The one that an operator has started on it."""
    return next((each for each in scenarios(station) if thing_id in started_on(each)), None)


def press(station: Station, scenario: str, button: str, figure: str = "") -> Future[None]:
    """`figure` is an id. With none, the button of every copy is pressed."""
    return order(station, "press", scenario, figure, button)


def set_dial(
    station: Station, scenario: str, dial: str, value: float | None, figure: str = ""
) -> Future[None]:
    """In the dial's own unit. The venue's hand stays on it until None lets go."""
    return order(station, "set", scenario, figure, dial, value)


def order(
    station: Station,
    action: str,
    scenario: str,
    figure: str = "",
    control: str = "",
    value: float | None = None,
) -> Future[None]:
    """One of `ACTIONS`. With a `figure`, "start" and "stop" are of that object's behaviour."""
    outcome: Future[None] = Future()
    ticket, asked_s = new_id(), station.monotonic()

    def end(failure: BaseException | None) -> None:
        stop_listening()
        with suppress(InvalidStateError):
            outcome.set_exception(failure) if failure else outcome.set_result(None)

    def hear(event: Event) -> None:
        if event.kind == OUTCOME and event.details.get("ticket") == ticket:
            problem = event.details.get("problem")
            end(RefusedError(str(problem)) if problem else None)
        elif station.monotonic() - asked_s > PATIENCE_S:
            end(OfflineError("no director answered"))

    details = {"ticket": ticket, "action": action, "scenario": scenario, "figure": figure}
    details_too = {"control": control, "value": None if value is None else float(value)}
    stop_listening = station.listen(hear)
    try:
        sent = station.announce(ORDER, details | details_too)
    except BaseException:
        stop_listening()
        raise
    sent.add_done_callback(lambda _: end(sent.exception()) if sent.exception() else None)
    return outcome


def _fits(sort: str, thing: WorldObject) -> bool:
    if thing.kind != CHARACTER:
        return sort == ANY_MODEL and moves_as_a_model(thing)
    # A guest, a resident, a pacer and a bus's guide each have someone to move them already.
    if not (thing.kept or is_passer_by(thing)) or PasserBy.of(thing).routine == GUIDE_ROUTINE:
        return False
    if is_passer_by(thing) and PasserBy.of(thing).vehicle:
        return sort == _ON_WHEELS
    return sort == ANY_CHARACTER or sort not in _NOT_ROUTINES
