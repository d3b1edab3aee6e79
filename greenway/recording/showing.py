"""What `replay` and `video` share: the stretch, whom to follow, and a wall and sound to play on."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace

from audio_engine import AudioError
from audio_engine.conversation import Conversation
from audio_engine.hearing.acoustics import HEAD_M
from audio_engine.settings import AudioSettings
from audio_engine.speech.reading import Reading
from audio_engine.station import AudioStation
from audio_engine.voice.live import LiveVoice
from greenway.errors import InputError, suggestion
from greenway.parks import park_from
from greenway.recording.contents import BY_TEXT
from greenway.recording.playback import TOUR, Playback
from greenway.recording.reading import Recording
from greenway.recording.workers import Workers
from greenway.venue.settings import Venue
from greenway.venue.tables.speech import speech_settings
from network_layer import Motion, Parent
from park_world import GENERATOR_VERSION, BriefError, Park
from wall_renderer import Daylight, Wall, WallSettings

_STEP_S = 0.01
_MOST_LOADING_FRAMES = 8

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Cut:
    from_s: float
    to_s: float
    follow: str | None  # as for a `Playback`

    @classmethod
    def of(cls, recording: Recording, from_s: float, to_s: float, follow: str | None) -> "Cut":
        """`follow` is as typed: a bike's name, a visitor's, or "tour"."""
        if from_s >= to_s:
            raise InputError(f"--from is {from_s:g} s, which is not before --to, {to_s:g} s")
        if from_s >= recording.lasts_s:
            lasts = f"{recording.lasts_s:.1f} s"
            raise InputError(f"--from is {from_s:g} s, but {recording.path} lasts {lasts}")
        whom = None if follow is None else _rider_named(recording, follow, from_s)
        return cls(from_s, min(to_s, recording.lasts_s), whom)


def recorded_park(recording: Recording) -> Park:
    if (version := recording.header.generator_version) != GENERATOR_VERSION:
        log.warning(
            "%s was made in version %d of the park, and this is %d: things may be out of place.",
            *(recording.path, version, GENERATOR_VERSION),
        )
    try:
        return park_from(recording.header.brief)
    except BriefError as error:
        raise InputError(f"{recording.path}: {error}") from None


def open_wall(playback: Playback, recording: Recording, park: Park, settings: WallSettings) -> Wall:
    station = playback.station("Wall")
    settings = replace(settings, daylight=_daylight(recording), clock=station.monotonic)
    return Wall(station, park, settings)


def draw(wall: Wall, playback: Playback) -> None:
    if panes := wall.draw().panes:
        camera = max(panes, key=lambda pane: pane.width * pane.height).camera
        (x, y, z), (across, _, along) = camera.eye.tolist(), (camera.target - camera.eye).tolist()
        heading_rad, locale = math.atan2(across, along), Parent(camera.locale)
        playback.camera = Motion((x, y - HEAD_M, z), heading_rad, parent=locale)


def load(wall: Wall, playback: Playback, workers: Workers) -> None:
    """Draw the first frame until no stand-in is left in it."""
    while not wall.closed and wall.waiting():
        pass
    for _ in range(_MOST_LOADING_FRAMES):
        if not wall.closed:
            draw(wall, playback)
            if not workers.wait(playback.answer):
                return


def open_sound(
    playback: Playback,
    recording: Recording,
    park: Park,
    venue: Venue,
    settings: AudioSettings,
    taps: Sequence[Conversation] = (),
) -> AudioStation:
    station, speech = playback.station("Sound", hears=True), speech_settings(venue)
    clock, daylight = station.monotonic, _daylight(recording)
    return AudioStation(
        station,
        park,
        settings,
        clock,
        conversations=[LiveVoice(station, settings, clock), Reading(station, speech, clock), *taps],
        hour=lambda time_s: daylight.hour_at(time_s, recording.header.opened_s),
        speech=speech,
    )


class _Stopwatch:
    def __init__(self, from_s: float, speed: float) -> None:
        self._from_s, self._speed = from_s, speed
        self._started: float | None = None

    def start(self) -> None:
        self._started = time.monotonic()

    def __call__(self) -> float:
        run_s = 0.0 if self._started is None else time.monotonic() - self._started
        return self._from_s + self._speed * run_s


def replay(
    recording: Recording,
    cut: Cut,
    speed: float,
    venue: Venue,
    picture: WallSettings,
    sound: AudioSettings | None,
    beats: Callable[[float], Iterable[None]],
) -> None:
    """In real time, until its end, the window's closing, or that of `beats`."""
    park, clock, workers = recorded_park(recording), _Stopwatch(cut.from_s, speed), Workers()
    playback = Playback(recording, clock, cut.follow)
    with ExitStack() as playing:
        wall = playing.enter_context(open_wall(playback, recording, park, picture))
        load(wall, playback, workers)
        steps = [playback.step]
        if sound:
            try:
                audio = open_sound(playback, recording, park, venue, sound)
                steps.append(playing.enter_context(closing(audio)).step)
            except AudioError as error:
                log.warning("It plays with no sound: %s.", error)
        pacer = playing.enter_context(closing(_Pacer(steps)))
        clock.start()
        for _ in beats(picture.max_fps):
            if wall.closed or clock() >= cut.to_s:
                return
            if pacer.failure:
                raise pacer.failure
            draw(wall, playback)


class _Pacer:
    """On a thread of its own, so that a slow frame does not break the sound."""

    def __init__(self, steps: Sequence[Callable[[], None]]) -> None:
        self.failure: Exception | None = None
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._run, args=[steps], daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._over.set()
        self._thread.join()

    def _run(self, steps: Sequence[Callable[[], None]]) -> None:
        try:
            while not self._over.wait(_STEP_S):
                for step in steps:
                    step()
        except Exception as error:  # It is raised again on the wall's thread.
            self.failure = error


def _daylight(recording: Recording) -> Daylight:
    return Daylight(recording.header.day_minutes, recording.header.hour)


def _rider_named(recording: Recording, typed: str, from_s: float) -> str:
    """Of several, one of this venue's, and then the one whose visit began nearest to the cut."""
    if typed.casefold() == "tour":
        return TOUR
    header, visits = recording.header, [v for v in recording.visits if v.bike != BY_TEXT]
    named = [v for v in visits if typed.casefold() in (v.bike.casefold(), v.visitor.casefold())]
    if not named:
        known = {
            "tour",
            *(name for visit in visits for name in (visit.bike, visit.visitor) if name),
        }
        raise InputError(f'{recording.path} has no rider "{typed}". {suggestion(typed, known)}')
    time_s = header.began_s + from_s
    return min(named, key=lambda v: (v.home != header.venue, abs(v.began_s - time_s))).rider
