"""`greenway record`, `replay` and `video`."""

import argparse
import math
import re
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from greenway.commands import arguments
from greenway.commands.sources import operator_station
from greenway.commands.staff import printable
from greenway.errors import GreenwayError, InputError
from greenway.parks import packed_park_at_hub
from greenway.recording.blocks import LONGEST_S, SUFFIX, Kind
from greenway.recording.filming import film
from greenway.recording.mp4 import check_video
from greenway.recording.reading import Recording
from greenway.recording.recorder import header_for
from greenway.recording.showing import Cut, replay
from greenway.recording.taping import STEPS_PER_S, record_ride, record_venue
from greenway.running.control import Control
from greenway.running.stations import has_display
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from greenway.venue.settings import Venue
from greenway.venue.tables.audio import audio_settings
from wall_renderer import QUALITY_SETTINGS, WallError, WallSettings

USUAL_S = 600.0


def configure_record(parser: argparse.ArgumentParser) -> None:
    about = f"default: a new {SUFFIX} file in the data folder's recordings"
    parser.add_argument("out", nargs="?", type=Path, metavar="FILE", help=about)
    how = parser.add_mutually_exclusive_group()
    about = "seconds, or M:SS; default: 10 minutes. Ctrl+C stops it sooner"
    how.add_argument("--seconds", type=_length, default=USUAL_S, metavar="N", help=about)
    _add_ride(parser, how)
    parser.add_argument("--no-voices", action="store_true", help="even while staff record voices")
    arguments.add_connection(parser)
    arguments.add_json(parser)
    parser.set_defaults(run=_record)


