"""What this tablet has posed, so that it can all be put back without undoing anyone else's work."""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from network_layer import PELVIS, Station, WorldObject
from network_layer.kinds import PERFORMANCE
from network_layer.world.objects import Edit

_CLIP = "@clip"
_SAME_WITHIN = 1e-3  # the wire rounds what it carries
# When the link breaks, the hub keeps a value from some seconds before the tablet's last one.
_VALUES_KEPT = 600


@dataclass
class _Trace:
    before: Any
    written: deque[Any] = field(default_factory=lambda: deque(maxlen=_VALUES_KEPT))

    def is_own(self, value: Any) -> bool:
        return any(_same(value, each) for each in reversed(self.written))


class Traces:
    def __init__(self, station: Station) -> None:
        self._station = station
        self._traces: dict[str, dict[str, _Trace]] = {}
        self._to_erase: list[tuple[str, dict[str, _Trace]]] = []
        self._erasing = False
        station.on_write = self._note

    def erase(self) -> None:
        """`step` carries it out, once the tablet is online and has let go."""
        self._to_erase += self._traces.items()
        self._traces = {}

    def step(self) -> None:
        # The latest first, since each goes back to what the one before it left.
        while self._to_erase and self._station.online:
            object_id, traces = self._to_erase[-1]
            if thing := self._station.get(object_id):
                if any(holder.station == self._station.id for holder in thing.holders.values()):
                    return
                self._put_back(thing, traces)
            self._to_erase.pop()

    def _note(self, object_id: str, edit: Edit, properties: Mapping[str, Any]) -> None:
        if self._erasing or (thing := self._station.get(object_id)) is None:
            return
        values: dict[str, Any] = dict(edit.joints)
        if edit.pelvis:
            values[PELVIS] = edit.pelvis
        if PERFORMANCE & properties.keys():
            values[_CLIP] = _performance({**thing.properties, **properties})
        traces = self._traces.setdefault(object_id, {})
        for part, value in values.items():
            shown = _value(thing, part)
            trace = traces.setdefault(part, _Trace(shown))
            if not (_same(shown, trace.before) or trace.is_own(shown)):
                trace.before = shown  # someone else has posed it since
            trace.written.append(value)

    def _put_back(self, thing: WorldObject, traces: dict[str, _Trace]) -> None:
        own = {
            part: trace.before
            for part, trace in traces.items()
            if part not in thing.holders and trace.is_own(_value(thing, part))
        }
        if own:
            clip, pelvis = own.pop(_CLIP, None), own.pop(PELVIS, None)
            self._erasing = True
            self._station.change(thing.id, clip, own, pelvis=pelvis)
            self._erasing = False


def _performance(properties: Mapping[str, Any]) -> dict[str, Any]:
    return {name: properties.get(name) for name in PERFORMANCE}


def _value(thing: WorldObject, part: str) -> Any:
    if part == _CLIP:
        return _performance(thing.properties)
    return thing.pelvis if part == PELVIS else thing.joints.get(part)


def _same(one: Any, other: Any) -> bool:
    if not (isinstance(one, tuple) and isinstance(other, tuple)):
        return bool(one == other)
    # A quaternion and its negative are one rotation.
    forms = (other, [-number for number in other]) if len(other) == 4 else (other,)
    return any(math.dist(one, form) < _SAME_WITHIN for form in forms)
