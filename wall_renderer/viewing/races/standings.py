"""How the race stands on this wall: in the order in which its riders are drawn on the track."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from network_layer import RIDER
from network_layer.client.partners import city_of
from network_layer.kinds.racing import (
    FINISHED,
    OUT,
    PURSUIT,
    RACE_ID,
    STARTED,
    Entrant,
    Heat,
    Pacer,
    Race,
)
from park_world.plans.places.velodrome import TRACK
from park_world.racing import LAP_M, SPLIT_M, mark_m
from wall_renderer.signs.icons import Bytes
from wall_renderer.signs.panels import PALE
from wall_renderer.viewing.moment import Moment
from wall_renderer.viewing.people.actors import Actor
from wall_renderer.viewing.people.dress import bytes_of

_STATIONS = 800


@dataclass(frozen=True)
class Standing:
    entrant: Entrant
    city: str  # empty for this venue's own
    colour: Bytes
    place: int  # 0 before the start, and for one who is out
    ridden_m: float | None  # while it races, if it is in sight


class Standings:
    """`update` it in each frame that needs it."""

    def __init__(self) -> None:
        self.race: Race | None = None
        self.rows: list[Standing] = []
        self._table: object = None

    def update(self, moment: Moment) -> None:
        thing = moment.station.get(RACE_ID)
        if (table := thing and thing.properties) is not self._table:
            self.race, self._table = Race.of(thing) if thing else None, table
        self.rows = _standings(moment, self.race) if self.race else []


def _standings(moment: Moment, race: Race) -> list[Standing]:
    running = race.stage == STARTED and moment.time_s > race.heat.starts_s
    ridden_m = {
        each.id: _ridden_m(actor, each, race.heat, moment.time_s)
        for each in race.entrants
        if running and each.state not in (FINISHED, OUT) and (actor := moment.actors.get(each.id))
    }
    # Those in sight are put in order among the places that the director gave them.
    racing = [each for each in race.entrants if each.id in ridden_m]
    in_order = iter(sorted(racing, key=lambda each: -ridden_m[each.id]))
    rows = []
    for listed in race.entrants:
        entrant = next(in_order) if listed.id in ridden_m else listed
        actor, city = moment.actors.get(entrant.id), "" if entrant.pacer else entrant.city
        if actor:
            city = city_of(moment.station, actor.thing) if actor.thing.kind == RIDER else ""
        colour = actor.colour if actor else bytes_of(entrant.colour) or PALE
        place = listed.place if running or race.stage != STARTED else 0
        rows.append(Standing(entrant, city, colour, place, ridden_m.get(entrant.id)))
    return rows


def _ridden_m(actor: Actor, entrant: Entrant, heat: Heat, time_s: float) -> float:
    """Its splits or its pace tell the lap, and its position the rest."""
    if entrant.pacer:
        whole_s = max(Pacer.of(actor.thing).time_s, 1.0)
        roughly_m = heat.laps * LAP_M * (time_s - heat.starts_s) / whole_s
    else:
        roughly_m = SPLIT_M * len(actor.racer.splits_ms)
    along_m = int(np.abs(_black_line() - actor.spot).argmin()) * LAP_M / _STATIONS
    along_m -= mark_m(entrant.lane, pursuit=heat.kind == PURSUIT)
    return roughly_m + math.remainder(along_m - roughly_m, LAP_M)


@cache
def _black_line() -> NDArray[np.complex128]:
    x, _, z = TRACK.point(TRACK.stations_m(_STATIONS)[:-1]).T
    return np.asarray(x + 1j * z)
