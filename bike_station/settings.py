"""What a venue says about one bike."""

from dataclasses import dataclass, field

from bike_station.devices import Connection
from bike_station.gear import HEAVIEST_W, LIGHTEST_W
from bike_station.inputs import HandlebarSettings
from bike_station.protocols import PROTOCOLS, fault_in
from character_data.guessing import did_you_mean

MASS_RANGE_KG = (20, 250)


@dataclass(frozen=True)
class BikeSettings:
    """A bad value raises ValueError, with a message that starts with the field's name."""

    name: str
    protocol: str
    connection: Connection = field(default_factory=Connection)
    vehicle: str = "bike"
    lane: int = 0  # the bike's index in the venue
    mass_kg: float = 75.0  # of the rider and the bicycle in the park
    max_watts: float = 200.0  # the most resistance that a bike is asked for
    colour: str = ""  # "#rrggbb"; without one, the wall picks by the bike's number
    through_eyes: bool = False
    handlebars: HandlebarSettings = field(default_factory=HandlebarSettings)

    def __post_init__(self) -> None:
        if self.protocol not in PROTOCOLS:
            hint = did_you_mean(self.protocol, PROTOCOLS)
            known = ", ".join(sorted(PROTOCOLS))
            raise ValueError(f'protocol is "{self.protocol[:40]}".{hint} Known: {known}.')
        if fault := fault_in(self.protocol, self.connection):
            raise ValueError("{} {}.".format(*fault))
        if self.lane < 0:
            raise ValueError(f"lane is {self.lane}. It must be zero or more.")
        for name, value, least, most in (
            ("mass_kg", self.mass_kg, *MASS_RANGE_KG),
            ("max_watts", self.max_watts, LIGHTEST_W, HEAVIEST_W),
        ):
            if not least <= value <= most:
                raise ValueError(f"{name} is {value:g}. It must be from {least} to {most}.")
