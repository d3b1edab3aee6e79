"""Moves a guide's figure: through its take, and on foot back to where that starts."""

import math
from collections import deque
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

from character_data.easing import ramp
from character_data.rotations import slerp
from network_layer import PELVIS, Hold, Motion, Station, motion_of, walker_of, wrapped
from network_layer.kinds.voices import FRAME_S, SAY, TALKS
from network_layer.wire.messages import Speak
from network_layer.world.objects import UNMOVED, Edit
from park_director.recording.take import Cue, Take, delayed
from park_world import Park
from park_world.routes import Journey, Wish, find_way

STROLL_M_S = 1.3
_EASES_S, _EASE_STEPS = 0.6, 12
_JOINT_KEPT_S = 0.5  # after it last turned. In between, an operator can take it.
_MOST_LATE_S = 0.3  # Voice that is later than this, after a stall, is left out.
_LONGEST_STEP_S = 0.25
_UNTURNED = (0.0, 0.0, 0.0, 1.0)


class Performance:
    """`root` is held by the caller."""

    def __init__(self, station: Station, root: Hold, take: Take) -> None:
        self._station, self._root, self._take = station, root, take
        self.began_s, self._began = station.park_time(), station.monotonic()
        opening = replace(take.opening, edit=take.rest)
        self._cues = deque([opening, *take.cues, *_closing(take)])
        self._voice = deque(take.voice)
        self._motion = take.start
        self._holds: dict[Hold, float] = {}  # and when each was last written

    @property
    def is_over(self) -> bool:
        return not self._cues

    def step(self) -> None:
        station, at_s, time_s = self._station, self._elapsed_s, self._station.park_time()
        then_s, edit = self._take.began_s + at_s, Edit()
        properties: dict[str, Any] = {}
        while self._cues and self._cues[0].at_s <= at_s:
            cue = self._cues.popleft()
            edit = edit.then(cue.edit)
            properties |= delayed(cue.properties, time_s - then_s)
            if cue.says:
                details = {"figure": self._root.object_id, "text": cue.says}
                station.announce(SAY, details, everywhere=True)
        self._motion = edit.motion or self._motion
        self._root.move(replace(self._motion.at(then_s), time_s=time_s))
        self._pose(edit, at_s)
        if properties:
            station.change(self._root.object_id, properties)
        self._speak(at_s)

    def close(self) -> None:
        for hold in self._holds:
            hold.release()
        if self._cues:
            self._station.change(self._root.object_id, _hushed(self._take))

    @property
    def _elapsed_s(self) -> float:
        return self._station.monotonic() - self._began

    def _pose(self, edit: Edit, at_s: float) -> None:
        parts = set(replace(edit, motion=None).parts)
        for hold, written_s in list(self._holds.items()):
            if not hold.active or (at_s - written_s > _JOINT_KEPT_S and not hold.parts & parts):
                hold.release()
                del self._holds[hold]
        if unheld := parts.difference(*(hold.parts for hold in self._holds)):
            self._holds[self._station.acquire(self._root.object_id, unheld)] = at_s
        for hold in self._holds:
            if own := hold.parts & parts:
                self._holds[hold] = at_s
                joints = {name: turn for name, turn in edit.joints.items() if name in own}
                hold.pose(joints, edit.pelvis if PELVIS in own else None)

    def _speak(self, at_s: float) -> None:
        """Numbered by the park clock, as a microphone's packets are."""
        first = round(self.began_s / FRAME_S)
        while self._voice and self._voice[0][0] * FRAME_S <= at_s:
            frame, level, opus = self._voice.popleft()
            if at_s - frame * FRAME_S < _MOST_LATE_S:
                sequence = (first + frame) % 2**16
                self._station.speak(Speak(self._root.object_id, sequence, level, opus, TALKS))


def _hushed(take: Take) -> dict[str, None]:
    """Ends the clips and steps that the take begins."""
    cues = (take.opening, *take.cues)
    begun = {name for cue in cues for name, value in cue.properties.items() if value}
    return dict.fromkeys(sorted(begun - {"gait", "waved_at_s"}))


def _closing(take: Take) -> list[Cue]:
    """It stops, and its pose eases back to the one that it opens with."""
    last, rest = take.rest, take.rest
    for cue in take.cues:
        last = last.then(cue.edit)
    stop = (last.motion or take.start).at(take.began_s + take.lasts_s).stopped()
    cues = [Cue(take.lasts_s, Edit(stop), dict(_hushed(take)))]
    turned = [name for name in rest.joints if last.joints[name] != rest.joints[name]]
    for step in range(1, _EASE_STEPS):
        share = float(ramp(step, 0, _EASE_STEPS))
        joints: dict[str, Any] = {}
        for name in turned:
            ends = last.joints[name] or _UNTURNED, rest.joints[name] or _UNTURNED
            joints[name] = tuple(slerp(*ends, share).tolist())
        between = zip(last.pelvis or UNMOVED, rest.pelvis or UNMOVED, strict=True)
        x, y, z = (start + share * (end - start) for start, end in between)
        pelvis = (x, y, z) if rest.pelvis else None
        cues.append(Cue(take.lasts_s + _EASES_S * step / _EASE_STEPS, Edit(None, joints, pelvis)))
    return [*cues, Cue(take.lasts_s + _EASES_S, rest)]


class Stroll:
    """At a walk, round whatever is in the way, and then it turns to face as it should."""

    def __init__(
        self,
        station: Station,
        root: Hold,
        ends: tuple[Motion, Motion],
        park: Park,
        finder: Executor,
    ) -> None:
        self._station, self._root, self._park, self._goal = station, root, park, ends[1]
        self._walker = walker_of(ends[0].stopped())
        self._way = finder.submit(find_way, park, *(walker_of(end).location for end in ends))
        self._journey: Journey | None = None
        self._stepped = station.monotonic()
        self.is_over = self.is_lost = False

    def step(self) -> None:
        now, time_s, walker = self._station.monotonic(), self._station.park_time(), self._walker
        elapsed_s, self._stepped = min(now - self._stepped, _LONGEST_STEP_S), now
        if not self._way.done():
            return
        way = self._way.result()
        journey = self._journey = self._journey or (Journey(way, STROLL_M_S) if way else None)
        if journey is None or journey.stuck:
            self.is_over = self.is_lost = True
        elif not journey.arrived:
            self._walker = walker.after(self._park, journey.wish(walker, elapsed_s), elapsed_s)
            self._root.move(motion_of(self._walker, time_s))
        elif abs(wrapped(walker.heading_rad - self._goal.heading_rad)) > 0.05:
            self._walker = walker.after(self._park, Wish(self._goal.heading_rad), elapsed_s)
            self._root.move(motion_of(self._walker, time_s))
        else:
            self._root.move(replace(self._goal, time_s=time_s))
            self.is_over = True

    def close(self) -> None:
        self._way.cancel()


def distance_m(one: Motion, other: Motion) -> float:
    return math.dist(one.position, other.position) if one.parent == other.parent else math.inf
