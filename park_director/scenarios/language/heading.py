"""The lines that say what a scenario is, whom it is for, and what its panel and spots are."""

from park_director.scenarios.chart import Dial
from park_director.scenarios.language.outline import WORD, Line
from park_director.scenarios.language.patterns import Fitting
from park_director.scenarios.language.slots import UNITS, Scope, measure_of
from park_director.scenarios.naming import named

VERSION = 1
MAX_CONTROLS, MAX_NAME_CHARACTERS = 12, 40
CHARACTER = "character"  # the sort that any figure is of
KEYWORDS = ("version", "title", "about", "for", "starts", "button", "dial", "spot")

_UNITS = {unit: scale for units in UNITS.values() for unit, scale in units.items()}
_UNIT = "|".join(_UNITS)
_DIAL = (
    f"{{name}} from {{low:number}} [{{first:{_UNIT}}}] to {{high:number}} [{{unit:{_UNIT}}}] "
    f"[(starting|starts) at {{start:number}} [{{last:{_UNIT}}}]] "
    "[{rule:lowest|highest|mean|average|latest} [wins]|{rule:staff|staff first}]"
)
_RESERVED = ("visitor", "them", "they", "me", "here", "then")


def read_version(lines: list[Line]) -> None:
    first = next((line for line in lines if line.begins("version")), None)
    if first is None:
        line = lines[0] if lines else Line.of("", 1)
        raise line.error(f'a scenario begins with the line "version {VERSION}".')
    if [word for word in first.words[1:] if word != ":"] not in ([f"{VERSION}"], [f"{VERSION}.0"]):
        raise first.error(
            f'this Greenway reads "version {VERSION}". A later version needs `greenway upgrade`.'
        )


def new_name(line: Line, what: str, taken: list[str]) -> str:
    name = line.text.lower()
    if not line.tokens or line.tokens[0].kind != WORD or '"' in line.words or ":" in line.words:
        raise line.error(f"a {what} needs a name that begins with a letter, without quotes.")
    if len(name) > MAX_NAME_CHARACTERS or len(line.tokens) > 6:
        raise line.error(f"a name has at most 6 words and {MAX_NAME_CHARACTERS} characters.")
    if named(name, _RESERVED) or "then" in line.words:
        raise line.error(f'"{name}" means something already. Give the {what} another name.')
    if named(name, taken):
        raise line.error(f'there is a {what} "{name}" already. Give this one another name.')
    return name


def read_heading(line: Line, scope: Scope) -> None:
    chart, keyword = scope.chart, line.words[0]
    rest = line.part(2 if line.words[1:2] == [":"] else 1)
    if line.under:
        raise line.under[0].error(f'nothing goes under "{keyword}". Indent this line less.')
    match keyword:
        case "title":
            chart.title = rest.tokens[0].value[:60]
        case "about":
            chart.about = f"{chart.about} {rest.tokens[0].value}".strip()[:400]
        case "starts":
            scope.fitted(line, "starts by hand", "a heading")
            chart.by_hand = True
        case "for":
            _read_sorts(line, scope)
        case "button":
            chart.buttons.append(new_name(rest, "button", chart.buttons))
        case "dial":
            _read_dial(rest, scope)
        case "spot":
            name, where = rest.split("is")
            if where is None:
                raise line.error('a spot is written like "spot gate is 20 m along the tour".')
            spot = scope.fitted(where, "[at] {spot}", "a spot")["spot"]
            declared = [each for each, value in scope.spots.items() if value]
            scope.spots[new_name(name, "spot", [*declared, *scope.places])] = spot
    if max(len(chart.buttons), len(chart.dials)) > MAX_CONTROLS:
        raise line.error(f"a panel has at most {MAX_CONTROLS} buttons and {MAX_CONTROLS} dials.")


def _read_sorts(line: Line, scope: Scope) -> None:
    fitting = Fitting(line, scope.slots)
    sorts = "|".join([CHARACTER, *scope.registry.sorts, ""])
    for at, filled in fitting.fit("for {how:each|every|any}", 0):
        scope.chart.by_hand |= filled["how"].fixed == "any"
        while found := next(fitting.fit(f"{{sort:{sorts}}} [or|and]", at), None):
            at = found[0]
            scope.chart.sorts += (found[1]["sort"].fixed,)
        if scope.chart.sorts and fitting.ends(at):
            return
    raise fitting.error("a heading")


def _read_dial(line: Line, scope: Scope) -> None:
    name, bounds = line.split("from")
    if bounds is None:
        raise line.error('a dial is written like "dial pace from 3 to 7 km/h, starting at 5".')
    given = {each: value.fixed for each, value in scope.fitted(line, _DIAL, "a dial").items()}
    units = [given[each] for each in ("unit", "first", "last") if each in given] or [""]
    if len({(measure_of(unit), _UNITS.get(unit)) for unit in units}) > 1:
        raise line.error(f"a dial has one unit, not {' and '.join(dict.fromkeys(units))}.")
    low, high = given["low"], given["high"]
    start = given.get("start", low)
    if None in (low, high, start) or not low < high:
        raise line.error("a dial goes from a number to a higher one.")
    if not low <= start <= high:
        raise line.error(f"a dial from {low:g} to {high:g} cannot start at {start:g}.")
    rule = given.get("rule", "latest").replace("average", "mean").removesuffix(" first")
    dial = Dial(low, high, start, rule, units[0], _UNITS.get(units[0], 1.0))
    scope.chart.dials[new_name(name, "dial", list(scope.chart.dials))] = dial
