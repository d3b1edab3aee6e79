"""How a person would hold an arm or a leg to put its end somewhere, in closed form.

The limits and the body are left to `descent`, which starts from here.
"""

from math import acos, atan2, exp, hypot

from avatars_hanim.motion.limbs import Limb
from avatars_hanim.posing.anatomy import Anatomy
from avatars_hanim.posing.solving.floats import (
    TINY,
    Quat,
    Vec,
    about,
    add,
    at_most,
    clipped,
    cross,
    dot,
    length,
    product,
    scaled,
    shortest_turn,
    spin_between,
    sub,
    turned,
    undone,
    unit,
)
from avatars_hanim.posing.solving.frames import Frames
from character_data.rotations import X_AXIS

# The middle of a left limb's range, and the way that its elbow or knee points there. That way is
# carried along to other directions, which fails only straight opposite, where no limb goes.
_ARM_MIDDLE = ((0.55, 0.0, 0.83), (0.48, -0.82, -0.32))
_LEG_MIDDLE = ((0.15, -0.7, 0.7), (0.12, 0.7, 0.7))
_AKIMBO_RAD = 0.9
_SHRUG_RAD = 0.3
_HUNCH_RAD = 0.2
_FORGETTING = 0.7  # lengths of the limb, over which an elbow that was placed by hand relaxes
_MOST_RAD = 4.0  # for each length of the limb that its end moves


class Comfort:
    def __init__(self, anatomy: Anatomy, limb: Limb, limits: bool = True) -> None:
        self.limb = limb
        self.top, self.middle, self.end = limb.joints
        girdle = (
            f"{anatomy.names[self.top][:2]}{bone}clavicular" for bone in ("sterno", "acromio")
        )
        self.girdle = [
            anatomy.index[name]
            for name in girdle
            if limb.is_arm
            and name in anatomy.index
            and anatomy.carries(anatomy.index[name], self.top)
        ]
        # With no limits to stop it, a shoulder would be pulled out towards whatever is too far.
        self.ease: dict[int, Vec] = dict.fromkeys(self.girdle, (0.15 * limits,) * 3)
        self.ease |= {self.top: (1.0, 1.0, 1.0), self.middle: (2.0, 0.3, 0.02)}
        self._mount = anatomy.parents[next(iter(self.ease))]
        top, middle, end = (anatomy.centres[joint] for joint in limb.joints)
        self._upper, self._lower = sub(middle, top), sub(end, middle)
        self._bend = -1.0 if limb.is_arm else 1.0

    def longest_m(self, frames: Frames) -> float:
        """From the top joint to the end, with the limb as straight as it goes."""
        return length(self._hinged(frames, self.limb.length_m)[1])

    def place(
        self, frames: Frames, target: Vec, swivel_rad: float = 0.0, pole: Vec | None = None
    ) -> None:
        """The elbow or knee points towards `pole`, or its own way, and is then swivelled."""
        side, anatomy = self.limb.side, frames.anatomy
        mount = frames.of(self._mount)[0]
        if self.girdle:
            socket = frames.carried(self._mount, anatomy.centres[self.top])
            x, y, z = scaled(turned(undone(mount), sub(target, socket)), 1 / self.limb.length_m)
            shrug = _SHRUG_RAD * clipped(y + 0.2, 0.0, 1.2) ** 2 / len(self.girdle)
            hunch = _HUNCH_RAD * clipped(z - 0.6 * side * x, -1, 1) * clipped(y + 1.0, 0, 1)
            for joint in self.girdle:
                frames.bend(joint, (0.0, -side * hunch / len(self.girdle), side * shrug))
        above = undone(frames.of(anatomy.parents[self.top])[0])
        span = turned(above, sub(target, frames.of(self.top)[1]))
        hinge, reach = self._hinged(frames, length(span))
        way = unit(span)
        if pole is None:
            middle, pole = _ARM_MIDDLE if self.limb.is_arm else _LEG_MIDDLE
            middle, pole = (side * middle[0], *middle[1:]), (side * pole[0], *pole[1:])
            pole = turned(shortest_turn(middle, way), pole)
            if self.limb.is_arm:
                bent = clipped(2.5 * (1.0 - length(span) / self.limb.length_m), 0.0, 1.0)
                swivel_rad += side * _AKIMBO_RAD * bent * max(-way[1], 0.0) ** 2
        else:
            pole = turned(above, pole)
        aim = shortest_turn(reach, way)
        points = turned(aim, scaled(cross(reach, X_AXIS), self._bend))
        roll_rad = atan2(dot(cross(points, pole), way), dot(points, pole))
        frames.turn(self.middle, hinge)
        frames.turn(self.top, product(about(way, roll_rad + swivel_rad), aim))

    def carry(self, frames: Frames, target: Vec) -> None:
        """Changes the limb by as much as the comfortable one changes, so that it never jumps."""
        start, saved = frames.of(self.end)[1], frames.save()
        moved = length(sub(target, start)) / self.limb.length_m
        if moved < TINY:
            return
        self.place(frames, start)
        before = frames.save()
        self.place(frames, target)
        relaxed = 1.0 - exp(-moved / _FORGETTING)
        # A straight limb must bend a long way to get a little shorter.
        bending = spin_between(before[1][self.middle], frames.rotations[self.middle])
        most_rad = _MOST_RAD * moved + length(bending)
        for joint in self.ease:
            if frames.ranges[joint].free:
                now, was, new = saved[1][joint], before[1][joint], frames.rotations[joint]
                change = add(spin_between(was, new), spin_between(now, was), relaxed)
                frames.turn(joint, product(about(at_most(change, most_rad)), now))
            else:
                angles, old = saved[0][joint], before[0][joint]
                change = add(sub(frames.angles[joint], old), sub(old, angles), relaxed)
                frames.bend(joint, add(angles, at_most(change, most_rad)))

    def _hinged(self, frames: Frames, span_m: float) -> tuple[Quat, Vec]:
        """The middle joint's rotation for a limb so long, and where that puts the end."""
        span = frames.anatomy.ranges[self.middle]
        twist = about((0.0, span.angles(frames.rotations[self.middle])[1], 0.0))
        upper, lower = self._upper, turned(twist, self._lower)
        cosine = upper[1] * lower[1] + upper[2] * lower[2]
        sine = upper[2] * lower[1] - upper[1] * lower[2]
        wanted = (span_m**2 - dot(upper, upper) - dot(lower, lower)) / 2 - upper[0] * lower[0]
        bend_rad = acos(clipped(wanted / (hypot(cosine, sine) + TINY), -1.0, 1.0))
        hinge = product(about(X_AXIS, atan2(sine, cosine) + self._bend * bend_rad), twist)
        if not frames.ranges[self.middle].free:
            hinge = span.clamp(hinge)
        return hinge, add(upper, turned(hinge, self._lower))
