"""Going limp. Life only asks for it, and lends the figure as it does for any command."""

from avatars_hanim.planning import Plan, Task
from park_director.life.words.cues import figure_of, life_of
from park_director.scenarios import CannotError, Cue, Registry
from park_director.scenarios.registry import Outcome

_USUAL_S, _LONGEST_S = 5.0, 600.0
_LENT_WITHIN_S = 1.0


def register(registry: Registry) -> None:
    registry.verb(
        "(faint|collapse|go limp) [for {duration}]",
        _faint,
        f"It gets up after {_USUAL_S:g} s, unless it says. That ends its role, "
        "and its scenarios begin afresh.",
    )
    registry.verb(
        "(revive|wake) (everybody|everyone)", _revive, "All who are limp get up.", personal=False
    )


def _faint(cue: Cue, duration: float = _USUAL_S) -> Outcome:
    figure = figure_of(cue)
    if figure.person.look.vehicle:
        raise CannotError("one who is riding must hold on")
    task = Task("go_limp", amount=min(max(duration, 0.1), _LONGEST_S))
    life_of(cue).figures.plans.append(Plan(figure.id, (task,)))
    return cue.wait(_LENT_WITHIN_S)


def _revive(cue: Cue) -> None:
    life_of(cue).figures.revives = True
