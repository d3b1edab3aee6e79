"""What may fill each kind of slot, given the names that a file has declared."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple

from park_director.scenarios.chart import Chart, Dial, ScenarioError
from park_director.scenarios.language.outline import NUMBER, TEXT, WORD, Line
from park_director.scenarios.language.patterns import Filled, Fitting, Found, Value
from park_director.scenarios.naming import named
from park_director.scenarios.registry import CannotError, Cue, Entry, Registry
from park_director.scenarios.running.machine import Machine
from park_director.scenarios.world import ANYONE, VISITOR, Location

LARGEST = 1e6
UNITS: Mapping[str, Mapping[str, float]] = {
    "duration": {
        **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1.0),
        **dict.fromkeys(("min", "mins", "minute", "minutes"), 60.0),
        **dict.fromkeys(("h", "hour", "hours"), 3600.0),
    },
    "distance": {
        **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), 1.0),
        **{"cm": 0.01, "km": 1000.0, "ft": 0.3048, "feet": 0.3048},
    },
    "speed": {"km/h": 1 / 3.6, "kph": 1 / 3.6, "kmh": 1 / 3.6, "m/s": 1.0, "mph": 0.44704},
    "share": {"%": 0.01, "percent": 0.01, "per cent": 0.01},
    "number": {},
}
_EXAMPLES = {
    "duration": 'a time such as "3 s"',
    "distance": 'a distance such as "5 m"',
    "speed": 'a speed such as "12 km/h"',
    "share": 'a share such as "30%"',
    "number": "a number",
}


class Whom(NamedTuple):
    """Anyone of a sort, or one in particular."""

    sort: str = ANYONE
    only: str = ""


class Setting(NamedTuple):
    """For a dial: in SI units, or if it is a plain number in the dial's own."""

    amount: float
    measure: str


def measure_of(unit: str) -> str:
    return next((measure for measure, units in UNITS.items() if unit in units), "number")


def with_unit(dial: Dial, measure: str, line: int = 0) -> float:
    """What a setting of that measure is divided by, to be in the dial's own unit."""
    if measure not in ("number", measure_of(dial.unit)):
        unit = f"is in {dial.unit}" if dial.unit else "has no unit"
        raise ScenarioError(f"that dial {unit}, so it cannot take {_EXAMPLES[measure]}.", line)
    return 1.0 if measure == "number" else dial.scale


def values(filled: Filled, machine: Machine) -> dict[str, object]:
    return {name: value.get(machine) for name, value in filled.items()}


