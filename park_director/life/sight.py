"""Where nobody is looking: people join the park there, and leave it there."""

import math
from collections.abc import Sequence

import numpy as np

from character_data.rotations import Floats
from park_director.crowd import Mover, Network
from park_world import PARK_LOCALE
from park_world.routes import Location, Walker, in_view
from park_world.routes.sight import SEEN_WITHIN_M

_BEHIND_M = 20.0  # Nearer than this, a visitor would hear them, or soon turn round.
_IDLE_SIGHT_M = 125.0  # from a site. Walls draw passers-by less far than that.
_GATEWAYS, _GATEWAYS_APART_M = 14, 60.0


class Sight:
    """Walls with no rider show the places and the sights near them, so those always count."""

    def __init__(self, network: Network) -> None:
        self._park = park = network.park
        self.visitors: Sequence[Mover] = ()
        self.lookouts: Sequence[Location] = ()
        sights: dict[str, tuple[float, float]] = {}
        for site in sorted(park.sites, key=lambda site: math.dist(site.spot.xz, park.start.xz)):
            if not site.is_place and len(sights) < 1.5 * len(park.places):
                sights.setdefault(site.plan.kind, site.spot.xz)
        places = [place.site.spot.xz for place in park.places.values()]
        self._shown = np.reshape([*places, *sights.values(), *park.tour[::4, ::2]], (-1, 2))
        nodes = sorted(set(network.on_paths) & set(network.reached))
        away_m = self._from_shown_m(network.positions[nodes])
        self._hidden_m = min(_IDLE_SIGHT_M, 0.9 * away_m.max(initial=0.0))  # A park may be small.
        self.gateways: list[int] = []
        to_tour_m = np.linalg.norm(network.positions[nodes, None] - park.tour[::4], axis=2).min(
            axis=1
        )
        is_remote = (away_m >= self._hidden_m + 3) | (away_m == away_m.max(initial=0.0))
        for node in (nodes[row] for row in np.argsort(to_tour_m, kind="stable") if is_remote[row]):
            others = network.positions[self.gateways]
            apart_m = np.linalg.norm(others - network.positions[node], axis=1).min(initial=np.inf)
            if len(self.gateways) < _GATEWAYS and apart_m > _GATEWAYS_APART_M:
                self.gateways.append(node)

    def in_view(self, place: Location) -> bool:
        """Of a visitor."""
        for each in self.visitors:
            is_close = (
                each.locale == place.locale and math.dist(each.position, place.position) < _BEHIND_M
            )
            if is_close or in_view(
                self._park, Walker(each.locale, each.position, each.heading_rad), place
            ):
                return True
        return any(
            each.locale == place.locale and math.dist(each.xz, place.xz) < SEEN_WITHIN_M
            for each in self.lookouts
        )

    def is_hidden(self, place: Location) -> bool:
        """From visitors, and from idle walls."""
        is_remote = self._from_shown_m(np.array([place.position]))[0] >= self._hidden_m
        return bool(place.locale == PARK_LOCALE and is_remote and not self.in_view(place))

    def _from_shown_m(self, points: Floats) -> Floats:
        return np.asarray(np.linalg.norm(points[:, None, ::2] - self._shown, axis=2).min(axis=1))
