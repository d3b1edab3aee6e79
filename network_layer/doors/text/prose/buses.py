"""What `look` says of the hoverbuses."""

import math

from network_layer.doors.text.prose.english import afar, flat_m
from network_layer.doors.text.prose.guidebook import Sight
from network_layer.doors.text.prose.scene import Scene
from network_layer.kinds.bus import BUS, Bus

_SEEN_M = 120.0


def buses_in_sight(scene: Scene, me: Sight) -> list[str]:
    told = []
    for thing in scene.station.objects(BUS):
        at = scene.station.placement(thing.id)
        if at and at.parent.name == me.locale and flat_m(me.position, at.position) < _SEEN_M:
            doing = "hums through the air" if Bus.of(thing).left_s else "waits at its stop"
            told.append((math.dist(me.position, at.position), doing, at.position))
    return [
        f"A yellow hoverbus {doing}, {afar(me.position, at)}." for _, doing, at in sorted(told)[:1]
    ]
