"""A microphone's file in one venue, and the loudspeakers' file of another, with a real relay.

The hubs, the audio stations and the relay are the product's processes. The test stands in for
the bikes, so that the two riders stay side by side.
"""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

from audio_engine.blocks import BLOCK_S, RATE_HZ
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from network_layer import RIDER, Link, Motion, Station
from network_layer.client.errors import OfflineError
from network_layer.client.voices import open_voice, talking_venues
from network_layer.kinds.riding import FREE, RIDING
from network_layer.kinds.sounds import LISTENER
from network_layer.kinds.voices import MICROPHONE
from park_world import default_park
from tests.audio_engine.voice.acoustics import between, envelope, hiss, likeness, rest
from tests.greenway.relay.bad_link import BadLink
from tests.greenway.relay.real_relay import RealRelay, free_ports
from tests.network_layer.loopback import eventually
from tests.venue.running import GREENWAY, PATIENCE_S, quoted
from tests.venue.voice.lossy_udp import LossyUdp
from tests.venue.voice.readings import readings, word_errors, words_of

pytestmark = [pytest.mark.long, pytest.mark.timeout(1500)]

JITTER_S = 0.04
PAUSE_S = 1.5
MOST_DELAY_S = 4.0
# The loss of each station's datagrams, and of the packets of the speaking venue's TCP to the relay.
LOSSES = {"datagrams": (1 - 0.9**0.5, 0.0), "relay": (0.0, 0.1)}
VENUE = """
osc.enabled = false
walls = []
tablets = []
audio = {{ output = "{output}", soundscape = false }}
bikes = [{{ name = "Bike", protocol = "auto"{microphone} }}]
relay = {{ invitation = {invitation}, addresses = ["{address}"] }}
"""


class Venue(ExitStack):
    def __init__(self, folder, text):
        super().__init__()
        folder.mkdir()
        self._file = folder / "venue.toml"
        self._file.write_text(text)
        self.data = DataFolder(read_venue(self._file))

    def open(self, udp_loss):
        self._start("hub")
        hub = eventually(self._hub_address, PATIENCE_S)
        self.udp = LossyUdp(
            f"{hub.host}:{hub.port}", loss=udp_loss, jitter_s=JITTER_S, seed=hub.port
        )
        self.enter_context(closing(self.udp))
        self._start("audio", "--hub", self.udp.address, "--token", hub.token)
        self.staff, self.bike = self._join("operator"), self._join("bike")

    def place_rider(self, aside_m, stage):
        x, y, z = default_park().start.position
        created = self.bike.create(RIDER, "Bike", Motion((x + aside_m, y, z)), {"stage": stage})
        return created.result(PATIENCE_S)

    def _start(self, part, *arguments):
        # Linux shares a busy machine out by session, and these must keep real time.
        process = subprocess.Popen(
            [*GREENWAY, part, self._file, *arguments], start_new_session=True
        )
        self.callback(process.wait, PATIENCE_S)
        self.callback(process.terminate)

    def _hub_address(self):
        try:
            return self.data.hub_address("audio")
        except OfflineError:
            return None

    def _join(self, role):
        link = self.enter_context(Link(Station(role), lambda: self.data.hub_address(role)))
        link.wait_until_online(PATIENCE_S)
        return link.station


def carried(said, folder, udp_loss, relay_loss):
    """The sound of Lyon's loudspeakers, from the moment that Leeds's microphone is live."""
    soundfile.write(folder / "microphone.wav", np.append(said, rest(10)), RATE_HZ)
    with ExitStack() as stack:
        (port,) = free_ports()
        relay = stack.enter_context(RealRelay(folder / "relay"))
        relay.start("--listen", "127.0.0.1", "--port", port).wait_until_up()

        def venue(name, output, microphone, loss):
            faults = {"round_trip_s": JITTER_S, "jitter_s": JITTER_S / 2, "loss": loss}
            link = stack.enter_context(closing(BadLink(f"127.0.0.1:{port}", **faults)))
            keys = {"invitation": quoted(relay.invite(name)), "address": link.address}
            text = VENUE.format(output=output, microphone=microphone, **keys)
            opened = stack.enter_context(Venue(folder / name, text))
            opened.open(udp_loss)
            return opened

        leeds = venue("leeds", "file", ', microphone = "../microphone.wav"', relay_loss)
        lyon = venue("lyon", "file", "", 0.0)
        speaker, _ = leeds.place_rider(2.0, FREE), lyon.place_rider(0.0, RIDING)
        for own, partner in ((leeds, "lyon"), (lyon, "leeds")):
            open_voice(own.staff, partner, 3600).result(PATIENCE_S)
        eventually(lambda: talking_venues(leeds.staff) and talking_venues(lyon.staff), PATIENCE_S)
        eventually(lambda: leeds.staff.objects(MICROPHONE), PATIENCE_S)
        eventually(lambda: lyon.staff.objects(LISTENER), PATIENCE_S)
        time.sleep(5)  # A file takes no voices until partners can know of it.

        def written_s():
            return soundfile.info(lyon.data.sound).duration

        start_s = written_s()
        leeds.bike.change(speaker, {"stage": RIDING}).result(PATIENCE_S)
        end_s = start_s + len(said) / RATE_HZ + 4
        eventually(lambda: written_s() > end_s, end_s + PATIENCE_S, every_s=0.5)
        for each in (leeds, lyon):
            print(f"{each.udp.lost} of {each.udp.datagrams} datagrams were lost")
            assert each.udp.datagrams > 30 * len(said) / RATE_HZ * 0.7  # so it did not go by TCP
    sound = soundfile.read(lyon.data.sound, dtype="float32")[0]
    return between(sound.sum(axis=1), start_s)


