"""A simulated venue with a recorder in it."""

from dataclasses import replace

from greenway.recording.blocks import Writer
from greenway.recording.playback import Playback
from greenway.recording.recorder import Recorder, header_for
from greenway.venue.settings import Venue
from network_layer import RIDER, ROOT, Motion, Rider
from network_layer.client.parks import BUILT_IN
from tests.network_layer.simulation import SimulatedVenue


class Studio(SimulatedVenue):
    def __init__(self, folder, **options):
        super().__init__(**options)
        self.path, self.recorder = folder / "park.gwrec", None
        self.staff = self.station("Staff")

    def begin(self, *, voices=True, **limits):
        self.witness = station = self.station("Recorder")
        self.writer = Writer(self.path, **{"spare_bytes": 0} | limits)
        header = header_for(station, BUILT_IN, Venue())
        self.recorder = Recorder(station, self.writer, header, voices=voices)

    def run(self, seconds, each_step=lambda: None):
        for _ in range(round(seconds * 10)):
            each_step()
            self.advance(0.1)
            if self.recorder:
                self.recorder.step()

    def end(self):
        self.recorder.stop()
        self.recorder.close()
        self.writer.close()

    def rider(self, bike, visitor, **properties):
        """Its station, its id, and the hold on its root."""
        station = self.station(bike, "bike")
        rider = Rider(visitor=visitor, began_s=station.park_time()).properties() | properties
        rider_id = self.result(station.create(RIDER, bike, Motion(), rider))
        return station, rider_id, station.acquire(rider_id, [ROOT])


def circling(station):
    time_s = station.park_time()
    start = Motion(velocity=(0.0, 0.0, 5.0), turn_rad_s=0.5, time_s=time_s - time_s % 4)
    return replace(start.at(time_s), time_s=time_s)


class Viewer:
    def __init__(self, recording, from_s=0.0, follow=None, *, hears=False):
        self.now, self.voices, self.events = from_s, [], []
        self.playback = Playback(recording, lambda: self.now, follow)
        self.station = self.playback.station("Viewer", hears=hears)
        self.station.on_voice = self.voices.append
        self.station.listen(self.events.append)

    def until(self, at_s):
        self.now = at_s
        self.playback.step()
        return self.station
