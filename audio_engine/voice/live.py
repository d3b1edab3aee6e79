"""Joins the microphones to the hub, and the hub's voices to the mix."""

import time
from collections import deque
from collections.abc import Callable

import numpy as np

from audio_engine.blocks import BLOCK_S, Samples
from audio_engine.conversation import Utterance
from audio_engine.settings import AudioSettings, MicrophoneSettings
from audio_engine.voice.chain import Loudspeakers
from audio_engine.voice.codec import power_of
from audio_engine.voice.jitter import JitterBuffer
from audio_engine.voice.microphone import LiveMicrophone
from audio_engine.voice.sources import Card, Recording, Source
from network_layer import CHARACTER, Station
from network_layer.client.show import show_of
from network_layer.kinds.show import CLOSED
from network_layer.kinds.voices import ANNOUNCES, MAX_LEVEL, READS_TEXT, TALKS
from network_layer.wire.messages import Voice

_MOST_VOICES = 32
_MOST_ARRIVED = 1000
_FORGOTTEN_BLOCKS = round(10 / BLOCK_S)


class LiveVoice:
    """A `Conversation`. A microphone that is missing is its object's `problem`, not an error."""

    def __init__(
        self,
        station: Station,
        settings: AudioSettings,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        self._station, self._now, self._in_hall = station, monotonic, settings.wearer is None
        self._arrived: deque[Voice] = deque(maxlen=_MOST_ARRIVED)
        self._buffers: dict[tuple[str, int], JitterBuffer] = {}  # by speaker and manner
        self._hall_powers: deque[float] = deque(maxlen=_MOST_ARRIVED)  # for a headset
        self._plays_own_voice = False
        self._sources = [
            (source, [LiveMicrophone(station, each, in_hall=self._in_hall) for each in served])
            for source, served in _sources(settings.microphones)
        ]
        self._microphones = [each for _, served in self._sources for each in served]
        station.on_voice = self._receive

    def next_blocks(self) -> list[Utterance]:
        for _ in range(len(self._arrived)):
            self._buffer(self._arrived.popleft())
        utterances, now = [], self._now()
        for (speaker, manner), buffer in list(self._buffers.items()):
            if (block := buffer.next_block()) is not None:
                utterances.append(
                    Utterance(speaker, block, manner == ANNOUNCES, manner == READS_TEXT)
                )
                if not self._in_hall and self._is_for_hall(speaker, manner):
                    self._hall_powers.append(power_of(block))
            elif buffer.idle_blocks > _FORGOTTEN_BLOCKS:
                del self._buffers[speaker, manner]
        if self._microphones:
            self._plays_own_voice = any(self._is_own(each.speaker, now) for each in utterances)
        return utterances

    def played(self, block: Samples) -> None:
        if self._in_hall and self._microphones:
            power = power_of(block.ravel()) * block.shape[1]
            mono = block.sum(axis=1, dtype=np.float32).clip(-1.0, 1.0)
            loudspeakers, now = Loudspeakers(power, mono, self._plays_own_voice), self._now()
            for microphone in self._microphones:
                microphone.played(loudspeakers, now)

    def step(self) -> None:
        now, powers = self._now(), self._hall_powers
        hall = Loudspeakers(max((powers.popleft() for _ in range(len(powers))), default=0.0))
        is_closed = bool(self._sources) and show_of(self._station).hours == CLOSED
        for source, served in self._sources:
            if is_closed:  # The device itself is given up, so nothing is captured overnight.
                source.close()
                for microphone in served:
                    microphone.review("", now)
                continue
            frames = source.read(now, is_heard=any(each.is_live for each in served))
            for microphone, samples in zip(served, frames.T, strict=True):
                microphone.review(source.problem, now)
                microphone.captured(np.ascontiguousarray(samples), hall, now)

    def close(self) -> None:
        self._station.on_voice = lambda _: None
        for source, _ in self._sources:
            source.close()

    def _receive(self, voice: Voice) -> None:
        """On whichever thread takes in the datagrams."""
        is_for_hall = self._is_for_hall(voice.speaker, voice.manner)
        if self._in_hall:
            is_played = is_for_hall
        else:
            is_here = voice.manner != READS_TEXT and not voice.from_afar
            is_played = not (is_here and self._is_own(voice.speaker, self._now()))
            if is_played and is_for_hall:  # The hall may well play it before this headset does.
                self._hall_powers.append(10 ** ((voice.level - MAX_LEVEL) / 10))
        if is_played and voice.opus:
            self._arrived.append(voice)

    def _buffer(self, voice: Voice) -> None:
        key = voice.speaker, voice.manner
        if key not in self._buffers:
            if len(self._buffers) >= _MOST_VOICES:
                del self._buffers[max(self._buffers, key=lambda k: self._buffers[k].idle_blocks)]
            self._buffers[key] = JitterBuffer()
        self._buffers[key].put(voice.sequence, voice.level, voice.opus)

    def _is_for_hall(self, speaker: str, manner: int) -> bool:
        """All but the hall's own riders, who are heard there already, and would feed back."""
        if manner != TALKS:
            return True
        figure = self._station.get(speaker)
        return figure is not None and (
            figure.kind == CHARACTER or figure.home != self._station.venue
        )

    def _is_own(self, speaker: str, now: float) -> bool:
        return any(each.has_spoken_as(speaker, now) for each in self._microphones)


def _sources(
    microphones: tuple[MicrophoneSettings, ...],
) -> list[tuple[Source, list[MicrophoneSettings]]]:
    """Channels of one card share a stream, since it may not open twice."""
    files: list[tuple[Source, list[MicrophoneSettings]]] = []
    cards: dict[str | None, list[MicrophoneSettings]] = {}
    for each in microphones:
        if each.file:
            files.append((Recording(each.file, each.channel), [each]))
        else:
            cards.setdefault(each.device, []).append(each)
    return files + [(Card(served), served) for served in cards.values()]
