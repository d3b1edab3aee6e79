"""Scenarios as operators see them, and the orders that they give."""

from dataclasses import dataclass
from typing import NamedTuple

from network_layer.kinds.view import View
from network_layer.world.objects import WorldObject, derived_id

SCENARIO = "scenario"
BACKSTAGE = "backstage"  # a locale that is nowhere in the park, and that every venue is told of

# A scenario's status.
RUNNING, PAUSED, STOPPED, FAILED = "running", "paused", "stopped", "failed"
READY = "ready"  # to be started by hand
STANDBY = "standby"  # A file of this venue's, which runs once the venue leads.

# Events.
ORDER = "scenario_order"  # {"ticket", "action", "scenario", "figure", "control", "value"}
OUTCOME = "scenario_outcome"  # {"ticket", "problem"}
ACTIONS = ("start", "stop", "pause", "resume", "step", "press", "set", "watch")
WATCH_S = 10.0  # for which a "watch" lasts

ANY_CHARACTER, ANY_MODEL = "character", "model"  # sorts


class Dial(NamedTuple):
    name: str
    low: float
    high: float
    value: float
    unit: str
    rule: str  # latest, lowest, highest, mean or staff
    held: bool  # by the staff of some venue


class Note(NamedTuple):
    """A line that was carried out."""

    number: int
    time_s: float  # on the scenario's own clock
    figure: str  # a name
    line: int
    text: str


@dataclass(frozen=True)
class Scenario(View):
    """The object's name is the scenario's. The functions below read its lists."""

    title: str = ""
    about: str = ""
    status: str = STOPPED
    built_in: bool = False
    copies: int = 0  # that are running: one for the park, or one for each figure
    failure: str = ""  # why it, or one figure's copy, was stopped
    mistake: str = ""  # in its file as that is now, which is therefore not what runs
    digest: str = ""  # of the file as it was last read
    watched: str = ""  # the id of the figure whose states and notes alone are shown
    ordered_at: int = 0  # the tick of the last order whose outcome is shown


def scenario_id(name: str, *, standby: bool = False) -> str:
    return derived_id(SCENARIO, STANDBY if standby else "", name)


def _rows(thing: WorldObject, name: str) -> list[object]:
    rows = thing.properties.get(name)
    return rows if isinstance(rows, list) else []


def _texts(thing: WorldObject, name: str) -> list[str]:
    return [each for each in _rows(thing, name) if isinstance(each, str)]


def buttons_of(thing: WorldObject) -> list[str]:
    return _texts(thing, "buttons")


def sorts_of(thing: WorldObject) -> list[str]:
    """Of the figures that it is for. One for the whole park has none."""
    return _texts(thing, "sorts")


def started_on(thing: WorldObject) -> list[str]:
    """The ids of the objects on which operators have started it."""
    return _texts(thing, "started_on")


def dials_of(thing: WorldObject) -> list[Dial]:
    dials = []
    for row in _rows(thing, "dials"):
        match row:
            case [str(name), float(low), float(high), float(value), str(unit), str(rule), held]:
                if low < high:
                    dials.append(Dial(name, low, high, value, unit, rule, held is True))
    return dials


def states_of(thing: WorldObject) -> dict[str, int]:
    """How many of its copies are in each state."""
    states = {}
    for row in _rows(thing, "states"):
        match row:
            case [str(name), int(count)]:
                states[name] = count
    return states


def notes_of(thing: WorldObject) -> list[Note]:
    """The latest last. There are some only while it is watched or paused."""
    notes = []
    for row in _rows(thing, "notes"):
        match row:
            case [int(number), float(time_s), str(figure), int(line), str(text)]:
                notes.append(Note(number, time_s, figure, line, text))
    return notes
