"""Reads the world as a scene to be heard, from where the wall's camera is."""

import math

from audio_engine.scene import Listener, Scene, Source
from network_layer import RIDER, Motion, Rider, Station, WorldObject
from park_world import PARK_LOCALE, Park

BEHIND_M = 4.5
ABOVE_M = 2.0
MAX_SOURCES = 12  # the nearest
_MOVING_M_S = 0.1


class Hearing:
    def __init__(self, station: Station, park: Park) -> None:
        self._station, self._park = station, park
        view = park.places["central-plaza"].viewpoint
        towards_rad = math.atan2(view.target[0] - view.eye[0], view.target[2] - view.eye[2])
        self._on_plaza = Listener(view.eye, towards_rad)
        self._bells: dict[str, float] = {}
        self._listened_at_s = math.inf

    def listen(self) -> tuple[Scene, list[str]]:
        """The scene now, and the ids of the riders who have rung since the last call."""
        station = self._station
        if not station.online:
            # The last copy of the world would go on rolling for ever.
            self._bells, self._listened_at_s = {}, math.inf
            return Scene(self._on_plaza), []
        riders = [
            (thing, motion)
            for thing in station.objects(RIDER)
            if (motion := station.placement(thing.id)) and motion.parent.name == PARK_LOCALE
        ]
        listener = self._listener([motion for _, motion in riders])
        riders.sort(key=lambda rider: math.dist(rider[1].position, listener.position))
        sources = tuple(self._source(*rider) for rider in riders[:MAX_SOURCES])
        return Scene(listener, sources), self._rung([thing for thing, _ in riders])

    def _listener(self, motions: list[Motion]) -> Listener:
        if not motions:
            return self._on_plaza
        followed = next((each for each in motions if each.speed_m_s > _MOVING_M_S), motions[0])
        (x, y, z), heading_rad = followed.position, followed.heading_rad
        x, z = x - BEHIND_M * math.sin(heading_rad), z - BEHIND_M * math.cos(heading_rad)
        return Listener((x, y + ABOVE_M, z), heading_rad)

    def _source(self, thing: WorldObject, motion: Motion) -> Source:
        x, _, z = motion.position
        freewheels = Rider.of(thing).vehicle != "unicycle" and not motion.phase_rad_s
        surface = self._park.surface(x, z)
        return Source(thing.id, thing.name, motion.position, motion.speed_m_s, surface, freewheels)

    def _rung(self, riders: list[WorldObject]) -> list[str]:
        before, since_s = self._bells, self._listened_at_s
        self._bells = {thing.id: Rider.of(thing).bell_at_s for thing in riders}
        self._listened_at_s = self._station.park_time()
        # A rider who has only now been seen brings their last ring along, however old it is.
        return [
            rider_id
            for rider_id, at_s in self._bells.items()
            if (at_s != before[rider_id] if rider_id in before else at_s > since_s)
        ]
