"""Where passers-by may sit: the cafe's chairs, and the benches beside the tour."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from park_world import Park, Spot
from park_world.plans.places import lodge
from park_world.things import PropKind

CAFE, BENCH = "cafe", "bench"
_BENCHES_WITHIN_M = 12.0  # of the tour


@dataclass(frozen=True)
class Seat:
    sort: str
    spot: Spot  # on the floor below its middle, facing as the sitter does
    height_m: float
    depth_m: float
    side: str  # from which it is got on to: "l", "r", or none for the front
    table: int  # Those who came together sit at one.

    @property
    def mark(self) -> Spot:
        """Where someone stands just before sitting down, clear of the furniture."""
        offset = {"l": (0.76, 0.0, 0.15), "r": (-0.76, 0.0, 0.15), "": (0.0, 0.0, 0.72)}
        return self.spot.carry(Spot(offset[self.side], 0.0))


def seats_of(park: Park) -> Iterator[Seat]:
    table = 0
    for site in (each for each in park.sites if each.plan.kind == "plaza-cafe"):
        chairs = [
            spot for name, spot in site.plan.outside.spots.items() if name.startswith("seat-")
        ]
        for number, chair in enumerate(chairs):
            size = lodge.SEAT_HEIGHT_M, lodge.SEAT_M
            yield Seat(CAFE, site.spot.carry(chair), *size, "lr"[number % 2], table + number // 2)
        table += len(chairs)
    for number, prop in enumerate(each for each in park.props if each.kind is PropKind.BENCH):
        away_m = np.hypot(*(park.tour[:, ::2] - prop.xz).T).min()
        if away_m < _BENCHES_WITHIN_M and math.isclose(prop.size, 1.0):
            bench = Spot(park.grounded(prop.xz), prop.heading_rad)
            for x in (-0.42, 0.42):
                yield Seat(BENCH, bench.carry(Spot((x, 0, 0), 0.0)), 0.46, 0.5, "", table + number)
