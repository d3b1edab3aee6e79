"""A lease, as the API's users hold one."""

from collections.abc import Callable, Iterable, Sequence
from typing import Self

from greenway.api.things import Joints
from greenway.api.translation import PATIENCE_S, as_table, placed, public_errors
from greenway.errors import InputError, OfflineError
from network_layer import ROOT, Hold, Station
from park_world import Park


class Lock:
    """Parts of one thing that nobody else may change. Writing through it does not wait."""

    def __init__(
        self,
        station: Station,
        hold: Hold,
        joint_name: Callable[[str], str],
        park: Callable[[], Park],
    ) -> None:
        self._park = park
        self._station, self._hold, self._joint_name = station, hold, joint_name

    def pose(self, joints: Joints) -> None:
        with public_errors():
            joints = as_table(joints, "joints")
            named = {self._joint_name(name): rotation for name, rotation in joints.items()}
            self._require(named)
            self._hold.pose(named)

    def move(
        self, position: Sequence[float] | None = None, heading_rad: float | None = None
    ) -> None:
        with public_errors():
            self._require([ROOT])
            thing = self._station.get(self._hold.object_id)
            if start := self._hold.written.motion or (thing and thing.motion):
                now = start.at(self._station.park_time())
                self._hold.move(placed(now, position, heading_rad, self._park))

    def release(self) -> None:
        """Returns once the hub has stored the last values."""
        with public_errors():
            self._hold.release().result(PATIENCE_S)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None:
            self.release()
        else:
            self._hold.release()

    def _require(self, parts: Iterable[str]) -> None:
        if outside := sorted(set(parts) - self._hold.parts):
            raise InputError(f"this lock does not cover {outside[0]}")
        if self._hold.failure:
            raise self._hold.failure
        if self._hold.over:
            raise InputError("this lock has been released")
        if not self._hold.active:
            raise OfflineError("the hub stopped answering")
