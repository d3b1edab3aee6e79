"""Gives out one bus's seats. Only the leading venue has one, so no seat is given twice."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from network_layer.kinds.bus import BOARDING, LEAVING, SEATED, WAITING, Passenger, Seats
from park_world.bus import deck

_OUT_OF_SIGHT_S = 8.0  # A rider who changes cell on a slow link is unseen for a while.


@dataclass
class Conductor:
    seats: Seats = field(default_factory=dict)
    is_settled: bool = True  # Nobody is on the way to a seat, or from one.
    _seen_s: dict[str, float] = field(default_factory=dict)

    def step(self, riders: Mapping[str, Passenger], stop: int | None, time_s: float) -> None:
        """`stop` is where it takes passengers now. Those who have waited longest go first."""
        self._seen_s = {
            rider: time_s if rider in riders else self._seen_s.get(rider, time_s)
            for rider, _ in self.seats.values()
        }
        self.seats = {
            seat: (rider, ticket)
            for seat, (rider, ticket) in self.seats.items()
            if self._keeps(riders.get(rider), ticket, time_s - self._seen_s[rider])
        }
        seated = {rider for rider, _ in self.seats.values()}
        queue = sorted(
            (each.bus_since_s, rider)
            for rider, each in riders.items()
            if each.bus_stage == WAITING and each.bus_stop == stop and rider not in seated
        )
        for seat, (ticket, rider) in zip(self.free, queue, strict=False):
            self.seats[seat] = rider, ticket
        holders = (riders.get(rider) for rider, _ in self.seats.values())
        self.is_settled = all(each.bus_stage == SEATED for each in holders if each)

    def leave_behind(self, riders: Mapping[str, Passenger]) -> None:
        """Those who have not set out for their seats wait for the next bus."""
        self.seats = {
            seat: holder
            for seat, holder in self.seats.items()
            if holder[0] not in riders or riders[holder[0]].bus_stage != WAITING
        }

    @property
    def free(self) -> list[str]:
        return [seat for seat in deck.SEATS if seat not in self.seats]

    @staticmethod
    def _keeps(rider: Passenger | None, ticket: float, unseen_s: float) -> bool:
        if rider is None:
            return unseen_s < _OUT_OF_SIGHT_S
        travels = rider.bus_stage in (WAITING, BOARDING, SEATED, LEAVING)
        return travels and rider.bus_since_s == ticket
