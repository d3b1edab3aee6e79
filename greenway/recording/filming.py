"""Plays a recording into a wall and the hall's sound on a simulated clock, and keeps each frame."""

import math
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from audio_engine.blocks import BLOCK_S, RATE_HZ, Samples
from audio_engine.conversation import Utterance
from audio_engine.settings import AudioSettings
from greenway.recording.mp4 import Mp4
from greenway.recording.playback import Playback
from greenway.recording.reading import Recording
from greenway.recording.showing import Cut, draw, load, open_sound, open_wall, recorded_park
from greenway.recording.workers import Workers
from greenway.venue.settings import Venue
from wall_renderer import WallSettings

LEAD_IN_S = 2.0  # in which cameras come to rest and sounds fade in
_LEAD_IN_FPS = 5


class _Tap:
    """A `Conversation` that only listens. It keeps the samples between two counts."""

    def __init__(self, first: int, count: int) -> None:
        self._blocks: list[Samples] = []
        self._to_skip, self.missing = first, count

    def take(self) -> list[Samples]:
        blocks, self._blocks = self._blocks, []
        return [np.concatenate(blocks)] if blocks else []

    def played(self, block: Samples) -> None:
        kept = block[self._to_skip :][: self.missing]
        self._to_skip, self.missing = max(self._to_skip - len(block), 0), self.missing - len(kept)
        self._blocks += [kept.copy()] if len(kept) else []

    def next_blocks(self) -> list[Utterance]:
        return []

    def step(self) -> None:
        """It has nothing to send."""

    def close(self) -> None:
        """It holds nothing open."""


class _Clock:
    def __init__(self, now: float) -> None:
        self.now = now

    def __call__(self) -> float:
        return self.now


def film(
    recording: Recording,
    cut: Cut,
    venue: Venue,
    picture: WallSettings,
    fps: int,
    path: Path,
    carry_on: Callable[[float], bool],
) -> int:
    """Gives the number of frames. `carry_on` is told the seconds done, and may end it there."""
    frames = max(math.floor((cut.to_s - cut.from_s) * fps + 1e-3), 1)
    park, clock, workers = recorded_park(recording), _Clock(cut.from_s - LEAD_IN_S), Workers()
    playback = Playback(recording, clock, cut.follow)
    tap = _Tap(round(LEAD_IN_S * RATE_HZ), round(frames / fps * RATE_HZ))
    with ExitStack() as filming:
        video = filming.enter_context(closing(Mp4(path, picture.size, fps)))
        wall = filming.enter_context(open_wall(playback, recording, park, picture))
        # An audio station with no device needs a file, though only the tap is kept.
        scratch = Path(filming.enter_context(tempfile.TemporaryDirectory(prefix="greenway-")))
        sound = AudioSettings("file", file=scratch / "sound.wav", soundscape=venue.audio.soundscape)
        audio = open_sound(playback, recording, park, venue, sound, [tap])
        filming.enter_context(closing(audio))

        def run_until(goal_s: float) -> None:
            while clock.now < goal_s:
                clock.now = min(clock.now + BLOCK_S, goal_s)
                playback.step()
                audio.step()
                workers.wait(playback.answer)

        load(wall, playback, workers)
        for left in reversed(range(1, round(LEAD_IN_S * _LEAD_IN_FPS))):
            run_until(cut.from_s - left / _LEAD_IN_FPS)
            draw(wall, playback)
        while video.frames < frames and (not video.frames or carry_on(video.frames / fps)):
            run_until(cut.from_s + video.frames / fps)
            draw(wall, playback)
            video.add_picture(wall.picture())
            for samples in tap.take():
                video.add_sound(samples)
        run_until(cut.from_s + video.frames / fps + BLOCK_S)
        for samples in tap.take():
            video.add_sound(samples)
        video.finish()
    return video.frames
