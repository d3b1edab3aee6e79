"""Has a character of any venue go limp, and recover. These are commands, and answer as those do."""

from network_layer.client.station import Station
from network_layer.client.telling import Telling, tell
from network_layer.kinds import CHARACTER
from network_layer.kinds.acting import is_public
from network_layer.kinds.life import vehicle_of
from network_layer.kinds.limp import Limp
from network_layer.world.objects import WorldObject


def may_go_limp(thing: WorldObject) -> bool:
    """A kept character, a resident or a passer-by, who is not on a bike or a bus."""
    is_carried = bool(vehicle_of(thing)) or thing.motion.parent.site is not None
    return thing.kind == CHARACTER and (thing.kept or is_public(thing)) and not is_carried


def stage_of(thing: WorldObject) -> str:
    """DOWN, RISING, or "" for one who is not limp."""
    return limp.stage if (limp := Limp.of(thing)) else ""


def go_limp(station: Station, figure_id: str) -> Telling:
    """Let go of its root and its pelvis first. The command ends once it lies still."""
    return tell(station, "go limp", figure_id)


def recover(station: Station, figure_id: str) -> Telling:
    return tell(station, "recover", figure_id)
