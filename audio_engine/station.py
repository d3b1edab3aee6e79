"""One set of ears: joins the world and the voices to the mixer, and that to its outputs."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from audio_engine.blocks import BLOCK_FRAMES, BLOCK_S, Samples, ramp
from audio_engine.conversation import Conversation
from audio_engine.hearing.listening import Hearing
from audio_engine.mixing.fader import Fader
from audio_engine.mixing.mixer import Mixer
from audio_engine.outputs.loudspeaker import Card, Loudspeaker, open_card
from audio_engine.outputs.storing import Storing
from audio_engine.scene import Scene
from audio_engine.settings import AudioError, AudioSettings
from audio_engine.speech import SpeechSettings
from network_layer import Station
from network_layer.client.show import show_of
from network_layer.client.voices import voice_rules
from network_layer.kinds.show import CLOSED
from park_world import Park

LISTEN_EVERY_S = 0.08
_CLOSED_LISTEN_EVERY_S = 1.0
_CATCH_UP_S = 2.0  # a longer stall, such as a suspended machine, is left out


class AudioStation:
    """Raises AudioError if the output that the hall's settings insist on cannot be opened.

    It closes its `conversations`. `hour` gives the venue's time of day at a park time.
    """

    def __init__(
        self,
        station: Station,
        park: Park,
        settings: AudioSettings,
        monotonic: Callable[[], float] = time.monotonic,
        *,
        conversations: Sequence[Conversation] = (),
        hour: Callable[[float], float] = lambda _: 12.0,
        speech: SpeechSettings | None = None,  # for the poems
        find_card: Callable[[AudioSettings], Card] = open_card,
    ) -> None:
        self._station, self._settings, self._now = station, settings, monotonic
        self._conversations = conversations
        self._storing = Storing(settings)
        self._mixer = Mixer(settings.layout, settings.volume, settings.max_level_db)
        self._show = show_of(station)
        self._fader = Fader(self._gain, rests=self._show.rests)
        self._hearing = Hearing(
            station, park, settings, self._mixer.clip, lambda s: self._show.hour_or(hour(s)), speech
        )
        self._loudspeaker = Loudspeaker(partial(find_card, settings), self._render)
        self._rendering = threading.Lock()
        self.scene, self._listened_at = Scene(), -math.inf
        self._rendered_until = monotonic()
        self._is_closed = False
        self.voices_heard = 0  # in the last block
        self._listen(monotonic())
        # A headset that someone has unplugged must not keep the venue from opening.
        if self._loudspeaker.problem and settings.output == "device" and not settings.wearer:
            self.close()
            raise AudioError(self._loudspeaker.problem)

    @property
    def description(self) -> str:
        wearer, problem = self._settings.wearer, self._loudspeaker.problem
        sound = f"sound of {wearer.name}" if wearer else "sound"
        if name := self._loudspeaker.name:
            return f'The {sound} plays on "{name}".'
        if not self._storing.has_file:
            return f"There is no {sound} for now, because {problem}."
        return f"The {sound} goes into {self._settings.file}{problem and f', because {problem}'}."

    def step(self) -> None:
        """Call it 50 to 100 times a second. Raises AudioError if the file cannot be written."""
        self._show = show_of(self._station)
        for conversation in self._conversations:
            conversation.step()
        now = self._now()
        if self._loudspeaker.name:
            self._rendered_until = now
        else:  # With no device to set the pace, this clock does.
            self._rendered_until = max(self._rendered_until, now - _CATCH_UP_S)
            while self._rendered_until + BLOCK_S <= now:
                self._render(self._rendered_until - self._now())
                self._rendered_until += BLOCK_S
        self._storing.write()
        every_s = _CLOSED_LISTEN_EVERY_S if self._is_shut else LISTEN_EVERY_S
        if now - self._listened_at >= every_s - BLOCK_S / 2:
            self._listen(now)

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        self._loudspeaker.close()
        try:
            self._render(0.0, ramp(1.0, 0.0))
            self._storing.close()
        finally:
            for conversation in self._conversations:
                conversation.close()
            self._hearing.close()
            self._mixer.close()

    @property
    def _gain(self) -> float:
        """An operator must still hear when the hall is turned down."""
        wearer = self._settings.wearer
        return 1.0 if wearer and wearer.is_operator else self._show.gain

    @property
    def _is_shut(self) -> bool:
        return self._show.hours == CLOSED and self._fader.is_asleep

    def _listen(self, now: float) -> None:
        station, is_hall = self._station, self._settings.wearer is None
        self._listened_at = now
        self.scene = self._hearing.listen(now, records=self._storing.records)
        if self._settings.output != "file":
            self._loudspeaker.tend(now)
        self._storing.tend(
            now,
            plays=self._loudspeaker.name is not None,
            asked=is_hall and station.park_time() < voice_rules(station).records_until_s,
            hub_knows=self._hearing.ears.known_to_record,
        )

    def _render(self, ahead_s: float, fade: Samples | None = None) -> Samples:
        heard_s = self._station.park_time() + ahead_s
        self._station.collect()
        with self._rendering:
            utterances = [each for talk in self._conversations for each in talk.next_blocks()]
            if not self._storing.may_hold_voices:
                utterances = [each for each in utterances if each.reads_text]
            self.voices_heard = len(utterances)
            if self._is_shut:
                block = np.zeros((BLOCK_FRAMES, self._mixer.channels), np.float32)
            else:
                block = self._mixer.render(self.scene, heard_s, utterances)
                self._fader.fade(block, self._gain, rests=self._show.rests)
            if fade is not None:
                block *= fade[:, None]
            for conversation in self._conversations:
                conversation.played(block)
            self._storing.keep(block)
        return block
