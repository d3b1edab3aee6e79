"""A simulated venue whose loudspeakers are a file, and figures that go where they are told."""

import io
from dataclasses import replace
from functools import cache

import numpy as np
import soundfile

from audio_engine import AudioSettings
from audio_engine.blocks import BLOCK_FRAMES, RATE_HZ
from audio_engine.conversation import Utterance
from audio_engine.station import AudioStation
from network_layer import RIDER, Motion, Parent, Presence
from network_layer.kinds.sounds import SOUND
from park_world import default_park
from tests.audio_engine.measuring import read_wav, tone
from tests.network_layer.loopback import eventually
from tests.network_layer.simulation import SimulatedVenue

PARK = default_park()
SKY_M = 500.0  # where no wall or door is near


def in_the_open(x=0.0, z=0.0, **fields):
    return Motion((x, SKY_M, z), **fields)


def by_door(locale, out_m, aside_m=0.0, turn_rad=0.0):
    """Facing a locale's door from inside, or with a negative `out_m`, from the park."""
    door = PARK.locales[locale].doors[0]
    spot, name = (door.spot, locale) if out_m > 0 else (door.exit, door.to)
    position = tuple(spot.outward((aside_m, 0, abs(out_m))).tolist())
    return Motion(position, spot.heading_rad + np.pi + turn_rad, parent=Parent(name))


@cache
def tone_file(hz=1000, rate_hz=RATE_HZ, seconds=1, format="WAV"):
    file = io.BytesIO()
    soundfile.write(file, tone(hz, seconds, rate_hz), rate_hz, format=format)
    return file.getvalue()


class Talkers:
    """A conversation in which each speaker hums a note."""

    def __init__(self):
        self.notes_hz, self.manner, self._blocks = {}, {}, 0

    def next_blocks(self):
        self._blocks += 1
        time_s = (self._blocks * BLOCK_FRAMES + np.arange(BLOCK_FRAMES)) / RATE_HZ
        return [
            Utterance(who, np.float32(0.1 * np.sin(2 * np.pi * hz * time_s)), **self.manner)
            for who, hz in self.notes_hz.items()
        ]

    def played(self, block):
        pass

    def step(self):
        pass

    def close(self):
        pass


class Hall:
    def __init__(self, folder, venue=None):
        self.venue, self.path = venue or SimulatedVenue(), folder / "park.wav"
        self.staff, self.talkers = self.venue.station("Staff"), Talkers()
        self.figures, self.audio = {}, None

    def put(self, name, motion, kind=RIDER, travels=False, **properties):
        """Unless it `travels`, it stays there whatever its speed, as on rollers. Gives its id."""
        presence = (
            self.figures[name][0] if name in self.figures else Presence(self.staff, kind, name)
        )
        motion = replace(motion, time_s=self.staff.park_time())
        self.figures[name] = presence, motion, travels, properties
        self.run(0.1)
        return presence.id

    def ring(self, name):
        self.figures[name][3]["bell_at_s"] = self.staff.park_time()

    def place(self, name, content, motion, travels=False, **properties):
        recording = self.venue.result(self.staff.upload(content))
        return self.put(name, motion, SOUND, travels, recording=recording, **properties)

    def switch_on(self, output="file", **fields):
        self.ears = self.venue.station("Sound", "audio")
        self.began_s = self.venue.now
        fields = {"volume": 1.0, "soundscape": False} | fields
        recordings = self.path.parent / "recordings"
        settings = AudioSettings(output, file=self.path, recordings=recordings, **fields)
        self.audio = AudioStation(
            self.ears, PARK, settings, lambda: self.venue.now, conversations=[self.talkers]
        )

    def run(self, seconds):
        for _ in range(round(seconds * 100)):
            time_s = self.staff.park_time()
            for presence, motion, travels, properties in self.figures.values():
                now = motion.at(time_s) if travels else replace(motion, time_s=time_s)
                presence.update(properties, now)
            self.venue.advance(0.01)
            if self.audio:
                self.audio.step()

    def hear(self, seconds, after_s=0.0):
        self.run(after_s + seconds)
        return read_wav(self.path, last_s=seconds)

    def await_sound(self):
        """Files are decoded by a thread, in real time."""
        eventually(lambda: self.hear(0.1).any(), 60)
        self.run(0.5)

    def close(self):
        if self.audio:
            self.audio.close()
