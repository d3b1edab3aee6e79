"""A real bike in, a rider in the world, resistance out.

`BikeStation` joins a bike's `controls` to a `ride` through the park, and publishes the rider. Each
make of bike has a sub-package with a pure codec, a pure driver, its port and a simulated device.
"""

from bike_station.decoding import decode_frame
from bike_station.kettler.simulated import SimulatedKettler
from bike_station.reading import FrameError, Reading
from bike_station.settings import PROTOCOLS, BikeSettings
from bike_station.station import BikeStation

__all__ = [
    "PROTOCOLS",
    "BikeSettings",
    "BikeStation",
    "FrameError",
    "Reading",
    "SimulatedKettler",
    "decode_frame",
]
