"""Where a rider's effort comes from: a bike, a game controller, the arrow keys, or nobody."""

import math
import random
from abc import ABC, abstractmethod
from dataclasses import replace

from bike_station.devices import LIGHTEST, Device, Handlebars, Pedals, Reading
from bike_station.effort import Effort, Helm
from bike_station.gear import VirtualGear, fan_for, rider_power_w, softened
from bike_station.inputs import HandControls, Hands
from bike_station.protocols import MAKES, SIMULATED, open_device
from bike_station.riding import Ride
from bike_station.settings import BikeSettings
from network_layer import Station, pressed_keys

KEYBOARD_W = 280.0
_WINDOWS_RETURN_S = 10.0
_RINGS_WITHIN_M = 20.0  # of the middle of a place


class _Legs(ABC):
    """What turns the pedals."""

    @abstractmethod
    def effort(self, hands: Hands, elapsed_s: float) -> Effort: ...

    def handlebars(self) -> Handlebars:
        return Handlebars()

    def is_heard(self) -> bool:
        return True

    def resist(self, elapsed_s: float) -> None:
        return

    def release(self) -> None:
        return

    def close(self) -> None:
        return


class Controls:
    """A rider's legs and hands together."""

    def __init__(self, hands: HandControls, legs: _Legs) -> None:
        self._hands, self._legs = hands, legs

    def effort(self, elapsed_s: float) -> Effort:
        hands = self._hands.read(self._legs.handlebars())
        effort = self._legs.effort(hands, elapsed_s)
        down = hands.held | hands.pressed
        buttons = float(("left" in down) - ("right" in down))
        return replace(
            effort,
            brake=max(effort.brake, hands.brake),
            steer=effort.steer or buttons or hands.steer or 0.0,
            helm=_helm(effort.helm, hands.steer, down),
            rings=effort.rings or "bell" in hands.pressed,
            changes_view=effort.changes_view or "view" in hands.pressed,
            talking="talk" in hands.held,
        )

    def is_heard(self) -> bool:
        return self._legs.is_heard()

    def resist(self, elapsed_s: float) -> None:
        """After the ride's step, so that the pedals feel the ground that it has just come to."""
        self._legs.resist(elapsed_s)

    def release(self) -> None:
        """In place of `resist`: the lightest pedals at once, and no fan. The load ramps back."""
        self._legs.release()

    def close(self) -> None:
        self._legs.close()
        self._hands.close()


def open_controls(settings: BikeSettings, ride: Ride, station: Station) -> Controls:
    return Controls(HandControls(settings.handlebars), _open_legs(settings, ride, station))


def _open_legs(settings: BikeSettings, ride: Ride, station: Station) -> _Legs:
    match settings.protocol:
        case "keyboard":
            return _Keyboard(station, ride)
        case "controller":
            return _Trigger(ride)
        case "auto":
            return _Automatic(ride, settings.lane)
        case protocol if protocol.startswith(SIMULATED):
            make = MAKES[protocol.removeprefix(SIMULATED)]
            return _SimulatedBike(settings, ride, *make.simulate(settings.connection))
        case protocol:
            return _Bike(settings, ride, open_device(protocol, settings.connection))


def _helm(own: Helm, sensor: float | None, down: frozenset[str]) -> Helm:
    if sensor is not None:
        return Helm.FREE
    return Helm.BUTTONS if own is Helm.NONE and down & {"left", "right"} else own


def _natural_cadence_rpm(speed_m_s: float) -> float:
    """For legs that are only drawn: they quicken with speed, as through a few gears."""
    return min(48.0 + 4.5 * speed_m_s, 100.0)


