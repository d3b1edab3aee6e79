"""A scenario's lines as a chart."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from park_director.scenarios.chart import Chart, Rule, ScenarioError, State, Step
from park_director.scenarios.language import blocks
from park_director.scenarios.language.heading import KEYWORDS, new_name, read_heading, read_version
from park_director.scenarios.language.outline import Line, outline
from park_director.scenarios.language.patterns import Filled, Fitting
from park_director.scenarios.language.slots import Scope
from park_director.scenarios.models.words import MODEL, model_registry
from park_director.scenarios.naming import guess, named
from park_director.scenarios.registry import Registry
from park_director.scenarios.words import with_own_words
from park_director.scenarios.words.beacons import radiate
from park_director.scenarios.words.conditions import after, every
from park_world.plans.places import PLACES
from park_world.plans.wayside import WAYSIDE

MAX_STATES = 200
_OPENINGS = ("state", "meanwhile", "when", "after", "every", "beacon", "repeat", "otherwise")


def read_text(
    text: str, name: str, registry: Registry, places: Iterable[str] | None = None, file: str = ""
) -> Chart:
    """`places` are the names that the park has: by default, those of the built-in one."""
    try:
        lines = outline(text)
        read_version(lines)
    except ScenarioError as error:
        raise ScenarioError(error.problem, error.line, file or name) from None
    return read_lines(lines, name, registry, places, file or name)


def read_lines(
    lines: list[Line], name: str, registry: Registry, places: Iterable[str] | None, file: str
) -> Chart:
    chart = Chart(name, State(""), file, title=name.replace("-", " ").capitalize())
    known = (*PLACES, "obelisks", *WAYSIDE) if places is None else tuple(places)
    if any(line.begins("for") and MODEL in line.words for line in lines):
        registry = model_registry()
    scope = Scope(chart, with_own_words(registry), known)
    heading = [line for line in lines if _is_heading(line)]
    rest = [line for line in lines if not _is_heading(line)]
    try:
        for line in _all(rest):
            declare(line, scope)
        for line in sorted(heading, key=lambda line: line.begins("spot")):
            read_heading(line, scope)
        _read_state(chart.root, rest, scope)
        if MODEL in chart.sorts and (chart.sorts != (MODEL,) or not chart.by_hand):
            line = next(line for line in heading if line.begins("for"))
            raise line.error('a model\'s behaviour is started by hand. Write "for any model".')
        if not rest:
            raise ScenarioError('nothing happens in it. Add a step, a "when" or a "state".', 1)
    except ScenarioError as error:
        raise ScenarioError(error.problem, error.line, file) from None
    return chart


def _is_heading(line: Line) -> bool:
    return any(line.begins(keyword) for keyword in KEYWORDS)


def _all(lines: Sequence[Line]) -> Iterator[Line]:
    for line in lines:
        yield line
        yield from _all(line.under)


def declare(line: Line, scope: Scope) -> None:
    """States, roles and remembered spots may be named above the lines that make them."""
    if line.begins("state"):
        scope.states.append(new_name(line.split(":")[0].part(1), "state", scope.states))
        if len(scope.states) > MAX_STATES:
            raise line.error(f"a scenario has at most {MAX_STATES} states. Split it in two.")
    words = line.words
    for at, word in enumerate(words):
        if word in ("recruit", "bring", "remember") and "as" in words[at:]:
            typed = line.part(words.index("as", at) + 1).split("then")[0]
            typed = typed.part(0, -1 if typed.words[-1:] == ["and"] else None)
            name = new_name(typed, "spot" if word == "remember" else "role", [])
            if word == "remember":
                scope.spots.setdefault(named(name, scope.spots) or name)
            elif not named(name, scope.roles):
                scope.roles.append(name)


def _read_state(state: State, lines: Sequence[Line], scope: Scope) -> None:
    steps: list[Line] = []
    for line in lines:
        head, rest = line.split(":")
        first = line.words[0] if line.tokens else ""
        if first in ("state", "meanwhile"):
            name = head.part(1).text.lower() if first == "state" else f"#{line.number}"
            inner = State(name, line.number)
            under = [*([Line(line.number, line.source, rest.tokens)] if rest else []), *line.under]
            _read_state(inner, under, scope)
            (state.states if first == "state" else state.regions).append(inner)
        elif first in blocks.RULES:
            state.rules.append(_read_rule(line, scope))
        elif first == "beacon":
            state.regions.append(
                State(f"#{line.number}", line.number, [_read_beacon(line, scope)], is_beacon=True)
            )
        elif head.words == ["on", "leaving"]:
            state.leaving += blocks.body(line, scope)
            if any(step.exits for step in state.leaving):
                raise line.error('a state that is being left cannot "switch to" or "finish".')
        elif _is_heading(line):
            raise line.error(f'"{first}" belongs at the top of the file, and is not indented.')
        else:
            _check_step(line, state, scope)
            steps.append(line)
    state.steps += blocks.read_steps(steps, scope)


def _check_step(line: Line, state: State, scope: Scope) -> None:
    first = line.words[0] if line.tokens else ""
    fitting = Fitting(line, scope.slots)
    is_known = first in (*_OPENINGS, "start") or any(
        any(fitting.fit(entry.pattern, 0)) for entry in scope.registry.verbs
    )
    is_role = any(line.text.lower().startswith(role) for role in scope.roles)
    opens = bool(line.under) or ":" in line.words
    keywords = (*(_OPENINGS if opens else ()), *(() if state.name else KEYWORDS))
    if not is_known and not is_role and (meant := guess(first, keywords)):
        raise line.error(f'no line begins with "{line.typed(0, 1)}".{meant}')
    if state.states:
        raise line.error(
            f'this step follows the state "{state.states[-1].name}" without being in it. '
            "Indent it further, or move it above the states."
        )


def _read_rule(line: Line, scope: Scope) -> Rule:
    head, steps = line.split(":")[0], blocks.body(line, scope)
    if line.words[0] in ("after", "every"):
        duration = scope.fitted(head, "(after|every) {duration}", "a rule")["duration"]
        condition = partial(after if line.begins("after") else every, duration)
        return Rule(condition, steps, head.text, line.number)
    return Rule(blocks.condition_of(line, scope), steps, head.text, line.number)


def _read_beacon(line: Line, scope: Scope) -> Step:
    head, rest = line.split(":")
    reach = scope.fitted(head, "beacon within {distance} [of {spot}] [for {sort}]", "a beacon")
    if "spot" not in reach and not scope.chart.sorts:
        raise line.error('say where the beacon is, like "beacon within 10 m of the museum".')
    signals: list[Filled] = []
    written = [*([rest] if rest else []), *line.under]
    for signal in written:
        following: Line | None = signal
        while following:
            one, following = following.split("then")
            signals.append(scope.fitted(one, "press {name}|set {name} to {setting}", "a signal"))
    if not signals:
        raise line.error('under a beacon go lines such as "press bell" or "set pace to 3 km/h".')
    shown = tuple(Step(lambda _: iter(()), each.text) for each in written)
    run = partial(radiate, reach, signals, line.number)
    return Step(run, head.text, line.number, parts=((head.text, shown),))
