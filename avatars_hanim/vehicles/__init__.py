"""Vehicles, each drawn to fit its rider. `layout` says what a new one must provide."""

from avatars_hanim.naming import look_up
from avatars_hanim.vehicles.bike import BIKE
from avatars_hanim.vehicles.layout import Design

_DESIGNS = {design.name: design for design in (BIKE,)}


def vehicle_names() -> tuple[str, ...]:
    return tuple(_DESIGNS)


def design_for(name: str, in_wheelchair: bool) -> Design:
    return look_up(_DESIGNS, name, "vehicle")
