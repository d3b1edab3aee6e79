"""One microphone: its chain, whom it speaks through, and what the world is told of it."""

import math

from audio_engine.blocks import BLOCK_FRAMES, Samples
from audio_engine.settings import MicrophoneSettings
from audio_engine.voice.chain import Chain, Loudspeakers, Opening
from audio_engine.voice.codec import SEQUENCES
from audio_engine.voice.pairing import Pairing
from audio_engine.voice.speakers import Speaker, speaker_for
from network_layer import Station
from network_layer.client.presence import Presence
from network_layer.kinds.venues import NOWHERE
from network_layer.kinds.voices import ANNOUNCES, FRAME_S, MICROPHONE, Microphone
from network_layer.wire.messages import Speak

_REVIEW_EVERY_S = 0.025
_OWN_FOR_S = 3.0  # after its last packet, which the hub sends back
_MOST_PROBLEM_CHARACTERS = 240


class LiveMicrophone:
    """In the hall's process it cancels the hall's mix. A headset's has no such reference."""

    def __init__(self, station: Station, settings: MicrophoneSettings, *, in_hall: bool) -> None:
        self._station, self._settings = station, settings
        self._presence = Presence(station, MICROPHONE, settings.wearer.name)
        self._chain = Chain(cancels_echo=in_hall)
        self._pairing = Pairing() if in_hall else None
        self._speaker = self._last_open = Speaker()
        self._reviewed_at, self._problem = -math.inf, ""
        self._sent_at: dict[str, float] = {}  # by speaker; replaced whole, for the other threads
        self._count_from: int | None = None

    @property
    def is_live(self) -> bool:
        return self._speaker.opening is not Opening.SHUT

    def has_spoken_as(self, speaker: str, now: float) -> bool:
        return now - self._sent_at.get(speaker, -math.inf) < _OWN_FOR_S

    def played(self, loudspeakers: Loudspeakers, now: float) -> None:
        if self._pairing:
            self._pairing.played(loudspeakers, now)

    def review(self, problem: str, now: float) -> None:
        if now - self._reviewed_at < _REVIEW_EVERY_S:
            return
        self._reviewed_at, speaker = now, speaker_for(self._station, self._settings)
        if problem or not self._station.online:
            speaker = Speaker(speaker.figure, visit_s=speaker.visit_s)
        has_gone, self._problem = problem and not self._problem, problem
        if has_gone and self._pairing:
            self._pairing.start_afresh()
        if has_gone or (speaker.visit_s and speaker.visit_s != self._speaker.visit_s):
            self._chain.start_afresh()
            self._count_from = None
        self._speaker = speaker
        if self.is_live:
            self._last_open = speaker
        state = Microphone(
            figure=speaker.figure,
            live=self.is_live,
            speaking=self.is_live and self._chain.speaking,
            push_to_talk=self._settings.push_to_talk,
            problem=problem[:_MOST_PROBLEM_CHARACTERS],
        )
        self._presence.update(state.properties(), NOWHERE)

    def captured(self, samples: Samples, hall: Loudspeakers, now: float) -> None:
        """`hall` is a guess at the loudspeakers, for a headset."""
        blocks = samples.reshape(-1, BLOCK_FRAMES)
        if self._pairing is None:
            pairs = [(block, hall) for block in blocks]
        else:
            if len(samples):
                self._pairing.captured(samples, now)
            pairs = list(self._pairing.pairs(now))
        for block, loudspeakers in pairs:
            for frame in self._chain.process(block, loudspeakers, self._speaker.opening):
                self._send(frame.number, frame.level, frame.opus, now)

    def _send(self, number: int, level: int, opus: bytes, now: float) -> None:
        if self._count_from is None:
            # By the park clock, so that a figure's numbers carry on whoever speaks through it.
            self._count_from = round(self._station.park_time() / FRAME_S) - number
        manner = self._last_open.manner
        speaker = self._presence.id if manner == ANNOUNCES else self._last_open.figure
        recent = {each: at for each, at in self._sent_at.items() if now - at < _OWN_FOR_S}
        self._sent_at = recent | {speaker: now}
        sequence = (self._count_from + number) % SEQUENCES
        self._station.speak(Speak(speaker, sequence, level, opus, manner))
