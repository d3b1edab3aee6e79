"""What life must make way for, and who may be looking, as the station has it."""

from collections.abc import Collection, Iterator

from network_layer import CHARACTER, RIDER, Character, Motion, Rider, Station, WorldObject
from network_layer.client.partners import other_venues
from network_layer.kinds.bodies import SORTS, sort_of
from network_layer.kinds.bus import BUS
from network_layer.kinds.life import vehicle_of
from network_layer.kinds.riding import FREE
from network_layer.kinds.venues import Partner, crowds_of
from park_director.crowd import Mover
from park_director.crowd.people import BIKE_HALF_LENGTH_M, BIKE_M, PERSON_M
from park_world.routes import Location

_VISITOR_M = 0.4
_BUS_M, _BUS_HALF_LENGTH_M = 2.0, 3.0
_FASTEST_M_S = 40.0


def movers(station: Station, but: Collection[str]) -> Iterator[Mover]:
    """Those who ride on something are part of that."""
    time_s = station.park_time()
    for thing in station.objects():
        if thing.id in but or thing.motion.parent.site is not None:
            continue
        if thing.kind == RIDER and thing.properties.get("stage") != FREE:
            mover = _mover(thing, thing.motion.at(time_s), _VISITOR_M, BIKE_HALF_LENGTH_M)
            yield mover._replace(is_visitor=True, bell_at_s=Rider.of(thing).bell_at_s)
        elif thing.kind == CHARACTER:
            size_m = (BIKE_M, BIKE_HALF_LENGTH_M) if vehicle_of(thing) else (PERSON_M, 0.0)
            scale = Character.of(thing).size
            mover = _mover(thing, thing.motion.at(time_s), size_m[0] * scale, size_m[1] * scale)
            yield mover._replace(may_be_led=thing.kept and thing.home == station.venue)
        elif thing.kind == BUS:
            yield _mover(thing, thing.motion.at(time_s), _BUS_M, _BUS_HALF_LENGTH_M)
        elif not thing.motion.still and (sort := sort_of(thing)) and not SORTS[sort].is_hinged:
            yield _mover(thing, thing.motion.at(time_s), SORTS[sort].radius_m, 0.0)


def lookouts(station: Station) -> Iterator[Location]:
    """The bus's passengers, and other venues' visitors, of whom this hub may have no copies."""
    for rider in station.objects(RIDER):
        if rider.motion.parent.site is not None and (at := station.placement(rider.id)):
            yield Location(at.parent.name, at.position)
    for partner in other_venues(station):
        for crowd in crowds_of(partner) if Partner.of(partner).open else ():
            yield Location(crowd.locale, (crowd.x, 0.0, crowd.z))


def _mover(thing: WorldObject, motion: Motion, radius_m: float, half_length_m: float) -> Mover:
    velocity = motion.velocity if motion.speed_m_s < _FASTEST_M_S else (0.0, 0.0, 0.0)
    where = motion.parent.name, motion.position, motion.heading_rad
    return Mover(thing.id, *where, velocity, radius_m, half_length_m)