@dataclass(eq=False)
class Scope:
    chart: Chart
    registry: Registry  # with the language's own words
    places: tuple[str, ...]
    states: list[str] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)
    spots: dict[str, Value | None] = field(default_factory=dict)  # None until it is remembered

    @cached_property
    def slots(self) -> Mapping[str, Callable[[Fitting, int], Found]]:
        lists: dict[str, tuple[Callable[[], list[str]], str]] = {
            "button": (lambda: self.chart.buttons, 'a name from a "button" line'),
            "dial": (lambda: list(self.chart.dials), 'a name from a "dial" line'),
            "state": (lambda: self.states, "the name of a state"),
            "role": (lambda: self.roles, "a role that is recruited"),
            "place": (lambda: list(self.places), "one of `greenway places`"),
            "mark": (lambda: list(self.spots), 'a name from a "spot" line'),
        }
        return {
            **{kind: partial(self._listed, *how) for kind, how in lists.items()},
            **{measure: partial(self._amount, measure) for measure in UNITS},
            **{"setting": self._setting, "text": _text, "word": _word, "name": _any_name},
            **{"sort": self._sort, "who": self._who, "whom": self._whom, "spot": self._spot},
        }

    def fitted(self, line: Line, pattern: str, what: str) -> Filled:
        fitting = Fitting(line, self.slots)
        if (filled := fitting.whole(pattern)) is None:
            raise fitting.error(what)
        return filled

    def check(self, entry: Entry, filled: Filled, line: Line) -> None:
        """What fits its pattern may still make no sense in this scenario."""
        if entry.is_about_here and "spot" not in filled and not self.chart.sorts:
            raise line.error(
                'a scenario for the whole park has no "here". Name a spot, as in '
                '"within 20 m of the museum".'
            )
        if entry.check and (mistake := entry.check({k: v.fixed for k, v in filled.items()})):
            raise line.error(mistake)
        name = filled.get("dial", None if {"who", "scenario"} & set(filled) else filled.get("name"))
        if name and "setting" in filled and (dial := self.chart.dials.get(name.fixed)):
            with_unit(dial, filled["setting"].fixed, line.number)

    def _listed(self, names: Callable[[], list[str]], what: str, line: Fitting, at: int) -> Found:
        if 0 < len(known := names()) <= 6:
            what = f"{what} ({', '.join(known)})"
        return ((end, Value.of(name)) for end, name in line.name(at, known, what))

    def _amount(self, measure: str, line: Fitting, at: int) -> Found:
        """ "3 s", "2 to 5 s", "30 s to 2 min", or a dial."""
        dials = [n for n, dial in self.chart.dials.items() if measure_of(dial.unit) == measure]
        for end, name in line.name(at, dials, _EXAMPLES[measure]):
            yield end, Value(partial(Machine.dial, name=name))
        if (dial := named(line.line.typed(at, at + 1), self.chart.dials)) and dial not in dials:
            line.hints.setdefault(at, f" That dial's unit must be that of {_EXAMPLES[measure]}.")
        if (low := _number(line, at, measure)) is None:
            return
        for after, scale in (*_unit(line, at + 1, measure), (at + 1, None)):
            if scale:
                yield after, Value.of(low * scale)
            if line.line.words[after : after + 1] != ["to"]:
                continue
            if (high := _number(line, after + 1, measure)) is not None:
                for end, last in _unit(line, after + 2, measure):
                    yield end, _between(low * (scale or last), high * last)

    def _setting(self, line: Fitting, at: int) -> Found:
        for measure in UNITS:
            for end, amount in line.slot(measure, at):
                yield end, replace(_made(Setting, amount, measure), fixed=measure)

    def _sort(self, line: Fitting, at: int) -> Found:
        sorts = {VISITOR: VISITOR, "figure": ANYONE} | {each: each for each in self.registry.sorts}
        plurals = {
            name.replace("-", "s-", 1) if "-by" in name else f"{name}s": sort
            for name, sort in sorts.items()
        }
        forms = {"children": "child", "buses": "bus"}
        names = plurals | {name: sort for name, sort in forms.items() if sort in sorts} | sorts
        for end, name in line.name(at, names, f"one of {', '.join(sorts)}"):
            yield end, Value.of(names[name])

    def _who(self, line: Fitting, at: int) -> Found:
        own = ["me", "I"] if self.chart.sorts else []
        for end, name in line.name(at, [*self.roles, VISITOR, "them", "they", *own], _WHO):
            yield end, Value(partial(_player, "" if name in own else name.replace("they", "them")))

    def _whom(self, line: Fitting, at: int) -> Found:
        for end, filled in line.fit("(a|any|another) {sort}", at):
            yield end, Value.of(Whom(filled["sort"].fixed))
        for end, _ in line.fit("anyone|someone|anybody|somebody", at):
            yield end, Value.of(Whom())
        for end, who in line.slot("who", at):
            yield end, _made(lambda only: Whom(only=only), who)

    def _spot(self, line: Fitting, at: int) -> Found:
        for end, name in line.name(at, self.spots, "a spot"):
            yield end, Value(partial(self._marked, name))
        for entry in self.registry.spots:
            for end, filled in line.fit(entry.pattern, at):
                self.check(entry, filled, line.line)
                is_chance = entry.is_chance or any(each.is_chance for each in filled.values())
                yield end, Value(partial(_found, entry, filled), is_chance)

    def _marked(self, name: str, machine: Machine) -> Location:
        if name not in machine.spots:
            if (declared := self.spots[name]) is None:
                raise CannotError(f'"{name}" is not remembered yet')
            machine.spots[name] = declared.get(machine)
        return machine.spots[name]


_WHO = 'a role or "the visitor"'


def _found(entry: Entry, filled: Filled, machine: Machine) -> object:
    return entry.function(Cue(machine, machine.subject), **values(filled, machine))


def _player(role: str, machine: Machine) -> str:
    if not (who := machine.roles.get(role) if role else machine.subject):
        raise CannotError(f'nobody is "{role}" just now')
    return who


def _made(make: Callable[..., object], value: Value, *more: object) -> Value:
    return Value(lambda machine: make(value.get(machine), *more), value.is_chance)


def _between(low: float, high: float) -> Value:
    return Value(lambda machine: machine.random.uniform(low, high), is_chance=True)


def _number(line: Fitting, at: int, measure: str) -> float | None:
    if at >= len(line.tokens) or line.tokens[at].kind != NUMBER:
        line.expect(at, _EXAMPLES[measure])
        return None
    number = float(line.tokens[at].value)
    if abs(number) > LARGEST:
        raise line.line.error(f"{line.tokens[at].value[:20]} is over the limit, {LARGEST:,.0f}.")
    return number if number >= 0 or measure == "number" else None


def _unit(line: Fitting, at: int, measure: str) -> list[tuple[int, float]]:
    if not (units := UNITS[measure]):
        return [(at, 1.0)]
    what = f'a unit such as "{next(iter(units))}"'
    return [(end, units[unit]) for end, unit in line.name(at, units, what)]


def _text(line: Fitting, at: int) -> Found:
    line.expect(at, 'words in "quotes"')
    if at < len(line.tokens) and line.tokens[at].kind == TEXT:
        yield at + 1, Value.of(line.tokens[at].value)


def _word(line: Fitting, at: int) -> Found:
    line.expect(at, "a word")
    if at < len(line.tokens) and line.tokens[at].kind == WORD:
        yield at + 1, Value.of(line.line.typed(at, at + 1).lower())


def _any_name(line: Fitting, at: int) -> Found:
    line.expect(at, "a name")
    for end in range(at + 1, min(at + 6, len(line.tokens)) + 1):
        if line.tokens[end - 1].kind == TEXT:
            return
        yield end, Value.of(line.line.typed(at, end).lower())
