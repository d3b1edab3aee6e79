"""The hall's audio station, in a running venue with a wall: its cost, and a voice's way through it.

This process is the station, playing into a `card` with a true clock. The `others` are in another.
"""

import multiprocessing
import statistics
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from audio_engine.blocks import BLOCK_S, RATE_HZ, Samples
from audio_engine.settings import AudioSettings
from audio_engine.speech import SpeechError, synthesise
from audio_engine.station import AudioStation
from greenway.bench.audio import others
from greenway.bench.audio.card import PacedCard
from greenway.bench.audio.floor import floor_cpu_share
from greenway.errors import GreenwayError
from greenway.running.part import Part
from greenway.running.sound import LINK_TICK_S, audio_station, favour_sound, steps_per_s
from greenway.running.supervisor import Supervisor
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from greenway.venue.settings import Venue
from greenway.venue.tables.audio import audio_settings
from park_world import default_park

SECONDS, QUICK_SECONDS = 60.0, 8.0  # of the crowd, and again of the talker
LAYOUT = "7.1"
SENTENCE = "Ride with me to the museum, and then we can race each other round the lake."
VENUE = f"""
osc.enabled = false
life.enabled = false
audio = {{ output = "off", layout = "{LAYOUT}", soundscape = false }}
walls = [{{ size = "640x360" }}]
tablets = []
bikes = []
characters = []
"""
_STEP_S = 1 / steps_per_s(AudioSettings())
_SETTLE_S = 1.5
_PATIENCE_S = 120.0
_DEVICE_PERIOD_S = BLOCK_S  # which SDL holds after its queue
_FILE_REST_S = 1.0  # before a microphone's file repeats
_LONGEST_MS = 600


def measure(quick: bool) -> dict[str, Any]:
    seconds = QUICK_SECONDS if quick else SECONDS
    try:
        speech = synthesise(SENTENCE)
    except SpeechError as error:
        raise GreenwayError(f"this benchmark needs speech: {error}") from None
    spawning, card = multiprocessing.get_context("spawn"), PacedCard()
    with ProcessPoolExecutor(2, spawning) as pool, tempfile.TemporaryDirectory() as folder:
        file, spoken, flag = (Path(folder) / name for name in ("venue.toml", "spoken.wav", "crowd"))
        file.write_text(VENUE)
        soundfile.write(spoken, speech, RATE_HZ)
        packets = pool.submit(others.encoded, speech)
        pool.submit(others.encoded, speech)  # so that the second process has started by then
        with Supervisor(read_venue(file), headless=True) as supervisor:
            supervisor.start()
            with _hall(read_venue(file), card) as audio:
                favoured = favour_sound()
                flag.touch()
                crowd = pool.submit(others.crowd, file, packets.result(), flag)
                _await_crowd(audio, crowd)
                # At the same time, since a machine's speed varies with its load.
                floor = pool.submit(floor_cpu_share, LAYOUT, packets.result(), seconds)
                figures = _under_load(audio, card, seconds, *supervisor.parts("wall"))
                figures["floor_cpu_share"] = _run_until(audio, floor)
                flag.unlink()
                _run_until(audio, crowd)
                card.keep()
                talk_s = max(seconds, 2 * len(speech) / RATE_HZ + 2)
                talker = pool.submit(others.talker, file, spoken, talk_s)
                began_s, figures["voice_kbit_s"] = _run_until(audio, talker)
            figures["mouth_to_ear_ms"] = _mouth_to_ear_ms(speech, began_s, card)
    figures["times_floor"] = figures["cpu_share"] / figures["floor_cpu_share"]
    rounded = {name: round(value, 4 if "share" in name else 2) for name, value in figures.items()}
    return rounded | {"raised_priority": favoured, "layout": LAYOUT, "seconds": seconds}


@contextmanager
def _hall(venue: Venue, card: PacedCard) -> Iterator[AudioStation]:
    folder = DataFolder(venue)
    settings = replace(audio_settings(venue, folder), output="device")
    with (
        others.joined(folder.hub_address("audio"), "Sound", LINK_TICK_S) as station,
        closing(audio_station(station, default_park(), venue, settings, lambda _: card)) as audio,
    ):
        yield audio


def _step(audio: AudioStation) -> None:
    audio.step()
    time.sleep(_STEP_S - time.monotonic() % _STEP_S)


def _run_until(audio: AudioStation, work: Future[Any]) -> Any:
    while not work.done():
        _step(audio)
    return work.result()


def _await_crowd(audio: AudioStation, crowd: Future[None]) -> None:
    deadline = time.monotonic() + _PATIENCE_S
    while len(audio.scene.plays) < others.SOURCES:
        if crowd.done() or time.monotonic() > deadline:
            crowd.result(0)
            raise GreenwayError(f"only {len(audio.scene.plays)} sources were heard")
        _step(audio)
    for _ in range(round(_SETTLE_S / _STEP_S)):
        _step(audio)


def _under_load(
    audio: AudioStation, card: PacedCard, seconds: float, wall: Part
) -> dict[str, float]:
    heard, frames = [], wall.total("frames")
    late, cpu_s, began_s = card.late_blocks, time.process_time(), time.monotonic()
    while time.monotonic() - began_s < seconds:
        _step(audio)
        heard.append((len(audio.scene.plays), audio.voices_heard))
    underruns = card.late_blocks - late
    # Blocks that were never mixed must not make it look cheap.
    share = (time.process_time() - cpu_s) / (time.monotonic() - began_s - underruns * BLOCK_S)
    sources, voices = np.mean(heard, axis=0).tolist()
    return {
        "cpu_share": share,
        "underruns": underruns,
        "sources": sources,
        "voices": voices,
        "wall_fps": (wall.total("frames") - frames) / seconds,
    }


def _mouth_to_ear_ms(speech: Samples, began_s: float, card: PacedCard) -> float:
    """The median over the sentence's repeats, by where their loudness matches best."""
    (times_s, heard), spoken = card.kept(), _loudness(speech)
    on_grid = np.interp(np.arange(began_s, times_s[-1], 0.001), times_s, _loudness(heard))
    delays_ms = []
    for start in np.arange(0, len(on_grid), 1000 * (len(speech) / RATE_HZ + _FILE_REST_S)).round():
        stretch = on_grid[int(start) :][: len(spoken) + _LONGEST_MS]
        if len(stretch) == len(spoken) + _LONGEST_MS:
            delay = int(np.correlate(stretch, spoken - spoken.mean()).argmax())
            if np.corrcoef(stretch[delay:][: len(spoken)], spoken)[0, 1] > 0.5:
                delays_ms.append(delay)
    if not delays_ms:
        raise GreenwayError("the sentence was not recognised in the loudspeakers")
    return statistics.median(delays_ms) + 1000 * _DEVICE_PERIOD_S


def _loudness(sound: Samples) -> np.ndarray:
    """Of each millisecond."""
    frames = RATE_HZ // 1000
    return np.asarray(sound[: len(sound) // frames * frames].reshape(-1, frames).std(axis=1))
