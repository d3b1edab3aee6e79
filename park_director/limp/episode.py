"""One figure from going limp until it is up: its leases, and what is put back afterwards."""

import math
from dataclasses import replace
from zlib import crc32

import numpy as np

from avatars_hanim.acting import acted
from avatars_hanim.posing.anatomy import anatomy_of
from character_data import Figure, NamedPose, Pose
from network_layer import PELVIS, Character, Hold, Station, WorldObject, motion_of
from network_layer.kinds.acting import handlers
from network_layer.kinds.limp import DOWN, LIMP, RISING, Limp
from network_layer.world.limits import MAX_PELVIS_M, Offset
from network_layer.world.objects import UNMOVED
from park_director.acting.body import Body, Slackness
from park_director.limp.collapse import Collapse
from park_director.limp.puppet import Puppet
from park_world import Park
from park_world.things import as_xyz

_ASKS_AGAIN_S = 0.6  # so that whoever has seized a joint gets it first
_PATIENCE_S = 8.0  # longer than a dead director's leases last
_LONGEST_STEP_S = 0.15


class Episode:
    """With `left`, it takes up what another director began, from the pose that is there."""

    def __init__(
        self, station: Station, park: Park, body: Body, figure: Figure, left: Limp | None = None
    ) -> None:
        self.body, self.slackness = body, body.slackness or Slackness()
        self._station, self._anatomy = station, anatomy_of(figure)
        thing, anatomy = body.thing, self._anatomy
        seated = anatomy.seated or bool(body.lasting("sit"))
        puppet = Puppet(figure, Character.of(thing).size, seated=seated)
        # A posed joint between two links goes slack too. A fist or a smile stays.
        moved = anatomy.ancestry[puppet.joints].any(axis=0) & (not seated)
        between = [j for j in np.flatnonzero(moved).tolist() if anatomy.names[j] in thing.joints]
        names = {anatomy.names[j] for j in (*puppet.joints, *between, *([] if seated else [0]))}
        poses = {name: thing.joints.get(name) for name in sorted(names - handlers(thing).keys())}
        self._record = left or Limp(DOWN, poses, None if seated else thing.pelvis)
        self._written = left
        before = {k: v for k, v in {**thing.joints, **self._record.joints}.items() if v}
        start = self._pose(figure, thing.joints, thing.pelvis)
        end = self._pose(figure, before, self._record.pelvis or thing.pelvis)
        root = replace(body.walker, velocity=self.slackness.velocity)
        leading = 1 if crc32(f"{thing.id}{body.time_s}".encode()) % 2 else -1
        self._collapse = Collapse(park, puppet, root, start, end, leading)
        self._hold: Hold | None = None
        self._is_shown = False
        self._stepped_s = self._led_s = station.monotonic()
        self._asks_s = -math.inf

    def step(self, thing: WorldObject) -> bool:
        """False once it is over, however that came about."""
        now, collapse, slackness = self._station.monotonic(), self._collapse, self.slackness
        elapsed_s, self._stepped_s = min(now - self._stepped_s, _LONGEST_STEP_S), now
        was_reset = self._is_shown and LIMP not in thing.properties
        self._is_shown |= LIMP in thing.properties
        theirs = handlers(thing)
        is_taken = self.body.is_steered or (PELVIS in theirs and self._record.pelvis is not None)
        if was_reset or is_taken or collapse.is_over or now - self._led_s > _PATIENCE_S:
            slackness.is_up = collapse.is_over
            self.let_go()
            put_back(self._station, thing, self._record, with_poses=not was_reset)
            return False
        slackness.lasted_s += elapsed_s
        slackness.is_called |= slackness.lasted_s > slackness.lasts_s
        if slackness.is_called:
            collapse.rise()
        ours = {name: pose for name, pose in self._record.joints.items() if name not in theirs}
        self._record = Limp(RISING if collapse.is_rising else DOWN, ours, self._record.pelvis)
        if self._record != self._written:
            self._written = self._record
            self._station.change(thing.id, self._record.properties())
        if hold := self._lease(thing, now):
            self._led_s = now
            self._move(thing, hold, elapsed_s)
        return True

    def let_go(self) -> None:
        if self._hold:
            self._hold.release()
        self.body.slackness = None

    def _lease(self, thing: WorldObject, now: float) -> Hold | None:
        if self._hold and self._hold.over:
            self._hold, self._asks_s = None, now + _ASKS_AGAIN_S
        parts = [*self._record.joints, *([PELVIS] if self._record.pelvis else [])]
        if self._hold is None and now >= self._asks_s and parts:
            self._hold = self._station.acquire(thing.id, parts)
        self.body.take_root()
        return self._hold if self._hold and self._hold.held and self.body.has_root else None

    def _move(self, thing: WorldObject, hold: Hold, elapsed_s: float) -> None:
        collapse, index = self._collapse, self._anatomy.index
        theirs = (thing.joints.keys() - self._record.joints.keys()) & index.keys()
        collapse.hold({index[name]: thing.joints[name] for name in theirs})
        pose, root = collapse.pose, collapse.root
        collapse.advance(elapsed_s)
        self.slackness.is_down = collapse.is_still
        if collapse.pose is pose and hold.written.parts:
            return
        if collapse.root != root:
            self.body.place(collapse.root, motion_of(collapse.root, self._station.park_time()))
        rotations = collapse.pose.rotations.tolist()
        joints = {name: rotations[index[name]] for name in self._record.joints if name in index}
        pelvis = collapse.pose.root_offset - self._anatomy.stance.root_offset
        within = as_xyz(pelvis.clip(-MAX_PELVIS_M, MAX_PELVIS_M))
        hold.pose(joints, within if self._record.pelvis else None)

    def _pose(self, figure: Figure, joints: NamedPose, pelvis: Offset) -> Pose:
        """As viewers draw one who is limp."""
        body, stance = self.body, self._anatomy.stance
        sitting = [cue.step for cue in filter(None, [body.lasting("sit")])]
        base, size = Pose(stance.rotations, stance.root_offset + pelvis), body.actor.size
        under = acted(figure, base, body.spot, sitting, body.time_s, size=size).pose
        return Pose(figure.skeleton.rotations(joints, over=under.rotations), under.root_offset)


def put_back(station: Station, thing: WorldObject, limp: Limp, *, with_poses: bool = True) -> None:
    """All at once, but for what a person holds."""
    theirs = handlers(thing)
    joints = {k: v if with_poses else None for k, v in limp.joints.items() if k not in theirs}
    pelvis = limp.pelvis and (limp.pelvis if with_poses else UNMOVED)
    station.change(thing.id, {LIMP: None}, joints, pelvis=None if PELVIS in theirs else pelvis)
