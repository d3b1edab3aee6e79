"""Steps that hold other steps: repeat, if, pick one, and a share of the time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from park_director.scenarios.chart import Condition, Script, Step
from park_director.scenarios.language.outline import Line
from park_director.scenarios.language.patterns import Fitting, Value
from park_director.scenarios.language.sentences import read_condition, read_step
from park_director.scenarios.language.slots import Scope
from park_director.scenarios.running.machine import Machine

RULES = ("when", "whenever", "after", "every")
_OF_STATES = (*RULES, "state", "meanwhile", "beacon")
_OTHERWISE = ("otherwise", "else")
Steps = tuple[Step, ...]


def read_steps(lines: Sequence[Line], scope: Scope) -> Steps:
    steps: list[Step] = []
    waiting = list(lines)
    while waiting:
        line = waiting.pop(0)
        if steps and steps[-1].ends:
            raise line.error(f'this is never reached, because it follows "{steps[-1].text}".')
        steps.append(_read(line, waiting, scope))
    return tuple(steps)


def body(line: Line, scope: Scope) -> Steps:
    """What follows its colon, and what is indented under it."""
    rest = line.split(":")[1]
    if rest is None and not line.under:
        raise line.error(
            "say what is to happen: after a colon on this line, or indented on the lines below."
        )
    return read_steps([*([replace(rest, under=[])] if rest else []), *line.under], scope)


def condition_of(line: Line, scope: Scope) -> Condition:
    """Of a line whose first word is "when" or "if"."""
    if line.function:
        return line.function(scope)  # type: ignore[no-any-return]
    return read_condition(line.split(":")[0].part(1), scope)


def _read(line: Line, waiting: list[Line], scope: Scope) -> Step:
    if line.function:
        return line.function(scope)  # type: ignore[no-any-return]
    head, first = line.split(":")[0], line.words[0]
    fitting = Fitting(head, scope.slots)
    if first in _OF_STATES or line.begins("on", "leaving"):
        raise line.error(f'"{head.text}" belongs directly under a state. Indent it less.')
    if first in _OTHERWISE:
        raise line.error(f'"{first}" must follow an "if", and be indented as far.')
    if first == "if":
        return _read_if(line, waiting, scope)
    if first == "repeat":
        if (filled := fitting.whole("repeat [{number} times|forever]")) is None:
            raise fitting.error("a step")
        steps = body(line, scope)
        run = partial(_repeat, filled.get("number"), steps)
        return Step(
            run, head.text, line.number, _exits("", steps), not filled, ((head.text, steps),)
        )
    if fitting.whole("(pick|choose) one") is not None:
        if not line.under:
            raise line.error('indent the choices under "pick one", each on a line of its own.')
        return _read_pick(line, scope)
    if filled := fitting.whole("{share} [of time]"):
        steps = body(line, scope)
        run = partial(_sometimes, filled["share"], steps)
        return Step(run, "", line.number, _exits(head.text, steps), parts=((head.text, steps),))
    sentence, rest = line.split("then")
    if rest and not sentence.tokens:
        return _read(rest, waiting, scope)
    if rest:
        waiting.insert(0, rest)
        sentence = sentence.part(0, -1 if sentence.words[-1] == "and" else None)
    elif line.under:
        read_step(head, scope)  # A misspelt keyword is the likelier mistake.
        raise line.under[0].error(f'nothing goes under "{line.text}". Indent this line less.')
    return read_step(sentence, scope)


def _read_if(line: Line, waiting: list[Line], scope: Scope) -> Step:
    head, then, otherwise = line.split(":")[0], body(line, scope), Steps()
    condition = condition_of(line, scope)
    if waiting and waiting[0].words[:1] and waiting[0].words[0] in _OTHERWISE:
        other = waiting.pop(0)
        if other.words[1:2] == ["if"]:
            otherwise = (_read_if(other.part(1), waiting, scope),)
        elif len(other.split(":")[0].tokens) > 1:
            raise other.error('put a colon after "otherwise".')
        else:
            otherwise = body(other, scope)
    exits = _exits(head.text, then) + _exits("otherwise", otherwise)
    ends = bool(otherwise) and then[-1].ends and otherwise[-1].ends
    parts = ((head.text, then), ("otherwise", otherwise))[: 2 if otherwise else 1]
    return Step(
        partial(_if, condition, then, otherwise), head.text, line.number, exits, ends, parts
    )


def _read_pick(line: Line, scope: Scope) -> Step:
    weights, choices, headings = [], [], list[str]()
    for option in line.under:
        fitting = Fitting(option.split(":")[0], scope.slots)
        filled = fitting.whole("{number} times as (often|likely)|twice as (often|likely)|either|or")
        odds = "" if filled is None or option.words[0] in ("either", "or") else fitting.line.text
        headings.append(", ".join(filter(None, ["or" if headings else "by chance", odds])))
        if filled is None:
            weights.append(Value.of(1.0))
            choices.append(read_steps([option], scope))
        else:
            weights.append(filled.get("number", Value.of(2.0 if option.begins("twice") else 1.0)))
            choices.append(body(option, scope))
    exits = tuple(each for steps in choices for each in _exits("by chance", steps))
    ends = all(steps[-1].ends for steps in choices)
    return Step(
        partial(_pick, weights, choices),
        "pick one",
        line.number,
        exits,
        ends,
        tuple(zip(headings, choices, strict=True)),
    )


def _exits(when: str, steps: Steps) -> tuple[tuple[str, str | None], ...]:
    return tuple((inner or when, state) for step in steps for inner, state in step.exits)


def _repeat(times: Value | None, steps: Steps, machine: Machine) -> Script:
    for _ in range(round(times.get(machine))) if times else count():
        yield from machine.follow(steps)


def _sometimes(share: Value, steps: Steps, machine: Machine) -> Script:
    if machine.random.random() < share.get(machine):
        yield from machine.follow(steps)


def _if(condition: Condition, then: Steps, otherwise: Steps, machine: Machine) -> Script:
    yield from machine.follow(then if condition(machine)() else otherwise)


def _pick(weights: list[Value], choices: list[Steps], machine: Machine) -> Script:
    drawn = [max(weight.get(machine), 0.0) for weight in weights]
    if any(drawn):
        yield from machine.follow(machine.random.choices(choices, drawn)[0])
