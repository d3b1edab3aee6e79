"""What the tablet says of a scenario, and the orders that it gives."""

import math
from concurrent.futures import Future

from handheld_app import wording
from handheld_app.posing.notices import Notices
from handheld_app.translation import tr, translatable
from handheld_app.translation.scenarios import BUILT_IN_WORDS
from network_layer import Station, WorldObject
from network_layer.client import scenarios
from network_layer.kinds.scenarios import (
    FAILED,
    PAUSED,
    READY,
    RUNNING,
    STANDBY,
    STOPPED,
    Dial,
    Scenario,
    sorts_of,
    states_of,
)

_STATUSES = {
    RUNNING: translatable("Running"),
    PAUSED: translatable("Paused"),
    STOPPED: translatable("Stopped"),
    FAILED: translatable("Failed"),
    READY: translatable("Ready"),
    STANDBY: translatable("Waits until this venue leads"),
}
_MOST_STATES = 6
_FEWEST_NOTCHES = 20


class Orders:
    """It says why one was refused, or that nobody answered."""

    def __init__(self, station: Station, notices: Notices) -> None:
        self._station, self._notices = station, notices
        self._waiting: dict[Future[None], float] = {}

    def give(
        self, action: str, name: str, figure: str = "", control: str = "", to: float | None = None
    ) -> None:
        """As `network_layer.client.scenarios.order`."""
        if self._station.online:
            asked = scenarios.order(self._station, action, name, figure, control, to)
            self._waiting[asked] = self._station.monotonic() + scenarios.PATIENCE_S

    def step(self) -> None:
        for asked, deadline_s in list(self._waiting.items()):
            if not asked.done() and self._station.monotonic() < deadline_s:
                continue
            del self._waiting[asked]
            if not asked.done():
                silence = tr("The park's director does not answer. Tell a technician.")
                self._notices.say(silence, icon="warning")
            elif failure := asked.exception():
                self._notices.say(wording.refused(str(failure)), icon="warning")


def listed(station: Station) -> list[WorldObject]:
    """By title. A behaviour that nothing has is offered with the figures instead."""

    def is_idle_behaviour(thing: WorldObject) -> bool:
        scenario = Scenario.of(thing)
        return scenario.status == READY and bool(sorts_of(thing)) and not trouble_of(scenario)

    running = (each for each in scenarios.scenarios(station) if not is_idle_behaviour(each))
    return [*sorted(running, key=title_of), *scenarios.on_standby(station)]


def said(words: str) -> str:
    """A title or a label. Those that come with Greenway are translated."""
    return wording.sentence_case(tr(words) if words in BUILT_IN_WORDS else wording.one_line(words))


def title_of(thing: WorldObject) -> str:
    title = thing.properties.get("title")
    return said(title if title and isinstance(title, str) else thing.name)


def status_of(thing: WorldObject) -> str:
    scenario = Scenario.of(thing)
    facts = [tr(_STATUSES.get(scenario.status, ""))]
    if scenario.copies > 0 and sorts_of(thing):
        facts.append(tr("{count} figure", "{count} figures", count=scenario.copies))
    return " · ".join(filter(None, facts))


def doing(thing: WorldObject) -> str:
    """Its states, with how many are in each."""
    states, counted = list(states_of(thing).items()), bool(sorts_of(thing))
    named = (f"{said(name)} {count}" if counted else said(name) for name, count in states)
    listing = " · ".join(list(named)[:_MOST_STATES])
    return listing and tr("Now: {states}", states=listing)


def trouble_of(scenario: Scenario) -> str:
    """The director's own words, which name the line."""
    lines = []
    if scenario.failure:
        lines.append(tr("It failed: {reason}", reason=wording.one_line(scenario.failure)))
    if scenario.mistake:
        mistake = wording.one_line(scenario.mistake)
        lines.append(tr("Its file has a mistake: {mistake}", mistake=mistake))
    return "\n".join(lines)


def notched(dial: Dial, share: float) -> float:
    """The round value that is about that share of the way up."""
    span = dial.high - dial.low
    if not (0 < share < 1 and 1e-9 < span < 1e15):
        return dial.high if share >= 1 else dial.low
    decade = 10.0 ** math.floor(math.log10(span / _FEWEST_NOTCHES))
    notch = decade * (5 if span / decade >= 5 * _FEWEST_NOTCHES else 1)
    value = round(notch * round((dial.low + share * span) / notch), 10)
    return min(max(value, dial.low), dial.high)


def reading(dial: Dial, value: float) -> str:
    return f"{tr('{amount:.4g}', amount=value)} {wording.one_line(dial.unit)}".strip()
