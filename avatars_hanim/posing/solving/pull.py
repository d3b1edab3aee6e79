"""Dragging a hand, a foot, the head or the pelvis to a point."""

from collections.abc import Sequence
from math import isfinite

from avatars_hanim.posing.anatomy import HEAD, anatomy_of
from avatars_hanim.posing.sketch import Posed
from avatars_hanim.posing.solving.contacts import pairs_of
from avatars_hanim.posing.solving.drag import Aids
from avatars_hanim.posing.solving.floats import Vec, add, as_vec, at_most, length, sub
from avatars_hanim.posing.solving.limb_pull import LimbPull
from avatars_hanim.posing.solving.trunk_pulls import HeadPull, PelvisPull
from character_data import ROOT_JOINT, Figure

_BLOCKED_LEGS = 0.02
_FARTHEST_LEGS = 50.0


def prepare(figure: Figure) -> None:
    """Reads the figure's skin now, so that the first touch does not have to."""
    pairs_of(figure)
    _ = anatomy_of(figure).ranges


def pinnable(figure: Figure) -> tuple[str, ...]:
    """Wrists and ankles. Someone in a wheelchair keeps their feet on its rest."""
    anatomy = anatomy_of(figure)
    return tuple(name for name, limb in anatomy.limbs.items() if limb.is_arm or not anatomy.seated)


def handles(figure: Figure) -> tuple[str, ...]:
    anatomy = anatomy_of(figure)
    head = anatomy.index.get(HEAD) in anatomy.neck and len(anatomy.back + anatomy.neck) > 1
    pelvis = anatomy.names[0] == ROOT_JOINT and not anatomy.seated
    return (*pinnable(figure), *[HEAD] * head, *[ROOT_JOINT] * pelvis)


class Pull:
    """`joints` and `moves_pelvis` say what to lease. A pin on the handle itself goes with it."""

    def __init__(self, figure: Figure, posed: Posed, handle: str, aids: Aids) -> None:
        if handle not in handles(figure):
            known = ", ".join(handles(figure)) or "nothing"
            raise ValueError(f"{figure.name!r} can be pulled by {known}, not by {handle!r}")
        self._drag: HeadPull | PelvisPull | LimbPull
        if handle == HEAD:
            self._drag = HeadPull(figure, posed, aids)
        elif handle == ROOT_JOINT:
            self._drag = PelvisPull(figure, posed, aids)
        else:
            self._drag = LimbPull(figure, posed, aids, handle)
        self.joints, self.moves_pelvis = self._drag.joints, self._drag.moves_pelvis
        self.needed = self._drag.needed
        self.blocked = False
        self._target = self.point

    @property
    def point(self) -> Vec:
        """Where the handle is: a wrist, an ankle, the middle of the head, or the root."""
        return self._drag.point()

    def to(self, target: Sequence[float], posed: Posed | None = None) -> Posed:
        """As near to `target` as it goes. `posed` is the whole pose, if others may change it."""
        drag, leg_m = self._drag, self._drag.frames.anatomy.leg_m
        drag.begin(posed)
        if all(map(isfinite, target)):
            last, point = self._target, self.point
            self._target = add(point, at_most(sub(as_vec(target), point), _FARTHEST_LEGS * leg_m))
            drag.chase(self._target, length(sub(self._target, last)))
        self.blocked = length(sub(self._target, self.point)) > _BLOCKED_LEGS * leg_m
        return drag.posed()
