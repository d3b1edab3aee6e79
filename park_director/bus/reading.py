"""Has this venue's walls and loudspeakers say what the guides do, in this venue's language."""

from network_layer import Station
from network_layer.kinds.bus import BUS, Bus, guide_id
from network_layer.kinds.voices import SAY
from park_director.bus.narration import words_of
from park_world import Park

_STALE_S = 4.0


class Reading:
    def __init__(self, station: Station, park: Park, language: str) -> None:
        self._station, self._park, self._language = station, park, language
        self._said_s: dict[str, float] = {}

    def step(self) -> None:
        station, before = self._station, self._said_s
        buses = {thing.id: Bus.of(thing) for thing in station.objects(BUS)}
        self._said_s = {key: bus.said_s for key, bus in buses.items()}
        for key, bus in buses.items():
            is_new = (
                bus.said_s != before.get(key) and abs(station.park_time() - bus.said_s) < _STALE_S
            )
            if is_new and (text := words_of(self._park, bus.says, self._language)):
                station.announce(SAY, {"figure": guide_id(bus.number), "text": text})
