"""A station's lease on some parts of one object, from asking to letting go."""

import enum
import math
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future

from network_layer.client.channel import Channel
from network_layer.client.errors import OfflineError, RefusedError
from network_layer.wire import messages as wire
from network_layer.wire.drags import pack_drag
from network_layer.wire.fields import WireError, check
from network_layer.wire.moves import motion_in, pack_motion
from network_layer.world.limits import Offset, Quaternion
from network_layer.world.motion import Motion
from network_layer.world.objects import Edit, WorldObject

WRITE_EVERY_S = 1 / 30
REPEAT_AFTER_S = 0.15
SETTLE_AFTER_S = 0.3

Joints = Mapping[str, Sequence[float] | None]


def joint_edit(joints: Joints, pelvis: Sequence[float] | None = None) -> Edit:
    """An edit of plain unit quaternions. None takes a joint's pose away."""
    units: dict[str, Quaternion | None] = {}
    for name, rotation in joints.items():
        if rotation is None:
            units[name] = None
            continue
        try:
            length = math.hypot(*rotation) if len(rotation) == 4 else 0.0
        except (TypeError, OverflowError):
            length = 0.0
        if not 1e-9 < length < math.inf:
            raise WireError(f"the rotation of {name} must be four finite numbers, not all zero")
        x, y, z, w = (float(value) / length for value in rotation)
        units[name] = (x, y, z, w)
    if pelvis is None:
        return Edit(joints=units)
    check(pelvis, Offset, "the pelvis's offset")
    return Edit(joints=units, pelvis=(float(pelvis[0]), float(pelvis[1]), float(pelvis[2])))


class _Stage(enum.Enum):
    ASKED = enum.auto()
    HELD = enum.auto()
    RELEASING = enum.auto()
    OVER = enum.auto()


