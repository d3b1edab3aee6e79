"""What can be done at the same time, and which task waits for which."""

from dataclasses import replace
from itertools import combinations

from avatars_hanim.planning.effects import Impossible
from avatars_hanim.planning.situation import Task

Strand = list[list[Task]]  # one after another; the tasks of each, such as two waves, at once
Stage = list[Strand]  # side by side

# An action's parts of the body besides the hand that its task names, and its name in a sentence.
# Whatever must be done in one spot keeps the legs too.
_ACTIONS = {
    "go_to": ({"legs"}, "walk"),
    "step_forward": ({"legs"}, "step"),
    "turn_around": ({"legs"}, "turn"),
    "follow": ({"legs"}, "follow someone"),
    "sit": ({"legs"}, "sit"),
    "stand": ({"legs"}, "stand up"),
    "lie_down": ({"legs"}, "lie down"),
    "climb": ({"legs", "l", "r"}, "climb"),
    "go_limp": ({"legs", "l", "r", "head"}, "go limp"),
    "recover": ({"legs"}, "recover"),
    "bow": ({"legs", "head"}, "bow"),
    "pick_up": ({"legs"}, "pick something up"),
    "put_down": ({"legs"}, "put something down"),
    "give": ({"legs"}, "hand something over"),
    "open": ({"legs"}, "work a door"),
    "pour": ({"legs"}, "pour"),
    "shake_hands": ({"legs"}, "shake hands"),
    "reach": (set(), "reach"),
    "point": (set(), "point"),
    "wave": (set(), "wave"),
    "look_at": ({"head"}, "look"),
    "drink": ({"mouth"}, "drink"),
    "say": ({"mouth"}, "speak"),
    "stop": (set(), "stop"),
}
_POSTURES = ("sit", "stand", "lie_down")


def uses_legs(action: str) -> bool:
    return action in _ACTIONS and "legs" in _ACTIONS[action][0]


def side_by_side(who: str, strands: list[Strand]) -> list[Stage]:
    """A posture is taken first, and lasts. Raises `Impossible` if two need one part."""
    for one, other in combinations(strands, 2):
        if shared := sorted(_parts(one) & _parts(other)):
            part = {"l": "left hand", "r": "right hand"}.get(shared[0], shared[0])
            first, second = (_ACTIONS[strand[0][0].action][1] for strand in (one, other))
            raise Impossible(
                f"{who} cannot {first} and {second} at the same time: both need the {part}. "
                'Put "then" between them.'
            )
    postures = [strand for strand in strands if strand[0][0].action in _POSTURES]
    return [postures, [strand for strand in strands if strand not in postures]]


def numbered(stages: list[Stage]) -> tuple[Task, ...]:
    tasks: list[Task] = []
    before: tuple[int, ...] = ()
    for stage in stages:
        ends: list[int] = []
        for strand in filter(None, stage):
            after = before
            for at_once in strand:
                first = len(tasks)
                tasks += [replace(task, after=after) for task in at_once]
                after = tuple(range(first, len(tasks)))
            ends += after
        before = tuple(ends) or before
    return tuple(tasks)


def _parts(strand: Strand) -> set[str]:
    parts: set[str] = set()
    for task in (task for at_once in strand for task in at_once):
        nods = (task.action, task.text) == ("bow", "nod")
        parts |= {"head"} if nods else _ACTIONS[task.action][0] | ({task.side} - {""})
    return parts
