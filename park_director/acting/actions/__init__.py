"""One generator for each basic action, and what each needs of the body and of the world."""

from collections.abc import Callable

from avatars_hanim.planning.situation import Task
from park_director.acting.actions import (
    doors,
    fainting,
    gestures,
    handling,
    meeting,
    moving,
    postures,
)
from park_director.acting.doing import Action, Doing

LEGS = "legs"
STEP_ASIDE, TAKE_PLACE = "step_aside", "take_place"  # the director's own: nobody can ask for them
_HAND, _HEAD, _VOICE = "hand", "head", "voice"

# Whatever may have to take a step needs the legs.
_TABLE: dict[str, tuple[Callable[[Doing], Action], tuple[str, ...]]] = {
    "go_to": (moving.go_to, (LEGS,)),
    "step_forward": (moving.step_forward, (LEGS,)),
    "turn_around": (moving.turn_around, (LEGS,)),
    "follow": (moving.follow, (LEGS,)),
    STEP_ASIDE: (moving.step_aside, (LEGS,)),
    TAKE_PLACE: (moving.take_place, (LEGS,)),
    "sit": (postures.sit, (LEGS,)),
    "stand": (postures.stand, (LEGS,)),
    "lie_down": (postures.lie_down, (LEGS,)),
    "climb": (postures.climb, (LEGS, "l", "r")),
    "go_limp": (fainting.go_limp, (LEGS, "l", "r", _HEAD)),
    "recover": (fainting.recover, (LEGS,)),
    "pick_up": (handling.pick_up, (LEGS, _HAND)),
    "put_down": (handling.put_down, (LEGS, _HAND)),
    "pour": (handling.pour, (LEGS, _HAND)),
    "drink": (handling.drink, (_HAND, _HEAD)),
    "open": (doors.swing, (LEGS, _HAND)),
    "give": (meeting.give, (LEGS, _HAND)),
    "shake_hands": (meeting.shake_hands, (LEGS, _HAND)),
    "bow": (meeting.bow, (LEGS, _HEAD)),
    "reach": (meeting.reach, (LEGS, _HAND)),
    "look_at": (gestures.look_at, (_HEAD,)),
    "point": (gestures.point, (_HAND,)),
    "wave": (gestures.wave, (_HAND,)),
    "say": (gestures.say, (_VOICE,)),
    "stop": (gestures.stop, ()),
}
ACTIONS = {name: action for name, (action, _) in _TABLE.items()}
_APPROACHING = frozenset(
    {"sit", "lie_down", "climb", "pick_up", "put_down", "pour", "open", "give", "shake_hands"}
)


def parts_of(task: Task) -> frozenset[str]:
    return frozenset(task.side or "r" if part == _HAND else part for part in _TABLE[task.action][1])


def booked_by(task: Task) -> str:
    """The id of what only one figure can have."""
    return task.target if task.action in ("sit", "pick_up", "climb") else ""


def walks_there_itself(task: Task, thing_id: str) -> bool:
    return task.action in _APPROACHING and task.target == thing_id


def is_halt(task: Task) -> bool:
    return task.action == "stop" and task.text not in ("wait", "decline")
