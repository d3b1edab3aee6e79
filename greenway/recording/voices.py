"""Lets voices into a recording only while staff record voices, and the walls have said so."""

import math
from dataclasses import replace

from network_layer import RIDER, Motion, Presence, Station
from network_layer.client.voices import voice_rules
from network_layer.kinds.riding import FREE
from network_layer.kinds.sounds import LISTENER, RECORDING_NOTICE_S, Listener
from network_layer.kinds.venues import NOWHERE
from network_layer.kinds.voices import DESK, READS_TEXT, Desk
from network_layer.wire.messages import Voice

_MOST_EARS = 16


class VoiceGate:
    """Its listeners follow the venue's riders and operators, and put the sign on the walls."""

    def __init__(self, station: Station) -> None:
        self._station = station
        self._ears: list[Presence] = []
        self._open_from = math.inf

    def admits(self, voice: Voice) -> bool:
        """Typed text is recorded as text, and read aloud again."""
        is_open = self._station.monotonic() >= self._open_from and self._is_asked()
        return is_open and bool(voice.opus) and voice.manner != READS_TEXT

    def step(self) -> None:
        station = self._station
        places = self._places() if self._is_asked() else []
        while len(self._ears) < len(places):
            self._ears.append(Presence(station, LISTENER, f"Recorder ear {len(self._ears) + 1}"))
        for ear, place in zip(self._ears, places, strict=False):
            ear.update(Listener(records=True).properties(), place)
        for spare in self._ears[len(places) :]:
            if station.get(spare.id):
                station.delete(spare.id)
        is_shown = places and station.online and station.get(self._ears[0].id)
        soonest = station.monotonic() + RECORDING_NOTICE_S
        self._open_from = min(self._open_from, soonest) if is_shown else math.inf

    def _is_asked(self) -> bool:
        return self._station.park_time() < voice_rules(self._station).records_until_s

    def _places(self) -> list[Motion]:
        """Never none, since an announcement is heard anywhere."""
        station = self._station
        riders = [each for each in station.objects(RIDER) if each.home == station.venue]
        figures = [each.id for each in riders if each.properties.get("stage") != FREE]
        figures += [Desk.of(each).figure for each in station.objects(DESK)]
        placed = list(filter(None, map(station.placement, figures)))[:_MOST_EARS]
        return [replace(each, phase_rad=0.0, phase_rad_s=0.0) for each in placed] or [NOWHERE]
