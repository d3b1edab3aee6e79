"""Getting on and off the hoverbus. The leading director gives out seats; the bike does the rest."""

from bike_station.boarding.boarding import Boarding

__all__ = ["Boarding"]
