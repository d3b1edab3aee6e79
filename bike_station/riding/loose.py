"""What a bike feels of loose bodies. A director moves those; the bike alone moves itself."""

import math

from bike_station.riding.ride import Ride
from network_layer import Station
from network_layer.client.body_watch import BodyWatch, Trail
from network_layer.client.planks import Plank
from network_layer.kinds.bodies import SEE_SAW, SORTS
from park_world import Park
from park_world.rolling import GRAVITY_M_S2

_LOOK_EVERY_S = 0.25
_NEAR_M = 16.0
_FRONT_M, _TOUCH_M = 0.5, 0.55  # ahead of its middle, and round that
_ROLLING = 0.12  # of a body's weight, that it takes to keep it going
_PUSH_FADES_S = 0.6  # A ball is pushed in nudges, which pedals are too slow to follow.


class Loose:
    def __init__(self, station: Station, park: Park) -> None:
        self._watch = BodyWatch(station, park)
        self.close = self._watch.close
        self._near: list[str] = []
        self._touched: set[str] = set()
        self._looked_s = -math.inf

    def act_on(self, ride: Ride, time_s: float, elapsed_s: float) -> None:
        """Before each step."""
        self._watch.update(time_s)
        trails = self._watch.trails
        if not 0 <= time_s - self._looked_s < _LOOK_EVERY_S:
            self._looked_s = time_s
            self._near = [
                key
                for key, trail in trails.items()
                if math.dist(trail.told.position, ride.position) < _NEAR_M
            ]
        near = [trails[key] for key in self._near if key in trails]
        planks = [Plank(trail.at(time_s)) for trail in near if trail.sort == SEE_SAW]
        ride.lift.follow(planks, ride.locale, ride.position, ride.heading_rad, elapsed_s)
        ride.pushing_n *= math.exp(-elapsed_s / _PUSH_FADES_S) * (ride.pushing_n > 0.1)
        # It must not miss a body that the director sends off between two of its steps.
        reach_m = _TOUCH_M + ride.speed_m_s * elapsed_s
        self._touched = {t.thing.id for t in near if self._meets(ride, t, time_s, reach_m)}

    def _meets(self, ride: Ride, trail: Trail, time_s: float, reach_m: float) -> bool:
        """A first touch shares the bike's momentum, as far as it is head on."""
        sort, state = SORTS[trail.sort], trail.at(time_s)
        if sort.is_hinged or state.is_lifted or state.locale != ride.locale:
            return False
        ahead_x, ahead_z = ride.body.ahead
        x, y, z = (own - mine for own, mine in zip(state.position, ride.position, strict=True))
        x, z = x - _FRONT_M * ahead_x, z - _FRONT_M * ahead_z
        away_m = math.hypot(x, z) + 1e-9
        head_on = (x * ahead_x + z * ahead_z) / away_m
        if away_m > sort.radius_m + reach_m or abs(y - 0.8) > 0.8 + sort.radius_m or head_on <= 0:
            return False
        if trail.thing.id not in self._touched:
            leaving_m_s = (state.velocity[0] * x + state.velocity[2] * z) / away_m
            closing_m_s = max(ride.speed_m_s * head_on - max(leaving_m_s, 0.0), 0.0)
            share = sort.mass_kg / (sort.mass_kg + ride.alone.mass_kg)
            ride.speed_m_s -= share * closing_m_s * head_on
        ride.pushing_n = max(ride.pushing_n, _ROLLING * sort.mass_kg * GRAVITY_M_S2 * head_on)
        return True
