"""`greenway wall`: one projection wall."""

import argparse
import base64
from dataclasses import asdict
from pathlib import Path
from typing import Any

from greenway.errors import GreenwayError
from greenway.figures import packed_figure
from greenway.pictures import as_jpeg
from greenway.running.control import Control
from greenway.running.following import station_park
from greenway.running.stations import (
    Snapshots,
    add_window_arguments,
    await_hub,
    choose,
    configure_part,
    has_display,
    joining,
    window_of,
)
from greenway.venue.alignment import FollowedProjectors
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from greenway.venue.walls import projectors_of
from network_layer import Link, Station
from network_layer.client.glimpses import Sitter
from park_world import Park
from wall_renderer import (
    Cards,
    Daylight,
    Frame,
    Screen,
    Wall,
    WallError,
    WallSettings,
    prepare_wall,
)

HEADLESS_FPS = 30.0
GLIMPSE_SIDE_PX = 640  # for the console; a much larger one would be over what a wall may upload
ALIGNING_FPS = 5.0


def configure(parser: argparse.ArgumentParser) -> None:
    configure_part(parser, "Wall", _run, _prepare)
    add_window_arguments(parser)
    parser.add_argument(
        "--align", action="store_true", help="show a grid that follows edits to the venue file"
    )


def _prepare(options: argparse.Namespace, venue: Venue, park: Park) -> None:
    cast = {packed_figure(entry.figure) for entry in venue.characters}
    prepare_wall(park, cast, headless=options.headless or not has_display())


def _run(options: argparse.Namespace, venue: Venue, control: Control) -> None:
    entry, folder = choose(venue.walls, options.name, venue, "wall"), DataFolder(venue)
    headless = options.headless or not has_display()
    position, size = window_of(options, entry.size)
    projectors = FollowedProjectors(venue.file, entry.name, projectors_of(entry))
    settings = WallSettings(
        size=size,
        headless=headless,
        fullscreen=entry.fullscreen,
        position=position,
        display=entry.display,
        projectors=projectors(),  # They may have been aligned since the venue started.
        view=entry.view,
        bikes=entry.bikes,
        daylight=Daylight(**asdict(venue.daylight)),
        quality=entry.quality,
        target_fps=entry.target_fps,
        max_fps=min(entry.max_fps, HEADLESS_FPS) if headless else entry.max_fps,
        figure_folder=folder.figure_cache,
    )
    picture = folder.picture_of(entry.name) if headless else None
    try:
        if options.align:
            _align(settings, projectors, control, picture)
            return
        with (
            joining(options, venue, "wall", options.name or entry.name) as link,
            Wall(link.station, lambda: _park(link, venue, control), settings, projectors) as wall,
        ):
            while not (control.stopping or wall.closed) and wall.waiting():
                pass
            if not wall.closed:
                _draw_until_stopped(wall, link.station, settings.max_fps, control, picture)
            if wall.closed:
                control.report("closed")
    except WallError as error:
        raise GreenwayError(str(error)) from None


def _park(link: Link, venue: Venue, control: Control) -> Park:
    park = station_park(link.station, venue, control)
    if not link.station.park:
        await_hub(link, patience_s=0.0)
    return park


def _align(
    settings: WallSettings, projectors: FollowedProjectors, control: Control, picture: Path | None
) -> None:
    aimed = settings.projectors
    with Screen(settings) as screen:
        cards = Cards(screen)
        snapshots = Snapshots(picture, lambda path: screen.picture().save(path))
        for _ in control.beats(ALIGNING_FPS):
            screen.begin()
            if aimed != (aimed := projectors()):
                screen.try_to_aim(aimed)
            cards.show_grid(screen.projectors)
            snapshots.take()
            if screen.closed:
                break


def _draw_until_stopped(
    wall: Wall, station: Station, fps: float, control: Control, picture: Path | None
) -> None:
    def save(path: Path | str) -> None:
        wall.picture().save(path, compress_level=1)

    def glimpse() -> bytes:
        return as_jpeg(wall.picture(), GLIMPSE_SIDE_PX)

    frames, tracing = 0, False

    def trace(wanted: bool) -> None:
        nonlocal tracing
        tracing = wanted

    snapshots, sitter = Snapshots(picture, save), Sitter(station, glimpse)
    for _ in control.beats(fps):
        frame = wall.draw()
        frames += 1
        if tracing:
            control.report("frame", **_described(frame, pixels=False))
        control.status(frames=frames)
        sitter.step()
        control.serve(
            {
                "shot": save,
                "glimpse": lambda: base64.b64encode(glimpse()).decode(),
                "trace": trace,
                "frame": lambda f=frame: _described(f, pixels=True),
                "drew": lambda key, f=frame: key in f.objects and f.objects[key].real_figure,
            }
        )
        snapshots.take()
        if wall.closed:
            break
    control.status(frames=frames, final=True)
    if frames:
        snapshots.take(final=True)


def _described(frame: Frame, *, pixels: bool) -> dict[str, Any]:
    drawn = {
        each.name: {
            "locale": each.locale,
            "position": each.position,
            "pose": each.joints,
            "real_figure": each.real_figure,
            "followed": object_id in frame.subjects,
            "pixels": each.joint_pixels if pixels else None,
        }
        for object_id, each in frame.objects.items()
    }
    times = {"started_s": frame.started_s, "finished_s": frame.finished_s}
    return times | {"quality": frame.quality, "hour": frame.hour, "drawn": drawn}