def configure_replay(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    _add_viewing(parser)
    speed = arguments.number(0.1, 16)
    parser.add_argument("--speed", type=speed, default=1.0, help="only 1 has sound")
    parser.add_argument("--fullscreen", action="store_true")
    parser.epilog = "`greenway replay info FILE` says what a recording holds."
    parser.set_defaults(run=_replay)


def configure_info(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    arguments.add_json(parser)
    parser.set_defaults(run=lambda options: _describe(options.file, options.json))


def configure_video(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a recording")
    _add_ride(parser, source)
    parser.add_argument("--out", type=Path, required=True, metavar="F.mp4")
    _add_viewing(parser)
    parser.add_argument(
        "--fps", type=arguments.whole(2, 60), default=30, help="default: %(default)s"
    )
    qualities = QUALITY_SETTINGS[1:]
    about = f"{', '.join(qualities)}; default: %(default)s"
    parser.add_argument("--quality", choices=qualities, default="medium", metavar="Q", help=about)
    arguments.add_json(parser)
    parser.set_defaults(run=_video)


def _add_ride(parser: argparse.ArgumentParser, group: argparse._ActionsContainer) -> None:
    about = "simulate a venue with a bike that rides by itself for this long"
    group.add_argument("--ride", type=_length, metavar="SECONDS", help=about)
    parser.add_argument(
        "--seed", type=arguments.whole(0, 2**32 - 1), help="of that ride; default: 0"
    )


def _add_viewing(parser: argparse.ArgumentParser) -> None:
    about = "seconds, or M:SS"
    parser.add_argument("--from", dest="from_s", type=_time, default=0.0, metavar="T", help=about)
    parser.add_argument("--to", dest="to_s", type=_time, default=math.inf, metavar="T")
    about = 'a bike, a visitor, or "tour"; default: as the wall was'
    parser.add_argument("--follow", metavar="NAME", help=about)
    parser.add_argument("--size", type=arguments.size, default=(1280, 720), metavar="WxH")
    arguments.add_venue_option(parser)


def _time(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,6}(:[0-5][0-9]){0,2}(\.[0-9]*)?", text.strip()):
        raise argparse.ArgumentTypeError(f'"{text}" is not a time such as 90 or 1:30')
    return sum(float(part) * 60.0**power for power, part in enumerate(text.split(":")[::-1]))


def _length(text: str) -> float:
    if not 1 <= (length_s := _time(text)) <= LONGEST_S:
        limit = f"from a second to {LONGEST_S / 3600:g} hours"
        raise argparse.ArgumentTypeError(f'"{text}" is not {limit}')
    return length_s


def _venue(options: argparse.Namespace) -> Venue:
    if options.seed is not None and not options.ride:
        raise InputError("--seed goes with --ride")
    return read_venue(options.venue)


def _record(options: argparse.Namespace) -> None:
    venue = _venue(options)
    if options.out and options.out.suffix != SUFFIX:
        raise InputError(f"{options.out}: a recording's name must end in {SUFFIX}")
    if options.ride:
        _simulate(options, venue, path := options.out or _new_path(venue))
    else:
        with operator_station(options, "Recorder") as station:
            control = Control("Recorder", supervised=False)
            header = header_for(station, packed_park_at_hub(station), venue)
            path, voices = options.out or _new_path(venue), not options.no_voices
            if not path.exists():
                print(f"Recording into {path}. Ctrl+C stops it.", file=sys.stderr)
            beats = control.beats(STEPS_PER_S)
            record_venue(station, header, path, options.seconds, beats, voices=voices)
    with Recording(path) as recording:
        facts = {"file": str(path), "seconds": round(recording.lasts_s, 2)}
    arguments.show(facts | {"bytes": path.stat().st_size}, options.json)


def _new_path(venue: Venue) -> Path:
    folder, stem = DataFolder(venue), time.strftime("%Y-%m-%d-%H%M%S")
    folder.create()
    try:
        folder.recordings.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder.recordings} cannot be made: {error.strerror}") from None
    paths = (folder.recordings / f"{stem}{f'-{n}' * (n > 1)}{SUFFIX}" for n in range(1, 1000))
    return next(path for path in paths if not path.exists())


def _simulate(options: argparse.Namespace, venue: Venue, path: Path) -> None:
    record_ride(venue, options.seed or 0, path, options.ride, _Progress("Ridden", options.ride))


def _describe(path: Path, as_json: bool) -> None:
    with Recording(path) as recording:
        kinds, has_voices = recording.census()
    header = recording.header
    facts = {
        "began": time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(header.began_s)),
        "seconds": round(recording.lasts_s, 2),
        "cut_off": not recording.is_whole,
        "voices": has_voices,
        "generator_version": header.generator_version,
        "assets": len(recording.of_kind(Kind.ASSET)),
        "objects": dict(sorted(kinds.items())),
    }
    visits = [
        {
            "visitor": printable(visit.visitor),
            "bike": printable(visit.bike),
            "here": visit.home == header.venue,
            "from_s": round(max(visit.began_s - header.began_s, 0.0), 1),
        }
        for visit in recording.visits
    ]
    arguments.show(facts | ({"visits": visits} if as_json else {}), as_json)
    if not as_json:
        arguments.show_table("visits", visits, as_json=False)


def _replay(options: argparse.Namespace) -> None:
    venue = read_venue(options.venue)
    with Recording(options.file, options.to_s) as recording:
        cut = Cut.of(recording, options.from_s, options.to_s, options.follow)
        if not has_display():
            raise InputError("there is no display to play on. `greenway video` needs none.")
        picture = _picture(options, cut, fullscreen=options.fullscreen)
        hall = audio_settings(venue, DataFolder(venue))
        sound = replace(hall, output="device", microphones=(), downloads=None)
        heard = sound if options.speed == 1 and venue.audio.output != "off" else None
        beats = Control("Replay", supervised=False).beats
        try:
            replay(recording, cut, options.speed, venue, picture, heard, beats)
        except WallError as error:
            raise GreenwayError(str(error)) from None


def _video(options: argparse.Namespace) -> None:
    check_video(options.out, options.size)
    venue = _venue(options)
    with tempfile.TemporaryDirectory(prefix="greenway-") as scratch:
        if options.ride:
            if options.from_s >= (ride_s := min(options.ride, options.to_s)):
                raise InputError(f"--from is {options.from_s:g} s, but it ends at {ride_s:g} s")
            options.ride = ride_s
            _simulate(options, venue, path := Path(scratch) / f"ride{SUFFIX}")
        with Recording(path if options.ride else options.file, options.to_s) as recording:
            cut = Cut.of(recording, options.from_s, options.to_s, options.follow)
            picture = _picture(options, cut, headless=True, quality=options.quality)
            control = Control("Video", supervised=False)
            progress = _Progress("Filmed", cut.to_s - cut.from_s)

            def carry_on(done_s: float) -> bool:
                progress(done_s)
                return not control.stopping

            try:
                frames = film(recording, cut, venue, picture, options.fps, options.out, carry_on)
            except WallError as error:
                raise GreenwayError(str(error)) from None
    facts = {"file": str(options.out), "frames": frames, "seconds": round(frames / options.fps, 3)}
    arguments.show(facts, options.json)


def _picture(options: argparse.Namespace, cut: Cut, **settings: Any) -> WallSettings:
    return WallSettings(options.size, view="auto" if cut.follow is None else "rider", **settings)


class _Progress:
    """A line now and then, since both simulating and filming take minutes."""

    def __init__(self, done: str, whole_s: float) -> None:
        self._done, self._whole_s, self._told_at = done, whole_s, time.monotonic()

    def __call__(self, done_s: float) -> None:
        if time.monotonic() - self._told_at >= 10.0:
            self._told_at = time.monotonic()
            print(f"{self._done} {done_s:.0f} of {self._whole_s:.0f} s.", file=sys.stderr)
