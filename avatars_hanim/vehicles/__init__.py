"""Vehicles, each drawn to fit its rider. `layout` says what a new one must provide."""

from avatars_hanim.naming import look_up
from avatars_hanim.vehicles.bike import BIKE
from avatars_hanim.vehicles.handcycle import CLIP_ON_HANDCYCLE, HANDCYCLE
from avatars_hanim.vehicles.layout import Design
from avatars_hanim.vehicles.recumbent import RECUMBENT
from avatars_hanim.vehicles.unicycle import UNICYCLE

_DESIGNS = {design.name: design for design in (BIKE, RECUMBENT, HANDCYCLE, UNICYCLE)}


def vehicle_names() -> tuple[str, ...]:
    return tuple(_DESIGNS)


def design_for(name: str, in_wheelchair: bool) -> Design:
    design = look_up(_DESIGNS, name, "vehicle")
    return CLIP_ON_HANDCYCLE if in_wheelchair else design
