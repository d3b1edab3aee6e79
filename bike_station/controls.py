"""Where a rider's effort comes from: an ergometer, the arrow keys, or nobody at all."""

import math
import random
from typing import Protocol

from bike_station.gear import VirtualGear
from bike_station.kettler.codec import LIGHTEST_W, POWER_STEP_W
from bike_station.kettler.port import KettlerPort
from bike_station.kettler.simulated import SimulatedKettler
from bike_station.ride import Effort, Ride
from bike_station.settings import BikeSettings
from network_layer import Station, pressed_keys
from park_world import Park

KEYBOARD_W = 280.0
_WINDOWS_RETURN_S = 10.0


class Controls(Protocol):
    def effort(self, elapsed_s: float) -> Effort: ...

    def close(self) -> None: ...


def open_controls(settings: BikeSettings, ride: Ride, station: Station, park: Park) -> Controls:
    match settings.protocol:
        case "keyboard":
            return _Keyboard(station, ride)
        case "auto":
            return _Automatic(park, ride, settings.lane)
        case "simulated-kettler":
            return _SimulatedErgometer(settings, ride)
        case _:
            return _Ergometer(settings, ride, str(settings.port))


def _natural_cadence_rpm(speed_m_s: float) -> float:
    """For legs that are only drawn: they quicken with speed, as through a few gears."""
    return min(48.0 + 4.5 * speed_m_s, 100.0)


class _Ergometer:
    def __init__(self, settings: BikeSettings, ride: Ride, path: str) -> None:
        self._ride = ride
        heaviest_w = settings.max_watts // POWER_STEP_W * POWER_STEP_W
        self._gear = VirtualGear(ride.cyclist, LIGHTEST_W, heaviest_w)
        self._asked_w = float(LIGHTEST_W)
        self._port = KettlerPort(path, settings.baud)

    def effort(self, elapsed_s: float) -> Effort:
        reading = self._port.reading()
        cadence_rpm = float(reading.cadence_rpm or 0)
        target_w = self._gear.target_w(cadence_rpm, self._ride.road, elapsed_s)
        # A target on the edge between two of the brake's steps must not flutter between them.
        if abs(target_w - self._asked_w) > 0.8 * POWER_STEP_W:
            self._asked_w = round(target_w / POWER_STEP_W) * POWER_STEP_W
        self._port.resist(self._asked_w)
        return Effort(float(reading.power_w or 0) if cadence_rpm else 0.0, cadence_rpm)

    def close(self) -> None:
        self._port.close()


class _SimulatedErgometer(_Ergometer):
    """Its rider pedals for ever, a little faster and slower by turns."""

    def __init__(self, settings: BikeSettings, ride: Ride) -> None:
        self._bike = SimulatedKettler(baud=settings.baud or 9600)
        self._pedalled_s = 20.0 * settings.lane
        super().__init__(settings, ride, self._bike.path)

    def effort(self, elapsed_s: float) -> Effort:
        self._pedalled_s += elapsed_s
        self._bike.cadence_rpm = 80 + 8 * math.sin(self._pedalled_s / 9)
        return super().effort(elapsed_s)

    def close(self) -> None:
        super().close()
        self._bike.close()


class _Keyboard:
    def __init__(self, station: Station, ride: Ride) -> None:
        self._station, self._ride = station, ride
        self._rings: int | None = None
        self._missing_s = 0.0

    def effort(self, elapsed_s: float) -> Effort:
        keys = pressed_keys(self._station)
        rings = self._station.online and self._has_rung(keys.rings, elapsed_s)
        pedalling = keys.pedal and not keys.brake
        return Effort(
            power_w=KEYBOARD_W if pedalling else 0.0,
            cadence_rpm=_natural_cadence_rpm(self._ride.speed_m_s) if pedalling else 0.0,
            braking=keys.brake,
            steer=float(keys.left - keys.right),
            rings=rings,
        )

    def _has_rung(self, count: int, elapsed_s: float) -> bool:
        before = count if self._rings is None else self._rings
        # A window that loses the hub takes its count away, and brings it back when it returns.
        self._missing_s = self._missing_s + elapsed_s if count < before else 0.0
        self._rings = max(before, count) if self._missing_s < _WINDOWS_RETURN_S else count
        return count > before

    def close(self) -> None:
        pass


class _Automatic:
    """Surges and eases, works harder uphill, coasts down, and rings for the plaza."""

    def __init__(self, park: Park, ride: Ride, lane: int) -> None:
        self._plaza, self._ride = park.land.plaza, ride
        self._chance = random.Random(lane)
        self._ridden_s = 17.0 * lane
        self._ring_in_s = self._chance.uniform(3.0, 6.0)
        self._on_plaza = True
        self._coasting = False

    def effort(self, elapsed_s: float) -> Effort:
        ride = self._ride
        self._ridden_s += elapsed_s
        self._ring_in_s -= elapsed_s
        on_plaza = math.dist(ride.xz, self._plaza.centre) < self._plaza.radius_m
        rings = self._ring_in_s <= 0 or (on_plaza and not self._on_plaza)
        self._on_plaza = on_plaza
        if rings:
            self._ring_in_s = self._chance.uniform(35.0, 70.0)
        # It takes a steeper slope to start coasting than to go on, or the legs would stutter.
        steep = -0.015 if self._coasting else -0.035
        self._coasting = ride.road.grade < steep and ride.speed_m_s > 6.0
        if self._coasting:
            return Effort(rings=rings)
        surge_w = 40 * math.sin(self._ridden_s / 5.3) + 20 * math.sin(self._ridden_s / 1.9)
        climb_w = 1600 * max(0.0, min(ride.road.grade, 0.08))
        return Effort(170 + surge_w + climb_w, _natural_cadence_rpm(ride.speed_m_s), rings=rings)

    def close(self) -> None:
        pass
