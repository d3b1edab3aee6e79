"""What every drag shares: the pose in hand, its pins, and stopping short of trouble."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from avatars_hanim.motion.limbs import Limb
from avatars_hanim.posing.anatomy import Anatomy, anatomy_of
from avatars_hanim.posing.sketch import Posed
from avatars_hanim.posing.solving.comfort import Comfort
from avatars_hanim.posing.solving.contacts import Contacts
from avatars_hanim.posing.solving.descent import Descent, Goal
from avatars_hanim.posing.solving.floats import Vec, add, at_most, sub
from avatars_hanim.posing.solving.frames import Frames
from character_data import Figure

SHOULDERS = frozenset({"l_shoulder", "r_shoulder"})
_HELD_LEGS = 6e-4  # the error, in lengths of the leg, up to which pins and contacts count as kept
_PIN_LEVER_LEGS = 0.2
_HALVINGS = 3
_ROUNDS = 8
_RETURN_RAD = 0.03  # how far an arm that gave way falls back in a step


@dataclass(frozen=True)
class Aids:
    limits: bool = True
    collisions: bool = True
    pins: frozenset[str] = frozenset()  # of `pinnable`; others are ignored
    # Of `SHOULDERS`, those that may be leased too, to swing an arm out of a hip's or a leg's way.
    yielding: frozenset[str] = frozenset()


class Drag:
    """One finger's hold on a figure, from touching to lifting."""

    def __init__(
        self,
        figure: Figure,
        posed: Posed,
        aids: Aids,
        driven: Mapping[int, Vec],
        *,
        planted: Iterable[str] = (),
        floor: bool = False,
        pelvis_ease: float = 0.0,
    ) -> None:
        """`driven` are the joints that it turns, and how readily each gives way to a contact."""
        anatomy = anatomy_of(figure)
        self.frames = frames = Frames(anatomy, posed, aids.limits)
        self.moves_pelvis = pelvis_ease > 0.0
        self.blocked = self._stopped = False
        movers = [0] if self.moves_pelvis else list(driven)
        self._pinned = [
            Comfort(anatomy, limb, aids.limits)
            for name, limb in anatomy.limbs.items()
            if (name in aids.pins or name in planted)
            and limb.joints[2] not in driven
            and (limb.is_arm or not anatomy.seated)
            and any(anatomy.carries(joint, limb.joints[2]) for joint in movers)
        ]
        ease = dict(driven)
        for limb in self._pinned:
            ease |= limb.ease | {limb.end: (1.0, 1.0, 1.0)}
        yielding = [
            arm.joints[0]
            for arm in anatomy.rig.arms
            if aids.collisions
            and anatomy.names[arm.joints[0]] in aids.yielding
            and any(_crowds(anatomy, joint, arm) for joint in movers)
            and arm.joints[0] not in ease
        ]
        self.needed = tuple(anatomy.names[joint] for joint in ease)  # from the first move on
        ease |= dict.fromkeys(yielding, (1.0, 0.0, 1.0))
        self.joints = tuple(anatomy.names[joint] for joint in ease)
        self._anchor()
        frames.loosen(ease)
        self._hanging = {joint: frames.angles[joint] for joint in yielding}
        self._unmoved = self._hanging.copy()
        self._contacts = None
        if aids.collisions or floor:
            self._contacts = Contacts(figure, frames, {*movers, *ease}, aids.collisions, floor)
            for arm in (limb for limb in self._pinned if limb.limb.is_arm):
                self._contacts.soften(arm.top)
            self._contacts.forgive()
        giving = {joint: each for joint, each in ease.items() if any(each)}
        self.descent = Descent(frames, giving, self._contacts, pelvis_ease)
        # A pose from outside the limits has just been brought in, and a pin may not survive that.
        if self._pins and not self.holds():
            self._anchor()

    def begin(self, posed: Posed | None) -> None:
        """Before each move: takes up what others have done meanwhile."""
        self.blocked = False
        changed = posed is not None and self.frames.follow(posed, not self.moves_pelvis)
        if self._contacts:
            if changed:
                self._contacts.refresh()
            self._contacts.forgive()
        if changed and self._pins and not self.holds():
            self._anchor()

    def posed(self) -> Posed:
        """Its joints, but for arms that have not had to give way, which so stay unposed."""
        frames, posed = self.frames, self.frames.posed()
        self._unmoved = {j: was for j, was in self._unmoved.items() if frames.angles[j] == was}
        unmoved = {frames.anatomy.names[joint] for joint in self._unmoved}
        return Posed(
            {j: turn for j, turn in posed.joints.items() if j not in unmoved}, posed.pelvis
        )

    def holds(self) -> bool:
        """Brings pinned limbs back to their pins and parts out of one another, if it can."""
        for limb, pin in zip(self._pinned, self._pins, strict=True):
            limb.carry(self.frames, pin.place)
        return self.descent.towards(self._pins, _ROUNDS) < _HELD_LEGS * self.frames.anatomy.leg_m

    def advance(self, move: Callable[[float], None], left: Callable[[], float]) -> bool:
        """Makes as large a share of a move as holds and leaves less to go. Says if there is any."""
        saved, before = self.frames.save(), left()
        # Against a stop, the smallest move tells whether the way has opened.
        for halvings in range(_HALVINGS * self._stopped, _HALVINGS + 1):
            move(0.5**halvings)
            for joint, hanging in self._hanging.items():
                away = sub(self.frames.angles[joint], hanging)
                self.frames.bend(joint, add(hanging, sub(away, at_most(away, _RETURN_RAD))))
            self._stopped = not self.holds()
            if not self._stopped and left() < before:
                return True
            self.frames.restore(saved)
            if not self._stopped:
                break
        return False

    def _anchor(self) -> None:
        lever_m = _PIN_LEVER_LEGS * self.frames.anatomy.leg_m
        ends = ((limb.end, *self.frames.of(limb.end)) for limb in self._pinned)
        self._pins = [Goal(joint, place, turn, lever_m) for joint, turn, place in ends]


def _crowds(anatomy: Anatomy, joint: int, arm: Limb) -> bool:
    """Whether turning a joint can bring a hanging arm and a thigh together."""
    hips = [leg.joints[0] for leg in anatomy.rig.legs if leg.side == arm.side]
    return joint in anatomy.back or any(anatomy.carries(joint, hip) for hip in hips)
