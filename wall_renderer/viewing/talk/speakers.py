"""Follows each figure's voice and typed text: how far its mouth is open, and what to caption."""

import math
import unicodedata
from collections import deque
from dataclasses import dataclass, field

from network_layer import Station
from network_layer.client.saying import (
    MOST_FIGURES,
    MOST_TEXTS,
    PAUSE_S,
    Sayings,
    is_read_aloud,
    may_speak,
    reading_s,
    speaking_s,
)
from network_layer.kinds.voices import ANNOUNCES, FRAME_S, READS_TEXT
from network_layer.wire.messages import Voice
from wall_renderer.cameras.smoothing import eased

AWAITS_VOICE_S = 5.0  # then a text is shown without it
STAYS_S = 1.2  # a caption, after its voice
LIT_S = 0.7  # a name tag, after a sound
ANNOUNCED_S = 1.5
# In the levels of packets, which are decibels.
_AUDIBLE, _LEAST_PEAK, _RANGE, _PEAK_FALLS_PER_S = 45, 66.0, 16.0, 3.0
_HOLDS_S = 0.16  # a level, when no other comes
_LIPS_LAG_S = 0.03
_SYLLABLES_PER_S = 4.2
_MOST_PACKETS = 1024  # between two frames
_NEW_TEXT_AFTER = 0.75 * PAUSE_S / FRAME_S  # packets that were never sent


@dataclass(eq=False)
class Caption:
    text: str
    due_s: float  # when its turn came
    began_s: float  # which is ahead while it awaits its voice
    ends_s: float = math.inf
    voiced: bool = False  # Its packets have begun,
    audible: bool = False  # and have had sound in them.

    def begin(self, now_s: float) -> None:
        self.began_s, self.ends_s = now_s, now_s + reading_s(self.text)

    def progress(self, now_s: float) -> float:
        """The share of it that has been spoken, at a guess. It passes 1."""
        return (now_s - self.began_s) / speaking_s(self.text)


@dataclass
class Speaker:
    mouth: float = 0.0  # from shut to 1
    is_lit: bool = False
    caption: Caption | None = None
    waiting: deque[str] = field(default_factory=deque)
    _level: int = 0
    _peak: float = _LEAST_PEAK
    _heard_s: float = -math.inf
    _sounded_s: float = -math.inf
    _read_sequence: int | None = None

    def is_over(self, now_s: float) -> bool:
        return not (self.caption or self.waiting or self.is_lit or now_s - self._heard_s < LIT_S)

    def hear(self, voice: Voice, now_s: float) -> None:
        self._level, self._heard_s = voice.level, now_s
        self._peak = max(self._peak, voice.level)
        if voice.manner != READS_TEXT:
            return
        before, self._read_sequence = self._read_sequence, voice.sequence
        is_new = before is None or math.remainder(voice.sequence - before, 2**16) > _NEW_TEXT_AFTER
        if is_new and self.waiting and (self.caption is None or self.caption.voiced):
            self.caption = Caption(self.waiting.popleft(), now_s, now_s)
        if caption := self.caption:
            if is_new and not caption.voiced:
                caption.begin(now_s)
                caption.voiced = True
            caption.audible |= caption.voiced and voice.level >= _AUDIBLE
            caption.ends_s = max(caption.ends_s, now_s + STAYS_S)

    def take_up_next(self, now_s: float, *, awaits_voice: bool) -> None:
        self.caption = Caption(self.waiting.popleft(), now_s, now_s)
        self.caption.begin(now_s + AWAITS_VOICE_S * awaits_voice)

    def move_on(self, now_s: float, elapsed_s: float) -> None:
        if self.caption and now_s >= self.caption.ends_s:
            self.caption = None
        self._peak = max(self._peak - _PEAK_FALLS_PER_S * elapsed_s, _LEAST_PEAK)
        level = self._level if now_s - self._heard_s < _HOLDS_S else 0
        wanted, sounds = max(1 + (level - self._peak) / _RANGE, 0.0), level >= _AUDIBLE
        caption = self.caption
        if caption and not (caption.audible or sounds) and 0 <= caption.progress(now_s) < 1:
            wanted, sounds = _mimed(caption, now_s), True
        self._sounded_s = now_s if sounds else self._sounded_s
        self.is_lit = now_s - self._sounded_s < LIT_S
        self.mouth += (wanted - self.mouth) * eased(elapsed_s, _LIPS_LAG_S)


class Speakers:
    """`update` it once a frame. It takes the station's `on_voice`."""

    def __init__(self, station: Station) -> None:
        self.by_figure: dict[str, Speaker] = {}  # only those who speak, or are about to
        self.announced_s = -math.inf
        self._station, self._sayings = station, Sayings(station)
        self._packets: deque[Voice] = deque(maxlen=_MOST_PACKETS)  # from the network's thread
        station.on_voice = self._packets.append

    def close(self) -> None:
        self._sayings.close()
        self._station.on_voice = lambda _: None

    def forget(self) -> None:
        list(self._sayings.new())
        self._sayings.cut_off()
        self._packets.clear()
        self.by_figure.clear()

    def is_lit(self, figure_id: str) -> bool:
        return figure_id in self.by_figure and self.by_figure[figure_id].is_lit

    def update(self, now_s: float, elapsed_s: float) -> None:
        for figure, text in self._sayings.new():
            self._queue(figure, text)
        for _ in range(len(self._packets)):
            voice = self._packets.popleft()
            if voice.manner == ANNOUNCES:
                self.announced_s = now_s
            else:
                self.by_figure.setdefault(voice.speaker, Speaker()).hear(voice, now_s)
        cut_off = self._sayings.cut_off()
        for figure, speaker in list(self.by_figure.items()):
            speaker.move_on(now_s, elapsed_s)
            if speaker.is_over(now_s) or figure in cut_off or not may_speak(self._station, figure):
                del self.by_figure[figure]
            elif speaker.waiting and not speaker.caption:
                speaker.take_up_next(now_s, awaits_voice=is_read_aloud(self._station, figure))

    def _queue(self, figure: str, text: str) -> None:
        busy = {key for key, each in self.by_figure.items() if each.caption or each.waiting}
        if figure in busy or len(busy) < MOST_FIGURES:
            speaker = self.by_figure.setdefault(figure, Speaker())
            if len(speaker.waiting) + bool(speaker.caption) < MOST_TEXTS:
                speaker.waiting.append(text)


def _mimed(caption: Caption, now_s: float) -> float:
    """Syllables of uneven size, with a rest at each comma or full stop."""
    text, at = caption.text, int(caption.progress(now_s) * len(caption.text))
    if any(unicodedata.category(each)[0] == "P" for each in text[max(at - 1, 0) : at + 1]):
        return 0.0
    syllable, phase = divmod((now_s - caption.began_s) * _SYLLABLES_PER_S, 1)
    size = 0.55 + 0.15 * (ord(text[int(3 * syllable) % len(text)]) % 4)
    return size * math.sin(math.pi * phase) ** 2
