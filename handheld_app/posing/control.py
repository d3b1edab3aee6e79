"""One character in this tablet's hands: its leases, and the pose to show for it."""

import math
from collections.abc import Callable, Iterable
from concurrent.futures import Future

from character_data.rotations import Floats, slerp
from handheld_app import wording
from handheld_app.posing.notices import Notices
from handheld_app.posing.puppet import Puppet
from handheld_app.posing.steering import Stick, steered
from network_layer import ROOT, Furnishings, Hold, Holder, Motion, Quaternion, RefusedError, Station
from park_world import Park

SPRING_S = 0.45
STEER_EVERY_S = 1 / 60


def held_by_others(station: Station, character_id: str) -> dict[str, Holder]:
    """While offline, the copy of the world is too old to say."""
    thing = station.get(character_id)
    holders = thing.holders if thing and station.online else {}
    return {part: holder for part, holder in holders.items() if holder.station != station.id}


class Control:
    def __init__(
        self,
        station: Station,
        character_id: str,
        puppet: Puppet,
        furnishings: Furnishings,
        notices: Notices,
        now: Callable[[], float],
    ) -> None:
        self._station, self._id, self._puppet = station, character_id, puppet
        self._furnishings, self._notices, self._now = furnishings, notices, now
        self._holds: dict[str, Hold] = {}
        self._ending: list[Hold] = []
        self._resets: list[Future[None]] = []
        self._springs: dict[str, tuple[Quaternion, float]] = {}  # from where, and since when
        self._motion = Motion()
        self._stick: Stick = (0.0, 0.0)

    @property
    def taken(self) -> list[str]:
        """The parts that this tablet holds or has asked for."""
        return list(self._holds)

    @property
    def granted(self) -> list[str]:
        return sorted(part for part, hold in self._holds.items() if hold.held)

    @property
    def _park(self) -> Park:
        return self._furnishings.park

    def others(self) -> dict[str, Holder]:
        return held_by_others(self._station, self._id)

    def placement(self) -> Motion:
        return self._station.placement(self._id) or Motion()

    def posed(self) -> dict[str, Quaternion]:
        return self._station.pose(self._id)

    def shown_pose(self) -> dict[str, Quaternion]:
        """The world's pose, but for joints that are still springing back to it."""
        self._notice_failures()
        pose, now = self.posed(), self._now()
        self._springs = {
            j: spring for j, spring in self._springs.items() if now < spring[1] + SPRING_S
        }
        for joint, (start, since) in self._springs.items():
            standing = self._puppet.standing.rotations[self._puppet.figure.skeleton.index[joint]]
            done = (now - since) / SPRING_S
            left = (1.0 - done) ** 3 * math.cos(1.5 * math.pi * done)
            x, y, z, w = slerp(pose.get(joint, standing), start, left).tolist()
            pose[joint] = (x, y, z, w)
        return pose

    def take(self, part: str) -> bool:
        """Ask for a lease, unless it is plain that the hub would refuse."""
        if holder := self.others().get(part):
            self._notices.say(wording.taken(holder.name, part), holder.colour)
        elif part == ROOT and self.placement().parent.name not in self._park.locales:
            self._notices.say(wording.OUTSIDE_THE_PARK)
        elif self._station.online:
            self._notices.clear()
            self._springs.pop(part, None)
            self._holds[part] = self._station.acquire(self._id, [part])
            if part == ROOT:
                self._motion, self._stick = self.placement().stopped(), (0.0, 0.0)
        return part in self._holds

    def turn(self, joint: str, rotation: Floats) -> None:
        self._holds[joint].pose({joint: rotation.tolist()})

    def steer(self, stick: Stick) -> None:
        self._stick = stick

    def let_go(self, part: str) -> None:
        if hold := self._holds.pop(part, None):
            if hold.written.motion:
                hold.move(steered(self._motion, (0, 0), self._station.park_time(), self._park))
            hold.release()
            self._ending.append(hold)

    def reset(self, joints: Iterable[str]) -> None:
        """Return these joints to standing, except any that is in someone's hands."""
        pose, others = self.posed(), self.others()
        posed = [joint for joint in joints if joint in pose and joint not in self._holds]
        if busy := next((joint for joint in posed if joint in others), None):
            self._notices.say(wording.taken(others[busy].name, busy), others[busy].colour)
        free = {joint: pose[joint] for joint in posed if joint not in others}
        if free and self._station.online:
            self._resets.append(self._station.change(self._id, joints=dict.fromkeys(free)))
            self._spring(free)

    def step(self) -> None:
        self._notice_failures()
        if hold := self._holds.get(ROOT):
            time_s = self._station.park_time()
            if abs(time_s - self._motion.time_s) >= STEER_EVERY_S:
                self._motion = steered(self._motion, self._stick, time_s, self._park)
                hold.move(self._motion)

    def _notice_failures(self) -> None:
        self._ending += [self._holds.pop(p) for p, hold in list(self._holds.items()) if hold.over]
        for hold in [hold for hold in self._ending if hold.over]:
            self._ending.remove(hold)
            if hold.failure:
                self._spring({j: turn for j, turn in hold.written.joints.items() if turn})
                self._explain(hold.failure)
        for reset in [reset for reset in self._resets if reset.done()]:
            self._resets.remove(reset)
            if failure := reset.exception():
                self._explain(failure)

    def _spring(self, starts: dict[str, Quaternion]) -> None:
        known = starts.keys() & self._puppet.figure.skeleton.index.keys()
        self._springs |= {joint: (starts[joint], self._now()) for joint in known}

    def _explain(self, failure: BaseException) -> None:
        if isinstance(failure, RefusedError) and failure.held_by:
            part, holder = next(iter(failure.held_by.items()))
            self._notices.say(wording.taken(holder.name, part), holder.colour)
        elif self._station.online:
            self._notices.say(wording.refused(str(failure)))
