"""Whom the measured station hears: a crowd that rides, walks and talks, and then one operator."""

import math
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from audio_engine.blocks import BLOCK_S, Samples
from audio_engine.settings import AudioSettings, MicrophoneSettings, Wearer
from audio_engine.voice.codec import FRAME_SAMPLES, SEQUENCES, Encoder, level_of
from audio_engine.voice.live import LiveVoice
from greenway.bench.byte_counter import ByteCounter
from greenway.errors import GreenwayError
from greenway.running.sound import favour_sound
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from network_layer import CHARACTER, RIDER, HubAddress, Link, Motion, Presence, Station
from network_layer.client.link import TICK_S
from network_layer.kinds.racing import PACER
from network_layer.kinds.venues import NOWHERE
from network_layer.kinds.voices import DESK, FRAME_S, TALKS, Desk
from network_layer.wire.messages import Speak
from park_world import Xyz, default_park

SOURCES, VOICES = 64, 8
_PATIENCE_S = 60.0
_MOVE_EVERY = 5  # packets
_COUNT_EVERY_S = 0.5

Packets = list[tuple[int, bytes]]  # level and Opus


def encoded(speech: Samples) -> Packets:
    encoder = Encoder()
    frames = speech[: len(speech) // FRAME_SAMPLES * FRAME_SAMPLES].reshape(-1, FRAME_SAMPLES)
    return [(level_of(frame), encoder.encode(frame)) for frame in frames]


@contextmanager
def joined(address: HubAddress, name: str, tick_s: float = TICK_S) -> Iterator[Station]:
    with Link(Station(name), lambda: address, tick_s) as link:
        link.wait_until_online(_PATIENCE_S)
        yield link.station


def crowd(venue_file: Path, packets: Packets, while_there: Path) -> None:
    """Round one rider, the talkers walk and the rest ride, never at a steady speed."""
    folder, middle = DataFolder(read_venue(venue_file)), default_park().start.position
    favour_sound()
    with (
        joined(folder.hub_address("operator"), "Crowd") as mover,
        joined(folder.hub_address("audio"), "Talkers") as talkers,
    ):
        mover.create(RIDER, "Listener", Motion(middle)).result(_PATIENCE_S)
        figures = [
            Presence(mover, CHARACTER if n < VOICES else PACER, f"Figure {n}")
            for n in range(SOURCES)
        ]
        began_s = time.monotonic()
        for frame in takewhile(lambda _: while_there.exists(), count()):
            for number, figure in enumerate(figures[:VOICES]):
                level, opus = packets[(frame + 23 * number) % len(packets)]
                talkers.speak(Speak(figure.id, frame % SEQUENCES, level, opus, TALKS))
            for number in range(frame % _MOVE_EVERY, SOURCES, _MOVE_EVERY):
                figures[number].update({}, _circling(middle, number, mover.park_time()))
            time.sleep(max(began_s + (frame + 1) * FRAME_S - time.monotonic(), 0))


def _circling(middle: Xyz, number: int, time_s: float) -> Motion:
    radius_m, usual_m_s = 4 + 0.6 * number, 1.3 if number < VOICES else 6.0
    speed_m_s = usual_m_s + 0.3 * math.cos(time_s + number)
    angle_rad = (usual_m_s * time_s + 0.3 * math.sin(time_s + number)) / radius_m % math.tau
    sine, cosine = math.sin(angle_rad), math.cos(angle_rad)
    return Motion(
        (middle[0] + radius_m * sine, middle[1], middle[2] + radius_m * cosine),
        angle_rad + math.pi / 2,
        (speed_m_s * cosine, 0.0, -speed_m_s * sine),
        speed_m_s / radius_m,
        6 * time_s % math.tau,
        6.0,
        time_s,
    )


def talker(venue_file: Path, spoken: Path, seconds: float) -> tuple[float, float]:
    """Gives when the microphone's file began, and the kbit/s that were sent while it spoke."""
    folder, (x, y, z) = DataFolder(read_venue(venue_file)), default_park().start.position
    address, wearer = folder.hub_address("audio"), Wearer("Desk", is_operator=True)
    settings = AudioSettings(wearer=wearer, microphones=(MicrophoneSettings(wearer, file=spoken),))
    went_live_s: list[float] = []

    def on_write(_id: str, _edit: object, properties: Mapping[str, Any]) -> None:
        if properties.get("live"):
            went_live_s.append(time.monotonic())

    with (
        ByteCounter(address.port) as counter,
        joined(folder.hub_address("operator"), wearer.name) as tablet,
        joined(replace(address, port=counter.port), "Headset") as headset,
        closing(LiveVoice(headset, settings)) as voice,
    ):
        favour_sound()
        headset.on_write = on_write
        tablet.create(RIDER, "Listener", Motion((x, y, z)))
        figure = tablet.create(CHARACTER, "Guide", Motion((x + 2, y, z))).result(_PATIENCE_S)
        _talk(voice, counter, _COUNT_EVERY_S)
        tablet.create(DESK, wearer.name, NOWHERE, Desk(figure).properties())
        rates = [
            _talk(voice, counter, _COUNT_EVERY_S) for _ in range(round(seconds / _COUNT_EVERY_S))
        ]
    speaking = [kbit_s for kbit_s, datagrams_s in rates if datagrams_s >= 1 / FRAME_S]
    if not (speaking and went_live_s):
        raise GreenwayError("the microphone sent no voice")
    return went_live_s[0], sum(speaking) / len(speaking)


def _talk(voice: LiveVoice, counter: ByteCounter, seconds: float) -> tuple[float, float]:
    before, began_s = counter.sent, time.monotonic()
    for step in range(round(seconds / BLOCK_S)):
        voice.step()
        time.sleep(max(began_s + (step + 1) * BLOCK_S - time.monotonic(), 0))
    after, took_s = counter.sent, time.monotonic() - began_s
    size = after.payload_bytes + after.header_bytes - before.payload_bytes - before.header_bytes
    return size * 8 / 1000 / took_s, (after.datagrams - before.datagrams) / took_s
