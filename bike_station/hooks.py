"""How a race or a logbook follows a bike's visits, and how a race takes charge of the bike."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bike_station.effort import Effort
from bike_station.riding import Ride
from network_layer import Motion


@dataclass(frozen=True)
class Visit:
    rider_id: str  # of the object, which is the bike's for as long as its station runs
    bike: str
    visitor: str
    figure: str  # a content hash
    vehicle: str
    began_s: float  # park time


@dataclass(frozen=True)
class Sample:
    """After one step of a visit."""

    motion: Motion  # in its locale, at the step's park time
    effort: Effort  # the visitor's own, with no assist
    speed_m_s: float
    ridden_m: float  # in this visit
    grade: float
    assist: float  # the venue's


@dataclass(frozen=True)
class Summary:
    ridden_m: float = 0.0
    ridden_s: float = 0.0  # without the stillness that ended it
    top_speed_m_s: float = 0.0
    mean_power_w: float = 0.0
    energy_kj: float = 0.0
    climbed_m: float = 0.0
    places: tuple[str, ...] = ()


class Hooks:
    """Override what you need. All are called on the station's thread, and must not wait."""

    # One that is transport leaves the ride standing, and puts it where it should be itself. So its
    # distance does not count, and staff can gather its rider.
    is_transport = False

    def began(self, visit: Visit) -> None:
        """The rider's object has the visitor's name and figure from this step on."""

    def carry(self, ride: Ride, effort: Effort, elapsed_s: float, time_s: float) -> Motion | None:
        """Before each step of a visit. A motion puts the bike there, in place of its own ride.

        Its cranks still turn and its distance grows. Meanwhile the visit does not end of
        stillness, and the rider is not gathered. The parent may be a site on another object.
        """
        return None

    def stepped(self, sample: Sample) -> None:
        """After each step of a visit, but for those of a class's countdown."""

    def properties(self) -> Mapping[str, Any]:
        """To publish with the rider's own, at every step, in a visit or not."""
        return {}

    def ended(self, summary: Summary) -> None:
        """Also when a class's turn cuts the visit short, and when the station closes."""

    def close(self) -> None:
        """The station is about to exit."""