class _Bike(_Legs):
    def __init__(self, settings: BikeSettings, ride: Ride, device: Device) -> None:
        self._ride, self._device = ride, device
        self._gear, self._load = VirtualGear(settings.max_watts), LIGHTEST

    def handlebars(self) -> Handlebars:
        return self._device.handlebars()

    def is_heard(self) -> bool:
        return self._device.reading() != Reading()

    def effort(self, hands: Hands, elapsed_s: float) -> Effort:
        reading = self._device.reading()
        return Effort(
            power_w=rider_power_w(reading, self._ride.alone, self._load),
            cadence_rpm=float(reading.cadence_rpm or 0),
            heart_rate_bpm=float(reading.heart_rate_bpm or 0),
        )

    def close(self) -> None:
        self._device.close()

    def resist(self, elapsed_s: float) -> None:
        ride, reading = self._ride, self._device.reading()
        felt = reading if self._device.obeys() and not ride.freewheeling else Reading()
        road = softened(ride.felt_road, ride.assist)
        self._load = self._gear.load(felt, ride.alone, road, ride.shelter, elapsed_s)
        self._device.apply(replace(self._load, fan=fan_for(ride.speed_m_s, ride.shelter)))

    def release(self) -> None:
        self._load = self._gear.release()
        self._device.apply(self._load)


class _SimulatedBike(_Bike):
    """Its rider pedals for ever, a little faster and slower by turns."""

    def __init__(self, settings: BikeSettings, ride: Ride, device: Device, pedals: Pedals) -> None:
        super().__init__(settings, ride, device)
        self._pedals = pedals
        self._pedalled_s = 20.0 * settings.lane

    def effort(self, hands: Hands, elapsed_s: float) -> Effort:
        self._pedalled_s += elapsed_s
        self._pedals.cadence_rpm = 80 + 8 * math.sin(self._pedalled_s / 9)
        return super().effort(hands, elapsed_s)

    def close(self) -> None:
        super().close()
        self._pedals.close()


class _Trigger(_Legs):
    def __init__(self, ride: Ride) -> None:
        self._ride = ride

    def effort(self, hands: Hands, elapsed_s: float) -> Effort:
        if not hands.pedal or hands.brake:
            return Effort()
        return Effort(hands.pedal * KEYBOARD_W, _natural_cadence_rpm(self._ride.speed_m_s))


class _Taps:
    """Turns the count of a key's presses, over all windows, back into presses."""

    def __init__(self) -> None:
        self._count: int | None = None
        self._missing_s = 0.0

    def any_new(self, count: int, elapsed_s: float) -> bool:
        before = count if self._count is None else self._count
        # A window that loses the hub takes its count away, and brings it back when it returns.
        self._missing_s = self._missing_s + elapsed_s if count < before else 0.0
        self._count = max(before, count) if self._missing_s < _WINDOWS_RETURN_S else count
        return count > before


class _Keyboard(_Legs):
    def __init__(self, station: Station, ride: Ride) -> None:
        self._station, self._ride = station, ride
        self._rings, self._views = _Taps(), _Taps()

    def effort(self, hands: Hands, elapsed_s: float) -> Effort:
        keys, online = pressed_keys(self._station), self._station.online
        pedalling = keys.pedal and not keys.brake
        return Effort(
            power_w=KEYBOARD_W if pedalling else 0.0,
            cadence_rpm=_natural_cadence_rpm(self._ride.speed_m_s) if pedalling else 0.0,
            brake=float(keys.brake),
            helm=Helm.FREE,
            steer=float(keys.left - keys.right),
            rings=online and self._rings.any_new(keys.rings, elapsed_s),
            changes_view=online and self._views.any_new(keys.views, elapsed_s),
        )


class _Automatic(_Legs):
    """Surges and eases, works harder uphill, coasts down, and rings as it comes to a place."""

    def __init__(self, ride: Ride, lane: int) -> None:
        self._ride = ride
        self._places = [place.site.spot.xz for place in ride.park.places.values()]
        self._chance = random.Random(lane)
        self._ridden_s = 17.0 * lane
        self._ring_in_s = self._chance.uniform(3.0, 6.0)
        self._at_place = True
        self._coasting = False

    def effort(self, hands: Hands, elapsed_s: float) -> Effort:
        ride = self._ride
        self._ridden_s += elapsed_s
        self._ring_in_s -= elapsed_s
        at_place = any(math.dist(ride.xz, xz) < _RINGS_WITHIN_M for xz in self._places)
        rings = self._ring_in_s <= 0 or (at_place and not self._at_place)
        self._at_place = at_place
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
