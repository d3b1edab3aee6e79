"""A character's walker, kept in step with its figure, its properties and what it is doing."""

from collections.abc import Sequence
from dataclasses import replace

from avatars_hanim.acting import actor_of, over_s
from avatars_hanim.gait import GAIT, Manner, Walker
from avatars_hanim.gait.manner import MAX_LOAD_KG
from character_data import Figure
from network_layer import Character, WorldObject
from network_layer.kinds.acting import Step, steps_of

_OFF_THE_FEET = ("sit", "lie_down", "climb")
_CARRIED_AT_M = {"l": (0.2, 1.05, 0.3), "r": (-0.2, 1.05, 0.3)}


def is_off_its_feet(steps: Sequence[Step], time_s: float) -> bool:
    """Whether a step, and not the gait, carries the body."""
    return any(s.action in _OFF_THE_FEET and s.starts_s <= time_s < over_s(s) for s in steps)


class Afoot:
    def __init__(self, figure: Figure) -> None:
        self.figure, self.walker = figure, Walker(figure)
        self._has_gait = actor_of(figure).stands or actor_of(figure).in_wheelchair
        self._properties: object = None
        self._resting = True

    def walks(self, thing: WorldObject, *, able: bool) -> bool:
        """Whether to give its walker to `walk` in this frame. If not, it only stands."""
        if not (able and self._has_gait) or thing.motion.parent.site is not None:
            if not self._resting:
                self.walker.reset()
            self._resting = True
            return False
        if thing.properties is not self._properties:
            self._properties = thing.properties
            self.walker.scale, self.walker.manner = Character.of(thing).size, _manner(thing)
        self._resting = False
        return True


def _manner(thing: WorldObject) -> Manner:
    """What it carries is its load, unless it has been given another."""
    manner = Manner.of(thing.properties.get(GAIT))
    loads = (step for step in steps_of(thing) if step.action == "carry" and step.amount > 0)
    if manner.load_kg or not (load := max(loads, key=lambda step: step.amount, default=None)):
        return manner
    at_m = _CARRIED_AT_M[load.side or "r"]
    return replace(manner, load_kg=min(load.amount, MAX_LOAD_KG), load_at=at_m)