def sentences(originals, heard):
    """Cuts what was heard just before each one begins. The delay moves, so it goes by pieces."""
    heard = np.append(heard, rest(2 * MOST_DELAY_S))
    heard += hiss(len(heard) / RATE_HZ, -100)  # Silence has no correlation.
    start_s, cuts_s, found = 2 * PAUSE_S, [], []
    for samples, _ in originals:
        seconds, since = len(samples) / RATE_HZ, between(heard, start_s)
        _, delay_s = likeness(between(samples, 0, 3), since, MOST_DELAY_S)
        scores = [
            likeness(between(samples, at_s, at_s + 1), between(since, at_s), MOST_DELAY_S)[0]
            for at_s in range(int(seconds))
        ]
        levels = envelope(between(heard, start_s + delay_s - 0.6, start_s + delay_s + 0.1))
        cuts_s.append(
            start_s + delay_s - 0.6 + BLOCK_S * np.convolve(levels, np.ones(15), "same").argmin()
        )
        found.append((np.median(scores), delay_s))
        start_s += seconds + PAUSE_S
    ends_s = [*cuts_s[1:], start_s + MOST_DELAY_S]
    for (samples, words), *span_s, figures in zip(originals, cuts_s, ends_s, found, strict=True):
        yield words, samples, between(heard, *span_s), *figures


@pytest.fixture(scope="module", params=LOSSES)
def clips(request, tmp_path_factory):
    """Each one's words, its original, what arrived, how alike the two are, and the delay."""
    originals, pause = readings(), rest(PAUSE_S)
    said = np.concatenate([pause, pause, *(np.append(samples, pause) for samples, _ in originals)])
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp(request.param)
        patch.setenv("GREENWAY_DATA", str(folder / "data"))
        heard = carried(said, folder, *LOSSES[request.param])
    return list(sentences(originals, heard))


def passages(clips):
    """As many at a time as Whisper takes, which costs the same for one word as for 30 s."""
    words, original, arrived = [], rest(0), rest(0)
    for more_words, more_original, more_arrived, *_ in clips:
        if len(arrived) + len(more_arrived) > 30 * RATE_HZ:
            yield words, original, arrived
            words, original, arrived = [], rest(0), rest(0)
        words, arrived = words + more_words, np.append(arrived, more_arrived)
        original = np.concatenate([original, rest(0.5), more_original, rest(0.7)])
    yield words, original, arrived


def test_every_sentence_arrives(clips):
    *_, scores, delays_s = zip(*clips, strict=True)
    print(f"likeness {min(scores):.2f} at least; delay {np.median(delays_s):.2f} s")
    assert min(scores) > 0.7


def test_whisper_makes_at_most_five_points_more_word_errors(clips, tmp_path):
    python = os.environ.get("GREENWAY_WHISPER_PYTHON", sys.executable)
    if subprocess.run([python, "-c", "import transformers"], check=False).returncode:
        pytest.skip("set GREENWAY_WHISPER_PYTHON to a Python with torch, transformers, soundfile")
    truths, originals, arrivals = zip(*passages(clips), strict=True)
    files = [tmp_path / f"{number}.wav" for number in range(2 * len(truths))]
    for file, samples in zip(files, originals + arrivals, strict=True):
        soundfile.write(
            file, soxr.resample(samples * 0.05 / samples.std(), RATE_HZ, 16_000), 16_000
        )

    command = [python, "-P", Path(__file__).with_name("transcribe.py"), *files]
    lines = subprocess.check_output(command, text=True).splitlines()

    errors = [word_errors(t, words_of(line)) for t, line in zip(2 * truths, lines, strict=True)]
    count = sum(map(len, truths))
    before, after = (100 * sum(half) / count for half in np.split(np.array(errors), 2))
    print(f"{count} words: {before:.1f}% wrong in the original, {after:.1f}% in what arrived")
    assert before < 20
    assert after - before <= 5