class Hold:
    """Write through it at once: the values show here, and travel when the hub grants the lease.

    If the hub refuses, or the lease is lost, they vanish again and `failure` says why.
    """

    def __init__(
        self,
        object_id: str,
        parts: frozenset[str],
        lock: threading.RLock,
        now: Callable[[], float],
        changed: Callable[[], None],
        writing: Callable[[Edit], None],
    ) -> None:
        self.object_id = object_id
        self.parts = parts
        self.written = Edit()
        self.failure: RefusedError | OfflineError | None = None
        self.granted: Future[None] = Future()
        self.grant = 0
        self._released: Future[None] = Future()
        self._lock, self._now, self._changed = lock, now, changed
        self._writing = writing
        self._stage = _Stage.ASKED
        self._channel: Channel | None = None
        self._request = self._sequence = 0
        self._valid_until = 0.0
        self._sent_at = -math.inf
        self._sent_motion: Motion | None = None
        self._unsent = self._unsettled = self._last_was_move = False
        self._unrepeated: wire.Move | None = None

    @property
    def held(self) -> bool:
        """True only while the hub is sure not to have timed this lease out."""
        return self._stage is _Stage.HELD and self._now() < self._valid_until

    @property
    def active(self) -> bool:
        """Asked for or held: writing still has a point."""
        return self._stage is _Stage.ASKED or self.held

    @property
    def over(self) -> bool:
        return self._stage is _Stage.OVER

    def pose(self, joints: Joints, pelvis: Sequence[float] | None = None) -> None:
        self._write(joint_edit(joints, pelvis), urgent=True)

    def move(self, motion: Motion) -> None:
        """Call it every step: only what dead reckoning would get wrong is sent."""
        check(motion, Motion, "the motion's")
        with self._lock:
            self._write(
                Edit(motion), not self._sent_motion or motion.strays_from(self._sent_motion)
            )

    def place(self, motion: Motion, joints: Joints) -> None:
        """The root and the joints in one write."""
        check(motion, Motion, "the motion's")
        self._write(Edit(motion).then(joint_edit(joints)), urgent=True)

    def release(self) -> Future[None]:
        """Let go. The future ends once the hub has made the last values final."""
        with self._lock:
            if self._channel and self._stage in (_Stage.ASKED, _Stage.HELD):
                self._stage = _Stage.RELEASING
                self._channel.ask(
                    lambda number: wire.Release(number, self._request, self.written),
                    self._on_released,
                )
        return self._released

    # The rest is for the station.

    def ask(self, channel: Channel) -> None:
        self._channel = channel
        self._valid_until = self._now() + wire.LEASE_S
        parts = tuple(sorted(self.parts))
        self._request = channel.ask(
            lambda number: wire.Acquire(number, self.object_id, parts), self._on_decided
        )

    def extend(self, pinged_at: float) -> None:
        # The hub counts from when the ping arrived, so its lease always outlasts this one.
        self._valid_until = max(self._valid_until, pinged_at + wire.LEASE_S)

    def confirm(self, thing: WorldObject) -> None:
        """The hub's copy is the receipt for a `Move`, which then needs settling only if kept."""
        if thing.motion == self._sent_motion and self._last_was_move:
            self._unrepeated = None
            self._unsettled &= thing.kept

    def tick(self) -> None:
        if self._stage is not _Stage.HELD or self._channel is None:
            return
        now = self._now()
        if now >= self._valid_until:
            self._channel.ask(lambda n: wire.Release(n, self._request, Edit()), lambda _: None)
            self.fail(OfflineError("the hub stopped answering"))
        elif self._unsent and now - self._sent_at >= WRITE_EVERY_S:
            self._send(self._channel, now, settle=False)
        elif self._unsettled and now - self._sent_at >= SETTLE_AFTER_S:
            self._send(self._channel, now, settle=True)
        elif self._unrepeated and now - self._sent_at >= REPEAT_AFTER_S:
            self._channel.write(self._unrepeated, now)
            self._unrepeated = None

    def fail(self, failure: RefusedError | OfflineError) -> None:
        if self._stage is not _Stage.OVER:
            self._stage, self.failure = _Stage.OVER, failure
            for outcome in (self.granted, self._released):
                if not outcome.done():
                    outcome.set_exception(failure)
            self._changed()

    def _write(self, edit: Edit, urgent: bool) -> None:
        if not self.parts.issuperset(edit.parts):
            raise ValueError(f"this hold does not cover {min(set(edit.parts) - self.parts)}")
        with self._lock:
            if self.active:
                self._writing(edit)
                self.written = self.written.then(edit)
                self._unsent |= urgent
                self.tick()
                self._changed()

    def _send(self, channel: Channel, now: float, *, settle: bool) -> None:
        self._sequence += 1
        numbers = channel.epoch, self.grant, self._sequence
        self._unrepeated = move = None if settle else _as_move(self.written, numbers)
        if move:
            channel.write(move, now)
        elif packed := not settle and pack_drag(self.written, self.parts):
            channel.write(wire.Drag(*numbers, packed), now)
        else:
            channel.write(wire.Write(*numbers, self.written, settle), now)
        self._sent_at, self._sent_motion = now, motion_in(move) if move else self.written.motion
        self._last_was_move = bool(move)
        self._unsent, self._unsettled = False, not settle

    def _on_decided(self, answer: wire.Answer | None) -> None:
        if not isinstance(answer, wire.Granted):
            self.fail(failure_of(answer))
            return
        self.grant = answer.grant
        if self._stage is _Stage.ASKED:
            self._stage = _Stage.HELD
            self.tick()
        if not self.granted.done():
            self.granted.set_result(None)
        self._changed()

    def _on_released(self, answer: wire.Answer | None) -> None:
        if not isinstance(answer, wire.Done):
            self.fail(failure_of(answer))
        elif not self.over:
            self._stage = _Stage.OVER
            self._released.set_result(None)
            self._changed()


def _as_move(edit: Edit, numbers: tuple[int, int, int]) -> wire.Move | None:
    motion = None if edit.joints or edit.pelvis else edit.motion
    if motion and motion.time_s < wire.LAST_SECOND and (packed := pack_motion(motion)):
        return wire.Move(*numbers, packed, int(motion.time_s), motion.parent)
    return None


def failure_of(answer: wire.Answer | None) -> RefusedError | OfflineError:
    if isinstance(answer, wire.Refused):
        return RefusedError(answer.reason, answer.held_by)
    return OfflineError("the connection to the hub broke before it answered")
