"""The riders, pacers and characters near a bike, out of all that its station knows of."""

import heapq
import math

from bike_station.riding.bodies import Body
from network_layer import CHARACTER, RIDER, Character, Station, WorldObject
from network_layer.kinds.life import vehicle_of
from network_layer.kinds.racing import PACER
from network_layer.kinds.riding import FREE
from park_world import Door, Park, Xyz

MOST = 14
_CHOOSE_EVERY_S = 0.2
_WITHIN_M = 45.0
_DOOR_M = 15.0  # those beyond a door count while both are this near to it
_SOON_S = 0.7
_STALE_S = 6.0  # past which dead reckoning stands still too
_PERSON_RADIUS_M = 0.35
_FASTEST_M_S = 40.0


class Neighbours:
    """It looks through the whole world five times a second, and between that follows a few."""

    def __init__(self, station: Station, own_id: str) -> None:
        self._station, self._own_id = station, own_id
        self._chosen: list[str] = []
        self._doors: dict[str, Door] = {}
        self._chosen_for: tuple[str, Xyz] | None = None
        self._chosen_s = -math.inf

    def around(self, park: Park, locale: str, me: Body, time_s: float) -> list[Body]:
        """Where they are now, as far as dead reckoning can tell. Offline, nobody is."""
        if not self._station.online:
            return []
        before = self._chosen_for
        moved = before is None or before[0] != locale or math.dist(before[1], me[:3]) > 6.0
        if moved or not 0 <= time_s - self._chosen_s < _CHOOSE_EVERY_S:
            self._chosen_s, self._chosen_for = time_s, (locale, me[:3])
            self._doors = _doors_back(park, locale, me)
            self._chosen = self._nearest(locale, me, time_s)
        found = []
        for thing in filter(None, map(self._station.get, self._chosen)):
            if thing.motion.parent.name == locale:
                found.append(_body(thing, time_s))
            elif door := self._doors.get(thing.motion.parent.name):
                found.append(_body(thing, time_s).through(door))
        return found

    def all_in(self, locale: str, time_s: float) -> list[Body]:
        return [_body(each, time_s) for each in self._solid() if each.motion.parent.name == locale]

    def _solid(self) -> list[WorldObject]:
        return [
            thing
            for thing in self._station.objects()
            if thing.kind in (RIDER, PACER, CHARACTER)
            and thing.id != self._own_id
            and thing.properties.get("stage") != FREE
            and thing.properties.get("ghost") is not True
        ]

    def _nearest(self, locale: str, me: Body, time_s: float) -> list[str]:
        soon, ranked = me.after(_SOON_S), []
        for thing in self._solid():
            motion = thing.motion
            ago_s = min(time_s - motion.time_s, _STALE_S)
            (x, _, z), (across, _, along) = motion.position, motion.velocity
            x, z = x + across * ago_s, z + along * ago_s
            door = self._doors.get(motion.parent.name)
            if motion.parent.name == locale:
                now_m = math.hypot(x - me.x, z - me.z)
                then_m = math.hypot(x + across * _SOON_S - soon.x, z + along * _SOON_S - soon.z)
                ranked.append((min(now_m, then_m), thing.id))
            elif door and (beyond_m := math.dist((x, z), door.spot.xz)) < _DOOR_M:
                ranked.append((beyond_m + math.dist(me.xz, door.exit.xz), thing.id))
        return [its_id for away_m, its_id in heapq.nsmallest(MOST, ranked) if away_m < _WITHIN_M]


def _doors_back(park: Park, locale: str, me: Body) -> dict[str, Door]:
    """For each locale that a door near the bike leads to, the door that leads back."""
    near = park.locales[locale].doors_near(me[:3], _DOOR_M)
    near.sort(key=lambda door: -math.dist(door.spot.xz, me.xz))
    return {
        door.to: next(back for back in park.locales[door.to].doors if back.spot == door.exit)
        for door in near
    }


def _body(thing: WorldObject, time_s: float) -> Body:
    motion = thing.motion.at(time_s)
    velocity = motion.velocity[::2] if motion.speed_m_s < _FASTEST_M_S else (0.0, 0.0)
    place = (*motion.position, motion.heading_rad, velocity)
    if thing.kind == CHARACTER and not vehicle_of(thing):
        return Body(*place, 0.0, _PERSON_RADIUS_M * Character.of(thing).size)
    return Body(*place, swerves=thing.kind == RIDER and not thing.properties.get("race_state"))
