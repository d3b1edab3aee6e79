"""Reads typed text aloud, and sends it through the hub as the figure's own voice."""

import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from audio_engine.blocks import Samples
from audio_engine.conversation import Utterance
from audio_engine.speech.settings import SpeechError, SpeechSettings
from audio_engine.speech.synthesiser import Synthesiser
from audio_engine.voice.codec import FRAME_SAMPLES, SEQUENCES, Encoder, level_of
from character_data import Figure, FigureError
from network_layer import Character, Figures, Station
from network_layer.client.saying import (
    MOST_FIGURES,
    MOST_TEXTS,
    PAUSE_S,
    Sayings,
    is_read_aloud,
    may_speak,
    reading_s,
)
from network_layer.kinds.voices import FRAME_S, READS_TEXT
from network_layer.wire.messages import Speak

LONGEST_S = 45.0  # of one text. Only a heap of digits or symbols takes longer.
_SHORTEST_S = 0.2  # Even what cannot be spoken has packets, by which the walls keep count.
_TAIL_FRAMES = 2  # of silence, which bring the last of it out of the codec
_FIGURE_WAIT_S = 2.0
_MOST_LATE_S = 0.2  # After a longer stall it carries on from where it was.

log = logging.getLogger(__name__)


@dataclass
class _Text:
    words: str
    frames: Future[Samples] | None = None  # (frames, FRAME_SAMPLES)
    sent: int = 0
    began_at: float = 0.0


@dataclass
class _Speaker:
    texts: deque[_Text] = field(default_factory=deque)
    encoder: Encoder = field(default_factory=Encoder)
    due: int = 0  # the number of the next packet, which counts frames of the clock


class Reading:
    """A `Conversation` for the hall's station alone. The hub sends its voices back like any."""

    def __init__(
        self,
        station: Station,
        settings: SpeechSettings,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        self._station, self._now = station, monotonic
        self._sayings, self._figures = Sayings(station), Figures(station)
        self._synthesiser = Synthesiser(settings, stands_by=True)
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="speech")
        self._worker.submit(self._synthesiser.warm_up)
        self._speakers: dict[str, _Speaker] = {}
        self._problem = ""

    def next_blocks(self) -> list[Utterance]:
        return []

    def played(self, block: Samples) -> None:
        pass

    def step(self) -> None:
        for figure, words in self._sayings.new():
            self._queue(figure, words)
        now, cut_off = self._now(), self._sayings.cut_off()
        for figure, speaker in list(self._speakers.items()):
            if figure in cut_off or not may_speak(self._station, figure):
                for text in speaker.texts:
                    if text.frames:
                        text.frames.cancel()
                speaker.texts.clear()
            if speaker.texts:
                self._prepare(figure, speaker)
                self._send(figure, speaker, now)
            elif now > speaker.due * FRAME_S:
                del self._speakers[figure]

    def close(self) -> None:
        self._sayings.close()
        self._worker.shutdown(wait=False, cancel_futures=True)
        self._synthesiser.close()

    def _queue(self, figure: str, words: str) -> None:
        has_room = len(self._speakers) < MOST_FIGURES
        if figure not in self._speakers and has_room and is_read_aloud(self._station, figure):
            self._speakers[figure] = _Speaker()
        if (speaker := self._speakers.get(figure)) and len(speaker.texts) < MOST_TEXTS:
            speaker.texts.append(_Text(words))

    def _prepare(self, figure: str, speaker: _Speaker) -> None:
        """Only a text and the next, so that one figure's many hold up no other's."""
        for text in list(speaker.texts)[:2]:
            if text.frames is None and (thing := self._station.get(figure)):
                looks = self._figures.load(Character.of(thing).figure)
                text.frames = self._worker.submit(self._frames, text.words, looks, thing.name)

    def _send(self, figure: str, speaker: _Speaker, now: float) -> None:
        text, frame_now = speaker.texts[0], int(now / FRAME_S)
        if not (text.frames and text.frames.done()) or frame_now < speaker.due:
            return
        if not text.sent:
            speaker.due, text.began_at = frame_now, now
        speaker.due = max(speaker.due, frame_now - round(_MOST_LATE_S / FRAME_S))
        frames = text.frames.result()
        for frame in frames[text.sent : text.sent + frame_now + 1 - speaker.due]:
            opus, sequence = speaker.encoder.encode(frame), speaker.due % SEQUENCES
            self._station.speak(Speak(figure, sequence, level_of(frame), opus, READS_TEXT))
            text.sent, speaker.due = text.sent + 1, speaker.due + 1
        if text.sent == len(frames):
            speaker.texts.popleft()
            speaker.due = round(max(now + PAUSE_S, text.began_at + reading_s(text.words)) / FRAME_S)

    def _frames(self, words: str, looks: Future[Figure], name: str) -> Samples:
        """On the worker's thread. A figure's own name says which member of the cast it is."""
        with suppress(FigureError, TimeoutError):
            name = looks.result(_FIGURE_WAIT_S).name or name
        try:
            sound = self._synthesiser.speak(words, name)
        except Exception as error:  # Anything may be typed, and nothing may stop the hall's sound.
            if str(error) != self._problem:
                is_news = not isinstance(error, SpeechError)
                log.warning("Typed text is not read aloud. %s", error, exc_info=is_news)
            sound, self._problem = np.zeros(0, np.float32), str(error)
        sound = sound[: round(LONGEST_S / FRAME_S) * FRAME_SAMPLES]
        count = max(len(sound) // FRAME_SAMPLES + 1, round(_SHORTEST_S / FRAME_S)) + _TAIL_FRAMES
        return np.pad(sound, (0, count * FRAME_SAMPLES - len(sound))).reshape(count, -1)
