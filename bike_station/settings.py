"""What a venue says about one bike."""

import difflib
from dataclasses import dataclass

from bike_station.kettler.codec import BAUD_RATES, HEAVIEST_W, LIGHTEST_W

PROTOCOLS = ("kettler", "simulated-kettler", "keyboard", "auto")
MASS_RANGE_KG = (20, 250)


@dataclass(frozen=True)
class BikeSettings:
    """A bad value raises ValueError, with a message that starts with the field's name."""

    name: str
    protocol: str
    port: str | None = None
    baud: int | None = None  # None tries each rate that the protocol has
    vehicle: str = "bike"
    lane: int = 0  # the bike's index in the venue
    mass_kg: float = 75.0  # of the rider and the bicycle in the park
    max_watts: float = 200.0  # the most resistance that an ergometer is asked for
    colour: str = ""  # "#rrggbb"; without one, the wall picks by the bike's number
    through_eyes: bool = False

    def __post_init__(self) -> None:
        if self.protocol not in PROTOCOLS:
            close = difflib.get_close_matches(self.protocol[:40], PROTOCOLS, n=1)
            hint = f' Did you mean "{close[0]}"?' if close else ""
            known = ", ".join(sorted(PROTOCOLS))
            raise ValueError(f'protocol is "{self.protocol[:40]}".{hint} Known: {known}.')
        if self.protocol == "kettler" and not self.port:
            raise ValueError('port is missing. A Kettler needs one, such as "/dev/ttyUSB0".')
        if self.baud is not None and self.baud not in BAUD_RATES:
            rates = " or ".join(map(str, BAUD_RATES))
            raise ValueError(f"baud is {self.baud}. A Kettler speaks at {rates}.")
        if self.lane < 0:
            raise ValueError(f"lane is {self.lane}. It must be zero or more.")
        for field, value, least, most in (
            ("mass_kg", self.mass_kg, *MASS_RANGE_KG),
            ("max_watts", self.max_watts, LIGHTEST_W, HEAVIEST_W),
        ):
            if not least <= value <= most:
                raise ValueError(f"{field} is {value:g}. It must be from {least} to {most}.")
