"""This tablet's ray, and its aim for the wall's stage: objects that leave with the tablet."""

from network_layer import Motion, Parent, Pointer, Presence, Station
from park_world.routes import Location


class Marker:
    """An object that is in the world while it has a spot."""

    def __init__(self, station: Station, kind: str, lasts_s: float) -> None:
        self._station, self._kind, self._lasts_s = station, kind, lasts_s
        self._presence: Presence | None = None
        self._name, self._until_s = "", 0.0
        self.motion: Motion | None = None

    def put(self, spot: Location, heading_rad: float = 0.0, name: str = "") -> None:
        """The wall shows an aim's name."""
        if name != self._name:
            self.lift()
        time_s = self._station.park_time()
        self.motion = Motion(spot.position, heading_rad, time_s=time_s, parent=Parent(spot.locale))
        self._name, self._until_s = name, time_s + self._lasts_s
        self._presence = self._presence or Presence(self._station, self._kind, name)
        self.step()

    def lift(self) -> None:
        if self._presence:
            self._station.delete(self._presence.id)
        self._presence = self.motion = None

    def step(self) -> None:
        station = self._station
        if not station.online or station.park_time() > self._until_s:
            self.lift()
        if self._presence:
            known = station.get(self._presence.id)
            news = None if known and known.motion == self.motion else self.motion
            self._presence.update(Pointer(station.colour).properties(), news)
        # One that was there when the link broke comes back with it.
        current = self._presence and self._presence.id
        for thing in station.objects(self._kind) if station.online else ():
            if thing.owner == station.id and thing.id != current:
                station.delete(thing.id)
