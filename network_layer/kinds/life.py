"""Passers-by: the figures that fill the park by themselves."""

from dataclasses import dataclass

from network_layer.kinds import CHARACTER
from network_layer.kinds.view import View
from network_layer.world.objects import WorldObject

ROUTINE = "routine"  # the property


@dataclass(frozen=True)
class PasserBy(View):
    """Beside its `Character`. It is shared, so any venue's operator may borrow and command it."""

    routine: str = ""  # the name of the scenario that it follows
    vehicle: str = ""  # none on foot; otherwise its motion's phase is the angle of the cranks
    bell_at_s: float = 0.0  # park time


def is_passer_by(thing: WorldObject) -> bool:
    return ROUTINE in thing.properties and thing.kind == CHARACTER


def vehicle_of(thing: WorldObject) -> str:
    """Of a passer-by who rides one."""
    vehicle = thing.properties.get("vehicle")
    return vehicle if type(vehicle) is str and is_passer_by(thing) else ""
